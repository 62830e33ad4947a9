//! The token, and the set of tiles that it may still enter.

use smallvec::SmallVec;

use crate::table::Key;

/// A tile's number.
pub(super) type Tile = u32;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Position {
    pub(super) token: Tile,
    /// How many words are left off before `words`.
    first_word: u32,
    /// A bit for each tile. Once [trimmed](Self::trimmed), neither end is 0.
    words: SmallVec<[u64; 7]>,
}

impl Position {
    /// No tiles yet, with room for those below `tile_count`.
    pub(super) fn empty(tile_count: usize) -> Self {
        Self { token: 0, first_word: 0, words: smallvec::smallvec![0; tile_count.div_ceil(64)] }
    }

    /// For a tile below the first word, this wraps round to an index that is out of range.
    #[inline]
    fn word_index(&self, tile: Tile) -> usize {
        (tile / 64).wrapping_sub(self.first_word) as usize
    }

    pub(super) fn word_count(&self) -> usize {
        self.words.len()
    }

    #[inline]
    pub(super) fn has(&self, tile: Tile) -> bool {
        self.words.get(self.word_index(tile)).is_some_and(|word| word >> (tile % 64) & 1 == 1)
    }

    /// The tile must be within the words.
    #[inline]
    pub(super) fn toggle(&mut self, tile: Tile) {
        let index = self.word_index(tile);
        self.words[index] ^= 1 << (tile % 64);
    }

    /// Toggles each tile of `other`, which must have the same range of words.
    #[inline]
    pub(super) fn toggle_all(&mut self, other: &Self) {
        debug_assert!(self.first_word == other.first_word && self.words.len() == other.words.len());
        for (word, others) in self.words.iter_mut().zip(&other.words) {
            *word ^= others;
        }
    }

    /// A function that removes a tile, and tells whether it was there.
    #[inline]
    pub(super) fn remover(&mut self) -> impl FnMut(Tile) -> bool {
        let first_word = self.first_word;
        let words = self.words.as_mut_slice();
        move |tile| {
            let index = (tile / 64).wrapping_sub(first_word) as usize;
            let Some(word) = words.get_mut(index) else { return false };
            let bit = 1 << (tile % 64);
            let was_there = *word & bit != 0;
            *word &= !bit;
            was_there
        }
    }

    /// Without the words at either end that are 0, so that equal positions are equal keys.
    #[inline]
    pub(super) fn trimmed(mut self) -> Self {
        let end = self.words.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
        self.words.truncate(end);
        match self.words.iter().position(|&word| word != 0) {
            Some(0) => self,
            Some(first) => Self {
                token: self.token,
                first_word: self.first_word + first as u32,
                words: SmallVec::from_slice(&self.words[first..]),
            },
            None => Self { first_word: 0, ..self },
        }
    }
}

impl Key for Position {
    #[inline]
    fn heap_bytes(&self) -> usize {
        if self.words.spilled() { self.words.capacity() * size_of::<u64>() + 16 } else { 0 }
    }
}
