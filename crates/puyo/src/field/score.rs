//! The points of Puyo Puyo Tsu. Its tables end at 19 rounds and 5 colours; their patterns go on.

/// What vanishes in one round, nuisance apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cleared {
    pub(crate) puyos: u64,
    /// A bit for each colour.
    colors: u32,
    group_bonus: u64,
}

impl Cleared {
    #[inline]
    pub(super) fn with_group(self, color: u8, size: u64) -> Self {
        let bonus = match size {
            ..=4 => 0,
            5..=10 => size - 3,
            _ => 10,
        };
        Self {
            puyos: self.puyos + size,
            colors: self.colors | 1 << color,
            group_bonus: self.group_bonus + bonus,
        }
    }

    /// Rounds count from 1.
    #[inline]
    pub(super) fn score(self, round: u64) -> u64 {
        let chain_power = match round {
            ..=3 => 8 * (round - 1),
            _ => 32 * (round - 3),
        };
        let color_bonus =
            self.colors.count_ones().checked_sub(2).map_or(0, |beyond_two| 3 << beyond_two);
        10 * self.puyos * (chain_power + color_bonus + self.group_bonus).clamp(1, 999)
    }
}
