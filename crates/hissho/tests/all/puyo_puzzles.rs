//! Puzzles as users meet them, and the check of their solutions. The engine's own tests hold it to plain play.

use hissho::operations::{Operation, PuyoPuzzle};
use hissho::{Job, Statement, puyo, verify};
use proptest::prelude::*;

use crate::command_line::run;
use crate::stored_files::fixture;
use crate::verification::{refusal, sealed, verdict, with_line};

const STORED: &str = "puzzle-1.proof";

fn request(field: &str, pairs: &str, goal: &str) -> PuyoPuzzle {
    let mut request = PuyoPuzzle::default();
    request.field = field.to_owned();
    request.pairs = Some(pairs.to_owned());
    request.goal = Some(goal.to_owned());
    request
}

fn file_of(field: &str, pairs: &str, goal: &str, moves: &str) -> Vec<u8> {
    let text = format!(
        "# hissho puyo-puzzle 1\n# field: {field}\n# pairs: {pairs}\n# goal: {goal}\n{moves}"
    );
    sealed(&text.lines().map(String::from).collect::<Vec<_>>())
}

#[test]
fn a_solution_s_url_plays_its_chain() {
    let job = Job::default();
    let found = request(".B....|BDD..A|CBBBDC|DDACDD|CCBBCC|ADCCBC", "BB,#000010,AC,BB", "longest");
    let found = found.run(&job).unwrap();
    assert_eq!(found.chain, Some(3));
    for solution in &found.solutions {
        assert_eq!(puyo::chain(&solution.url, &job).unwrap().chain, 3, "{}", solution.url);
    }
}

#[test]
fn no_solution_is_an_answer_of_no_and_writes_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let (status, results, notes) =
        run(folder.path(), "puyo puzzle R..... --pairs RG --goal clear -o out", b"");
    assert_eq!((status, &results[0]["count"]), (1, &"0".into()));
    assert!(notes.contains("no file was written") && !folder.path().join("out").exists());
    let (status, results, _) =
        run(folder.path(), "puyo puzzle R..... --pairs RG --goal longest", b"");
    assert_eq!((status, &results[0]["chain"]), (0, &0.into()));
}

#[test]
fn forged_solutions_are_refused() {
    let verified = verify(fixture(STORED), &Job::default()).unwrap();
    assert!(
        matches!(verified.statement, Statement::PuyoPuzzle { solutions, .. } if solutions == ["4S 3N"])
    );
    for (old, new, reason) in [
        ("4S 3N", "4N 3N", "does not meet"),
        ("4S 3N", "4S", "does not meet"),
        ("4S 3N", "4S 3N 1N", "goes on after"),
        ("4S 3N", "1N 1N 1N", "more pairs"),
        ("4S 3N", "4S 35", "malformed"),
        ("4S 3N", "4S 7N", "malformed"),
        ("# goal: chain:3", "# goal: chain:4+", "does not meet"),
        ("# goal: chain:3", "# goal: chain:3,clear:R,colors:2", "does not meet"),
        ("# goal: chain:3", "# goal: longest", "malformed"),
        ("# pairs: RY,RY", "# pairs: RY,#001000,RY", "does not meet"),
    ] {
        let refused = refusal(&with_line(STORED, old, new));
        assert!(refused.contains(reason), "{new}: {refused}");
    }
    let walled = format!("{}|RR..#.", ["....#."; 11].join("|"));
    assert!(verdict(&file_of(&walled, "GB,RR", "chain:1", "4N 3N")).is_ok());
    assert!(refusal(&file_of(&walled, "GB,RR", "chain:1", "6N 3N")).contains("can reach"));
    assert!(refusal(&file_of(&walled, "#009000,#003000,RR", "chain:1", "1N")).contains("is over"));
    assert!(refusal(&file_of(&walled, "RR", "chain:1", "")).contains("no solution"));
}

const GOALS: &str = "longest|clear:R|chain:[12]\\+?(,clear:R)?|(total-)?colors:[12]\\+?\
    |(total-)?puyos:[1-6]\\+?(:(R|colored|nuisance))?|groups:[12]\\+?(:R)?|connected:[45]\\+?(:R)?";

proptest! {
    #![proptest_config(ProptestConfig::with_cases(16))]

    /// The checker shares no rule with the solver, so this compares the two on every line of play.
    #[test]
    fn the_checker_accepts_just_the_lines_that_the_solver_lists(
        mut columns in prop_oneof![
            prop::collection::vec("[RRGB#]{0,4}", 6),
            prop::collection::vec("#{8}[RRGB#]{2,5}", 6),
        ],
        pairs in "R[GB],(#[01]{6},)?(RG|GB|BR)",
        goal in GOALS,
    ) {
        columns[2].truncate(10);
        let row = |y: usize| -> String {
            columns.iter().map(|column| column.chars().nth(y).unwrap_or('.')).collect()
        };
        let field = (0..13).rev().map(row).collect::<Vec<_>>().join("|");
        let mut asked = request(&field, &pairs, &goal);
        asked.list = 1000;
        let found = asked.run(&Job::default()).unwrap();
        let mut listed: Vec<String> = found.solutions.iter().map(|one| one.moves.clone()).collect();
        listed.sort();

        let places: Vec<&str> =
            "12 1N 1S 21 23 2N 2S 32 34 3N 3S 43 45 4N 4S 54 56 5N 5S 65 6N 6S".split(' ').collect();
        let mut accepted = Vec::new();
        let job = crate::job_on(1);
        for first in &places {
            let longer = places.iter().map(|second| format!("{first} {second}"));
            for moves in std::iter::once(first.to_string()).chain(longer) {
                let file = tempfile::NamedTempFile::new().unwrap();
                std::fs::write(&file, file_of(&found.field, &found.pairs, &found.goal, &moves)).unwrap();
                if verify(&file, &job).is_ok() {
                    accepted.push(moves);
                }
            }
        }
        prop_assert_eq!(accepted, listed);
    }
}
