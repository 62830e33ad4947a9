//! The values of positions, and how many positions have each.

use super::standing::Standing;

/// The result of best play for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// A win in this many plies.
    Win(u32),
    /// A loss in this many plies.
    Loss(u32),
    /// Endless play, where that is always a draw.
    Draw,
    /// Neither player can force mate, and perpetual check loses.
    Endless(Standing),
}

impl Value {
    /// The value that a table writes as `code`: 0 for a draw, and otherwise the plies plus 1.
    pub(super) fn of_code(code: u32) -> Self {
        match code.checked_sub(1) {
            None => Self::Draw,
            Some(plies) if plies % 2 == 1 => Self::Win(plies),
            Some(plies) => Self::Loss(plies),
        }
    }

    /// The plies to the end of the game, if it has an end.
    pub(super) fn plies(self) -> Option<usize> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => Some(plies as usize),
            Self::Draw | Self::Endless(_) => None,
        }
    }

    /// The value for the player who moves to a position that has this value.
    pub(super) fn before_move(self) -> Self {
        match self {
            Self::Win(plies) => Self::Loss(plies.saturating_add(1)),
            Self::Loss(plies) => Self::Win(plies.saturating_add(1)),
            Self::Draw => Self::Draw,
            Self::Endless(standing) => Self::Endless(standing.before_move()),
        }
    }

    /// The value that a player prefers: the quicker win, or else endless play, or else the slower loss.
    pub(super) fn better(self, other: Self) -> Self {
        match (self, other) {
            (Self::Win(one), Self::Win(another)) => Self::Win(one.min(another)),
            (Self::Win(plies), _) | (_, Self::Win(plies)) => Self::Win(plies),
            (Self::Draw, _) | (_, Self::Draw) => Self::Draw,
            (Self::Endless(one), Self::Endless(another)) => Self::Endless(one.better(another)),
            (endless @ Self::Endless(_), _) | (_, endless @ Self::Endless(_)) => endless,
            (Self::Loss(one), Self::Loss(another)) => Self::Loss(one.max(another)),
        }
    }
}

/// How many stored positions have each value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// By plies to the end: losses at even places and wins at odd ones.
    pub decided: Vec<u64>,
    /// Drawn positions.
    pub draws: u64,
    /// The wins that only the rule on perpetual check decides.
    pub perpetual_wins: u64,
    /// The losses that only that rule decides.
    pub perpetual_losses: u64,
}

/// The sums saturate, as the figures may come from a file.
impl Counts {
    pub(super) fn positions(&self) -> u64 {
        let endless = [self.draws, self.perpetual_wins, self.perpetual_losses];
        self.decided.iter().chain(&endless).fold(0, |sum, &count| sum.saturating_add(count))
    }

    /// Counts `count` more positions that have this value.
    pub(super) fn record(&mut self, value: Value, count: u64) {
        let sum = match value {
            Value::Win(plies) | Value::Loss(plies) => {
                return self.add_decided(plies as usize, count);
            }
            Value::Endless(Standing::Win(_)) => &mut self.perpetual_wins,
            Value::Endless(Standing::Loss(_)) => &mut self.perpetual_losses,
            Value::Endless(Standing::Draw { .. }) | Value::Draw => &mut self.draws,
        };
        *sum = sum.saturating_add(count);
    }

    pub(super) fn add(&mut self, other: &Self) {
        for (plies, &count) in other.decided.iter().enumerate() {
            self.add_decided(plies, count);
        }
        self.record(Value::Draw, other.draws);
        self.perpetual_wins = self.perpetual_wins.saturating_add(other.perpetual_wins);
        self.perpetual_losses = self.perpetual_losses.saturating_add(other.perpetual_losses);
    }

    fn add_decided(&mut self, plies: usize, count: u64) {
        if self.decided.len() <= plies {
            self.decided.resize(plies + 1, 0);
        }
        self.decided[plies] = self.decided[plies].saturating_add(count);
    }
}
