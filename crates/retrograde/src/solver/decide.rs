//! The first half of a round: which marked positions does it decide?
//!
//! Whether a position has an escape may depend on other ranks' groups. Those count as closed until
//! their pages are fetched, and a block that met any is examined again once they are.

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use hissho_job::Stop;

use super::Solver;
use crate::game::block_groups;
use crate::history::{Entry, History};
use crate::pages::{PAGE_GROUPS, Page, Pages, read_pages, write_page};
use crate::{Game, Lanes, Peers};

/// A block that is not yet decided in this round.
struct Task<'h, S> {
    first_group: u64,
    history: &'h mut History,
    candidates: Vec<(u64, S)>,
    /// The pages that its last examination lacked.
    missing: Vec<u64>,
}

/// The open positions of other ranks, as far as they are fetched.
struct Remote<'a, S> {
    fetched: &'a Pages<S>,
    /// The number of the page that was last asked for, and that page if it is fetched.
    last: Cell<(u64, Option<&'a Page<S>>)>,
    /// The pages that were asked for and are not fetched.
    missing: RefCell<Vec<u64>>,
}

impl<S: Lanes> Remote<'_, S> {
    #[cold]
    fn open(&self, group: u64) -> S {
        let number = group / PAGE_GROUPS;
        let (last_number, mut page) = self.last.get();
        if number != last_number {
            page = self.fetched.get(number);
            self.last.set((number, page));
            if page.is_none() {
                self.missing.borrow_mut().push(number);
            }
        }
        page.map_or(S::EMPTY, |page| page[(group % PAGE_GROUPS) as usize])
    }
}

