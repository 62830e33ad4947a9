//! Positions, always seen by the player to move, who plays up the board.

use super::{Rules, Value};
use crate::Refusal;

pub(super) const MAX_SQUARES: usize = 64;
pub(super) const MAX_KINDS: usize = 16;
const KING: u8 = 0;

/// A piece on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub struct Piece {
    /// Its place among [`Rules::letters`].
    pub kind: u8,
    /// Whether it has promoted.
    pub promoted: bool,
    /// Whether it belongs to the player to move.
    pub movers: bool,
}

/// A board and two hands.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    /// Row by row from the top left.
    pub board: [Option<Piece>; MAX_SQUARES],
    /// How many of each kind the mover holds, and the opponent.
    pub hands: [[u8; MAX_KINDS]; 2],
}

type Visitor<'a> = dyn FnMut(&Position) -> Result<(), Refusal> + 'a;

impl Position {
    pub(super) fn kings_only(rules: &Rules) -> Vec<Self> {
        let empty = Self { board: [None; MAX_SQUARES], hands: [[0; MAX_KINDS]; 2] };
        let king = |movers: bool| Piece { kind: KING, promoted: false, movers };
        let pairs =
            (0..rules.squares).flat_map(|own| (0..rules.squares).map(move |other| (own, other)));
        pairs
            .filter(|(own, other)| own != other)
            .map(|(own, other)| empty.with(own, king(true)).with(other, king(false)))
            .collect()
    }

    fn with(mut self, square: usize, piece: Piece) -> Self {
        self.board[square] = Some(piece);
        self
    }

    /// Visits, once each, the legal positions with these kings in which the game goes on.
    pub(super) fn each_completion(
        &self,
        rules: &Rules,
        visit: &mut Visitor<'_>,
    ) -> Result<(), Refusal> {
        self.place(rules, 1, 0, 0, visit)
    }

    /// Places more pieces of `kind` from the square `lowest` on, and then the later kinds.
    fn place(
        &self,
        rules: &Rules,
        kind: usize,
        placed: usize,
        lowest: usize,
        visit: &mut Visitor<'_>,
    ) -> Result<(), Refusal> {
        let Some(entry) = rules.kinds.get(kind) else {
            let goes_on = !self.attacks_king(rules, true) && self.settled_value(rules).is_none();
            return if goes_on { visit(self) } else { Ok(()) };
        };
        // Without drops the rest have left the game.
        let held = if rules.drops { entry.count - placed } else { 0 };
        for own in 0..=held {
            let mut next = *self;
            (next.hands[0][kind], next.hands[1][kind]) = (own as u8, (held - own) as u8);
            next.place(rules, kind + 1, 0, 0, visit)?;
        }
        for square in (lowest..rules.squares)
            .filter(|&square| placed < entry.count && self.board[square].is_none())
        {
            for (form, movers) in
                (0..entry.lines.len()).flat_map(|form| [(form, true), (form, false)])
            {
                let piece = Piece { kind: kind as u8, promoted: form == 1, movers };
                if self.may_stand(rules, piece, square) {
                    self.with(square, piece).place(rules, kind, placed + 1, square + 1, visit)?;
                }
            }
        }
        Ok(())
    }

    /// Whether `piece` may be added on `square`.
    fn may_stand(&self, rules: &Rules, piece: Piece, square: usize) -> bool {
        let stuck = !rules.stuck_pieces && rules.lines(piece, square).is_empty();
        let is_pawn = !piece.promoted && rules.kinds[usize::from(piece.kind)].pawn;
        let file = || (square % rules.files..rules.squares).step_by(rules.files);
        let doubled =
            is_pawn && !rules.doubled_pawns && file().any(|other| self.board[other] == Some(piece));
        !stuck && !doubled
    }

    fn pieces(&self, rules: &Rules, movers: bool) -> impl Iterator<Item = (usize, Piece)> {
        let pieces = self.board[..rules.squares]
            .iter()
            .enumerate()
            .filter_map(|(square, piece)| Some((square, (*piece)?)));
        pieces.filter(move |(_, piece)| piece.movers == movers)
    }

