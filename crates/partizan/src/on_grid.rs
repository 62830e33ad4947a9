//! Runs a [`BoardGame`]: picks the narrowest type of planes for a board, splits positions into
//! parts, and folds the parts by symmetry.

use std::marker::PhantomData;
use std::sync::Arc;

use hissho_job::{Job, Stop};
use hissho_text::InputError;
use hissho_values::{Player, Store, Value};

use crate::any_position::SharedPosition;
use crate::arena::Arena;
use crate::board::{Board, BoardRules, Move};
use crate::board_arena::BoardArena;
use crate::board_game::BoardGame;
use crate::cells::{Cell, Cells, Long};
use crate::diagram::Alphabet;
use crate::evaluator::{Evaluator, Rules, Sign, Visit};
use crate::grid::Grid;
use crate::ruleset::Ruleset;
use crate::search;
use crate::survey::{Sizes, each_rectangle};
use crate::symmetry;
use crate::table::Key;
use crate::tables::Tables;

impl Ruleset {
    /// The registry's entry for a [`BoardGame`].
    pub(crate) const fn on_grid<G: BoardGame<PLANES>, const PLANES: usize>() -> Self {
        Self {
            about: G::ABOUT,
            alphabet: Erased::<G, PLANES>::ALPHABET,
            read: |typed| Ok(Arc::new(Erased::<G, PLANES>::read(typed)?)),
            sizes: Sizes::of_cells(G::SYMBOLS.len()),
            each_of_size: Erased::<G, PLANES>::each_of_size,
        }
    }
}

/// A [`BoardGame`] as a [`Board`] sees it.
struct Erased<G, const PLANES: usize>(PhantomData<fn() -> G>);

impl<G: BoardGame<PLANES>, const PLANES: usize> Erased<G, PLANES> {
    const ALPHABET: Alphabet = Alphabet { symbols: G::SYMBOLS, is_doubled: G::DOUBLED };

    fn read(typed: &str) -> Result<Board, InputError> {
        let board = Board::read(&Self(PhantomData), typed)?;
        match Self::flaw(&board) {
            Some((cell, flaw)) => {
                Err(InputError::new(format!("at {}, {flaw}", board.cell_name(cell))))
            }
            None => Ok(board),
        }
    }

    fn flaw(board: &Board) -> Option<(Cell, &'static str)> {
        // A board that is too large is refused by whatever is done with it.
        if !G::HAS_FLAWS || Self::require_fit(board).is_err() {
            return None;
        }
        G::flaw(&Grid::<Long>::new(board.width(), board.height()), &board.planes())
    }

    fn each_of_size(
        size: usize,
        job: &Job,
        visit: &mut dyn FnMut(SharedPosition) -> Visit,
    ) -> Visit {
        each_rectangle(Self::ALPHABET, G::SYMMETRY, size, job, &mut |cells| {
            let board = Board::new(&Self(PhantomData), cells);
            if Self::flaw(&board).is_some() { Ok(()) } else { visit(Arc::new(board)) }
        })
    }

    /// Only the universal games have huge boards that can be solved.
    fn require_fit(board: &Board) -> Result<(), Stop> {
        if G::IS_UNIVERSAL || board.width() * board.height() <= 1 << 16 {
            Ok(())
        } else {
            Err(Stop::Limit("this game is limited to boards of 65,536 cells"))
        }
    }

    /// The memory for a board's grid, some copies of its planes and a flood fill.
    fn working_bytes(board: &Board) -> u64 {
        const BYTES_IN_CELL: usize = 6;
        (BYTES_IN_CELL * board.width() * board.height()) as u64
    }

    fn values_in<B: Cells>(
        boards: &[&Board],
        tables: &mut Tables,
        store: &Store,
        job: &Job,
    ) -> Result<Vec<Value>, Stop> {
        let width = boards[0].width();
        let height = boards[0].height();
        let fits = |earlier: &Evaluator<OnGrid<G, B, PLANES>>| {
            earlier.rules.grid.width == width && earlier.rules.grid.height == height
        };
        let evaluator =
            tables.reused(fits, || Ok(Evaluator::new(OnGrid::new(width, height), job)))?;
        let positions: Vec<[B; PLANES]> = boards.iter().map(|board| board.planes()).collect();
        evaluator.values(&positions, store, job)
    }
}

