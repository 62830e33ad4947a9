//! A part as it looks once it is turned, and perhaps mirrored, and the way back from there.
//!
//! Turning and mirroring reorder the pieces of a kind. For the high kinds that is the same in all groups
//! of a row. For the low kind it differs from place to place, and is listed beforehand.

use arrayvec::ArrayVec;
use hissho_job::with_simd;
use hissho_retrograde::Lanes;

use super::Digit;
use super::captures::Victims;
use super::king::{KingLanding, KingMoves};
use crate::board::{Bitboard, BySide, Side, Square, bit, squares};
use crate::index::Index;
use crate::index::layouts::{Layouts, MAX_PIECES};
use crate::index::numbering::{KingPair, Part};
use crate::index::owners::Owners;
use crate::index::placement::Placement;

pub(super) struct View<'a, S> {
    kings: BySide<Square>,
    is_mirrored: bool,
    /// The king's moves that lead to a stored part.
    pub(super) king_moves: Vec<KingMoves<'a>>,
    pub(super) victims: Victims,
    /// The swaps that give the low pieces back the numbers that they had before the board was turned.
    low_swaps: Vec<LowSwap<S>>,
}

/// An exchange of the numbers of two low pieces, in some of the places.
struct LowSwap<S> {
    pieces: (u8, u8),
    /// For each place: all lanes if they are exchanged there, and otherwise none.
    gates: Vec<S>,
}

/// The kings and the high pieces of one row in a view.
pub(super) struct ViewRow {
    pub(super) placement: Placement,
    pub(super) occupied: Bitboard,
    /// Its first group in the plan's part. A mirrored view's row has none there.
    pub(super) start: u64,
    /// The pairs of pieces that exchanged their numbers on the way here, in turn.
    swaps: ArrayVec<(u8, u8), { 2 * MAX_PIECES }>,
}

/// What a `layout` becomes in a view. `swap` is told of each two pieces that exchange their numbers.
#[inline]
pub(super) fn view_layout(
    kind: &Layouts,
    mut layout: u32,
    is_mirrored: bool,
    mut swap: impl FnMut(u8, u8),
) -> u32 {
    let symmetries = [&kind.turned, &kind.mirrored];
    for images in &symmetries[..1 + usize::from(is_mirrored)] {
        for (piece, other) in kind.swaps(images, layout) {
            if piece != other {
                swap(piece, other);
            }
        }
        layout = images.layouts[layout as usize];
    }
    layout
}

impl<'a, S: Lanes> View<'a, S> {
    /// The view with these `kings`, and its mirror image if the king has moves that need it.
    /// `unturned` has the low layout of each place before the board was turned.
    pub(super) fn both(
        index: &'a Index<S>,
        kings: BySide<Square>,
        is_mirrored: bool,
        unturned: &[u32],
    ) -> ArrayVec<Self, 2> {
        let shape = index.rules.shape;
        let mut stored = 0;
        let mut mirrored = 0;
        for to in squares(index.rules.king_steps(Side::Gote, kings[Side::Gote])) {
            match index.numbering.pair(BySide::new(kings[Side::Sente], to)) {
                KingPair::Absent => {}
                KingPair::Stored(_) => stored |= bit(to),
                KingPair::Mirrored => mirrored |= bit(shape.mirrored(to)),
            }
        }
        let mut views = ArrayVec::new();
        views.push(Self::new(index, kings, is_mirrored, stored, unturned));
        if mirrored != 0 {
            let image = kings.map(|king| shape.mirrored(king));
            views.push(Self::new(index, image, !is_mirrored, mirrored, unturned));
        }
        views
    }

    fn new(
        index: &'a Index<S>,
        kings: BySide<Square>,
        is_mirrored: bool,
        king_targets: Bitboard,
        unturned: &[u32],
    ) -> Self {
        let low = index.low();
        let numbers = low.hand_of(low.all_in_hand());
        let mut low_swaps = Vec::new();
        for piece in numbers.clone() {
            for other in piece + 1..numbers.end {
                low_swaps.push(LowSwap { pieces: (piece, other), gates: Vec::new() });
            }
        }

        let mut layouts = Vec::new();
        for &layout in unturned {
            // For each piece of the view: its number before. The swaps sort these.
            let mut former: Vec<u8> = numbers.clone().collect();
            let swap = |piece: u8, other: u8| former.swap(piece.into(), other.into());
            layouts.push(view_layout(low, layout, is_mirrored, swap));
            for LowSwap { pieces: (piece, other), gates } in &mut low_swaps {
                let is_swapped = former[usize::from(*other)] == *piece;
                if is_swapped {
                    former.swap((*piece).into(), (*other).into());
                }
                gates.push(if is_swapped { !S::EMPTY } else { S::EMPTY });
            }
        }

        let king_moves = KingMoves::all(index, kings, king_targets, &layouts);
        Self { kings, is_mirrored, king_moves, victims: Victims::new(index, &layouts), low_swaps }
    }

    /// About its memory.
    pub(super) fn bytes(&self) -> usize {
        let of_moves = self.king_moves.iter().map(KingMoves::bytes);
        let of_swaps = self.low_swaps.iter().map(|swap| size_of_val(&swap.gates[..]));
        of_moves.chain(of_swaps).sum::<usize>() + self.victims.bytes()
    }

    /// The row with this `placement`, as the view has it.
    #[inline]
    pub(super) fn row(&self, index: &Index<S>, part: &Part, mut placement: Placement) -> ViewRow {
        placement.kings = self.kings;
        let mut swaps = ArrayVec::new();
        for kind in index.high_kinds() {
            let layout = placement.layout_mut(kind);
            let swap = |piece, other| swaps.push((piece, other));
            *layout = view_layout(kind, *layout, self.is_mirrored, swap);
        }
        let start = part.row_start(&index.layouts, &placement);
        ViewRow { placement, occupied: index.occupied(&placement), start, swaps }
    }

    /// Where each of the king's moves leads from `row`.
    #[inline(always)]
    pub(super) fn king_landings(
        &self,
        index: &Index<S>,
        row: &ViewRow,
        landings: &mut Vec<KingLanding>,
    ) {
        landings.clear();
        for moves in &self.king_moves {
            moves.list_landings(index, &row.placement, row.occupied, landings);
        }
    }

    /// Numbers the pieces of `sets`, which are at these `places` of `row`, as before the board was turned.
    #[inline(always)]
    pub(super) fn renumber(
        &self,
        owners: &Owners<S>,
        row: &ViewRow,
        sets: &mut [S],
        places: &[Digit],
        spare: &mut [S],
    ) {
        for low_swap in &self.low_swaps {
            let gates = &low_swap.gates[..];
            for (gate, &place) in spare.iter_mut().zip(places) {
                *gate = gates[usize::from(place)];
            }
            let (piece, other) = low_swap.pieces;
            let swap = owners.swap(piece, other);
            with_simd(
                #[inline(always)]
                || swap.apply_within(sets, spare),
            );
        }
        for &(piece, other) in row.swaps.iter().rev() {
            let swap = owners.swap(piece, other);
            with_simd(
                #[inline(always)]
                || swap.apply_to_all(sets),
            );
        }
    }
}
