//! What makes a position illegal, in words for the person who typed it.

use hissho_text::{InputError, counted};

use crate::board::{KING, MAX_KINDS, Piece, Side, Square, bit};
use crate::position::Position;
use crate::rules::Rules;

impl Position {
    /// Names everything that makes this no legal position.
    pub(crate) fn validate(&self, rules: &Rules) -> Result<(), InputError> {
        let mut faults = Vec::new();
        for side in Side::BOTH {
            let king = &rules.kind(KING).name;
            let kings = u32::from(self.kingless != Some(side));
            if self.king(side).count_ones() != kings || self.held(side, KING) > 0 {
                faults.push(format!("{side:?} must have exactly one {king}, on the board"));
            }
            if !rules.drops && self.hands[side] != [0; MAX_KINDS] {
                faults.push(format!("{side:?} has pieces in hand, but this variant has no drops"));
            }
        }
        for kind in rules.capturable_kinds() {
            if self.count(kind) > rules.kind(kind).count.into() {
                faults.push(self.miscount(rules, kind));
            }
        }
        for (square, piece) in self.pieces(self.occupied()) {
            let what = format!(
                "the {} on {}",
                rules.kind(piece.kind).face_name(piece.promoted),
                rules.square_name(square)
            );
            if rules.reach(piece).allowed & bit(square) == 0 {
                faults.push(format!("{what} could never move"));
            }
            if self.doubles_pawn(rules, square, piece) {
                faults.push(format!("{what} shares its file with another"));
            }
        }
        if !rules.win_by_capture && self.in_check(rules, !self.turn) {
            faults.push(format!("{:?} is in check, but it is {:?}'s turn", !self.turn, self.turn));
        }
        refuse_if_any(&faults)
    }

    /// Fails if a piece is missing. With drops none ever leaves the game, so no table has such
    /// a position.
    pub fn require_all_pieces(&self, rules: &Rules) -> Result<(), InputError> {
        let mut faults = Vec::new();
        for kind in rules.capturable_kinds() {
            if rules.drops && self.count(kind) < rules.kind(kind).count.into() {
                faults.push(self.miscount(rules, kind));
            }
        }
        refuse_if_any(&faults)
    }

    /// Whether `piece` on `square` is a second unpromoted pawn on that file.
    pub(crate) fn doubles_pawn(&self, rules: &Rules, square: Square, piece: Piece) -> bool {
        if piece.promoted || !rules.kind(piece.kind).one_to_a_file {
            return false;
        }
        let rest_of_file = rules.shape.file_of(square) & !bit(square);
        self.pieces(self.owned(piece.side) & rest_of_file).any(|(_, other)| other == piece)
    }

    /// The pieces of one kind, on the board and in both hands.
    pub(crate) fn count(&self, kind: u8) -> usize {
        let on_board = self.pieces(self.occupied()).filter(|(_, piece)| piece.kind == kind).count();
        on_board
            + usize::from(self.held(Side::Sente, kind))
            + usize::from(self.held(Side::Gote, kind))
    }

    fn miscount(&self, rules: &Rules, kind: u8) -> String {
        let entry = rules.kind(kind);
        let pieces = counted(self.count(kind), &entry.name, &format!("{}s", entry.name));
        format!("it has {pieces}, but the variant has {}", entry.count)
    }
}

fn refuse_if_any(faults: &[String]) -> Result<(), InputError> {
    if faults.is_empty() {
        return Ok(());
    }
    Err(InputError::new(format!("illegal position: {}", faults.join("; "))))
}
