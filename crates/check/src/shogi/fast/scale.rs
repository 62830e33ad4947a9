//! The scores of one table's values. Where perpetual check loses, the standings that the table lists
//! take the scores just above its longest loss.

use hissho_job::Stop;

use super::score::Score;
use crate::shogi::standing::Standing;
use crate::shogi::value::Value;

const TOO_VARIED: Stop = Stop::Limit("the table has too many standings for the fast check");

pub(super) struct Scale {
    /// The value of each code.
    values: Vec<Value>,
    /// The score of the first of `standings`.
    first: u16,
    /// The table's standings and those of the moves to them, from the worst up.
    standings: Vec<Standing>,
    /// By score: the opponent's count if it is a draw's, and otherwise 0.
    opponents_checks: Vec<Score>,
}

/// A key that orders standings as [`Standing::better`] does, but for the opponent's count in a draw.
fn preference(standing: &Standing) -> (u8, u32, u32) {
    match *standing {
        Standing::Loss(left) => (0, left.quiet_moves, left.checks),
        Standing::Draw { movers, opponents } => (1, !movers, opponents),
        Standing::Win(left) => (2, !left.quiet_moves, !left.checks),
    }
}

impl Scale {
    /// For a table in which all endless play is drawn.
    pub(super) fn plain() -> Self {
        Self {
            values: (0..=Score::MOST_PLIES + 1).map(Value::of_code).collect(),
            first: u16::MAX,
            standings: Vec::new(),
            opponents_checks: Vec::new(),
        }
    }

    /// For a table with so many `distances`, whose later codes are for the `listed` standings.
    pub(super) fn with_standings(distances: usize, listed: &[Standing]) -> Result<Self, Stop> {
        // To leave the king to be taken is a loss in 2, whatever the table stores.
        let first = distances.max(2) + 1;
        if first + 2 * listed.len() > Score::MOST_PLIES as usize {
            return Err(TOO_VARIED);
        }
        let mut values = Vec::from_iter((0..=distances as u32).map(Value::of_code));
        values.extend(listed.iter().copied().map(Value::Endless));
        let mut standings = listed.to_vec();
        standings.extend(listed.iter().copied().map(Standing::before_move));
        standings.sort_unstable_by_key(preference);
        standings.dedup();

        let mut opponents_checks = vec![Score(0); 1 << u16::BITS];
        for (standing, checks) in standings.iter().zip(&mut opponents_checks[first..]) {
            if let Standing::Draw { opponents, .. } = *standing {
                *checks = Score(u16::try_from(opponents).or(Err(TOO_VARIED))?);
            }
        }
        Ok(Self { values, first: first as u16, standings, opponents_checks })
    }

    pub(super) fn value_of_code(&self, code: u32) -> Option<Value> {
        self.values.get(code as usize).copied()
    }

    /// For each code, the score of what `seen` makes of its value.
    pub(super) fn by_code(&self, seen: fn(Value) -> Value) -> Vec<Score> {
        let score = |value: Value| match value {
            Value::Endless(standing) => {
                let place = self.standings.binary_search_by_key(&preference(&standing), preference);
                Score(self.first + place.expect("the scale has both views of a standing") as u16)
            }
            _ => Score::of(value),
        };
        self.values.iter().copied().map(seen).map(score).collect()
    }

    #[inline]
    pub(super) fn value(&self, score: Score) -> Value {
        let place = usize::from(score.0).wrapping_sub(self.first.into());
        self.standings.get(place).map_or(score.value(), |&standing| Value::Endless(standing))
    }

    /// Whether the score has no distance, in a table where perpetual check loses.
    #[inline]
    pub(super) fn is_endless(&self, score: Score) -> bool {
        self.first <= score.0 && score <= Score::of(Value::Draw)
    }

    /// The opponent's count if `score` is a draw's, and otherwise 0. It is given as a score, so that
    /// the greatest is found as the best move is.
    #[inline]
    pub(super) fn opponents_checks(&self, score: Score) -> Score {
        self.opponents_checks.get(usize::from(score.0)).copied().unwrap_or(Score(0))
    }
}