impl<G: BoardGame<PLANES>, const PLANES: usize> BoardRules for Erased<G, PLANES> {
    fn name(&self) -> &'static str {
        G::ABOUT.name
    }

    fn alphabet(&self) -> Alphabet {
        Self::ALPHABET
    }

    fn moves(&self, board: &Board, player: Player, job: &Job) -> Result<Vec<(Move, Board)>, Stop> {
        // The board, its planes and its text.
        const COPIES: usize = 4;
        Self::require_fit(board)?;
        let memory = job.reserve(Self::working_bytes(board))?;
        let grid = Grid::<Long>::new(board.width(), board.height());
        let bytes_each = (COPIES * board.width() * board.height()) as u64;
        let mut moves = Vec::new();
        G::moves(&grid, &board.planes(), player, |played, next| {
            job.check()?;
            memory.grow(bytes_each)?;
            moves.push((played, board.with_planes(&next)));
            Ok(())
        })?;
        Ok(moves)
    }

    fn live_part(&self, board: &Board, job: &Job) -> Result<Board, Stop> {
        let _memory = job.reserve(Self::working_bytes(board))?;
        let grid = Grid::new(board.width(), board.height());
        let planes = board.planes();
        let mut live = Long::default();
        G::regions(&grid, &planes, |region| {
            live = live.or(&region);
            job.check()
        })?;
        Ok(board.with_planes(&planes.map(|plane| plane.and(&live))))
    }

    fn values(
        &self,
        boards: &[&Board],
        tables: &mut Tables,
        store: &Store,
        job: &Job,
    ) -> Result<Vec<Value>, Stop> {
        Self::require_fit(boards[0])?;
        let width = boards[0].width();
        let height = boards[0].height();
        if let Some(values) = G::own_values(boards, tables, store, job) {
            values
        } else if G::IS_IMPARTIAL {
            let shared = |&board: &&Board| Arc::new(board.clone()) as SharedPosition;
            search::nimbers(&Vec::from_iter(boards.iter().map(shared)), tables, store, job)
        } else if Grid::<u64>::fits(width, height) {
            Self::values_in::<u64>(boards, tables, store, job)
        } else if Grid::<u128>::fits(width, height) {
            Self::values_in::<u128>(boards, tables, store, job)
        } else {
            Self::values_in::<Long>(boards, tables, store, job)
        }
    }

    fn arena(&self, board: &Board, job: &Job) -> Result<Box<dyn Arena>, Stop> {
        Self::require_fit(board)?;
        let width = board.width();
        let height = board.height();
        let memory = job.reserve(Self::working_bytes(board))?;
        Ok(if Grid::<u64>::fits(width, height) {
            Box::new(BoardArena::<G, u64, PLANES>::new(width, height, memory, job))
        } else if Grid::<u128>::fits(width, height) {
            Box::new(BoardArena::<G, u128, PLANES>::new(width, height, memory, job))
        } else {
            Box::new(BoardArena::<G, Long, PLANES>::new(width, height, memory, job))
        })
    }
}

impl<B: Cells, const PLANES: usize> Key for [B; PLANES] {
    #[inline(always)]
    fn heap_bytes(&self) -> usize {
        self.iter().map(B::heap_bytes).sum()
    }
}

/// A [`BoardGame`] on boards of one size, as the evaluator sees it.
struct OnGrid<G, B, const PLANES: usize> {
    grid: Grid<B>,
    game: PhantomData<fn() -> G>,
}

impl<G, B: Cells, const PLANES: usize> OnGrid<G, B, PLANES> {
    fn new(width: usize, height: usize) -> Self {
        Self { grid: Grid::new(width, height), game: PhantomData }
    }
}

impl<G: BoardGame<PLANES>, B: Cells, const PLANES: usize> Rules for OnGrid<G, B, PLANES> {
    type Position = [B; PLANES];

    // Moves on a large doubled grid are slow enough to be worth avoiding.
    const IS_SEARCHED: bool = G::IS_SEARCHED || (G::DOUBLED && B::WORD_BITS.is_none());

    #[inline]
    fn moves(
        &self,
        position: &Self::Position,
        player: Player,
        mut visit: impl FnMut(Self::Position) -> Visit,
    ) -> Visit {
        G::moves(&self.grid, position, player, |_, next| visit(next))
    }

    /// Each region is cut out, moved to the board's corner and folded by symmetry.
    #[inline]
    fn parts(
        &self,
        mut position: Self::Position,
        mut visit: impl FnMut(Self::Position, Sign) -> Visit,
    ) -> Result<i64, Stop> {
        let grid = &self.grid;
        let free_moves = G::take_free_moves(grid, &mut position);
        G::regions(
            grid,
            &position,
            #[inline(always)]
            |region| {
                let bounds = grid.bounds(&region);
                let mut part = std::array::from_fn(|plane| {
                    position[plane].and(&region).lowered(bounds.corner)
                });
                let sign = symmetry::fold(grid, &mut part, bounds, G::SYMMETRY, G::PLAYER_PLANES);
                visit(part, sign)
            },
        )?;
        Ok(free_moves)
    }

    #[inline]
    fn mobility(&self, position: &Self::Position, player: Player) -> Option<u32> {
        G::mobility(&self.grid, position, player)
    }
}
