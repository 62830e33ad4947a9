//! The baseline that splits the board: an exact search for the winner over sums of independent
//! parts. It remembers what it has settled, knows a part again when it is turned or mirrored, and
//! tries first the moves that leave the best count of moves. It knows no values.

use hashbrown::HashMap;
use hissho_job::{Job, Reservation, Stop};
use hissho_partizan::{Parts, Position, Sum};
use hissho_values::{Player, with_stack};

struct Search<'a> {
    parts: Parts,
    /// For each player, whether they win a sum by starting.
    settled: [HashMap<Sum, bool>; 2],
    /// The moves that it may still look at.
    effort: u64,
    memory: Reservation,
    job: &'a Job,
}

/// The sum after each move of `player`.
pub(super) fn options(parts: &mut Parts, sum: &Sum, player: Player) -> Result<Vec<Sum>, Stop> {
    let mut options = Vec::new();
    for (place, &part) in sum.iter().enumerate() {
        for remains in parts.options(part, player)?.iter() {
            let mut next = [&sum[..place], &sum[place + 1..], remains].concat();
            next.sort_unstable();
            options.push(next);
        }
    }
    Ok(options)
}

/// Searches until it has looked at `effort` moves. It gives a move that wins, or else the likeliest
/// that it has not refuted.
pub(super) fn choose(
    position: &Position,
    player: Player,
    effort: u32,
    job: &Job,
) -> Result<Option<String>, Stop> {
    let mut search = Search {
        parts: Parts::new(position, job)?,
        settled: Default::default(),
        effort: effort.into(),
        memory: job.empty_reservation(),
        job,
    };
    let mut moves = Vec::new();
    for (name, next) in position.moves(player, job)? {
        moves.push((name, search.parts.split(&next)?));
    }
    moves.sort_by_cached_key(|(_, next)| -search.parts.prospects(next, player));
    for (name, next) in &moves {
        if search.wins(next, !player)? != Some(true) {
            return Ok(Some(name.clone()));
        }
    }
    Ok(moves.into_iter().next().map(|(name, _)| name))
}

impl Search<'_> {
    /// Whether `mover` wins, unless the effort runs out.
    fn wins(&mut self, sum: &Sum, mover: Player) -> Result<Option<bool>, Stop> {
        const BYTES_IN_ENTRY: usize = 112;
        if let Some(&wins) = self.settled[mover].get(sum) {
            return Ok(Some(wins));
        }
        self.job.check()?;
        let mut options = options(&mut self.parts, sum, mover)?;
        let Some(rest) = self.effort.checked_sub(options.len() as u64) else { return Ok(None) };
        self.effort = rest;
        let mut wins = options.iter().any(|next| self.settled[!mover].get(next) == Some(&false));
        options.sort_by_cached_key(|next| -self.parts.prospects(next, mover));
        for next in &options {
            if wins {
                break;
            }
            match with_stack(|| self.wins(next, !mover))? {
                Some(opponent_wins) => wins = !opponent_wins,
                None => return Ok(None),
            }
        }
        self.memory.grow((BYTES_IN_ENTRY + size_of_val(&sum[..])) as u64)?;
        self.settled[mover].insert(sum.clone(), wins);
        Ok(Some(wins))
    }
}
