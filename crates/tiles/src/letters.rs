//! Boards as rectangles of letters, in which they are put together.

use std::fmt::{self, Write};
use std::ops::{Index, IndexMut};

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

fn opposite(tile: u8) -> u8 {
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

/// The place with this [`name`].
pub(crate) fn place_named(name: &str) -> Option<Place> {
    let (column, row) = name.split_at(name.find(|symbol: char| symbol.is_ascii_digit())?);
    let count = column.bytes().fold(0, |count, letter| 26 * count + usize::from(letter - b'a') + 1);
    Some([row.parse::<usize>().ok()?.checked_sub(1)?, count.checked_sub(1)?])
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

/// A rectangle of ASCII letters, indexed by [`Place`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Letters {
    width: usize,
    /// Row by row.
    letters: Vec<u8>,
}

impl Index<Place> for Letters {
    type Output = u8;
    fn index(&self, [row, column]: Place) -> &u8 {
        debug_assert!(column < self.width);
        &self.letters[row * self.width + column]
    }
}

impl IndexMut<Place> for Letters {
    fn index_mut(&mut self, [row, column]: Place) -> &mut u8 {
        debug_assert!(column < self.width);
        &mut self.letters[row * self.width + column]
    }
}

impl Letters {
    pub(crate) fn black([height, width]: [usize; 2]) -> Self {
        Self { width, letters: vec![BLACK; height * width] }
    }

    pub(crate) fn of(board: &Board) -> Self {
        let mut letters = Vec::with_capacity(board.width() * board.height());
        letters.extend(board.rows().flatten().map(|(letter, _)| letter as u8));
        Self { width: board.width(), letters }
    }

    /// The smallest rectangle that holds these tiles, of which there must be one.
    pub(crate) fn around(tiles: &[(Place, u8)]) -> Self {
        let rows = || tiles.iter().map(|&([row, _], _)| row);
        let columns = || tiles.iter().map(|&([_, column], _)| column);
        let top = rows().min().unwrap_or(0);
        let left = columns().min().unwrap_or(0);
        let height = rows().max().unwrap_or(0) + 1 - top;
        let width = columns().max().unwrap_or(0) + 1 - left;
        let mut letters = Self::black([height, width]);
        for &([row, column], letter) in tiles {
            letters[[row - top, column - left]] = letter;
        }
        letters
    }

    /// `[height, width]`.
    pub(crate) fn size(&self) -> [usize; 2] {
        [self.letters.len() / self.width, self.width]
    }

    /// The letter at `place`, which is black off the board.
    pub(crate) fn get(&self, place @ [row, column]: Place) -> u8 {
        let [height, width] = self.size();
        if row < height && column < width { self[place] } else { BLACK }
    }

    /// All that are not black, row by row.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = (Place, u8)> {
        let tiles = self.letters.iter().enumerate().filter(|&(_, &letter)| letter != BLACK);
        tiles.map(|(index, &letter)| ([index / self.width, index % self.width], letter))
    }

    /// With blue and red exchanged.
    pub(crate) fn negated(&self) -> Self {
        Self { width: self.width, letters: self.letters.iter().copied().map(opposite).collect() }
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
        for (row, letters) in self.letters.chunks(self.width).enumerate() {
            if row > 0 {
                f.write_char('|')?;
            }
            f.write_str(&String::from_utf8_lossy(letters))?;
        }
        Ok(())
    }
}
