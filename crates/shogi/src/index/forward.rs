//! Moves. The board is turned first, so that Gote is the player to move and every later position
//! is already the way round in which it is stored. An illegal move leads to a lane that is no
//! position and so is never open; only the ban on mating drops needs a test of its own.

use std::ops::ControlFlow;

use hissho_retrograde::Lanes;

use super::Index;
use super::layouts::{Layouts, spot};
use super::numbering::{KingPair, Part};
use super::placement::{Placement, Standing};
use crate::board::{Bitboard, Side, Square, bit, squares};

/// What to do with a checking drop that would be illegal if it gave mate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BannedDrops {
    /// Mated positions are closed, so such a drop to an open position is legal.
    Count,
    /// Mated positions are still open, so such a drop proves nothing.
    Skip,
}

struct Mover<'a, S, O> {
    index: &'a Index<S>,
    placement: &'a Placement,
    part: &'a Part,
    group: u64,
    occupied: Bitboard,
    open: O,
    /// The lanes for which no escape has been found yet.
    trapped: S,
}

impl<S: Lanes> Index<S> {
    pub(super) fn unable_to_move(&self, group: u64, candidates: S, open: impl Fn(u64) -> S) -> S {
        let placement = self.numbering.placement(group);
        let rules = &self.rules;
        if rules.win_by_capture
            && rules.around(placement.kings[0]) & !self.occupied(&placement) != 0
        {
            return S::EMPTY;
        }
        let trapped = self.trapped(group, candidates, BannedDrops::Skip, open);
        let holds_pawn =
            |kind: &Layouts| rules.kind(kind.kind).no_drop_mate && !placement.hand(kind).is_empty();
        if rules.win_by_capture || self.layouts.iter().any(holds_pawn) {
            return trapped.filter(|lane| !self.position(&placement, lane).has_move(rules));
        }
        trapped
    }

    pub(super) fn trapped(
        &self,
        group: u64,
        candidates: S,
        drops: BannedDrops,
        open: impl Fn(u64) -> S,
    ) -> S {
        let mut placement = self.numbering.placement(group);
        let mut trapped = self.turn(&mut placement, candidates);
        let mirrored = self.is_stored_mirrored(&placement);
        if mirrored {
            trapped = self.mirror(&mut placement, trapped);
        }
        let part = self.numbering.part(placement.kings);
        let (group, occupied) = (part.group(&self.layouts, &placement), self.occupied(&placement));
        let mut mover =
            Mover { index: self, placement: &placement, part, group, occupied, open, trapped };
        if mover.try_all(drops).is_break() {
            return S::EMPTY;
        }
        trapped = mover.trapped;
        if mirrored {
            trapped = self.mirror(&mut placement, trapped);
        }
        self.turn(&mut placement, trapped)
    }
}

impl<'a, S: Lanes, O: Fn(u64) -> S> Mover<'a, S, O> {
    /// Breaks as soon as every lane has an escape.
    #[inline]
    fn try_all(&mut self, drops: BannedDrops) -> ControlFlow<()> {
        // The king has moves in every lane, and any other piece in only half of them.
        self.try_king_moves()?;
        self.try_piece_moves()?;
        if self.index.rules.drops { self.try_drops(drops) } else { ControlFlow::Continue(()) }
    }

    #[inline]
    fn escape(&mut self, lanes: S) -> ControlFlow<()> {
        self.trapped = self.trapped & !lanes;
        if self.trapped.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    #[inline]
    fn piece_on(&self, square: Square) -> Option<Standing<'a>> {
        if self.occupied & bit(square) == 0 {
            return None;
        }
        let holds = |kind: &&Layouts| {
            kind.occupied[self.placement.layout(kind) as usize] & bit(square) != 0
        };
        let kind = self.index.layouts.iter().find(holds)?;
        let earlier =
            kind.spots(self.placement.layout(kind)).iter().filter(|&&at| at / 2 < square).count();
        // A captured piece loses its promotion, so its form is of no interest.
        Some(Standing { kind, number: kind.first + earlier as u8, square, promoted: false })
    }

