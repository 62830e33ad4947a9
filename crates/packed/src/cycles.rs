//! Solves the moves that stay within a layer, among which play may repeat.
//!
//! A move takes a value one step towards 0, so values are settled in order of their size, as distances are by
//! Dijkstra's method. A positive one is final once no unsettled value is greater in size, since no other move can
//! then beat it. A negative one is final once all moves of its position are settled. Where neither ever happens,
//! a player can avoid both, and that scores 0.

use std::collections::BTreeMap;

use hissho_job::{Job, Stop};

use crate::value::Value;

pub(crate) const MOST_POSITIONS: usize = 1 << 31;

/// A move between two places of a layer.
#[derive(Clone, Copy)]
pub(crate) struct InnerMove {
    origin: Origin,
    to: u32,
}

/// Twice the place that a move comes from, plus 1 if the same player moves again.
#[derive(Clone, Copy, Default)]
struct Origin(u32);

impl Origin {
    fn place(self) -> usize {
        self.0 as usize / 2
    }

    fn again(self) -> bool {
        self.0 % 2 == 1
    }
}

impl InnerMove {
    #[inline]
    pub(crate) fn new(from: u32, to: u32, again: bool) -> Self {
        Self { origin: Origin(2 * from + u32::from(again)), to }
    }
}

/// For each place, the moves that lead to it.
struct Predecessors {
    starts: Vec<usize>,
    origins: Vec<Origin>,
}

impl Predecessors {
    fn new(places: usize, moves: &[&[InnerMove]], job: &Job) -> Result<Self, Stop> {
        // Each start is at first the end of its list, and moves down as that is filled.
        let mut starts = vec![0; places + 1];
        for some in moves {
            job.check()?;
            for inner in *some {
                starts[inner.to as usize] += 1;
            }
        }
        for place in 0..places {
            starts[place + 1] += starts[place];
        }
        let mut origins = vec![Origin::default(); starts[places]];
        for some in moves {
            job.check()?;
            for inner in *some {
                starts[inner.to as usize] -= 1;
                origins[starts[inner.to as usize]] = inner.origin;
            }
        }
        Ok(Self { starts, origins })
    }

    fn of(&self, place: usize) -> &[Origin] {
        &self.origins[self.starts[place]..self.starts[place + 1]]
    }
}

/// `values` begin as the best of the moves that leave the layer, and end as the true ones.
pub(crate) fn solve(values: &mut [Value], moves: &[&[InnerMove]], job: &Job) -> Result<(), Stop> {
    const SETTLED: u32 = u32::MAX;
    // A start, a count of moves, and room in the lists of those that are due.
    const BYTES_IN_PLACE: usize = 24;
    let move_count: usize = moves.iter().map(|some| some.len()).sum();
    let _memory =
        job.reserve((BYTES_IN_PLACE * values.len() + size_of::<Origin>() * move_count) as u64)?;
    let predecessors = Predecessors::new(values.len(), moves, job)?;
    let mut unsettled_moves = vec![0; values.len()];
    for inner in moves.iter().copied().flatten() {
        unsettled_moves[inner.origin.place()] += 1;
    }

    let mut due: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
    for (place, &value) in values.iter().enumerate() {
        if value > Value::DRAW || (value < Value::DRAW && unsettled_moves[place] == 0) {
            due.entry(value.size()).or_default().push(place as u32);
        }
    }
    while let Some((_, places)) = due.pop_last() {
        for (index, place) in places.into_iter().map(|place| place as usize).enumerate() {
            if index % 4096 == 0 {
                job.check()?;
            }
            // A place is due again each time that its value rises.
            if std::mem::replace(&mut unsettled_moves[place], SETTLED) == SETTLED {
                continue;
            }
            let settled = values[place].within_limit()?;
            for origin in predecessors.of(place) {
                let from = origin.place();
                if unsettled_moves[from] == SETTLED {
                    continue;
                }
                unsettled_moves[from] -= 1;
                let offered = settled.before_move(origin.again());
                let has_risen = offered > values[from];
                let best = values[from].max(offered);
                values[from] = best;
                if (best > Value::DRAW && has_risen)
                    || (best < Value::DRAW && unsettled_moves[from] == 0)
                {
                    due.entry(best.size()).or_default().push(from as u32);
                }
            }
        }
    }
    for (value, moves) in values.iter_mut().zip(unsettled_moves) {
        if moves != SETTLED {
            *value = Value::DRAW;
        }
    }
    Ok(())
}
