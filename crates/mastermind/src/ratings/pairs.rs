//! Rates a small set in a game with many kinds of answer, such as Wordle, by comparing the answers of
//! every two secrets. It takes a block of guesses at a time, with a byte for each.
//!
//! Call a secret a *repeat* if it is answered like an earlier one. With `n` secrets, a guess's rating
//! is `2n − 1`, plus 1 for each repeat, plus 1 if the guess is not one of the secrets.

use arrayvec::ArrayVec;
use hissho_job::with_simd;

use super::collector::{Collector, collect_block};
use super::columns::{Block, Columns};
use crate::answers::{Answers, LANES, WIN};
use crate::bounds::Total;
use crate::ids::CodeId;

/// Above this size, it is quicker to [collect each guess's answers](super::answer_sets).
pub(super) const MOST_COMPARED: usize = 80;

pub(super) fn rate(
    answers: &Answers,
    secrets: &[CodeId],
    columns: Columns<'_>,
    collector: &mut impl Collector,
) {
    debug_assert!(answers.is_narrow());
    let rows: ArrayVec<&[u8], MOST_COMPARED> =
        secrets.iter().map(|&secret| answers.row(secret)).collect();
    let least = 2 * secrets.len() as Total - 1;
    let mut earlier = ArrayVec::new();
    with_simd(
        #[inline(always)]
        || {
            for block in 0..columns.blocks() {
                let too_high = collector.limit().saturating_sub(least);
                if let Some(extras) = extras(&rows, columns, block, too_high, &mut earlier) {
                    collect_block(columns, block, least, &extras, collector);
                    if collector.limit() == 0 {
                        return;
                    }
                }
            }
        },
    );
}

/// 255 in each lane whose answer is among the `earlier` ones, as SIMD comparisons give it, or else 0.
#[inline(always)]
pub(super) fn is_repeat(answers: &Block, earlier: &[Block]) -> Block {
    let mut is_repeat = [0u8; LANES];
    for other in earlier {
        for lane in 0..LANES {
            is_repeat[lane] |= u8::from(answers[lane] == other[lane]).wrapping_neg();
        }
    }
    is_repeat
}

/// How far each guess of a block is rated above `2n − 1`; `None` as soon as all reach `too_high`.
/// `earlier` is room for the block's answers.
#[inline(always)]
fn extras(
    rows: &[&[u8]],
    columns: Columns<'_>,
    block: usize,
    too_high: Total,
    earlier: &mut ArrayVec<Block, MOST_COMPARED>,
) -> Option<Block> {
    let mut repeats = [0u8; LANES];
    let mut is_no_secret = [1u8; LANES];
    earlier.clear();
    for row in rows {
        let answers = columns.block(row, block);
        let is_repeat = is_repeat(&answers, earlier);
        // Subtracting 255 adds 1.
        for lane in 0..LANES {
            repeats[lane] = repeats[lane].wrapping_sub(is_repeat[lane]);
            is_no_secret[lane] &= u8::from(answers[lane] != WIN as u8);
        }
        earlier.push(answers);
        if earlier.len().is_multiple_of(4) && lowest(&repeats) >= too_high {
            return None;
        }
    }
    let extras = std::array::from_fn(|lane| repeats[lane].wrapping_add(is_no_secret[lane]));
    (lowest(&extras) < too_high).then_some(extras)
}

#[inline(always)]
fn lowest(block: &Block) -> Total {
    block.iter().copied().fold(u8::MAX, u8::min).into()
}
