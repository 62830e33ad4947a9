//! The pictures, as SVG files.

use std::path::Path;

use hissho_partizan::Position;

use super::Game;
use crate::pictures::puyo::Panel;
use crate::{Error, Job, Result, mastermind, pictures, puyo, shogi};

/// A position with its coordinates.
pub fn board(board: &Position) -> String {
    pictures::board::picture(board, true).svg()
}

/// Boards of Turning Tiles, each with its value.
pub fn sheet(witnesses: &[(String, String)]) -> Result<String> {
    let witnesses = witnesses.iter().map(|(position, value)| (position.as_str(), value.as_str()));
    Ok(crate::cgt::census::sheet(witnesses)?.svg())
}

/// A value's thermograph.
pub fn thermograph(game: &Game, job: &Job) -> Result<String> {
    let graph = game.with(job, |value, calculator| Ok(calculator.thermograph(value)?))?;
    Ok(pictures::thermograph::picture(&graph).svg())
}

/// A value's canonical form.
pub fn tree(game: &Game, job: &Job) -> Result<String> {
    let draw = |value, calculator: &mut hissho_values::Calculator<'_>| {
        let store = calculator.store();
        pictures::tree::picture(
            value,
            None,
            |&value| Ok(store.canonical_options(value)?),
            |&value| {
                Ok(pictures::tree::label(
                    None,
                    &crate::cgt::Notation::of_object(
                        &hissho_values::Object::Game(value),
                        calculator,
                    )?
                    .abridged(28),
                ))
            },
        )
    };
    Ok(game.with(job, draw)?.svg())
}

/// A shogi position.
pub fn probe(table: &shogi::Table, probe: &shogi::Probe) -> String {
    pictures::shogi::position(&table.look(probe)).svg()
}

/// The distances that a table file states.
pub fn distances(path: &Path) -> Result<String> {
    let table =
        hissho_retrograde::Table::open(path).map_err(|error| Error::in_file(error, path))?;
    Ok(pictures::shogi::histogram(&table.census().decided).svg())
}

/// Puyo fields, each with a caption.
pub fn fields(panels: &[(String, String)], is_real: bool) -> Result<String> {
    let panels = panels.iter().map(|(caption, field)| Panel { caption: caption.clone(), field });
    Ok(pictures::puyo::fields(&Vec::from_iter(panels), is_real)?.svg())
}

/// Who wins each Puyo game.
pub fn map(map: &puyo::Map) -> String {
    pictures::puyo::map(map).svg()
}

/// A Mastermind strategy.
pub fn strategy(strategy: &mastermind::Strategy) -> Result<String> {
    Ok(pictures::strategy::picture(&strategy.steps(), None)?.svg())
}
