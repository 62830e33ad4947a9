//! For games with many kinds of answer: counts the secrets that are answered like an earlier one,
//! for a block of guesses at a time, and leaves a block once all of it is rated too high.

use arrayvec::ArrayVec;
use hissho_job::with_simd;

use super::{Collector, MOST_SECRETS, collect_block};
use crate::CodeId;
use crate::answers::{Answers, LANES, WIN};
use crate::search::Total;

type Block = [u8; LANES];

pub(super) fn rate_all(answers: &Answers, secrets: &[CodeId], collector: &mut impl Collector) {
    let rows: ArrayVec<&[Block], MOST_SECRETS> =
        secrets.iter().map(|&secret| answers.row(secret).as_chunks().0).collect();
    let least = 2 * secrets.len() as Total - 1;
    let mut earlier: ArrayVec<Block, MOST_SECRETS> = ArrayVec::new();
    with_simd(
        #[inline(always)]
        || {
            'blocks: for block in 0..answers.guesses.div_ceil(LANES) {
                let allowed = collector.limit().saturating_sub(least);
                let (mut repeats, mut misses) = ([0u8; LANES], [1u8; LANES]);
                earlier.clear();
                for row in &rows {
                    let (told, mut repeated) = (row[block], [0u8; LANES]);
                    for other in &earlier {
                        for lane in 0..LANES {
                            repeated[lane] |= u8::from(told[lane] == other[lane]).wrapping_neg();
                        }
                    }
                    for lane in 0..LANES {
                        repeats[lane] = repeats[lane].wrapping_sub(repeated[lane]);
                        misses[lane] &= u8::from(told[lane] != WIN as u8);
                    }
                    earlier.push(told);
                    if earlier.len() % 4 == 0
                        && Total::from(repeats.iter().copied().fold(u8::MAX, u8::min)) >= allowed
                    {
                        continue 'blocks;
                    }
                }
                let extras = std::array::from_fn(|lane| repeats[lane].wrapping_add(misses[lane]));
                if Total::from(extras.iter().copied().fold(u8::MAX, u8::min)) < allowed {
                    collect_block(answers, block, least, &extras, collector);
                    if collector.limit() == 0 {
                        return;
                    }
                }
            }
        },
    );
}
