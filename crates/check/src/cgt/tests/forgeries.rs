//! Proofs that are well formed and wrong in one place, each beside one that is right.

use hissho_job::Job;

use super::check_lines;
use crate::{Refusal, Statement};

/// A row that holds after some earlier ones, a row that does not, and part of the reason.
type Forgery = (&'static str, &'static str, &'static str);

/// Tries each row after the `earlier` ones, in a proof about a board on which nobody can move.
#[track_caller]
fn try_rows(ruleset: &str, play: &str, earlier: &[&str], forgeries: &[Forgery]) {
    let job = Job::with_threads(1);
    let start = if play == "normal" { "loses" } else { "wins" };
    let ending = if play == "normal" { "second" } else { "" };
    let check = |row: &str| {
        let rows = [earlier, &[row, ending]].concat().join("\n");
        let header = format!("# ruleset: {ruleset}\n# position: .\n# play: {play}");
        check_lines(&format!("{header}\n# left-starts: {start}\n{rows}"), &job)
    };
    let place = format!("line {}: ", earlier.len() + 6);
    for &(honest, forged, reason) in forgeries {
        check(honest).expect(honest);
        let Err(Refusal::Wrong(message)) = check(forged) else { panic!("`{forged}` passes") };
        assert!(message.starts_with(&place) && message.contains(reason), "{forged}: {message}");
    }
}

/// In Clobber, since counting would settle boards of Domineering that are this small.
#[test]
fn a_move_that_is_not_covered() {
    let earlier = ["first +xo :", "first +xxo :", "second +xxo : 1"];
    let forgeries = [
        ("second +xxo : 1", "second +xxo :", "from `+xxo` to `+xo.` has no answer"),
        ("second +xxo : 1", "second +xxo : 2", "has no answer"),
        ("first +xxo +xo +xxo : 3 3", "first +xxo +xo +xxo : 3", "no move of Left"),
    ];
    try_rows("clobber", "normal", &earlier, &forgeries);
}

#[test]
fn a_reason_that_does_not_hold() {
    let earlier = ["second +.|. :", "first +.|. :", "first +..|._ :", "second +.. n1 :"];
    let forgeries = [
        ("second -__.|... : 2", "second -__.|... : 5", "5 is not an earlier claim"),
        ("second -__.|... : 2", "second -__.|... : 2 ; 6", "6 is not an earlier claim"),
        ("second -__.|... : 2", "second -__.|... : 2 ; 0", "0 is not an earlier claim"),
        (
            "second -__.|... : 2",
            "second -__.|... : 1",
            "of kind `second` where one of kind `first`",
        ),
        (
            "first +...|... : 1 1",
            "first +...|... : 1 2",
            "of kind `first` where one of kind `second`",
        ),
        ("first +..|._ +.|. = 3 1", "first +..|._ +..|._ = 3 3", "more than one `first` claim"),
        ("first +..|._ = 3", "second +..|._ = 3", "of kind `first` where one of kind `second`"),
        ("second +.. n1 = 4", "first +.. n1 = 4", "of kind `second` where one of kind `first`"),
        ("second n1 = 4 1", "second n2 = 4 1", "does not equal the total"),
        ("second +.. +.|.", "second +.. +..", "not plain"),
        ("second n2 n-2", "first n2 n-2", "not plain"),
        ("second n1 n-1 :", "second n1 n-2 :", "from `n-2` to `n-1` has no answer"),
        ("first n1 :", "first n0 :", "no move of Left"),
    ];
    try_rows("domineering", "normal", &earlier, &forgeries);
}

#[test]
fn a_false_split() {
    let unequal = "does not equal the total";
    let stars = [("second +xo.ox", "second +xoox", "not plain")];
    try_rows("clobber", "normal", &[], &stars);
    let diagonal = [("second +x.##|###.|###x = 1 1", "second +x.##|##.x = 1 1", unequal)];
    try_rows("amazons", "normal", &["second +x. :"], &diagonal);
    let group = [("second +..xo..", "second +..xx..", "not plain")];
    try_rows("nogo", "normal", &[], &group);
    let landing = [("second +xo.|...|ox.", "second +xo.xo", "not plain")];
    try_rows("konane", "normal", &[], &landing);
    let rows = [("second +t.|.f", "second +t..f", "not plain")];
    try_rows("toads-and-frogs", "normal", &[], &rows);
}

#[test]
fn a_false_symmetry() {
    let unequal = "does not equal the total";
    try_rows(
        "domineering",
        "normal",
        &["second +.|. :"],
        &[("second -.. = 1", "second +.. = 1", unequal)],
    );
    try_rows(
        "door",
        "normal",
        &["second +ol+ :"],
        &[("second +..ol+ = 1", "second ++lo = 1", unequal)],
    );
    let toads = [("second -.f = 1", "second -f. = 1", unequal)];
    try_rows("toads-and-frogs", "normal", &["second +t. :"], &toads);
    try_rows("clobber", "normal", &[], &[("second +xo +xo", "second +xxo +xxo", "not plain")]);
}

#[test]
fn written_games() {
    let earlier = [
        "game n0 | n0",
        "game n0 | g1",
        "game g1 | n0 n0",
        "game n3 | n2",
        "game n3 n3 | n2",
        "first g4 n-3 :",
        "second g4 n-1 :",
        "first g1 :",
    ];
    let forgeries = [
        ("second g1 g1", "second g2 g2", "not plain"),
        ("second g2 g3", "second g3 g1", "not plain"),
        ("second g5 n-1", "second g5 n-2", "not plain"),
        ("first g5 n-3", "first g5 n-4", "not plain"),
        ("first g4 g5 n-4", "first g4 g5 n-6", "not plain"),
        ("first g1 g4 n-1", "second g1 g4 n-1", "not plain"),
        ("second g2 :", "second g3 :", "from `g3` to `n0` has no answer"),
        ("game g5 |", "game g6 |", "`g6` is not"),
        ("game |", "game | +..", "cannot be positions"),
    ];
    try_rows("domineering", "normal", &earlier, &forgeries);
}

#[test]
fn what_misere_play_forbids() {
    let earlier = ["first :", "second +.. : 1"];
    let forgeries = [
        ("first +.. +.. : 2", "first +.. +.. = 1", "does not equal the total"),
        ("first +.. -.. : 2", "first +.. -.. = 1", "does not equal the total"),
        ("second +.|. = 2", "second +.. +.. = 2 2", "a total is one claim"),
        ("second +.. : 1", "second +.. : 1 2", "a total is one claim"),
        ("first +. :", "second +. :", "Right has no move"),
        ("first +. :", "first +.. :", "no move of Left"),
        ("first +. :", "second +.", "no sum is plain"),
        ("first +. :", "first n0 :", "no games or integers"),
        ("first +. :", "game |", "no games or integers"),
    ];
    try_rows("cram", "misere", &earlier, &forgeries);
}

#[test]
fn a_row_that_cannot_be_read() {
    let forgeries = [
        ("second", "third", "a row starts with"),
        ("game |", "game n0", "one `|`"),
        ("game |", "game | |", "one `|`"),
        ("second = 1", "second =", "a total has no claims"),
        ("first n1 : 1 ; 1", "first n1 : 1 ; ; 1", "a total has no claims"),
        ("second = 1 1", "second = 1 ; 1", "`;` is not the number of a claim"),
        ("second +.|#", "second +.|##", "`+.|##` is not"),
        ("second +_", "second +x", "`+x` is not"),
        ("second +_", "second +", "`+` is not"),
        ("second +_", "second é", "`é` is not"),
        ("second n0", "second g0", "`g0` is not"),
        ("second n9223372036854775807", "second n9223372036854775808", "64-bit"),
        (
            "second n9223372036854775807 n9223372036854775807",
            "second n-9223372036854775808 n-9223372036854775808",
            "not plain",
        ),
    ];
    try_rows("domineering", "normal", &["second"], &forgeries);
}

const EXAMPLE: &str = "# ruleset: domineering
    # position: ...|...
    # play: normal
    # left-starts: wins .#.|.#.
    # right-starts: wins ##.|...
    second +.|. :
    second +.#.|.#. = 1 1
    first -.. :
    second -##.|... : 3";

#[test]
fn a_statement_has_only_the_starts_that_are_proved() {
    let job = Job::with_threads(1);
    let both = check_lines(EXAMPLE, &job).unwrap();
    assert_eq!(
        both.claim,
        "domineering `...|...` under normal play: Left wins if Left starts and Right wins if Right starts, so the outcome is N"
    );
    let one = check_lines(&EXAMPLE.replace("# left-starts: wins .#.|.#.", ""), &job);
    let statement = Statement::CgtOutcome {
        ruleset: "domineering".into(),
        position: "...|...".into(),
        misere: false,
        left_wins_first: None,
        right_wins_first: Some(true),
        outcome: None,
    };
    assert_eq!(one.map(|checked| checked.statement), Ok(statement));
}

#[test]
fn a_wrong_header() {
    let job = Job::with_threads(1);
    let cases = [
        ("wins .#.|.#.", "loses", "`left-starts` needs the claim `second -...|...`"),
        ("wins .#.|.#.", "wins #..|#..", "`left-starts` needs the claim `second +#..|#..`"),
        ("wins .#.|.#.", "wins ##.|##.", "`left-starts`: Left has no move to `##.|##.`"),
        ("wins ##.|...", "wins .#.|.#.", "`right-starts`: Right has no move"),
        ("wins ##.|...", "wins", "`right-starts` does not state the winning move"),
        ("wins ##.|...", "draws", "`draws` is not a valid `right-starts`"),
        ("second -##.|... : 3", "first -##.|... : 1", "`right-starts` needs the claim"),
        ("# right-starts", "# left-starts", "it states `left-starts` twice"),
        ("-starts", "-ends", "it states neither"),
        ("position: ...|...", "position: ...|..#", "Left has no move"),
        ("position: ...|...", "position: ...|.._", "is not a position of domineering"),
        ("normal", "misere", "line 7: Right has no move"),
        ("normal", "scoring", "`scoring` is not a valid `play`"),
        ("domineering", "cram", "line 7: Right's move"),
    ];
    for (old, new, reason) in cases {
        let Err(Refusal::Wrong(message)) = check_lines(&EXAMPLE.replace(old, new), &job) else {
            panic!("`{new}` passes");
        };
        assert!(message.contains(reason), "{new}: {message}");
    }
    let later = check_lines(&EXAMPLE.replace("domineering", "checkers"), &job);
    assert!(matches!(later, Err(Refusal::Unknown(_))), "{later:?}");
}

#[test]
fn a_position_from_which_no_game_starts() {
    let job = Job::with_threads(1);
    let cases = [("nogo", "x.", "xo."), ("lattice", "oR+", "oR"), ("door", "oR+", "Ro+")];
    for (ruleset, legal, illegal) in cases {
        let check = |position| {
            let header = format!("# ruleset: {ruleset}\n# position: {position}\n# play: misere");
            check_lines(&format!("{header}\n# left-starts: wins"), &job)
        };
        check(legal).unwrap();
        assert!(check(illegal).unwrap_err().to_string().contains("not a legal position"));
    }
}

/// Left can play anywhere in the lower row, which is one part with over 32,768 vertices.
#[test]
fn a_huge_part_does_not_pass_for_one_without_moves() {
    let board = format!("{}|{}", "o".repeat(32_770), ".".repeat(32_770));
    let header = format!("# ruleset: col\n# position: {board}\n# play: normal");
    let lines = format!("{header}\n# left-starts: loses\nsecond -{board}");
    let refusal = check_lines(&lines, &Job::with_threads(1)).err();
    assert_eq!(refusal, Some(Refusal::Wrong("line 6: the sum is not plain".to_owned())));
}
