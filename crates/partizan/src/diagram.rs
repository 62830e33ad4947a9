//! Positions as they are written and drawn. Nothing here knows a rule or an output format.

use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};

use hissho_text::{BoardText, InputError};
use hissho_values::Player;

/// All that it takes to draw a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Diagram {
    /// A rectangle of cells, which may be a single row.
    Cells(CellGrid),
    /// Vertices and edges, which have no places of their own.
    Graph(GraphDiagram),
    /// A heap.
    Heap {
        /// Its size.
        counters: u32,
        /// The numbers that each player may take.
        sets: [Vec<u32>; 2],
    },
}

/// A graph whose vertices are named by their numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GraphDiagram {
    /// A vertex that only one player may use is that player's [`Look::Tile`].
    pub vertices: Vec<Look>,
    /// The ends of each edge, the lesser first, with its owner. Edges with the same ends are adjacent.
    pub edges: Vec<([usize; 2], Option<Player>)>,
    /// Vertex 0 is the ground, to which every edge is joined.
    pub has_ground: bool,
}

/// What a cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// A free square.
    Empty,
    /// A square that is out of play.
    Filled,
    /// A tile that belongs to this player, or to both.
    Tile(Option<Player>),
    /// A piece on a free square.
    Stone(Player),
    /// A piece that either player may move.
    Token,
    /// Nothing, on a doubled grid.
    Gap,
    /// A free vertex or room.
    Vertex,
    /// An edge of one player's colour, or a dotted one.
    Edge(Option<Player>),
    /// A door, with the colours seen heading east or south, and heading west or north.
    Door([Player; 2]),
}

/// One way to write a cell.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Symbol {
    /// The first is printed. Other letter cases are read too, unless they are symbols of their own.
    letters: &'static str,
    pub(crate) look: Look,
    /// In a game on bit planes, a bit for each plane that the cell is in.
    pub(crate) planes: u8,
}

impl Symbol {
    pub(crate) const fn new(letters: &'static str, look: Look) -> Self {
        Self { letters, look, planes: 0 }
    }

    pub(crate) const fn in_planes(self, planes: u8) -> Self {
        Self { planes, ..self }
    }

    pub(crate) fn letter(&self) -> char {
        char::from(self.letters.as_bytes()[0])
    }
}

/// The symbols with which a ruleset's cells are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Alphabet {
    pub(crate) symbols: &'static [Symbol],
    /// Vertices are on even rows and columns, counting from 0, with edges between them.
    pub(crate) is_doubled: bool,
}

impl Alphabet {
    /// See [`Ruleset::legend`](crate::Ruleset::legend).
    pub(crate) fn legend(self) -> Vec<(char, Look, Option<u8>)> {
        let entry = |symbol: &Symbol| (symbol.letter(), symbol.look, self.parity(symbol));
        self.symbols.iter().map(entry).collect()
    }

    /// How many of a cell's row and column must be odd for it to hold `symbol`, if that matters.
    fn parity(self, symbol: &Symbol) -> Option<u8> {
        match symbol.look {
            Look::Vertex | Look::Token if self.is_doubled => Some(0),
            Look::Edge(_) | Look::Door(_) => Some(1),
            _ => None,
        }
    }

    fn allows(self, symbol: &Symbol, row: usize, column: usize) -> bool {
        self.parity(symbol).is_none_or(|parity| usize::from(parity) == row % 2 + column % 2)
    }

    /// The indices of the symbols that a cell can hold.
    pub(crate) fn allowed_at(self, row: usize, column: usize) -> Vec<u8> {
        let allowed =
            (0..).zip(self.symbols).filter(|(_, symbol)| self.allows(symbol, row, column));
        allowed.map(|(index, _)| index).collect()
    }

    /// The index of the symbol that is written as `letter`.
    fn index_of(self, letter: char) -> Option<usize> {
        let cases = [letter, letter.to_ascii_uppercase(), letter.to_ascii_lowercase()];
        let written_as = |case| self.symbols.iter().position(|other| other.letters.contains(case));
        cases.into_iter().find_map(written_as)
    }

    /// The index of the empty square, in a game in which every move needs one. A board without it
    /// has no moves, so any spaces in it were probably meant as empty squares.
    fn needed_blank(self) -> Option<u8> {
        let is_needed = |symbol: &Symbol| symbol.look == Look::Empty && symbol.planes != 0;
        self.symbols.iter().position(is_needed).map(|index| index as u8)
    }

