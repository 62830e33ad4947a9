//! Hackenbush: cut an edge of your colour or a green one. What is no longer joined to the ground
//! falls.
//!
//! A position is edges, as in `0-1l 1-2e`, where vertex 0 is the ground. Or it is a board on which
//! each run of letters in a row is a stalk, with the ground at its west end.

use hissho_job::{Job, Stop};

use super::{Flow, Ruleset, Visit, VisitPart};
use crate::cgt::graph::{Edge, Graph};
use crate::cgt::grid::{EAST, Grid};
use crate::cgt::player::Player;

pub(super) struct Hackenbush;

const COLOURS: &[u8] = b"lre";
/// The letters of vertices. The ground's is the lesser, so that it stays vertex 0.
const GROUND: u8 = 0;
const ALOFT: u8 = 1;
/// Each vertex has a number below this.
const MOST_VERTICES: usize = 1 << 15;

fn may_cut(colour: u8, player: Player) -> bool {
    colour == b'e' || colour == player.pick(b'l', b'r')
}

/// The graph of those edges that are joined to the ground.
fn standing(edges: Vec<Edge>) -> Graph {
    let last = edges.iter().flat_map(|edge| edge.ends).max().unwrap_or(0);
    let mut graph = Graph { vertices: vec![ALOFT; last + 1], edges };
    graph.vertices[0] = GROUND;
    let roots = graph.roots();
    graph.edges.retain(|edge| roots[edge.ends[0]] == 0);
    graph
}

fn read_edges(text: &str) -> Option<Vec<Edge>> {
    let mut edges = Vec::new();
    for word in text.split([' ', ',']).filter(|_| text != "0") {
        let colour = word.bytes().last().filter(|colour| COLOURS.contains(colour))?;
        edges.push(Edge::read(&word[..word.len() - 1], colour, MOST_VERTICES)?);
    }
    Some(standing(edges).edges)
}

fn written(edges: &[Edge]) -> Grid {
    let word = |&Edge { ends: [one, other], letter }: &Edge| {
        format!("{one}-{other}{}", char::from(letter))
    };
    let text = Vec::from_iter(edges.iter().map(word)).join(" ");
    Grid::of_text(if edges.is_empty() { "0" } else { &text })
}

fn edges_of(grid: &Grid) -> Vec<Edge> {
    if let Some(edges) = read_edges(grid.text()) {
        return edges;
    }
    let mut edges = Vec::new();
    for cell in grid.cells().filter(|&cell| COLOURS.contains(&grid.at(cell))) {
        let below = if COLOURS.contains(&grid.at(cell - EAST)) { edges.len() } else { 0 };
        edges.push(Edge { ends: [below, edges.len() + 1], letter: grid.at(cell) });
    }
    edges
}

impl Ruleset for Hackenbush {
    fn name(&self) -> &'static str {
        "hackenbush"
    }

    fn letters(&self) -> &'static [u8] {
        b"lre."
    }

    fn read(&self, text: &str) -> Option<Grid> {
        if let Some(edges) = read_edges(text) {
            return Some(written(&edges));
        }
        // A part is written as edges, whose vertices must have numbers that can be read.
        Grid::read(text, self.letters()).filter(|stalks| stalks.area() < MOST_VERTICES)
    }

    fn moves(&self, grid: &Grid, player: Player, visit: Visit<'_>) -> Flow {
        if let Some(edges) = read_edges(grid.text()) {
            for cut in (0..edges.len()).filter(|&cut| may_cut(edges[cut].letter, player)) {
                let mut rest = edges.clone();
                rest.remove(cut);
                visit(written(&standing(rest).edges))?;
            }
            return Flow::Continue(());
        }
        for cut in grid.cells().filter(|&cell| may_cut(grid.at(cell), player)) {
            let mut after = grid.clone();
            let mut falling = cut;
            while COLOURS.contains(&grid.at(falling)) {
                after.set(falling, b'.');
                falling = falling + EAST;
            }
            visit(after)?;
        }
        Flow::Continue(())
    }

    /// A way to the ground ends where it first gets there, so the ground joins nothing.
    fn split(&self, grid: &Grid, job: &Job, visit: VisitPart<'_>) -> Result<(), Stop> {
        let Graph { vertices, edges } = standing(edges_of(grid));
        let aloft = edges.iter().copied().filter(|edge| !edge.ends.contains(&0)).collect();
        let roots = Graph { vertices, edges: aloft }.roots();
        // Each vertex's number in its own part, and each part's count of vertices and its edges.
        let mut numbers = vec![0; roots.len()];
        let mut parts = vec![(0, Vec::new()); roots.len()];
        for vertex in 1..roots.len() {
            parts[roots[vertex]].0 += 1;
            numbers[vertex] = parts[roots[vertex]].0;
        }
        for edge in edges {
            job.check()?;
            let renumbered = Edge { ends: edge.ends.map(|end| numbers[end]), ..edge };
            match edge.ends[0].max(edge.ends[1]) {
                0 => visit(written(&[renumbered]))?,
                top => parts[roots[top]].1.push(renumbered),
            }
        }
        parts.retain(|(_, edges)| !edges.is_empty());
        parts.iter().try_for_each(|(_, edges)| visit(written(edges)))
    }

    fn least(&self, part: &Grid, job: &Job) -> Result<Grid, Stop> {
        Ok(written(&standing(edges_of(part)).least(job)?.edges))
    }

    fn negative(&self, grid: &Grid) -> Option<Grid> {
        Some(grid.exchanging(b'l', b'r'))
    }
}
