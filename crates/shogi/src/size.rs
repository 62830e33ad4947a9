//! What solving a variant would take, found without the memory to solve it.

use hissho_job::{Job, Stop};
use hissho_retrograde::{Game, Lanes};
use rand_core::RngCore;
use rand_pcg::Pcg64;
use rayon::prelude::*;

use crate::board::{BySide, KING, Piece, Side, squares};
use crate::index::{Index, with_lanes};
use crate::position::Position;
use crate::rules::Rules;

/// Up to this many groups take a few seconds to count.
const QUICKLY_COUNTED: u64 = 100_000_000;
const SAMPLES: u32 = 200_000;
// The costs of each stored position, as measured on the built-in variants.
const BYTES_OF_HISTORY: f64 = 1.3;
const BYTES_ON_DISK: f64 = 0.5;
const CPU_SECONDS: f64 = 160e-9;

/// The size of a variant.
#[derive(Clone, Debug, PartialEq)]
pub struct Size {
    /// The positions, if they were counted.
    pub counted: Option<u64>,
    /// Otherwise an estimate of their number from random ones, and twice its standard error.
    pub estimated: [f64; 2],
    /// The bytes that solving claims at once. Saturates.
    pub least_memory: u64,
    /// An estimate of the bytes at its end.
    pub memory: f64,
    /// An estimate of the bytes of the table file.
    pub disk: f64,
    /// An estimate of the CPU seconds that solving and writing take.
    pub seconds: f64,
    /// The fixed limit that rules out a table, if there is one.
    pub limit: Option<&'static str>,
}

impl Size {
    /// Counts the positions if that is quick or `must_count`, and otherwise only estimates them.
    pub fn of(rules: &Rules, must_count: bool, job: &Job) -> Result<Self, Stop> {
        with_lanes!(rules, Set => Self::with_lanes::<Set>(rules, must_count, job))
    }

    fn with_lanes<S: Lanes>(rules: &Rules, must_count: bool, job: &Job) -> Result<Self, Stop> {
        let limit = Index::<S>::passed_limit(rules);
        let is_quick = limit.is_none() && Index::<S>::groups_of(rules) <= QUICKLY_COUNTED;
        let mut counted = None;
        if must_count || is_quick {
            counted = Some(count(&Index::<S>::new(rules, job)?, job)?);
        }
        let estimated = match counted {
            Some(count) => [count as f64, 0.0],
            None => estimate(rules, job)?,
        };
        let [positions, _] = estimated;
        let stored = if rules.mirror_symmetric { positions / 2.0 } else { positions };
        let least_memory = Index::<S>::memory_to_solve(rules, 1);
        let memory = least_memory as f64 + BYTES_OF_HISTORY * stored;
        let disk = BYTES_ON_DISK * stored;
        Ok(Self {
            counted,
            estimated,
            least_memory,
            memory,
            disk,
            seconds: CPU_SECONDS * stored,
            limit,
        })
    }
}

fn count<G: Game>(game: &G, job: &Job) -> Result<u64, Stop> {
    const CHUNK: u64 = 1 << 14;
    let chunks = game.groups().div_ceil(CHUNK);
    job.stage("counting positions", Some(chunks));
    let count_chunk = |chunk: u64| -> Result<u64, Stop> {
        let listed = game.list_positions(chunk * CHUNK..game.groups().min((chunk + 1) * CHUNK));
        job.advance(1)?;
        Ok(game.count_all(&listed))
    };
    job.run(|| (0..chunks).into_par_iter().map(count_chunk).sum())
}

/// The number of positions, by importance sampling, and twice the standard error of that.
fn estimate(rules: &Rules, job: &Job) -> Result<[f64; 2], Stop> {
    let mut random = Pcg64::new(0, 0);
    let mut sum = 0.0;
    let mut sum_of_squares = 0.0;
    for _ in 0..SAMPLES {
        job.check()?;
        let (position, weight) = random_placement(rules, &mut random);
        if position.validate(rules).is_ok() && position.outcome_outside_table(rules).is_none() {
            sum += weight;
            sum_of_squares += weight * weight;
        }
    }
    if sum == 0.0 {
        return Err(Stop::Limit("too few random placements are legal to estimate the positions"));
    }
    let samples = f64::from(SAMPLES);
    let mean = sum / samples;
    let variance = (sum_of_squares / samples - mean * mean).max(0.0);
    Ok([mean, 2.0 * (variance / samples).sqrt()])
}

/// A placement, and one over the chance of drawing it. Each piece in turn takes any free place.
fn random_placement(rules: &Rules, random: &mut Pcg64) -> (Position, f64) {
    let mut position = Position::empty(Side::Sente);
    let mut weight = 1.0;
    let mut pick = |choices: usize, weight: &mut f64| {
        *weight *= choices as f64;
        (random.next_u64() % choices as u64) as usize
    };
    let free = |position: &Position| squares(rules.shape.all() & !position.occupied());
    for side in Side::BOTH {
        let square = free(&position)
            .nth(pick(free(&position).count(), &mut weight))
            .expect("a board has room for the kings");
        position.put(square, Piece { side, kind: KING, promoted: false });
    }
    for kind in rules.capturable_kinds() {
        // A piece on a square has one of two owners, and one of its forms.
        let ways = 2 * rules.kind(kind).forms();
        let mut off_board = BySide::new(0.0, 0.0);
        for number in 1..=rules.kind(kind).count {
            let on_board = ways * free(&position).count();
            let choice = pick(on_board + 1 + usize::from(rules.drops), &mut weight);
            let side = Side::BOTH[choice % 2];
            // Identical pieces reach one placement in any order, but for those that share a hand.
            weight /= f64::from(number);
            if let Some(square) = free(&position).nth(choice / ways) {
                position.put(square, Piece { side, kind, promoted: choice % ways >= 2 });
                continue;
            }
            off_board[side] += 1.0;
            weight *= off_board[side];
            if rules.drops {
                position.give(side, kind);
            }
        }
    }
    (position, weight)
}

#[test]
fn estimates_are_near_the_counts() {
    for text in [
        "start = '1sgk/4/4/KGS1 b - 1'\npromotion_ranks = 0",
        "start = 'k2/3/3/2K b 3PR 1'\npromotion_ranks = 1",
        "start = 'ssk/3/3/KSP b - 1'\npromotion_ranks = 1\ndrops = false\nwin = 'capture'\ntry_rule = true",
    ] {
        let rules = Rules::parse(text).unwrap();
        let job = Job::default();
        let count = Size::of(&rules, true, &job).unwrap().counted.unwrap() as f64;
        let [about, give_or_take] = estimate(&rules, &job).unwrap();
        assert!(
            (about - count).abs() < 2.0 * give_or_take && give_or_take < count / 50.0,
            "{about} {count}"
        );
    }
}
