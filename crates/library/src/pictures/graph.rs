//! Graphs, for which places are worked out here, and heaps.

use std::collections::VecDeque;
use std::f64::consts::TAU;

use hissho_draw::{Anchor, Color, Picture, Point, Stroke};
use hissho_partizan::{GraphDiagram, Look};
use hissho_values::Player;

use super::style::{FAINT, GREEN_LINE, INK, TEXT, THIN, color, fill};

/// The length that an edge is meant to have.
const EDGE: f64 = 40.0;
const RADIUS: f64 = 8.0;

/// For each vertex, the fewest edges from `start`, if it can be reached.
fn distances(neighbors: &[Vec<usize>], start: usize) -> Vec<Option<usize>> {
    let mut distances = vec![None; neighbors.len()];
    let mut pending = VecDeque::from([(start, 0)]);
    while let Some((vertex, distance)) = pending.pop_front() {
        if distances[vertex].is_none() {
            distances[vertex] = Some(distance);
            pending.extend(neighbors[vertex].iter().map(|&next| (next, distance + 1)));
        }
    }
    distances
}

/// Places at which distances on the page are close to those in the graph. Starting from a circle,
/// each vertex in turn moves to where the others would have it: stress majorization.
fn spread_out(neighbors: &[Vec<usize>]) -> Vec<Point> {
    const ROUNDS: usize = 120;
    let count = neighbors.len();
    let distances = Vec::from_iter((0..count).map(|start| distances(neighbors, start)));
    let apart = distances.iter().flatten().flatten().max().map_or(1, |farthest| farthest + 1);
    let on_circle = |vertex: usize| {
        let angle = TAU * vertex as f64 / count as f64;
        [angle.sin(), -angle.cos()].map(|unit| unit * EDGE * (count as f64).sqrt())
    };
    let mut places = Vec::from_iter((0..count).map(on_circle));
    for vertex in (0..count).cycle().take(if count > 1 { ROUNDS * count } else { 0 }) {
        let mut sum = [0.0; 2];
        let mut weights = 0.0;
        for other in (0..count).filter(|&other| other != vertex) {
            let wanted = EDGE * distances[vertex][other].unwrap_or(apart) as f64;
            let offset = [0, 1].map(|axis| places[vertex][axis] - places[other][axis]);
            let stretch = wanted / offset[0].hypot(offset[1]).max(1e-6);
            for axis in 0..2 {
                sum[axis] += (places[other][axis] + stretch * offset[axis]) / wanted.powi(2);
            }
            weights += wanted.powi(-2);
        }
        places[vertex] = sum.map(|total| total / weights);
    }
    places
}

/// Places in levels above the ground, where each vertex stands near the one below it.
fn in_levels(neighbors: &[Vec<usize>]) -> Vec<Point> {
    let heights = distances(neighbors, 0);
    let mut places = vec![[0.0; 2]; neighbors.len()];
    for height in 1..neighbors.len() {
        let is_at = |vertex: usize, height: usize| heights[vertex] == Some(height);
        let support = |vertex: usize| {
            let below = neighbors[vertex].iter().filter(|&&other| is_at(other, height - 1));
            below.map(|&other| places[other][0]).fold(f64::INFINITY, f64::min)
        };
        let level = (0..neighbors.len()).filter(|&vertex| is_at(vertex, height));
        let mut level = Vec::from_iter(level.map(|vertex| (support(vertex), vertex)));
        level.sort_by(|one, other| one.0.total_cmp(&other.0));
        let count = level.len() as f64;
        let middle = level.iter().map(|&(x, _)| x).sum::<f64>() / count;
        for (place, (_, vertex)) in (0..).zip(level) {
            let x = middle + EDGE * (f64::from(place) - (count - 1.0) / 2.0);
            places[vertex] = [x, -EDGE * height as f64];
        }
    }
    places
}

/// An arc whose middle is `bend` to the side, or a loop of that size if the ends are one.
fn curve([from, to]: [Point; 2], bend: f64) -> Vec<Point> {
    const STEPS: u32 = 16;
    if bend == 0.0 {
        return vec![from, to];
    }
    let way = [to[0] - from[0], to[1] - from[1]];
    let length = way[0].hypot(way[1]);
    let point = |step: u32| {
        let share = f64::from(step) / f64::from(STEPS);
        if length == 0.0 {
            let angle = TAU * share;
            return [from[0] + bend * angle.sin(), from[1] + bend * (angle.cos() - 1.0)];
        }
        let aside = 4.0 * share * (1.0 - share) * bend / length;
        [from[0] + share * way[0] + aside * way[1], from[1] + share * way[1] - aside * way[0]]
    };
    (0..=STEPS).map(point).collect()
}

