//! Domineering's counting bound, a whole board at a time. `docs/cgt-proofs.md` proves it, and
//! defines its words: run, weight, block, safe domino, shift, fork and item.
//!
//! The code is written for Left. For Right, `Axes` exchanges the rows and the columns. A vertical
//! pair of squares, whether a domino or a block's outer column, is known by its top square.

use crate::cells::Cells;
use crate::grid::{Direction, Grid};
use crate::margins::Margins;

/// A board as Left sees it, or as Right does.
pub(super) struct Axes<'a, B, const IS_LEFT: bool> {
    pub(super) grid: &'a Grid<B>,
    /// Enough for `Grid::every_second` to cross the board.
    pub(super) rounds: u32,
}

/// The squares of weight 1 or more, and those of weight 2.
#[derive(Clone)]
struct Weights<B> {
    some: B,
    double: B,
}

/// The top squares of the blocks' outer columns, by the side on which their wall is.
struct Blocks<B> {
    west: B,
    east: B,
    squares: B,
}

/// For each of the gains 1 to 8, how many items gain at least that much.
type Tally = [u32; 8];

impl<B: Cells, const IS_LEFT: bool> Axes<'_, B, IS_LEFT> {
    const DOWN: Direction = if IS_LEFT { Direction::SOUTH } else { Direction::EAST };
    const EAST: Direction = if IS_LEFT { Direction::EAST } else { Direction::SOUTH };

    #[inline(always)]
    fn down(&self, set: &B) -> B {
        self.grid.shifted(set, Self::DOWN)
    }

    #[inline(always)]
    fn up(&self, set: &B) -> B {
        self.grid.shifted(set, Self::DOWN.back())
    }

    #[inline(always)]
    fn east(&self, set: &B) -> B {
        self.grid.shifted(set, Self::EAST)
    }

    #[inline(always)]
    fn west(&self, set: &B) -> B {
        self.grid.shifted(set, Self::EAST.back())
    }

    #[inline(always)]
    fn beside(&self, set: &B) -> B {
        self.east(set).or(&self.west(set))
    }

    /// Both squares of each pair.
    #[inline(always)]
    fn squares(&self, tops: &B) -> B {
        tops.or(&self.down(tops))
    }

    /// Every vertical pair within `set`.
    #[inline(always)]
    fn pairs(&self, set: &B) -> B {
        set.and(&self.up(set))
    }

    /// The first, third and later squares of each stretch of `set`, going in `direction`.
    #[inline(always)]
    fn alternate(&self, set: &B, direction: Direction) -> B {
        let starts = set.without(&self.grid.shifted(set, direction));
        self.grid.every_second(&starts, set, direction, self.rounds)
    }

    /// As many disjoint pairs as fit in `set`, taken from the top of each column.
    #[inline(always)]
    fn packed(&self, set: &B) -> B {
        self.alternate(&self.pairs(set), Self::DOWN)
    }

    /// What the player is sure of on a board with these free squares.
    #[inline(always)]
    pub(super) fn margins(&self, free: &B) -> Margins {
        let exposed = self.beside(free).and(free);
        let west_ends = exposed.without(&self.east(free));
        let east_ends = exposed.without(&self.west(free));
        // The second, fourth and later squares of each run, counted from each of its ends.
        let even_from_west = exposed.without(&self.alternate(&exposed, Self::EAST));
        let even_from_east = exposed.without(&self.alternate(&exposed, Self::EAST.back()));
        let weights = Weights {
            some: even_from_west.or(&even_from_east),
            double: even_from_west.and(&even_from_east),
        };

        let blocks = self.blocks(&west_ends, &east_ends);
        let safe = self.safe_dominoes(&free.without(&exposed), &free.without(&blocks.squares));
        let unpacked = free.without(&blocks.squares).without(&self.squares(&safe));
        let dominoes = self.packed(&unpacked);
        let in_dominoes = self.squares(&dominoes);
        let spare = unpacked.without(&in_dominoes);
        let near_items = self.beside(&in_dominoes.or(&blocks.squares));
        let shifts = self.shifts(&spare.and(&weights.some).without(&near_items), &safe);

        let touching = self.beside(&in_dominoes).and(&in_dominoes);
        let is_linked = touching.or(&self.up(&touching));

        let spare = spare.without(&shifts);
        let tops = dominoes.without(&near_items).without(&self.up(&exposed));
        let prongs = self.down(&self.down(&tops)).and(&spare);
        let prongs = prongs.without(&near_items).without(&self.beside(&shifts));
        let prongs = prongs.without(&self.east(&prongs));
        let forks = self.up(&self.up(&prongs));
        let dominoes = dominoes.without(&forks);

        // A spare square at the end of a run gives its weight to its neighbour.
        let spare = spare.without(&prongs);
        let beside_dead_end =
            self.east(&spare.and(&west_ends)).or(&self.west(&spare.and(&east_ends)));
        let raised = Weights {
            some: weights.some.clone(),
            double: weights.double.or(&beside_dead_end.and(&weights.some)),
        };
        let in_both_prongs = |set: &B| forks.and(set).and(&self.up(&self.up(set))).count();
        let from_forks = in_both_prongs(&raised.some) + in_both_prongs(&raised.double);

        let [top, bottom] = self.domino_weights(&dominoes, &blocks, &weights, &raised);
        let linked = by_gain(&dominoes.and(&is_linked), &top, &bottom);
        let mut lone = by_gain(&dominoes.without(&is_linked), &top, &bottom);
        lone[0] = lone[0].or(&shifts);
        lone[1] = lone[1].or(&shifts.and(&raised.double));
        let block_count = blocks.west.or(&blocks.east).count();
        let mut lone_tally = [block_count; 8];
        let mut linked_tally = [0; 8];
        for gain in 0..lone.len() {
            lone_tally[gain] += lone[gain].count();
            linked_tally[gain] = linked[gain].count();
        }

        let sure_moves = safe.or(&forks).count() as i32 - even_from_west.count() as i32;
        let whole_moves =
            |gain: u32| i64::from(sure_moves + (gain + from_forks).div_ceil(2) as i32);
        let [second, first] = gains(&lone_tally, &linked_tally);
        Margins { first: whole_moves(first) - 1, second: whole_moves(second) }
    }

    /// The blocks against a west wall, then those against an east wall that touch none of them.
    #[inline(always)]
    fn blocks(&self, west_ends: &B, east_ends: &B) -> Blocks<B> {
        let west = self.packed(west_ends);
        let west_outer = self.squares(&west);
        let west_inner = self.east(&west_outer);
        let too_near = west_inner.or(&self.east(&west_inner.or(&self.east(&west_inner))));
        let east = self.packed(&east_ends.without(&too_near));
        let east_outer = self.squares(&east);
        let squares = west_outer.or(&west_inner).or(&east_outer).or(&self.west(&east_outer));
        Blocks { west, east, squares }
    }

    /// A sheltered square that is left over should be at the end where it can be used. So a stretch
    /// with no `open` square below it is packed from the bottom.
    #[inline(always)]
    fn safe_dominoes(&self, sheltered: &B, open: &B) -> B {
        let pairs = self.pairs(sheltered);
        let lowest = pairs.without(&self.up(&self.up(open)));
        let from_bottom = self.grid.every_second(&lowest, &pairs, Self::DOWN.back(), self.rounds);
        from_bottom.or(&self.packed(&sheltered.without(&self.squares(&from_bottom))))
    }

    /// The `candidates` that become shifts: first above safe dominoes, then below the others.
    #[inline(always)]
    fn shifts(&self, candidates: &B, safe: &B) -> B {
        let above = candidates.and(&self.up(safe));
        let above = above.without(&self.east(&above));
        let unshifted = safe.without(&self.down(&above));
        let below = candidates.and(&self.down(&self.down(&unshifted)));
        let below = below.without(&above).without(&self.beside(&above));
        above.or(&below.without(&self.east(&below)))
    }

    /// The weights that count for the top and the bottom squares of `dominoes`, both marked on the
    /// top square. A domino that touches a block may gain no more than the block's outer column.
    #[inline(always)]
    fn domino_weights(
        &self,
        dominoes: &B,
        blocks: &Blocks<B>,
        plain: &Weights<B>,
        raised: &Weights<B>,
    ) -> [Weights<B>; 2] {
        let level_with_west = self.east(&self.east(&blocks.west));
        let level_with_east = self.west(&self.west(&blocks.east));
        let after_block = self.east(&blocks.squares);
        let before_block = self.west(&blocks.squares);
        // Where a block touches the top square but not the bottom one, or the other way round.
        let askew = |after: &B, before: &B| {
            after.without(&level_with_west).or(&before.without(&level_with_east))
        };
        let top_counts = dominoes.without(&askew(&self.up(&after_block), &self.up(&before_block)));
        let bottom_counts = dominoes.without(&askew(&after_block, &before_block));
        let beside_block = after_block.or(&before_block);
        let double = raised.double.without(&beside_block).or(&plain.double);
        [
            Weights { some: plain.some.and(&top_counts), double: double.and(&top_counts) },
            Weights {
                some: self.up(&plain.some).and(&bottom_counts),
                double: self.up(&double).and(&bottom_counts),
            },
        ]
    }

    /// How good the board looks for the player, by weights that were fitted to solved positions:
    /// one set for the player who has just moved, and one for the opponent.
    #[inline(always)]
    pub(super) fn prospects(&self, free: &B, weights: &[i32; 7]) -> i32 {
        let exposed = self.beside(free).and(free);
        let sheltered = free.without(&exposed);
        let west_ends = exposed.without(&self.east(free));
        let east_ends = exposed.without(&self.west(free));
        let moves = self.pairs(free);
        let safe_moves = self.packed(&sheltered);
        let moves_of_opponent = exposed.without(&self.alternate(&exposed, Self::EAST));
        let half_sheltered = moves.without(&self.pairs(&exposed)).without(&self.pairs(&sheltered));
        let counts = [
            safe_moves.count(),
            moves_of_opponent.count(),
            exposed.count(),
            moves.count(),
            self.pairs(&west_ends).count() + self.pairs(&east_ends).count(),
            half_sheltered.count(),
            west_ends.count(),
        ];
        let mut prospects = 0;
        for feature in 0..counts.len() {
            prospects += counts[feature] as i32 * weights[feature];
        }
        prospects
    }
}

