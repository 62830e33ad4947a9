//! Constructions, reductions and the census against the evaluator of rulesets, which shares no code
//! with them but the arithmetic.

use std::collections::BTreeSet;
use std::time::Duration;

use hissho_job::{Job, Limits, Stop};
use hissho_partizan::{Board, Tables};
use hissho_tiles::census::{Census, Shape};
use hissho_tiles::{Blueprint, Difference, Target, first_difference, reduce};
use hissho_values::{Calculator, Player, Store, Value};

#[test]
fn every_value_of_day_two_gets_a_board_that_has_it() {
    let job = Job::with_threads(1);
    let store = Store::new(&job).unwrap();
    let mut calculator = Calculator::new(&store, &job);
    for value in calculator.born_by(2).unwrap() {
        for target in
            [None, Some(Target::Lattice), Some(Target::LatticeOriginal), Some(Target::Door)]
        {
            let blueprint = Blueprint::new(value, target, &mut calculator).unwrap();
            let board = blueprint.build().unwrap();
            let size = blueprint.size();
            assert_eq!((board.height() as u64, board.width() as u64), (size.rows, size.columns));
            assert_eq!(board.value(&mut Tables::default(), &store, &job), Ok(value), "{board}");
        }
    }
}

/// Every way to write blue, red and green on the `#` of a shape.
fn colorings(shape: &str) -> Vec<String> {
    if !shape.contains('#') {
        return vec![shape.to_owned()];
    }
    ["L", "R", "G"].iter().flat_map(|color| colorings(&shape.replacen('#', color, 1))).collect()
}

/// The shapes have a core at the token, a core beyond a bridge, and slides from a core into a branch.
#[test]
fn the_census_of_a_shape_has_the_values_of_its_colorings() {
    let job = Job::with_threads(1);
    let store = Store::new(&job).unwrap();
    let mut tables = Tables::default();
    let mut value_of =
        |text: &str| Board::parse("tiles", text).unwrap().value(&mut tables, &store, &job).unwrap();
    for typed in ["o#..|####|...#", "#o###|...##", ".#..|#o##|.##."] {
        let (shape, tokens) = Shape::parse(typed).unwrap();
        let witnesses = Census::new(true, None, &store, &job).of_shape(&shape, &tokens).unwrap();
        for witness in &witnesses {
            assert_eq!(value_of(&witness.position), witness.value, "{}", witness.position);
        }
        let found: BTreeSet<Value> = witnesses.iter().map(|witness| witness.value).collect();
        let expected: BTreeSet<Value> =
            colorings(typed).iter().map(|text| value_of(text)).collect();
        assert_eq!(found, expected, "{typed}");
    }
}

fn compare(text: &str, target: Target, job: &Job) -> Result<Option<Difference>, Stop> {
    let board = Board::parse("tiles", text).unwrap();
    first_difference([&board, &reduce(&board, target).unwrap()], job)
}

#[test]
fn only_the_original_lattice_gains_a_move() {
    let job = Job::with_threads(1);
    assert_eq!(compare("oLR|RLo", Target::Lattice, &job), Ok(None));
    assert_eq!(compare("oLR|RLo", Target::Door, &job), Ok(None));
    let after = vec![(Player::Left, "a1-b1".to_owned())];
    let expected = Difference { after, player: Player::Left, name: "b1-c1".to_owned(), game: 1 };
    assert_eq!(compare("oLR", Target::LatticeOriginal, &job), Ok(Some(expected)));
}

#[test]
fn comparing_huge_boards_keeps_to_the_limits() {
    let row = "oL..".repeat(256);
    let text = vec![row.as_str(); 1024].join("|");
    let small = Job::new(Limits { memory: Some(64 << 20), ..Limits::default() });
    assert!(matches!(compare(&text, Target::Door, &small), Err(Stop::Memory { .. })));
    let time = Duration::from_millis(100);
    let brief = Job::new(Limits { memory: Some(1 << 40), time: Some(time), threads: None });
    assert_eq!(compare(&text, Target::Door, &brief), Err(Stop::Time(time)));
}
