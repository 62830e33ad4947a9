//! Heuristics, words, advice, exports and other programs' strategies.

mod as_played;
mod proofs;

use std::path::Path;
use std::time::Duration;

use hissho::mastermind::{self, Attempt, Game, Heuristic, Options, Strategy};
use hissho::{ErrorKind, Job, verify};
use serde_json::json;

use crate::command_line::run;
use crate::job_on;
use crate::stored_files::fixture;

const WORDS: &str = "bumpy\ndumpy\njumpy\nlumpy\n";

fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder
}

#[test]
fn heuristics_give_the_published_totals() {
    let game = Game::new(4, 6).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    for (heuristic, total) in [
        (Heuristic::Knuth, 5801),
        (Heuristic::Entropy, 5722),
        (Heuristic::ExpectedSize, 5696),
        (Heuristic::MostParts, 5668),
        (Heuristic::First, 7471),
    ] {
        let strategy =
            mastermind::follow(&game, heuristic, &Options::default(), &job_on(2)).unwrap();
        assert_eq!((strategy.total(), strategy.is_optimal()), (total, false), "{heuristic:?}");
        strategy.save(&file).unwrap();
        assert_eq!(verify(&file, &Job::default()).unwrap().trusted, [""; 0]);
    }
}

#[test]
fn knuths_strategy_exports_as_a_tree_with_every_secret() {
    let game = Game::new(4, 6).unwrap();
    let strategy =
        mastermind::follow(&game, Heuristic::Knuth, &Options::default(), &job_on(1)).unwrap();
    let notation = strategy.to_knuth();
    let start = "1296(1122:\n  1,\n  16(1213: 0, 0, 0, 0, 0; 1, 4(1415), 3(1145), 0; 1, 3(4115), 3(1145); 0, 1; 0),";
    assert!(notation.starts_with(start) && notation.contains("6(1114*)"), "{notation:.200}");
    assert_eq!(strategy.to_dot(None).matches("style=solid").count(), 1296);
    assert_eq!(strategy.to_dot(Some(2)).matches("->").count(), 12);
}

#[test]
fn a_stopped_search_keeps_a_strategy_that_claims_nothing() {
    let job = job_on(1);
    let file = tempfile::NamedTempFile::new().unwrap();
    let attempt = std::thread::scope(|scope| {
        let search = scope
            .spawn(|| mastermind::attempt(&Game::new(4, 9).unwrap(), &Options::default(), &job));
        while !job.progress().stage.contains("is from") && !search.is_finished() {
            std::thread::sleep(Duration::from_millis(5));
        }
        job.cancel();
        search.join().unwrap().unwrap()
    });
    let Attempt::Stopped { best, reason, .. } = attempt else { panic!("it was not stopped") };
    let [("total_at_least", least), ("total_at_most", most)] = Vec::from_iter(reason.known())[..]
    else {
        panic!("{reason:?}")
    };
    assert!(least <= 34_666 && 34_666 < most && most == best.total() && !best.is_optimal());
    best.save(&file).unwrap();
    assert_eq!(verify(&file, &Job::default()).unwrap().trusted, [""; 0]);
}

#[test]
fn every_kind_of_strategy_file_reads_back_as_it_was_written() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for name in ["strategy-1.txt", "letter-strategy-1.txt", "word-strategy-1.txt"] {
        Strategy::open(fixture(name), &Job::default()).unwrap().save(&file).unwrap();
        assert_eq!(std::fs::read(&file).unwrap(), std::fs::read(fixture(name)).unwrap(), "{name}");
    }
    let refused = Strategy::open(fixture("player-1.proof"), &Job::default()).unwrap_err();
    assert_eq!(refused.kind(), ErrorKind::Input);
}

#[test]
fn commands_give_their_fields() {
    let folder = folder_with(&[
        ("words", WORDS),
        ("extra", "jibed"),
        ("saved", "\u{feff}# four words\r\n[\"BUMPY\", \"ｄｕｍｐｙ\"]\r\n\r\njumpy ;lumpy jumpy"),
        ("kana", "すいか\nすずめ\nすす\u{3099}め\nめだか"),
    ]);
    let cases = [
        ("solve --words saved", json!({"total": 10, "worst": 4, "secrets": 4})),
        ("solve --words words --guesses extra", json!({"total": 8, "first_guess": "jibed"})),
        ("solve --words words --guesses extra --consistent", json!({"total": 10})),
        ("solve --words kana -o kana.strategy", json!({"total": 5, "secrets": 3})),
        (
            "export kana.strategy --svg tree.svg --tikz tree.tex",
            json!({"total": 5, "optimal": true}),
        ),
        (
            "solve --words words --heuristic knuth --first LUMPY",
            json!({"first_guess": "lumpy", "optimal": false}),
        ),
        ("solve --pegs 2 --colors xyz --first zx", json!({"total": 21, "first_guess": "ZX"})),
        ("score --wordle elder ERROR", json!({"pattern": "GBBBG"})),
        (
            "assist --pegs 4 --colors 6 1122=1,0 1344=1w",
            json!({"remaining": 44, "optimal": true, "total": 118}),
        ),
        (
            "assist --pegs 4 --colors 6 rrgg=wwww",
            json!({"guess": "GGRR", "remaining": 1, "solved": false}),
        ),
        ("assist --pegs 4 --letters RGBYOP OPOP=4b", json!({"guess": "OPOP", "solved": true})),
        (
            "assist --pegs 5 --colors 8 11223=1,1 --think 0",
            json!({"optimal": false, "total": null}),
        ),
        ("assist --words words --guesses extra", json!({"guess": "jibed", "may_be_secret": false})),
        ("assist --words words jelly=⬛⬛🟨⬛🟩", json!({"guess": "lumpy", "remaining": 1})),
    ];
    for (line, expected) in cases {
        let (status, results, errors) = run(folder.path(), &format!("mastermind {line}"), b"");
        assert_eq!(status, 0, "{line}: {errors}");
        for (field, value) in expected.as_object().unwrap() {
            assert_eq!(&results[0][field], value, "{line}: {field}");
        }
    }
    assert!(std::fs::read_to_string(folder.path().join("tree.svg")).unwrap().contains("すずめ"));
}

