//! The outcomes of one block, as the table file holds them.
//!
//! Each position has a code: 0 for a draw, else its plies plus 1. Lanes that are no positions
//! have none. Codes go lane by lane, because neighbouring groups differ less than neighbouring
//! lanes do, and that compresses better. Codes wider than a byte are split into planes, lowest
//! bytes first.
//!
//! So if a block has only a draw, a win in 1 and a loss in 300, their codes are 0, 2 and 301. That takes
//! two planes, and the bytes are `0 2 45` and then `0 0 1`.

use hissho_job::with_simd;

use crate::game::{BLOCK_GROUPS, block_groups};
use crate::history::{History, read_slots};
use crate::{Game, Lanes, Outcome};

const WORDS_IN_LANE: usize = BLOCK_GROUPS as usize / 64;
const WIDEST_CODE: usize = 4;

/// The code of a position that ends in so many plies.
#[inline]
fn code_of(plies: u32) -> u32 {
    plies + 1
}

/// The outcome that a code stands for.
#[inline]
pub(crate) fn outcome_of(code: u32) -> Outcome {
    if code == 0 { Outcome::Draw } else { Outcome::ending_in(code - 1) }
}

/// The bytes in each code, if no position takes more than `longest` plies.
pub(crate) fn code_width(longest: u32) -> usize {
    code_of(longest).ilog2() as usize / 8 + 1
}

/// One lane of 64 neighbouring groups.
#[derive(Clone, Copy, Default)]
struct Word {
    /// Which of these slots are positions.
    bits: u64,
    /// How many positions all earlier words have.
    rank: u32,
}

/// Which slots of a block are positions, and each one's place among the codes.
pub(crate) struct Presence {
    words: Vec<Word>,
    positions: usize,
}

impl Presence {
    pub(crate) fn of<G: Game>(game: &G, block: usize) -> Self {
        let mut words = vec![Word::default(); G::Set::COUNT as usize * WORDS_IN_LANE];
        let groups = block_groups(block, game.groups());
        let listed = game.list_positions(groups.clone());
        for neighbours in listed.chunk_by(|(one, _), (other, _)| one / 64 == other / 64) {
            let column = (neighbours[0].0 - groups.start) as usize / 64;
            for (index, lanes) in words.chunks_mut(64 * WORDS_IN_LANE).enumerate() {
                let mut square = [0; 64];
                for &(group, set) in neighbours {
                    square[group as usize % 64] = set.word(index);
                }
                transpose(&mut square);
                for (lane, bits) in lanes.chunks_exact_mut(WORDS_IN_LANE).zip(square) {
                    lane[column].bits = bits;
                }
            }
        }
        let mut positions = 0;
        for word in &mut words {
            word.rank = positions;
            positions += word.bits.count_ones();
        }
        Self { words, positions: positions as usize }
    }

    /// The memory that one takes, in a game with so many lanes.
    pub(crate) fn bytes(lanes: u32) -> u64 {
        (lanes as usize * WORDS_IN_LANE * size_of::<Word>()) as u64
    }

    /// The most bytes that this block's codes can take.
    pub(crate) fn most_code_bytes(&self) -> usize {
        self.positions * WIDEST_CODE
    }

    /// The place among the codes of a lane of the block's `group`, if that is a position.
    #[inline]
    fn place(&self, group: u32, lane: u32) -> Option<usize> {
        let word = self.words[lane as usize * WORDS_IN_LANE + group as usize / 64];
        let bit = 1 << (group % 64);
        if word.bits & bit == 0 {
            return None;
        }
        Some((word.rank + (word.bits & (bit - 1)).count_ones()) as usize)
    }
}

/// Exchanges bit `j` of word `i` with bit `i` of word `j`, by exchanging two quarters of ever smaller squares.
fn transpose(words: &mut [u64; 64]) {
    let mut lower_halves = u64::from(u32::MAX);
    for half in [32, 16, 8, 4, 2, 1] {
        for square in words.chunks_exact_mut(2 * half) {
            let (first, second) = square.split_at_mut(half);
            for (one, other) in first.iter_mut().zip(second) {
                let differing = ((*one >> half) ^ *other) & lower_halves;
                *one ^= differing << half;
                *other ^= differing;
            }
        }
        lower_halves ^= lower_halves << (half / 2);
    }
}

/// The codes of a solved block.
pub(crate) fn encode<G: Game>(game: &G, block: usize, history: &History) -> Vec<u8> {
    let presence = Presence::of(game, block);
    let width = code_width(history.longest().unwrap_or(0));
    let mut codes = vec![0; presence.positions * width];
    let mut slots = Vec::new();
    for (plies, gaps) in history.rounds() {
        read_slots(gaps, &mut slots);
        for (plane, codes) in codes.chunks_exact_mut(presence.positions).enumerate() {
            let byte = (code_of(plies) >> (8 * plane)) as u8;
            // Finding a place counts bits, for which not every processor has an instruction.
            with_simd(
                #[inline(always)]
                || {
                    for slot in &slots {
                        let place = presence.place(slot / G::Set::COUNT, slot % G::Set::COUNT);
                        codes[place.expect("only positions are decided")] = byte;
                    }
                },
            );
        }
    }
    codes
}

/// A block that is ready for look-ups.
pub(crate) struct Block {
    presence: Presence,
    codes: Box<[u8]>,
}

impl Block {
    /// `None` unless `codes` has one to four bytes for each position.
    pub(crate) fn new(presence: Presence, codes: Vec<u8>) -> Option<Self> {
        let is_whole = (1..=WIDEST_CODE).any(|width| codes.len() == presence.positions * width);
        is_whole.then(|| Self { presence, codes: codes.into() })
    }

    /// The memory that the block takes.
    pub(crate) fn bytes(&self) -> u64 {
        (self.codes.len() + size_of_val(&self.presence.words[..])) as u64
    }

    /// `None` for a lane of the block's `group` that is no position.
    #[inline]
    pub(crate) fn outcome(&self, group: u32, lane: u32) -> Option<Outcome> {
        self.code(group, lane).map(outcome_of)
    }

    /// As [`outcome`](Self::outcome), in the form that the file has.
    #[inline(always)]
    pub(crate) fn code(&self, group: u32, lane: u32) -> Option<u32> {
        let mut place = self.presence.place(group, lane)?;
        let mut code = 0_u32;
        let mut shift = 0;
        while let Some(&byte) = self.codes.get(place) {
            code |= u32::from(byte) << shift;
            place += self.presence.positions;
            shift += 8;
        }
        Some(code)
    }
}
