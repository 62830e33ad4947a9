//! From a finished search to the rows of its proof.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use hissho_job::{Job, Stop};
use rayon::prelude::*;

use super::states::StateId;
use super::{Arena, OPENING, Search, Successor};

/// Lines of text, in pieces of many lines each.
#[derive(Debug, Default)]
pub(crate) struct Rows(Vec<String>);

impl Rows {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(|piece| piece.lines())
    }
}

impl<A: Arena> Search<A> {
    pub(super) fn reachable_rows(&self, job: &Job) -> Result<Rows, Stop> {
        const PIECE: usize = 256;
        let seen: Vec<AtomicBool> = self.states.list.iter().map(|_| false.into()).collect();
        seen[OPENING as usize].store(true, Relaxed);
        let memory = job.empty_reservation();
        let walk = |arena: &mut A, states: &[StateId]| {
            job.check()?;
            let (mut text, mut reached, mut successors) = (String::new(), Vec::new(), Vec::new());
            for &state in states {
                arena.enter(&self.states[state].key);
                arena.write_row(self.answers_of(state), &mut text);
                for (challenge, &answer) in self.answers_of(state).iter().enumerate() {
                    arena.successors(challenge, answer, |key| successors.push(Successor::new(key)));
                }
                self.states.look_up(&mut successors);
                let is_new = |seen: &AtomicBool| !seen.load(Relaxed) && !seen.swap(true, Relaxed);
                let ids = successors.drain(..).map(|successor| successor.id);
                reached.extend(ids.filter(|&id| is_new(&seen[id as usize])));
            }
            text.shrink_to_fit();
            memory.grow(text.len() as u64).map(|()| (text, reached))
        };
        let (mut rows, mut frontier) = (Rows::default(), vec![OPENING]);
        while !frontier.is_empty() {
            let pieces =
                frontier.par_chunks(PIECE).map_init(|| self.workers[0].arena.clone(), walk);
            let (texts, reached): (Vec<_>, Vec<_>) = pieces.collect::<Result<_, Stop>>()?;
            rows.0.extend(texts);
            frontier = reached.concat();
        }
        Ok(rows)
    }
}
