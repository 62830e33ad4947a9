//! The solver and the table file on explicit graphs, against the definition of the outcomes.

mod graph;
mod perpetual;
mod ranks;

use hissho_job::{Job, Limits};
use hissho_retrograde::{Outcome, Table};
use proptest::prelude::*;

use self::graph::Graph;

proptest! {
    #[test]
    fn every_outcome_follows_from_its_successors(
        successors in (1usize..60).prop_flat_map(|n| prop::collection::vec(prop::collection::vec(0..n, 0..4), n))
    ) {
        let graph = Graph::new(successors);
        let outcomes = graph.outcomes(&graph.table()).unwrap();
        for (outcome, next) in outcomes.iter().zip(&graph.successors) {
            let next: Vec<Outcome> = next.iter().map(|&next| outcomes[next]).collect();
            let quickest = next.iter().filter(|next| matches!(next, Outcome::Loss(_))).filter_map(|next| next.plies()).min();
            let expected = match quickest {
                Some(plies) => Outcome::Win(plies + 1),
                None if next.contains(&Outcome::Draw) => Outcome::Draw,
                None => Outcome::Loss(next.iter().filter_map(|next| next.plies()).max().map_or(0, |plies| plies + 1)),
            };
            prop_assert_eq!(*outcome, expected);
        }
    }
}

#[test]
fn the_example_of_the_solver_has_the_outcomes_that_it_says() {
    let graph = Graph::new(vec![vec![], vec![0, 2], vec![1], vec![1, 3]]);
    assert_eq!(
        graph.outcomes(&graph.table()).unwrap(),
        [Outcome::Loss(0), Outcome::Win(1), Outcome::Loss(2), Outcome::Draw]
    );
}

#[test]
fn distances_longer_than_two_bytes_are_exact() {
    let length = 70_000;
    let path =
        Graph::new((0..length).map(|node: usize| Vec::from_iter(node.checked_sub(1))).collect());
    let outcomes = path.outcomes(&path.table_on(1)).unwrap();
    assert!(outcomes.iter().map(|outcome| outcome.plies().unwrap() as usize).eq(0..length));
}

#[test]
fn the_blocks_that_probes_keep_count_against_the_job() {
    const LIMIT: u64 = 400_000;
    const NODES_IN_BLOCK: usize = 16 * 4096;
    // Each odd node wins by moving to the even one before it.
    let successors = |node: usize| if node % 2 == 1 { vec![node - 1] } else { Vec::new() };
    let graph = Graph::new((0..8 * NODES_IN_BLOCK).map(successors).collect());
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, graph.table()).unwrap();

    let job = Job::new(Limits { memory: Some(LIMIT), ..Limits::default() });
    let table = Table::open_within(file.path(), &job).unwrap();
    assert!(table.loaded_bytes() > LIMIT);
    let probe_every_block = || {
        for block in 0..8 {
            assert_eq!(table.outcome(&graph, block * 4096, 1).unwrap(), Outcome::Win(1));
        }
    };
    probe_every_block();
    assert!((LIMIT / 2..LIMIT).contains(&job.free_memory()));

    // Probes go on when other work has taken all the rest.
    let other_work = job.reserve(job.free_memory()).unwrap();
    probe_every_block();
    drop((table, other_work));
    assert_eq!(job.free_memory(), LIMIT);
}

#[test]
fn every_cut_and_every_flipped_byte_is_an_error() {
    let graph = Graph::new(vec![vec![], vec![0], vec![1], vec![3]]);
    let bytes = graph.table();
    assert!(graph.outcomes(&bytes).is_ok());
    for place in 0..bytes.len() {
        assert!(graph.outcomes(&bytes[..place]).is_err(), "cut at {place}");
        let mut flipped = bytes.clone();
        flipped[place] ^= 0x10;
        assert!(graph.outcomes(&flipped).is_err(), "flipped at {place}");
    }
}
