//! Which positions of a block each round decided.
//!
//! This list is both the frontier of the next round and the only record of distances. It takes
//! a byte or two for each decided position, whatever the distance.

use crate::Lanes;

/// Each round's lanes in rising order, as the gaps between them in groups of seven bits.
#[derive(Default)]
pub(crate) struct History {
    gaps: Vec<u8>,
    /// Each round that decided something, with the start of its gaps.
    rounds: Vec<(u32, usize)>,
}

/// One round's entry while it is being collected.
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
            let mut gap = slot - std::mem::replace(&mut self.last_slot, slot);
            while gap >= 0x80 {
                self.gaps.push(gap as u8 | 0x80);
                gap >>= 7;
            }
            self.gaps.push(gap as u8);
        }
    }
}

impl History {
    pub(crate) fn bytes(&self) -> u64 {
        (self.gaps.capacity() + self.rounds.capacity() * size_of::<(u32, usize)>()) as u64
    }

    /// Records `entry` as the round `plies`, and empties it.
    pub(crate) fn append(&mut self, plies: u32, entry: &mut Entry) {
        if !entry.gaps.is_empty() {
            self.push(plies, &entry.gaps);
        }
        entry.gaps.clear();
        entry.last_slot = 0;
    }

    /// Records gaps that [`Self::rounds`] gave. False if they are no such thing.
    pub(crate) fn restore(&mut self, plies: u32, gaps: &[u8]) -> bool {
        const LONGEST_GAP: usize = 4;
        let is_whole = |gap: &[u8]| gap.len() <= LONGEST_GAP && gap[gap.len() - 1] < 0x80;
        let is_sound = !gaps.is_empty()
            && self.longest().is_none_or(|last| last < plies)
            && gaps.split_inclusive(|&byte| byte < 0x80).all(is_whole);
        if is_sound {
            self.push(plies, gaps);
        }
        is_sound
    }

    fn push(&mut self, plies: u32, gaps: &[u8]) {
        if self.gaps.capacity() - self.gaps.len() < gaps.len() {
            // Doubling would waste a third of the largest allocation of a solve.
            self.gaps.reserve_exact(gaps.len() + self.gaps.len() / 8);
        }
        self.rounds.push((plies, self.gaps.len()));
        self.gaps.extend(gaps);
    }

    /// Each round that decided something, with its gaps.
    pub(crate) fn rounds(&self) -> impl Iterator<Item = (u32, &[u8])> {
        self.rounds.iter().enumerate().map(|(index, &(plies, start))| {
            let end = self.rounds.get(index + 1).map_or(self.gaps.len(), |next| next.1);
            (plies, &self.gaps[start..end])
        })
    }

    /// The last round that decided something.
    pub(crate) fn longest(&self) -> Option<u32> {
        self.rounds.last().map(|&(plies, _)| plies)
    }

    /// Visits, group by group, what the round `plies` decided. No later round may be recorded.
    #[inline]
    pub(crate) fn frontier<S: Lanes>(&self, plies: u32, mut visit: impl FnMut(u32, S)) {
        let Some(&(_, start)) = self.rounds.last().filter(|round| round.0 == plies) else { return };
        let mut slots = slots(&self.gaps[start..]).peekable();
        while let Some(first) = slots.next() {
            let group = first / S::COUNT;
            let mut set = S::single(first % S::COUNT);
            while let Some(slot) = slots.next_if(|slot| slot / S::COUNT == group) {
                set = set | S::single(slot % S::COUNT);
            }
            visit(group, set);
        }
    }

    /// Visits every decided slot (group times lanes, plus lane) with its plies.
    pub(crate) fn replay(&self, mut visit: impl FnMut(u32, u32)) {
        self.rounds().for_each(|(plies, gaps)| slots(gaps).for_each(|slot| visit(slot, plies)));
    }
}

#[inline]
fn slots(gaps: &[u8]) -> impl Iterator<Item = u32> {
    let (mut bytes, mut slot) = (gaps.iter(), 0_u32);
    std::iter::from_fn(move || {
        let mut shift = 0;
        loop {
            let byte = *bytes.next()?;
            slot = slot.wrapping_add(u32::from(byte & 0x7f) << shift);
            if byte < 0x80 {
                return Some(slot);
            }
            shift += 7;
        }
    })
}
