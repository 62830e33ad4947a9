//! Partizan and impartial rulesets.

use std::fmt::Debug;
use std::hash::Hash;

use hissho_job::Reservation;
use hissho_partizan::{Listed, Rank, rank};
use hissho_values::{Calculator, Object, Player, Store, Value};

use super::numbering::{Numbering, weight};
use super::shown;
use crate::cgt::{Notation, Outcome};
use crate::{Error, ErrorKind, Job, Result};

/// A game in which the player who cannot move loses, and no position can recur.
///
/// ```
/// use hissho::own::{Evaluator, Player, Ruleset};
///
/// /// Left takes one counter from a heap, and Right takes two.
/// struct Heap;
///
/// impl Ruleset for Heap {
///     type Position = u32;
///
///     fn moves(&self, heap: &u32, player: Player) -> impl IntoIterator<Item = u32> {
///         heap.checked_sub(if player == Player::Left { 1 } else { 2 })
///     }
/// }
///
/// let job = hissho::Job::default();
/// assert_eq!(Evaluator::new(Heap, &job)?.value(&2, &job)?.to_string(), "{1|0}");
/// # Ok::<(), hissho::Error>(())
/// ```
pub trait Ruleset {
    /// A position, without whose turn it is.
    type Position: Clone + Eq + Hash + Debug;

    /// The positions to which `player` can move.
    fn moves(
        &self,
        position: &Self::Position,
        player: Player,
    ) -> impl IntoIterator<Item = Self::Position>;

    /// Independent positions whose sum is `position`. Splitting, dropping what is dead and choosing
    /// one of several symmetric forms all save work.
    fn parts(&self, position: Self::Position) -> impl IntoIterator<Item = Self::Position> {
        [position]
    }

    /// Whether both players always have the same moves. Only Left's are then asked for.
    fn is_impartial(&self) -> bool {
        false
    }

    /// Runs work that needs none of the game's code.
    #[doc(hidden)]
    fn aside<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        work()
    }
}

/// A position's value and moves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis<P> {
    /// The canonical value.
    pub value: Notation,
    /// Who wins.
    pub outcome: Outcome,
    /// Left's moves. Winning moves come first, and no move comes before a better one.
    pub left: Vec<Move<P>>,
    /// Right's, in the same order.
    pub right: Vec<Move<P>>,
}

/// One move and what it leads to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Move<P> {
    /// The position after it.
    pub position: P,
    /// That position's value.
    pub value: Notation,
    /// The player who makes it wins.
    pub winning: bool,
    /// No other move leads to a value that is better for that player.
    pub best: bool,
}

/// Each player's moves, best first.
pub(crate) type Ranked<P> = [Vec<(P, Rank)>; 2];

/// A ruleset with the values of the positions that it has met.
pub struct Evaluator<R: Ruleset> {
    pub(crate) ruleset: R,
    pub(crate) store: Store,
    parts: Numbering<R::Position>,
    listed: Listed,
    listing_memory: Reservation,
    cycle: Vec<R::Position>,
}

impl<R: Ruleset> Evaluator<R> {
    /// It knows no position yet. What it keeps counts against the memory limit of `job`.
    pub fn new(ruleset: R, job: &Job) -> Result<Self> {
        Ok(Self {
            store: Store::new(&job.0)?,
            parts: Numbering::new(&job.0),
            listed: Listed::new(ruleset.is_impartial(), &job.0),
            listing_memory: job.0.empty_reservation(),
            cycle: Vec::new(),
            ruleset,
        })
    }

    /// The canonical value of a position.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Input`] if a position can recur; the message and [`cycle`](Self::cycle) show how.
    pub fn value(&mut self, position: &R::Position, job: &Job) -> Result<Notation> {
        let value = self.values([position], job)?[0];
        Ok(Notation::of_object(&Object::Game(value), &mut Calculator::new(&self.store, &job.0))?)
    }

    /// Evaluates a position and every move in it. It fails as [`value`](Self::value) does.
    pub fn analyze(&mut self, position: &R::Position, job: &Job) -> Result<Analysis<R::Position>> {
        let (value, moves) = self.ranked(position, job)?;
        let mut calculator = Calculator::new(&self.store, &job.0);
        let mut notation = |value| Notation::of_object(&Object::Game(value), &mut calculator);
        let [left, right] = moves.map(|moves| {
            let described = |(position, Rank { value, winning, best })| {
                Ok(Move { position, value: notation(value)?, winning, best })
            };
            moves.into_iter().map(described).collect::<Result<_>>()
        });
        let outcome = self.store.outcome(value);
        Ok(Analysis { value: notation(value)?, outcome, left: left?, right: right? })
    }

    /// The loop that made the last call fail, or nothing. Each position has a move to the next, or
    /// to a sum with the next as a part, and the last has one to the first.
    pub fn cycle(&self) -> &[R::Position] {
        &self.cycle
    }

