//! Solving a numbered game, and reading and checking its outcomes.

use std::io::Write;
use std::path::Path;

use hissho_job::{Job, Reservation, Stop};
use rayon::prelude::*;

use super::game::{Ending, Numbered, scan};
use super::graph::Graph;
use super::grouped::Grouped;
use super::reversed::Reversed;
use crate::block::{self, Block, Presence};
use crate::game::BLOCK_GROUPS;
use crate::{LoadedTable, Outcome, Solution, Table, TableError, working_memory, write_table};

/// What stands between the name of a game and its size, in a table's rules.
const SIZE: &str = "\nindexes: ";

/// The outcome of every position of a numbered game. Every method must be given that game.
pub struct Outcomes {
    copies: u64,
    source: Source,
}

enum Source {
    Memory { solution: Solution, blocks: Vec<Block>, _memory: Reservation },
    File(Box<Table>),
}

/// How many positions have each outcome.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    /// The positions that the player to move wins.
    pub wins: u64,
    /// The positions that the player to move loses.
    pub losses: u64,
    /// The drawn positions.
    pub draws: u64,
    /// The most plies of any won or lost position.
    pub longest: u32,
}

impl Totals {
    fn record(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Win(_) => self.wins += 1,
            Outcome::Loss(_) => self.losses += 1,
            Outcome::Draw => self.draws += 1,
        }
        self.longest = self.longest.max(outcome.plies().unwrap_or(0));
    }

    fn plus(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            losses: self.losses + other.losses,
            draws: self.draws + other.draws,
            longest: self.longest.max(other.longest),
        }
    }
}

/// What the solver must know of a game before it starts.
#[derive(Default)]
struct Features {
    has_won_ending: bool,
    lacks_unmoves: bool,
}

impl Features {
    fn of<G: Numbered>(game: &G, job: &Job) -> Result<Self, Stop> {
        let note = |found: &mut Self, _, position: G::Position| {
            found.has_won_ending |= game.ending(&position) == Some(Ending::Win);
            found.lacks_unmoves = found.lacks_unmoves || game.unmoves(&position).is_none();
            Ok(())
        };
        let merge = |one: Self, other: Self| Self {
            has_won_ending: one.has_won_ending || other.has_won_ending,
            lacks_unmoves: one.lacks_unmoves || other.lacks_unmoves,
        };
        scan(game, "looking for endings", job, note, merge)
    }
}

/// One thread's part of a check.
#[derive(Default)]
struct Checked {
    totals: Totals,
    /// The moves followed, by which the job's limits are tested now and then.
    moves: u64,
}

/// Why outcomes did not pass their check.
#[derive(Debug)]
pub enum Flaw {
    /// The position that was given for this number has another.
    Misnumbered(u64),
    /// A move leads from the first number to the second, which no position has.
    Stray(u64, u64),
    /// The position with this number has the first outcome, but its moves give it the second.
    Wrong(u64, Outcome, Outcome),
    /// The check did not finish.
    Unread(TableError),
}

impl<E: Into<TableError>> From<E> for Flaw {
    fn from(error: E) -> Self {
        Self::Unread(error.into())
    }
}

/// The number of groups alone would let games of different sizes pass for each other.
fn with_size(rules: &str, game: &impl Numbered) -> String {
    format!("{rules}{SIZE}{}", game.count())
}

impl Graph {
    /// As [`Outcomes::solve`], but compiled here and not in each crate that calls it.
    pub fn solve(&self, job: &Job) -> Result<(Outcomes, Totals), Flaw> {
        let outcomes = Outcomes::solve(self, job)?;
        outcomes.check(self, job).map(|totals| (outcomes, totals))
    }
}

impl Outcomes {
    /// What a table file says that it is for.
    pub const FAMILY: &str = "own";

    /// The outcomes are right only if the game's numbers and unmoves are; [check](Self::check) them.
    pub fn solve<G: Numbered>(game: &G, job: &Job) -> Result<Self, Stop> {
        // A game that cannot fit is refused before it is scanned.
        drop(job.reserve(working_memory(game.count().div_ceil(64), 64))?);
        let features = Features::of(game, job)?;
        let copies = if features.has_won_ending { 2 } else { 1 };
        let solution = {
            let reversed =
                if features.lacks_unmoves { Some(Reversed::of(game, job)?) } else { None };
            crate::solve(&Grouped { game, copies, reversed: reversed.as_ref() }, job)?
        };

        let grouped = Grouped { game, copies, reversed: None };
        let memory = job.empty_reservation();
        job.stage("sorting the outcomes", Some(solution.histories.len() as u64));
        let decode = |(index, history)| {
            let codes = block::encode(&grouped, index, history);
            memory.grow(codes.len() as u64 + Presence::bytes(64))?;
            job.advance(1)?;
            Block::new(Presence::of(&grouped, index), codes)
                .ok_or(Stop::Limit("the game's positions changed while it was being solved"))
        };
        let histories = solution.histories.par_iter().enumerate();
        let blocks = job.run(|| histories.map(decode).collect::<Result<_, Stop>>())?;
        Ok(Self { copies, source: Source::Memory { solution, blocks, _memory: memory } })
    }

