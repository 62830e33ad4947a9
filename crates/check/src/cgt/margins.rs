//! Bounds that settle a sum by arithmetic alone, under normal play.

use super::term::{Integer, Turn};

/// What is known of a term's place among the integers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Margins {
    /// Left wins the term minus this integer when Right starts: the term is at least this.
    pub(super) second: Option<Integer>,
    /// Left wins the term minus this integer when Left starts.
    pub(super) first: Option<Integer>,
}

impl Margins {
    pub(super) fn of_integer(integer: Integer) -> Self {
        Self { second: Some(integer), first: Some(integer - 1) }
    }

    /// The margins of the sum of two terms. Left starts in one and only replies in the other.
    pub(super) fn plus(self, other: Self) -> Self {
        let add = |one: Option<Integer>, other: Option<Integer>| Some(one? + other?);
        Self {
            second: add(self.second, other.second),
            // `None` is less than any margin.
            first: add(self.first, other.second).max(add(self.second, other.first)),
        }
    }

    /// Whether these margins show that Left wins with this turn.
    pub(super) fn show_win(self, turn: Turn) -> bool {
        let margin = match turn {
            Turn::First => self.first,
            Turn::Second => self.second,
        };
        margin.is_some_and(|margin| margin >= 0)
    }

    /// Takes in that Left wins the term minus `margin` with this turn.
    pub(super) fn improve(&mut self, turn: Turn, margin: Integer) {
        match turn {
            Turn::First => self.first = self.first.max(Some(margin)),
            Turn::Second => self.second = self.second.max(Some(margin)),
        }
    }
}
