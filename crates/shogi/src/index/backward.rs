//! Unmoves on whole groups: which positions have a move to these?
//!
//! The board is turned first, so that Sente is the player who has just moved and every earlier position
//! is already the way round in which it is stored. Lanes that are no positions may be visited too, as
//! the solver ignores them. So an unmove needs no test for check.
//!
//! # Example
//!
//! Take the gold and silver of [`forward`](super::forward). In some turned group the silver is on 2b
//! and the gold is in a hand, and the lanes 1, 2 and 3 have just been decided.
//!
//! ```text
//! lane         0     1      2      3
//! the gold     Gote  Sente  Gote   Sente
//! the silver   Gote  Gote   Sente  Sente
//! ```
//!
//! The silver has just moved only if it is Sente's, which leaves the lanes 2 and 3. It got there in one
//! of three ways:
//!
//! 1. It was dropped. That visits the lanes 2 and 3 of the group with both pieces in hand.
//! 2. It stepped, say from 2c. That visits the lanes 2 and 3 of the group with the silver on 2c.
//! 3. It stepped from 2c and took the gold. Sente must hold the gold, which leaves lane 3. Before, the
//!    gold was Gote's, so that visits lane 2 of the group with the silver on 2c and the gold on 2b.
//!
//! The third way is an *uncapture*. All three are done for a whole [`Row`] at a time.

use arrayvec::ArrayVec;
use hissho_retrograde::Lanes;

use super::Index;
use super::layouts::{Layouts, MAX_PIECES, Standing, spot};
use super::numbering::{KingPair, Part};
use super::owners::Owners;
use super::placement::Placement;
use super::row::{Entry, Row, RowContext};
use crate::board::{Bitboard, BySide, Piece, Side, Square, bit, squares};
use crate::rules::Turning;

/// A piece in hand that Sente may just have captured.
#[derive(Clone, Copy)]
struct Captive<'a> {
    kind: &'a Layouts,
    /// The first in hand of its kind, as Sente's come first. No unmove on the board and no mirroring
    /// changes this number.
    number: u8,
}

/// One way to put a [`Captive`] back on the board.
#[derive(Clone, Copy)]
struct Uncapture {
    /// The layout of its kind with the piece back.
    layout: u32,
    number_in_hand: u8,
    number_on_board: u8,
}

impl<'a> Captive<'a> {
    /// `None` unless Sente holds a piece of `kind` in some lane of `set`.
    #[inline]
    fn of<S: Lanes>(kind: &'a Layouts, layout: u32, set: S, owners: &Owners<S>) -> Option<Self> {
        let number = kind.hand_of(layout).next()?;
        if (set & owners.sente(number)).is_empty() { None } else { Some(Self { kind, number }) }
    }

    /// Visits the ways to put the piece back on `square`: unpromoted, and promoted if it can promote.
    #[inline(always)]
    fn each_uncapture(self, layout: u32, square: Square, mut visit: impl FnMut(Uncapture)) {
        for form in 0..self.kind.forms {
            let back = self.kind.change(layout, self.number, spot(square, form == 1));
            visit(Uncapture {
                layout: back.layout,
                number_in_hand: self.number,
                number_on_board: back.number,
            });
        }
    }
}

impl Uncapture {
    /// The lanes from which the capture leads into `set`.
    #[inline(always)]
    fn lanes_before<S: Lanes>(self, set: S, owners: &Owners<S>) -> S {
        let still_gotes = owners.given_to_gote(set, self.number_in_hand);
        owners.renumbered(still_gotes, self.number_in_hand, self.number_on_board)
    }
}

/// How a piece came to its square by a move on the board.
#[derive(Clone, Copy)]
struct Arrival {
    turned_over: bool,
    /// The move may have captured nothing.
    may_be_quiet: bool,
    may_be_capture: bool,
}

impl Arrival {
    const AS_IT_IS: Self = Self { turned_over: false, may_be_quiet: true, may_be_capture: true };
    const TURNING: Self = Self { turned_over: true, ..Self::AS_IT_IS };
    const QUIET_AS_IT_IS: Self = Self { may_be_capture: false, ..Self::AS_IT_IS };
    const TURNING_BY_CAPTURE: Self = Self { may_be_quiet: false, ..Self::TURNING };

