//! Unmoves. The board is turned first, so that Sente is the player who has just moved and every
//! earlier position is already the way round in which it is stored.

use arrayvec::ArrayVec;
use hissho_retrograde::Lanes;

use super::layouts::{Layouts, Spot, spot};
use super::numbering::{KingPair, Part};
use super::placement::{Placement, Standing};
use super::row::{Entry, Row};
use super::{Index, MAX_PIECES};
use crate::board::{Bitboard, Piece, Side, Square, bit, squares};

/// A kind that Sente may just have captured, with the number of its first piece in hand. No unmove on
/// the board and no mirroring changes that number.
type Captured<'a> = (&'a Layouts, u8);

struct Unmover<'a, S, V> {
    index: &'a Index<S>,
    /// The positions have no moves, so a pawn drop may not have made them.
    mated: bool,
    row: Row<S>,
    /// Of the kinds other than the low one.
    captured: ArrayVec<Captured<'a>, MAX_PIECES>,
    /// The entries in which the piece at hand is Sente's. Here `occupied` has every square from which
    /// the low pieces keep it from having come.
    movers: Vec<Entry<S>>,
    /// The same, with a low piece put back on its square.
    capturers: Vec<Entry<S>>,
    visit: V,
}

impl<S: Lanes> Index<S> {
    pub(super) fn unmove(&self, mut groups: &[(u64, S)], mated: bool, visit: impl FnMut(u64, S)) {
        let (row, captured) = (Row::new(), ArrayVec::new());
        let mut unmover = Unmover {
            index: self,
            mated,
            row,
            captured,
            movers: Vec::new(),
            capturers: Vec::new(),
            visit,
        };
        while !groups.is_empty() {
            groups = &groups[self.take_turned_row(groups, &mut unmover.row)..];
            unmover.take_back_all();
        }
    }

    /// Where Sente's `piece` may have come from as it is, or else by promoting.
    #[inline]
    fn origins(&self, piece: Standing<'_>, by_promoting: bool, occupied: Bitboard) -> Bitboard {
        let earlier =
            |side| Piece { promoted: piece.promoted && !by_promoting, ..piece.owned_by(side) };
        let choices = self.rules.promotion_choices(earlier(Side::Sente), piece.square);
        // Gote's piece moves exactly against Sente's.
        self.rules.reach(earlier(Side::Gote)).attacks(piece.square, occupied)
            & !occupied
            & choices[usize::from(by_promoting)]
    }

    /// Where `side` may not drop this kind if that gives mate: the squares that give check.
    #[inline]
    pub(super) fn banned_drop_squares(
        &self,
        kind: &Layouts,
        side: Side,
        placement: &Placement,
        occupied: Bitboard,
    ) -> Bitboard {
        if !kind.no_drop_mate {
            return 0;
        }
        let backwards = Piece { side: !side, kind: kind.kind, promoted: false };
        self.rules.reach(backwards).attacks(placement.kings[!side as usize], occupied)
    }

    #[inline]
    fn captured<'a>(&self, kind: &'a Layouts, layout: u32, set: S) -> Option<Captured<'a>> {
        let held = kind.hand_of(layout).next()?;
        (!(set & self.owners.sente(held)).is_empty()).then_some((kind, held))
    }
}

impl<'a, S: Lanes, V: FnMut(u64, S)> Unmover<'a, S, V> {
    fn take_back_all(&mut self) {
        let (index, placement, lanes) = (self.index, self.row.placement, self.row.all_lanes());
        let (part, occupied) = (index.numbering.part(placement.kings), index.occupied(&placement));
        let start = part.row_start(&index.layouts, &placement);
        self.captured.clear();
        self.captured.extend(
            index.layouts[1..]
                .iter()
                .filter_map(|kind| index.captured(kind, placement.layout(kind), lanes)),
        );
        for kind in &index.layouts[1..] {
            for piece in kind.standing(placement.layout(kind)) {
                if !(lanes & index.owners.sente(piece.number)).is_empty() {
                    self.take_back_piece(piece, part, start, occupied);
                }
            }
        }
        for place in 0..self.row.entries.len() {
            self.take_back_low_pieces(self.row.entries[place], part, start, occupied);
        }
        self.take_back_king_moves(part.symmetric);
    }