impl<G: Game> Solver<'_, G> {
    /// Records the positions that end in `plies`, and returns how many this rank has. They stay open
    /// until [`Self::spread`], so that blocks cannot see each other's results of the same round.
    pub(super) fn decide(
        &self,
        plies: u32,
        histories: &mut [History],
        peers: &Peers<'_>,
    ) -> Result<u64, Stop> {
        let count = AtomicU64::new(0);
        let mut fetched = Pages::new();
        let memory = self.job.empty_reservation();
        for step in self.share.steps() {
            // Neighbouring steps need much the same pages, so they are kept while they are few.
            if fetched.bytes() > self.board.bytes() / 2 {
                fetched = Pages::new();
            }
            let first = self.share.blocks.start;
            let blocks = (first + step.start..).zip(&mut histories[step]);
            let examined = self.job.map(blocks, |(block, history)| {
                self.examine(plies, self.task(plies, block, history), &fetched, &count)
            })?;
            let mut waiting = Vec::from_iter(examined.into_iter().flatten());
            // Only a round of losses looks at other positions.
            while plies.is_multiple_of(2) && self.fetch(&waiting, &mut fetched, peers)? {
                memory.resize(fetched.bytes())?;
                let examined =
                    self.job.map(waiting, |task| self.examine(plies, task, &fetched, &count))?;
                waiting = Vec::from_iter(examined.into_iter().flatten());
            }
        }
        Ok(count.into_inner())
    }

    /// A block with its candidates for this round.
    fn task<'h>(&self, plies: u32, block: usize, history: &'h mut History) -> Task<'h, G::Set> {
        let groups = block_groups(block, self.game.groups());
        let mut candidates = Vec::new();
        if plies > 0 {
            self.board.take_marks(groups.clone(), &mut candidates);
        }
        // Nothing has marked a position whose every move leaves the numbering.
        if plies == 0 || (plies == 2 && self.game.omits_wins()) {
            let all = groups.clone().map(|group| (group, self.board.unmarked(group)));
            candidates.clear();
            candidates.extend(all.filter(|(_, set)| !set.is_empty()));
        }
        Task { first_group: groups.start, history, candidates, missing: Vec::new() }
    }

    /// Decides a block and adds its positions to `count`, or gives it back if it must wait for pages.
    fn examine<'h>(
        &self,
        plies: u32,
        mut task: Task<'h, G::Set>,
        fetched: &Pages<G::Set>,
        count: &AtomicU64,
    ) -> Result<Option<Task<'h, G::Set>>, Stop> {
        task.missing = self.drop_escaping(plies, &mut task.candidates, fetched);
        if !task.missing.is_empty() {
            return Ok(Some(task));
        }
        count.fetch_add(self.record(plies, task)?, Relaxed);
        Ok(None)
    }

    /// Drops the candidates that are seen to escape, and returns the pages that it could not see.
    #[inline(never)]
    fn drop_escaping(
        &self,
        plies: u32,
        candidates: &mut Vec<(u64, G::Set)>,
        fetched: &Pages<G::Set>,
    ) -> Vec<u64> {
        let remote =
            Remote { fetched, last: Cell::new((u64::MAX, None)), missing: RefCell::default() };
        let own = self.board.open_positions();
        let open = |group: u64| own(group).unwrap_or_else(|| remote.open(group));
        if plies == 0 {
            self.game.keep_without_moves(candidates, open);
        } else if plies.is_multiple_of(2) {
            self.game.keep_without_escape(candidates, open);
        }
        // More open positions could only drop more candidates.
        if candidates.is_empty() {
            return Vec::new();
        }
        let mut missing = remote.missing.into_inner();
        missing.sort_unstable();
        missing.dedup();
        missing.shrink_to_fit();
        missing
    }

    /// Adds the candidates that are left to the block's history, and returns how many they are.
    fn record(&self, plies: u32, task: Task<'_, G::Set>) -> Result<u64, Stop> {
        let mut entry = Entry::default();
        let bytes_before = task.history.bytes();
        let count = self.game.count_all(&task.candidates);
        for (group, set) in task.candidates {
            debug_assert_eq!(set & self.board.open(group), set, "a position is decided only once");
            self.board.set_unmarked(group, self.board.unmarked(group) & !set);
            entry.push((group - task.first_group) as u32, set);
        }
        task.history.append(plies, &mut entry);
        self.memory.grow(task.history.bytes() - bytes_before)?;
        self.job.advance(count)?;
        Ok(count)
    }

    /// Fetches the pages that `waiting` lack, and serves the other ranks. False if none lacked any.
    fn fetch(
        &self,
        waiting: &[Task<'_, G::Set>],
        fetched: &mut Pages<G::Set>,
        peers: &Peers<'_>,
    ) -> Result<bool, Stop> {
        let mut wanted = Vec::from_iter(waiting.iter().flat_map(|task| &task.missing).copied());
        wanted.sort_unstable();
        wanted.dedup();
        // Every rank learns from the length of its message whether this one still waits.
        let mut requests = peers.to_all(if wanted.is_empty() { &[] } else { &[0] });
        for number in wanted {
            number.write(&mut requests[self.share.owner(number * PAGE_GROUPS)]);
        }
        let requests = peers.exchange(requests)?;
        if requests.iter().all(Vec::is_empty) {
            return Ok(false);
        }
        let replies = requests.iter().map(|request| self.serve(request)).collect();
        for reply in peers.exchange(replies)? {
            for (number, page) in read_pages(&reply) {
                *fetched.page(number) = page;
            }
        }
        Ok(true)
    }

    /// The open positions of the pages whose numbers `request` has after its first byte.
    fn serve(&self, request: &[u8]) -> Vec<u8> {
        let own = self.board.open_positions();
        let mut numbers = request.get(1..).unwrap_or_default();
        let mut reply = Vec::new();
        while let Some(number) = u64::read(&mut numbers) {
            let open = |place| own(number * PAGE_GROUPS + place as u64).unwrap_or(G::Set::EMPTY);
            write_page(number, &std::array::from_fn(open), &mut reply);
        }
        reply
    }
}
