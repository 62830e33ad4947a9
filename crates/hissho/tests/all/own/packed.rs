//! Packed games: random graphs with cycles, scores and extra turns, against the definition.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use hissho::own::Outcome;
use hissho::own::packed::{self, Game, Rating, Table};
use hissho::{Checkpoint, ErrorKind, Job, Limits, Statement};
use proptest::prelude::*;

use crate::job_on;
use crate::stored_files::fixture;
use crate::verification::{lines_of, sealed};

#[derive(Clone, Debug)]
struct Node {
    ending: Option<i32>,
    moves: Vec<usize>,
    player: u8,
}

/// Node `n` is in layer `n / layer_size`. It has two positions, which are mirror images, in the top and the lowest bits.
#[derive(Clone, Debug)]
struct Graph {
    nodes: Vec<Node>,
    layer_size: usize,
}

const MIRRORED: u128 = 1 << 127;

impl Graph {
    fn node(&self, position: u128) -> &Node {
        &self.nodes[position as usize]
    }

    fn next(&self, node: usize) -> Vec<usize> {
        let Node { ending, moves, .. } = &self.nodes[node];
        let stays_up =
            |next: &&usize| ending.is_none() && **next / self.layer_size >= node / self.layer_size;
        moves.iter().filter(stays_up).copied().collect()
    }

    /// What the move to `next` is worth to the player at `node`.
    fn score_of_move(&self, node: usize, next: usize, scores: &[i32]) -> i32 {
        if self.nodes[next].player == self.nodes[node].player {
            scores[next]
        } else {
            -scores[next]
        }
    }

    /// Minimax, cut off as a draw at a depth that no forced line needs.
    fn scores(&self) -> Vec<i32> {
        let mut scores = vec![0; self.nodes.len()];
        for _ in 0..=self.nodes.len() {
            let score = |node: usize| {
                let moves = self.next(node).into_iter();
                let best = moves.map(|next| self.score_of_move(node, next, &scores)).max();
                best.unwrap_or(self.nodes[node].ending.unwrap_or(-1))
            };
            scores = (0..self.nodes.len()).map(score).collect();
        }
        scores
    }

    /// Among the moves that keep the score, the winner hurries and the loser delays.
    fn plies(&self, scores: &[i32]) -> Vec<u32> {
        let mut plies = vec![u32::MAX; self.nodes.len()];
        for _ in 0..=self.nodes.len() {
            let distance = |node: usize| {
                let keeps = |&next: &usize| self.score_of_move(node, next, scores) == scores[node];
                let after = self.next(node).into_iter().filter(keeps).map(|next| plies[next]);
                let chosen = if scores[node] > 0 { after.min() } else { after.max() };
                chosen.map_or(0, |plies| plies.saturating_add(1))
            };
            plies = (0..self.nodes.len()).map(distance).collect();
        }
        plies
    }

    fn by_definition(&self) -> BTreeMap<usize, (i32, Option<u32>)> {
        let scores = self.scores();
        let plies = self.plies(&scores);
        let mut found = BTreeMap::new();
        let mut pending = vec![0];
        while let Some(node) = pending.pop() {
            let score = scores[node];
            if found.insert(node, (score, (score != 0).then_some(plies[node]))).is_none() {
                pending.extend(self.next(node));
            }
        }
        found
    }
}

impl Game for Graph {
    type Position = u128;

    fn name(&self) -> String {
        "A \"graph\"\n図".to_owned()
    }

    fn start(&self) -> u128 {
        MIRRORED
    }

    fn moves(&self, position: u128, mut visit: impl FnMut(u128)) {
        for next in self.next(position as usize) {
            visit(next as u128 | (position & MIRRORED ^ (next as u128) << 127));
        }
    }

    fn ending(&self, position: u128) -> Option<i32> {
        self.node(position).ending
    }

    fn layer(&self, position: u128) -> u32 {
        (position as usize / self.layer_size) as u32
    }

