//! A position of a built-in ruleset: squares, or vertices with edges or doors between them.

use hissho_draw::{Anchor, Color, Picture, Point, Stroke};
use hissho_job::Stop;
use hissho_partizan::{CellGrid, Diagram, Look, Position};
use hissho_values::Player;

use super::graph;
use super::style::{INK, TEXT, THIN, color, fill};

const SQUARE: f64 = 22.0;
const FILLED: Color = Color(70, 70, 70);
const GREEN: Color = Color(125, 195, 125);

/// The cells, or as many other shapes, of a position that a user chose, unless they are too many to draw.
pub(super) fn cells_to_draw(position: &Position) -> Result<u64, Stop> {
    match position.diagram() {
        Diagram::Cells(board) => match board.width() * board.height() {
            cells @ ..=262_144 => Ok(cells as u64),
            _ => Err(Stop::Limit("a drawn board is limited to 262,144 cells")),
        },
        Diagram::Graph(graph) if graph.vertices.len() > 200 || graph.edges.len() > 2000 => {
            Err(Stop::Limit("a drawn graph is limited to 200 vertices and 2,000 edges"))
        }
        Diagram::Graph(graph) => Ok((graph.vertices.len() + graph.edges.len()) as u64),
        Diagram::Heap { counters, .. } => Ok(counters.min(100).into()),
    }
}

/// `named` adds the column letters and row numbers, or the numbers of the vertices.
pub(crate) fn picture(position: &Position, named: bool) -> Picture {
    match position.diagram() {
        Diagram::Cells(board) => cells_picture(&board, named),
        Diagram::Graph(graph) => graph::picture(&graph, named),
        Diagram::Heap { counters, sets } => graph::heap_picture(counters, &sets),
    }
}

fn cells_picture(board: &CellGrid, named: bool) -> Picture {
    let mut picture = Picture::default();
    let spacing = 1 + usize::from(board.is_doubled());
    let pitch = if board.is_doubled() { 0.7 * SQUARE } else { SQUARE };
    let rows = board.rows().enumerate();
    let mut cells: Vec<_> = rows
        .flat_map(|(row, cells)| cells.enumerate().map(move |(column, cell)| (row, column, cell)))
        .collect();
    // Edges first, so that vertices lie on top of them.
    cells.sort_by_key(|&(_, _, (_, look))| !matches!(look, Look::Edge(_)));
    let has_doors = cells.iter().any(|&(_, _, (_, look))| matches!(look, Look::Door(_)));
    for (row, column, (letter, look)) in cells {
        let at = [column as f64 * pitch, row as f64 * pitch];
        if !board.is_doubled() {
            square(&mut picture, at, letter, look);
        } else if row % 2 == 0 && column % 2 == 0 {
            vertex(&mut picture, at, look, has_doors);
        } else {
            // The unit vector from the western or northern neighbour to the other.
            link(&mut picture, at, if row % 2 == 0 { [1.0, 0.0] } else { [0.0, 1.0] }, pitch, look);
        }
        if named && row == 0 && column % spacing == 0 {
            picture.text(
                [at[0], -0.85 * SQUARE],
                Anchor::Middle,
                TEXT,
                INK,
                &CellGrid::column_name(column / spacing),
            );
        }
        if named && column == 0 && row % spacing == 0 {
            picture.text(
                [-0.75 * SQUARE, at[1]],
                Anchor::End,
                TEXT,
                INK,
                &(row / spacing + 1).to_string(),
            );
        }
    }
    picture
}

fn square(picture: &mut Picture, at: Point, letter: char, look: Look) {
    // A token of Turning Tiles stands on a black tile, and a stone of Fission on a free square.
    let is_stone = letter == 'x';
    let ground = match look {
        Look::Token if is_stone => Color::WHITE,
        Look::Filled | Look::Token => FILLED,
        Look::Tile(owner) => owner.map_or(GREEN, fill),
        _ => Color::WHITE,
    };
    picture.rectangle(at, [SQUARE; 2], ground, Some(THIN));
    match look {
        Look::Token if is_stone => picture.circle(at, 0.38 * SQUARE, INK, THIN),
        Look::Token => picture.circle(at, 0.33 * SQUARE, Color::WHITE, THIN),
        Look::Stone(owner) => picture.circle(at, 0.38 * SQUARE, fill(owner), THIN),
        _ => {}
    }
    // Stones are known by their shade; tiles, toads and frogs by their letter too.
    if matches!(look, Look::Tile(_)) || (matches!(look, Look::Stone(_)) && !"xo".contains(letter)) {
        let on_dark = matches!(look, Look::Tile(Some(Player::Left)) | Look::Stone(Player::Left));
        picture.text(
            at,
            Anchor::Middle,
            TEXT + 2.0,
            if on_dark { Color::WHITE } else { INK },
            &letter.to_uppercase().to_string(),
        );
    }
}

fn vertex(picture: &mut Picture, at: Point, look: Look, is_room: bool) {
    let [x, y] = at;
    match look {
        _ if is_room => picture.rectangle(
            at,
            [SQUARE; 2],
            if look == Look::Gap { FILLED } else { Color::WHITE },
            Some(THIN),
        ),
        Look::Gap => {
            for slant in [-3.0, 3.0] {
                picture.line(&[[x - 3.0, y - slant], [x + 3.0, y + slant]], THIN);
            }
        }
        _ => picture.circle(at, 3.0, Color::WHITE, THIN),
    }
    if look == Look::Token {
        picture.circle(at, 0.3 * SQUARE, INK, THIN);
    }
}

fn link(picture: &mut Picture, [x, y]: Point, [across, down]: Point, pitch: f64, look: Look) {
    let along = |distance: f64| [x + across * distance, y + down * distance];
    let ends = [along(-pitch), along(pitch)];
    match look {
        Look::Edge(None) => picture.line(&ends, Stroke { dashed: true, ..Stroke::solid(INK, 1.0) }),
        Look::Edge(Some(Player::Left)) => {
            picture.line(&ends, Stroke::solid(color(Player::Left), 2.6))
        }
        Look::Edge(Some(Player::Right)) => {
            picture.line(&ends, Stroke::solid(color(Player::Right), 3.4));
            picture.line(&ends, Stroke::solid(Color::WHITE, 1.4));
        }
        Look::Door(faces) => {
            let thickness = pitch - SQUARE / 2.0;
            let length = 0.65 * SQUARE;
            for (face, side) in faces.into_iter().zip([-0.5, 0.5]) {
                let size = [across * thickness + down * length, down * thickness + across * length];
                picture.rectangle(along(side * thickness), size, fill(face), Some(THIN));
            }
        }
        _ => {}
    }
}
