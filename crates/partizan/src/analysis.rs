use hashbrown::HashMap;
use hissho_job::{Job, Stop};
use hissho_values::{Calculator, Player, Value};

use crate::board::{Board, Tables};

/// One move and what it leads to.
pub struct Choice {
    /// As in `b2-d2`.
    pub name: String,
    /// The position after it.
    pub board: Board,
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

impl Board {
    /// Evaluates the position and every move in it.
    pub fn analyze(
        &self,
        tables: &mut Tables,
        calculator: &mut Calculator<'_>,
        job: &Job,
    ) -> Result<Analysis, Stop> {
        let store = calculator.store();
        // On its own first: a position that is too hard is then never copied for each of its moves.
        let value = self.value(tables, store, job)?;
        let mut choices = |player: Player| -> Result<Vec<Choice>, Stop> {
            let (names, boards): (Vec<String>, Vec<Self>) =
                self.moves(player, job)?.into_iter().unzip();
            let values = if boards.is_empty() {
                Vec::new()
            } else {
                Self::values(&boards, tables, store, job)?
            };
            let mut betters: HashMap<Value, usize> =
                values.iter().map(|&value| (value, 0)).collect();
            let distinct: Vec<Value> = betters.keys().copied().collect();
            for (&value, count) in &mut betters {
                for &other in distinct.iter().filter(|&&other| other != value) {
                    *count += usize::from(calculator.prefers(player, other, value)?);
                }
            }
            let choice = |((name, board), value)| Choice {
                name,
                board,
                value,
                winning: store.wins_second(value, player),
                best: betters[&value] == 0,
            };
            let mut choices: Vec<Choice> =
                names.into_iter().zip(boards).zip(values).map(choice).collect();
            choices.sort_by_key(|choice| (!choice.winning, betters[&choice.value]));
            Ok(choices)
        };
        Ok(Analysis { value, moves: [choices(Player::Left)?, choices(Player::Right)?] })
    }
}
