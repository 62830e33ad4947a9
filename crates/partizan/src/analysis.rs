use hashbrown::HashMap;
use hissho_job::{Job, Stop};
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
    let mut betters: HashMap<Value, usize> = moves.iter().map(|&(_, value)| (value, 0)).collect();
    // Different nimbers are never comparable, and an impartial game may have thousands.
    let store = calculator.store();
    let (nimbers, others): (Vec<Value>, Vec<Value>) =
        betters.keys().partition(|&&value| store.is_nimber(value));
    for (&value, count) in &mut betters {
        let rivals = others.iter().chain(if store.is_nimber(value) { &[][..] } else { &nimbers });
        for &other in rivals.filter(|&&other| other != value) {
            *count += usize::from(calculator.prefers(player, other, value)?);
        }
    }
    let ranked = |(played, value)| {
        let (winning, best) = (store.wins_second(value, player), betters[&value] == 0);
        (played, Rank { value, winning, best })
    };
    let mut moves = Vec::from_iter(moves.into_iter().map(ranked));
    moves.sort_by_key(|(_, rank)| (!rank.winning, betters[&rank.value]));
    Ok(moves)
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
        let left = self.choices(Player::Left, tables, calculator, job)?;
        let right = self.choices(Player::Right, tables, calculator, job)?;
        Ok(Analysis { value, moves: [left, right] })
    }

    fn choices(
        &self,
        player: Player,
        tables: &mut Tables,
        calculator: &mut Calculator<'_>,
        job: &Job,
    ) -> Result<Vec<Choice>, Stop> {
        let moves = self.moves(player, job)?;
        let values = self.values_after(&moves, tables, calculator.store(), job)?;
        let ranked = rank(moves.into_iter().zip(values).collect(), player, calculator)?;
        let mut choices = Vec::with_capacity(ranked.len());
        for ((name, position), Rank { value, winning, best }) in ranked {
            choices.push(Choice { name, position, value, winning, best });
        }
        Ok(choices)
    }
}
