//! From placements to group numbers and back.
//!
//! The groups of one king pair are a *part*. Within it, a group's number is written in mixed radix, with
//! a digit for each kind. The digit counts only the layouts that leave the kings' two squares free.
//!
//! For example, 4x4 shogi has two golds and two silvers. On the 14 free squares, either kind has
//! 91 + 14 + 1 = 106 layouts, with none, one or both in hand. So a part has 106 × 106 groups, and gold
//! digit 5 with silver digit 2 is the group 5 + 2 × 106 of its part.

use super::layouts::{Layouts, MAX_PIECES, Standing};
use super::placement::Placement;
use crate::board::{Bitboard, BySide, MAX_SQUARES, Side, Square, bit};
use crate::rules::Rules;

/// Where a table has one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Slot {
    pub(crate) group: u64,
    pub(crate) lane: u32,
}

impl Slot {
    /// The lowest bits of an address, which are the lane.
    const LANE_BITS: usize = MAX_PIECES;

    /// The slot as one number. Lanes whose bits are apart add without a carry, so addresses add.
    #[inline]
    pub(crate) fn address(self) -> u64 {
        self.group << Self::LANE_BITS | u64::from(self.lane)
    }

    #[inline]
    pub(crate) fn at(address: u64) -> Self {
        Self { group: address >> Self::LANE_BITS, lane: address as u32 % (1 << Self::LANE_BITS) }
    }
}

/// What the numbering does with one position of the two kings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum KingPair {
    /// The kings touch, which is to attack each other, or one has reached its goal.
    Absent,
    /// Stored as its mirror image.
    Mirrored,
    /// Stored as the part with this number.
    Stored(u16),
}

/// The groups that share a king pair.
pub(super) struct Part {
    pub(super) kings: BySide<Square>,
    pub(super) first_group: u64,
    /// Mirror images are folded, but this pair is its own image, so both of them are here.
    pub(super) symmetric: bool,
    /// For each layout of each kind: its digit times that kind's place value.
    offsets: Vec<u32>,
    /// For each kind in turn: the layout of each digit.
    layouts_by_digit: Vec<u32>,
}

impl Part {
    fn new(kings: BySide<Square>, first_group: u64, symmetric: bool, kinds: &[Layouts]) -> Self {
        let king_squares = bit(kings[Side::Sente]) | bit(kings[Side::Gote]);
        let mut offsets = Vec::new();
        let mut layouts_by_digit = Vec::new();
        let mut place_value = 1;
        for kind in kinds {
            let mut digit = 0;
            for (layout, occupied) in (0..).zip(&kind.occupied) {
                offsets.push(digit * place_value);
                if occupied & king_squares == 0 {
                    layouts_by_digit.push(layout);
                    digit += 1;
                }
            }
            place_value *= digit;
        }
        Self { kings, first_group, symmetric, offsets, layouts_by_digit }
    }

    /// The group that differs from `group` in one kind's layout.
    #[inline]
    pub(super) fn changed(&self, group: u64, kind: &Layouts, before: u32, after: u32) -> u64 {
        group + self.offset(kind, after) - self.offset(kind, before)
    }

    /// The group that differs from `group` in that `victim`, a piece of `placement`, is in a hand.
    #[inline]
    pub(super) fn with_taken(
        &self,
        group: u64,
        victim: Standing<'_>,
        placement: &Placement,
    ) -> u64 {
        let layout = placement.layout(victim.kind);
        self.changed(group, victim.kind, layout, victim.layout_when_taken(layout))
    }

    #[inline]
    pub(super) fn king_squares(&self) -> Bitboard {
        bit(self.kings[Side::Sente]) | bit(self.kings[Side::Gote])
    }

    /// The group of `placement`, with this part's kings in place of its own.
    #[inline]
    pub(super) fn group(&self, kinds: &[Layouts], placement: &Placement) -> u64 {
        self.row_start(kinds, placement) + self.low_offset(placement.layouts[0])
    }

    /// The first group of the row of `placement`, with this part's kings in place of its own.
    #[inline]
    pub(super) fn row_start(&self, kinds: &[Layouts], placement: &Placement) -> u64 {
        let mut start = self.first_group;
        for (kind, &layout) in kinds[1..].iter().zip(&placement.layouts[1..]) {
            start += self.offset(kind, layout);
        }
        start
    }

    /// How far a layout of the low kind is from the start of its row.
    #[inline]
    pub(super) fn low_offset(&self, layout: u32) -> u64 {
        self.offsets[layout as usize].into()
    }

    /// How far a layout of any kind moves a group from the part's first.
    #[inline]
    pub(super) fn offset(&self, kind: &Layouts, layout: u32) -> u64 {
        self.offsets[kind.base + layout as usize].into()
    }
}

/// The positions of the kings that are numbered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kings {
    /// As in a table: they do not touch, and neither has reached its goal.
    InPlay,
    /// Also those with which the game is over.
    Anywhere,
}

pub(super) struct Numbering {
    /// By [`pair_place`].
    pairs: Vec<KingPair>,
    parts: Vec<Part>,
    /// For each kind, lowest digit first: how many of its layouts leave two squares to the kings.
    radices: Vec<u32>,
    pub(super) groups_in_part: u64,
    folds_mirror_images: bool,
}

