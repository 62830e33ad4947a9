//! The unit of work is the positions that have one pair of kings. A part is some of those pairs.

use std::fmt;

use super::listing::king_pairs;
use super::piece::{Bitboard, KING, Piece, Player, bit};
use super::position::Position;
use super::rules::Rules;

/// The squares of the two kings. Pairs are ordered by the opponent's first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kings {
    /// The king of the player who has just moved.
    pub opponents: u8,
    /// The king of the player to move.
    pub movers: u8,
}

impl Kings {
    /// Every pair, in order.
    pub(super) fn all(rules: &Rules) -> Vec<Self> {
        let mut all = Vec::new();
        for kings in king_pairs(rules) {
            all.push(Self {
                movers: kings.pieces()[0].square,
                opponents: kings.pieces()[1].square,
            });
        }
        all.sort_unstable();
        all
    }

    /// A board with nothing else on it.
    pub(super) fn position(self) -> Position {
        let king = |square, owner| Piece { square, kind: KING, promoted: false, owner };
        Position::default()
            .with(king(self.movers, Player::Mover))
            .with(king(self.opponents, Player::Opponent))
    }

    pub(super) fn squares(self) -> Bitboard {
        bit(self.movers) | bit(self.opponents)
    }

    pub(super) fn touch(self, rules: &Rules) -> bool {
        self.position().is_in_check(rules, Player::Opponent)
    }

    /// Whether a table has positions with these kings: they do not touch, and neither has made a try.
    pub(super) fn are_stored(self, rules: &Rules) -> bool {
        !self.touch(rules) && self.position().final_value(rules).is_none()
    }

    /// The kings as the opponent sees them, after a move that leaves the mover's on `square`.
    pub(super) fn after_move(self, square: u8, rules: &Rules) -> Self {
        let last_square = rules.squares as u8 - 1;
        Self { movers: last_square - self.opponents, opponents: last_square - square }
    }
}

/// One of the shares into which a check is divided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    pub(super) number: u32,
    pub(super) count: u32,
}

impl Part {
    /// The part `number` of `count`, unless there is none such. The first is number 1.
    pub fn new(number: u32, count: u32) -> Option<Self> {
        (1..=count).contains(&number).then_some(Self { number, count })
    }

    /// This part's pairs, in order. Those that are stored are most of the work, so they are shared out
    /// by themselves.
    pub(super) fn pairs(self, rules: &Rules) -> Vec<Kings> {
        let (stored, others): (Vec<Kings>, Vec<Kings>) =
            Kings::all(rules).into_iter().partition(|kings| kings.are_stored(rules));
        let mut pairs = [self.share_of(&stored), self.share_of(&others)].concat();
        pairs.sort_unstable();
        pairs
    }

    fn share_of(self, pairs: &[Kings]) -> &[Kings] {
        let end_of = |number: u32| pairs.len() as u64 * u64::from(number) / u64::from(self.count);
        &pairs[end_of(self.number - 1) as usize..end_of(self.number) as usize]
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
