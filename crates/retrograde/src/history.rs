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

/// The most bytes of a gap.
const LONGEST_GAP: usize = 4;

/// About what the allocator adds to each round's bytes.
const ALLOCATION_BYTES: usize = 16;

#[derive(Default)]
pub(crate) struct History {
    /// The rounds that decided something.
    rounds: Vec<Round>,
    /// The memory of their gaps.
    gap_bytes: usize,
}

struct Round {
    plies: u32,
    gaps: Box<[u8]>,
}

/// One round's gaps while they are being collected.
#[derive(Default)]
pub(crate) struct Entry {
    /// Only the first `length` bytes are gaps.
    buffer: Vec<u8>,
    length: usize,
    last_slot: u32,
}

impl Entry {
    /// Adds lanes of the block's group number `group`. Groups must come in rising order.
    #[inline]
    pub(crate) fn push<S: Lanes>(&mut self, group: u32, set: S) {
        let room = (S::COUNT as usize + 1) * LONGEST_GAP;
        if self.buffer.len() < self.length + room {
            self.buffer.resize(2 * (self.length + room), 0);
        }
        let free = &mut self.buffer[self.length..][..room];
        let mut written = 0;
        let mut last_slot = self.last_slot;
        for (index, lane) in set.lanes().enumerate() {
            let slot = group * S::COUNT + lane;
            debug_assert!(self.length + written == 0 || slot > last_slot);
            let gap = slot - last_slot;
            last_slot = slot;
            if index > 0 && S::COUNT <= CONTINUES.into() {
                free[written] = gap as u8;
                written += 1;
            } else {
                let (bytes, length) = leb128(gap);
                free[written..][..LONGEST_GAP].copy_from_slice(&bytes);
                written += length;
            }
        }
        self.length += written;
        self.last_slot = last_slot;
    }

    fn gaps(&self) -> &[u8] {
        &self.buffer[..self.length]
    }
}

/// The bytes of a gap, and how many of them it needs. That cannot be predicted, so it takes no branch.
#[inline]
fn leb128(gap: u32) -> ([u8; LONGEST_GAP], usize) {
    let length = 1 + (gap | 1).ilog2() / 7;
    let sevens = gap & 0x7f | gap << 1 & 0x7f00 | gap << 2 & 0x7f_0000 | gap << 3 & 0x7f00_0000;
    let continuing = 0x80_8080 >> (8 * (LONGEST_GAP as u32 - length));
    ((sevens | continuing).to_le_bytes(), length as usize)
}

impl History {
    /// The memory that it holds.
    pub(crate) fn bytes(&self) -> u64 {
        (self.gap_bytes + self.rounds.capacity() * size_of::<Round>()) as u64
    }

    /// Records `entry` as the round `plies`, and empties it.
    pub(crate) fn append(&mut self, plies: u32, entry: &mut Entry) {
        if entry.length > 0 {
            self.push(plies, entry.gaps());
        }
        entry.length = 0;
        entry.last_slot = 0;
    }

    /// Records gaps that [`Self::rounds`] gave. Returns false, and records nothing, if they are no such thing.
    pub(crate) fn restore(&mut self, plies: u32, gaps: &[u8]) -> bool {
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
        if self.rounds.len() == self.rounds.capacity() {
            // Doubling would waste much, since every block has such a list.
            self.rounds.reserve_exact(4 + self.rounds.len() / 4);
        }
        self.rounds.push(Round { plies, gaps: gaps.into() });
        self.gap_bytes += gaps.len() + ALLOCATION_BYTES;
    }

    /// The plies and the gaps of each round that decided something.
    pub(crate) fn rounds(&self) -> impl Iterator<Item = (u32, &[u8])> {
        self.rounds.iter().map(|round| (round.plies, &round.gaps[..]))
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
        let mut slots = Vec::new();
        read_slots(&round.gaps, &mut slots);
        for in_group in slots.chunk_by(|one, other| one / S::COUNT == other / S::COUNT) {
            let set = in_group.iter().fold(S::EMPTY, |set, slot| set | S::single(slot % S::COUNT));
            visit(in_group[0] / S::COUNT, set);
        }
    }

    /// Visits every decided slot with its plies.
    pub(crate) fn replay(&self, mut visit: impl FnMut(u32, u32)) {
        let mut slots = Vec::new();
        for (plies, gaps) in self.rounds() {
            read_slots(gaps, &mut slots);
            for &slot in &slots {
                visit(slot, plies);
            }
        }
    }
}

/// Fills `slots` with those of one round.
pub(crate) fn read_slots(gaps: &[u8], slots: &mut Vec<u32>) {
    slots.resize(gaps.len(), 0);
    let mut count = 0;
    let mut slot = 0_u32;
    let mut shift = 0;
    // Every byte writes the slot so far, and only the last of a gap keeps it, which needs no branch.
    for &byte in gaps {
        slot = slot.wrapping_add(u32::from(byte & !CONTINUES) << shift);
        slots[count] = slot;
        let continues = u32::from(byte / CONTINUES);
        count += 1 - continues as usize;
        shift = (shift + 7) & continues.wrapping_neg();
    }
    slots.truncate(count);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_has_the_bytes_that_it_says() {
        let mut entry = Entry::default();
        entry.push(0, 1_u16 << 5 | 1 << 9);
        entry.push(300 / 16, 1_u16 << (300 % 16));
        assert_eq!(entry.gaps(), [0x05, 0x04, 0xa3, 0x02]);
        let mut slots = Vec::new();
        read_slots(entry.gaps(), &mut slots);
        assert_eq!(slots, [5, 9, 300]);
    }

    #[test]
    fn gaps_of_every_length_read_back() {
        let mut slots = Vec::new();
        for (gap, expected) in [(0, 1), (127, 1), (128, 2), (16_383, 2), (16_384, 3), (1 << 21, 4)]
        {
            let (bytes, length) = leb128(gap);
            read_slots(&bytes[..length], &mut slots);
            assert_eq!((length, &slots[..]), (expected, &[gap][..]));
        }
    }
}
