use hissho_job::{Job, Reservation};

const FIRST_BITS: u32 = 10;

/// Results by a few handles. A new result overwrites whatever had its slot, so a look-up is one
/// probe and memory is bounded; the table doubles when it has been written over a few times.
pub(crate) struct Memo<const WORDS: usize, T> {
    slots: Vec<([u32; WORDS], T)>,
    bits: u32,
    most_bits: u32,
    writes: usize,
    memory: Reservation,
}

impl<const WORDS: usize, T: Copy> Memo<WORDS, T> {
    /// The key of an empty slot, which no real key equals.
    const VACANT: [u32; WORDS] = [u32::MAX; WORDS];

    /// A table that grows to at most `2^most_bits` slots.
    pub(crate) fn new(filler: T, most_bits: u32, job: &Job) -> Self {
        let slots = vec![(Self::VACANT, filler); 1 << FIRST_BITS];
        Self { slots, bits: FIRST_BITS, most_bits, writes: 0, memory: job.empty_reservation() }
    }

    #[inline]
    fn place(&self, key: [u32; WORDS]) -> usize {
        const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
        let mix =
            |hash: u64, &word: &u32| (hash.rotate_left(23) ^ u64::from(word)).wrapping_mul(GOLDEN);
        (key.iter().fold(0, mix) >> (u64::BITS - self.bits)) as usize
    }

    /// The result, unless it has been overwritten.
    #[inline]
    pub(crate) fn get(&self, key: [u32; WORDS]) -> Option<T> {
        let (stored, result) = &self.slots[self.place(key)];
        (*stored == key).then_some(*result)
    }

    /// No word of a key may be `u32::MAX`.
    #[inline]
    pub(crate) fn put(&mut self, key: [u32; WORDS], result: T, job: &Job) {
        let place = self.place(key);
        self.slots[place] = (key, result);
        self.writes += 1;
        if self.writes >> self.bits >= 2 {
            self.grow(job);
        }
    }

    #[cold]
    fn grow(&mut self, job: &Job) {
        self.writes = 0;
        let bytes = 2 * size_of_val(&self.slots[..]) as u64;
        // Values cannot be forgotten and these results can, so most of the memory is left to them.
        if self.bits == self.most_bits
            || bytes > job.free_memory() / 8
            || self.memory.resize(bytes).is_err()
        {
            return;
        }
        self.bits += 1;
        let vacant = vec![(Self::VACANT, self.slots[0].1); 1 << self.bits];
        let old_slots = std::mem::replace(&mut self.slots, vacant);
        for slot in old_slots.into_iter().filter(|(key, _)| *key != Self::VACANT) {
            let place = self.place(slot.0);
            self.slots[place] = slot;
        }
    }
}
