//! Runs a [`BoardGame`]: picks the narrowest type of planes for a board, splits positions into
//! parts, and folds the parts by symmetry.

use std::marker::PhantomData;
use std::sync::Arc;

use hissho_job::{Job, Stop};
use hissho_values::{Player, Store, Value};

use crate::board::{Board, BoardRules, Move};
use crate::board_game::{BoardGame, Symmetry};
use crate::cells::{Cells, Long};
use crate::diagram::Alphabet;
use crate::evaluator::{Evaluator, Rules, Sign};
use crate::grid::{Bounds, Grid};
use crate::ruleset::Ruleset;
use crate::tables::Tables;

impl Ruleset {
    /// The registry's entry for a [`BoardGame`].
    pub(crate) const fn on_grid<G: BoardGame<PLANES>, const PLANES: usize>() -> Self {
        Self {
            about: G::ABOUT,
            alphabet: Erased::<G, PLANES>::ALPHABET,
            read: |typed| Ok(Arc::new(Board::read(&Erased::<G, PLANES>(PhantomData), typed)?)),
        }
    }
}

/// A [`BoardGame`] as a [`Board`] sees it.
struct Erased<G, const PLANES: usize>(PhantomData<fn() -> G>);

impl<G: BoardGame<PLANES>, const PLANES: usize> Erased<G, PLANES> {
    const ALPHABET: Alphabet = Alphabet { symbols: G::SYMBOLS, is_doubled: G::DOUBLED };

    /// The listing of one position's moves cannot be stopped, and on a huge board it may take hours.
    fn require_fit(board: &Board) -> Result<(), Stop> {
        if G::IS_UNIVERSAL || board.width() * board.height() <= 1 << 16 {
            Ok(())
        } else {
            Err(Stop::Limit("this game is limited to boards of 65,536 cells"))
        }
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
        let evaluator = tables.reused(fits, || Evaluator::new(OnGrid::new(width, height), job));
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
        let grid = Grid::<Long>::new(board.width(), board.height());
        let bytes_each = (COPIES * board.width() * board.height()) as u64;
        let memory = job.empty_reservation();
        let mut moves = Ok(Vec::new());
        G::moves(&grid, &board.planes(), player, |played, next| {
            if let Ok(list) = &mut moves {
                match job.check().and_then(|()| memory.grow(bytes_each)) {
                    Ok(()) => list.push((played, board.with_planes(&next))),
                    Err(stop) => moves = Err(stop),
                }
            }
        });
        moves
    }

    fn live_part(&self, board: &Board) -> Board {
        let grid = Grid::new(board.width(), board.height());
        let planes = board.planes();
        let mut live = Long::default();
        G::regions(&grid, &planes, |region| live = live.or(&region));
        board.with_planes(&planes.map(|plane| plane.and(&live)))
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
        if Grid::<u64>::fits(width, height) {
            Self::values_in::<u64>(boards, tables, store, job)
        } else if Grid::<u128>::fits(width, height) {
            Self::values_in::<u128>(boards, tables, store, job)
        } else if let Some(values) = G::large_values(boards, tables, store, job) {
            values
        } else {
            Self::values_in::<Long>(boards, tables, store, job)
        }
    }
}

pub(crate) struct OnGrid<G, B, const PLANES: usize> {
    pub(crate) grid: Grid<B>,
    game: PhantomData<fn() -> G>,
}

impl<G: BoardGame<PLANES>, B: Cells, const PLANES: usize> OnGrid<G, B, PLANES> {
    pub(crate) fn new(width: usize, height: usize) -> Self {
        Self { grid: Grid::new(width, height), game: PhantomData }
    }

    /// One of the symmetric forms of a part that starts at the board's corner. Only its outline is
    /// turned every way to choose, so a part with a symmetric outline may be stored more than once.
    #[inline(always)]
    fn folded(&self, mut part: [B; PLANES], mut bounds: Bounds) -> ([B; PLANES], Sign) {
        let (grid, mut sign) = (&self.grid, Sign::Plus);
        match G::SYMMETRY {
            // Large parts seldom recur turned, and turning them is slow.
            _ if B::WORD_BITS.is_none() => {}
            Symmetry::None => {}
            Symmetry::FacingSides => {
                let mut turned = part.clone();
                turned.iter_mut().for_each(|plane| *plane = grid.turned(plane, bounds));
                Self::exchange(&mut turned);
                return if turned < part { (turned, Sign::Minus) } else { (part, sign) };
            }
            Symmetry::Square(transposed_sign) => {
                let outline = G::PLAYER_PLANES
                    .map_or(part[0].clone(), |[left, right]| part[left].or(&part[right]));
                let mut least = self.least_mirror_image(&outline, bounds);
                // Of a part and its transpose, the wider is used where it fits.
                if bounds.rows >= bounds.columns && bounds.rows <= grid.width {
                    let across = Bounds { columns: bounds.rows, rows: bounds.columns, ..bounds };
                    let transposed = self.least_mirror_image(&grid.transposed(&outline), across);
                    if bounds.rows > bounds.columns || transposed < least {
                        part.iter_mut().for_each(|plane| *plane = grid.transposed(plane));
                        (least, bounds, sign) = (transposed, across, transposed_sign);
                    }
                }
                let (image, flip, turn) = least;
                if PLANES == 1 {
                    part[0] = image;
                } else {
                    part.iter_mut()
                        .filter(|_| flip)
                        .for_each(|plane| *plane = grid.flipped(plane, bounds.rows));
                    part.iter_mut()
                        .filter(|_| turn)
                        .for_each(|plane| *plane = grid.turned(plane, bounds));
                }
            }
        }
        if G::SYMMETRY != Symmetry::FacingSides
            && G::PLAYER_PLANES.is_some_and(|[left, right]| part[left] > part[right])
        {
            Self::exchange(&mut part);
            sign = if sign == Sign::Plus { Sign::Minus } else { Sign::Plus };
        }
        (part, sign)
    }

    /// The image, whether it is flipped, and whether it is then turned.
    #[inline(always)]
    fn least_mirror_image(&self, set: &B, bounds: Bounds) -> (B, bool, bool) {
        let lesser = |image: B, flip: bool| {
            let turned = self.grid.turned(&image, bounds);
            let turn = turned < image;
            (image.min(turned), flip, turn)
        };
        let (straight, flipped) =
            (lesser(set.clone(), false), lesser(self.grid.flipped(set, bounds.rows), true));
        if flipped.0 < straight.0 { flipped } else { straight }
    }

    #[inline(always)]
    fn exchange(part: &mut [B; PLANES]) {
        if let Some([left, right]) = G::PLAYER_PLANES {
            part.swap(left, right);
        }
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
        mut visit: impl FnMut(Self::Position),
    ) {
        G::moves(&self.grid, position, player, |_, next| visit(next));
    }

    #[inline]
    fn parts(
        &self,
        mut position: Self::Position,
        mut visit: impl FnMut(Self::Position, Sign),
    ) -> i64 {
        let free_moves = G::take_free_moves(&self.grid, &mut position);
        G::regions(&self.grid, &position, |region| {
            let bounds = self.grid.bounds(&region);
            let mut part = position.clone();
            part.iter_mut().for_each(|plane| *plane = plane.and(&region).lowered(bounds.corner));
            let (part, sign) = self.folded(part, bounds);
            visit(part, sign);
        });
        free_moves
    }

    #[inline]
    fn mobility(&self, position: &Self::Position, player: Player) -> u32 {
        G::mobility(&self.grid, position, player)
    }

    fn heap_bytes(position: &Self::Position) -> usize {
        position.iter().map(Cells::heap_bytes).sum()
    }
}
