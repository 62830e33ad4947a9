//! Holding a table to the rules one row of positions at a time. It uses no symmetry.
//!
//! A position is two kings and a *layout* for each other kind of piece. The first of those kinds is the
//! *low* one, the rest are *high*, and a *row* is the positions that differ only in the low kind.
//! For each pair of kings in turn:
//!
//! 1. `rows` lists the positions, and `entries` reads their stored values.
//! 2. For each square on which a move can leave the mover's king, `successors` reads the values of the
//!    positions that follow, and `play` tries those moves.
//! 3. `entries` compares each stored value with that of the best move.
//!
//! Where perpetual check loses, a draw in check has a count that is not its best move's, but the
//! greatest of any. So the moves of those positions are tried twice.
//!
//! The moves of a layout come from the plain rules, in `layouts`. `docs/table-checks.md` proves that
//! those add up to the legal moves of a position.

mod entries;
mod layouts;
mod play;
mod probing;
mod rows;
mod scale;
mod score;
mod source;
mod successors;
mod window;

use hissho_job::{Job, Stop};

use self::entries::{Entries, RowEntries};
use self::play::Play;
use self::probing::check_probes;
use self::score::Score;
use self::source::Source;
use self::window::Window;
use super::kings::Kings;
use super::ledger::Ledger;
use super::piece::squares;
use super::table::Slices;
use super::value::Counts;
use crate::refusal::Refusal;

/// Checks the pairs of kings that `ledger` still lacks. In a large table, only a sample is probed.
pub fn check_fast(ledger: &Ledger<'_>, table: &dyn Slices, job: &Job) -> Result<(), Refusal> {
    if ledger.stated.decided.len() > Score::MOST_PLIES as usize {
        return Err(Stop::Limit("the fast check is limited to games of 32,000 plies").into());
    }
    let pairs = ledger.remaining();
    job.stage("checking", Some(pairs.len() as u64));
    job.run(|| {
        let source = Source::new(ledger.rules, ledger.stated, table, job)?;
        let mut window = Window::new();
        for kings in pairs {
            window.advance_to(kings, source.rules);
            let (mut tally, entries) = window.making_room(|| {
                let slice = table.slice(kings)?;
                let tally = check_probes(kings, ledger.stated.positions(), &*slice, &source)?;
                if !kings.are_stored(source.rules) {
                    return Ok((tally, None));
                }
                Ok((tally, Some(Entries::read(kings, &*slice, &source)?)))
            })?;
            if let Some(entries) = entries {
                tally.stored = check_entries(kings, entries, &mut window, &source)?;
            }
            ledger.enter(kings, tally)?;
            job.advance(1)?;
        }
        Ok(())
    })
}

/// Tries every move from the positions that have these kings, and counts their values.
fn check_entries(
    kings: Kings,
    mut entries: Entries,
    window: &mut Window,
    source: &Source<'_>,
) -> Result<Counts, Refusal> {
    let rules = source.rules;
    let king = kings.position().pieces()[0];
    for to in std::iter::once(kings.movers).chain(squares(rules.attacks(king, 0))) {
        window.with_successors(kings.after_move(to, rules), source, |successors| {
            let for_best = Play { source, kings, successors, seen: std::convert::identity };
            let seen = |score| source.scale.opponents_checks(score);
            let for_count = Play { source, kings, successors, seen };
            entries.each_row(source, |RowEntries { row, all, drawn_in_check }| {
                for_best.moves(to, row, all);
                if !drawn_in_check.is_empty() {
                    for_count.moves(to, row, drawn_in_check);
                }
            })
        })?;
    }
    entries.compare(source)
}