    fn symmetries(&self, position: u128, mut visit: impl FnMut(u128)) {
        visit(position ^ MIRRORED);
        visit(position);
    }

    fn player(&self, position: u128) -> Option<u8> {
        Some(self.node(position).player)
    }

    fn passed(&self, position: u128) -> Option<u128> {
        Some(position ^ 1)
    }
}

fn graphs() -> impl Strategy<Value = Graph> {
    (1..16usize).prop_flat_map(|pairs| {
        let ending = prop::option::weighted(0.2, -3..=3);
        let node = (ending, prop::collection::vec(0..2 * pairs, 0..5), 0..2u8)
            .prop_map(|(ending, moves, player)| Node { ending, moves, player });
        (prop::collection::vec(node, 2 * pairs), prop::sample::select(vec![1, 4, 9, 100]))
            .prop_map(|(nodes, layer_size)| Graph { nodes, layer_size })
    })
}

fn fields(rating: Rating) -> (i32, Option<u32>) {
    (rating.score, rating.outcome.plies())
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(128))]

    #[test]
    fn tables_and_searches_agree_with_the_definition_and_are_checked(graph in graphs()) {
        let job = job_on(2);
        let file = tempfile::NamedTempFile::new().unwrap();
        let expected = graph.by_definition();
        packed::solve(graph.clone(), &job).unwrap().save(&file).unwrap();
        let table = Table::open(graph.clone(), &file, &job).unwrap();
        prop_assert_eq!(table.summary().positions, 2 * expected.len() as u64);
        for node in 0..graph.nodes.len() {
            let found = table.probe(node as u128).unwrap().map(|probe| fields(probe.rating));
            prop_assert_eq!(found, expected.get(&node).copied(), "node {}", node);
        }
        prop_assert!(packed::verify(&graph, &file, &job).unwrap().complete);

        let is_full_zugzwang = |&(&node, &(score, plies)): &(&usize, &(i32, Option<u32>))| {
            score < 0 && plies > Some(0) && expected.get(&(node ^ 1)).is_some_and(|other| other.0 < 0)
        };
        let zugzwangs = expected.iter().filter(is_full_zugzwang).count();
        prop_assert_eq!(table.stats(&job).unwrap().full_zugzwangs.count, 2 * zugzwangs as u64);

        for (&node, &(score, _)) in expected.iter().take(4) {
            for margin in [false, true] {
                let found = packed::search(&graph, node as u128, margin, &job).unwrap();
                if margin || score == 0 {
                    prop_assert_eq!((found.at_least, found.at_most), (Some(score), Some(score)));
                } else if score > 0 {
                    prop_assert!((1..=score).contains(&found.at_least.unwrap()));
                } else {
                    prop_assert!((score..0).contains(&found.at_most.unwrap()));
                }
                found.save(&file).unwrap();
                prop_assert!(packed::verify(&graph, &file, &job).unwrap().complete);
            }
        }
    }

    /// A file for other rules is a forgery that is wrong in just one place.
    #[test]
    fn files_pass_for_other_rules_only_where_they_are_right_for_them(graph in graphs(), other in graphs(), place in 0..4usize) {
        let job = job_on(1);
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut changed = graph.clone();
        let mut node = other.nodes[0].clone();
        node.moves.retain(|&next| next < graph.nodes.len());
        let expected = graph.by_definition();
        changed.nodes[*expected.keys().cycle().nth(place).unwrap()] = node;
        let truth = changed.by_definition();

        packed::solve(graph.clone(), &job).unwrap().save(&file).unwrap();
        match packed::verify(&changed, &file, &job) {
            Ok(_) => prop_assert_eq!(&expected, &truth),
            Err(error) => prop_assert_eq!(error.kind(), ErrorKind::Invalid),
        }
        packed::search(&graph, 0, true, &job).unwrap().save(&file).unwrap();
        if packed::verify(&changed, &file, &job).is_ok() {
            prop_assert_eq!(expected[&0].0, truth[&0].0);
        }
    }
}