/// For each of the gains 1 to 6, the dominoes that gain at least that much. A domino gains 2 and
/// the weights of its squares.
#[inline(always)]
fn by_gain<B: Cells>(dominoes: &B, top: &Weights<B>, bottom: &Weights<B>) -> [B; 6] {
    let both_weigh = top.some.and(&bottom.some);
    let one_is_double = top.double.or(&bottom.double);
    [
        dominoes.clone(),
        dominoes.clone(),
        dominoes.and(&top.some.or(&bottom.some)),
        dominoes.and(&both_weigh.or(&one_is_double)),
        dominoes.and(&both_weigh.and(&one_is_double)),
        dominoes.and(&top.double.and(&bottom.double)),
    ]
}

/// What the player gains when the opponent starts, and when the player does.
///
/// To take every second item of a sorted list is to take, for each gain, half of the items that
/// gain at least so much. So nothing need be sorted.
#[inline(always)]
fn gains(lone: &Tally, linked: &Tally) -> [u32; 2] {
    let in_threes = linked[0] / 3 * 3;
    let in_threes_but_best = linked[0].saturating_sub(1) / 3 * 3;
    let mut second = 0;
    let mut lone_first = 0;
    let mut linked_first = 0;
    for gain in 0..lone.len() {
        let lone = lone[gain];
        let linked = linked[gain];
        // The linked items that are left over from the threes count as one lone item.
        let with_leftover = lone + u32::from(linked > in_threes);
        second += linked / 3 + with_leftover / 2;
        lone_first += linked / 3 + with_leftover.div_ceil(2);
        let but_best = linked.saturating_sub(1);
        linked_first += linked.div_ceil(3);
        linked_first += (lone + u32::from(but_best > in_threes_but_best)) / 2;
    }
    [second, lone_first.max(linked_first)]
}
