//! Proofs that have the right checksum, and are wrong in one place.

use hissho_job::{Job, Limits, Stop};

use crate::sealed::sealed;
use crate::{Checked, Refusal, Statement, check_stream};

const CODES: &str = include_str!("codes.txt");

/// Guessing the secrets in turn takes 10 guesses, and `bdj` tells all four apart.
const WORDS: &str = "\
# game: words
# consistent: false
# objective: total
# least: 8
word bdj
secret bum
secret dum
secret jum
secret lum
play 0 1
play 0 2
play 0 3
play 0 4
claim 8 4 4 : 1 2 3 4";

/// After `11`, the part `12 13 14 21 31 41` cannot be found in two more guesses that may be the secret.
const NO_STRATEGY: &str = "\
# game: codes
# pegs: 2
# letters: 1234
# repeats: true
# consistent: true
# max-guesses: 3
# first-guess: 11
# objective: total
# least: none
guess 0 1>=inf
claim inf 2 3 : 1 2 3 4 8 12";

/// In hard mode `bum` must be followed by words that end in `um`, so `dzj` comes too late.
const HARD: &str = "\
# game: words
# consistent: false
# hard: true
# first-guess: bum
# objective: total
# least: 10
secret bum
secret dum
word dzj
secret jum
secret lum
play 0
play 0 1
play 0 1 3
play 0 1 3 4
guess 0 1>=6
claim 6 3 1 bgg : 1 3 4";

/// `bum` is so likely that guessing it first beats telling all four apart.
const WEIGHTED: &str = "\
# game: words
# weighted: true
# consistent: false
# objective: total
# least: 19
word bdj
secret bum 10
secret dum 1
secret jum 1
secret lum 1
play 1
play 1 0 2
play 1 0 3
play 1 0 4
claim 19 4 4 : 1 2 3 4
guess 1 2>=6
claim 6 3 3 : 2 3 4";

/// Four things, and three questions that each halve them. The map swaps the two in the middle.
const TABLE: &str = "\
# game: table
# winning-guesses: false
# consistent: false
# objective: total
# least: 8
item 1 : \"a\"
item 1 : \"b\"
item 1 : \"c\"
item 1 : \"d\"
column 0 0 1 1 : \"ab\"
column 0 1 0 1 : \"ac\"
column 0 1 1 0 : \"ad\"
map 0 2 1 3 5 4 6
play 4 5 0
play 4 5 1
play 4 5 2
play 4 5 3
claim 12 4 2 : 0 1 2 3
symmetry 0";

fn check_within(text: &str, job: &Job) -> Result<Checked, Refusal> {
    check_stream(&mut sealed("mastermind-proof", text).as_slice(), job)
}

fn check(text: &str) -> Result<Checked, Refusal> {
    check_within(text, &Job::with_threads(1))
}

/// Each forgery is some text, what takes its place, and the reason for which that is refused.
fn assert_refused(proof: &str, forgeries: &[(&str, &str, &str)]) {
    for (from, to, reason) in forgeries {
        assert!(proof.contains(from), "{from}");
        match check(&proof.replacen(from, to, 1)) {
            Err(Refusal::Wrong(found)) => assert!(found.contains(reason), "{to}: {found}"),
            other => panic!("{to}: {other:?}"),
        }
    }
}

#[test]
fn the_true_proofs_hold() {
    for (proof, optimum) in [(CODES, Some(45)), (WORDS, Some(8)), (NO_STRATEGY, None)] {
        let checked = check(proof).unwrap();
        assert!(checked.complete && checked.trusted.is_empty());
        assert!(
            matches!(checked.statement, Statement::MastermindOptimum { least, .. } if least == optimum)
        );
    }
}

