//! The built-in rulesets. A new one is a file here and a line in [`REGISTRY`].

mod amazons;
mod clobber;
mod col;
mod coloring;
mod coloring_text;
mod cram;
mod domineering;
mod domineering_counts;
mod door;
mod fission;
mod hackenbush;
mod konane;
mod konane_jumps;
mod lattice;
mod nogo;
mod partizan_subtraction;
mod snort;
mod tiles;
mod toads_and_frogs;
mod toppling_dominoes;
mod walk;

use std::sync::Arc;

use hissho_text::{InputError, to_narrow};

use crate::board::Board;
use crate::position::Position;
use crate::ruleset::Ruleset;

static REGISTRY: &[Ruleset] = &[
    Ruleset::on_grid::<tiles::Tiles, _>(),
    Ruleset::on_grid::<lattice::Corrected, _>(),
    Ruleset::on_grid::<lattice::Original, _>(),
    Ruleset::on_grid::<door::Door, _>(),
    Ruleset::on_grid::<konane::Konane, _>(),
    Ruleset::on_grid::<domineering::Domineering, _>(),
    Ruleset::on_grid::<amazons::Amazons, _>(),
    Ruleset::on_grid::<clobber::Clobber, _>(),
    Ruleset::on_grid::<toads_and_frogs::ToadsAndFrogs, _>(),
    Ruleset::of::<toppling_dominoes::Dominoes>(),
    Ruleset::on_grid::<nogo::NoGo, _>(),
    Ruleset::on_grid::<cram::Cram, _>(),
    Ruleset::of::<coloring::Coloring<col::Col>>(),
    Ruleset::of::<coloring::Coloring<snort::Snort>>(),
    Ruleset::of::<hackenbush::Hackenbush>(),
    Ruleset::on_grid::<fission::Fission, _>(),
    Ruleset::of::<partizan_subtraction::Subtraction>(),
];

impl Ruleset {
    /// Every built-in ruleset.
    pub fn all() -> &'static [Self] {
        REGISTRY
    }

    /// The ruleset with this name. Letter case, spaces, `-` and `_` do not matter.
    pub fn named(typed: &str) -> Result<&'static Self, InputError> {
        let letters = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
        let name = to_narrow(typed);
        let wanted = letters(&name);
        let found = REGISTRY.iter().find(|ruleset| letters(ruleset.name()) == wanted);
        let names = REGISTRY.iter().map(Self::name);
        found.ok_or_else(|| InputError::unknown("ruleset", name.trim(), names))
    }
}

impl Position {
    /// Reads a position of the ruleset with this name.
    pub fn parse(ruleset: &str, typed: &str) -> Result<Self, InputError> {
        Ruleset::named(ruleset)?.parse(typed)
    }
}

impl Board {
    /// Reads a position of the ruleset with this name, which must be played on a board.
    pub fn parse(ruleset: &str, typed: &str) -> Result<Self, InputError> {
        let position = Position::parse(ruleset, typed)?;
        match position.as_board() {
            Some(board) => Ok(board.clone()),
            None => Err(InputError::new(format!("{} has no board", position.ruleset()))),
        }
    }
}

impl From<Board> for Position {
    fn from(board: Board) -> Self {
        let ruleset = REGISTRY.iter().find(|ruleset| ruleset.name() == board.ruleset_name());
        Self::new(ruleset.expect("boards are read through the registry"), Arc::new(board))
    }
}
