//! The forms of a word list, and which letters count as the same.

use std::time::Duration;

use hissho_job::{Job, Limits};
use hissho_mastermind::{
    Definition, Game, Heuristic, Letters, Options, WordList, assist, follow, pattern, read_words,
    solve,
};
use hissho_text::{Fault, Place};

use crate::checked::read_back;

const TREES: [&str; 3] = ["maple", "cedar", "birch"];
/// 한글 and 강산, in six jamo each.
const JAMO: &str = "\u{1112}\u{1161}\u{11ab}\u{1100}\u{1173}\u{11af}\n\u{1100}\u{1161}\u{11bc}\u{1109}\u{1161}\u{11ab}";

fn read(text: &str, letters: Letters) -> Result<WordList, String> {
    read_words(text, None, letters, &Job::with_threads(1)).map_err(|error| error.to_string())
}

fn game(text: &str, letters: Letters) -> Game {
    Game::of_lists(read(text, letters).unwrap(), WordList::default(), letters).unwrap()
}

fn remaining(game: &Game, clue: &str) -> Vec<String> {
    let job = Job::with_threads(1);
    assist(game, &[clue], &Options::default(), Duration::ZERO, &job).unwrap().remaining
}

#[test]
fn each_form_gives_its_words_and_counts() {
    let counts = Some(vec![48211.0, 30127.0, 19554.0]);
    let cases = [
        ("maple, cedar;birch # trees", None),
        ("['maple', 'cedar', 'birch']", None),
        ("maple、cedar、birch", None),
        ("Word\nmaple\ncedar\nbirch", None),
        ("maple,48211\ncedar,30127\nbirch,19554", counts.clone()),
        ("maple 48211\ncedar  30127\nbirch\t19554", counts.clone()),
        ("words,count\nmaple,48211\ncedar,30127\nbirch,19554", counts.clone()),
        ("mot;fréquence\nmaple;48211\ncedar;30127\nbirch;19554", counts.clone()),
        ("word,count\nmaple,48211\ncedar,30127\nbirch,19554\nTotal,97892", counts.clone()),
        (",count,word\n0,48211,maple\n1,30127,cedar\n2,1.9554e4,birch", counts.clone()),
        ("Trees of 2024\n\nword\tnote\nmaple\ta tree\ncedar\t\nbirch\t\"white, thin\"", None),
        ("1 maple\n2 cedar\n3 birch", None),
        (r#"["m\u0061ple", "cedar", "birch"]"#, None),
        (r#"{"name": "trees", "answers": ["maple", "cedar", "birch"]}"#, None),
        (r#"{"maple": "48211", "cedar": "30127", "birch": 19554}"#, counts.clone()),
        (r#"{"maple": 48211, "cedar": 30127, "birch": 19554}"#, counts),
    ];
    for (text, counts) in cases {
        let list = read(text, Letters::Composed).unwrap();
        assert_eq!(list.words, TREES, "{text}");
        assert_eq!(list.counts, counts, "{text}");
    }
    for digits in ["123 456\n789", "[123, 456, 789]"] {
        assert_eq!(read(digits, Letters::Composed).unwrap().words, ["123", "456", "789"]);
    }
}

#[test]
fn other_forms_are_refused_by_name() {
    let cases = [
        ("maple,48211\ncedar\nbirch,19554", "line 1: `48211` is a number beside a word"),
        ("maple,NaN\ncedar,30127\nbirch,19554", "line 1"),
        ("palabra\nmaple\ncedar", "put `#` before it"),
        ("maple|cedar|birch", "`|` is not a letter"),
        ("word,count\nmaple,3\n,4", "line 3: the column of words is empty"),
        (r#"{"answers": ["maple"], "allowed": ["cedar"]}"#, "`answers` and `allowed`"),
        (r#"{"answers": "maple"}"#, "no array"),
        (r#"{"maple": 48211, "cedar": null}"#, "`cedar`, `null`, is no count"),
        (r#"{"answers": ["maple""#, "starts as JSON"),
        (r#"[{"word": "maple"}]"#, "is not a word"),
        (r#"[["maple", 48211]]"#, "`48211`, which is not a word"),
        ("\u{1112}\u{1161}\u{11ab}\n\u{1100}\u{1161}\u{1109}\u{1161}", "--as-stored"),
    ];
    for (text, cause) in cases {
        let error = read(text, Letters::Composed).unwrap_err();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_fault_points_into_the_whole_list() {
    let cases = [
        ("maple\n\ncedars # too long\nbirch", "line 3", "cedars"),
        ("cedars,cedars\r\ncedar", "line 2", "cedar"),
        // The word is read in narrow letters, so its line is pointed at.
        ("maple\nｃｅｄａｒｓ\nbirch", "line 2", "ｃｅｄａｒｓ"),
    ];
    for (text, line, pointed_at) in cases {
        let read = read_words(text, None, Letters::Composed, &Job::with_threads(1));
        let Err(Fault::Input(error)) = read else { panic!("{text}: {read:?}") };
        assert!(error.message.starts_with(line), "{error}");
        let start = text.rfind(pointed_at).unwrap();
        let expected = Place { text: text.to_owned(), span: start..start + pointed_at.len() };
        assert_eq!(error.place, Some(Box::new(expected)));
    }
}

#[test]
fn a_header_that_may_be_a_word_gets_a_note() {
    let list = read("words\nmaple", Letters::Composed).unwrap();
    assert_eq!(list.words, ["words", "maple"]);
    assert!(list.notes[0].contains("taken as a word"));
}

#[test]
fn the_counts_of_a_repeated_word_add_up() {
    let game = game("maple,1\ncedar,2\nMAPLE,4", Letters::Composed);
    assert_eq!(game.counts(), Some(vec![2.0, 5.0]));
}

#[test]
fn a_count_that_cannot_be_a_weight_is_named() {
    let cases = [
        ("maple\ncedar", "no counts"),
        ("word,count\nmaple,3\ncedar,", "`cedar` has no count"),
        ("word,count\nmaple,48,211\ncedar,3", "`48,211`, is not one plain number"),
        ("word;count\nmaple;48.000\ncedar;3", "can be read in two ways"),
        ("maple 48 211\ncedar 3", "`48 211`, is not one plain number"),
        ("maple,0.25\ncedar,3", "is not a whole number"),
        ("maple,-1\ncedar,3", "is below 0"),
        ("maple,0\ncedar,0", "every weight is 0"),
        ("maple,1e300\ncedar,3", "limited to a sum"),
        ("maple,9999999999999\ncedar,2", "limited to a sum"),
    ];
    for (text, cause) in cases {
        let error = game(text, Letters::Composed).weighted().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
    let heavy = game("maple,9999999999999\ncedar,1.0", Letters::Composed).weighted().unwrap();
    let best = solve(&heavy, &Options::default(), &Job::with_threads(1)).unwrap();
    assert_eq!(best.total(), 10_000_000_000_001);
}

#[test]
fn letter_case_is_folded() {
    let cases = [
        ("ΚΗΠΟΣ", "κηπος", "GGGGG"),
        ("κηπος", "σωμαα", "YBBBB"),
        ("KIRIK", "kırık", "GGGGG"),
        ("DENİZ", "deniz", "GGGGG"),
        ("DENI\u{307}Z", "deniz", "GGGGG"),
        ("sicil", "SICAK", "GGGBB"),
        ("sıcak", "SİCİL", "GBGBB"),
        ("GROẞE", "große", "GGGGG"),
    ];
    for (secret, guess, expected) in cases {
        assert_eq!(pattern(secret, guess).unwrap(), expected, "{secret} {guess}");
    }
    let turkish = game("sıcak sicil kırık kirli sınıf", Letters::Composed);
    assert_eq!(remaining(&turkish, "KIRIK=BGBGB"), ["sınıf"]);
    assert_eq!(turkish, game("SICAK SİCİL KIRIK KİRLİ SINIF", Letters::Composed));
    let greek = game("κηπος σοφος ΚΗΠΟΣ", Letters::Composed);
    assert_eq!(remaining(&greek, "ΚΗΠΟΣ=GGGGG"), ["κηπος"]);
}

#[test]
fn jamo_are_composed_with_a_note_or_kept() {
    let composed = game(JAMO, Letters::Composed);
    assert_eq!(composed.length(), 2);
    assert!(composed.notes()[0].contains("--as-stored"));
    let kept = game(JAMO, Letters::AsStored);
    assert_eq!(kept.length(), 6);
    assert!(kept.notes().is_empty());
    assert_eq!(remaining(&kept, "한글=GGGGGG"), [JAMO.lines().next().unwrap()]);
}

#[test]
fn a_strategy_file_keeps_its_letters() {
    let cases = [
        ("ας σε ωω", Letters::Composed, vec!["ςσ"]),
        ("ας σε ωω", Letters::AsStored, vec![]),
        (JAMO, Letters::AsStored, vec![]),
    ];
    for (text, letters, expected) in cases {
        let game = game(text, letters);
        let Definition::Words { same_letters, .. } = game.definition() else { panic!("{text}") };
        assert_eq!(same_letters, expected);
        let solved = solve(&game, &Options::default(), &Job::with_threads(1)).unwrap();
        let opened = read_back(&solved, &Job::with_threads(1));
        assert_eq!(opened.knuth(), solved.knuth());
        assert!(solved.is_proved() && opened.is_optimal() && !opened.is_proved());
    }
}

#[test]
fn answers_are_read_in_each_notation() {
    let trees = game("maple cedar birch larch aspen", Letters::Composed);
    for answer in ["BBGGG", "00222", "⬛⬛🟧🟧🟧", "⬜⬜🟩🟩🟩"] {
        assert_eq!(remaining(&trees, &format!("birch={answer}")), ["larch"], "{answer}");
    }
    for answer in ["BBYYB", "00110", "⬛⬛🟦🟦⬛", "⬛⬛🟪🟪⬛"] {
        assert_eq!(remaining(&trees, &format!("birch={answer}")), ["cedar"], "{answer}");
    }
    let bulls_and_cows = Game::new(3, 10, false).unwrap();
    for answer in ["1,2", "1A2B", "1b2w", "1B 2C", "2B1A"] {
        let remaining = remaining(&bulls_and_cows, &format!("012={answer}"));
        assert_eq!(remaining, ["021", "102", "210"], "{answer}");
    }
}

#[test]
fn a_heuristic_needs_no_table_of_all_pairs() {
    // The table would take 9 MB.
    let words = (0..3000).map(|number| format!("{:05}", number * 31)).collect();
    let game = Game::of_words(words, Vec::new()).unwrap();
    let job = Job::new(Limits { memory: Some(2 << 20), threads: 1.try_into().ok(), time: None });
    let strategy = follow(&game, Heuristic::Entropy, &Options::default(), &job).unwrap();
    assert_eq!(strategy.secrets(), 3000);
}
