//! Moves. The board is turned first, so that Gote is the player to move and every later position
//! is already the way round in which it is stored. An illegal move leads to a lane that is no
//! position and so is never open; only the ban on mating drops needs a test of its own.

use hissho_retrograde::Lanes;

use super::Index;
use super::layouts::{Layouts, spot};
use super::numbering::{KingPair, Part};
use super::placement::{Placement, Standing};
use super::row::{Entry, Row};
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
    drops: BannedDrops,
    open: O,
}

/// What the moves of a row's pieces share.
#[derive(Clone, Copy)]
struct Scene<'a> {
    placement: Placement,
    part: &'a Part,
    start: u64,
    /// Without the low pieces.
    occupied: Bitboard,
}

impl<S: Lanes> Index<S> {
    pub(super) fn keep_unable_to_move(&self, groups: &mut Vec<(u64, S)>, open: impl Fn(u64) -> S) {
        let rules = &self.rules;
        groups.retain(|&(group, _)| {
            !rules.win_by_capture || {
                let placement = self.numbering.placement(group);
                rules.around(placement.kings[0]) & !self.occupied(&placement) == 0
            }
        });
        self.keep_trapped(groups, BannedDrops::Skip, open);
        groups.retain_mut(|(group, trapped)| {
            let placement = self.numbering.placement(*group);
            let holds_pawn = |kind: &Layouts| kind.no_drop_mate && !placement.hand(kind).is_empty();
            if rules.win_by_capture || self.layouts.iter().any(holds_pawn) {
                *trapped = trapped.filter(|lane| !self.position(&placement, lane).has_move(rules));
            }
            !trapped.is_empty()
        });
    }

    pub(super) fn keep_trapped(
        &self,
        groups: &mut Vec<(u64, S)>,
        drops: BannedDrops,
        open: impl Fn(u64) -> S,
    ) {
        let (mover, mut row, mut movers) =
            (Mover { index: self, drops, open }, Row::new(), Vec::new());
        let (mut first, mut kept) = (0, 0);
        while first < groups.len() {
            let length = self.take_turned_row(&groups[first..], &mut row);
            mover.remove_escapes(&mut row, &mut movers);
            if row.is_mirrored {
                self.mirror_row(&mut row);
            }
            self.turn_row(&mut row);
            for entry in &row.entries {
                groups[kept] = (groups[first + entry.source as usize].0, entry.set);
                kept += 1;
            }
            first += length;
        }
        groups.truncate(kept);
    }
}

impl<'a, S: Lanes, O: Fn(u64) -> S> Mover<'a, S, O> {
    /// Leaves in `row` the lanes that have no move to an open position.
    fn remove_escapes(&self, row: &mut Row<S>, movers: &mut Vec<Entry<S>>) {
        let (index, placement) = (self.index, row.placement);
        let part = index.numbering.part(placement.kings);
        let scene = Scene {
            placement,
            part,
            start: part.row_start(&index.layouts, &placement),
            occupied: index.occupied(&placement),
        };
        // The king has moves in every lane, and any other piece in only half of them.
        let needs_mirror = self.try_king_moves(row);
        for kind in &index.layouts[1..] {
            let layout = placement.layout(kind);
            let mut try_with = |number: u8, attempt: &dyn Fn(&mut [Entry<S>])| {
                let own = index.owners.of(Side::Gote, number);
                row.select(own, movers);
                if !movers.is_empty() {
                    attempt(movers);
                    for mover in movers.iter() {
                        let set = &mut row.entries[mover.source as usize].set;
                        *set = *set & (mover.set | !own);
                    }
                }
            };
            kind.standing(layout).for_each(|piece| {
                try_with(piece.number, &|movers| self.try_piece(piece, &scene, movers))
            });
            if index.rules.drops && !kind.hand_of(layout).is_empty() {
                try_with(kind.last(), &|movers| self.try_drops(kind, &scene, movers));
            }
        }
        row.compact();
        row.entries.iter_mut().for_each(|entry| entry.set = self.after_low_moves(entry, &scene));
        row.compact();
        if needs_mirror && !row.entries.is_empty() {
            index.mirror_row(row);
            self.try_king_moves(row);
        }
    }

