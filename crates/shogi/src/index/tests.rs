//! Moves and unmoves on whole groups, held to the moves of one position at a time.

use hissho_retrograde::{Peers, SWEEP_PADDING, Wanted};

use super::*;
use crate::board::Side;
use crate::position::Position;
use crate::{Solved, Tablebase};

const VARIANTS: [&str; 16] = [
    "start = '1sk/3/KS1 b - 1'\npromotion_ranks = 1",
    "start = '1rk/3/3/KB1 b - 1'\npromotion_ranks = 2",
    "start = 'k1/2/2/1K b 3P 1'\npromotion_ranks = 1\npawn_drop_mate = true",
    "start = '1nk/3/3/KL1 b - 1'\npromotion_ranks = 1\nmust_promote = true\ntry_rule = true",
    "start = 'k2/3/3/2K b PRL 1'\npromotion_ranks = 1\npawn_drop_mate = true",
    "start = 'k2/3/2K b G2S 1'\npromotion_ranks = 1",
    "start = 'k3/4/4/4/3K b - 1'\npromotion_ranks = 0",
    "start = '1xk/3/KX1 b - 1'\npromotion_ranks = 0\nstuck_pieces = true\npieces.X.steps = [[1, 1], [-1, 0]]",
    "start = 'k2/3/2K b R2S 1'\npromotion_ranks = 0\nturning = 'capture'",
    "start = 'k1/2/2/1K b G2L 1'\npromotion_ranks = 0\nturning = 'capture'\ndrop_either_face = true",
    "start = 'k1/2/2/1K b L2P 1'\npromotion_ranks = 0\nturning = 'move'\npawn_drop_mate = true",
    "start = 'k2/3/2K b NR 1'\npromotion_ranks = 0\nturning = 'move'\ndrop_either_face = true\nstuck_pieces = true",
    "start = 'k2/3/3/2K b LS 1'\npromotion_ranks = 1\ndrop_either_face = true",
    "start = '1sk/3/3/3/KG1 b - 1'\npromotion_ranks = 0\ntry_rule = true\n\
     pieces.K = { royal = true, steps = [[-1, 1], [0, 1], [1, 1], [-1, 0], [1, 0]] }",
    "start = 'k4/5/4K b R 1'\npromotion_ranks = 1\n\
     pieces.K = { royal = true, steps = [[-2, 1], [2, 1], [0, -2], [-3, 0], [3, 0]] }",
    "start = 'k2/3/2K b BS 1'\npromotion_ranks = 0\nturning = 'capture'\ndrop_either_face = true\n\
     pieces.K = { royal = true, steps = [[1, 2], [-1, 0], [0, -1]] }",
];

/// Runs `test` with the index of each variant, and the slot of each of its positions.
fn each_variant(test: fn(&Index<u16>, &[Slot])) {
    for text in VARIANTS {
        let index = Index::<u16>::new(&Rules::parse(text).unwrap(), &Job::default()).unwrap();
        assert_eq!(index.groups(), Index::<u16>::groups_of(&index.rules));
        let mut slots = Vec::new();
        for group in 0..index.groups() {
            slots.extend(index.positions(group).lanes().map(|lane| Slot { group, lane }));
        }
        assert!(slots.len() > 100);
        test(&index, &slots);
    }
}

impl<S: Lanes> Index<S> {
    /// One slot for a position and its mirror image.
    pub(super) fn merged_slot(&self, slot: Slot) -> Slot {
        self.mirror_slot(slot).map_or(slot, |image| image.min(slot))
    }
}

/// Solves a variant, writes its table and opens that.
pub(super) fn solved_table(rules: &Rules, job: &Job) -> Tablebase {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    let solved = Solved::new(rules, &Peers::alone(), None, job).unwrap();
    solved.write(&mut file, &Peers::alone(), job).unwrap();
    let table = Tablebase::open(file.path(), job).unwrap();
    assert_eq!(solved.start(), table.outcome(rules.start()).unwrap());
    table
}

fn position(index: &Index<u16>, slot: Slot) -> Position {
    index.position(&index.numbering.placement(slot.group), slot.lane)
}

/// Where the moves lead, by the rules for one position, if the game goes on there.
fn successors(index: &Index<u16>, slot: Slot) -> Vec<Slot> {
    let moves = position(index, slot).moves(&index.rules);
    let going_on = moves.iter().filter(|(_, next)| next.ending(&index.rules).is_none());
    going_on.map(|(_, next)| index.locate(next)).collect()
}

#[test]
fn the_example_of_a_numbering_is_right() {
    let rules = Rules::parse("start = '1sgk/4/4/KGS1 b - 1'\npromotion_ranks = 0").unwrap();
    assert_eq!(Numbering::groups_in_part(&rules), 106 * 106);
}

#[test]
fn every_slot_is_a_legal_position_that_leads_back_to_it() {
    each_variant(|index, slots| {
        for &slot in slots {
            let position = position(index, slot);
            assert_eq!(position.validate(&index.rules), Ok(()));
            assert_eq!(position.turn(), Side::Sente);
            assert_eq!(index.locate(&position), slot);
        }
    });
}

