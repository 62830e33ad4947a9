//! Values as numbers, so that the better of two is the greater.

use crate::shogi::value::Value;

/// A value in 16 bits. From the least up: losses by rising plies, the draw, and wins by falling plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score(pub(super) u16);

impl Score {
    /// The most plies of a stored value. With one more ply, losses and wins still keep clear of the draw.
    pub(super) const MOST_PLIES: u32 = 32_000;
    /// The score of an illegal move. It is a loss in 0, which is the value of having no move.
    pub(super) const NO_MOVE: Self = Self(0);
    pub(super) const WIN_IN_1: Self = Self::of(Value::Win(1));
    const DRAW: u16 = 1 << 15;

    /// Only a [`Scale`](super::scale::Scale) tells standings apart.
    pub(super) const fn of(value: Value) -> Self {
        Self(match value {
            Value::Loss(plies) => plies as u16,
            Value::Draw | Value::Endless(_) => Self::DRAW,
            Value::Win(plies) => u16::MAX - plies as u16,
        })
    }

    pub(super) fn value(self) -> Value {
        match self.0 {
            ..Self::DRAW => Value::Loss(self.0.into()),
            Self::DRAW => Value::Draw,
            _ => Value::Win((u16::MAX - self.0).into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_are_ordered_as_values_are_up_to_the_longest_game() {
        let longest = Score::MOST_PLIES + 1;
        let codes = [0, 1, 2, 3, 256, 257, 258, longest - 1, longest];
        let values = codes.map(Value::of_code).map(|value| [value, value.before_move()]).concat();
        for &one in &values {
            for &other in &values {
                assert_eq!(Score::of(one).max(Score::of(other)).value(), one.better(other));
            }
        }
    }
}
