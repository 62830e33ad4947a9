//! A *row* is the groups that differ only in the lowest digit: the layout of the first kind.
//!
//! That kind is the *low* kind, and the others are *high*. A move of the king or of a high piece does
//! the same to all of a row's groups. So it is worked out once, and then applied in a tight loop whose
//! memory accesses do not wait for each other.

use hissho_retrograde::Lanes;

use super::Index;
use super::layouts::{Images, Layouts};
use super::numbering::Part;
use super::placement::Placement;
use crate::board::Bitboard;

/// Some lanes of one of a row's groups.
#[derive(Clone, Copy)]
pub(super) struct Entry<S> {
    pub(super) set: S,
    /// The squares of the low pieces.
    pub(super) occupied: Bitboard,
    /// The layout of the low kind.
    pub(super) layout: u32,
    /// The entry's place in the list that it was taken from.
    pub(super) source: u32,
}

pub(super) struct Row<S> {
    /// The kings and the high pieces. The low pieces are in hand here.
    pub(super) placement: Placement,
    pub(super) entries: Vec<Entry<S>>,
    /// Whether the row has been mirrored, besides being turned.
    pub(super) is_mirrored: bool,
}

/// What all moves from a row, or to it, need to know.
pub(super) struct RowContext<'a> {
    pub(super) placement: Placement,
    pub(super) part: &'a Part,
    /// The row's first group.
    pub(super) start: u64,
    /// The squares of the kings and the high pieces.
    pub(super) occupied: Bitboard,
}

impl<S: Lanes> Row<S> {
    pub(super) fn new() -> Self {
        Self { placement: Placement::EMPTY, entries: Vec::new(), is_mirrored: false }
    }

    /// The lanes that any entry has.
    #[inline]
    pub(super) fn all_lanes(&self) -> S {
        self.entries.iter().fold(S::EMPTY, |all, entry| all | entry.set)
    }

    /// Removes the entries that have no lanes left. Which those are cannot be predicted, so every entry
    /// is copied, and no branch is needed.
    #[inline]
    pub(super) fn compact(&mut self) {
        let mut kept = 0;
        for place in 0..self.entries.len() {
            self.entries[kept] = self.entries[place];
            kept += usize::from(!self.entries[kept].set.is_empty());
        }
        self.entries.truncate(kept);
    }

    /// Copies into `selected` what the entries have of `lanes`, each with its place here as its source.
    /// Like [`compact`](Self::compact), it leaves out empty entries without a branch.
    #[inline]
    pub(super) fn select(&self, lanes: S, selected: &mut Vec<Entry<S>>) {
        selected.clear();
        selected.extend_from_slice(&self.entries);
        let mut kept = 0;
        for (source, entry) in (0..).zip(&self.entries) {
            selected[kept] = Entry { set: entry.set & lanes, source, ..*entry };
            kept += usize::from(!selected[kept].set.is_empty());
        }
        selected.truncate(kept);
    }
}

impl<S: Lanes> Index<S> {
    #[inline]
    pub(super) fn low(&self) -> &Layouts {
        &self.layouts[0]
    }

    #[inline]
    pub(super) fn high_kinds(&self) -> &[Layouts] {
        &self.layouts[1..]
    }

    /// For a row with this placement, whose kings must be a stored pair.
    #[inline]
    pub(super) fn row_context(&self, placement: Placement) -> RowContext<'_> {
        debug_assert_eq!(placement.layout(self.low()), self.low().all_in_hand());
        let part = self.numbering.part(placement.kings);
        RowContext {
            placement,
            part,
            start: part.row_start(&self.layouts, &placement),
            occupied: self.occupied(&placement),
        }
    }

    /// Fills `row` with the first of the rising `groups` and the others of its row, turned round and
    /// brought to a stored king pair. Returns how many of `groups` that takes.
    pub(super) fn take_turned_row(&self, groups: &[(u64, S)], row: &mut Row<S>) -> usize {
        let (first_group, _) = groups[0];
        let (start, low_layouts) = self.numbering.row(first_group);
        row.placement = self.numbering.placement(start).with_low_layout(self.low().all_in_hand());
        row.is_mirrored = false;
        row.entries.clear();
        for (source, &(group, set)) in (0..).zip(groups) {
            let Some(&layout) = low_layouts.get((group - start) as usize) else { break };
            // Turning the row fills in `occupied`.
            row.entries.push(Entry { set, occupied: 0, layout, source });
        }
        self.turn_row(row);
        if self.is_stored_mirrored(&row.placement) {
            self.mirror_row(row);
        }
        row.entries.len()
    }

    /// As [`turn`](Self::turn), for each group of a row.
    pub(super) fn turn_row(&self, row: &mut Row<S>) {
        row.placement.kings =
            row.placement.kings.exchanged().map(|king| self.rules.shape.turned(king));
        for entry in &mut row.entries {
            entry.set = self.owners.exchanged(entry.set);
        }
        self.transform_row(row, |kind| &kind.turned);
    }

    /// As [`mirror`](Self::mirror), for each group of a row.
    pub(super) fn mirror_row(&self, row: &mut Row<S>) {
        row.placement.kings = row.placement.kings.map(|king| self.rules.shape.mirrored(king));
        row.is_mirrored = !row.is_mirrored;
        self.transform_row(row, |kind| &kind.mirrored);
    }

    #[inline(always)]
    fn transform_row(&self, row: &mut Row<S>, images: impl Fn(&Layouts) -> &Images) {
        for kind in self.high_kinds() {
            let layout = row.placement.layout_mut(kind);
            for (piece, other) in kind.swaps(images(kind), *layout) {
                if piece == other {
                    continue;
                }
                for entry in &mut row.entries {
                    entry.set = self.owners.swapped(entry.set, piece, other);
                }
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
