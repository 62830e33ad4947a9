//! Rates a block of 64 guesses at a time, in games with at most 48 kinds of answer, such as Mastermind.
//!
//! A secret's row of the table has its answer to each guess in one byte, so a 256-bit vector holds its
//! answers to half a block. Each byte *lane* thus follows one guess through all the secrets.
//!
//! The main tool is `_mm256_shuffle_epi8`, which looks up every lane in a table of 16 bytes, and gives
//! 0 where the lane's top bit is set. Answers are taken in *octets*, 0 to 7, 8 to 15 and so on:
//!
//! - [`count_parts`] looks up one bit for each answer of an octet, and ORs them. If three secrets give
//!   a guess the answers 2, 5 and 2, its lane ends as `0b0010_0100`, whose two bits are the two parts.
//! - [`part_sizes`] looks up 1 for one answer and 16 for the next, and adds them. The two halves of a
//!   byte then count two answers, for up to 15 secrets at a time.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use arrayvec::ArrayVec;
use hissho_job::{Job, Stop};

use super::collector::{Collector, collect_block};
use super::columns::Columns;
use super::plain::{MOST_SECRETS, is_small, part_rating};
use crate::answers::{Answers, LANES};
use crate::bounds::Total;
use crate::ids::CodeId;

/// `None` if the processor lacks AVX2, or there are too many kinds of answer.
#[inline]
pub(super) fn rate_all(
    answers: &Answers,
    secrets: &[CodeId],
    branching: usize,
    job: &Job,
    collector: &mut impl Collector,
) -> Option<Result<usize, Stop>> {
    if !is_x86_feature_detected!("avx2") {
        return None;
    }
    // SAFETY: the processor has AVX2.
    unsafe {
        match answers.kinds {
            0..=8 => Some(rate::<1>(answers, secrets, branching, job, collector)),
            9..=16 => Some(rate::<2>(answers, secrets, branching, job, collector)),
            17..=24 => Some(rate::<3>(answers, secrets, branching, job, collector)),
            25..=32 => Some(rate::<4>(answers, secrets, branching, job, collector)),
            33..=48 => Some(rate::<6>(answers, secrets, branching, job, collector)),
            _ => None,
        }
    }
}

/// The bytes of one vector.
type Half = [u8; LANES / 2];
/// One secret's answers to a block of guesses.
type Block = [Half; 2];

#[inline]
#[target_feature(enable = "avx2")]
fn load(half: &Half) -> __m256i {
    bytemuck::cast(*half)
}

/// Fetches a later block of `row`. The processor cannot follow as many streams as there are rows.
#[inline]
#[target_feature(enable = "avx2")]
fn prefetch(row: &[Block], block: usize) {
    _mm_prefetch::<_MM_HINT_T0>(row.as_ptr().wrapping_add(block + 2).cast());
}

/// A look-up table for `_mm256_shuffle_epi8`, which wants it in both halves.
#[inline]
#[target_feature(enable = "avx2")]
fn table(entry: impl Fn(u8) -> u8) -> __m256i {
    load(&std::array::from_fn(|index| entry(index as u8 % 16)))
}

/// Turns answers into indexes for the tables of `octet`. Two octets share a table of 16 entries; the
/// answers of any other octet get their top bit set, and so look up 0.
#[inline]
#[target_feature(enable = "avx2")]
fn indexes<const OCTETS: usize>(answers: __m256i, octet: usize) -> __m256i {
    if OCTETS <= 2 {
        return answers;
    }
    let sixteen = octet / 2;
    let first_answer = _mm256_set1_epi8(16 * sixteen as i8);
    // Adding this leaves the low four bits, and sets the top bit of all that is 16 or more.
    let overflow = _mm256_set1_epi8(0x70);
    if sixteen == 0 {
        _mm256_add_epi8(answers, overflow)
    } else if sixteen == (OCTETS - 1) / 2 {
        // There are no higher answers, and the lower ones turn negative.
        _mm256_sub_epi8(answers, first_answer)
    } else {
        _mm256_add_epi8(_mm256_xor_si256(answers, first_answer), overflow)
    }
}

/// How each guess of half a block splits the secrets.
struct Split {
    /// The number of parts.
    parts: __m256i,
    /// 1 if the guess is one of the secrets, or else 0.
    is_secret: __m256i,
    /// How far the parts pass `1 + branching`, summed.
    excess: __m256i,
}