    /// Writes the table of outcomes that were solved, not opened. `rules` name the game.
    pub fn write<G: Numbered>(
        &self,
        out: &mut dyn Write,
        game: &G,
        rules: &str,
        job: &Job,
    ) -> Result<(), TableError> {
        let Source::Memory { solution, .. } = &self.source else { unreachable!("it is a file") };
        write_table(
            out,
            &self.grouped(game),
            (Self::FAMILY, &with_size(rules, game)),
            solution,
            job,
        )
    }

    /// Opens a table, or says how it differs from one for `game` under these `rules`.
    pub fn open<G: Numbered>(
        path: &Path,
        game: &G,
        rules: &str,
    ) -> Result<Result<Self, String>, TableError> {
        let table = Table::open(path)?;
        if table.family() != Self::FAMILY {
            return Ok(Err(format!("it is a {} table", table.family())));
        }
        let other_index = || format!("it was made for another index of `{rules}`");
        // A table need not state its size.
        if table.rules() != rules && table.rules() != with_size(rules, game) {
            let name = table.rules().rsplit_once(SIZE).map_or(table.rules(), |(name, _)| name);
            if name != rules {
                return Ok(Err(format!("it is the table of `{name}`, not of `{rules}`")));
            }
            return Ok(Err(other_index()));
        }
        for copies in [1, 2] {
            if table.shape() == (game.count().div_ceil(64) * copies, 64) {
                return Ok(Ok(Self { copies, source: Source::File(Box::new(table)) }));
            }
        }
        Ok(Err(other_index()))
    }

    fn grouped<'a, G: Numbered>(&self, game: &'a G) -> Grouped<'a, G> {
        Grouped { game, copies: self.copies, reversed: None }
    }

    /// `None` for a number that no position has.
    #[inline]
    pub fn get<G: Numbered>(&self, game: &G, number: u64) -> Result<Option<Outcome>, TableError> {
        self.look_up(game, None, number)
    }

    /// As [`get`](Self::get), but from `loaded` if the file has been loaded.
    #[inline]
    fn look_up<G: Numbered>(
        &self,
        game: &G,
        loaded: Option<&LoadedTable>,
        number: u64,
    ) -> Result<Option<Outcome>, TableError> {
        let grouped = self.grouped(game);
        let stored = |copy: u64| {
            let (group, lane) = grouped.slot(number, copy);
            match &self.source {
                _ if number >= game.count() => Ok(None),
                Source::Memory { blocks, .. } => Ok(blocks[(group / BLOCK_GROUPS) as usize]
                    .outcome((group % BLOCK_GROUPS) as u32, lane)),
                Source::File(_) if game.position(number).is_none() => Ok(None),
                Source::File(table) => match loaded {
                    Some(loaded) => loaded.outcome(group, lane).map(Some),
                    None => table.outcome(&grouped, group, lane).map(Some),
                },
            }
        };
        if self.copies == 1 {
            return stored(0);
        }
        let mean = |one: u32, other: u32| one.midpoint(other).saturating_sub(1);
        Ok(match [stored(0)?, stored(1)?] {
            [Some(Outcome::Win(a)), Some(Outcome::Win(b))] => Some(Outcome::Win(mean(a, b))),
            [Some(Outcome::Loss(a)), Some(Outcome::Loss(b))] => Some(Outcome::Loss(mean(a, b))),
            [first, _] => first,
        })
    }

    /// Checks that each outcome follows from the position's ending or moves, which proves them all.
    pub fn check<G: Numbered>(&self, game: &G, job: &Job) -> Result<Totals, Flaw> {
        let loaded = match &self.source {
            Source::Memory { .. } => None,
            Source::File(table) => Some(table.load(&self.grouped(game), job)?),
        };
        let loaded = loaded.as_ref();
        let check = |checked: &mut Checked, number: u64, position: G::Position| {
            if !game.is_numbered(&position, number) {
                return Err(Flaw::Misnumbered(number));
            }
            let due = match game.ending(&position) {
                Some(Ending::Win) => Outcome::Win(0),
                Some(Ending::Loss) => Outcome::Loss(0),
                Some(Ending::Draw) => Outcome::Draw,
                None => {
                    // A player who has no move has lost.
                    let mut best = Outcome::Loss(0);
                    for next in game.moves(&position) {
                        let after = self.look_up(game, loaded, next)?;
                        let after = after.ok_or(Flaw::Stray(number, next))?;
                        best = std::cmp::min_by_key(best, after.before_move(), |outcome| {
                            outcome.rank()
                        });
                        checked.moves += 1;
                        if checked.moves.is_multiple_of(1 << 14) {
                            job.check()?;
                        }
                    }
                    best
                }
            };
            let stored = self.look_up(game, loaded, number)?.ok_or(Flaw::Stray(number, number))?;
            if stored != due {
                return Err(Flaw::Wrong(number, stored, due));
            }
            checked.totals.record(stored);
            Ok(())
        };
        let merge = |one: Checked, other: Checked| Checked {
            totals: one.totals.plus(other.totals),
            moves: 0,
        };
        Ok(scan(game, "checking every outcome", job, check, merge)?.totals)
    }
}
