//! Partizan subtraction: take from the heap a number that is in your own set. A position is Left's
//! set, Right's set and the heap, as in `1,3;2,3;6`.

use super::{Flow, Ruleset, Visit};
use crate::cgt::grid::Grid;
use crate::cgt::player::Player;

pub(super) struct PartizanSubtraction;

/// The two sets as they are written, and the heap.
fn fields(text: &str) -> Option<(&str, &str, u32)> {
    let [left, right, heap] = text.splitn(3, ';').collect::<Vec<_>>()[..] else { return None };
    Some((left, right, heap.parse().ok()?))
}

/// To take 0 would let play go on for ever.
fn members(set: &str) -> Option<Vec<u32>> {
    let words = set.split(',').filter(|_| !set.is_empty());
    words.map(|word| word.parse().ok().filter(|&member| member > 0)).collect()
}

impl Ruleset for PartizanSubtraction {
    fn name(&self) -> &'static str {
        "partizan-subtraction"
    }

    fn letters(&self) -> &'static [u8] {
        b"0123456789,;"
    }

    fn read(&self, text: &str) -> Option<Grid> {
        let (left, right, _) = fields(text)?;
        members(left).and(members(right)).and(Grid::read(text, self.letters()))
    }

    fn moves(&self, grid: &Grid, player: Player, visit: Visit<'_>) -> Flow {
        let Some((left, right, heap)) = fields(grid.text()) else { return Flow::Continue(()) };
        for taken in members(player.pick(left, right)).unwrap_or_default() {
            if let Some(rest) = heap.checked_sub(taken) {
                visit(Grid::of_text(&format!("{left};{right};{rest}")))?;
            }
        }
        Flow::Continue(())
    }

    fn negative(&self, grid: &Grid) -> Option<Grid> {
        let (left, right, heap) = fields(grid.text())?;
        Some(Grid::of_text(&format!("{right};{left};{heap}")))
    }
}
