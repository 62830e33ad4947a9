//! Every move of a game, by where it leads.
//!
//! This is a counting sort. One pass counts the moves to each position, and a running sum turns the
//! counts into the end of each position's stretch. A second pass fills each stretch from its end, which
//! leaves its start behind.

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use hissho_job::{Job, Reservation, Stop};

use super::game::{Numbered, scan};

pub(super) struct Reversed {
    /// Where the sources of each position start, and where the last end.
    starts: Vec<AtomicUsize>,
    sources: Vec<AtomicU32>,
    _memory: Reservation,
}

impl Reversed {
    pub(super) fn of<G: Numbered>(game: &G, job: &Job) -> Result<Self, Stop> {
        let count = game.count();
        if count > u32::MAX.into() {
            return Err(Stop::Limit("without unmoves, a game is limited to 2^32 - 1 numbers"));
        }
        let memory = job.reserve((count + 1) * size_of::<usize>() as u64)?;
        let mut starts = Vec::from_iter((0..=count).map(|_| AtomicUsize::new(0)));
        each_move(game, "counting moves", job, |_, to| {
            starts[to].fetch_add(1, Relaxed);
        })?;
        let mut moves = 0;
        for end in starts.iter_mut().map(AtomicUsize::get_mut) {
            moves += *end;
            *end = moves;
        }
        memory.grow(moves as u64 * size_of::<u32>() as u64)?;
        let sources = Vec::from_iter((0..moves).map(|_| AtomicU32::new(0)));
        each_move(game, "turning moves round", job, |from, to| {
            // A game that has changed its moves gets wrong outcomes, which the final check finds.
            if let Some(slot) = sources.get(starts[to].fetch_sub(1, Relaxed).wrapping_sub(1)) {
                slot.store(from, Relaxed);
            }
        })?;
        Ok(Self { starts, sources, _memory: memory })
    }

    /// The positions with a move to `number`.
    #[inline]
    pub(super) fn sources(&self, number: u64) -> impl Iterator<Item = u64> {
        let start = self.starts[number as usize].load(Relaxed);
        let end = self.starts[number as usize + 1].load(Relaxed);
        self.sources.get(start..end).into_iter().flatten().map(|from| from.load(Relaxed).into())
    }
}

/// Visits the two ends of every move, on all threads.
fn each_move<G: Numbered>(
    game: &G,
    stage: &str,
    job: &Job,
    visit: impl Fn(u32, usize) + Sync,
) -> Result<(), Stop> {
    let visit_moves = |steps: &mut u64, from: u64, position: G::Position| {
        if game.ending(&position).is_some() {
            return Ok(());
        }
        game.moves(&position).try_for_each(|to| {
            if to < game.count() {
                visit(from as u32, to as usize);
            }
            *steps += 1;
            if steps.is_multiple_of(1 << 14) { job.check() } else { Ok(()) }
        })
    };
    scan(game, stage, job, visit_moves, |_, _| 0).map(drop)
}
