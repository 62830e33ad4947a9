//! `mastermind solve --proof`, and what `verify` makes of its file.

use hissho::mastermind::{self, Game, Options};
use hissho::{ErrorKind, Job, Limits, Statement, verify};
use serde_json::{Value, json};

use super::{WORDS, folder_with};
use crate::command_line::run;
use crate::job_on;

/// The exit status of `solve`, and the statement of its proof.
fn proved(options: &str) -> (i32, Value) {
    let files = [
        ("words", WORDS),
        ("extra", "jibed"),
        ("counts", "bumpy,1\njumpy,10"),
        ("greek", "ως\nσε\nΩΕ\nεσ"),
    ];
    let folder = folder_with(&files);
    let (status, ..) =
        run(folder.path(), &format!("mastermind solve {options} --proof proof"), b"");
    let (checked, results, errors) = run(folder.path(), "verify proof", b"");
    assert_eq!((checked, &results[0]["complete"]), (0, &json!(true)), "{options}: {errors}");
    assert_eq!(results[0]["trusted"], json!([]));
    (status, results[0]["statement"].clone())
}

#[test]
fn the_classic_game_has_a_complete_proof() {
    let expected = json!({
        "kind": "mastermind-optimum", "pegs": 4, "colors": 6, "repeats": true, "secrets": 1296,
        "guesses": 1296, "consistent": false, "max_guesses": null, "first_guess": null,
        "objective": "total", "least": 5625, "hard": false, "weighted": false,
        "black_only": false,
    });
    assert_eq!(proved("--pegs 4 --colors 6"), (0, expected));
}

#[test]
fn every_option_is_in_the_statement() {
    let cases = [
        ("--pegs 4 --colors 6 --no-repeats", json!({"repeats": false, "least": 1446})),
        ("--pegs 4 --colors 6 --max-guesses 5", json!({"max_guesses": 5, "least": 5626})),
        ("--pegs 4 --colors 6 --consistent", json!({"consistent": true, "least": 5660})),
        ("--pegs 4 --colors 6 --objective worst", json!({"objective": "worst", "least": 5})),
        ("--pegs 4 --letters RGBYOP --first rrgb", json!({"first_guess": "rrgb", "least": 5625})),
        ("--pegs 1 --colors 35", json!({"colors": 35, "least": 630})),
        ("--words words", json!({"pegs": null, "secrets": 4, "guesses": 4, "least": 10})),
        ("--words words --guesses extra", json!({"secrets": 4, "guesses": 5, "least": 8})),
        ("--words words --guesses extra --hard --first bumpy", json!({"hard": true, "least": 10})),
        ("--words counts --weighted", json!({"weighted": true, "least": 12})),
        ("--pegs 3 --colors 3 --black-only", json!({"black_only": true, "least": 95})),
        ("--words greek", json!({"secrets": 4, "least": 7})),
    ];
    for (options, expected) in cases {
        let (status, statement) = proved(options);
        assert_eq!(status, 0, "{options}");
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(&statement[key], value, "{options}: {key}");
        }
    }
}

#[test]
fn that_there_is_no_strategy_is_proved_too() {
    for options in ["--pegs 4 --colors 6 --max-guesses 4", "--words words --max-guesses 3"] {
        let (status, statement) = proved(options);
        assert_eq!((status, &statement["least"]), (1, &Value::Null), "{options}");
    }
}

#[test]
fn the_strategy_file_is_the_same_with_a_proof() {
    let folder = folder_with(&[]);
    let solve = "mastermind solve --pegs 3 --colors 5 --threads 1";
    assert_eq!(run(folder.path(), &format!("{solve} -o alone"), b"").0, 0);
    assert_eq!(run(folder.path(), &format!("{solve} -o beside --proof proof"), b"").0, 0);
    let read = |name| std::fs::read(folder.path().join(name)).unwrap();
    assert_eq!(read("alone"), read("beside"));
}

#[test]
fn what_cannot_be_written_is_refused_before_the_work() {
    let cases = [
        ("--pegs 5 --colors 8 --heuristic knuth --proof proof", "a heuristic has no proof"),
        ("--pegs 5 --colors 8 --proof missing/proof", "its folder does not exist"),
        ("--words words --proof words", "an input"),
        ("--pegs 5 --colors 8 -o proof --proof proof", "two outputs"),
    ];
    for (options, said) in cases {
        let folder = folder_with(&[("words", WORDS)]);
        let (status, results, _) = run(folder.path(), &format!("mastermind solve {options}"), b"");
        assert!(status == 2 && results[0].to_string().contains(said), "{options}: {results:?}");
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn a_proof_that_meets_a_limit_leaves_the_older_file_and_tells_the_optimum() {
    let folder = folder_with(&[("proof", "older")]);
    let path = folder.path().join("proof");
    // The search forgets what it must, but the proof's goals cannot be forgotten.
    let mut limits = Limits::default();
    limits.memory = Some(1296 * 1344 + 50_000);
    let game = Game::new(4, 6).unwrap();
    let error =
        mastermind::prove(&game, &Options::default(), &path, &Job::new(limits)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Memory);
    assert_eq!(Vec::from_iter(error.known()), [("total_at_least", 5625), ("total_at_most", 5625)]);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "older");

    mastermind::prove(&game, &Options::default(), &path, &job_on(2)).unwrap();
    let statement = verify(&path, &job_on(2)).unwrap().statement;
    assert!(matches!(statement, Statement::MastermindOptimum { least: Some(5625), .. }));
}
