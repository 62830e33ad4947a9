//! Boards for any value, reductions, and the smallest boards.

use std::collections::{BTreeSet, HashMap};

use hissho::cgt::{self, CensusOptions, Session};
use hissho::{ErrorKind, Job};

use crate::job_on;

fn session() -> (Session, Job) {
    let job = job_on(2);
    (Session::new(&job).unwrap(), job)
}

fn colors(green: bool) -> CensusOptions {
    let mut options = CensusOptions::default();
    options.green = green;
    options
}

fn value_of(position: &str, session: &mut Session, job: &Job) -> String {
    session.eval(&format!("tiles(\"{position}\")"), job).unwrap().value.to_string()
}

#[test]
fn every_value_of_day_two_has_a_board_in_each_ruleset() {
    let (mut session, job) = session();
    assert_eq!([0, 1, 2, 3].map(|day| session.born_by(day, &job).unwrap().len()), [1, 4, 22, 1474]);
    for value in session.born_by(2, &job).unwrap() {
        for ruleset in ["tiles", "lattice", "lattice-original", "door"] {
            let built = session.construct(&value, ruleset, &job).unwrap();
            session.check(&built, &job).unwrap();
            let tiles = built.position.matches(if ruleset == "tiles" {
                &['L', 'R', 'o'][..]
            } else {
                &['+', 'o']
            });
            assert_eq!(tiles.count() as u64, built.tiles, "{value}");
            assert_eq!(built.position.matches('o').count(), 1);
            assert_eq!(built.position.len() as u64, built.rows * (built.columns + 1) - 1);
        }
    }
}

#[test]
fn later_values_have_boards_too() {
    let (mut session, job) = session();
    for value in ["10", "-1/16", "Tiny(1)", "{3||2|1}", "^^*", "+-{2|1}", "*3"] {
        let built = session.construct(value, "tiles", &job).unwrap();
        session.check(&built, &job).unwrap();
    }
}

#[test]
fn boards_have_the_designed_shapes_and_sizes() {
    let (mut session, job) = session();
    let mut built = |value| session.construct(value, "tiles", &job).unwrap();
    assert_eq!(built("-1").position, "..L..|RRLRR|.LLR.|..LR.|..LR.|...o.");
    let sizes = [("*2", 149, 22, 29), ("10", 401, 86, 87), ("*6", 24_813, 894, 1257)];
    for (value, tiles, rows, columns) in sizes {
        let board = built(value);
        assert_eq!((board.tiles, board.rows, board.columns), (tiles, rows, columns), "{value}");
    }
}

#[test]
fn the_check_can_fail() {
    let (mut session, job) = session();
    let mut built = session.construct("1/2", "tiles", &job).unwrap();
    built.position = built.position.replace("oL", "oR");
    assert_eq!(session.check(&built, &job).unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn a_board_past_the_limit_is_refused() {
    let (mut session, job) = session();
    for (value, words) in [
        ("*8", "rows"),
        ("*100", "far past"),
        ("2000", "rows"),
        ("*100000", "far past"),
        ("1000000000000", "far past"),
    ] {
        let error = session.construct(value, "tiles", &job).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Limit && error.to_string().contains(words),
            "{value}: {error}"
        );
    }
}

/// Every way to write `letters` on the `#` of a shape.
fn colorings(shape: &str, letters: &str) -> Vec<String> {
    shape.chars().fold(vec![String::new()], |starts, cell| {
        let choices = if cell == '#' { letters.to_owned() } else { cell.to_string() };
        starts
            .iter()
            .flat_map(|start| choices.chars().map(move |letter| format!("{start}{letter}")))
            .collect()
    })
}

#[test]
fn only_the_original_reduction_changes_game_trees() {
    let job = job_on(1);
    let mut changed = 0;
    for position in colorings("###|###", "LRo.") {
        for to in ["lattice", "door"] {
            assert_eq!(cgt::first_difference(&position, to, &job).unwrap(), None, "{position}");
        }
        changed += usize::from(
            cgt::first_difference(&position, "lattice-original", &job).unwrap().is_some(),
        );
    }
    assert!(changed > 0);
    let found = cgt::first_difference("oLR", "lattice-original", &job).unwrap().unwrap();
    assert_eq!((found.after[0].name.as_str(), found.after.len()), ("a1-b1", 1));
    assert_eq!(
        (found.play.player, found.play.name.as_str(), found.only_in),
        ("left", "b1-c1", "lattice-original")
    );
    assert!(cgt::reduce("oLG", "door").unwrap_err().to_string().contains("c1 is green"));
}

#[test]
fn the_census_counts_and_its_witnesses_hold_on_any_threads() {
    let counts = [
        (false, &[1, 3, 6, 12, 25, 51, 117, 277, 710][..], 233),
        (true, &[1, 4, 9, 24, 80, 304, 1419], 273),
    ];
    for (green, expected, by_day_3) in counts {
        let (mut session, job) = session();
        let census = session.census(expected.len(), &colors(green), &job).unwrap();
        assert_eq!(census.sizes.iter().map(|count| count.values).collect::<Vec<_>>(), expected);
        assert_eq!(census.sizes.last().unwrap().by_day_3, by_day_3);
        for witness in &census.witnesses {
            assert_eq!(value_of(&witness.position, &mut session, &job), witness.value);
            assert_eq!(witness.position.matches(['L', 'R', 'G', 'o']).count(), witness.tiles);
        }
        let alone = job_on(1);
        assert_eq!(
            Session::new(&alone).unwrap().census(expected.len(), &colors(green), &alone).unwrap(),
            census
        );
    }
}

/// The shapes have cores at the token and beyond bridges, holes, and slides through both.
#[test]
fn a_shape_has_the_values_of_its_boards() {
    let mut session = session().0;
    let job = job_on(1);
    let shapes = [
        ("###|#o#|###", "LR"),
        ("o##|#.#|###|.#.", "LR"),
        (".##..|####o|..#..", "LRG"),
        ("##.##|#o###|..#..", "LR"),
    ];
    for (shape, letters) in shapes {
        let boards: HashMap<String, String> = colorings(shape, letters)
            .into_iter()
            .map(|board| (board.clone(), value_of(&board, &mut session, &job)))
            .collect();
        let census = session.census_of_shape(shape, &colors(letters.contains('G')), &job).unwrap();
        assert_eq!(
            census.witnesses.iter().map(|witness| &boards[&witness.position]).collect::<Vec<_>>(),
            census.witnesses.iter().map(|witness| &witness.value).collect::<Vec<_>>()
        );
        assert_eq!(census.values, boards.values().collect::<BTreeSet<_>>().len(), "{shape}");
    }
    assert!(
        session
            .census_of_shape("#.#", &colors(false), &job)
            .unwrap_err()
            .to_string()
            .contains("c1 is cut off")
    );
}

#[test]
fn the_smallest_board_is_found_or_bounded() {
    let (mut session, job) = session();
    for (value, green, tiles) in [
        ("0", false, 1),
        ("-7", false, 8),
        ("*2", false, 7),
        ("*2", true, 3),
        ("1/8", false, 8),
        ("Tiny(2)", true, 6),
    ] {
        let witness = session.find(value, 9, &colors(green), &job).unwrap();
        assert_eq!(
            (witness.tiles, value_of(&witness.position, &mut session, &job).as_str()),
            (tiles, value)
        );
    }
    for (value, bound) in [("*2", 7), ("100", 101)] {
        let error = session.find(value, 6, &colors(false), &job).unwrap_err();
        assert_eq!(error.known().collect::<Vec<_>>(), [("tiles_at_least", bound)]);
    }
}