    /// Whether the mover, or else the opponent, attacks the other's king.
    fn attacks_king(&self, rules: &Rules, movers: bool) -> bool {
        let king = Some(Piece { kind: KING, promoted: false, movers: !movers });
        let first_met = |line: &Vec<usize>| line.iter().find_map(|&square| self.board[square]);
        self.pieces(rules, movers).any(|(from, piece)| {
            rules.lines(piece, from).iter().any(|line| first_met(line) == king)
        })
    }

    /// The value where the rules alone give it: after a try, or where the king can be captured.
    pub(super) fn settled_value(&self, rules: &Rules) -> Option<Value> {
        let has_king = |rank: &[Option<Piece>], movers: bool| {
            rank.contains(&Some(Piece { kind: KING, promoted: false, movers }))
        };
        let takes_king = rules.capture_wins && self.attacks_king(rules, true);
        if rules.try_rule
            && !takes_king
            && has_king(&self.board[rules.squares - rules.files..rules.squares], false)
        {
            return Some(Value::Loss(0));
        }
        if rules.try_rule && has_king(&self.board[..rules.files], true) {
            return Some(Value::Win(0));
        }
        takes_king.then_some(Value::Win(1))
    }

    /// The position after each legal move, as the opponent sees it. No king can be captured here.
    pub(super) fn successors(&self, rules: &Rules) -> Vec<Self> {
        let mut successors = Vec::new();
        let mut offer = |lifted: &Self, piece: Piece, to: usize, dropped: bool| {
            if !lifted.may_stand(rules, piece, to) {
                return;
            }
            let next = lifted.with(to, piece).turned(rules);
            let banned =
                dropped && !rules.pawn_drop_mate && rules.kinds[usize::from(piece.kind)].pawn;
            let mates = || next.attacks_king(rules, false) && next.successors(rules).is_empty();
            if (rules.capture_wins || !next.attacks_king(rules, true)) && !(banned && mates()) {
                successors.push(next);
            }
        };
        for (from, piece) in self.pieces(rules, true) {
            for line in rules.lines(piece, from) {
                let free = line.iter().take_while(|&&square| self.board[square].is_none()).count();
                for &to in line
                    .iter()
                    .take(free + 1)
                    .filter(|&&to| self.board[to].is_none_or(|other| !other.movers))
                {
                    let mut lifted = *self;
                    lifted.board[from] = None;
                    if let Some(captured) = lifted.board[to].take() {
                        lifted.hands[0][usize::from(captured.kind)] += u8::from(rules.drops);
                    }
                    let can_promote =
                        !piece.promoted && rules.kinds[usize::from(piece.kind)].lines.len() == 2;
                    let may_promote = can_promote && from.min(to) < rules.zone;
                    if may_promote {
                        offer(&lifted, Piece { promoted: true, ..piece }, to, false);
                    }
                    if !(may_promote && rules.must_promote) {
                        offer(&lifted, piece, to, false);
                    }
                }
            }
        }
        for kind in (0..rules.kinds.len()).filter(|&kind| self.hands[0][kind] > 0) {
            let mut lifted = *self;
            lifted.hands[0][kind] -= 1;
            for to in (0..rules.squares).filter(|&to| self.board[to].is_none()) {
                offer(&lifted, Piece { kind: kind as u8, promoted: false, movers: true }, to, true);
            }
        }
        successors
    }

    fn turned(mut self, rules: &Rules) -> Self {
        self.board[..rules.squares].reverse();
        self.board[..rules.squares]
            .iter_mut()
            .flatten()
            .for_each(|piece| piece.movers = !piece.movers);
        self.hands.reverse();
        self
    }

    /// With a `1` for each empty square, which reads as SFEN all the same.
    pub(super) fn sfen(&self, rules: &Rules) -> String {
        let letter = |kind: usize, movers: bool| {
            let letter = rules.kinds[kind].letter.to_string();
            if movers { letter } else { letter.to_lowercase() }
        };
        let cell = |piece: &Option<Piece>| match piece {
            Some(piece) => {
                "+".repeat(piece.promoted.into()) + &letter(piece.kind.into(), piece.movers)
            }
            None => "1".to_owned(),
        };
        let ranks: Vec<String> = self.board[..rules.squares]
            .chunks(rules.files)
            .map(|rank| rank.iter().map(cell).collect())
            .collect();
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