    /// The first of them may be a capture.
    #[inline]
    fn possible_for(piece: Standing<'_>, turning: Turning) -> &'static [Self] {
        match turning {
            _ if piece.kind.forms == 1 => &[Self::AS_IT_IS],
            Turning::Zone if piece.promoted => &[Self::AS_IT_IS, Self::TURNING],
            Turning::Zone => &[Self::AS_IT_IS],
            Turning::Capture => &[Self::TURNING_BY_CAPTURE, Self::QUIET_AS_IT_IS],
            Turning::Move => &[Self::TURNING],
        }
    }

    /// Whether `piece` was promoted before the move.
    #[inline]
    fn was_promoted(self, piece: Standing<'_>) -> bool {
        piece.promoted != self.turned_over
    }
}

struct Unmover<'a, S, V> {
    index: &'a Index<S>,
    /// The positions have no moves, so a pawn drop may not have made them.
    are_mated: bool,
    row: Row<S>,
    /// The captives of the high kinds, which are the same for the whole row.
    high_captives: ArrayVec<Captive<'a>, MAX_PIECES>,
    /// The entries in which the piece that is being unmoved is Sente's. Here `occupied` has every
    /// square from which the low pieces keep it from having come.
    selected: Vec<Entry<S>>,
    /// The selected entries, each with a low piece uncaptured.
    low_uncaptures: Vec<Entry<S>>,
    visit: V,
}

impl<S: Lanes> Index<S> {
    /// Visits the group and lanes of every position with a move to one of `decided`.
    pub(super) fn unmove(
        &self,
        mut decided: &[(u64, S)],
        are_mated: bool,
        visit: impl FnMut(u64, S),
    ) {
        let mut unmover = Unmover {
            index: self,
            are_mated,
            row: Row::new(),
            high_captives: ArrayVec::new(),
            selected: Vec::new(),
            low_uncaptures: Vec::new(),
            visit,
        };
        while !decided.is_empty() {
            let length = self.take_turned_row(decided, &mut unmover.row);
            unmover.unmove_row();
            decided = &decided[length..];
        }
    }

    /// The empty squares from which Sente's `piece` may have arrived in this way.
    #[inline]
    fn origins(&self, piece: Standing<'_>, arrival: Arrival, occupied: Bitboard) -> Bitboard {
        let before = Piece { promoted: arrival.was_promoted(piece), ..piece.owned_by(Side::Sente) };
        // Gote's piece moves exactly against Sente's.
        let backwards = self.rules.reach(Piece { side: Side::Gote, ..before });
        let capturing = if arrival.may_be_capture { Bitboard::MAX } else { 0 };
        let choices = self.rules.turning_choices(before, piece.square, capturing);
        let allowed = if arrival.turned_over { choices.turning } else { choices.plain };
        backwards.attacks(piece.square, occupied) & !occupied & allowed
    }
}

/// The lanes of a selected entry, unless its low pieces keep the unmoved piece from having been on `from`.
#[inline(always)]
fn unblocked<S: Lanes>(entry: &Entry<S>, from: Square) -> S {
    if entry.occupied & bit(from) == 0 { entry.set } else { S::EMPTY }
}

impl<'a, S: Lanes, V: FnMut(u64, S)> Unmover<'a, S, V> {
    fn unmove_row(&mut self) {
        let index = self.index;
        let context = index.row_context(self.row.placement);
        let lanes = self.row.all_lanes();

        self.high_captives.clear();
        for kind in index.high_kinds() {
            let layout = context.placement.layout(kind);
            if let Some(captive) = Captive::of(kind, layout, lanes, &index.owners) {
                self.high_captives.push(captive);
            }
        }

        for kind in index.high_kinds() {
            for piece in kind.standing(context.placement.layout(kind)) {
                if !(lanes & index.owners.sente(piece.number)).is_empty() {
                    self.unmove_high_piece(piece, &context);
                }
            }
        }
        for place in 0..self.row.entries.len() {
            self.unmove_low_pieces(self.row.entries[place], &context);
        }
        // The king goes last, because it may leave the row mirrored.
        self.unmove_king(&context);
    }

    /// Whether Sente's `piece` may just have been dropped.
    #[inline(always)]
    fn may_be_dropped(
        &self,
        piece: Standing<'_>,
        placement: &Placement,
        occupied: Bitboard,
    ) -> bool {
        if piece.promoted {
            return self.index.rules.drop_either_face;
        }
        let banned =
            || self.index.banned_drop_squares(piece.kind, Side::Sente, placement, occupied);
        !self.are_mated || banned() & bit(piece.square) == 0
    }

