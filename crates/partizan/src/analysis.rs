//! A position's moves, ranked by their values.

use hashbrown::HashMap;
use hissho_job::{Job, Reservation, Stop};
use hissho_values::{Calculator, Player, Value};

use crate::position::Position;
use crate::tables::Tables;

/// One move and what it leads to.
pub struct Choice {
    /// As in `b2-d2`.
    pub name: String,
    /// The position after it.
    pub position: Position,
    /// That position's value.
    pub value: Value,
    /// The player who makes it wins.
    pub winning: bool,
    /// No other move leads to a value that is better for that player.
    pub best: bool,
}

/// A position's value and moves.
pub struct Analysis {
    /// The position's value.
    pub value: Value,
    /// Left's, then Right's. No move comes before a better one, and winning moves come first.
    pub moves: [Vec<Choice>; 2],
}

/// How good a move is.
pub struct Rank {
    /// The value after it.
    pub value: Value,
    /// The player who makes it wins.
    pub winning: bool,
    /// No other move leads to a value that is better for that player.
    pub best: bool,
}

/// Sorts a player's moves: none comes before a better one, and winning moves come first.
pub fn rank<M>(
    moves: Vec<(M, Value)>,
    player: Player,
    calculator: &mut Calculator<'_>,
) -> Result<Vec<(M, Rank)>, Stop> {
    let better_counts =
        count_better(moves.iter().map(|&(_, value)| value).collect(), player, calculator)?;
    let mut ranked = Vec::with_capacity(moves.len());
    for (played, value) in moves {
        let winning = calculator.store().wins_second(value, player);
        ranked.push((played, Rank { value, winning, best: better_counts[&value] == 0 }));
    }
    // A better move has fewer moves that are better than it.
    ranked.sort_by_key(|(_, rank)| (!rank.winning, better_counts[&rank.value]));
    Ok(ranked)
}

/// For each value, how many of the other distinct values `player` likes more.
fn count_better(
    mut values: Vec<Value>,
    player: Player,
    calculator: &mut Calculator<'_>,
) -> Result<HashMap<Value, usize>, Stop> {
    let store = calculator.store();
    values.sort_unstable();
    values.dedup();
    let non_nimbers: Vec<Value> =
        values.iter().copied().filter(|&value| !store.is_nimber(value)).collect();
    let mut counts = HashMap::with_capacity(values.len());
    for &value in &values {
        // Different nimbers are never comparable, and an impartial game may have thousands.
        let rivals = if store.is_nimber(value) { &non_nimbers } else { &values };
        let mut count = 0;
        for &rival in rivals {
            if rival != value && calculator.prefers(player, rival, value)? {
                count += 1;
            }
        }
        counts.insert(value, count);
    }
    Ok(counts)
}

impl Position {
    /// Evaluates the position and every move in it.
    pub fn analyze(
        &self,
        tables: &mut Tables,
        calculator: &mut Calculator<'_>,
        job: &Job,
    ) -> Result<Analysis, Stop> {
        // On its own first: a position that is too hard is then never copied for each of its moves.
        let value = self.value(tables, calculator.store(), job)?;
        let memory = job.empty_reservation();
        let left = self.choices(Player::Left, tables, calculator, job, &memory)?;
        let right = self.choices(Player::Right, tables, calculator, job, &memory)?;
        Ok(Analysis { value, moves: [left, right] })
    }

    fn choices(
        &self,
        player: Player,
        tables: &mut Tables,
        calculator: &mut Calculator<'_>,
        job: &Job,
        memory: &Reservation,
    ) -> Result<Vec<Choice>, Stop> {
        // The position after a move, and its text.
        const COPIES: usize = 2;
        let moves = self.moves(player, job)?;
        memory.grow(moves.iter().map(|(_, next)| (COPIES * next.bytes()) as u64).sum())?;
        let values = self.values_after(&moves, tables, calculator.store(), job)?;
        let ranked = rank(moves.into_iter().zip(values).collect(), player, calculator)?;
        let mut choices = Vec::with_capacity(ranked.len());
        for ((name, position), Rank { value, winning, best }) in ranked {
            choices.push(Choice { name, position, value, winning, best });
        }
        Ok(choices)
    }
}
