//! Positions, always seen by the player to move, who plays up the board. A set of squares is a word
//! with a bit for each.

use super::{Rules, Table, Value};
use crate::Refusal;

pub(super) const MAX_SQUARES: usize = 64;
pub(super) const MAX_KINDS: usize = 16;
pub(super) const MAX_PIECES: usize = 12;
const KING: u8 = 0;

/// A piece on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))]
pub(super) struct Piece {
    /// Row by row from the top left.
    pub(super) square: u8,
    /// Its place among [`Rules::letters`].
    pub(super) kind: u8,
    /// Whether it has promoted.
    pub(super) promoted: bool,
    /// Whether it belongs to the player to move.
    pub(super) movers: bool,
}

/// A board and two hands.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Position {
    /// The mover's king, the opponent's, and then the others on the board.
    list: [Piece; MAX_PIECES],
    length: usize,
    occupied: u64,
    /// How many of each kind the mover holds, and the opponent.
    hands: [[u8; MAX_KINDS]; 2],
}

pub(super) type Visitor<'a> = dyn FnMut(&Position) -> Result<(), Refusal> + 'a;

fn squares(set: u64) -> impl Iterator<Item = u8> {
    let without_lowest = |set: &u64| Some(set & set.wrapping_sub(1));
    std::iter::successors(Some(set), without_lowest)
        .take_while(|&set| set != 0)
        .map(|set| set.trailing_zeros() as u8)
}

impl Position {
    pub(super) fn look_up(&self, table: &Table<'_>) -> Result<Value, Refusal> {
        let listed =
            self.list.map(|piece| (piece.square, piece.kind, piece.promoted, piece.movers));
        table(&listed[..self.length], &self.hands[0])
    }

    fn pieces(&self) -> &[Piece] {
        &self.list[..self.length]
    }

    pub(super) fn kings_only(rules: &Rules) -> Vec<Self> {
        let king = |square: u8, movers: bool| Piece { square, kind: KING, promoted: false, movers };
        let with_own = Self::default().free(rules).map(|own| Self::default().with(king(own, true)));
        with_own
            .flat_map(|own| own.free(rules).map(move |other| own.with(king(other, false))))
            .collect()
    }

    fn free(self, rules: &Rules) -> impl Iterator<Item = u8> + use<> {
        squares(u64::MAX >> (MAX_SQUARES - rules.squares) & !self.occupied)
    }

    fn with(mut self, piece: Piece) -> Self {
        self.list[self.length] = piece;
        (self.length, self.occupied) = (self.length + 1, self.occupied | 1 << piece.square);
        self
    }

    /// Each piece of `kind` that may be added on a square from `lowest` on.
    fn additions(&self, rules: &Rules, kind: usize, lowest: u8) -> impl Iterator<Item = Piece> {
        let ways = move |square: u8| {
            let piece = move |way: usize| Piece {
                square,
                kind: kind as u8,
                promoted: way >= 2,
                movers: way.is_multiple_of(2),
            };
            (0..2 * rules.kinds[kind].reach.len()).map(piece)
        };
        self.free(rules)
            .filter(move |&square| square >= lowest)
            .flat_map(ways)
            .filter(|&piece| self.may_stand(rules, piece))
    }

    fn goes_on(&self, rules: &Rules) -> bool {
        !self.attacks_king(rules, true) && self.settled_value(rules).is_none()
    }

    /// Visits, once each, the legal positions with these kings in which the game goes on.
    pub(super) fn each_completion(
        &self,
        rules: &Rules,
        visit: &mut Visitor<'_>,
    ) -> Result<(), Refusal> {
        if self.goes_on(rules) { self.place(rules, 1, 0, 0, visit) } else { Ok(()) }
    }

    /// Places more pieces of `kind` from the square `lowest` on, and then the later kinds.
    fn place(
        &self,
        rules: &Rules,
        kind: usize,
        placed: usize,
        lowest: u8,
        visit: &mut Visitor<'_>,
    ) -> Result<(), Refusal> {
        let Some(entry) = rules.kinds.get(kind) else {
            return if self.goes_on(rules) { visit(self) } else { Ok(()) };
        };
        // Without drops the rest have left the game.
        let held = if rules.drops { entry.count - placed } else { 0 };
        for own in 0..=held {
            let mut next = *self;
            (next.hands[0][kind], next.hands[1][kind]) = (own as u8, (held - own) as u8);
            next.place(rules, kind + 1, 0, 0, visit)?;
        }
        if placed == entry.count {
            return Ok(());
        }
        self.additions(rules, kind, lowest).try_for_each(|piece| {
            self.with(piece).place(rules, kind, placed + 1, piece.square + 1, visit)
        })
    }

    /// Gives each piece in turn any place that is left. `None` unless the game goes on there.
    pub(super) fn random_completion(
        mut self,
        rules: &Rules,
        mut below: impl FnMut(usize) -> usize,
    ) -> Option<Self> {
        for (kind, entry) in rules.kinds.iter().enumerate().skip(1) {
            for _ in 0..entry.count {
                let additions: Vec<Piece> = self.additions(rules, kind, 0).collect();
                match below(additions.len() + 2) {
                    hand @ 0..2 => self.hands[hand][kind] += u8::from(rules.drops),
                    choice => self = self.with(additions[choice - 2]),
                }
            }
        }
        self.goes_on(rules).then_some(self)
    }

