//! What searches have shown about a position whose value is not known: bounds, in a partial order.

use hissho_job::Stop;
use hissho_values::{Calculator, Player, Value};

const MOST_FACTS: usize = 5;

/// Whether a player likes the position at least as much as some value.
#[derive(Clone, Copy)]
struct Verdict {
    player: Player,
    likes: bool,
}

/// The latest results for one position, newest first.
#[derive(Clone, Copy)]
pub(super) struct Facts {
    /// The value that each verdict is about. The two are apart so that they pack without padding.
    values: [Value; MOST_FACTS],
    verdicts: [Option<Verdict>; MOST_FACTS],
    /// How many facts have been recorded, the forgotten ones too.
    pub(super) searches: u8,
}

const _: () = assert!(size_of::<Facts>() == 32);

impl Facts {
    pub(super) const NONE: Self =
        Self { values: [Value::ZERO; MOST_FACTS], verdicts: [None; MOST_FACTS], searches: 0 };

    /// Records whether `player` likes the position at least as much as `value`.
    #[inline]
    pub(super) fn record(&mut self, player: Player, value: Value, likes: bool) {
        self.values.copy_within(..MOST_FACTS - 1, 1);
        self.verdicts.copy_within(..MOST_FACTS - 1, 1);
        self.values[0] = value;
        self.verdicts[0] = Some(Verdict { player, likes });
        self.searches = self.searches.saturating_add(1);
    }

    /// Whether `player` likes the position at least as much as `value`, if that follows from a fact.
    /// For Left, who asks whether `G >= value`:
    ///
    /// | fact | and | so |
    /// | --- | --- | --- |
    /// | `G >= other` | `other >= value` | yes |
    /// | not `G >= other` | `value >= other` | no |
    /// | `G <= other` | not `other >= value` | no |
    #[inline]
    pub(super) fn imply(
        &self,
        player: Player,
        value: Value,
        calculator: &mut Calculator<'_>,
    ) -> Result<Option<bool>, Stop> {
        for (&other, verdict) in self.values.iter().zip(self.verdicts) {
            let Some(verdict) = verdict else { break };
            if verdict.player != player {
                if verdict.likes && !calculator.prefers(player, other, value)? {
                    return Ok(Some(false));
                }
            } else if verdict.likes {
                if calculator.prefers(player, other, value)? {
                    return Ok(Some(true));
                }
            } else if calculator.prefers(player, value, other)? {
                return Ok(Some(false));
            }
        }
        Ok(None)
    }
}
