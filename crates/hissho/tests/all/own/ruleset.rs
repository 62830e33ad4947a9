use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use hissho::cgt::Session;
use hissho::own::{Evaluator, Player, Ruleset};
use hissho::{ErrorKind, Job};
use proptest::collection::vec;
use proptest::prelude::*;

use super::limited_jobs;
use crate::job_on;

/// A position is a sum of numbered nodes, and `options` gives those of one node.
struct Sums<F> {
    options: F,
    is_impartial: bool,
}

impl<F: Fn(u64, Player) -> Vec<Vec<u64>>> Ruleset for Sums<F> {
    type Position = Vec<u64>;

    fn moves(&self, sum: &Vec<u64>, player: Player) -> impl IntoIterator<Item = Vec<u64>> {
        (0..sum.len()).flat_map(move |place| {
            let options = (self.options)(sum[place], player).into_iter();
            options.map(move |option| [&sum[..place], &option, &sum[place + 1..]].concat())
        })
    }

    fn parts(&self, sum: Vec<u64>) -> impl IntoIterator<Item = Vec<u64>> {
        sum.into_iter().map(|node| vec![node])
    }

    fn is_impartial(&self) -> bool {
        self.is_impartial
    }
}

fn partizan<F: Fn(u64, Player) -> Vec<Vec<u64>>>(options: F, job: &Job) -> Evaluator<Sums<F>> {
    Evaluator::new(Sums { options, is_impartial: false }, job).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    #[test]
    fn values_and_moves_are_those_of_the_calculator(
        picks in vec([vec(vec(0..60u64, 0..3), 0..4), vec(vec(0..60u64, 0..3), 0..4)], 1..6),
        is_impartial: bool,
    ) {
        let options = |node: u64, player: Player| -> Vec<Vec<u64>> {
            let side = if is_impartial { 0 } else { player as usize };
            let picks = node.checked_sub(1).map_or(&[][..], |node| &picks[node as usize][side]);
            picks.iter().map(|sum| sum.iter().map(|pick| pick % node).collect()).collect()
        };
        let spelled = |sum: &Vec<u64>| sum.iter().fold("0".to_owned(), |text, node| format!("{text} + g{node}"));
        let job = job_on(2);
        let mut session = Session::new(&job).unwrap();
        let mut eval = |text: String| session.eval(&text, &job).unwrap().value.to_string();
        let mut evaluator = Evaluator::new(Sums { options, is_impartial }, &job).unwrap();
        for node in 0..=picks.len() as u64 {
            let [left, right] = Player::BOTH
                .map(|player| Vec::from_iter(options(node, player).iter().map(spelled)).join(","));
            let expected = eval(format!("g{node} := {{{left}|{right}}}"));
            prop_assert_eq!(evaluator.value(&vec![node], &job).unwrap().to_string(), expected);
        }
        let analysis = evaluator.analyze(&vec![1, picks.len() as u64], &job).unwrap();
        for (moves, wins, beats) in [(&analysis.left, ">=", ">"), (&analysis.right, "<=", "<")] {
            for played in moves {
                let after = spelled(&played.position);
                prop_assert_eq!(played.value.to_string(), eval(after.clone()));
                prop_assert_eq!(played.winning.to_string(), eval(format!("{after} {wins} 0")));
                let is_beaten = moves.iter().any(|other| eval(format!("{} {beats} {after}", spelled(&other.position))) == "true");
                prop_assert_eq!(played.best, !is_beaten);
            }
            prop_assert!(moves.is_sorted_by_key(|played| !played.winning));
        }
    }
}

#[test]
fn a_loop_is_reported_with_its_cycle_even_in_an_infinite_game() {
    let options = |node: u64, player: Player| match (node, player) {
        (0, _) => vec![],
        (5, Player::Right) => vec![vec![0, 3]],
        (_, Player::Left) => vec![vec![node + 1]],
        (_, Player::Right) => vec![],
    };
    let job = Job::default();
    let mut evaluator = partizan(options, &job);
    let error = evaluator.value(&vec![1], &job).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input);
    assert!(error.to_string().ends_with(": [3] -> [4] -> [5] -> [3]"), "{error}");
    assert_eq!(evaluator.cycle(), [[3], [4], [5]]);
    assert_eq!(evaluator.value(&vec![0], &job).unwrap().to_string(), "0");
    assert!(evaluator.cycle().is_empty());
}

#[test]
fn a_long_loop_is_abridged_in_the_message_only() {
    let job = Job::default();
    let mut evaluator = partizan(|node, _| vec![vec![(node + 1) % 1000]], &job);
    let error = evaluator.value(&vec![0], &job).unwrap_err();
    assert!(error.to_string().ends_with("[11] -> (988 more) -> [0]"), "{error}");
    assert_eq!(evaluator.cycle().len(), 1000);
}

#[test]
fn an_infinite_ruleset_stops_at_a_limit_and_gives_its_memory_back() {
    for (job, kind) in limited_jobs() {
        let options = |node: u64, _| if node > 1 { vec![vec![node + 1]] } else { vec![] };
        let mut evaluator = partizan(options, &job);
        assert_eq!(evaluator.value(&vec![2], &job).unwrap_err().kind(), kind);
        assert_eq!(evaluator.value(&vec![0, 1], &job_on(1)).unwrap().to_string(), "0");
    }
}

#[test]
fn a_very_deep_ruleset_needs_no_deep_stack() {
    let options = |node: u64, player| match (node, player) {
        (0, _) | (_, Player::Right) => vec![],
        _ => vec![vec![node - 1]],
    };
    let job = job_on(2);
    assert_eq!(partizan(options, &job).value(&vec![100_000], &job).unwrap().to_string(), "100000");
}

#[test]
fn a_panic_reaches_the_caller_and_leaves_no_wrong_value() {
    let job = Job::default();
    let is_broken = std::cell::Cell::new(true);
    let options = |node: u64, player| match (node, player) {
        (2, Player::Right) if is_broken.get() => resume_unwind(Box::new(7u8)),
        _ => (0..node).map(|smaller| vec![smaller]).collect(),
    };
    let mut nim = partizan(options, &job);
    let panic = catch_unwind(AssertUnwindSafe(|| nim.value(&vec![5], &job))).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&7u8));
    is_broken.set(false);
    assert_eq!(nim.value(&vec![5], &job).unwrap().to_string(), "*5");
}
