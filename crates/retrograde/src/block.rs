//! The outcomes of one block, as the table file holds them.
//!
//! Each position has a code: 0 for a draw, else its plies plus 1. Lanes that are no positions
//! have none. Codes go lane by lane, because neighbouring groups differ less than neighbouring
//! lanes do, and that compresses better. Codes wider than a byte are split into planes, lowest
//! bytes first.

use crate::history::History;
use crate::{BLOCK_GROUPS, Game, Lanes, Outcome, block_groups};

const WORDS_IN_LANE: usize = BLOCK_GROUPS as usize / 64;
const WIDEST_CODE: usize = 4;

/// Which slots of a block are positions, and each one's place among the codes.
pub(crate) struct Presence {
    /// For each 64 slots: which are positions, and how many positions come before them.
    words: Vec<(u64, u32)>,
    count: usize,
}

impl Presence {
    pub(crate) fn of<G: Game>(game: &G, block: usize) -> Self {
        let mut words = vec![(0u64, 0u32); G::Set::COUNT as usize * WORDS_IN_LANE];
        for (index, group) in block_groups(block, game.groups()).enumerate() {
            for lane in game.positions(group).lanes() {
                words[lane as usize * WORDS_IN_LANE + index / 64].0 |= 1 << (index % 64);
            }
        }
        let mut count = 0;
        for (bits, before) in &mut words {
            *before = count;
            count += bits.count_ones();
        }
        Self { words, count: count as usize }
    }

    pub(crate) fn bytes(lanes: u32) -> u64 {
        (lanes as usize * WORDS_IN_LANE * size_of::<(u64, u32)>()) as u64
    }

    /// The most bytes that this block's codes can take.
    pub(crate) fn most_code_bytes(&self) -> usize {
        self.count * WIDEST_CODE
    }

    #[inline]
    fn place(&self, group: u32, lane: u32) -> Option<usize> {
        let (bits, before) = self.words[lane as usize * WORDS_IN_LANE + group as usize / 64];
        let bit = 1 << (group % 64);
        (bits & bit != 0).then(|| (before + (bits & (bit - 1)).count_ones()) as usize)
    }
}

pub(crate) fn encode<G: Game>(game: &G, block: usize, history: &History) -> Vec<u8> {
    let presence = Presence::of(game, block);
    let width = history.longest().map_or(1, |plies| (plies + 1).ilog2() as usize / 8 + 1);
    let mut codes = vec![0; presence.count * width];
    history.replay(|slot, plies| {
        let place = presence.place(slot / G::Set::COUNT, slot % G::Set::COUNT);
        let place = place.expect("only positions are decided");
        for plane in 0..width {
            codes[plane * presence.count + place] = ((plies + 1) >> (8 * plane)) as u8;
        }
    });
    codes
}

pub(crate) struct Block {
    presence: Presence,
    codes: Box<[u8]>,
}

impl Block {
    /// `None` unless `codes` has one to four bytes for each position.
    pub(crate) fn new(presence: Presence, codes: Vec<u8>) -> Option<Self> {
        let whole = (1..=WIDEST_CODE).any(|width| codes.len() == presence.count * width);
        whole.then(|| Self { presence, codes: codes.into() })
    }

    /// The memory that the block takes.
    pub(crate) fn bytes(&self) -> u64 {
        (self.codes.len() + size_of_val(&self.presence.words[..])) as u64
    }

    #[inline]
    pub(crate) fn outcome(&self, group: u32, lane: u32) -> Option<Outcome> {
        let mut place = self.presence.place(group, lane)?;
        let (mut code, mut shift) = (0u32, 0);
        while let Some(&byte) = self.codes.get(place) {
            code |= u32::from(byte) << shift;
            (place, shift) = (place + self.presence.count, shift + 8);
        }
        Some(code.checked_sub(1).map_or(Outcome::Draw, Outcome::ending_in))
    }
}
