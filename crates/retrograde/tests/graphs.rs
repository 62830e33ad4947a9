//! The solver and the table file on explicit graphs, against the definition of the outcomes.

use hissho_job::Job;
use hissho_retrograde::{Game, Lanes, Outcome, Table, TableError, solve, write_table};
use proptest::prelude::*;

/// Sixteen nodes to a group.
struct Graph {
    successors: Vec<Vec<usize>>,
    predecessors: Vec<Vec<usize>>,
}

impl Graph {
    fn new(successors: Vec<Vec<usize>>) -> Self {
        let mut predecessors = vec![Vec::new(); successors.len()];
        for (node, targets) in successors.iter().enumerate() {
            targets.iter().for_each(|&target| predecessors[target].push(node));
        }
        Self { successors, predecessors }
    }

    fn table(&self) -> Vec<u8> {
        let (job, mut bytes) = (Job::with_threads(2), Vec::new());
        write_table(&mut bytes, self, ("graph", ""), &solve(self, &job).unwrap(), &job).unwrap();
        bytes
    }

    fn outcomes(&self, bytes: &[u8]) -> Result<Vec<Outcome>, TableError> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        let table = Table::open(file.path())?;
        (0..self.successors.len())
            .map(|node| table.outcome(self, node as u64 / 16, node as u32 % 16))
            .collect()
    }
}

fn node(group: u64, lane: u32) -> usize {
    group as usize * 16 + lane as usize
}

impl Game for Graph {
    type Set = u16;

    fn groups(&self) -> u64 {
        self.successors.len().div_ceil(16) as u64
    }
    fn positions(&self, group: u64) -> u16 {
        u16::MAX.filter(|lane| node(group, lane) < self.successors.len())
    }
    fn keep_without_escape(&self, candidates: &mut Vec<(u64, u16)>, open: impl Fn(u64) -> u16) {
        let is_open = |&next: &usize| open(next as u64 / 16) >> (next % 16) & 1 == 1;
        candidates.retain_mut(|(group, set)| {
            *set = set.filter(|lane| !self.successors[node(*group, lane)].iter().any(is_open));
            *set != 0
        });
    }
    fn predecessors(&self, decided: &[(u64, u16)], _: u32, mut visit: impl FnMut(u64, u16)) {
        for &(group, set) in decided {
            for earlier in set.lanes().flat_map(|lane| &self.predecessors[node(group, lane)]) {
                visit(*earlier as u64 / 16, 1 << (earlier % 16));
            }
        }
    }
}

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
fn distances_longer_than_two_bytes_are_exact() {
    let length = 70_000;
    let path =
        Graph::new((0..length).map(|node: usize| Vec::from_iter(node.checked_sub(1))).collect());
    let outcomes = path.outcomes(&path.table()).unwrap();
    assert!(outcomes.iter().map(|outcome| outcome.plies().unwrap() as usize).eq(0..length));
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