/// As on a lattice: Left's edges are solid, Right's hollow, and those of either player dashed.
fn branch(picture: &mut Picture, points: &[Point], owner: Option<Player>) {
    match owner {
        None => picture.line(points, Stroke { dashed: true, ..Stroke::solid(GREEN_LINE, 2.0) }),
        Some(Player::Left) => picture.line(points, Stroke::solid(color(Player::Left), 2.6)),
        Some(Player::Right) => {
            picture.line(points, Stroke::solid(color(Player::Right), 3.4));
            picture.line(points, Stroke::solid(Color::WHITE, 1.4));
        }
    }
}

/// `named` adds the vertices' numbers.
pub(super) fn picture(graph: &GraphDiagram, named: bool) -> Picture {
    let mut neighbors = vec![Vec::new(); graph.vertices.len()];
    for &([one, other], _) in &graph.edges {
        neighbors[one].push(other);
        neighbors[other].push(one);
    }
    let mut picture = Picture::default();
    if graph.has_ground {
        draw_bush(&mut picture, graph, &neighbors, named);
        return picture;
    }
    let places = spread_out(&neighbors);
    for (ends, _) in &graph.edges {
        picture.line(&ends.map(|end| places[end]), Stroke::solid(INK, 1.0));
    }
    for (vertex, (&look, &[x, y])) in graph.vertices.iter().zip(&places).enumerate() {
        let (ground, ink, letter) = match look {
            Look::Tile(Some(Player::Left)) => (fill(Player::Left), Color::WHITE, "L"),
            Look::Tile(Some(Player::Right)) => (fill(Player::Right), INK, "R"),
            Look::Filled => (FAINT, INK, "#"),
            _ => (Color::WHITE, INK, ""),
        };
        picture.circle([x, y], RADIUS, ground, THIN);
        if !letter.is_empty() {
            picture.text([x, y], Anchor::Middle, TEXT, ink, letter);
        }
        if named {
            picture.text(
                [x + RADIUS, y - RADIUS - 2.0],
                Anchor::Start,
                TEXT,
                INK,
                &vertex.to_string(),
            );
        }
    }
    picture
}

fn draw_bush(picture: &mut Picture, graph: &GraphDiagram, neighbors: &[Vec<usize>], named: bool) {
    let places = in_levels(neighbors);
    let reach = places.iter().map(|place| place[0].abs()).fold(0.0, f64::max) + EDGE / 2.0;
    picture.line(&[[-reach, 0.0], [reach, 0.0]], Stroke::solid(INK, 1.6));
    for parallel in graph.edges.chunk_by(|one, other| one.0 == other.0) {
        let [low, high] = parallel[0].0;
        // An edge meets the ground below its upper end.
        let ends = [if low == 0 { [places[high][0], 0.0] } else { places[low] }, places[high]];
        // An edge within a level arches over the vertices between its ends.
        let passes_others =
            ends[0][1] == ends[1][1] && (ends[0][0] - ends[1][0]).abs() > 1.5 * EDGE;
        for (number, &(_, owner)) in (0..).zip(parallel) {
            let bend = match low == high || passes_others {
                true => 8.0 + 4.0 * f64::from(number),
                false => 10.0 * (f64::from(number) - (parallel.len() - 1) as f64 / 2.0),
            };
            branch(picture, &curve(ends, bend), owner);
        }
    }
    for (vertex, &[x, y]) in places.iter().enumerate().skip(1) {
        if neighbors[vertex].is_empty() {
            continue;
        }
        picture.circle([x, y], 3.0, Color::WHITE, THIN);
        if named {
            picture.text([x + 5.0, y + 7.0], Anchor::Start, TEXT, INK, &vertex.to_string());
        }
    }
}

/// Counters in rows of ten, above what each player may take.
pub(super) fn heap_picture(counters: u32, sets: &[Vec<u32>; 2]) -> Picture {
    const MOST_DRAWN: u32 = 100;
    const PITCH: f64 = 12.0;
    let mut picture = Picture::default();
    for counter in 0..if counters <= MOST_DRAWN { counters } else { 0 } {
        let at = [f64::from(counter % 10) + 0.5, -f64::from(counter / 10) - 1.0];
        picture.circle(at.map(|place| place * PITCH), 0.42 * PITCH, FAINT, THIN);
    }
    picture.text([0.0, 2.0], Anchor::Start, TEXT, INK, &format!("heap {counters}"));
    for (line, player) in [1.0, 2.0].into_iter().zip(Player::BOTH) {
        let set = Vec::from_iter(sets[player].iter().map(u32::to_string)).join(",");
        let at = [0.0, 2.0 + line * PITCH];
        picture.text(at, Anchor::Start, TEXT, color(player), &format!("{player} {{{set}}}"));
    }
    picture
}
