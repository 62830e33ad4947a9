//! The nimbers of Cram, against plain recursion and published values.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use hissho_job::{Job, Limits, Stop};
use hissho_partizan::{Position, Tables};
use hissho_values::Store;
use proptest::prelude::*;

use crate::job_with;

/// Rows and columns: for each way to lay a board in a word, the largest, and one that fits none.
const SIZES: [(usize, usize); 12] = [
    (4, 4),
    (7, 7),
    (5, 7),
    (7, 8),
    (8, 7),
    (6, 9),
    (13, 4),
    (3, 16),
    (21, 2),
    (1, 32),
    (5, 11),
    (8, 8),
];

/// Bit `row * columns + column` of `free` is set for a free square.
fn position(free: u64, rows: usize, columns: usize) -> Position {
    let letter = |cell: usize| if free >> cell & 1 == 1 { '.' } else { '#' };
    let row = |row: usize| (row * columns..(row + 1) * columns).map(letter).collect::<String>();
    Position::parse("cram", &Vec::from_iter((0..rows).map(row)).join("|")).unwrap()
}

fn empty_board(rows: usize, columns: usize) -> Position {
    position(u64::MAX, rows, columns)
}

fn dominoes(rows: usize, columns: usize) -> Vec<u64> {
    let mut dominoes = Vec::new();
    for cell in 0..rows * columns {
        if cell % columns + 1 < columns {
            dominoes.push(0b11 << cell);
        }
        if cell / columns + 1 < rows {
            dominoes.push(1 << cell | 1 << (cell + columns));
        }
    }
    dominoes
}

fn plain_nimber(free: u64, dominoes: &[u64], known: &mut HashMap<u64, u32>) -> u32 {
    if let Some(&nimber) = known.get(&free) {
        return nimber;
    }
    let mut reached = HashSet::new();
    for &domino in dominoes {
        if free & domino == domino {
            reached.insert(plain_nimber(free ^ domino, dominoes, known));
        }
    }
    let nimber = (0..).find(|nimber| !reached.contains(nimber)).unwrap();
    known.insert(free, nimber);
    nimber
}

/// Up to 18 squares, as dominoes that mostly touch or overlap earlier ones.
fn random_squares(dominoes: &[u64], picks: &[usize]) -> u64 {
    let mut free = 0_u64;
    for &pick in picks {
        let is_apart = free == 0 || pick % 16 == 0;
        let choices =
            Vec::from_iter(dominoes.iter().filter(|&domino| is_apart || domino & free != 0));
        if free.count_ones() <= 16 {
            free |= choices[pick / 16 % choices.len()];
        }
    }
    free
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    /// One table serves all sizes in turn, as it does in the calculator.
    #[test]
    fn nimbers_are_those_of_plain_recursion(
        picks in prop::collection::vec(0usize..1 << 16, 10..50),
        threads in 1usize..=3,
    ) {
        let job = job_with(threads, 1 << 30);
        let store = Store::new(&job).unwrap();
        let mut tables = Tables::default();
        for (rows, columns) in SIZES {
            let dominoes = dominoes(rows, columns);
            let free = random_squares(&dominoes, &picks);
            let mut known = HashMap::new();
            let options = dominoes.iter().filter(|&&domino| free & domino == domino);
            for squares in [free].into_iter().chain(options.map(|domino| free ^ domino)) {
                let expected = store.nimber(plain_nimber(squares, &dominoes, &mut known));
                let position = position(squares, rows, columns);
                prop_assert_eq!(position.value(&mut tables, &store, &job), expected, "{:?}", position);
            }
        }
    }
}

#[test]
fn published_nimbers() {
    let job = job_with(2, 1 << 30);
    let store = Store::new(&job).unwrap();
    let value = |position: &Position| position.value(&mut Tables::default(), &store, &job);
    for (rows, columns, heap) in [(3, 6, 4), (3, 10, 2), (4, 5, 2), (4, 7, 3), (5, 5, 0), (6, 6, 0)]
    {
        assert_eq!(value(&empty_board(rows, columns)), store.nimber(heap), "{rows}x{columns}");
    }
    // A board that fits no word is left to the general search.
    let padded = vec![".......".to_owned() + &"#".repeat(20); 4].join("|");
    assert_eq!(value(&Position::parse("cram", &padded).unwrap()), store.nimber(3));
}

#[test]
fn a_table_that_must_forget_gives_the_same_nimber() {
    let store = Store::new(&Job::default()).unwrap();
    let shapes_searched = |threads: usize, memory: u64| {
        let job = job_with(threads, memory);
        assert_eq!(empty_board(5, 6).value(&mut Tables::default(), &store, &job), store.nimber(2));
        job.progress().done
    };
    assert!(shapes_searched(1, 300_000) > shapes_searched(1, 1 << 30));
    shapes_searched(4, 300_000);
}

#[test]
fn the_search_stops_at_the_time_limit() {
    let limit = Duration::from_millis(50);
    let job = Job::new(Limits { threads: 2.try_into().ok(), memory: None, time: Some(limit) });
    let store = Store::new(&job).unwrap();
    let value = empty_board(7, 8).value(&mut Tables::default(), &store, &job);
    assert_eq!(value, Err(Stop::Time(limit)));
}
