//! Placements to group numbers and back.

use super::MAX_PIECES;
use super::layouts::Layouts;
use super::placement::Placement;
use crate::board::{MAX_SQUARES, Square, bit};
use crate::rules::Rules;

/// What the numbering does with one position of the two kings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum KingPair {
    /// The kings touch, or one has reached its goal.
    Absent,
    /// Stored as its mirror image.
    Mirrored,
    /// Stored as the part with this number.
    Stored(u16),
}

/// The groups that share a king pair.
pub(super) struct Part {
    kings: [Square; 2],
    first_group: u64,
    /// Mirror images are folded, but this pair is its own image, so both of them are here.
    pub(super) symmetric: bool,
    /// For each layout of each kind: its digit times that kind's place value.
    offsets: Vec<u32>,
    /// For each kind in turn: the layout of each digit.
    digits: Vec<u32>,
}

impl Part {
    /// The group that differs from `group` in one kind's layout.
    #[inline]
    pub(super) fn changed(&self, group: u64, kind: &Layouts, before: u32, after: u32) -> u64 {
        group + self.offset(kind, after) - self.offset(kind, before)
    }

    #[inline]
    pub(super) fn group(&self, kinds: &[Layouts], placement: &Placement) -> u64 {
        let offsets =
            kinds.iter().zip(placement.layouts).map(|(kind, layout)| self.offset(kind, layout));
        self.first_group + offsets.sum::<u64>()
    }

    /// The first group of the row of `placement`, with this part's kings in place of its own.
    #[inline]
    pub(super) fn row_start(&self, kinds: &[Layouts], placement: &Placement) -> u64 {
        let offsets = kinds
            .iter()
            .zip(&placement.layouts)
            .skip(1)
            .map(|(kind, &layout)| self.offset(kind, layout));
        self.first_group + offsets.sum::<u64>()
    }

    /// How far a layout of the low kind is from the start of its row.
    #[inline]
    pub(super) fn low_offset(&self, layout: u32) -> u64 {
        self.offsets[layout as usize].into()
    }

    #[inline]
    fn offset(&self, kind: &Layouts, layout: u32) -> u64 {
        self.offsets[kind.base + layout as usize].into()
    }
}

/// The positions of the kings that are numbered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kings {
    /// As in a table: they do not touch, and neither has reached its goal.
    InPlay,
    /// Also those with which the game is over.
    Anywhere,
}

pub(super) struct Numbering {
    pairs: Vec<KingPair>,
    parts: Vec<Part>,
    /// For each kind, lowest digit first: its layouts that leave two squares to the kings.
    radices: Vec<u32>,
    part_groups: u64,
    folded: bool,
}

impl Numbering {
    pub(super) fn count(rules: &Rules, kings: Kings) -> u64 {
        radices(rules).fold(stored_kings(rules, kings).count() as u64, u64::saturating_mul)
    }

    pub(super) fn part_groups(rules: &Rules) -> u64 {
        radices(rules).fold(1, u64::saturating_mul)
    }

    pub(super) fn new(rules: &Rules, kings: Kings, kinds: &[Layouts]) -> Self {
        let part_groups = Self::part_groups(rules);
        let mut pairs = vec![KingPair::Absent; MAX_SQUARES * MAX_SQUARES];
        let mut parts = Vec::new();
        for kings in stored_kings(rules, kings) {
            let image = kings.map(|king| rules.shape.mirrored(king));
            if rules.mirror_symmetric {
                pairs[pair_place(image)] = KingPair::Mirrored;
            }
            pairs[pair_place(kings)] = KingPair::Stored(parts.len() as u16);
            let (mut offsets, mut digits, mut place_value) = (Vec::new(), Vec::new(), 1);
            for kind in kinds {
                let mut digit = 0;
                for (layout, occupied) in (0..).zip(&kind.occupied) {
                    offsets.push(digit * place_value);
                    if occupied & (bit(kings[0]) | bit(kings[1])) == 0 {
                        digits.push(layout);
                        digit += 1;
                    }
                }
                place_value *= digit;
            }
            let symmetric = rules.mirror_symmetric && image == kings;
            parts.push(Part {
                kings,
                first_group: parts.len() as u64 * part_groups,
                symmetric,
                offsets,
                digits,
            });
        }
        let radices = radices(rules).map(|radix| radix as u32).collect();
        Self { pairs, parts, radices, part_groups, folded: rules.mirror_symmetric }
    }

    pub(super) fn groups(&self) -> u64 {
        self.parts.len() as u64 * self.part_groups
    }

    #[inline]
    pub(super) fn pair(&self, kings: [Square; 2]) -> KingPair {
        self.pairs[pair_place(kings)]
    }

    /// The part that stores these kings as they stand.
    #[inline]
    pub(super) fn part(&self, kings: [Square; 2]) -> &Part {
        match self.pair(kings) {
            KingPair::Stored(part) => &self.parts[usize::from(part)],
            _ => unreachable!("the kings were brought to a stored pair"),
        }
    }

    /// How many placements a group stands for.
    #[inline]
    pub(super) fn images(&self, group: u64) -> u64 {
        if self.folded && !self.parts[(group / self.part_groups) as usize].symmetric {
            2
        } else {
            1
        }
    }

    /// The first group of the row of `group`, and the low kind's layout in each of its groups.
    #[inline]
    pub(super) fn row(&self, group: u64) -> (u64, &[u32]) {
        let length = self.radices.first().map_or(1, |&radix| radix as usize);
        (
            group - group % length as u64,
            &self.parts[(group / self.part_groups) as usize].digits[..length],
        )
    }

    #[inline]
    pub(super) fn placement(&self, group: u64) -> Placement {
        let part = &self.parts[(group / self.part_groups) as usize];
        let (mut rest, mut start) = ((group % self.part_groups) as u32, 0);
        let mut layouts = [0; MAX_PIECES];
        for (layout, &radix) in layouts.iter_mut().zip(&self.radices) {
            *layout = part.digits[(start + rest % radix) as usize];
            (rest, start) = (rest / radix, start + radix);
        }
        Placement { kings: part.kings, layouts }
    }
}

#[inline]
fn pair_place([sente, gote]: [Square; 2]) -> usize {
    usize::from(gote) * MAX_SQUARES + usize::from(sente)
}

fn radices(rules: &Rules) -> impl Iterator<Item = u64> {
    rules
        .capturable_kinds()
        .map(|kind| Layouts::count_on(rules, kind, rules.shape.area().saturating_sub(2)))
}

/// Gote's king decides which mirror image is stored, so that Sente's unmoves seldom change it.
fn stored_kings(rules: &Rules, kings: Kings) -> impl Iterator<Item = [Square; 2]> {
    let area = rules.shape.area();
    (0..area).flat_map(move |gote| (0..area).map(move |sente| [sente, gote])).filter(
        move |&[sente, gote]| {
            let image = [sente, gote].map(|king| rules.shape.mirrored(king));
            let is_over = rules.around(sente) & bit(gote)
                | rules.goals[0] & bit(sente)
                | rules.goals[1] & bit(gote)
                != 0;
            sente != gote
                && (kings == Kings::Anywhere || !is_over)
                && (!rules.mirror_symmetric || pair_place([sente, gote]) <= pair_place(image))
        },
    )
}
