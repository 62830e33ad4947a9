//! `cgt outcome`: its proofs, its limits and its checkpoints, and the calculator's `outcome`.

use std::path::Path;

use hissho::cgt::{Outcome, Player, Position, Ruleset, Session};
use hissho::operations::{CgtOutcome, Operation, Workspace};
use hissho::{Job, verify};
use proptest::prelude::*;
use serde_json::json;

use crate::command_line::run;
use crate::job_on;
use crate::stored_files::fixture;

fn rectangle(rows: usize, columns: usize) -> String {
    vec![".".repeat(columns); rows].join("|")
}

/// Searches with a proof, and has the checker agree.
fn prove(position: &Position, misere: bool, proof: &Path, job: &Job) -> Outcome {
    let mut request = CgtOutcome::default();
    request.ruleset = position.ruleset().to_string();
    request.position = position.to_string();
    request.misere = misere;
    request.proof = Some(proof.into());
    let outcome = request.answer(&mut Workspace::default(), job).unwrap().outcome.unwrap();
    let verified =
        verify(proof, job).unwrap_or_else(|error| panic!("{position:?}, {misere}: {error}"));
    assert!(verified.complete);
    assert_eq!(json!(verified.statement)["outcome"], json!(outcome), "{position:?}");
    outcome
}

/// The position after some random moves of either player.
pub fn follower(mut position: Position, picks: &[usize], job: &Job) -> Position {
    for &pick in picks {
        let moves = position.moves(Player::BOTH[pick % 2], job).unwrap();
        if let Some(played) = moves.get(pick / 2 % moves.len().max(1)) {
            position = played.after().clone();
        }
    }
    position
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(12))]

    #[test]
    fn every_ruleset_has_proofs(picks in prop::collection::vec(0usize..1 << 16, 0..5), threads in 1usize..=2) {
        let job = job_on(threads);
        let folder = tempfile::tempdir().unwrap();
        let proof = folder.path().join("proof");
        for ruleset in Ruleset::all() {
            let position = follower(ruleset.position(ruleset.example()).unwrap(), &picks, &job);
            prove(&position, true, &proof, &job);
            prop_assert_eq!(prove(&position, false, &proof, &job), position.value(&job).unwrap().outcome());
        }
    }

    /// The checker's count must settle whatever the search's count does.
    #[test]
    fn counts_in_domineering_have_proofs(columns in 4usize..=10, picks in prop::collection::vec(0usize..1 << 16, 8)) {
        let job = job_on(1);
        let folder = tempfile::tempdir().unwrap();
        let empty = Position::new("domineering", &rectangle(7, columns)).unwrap();
        prove(&follower(empty, &picks[..columns - 2], &job), false, &folder.path().join("proof"), &job);
    }
}

#[test]
fn published_outcomes_have_proofs() {
    let job = job_on(2);
    let folder = tempfile::tempdir().unwrap();
    for (ruleset, text, expected) in [
        ("domineering", rectangle(5, 5), Outcome::Previous),
        ("domineering", rectangle(7, 7), Outcome::Next),
        ("domineering", rectangle(2, 13), Outcome::Previous),
        ("clobber", "xo".repeat(3), Outcome::Previous),
        ("clobber", "xo".repeat(15), Outcome::Next),
        ("clobber", "xoxox|oxoxo|xoxox|oxoxo".to_owned(), Outcome::Next),
        ("nogo", rectangle(3, 4), Outcome::Previous),
        ("cram", rectangle(4, 6), Outcome::Previous),
    ] {
        let position = Position::new(ruleset, &text).unwrap();
        assert_eq!(
            prove(&position, false, &folder.path().join("proof"), &job),
            expected,
            "{position:?}"
        );
    }
}

#[test]
fn one_start_gives_no_outcome() {
    let folder = tempfile::tempdir().unwrap();
    let (status, results, _) =
        run(folder.path(), "cgt outcome domineering .|. --first RIGHT --proof p", b"");
    let right = json!({"wins": false, "move": null, "position": null});
    let expected =
        json!({"outcome": null, "left": null, "right": right, "position": ".|.", "misere": false});
    assert_eq!((status, results), (0, vec![expected]));
    assert_eq!(run(folder.path(), "verify p", b"").1[0]["statement"]["outcome"], json!(null));
    let (_, results, _) = run(folder.path(), "cgt outcome domineering .|. --misere", b"");
    assert_eq!((&results[0]["outcome"], &results[0]["right"]["wins"]), (&json!("R"), &json!(true)));
}

#[test]
fn a_search_that_is_stopped_again_and_again_ends_with_the_answer() {
    let folder = tempfile::tempdir().unwrap();
    let mut milliseconds = 20;
    let mut stops = 0;
    let result = loop {
        let line = format!(
            "cgt outcome nogo {} --checkpoint saved --time-limit {milliseconds}ms",
            rectangle(2, 9)
        );
        let (status, mut results, _) = run(folder.path(), &line, b"");
        if status == 0 {
            break results.remove(0);
        }
        assert_eq!((status, &results[0]["error"]["kind"]), (3, &json!("time")));
        assert_eq!(results[0].get("outcome"), None);
        for settled in results[0]["known"]["first_moves"].as_array().into_iter().flatten() {
            assert_eq!(settled["winning"], json!([]));
        }
        stops += 1;
        milliseconds += 20;
    };
    assert!(stops > 0);
    assert_eq!(result["outcome"], "P");
    let other = format!("cgt outcome nogo {} --checkpoint saved --misere", rectangle(2, 9));
    let (status, _, errors) = run(folder.path(), &other, b"");
    assert!(status == 2 && errors.contains("play: normal"), "{errors}");
}

#[test]
fn a_stored_checkpoint_leaves_nothing_to_search() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("saved");
    std::fs::copy(fixture("outcome-1.checkpoint"), &saved).unwrap();
    let mut request = CgtOutcome::default();
    request.ruleset = "nogo".to_owned();
    request.position = rectangle(4, 4);
    request.first = Some(Player::Left);
    request.resuming.checkpoint = Some(saved.into());
    let job = job_on(1);
    let decision = request.answer(&mut Workspace::default(), &job).unwrap();
    assert!(!decision.left.unwrap().wins);
    assert_eq!(job.progress().done, 0);
}

#[test]
fn the_calculator_searches_what_it_cannot_evaluate() {
    let job = job_on(1);
    let mut session = Session::new(&job).unwrap();
    let board = format!("domineering(\"{}\")", rectangle(7, 7));
    for (expression, expected, moves) in [
        (format!("outcome({board})"), "N", 2),
        (format!("outcome({board} - (clobber(\"xo\") + {board}))"), "N", 2),
        (format!("outcome(-{board} + 9 + 2*cram(\"..\"))"), "L", 1),
        (format!("outcome({board}) == outcome(*)"), "true", 0),
        ("outcome(nogo(\"..\") + *2)".to_owned(), "N", 0),
        ("g := cram(\"..\"); outcome(g - tiles(\"oL\") + *1000000)".to_owned(), "R", 0),
    ] {
        let evaluation = session.eval(&expression, &job).unwrap();
        assert_eq!(evaluation.value.to_string(), expected, "{expression}");
        assert_eq!(evaluation.winning_moves.len(), moves, "{expression}");
    }
}
