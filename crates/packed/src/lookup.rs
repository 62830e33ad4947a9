//! A hash table of one layer. Waiting for memory is most of a look-up, so a key and what is wanted of it
//! share a slot, and many look-ups wait side by side.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use hissho_job::{Job, Reservation, Stop, Zeroed, prefetch};

use crate::numbers::{Word, hash};

/// The slot of the key that comes so much later is being fetched.
const AHEAD: usize = 24;
const VACANT: u32 = 0;

/// Slots are probed in order. Each is an *entry*, which is never [`VACANT`], and then a key's 32-bit parts.
/// All threads fill the table, and only then is it read.
pub(crate) struct Index<W> {
    words: Zeroed<AtomicU32>,
    slots: usize,
    _memory: Reservation,
    key: std::marker::PhantomData<W>,
}

impl<W: Word> Index<W> {
    const KEY_WORDS: usize = size_of::<W>() / size_of::<u32>();
    const SLOT_WORDS: usize = 1 + Self::KEY_WORDS;

    /// With room for `count` keys.
    pub(crate) fn new(count: usize, job: &Job) -> Result<Self, Stop> {
        let slots = count + 3 * count / 4 + 1;
        let words = (slots * Self::SLOT_WORDS) as u64;
        let memory = job.reserve(words * size_of::<u32>() as u64)?;
        Ok(Self { words: Zeroed::new(words)?, slots, _memory: memory, key: Default::default() })
    }

    #[inline(always)]
    fn home(&self, key: W) -> usize {
        ((u128::from(hash(key.into())) * self.slots as u128) >> u64::BITS) as usize
    }

    #[inline(always)]
    fn after(&self, slot: usize) -> usize {
        if slot + 1 == self.slots { 0 } else { slot + 1 }
    }

    #[inline(always)]
    fn slot(&self, slot: usize) -> &[AtomicU32] {
        &self.words.items()[slot * Self::SLOT_WORDS..][..Self::SLOT_WORDS]
    }

    /// Calls `visit` with the place of each key in `keys` and with its first slot, which has been fetched.
    #[inline(always)]
    fn each_home(&self, keys: &[W], mut visit: impl FnMut(usize, usize)) {
        let mut homes = [0; AHEAD.next_power_of_two()];
        for place in 0..keys.len() + AHEAD {
            if let Some(&key) = keys.get(place) {
                let home = self.home(key);
                homes[place % homes.len()] = home;
                let words = self.words.items().as_ptr();
                // A probe often goes on into the next cache line.
                prefetch(words.wrapping_add(home * Self::SLOT_WORDS).addr());
                prefetch(words.wrapping_add((home + 2) * Self::SLOT_WORDS - 1).addr());
            }
            if let Some(due) = place.checked_sub(AHEAD) {
                visit(due, homes[due % homes.len()]);
            }
        }
    }

    /// Adds keys that it does not have yet. `entry` is given the place of each in `keys`.
    #[inline]
    pub(crate) fn insert_all(&self, keys: &[W], entry: impl Fn(usize) -> u32) {
        self.each_home(keys, |place, mut slot| {
            let entry = entry(place);
            debug_assert_ne!(entry, VACANT);
            let take = |first: &AtomicU32| {
                first.load(Relaxed) == VACANT
                    && first.compare_exchange(VACANT, entry, Relaxed, Relaxed).is_ok()
            };
            while !take(&self.slot(slot)[0]) {
                slot = self.after(slot);
            }
            let key: u128 = keys[place].into();
            for (part, word) in self.slot(slot)[1..].iter().enumerate() {
                word.store((key >> (32 * part)) as u32, Relaxed);
            }
        });
    }

    /// Calls `found` with the place of each of `keys` and its entry. False if one is missing.
    #[inline]
    pub(crate) fn find_all(&self, keys: &[W], mut found: impl FnMut(usize, u32)) -> bool {
        let mut has_all = true;
        self.each_home(keys, |place, mut slot| {
            loop {
                let words = self.slot(slot);
                let entry = words[0].load(Relaxed);
                let parts = words[1..].iter().rev();
                let key =
                    parts.fold(0, |high: u128, word| high << 32 | u128::from(word.load(Relaxed)));
                if entry == VACANT {
                    has_all = false;
                    return;
                }
                if W::truncated(key) == keys[place] {
                    return found(place, entry);
                }
                slot = self.after(slot);
            }
        });
        has_all
    }
}
