//! The symbols with which boards are written, and what each stands for.

use hissho_partizan::Look;
use hissho_values::Player;
use serde::Serialize;

/// A letter of a board, with all that it takes to draw it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "CellSymbol"))]
#[non_exhaustive]
pub struct Symbol {
    /// How it is written.
    pub letter: char,
    /// What it shows.
    pub look: Shape,
    /// Whose it is; nobody's if either player may use it. A door has an owner for each face.
    pub owners: Vec<Player>,
    /// Where vertices alternate with edges, the only cells that can hold it.
    pub only: Option<Shape>,
}

/// What a cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Shape {
    /// A free square.
    Empty,
    /// A square that is out of play.
    Filled,
    /// A tile.
    Tile,
    /// A player's piece.
    Stone,
    /// A piece that either player may move.
    Token,
    /// Nothing, between vertices and edges.
    Gap,
    /// A free vertex or room.
    Vertex,
    /// An edge.
    Edge,
    /// A door, whose first face is seen heading east or south.
    Door,
}

impl Symbol {
    /// `parity` is 0 for a symbol of the vertices, and 1 for one of the edges.
    pub(super) fn new(letter: char, look: Look, parity: Option<u8>) -> Self {
        let (look, owners) = match look {
            Look::Empty => (Shape::Empty, vec![]),
            Look::Filled => (Shape::Filled, vec![]),
            Look::Tile(owner) => (Shape::Tile, Vec::from_iter(owner)),
            Look::Stone(owner) => (Shape::Stone, vec![owner]),
            Look::Token => (Shape::Token, vec![]),
            Look::Gap => (Shape::Gap, vec![]),
            Look::Vertex => (Shape::Vertex, vec![]),
            Look::Edge(owner) => (Shape::Edge, Vec::from_iter(owner)),
            Look::Door(faces) => (Shape::Door, faces.into()),
        };
        let only = parity.map(|parity| if parity == 0 { Shape::Vertex } else { Shape::Edge });
        Self { letter, look, owners, only }
    }
}