    #[inline]
    fn unmove_high_piece(&mut self, piece: Standing<'a>, context: &RowContext<'_>) {
        let &RowContext { ref placement, part, start, occupied } = context;
        let index = self.index;
        let kind = piece.kind;
        let layout = placement.layout(kind);
        self.row.select(index.owners.sente(piece.number), &mut self.selected);

        if index.rules.drops && (!piece.promoted || index.rules.drop_either_face) {
            let in_hand = kind.change(layout, piece.number, kind.hand);
            let earlier_start = part.changed(start, kind, layout, in_hand.layout);
            for entry in &self.selected {
                if self.may_be_dropped(piece, placement, occupied | entry.occupied) {
                    let set = index.owners.renumbered(entry.set, piece.number, in_hand.number);
                    (self.visit)(earlier_start + part.low_offset(entry.layout), set);
                }
            }
        }

        for (place, &arrival) in
            Arrival::possible_for(piece, index.rules.turning).iter().enumerate()
        {
            if kind.slides {
                // A low piece rules out not only its own square, but all that lie behind it.
                for entry in &mut self.selected {
                    let low_pieces = index.low().occupied[entry.layout as usize];
                    entry.occupied = !index.origins(piece, arrival, occupied | low_pieces);
                }
            }
            // The list copies `occupied`, so a slider needs a new one for its second way to arrive.
            if arrival.may_be_capture && (place == 0 || kind.slides) {
                self.list_low_uncaptures(piece.square);
            }
            for from in squares(index.origins(piece, arrival, occupied)) {
                let back =
                    kind.change(layout, piece.number, spot(from, arrival.was_promoted(piece)));
                let earlier_start = part.changed(start, kind, layout, back.layout);
                let earlier_layout = |other: &Layouts| {
                    if other.kind == kind.kind { back.layout } else { placement.layout(other) }
                };
                let renumber = |set: S| index.owners.renumbered(set, piece.number, back.number);
                if arrival.may_be_quiet {
                    self.visit_quiet_row(part, earlier_start, from, renumber);
                }
                if arrival.may_be_capture {
                    self.visit_capturing_rows(
                        part,
                        earlier_start,
                        from,
                        piece.square,
                        earlier_layout,
                        renumber,
                    );
                }
            }
        }
    }

    fn unmove_king(&mut self, context: &RowContext<'_>) {
        let index = self.index;
        let kings = context.placement.kings;
        let mut origins = 0;
        let mut mirrored_origins = 0;
        // Gote's king moves exactly against Sente's.
        for from in
            squares(index.rules.king_steps(Side::Gote, kings[Side::Sente]) & !context.occupied)
        {
            let earlier_kings = BySide::new(from, kings[Side::Gote]);
            let needs_image = match index.numbering.pair(earlier_kings) {
                KingPair::Absent => false,
                KingPair::Mirrored => true,
                KingPair::Stored(_) => {
                    origins |= bit(from);
                    // A symmetric part holds both images, and nothing else would reach the second.
                    !context.part.symmetric && index.numbering.part(earlier_kings).symmetric
                }
            };
            if needs_image {
                mirrored_origins |= bit(index.rules.shape.mirrored(from));
            }
        }
        self.unmove_king_to(origins);
        if mirrored_origins != 0 {
            index.mirror_row(&mut self.row);
            self.unmove_king_to(mirrored_origins);
        }
    }

    /// Takes the king back to each of `origins`, all of which make a stored king pair.
    fn unmove_king_to(&mut self, origins: Bitboard) {
        let index = self.index;
        let placement = self.row.placement;
        let king = placement.kings[Side::Sente];
        self.selected.clone_from(&self.row.entries);
        self.list_low_uncaptures(king);
        for from in squares(origins) {
            let part = index.numbering.part(BySide::new(from, placement.kings[Side::Gote]));
            let earlier_start = part.row_start(&index.layouts, &placement);
            self.visit_quiet_row(part, earlier_start, from, |set| set);
            self.visit_capturing_rows(
                part,
                earlier_start,
                from,
                king,
                |kind| placement.layout(kind),
                |set| set,
            );
        }
    }