    fn misplaced(self, ruleset: &str, letter: char, row: usize, column: usize) -> String {
        let allowed: Vec<String> = (self.symbols.iter())
            .filter(|symbol| self.allows(symbol, row, column))
            .map(|symbol| format!("`{}`", symbol.letter()))
            .collect();
        format!(
            "`{letter}` cannot stand in row {}, column {}: {ruleset} has {} there",
            row + 1,
            column + 1,
            allowed.join(", ")
        )
    }
}

/// A rectangle of cells, each with a letter and a [`Look`]. It has at least one cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellGrid {
    alphabet: Alphabet,
    width: usize,
    /// Row by row, the index of each cell's symbol in the alphabet.
    indices: Vec<u8>,
}

impl CellGrid {
    /// `indices` has, row by row, the index of each cell's symbol in the alphabet.
    pub(crate) fn new(alphabet: Alphabet, width: usize, indices: Vec<u8>) -> Self {
        debug_assert!(!indices.is_empty() && indices.len().is_multiple_of(width));
        Self { alphabet, width, indices }
    }

    /// Reads the rows from the top. `ruleset` is for messages.
    pub(crate) fn parse(
        ruleset: &str,
        alphabet: Alphabet,
        typed: &str,
    ) -> Result<Self, InputError> {
        let text = BoardText::parse(typed)?;
        let width = text.width();
        let height = text.height();
        if alphabet.is_doubled && (width.is_multiple_of(2) || height.is_multiple_of(2)) {
            return Err(InputError::new(format!(
                "vertices alternate with edges, so the numbers of rows and columns must be odd, not {height} and {width}"
            )));
        }
        let mut indices = Vec::with_capacity(width * height);
        for (row, cells) in text.rows().enumerate() {
            for (column, cell) in cells.enumerate() {
                match alphabet.index_of(cell.symbol) {
                    Some(index) if alphabet.allows(&alphabet.symbols[index], row, column) => {
                        indices.push(index as u8);
                    }
                    _ => {
                        let message = alphabet.misplaced(ruleset, cell.symbol, row, column);
                        return Err(text.fault(cell, message));
                    }
                }
            }
        }
        if alphabet.needed_blank().is_some_and(|blank| !indices.contains(&blank)) {
            text.require_no_spaces()?;
        }
        Ok(Self::new(alphabet, width, indices))
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.indices.len() / self.width
    }

    /// Whether the cells alternate between vertices and edges.
    pub fn is_doubled(&self) -> bool {
        self.alphabet.is_doubled
    }

    /// Each row from the top, with each cell's letter and look.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = (char, Look)>> {
        let cell = |&index: &u8| {
            let symbol = &self.alphabet.symbols[usize::from(index)];
            (symbol.letter(), symbol.look)
        };
        self.indices.chunks(self.width).map(move |row| row.iter().map(cell))
    }

    /// `a` to `z`, then `aa` and so on.
    pub fn column_name(column: usize) -> String {
        let mut name = if column < 26 { String::new() } else { Self::column_name(column / 26 - 1) };
        name.push(char::from(b'a' + (column % 26) as u8));
        name
    }

    /// A square's name, such as `b1`. Rows and columns count from 0 at the top left.
    pub(crate) fn square_name(row: usize, column: usize) -> String {
        format!("{}{}", Self::column_name(column), row + 1)
    }

    pub(crate) fn indices(&self) -> &[u8] {
        &self.indices
    }

    pub(crate) fn indices_mut(&mut self) -> &mut [u8] {
        &mut self.indices
    }

    /// The name of the square with this number, counted row by row.
    pub(crate) fn name_of(&self, square: usize) -> String {
        Self::square_name(square / self.width, square % self.width)
    }

    /// The squares that share a side with this one, in rising order.
    pub(crate) fn neighbors(&self, square: usize) -> impl Iterator<Item = usize> {
        let column = square % self.width;
        let north = square.checked_sub(self.width);
        let west = (column > 0).then(|| square - 1);
        let east = (column + 1 < self.width).then_some(square + 1);
        let south = Some(square + self.width).filter(|&south| south < self.indices.len());
        [north, west, east, south].into_iter().flatten()
    }
}

impl Hash for CellGrid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.width.hash(state);
        self.indices.hash(state);
    }
}

/// The rows from the top, joined by `|`.
impl fmt::Display for CellGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (row, cells) in self.rows().enumerate() {
            if row > 0 {
                f.write_char('|')?;
            }
            f.write_str(&cells.map(|(letter, _)| letter).collect::<String>())?;
        }
        Ok(())
    }
}
