//! For games with few kinds of answer: rates a block of guesses at a time, with a byte for each.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use arrayvec::ArrayVec;
use hissho_job::{Job, Stop};

use super::{Collector, MOST_SECRETS, collect_block, is_small, part_rating};
use crate::CodeId;
use crate::answers::{Answers, LANES};
use crate::search::Total;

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
            0..=16 => Some(rate::<2>(answers, secrets, branching, job, collector)),
            17..=24 => Some(rate::<3>(answers, secrets, branching, job, collector)),
            25..=32 => Some(rate::<4>(answers, secrets, branching, job, collector)),
            33..=48 => Some(rate::<6>(answers, secrets, branching, job, collector)),
            _ => None,
        }
    }
}

type Half = [u8; LANES / 2];
type Block = [Half; 2];

#[inline]
#[target_feature(enable = "avx2")]
fn load(half: &Half) -> __m256i {
    bytemuck::cast(*half)
}

/// The processor cannot follow as many streams as there are rows.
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

/// The answers of the group of sixteen that holds `eight`, as indexes; the others look up 0.
#[inline]
#[target_feature(enable = "avx2")]
fn indexes<const EIGHTS: usize>(answers: __m256i, eight: usize) -> __m256i {
    match eight / 2 {
        _ if EIGHTS <= 2 => answers,
        0 => _mm256_add_epi8(answers, _mm256_set1_epi8(0x70)),
        last if last == (EIGHTS - 1) / 2 => {
            _mm256_sub_epi8(answers, _mm256_set1_epi8(16 * last as i8))
        }
        middle => {
            let own = _mm256_xor_si256(answers, _mm256_set1_epi8(16 * middle as i8));
            _mm256_add_epi8(own, _mm256_set1_epi8(0x70))
        }
    }
}

/// For each guess: its parts, whether it is a secret, and how far its parts pass `1 + branching`.
struct Split {
    parts: __m256i,
    hit: __m256i,
    excess: __m256i,
}

/// There are at most `8 * EIGHTS` answers.
#[target_feature(enable = "avx2")]
fn rate<const EIGHTS: usize>(
    answers: &Answers,
    secrets: &[CodeId],
    branching: usize,
    job: &Job,
    collector: &mut impl Collector,
) -> Result<usize, Stop> {
    if secrets.len() > MOST_SECRETS {
        return rate_large::<EIGHTS>(answers, secrets, branching, job, collector);
    }
    let rows: ArrayVec<&[Block], MOST_SECRETS> =
        secrets.iter().map(|&secret| bytemuck::cast_slice(answers.row(secret))).collect();
    let least = 2 * secrets.len() as Total - 1;
    // A rating is `least + secrets + 1 - parts - 2 hit + excess`.
    let start = _mm256_set1_epi8((secrets.len() + 1) as i8);
    let mut most_parts = _mm256_setzero_si256();
    for block in 0..answers.guesses.div_ceil(LANES) {
        let Some(allowed) = collector.limit().checked_sub(least + 1) else { return Ok(branching) };
        let splits = if is_small(secrets, branching) {
            count_parts::<EIGHTS>(&rows, block)
        } else {
            [0, 1].map(|half| measure_parts::<EIGHTS>(&rows, block, half, branching))
        };
        let extras = splits.map(|Split { parts, hit, excess }| {
            most_parts = _mm256_max_epu8(most_parts, parts);
            let savings = _mm256_add_epi8(parts, _mm256_add_epi8(hit, hit));
            _mm256_adds_epu8(_mm256_sub_epi8(start, savings), excess)
        });
        let lower = _mm256_min_epu8(extras[0], extras[1]);
        let above = _mm256_subs_epu8(lower, _mm256_set1_epi8(allowed.min(255) as i8));
        if _mm256_movemask_epi8(_mm256_cmpeq_epi8(above, _mm256_setzero_si256())) != 0 {
            collect_block(answers, block, least, &bytemuck::cast(extras), collector);
        }
    }
    Ok(bytemuck::cast::<_, Half>(most_parts).into_iter().fold(0, u8::max).into())
}

