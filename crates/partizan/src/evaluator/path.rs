//! The options of every position on the way from the root down to the one that is being evaluated.
//!
//! They are kept on two stacks, so that the recursion allocates nothing. After listing a position
//! in which Left's only move splits it into `A` and `B`, and Right's leaves `C` and one free move:
//!
//! ```text
//! parts    ... | A  B  C
//! options  ... | Left: parts A..C + 0    Right: parts C.. - 1
//!              ^ the mark, to which both are cut back when the position has its value
//! ```

use std::ops::Range;

use hissho_job::{Job, Reservation, Stop};
use hissho_values::{Player, Value};

use super::facts::Facts;
use super::rules::{Rules, Sign};
use crate::table::{Key, Table, hash};

/// What all threads know of the parts met so far.
pub(super) struct Caches<P> {
    pub(super) values: Table<P, Value>,
    /// Empty unless the ruleset is searched.
    pub(super) facts: Table<P, Facts>,
}

pub(super) struct Part<P> {
    pub(super) position: P,
    pub(super) sign: Sign,
    pub(super) hash: u64,
}

/// A position as a sum: some parts on the path, and an integer.
#[derive(Clone, Copy)]
pub(super) struct Split {
    start: usize,
    end: usize,
    pub(super) integer: i64,
}

impl Split {
    /// The indices of the parts in [`Path::parts`].
    #[inline]
    pub(super) fn parts(self) -> Range<usize> {
        self.start..self.end
    }
}

/// A position to which a player can move.
#[derive(Clone, Copy)]
pub(super) struct ListedOption {
    pub(super) player: Player,
    pub(super) split: Split,
}

/// The height of a [`Path`] at some time.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    parts: usize,
    pub(super) options: usize,
    heap_bytes: usize,
}

pub(super) struct Path<'a, P> {
    pub(super) caches: &'a Caches<P>,
    pub(super) parts: Vec<Part<P>>,
    pub(super) options: Vec<ListedOption>,
    /// What the parts hold on the heap.
    heap_bytes: usize,
    job: &'a Job,
    memory: Reservation,
    /// The work since the job's limits were last checked.
    positions_expanded: u64,
    bytes_handled: usize,
}

impl<'a, P: Key> Path<'a, P> {
    pub(super) fn new(caches: &'a Caches<P>, job: &'a Job) -> Self {
        Self {
            caches,
            parts: Vec::new(),
            options: Vec::new(),
            heap_bytes: 0,
            job,
            memory: job.empty_reservation(),
            positions_expanded: 0,
            bytes_handled: 0,
        }
    }

    #[inline]
    pub(super) fn mark(&self) -> Mark {
        Mark { parts: self.parts.len(), options: self.options.len(), heap_bytes: self.heap_bytes }
    }

    #[inline]
    pub(super) fn cut_back(&mut self, mark: Mark) {
        debug_assert!(mark.parts <= self.parts.len() && mark.options <= self.options.len());
        self.parts.truncate(mark.parts);
        self.options.truncate(mark.options);
        self.heap_bytes = mark.heap_bytes;
    }

    /// Counts a position whose moves are about to be listed.
    #[inline]
    pub(super) fn count_position(&mut self) -> Result<(), Stop> {
        const CHECK_EVERY: u64 = 256;
        self.positions_expanded += 1;
        if self.positions_expanded < CHECK_EVERY { Ok(()) } else { self.check_limits() }
    }

    /// Counts a step that goes through a position with so many bytes on the heap. For a position
    /// that has none, this compiles to nothing.
    #[inline(always)]
    fn count_bytes(&mut self, bytes: usize) -> Result<(), Stop> {
        const CHECK_EVERY: usize = 1 << 16;
        if bytes == 0 {
            return Ok(());
        }
        self.bytes_handled += bytes;
        if self.bytes_handled < CHECK_EVERY { Ok(()) } else { self.check_limits() }
    }

    #[cold]
    fn check_limits(&mut self) -> Result<(), Stop> {
        // Its option, and its share of the recursion's stack.
        const BYTES_BESIDE_PART: usize = 256;
        let bytes = self.parts.len() * (size_of::<P>() + BYTES_BESIDE_PART) + self.heap_bytes;
        self.memory.resize(bytes as u64)?;
        self.bytes_handled = 0;
        self.job.advance(std::mem::take(&mut self.positions_expanded))
    }
}

/// [`Rules`] behind a `dyn`. Each call does all that a ruleset is asked about one position, so the
/// dispatch costs next to nothing.
pub(super) trait Expand<P>: Sync {
    /// Pushes the parts of `position`.
    fn split(&self, position: P, path: &mut Path<'_, P>) -> Result<Split, Stop>;

    /// Pushes the options of `player`, with their parts.
    fn list_options(&self, from: &P, player: Player, path: &mut Path<'_, P>) -> Result<(), Stop>;

    /// For move ordering, how poor the move of `mover` to the part at this index looks. Moves that
    /// leave the opponent few replies come first.
    fn move_cost(&self, part: usize, mover: Player, path: &mut Path<'_, P>) -> Result<i64, Stop>;
}

impl<R: Rules> Expand<R::Position> for R {
    fn split(
        &self,
        position: R::Position,
        path: &mut Path<'_, R::Position>,
    ) -> Result<Split, Stop> {
        let start = path.parts.len();
        let whole_bytes = position.heap_bytes();
        let integer = self.parts(
            position,
            #[inline(always)]
            |position, sign| {
                // The part is looked up only once its siblings are listed, by when its slot has arrived.
                let hash = hash(&position);
                path.caches.values.prefetch(hash);
                if R::IS_SEARCHED {
                    path.caches.facts.prefetch(hash);
                }
                path.heap_bytes += position.heap_bytes();
                path.parts.push(Part { position, sign, hash });
                path.count_bytes(whole_bytes)
            },
        )?;
        path.count_bytes(whole_bytes)?;
        Ok(Split { start, end: path.parts.len(), integer })
    }

    fn list_options(
        &self,
        from: &R::Position,
        player: Player,
        path: &mut Path<'_, R::Position>,
    ) -> Result<(), Stop> {
        self.moves(from, player, |option| {
            let split = self.split(option, path)?;
            path.options.push(ListedOption { player, split });
            Ok(())
        })
    }

    fn move_cost(
        &self,
        part: usize,
        mover: Player,
        path: &mut Path<'_, R::Position>,
    ) -> Result<i64, Stop> {
        const WEIGHT_OF_REPLY: i64 = 4;
        if !R::IS_SEARCHED {
            return Ok(0);
        }
        let mover = path.parts[part].sign.role_of(mover);
        let replies = mobility(self, part, !mover, path)?;
        let own_moves = mobility(self, part, mover, path)?;
        Ok(WEIGHT_OF_REPLY * i64::from(replies) - i64::from(own_moves))
    }
}

#[inline]
fn mobility<R: Rules>(
    rules: &R,
    part: usize,
    player: Player,
    path: &mut Path<'_, R::Position>,
) -> Result<u32, Stop> {
    if let Some(count) = rules.mobility(&path.parts[part].position, player) {
        return Ok(count);
    }
    let position = path.parts[part].position.clone();
    let mut count = 0;
    rules.moves(&position, player, |option| {
        count += 1;
        path.count_bytes(option.heap_bytes())
    })?;
    Ok(count)
}
