//! `value` rows that are wrong in one place, and how values are written.

use hissho_job::Job;

use super::{add_row, check_lines};
use crate::Statement;
use crate::cgt::claims::Claims;
use crate::cgt::context::Context;
use crate::cgt::notation::Notation;
use crate::cgt::player::Play;
use crate::cgt::rulesets::named;
use crate::cgt::term::Term;

/// Three free squares in an L are worth *, and each of their two moves leads to 0.
const PROOF: &str = "
    # ruleset: domineering
    # position: ..|.#
    # play: normal
    # value-of: position and options
    game n0 | n0
    second
    first g1 : 1
    first +..|.# : 1
    second +..|.# g1 : 2 ; 3
    value ..|.# g1 = 4 4 2 2
    value #.|## n0 = 1 1 1 1
    value ##|.# n0 = 1 1 1 1";

#[test]
fn a_value_comes_with_its_outcome_and_its_options() {
    let checked = check_lines(PROOF, &Job::with_threads(1)).unwrap();
    let Statement::CgtValue { value, outcome, options, .. } = checked.statement else {
        panic!("{checked:?}")
    };
    assert_eq!((value.as_str(), outcome), ("*", 'N'));
    assert_eq!(format!("{options:?}"), r###"{"##|.#": "0", "#.|##": "0"}"###);
}

#[test]
fn a_value_that_is_wrong_in_one_place() {
    let forgeries = [
        ("g1 = 4 4 2 2", "n0 = 4 4 1 1", "is at least `n0`"),
        ("g1 = 4 4 2 2", "n0 = 3 3 1 1", "is at least `n0`"),
        ("g1 = 4 4 2 2", "g1 = 4 1 2 2", "is at most `g1`"),
        ("g1 = 4 4 2 2", "g1 = 4 4 1 2", "claim 1 does not show who wins"),
        ("g1 = 4 4 2 2", "g1 = 4 4 2 3", "claim 3 does not show who wins"),
        ("g1 = 4 4 2 2", "g1 = 4 5 2 2", "5 is not an earlier claim"),
        ("g1 = 4 4 2 2", "g1 = 4 4 2", "four claims"),
        ("g1 = 4 4 2 2", "+..|.# = 1 1 3 3", "a game or integer"),
        ("value ..|.#", "value ..|._", "is not a position"),
        ("value ..|.#", "value ..|#.", "no row gives the value of `..|.#`"),
        ("value #.|##", "value ##|##", "no row gives the value of `#.|##`"),
        ("#.|## n0", "#.|## n1", "is at least `n1`"),
        ("play: normal", "play: misere", "misère play has no"),
        ("and options", "and moves", "`value-of` is"),
        ("# play", "# left-starts: loses\n# play", "both"),
    ];
    for (honest, forged, reason) in forgeries {
        assert!(PROOF.contains(honest));
        let refusal = check_lines(&PROOF.replace(honest, forged), &Job::with_threads(1));
        let message = refusal.expect_err(forged).to_string();
        assert!(message.contains(reason), "{forged}: {message}");
    }
}

#[test]
fn a_bound_is_no_value() {
    let proof = "# ruleset: domineering\n# position: .|.\n# play: normal\n# value-of: position
        second\nsecond +.|.\nvalue .|. n0 = 2 2 1 1";
    let refusal = check_lines(proof, &Job::with_threads(1)).unwrap_err();
    assert!(refusal.to_string().contains("is at most `n0`"), "{refusal}");
}

#[test]
fn only_numbers_and_nimbers_get_names() {
    let games = [
        ("n0 | n0", "*"),
        ("g1 n0 | n0 g1", "*2"),
        ("n0 | n1", "1/2"),
        ("g3 | n1", "3/4"),
        ("n-2 | n-1", "-3/2"),
        ("n0 | n2", "{0|2}"),
        ("n0 | g4", "{0|3/4}"),
        ("n0 g2 | n0 g2", "{0,*2|0,*2}"),
        ("n0 n0 | n0 n0", "{0,0|0,0}"),
        ("n0 g1 | n0", "{0,*|0}"),
        ("| g10", "{|{0,*|0}}"),
    ];
    let job = Job::with_threads(1);
    let mut claims = Claims::new(Context::new(named("cram").unwrap(), Play::Normal, &job));
    let doublings = (games.len()..100).map(|last| format!("g{last} | g{last}"));
    for game in games.iter().map(|(game, _)| (*game).to_owned()).chain(doublings) {
        add_row(&mut claims, &format!("game {game}")).unwrap();
    }
    let notation = Notation::new(&claims.context.games, &job).unwrap();
    for (index, (_, text)) in games.into_iter().enumerate() {
        assert_eq!(notation.text(&Term::Game(index)).unwrap(), text);
    }
    assert_eq!(notation.text(&Term::Game(99)).unwrap(), "g100");
}
