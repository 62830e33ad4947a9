//! Moves on whole groups: which candidates have an *escape*, a move to a position that is still open?
//!
//! The board is turned first, so that Gote is the player to move and every later position is already
//! the way round in which it is stored. An illegal move leads to a lane that is no position, and so is
//! never open. Only the ban on mating drops needs a test of its own.
//!
//! # Example
//!
//! Take a variant with a gold, which is piece 0, and a silver, which is piece 1. A group has four lanes:
//!
//! ```text
//! lane         0     1      2      3
//! the gold     Gote  Sente  Gote   Sente
//! the silver   Gote  Gote   Sente  Sente
//! ```
//!
//! In some turned group the silver is on 2b and the gold on 2c. All four lanes are candidates, and the
//! move to try is 2b2c.
//!
//! 1. Only Gote may move, so the move exists in the lanes 0 and 1. [`Row::select`] picks those.
//! 2. Whoever owns what, the move leads to one group: the silver on 2c, and the gold in a hand.
//!    [`EscapeSearch::after_move`] finds it by changing two digits of the group's number.
//! 3. One read gives all the open lanes of that group. Say that they are 0 and 3.
//! 4. A captured gold is Gote's, which leaves lane 0. Before the capture the gold was Sente's, so that
//!    lane came from lane 1. [`EscapeSearch::before_capture`] does this with a mask and a shift.
//! 5. So lane 1 has an escape, and stops being a candidate. Lane 0 stays, and rightly: there the silver
//!    would have taken its own gold.
//!
//! With two pieces of a kind, a move can change their order and so their numbers. Step 4 then also
//! exchanges lanes, by [`Owners::renumbered`](super::owners::Owners::renumbered).
//!
//! All this is done for a whole [`Row`] at a time, so that step 2 is shared by its groups.

use hissho_retrograde::Lanes;

use super::Index;
use super::layouts::{Layouts, Standing, spot};
use super::numbering::{KingPair, Part};
use super::placement::Placement;
use super::row::{Entry, Row, RowContext};
use crate::board::{Bitboard, BySide, Piece, Side, Square, bit, squares};

/// What to do with a checking drop that would be illegal if it gave mate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BannedDrops {
    /// Mated positions are closed, so such a drop to an open position is legal.
    Count,
    /// Mated positions are still open, so such a drop proves nothing.
    Skip,
}

/// A move on the board by a piece other than the king.
#[derive(Clone, Copy)]
struct Step<'a> {
    piece: Standing<'a>,
    to: Square,
    /// Whether the piece is promoted once it is there.
    promoted: bool,
    victim: Option<Standing<'a>>,
}

struct EscapeSearch<'a, S, O> {
    index: &'a Index<S>,
    banned_drops: BannedDrops,
    /// Gives the open lanes of a group.
    open: O,
}

impl<S: Lanes> Index<S> {
    /// Keeps the candidates that have no legal move. Every position must still be open.
    pub(super) fn keep_unable_to_move(
        &self,
        candidates: &mut Vec<(u64, S)>,
        open: impl Fn(u64) -> S,
    ) {
        let rules = &self.rules;
        if rules.win_by_capture {
            // The king may walk into check, so it has a move if any square beside it is empty.
            *candidates = self.with_king_hemmed_in(candidates);
        }
        self.keep_trapped(candidates, BannedDrops::Skip, open);

        // That search cannot see a move that leaves the king to be taken, nor a pawn drop that gives
        // check. The few candidates that might have one are asked one at a time.
        candidates.retain_mut(|(group, trapped)| {
            let placement = self.numbering.placement(*group);
            let is_held_pawn =
                |kind: &Layouts| kind.no_drop_mate && !placement.hand(kind).is_empty();
            if rules.win_by_capture || self.layouts.iter().any(is_held_pawn) {
                *trapped = trapped.filter(|lane| !self.position(&placement, lane).has_move(rules));
            }
            !trapped.is_empty()
        });
    }

    /// The candidates in which Sente's king has no empty square to step to.
    fn with_king_hemmed_in(&self, mut candidates: &[(u64, S)]) -> Vec<(u64, S)> {
        let low = self.low();
        let mut hemmed_in = Vec::new();
        while let Some(&(first, _)) = candidates.first() {
            let (start, low_layouts) = self.numbering.row(first);
            let row = self.numbering.placement(start).with_low_layout(low.all_in_hand());
            let steps = self.rules.king_steps(Side::Sente, row.kings[Side::Sente]);
            let without_high_piece = steps & !self.occupied(&row);
            while let Some(&(group, set)) = candidates.first()
                && let Some(&layout) = low_layouts.get((group - start) as usize)
            {
                if without_high_piece & !low.occupied[layout as usize] == 0 {
                    hemmed_in.push((group, set));
                }
                candidates = &candidates[1..];
            }
        }
        hemmed_in
    }

