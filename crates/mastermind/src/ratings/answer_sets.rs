//! Rates a large set in a game with many kinds of answer, by collecting the answers to each guess in
//! a set of 256 bits. With `n` secrets and `k` different answers, the rating is `3n − k`, less 1 if
//! the guess is one of the secrets.

use hissho_job::{Job, Stop, with_simd};

use super::collector::Collector;
use super::columns::{Block, Columns};
use crate::answers::{Answers, LANES, WIN};
use crate::bounds::Total;
use crate::ids::CodeId;

/// A bit for each answer.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct AnswerSet([u64; 4]);

/// The set with just one answer, for each answer.
static SINGLE: [AnswerSet; 256] = {
    let mut sets = [AnswerSet([0; 4]); 256];
    let mut answer = 0;
    while answer < 256 {
        sets[answer].0[answer / 64] = 1 << (answer % 64);
        answer += 1;
    }
    sets
};

/// The guesses whose sets stay in registers together.
const TOGETHER: usize = 8;

/// Returns the most parts that a guess makes, unless the collector ends the work early.
pub(super) fn rate(
    answers: &Answers,
    secrets: &[CodeId],
    columns: Columns<'_>,
    job: &Job,
    collector: &mut impl Collector,
) -> Result<Option<usize>, Stop> {
    debug_assert!(answers.is_narrow());
    let rows: Vec<&[u8]> = secrets.iter().map(|&secret| answers.row(secret)).collect();
    let mut blocks: Vec<Block> = vec![[0; LANES]; rows.len()];
    let mut most_parts = 0;
    for block in 0..columns.blocks() {
        job.check()?;
        let (different, is_secret) = with_simd(
            #[inline(always)]
            || {
                for (copy, row) in blocks.iter_mut().zip(&rows) {
                    *copy = columns.block(row, block);
                }
                count_answers(&blocks)
            },
        );
        for (lane, guess) in columns.guesses_of(block).enumerate() {
            let found = usize::from(is_secret[lane]);
            let different = usize::from(different[lane]);
            most_parts = most_parts.max(different - found);
            let rating = (3 * secrets.len() - different - found) as Total;
            if rating < collector.limit() {
                collector.accept(guess, rating);
            }
        }
        if collector.limit() == 0 {
            return Ok(None);
        }
    }
    Ok(Some(most_parts))
}

/// For each lane of `blocks`: how many different answers it has, and whether one is [`WIN`].
#[inline(always)]
fn count_answers(blocks: &[Block]) -> ([u16; LANES], [bool; LANES]) {
    let mut different = [0; LANES];
    let mut is_secret = [false; LANES];
    for group in 0..LANES / TOGETHER {
        let mut sets = [AnswerSet([0; 4]); TOGETHER];
        for block in blocks {
            let answers: &[u8; TOGETHER] = &block.as_chunks().0[group];
            for (set, &answer) in sets.iter_mut().zip(answers) {
                let single = &SINGLE[usize::from(answer)];
                for word in 0..4 {
                    set.0[word] |= single.0[word];
                }
            }
        }
        // Whole sets go to memory, so that the compiler keeps each in one register until then.
        let sets = std::hint::black_box(sets);
        for (lane, set) in (group * TOGETHER..).zip(sets) {
            different[lane] = set.0.iter().map(|word| word.count_ones() as u16).sum();
            is_secret[lane] = set.0[0] >> WIN & 1 == 1;
        }
    }
    (different, is_secret)
}
