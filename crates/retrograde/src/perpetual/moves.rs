//! Moves and unmoves of whole lists of endless positions.
//!
//! Each rank gives its own part of a list, and all must make the same calls in the same order.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use hissho_job::{Job, Stop};

use super::sets::{Bits, Chunk, List, Lookup, Places, WORD_GROUPS};
use crate::game::BLOCK_GROUPS;
use crate::pages::{PAGE_GROUPS, Pages, read_pages, write_page};
use crate::share::Share;
use crate::{Game, Lanes, Peers};

/// Between two exchanges, a rank works on this many chunks. That bounds the size of its messages.
const STEP_CHUNKS: usize = 64;

/// The endless positions of a game, and the moves between them.
pub(super) struct Graph<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) places: &'a Places,
    pub(super) peers: &'a Peers<'a>,
    pub(super) job: &'a Job,
    share: &'a Share,
    reached: Reached<G::Set>,
}

/// The positions that unmoves have come to. It is empty between two calls.
struct Reached<S: Lanes> {
    positions: Bits<S>,
    /// For each block of the share: a bit for each word of groups that has any of them.
    words: Vec<AtomicU64>,
}

impl<S: Lanes> Reached<S> {
    #[inline]
    fn add(&self, group: u64, set: S, places: &Places, within: Lookup<'_, S>) {
        let Some(place) = places.get(group) else { return };
        let set = set & within(place);
        if set.is_empty() {
            return;
        }
        let known = self.positions.at(place);
        if known.is_empty() {
            let block = (group / BLOCK_GROUPS) as usize - places.blocks.start;
            self.words[block].fetch_or(1 << (group % BLOCK_GROUPS / WORD_GROUPS), Relaxed);
        }
        if !(set & !known).is_empty() {
            set.merge_into(self.positions.shared(place));
        }
    }

    /// Moves the positions into a list.
    fn take(&self, places: &Places, job: &Job) -> Result<List<S>, Stop> {
        let mut blocks = Vec::from_iter(places.blocks.clone().zip(&self.words));
        blocks.retain(|(_, words)| words.load(Relaxed) != 0);
        List::build(0..blocks.len(), job, &|number| {
            let (block, words) = blocks[number];
            let mut chunk = Vec::new();
            for word in words.swap(0, Relaxed).lanes() {
                let first_group = block as u64 * BLOCK_GROUPS + u64::from(word) * WORD_GROUPS;
                for (group, place) in places.in_word(first_group) {
                    let set = self.positions.at(place);
                    if !set.is_empty() {
                        S::EMPTY.store(self.positions.shared(place));
                        chunk.push((group, set));
                    }
                }
            }
            chunk
        })
    }
}

impl<'a, G: Game> Graph<'a, G> {
    pub(super) fn new(
        game: &'a G,
        share: &'a Share,
        places: &'a Places,
        peers: &'a Peers<'a>,
        job: &'a Job,
    ) -> Result<Self, Stop> {
        let words = share.blocks.clone().map(|_| AtomicU64::new(0)).collect();
        let reached = Reached { positions: Bits::new(places, job)?, words };
        Ok(Self { game, places, peers, job, share, reached })
    }

    /// How many slots a list has on all ranks together.
    pub(super) fn count(&self, list: &List<G::Set>) -> Result<u64, Stop> {
        self.peers.sum([list.len()]).map(|[count]| count)
    }

    /// Cuts this rank's `length` items into steps of `stride`. All ranks take equally many steps, so
    /// some may be empty.
    pub(super) fn steps(&self, length: usize, stride: usize) -> Result<Vec<Range<usize>>, Stop> {
        let starts = (0..self.peers.most(length as u64)? as usize).step_by(stride);
        Ok(starts.map(|start| length.min(start)..length.min(start + stride)).collect())
    }

    fn steps_of(&self, list: &List<G::Set>) -> Result<Vec<Range<usize>>, Stop> {
        let length = list.chunks.len();
        self.steps(length, if self.peers.count == 1 { length.max(1) } else { STEP_CHUNKS })
    }