    /// Keeps the candidates that have no escape.
    pub(super) fn keep_trapped(
        &self,
        candidates: &mut Vec<(u64, S)>,
        banned_drops: BannedDrops,
        open: impl Fn(u64) -> S,
    ) {
        let search = EscapeSearch { index: self, banned_drops, open };
        let mut row = Row::new();
        let mut selected = Vec::new();
        let mut first_of_row = 0;
        let mut kept = 0;
        while first_of_row < candidates.len() {
            let length = self.take_turned_row(&candidates[first_of_row..], &mut row);
            search.remove_escapes(&mut row, &mut selected);

            // Bring the lanes that are left back to the way in which they are stored.
            if row.is_mirrored {
                self.mirror_row(&mut row);
            }
            self.turn_row(&mut row);
            for entry in &row.entries {
                let (group, lanes_before) = candidates[first_of_row + entry.source as usize];
                debug_assert!((entry.set & !lanes_before).is_empty());
                candidates[kept] = (group, entry.set);
                kept += 1;
            }
            first_of_row += length;
        }
        candidates.truncate(kept);
    }
}

impl<'a, S: Lanes, O: Fn(u64) -> S> EscapeSearch<'a, S, O> {
    /// Leaves in `row` the lanes that have no escape. `selected` is only a buffer.
    fn remove_escapes(&self, row: &mut Row<S>, selected: &mut Vec<Entry<S>>) {
        let index = self.index;
        let context = index.row_context(row.placement);

        // The king goes first, since it has moves in every lane, and any other piece in only half.
        let has_mirrored_king_moves = self.try_king_moves(row);

        for kind in index.high_kinds() {
            let layout = context.placement.layout(kind);
            for piece in kind.standing(layout) {
                self.where_gote_owns(piece.number, row, selected, |entries| {
                    self.try_piece(piece, &context, entries);
                });
            }
            // If Gote holds any piece of a kind, it holds the last.
            if index.rules.drops && !kind.hand_of(layout).is_empty() {
                self.where_gote_owns(kind.last(), row, selected, |entries| {
                    for face in index.rules.dropped_faces(Side::Gote, kind.kind) {
                        self.try_drops(kind, face.promoted, &context, entries);
                    }
                });
            }
        }
        row.compact();

        for entry in &mut row.entries {
            entry.set = self.without_low_escapes(entry, &context);
        }
        row.compact();

        if has_mirrored_king_moves && !row.entries.is_empty() {
            index.mirror_row(row);
            self.try_king_moves(row);
        }
    }

    /// Lets `try_moves` remove lanes from `row`, but only lanes in which Gote owns this piece.
    #[inline(always)]
    fn where_gote_owns(
        &self,
        number: u8,
        row: &mut Row<S>,
        selected: &mut Vec<Entry<S>>,
        try_moves: impl FnOnce(&mut [Entry<S>]),
    ) {
        let owned = self.index.owners.of(Side::Gote, number);
        row.select(owned, selected);
        if selected.is_empty() {
            return;
        }
        try_moves(selected);
        for tried in selected.iter() {
            let entry = &mut row.entries[tried.source as usize];
            entry.set = entry.set & (tried.set | !owned);
        }
    }

