//! The rows that state a position's value. A position equals a game if Left wins their difference
//! moving second, both ways round.

use std::collections::BTreeMap;

use hissho_job::{Job, Reservation};

use super::claims::Claims;
use super::grid::Grid;
use super::normal_form::NormalForm;
use super::player::Player;
use super::row::ValueRow;
use super::term::{Term, Turn};
use crate::refusal::{Refusal, require};

/// What a `value` row has shown of a position.
pub(super) struct Proved {
    /// An integer or a written game.
    pub(super) value: Term,
    /// `L`, `R`, `N` or `P`.
    pub(super) outcome: char,
}

pub(super) struct Values {
    proved: BTreeMap<Grid, Proved>,
    memory: Reservation,
}

impl Values {
    pub(super) fn new(job: &Job) -> Self {
        Self { proved: BTreeMap::new(), memory: job.empty_reservation() }
    }

    /// Takes in a row, if the claims that it cites show its value and who wins that.
    pub(super) fn add(&mut self, row: ValueRow, claims: &Claims<'_>) -> Result<(), Refusal> {
        const ENTRY_BYTES: usize = 3 * size_of::<(Grid, Proved)>();
        let ValueRow { board, value, at_least, at_most, left_starts, right_starts } = row;
        let context = &claims.context;
        let position = Term::Position { grid: board.clone(), role: Player::Left };
        let game = NormalForm::of(&value, context)?;
        let difference = NormalForm::of(&position, context)?.minus(&game, context)?;
        require!(
            claims.cited(at_least)? == (Turn::Second, &difference),
            "claim {at_least} does not show that the position is at least `{value}`"
        );
        require!(
            claims.cited(at_most)? == (Turn::Second, &difference.negative()),
            "claim {at_most} does not show that the position is at most `{value}`"
        );
        let left_wins = wins_first(&game, left_starts, claims)?;
        let right_wins = wins_first(&game.negative(), right_starts, claims)?;
        let outcome = outcome_of(left_wins, right_wins);
        self.memory.grow((ENTRY_BYTES + board.area()) as u64)?;
        self.proved.insert(board, Proved { value, outcome });
        Ok(())
    }

    pub(super) fn of(&self, board: &Grid) -> Result<&Proved, Refusal> {
        let missing = || Refusal::Wrong(format!("no row gives the value of `{board}`"));
        self.proved.get(board).ok_or_else(missing)
    }
}

/// Whether Left wins `game` moving first, according to the claim with this number.
fn wins_first(game: &NormalForm, number: usize, claims: &Claims<'_>) -> Result<bool, Refusal> {
    let (turn, sum) = claims.cited(number)?;
    let wins = turn == Turn::First && sum == game;
    let loses = turn == Turn::Second && *sum == game.negative();
    require!(wins || loses, "claim {number} does not show who wins that start in the value");
    Ok(wins)
}

/// The outcome class, given whether each player wins by starting.
pub(super) fn outcome_of(left_wins: bool, right_wins: bool) -> char {
    match (left_wins, right_wins) {
        (true, true) => 'N',
        (true, false) => 'L',
        (false, true) => 'R',
        (false, false) => 'P',
    }
}
