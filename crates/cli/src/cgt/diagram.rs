//! A board as text for a person.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use hissho::cgt::{Player, Position, Shape, Symbol};

use crate::console::{BOLD, DIM};

pub(super) fn style(player: Player) -> Style {
    match player {
        Player::Left => AnsiColor::Blue.on_default(),
        Player::Right => AnsiColor::Red.on_default(),
    }
}

fn style_of(symbol: &Symbol) -> Style {
    match (symbol.owners.first(), symbol.look) {
        (Some(&owner), _) => style(owner),
        (None, Shape::Tile) => AnsiColor::Green.on_default(),
        (None, Shape::Token) => BOLD,
        (None, _) => Style::new(),
    }
}

/// Writes nothing for a board that is too large for a screen.
pub(super) fn write(out: &mut dyn Write, ruleset: &str, position: &str) -> io::Result<()> {
    let position = Position::new(ruleset, position).map_err(io::Error::other)?;
    let Some(layout) = position.layout() else { return Ok(()) };
    let margin = layout.rows.len().to_string().len() + 2;
    let pitch = layout.column_names.iter().map(String::len).max().unwrap_or(0) + 1;
    write!(out, "\n{DIM}{:margin$}", "")?;
    for name in &layout.column_names {
        write!(out, "{name:>pitch$}")?;
    }
    writeln!(out, "{DIM:#}")?;
    for (name, row) in layout.row_names.iter().zip(&layout.rows) {
        write!(out, "{DIM}{name:>margin$}{DIM:#}")?;
        for symbol in row {
            let style = style_of(symbol);
            write!(out, "{style}{:>pitch$}{style:#}", symbol.letter)?;
        }
        writeln!(out)?;
    }
    Ok(())
}
