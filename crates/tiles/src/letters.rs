//! Boards as rectangles of letters, in which they are put together.

use std::fmt;

use hissho_partizan::Board;
use hissho_values::Player;

/// `[row, column]`.
pub(crate) type Place = [usize; 2];

pub(crate) const BLACK: u8 = b'.';
pub(crate) const TOKEN: u8 = b'o';
/// Left's tile, Right's, and the green one.
pub(crate) const TILES: [u8; 3] = *b"LRG";

pub(crate) fn tile_of(player: Player) -> u8 {
    TILES[player as usize]
}

pub(crate) fn opposite(tile: u8) -> u8 {
    match tile {
        b'L' => b'R',
        b'R' => b'L',
        other => other,
    }
}

/// As in `b2`.
pub(crate) fn name([row, column]: Place) -> String {
    format!("{}{}", Board::column_name(column), row + 1)
}

/// One step east, south, west or north. It may leave the board, even by wrapping below 0.
pub(crate) fn step([row, column]: Place, direction: usize) -> Place {
    let [down, across] = [[0, 1], [1, 0], [0, -1], [-1, 0]][direction];
    [row.wrapping_add_signed(down), column.wrapping_add_signed(across)]
}

/// For each of a few tiles, the numbers of its neighbours to the east, south, west and north.
pub(crate) type Neighbors = Vec<[Option<u8>; 4]>;

pub(crate) fn neighbors(sorted: &[Place]) -> Neighbors {
    let tile = |place: Place| sorted.binary_search(&place).ok().map(|tile| tile as u8);
    sorted.iter().map(|&place| [0, 1, 2, 3].map(|direction| tile(step(place, direction)))).collect()
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Letters {
    pub(crate) rows: Vec<Vec<u8>>,
}

impl Letters {
    pub(crate) fn black([height, width]: [usize; 2]) -> Self {
        Self { rows: vec![vec![BLACK; width]; height] }
    }

    pub(crate) fn of(board: &Board) -> Self {
        Self {
            rows: board.rows().map(|row| row.map(|(letter, _)| letter as u8).collect()).collect(),
        }
    }

    /// The smallest rectangle that holds these tiles, of which there must be one.
    pub(crate) fn around(tiles: &[(Place, u8)]) -> Self {
        let along = |axis: usize| tiles.iter().map(move |(place, _)| place[axis]);
        let least = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
        let mut letters =
            Self::black([0, 1].map(|axis| along(axis).max().unwrap_or(0) + 1 - least[axis]));
        for &([row, column], letter) in tiles {
            letters.rows[row - least[0]][column - least[1]] = letter;
        }
        letters
    }

    pub(crate) fn size(&self) -> [usize; 2] {
        [self.rows.len(), self.rows[0].len()]
    }

    /// All that are not black, row by row.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = (Place, u8)> {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(row, letters)| {
            (0..).zip(letters).map(move |(column, &letter)| ([row, column], letter))
        })
        .filter(|&(_, letter)| letter != BLACK)
    }

    /// Whether only colours differ.
    pub(crate) fn has_shape_of(&self, other: &Self) -> bool {
        let plain = |(place, letter): (Place, u8)| (place, letter == TOKEN);
        self.tiles().map(plain).eq(other.tiles().map(plain))
    }

    pub(crate) fn board(&self, ruleset: &str) -> Board {
        Board::parse(ruleset, &self.to_string())
            .expect("letters are only put where the ruleset allows them")
    }
}

/// The rows from the top, joined by `|`.
impl fmt::Display for Letters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.rows.join(&b'|')))
    }
}