/// Rates every guess in a game with at most `8 * OCTETS` kinds of answer.
///
/// With `n` secrets, a part of `m` adds `2m − 1` and its excess to the `n` that the guess costs. The
/// parts hold `n − is_secret` secrets, so the rating is `3n − 2 × is_secret − parts + excess`. It is
/// kept as a byte, its *extra* above the least rating of `2n − 1`.
#[target_feature(enable = "avx2")]
fn rate<const OCTETS: usize>(
    answers: &Answers,
    secrets: &[CodeId],
    branching: usize,
    job: &Job,
    collector: &mut impl Collector,
) -> Result<usize, Stop> {
    debug_assert!(answers.kinds <= 8 * OCTETS);
    if secrets.len() > MOST_SECRETS {
        return rate_large::<OCTETS>(answers, secrets, branching, job, collector);
    }
    let rows: ArrayVec<&[Block], MOST_SECRETS> =
        secrets.iter().map(|&secret| bytemuck::cast_slice(answers.row(secret))).collect();
    let least = 2 * secrets.len() as Total - 1;
    let size_plus_one = _mm256_set1_epi8((secrets.len() + 1) as i8);
    let mut most_parts = _mm256_setzero_si256();
    for block in 0..answers.guesses.div_ceil(LANES) {
        let Some(highest_wanted) = collector.limit().checked_sub(least + 1) else {
            return Ok(branching);
        };
        let splits = if is_small(secrets, branching) {
            count_parts::<OCTETS>(&rows, block)
        } else {
            [0, 1].map(|half| measure_parts::<OCTETS>(&rows, block, half, branching))
        };
        let extras = splits.map(|Split { parts, is_secret, excess }| {
            most_parts = _mm256_max_epu8(most_parts, parts);
            let savings = _mm256_add_epi8(parts, _mm256_add_epi8(is_secret, is_secret));
            _mm256_adds_epu8(_mm256_sub_epi8(size_plus_one, savings), excess)
        });
        if has_lane_at_most(_mm256_min_epu8(extras[0], extras[1]), highest_wanted.min(255) as u8) {
            collect_block(
                Columns::All(answers.guesses),
                block,
                least,
                &bytemuck::cast(extras),
                collector,
            );
        }
    }
    let most_parts: Half = bytemuck::cast(most_parts);
    Ok(most_parts.into_iter().fold(0, u8::max).into())
}

#[inline]
#[target_feature(enable = "avx2")]
fn has_lane_at_most(lanes: __m256i, most: u8) -> bool {
    let above = _mm256_subs_epu8(lanes, _mm256_set1_epi8(most as i8));
    _mm256_movemask_epi8(_mm256_cmpeq_epi8(above, _mm256_setzero_si256())) != 0
}

/// The low four bits of each lane.
#[inline]
#[target_feature(enable = "avx2")]
fn low_nibbles(lanes: __m256i) -> __m256i {
    _mm256_and_si256(lanes, _mm256_set1_epi8(15))
}

/// The high four bits of each lane, as a number from 0 to 15.
#[inline]
#[target_feature(enable = "avx2")]
fn high_nibbles(lanes: __m256i) -> __m256i {
    low_nibbles(_mm256_srli_epi16::<4>(lanes))
}

/// The splits of both halves of a block, without the excess. It keeps a bit for each answer that occurs.
#[inline]
#[target_feature(enable = "avx2")]
fn count_parts<const OCTETS: usize>(rows: &[&[Block]], block: usize) -> [Split; 2] {
    let bit_tables = [
        table(|answer| if answer < 8 { 1 << answer } else { 0 }),
        table(|answer| if answer < 8 { 0 } else { 1 << (answer - 8) }),
    ];
    let zero = _mm256_setzero_si256();
    let mut seen = [[zero; OCTETS]; 2];
    for row in rows {
        prefetch(row, block);
        for (seen, half) in seen.iter_mut().zip(&row[block]) {
            for (octet, seen) in seen.iter_mut().enumerate() {
                let indexes = indexes::<OCTETS>(load(half), octet);
                *seen = _mm256_or_si256(*seen, _mm256_shuffle_epi8(bit_tables[octet % 2], indexes));
            }
        }
    }
    let ones_in_nibble = table(|nibble| nibble.count_ones() as u8);
    seen.map(|seen| {
        let mut different_answers = zero;
        for bits in seen {
            let low = _mm256_shuffle_epi8(ones_in_nibble, low_nibbles(bits));
            let high = _mm256_shuffle_epi8(ones_in_nibble, high_nibbles(bits));
            different_answers = _mm256_add_epi8(different_answers, _mm256_add_epi8(low, high));
        }
        // The winning answer is number 0, and leaves no part.
        let is_secret = _mm256_and_si256(seen[0], _mm256_set1_epi8(1));
        Split { parts: _mm256_sub_epi8(different_answers, is_secret), is_secret, excess: zero }
    })
}