#[test]
fn faults_are_named() {
    let folder = folder_with(&[
        ("words", WORDS),
        ("uneven", "bumpy\n\nlump"),
        ("empty", "\n"),
        ("extra", "jibed"),
    ]);
    let cases = [
        ("solve --words uneven", 2, "uneven: line 3: `lump` has 4 letters"),
        ("solve --words words --guesses uneven", 2, "uneven: line 3"),
        ("solve --words empty", 2, "no words"),
        ("solve --words words --first bumpi", 2, "the nearest is `bumpy`"),
        ("solve --words words --guesses extra --first jibed --consistent", 2, "never the secret"),
        ("solve --words words --max-guesses 3", 1, "no strategy"),
        ("solve --words words --max-guesses 3 --heuristic first", 3, "the heuristic passes"),
        ("solve --pegs 4", 2, "--colors"),
        ("solve --pegs 2 --letters RGR", 2, "`R` stands for two"),
        ("solve --pegs 16 --colors 35 --heuristic knuth", 3, "limited"),
        ("solve --pegs 6 --colors 8", 3, "a heuristic goes further"),
        ("classes --words words", 2, "no symmetries"),
        ("assist --pegs 4 --colors 6 1122", 2, "has no answer"),
        ("assist --pegs 4 --colors 6 1122=3,2", 2, "at most 4 pegs"),
        ("assist --pegs 4 --colors 6 1122=3,1", 2, "no secret gives the answer 1122=3,1"),
        (
            "assist --pegs 4 --colors 6 1122=0,1 3456=1,1 1212=0,0",
            2,
            "all: 1122=0,1 (guess 1) and 1212=0,0 (guess 3)",
        ),
        ("assist --words words bumpy=BGGGG --max-guesses 3", 1, "no strategy"),
    ];
    for (line, expected, reason) in cases {
        let (status, _, errors) = run(folder.path(), &format!("mastermind {line}"), b"");
        assert!(status == expected && errors.contains(reason), "{line}: {status} {errors}");
    }
}

#[test]
fn the_prompt_survives_a_slip_and_takes_back_an_answer() {
    let line = "mastermind assist --pegs 3 --colors 4 --prompt";
    let (status, results, _) = run(Path::new("."), line, b"112=0,0\n2,1\nundo\n123=3,0\n0,0\n");
    let remaining = Vec::from_iter(results.iter().map(|result| result["remaining"].as_u64()));
    assert_eq!((status, remaining), (0, vec![Some(64), Some(8), None, Some(64), Some(1)]));
}

#[test]
fn other_programs_strategies_are_checked() {
    let pegs = "--pegs 2 --colors 2";
    let words = "--words words --guesses extra";
    let cases = [
        (pegs, "11\n11 12\n11 12 21\n11 22\n", 0, "8 guesses in all"),
        (
            pegs,
            "secret,guesses\r\n11,11\r\n12,11,12\r\n21,11,12,21\r\n22,11,22\r\n",
            0,
            "8 guesses",
        ),
        (pegs, "22: 11 (0,0) -> 22\n12: 11=1A0B 12\n21: 11 12 21 # last\n11: 11", 0, "8 guesses"),
        ("--pegs 2 --letters 01", "00\n00 01\n00 01 10\n00 11", 0, "8 guesses"),
        (
            words,
            "jibed BBYBB1 bumpy GGGGG2\n BBBBY1 dumpy GGGGG2\n GBBBB1 jumpy GGGGG2\n BBBBB1 lumpy GGGGG2",
            0,
            "8 guesses",
        ),
        (
            words,
            "bumpy BGGGG1 jibed BBBBB2 lumpy GGGGG3\n BBBBY2 dumpy GGGGG3\n GBBBB2 jumpy GGGGG3\n GGGGG1",
            0,
            "10 guesses",
        ),
        (
            pegs,
            "11\n11 12\n11 21\n11 22\n",
            1,
            "line 3 guesses 21 where the same answers lead to 12",
        ),
        (pegs, "11\n11 12\n11 22\n", 1, "finds 3 secrets"),
        (pegs, "11\n11 12\n11 12 21\n11 23 22\n", 1, "line 4 has `23`, which is no code"),
        (
            "--pegs 2 --colors 2 --max-guesses 2",
            "11\n11 12\n11 12 21\n11 22\n",
            1,
            "takes 3 guesses",
        ),
        (words, "jibed,bumpy\njibed,dumpy\njibed,jumpy\njibed", 1, "jibed, which is no secret"),
        (words, "jibed,bumpy\njibed,mumpy", 1, "not in the lists"),
        ("--words words --guesses extra --consistent", "jibed,bumpy", 1, "cannot be the secret"),
        (pegs, "nothing here", 2, "lists no guesses"),
    ];
    for (game, listing, expected, said) in cases {
        let folder = folder_with(&[("words", WORDS), ("extra", "jibed"), ("listing", listing)]);
        let (status, results, _) = run(folder.path(), &format!("verify listing {game}"), b"");
        assert!(
            status == expected && results[0].to_string().contains(said),
            "{listing}: {results:?}"
        );
    }
}
