//! Sets of nim-values.

/// A bit for each value.
#[derive(Clone, Debug, Default)]
pub(crate) struct ValueSet {
    words: Vec<u64>,
    /// The words before this one are full. Only [`mex_with`](Self::mex_with) keeps it up to date.
    full_words: usize,
}

impl ValueSet {
    pub(crate) fn bytes(&self) -> u64 {
        (size_of::<Self>() + 8 * self.words.capacity()) as u64
    }

    fn widen(&mut self, words: usize) {
        if self.words.len() < words {
            self.words.resize(words, 0);
        }
    }

    pub(crate) fn insert(&mut self, value: u32) {
        let word = value as usize / 64;
        self.widen(word + 1);
        self.words[word] |= 1 << (value % 64);
    }

    /// Inserts the nim-sum of `value` with each member of `other`.
    pub(crate) fn insert_sums(&mut self, other: &Self, value: u32) {
        // For each bit of a place in a word, the places that do not have it.
        const WITHOUT: [u64; 6] = [
            0x5555_5555_5555_5555,
            0x3333_3333_3333_3333,
            0x0f0f_0f0f_0f0f_0f0f,
            0x00ff_00ff_00ff_00ff,
            0x0000_ffff_0000_ffff,
            0x0000_0000_ffff_ffff,
        ];
        let word_offset = value as usize / 64;
        for (index, &members) in other.words.iter().enumerate() {
            if members == 0 {
                continue;
            }
            let mut sums = members;
            for (bit, without) in WITHOUT.into_iter().enumerate() {
                let shift = value & 1 << bit;
                sums = (sums & without) << shift | (sums & !without) >> shift;
            }
            self.widen((index ^ word_offset) + 1);
            self.words[index ^ word_offset] |= sums;
        }
    }

    /// The least value that is neither here, nor in one of `sets`, nor among the sorted `singles`.
    pub(crate) fn mex_with(&mut self, sets: &[&Self], singles: &[u32]) -> u32 {
        while self.words.get(self.full_words) == Some(&u64::MAX) {
            self.full_words += 1;
        }
        let mut index = self.full_words;
        let mut singles =
            &singles[singles.partition_point(|&value| (value as usize) < 64 * index)..];
        loop {
            let mut word = self.word(index);
            for set in sets {
                word |= set.word(index);
            }
            while let [value, rest @ ..] = singles
                && *value as usize / 64 == index
            {
                word |= 1 << (value % 64);
                singles = rest;
            }
            if word != u64::MAX {
                return 64 * index as u32 + word.trailing_ones();
            }
            index += 1;
        }
    }

    fn word(&self, index: usize) -> u64 {
        self.words.get(index).copied().unwrap_or(0)
    }
}