    #[inline]
    fn take_back_piece(
        &mut self,
        piece: Standing<'a>,
        part: &Part,
        start: u64,
        occupied: Bitboard,
    ) {
        let (index, kind, placement) = (self.index, piece.kind, self.row.placement);
        let earlier = |origin: Spot| {
            let (layout, number) = kind.change(placement.layout(kind), piece.number, origin);
            let start = part.changed(start, kind, placement.layout(kind), layout);
            (layout, start, move |set: S| index.owners.renumbered(set, piece.number, number))
        };
        self.row.select(index.owners.sente(piece.number), &mut self.movers);
        if index.rules.drops && !piece.promoted {
            let (_, start, renumber) = earlier(kind.hand);
            for entry in &self.movers {
                if !self.mated
                    || index.banned_drop_squares(
                        kind,
                        Side::Sente,
                        &placement,
                        occupied | entry.occupied,
                    ) & bit(piece.square)
                        == 0
                {
                    (self.visit)(start + part.low_offset(entry.layout), renumber(entry.set));
                }
            }
        }
        for &by_promoting in &[false, true][..1 + usize::from(piece.promoted)] {
            let origins = index.origins(piece, by_promoting, occupied);
            if kind.slides {
                for entry in &mut self.movers {
                    entry.occupied = !index.origins(
                        piece,
                        by_promoting,
                        occupied | index.low().occupied[entry.layout as usize],
                    );
                }
            }
            if !by_promoting || kind.slides {
                self.restore_low_pieces(piece.square);
            }
            for from in squares(origins) {
                let (layout, start, renumber) =
                    earlier(spot(from, piece.promoted && !by_promoting));
                let layout_of = |other: &Layouts| {
                    if other.kind == kind.kind { layout } else { placement.layout(other) }
                };
                self.visit_row(part, start, [from, piece.square], layout_of, renumber);
            }
        }
    }

    fn take_back_king_moves(&mut self, symmetric: bool) {
        let (index, placement) = (self.index, self.row.placement);
        let ([king, enemy_king], mut as_is, mut mirrored) = (placement.kings, 0, 0);
        for from in squares(index.rules.around(king) & !index.occupied(&placement)) {
            let pair = index.numbering.pair([from, enemy_king]);
            let is_stored = matches!(pair, KingPair::Stored(_));
            as_is |= Bitboard::from(is_stored) << from;
            // A symmetric part holds both images, and nothing else would reach the second.
            if pair == KingPair::Mirrored
                || (is_stored && !symmetric && index.numbering.part([from, enemy_king]).symmetric)
            {
                mirrored |= bit(index.rules.shape.mirrored(from));
            }
        }
        self.take_back_king_from(as_is);
        if mirrored != 0 {
            index.mirror_row(&mut self.row);
            self.take_back_king_from(mirrored);
        }
    }

    fn take_back_king_from(&mut self, origins: Bitboard) {
        let (index, placement) = (self.index, self.row.placement);
        let [king, enemy_king] = placement.kings;
        self.movers.clone_from(&self.row.entries);
        self.restore_low_pieces(king);
        for from in squares(origins) {
            let part = index.numbering.part([from, enemy_king]);
            let start = part.row_start(&index.layouts, &placement);
            self.visit_row(part, start, [from, king], |kind| placement.layout(kind), |set| set);
        }
    }

    #[inline]
    fn restore_low_pieces(&mut self, square: Square) {
        let (index, low) = (self.index, self.index.low());
        self.capturers.clear();
        for entry in &self.movers {
            if let Some(captured) = index.captured(low, entry.layout, entry.set) {
                index.each_restored(captured, entry.layout, square, |layout, restore| {
                    self.capturers.push(Entry {
                        layout,
                        set: restore.applied(entry.set, &index.owners),
                        ..*entry
                    });
                });
            }
        }
    }