/// Connect Four, with a bit for each cell of each player, and a count of the calls of `moves`.
struct ConnectFour<'a> {
    width: u32,
    calls: &'a AtomicU64,
    /// It cancels this job at that count.
    stop: Option<(&'a Job, u64)>,
}

static UNCOUNTED: AtomicU64 = AtomicU64::new(0);
const STRIDE: u32 = 5;

fn connect_four(width: u32) -> ConnectFour<'static> {
    ConnectFour { width, calls: &UNCOUNTED, stop: None }
}

impl Game for ConnectFour<'_> {
    /// The stones of whoever has just moved are in the lower half.
    type Position = u64;

    fn name(&self) -> String {
        format!("Connect Four {}x4", self.width)
    }

    fn start(&self) -> u64 {
        0
    }

    fn moves(&self, position: u64, mut visit: impl FnMut(u64)) {
        let calls = self.calls.fetch_add(1, Relaxed);
        if let Some((job, _)) = self.stop.filter(|&(_, at)| calls == at) {
            job.cancel();
        }
        let stones = (position | position >> 32) as u32;
        for x in 0..self.width {
            let height = (stones >> (STRIDE * x)).trailing_ones();
            if height < 4 {
                visit(position.rotate_left(32) | 1 << (STRIDE * x + height));
            }
        }
    }

    fn ending(&self, position: u64) -> Option<i32> {
        let has_four =
            |step: u32| (0..4).fold(u32::MAX, |all, n| all & position as u32 >> (n * step)) != 0;
        if [1, STRIDE - 1, STRIDE, STRIDE + 1].into_iter().any(has_four) {
            return Some(-1);
        }
        (position.count_ones() == 4 * self.width).then_some(0)
    }

    fn layer(&self, position: u64) -> u32 {
        position.count_ones()
    }
}

fn bytes_of<G: Game>(table: &Table<G>) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    table.save(&file).unwrap();
    std::fs::read(&file).unwrap()
}

/// Tromp counts 161,029 positions.
#[test]
fn a_table_is_the_same_for_any_threads_and_after_any_interruption() {
    let whole = packed::solve(connect_four(4), &job_on(1)).unwrap();
    assert_eq!((whole.summary().positions, whole.summary().start), (161_029, Outcome::Draw));
    assert_eq!(bytes_of(&packed::solve(connect_four(4), &job_on(3)).unwrap()), bytes_of(&whole));

    let folder = tempfile::tempdir().unwrap();
    let checkpoint = Checkpoint::new(folder.path().join("checkpoint"));
    let calls = AtomicU64::new(0);
    let mut seen = Vec::new();
    let table = loop {
        let job = job_on(2);
        let stop = Some((&job, calls.load(Relaxed) + 70_000));
        match packed::solve_resumably(
            ConnectFour { width: 4, calls: &calls, stop },
            &checkpoint,
            &job,
        ) {
            Ok(table) => break bytes_of(&table),
            Err(error) => seen.push(error.known().next().unwrap().1),
        }
        assert!(seen.len() < 20, "it makes no progress");
    };
    assert!(seen.is_sorted() && seen[0] < 161_029 && seen.contains(&161_029), "{seen:?}");
    assert_eq!(table, bytes_of(&whole));
    let other = packed::solve_resumably(connect_four(3), &checkpoint, &Job::default());
    assert!(other.err().unwrap().to_string().contains("other rules"));
}

