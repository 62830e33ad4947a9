//! Which positions of a block each round decided.
//!
//! This list is both the frontier of the next round and the only record of distances. It takes
//! a byte or two for each decided position, whatever the distance.
//!
//! A round's slots are kept in rising order, as the gaps between them in LEB128: seven bits to a byte,
//! lowest first, with the top bit set in all but a gap's last byte. So the slots 5, 9 and 300 have the
//! gaps 5, 4 and 291, and the bytes `05 04 a3 02`.

use crate::Lanes;

/// The bit of a byte that says that its gap goes on.
const CONTINUES: u8 = 0x80;

#[derive(Default)]
pub(crate) struct History {
    /// The gaps of all rounds, one round after another.
    gaps: Vec<u8>,
    /// The rounds that decided something.
    rounds: Vec<Round>,
}

#[derive(Clone, Copy)]
struct Round {
    plies: u32,
    /// Where its gaps start.
    start: usize,
}

/// One round's gaps while they are being collected.
#[derive(Default)]
pub(crate) struct Entry {
    gaps: Vec<u8>,
    last_slot: u32,
}

impl Entry {
    /// Adds lanes of the block's group number `group`. Groups must come in rising order.
    #[inline]
    pub(crate) fn push<S: Lanes>(&mut self, group: u32, set: S) {
        for lane in set.lanes() {
            let slot = group * S::COUNT + lane;
            debug_assert!(self.gaps.is_empty() || slot > self.last_slot);
            let mut gap = slot - self.last_slot;
            self.last_slot = slot;
            while gap >= CONTINUES.into() {
                self.gaps.push(gap as u8 | CONTINUES);
                gap >>= 7;
            }
            self.gaps.push(gap as u8);
        }
    }
}

impl History {
    /// The memory that it holds.
    pub(crate) fn bytes(&self) -> u64 {
        (self.gaps.capacity() + self.rounds.capacity() * size_of::<Round>()) as u64
    }

    /// Records `entry` as the round `plies`, and empties it.
    pub(crate) fn append(&mut self, plies: u32, entry: &mut Entry) {
        if !entry.gaps.is_empty() {
            self.push(plies, &entry.gaps);
        }
        entry.gaps.clear();
        entry.last_slot = 0;
    }

    /// Records gaps that [`Self::rounds`] gave. Returns false, and records nothing, if they are no such thing.
    pub(crate) fn restore(&mut self, plies: u32, gaps: &[u8]) -> bool {
        const LONGEST_GAP: usize = 4;
        let is_last = |&byte: &u8| byte & CONTINUES == 0;
        let is_whole = |gap: &[u8]| gap.len() <= LONGEST_GAP && gap.last().is_some_and(is_last);
        let is_sound = !gaps.is_empty()
            && self.longest().is_none_or(|last| last < plies)
            && gaps.split_inclusive(is_last).all(is_whole);
        if is_sound {
            self.push(plies, gaps);
        }
        is_sound
    }

    fn push(&mut self, plies: u32, gaps: &[u8]) {
        debug_assert!(self.longest().is_none_or(|last| last < plies));
        if self.gaps.capacity() - self.gaps.len() < gaps.len() {
            // Doubling would waste a third of the largest allocation of a solve.
            self.gaps.reserve_exact(gaps.len() + self.gaps.len() / 8);
        }
        self.rounds.push(Round { plies, start: self.gaps.len() });
        self.gaps.extend(gaps);
    }

    /// The plies and the gaps of each round that decided something.
    pub(crate) fn rounds(&self) -> impl Iterator<Item = (u32, &[u8])> {
        self.rounds.iter().enumerate().map(|(index, round)| {
            let end = self.rounds.get(index + 1).map_or(self.gaps.len(), |next| next.start);
            (round.plies, &self.gaps[round.start..end])
        })
    }

    /// The last round that decided something.
    pub(crate) fn longest(&self) -> Option<u32> {
        self.rounds.last().map(|round| round.plies)
    }

    /// Visits, group by group, what the round `plies` decided. No later round may be recorded.
    #[inline]
    pub(crate) fn frontier<S: Lanes>(&self, plies: u32, mut visit: impl FnMut(u32, S)) {
        debug_assert!(self.longest().is_none_or(|last| last <= plies));
        let Some(round) = self.rounds.last().filter(|round| round.plies == plies) else { return };
        let mut slots = slots(&self.gaps[round.start..]).peekable();
        while let Some(first) = slots.next() {
            let group = first / S::COUNT;
            let mut set = S::single(first % S::COUNT);
            while let Some(slot) = slots.next_if(|slot| slot / S::COUNT == group) {
                set = set | S::single(slot % S::COUNT);
            }
            visit(group, set);
        }
    }

    /// Visits every decided slot with its plies.
    pub(crate) fn replay(&self, mut visit: impl FnMut(u32, u32)) {
        for (plies, gaps) in self.rounds() {
            for slot in slots(gaps) {
                visit(slot, plies);
            }
        }
    }
}

/// The slots of one round.
#[inline]
fn slots(gaps: &[u8]) -> impl Iterator<Item = u32> {
    let mut bytes = gaps.iter();
    let mut slot = 0_u32;
    std::iter::from_fn(move || {
        let mut shift = 0;
        loop {
            let byte = *bytes.next()?;
            slot = slot.wrapping_add(u32::from(byte & !CONTINUES) << shift);
            if byte & CONTINUES == 0 {
                return Some(slot);
            }
            shift += 7;
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_has_the_bytes_that_it_says() {
        let mut entry = Entry::default();
        entry.push(0, 1_u16 << 5 | 1 << 9);
        entry.push(300 / 16, 1_u16 << (300 % 16));
        assert_eq!(entry.gaps, [0x05, 0x04, 0xa3, 0x02]);
        assert!(slots(&entry.gaps).eq([5, 9, 300]));
    }
}
