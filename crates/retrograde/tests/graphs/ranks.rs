//! Threads stand in for the ranks, so that they can be stopped at any exchange.

use std::cell::Cell;
use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use hissho_files::Checkpoint;
use hissho_job::{Job, Stop};
use hissho_retrograde::{Peers, TableError, Transport, solve_among};

use crate::graph::Graph;

struct Channels {
    rank: usize,
    to: Vec<Sender<Vec<u8>>>,
    from: Vec<Receiver<Vec<u8>>>,
    job: Job,
    exchanges: Cell<usize>,
    cancel_at: Option<usize>,
}

impl Transport for Channels {
    fn place(&self) -> (usize, usize) {
        (self.rank, self.to.len())
    }

    fn exchange(&self, outgoing: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        if Some(self.exchanges.replace(self.exchanges.get() + 1)) == self.cancel_at {
            self.job.cancel();
        }
        self.to.iter().zip(outgoing).for_each(|(to, message)| to.send(message).unwrap());
        self.from
            .iter()
            .map(|from| from.recv().expect("the other rank makes this exchange too"))
            .collect()
    }
}

struct Run {
    table: Result<Vec<u8>, TableError>,
    exchanges: usize,
}

/// With `cancel_at`, one of the ranks is cancelled at that exchange.
fn run(graph: &Graph, ranks: usize, file: Option<&Path>, cancel_at: Option<usize>) -> Run {
    let mut all = Vec::from_iter((0..ranks).map(|rank| Channels {
        rank,
        to: Vec::new(),
        from: Vec::new(),
        job: Job::with_threads(1),
        exchanges: Cell::new(0),
        cancel_at: cancel_at.filter(|at| at % ranks == rank),
    }));
    for pair in 0..ranks * ranks {
        let (sender, receiver) = channel();
        all[pair / ranks].to.push(sender);
        all[pair % ranks].from.push(receiver);
    }
    let work = |channels: Channels| {
        let peers = Peers::new(&channels);
        let job = &channels.job;
        let mut bytes = Vec::new();
        let file = file
            .filter(|_| peers.is_first())
            .map(|path| Checkpoint::open(path, "graph", Duration::MAX).unwrap());
        let solved = solve_among(graph, &peers, file.as_ref(), job).map_err(TableError::from);
        let written = solved.and_then(|solved| graph.write(&mut bytes, &solved, &peers, job));
        Run { table: peers.agree(written).map(|()| bytes), exchanges: channels.exchanges.get() }
    };
    std::thread::scope(|scope| {
        let threads =
            Vec::from_iter(all.into_iter().map(|channels| scope.spawn(move || work(channels))));
        let mut ended = Vec::from_iter(threads.into_iter().map(|thread| thread.join().unwrap()));
        for other in &ended[1..] {
            assert_eq!(other.table.is_ok(), ended[0].table.is_ok());
            assert_eq!(other.exchanges, ended[0].exchanges);
        }
        ended.swap_remove(0)
    })
}

/// Moves lead anywhere, and so mostly to other ranks. It has a little over three blocks. Only one
/// node in `spacing` takes part in play, which keeps the work small and the blocks many.
fn scattered(spacing: usize) -> Graph {
    const NODES: usize = 200_003;
    let scatter = |seed: usize| {
        ((seed as u64)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .rotate_left(23)
            .wrapping_mul(0xff51_afd7_ed55_8ccd)
            >> 33) as usize
    };
    let mut successors = vec![Vec::new(); NODES];
    for node in (0..NODES).step_by(spacing) {
        for number in 0..[0, 2, 3, 3, 4, 4, 5, 6][scatter(node * 8) % 8] {
            successors[node].push(scatter(node * 8 + 1 + number) % NODES / spacing * spacing);
        }
    }
    Graph::new(successors)
}

#[test]
fn the_table_is_the_same_for_any_number_of_ranks() {
    for graph in [scattered(1), Graph::new(vec![vec![], vec![0], vec![2]])] {
        let alone = graph.table();
        for ranks in [1, 2, 3, 4, 7] {
            assert!(run(&graph, ranks, None, None).table.unwrap() == alone, "{ranks} ranks");
        }
    }
}

#[test]
fn a_run_that_is_stopped_anywhere_goes_on_with_other_ranks_and_repeats_no_round() {
    let graph = scattered(7);
    let alone = graph.table();
    let exchanges = run(&graph, 3, None, None).exchanges;
    let from_the_start = run(&graph, 2, None, None).exchanges;
    let mut repeated = Vec::new();
    for at in (0..16).chain((16..exchanges - 20).step_by(exchanges / 12)) {
        let file = tempfile::NamedTempFile::new().unwrap();
        let stopped = run(&graph, 3, Some(file.path()), Some(at)).table;
        assert!(matches!(stopped, Err(TableError::Stop(Stop::Interrupted))), "at {at}");
        let Run { table, exchanges } = run(&graph, 2, Some(file.path()), None);
        assert!(table.unwrap() == alone, "at {at}");
        repeated.push(exchanges);
    }
    assert!(repeated.last().unwrap() * 2 < from_the_start, "{repeated:?} of {from_the_start}");
}

#[test]
fn the_rule_on_perpetual_check_gives_one_table_on_any_ranks_and_may_be_stopped_anywhere() {
    let mut successors = scattered(16).successors;
    for (node, moves) in successors.iter_mut().enumerate().step_by(16) {
        moves.truncate(2);
        if moves.is_empty() {
            moves.push(node);
        }
    }
    // In each of these pairs, the second node can only check the first, which goes back quietly.
    for checked in (16..successors.len() - 16).step_by(16 * 50) {
        successors[checked].push(checked + 16);
        successors[checked + 16] = vec![checked];
    }
    let in_check = (0..successors.len()).map(|node| node / 16 % 5 < 2).collect();
    let graph = Graph::new(successors).with_checks(in_check);
    let alone = graph.table();
    assert!(String::from_utf8_lossy(&alone).contains("perpetual_wins"));
    for ranks in [2, 7] {
        assert!(run(&graph, ranks, None, None).table.unwrap() == alone, "{ranks} ranks");
    }
    let exchanges = run(&graph, 3, None, None).exchanges;
    for at in [exchanges / 4, exchanges / 2, exchanges - 40] {
        let file = tempfile::NamedTempFile::new().unwrap();
        let stopped = run(&graph, 3, Some(file.path()), Some(at)).table;
        assert!(matches!(stopped, Err(TableError::Stop(Stop::Interrupted))), "at {at}");
        assert!(run(&graph, 2, Some(file.path()), None).table.unwrap() == alone, "at {at}");
    }
}

#[test]
fn a_checkpoint_of_another_game_is_refused_even_under_the_same_name() {
    let file = tempfile::NamedTempFile::new().unwrap();
    run(&scattered(7), 1, Some(file.path()), None).table.unwrap();
    for ranks in [1, 2] {
        let refused = run(&Graph::new(vec![vec![], vec![0]]), ranks, Some(file.path()), None).table;
        assert!(matches!(refused, Err(TableError::Stop(Stop::Limit(_)))));
    }
}