#[test]
fn a_game_may_be_larger_than_memory_and_an_endless_one_says_how_far_it_got() {
    let within = |memory| {
        let mut limits = Limits::default();
        limits.threads = 1.try_into().ok();
        limits.memory = Some(memory);
        limits.time = Some(Duration::from_secs(600));
        Job::new(limits)
    };
    // Its 3,945,711 positions have 8 bytes each, which is 30 MiB.
    assert_eq!(
        packed::solve(connect_four(5), &within(28 << 20)).unwrap().summary().positions,
        3_945_711
    );

    let error = packed::solve(Counter { last: u64::MAX, is_layered: false }, &within(1 << 18))
        .err()
        .unwrap();
    assert_eq!(error.kind(), ErrorKind::Memory);
    assert!(matches!(error.known().next(), Some(("positions_at_least", 1000..))));
}

/// Counts up to `last`. Its layers, if it has any, run the wrong way.
struct Counter {
    last: u64,
    is_layered: bool,
}

impl Game for Counter {
    type Position = u64;

    fn name(&self) -> String {
        "counter".to_owned()
    }

    fn start(&self) -> u64 {
        0
    }

    fn moves(&self, position: u64, visit: impl FnMut(u64)) {
        (position + 1..=self.last).take(1).for_each(visit);
    }

    fn layer(&self, position: u64) -> u32 {
        if self.is_layered { !position as u32 } else { 0 }
    }
}

#[test]
fn deep_games_need_no_stack_and_falling_layers_are_refused() {
    let job = job_on(1);
    let deep = Counter { last: 70_001, is_layered: false };
    assert_eq!(packed::search(&deep, 0, false, &job).unwrap().best_move, Some(1));
    assert_eq!(packed::solve(deep, &job).unwrap().summary().start, Outcome::Win(70_001));
    let error = packed::solve(Counter { last: 5, is_layered: true }, &job).err().unwrap();
    assert!(error.to_string().contains("from 0x0 in layer"), "{error}");
}

#[test]
fn stored_files_open_and_damaged_ones_are_refused() {
    let job = job_on(1);
    let game = || connect_four(2);
    let statement = packed::verify(&game(), fixture("packed-1.table"), &job).unwrap().statement;
    assert!(
        matches!(statement, Statement::OwnTable { positions: 179, score: 0, .. }),
        "{statement:?}"
    );
    assert!(
        packed::verify(&game(), fixture("packed-1.proof"), &job).unwrap().claim.ends_with("draws")
    );
    for name in ["packed-1.table", "packed-1.proof"] {
        assert!(
            hissho::verify(fixture(name), &job)
                .unwrap_err()
                .to_string()
                .contains("needs the rules")
        );
        assert!(
            packed::verify(&connect_four(3), fixture(name), &job)
                .unwrap_err()
                .to_string()
                .contains("2x4")
        );
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::copy(fixture("packed-1.checkpoint"), &file).unwrap();
    let resumed = packed::solve_resumably(game(), &Checkpoint::new(file.path()), &job).unwrap();
    let stored = Table::open(game(), fixture("packed-1.table"), &job).unwrap();
    assert_eq!(resumed.histogram(), stored.histogram());

    let bytes = std::fs::read(fixture("packed-1.table")).unwrap();
    let mut refusals = BTreeSet::new();
    for place in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[place] ^= 4;
        for damaged in [&flipped[..], &bytes[..place]] {
            std::fs::write(&file, damaged).unwrap();
            // A bit in a frame's header may mean nothing.
            match packed::verify(&game(), &file, &job) {
                Ok(verified) => assert_eq!(verified.statement, statement),
                Err(_) => drop(refusals.insert(place)),
            }
            if let Ok(table) = Table::open(game(), &file, &job) {
                assert_eq!(table.summary(), stored.summary());
            }
        }
    }
    assert_eq!(refusals.len(), bytes.len());

    let lines = lines_of("packed-1.proof");
    for row in (0..lines.len()).filter(|&row| !lines[row].starts_with('#')) {
        let mut fewer = lines.clone();
        fewer.remove(row);
        std::fs::write(&file, sealed(&fewer)).unwrap();
        assert!(
            packed::verify(&game(), &file, &job).unwrap_err().to_string().contains("no legal move")
        );
    }
}