    /// The lanes from which capturing `victim` leads into `after`. Gote's hand is the last.
    #[inline]
    fn before_capture(&self, after: S, victim: Standing<'_>) -> S {
        let (owners, held) = (&self.index.owners, victim.kind.last());
        owners.renumbered(owners.given_to_sente(after, held), held, victim.number)
    }

    #[inline]
    fn try_piece_moves(&mut self) -> ControlFlow<()> {
        let (index, placement) = (self.index, self.placement);
        let kings = bit(placement.kings[0]) | bit(placement.kings[1]);
        index.standing(placement).try_for_each(|piece| {
            let own = index.owners.of(Side::Gote, piece.number);
            if (self.trapped & own).is_empty() {
                return ControlFlow::Continue(());
            }
            let moving = piece.owned_by(Side::Gote);
            let targets = index.rules.reach(moving).attacks(piece.square, self.occupied) & !kings;
            let [staying, promoting] = index.rules.promotion_choices(moving, piece.square);
            squares(targets & staying)
                .try_for_each(|to| self.escape(own & self.open_after(piece, to, piece.promoted)))?;
            squares(targets & promoting)
                .try_for_each(|to| self.escape(own & self.open_after(piece, to, true)))
        })
    }

    /// The lanes from which moving `piece` to `to` leads to an open position.
    #[inline]
    fn open_after(&self, piece: Standing<'_>, to: Square, promoted: bool) -> S {
        let (kind, victim) = (piece.kind, self.piece_on(to));
        let (mut group, mut layout, mut number) =
            (self.group, self.placement.layout(kind), piece.number);
        if let Some(victim) = victim {
            if (self.trapped & self.index.owners.sente(victim.number)).is_empty() {
                return S::EMPTY;
            }
            let before = self.placement.layout(victim.kind);
            let (after, _) = victim.kind.change(before, victim.number, victim.kind.hand);
            group = self.part.changed(group, victim.kind, before, after);
            if victim.kind.kind == kind.kind {
                (layout, number) = (after, number - u8::from(victim.number < number));
            }
        }
        let (moved, new_number) = kind.change(layout, number, spot(to, promoted));
        let open = (self.open)(self.part.changed(group, kind, layout, moved));
        let open = self.index.owners.renumbered(open, new_number, number);
        victim.map_or(open, |victim| self.before_capture(open, victim))
    }

    #[inline]
    fn try_king_moves(&mut self) -> ControlFlow<()> {
        let index = self.index;
        let [enemy_king, king] = self.placement.kings;
        for to in squares(index.rules.around(king)) {
            let pair = index.numbering.pair([enemy_king, to]);
            if pair == KingPair::Absent {
                continue;
            }
            let mut later = Placement { kings: [enemy_king, to], ..*self.placement };
            let victim = self.piece_on(to);
            if let Some(Standing { kind, number, .. }) = victim {
                *later.layout_mut(kind) = kind.change(later.layout(kind), number, kind.hand).0;
            }
            if pair == KingPair::Mirrored {
                index.mirror(&mut later, S::EMPTY);
            }
            let mut open =
                (self.open)(index.numbering.part(later.kings).group(&index.layouts, &later));
            if pair == KingPair::Mirrored {
                open = index.mirror(&mut later, open);
            }
            self.escape(victim.map_or(open, |victim| self.before_capture(open, victim)))?;
        }
        ControlFlow::Continue(())
    }

    #[inline]
    fn try_drops(&mut self, drops: BannedDrops) -> ControlFlow<()> {
        let index = self.index;
        for kind in &index.layouts {
            let own = index.owners.of(Side::Gote, kind.last());
            if self.placement.hand(kind).is_empty() || (self.trapped & own).is_empty() {
                continue;
            }
            let mut targets = index.rules.shape.all() & !self.occupied;
            if drops == BannedDrops::Skip {
                targets &=
                    !index.banned_drop_squares(kind, Side::Gote, self.placement, self.occupied);
            }
            let before = self.placement.layout(kind);
            for to in squares(targets) {
                let (after, number) = kind.change(before, kind.last(), spot(to, false));
                let open = (self.open)(self.part.changed(self.group, kind, before, after));
                self.escape(own & index.owners.renumbered(open, number, kind.last()))?;
            }
        }
        ControlFlow::Continue(())
    }
}