    pub(crate) fn ranked(
        &mut self,
        position: &R::Position,
        job: &Job,
    ) -> Result<(Value, Ranked<R::Position>)> {
        let (value, memory) = (self.values([position], job)?[0], job.0.empty_reservation());
        let mut ranked = |player: Player| -> Result<_> {
            let mover = if self.ruleset.is_impartial() { Player::Left } else { player };
            let mut options = Vec::new();
            for option in self.ruleset.moves(position, mover) {
                job.0.check().and_then(|()| memory.grow(2 * weight(&option)))?;
                options.push(option);
            }
            let places = self.values(&options, job)?.into_iter().enumerate().collect();
            let store = &self.store;
            let places =
                self.ruleset.aside(|| rank(places, player, &mut Calculator::new(store, &job.0)))?;
            Ok(places.into_iter().map(|(place, rank)| (options[place].clone(), rank)).collect())
        };
        Ok((value, [ranked(Player::Left)?, ranked(Player::Right)?]))
    }

    pub(crate) fn values<'p>(
        &mut self,
        positions: impl IntoIterator<Item = &'p R::Position>,
        job: &Job,
    ) -> Result<Vec<Value>>
    where
        R::Position: 'p,
    {
        self.cycle.clear();
        // The last call may have ended in a panic.
        self.forget_unfinished()?;
        let sums = self.list(positions, job);
        self.forget_unfinished()?;
        let (sums, listed, store) = (sums?, &mut self.listed, &self.store);
        Ok(self.ruleset.aside(|| listed.values(&sums, store, &job.0))?)
    }

    /// Frees what a call that panicked has left.
    #[doc(hidden)]
    pub fn forget_unfinished(&mut self) -> Result<()> {
        self.parts.truncate(self.listed.roll_back())?;
        let bytes = self.listed.listing().bytes();
        Ok(self.listing_memory.resize(bytes.min(self.listing_memory.bytes()))?)
    }

    /// Lists the moves of all that can follow from `positions`, and returns the parts of each.
    fn list<'p>(
        &mut self,
        positions: impl IntoIterator<Item = &'p R::Position>,
        Job(job, _): &Job,
    ) -> Result<Vec<Vec<u32>>>
    where
        R::Position: 'p,
    {
        job.stage("listing positions", None);
        let (mut sums, sums_memory) = (Vec::new(), job.empty_reservation());
        for position in positions {
            let number = |part| {
                sums_memory.grow(4 * size_of::<Value>() as u64)?;
                self.parts.number(part, job)
            };
            let parts = self.ruleset.parts(position.clone()).into_iter().map(number);
            sums.push(parts.collect::<std::result::Result<_, _>>()?);
        }
        let first = self.listed.listing().positions();
        for next in first.. {
            let Some(part) = self.parts.positions.get_index(next).cloned() else { break };
            self.list_options(&part, job)?;
            job.advance(1)?;
            // The game may be infinite as well, so the search for a loop cannot wait for the end.
            if (next + 1 - first).is_power_of_two() {
                self.refuse(self.listed.cycle(job)?)?;
            }
        }
        let listed = &mut self.listed;
        let cycle = self.ruleset.aside(|| listed.accept(job))?;
        self.refuse(cycle).map(|()| sums)
    }

    fn list_options(&mut self, part: &R::Position, job: &hissho_job::Job) -> Result<()> {
        let listing = self.listed.listing();
        for player in Player::BOTH {
            let has_moves = player == Player::Left || !self.ruleset.is_impartial();
            for option in has_moves.then(|| self.ruleset.moves(part, player)).into_iter().flatten()
            {
                for term in self.ruleset.parts(option) {
                    listing.add_term(self.parts.number(term, job)?);
                    self.listing_memory.resize(listing.bytes())?;
                }
                listing.end_option();
                job.check().and_then(|()| self.listing_memory.resize(listing.bytes()))?;
            }
            listing.end_side();
        }
        Ok(())
    }

    fn refuse(&mut self, cycle: Option<Vec<u32>>) -> Result<()> {
        const MOST_SHOWN: usize = 12;
        let Some(cycle) = cycle else { return Ok(()) };
        self.cycle =
            cycle.iter().map(|&part| self.parts.positions[part as usize].clone()).collect();
        let mut steps = Vec::from_iter(self.cycle.iter().take(MOST_SHOWN).map(shown));
        if cycle.len() > MOST_SHOWN {
            steps.push(format!("({} more)", cycle.len() - MOST_SHOWN));
        }
        let message = format!(
            "the ruleset loops, so it has no value: {} -> {}",
            steps.join(" -> "),
            steps[0]
        );
        Err(Error::new(ErrorKind::Input, message))
    }
}
