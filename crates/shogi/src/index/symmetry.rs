//! Turning and mirroring one group. Both reorder the pieces of a kind, and so exchange lanes too.

use hissho_retrograde::Lanes;

use super::Index;
use super::layouts::{Images, Layouts};
use super::numbering::{KingPair, Slot};
use super::placement::Placement;

impl<S: Lanes> Index<S> {
    /// Turns the board round and exchanges the players, and returns what becomes of the lanes `set`.
    /// Doing it twice changes nothing.
    #[inline]
    pub(super) fn turn(&self, placement: &mut Placement, set: S) -> S {
        placement.kings = placement.kings.exchanged().map(|king| self.rules.shape.turned(king));
        self.transform(placement, self.owners.exchanged(set), |kind| &kind.turned)
    }

    /// Exchanges left and right, and returns what becomes of the lanes `set`.
    #[inline]
    pub(super) fn mirror(&self, placement: &mut Placement, set: S) -> S {
        placement.kings = placement.kings.map(|king| self.rules.shape.mirrored(king));
        self.transform(placement, set, |kind| &kind.mirrored)
    }

    #[inline]
    fn transform(
        &self,
        placement: &mut Placement,
        mut set: S,
        images: impl Fn(&Layouts) -> &Images,
    ) -> S {
        for (kind, layout) in self.layouts.iter().zip(&mut placement.layouts) {
            for (piece, other) in kind.swaps(images(kind), *layout) {
                set = self.owners.swapped(set, piece, other);
            }
            *layout = images(kind).layouts[*layout as usize];
        }
        set
    }

    /// Whether the table has only the mirror image of `placement`.
    #[inline]
    pub(super) fn is_stored_mirrored(&self, placement: &Placement) -> bool {
        self.numbering.pair(placement.kings) == KingPair::Mirrored
    }

    /// The slot of the mirror image, if the table has both images.
    #[inline]
    pub(super) fn mirror_slot(&self, slot: Slot) -> Option<Slot> {
        if !self.rules.mirror_symmetric || self.numbering.images(slot.group) == 2 {
            return None;
        }
        let mut placement = self.numbering.placement(slot.group);
        let set = self.mirror(&mut placement, S::single(slot.lane));
        Some(self.slot(&placement, set))
    }
}