    #[inline]
    fn piece_on(&self, placement: &Placement, square: Square) -> Option<Standing<'a>> {
        self.index.layouts.iter().find_map(|kind| kind.piece_on(placement.layout(kind), square))
    }

    /// The lanes from which capturing `victim`, if there is one, leads into the lanes `after`.
    #[inline(always)]
    fn before_capture(&self, after: S, victim: Option<Standing<'_>>) -> S {
        let Some(victim) = victim else { return after };
        let owners = &self.index.owners;
        // Gote's pieces in hand have the last numbers of their kind.
        let number_in_hand = victim.kind.last();
        let still_sentes = owners.given_to_sente(after, number_in_hand);
        owners.renumbered(still_sentes, number_in_hand, victim.number)
    }

    /// Removes from each entry the lanes that escape by one move of the king or of a high piece. The
    /// move goes to `to`, and leads to the row that starts at `later_start`. `undo` maps lanes of that
    /// row back, except for the capture of a low piece, which differs from entry to entry.
    #[inline(always)]
    fn try_move<'e>(
        &self,
        entries: impl Iterator<Item = &'e mut Entry<S>>,
        part: &Part,
        later_start: u64,
        to: Square,
        undo: impl Fn(&Entry<S>, S) -> S,
    ) where
        S: 'e,
    {
        let low = self.index.low();
        for entry in entries {
            let escaped = if entry.occupied & bit(to) == 0 {
                undo(entry, (self.open)(later_start + part.low_offset(entry.layout)))
            } else {
                let victim = low.piece_on(entry.layout, to);
                let layout = match victim {
                    Some(victim) => victim.layout_when_taken(entry.layout),
                    None => entry.layout,
                };
                let open = (self.open)(later_start + part.low_offset(layout));
                self.before_capture(undo(entry, open), victim)
            };
            entry.set = entry.set & !escaped;
        }
    }

    /// Tries the king's moves that lead to a stored king pair. Returns whether it has others, which
    /// can be tried only once the row is mirrored.
    fn try_king_moves(&self, row: &mut Row<S>) -> bool {
        let index = self.index;
        let placement = row.placement;
        let mut has_mirrored_moves = false;
        for to in squares(index.rules.king_steps(Side::Gote, placement.kings[Side::Gote])) {
            let kings = BySide::new(placement.kings[Side::Sente], to);
            match index.numbering.pair(kings) {
                KingPair::Absent => {}
                KingPair::Mirrored => has_mirrored_moves = true,
                KingPair::Stored(_) => {
                    let victim = self.piece_on(&placement, to);
                    let mut later = placement;
                    if let Some(victim) = victim {
                        let layout = later.layout_mut(victim.kind);
                        *layout = victim.layout_when_taken(*layout);
                    }
                    let part = index.numbering.part(kings);
                    let later_start = part.row_start(&index.layouts, &later);
                    let undo = |_: &Entry<S>, open| self.before_capture(open, victim);
                    self.try_move(row.entries.iter_mut(), part, later_start, to, undo);
                }
            }
        }
        row.compact();
        has_mirrored_moves
    }

    /// Visits each move that `piece` has if it is Gote's and any piece in its way is Sente's. A move
    /// to one of the squares `maybe_occupied` is visited as it would be with and without a capture.
    #[inline(always)]
    fn each_step(
        &self,
        piece: Standing<'a>,
        placement: &Placement,
        occupied: Bitboard,
        maybe_occupied: Bitboard,
        mut visit: impl FnMut(Step<'a>),
    ) {
        let rules = &self.index.rules;
        let moving = piece.owned_by(Side::Gote);
        let targets =
            rules.reach(moving).attacks(piece.square, occupied) & !placement.king_squares();
        let plain = rules.turning_choices(moving, piece.square, occupied).plain;
        let turning =
            rules.turning_choices(moving, piece.square, occupied | maybe_occupied).turning;
        for (choice, promoted) in [(plain, piece.promoted), (turning, !piece.promoted)] {
            for to in squares(targets & choice) {
                let victim =
                    if occupied & bit(to) == 0 { None } else { self.piece_on(placement, to) };
                visit(Step { piece, to, promoted, victim });
            }
        }
    }

    /// The group that `step` leads to from `group`, and a function that maps its lanes back.
    #[inline(always)]
    fn after_move(
        &self,
        step: Step<'a>,
        part: &Part,
        placement: &Placement,
        mut group: u64,
    ) -> (u64, impl Fn(S) -> S) {
        let Step { piece, to, promoted, victim } = step;
        let mut layout = placement.layout(piece.kind);
        let mut number = piece.number;
        if let Some(victim) = victim {
            let before = placement.layout(victim.kind);
            let after = victim.layout_when_taken(before);
            group = part.changed(group, victim.kind, before, after);
            // A victim of the mover's own kind leaves a gap in that kind's numbers.
            if victim.kind.kind == piece.kind.kind {
                layout = after;
                number -= u8::from(victim.number < number);
            }
        }
        let moved = piece.kind.change(layout, number, spot(to, promoted));
        let undo = move |open: S| {
            self.before_capture(self.index.owners.renumbered(open, moved.number, number), victim)
        };
        (part.changed(group, piece.kind, layout, moved.layout), undo)
    }

    /// Tries every move of a high piece.
    fn try_piece(&self, piece: Standing<'a>, context: &RowContext<'_>, entries: &mut [Entry<S>]) {
        let &RowContext { ref placement, part, start, occupied } = context;
        let reach = self.index.rules.reach(piece.owned_by(Side::Gote));
        let turns_on_capture = self.index.rules.turns_on_capture(piece.kind.kind);
        self.each_step(piece, placement, occupied, !occupied, |step| {
            // A piece that turns over when it captures does so in just the entries with a low piece on its target.
            let deciding = if turns_on_capture { bit(step.to) & !occupied } else { 0 };
            let wanted = if step.promoted == piece.promoted { 0 } else { deciding };
            let entries = entries.iter_mut().filter(|entry| entry.occupied & deciding == wanted);
            let (later_start, undo) = self.after_move(step, part, placement, start);
            self.try_move(entries, part, later_start, step.to, |entry, open| {
                // The row's context does not know the low pieces, which may stand in a slider's way.
                let is_blocked = piece.kind.slides
                    && reach.attacks(piece.square, entry.occupied) & bit(step.to) == 0;
                if is_blocked { S::EMPTY } else { undo(open) }
            });
        });
    }

    /// The squares on which a drop of `kind`, with this face, must not be taken for an escape.
    #[inline]
    fn skipped_drops(
        &self,
        kind: &Layouts,
        promoted: bool,
        context: &RowContext<'_>,
        entry: &Entry<S>,
    ) -> Bitboard {
        match self.banned_drops {
            BannedDrops::Count => 0,
            BannedDrops::Skip if promoted => 0,
            BannedDrops::Skip => {
                let occupied = context.occupied | entry.occupied;
                self.index.banned_drop_squares(kind, Side::Gote, &context.placement, occupied)
            }
        }
    }

    /// Tries every drop of a high kind with one face. One onto a low piece needs no test, as it leads
    /// to a group that has no positions.
    fn try_drops(
        &self,
        kind: &Layouts,
        promoted: bool,
        context: &RowContext<'_>,
        entries: &mut [Entry<S>],
    ) {
        let index = self.index;
        let layout = context.placement.layout(kind);
        for to in squares(index.rules.shape.all() & !context.occupied) {
            let dropped = kind.change(layout, kind.last(), spot(to, promoted));
            let later_start = context.part.changed(context.start, kind, layout, dropped.layout);
            for entry in entries.iter_mut() {
                if self.skipped_drops(kind, promoted, context, entry) & bit(to) != 0 {
                    continue;
                }
                let open = (self.open)(later_start + context.part.low_offset(entry.layout));
                entry.set = entry.set & !index.owners.renumbered(open, dropped.number, kind.last());
            }
        }
    }

    /// The lanes of `entry` in which no move or drop of a low piece is an escape.
    #[inline]
    fn without_low_escapes(&self, entry: &Entry<S>, context: &RowContext<'_>) -> S {
        let index = self.index;
        let low = index.low();
        let part = context.part;
        let occupied = context.occupied | entry.occupied;
        let group = context.start + part.low_offset(entry.layout);
        let placement = context.placement.with_low_layout(entry.layout);

        let mut trapped = entry.set;
        for piece in low.standing(entry.layout) {
            let owned = index.owners.of(Side::Gote, piece.number);
            if (trapped & owned).is_empty() {
                continue;
            }
            self.each_step(piece, &placement, occupied, 0, |step| {
                let (later, undo) = self.after_move(step, part, &placement, group);
                trapped = trapped & !(owned & undo((self.open)(later)));
            });
        }

        let held = index.owners.of(Side::Gote, low.last());
        let can_drop = index.rules.drops && !low.hand_of(entry.layout).is_empty();
        if can_drop && !(trapped & held).is_empty() {
            let empty = index.rules.shape.all() & !occupied;
            for Piece { promoted, .. } in index.rules.dropped_faces(Side::Gote, low.kind) {
                for to in squares(empty & !self.skipped_drops(low, promoted, context, entry)) {
                    let dropped = low.change(entry.layout, low.last(), spot(to, promoted));
                    let open = (self.open)(context.start + part.low_offset(dropped.layout));
                    trapped = trapped
                        & !(held & index.owners.renumbered(open, dropped.number, low.last()));
                }
            }
        }
        trapped
    }
}
