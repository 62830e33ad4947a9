//! A sink is a column in which only one colour lands, while that colour never lands beside it.
//!
//! No group then crosses its sides, and puyos fall only within their column. So it changes nothing
//! elsewhere, and holds at most three puyos once it has settled.

use hissho_files::Document;

use super::board::{Board, GROUP_SIZE};
use super::rules::{Color, Puyo, Rules};
use crate::refusal::{Refusal, require};

/// For each column, its colour if it is a sink.
pub(super) struct Sinks(Vec<Option<Color>>);

impl Sinks {
    /// Reads a row such as `CD..C`.
    pub(super) fn read(file: &Document<'_>, rules: &Rules, height: usize) -> Result<Self, Refusal> {
        let row: String = file.field("sinks")?;
        let sinks: Vec<Option<Color>> =
            row.to_uppercase().bytes().map(|symbol| (symbol != b'.').then_some(symbol)).collect();
        require!(
            sinks.len() == rules.width
                && sinks.iter().flatten().all(|color| rules.all_colors().contains(color)),
            "its sinks do not fit its game"
        );
        require!(height >= GROUP_SIZE - 1, "a sink can be higher than {height}");
        Ok(Self(sinks))
    }

    pub(super) fn allow(&self, Puyo { column, color }: Puyo) -> bool {
        let is_its_sink = |column: usize| self.0.get(column) == Some(&Some(color));
        self.0[column].is_none_or(|own| own == color)
            && !is_its_sink(column.wrapping_sub(1))
            && !is_its_sink(column + 1)
    }

    pub(super) fn leave_out(&self, board: &mut Board) {
        for (column, sink) in board.columns.iter_mut().zip(&self.0) {
            if sink.is_some() {
                column.clear();
            }
        }
    }
}
