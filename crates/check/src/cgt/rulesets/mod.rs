//! The rulesets, written from their rules on plain grids of letters.

mod amazons;
mod clobber;
mod coloring;
mod cram;
mod domineering;
mod domineering_counts;
mod door;
mod fission;
mod hackenbush;
mod konane;
mod lattice;
mod nogo;
mod partizan_subtraction;
mod tiles;
mod toads_and_frogs;
mod toppling_dominoes;
mod walk;

use std::ops::ControlFlow;

use hissho_job::{Job, Stop};

use super::grid::{Grid, Region};
use super::margins::Margins;
use super::player::Player;
use super::symmetry::{IDENTITY, Symmetry};

pub(super) static ALL: [&dyn Ruleset; 17] = [
    &tiles::Tiles,
    &lattice::Lattice::Corrected,
    &lattice::Lattice::Original,
    &door::Door,
    &konane::Konane,
    &domineering::Domineering,
    &cram::Cram,
    &amazons::Amazons,
    &clobber::Clobber,
    &nogo::NoGo,
    &toads_and_frogs::ToadsAndFrogs,
    &toppling_dominoes::TopplingDominoes,
    &coloring::Coloring::Col,
    &coloring::Coloring::Snort,
    &hackenbush::Hackenbush,
    &fission::Fission,
    &partizan_subtraction::PartizanSubtraction,
];

/// Whether to go on to the next move.
pub(super) type Flow = ControlFlow<()>;

/// What is given the position after each move.
pub(super) type Visit<'a> = &'a mut dyn FnMut(Grid) -> Flow;

/// What is given each part of a position.
pub(super) type VisitPart<'a> = &'a mut dyn FnMut(Grid) -> Result<(), Stop>;

/// A ruleset and its lemmas. The lemmas must hold for every grid of its letters, legal or not, and
/// all but [`margins`](Self::margins) must keep the game tree, as misère play uses them too.
pub(super) trait Ruleset: Sync {
    fn name(&self) -> &'static str;

    /// The letters with which Hissho prints a position.
    fn letters(&self) -> &'static [u8];

    /// A position or a part, from its text.
    fn read(&self, text: &str) -> Option<Grid> {
        Grid::read(text, self.letters())
    }

    /// Whether a game may start from `grid`.
    fn is_legal(&self, _grid: &Grid) -> bool {
        true
    }

    fn moves(&self, grid: &Grid, player: Player, visit: Visit<'_>) -> Flow;

    /// Regions such that `grid` is the sum of the parts that they cut out.
    fn regions(&self, grid: &Grid, _job: &Job) -> Result<Vec<Region>, Stop> {
        Ok(vec![grid.cells().collect()])
    }

    /// Visits parts whose sum is `grid`. On a board they are its regions.
    fn split(&self, grid: &Grid, job: &Job, visit: VisitPart<'_>) -> Result<(), Stop> {
        self.regions(grid, job)?.iter().try_for_each(|region| visit(grid.cut_out(region)))
    }

    /// The group of symmetries that leave every game as it is.
    fn symmetries(&self) -> &'static [Symmetry] {
        &[IDENTITY]
    }

    /// The one that stands for a part and all its images.
    fn least(&self, part: &Grid, _job: &Job) -> Result<Grid, Stop> {
        Ok(part.least_image(self.symmetries()))
    }

    /// A position that is `grid` with the players' roles exchanged.
    fn negative(&self, grid: &Grid) -> Option<Grid>;

    /// What counting shows under normal play, with `player` in the role of Left.
    fn margins(&self, _grid: &Grid, _player: Player) -> Option<Margins> {
        None
    }
}

pub(super) fn named(name: &str) -> Option<&'static dyn Ruleset> {
    ALL.into_iter().find(|ruleset| ruleset.name() == name)
}

pub(super) fn has_move(ruleset: &dyn Ruleset, grid: &Grid, player: Player) -> bool {
    ruleset.moves(grid, player, &mut |_| Flow::Break(())).is_break()
}

/// Gives `accept` the position after each move in turn, and says whether it has accepted one.
pub(super) fn find_move(
    ruleset: &dyn Ruleset,
    grid: &Grid,
    player: Player,
    mut accept: impl FnMut(Grid) -> Result<bool, Stop>,
) -> Result<bool, Stop> {
    let mut result = Ok(false);
    let _ = ruleset.moves(grid, player, &mut |after| {
        result = accept(after);
        if result == Ok(false) { Flow::Continue(()) } else { Flow::Break(()) }
    });
    result
}