    /// Fills `low_uncaptures` for a move that ended on `square`.
    #[inline]
    fn list_low_uncaptures(&mut self, square: Square) {
        let owners = &self.index.owners;
        self.low_uncaptures.clear();
        for entry in &self.selected {
            let Some(captive) = Captive::of(self.index.low(), entry.layout, entry.set, owners)
            else {
                continue;
            };
            captive.each_uncapture(entry.layout, square, |uncapture| {
                let set = uncapture.lanes_before(entry.set, owners);
                self.low_uncaptures.push(Entry { layout: uncapture.layout, set, ..*entry });
            });
        }
    }

    /// Visits the positions before one move of the king or of a high piece that captured nothing. They
    /// are in the row that starts at `start`. `renumber` gives the moved piece the number that it has there.
    #[inline(always)]
    fn visit_quiet_row(
        &mut self,
        part: &Part,
        start: u64,
        from: Square,
        renumber: impl Fn(S) -> S,
    ) {
        for entry in &self.selected {
            (self.visit)(start + part.low_offset(entry.layout), renumber(unblocked(entry, from)));
        }
    }

    /// As [`visit_quiet_row`](Self::visit_quiet_row), for the same move with each capture. `layout_of`
    /// gives the layouts of the high kinds in the row that starts at `start`.
    #[inline(always)]
    fn visit_capturing_rows(
        &mut self,
        part: &Part,
        start: u64,
        from: Square,
        to: Square,
        layout_of: impl Fn(&Layouts) -> u32,
        renumber: impl Fn(S) -> S,
    ) {
        let owners = &self.index.owners;
        let lanes_before = |entry: &Entry<S>| renumber(unblocked(entry, from));
        for entry in &self.low_uncaptures {
            (self.visit)(start + part.low_offset(entry.layout), lanes_before(entry));
        }
        for &captive in &self.high_captives {
            let layout = layout_of(captive.kind);
            captive.each_uncapture(layout, to, |uncapture| {
                let start = part.changed(start, captive.kind, layout, uncapture.layout);
                for entry in &self.selected {
                    let set = uncapture.lanes_before(lanes_before(entry), owners);
                    (self.visit)(start + part.low_offset(entry.layout), set);
                }
            });
        }
    }

    /// Visits the positions before each move or drop of a low piece, for one group of the row.
    #[inline]
    fn unmove_low_pieces(&mut self, entry: Entry<S>, context: &RowContext<'_>) {
        let &RowContext { ref placement, part, start, .. } = context;
        let index = self.index;
        let owners = &index.owners;
        let low = index.low();
        let occupied = context.occupied | entry.occupied;
        for piece in low.standing(entry.layout) {
            let owned = entry.set & owners.sente(piece.number);
            if owned.is_empty() {
                continue;
            }
            if index.rules.drops && self.may_be_dropped(piece, placement, occupied) {
                let in_hand = low.change(entry.layout, piece.number, low.hand);
                let set = owners.renumbered(owned, piece.number, in_hand.number);
                (self.visit)(start + part.low_offset(in_hand.layout), set);
            }

            let low_captive = Captive::of(low, entry.layout, owned, owners);
            for &arrival in Arrival::possible_for(piece, index.rules.turning) {
                for from in squares(index.origins(piece, arrival, occupied)) {
                    let origin = spot(from, arrival.was_promoted(piece));
                    let back = low.change(entry.layout, piece.number, origin);
                    let group = start + part.low_offset(back.layout);
                    let set = owners.renumbered(owned, piece.number, back.number);
                    if arrival.may_be_quiet {
                        (self.visit)(group, set);
                    }
                    if !arrival.may_be_capture {
                        continue;
                    }

                    let mut visit_uncaptures = |captive: Captive<'_>, layout: u32| {
                        captive.each_uncapture(layout, piece.square, |uncapture| {
                            let earlier =
                                part.changed(group, captive.kind, layout, uncapture.layout);
                            (self.visit)(earlier, uncapture.lanes_before(set, owners));
                        });
                    };
                    for &captive in &self.high_captives {
                        visit_uncaptures(captive, placement.layout(captive.kind));
                    }
                    if let Some(captive) = low_captive {
                        visit_uncaptures(captive, back.layout);
                    }
                }
            }
        }
    }
}
