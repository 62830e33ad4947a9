//! Hard mode, weights, black pegs alone, the ranking of first guesses and the review, as commands.

use serde_json::json;

use super::{WORDS, folder_with};
use crate::command_line::run;
use crate::stored_files::fixture;

/// `jibed` tells the words apart, but hard mode forbids it after any of them.
const FILES: [(&str, &str); 4] = [
    ("words", WORDS),
    ("extra", "jibed"),
    ("counts", "word,count\nbumpy,1\ndumpy,1\njumpy,5000000000\nlumpy,1"),
    ("lines", "bumpy\nbumpy jibed dumpy\nbumpy jibed jumpy\nbumpy jibed lumpy"),
];

#[test]
fn each_rule_is_kept_in_the_strategys_file() {
    let folder = folder_with(&FILES);
    for (options, total, rule) in [
        ("--words words --guesses extra --hard --first bumpy", 10_u64, "hard mode"),
        ("--words counts --weighted", 5_000_000_009, "weights that add up to 5000000003"),
        ("--pegs 2 --letters rgby --black-only", 56, "black pegs only"),
    ] {
        let (_, solved, errors) =
            run(folder.path(), &format!("mastermind solve {options} -o s"), b"");
        assert_eq!(solved[0]["total"], total, "{options}: {errors}");
        let (_, checked, _) = run(folder.path(), "verify s", b"");
        assert_eq!(checked[0]["statement"]["total"], total);
        assert!(checked[0]["claim"].as_str().unwrap().contains(rule), "{checked:?}");
        assert_eq!(run(folder.path(), "mastermind export s", b"").1[0]["total"], total);
    }
}

#[test]
fn another_programs_strategy_is_held_to_the_rules() {
    let folder = folder_with(&FILES);
    let check =
        |options| run(folder.path(), &format!("verify lines --guesses extra {options}"), b"");
    assert_eq!(check("--words words").1[0]["statement"]["total"], 10);
    assert_eq!(check("--words counts --weighted").1[0]["statement"]["total"], 15_000_000_007_u64);
    let (status, refused, _) = check("--words words --hard");
    assert_eq!(status, 1);
    assert!(refused[0]["error"]["message"].as_str().unwrap().contains("hard mode does not allow"));
}

#[test]
fn a_rule_that_does_not_fit_is_refused() {
    let folder = folder_with(&FILES);
    for (line, cause) in [
        ("solve --pegs 2 --colors 2 --hard", "hard mode is for words"),
        ("assist --pegs 2 --colors 2 --hard", "hard mode is for words"),
        ("solve --words words --weighted", "no counts"),
        ("assist --pegs 2 --colors 3 --black-only 12=0,1", "GUESS=1 for one black peg"),
        ("openers --words words --top 0", "at least one"),
        ("openers --words words --first bumpy", "none can be fixed"),
    ] {
        let (status, results, _) = run(folder.path(), &format!("mastermind {line}"), b"");
        let message = results[0]["error"]["message"].as_str().unwrap();
        assert!(status == 2 && message.contains(cause), "{line}: {message}");
    }
}

#[test]
fn first_guesses_are_ranked_and_a_checkpoint_serves_a_longer_list() {
    let folder = folder_with(&FILES);
    let rank = |options: &str| {
        let game = "--words words --guesses extra --checkpoint saved";
        run(folder.path(), &format!("mastermind openers {game} {options}"), b"").1.remove(0)
    };
    let best = json!({"guess": "jibed", "total": 8});
    let expected = json!({"openers": [best], "candidates": 5, "compared": 5, "weight": 4});
    assert_eq!(rank("--top 1"), expected);
    assert_eq!(rank("--top 2")["openers"], json!([best, {"guess": "bumpy", "total": 10}]));
    assert_eq!(run(folder.path(), "mastermind openers --words words --max-guesses 3", b"").0, 1);
}

#[test]
fn a_stored_ranking_is_continued() {
    let folder = folder_with(&[]);
    std::fs::copy(fixture("counted-words.csv"), folder.path().join("counts")).unwrap();
    std::fs::copy(fixture("mastermind-openers-1.checkpoint"), folder.path().join("saved")).unwrap();
    let line = "mastermind openers --words counts --weighted --hard --top 3";
    let (_, resumed, notes) = run(folder.path(), &format!("{line} --checkpoint saved"), b"");
    assert_eq!(notes.trim(), "note: continuing from saved");
    assert_eq!(resumed, run(folder.path(), line, b"").1);
}

#[test]
fn a_finished_game_is_reviewed() {
    let folder = folder_with(&FILES);
    let review = |line: &str| {
        let line = format!("mastermind assist --words words --guesses extra --think 1h {line}");
        run(folder.path(), &line, b"").1[0]["review"].clone()
    };
    let turns = review("bumpy=BGGGG lumpy=GGGGG");
    assert_eq!([&turns[0]["cost"], &turns[0]["best_guess"]], [&json!(2), &json!("jibed")]);
    assert_eq!([&turns[1]["cost"], &turns[1]["best_guess"]], [&json!(0), &json!("lumpy")]);
    assert!(review("bumpy=BGGGG lumpy=GGGGG --no-review").is_null());
    assert!(review("bumpy=BGGGG").is_null());
    let turns = review("bumpy=BGGGG jibed=BBBBB --hard --review");
    assert_eq!(
        [&turns[1]["cost"], &turns[1]["fault"]],
        [&json!(null), &json!("it breaks hard mode")]
    );
}