#[test]
fn a_wrong_claim_is_refused() {
    let last = "claim 13 6 4 : 2 6 10 12 13 15";
    let case = "guess 1 0>=13@01/3201";
    assert_refused(
        CODES,
        &[
            ("claim 45 16", "claim 44 16", "below that of its goal"),
            ("claim 45 16", "claim 46 16", "guess 1 is shown only to need a total of 45"),
            ("claim 45 16", "claim 45 3", "no open goal"),
            ("claim 45 16 4", "claim 45 16 3", "above the branching"),
            (" 14 15\nsymmetry", " 14\nsymmetry", "no open goal"),
            ("claim 13 6 4", "claim 12 6 4", "below that of its goal"),
            ("claim 13 6 4", "claim 14 6 4", "shown only to need a total of 13"),
            ("claim 13 6 4", "claim inf 6 4", "shown only to need"),
            ("claim 13 6 4", "claim 13 2 4", "no open goal"),
            ("claim 13 6 4", "claim 13 6 1", "above the branching"),
            (last, "", "no claim meets its goal for a set of 6"),
            (last, &format!("{last}\n{last}"), "no open goal"),
            (last, &format!("{last}\nsymmetry 10/0123"), "does not map the set onto itself"),
            (last, &format!("{last}\nplay 1"), "out of place"),
            ("symmetry 01/3120\n", "", "shown only to need a total of 44"),
            ("symmetry 01/3120", "symmetry 01/3100", "malformed"),
            ("symmetry 01/3120", "symmetry 01/31204", "not one of this game"),
            ("symmetry 01/3120", "symmetry 0/3120", "not one of this game"),
            (&format!("{case}\n{last}"), "", "guess 1 is shown only to need a total of 44"),
            (case, "guess 1 0>=12@01/3201", "a total of 44"),
            (case, "guess 1 0>=14@01/3201", "below that of its goal"),
            (case, "guess 1 0>=13@01/2301", "no open goal"),
            (case, "guess 1 0>=13", "no open goal"),
            (case, "guess 1 0>=13@01/3201 0>=13@01/3201", "no further part starts with 0"),
            (case, "guess 1 1>=13@01/3201", "no further part starts with 1"),
            (case, "guess 16 0>=13@01/3201", "no guess has the number 16"),
            (case, "guess 1 0>=18446744073709551616@01/3201", "malformed"),
        ],
    );
}

#[test]
fn a_wrong_strategy_or_header_is_refused() {
    assert_refused(
        CODES,
        &[
            ("least: 45", "least: 44", "its strategy has a total of 45"),
            ("least: 45", "least: none", "out of place"),
            ("objective: total", "objective: worst", "its strategy has a worst case of 4"),
            ("play 1\n", "", "it finds 15 secrets"),
            ("play 1\n", "play 0 1\n", "where the same answers lead to"),
            ("play 1\n", "play 99\n", "no guess has the number 99"),
            ("# least", "# max-guesses: 3\n# least", "more than its rules allow"),
            ("# least", "# first-guess: 11\n# least", "where the same answers lead to 11"),
            ("# least", "# first-guess: 12\n# least", "does not list its first guess"),
            ("letters: 1234", "letters: 12345", "the same answers"),
            ("letters: 1234", "letters: 1233", "a letter twice"),
            ("pegs: 2", "pegs: 0", "impossible"),
            ("pegs: 2", "pegs: 36", "impossible"),
        ],
    );
    assert_refused(
        WORDS,
        &[
            ("consistent: false", "consistent: true", "cannot be the secret"),
            ("secret lum", "secret jum", "repeats a word"),
            ("# least", "# same-letters: jl\n# least", "repeats a word"),
            ("secret lum", "secret lump", "not of one length"),
            ("secret lum", "secret lum\nsecret hum", "it finds 4 secrets"),
            ("2 3 4", "2 3 4\nsymmetry 012/0", "not one of this game"),
        ],
    );
}

#[test]
fn a_strategy_that_is_not_the_best_has_no_proof() {
    let in_turn = WORDS.replace(
        "play 0 1\nplay 0 2\nplay 0 3\nplay 0 4",
        "play 1\nplay 1 2\nplay 1 2 3\nplay 1 2 3 4",
    );
    let forged = in_turn.replace("least: 8", "least: 10").replace(
        "claim 8 4 4 : 1 2 3 4",
        "claim 10 4 4 : 1 2 3 4\nguess 1 2>=6\nguess 2 1>=6\nguess 3 1>=6\nguess 4 1>=6\n\
         claim 6 3 3 : 2 3 4\nclaim 6 3 3 : 1 3 4\nclaim 6 3 3 : 1 2 4\nclaim 6 3 3 : 1 2 3",
    );
    assert!(check(&forged.replace("consistent: false", "consistent: true")).is_ok());
    assert_refused(
        &forged,
        &[
            ("", "", "guess 0 is shown only to need a total of 8"),
            ("guess 1 ", "guess 0 1>=3\nguess 1 ", "no claim meets its goal for a set of 1"),
        ],
    );
}

#[test]
fn a_wrong_proof_that_there_is_no_strategy_is_refused() {
    assert_refused(
        NO_STRATEGY,
        &[
            ("max-guesses: 3", "max-guesses: 4", "no open goal"),
            ("# max-guesses: 3\n", "", "no open goal"),
            ("# first-guess: 11\n", "", "out of place"),
            ("first-guess: 11", "first-guess: 12", "not for the first guess"),
            ("guess 0 1>=inf", "guess 0 1>=4294967295", "shown only to need"),
            ("claim inf", "claim 4294967295", "below that of its goal"),
        ],
    );
}

