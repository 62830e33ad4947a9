//! The rule on perpetual check on random graphs, where both players can often check for ever.

use hissho_retrograde::Outcome;
use proptest::prelude::*;

use crate::graph::Graph;

/// Whether one player wins each node: at `[0]` if it is that player's move, and at `[1]` if not.
type Region = Vec<[bool; 2]>;

fn fixed_point(nodes: usize, start: bool, step: impl Fn(&Region) -> Region) -> Region {
    let mut region = vec![[start; 2]; nodes];
    loop {
        let next = step(&region);
        if next == region {
            return region;
        }
        region = next;
    }
}

/// The textbook formula for a parity game. Endless play is won if the opponent makes finitely many
/// quiet moves, and the winner infinitely many.
fn won(successors: &[Vec<usize>], in_check: &[bool]) -> Region {
    let nodes = successors.len();
    let step = |outer: &Region, middle: &Region, inner: &Region| {
        let wins = |(moves, &is_in_check): (&Vec<usize>, &bool)| {
            let [own, others] = if is_in_check { [inner, inner] } else { [outer, middle] };
            [moves.iter().any(|&to| own[to][1]), moves.iter().all(|&to| others[to][0])]
        };
        successors.iter().zip(in_check).map(wins).collect()
    };
    fixed_point(nodes, false, |outer| {
        fixed_point(nodes, true, |middle| {
            fixed_point(nodes, false, |inner| step(outer, middle, inner))
        })
    })
}

/// Each node's moves, and whether it is in check.
fn nodes() -> impl Strategy<Value = Vec<(Vec<usize>, bool)>> {
    (1_usize..40, 0.2..0.9).prop_flat_map(|(count, checks)| {
        let moves = prop_oneof![1 => Just(Vec::new()), 40 => prop::collection::vec(0..count, 1..3)];
        prop::collection::vec((moves, prop::bool::weighted(checks)), count)
    })
}

proptest! {
    #[test]
    fn the_results_are_those_of_the_definition(nodes in nodes()) {
        let (successors, in_check): (Vec<_>, Vec<_>) = nodes.into_iter().unzip();
        let expected = won(&successors, &in_check);
        let ordinary = Graph::new(successors);
        let by_mate = ordinary.outcomes(&ordinary.table()).unwrap();
        let graph = ordinary.with_checks(in_check);
        let outcomes = graph.outcomes(&graph.table()).unwrap();
        for (node, outcome) in outcomes.into_iter().enumerate() {
            let found = [matches!(outcome, Outcome::Win(_)), matches!(outcome, Outcome::Loss(_))];
            prop_assert_eq!(found, expected[node]);
            prop_assert_eq!(outcome.plies(), by_mate[node].plies());
        }
    }
}
