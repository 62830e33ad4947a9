//! A board as text for a person.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use hissho_partizan::{Board, Look};
use hissho_values::Player;

use crate::cli::console::{BOLD, DIM};

const WIDEST_DRAWN: usize = 200;

pub(super) fn style(player: Player) -> Style {
    [AnsiColor::Blue, AnsiColor::Red][player as usize].on_default()
}

pub(super) fn write(out: &mut dyn Write, board: &Board) -> io::Result<()> {
    let rows: Vec<Vec<(char, Look)>> = board.rows().map(Iterator::collect).collect();
    if rows[0].len() > WIDEST_DRAWN {
        return Ok(());
    }
    let spacing = 1 + usize::from(board.is_doubled());
    let name = |place: usize, name: &dyn Fn(usize) -> String| {
        if place.is_multiple_of(spacing) { name(place / spacing) } else { String::new() }
    };
    let (margin, pitch) = (
        rows.len().to_string().len() + 2,
        Board::column_name((rows[0].len() - 1) / spacing).len() + 1,
    );
    let columns: String = (0..rows[0].len())
        .map(|column| format!("{:>pitch$}", name(column, &Board::column_name)))
        .collect();
    writeln!(out, "\n{DIM}{:margin$}{columns}{DIM:#}", "")?;
    for (row, cells) in rows.iter().enumerate() {
        write!(out, "{DIM}{:>margin$}{DIM:#}", name(row, &|row| (row + 1).to_string()))?;
        for &(letter, look) in cells {
            let style = match look {
                Look::Tile(Some(owner))
                | Look::Stone(owner)
                | Look::Edge(Some(owner))
                | Look::Door([owner, _]) => style(owner),
                Look::Tile(None) => AnsiColor::Green.on_default(),
                Look::Token => BOLD,
                _ => Style::new(),
            };
            write!(out, "{style}{letter:>pitch$}{style:#}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}