impl Numbering {
    /// The number of groups, found without building anything. Saturates.
    pub(super) fn count(rules: &Rules, kings: Kings) -> u64 {
        Self::groups_in_part(rules).saturating_mul(stored_kings(rules, kings).len() as u64)
    }

    /// The number of groups that share a king pair. Saturates.
    pub(super) fn groups_in_part(rules: &Rules) -> u64 {
        radices(rules).fold(1, u64::saturating_mul)
    }

    pub(super) fn new(rules: &Rules, kings: Kings, kinds: &[Layouts]) -> Self {
        let groups_in_part = Self::groups_in_part(rules);
        let mut pairs = vec![KingPair::Absent; MAX_SQUARES * MAX_SQUARES];
        let mut parts = Vec::new();
        for kings in stored_kings(rules, kings) {
            let image = kings.map(|king| rules.shape.mirrored(king));
            if rules.mirror_symmetric {
                pairs[pair_place(image)] = KingPair::Mirrored;
            }
            pairs[pair_place(kings)] = KingPair::Stored(parts.len() as u16);
            let first_group = parts.len() as u64 * groups_in_part;
            let symmetric = rules.mirror_symmetric && image == kings;
            parts.push(Part::new(kings, first_group, symmetric, kinds));
        }
        Self {
            pairs,
            parts,
            radices: radices(rules).map(|radix| radix as u32).collect(),
            groups_in_part,
            folds_mirror_images: rules.mirror_symmetric,
        }
    }

    pub(super) fn groups(&self) -> u64 {
        self.parts.len() as u64 * self.groups_in_part
    }

    #[inline]
    pub(super) fn pair(&self, kings: BySide<Square>) -> KingPair {
        self.pairs[pair_place(kings)]
    }

    /// The part that stores these kings as they stand.
    #[inline]
    pub(super) fn part(&self, kings: BySide<Square>) -> &Part {
        match self.pair(kings) {
            KingPair::Stored(part) => &self.parts[usize::from(part)],
            _ => unreachable!("the kings were brought to a stored pair"),
        }
    }

    #[inline]
    pub(super) fn part_of(&self, group: u64) -> &Part {
        &self.parts[(group / self.groups_in_part) as usize]
    }

    /// How many placements a group stands for: itself, and perhaps its mirror image.
    #[inline]
    pub(super) fn images(&self, group: u64) -> u64 {
        if self.folds_mirror_images && !self.part_of(group).symmetric { 2 } else { 1 }
    }

    /// The first group of the row of `group`, and the low kind's layout in each of the row's groups.
    #[inline]
    pub(super) fn row(&self, group: u64) -> (u64, &[u32]) {
        let start = group - group % self.row_length() as u64;
        (start, self.low_layouts(self.part_of(group)))
    }

    /// How many groups a row has.
    #[inline]
    pub(super) fn row_length(&self) -> usize {
        self.radices.first().map_or(1, |&radix| radix as usize)
    }

    /// The low kind's layout in each group of a row of `part`.
    #[inline]
    pub(super) fn low_layouts<'a>(&self, part: &'a Part) -> &'a [u32] {
        &part.layouts_by_digit[..self.row_length()]
    }

    pub(super) fn parts(&self) -> &[Part] {
        &self.parts
    }

    #[inline]
    pub(super) fn placement(&self, group: u64) -> Placement {
        let part = self.part_of(group);
        let mut digits = (group % self.groups_in_part) as u32;
        let mut first_of_kind = 0;
        let mut layouts = [0; MAX_PIECES];
        for (layout, &radix) in layouts.iter_mut().zip(&self.radices) {
            *layout = part.layouts_by_digit[(first_of_kind + digits % radix) as usize];
            digits /= radix;
            first_of_kind += radix;
        }
        Placement { kings: part.kings, layouts }
    }
}

#[inline]
fn pair_place(kings: BySide<Square>) -> usize {
    usize::from(kings[Side::Gote]) * MAX_SQUARES + usize::from(kings[Side::Sente])
}

fn radices(rules: &Rules) -> impl Iterator<Item = u64> {
    let free_squares = rules.shape.area().saturating_sub(2);
    rules.capturable_kinds().map(move |kind| Layouts::count_on(rules, kind, free_squares))
}

/// The king pair of each part, in the order that the table format fixes. Gote's king decides which
/// mirror image is stored, so that Sente's unmoves seldom change it.
fn stored_kings(rules: &Rules, numbered: Kings) -> Vec<BySide<Square>> {
    let mut stored = Vec::new();
    for gote in 0..rules.shape.area() {
        for sente in 0..rules.shape.area() {
            let kings = BySide::new(sente, gote);
            let touch = rules.king_steps(Side::Sente, sente) & bit(gote) != 0;
            let has_arrived =
                Side::BOTH.iter().any(|&side| rules.goals[side] & bit(kings[side]) != 0);
            let is_numbered = numbered == Kings::Anywhere || !(touch || has_arrived);
            let image = kings.map(|king| rules.shape.mirrored(king));
            let is_stored_image = !rules.mirror_symmetric || pair_place(kings) <= pair_place(image);
            if sente != gote && is_numbered && is_stored_image {
                stored.push(kings);
            }
        }
    }
    stored
}