    /// Visits the row that starts at `start`, where the mover stands on `from`, and those in which a
    /// piece from Sente's hand was still Gote's, on `to`.
    #[inline(always)]
    fn visit_row(
        &mut self,
        part: &Part,
        start: u64,
        [from, to]: [Square; 2],
        layout_of: impl Fn(&Layouts) -> u32,
        renumber: impl Fn(S) -> S,
    ) {
        let index = self.index;
        let set_of = |entry: &Entry<S>| {
            renumber(if entry.occupied & bit(from) == 0 { entry.set } else { S::EMPTY })
        };
        for entries in [&self.movers, &self.capturers] {
            entries.iter().for_each(|entry| {
                (self.visit)(start + part.low_offset(entry.layout), set_of(entry))
            });
        }
        for &captured @ (kind, _) in &self.captured {
            index.each_restored(captured, layout_of(kind), to, |layout, restore| {
                let start = part.changed(start, kind, layout_of(kind), layout);
                for entry in &self.movers {
                    (self.visit)(
                        start + part.low_offset(entry.layout),
                        restore.applied(set_of(entry), &index.owners),
                    );
                }
            });
        }
    }

    #[inline]
    fn take_back_low_pieces(
        &mut self,
        entry: Entry<S>,
        part: &Part,
        start: u64,
        occupied: Bitboard,
    ) {
        let (index, low, placement) = (self.index, self.index.low(), &self.row.placement);
        let occupied = occupied | entry.occupied;
        for piece in low.standing(entry.layout) {
            let own = entry.set & index.owners.sente(piece.number);
            if own.is_empty() {
                continue;
            }
            let earlier = |origin: Spot| {
                let (layout, number) = low.change(entry.layout, piece.number, origin);
                (
                    layout,
                    start + part.low_offset(layout),
                    index.owners.renumbered(own, piece.number, number),
                )
            };
            let is_banned = || {
                self.mated
                    && index.banned_drop_squares(low, Side::Sente, placement, occupied)
                        & bit(piece.square)
                        != 0
            };
            if index.rules.drops && !piece.promoted && !is_banned() {
                let (_, group, set) = earlier(low.hand);
                (self.visit)(group, set);
            }
            let captured_low = index.captured(low, entry.layout, own);
            for &by_promoting in &[false, true][..1 + usize::from(piece.promoted)] {
                for from in squares(index.origins(piece, by_promoting, occupied)) {
                    let (layout, group, set) = earlier(spot(from, piece.promoted && !by_promoting));
                    (self.visit)(group, set);
                    let others = self
                        .captured
                        .iter()
                        .map(|&captured| (captured, placement.layout(captured.0)));
                    others.chain(captured_low.map(|captured| (captured, layout))).for_each(
                        |(captured, before)| {
                            index.each_restored(
                                captured,
                                before,
                                piece.square,
                                |after, restore| {
                                    (self.visit)(
                                        part.changed(group, captured.0, before, after),
                                        restore.applied(set, &index.owners),
                                    );
                                },
                            );
                        },
                    );
                }
            }
        }
    }
}

/// What putting a captured piece back does to the lanes.
#[derive(Clone, Copy)]
struct Restore {
    held: u8,
    number: u8,
}

impl Restore {
    #[inline(always)]
    fn applied<S: Lanes>(self, set: S, owners: &super::Owners<S>) -> S {
        owners.renumbered(owners.given_to_gote(set, self.held), self.held, self.number)
    }
}

impl<S: Lanes> Index<S> {
    /// Visits the layout for each form in which the captured piece may have stood on `square`.
    #[inline(always)]
    fn each_restored(
        &self,
        (kind, held): Captured<'_>,
        layout: u32,
        square: Square,
        mut visit: impl FnMut(u32, Restore),
    ) {
        for form in 0..kind.forms {
            let (layout, number) = kind.change(layout, held, spot(square, form == 1));
            visit(layout, Restore { held, number });
        }
    }
}
