//! How pieces move, as offsets and as tables of attacked squares.

use crate::board::{Bitboard, MAX_SQUARES, Shape, Side, Square, bit, squares};

/// How a piece moves, in offsets `[right, forward]` as its owner sees them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Movement {
    /// Taken once, jumping over whatever lies between.
    pub(crate) steps: Vec<[i8; 2]>,
    /// Repeated until a piece or the edge is met.
    pub(crate) slides: Vec<[i8; 2]>,
}

impl Movement {
    pub(crate) fn king() -> Self {
        let around = (-1..=1).flat_map(|right| (-1..=1).map(move |forward| [right, forward]));
        Self { steps: around.filter(|&step| step != [0, 0]).collect(), slides: Vec::new() }
    }

    pub(crate) fn is_own_mirror_image(&self) -> bool {
        let closed = |list: &Vec<[i8; 2]>| {
            list.iter().all(|&[right, forward]| list.contains(&[-right, forward]))
        };
        closed(&self.steps) && closed(&self.slides)
    }
}

/// A [`Movement`] worked out for one board and one side.
#[derive(Clone, Debug)]
pub(crate) struct Reach {
    /// For each square: where the steps lead from it.
    steps: [Bitboard; MAX_SQUARES],
    /// For each slide and square: the squares along it, to the edge of the board.
    rays: Vec<[Bitboard; MAX_SQUARES]>,
    /// The squares on which the piece may stand.
    pub(crate) allowed: Bitboard,
}

impl Reach {
    pub(crate) fn new(movement: &Movement, shape: Shape, side: Side, may_be_stuck: bool) -> Self {
        let mut steps = [0; MAX_SQUARES];
        let mut rays = vec![[0; MAX_SQUARES]; movement.slides.len()];
        for from in 0..shape.area() {
            for &step in &movement.steps {
                if let Some(to) = shape.step(from, side, step) {
                    steps[usize::from(from)] |= bit(to);
                }
            }
            for (ray, &slide) in rays.iter_mut().zip(&movement.slides) {
                let mut last = from;
                while let Some(next) = shape.step(last, side, slide) {
                    ray[usize::from(from)] |= bit(next);
                    last = next;
                }
            }
        }
        let mut reach = Self { steps, rays, allowed: 0 };
        reach.allowed = shape.select(|square| may_be_stuck || reach.attacks(square, 0) != 0);
        reach
    }

    pub(crate) fn slides(&self) -> bool {
        !self.rays.is_empty()
    }

    /// Each square that can be reached from `from`, with the squares that must be empty for that. One
    /// that can be reached in two ways comes twice.
    pub(crate) fn paths(&self, from: Square) -> Vec<(Square, Bitboard)> {
        let from = usize::from(from);
        let mut paths = Vec::from_iter(squares(self.steps[from]).map(|to| (to, 0)));
        for ray in &self.rays {
            for to in squares(ray[from] & !self.steps[from]) {
                paths.push((to, ray[from] & !ray[usize::from(to)] & !bit(to)));
            }
        }
        paths
    }

    /// The squares attacked from `from`, whoever stands on them.
    #[inline]
    pub(crate) fn attacks(&self, from: Square, occupied: Bitboard) -> Bitboard {
        // The remainder changes nothing, but saves a bounds check.
        let from = usize::from(from) % MAX_SQUARES;
        let mut attacked = self.steps[from];
        for ray in &self.rays {
            // A slide ends on the nearest blocker: the highest if the ray runs to lower squares, and
            // else the lowest. That blocker's own ray is the squares behind it.
            let blockers = ray[from] & occupied;
            let behind = if blockers == 0 {
                0
            } else if blockers >> from == 0 {
                ray[blockers.ilog2() as usize]
            } else {
                ray[blockers.trailing_zeros() as usize]
            };
            attacked |= ray[from] & !behind;
        }
        attacked
    }
}
