//! Solving a numbered game, and reading and checking its outcomes.

use std::io::Write;
use std::path::Path;

use hissho_job::{Job, Reservation, Stop};
use rayon::prelude::*;

use super::{Ending, Graph, Grouped, Numbered, Reversed, scan};
use crate::block::{self, Block, Presence};
use crate::{
    BLOCK_GROUPS, LoadedTable, Outcome, Solution, Table, TableError, working_memory, write_table,
};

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
    /// For the player to move.
    pub wins: u64,
    /// For the player to move.
    pub losses: u64,
    /// The rest.
    pub draws: u64,
    /// The most plies of any won or lost position.
    pub longest: u32,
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
        let note = |[has_win, lacks_unmoves]: &mut [bool; 2], _, position: G::Position| {
            *has_win |= game.ending(&position) == Some(Ending::Win);
            *lacks_unmoves = *lacks_unmoves || game.unmoves(&position).is_none();
            Ok::<_, Stop>(())
        };
        let [has_win, lacks_unmoves] =
            scan(game, ("looking for endings", job), note, |a, b| [a[0] | b[0], a[1] | b[1]])?;
        let copies = 1 + u64::from(has_win);
        let solution = {
            let reversed = lacks_unmoves.then(|| Reversed::of(game, job)).transpose()?;
            crate::solve(&Grouped { game, copies, reversed: reversed.as_ref() }, job)?
        };

        let (grouped, memory) = (Grouped { game, copies, reversed: None }, job.empty_reservation());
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
        let fits = |&copies: &u64| table.shape() == (game.count().div_ceil(64) * copies, 64);
        // A table need not state its size.
        let is_exact = table.rules() == rules || table.rules() == with_size(rules, game);
        let name = table
            .rules()
            .rsplit_once(SIZE)
            .filter(|_| !is_exact)
            .map_or(table.rules(), |(name, _)| name);
        Ok(match [1, 2].into_iter().find(fits).filter(|_| is_exact) {
            _ if table.family() != Self::FAMILY => Err(format!("it is a {} table", table.family())),
            None if !is_exact && name != rules => {
                Err(format!("it is the table of `{name}`, not of `{rules}`"))
            }
            None => Err(format!("it was made for another index of `{rules}`")),
            Some(copies) => Ok(Self { copies, source: Source::File(Box::new(table)) }),
        })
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
        let check = |(totals, steps): &mut (Totals, u64), number: u64, position: G::Position| {
            if !game.is_numbered(&position, number) {
                return Err(Flaw::Misnumbered(number));
            }
            let mut due = Outcome::Loss(0);
            match game.ending(&position) {
                Some(Ending::Win) => due = Outcome::Win(0),
                Some(Ending::Loss) => {}
                Some(Ending::Draw) => due = Outcome::Draw,
                None => game.moves(&position).try_for_each(|next| {
                    let after = self
                        .look_up(game, loaded.as_ref(), next)?
                        .ok_or(Flaw::Stray(number, next))?;
                    due = std::cmp::min_by_key(due, after.before_move(), |outcome| outcome.rank());
                    *steps += 1;
                    steps.is_multiple_of(1 << 14).then(|| job.check()).transpose()?;
                    Ok::<_, Flaw>(())
                })?,
            }
            match self.look_up(game, loaded.as_ref(), number)?.ok_or(Flaw::Stray(number, number))? {
                stored if stored != due => return Err(Flaw::Wrong(number, stored, due)),
                Outcome::Win(_) => totals.wins += 1,
                Outcome::Loss(_) => totals.losses += 1,
                Outcome::Draw => totals.draws += 1,
            }
            totals.longest = totals.longest.max(due.plies().unwrap_or(0));
            Ok(())
        };
        let merge = |(one, _): (Totals, u64), (other, _): (Totals, u64)| {
            let (wins, losses) = (one.wins + other.wins, one.losses + other.losses);
            let (draws, longest) = (one.draws + other.draws, one.longest.max(other.longest));
            (Totals { wins, losses, draws, longest }, 0)
        };
        Ok(scan(game, ("checking every outcome", job), check, merge)?.0)
    }
}
