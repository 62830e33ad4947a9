//! The king's moves. Each leads to another part, whose rows leave out other squares, so every group
//! looks up its own place there.

use arrayvec::ArrayVec;
use hissho_retrograde::Lanes;

use super::Digit;
use super::captures::Captures;
use crate::board::{Bitboard, BySide, Side, Square, bit, squares};
use crate::index::Index;
use crate::index::numbering::Part;
use crate::index::placement::Placement;

/// The moves that are looked up in one pass over a row's groups.
pub(super) const MOVES_AT_ONCE: usize = 4;

/// The place for a group that has a low piece on the king's new square.
const BLOCKED: Digit = Digit::MAX;

/// Up to [`MOVES_AT_ONCE`] moves of the king.
pub(super) struct KingMoves<'a> {
    moves: ArrayVec<KingMove<'a>, MOVES_AT_ONCE>,
    /// For each place and move: the later place, or [`BLOCKED`].
    places: Vec<[Digit; MOVES_AT_ONCE]>,
}

struct KingMove<'a> {
    to: Square,
    part: &'a Part,
    /// The later place for each of the places that have a low piece in hand.
    places_with_hand: Vec<Digit>,
}

/// Where a move of the king leads from one row.
pub(super) struct KingLanding {
    /// The first group of the later row.
    pub(super) start: usize,
    /// The number of the high piece that it takes.
    pub(super) victim: Option<u8>,
}

impl<'a> KingMoves<'a> {
    /// The moves of Gote's king to `targets`. `layouts` has the low layout of each place.
    pub(super) fn all<S: Lanes>(
        index: &'a Index<S>,
        kings: BySide<Square>,
        targets: Bitboard,
        layouts: &[u32],
    ) -> Vec<Self> {
        let targets: Vec<Square> = squares(targets).collect();
        let moves_to = |targets| Self::new(index, kings[Side::Sente], targets, layouts);
        targets.chunks(MOVES_AT_ONCE).map(moves_to).collect()
    }

    fn new<S: Lanes>(
        index: &'a Index<S>,
        sentes_king: Square,
        targets: &[Square],
        layouts: &[u32],
    ) -> Self {
        let low = index.low();
        let mut moves = ArrayVec::new();
        let mut places = vec![[BLOCKED; MOVES_AT_ONCE]; layouts.len()];
        for (number, &to) in targets.iter().enumerate() {
            let part = index.numbering.part(BySide::new(sentes_king, to));
            let mut places_with_hand = Vec::new();
            for (later, &layout) in places.iter_mut().zip(layouts) {
                if low.occupied[layout as usize] & bit(to) == 0 {
                    later[number] = part.low_offset(layout) as Digit;
                }
                if !low.hand_of(layout).is_empty() {
                    places_with_hand.push(later[number]);
                }
            }
            moves.push(KingMove { to, part, places_with_hand });
        }
        Self { moves, places }
    }

    /// About its memory.
    pub(super) fn bytes(&self) -> usize {
        2 * size_of_val(&self.places[..])
    }

    /// Appends where each move leads from the row with this `placement`.
    #[inline(always)]
    pub(super) fn list_landings<S: Lanes>(
        &self,
        index: &Index<S>,
        placement: &Placement,
        occupied: Bitboard,
        landings: &mut Vec<KingLanding>,
    ) {
        for &KingMove { to, part, .. } in &self.moves {
            let mut start = part.row_start(&index.layouts, placement);
            let victim = if occupied & bit(to) == 0 { None } else { index.piece_on(placement, to) };
            if let Some(victim) = victim {
                start = part.with_taken(start, victim, placement);
            }
            let victim = victim.map(|victim| victim.number);
            landings.push(KingLanding { start: start as usize, victim });
        }
    }

    /// Adds to `sets`, which are at these `places`, the lanes that the `later` row of some move has.
    #[inline(never)]
    pub(super) fn add_to<S: Lanes>(
        &self,
        sets: &mut [S],
        places: &[Digit],
        later: [&[S]; MOVES_AT_ONCE],
    ) {
        let later = later.map(|row| &row[..self.places.len()]);
        let empty = S::EMPTY;
        let nothing = std::hint::black_box(&empty);
        for (set, &place) in sets.iter_mut().zip(places) {
            let mut lanes = *set;
            for (row, later_place) in later.iter().zip(self.places[usize::from(place)]) {
                lanes = lanes | set_at(row, later_place, nothing);
            }
            *set = lanes;
        }
    }

    /// Adds to `captures` what the move `number` reaches in the row `later` if it takes a low piece.
    #[inline(never)]
    pub(super) fn take_low_pieces<S: Lanes>(
        &self,
        number: usize,
        later: &[S],
        captures: &mut Captures<S>,
    ) {
        let KingMove { to, places_with_hand, .. } = &self.moves[number];
        let empty = S::EMPTY;
        let nothing = std::hint::black_box(&empty);
        for (set, &place) in captures.on(*to).iter_mut().zip(places_with_hand) {
            *set = *set | set_at(later, place, nothing);
        }
    }
}

/// Which places are blocked cannot be predicted. Choosing between two addresses needs no branch, as
/// long as the compiler cannot see that `nothing` is the empty set.
#[inline(always)]
fn set_at<S: Lanes>(row: &[S], place: Digit, nothing: &S) -> S {
    *row.get(usize::from(place)).unwrap_or(nothing)
}