    #[inline]
    fn piece_on(&self, placement: &Placement, square: Square) -> Option<Standing<'a>> {
        self.index.layouts.iter().find_map(|kind| kind.piece_on(placement.layout(kind), square))
    }

    /// The lanes from which capturing `victim` leads into `after`. Gote's hand is the last.
    #[inline(always)]
    fn before_capture(&self, after: S, victim: Option<Standing<'_>>) -> S {
        let Some(victim) = victim else { return after };
        let (owners, held) = (&self.index.owners, victim.kind.last());
        owners.renumbered(owners.given_to_sente(after, held), held, victim.number)
    }

    /// Tries one move to `to`, after which the row starts at `start`. `undo` maps its lanes back.
    #[inline(always)]
    fn try_move(
        &self,
        entries: &mut [Entry<S>],
        part: &Part,
        start: u64,
        to: Square,
        undo: impl Fn(&Entry<S>, S) -> S,
    ) {
        let low = self.index.low();
        for entry in entries {
            let escaped = if entry.occupied & bit(to) == 0 {
                undo(entry, (self.open)(start + part.low_offset(entry.layout)))
            } else {
                let victim = low.piece_on(entry.layout, to);
                let layout =
                    victim.map_or(entry.layout, |victim| victim.layout_when_taken(entry.layout));
                self.before_capture(
                    undo(entry, (self.open)(start + part.low_offset(layout))),
                    victim,
                )
            };
            entry.set = entry.set & !escaped;
        }
    }

    /// Tries the moves that lead to a stored king pair, and tells whether there are others.
    fn try_king_moves(&self, row: &mut Row<S>) -> bool {
        let (index, [enemy_king, king], mut needs_mirror) =
            (self.index, row.placement.kings, false);
        for to in squares(index.rules.around(king)) {
            let pair = index.numbering.pair([enemy_king, to]);
            needs_mirror |= pair == KingPair::Mirrored;
            if let KingPair::Stored(_) = pair {
                let (mut later, victim) = (row.placement, self.piece_on(&row.placement, to));
                if let Some(victim) = victim {
                    *later.layout_mut(victim.kind) =
                        victim.layout_when_taken(later.layout(victim.kind));
                }
                let part = index.numbering.part([enemy_king, to]);
                let start = part.row_start(&index.layouts, &later);
                self.try_move(&mut row.entries, part, start, to, |_, open| {
                    self.before_capture(open, victim)
                });
            }
        }
        row.compact();
        needs_mirror
    }

    /// Visits each square to which Gote's `piece` may go, and whether it is promoted there.
    #[inline(always)]
    fn each_target(
        &self,
        piece: Standing<'_>,
        placement: &Placement,
        occupied: Bitboard,
        mut visit: impl FnMut(Square, bool),
    ) {
        let (rules, moving) = (&self.index.rules, piece.owned_by(Side::Gote));
        let targets = rules.reach(moving).attacks(piece.square, occupied)
            & !bit(placement.kings[0])
            & !bit(placement.kings[1]);
        let choices = rules.promotion_choices(moving, piece.square);
        for (choice, promoted) in choices.into_iter().zip([piece.promoted, true]) {
            squares(targets & choice).for_each(|to| visit(to, promoted));
        }
    }

    /// The group after a move from `group`, and the map from its lanes back.
    #[inline(always)]
    fn after_move(
        &self,
        piece: Standing<'a>,
        (to, promoted): (Square, bool),
        victim: Option<Standing<'a>>,
        (part, placement): (&Part, &Placement),
        mut group: u64,
    ) -> (u64, impl Fn(S) -> S) {
        let (kind, mut layout, mut number) =
            (piece.kind, placement.layout(piece.kind), piece.number);
        if let Some(victim) = victim {
            let before = placement.layout(victim.kind);
            let after = victim.layout_when_taken(before);
            group = part.changed(group, victim.kind, before, after);
            if victim.kind.kind == kind.kind {
                (layout, number) = (after, number - u8::from(victim.number < number));
            }
        }
        let (moved, new_number) = kind.change(layout, number, spot(to, promoted));
        let undo = move |open: S| {
            self.before_capture(self.index.owners.renumbered(open, new_number, number), victim)
        };
        (part.changed(group, kind, layout, moved), undo)
    }

    fn try_piece(&self, piece: Standing<'a>, scene: &Scene<'_>, movers: &mut [Entry<S>]) {
        let &Scene { ref placement, part, start, occupied } = scene;
        let reach = self.index.rules.reach(piece.owned_by(Side::Gote));
        self.each_target(piece, placement, occupied, |to, promoted| {
            let victim = if occupied & bit(to) == 0 { None } else { self.piece_on(placement, to) };
            let (start, undo) =
                self.after_move(piece, (to, promoted), victim, (part, placement), start);
            self.try_move(movers, part, start, to, |entry, open| {
                let is_blocked =
                    piece.kind.slides && reach.attacks(piece.square, entry.occupied) & bit(to) == 0;
                if is_blocked { S::EMPTY } else { undo(open) }
            });
        });
    }

    #[inline]
    fn banned(&self, kind: &Layouts, scene: &Scene<'_>, entry: &Entry<S>) -> Bitboard {
        match self.drops {
            BannedDrops::Count => 0,
            BannedDrops::Skip => self.index.banned_drop_squares(
                kind,
                Side::Gote,
                &scene.placement,
                scene.occupied | entry.occupied,
            ),
        }
    }

    /// A drop onto a low piece leads to a group that is empty.
    fn try_drops(&self, kind: &Layouts, scene: &Scene<'_>, movers: &mut [Entry<S>]) {
        let (index, before) = (self.index, scene.placement.layout(kind));
        for to in squares(index.rules.shape.all() & !scene.occupied) {
            let (after, number) = kind.change(before, kind.last(), spot(to, false));
            let start = scene.part.changed(scene.start, kind, before, after);
            for entry in
                movers.iter_mut().filter(|entry| self.banned(kind, scene, entry) & bit(to) == 0)
            {
                let open = (self.open)(start + scene.part.low_offset(entry.layout));
                entry.set = entry.set & !index.owners.renumbered(open, number, kind.last());
            }
        }
    }

    /// The lanes of `entry` in which no low piece has an escape either.
    #[inline]
    fn after_low_moves(&self, entry: &Entry<S>, scene: &Scene<'_>) -> S {
        let (index, low, part, mut trapped) = (self.index, self.index.low(), scene.part, entry.set);
        let (mut placement, occupied) = (scene.placement, scene.occupied | entry.occupied);
        placement.layouts[0] = entry.layout;
        let group = scene.start + part.low_offset(entry.layout);
        for piece in low.standing(entry.layout) {
            let own = index.owners.of(Side::Gote, piece.number);
            if !(trapped & own).is_empty() {
                self.each_target(piece, &placement, occupied, |to, promoted| {
                    let victim =
                        if occupied & bit(to) == 0 { None } else { self.piece_on(&placement, to) };
                    let (later, undo) =
                        self.after_move(piece, (to, promoted), victim, (part, &placement), group);
                    trapped = trapped & !(own & undo((self.open)(later)));
                });
            }
        }
        let own = index.owners.of(Side::Gote, low.last());
        if index.rules.drops && !low.hand_of(entry.layout).is_empty() && !(trapped & own).is_empty()
        {
            for to in squares(index.rules.shape.all() & !occupied & !self.banned(low, scene, entry))
            {
                let (after, number) = low.change(entry.layout, low.last(), spot(to, false));
                let open = (self.open)(scene.start + part.low_offset(after));
                trapped = trapped & !(own & index.owners.renumbered(open, number, low.last()));
            }
        }
        trapped
    }
}