    /// Whether `piece` may stand on its square, if it is there already or is added.
    fn may_stand(&self, rules: &Rules, piece: Piece) -> bool {
        let stuck = !rules.stuck_pieces && rules.attacks(piece, 0) == 0;
        let is_pawn = !piece.promoted && rules.kinds[usize::from(piece.kind)].pawn;
        let shares_file = |other: &Piece| {
            *other != piece
                && Piece { square: piece.square, ..*other } == piece
                && usize::from(other.square.abs_diff(piece.square)) % rules.files == 0
        };
        let doubled = is_pawn && !rules.doubled_pawns && self.pieces().iter().any(shares_file);
        !stuck && !doubled
    }

    /// Whether the mover, or else the opponent, attacks the other's king.
    fn attacks_king(&self, rules: &Rules, movers: bool) -> bool {
        let attacks = |&piece: &Piece| {
            if piece.movers == movers { rules.attacks(piece, self.occupied) } else { 0 }
        };
        self.pieces().iter().map(attacks).fold(0, |all, set| all | set)
            >> self.list[usize::from(movers)].square
            & 1
            == 1
    }

    /// The value where the rules alone give it: after a try, or where the king can be captured.
    pub(super) fn settled_value(&self, rules: &Rules) -> Option<Value> {
        let [own_king, other_king] = [0, 1].map(|king| usize::from(self.list[king].square));
        let takes_king = rules.capture_wins && self.attacks_king(rules, true);
        if rules.try_rule && !takes_king && other_king >= rules.squares - rules.files {
            return Some(Value::Loss(0));
        }
        if rules.try_rule && own_king < rules.files {
            return Some(Value::Win(0));
        }
        takes_king.then_some(Value::Win(1))
    }

    /// Lists the position after each legal move, as the opponent sees it. No king can be captured here.
    pub(super) fn list_successors(&self, rules: &Rules, successors: &mut Vec<Self>) {
        let mut offer = |after: Self, piece: Piece, dropped: bool| {
            let next = after.turned(rules);
            let banned =
                dropped && !rules.pawn_drop_mate && rules.kinds[usize::from(piece.kind)].pawn;
            let mates = || {
                let mut replies = Vec::new();
                next.attacks_king(rules, false) && {
                    next.list_successors(rules, &mut replies);
                    replies.is_empty()
                }
            };
            if after.may_stand(rules, piece)
                && (rules.capture_wins || !next.attacks_king(rules, true))
                && !(banned && mates())
            {
                successors.push(next);
            }
        };
        let own_pieces = || self.pieces().iter().enumerate().filter(|(_, piece)| piece.movers);
        let own_squares: u64 = own_pieces().map(|(_, piece)| 1 << piece.square).sum();
        for (place, &piece) in own_pieces() {
            let can_promote =
                !piece.promoted && rules.kinds[usize::from(piece.kind)].reach.len() == 2;
            for square in squares(rules.attacks(piece, self.occupied) & !own_squares) {
                let may_promote = can_promote && usize::from(piece.square.min(square)) < rules.zone;
                if may_promote {
                    let moved = Piece { square, promoted: true, ..piece };
                    offer(self.after_move(rules, place, moved), moved, false);
                }
                if !(may_promote && rules.must_promote) {
                    let moved = Piece { square, ..piece };
                    offer(self.after_move(rules, place, moved), moved, false);
                }
            }
        }
        for kind in (0..rules.kinds.len()).filter(|&kind| self.hands[0][kind] > 0) {
            let mut lifted = *self;
            lifted.hands[0][kind] -= 1;
            for square in self.free(rules) {
                let piece = Piece { square, kind: kind as u8, promoted: false, movers: true };
                offer(lifted.with(piece), piece, true);
            }
        }
    }

    fn after_move(&self, rules: &Rules, place: usize, moved: Piece) -> Self {
        let mut next = *self;
        next.list[place] = moved;
        next.occupied = self.occupied & !(1 << self.list[place].square) | 1 << moved.square;
        if let Some(captured) = self.pieces().iter().position(|other| other.square == moved.square)
        {
            next.hands[0][usize::from(self.list[captured].kind)] += u8::from(rules.drops);
            next.length -= 1;
            next.list[captured] = next.list[next.length];
        }
        next
    }

    fn turned(mut self, rules: &Rules) -> Self {
        let last = rules.squares as u8 - 1;
        self.list = self.list.map(|piece| Piece {
            square: last.wrapping_sub(piece.square),
            movers: !piece.movers,
            ..piece
        });
        self.list.swap(0, 1);
        self.occupied = self.occupied.reverse_bits() >> (MAX_SQUARES - rules.squares);
        self.hands.reverse();
        self
    }

    /// With a `1` for each empty square, which reads as SFEN all the same.
    pub(super) fn sfen(&self, rules: &Rules) -> String {
        let letter = |kind: usize, movers: bool| {
            let letter = rules.kinds[kind].letter.to_string();
            if movers { letter } else { letter.to_lowercase() }
        };
        let mut cells = vec!["1".to_owned(); rules.squares];
        for piece in self.pieces() {
            cells[usize::from(piece.square)] =
                "+".repeat(piece.promoted.into()) + &letter(piece.kind.into(), piece.movers);
        }
        let ranks: Vec<String> = cells.chunks(rules.files).map(<[String]>::concat).collect();
        let held = |(side, kind): (usize, usize)| {
            letter(kind, side == 0).repeat(self.hands[side][kind].into())
        };
        let hands: String = (0..2)
            .flat_map(|side| (0..rules.kinds.len()).map(move |kind| (side, kind)))
            .map(held)
            .collect();
        format!("`{} b {}`", ranks.join("/"), if hands.is_empty() { "-" } else { &hands })
    }
}
