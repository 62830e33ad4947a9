//! Rates 32 guesses at a time, with a byte for each.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use arrayvec::ArrayVec;

use super::{Overview, Rating};
use crate::CodeId;
use crate::answers::{Answer, Answers, LANES};

const MOST_SECRETS: usize = u8::MAX as usize;

/// `None` if the processor lacks AVX2, or the counts or the answers do not fit.
#[inline]
pub(super) fn rate_all(
    answers: &Answers,
    secrets: &[CodeId],
    branching: usize,
    ratings: &mut [Rating],
) -> Option<Overview> {
    if secrets.len() > MOST_SECRETS || !is_x86_feature_detected!("avx2") {
        return None;
    }
    // SAFETY: the processor has AVX2.
    unsafe {
        match answers.win {
            0..16 => Some(rate::<2>(answers, secrets, branching, ratings)),
            16..24 => Some(rate::<3>(answers, secrets, branching, ratings)),
            24..32 => Some(rate::<4>(answers, secrets, branching, ratings)),
            _ => None,
        }
    }
}

type Chunk = [Answer; LANES];

#[inline]
#[target_feature(enable = "avx2")]
fn load(chunk: &Chunk) -> __m256i {
    bytemuck::cast(*chunk)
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
        _ => _mm256_sub_epi8(answers, _mm256_set1_epi8(16)),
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
    ratings: &mut [Rating],
) -> Overview {
    let rows: ArrayVec<&[Chunk], MOST_SECRETS> =
        secrets.iter().map(|&secret| answers.row(secret).as_chunks().0).collect();
    let thrice = _mm256_set1_epi16(3 * secrets.len() as i16);
    let (mut best, mut most_parts) = (_mm256_set1_epi16(-1), _mm256_setzero_si256());
    for (chunk, ratings) in ratings.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
        let Split { parts, hit, excess } = if secrets.len() <= 1 + branching {
            count_parts::<EIGHTS>(&rows, chunk, answers.win)
        } else {
            measure_parts::<EIGHTS>(&rows, chunk, answers.win, branching)
        };
        most_parts = _mm256_max_epu8(most_parts, parts);
        let savings = _mm256_add_epi8(parts, _mm256_add_epi8(hit, hit));
        let widen = |bytes: __m256i| {
            [_mm256_castsi256_si128(bytes), _mm256_extracti128_si256::<1>(bytes)]
                .map(|half| _mm256_cvtepu8_epi16(half))
        };
        let (savings, excess) = (widen(savings), widen(excess));
        let halves = [0, 1]
            .map(|half| _mm256_sub_epi16(_mm256_add_epi16(thrice, excess[half]), savings[half]));
        best = _mm256_min_epu16(best, _mm256_min_epu16(halves[0], halves[1]));
        *ratings = bytemuck::cast(halves);
    }
    Overview {
        best: bytemuck::cast::<_, [Rating; LANES / 2]>(best)
            .into_iter()
            .fold(Rating::MAX, Rating::min),
        branching: bytemuck::cast::<_, Chunk>(most_parts).into_iter().fold(0, u8::max).into(),
    }
}

/// For sets too small to have any excess: a bit for each answer that occurs.
#[inline]
#[target_feature(enable = "avx2")]
fn count_parts<const EIGHTS: usize>(rows: &[&[Chunk]], chunk: usize, win: Answer) -> Split {
    let bits = [
        table(|answer| if answer < 8 { 1 << answer } else { 0 }),
        table(|answer| if answer < 8 { 0 } else { 1 << (answer - 8) }),
    ];
    let (mut seen, mut greatest) = ([_mm256_setzero_si256(); EIGHTS], _mm256_setzero_si256());
    for row in rows {
        let answers = load(&row[chunk]);
        greatest = _mm256_max_epu8(greatest, answers);
        for (eight, seen) in seen.iter_mut().enumerate() {
            *seen = _mm256_or_si256(
                *seen,
                _mm256_shuffle_epi8(bits[eight % 2], indexes::<EIGHTS>(answers, eight)),
            );
        }
    }
    let (ones, low) = (table(|nibble| nibble.count_ones() as u8), _mm256_set1_epi8(15));
    let count = |nibbles: __m256i| _mm256_shuffle_epi8(ones, _mm256_and_si256(nibbles, low));
    let won = _mm256_cmpeq_epi8(greatest, _mm256_set1_epi8(win as i8));
    let add_bits = |sum, &bits: &__m256i| {
        _mm256_add_epi8(sum, _mm256_add_epi8(count(bits), count(_mm256_srli_epi16::<4>(bits))))
    };
    Split {
        parts: seen.iter().fold(won, add_bits),
        hit: _mm256_abs_epi8(won),
        excess: _mm256_setzero_si256(),
    }
}

/// Counts two answers in each byte, for as many secrets as four bits can hold, then adds those up.
#[inline]
#[target_feature(enable = "avx2")]
fn measure_parts<const EIGHTS: usize>(
    rows: &[&[Chunk]],
    chunk: usize,
    win: Answer,
    branching: usize,
) -> Split {
    let (zero, one, low) = (_mm256_setzero_si256(), _mm256_set1_epi8(1), _mm256_set1_epi8(15));
    let free = _mm256_set1_epi8((1 + branching).min(MOST_SECRETS) as i8);
    let mut split = Split { parts: zero, hit: zero, excess: zero };
    for eight in 0..EIGHTS {
        let first = 8 * (eight as u8 % 2);
        let units = [0, 2, 4, 6].map(|even| {
            table(|answer| {
                u8::from(answer == first + even) + 16 * u8::from(answer == first + even + 1)
            })
        });
        let mut sizes = [zero; 8];
        for batch in rows.chunks(15) {
            let mut pairs = [zero; 4];
            for row in batch {
                let answers = indexes::<EIGHTS>(load(&row[chunk]), eight);
                for (pair, unit) in pairs.iter_mut().zip(units) {
                    *pair = _mm256_add_epi8(*pair, _mm256_shuffle_epi8(unit, answers));
                }
            }
            for (sizes, pair) in sizes.as_chunks_mut::<2>().0.iter_mut().zip(pairs) {
                sizes[0] = _mm256_add_epi8(sizes[0], _mm256_and_si256(pair, low));
                sizes[1] =
                    _mm256_add_epi8(sizes[1], _mm256_and_si256(_mm256_srli_epi16::<4>(pair), low));
            }
        }
        for (answer, size) in (8 * eight as Answer..).zip(sizes) {
            if answer == win {
                split.hit = size;
            } else {
                split.parts = _mm256_add_epi8(split.parts, _mm256_min_epu8(size, one));
                split.excess = _mm256_add_epi8(split.excess, _mm256_subs_epu8(size, free));
            }
        }
    }
    split
}
