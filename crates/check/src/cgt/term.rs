//! What a claim speaks of: the terms of a sum, and whose turn it is.

use std::fmt;

use super::grid::Grid;
use super::player::Player;

/// A file's integers have 64 bits, and a line has under 2^20 words. So the integers of a claim add
/// up to less than 2^83 in size, and those of a total to less than 2^103.
pub(super) type Integer = i128;

/// When Left moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Turn {
    First,
    Second,
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::First => "first",
            Self::Second => "second",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Term {
    Integer(Integer),
    /// A written game, counted from 0.
    Game(usize),
    /// A position in which Left has the moves of `role`. With Right's, it is the position's negative.
    Position {
        grid: Grid,
        role: Player,
    },
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(integer) => write!(f, "n{integer}"),
            Self::Game(index) => write!(f, "g{}", index + 1),
            Self::Position { grid, role } => {
                write!(f, "{}{}", role.pick('+', '-'), grid.to_string().replace(' ', ","))
            }
        }
    }
}
