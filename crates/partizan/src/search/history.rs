//! What one thread has learnt from the search so far.

use hissho_values::Player;

const BITS: u32 = 13;
/// How much of its record a move loses each time that it is listed in a position that is won.
const FORGETTING: f32 = 0.03;
/// What a perfect record adds to the prospects of a move.
const WEIGHT_OF_RECORD: f32 = 200.0;

/// Where a move's two records are: the one for any depth, and the one for its own.
#[derive(Clone, Copy)]
pub(super) struct MoveKey([u16; 2]);

impl MoveKey {
    #[inline]
    pub(super) fn new(signature: u64, mover: Player, depth: usize) -> Self {
        const SCRAMBLE: u64 = 0x9E37_79B9_7F4A_7C15;
        let folded =
            (signature ^ (signature >> 32)).wrapping_add(mover as u64).wrapping_mul(SCRAMBLE);
        let at_depth = folded.wrapping_add(SCRAMBLE.wrapping_mul(depth as u64 + 1).rotate_left(17));
        Self([folded, at_depth].map(|hash| (hash >> (u64::BITS - BITS)) as u16))
    }
}

/// How a move did in a position that its player won.
#[derive(Clone, Copy)]
pub(super) enum Showing {
    Won,
    Failed,
    Untried,
}

pub(super) struct History {
    /// From -1 for a move that always fails to 1 for one that always wins.
    records: Box<[f32; 1 << BITS]>,
    /// By depth, about how many sums it takes to settle one.
    typical_work: Vec<f32>,
}

impl History {
    pub(super) fn new() -> Self {
        Self { records: Box::new([0.0; 1 << BITS]), typical_work: Vec::new() }
    }

    /// What to add to the prospects of a move.
    #[inline]
    pub(super) fn bonus(&self, MoveKey([anywhere, at_depth]): MoveKey) -> i32 {
        let records = self.records[usize::from(anywhere)] + self.records[usize::from(at_depth)];
        (records * WEIGHT_OF_RECORD) as i32
    }

    #[inline]
    pub(super) fn record(&mut self, MoveKey(places): MoveKey, showing: Showing) {
        // Not 0, as records that shrank for ever would become slow to compute with.
        const NEUTRAL: f32 = 1e-6;
        let target = match showing {
            Showing::Won => 1.0,
            Showing::Failed => -1.0,
            Showing::Untried => NEUTRAL,
        };
        for place in places {
            let record = &mut self.records[usize::from(place)];
            *record += FORGETTING * (target - *record);
        }
    }

    /// Until something has been settled at a depth, it is taken to be hard.
    #[inline]
    pub(super) fn typical_work(&self, depth: usize) -> f32 {
        self.typical_work.get(depth).copied().filter(|&work| work > 0.0).unwrap_or(f32::MAX)
    }

    #[inline]
    pub(super) fn record_work(&mut self, depth: usize, work: u64) {
        if self.typical_work.len() <= depth {
            self.typical_work.resize(depth + 1, 0.0);
        }
        let typical = &mut self.typical_work[depth];
        let weight = if *typical == 0.0 { 1.0 } else { FORGETTING };
        *typical += weight * (work as f32 - *typical);
    }
}