#[test]
fn a_wrong_proof_in_hard_mode_is_refused() {
    assert!(check(HARD).unwrap().claim.contains("hard mode"));
    assert_refused(
        HARD,
        &[
            ("# hard: true\n", "", "no open goal"),
            (" bgg :", " :", "no open goal"),
            (" bgg :", " ggg :", "no open goal"),
            ("dzj", "jum", "repeats a word"),
            (
                "play 0 1\nplay 0 1 3\nplay 0 1 3 4",
                "play 0 2 1\nplay 0 2 3\nplay 0 2 4",
                "hard mode does not allow",
            ),
        ],
    );
    // Without the hints `dzj` is allowed, and splits the three that are left.
    let easy = HARD.replace("# hard: true\n", "");
    assert_refused(&easy, &[(" bgg :", " :", "guess 2 makes 3 parts")]);
}

#[test]
fn a_wrong_proof_with_weights_is_refused() {
    assert!(check(WEIGHTED).unwrap().claim.contains("weights that add up to 13"));
    assert_refused(
        WEIGHTED,
        &[
            ("bum 10", "bum 9", "its strategy has a total of 18"),
            ("bum 10", "bum", "should have a weight"),
            ("word bdj", "word bdj 1", "should have a weight"),
            ("# weighted: true\n", "", "should have a weight"),
            ("bum 10", "bum 18446744073709551615", "add up to more than"),
            ("claim 19", "claim 20", "only to need a total of 19"),
        ],
    );
    let unlikely = WEIGHTED.replace("bum 10", "bum 2").replace(" 19", " 11");
    assert_refused(&unlikely, &[("", "", "guess 0 is shown only to need a total of 10")]);
}

#[test]
fn a_wrong_proof_for_a_table_is_refused() {
    assert!(check(TABLE).unwrap().claim.contains("the least total for the 4 secrets is 8"));
    assert_refused(
        TABLE,
        &[
            ("map 0 2 1 3 5 4 6", "map 0 2 1 3 4 5 6", "does not take the parts of guess 4"),
            ("map 0 2 1 3 5 4 6", "map 0 2 2 3 5 4 6", "no permutation"),
            ("map 0 2 1 3 5 4 6", "map 4 2 1 3 5 0 6", "no secret of the same weight"),
            ("item 1 : \"b", "item 2 : \"b", "no secret of the same weight"),
            ("symmetry 0", "symmetry 0.1", "not one of this game"),
            ("column 0 1 1 0", "column 0 1 1", "not one answer a secret"),
            ("column 0 1 1 0", "column 0 1 2 3", "above the branching"),
            ("play 4 5 0\nplay 4 5 1", "play 4 0\nplay 4 0 1", "while another is left"),
            ("winning-guesses: false", "winning-guesses: true", "lacks a winning guess"),
            ("consistent: false", "consistent: true", "at any time"),
            ("claim 12", "claim 13", "only to need a total of 12"),
        ],
    );
}

#[test]
fn only_black_pegs_alone_let_each_peg_have_its_own_renaming() {
    let own_colors = ("symmetry 01/1023", "symmetry 01/1023/0123", "not one of this game");
    assert_refused(
        CODES,
        &[own_colors, ("# least", "# black-only: true\n# least", "same answers")],
    );
}

#[test]
fn a_rule_that_is_not_known_is_not_passed_over() {
    let changes = [
        ("# least", "# hard: true\n# least"),
        ("# least", "# same-letters: 12\n# least"),
        ("game: codes", "game: black-only"),
        ("objective: total", "objective: weighted"),
    ];
    for (from, to) in changes {
        assert!(matches!(check(&CODES.replace(from, to)), Err(Refusal::Unknown(_))), "{to}");
    }
}

#[test]
fn a_game_that_is_too_large_stops_at_the_memory_limit() {
    let large = NO_STRATEGY.replace("pegs: 2", "pegs: 7");
    let job = Job::new(Limits { memory: Some(64 << 20), ..Limits::default() });
    let checked = check_within(&large, &job);
    assert!(matches!(checked, Err(Refusal::Stop(Stop::Memory { .. }))), "{checked:?}");
}

#[test]
fn no_changed_number_makes_the_checker_panic_or_changes_the_optimum() {
    let job = Job::with_threads(1);
    for proof in [CODES, WORDS, NO_STRATEGY, HARD] {
        let optimum = check(proof).unwrap().statement;
        let rows = proof.rfind('#').unwrap();
        for (place, digit) in
            proof.match_indices(char::is_numeric).filter(|&(place, _)| place > rows)
        {
            for number in ["", "0", "7", "65535", "18446744073709551615"] {
                let changed = [&proof[..place], number, &proof[place + digit.len()..]].concat();
                match check_within(&changed, &job) {
                    Ok(checked) => assert_eq!(checked.statement, optimum),
                    Err(refusal) => assert!(matches!(refusal, Refusal::Wrong(_)), "{changed}"),
                }
            }
        }
    }
}
