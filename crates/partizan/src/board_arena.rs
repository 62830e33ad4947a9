//! The [`Arena`] of a [`BoardGame`]. Parts stay where they are on the board, so that a move keeps
//! its signature, and only their identities are folded by symmetry.

use std::any::Any;
use std::marker::PhantomData;
use std::ops::Range;

use hissho_job::{Job, Reservation, Stop};
use hissho_values::Player;

use crate::arena::{Arena, Description, Slot, Stack, prospects_by_mobility};
use crate::board::Board;
use crate::board_game::BoardGame;
use crate::cells::Cells;
use crate::diagram::Symbol;
use crate::evaluator::Sign;
use crate::fingerprint::Seed;
use crate::grid::Grid;
use crate::images::{Images, outline};
use crate::margins::Margins;

pub(crate) struct BoardArena<G, B, const PLANES: usize> {
    grid: Grid<B>,
    images: Images,
    stack: Stack<[B; PLANES]>,
    _grid_memory: Reservation,
    game: PhantomData<fn() -> G>,
}

impl<G: BoardGame<PLANES>, B: Cells, const PLANES: usize> BoardArena<G, B, PLANES> {
    pub(crate) fn new(width: usize, height: usize, grid_memory: Reservation, job: &Job) -> Self {
        let grid = Grid::new(width, height);
        let seed = Seed::of(&format!("{} {width} {:?}", G::ABOUT.name, B::WORD_BITS));
        Self {
            images: Images::new::<B>(G::SYMMETRY, G::PLAYER_PLANES, seed),
            grid,
            stack: Stack::new(job),
            _grid_memory: grid_memory,
            game: PhantomData,
        }
    }

    /// Scoring or counting every move of a huge board would take too long to be interrupted.
    fn is_huge(&self) -> bool {
        B::WORD_BITS.is_none() && self.grid.width * self.grid.height > 400
    }

    fn mobility(&self, planes: &[B; PLANES], player: Player) -> u32 {
        if let Some(count) = G::mobility(&self.grid, planes, player) {
            return count;
        }
        let mut count = 0;
        let _never_stopped = G::moves(&self.grid, planes, player, |_, _| {
            count += 1;
            Ok(())
        });
        count
    }
}

impl<G: BoardGame<PLANES>, B: Cells, const PLANES: usize> Arena for BoardArena<G, B, PLANES> {
    fn is_impartial(&self) -> bool {
        G::IS_IMPARTIAL
    }

    fn height(&self) -> usize {
        self.stack.positions.len()
    }

    fn cut_back(&mut self, height: usize) {
        self.stack.cut_back(height);
    }

    fn push(&mut self, position: &dyn Any) -> Result<Slot, Stop> {
        let board: &Board = position.downcast_ref().expect("a move keeps the ruleset");
        self.stack.push(board.planes())?;
        Ok(self.height() - 1)
    }

    fn push_options(&mut self, slot: Slot, player: Player) -> Result<Range<Slot>, Stop> {
        let start = self.height();
        let planes = self.stack.positions[slot].clone();
        G::moves(&self.grid, &planes, player, |_, next| self.stack.push(next))?;
        Ok(start..self.height())
    }

    fn push_undominated_options(
        &mut self,
        slot: Slot,
        player: Player,
    ) -> Result<Range<Slot>, Stop> {
        if !G::HAS_DOMINATED_MOVES {
            return self.push_options(slot, player);
        }
        let start = self.height();
        let planes = self.stack.positions[slot].clone();
        G::undominated_moves(&self.grid, &planes, player, |_, next| self.stack.push(next))?;
        Ok(start..self.height())
    }

    fn push_parts(&mut self, slot: Slot) -> Result<Range<Slot>, Stop> {
        let start = self.height();
        let planes = self.stack.positions[slot].clone();
        G::regions(&self.grid, &planes, |region| {
            self.stack.push(std::array::from_fn(|plane| planes[plane].and(&region)))
        })?;
        Ok(start..self.height())
    }

    fn describe(&self, part: Slot) -> Description {
        let planes = &self.stack.positions[part];
        let size = G::size(planes);
        let mut identity = self.images.identity(&self.grid, planes);
        if G::IS_IMPARTIAL {
            identity[Player::Right] = identity[Player::Left];
        }
        Description { identity, sign: Sign::Plus, is_small: size <= G::SMALL, size }
    }

    fn signature(&self, from: Slot, to: Slot) -> u64 {
        changes(&self.stack.positions[from], &self.stack.positions[to])
    }

    fn prospects(&self, first: Slot, mover: Player, scores: &mut [i32]) {
        let boards = &self.stack.positions[first..first + scores.len()];
        if self.is_huge() {
            scores.fill(0);
        } else if !G::prospects(&self.grid, boards, mover, scores) {
            for (planes, score) in boards.iter().zip(scores) {
                *score = prospects_by_mobility(
                    self.mobility(planes, mover),
                    self.mobility(planes, !mover),
                );
            }
        }
    }

    fn has_margins(&self) -> bool {
        G::HAS_MARGINS && !self.is_huge()
    }

    fn margins(&self, first: Slot, player: Player, margins: &mut [Margins]) {
        if G::HAS_MARGINS {
            G::margins(
                &self.grid,
                &self.stack.positions[first..first + margins.len()],
                player,
                margins,
            );
        }
    }

    fn retain(&mut self, is_kept: &[bool]) {
        self.stack.retain(is_kept);
    }

    fn text(&self, slot: Slot) -> String {
        cropped_text(&self.grid, &self.stack.positions[slot], G::SYMBOLS)
    }
}

/// A digest of the cells in which two positions differ.
#[inline]
fn changes<B: Cells>(from: &[B], to: &[B]) -> u64 {
    let mut digest = 0_u64;
    for (before, after) in from.iter().zip(to) {
        for word in before.without(after).or(&after.without(before)).words() {
            digest = digest.rotate_left(23) ^ word;
        }
    }
    digest
}

/// The rows of the smallest rectangle around a part, with `_` where the game has no letter for a
/// cell that is not there.
fn cropped_text<B: Cells>(grid: &Grid<B>, planes: &[B], symbols: &[Symbol]) -> String {
    let bounds = grid.bounds(&outline(planes));
    let mut text = String::with_capacity(bounds.rows * (bounds.columns + 1));
    for row in 0..bounds.rows {
        if row > 0 {
            text.push('|');
        }
        for column in 0..bounds.columns {
            let cell = bounds.corner + row * grid.width + column;
            let mut in_planes = 0;
            for (plane, set) in planes.iter().enumerate() {
                in_planes |= u8::from(set.has(cell)) << plane;
            }
            let symbol = symbols.iter().find(|symbol| symbol.planes == in_planes);
            text.push(symbol.map_or('_', Symbol::letter));
        }
    }
    text
}
