use hissho_job::{Job, Reservation};

use crate::Value;

const FIRST_BITS: u32 = 10;

/// A slot that no key matches, as handles stay below 2^31.
const VACANT: [u32; 2] = [u32::MAX; 2];

/// Results by a pair of values. A new result overwrites whatever had its slot, so a look-up is one
/// probe and memory is bounded; the table doubles when it has been written over a few times.
pub(crate) struct Memo<T> {
    slots: Vec<([u32; 2], T)>,
    bits: u32,
    writes: usize,
    memory: Reservation,
}

impl<T: Copy> Memo<T> {
    pub(crate) fn new(filler: T, job: &Job) -> Self {
        Self {
            slots: vec![(VACANT, filler); 1 << FIRST_BITS],
            bits: FIRST_BITS,
            writes: 0,
            memory: job.empty_reservation(),
        }
    }

    #[inline]
    fn place(&self, [one, other]: [u32; 2]) -> usize {
        const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
        let key = u64::from(one) << 32 | u64::from(other);
        ((key ^ key >> 29).wrapping_mul(GOLDEN) >> (u64::BITS - self.bits)) as usize
    }

    #[inline]
    pub(crate) fn get(&self, one: Value, other: Value) -> Option<T> {
        let (key, result) = self.slots[self.place([one.0, other.0])];
        (key == [one.0, other.0]).then_some(result)
    }

    #[inline]
    pub(crate) fn put(&mut self, one: Value, other: Value, result: T, job: &Job) {
        let place = self.place([one.0, other.0]);
        self.slots[place] = ([one.0, other.0], result);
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
        if bytes > job.free_memory() / 8 || self.memory.resize(bytes).is_err() {
            return;
        }
        self.bits += 1;
        let vacant = vec![(VACANT, self.slots[0].1); 1 << self.bits];
        for slot in
            std::mem::replace(&mut self.slots, vacant).into_iter().filter(|slot| slot.0 != VACANT)
        {
            let place = self.place(slot.0);
            self.slots[place] = slot;
        }
    }
}