#[test]
fn unmoves_mirror_moves() {
    each_variant(|index, slots| {
        let link = |from: Slot, to: Slot| {
            u128::from(from.address()) << 64 | u128::from(index.merged_slot(to).address())
        };
        let mut moves = Vec::new();
        let mut unmoves = Vec::new();
        for &slot in slots {
            for next in successors(index, slot) {
                moves.push(link(slot, next));
            }
            index.predecessors(&[(slot.group, 1 << slot.lane)], 1, |group, set| {
                if set.is_empty() {
                    return;
                }
                for lane in (set & index.positions(group)).lanes() {
                    unmoves.push(link(Slot { group, lane }, slot));
                }
            });
        }
        for links in [&mut moves, &mut unmoves] {
            links.sort_unstable();
            links.dedup();
        }
        assert!(moves == unmoves, "{}", index.rules.spelled_out());
    });
}

/// The positions that have no move into `open`, which has a set for each group.
fn without_escape<S: Lanes>(index: &Index<S>, open: &[S]) -> Vec<(u64, S)> {
    let mut candidates = index.list_positions(0..index.groups());
    index.keep_without_escape(&mut candidates, |group| open[group as usize]);
    candidates
}

#[test]
fn a_position_is_trapped_exactly_when_no_successor_is_open() {
    each_variant(|index, slots| {
        // An arbitrary fifth of the positions, which has the mirror image of each.
        let is_open = |slot: Slot| {
            let Slot { group, lane } = index.merged_slot(slot);
            (group * 31 + u64::from(lane) * 7) % 5 == 0
        };
        let open = |group: u64| index.positions(group).filter(|lane| is_open(Slot { group, lane }));
        let open = Vec::from_iter((0..index.groups()).map(open));
        let mut trapped = vec![0; open.len()];
        for (group, set) in without_escape(index, &open) {
            trapped[group as usize] = set;
        }
        for &slot in slots {
            let is_trapped = trapped[slot.group as usize] >> slot.lane & 1 == 1;
            assert_eq!(is_trapped, !successors(index, slot).into_iter().any(is_open));
        }
    });
}

/// Holds the sweep to the moves of single rows, with an arbitrary ninth of the positions as targets.
/// False if the variant has no sweep.
fn sweep_agrees<S: Lanes>(text: &str) -> bool {
    let job = Job::default();
    let index = Index::<S>::new(&Rules::parse(text).unwrap(), &job).unwrap();
    let all: Vec<S> = (0..index.groups()).map(|group| index.positions(group)).collect();
    let mut listed: Vec<(u64, S)> = (0..).zip(all.iter().copied()).collect();
    listed.retain(|(_, set)| !set.is_empty());
    assert!(index.list_positions(0..index.groups()) == listed, "{text}");
    let count: u64 = listed.iter().map(|&(group, set)| index.count(group, set)).sum();
    assert_eq!(index.count_all(&listed), count);
    let Some(sweep) = index.sweep(&job).unwrap() else { return false };

    let is_target = |slot: Slot| {
        let Slot { group, lane } = index.merged_slot(slot);
        (group * 1009 + u64::from(lane) * 61).wrapping_mul(0x9e37_79b9_7f4a_7c15) < u64::MAX / 9
    };
    let mut targets = vec![S::EMPTY; all.len() + SWEEP_PADDING];
    for &(group, set) in &listed {
        targets[group as usize] = set.filter(|lane| is_target(Slot { group, lane }));
    }
    let trapped = without_escape(&index, &targets);

    // A stretch may begin and end within a row.
    let mut without_move = Vec::new();
    let mut either = vec![S::EMPTY; all.len()];
    for (first, stretch) in (0..).step_by(5003).zip(all.chunks(5003)) {
        without_move.extend(sweep.find(Wanted::WithoutMove, &targets, first, stretch));
        for (group, set) in sweep.find(Wanted::WithMove, &targets, first, stretch) {
            either[group as usize] = set;
        }
    }
    assert!(without_move == trapped, "{text}");
    for (group, set) in without_move {
        either[group as usize] = either[group as usize] ^ set;
    }
    assert!(either == all, "{text}");
    true
}

#[test]
fn a_sweep_finds_the_moves_that_single_rows_do() {
    let swept = VARIANTS.into_iter().filter(|text| sweep_agrees::<u16>(text));
    assert!(swept.count() >= 10);
    for text in [
        "start = 'k2/3/2K b 3G2S 1'\npromotion_ranks = 0",
        "start = 'k1/2/2/1K b 2B3R 1'\npromotion_ranks = 1",
        "start = 'k2/3/2K b 2G2PR 1'\npromotion_ranks = 1\nwin = 'capture'",
        "start = 'ssk/p2/KRB b - 1'\npromotion_ranks = 1\ndrops = false",
        "start = 'k1/2/2/1K b 2L2RS 1'\npromotion_ranks = 0\nturning = 'capture'\ndrop_either_face = true",
        "start = 'k1/2/2/2/2/1K b 2G3X 1'\npromotion_ranks = 0\npieces.X.slides = [[0, 1], [0, 2], [1, -1]]",
    ] {
        assert!(sweep_agrees::<u64>(text));
    }
}