/// The split of half a block, with the excess.
#[inline]
#[target_feature(enable = "avx2")]
fn measure_parts<const OCTETS: usize>(
    rows: &[&[Block]],
    block: usize,
    half: usize,
    branching: usize,
) -> Split {
    let zero = _mm256_setzero_si256();
    let one = _mm256_set1_epi8(1);
    let largest_without_excess = _mm256_set1_epi8((1 + branching).min(MOST_SECRETS) as i8);
    let sizes = part_sizes::<OCTETS>(rows, block, half);
    let mut split = Split { parts: zero, is_secret: sizes[0][0], excess: zero };
    for &size in &sizes.as_flattened()[1..] {
        split.parts = _mm256_add_epi8(split.parts, _mm256_min_epu8(size, one));
        split.excess =
            _mm256_add_epi8(split.excess, _mm256_subs_epu8(size, largest_without_excess));
    }
    split
}

/// Like [`rate`], for more secrets than a byte can count.
#[target_feature(enable = "avx2")]
fn rate_large<const OCTETS: usize>(
    answers: &Answers,
    secrets: &[CodeId],
    branching: usize,
    job: &Job,
    collector: &mut impl Collector,
) -> Result<usize, Stop> {
    const HALF: usize = LANES / 2;
    let rows: Vec<&[Block]> =
        secrets.iter().map(|&secret| bytemuck::cast_slice(answers.row(secret))).collect();
    let mut most_parts = 0;
    for first_guess in (0..answers.guesses).step_by(HALF) {
        job.check()?;
        // By answer, and then by lane.
        let mut sizes = [[[0u16; HALF]; 8]; OCTETS];
        for rows in rows.chunks(MOST_SECRETS) {
            let counted = part_sizes::<OCTETS>(rows, first_guess / LANES, first_guess / HALF % 2);
            for (sizes, &counted) in sizes.as_flattened_mut().iter_mut().zip(counted.as_flattened())
            {
                let counted: Half = bytemuck::cast(counted);
                for (size, count) in sizes.iter_mut().zip(counted) {
                    *size = size.wrapping_add(count.into());
                }
            }
        }
        for (lane, guess) in (first_guess..answers.guesses).take(HALF).enumerate() {
            let mut rating = secrets.len();
            let mut parts = 0;
            for sizes in &sizes.as_flattened()[1..answers.kinds] {
                rating += part_rating(sizes[lane].into(), branching);
                parts += usize::from(sizes[lane] > 0);
            }
            most_parts = most_parts.max(parts);
            if (rating as Total) < collector.limit() {
                collector.accept(guess as CodeId, rating as Total);
            }
        }
    }
    Ok(most_parts)
}

/// For each answer, how many of `rows` give it to each guess of half a block.
#[inline]
#[target_feature(enable = "avx2")]
fn part_sizes<const OCTETS: usize>(
    rows: &[&[Block]],
    block: usize,
    half: usize,
) -> [[__m256i; 8]; OCTETS] {
    const MOST_IN_NIBBLE: usize = 15;
    debug_assert!(rows.len() <= MOST_SECRETS);
    let zero = _mm256_setzero_si256();
    let mut sizes = [[zero; 8]; OCTETS];
    for batch in rows.chunks(MOST_IN_NIBBLE) {
        // A counter for each two answers: the even one in its low nibble, the odd one in its high.
        let mut counters = [[zero; 4]; OCTETS];
        for row in batch {
            prefetch(row, block);
            let answers = load(&row[block][half]);
            for (octet, counters) in counters.iter_mut().enumerate() {
                let indexes = indexes::<OCTETS>(answers, octet);
                for (counter, table) in counters.iter_mut().zip(&NIBBLE_TABLES[4 * (octet % 2)..]) {
                    *counter = _mm256_add_epi8(*counter, _mm256_shuffle_epi8(load(table), indexes));
                }
            }
        }
        let (size_pairs, _) = sizes.as_flattened_mut().as_chunks_mut::<2>();
        for ([even, odd], &counter) in size_pairs.iter_mut().zip(counters.as_flattened()) {
            *even = _mm256_add_epi8(*even, low_nibbles(counter));
            *odd = _mm256_add_epi8(*odd, high_nibbles(counter));
        }
    }
    sizes
}

/// Table `k` gives 1 for the index `2k`, 16 for the index `2k + 1`, and 0 for any other.
const NIBBLE_TABLES: [Half; 8] = {
    let mut tables = [[0; LANES / 2]; 8];
    let mut index = 0;
    while index < LANES / 2 {
        tables[index % 16 / 2][index] = if index % 2 == 0 { 1 } else { 16 };
        index += 1;
    }
    tables
};
