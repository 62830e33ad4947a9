//! A *row* is the groups that differ only in the lowest digit: the layout of the first kind, here
//! called the *low* kind. A move of any other piece does the same to all of a row's groups, so it is
//! worked out once and then applied in a tight loop whose memory accesses do not wait for each other.

use hissho_retrograde::Lanes;

use super::Index;
use super::layouts::{Images, Layouts};
use super::placement::Placement;
use crate::board::Bitboard;

/// Some lanes of one of a row's groups.
#[derive(Clone, Copy)]
pub(super) struct Entry<S> {
    pub(super) set: S,
    /// The squares of the low pieces.
    pub(super) occupied: Bitboard,
    pub(super) layout: u32,
    /// Its place in the list that it was taken from.
    pub(super) source: u32,
}

pub(super) struct Row<S> {
    /// With the low pieces in hand.
    pub(super) placement: Placement,
    pub(super) entries: Vec<Entry<S>>,
    /// It is the mirror image of the turned board.
    pub(super) is_mirrored: bool,
}

impl<S: Lanes> Row<S> {
    pub(super) fn new() -> Self {
        Self { placement: Placement::EMPTY, entries: Vec::new(), is_mirrored: false }
    }

    #[inline]
    pub(super) fn all_lanes(&self) -> S {
        self.entries.iter().fold(S::EMPTY, |all, entry| all | entry.set)
    }

    /// Removes the entries that have no lanes left.
    #[inline]
    pub(super) fn compact(&mut self) {
        let mut kept = 0;
        for place in 0..self.entries.len() {
            self.entries[kept] = self.entries[place];
            kept += usize::from(!self.entries[kept].set.is_empty());
        }
        self.entries.truncate(kept);
    }

    /// Copies into `chosen` what the entries have of `lanes`, each with its place here as its source.
    #[inline]
    pub(super) fn select(&self, lanes: S, chosen: &mut Vec<Entry<S>>) {
        chosen.clear();
        chosen.extend_from_slice(&self.entries);
        let mut kept = 0;
        for (source, entry) in (0..).zip(&self.entries) {
            chosen[kept] = Entry { set: entry.set & lanes, source, ..*entry };
            kept += usize::from(!chosen[kept].set.is_empty());
        }
        chosen.truncate(kept);
    }
}

impl<S: Lanes> Index<S> {
    #[inline]
    pub(super) fn low(&self) -> &Layouts {
        &self.layouts[0]
    }

    /// Fills `row` with the first of the rising `groups` and those in its row, turned round and
    /// brought to a stored king pair, and returns how many they are.
    pub(super) fn take_turned_row(&self, groups: &[(u64, S)], row: &mut Row<S>) -> usize {
        let (first, layouts) = self.numbering.row(groups[0].0);
        row.placement = self.numbering.placement(first);
        row.placement.layouts[0] = self.low().all_in_hand();
        row.entries.clear();
        row.entries.extend((0..).zip(groups).map_while(|(source, &(group, set))| {
            Some(Entry {
                set,
                occupied: 0,
                layout: *layouts.get((group - first) as usize)?,
                source,
            })
        }));
        self.turn_row(row);
        row.is_mirrored = false;
        if self.is_stored_mirrored(&row.placement) {
            self.mirror_row(row);
        }
        row.entries.len()
    }

    pub(super) fn turn_row(&self, row: &mut Row<S>) {
        let [sente, gote] = row.placement.kings;
        row.placement.kings = [gote, sente].map(|king| self.rules.shape.turned(king));
        row.entries.iter_mut().for_each(|entry| entry.set = self.owners.exchanged(entry.set));
        self.transform_row(row, |kind| &kind.turned);
    }

    pub(super) fn mirror_row(&self, row: &mut Row<S>) {
        row.placement.kings = row.placement.kings.map(|king| self.rules.shape.mirrored(king));
        row.is_mirrored = !row.is_mirrored;
        self.transform_row(row, |kind| &kind.mirrored);
    }

    #[inline(always)]
    fn transform_row(&self, row: &mut Row<S>, images: impl Fn(&Layouts) -> &Images) {
        for (kind, layout) in self.layouts.iter().zip(&mut row.placement.layouts).skip(1) {
            for (piece, other) in
                kind.swaps(images(kind), *layout).filter(|(piece, other)| piece != other)
            {
                row.entries
                    .iter_mut()
                    .for_each(|entry| entry.set = self.owners.swapped(entry.set, piece, other));
            }
            *layout = images(kind).layouts[*layout as usize];
        }
        let low = self.low();
        for entry in &mut row.entries {
            for (piece, other) in low.swaps(images(low), entry.layout) {
                entry.set = self.owners.swapped(entry.set, piece, other);
            }
            entry.layout = images(low).layouts[entry.layout as usize];
            entry.occupied = low.occupied[entry.layout as usize];
        }
    }
}
