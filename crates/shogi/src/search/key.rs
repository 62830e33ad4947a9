//! A whole position in a few words, so that no two positions are ever taken for one.
//!
//! From the lowest bit: the attacker, the turn, the set of occupied squares, a code for the piece on
//! each of those, and a code for each piece in hand. A code is the kind, the promotion and the owner.
//! No king is in hand, so the zeros after the last code stand for no piece.

use crate::board::{MAX_SQUARES, Piece, Side, squares};
use crate::position::Position;
use crate::rules::Rules;

/// Enough for a full board and as many pieces in hand, at six bits each.
const MOST_WORDS: usize = (2 + MAX_SQUARES + 2 * MAX_SQUARES * 6).div_ceil(64);

/// A position, with the side whose win is in question.
pub(super) struct Key {
    words: [u64; MOST_WORDS],
    length: usize,
    pub(super) hash: u64,
}

impl Key {
    pub(super) fn from_words(words: &[u64]) -> Self {
        let mut key = Self { words: [0; MOST_WORDS], length: words.len(), hash: hash(words) };
        key.words[..words.len()].copy_from_slice(words);
        key
    }

    pub(super) fn words(&self) -> &[u64] {
        &self.words[..self.length]
    }
}

pub(super) fn hash(words: &[u64]) -> u64 {
    use std::hash::{BuildHasher, Hasher};
    let mut hasher = foldhash::quality::FixedState::default().build_hasher();
    for &word in words {
        hasher.write_u64(word);
    }
    hasher.finish()
}

/// How the positions that follow from one root are packed.
pub(super) struct Packing {
    /// The words in each key.
    pub(super) words: usize,
    squares: u32,
    kinds: u8,
    code_bits: u32,
    kingless: Option<Side>,
}

impl Packing {
    pub(super) fn new(rules: &Rules, root: &Position) -> Self {
        let kinds = rules.kinds.len() as u8;
        let code_bits = kinds.next_power_of_two().ilog2() + 2;
        let mut pieces = root.occupied().count_ones();
        for side in Side::BOTH {
            pieces += root.hands[side].iter().map(|&count| u32::from(count)).sum::<u32>();
        }
        let squares = u32::from(rules.shape.area());
        let words = (2 + squares + pieces * code_bits).div_ceil(64) as usize;
        Self { words, squares, kinds, code_bits, kingless: root.kingless }
    }

    pub(super) fn key(&self, position: &Position, attacker: Side) -> Key {
        let mut key = Key { words: [0; MOST_WORDS], length: self.words, hash: 0 };
        // The bits that do not yet fill a word.
        let mut pending = 0_u128;
        let mut pending_bits = 0;
        let mut filled = 0;
        let mut append = |value: u64, bits: u32| {
            pending |= u128::from(value) << pending_bits;
            pending_bits += bits;
            if pending_bits >= 64 {
                key.words[filled] = pending as u64;
                filled += 1;
                pending >>= 64;
                pending_bits -= 64;
            }
        };
        append(attacker as u64 | (position.turn as u64) << 1, 2);
        append(position.occupied(), self.squares);
        for (_, piece) in position.pieces(position.occupied()) {
            append(code(piece), self.code_bits);
        }
        for side in Side::BOTH {
            for kind in 1..self.kinds {
                for _ in 0..position.held(side, kind) {
                    append(code(Piece { side, kind, promoted: false }), self.code_bits);
                }
            }
        }
        key.words[filled] = pending as u64;
        key.hash = hash(key.words());
        key
    }

    /// The position whose key has these words.
    pub(super) fn position(&self, words: &[u64]) -> Position {
        let word = |index: usize| u128::from(words.get(index).copied().unwrap_or(0));
        let mut used = 0;
        let mut take = |bits: u32| {
            let window = word(used / 64) | word(used / 64 + 1) << 64;
            let value = (window >> (used % 64)) as u64 & u64::MAX >> (64 - bits);
            used += bits as usize;
            value
        };
        let mut position = Position::empty(side(take(2) >> 1));
        position.kingless = self.kingless;
        for square in squares(take(self.squares)) {
            position.put(square, piece(take(self.code_bits)));
        }
        while let code @ 1.. = take(self.code_bits) {
            let Piece { side, kind, .. } = piece(code);
            position.give(side, kind);
        }
        position
    }
}

fn code(piece: Piece) -> u64 {
    u64::from(piece.kind) << 2 | u64::from(piece.promoted) << 1 | piece.side as u64
}

fn piece(code: u64) -> Piece {
    Piece { side: side(code), kind: (code >> 2) as u8, promoted: code & 2 != 0 }
}

fn side(bits: u64) -> Side {
    if bits & 1 == 0 { Side::Sente } else { Side::Gote }
}
