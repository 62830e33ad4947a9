//! A board as text for a person.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use hissho_partizan::{CellGrid, Diagram, Look, Position};
use hissho_values::Player;

use crate::cli::console::{BOLD, DIM};

const WIDEST_DRAWN: usize = 200;

pub(super) fn style(player: Player) -> Style {
    [AnsiColor::Blue, AnsiColor::Red][player as usize].on_default()
}

pub(super) fn write(out: &mut dyn Write, position: &Position) -> io::Result<()> {
    let Diagram::Cells(board) = position.diagram();
    if board.width() > WIDEST_DRAWN {
        return Ok(());
    }
    let spacing = 1 + usize::from(board.is_doubled());
    let name = |place: usize, name: &dyn Fn(usize) -> String| {
        if place.is_multiple_of(spacing) { name(place / spacing) } else { String::new() }
    };
    let (margin, pitch) = (
        board.height().to_string().len() + 2,
        CellGrid::column_name((board.width() - 1) / spacing).len() + 1,
    );
    let columns: String = (0..board.width())
        .map(|column| format!("{:>pitch$}", name(column, &CellGrid::column_name)))
        .collect();
    writeln!(out, "\n{DIM}{:margin$}{columns}{DIM:#}", "")?;
    for (row, cells) in board.rows().enumerate() {
        write!(out, "{DIM}{:>margin$}{DIM:#}", name(row, &|row| (row + 1).to_string()))?;
        for (letter, look) in cells {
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