/// Keeps a bit for each answer that occurs, and leaves out the excess.
#[inline]
#[target_feature(enable = "avx2")]
fn count_parts<const EIGHTS: usize>(rows: &[&[Block]], block: usize) -> [Split; 2] {
    let bits = [
        table(|answer| if answer < 8 { 1 << answer } else { 0 }),
        table(|answer| if answer < 8 { 0 } else { 1 << (answer - 8) }),
    ];
    let zero = _mm256_setzero_si256();
    let mut seen = [[zero; EIGHTS]; 2];
    for row in rows {
        prefetch(row, block);
        for (seen, half) in seen.iter_mut().zip(&row[block]) {
            for (eight, seen) in seen.iter_mut().enumerate() {
                let answers = indexes::<EIGHTS>(load(half), eight);
                *seen = _mm256_or_si256(*seen, _mm256_shuffle_epi8(bits[eight % 2], answers));
            }
        }
    }
    let (ones, low) = (table(|nibble| nibble.count_ones() as u8), _mm256_set1_epi8(15));
    let count = |nibbles: __m256i| _mm256_shuffle_epi8(ones, _mm256_and_si256(nibbles, low));
    let add_bits = |sum, &bits: &__m256i| {
        _mm256_add_epi8(sum, _mm256_add_epi8(count(bits), count(_mm256_srli_epi16::<4>(bits))))
    };
    seen.map(|seen| {
        let hit = _mm256_and_si256(seen[0], _mm256_set1_epi8(1));
        Split { parts: _mm256_sub_epi8(seen.iter().fold(zero, add_bits), hit), hit, excess: zero }
    })
}

#[inline]
#[target_feature(enable = "avx2")]
fn measure_parts<const EIGHTS: usize>(
    rows: &[&[Block]],
    block: usize,
    half: usize,
    branching: usize,
) -> Split {
    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi8(1));
    let free = _mm256_set1_epi8((1 + branching).min(MOST_SECRETS) as i8);
    let sizes = sizes::<EIGHTS>(rows, block, half);
    let mut split = Split { parts: zero, hit: sizes[0][0], excess: zero };
    for &size in &sizes.as_flattened()[1..] {
        split.parts = _mm256_add_epi8(split.parts, _mm256_min_epu8(size, one));
        split.excess = _mm256_add_epi8(split.excess, _mm256_subs_epu8(size, free));
    }
    split
}

/// For more secrets than a byte can count.
#[target_feature(enable = "avx2")]
fn rate_large<const EIGHTS: usize>(
    answers: &Answers,
    secrets: &[CodeId],
    branching: usize,
    job: &Job,
    collector: &mut impl Collector,
) -> Result<usize, Stop> {
    let rows: Vec<&[Block]> =
        secrets.iter().map(|&secret| bytemuck::cast_slice(answers.row(secret))).collect();
    let mut most_parts = 0;
    for first in (0..answers.guesses).step_by(LANES / 2) {
        job.check()?;
        let mut totals = [[[0u16; LANES / 2]; 8]; EIGHTS];
        for rows in rows.chunks(MOST_SECRETS) {
            let sizes = sizes::<EIGHTS>(rows, first / LANES, first / (LANES / 2) % 2);
            for (totals, &sizes) in totals.as_flattened_mut().iter_mut().zip(sizes.as_flattened()) {
                for (total, size) in totals.iter_mut().zip(bytemuck::cast::<_, Half>(sizes)) {
                    *total = total.wrapping_add(size.into());
                }
            }
        }
        for (lane, guess) in (first..answers.guesses).take(LANES / 2).enumerate() {
            let (mut rating, mut parts) = (secrets.len(), 0);
            for sizes in &totals.as_flattened()[1..answers.kinds] {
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

/// How often each answer occurs. Counts two answers in each byte, for as many secrets as four bits
/// can hold, then adds those up.
#[inline]
#[target_feature(enable = "avx2")]
fn sizes<const EIGHTS: usize>(
    rows: &[&[Block]],
    block: usize,
    half: usize,
) -> [[__m256i; 8]; EIGHTS] {
    let (zero, low) = (_mm256_setzero_si256(), _mm256_set1_epi8(15));
    let mut sizes = [[zero; 8]; EIGHTS];
    for batch in rows.chunks(15) {
        let mut pairs = [[zero; 4]; EIGHTS];
        for row in batch {
            prefetch(row, block);
            let told = load(&row[block][half]);
            for (eight, pairs) in pairs.iter_mut().enumerate() {
                let answers = indexes::<EIGHTS>(told, eight);
                for (pair, unit) in pairs.iter_mut().zip(&UNITS[4 * (eight % 2)..]) {
                    *pair = _mm256_add_epi8(*pair, _mm256_shuffle_epi8(load(unit), answers));
                }
            }
        }
        for (sizes, &pair) in
            sizes.as_flattened_mut().as_chunks_mut::<2>().0.iter_mut().zip(pairs.as_flattened())
        {
            sizes[0] = _mm256_add_epi8(sizes[0], _mm256_and_si256(pair, low));
            sizes[1] =
                _mm256_add_epi8(sizes[1], _mm256_and_si256(_mm256_srli_epi16::<4>(pair), low));
        }
    }
    sizes
}

/// For each pair of answers, a look-up table that gives 1 for the first and 16 for the second.
const UNITS: [Half; 8] = {
    let (mut units, mut index) = ([[0; LANES / 2]; 8], 0);
    while index < LANES / 2 {
        units[index % 16 / 2][index] = if index % 2 == 0 { 1 } else { 16 };
        index += 1;
    }
    units
};
