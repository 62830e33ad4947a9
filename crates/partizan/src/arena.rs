//! What the search for a winner needs to know of a ruleset.
//!
//! The search is compiled once, and never sees a position. Positions lie on a stack in an *arena*
//! of their ruleset, and the search names them by their place there. So a sum of unlike games is no
//! different from any other.

use std::any::Any;
use std::ops::Range;

use hissho_job::{Job, Reservation, Stop};
use hissho_values::Player;

use crate::evaluator::{Sign, Visit};
use crate::fingerprint::Identity;
use crate::margins::Margins;
use crate::table::Key;

/// A position's place on the stack.
pub(crate) type Slot = usize;

/// About what a free move adds to a player's [`prospects`](Arena::prospects).
pub(crate) const PROSPECTS_OF_A_MOVE: i32 = 150;

/// What there is to say about one independent part of a position.
#[derive(Clone, Copy)]
pub(crate) struct Description {
    pub(crate) identity: Identity,
    /// The sign with which it counts in the position that was split.
    pub(crate) sign: Sign,
    /// Whether the part's exact value is cheap to find.
    pub(crate) is_small: bool,
    /// A measure of the part that serves only to compare it with others.
    pub(crate) size: u32,
}

pub(crate) trait Arena: Send {
    fn is_impartial(&self) -> bool;

    /// The number of positions on the stack.
    fn height(&self) -> usize;

    fn cut_back(&mut self, height: usize);

    /// Pushes the position that made this arena, or one that follows from it.
    fn push(&mut self, position: &dyn Any) -> Result<Slot, Stop>;

    /// Pushes each position to which `player` can move.
    fn push_options(&mut self, slot: Slot, player: Player) -> Result<Range<Slot>, Stop>;

    /// Pushes the options of `player`, less those that the ruleset knows to be dominated under normal play.
    fn push_undominated_options(
        &mut self,
        slot: Slot,
        player: Player,
    ) -> Result<Range<Slot>, Stop> {
        self.push_options(slot, player)
    }

    /// Pushes the independent parts of a position. Their sum has just the moves that it has.
    fn push_parts(&mut self, slot: Slot) -> Result<Range<Slot>, Stop>;

    fn describe(&self, part: Slot) -> Description;

    /// A number that the same move is likely to have in other positions too.
    fn signature(&self, from: Slot, to: Slot) -> u64;

    /// Scores how good each position from `first` on looks for `mover`, who has just moved to it.
    /// That only orders the search.
    fn prospects(&self, first: Slot, mover: Player, scores: &mut [i32]);

    fn has_margins(&self) -> bool;

    /// Sets the margins of `player` in each position from `first` on, if the ruleset has them.
    fn margins(&self, first: Slot, player: Player, margins: &mut [Margins]);

    /// Drops from the top of the stack each position that is not marked as kept.
    fn retain(&mut self, is_kept: &[bool]);

    /// A position as a proof has it.
    fn text(&self, slot: Slot) -> String;
}

/// The prospects of a player who has so many moves, where nothing better is known. Leaving the
/// opponent few replies keeps the tree narrow, as well as being good play.
#[inline]
pub(crate) fn prospects_by_mobility(own_moves: u32, replies: u32) -> i32 {
    let moves = |count: u32| count.min(1 << 20) as i32;
    20 * moves(own_moves) - 60 * moves(replies)
}

/// An arena's positions. Those that fit machine words cost nothing to account for; the search
/// claims the memory for them.
pub(crate) struct Stack<P> {
    pub(crate) positions: Vec<P>,
    heap_bytes: usize,
    memory: Reservation,
    job: Job,
}

impl<P: Key> Stack<P> {
    pub(crate) fn new(job: &Job) -> Self {
        let memory = job.empty_reservation();
        Self { positions: Vec::new(), heap_bytes: 0, memory, job: job.clone() }
    }

    #[inline]
    pub(crate) fn push(&mut self, position: P) -> Visit {
        let bytes = position.heap_bytes();
        self.positions.push(position);
        if bytes == 0 { Ok(()) } else { self.count_heap(bytes) }
    }

    fn count_heap(&mut self, bytes: usize) -> Visit {
        self.heap_bytes += bytes;
        if self.heap_bytes as u64 > self.memory.bytes() {
            self.memory.resize(self.heap_bytes as u64)?;
        }
        self.job.check()
    }

    /// See [`Arena::retain`].
    #[inline]
    pub(crate) fn retain(&mut self, is_kept: &[bool]) {
        let first = self.positions.len() - is_kept.len();
        let mut height = first;
        for (slot, &is_kept) in (first..).zip(is_kept) {
            self.positions.swap(height, slot);
            height += usize::from(is_kept);
        }
        self.cut_back(height);
    }

    #[inline]
    pub(crate) fn cut_back(&mut self, height: usize) {
        self.heap_bytes -= self.positions[height..].iter().map(Key::heap_bytes).sum::<usize>();
        self.positions.truncate(height);
    }
}
