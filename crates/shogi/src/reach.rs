use serde::{Deserialize, Serialize};

use crate::board::{Bitboard, MAX_SQUARES, Shape, Side, Square, bit};

/// How a piece moves, in offsets `[right, forward]` as its owner sees them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "`promoted.steps` or `promoted.slides`")]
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
    steps: [Bitboard; MAX_SQUARES],
    rays: Vec<[Bitboard; MAX_SQUARES]>,
    /// The squares on which the piece may stand.
    pub(crate) allowed: Bitboard,
}

impl Reach {
    pub(crate) fn new(movement: &Movement, shape: Shape, side: Side, may_be_stuck: bool) -> Self {
        let table = |targets: &dyn Fn(Square) -> Bitboard| {
            std::array::from_fn(|from| {
                if from < shape.area().into() { targets(from as Square) } else { 0 }
            })
        };
        let steps = table(&|from| {
            movement
                .steps
                .iter()
                .filter_map(|&step| shape.step(from, side, step))
                .fold(0, |set, to| set | bit(to))
        });
        let ray = |&slide: &[i8; 2]| {
            table(&|from| {
                std::iter::successors(Some(from), |&at| shape.step(at, side, slide))
                    .skip(1)
                    .map(bit)
                    .sum()
            })
        };
        let mut reach = Self { steps, rays: movement.slides.iter().map(ray).collect(), allowed: 0 };
        reach.allowed = shape.select(|square| may_be_stuck || reach.attacks(square, 0) != 0);
        reach
    }

    pub(crate) fn slides(&self) -> bool {
        !self.rays.is_empty()
    }

    /// The squares attacked from `from`, whoever stands on them.
    #[inline]
    pub(crate) fn attacks(&self, from: Square, occupied: Bitboard) -> Bitboard {
        let from = usize::from(from) % MAX_SQUARES;
        self.rays.iter().fold(self.steps[from], |attacked, ray| {
            let blockers = ray[from] & occupied;
            let behind = match blockers {
                0 => 0,
                _ if blockers >> from == 0 => ray[blockers.ilog2() as usize],
                _ => ray[blockers.trailing_zeros() as usize],
            };
            attacked | (ray[from] & !behind)
        })
    }
}
