//! Moves and unmoves on whole groups, held to the moves of one position at a time.

use std::collections::BTreeSet;

use super::*;
use crate::board::Side;

const VARIANTS: [&str; 8] = [
    "start = '1sk/3/KS1 b - 1'\npromotion_ranks = 1",
    "start = '1rk/3/3/KB1 b - 1'\npromotion_ranks = 2",
    "start = 'k1/2/2/1K b 3P 1'\npromotion_ranks = 1\npawn_drop_mate = true",
    "start = '1nk/3/3/KL1 b - 1'\npromotion_ranks = 1\nmust_promote = true\ntry_rule = true",
    "start = 'k2/3/3/2K b PRL 1'\npromotion_ranks = 1\npawn_drop_mate = true",
    "start = 'k2/3/2K b G2S 1'\npromotion_ranks = 1",
    "start = 'k3/4/4/4/3K b - 1'\npromotion_ranks = 0",
    "start = '1xk/3/KX1 b - 1'\npromotion_ranks = 0\nstuck_pieces = true\npieces.X.steps = [[1, 1], [-1, 0]]",
];

type Slot = (u64, u32);

fn each_variant(test: impl Fn(&Index<u16>, &[Slot])) {
    for text in VARIANTS {
        let index = Index::<u16>::new(&Rules::parse(text).unwrap(), &Job::default()).unwrap();
        let lanes = |group| index.positions(group).lanes().map(move |lane| (group, lane));
        let slots: Vec<Slot> = (0..index.groups()).flat_map(lanes).collect();
        assert!(slots.len() > 100 && index.groups() == Index::<u16>::groups_of(&index.rules));
        test(&index, &slots);
    }
}

fn successors(index: &Index<u16>, (group, lane): Slot) -> Vec<Slot> {
    let moves = index.position(&index.numbering.placement(group), lane).moves(&index.rules);
    let going_on = moves.iter().filter(|(_, next)| next.ending(&index.rules).is_none());
    going_on.map(|(_, next)| index.locate(next)).collect()
}

fn folded(index: &Index<u16>, slot: Slot) -> Slot {
    index.mirror_slot(slot).map_or(slot, |image| image.min(slot))
}

#[test]
fn every_slot_is_a_legal_position_that_leads_back_to_it() {
    each_variant(|index, slots| {
        for &(group, lane) in slots {
            let position = index.position(&index.numbering.placement(group), lane);
            assert_eq!(position.validate(&index.rules), Ok(()));
            assert_eq!((position.turn(), index.locate(&position)), (Side::Sente, (group, lane)));
        }
    });
}

#[test]
fn unmoves_mirror_moves() {
    each_variant(|index, slots| {
        let (mut forwards, mut backwards) = (BTreeSet::new(), BTreeSet::new());
        for &slot in slots {
            forwards.extend(
                successors(index, slot).into_iter().map(|next| (slot, folded(index, next))),
            );
            index.predecessors(&[(slot.0, 1 << slot.1)], 1, |group, set| {
                if set == 0 {
                    return;
                }
                let lanes = (set & index.positions(group)).lanes();
                backwards.extend(lanes.map(|lane| ((group, lane), folded(index, slot))));
            });
        }
        assert!(forwards == backwards, "{}", index.rules.spelled_out());
    });
}

#[test]
fn a_position_is_trapped_exactly_when_no_successor_is_open() {
    each_variant(|index, slots| {
        let is_open = |slot: Slot| {
            let (group, lane) = folded(index, slot);
            (group * 31 + u64::from(lane) * 7) % 5 == 0
        };
        let open = |group: u64| index.positions(group).filter(|lane| is_open((group, lane)));
        let mut kept: Vec<(u64, u16)> =
            (0..index.groups()).map(|group| (group, index.positions(group))).collect();
        kept.retain(|&(_, set)| set != 0);
        index.keep_without_escape(&mut kept, open);
        for &(group, lane) in slots {
            let trapped = kept
                .binary_search_by_key(&group, |&(group, _)| group)
                .is_ok_and(|place| kept[place].1 >> lane & 1 == 1);
            assert_eq!(trapped, !successors(index, (group, lane)).into_iter().any(is_open));
        }
    });
}
