//! Toppling Dominoes: topple one of your dominoes to the west or to the east. It is removed, with
//! all the dominoes on that side of it.
//!
//! Fallen dominoes leave empty squares, so that the others keep their names. Toppling stops at an
//! empty square, and each row is a game of its own. From `lre`, Left has four moves:
//!
//! | move | what falls | position |
//! | --- | --- | --- |
//! | `a1-a1` | `l`, to the west | `.re` |
//! | `a1-c1` | `l`, to the east | `...` |
//! | `c1-a1` | `e`, to the west | `...` |
//! | `c1-c1` | `e`, to the east | `lr.` |

use std::fmt;

use hissho_job::Job;
use hissho_text::InputError;
use hissho_values::Player::{self, Left, Right};

use crate::diagram::{Alphabet, CellGrid, Diagram, Look, Symbol};
use crate::evaluator::{Sign, Visit};
use crate::game::Game;
use crate::ruleset::About;
use crate::survey::{Sizes, each_filling};

/// In the order of the alphabet's symbols.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Square {
    Blue,
    Red,
    Green,
    Empty,
}

impl Square {
    const ALL: [Self; 4] = [Self::Blue, Self::Red, Self::Green, Self::Empty];

    fn can_be_toppled_by(self, player: Player) -> bool {
        matches!((self, player), (Self::Blue, Left) | (Self::Red, Right) | (Self::Green, _))
    }

    fn with_colors_exchanged(self) -> Self {
        match self {
            Self::Blue => Self::Red,
            Self::Red => Self::Blue,
            Self::Green | Self::Empty => self,
        }
    }
}

/// Rows of dominoes, one after another.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Dominoes {
    width: usize,
    squares: Vec<Square>,
}

/// The squares of the domino that is pushed and of the last one that falls.
#[derive(Clone, Copy)]
pub(crate) struct Topple {
    pushed: usize,
    last: usize,
}

impl Dominoes {
    /// Each stretch of standing dominoes, with the square on which it starts.
    fn runs(&self) -> impl Iterator<Item = (usize, &[Square])> {
        let rows = self.squares.chunks(self.width);
        let both_stand = |&west: &Square, &east: &Square| ![west, east].contains(&Square::Empty);
        let mut next_start = 0;
        rows.flat_map(move |row| row.chunk_by(both_stand)).filter_map(move |run| {
            let start = next_start;
            next_start += run.len();
            (run[0] != Square::Empty).then_some((start, run))
        })
    }

    fn of_cells(cells: &CellGrid) -> Self {
        let squares = cells.indices().iter().map(|&index| Square::ALL[usize::from(index)]);
        Self { width: cells.width(), squares: squares.collect() }
    }

    fn cells(&self) -> CellGrid {
        let indices = self.squares.iter().map(|&square| square as u8).collect();
        CellGrid::new(Self::ALPHABET, self.width, indices)
    }
}

/// A run or its mirror image, whichever sorts first. The two have the same value.
fn least_orientation(run: Vec<Square>) -> Vec<Square> {
    if run.iter().rev().lt(&run) { run.into_iter().rev().collect() } else { run }
}

impl Game for Dominoes {
    const ABOUT: About = About {
        name: "toppling-dominoes",
        title: "Toppling Dominoes",
        help: "Topple a domino of your colour or a green one, and all on one side of it fall too. \
               A move names that domino and then the last one to fall, which may be the same. \
               Left is blue (L) and Right is red (R).",
        example: "lrerllr",
    };
    const ALPHABET: Alphabet = Alphabet {
        symbols: &[
            Symbol::new("lx", Look::Tile(Some(Left))),
            Symbol::new("ro", Look::Tile(Some(Right))),
            Symbol::new("e", Look::Tile(None)),
            Symbol::new(".", Look::Empty),
        ],
        is_doubled: false,
    };
    const SIZES: Sizes = Sizes { unit: "dominoes", usual: 12 };

    type Move = Topple;

    fn parse(typed: &str) -> Result<Self, InputError> {
        Ok(Self::of_cells(&CellGrid::parse(Self::ABOUT.name, Self::ALPHABET, typed)?))
    }

    /// Every row without a gap.
    fn each_of_size(size: usize, job: &Job, visit: &mut dyn FnMut(Self) -> Visit) -> Visit {
        let symbols = &Self::ALPHABET.symbols[..Square::Empty as usize];
        let standing = Alphabet { symbols, ..Self::ALPHABET };
        each_filling(standing, [1, size], true, job, &mut |row| visit(Self::of_cells(&row)))
    }

    fn moves(&self, player: Player) -> impl Iterator<Item = Topple> {
        self.runs().flat_map(move |(west_end, run)| {
            let east_end = west_end + run.len() - 1;
            // A lone domino falls alone either way, which is one move.
            let ways = run.len().min(2);
            let both_ways = move |pushed| [west_end, east_end].map(|last| Topple { pushed, last });
            (west_end..=east_end)
                .filter(move |&square| self.squares[square].can_be_toppled_by(player))
                .flat_map(move |pushed| both_ways(pushed).into_iter().take(ways))
        })
    }

    fn play(&self, Topple { pushed, last }: Topple) -> Self {
        let mut next = self.clone();
        next.squares[pushed.min(last)..=pushed.max(last)].fill(Square::Empty);
        next
    }

    fn move_name(&self, Topple { pushed, last }: Topple) -> String {
        let name = |square| CellGrid::square_name(square / self.width, square % self.width);
        format!("{}-{}", name(pushed), name(last))
    }

    fn diagram(&self) -> Diagram {
        Diagram::Cells(self.cells())
    }

    /// Each run is a part. A run, its mirror image and their negatives share one table entry.
    fn parts(self, mut visit: impl FnMut(Self, Sign) -> Visit) -> Visit {
        for (_, run) in self.runs() {
            let exchanged = run.iter().map(|square| square.with_colors_exchanged()).collect();
            let negative = least_orientation(exchanged);
            let positive = least_orientation(run.to_vec());
            if negative < positive {
                visit(Self { width: run.len(), squares: negative }, Sign::Minus)?;
            } else {
                visit(Self { width: run.len(), squares: positive }, Sign::Plus)?;
            }
        }
        Ok(())
    }

    fn is_small(&self) -> bool {
        self.squares.len() <= 32
    }

    fn heap_bytes(&self) -> usize {
        self.squares.capacity()
    }
}

impl fmt::Display for Dominoes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cells().fmt(f)
    }
}
