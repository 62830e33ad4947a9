//! Where ratings go.

use super::columns::{Block, Columns};
use crate::bounds::Total;
use crate::ids::CodeId;

/// Receives the guesses that are rated below its limit.
pub(crate) trait Collector {
    /// Only lower ratings are wanted. The limit may fall as guesses arrive, and 0 ends the work.
    fn limit(&self) -> Total;
    /// Takes a guess whose rating is below the limit.
    fn accept(&mut self, guess: CodeId, rating: Total);
}

/// Hands over the ratings of one block of guesses. Each is `least` plus its byte of `extras`.
#[inline]
pub(super) fn collect_block(
    columns: Columns<'_>,
    block: usize,
    least: Total,
    extras: &Block,
    collector: &mut impl Collector,
) {
    for (guess, &extra) in columns.guesses_of(block).zip(extras) {
        let rating = least + Total::from(extra);
        if rating < collector.limit() {
            collector.accept(guess, rating);
        }
    }
}