    /// The positions `within` a set that have a move to one of `later`.
    pub(super) fn before(
        &self,
        later: &List<G::Set>,
        within: Lookup<'_, G::Set>,
    ) -> Result<List<G::Set>, Stop> {
        // No endless position is mate, which is all that the game reads from the plies.
        const PLIES: u32 = u32::MAX;
        let Self { game, places, share, job, ref reached, .. } = *self;
        let ranks = self.peers.count;
        let unmove = |chunk: &Chunk<G::Set>| -> Result<Pages<G::Set>, Stop> {
            let mut remote = Pages::new();
            game.predecessors(chunk, PLIES, |group, set| {
                if set.is_empty() {
                    return;
                }
                if share.groups.contains(&group) {
                    reached.add(group, set, places, within);
                } else {
                    remote.add(group, set);
                }
            });
            job.check()?;
            Ok(remote)
        };
        let unmove_and_write = |chunk| -> Result<Vec<Vec<u8>>, Stop> {
            let mut outgoing = vec![Vec::new(); ranks];
            for (number, page) in unmove(chunk)?.iter() {
                write_page(number, page, &mut outgoing[share.owner(number * PAGE_GROUPS)]);
            }
            Ok(outgoing)
        };
        for step in self.steps_of(later)? {
            let outgoing = job.map(&later.chunks[step], unmove_and_write)?;
            for message in self.peers.exchange_joined(outgoing)? {
                for (number, page) in read_pages::<G::Set>(&message) {
                    for (group, set) in (number * PAGE_GROUPS..).zip(page) {
                        reached.add(group, set, places, within);
                    }
                }
            }
        }
        reached.take(places, job)
    }

    /// Keeps the `candidates` that have no move into the set of `escapes`.
    ///
    /// Another rank's groups count as empty until their pages are fetched, and a chunk that met any is
    /// examined again once they are.
    pub(super) fn keep_without_escape(
        &self,
        candidates: &mut List<G::Set>,
        escapes: Lookup<'_, G::Set>,
    ) -> Result<(), Stop> {
        let Self { game, places, share, job, .. } = *self;
        let own = |group: u64| places.get(group).map_or(G::Set::EMPTY, escapes);
        let examine = |chunk: &mut Chunk<G::Set>, fetched: &Pages<G::Set>| {
            let missing = RefCell::new(Vec::new());
            game.keep_without_escape(chunk, |group| {
                if share.groups.contains(&group) {
                    return own(group);
                }
                look_up_remote(group, fetched, &mut missing.borrow_mut())
            });
            let mut missing = missing.into_inner();
            missing.sort_unstable();
            missing.dedup();
            missing
        };

        let memory = job.empty_reservation();
        for step in self.steps_of(candidates)? {
            let mut fetched = Pages::new();
            let mut waiting = Vec::from_iter(&mut candidates.chunks[step]);
            loop {
                let examined = job.map(waiting, |chunk| -> Result<_, Stop> {
                    job.check()?;
                    Ok((examine(chunk, &fetched), chunk))
                })?;
                let mut wanted = Vec::new();
                waiting = Vec::new();
                for (missing, chunk) in examined {
                    if !missing.is_empty() && !chunk.is_empty() {
                        wanted.extend(missing);
                        waiting.push(chunk);
                    }
                }
                if !self.fetch(wanted, &mut fetched, own)? {
                    break;
                }
                memory.resize(fetched.bytes())?;
            }
        }
        candidates.tidy()
    }

    /// Fetches the `wanted` pages, and serves the other ranks from `own`. False if no rank wanted any.
    fn fetch(
        &self,
        mut wanted: Vec<u64>,
        fetched: &mut Pages<G::Set>,
        own: impl Fn(u64) -> G::Set,
    ) -> Result<bool, Stop> {
        if self.peers.most(wanted.len() as u64)? == 0 {
            return Ok(false);
        }
        wanted.sort_unstable();
        wanted.dedup();
        let mut requests = self.peers.to_all(&[]);
        for number in wanted {
            number.write(&mut requests[self.share.owner(number * PAGE_GROUPS)]);
        }
        let mut replies = self.peers.to_all(&[]);
        for (request, reply) in self.peers.exchange(requests)?.iter().zip(&mut replies) {
            let mut numbers = &request[..];
            while let Some(number) = u64::read(&mut numbers) {
                let page = std::array::from_fn(|offset| own(number * PAGE_GROUPS + offset as u64));
                write_page(number, &page, reply);
            }
        }
        for reply in self.peers.exchange(replies)? {
            for (number, page) in read_pages(&reply) {
                *fetched.page(number) = page;
            }
        }
        Ok(true)
    }
}

/// The lanes of another rank's group. If its page is not fetched, there are none, and it is `missing`.
#[cold]
fn look_up_remote<S: Lanes>(group: u64, fetched: &Pages<S>, missing: &mut Vec<u64>) -> S {
    let number = group / PAGE_GROUPS;
    if let Some(page) = fetched.get(number) {
        return page[(group % PAGE_GROUPS) as usize];
    }
    if missing.last() != Some(&number) {
        missing.push(number);
    }
    S::EMPTY
}
