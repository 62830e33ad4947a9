//! Normal forms. Two sums with the same one are equal under normal play, and have the same game
//! tree under misère play.
//!
//! In Domineering, `+..#.|###. n1 n2` has the normal form `n3`. The position falls into the parts
//! `..` and `.|.`, each is the negative of the other, and they cancel.

use std::cmp::Ordering;

use hissho_job::{Reservation, Stop};

use super::context::Context;
use super::grid::Grid;
use super::player::{Play, Player};
use super::rulesets::has_move;
use super::term::{Integer, Term};

/// What the allocator may add to each block.
const BLOCK_BYTES: usize = 24;

/// The one game that stands for itself, for its negative, and for the images of both.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Base {
    Form(usize),
    Part(Grid),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sign {
    Plus,
    Minus,
    /// The base is its own negative.
    Either,
}

impl Sign {
    fn opposite(self) -> Self {
        match self {
            Self::Plus => Self::Minus,
            Self::Minus => Self::Plus,
            Self::Either => Self::Either,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Summand {
    pub(super) base: Base,
    pub(super) sign: Sign,
}

impl Summand {
    /// A game, written by means of the lesser of itself and its negative.
    fn new(game: Base, negative: Base) -> Self {
        match game.cmp(&negative) {
            Ordering::Less => Self { base: game, sign: Sign::Plus },
            Ordering::Greater => Self { base: negative, sign: Sign::Minus },
            Ordering::Equal => Self { base: game, sign: Sign::Either },
        }
    }

    fn cancels(&self, other: &Self) -> bool {
        self.sign == other.sign.opposite() && self.base == other.base
    }

    fn bytes(&self) -> u64 {
        let letters = match &self.base {
            Base::Form(_) => 0,
            Base::Part(part) => BLOCK_BYTES + part.area(),
        };
        (size_of::<Self>() + letters) as u64
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct NormalForm {
    pub(super) integer: Integer,
    /// Sorted. Under normal play, no two cancel.
    pub(super) summands: Box<[Summand]>,
}

impl NormalForm {
    pub(super) fn of(term: &Term, context: &Context<'_>) -> Result<Self, Stop> {
        let mut sum = Sum::new(context);
        sum.add_term(term)?;
        Ok(sum.normal_form())
    }

    /// The same sum with the players' roles exchanged.
    pub(super) fn negative(&self) -> Self {
        let mut summands = self.summands.clone();
        for summand in &mut summands {
            summand.sign = summand.sign.opposite();
        }
        summands.sort_unstable();
        Self { integer: -self.integer, summands }
    }

    pub(super) fn minus(&self, other: &Self, context: &Context<'_>) -> Result<Self, Stop> {
        let mut sum = Sum::new(context);
        sum.add(self)?;
        sum.add(&other.negative())?;
        Ok(sum.normal_form())
    }

    /// The memory that this takes, as one entry of a list that grows by doubling.
    pub(super) fn bytes(&self) -> u64 {
        let own = 3 * size_of::<Self>() + BLOCK_BYTES;
        own as u64 + self.summands.iter().map(Summand::bytes).sum::<u64>()
    }
}

/// A sum on its way to a normal form.
pub(super) struct Sum<'a> {
    context: &'a Context<'a>,
    integer: Integer,
    summands: Vec<Summand>,
    memory: Reservation,
}

impl<'a> Sum<'a> {
    pub(super) fn new(context: &'a Context<'a>) -> Self {
        Self { context, integer: 0, summands: Vec::new(), memory: context.job.empty_reservation() }
    }

    pub(super) fn add(&mut self, form: &NormalForm) -> Result<(), Stop> {
        self.integer += form.integer;
        for summand in &form.summands {
            self.push(summand.clone())?;
        }
        Ok(())
    }

    pub(super) fn add_term(&mut self, term: &Term) -> Result<(), Stop> {
        match *term {
            Term::Integer(integer) => {
                self.integer += integer;
                Ok(())
            }
            Term::Game(index) => {
                let games = &self.context.games;
                let negative = Base::Form(games.negative_form(index));
                self.push(Summand::new(Base::Form(games.form(index)), negative))
            }
            Term::Position { ref grid, role } => self.add_position(grid, role),
        }
    }

    /// One split is enough: no ruleset's parts fall apart when they are split again.
    fn add_position(&mut self, grid: &Grid, role: Player) -> Result<(), Stop> {
        let ruleset = self.context.ruleset;
        let job = self.context.job;
        ruleset.split(grid, job, &mut |part| {
            // A part in which nobody can move adds nothing to the game tree.
            if !Player::BOTH.iter().any(|&player| has_move(ruleset, &part, player)) {
                return Ok(());
            }
            let least = |grid: &Grid| ruleset.least(grid, job).map(Base::Part);
            let mut summand = match ruleset.negative(&part) {
                Some(negative) => Summand::new(least(&part)?, least(&negative)?),
                None => Summand { base: least(&part)?, sign: Sign::Plus },
            };
            if role == Player::Right {
                summand.sign = summand.sign.opposite();
            }
            self.push(summand)
        })
    }

    fn push(&mut self, summand: Summand) -> Result<(), Stop> {
        self.context.job.check()?;
        // The list has room to grow, and `normal_form` makes a second one.
        self.memory.grow(summand.bytes() + 2 * size_of::<Summand>() as u64)?;
        self.summands.push(summand);
        Ok(())
    }

    pub(super) fn normal_form(mut self) -> NormalForm {
        // Sorting puts the summands with one base together.
        self.summands.sort_unstable();
        let may_cancel = self.context.play == Play::Normal;
        let mut kept: Vec<Summand> = Vec::with_capacity(self.summands.len());
        for summand in self.summands {
            if may_cancel && kept.last().is_some_and(|last| last.cancels(&summand)) {
                kept.pop();
            } else {
                kept.push(summand);
            }
        }
        NormalForm { integer: self.integer, summands: kept.into() }
    }
}
