//! Partizan and impartial rulesets.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use hissho_job::Reservation;
use hissho_partizan::{Listed, Rank, rank};
use hissho_values::{Calculator, Object, Player, Store, Value};

use super::fallible::{TryRuleset, failed};
use super::numbering::{Numbering, weight};
use super::shown::shown;
use crate::cgt::{self, Notation, Outcome, Ranking};
use crate::error::{Error, Result};
use crate::job::Job;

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
    /// Right's moves, in the same order.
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
type Ranked<P> = [Vec<(P, Rank)>; 2];

/// A ruleset with the values of the positions that it has met.
pub struct Evaluator<R: TryRuleset> {
    ruleset: R,
    pub(super) store: Store,
    parts: Numbering<R::Position>,
    listed: Listed,
    listing_memory: Reservation,
    cycle: Vec<R::Position>,
}

impl<R: TryRuleset> Evaluator<R> {
    /// It knows no position yet. What it keeps counts against the memory limit of `job`.
    pub fn new(ruleset: R, job: &Job) -> Result<Self> {
        Ok(Self {
            store: Store::new(&job.engine)?,
            parts: Numbering::new(&job.engine),
            listed: Listed::new(ruleset.has_impartial_moves(), &job.engine),
            listing_memory: job.engine.empty_reservation(),
            cycle: Vec::new(),
            ruleset,
        })
    }

    /// The canonical value of a position.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Input`](crate::ErrorKind::Input) if a position can recur; the message and [`cycle`](Self::cycle) show how.
    pub fn value(&mut self, position: &R::Position, job: &Job) -> Result<Notation> {
        let value = self.values([position], job)?[0];
        Ok(Notation::of_object(
            &Object::Game(value),
            &mut Calculator::new(&self.store, &job.engine),
        )?)
    }

    /// Evaluates a position and every move in it. It fails as [`value`](Self::value) does.
    pub fn analyze(&mut self, position: &R::Position, job: &Job) -> Result<Analysis<R::Position>> {
        let (value, moves) = self.ranked(position, job)?;
        let mut calculator = Calculator::new(&self.store, &job.engine);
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

    /// As [`value`](Self::value), but as a value to calculate with.
    pub fn value_of(&mut self, position: &R::Position, job: &Job) -> Result<cgt::Value> {
        let value = self.values([position], job)?[0];
        cgt::Value::export(value, &mut Calculator::new(&self.store, &job.engine))
    }

    /// As [`analyze`](Self::analyze), but with values to calculate with. A move is the position after it.
    pub fn ranking(&mut self, position: &R::Position, job: &Job) -> Result<Ranking<R::Position>> {
        let (value, moves) = self.ranked(position, job)?;
        Ranking::export(value, moves, &mut Calculator::new(&self.store, &job.engine))
    }

    /// The rules, whose moves must stay the same.
    pub fn ruleset_mut(&mut self) -> &mut R {
        &mut self.ruleset
    }

    /// The loop that made the last call fail, or nothing. Each position has a move to the next, or
    /// to a sum with the next as a part, and the last has one to the first.
    pub fn cycle(&self) -> &[R::Position] {
        &self.cycle
    }

    fn ranked(
        &mut self,
        position: &R::Position,
        job: &Job,
    ) -> Result<(Value, Ranked<R::Position>)> {
        let value = self.values([position], job)?[0];
        let memory = job.engine.empty_reservation();
        let mut ranked = |player: Player| -> Result<_> {
            let mover = if self.ruleset.has_impartial_moves() { Player::Left } else { player };
            let mut options = Vec::new();
            for option in self.ruleset.try_moves(position, mover).map_err(failed)? {
                job.engine.check().and_then(|()| memory.grow(2 * weight(&option)))?;
                options.push(option);
            }
            let places = self.values(&options, job)?.into_iter().enumerate().collect();
            let store = &self.store;
            let places = self
                .ruleset
                .run_solver(|| rank(places, player, &mut Calculator::new(store, &job.engine)))?;
            Ok(places.into_iter().map(|(place, rank)| (options[place].clone(), rank)).collect())
        };
        Ok((value, [ranked(Player::Left)?, ranked(Player::Right)?]))
    }

    pub(super) fn values<'p>(
        &mut self,
        positions: impl IntoIterator<Item = &'p R::Position>,
        job: &Job,
    ) -> Result<Vec<Value>>
    where
        R::Position: 'p,
    {
        self.cycle.clear();
        // Even after a panic in the rules, an infinite game must not keep all its memory.
        let listing = catch_unwind(AssertUnwindSafe(|| self.list(positions, job)));
        self.forget_unfinished()?;
        let sums = listing.unwrap_or_else(|panic| resume_unwind(panic))?;
        let listed = &mut self.listed;
        let store = &self.store;
        Ok(self.ruleset.run_solver(|| listed.values(&sums, store, &job.engine))?)
    }

    /// Frees the positions whose moves were not all listed.
    fn forget_unfinished(&mut self) -> Result<()> {
        self.parts.truncate(self.listed.roll_back())?;
        let bytes = self.listed.listing().bytes();
        Ok(self.listing_memory.resize(bytes.min(self.listing_memory.bytes()))?)
    }

    /// Lists the moves of all that can follow from `positions`, and returns the parts of each.
    fn list<'p>(
        &mut self,
        positions: impl IntoIterator<Item = &'p R::Position>,
        Job { engine: job, .. }: &Job,
    ) -> Result<Vec<Vec<u32>>>
    where
        R::Position: 'p,
    {
        job.stage("listing positions", None);
        let mut sums = Vec::new();
        let sums_memory = job.empty_reservation();
        for position in positions {
            let number = |part| {
                sums_memory.grow(4 * size_of::<Value>() as u64)?;
                self.parts.number(part, job)
            };
            let parts =
                self.ruleset.try_parts(position.clone()).map_err(failed)?.into_iter().map(number);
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
        let cycle = self.ruleset.run_solver(|| listed.accept(job))?;
        self.refuse(cycle)?;
        Ok(sums)
    }

    fn list_options(&mut self, part: &R::Position, job: &hissho_job::Job) -> Result<()> {
        let listing = self.listed.listing();
        for player in Player::BOTH {
            if player == Player::Right && self.ruleset.has_impartial_moves() {
                listing.end_side();
                continue;
            }
            for option in self.ruleset.try_moves(part, player).map_err(failed)? {
                for term in self.ruleset.try_parts(option).map_err(failed)? {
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

    /// Fails if there is a `cycle` of parts, and keeps its positions for [`cycle`](Self::cycle).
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
        Err(Error::input(message))
    }
}
