//! The library's values, positions and errors, as a Rust program uses them.

use std::collections::HashSet;
use std::error::Error as _;
use std::fmt;

use hissho::cgt::{Player, Position, Ruleset, Session, Value};
use hissho::operations::{CgtEval, Operation, Workspace};
use hissho::own::{self, Evaluator, TryGame, TryGuessingGame, TryRuleset};
use hissho::{ErrorKind, Job, Limits, shogi};

fn value(text: &str) -> Value {
    text.parse().unwrap()
}

#[test]
fn operators_agree_with_the_calculator_on_day_two() {
    let job = Job::default();
    let mut session = Session::new(&job).unwrap();
    let texts = session.born_by(2, &job).unwrap();
    let values: Vec<Value> = texts.iter().map(|text| value(text)).collect();
    assert_eq!(values.iter().collect::<HashSet<_>>().len(), 22);
    for (one, one_text) in values.iter().zip(&texts) {
        assert_eq!(&one.to_string(), one_text);
        assert_eq!(one * 3, [one, one, one].into_iter().cloned().sum());
        for (other, other_text) in values.iter().zip(&texts) {
            let mut result = |sign: &str| {
                let expression = format!("({one_text}) {sign} ({other_text})");
                session.eval(&expression, &job).unwrap().value.to_string()
            };
            assert_eq!((one + other).to_string(), result("+"));
            assert_eq!((one - other).to_string(), result("-"));
            assert_eq!((one <= other).to_string(), result("<="));
            assert_eq!(one.partial_cmp(other).is_none().to_string(), result("<>"));
        }
    }
}

#[test]
fn a_value_is_stored_and_read_back() {
    let job = Job::default();
    let hot = value("{4||2|0} + ^*");
    assert_eq!(serde_json::from_value::<Value>(serde_json::json!(hot)).unwrap(), hot);
    assert_eq!(value(&hot.to_expression(&job).unwrap()), hot);
    let [left, right] = Player::BOTH.map(|player| hot.options(player, &job).unwrap());
    assert_eq!(Value::from_options(&left, &right, &job).unwrap(), hot);
    assert_eq!((value("*5").to_nimber(), value("-3/4").to_ratio()), (Some(5), Some((-3, 4))));
    assert_eq!("1 < 2".parse::<Value>().unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn arithmetic_with_a_job_fails_where_an_operator_would_panic() {
    let huge = value("4000000000000000");
    assert_eq!(huge.try_mul(i64::MAX, &Job::default()).unwrap_err().kind(), ErrorKind::Limit);
    assert!(std::panic::catch_unwind(|| &huge * i64::MAX).is_err());
    let mut limits = Limits::default();
    limits.memory = Some(1);
    assert_eq!(huge.try_add(&huge, &Job::new(limits)).unwrap_err().kind(), ErrorKind::Memory);
}

#[test]
fn every_position_is_the_game_of_its_options() {
    let job = Job::default();
    for ruleset in Ruleset::all() {
        let position: Position = ruleset.position(ruleset.example()).unwrap();
        assert_eq!(ruleset.position(&position.to_string()).unwrap(), position);
        let [left, right] = Player::BOTH.map(|player| {
            let moves = position.moves(player, &job).unwrap();
            Vec::from_iter(moves.iter().map(|played| played.after().value(&job).unwrap()))
        });
        let ranking = position.ranking(&job).unwrap();
        assert_eq!(Value::from_options(&left, &right, &job).unwrap(), ranking.value, "{ruleset}");
        assert_eq!(ranking.left.len(), left.len(), "{ruleset}");
    }
}

#[test]
fn a_result_is_drawn_only_in_its_own_workspace() {
    let job = Job::default();
    let mut request = CgtEval::default();
    request.expression = "{2|0}".to_owned();
    let mut workspace = Workspace::default();
    let answer = request.answer(&mut workspace, &job).unwrap();
    assert!(request.picture(&answer, &mut workspace, &job).is_ok());
    assert!(request.picture(&answer, &mut Workspace::default(), &job).is_err());
}

#[test]
fn a_table_takes_only_positions_of_its_variant() {
    let path = crate::serve_client::fixtures().join("shogi-1.table");
    let table = shogi::Table::open(path, &Job::default()).unwrap();
    let start = table.variant().start();
    let probe = table.look_up(&start).unwrap();
    assert_eq!(probe, table.probe("startpos").unwrap());
    assert_eq!(probe.moves.len(), start.moves().len());
    assert_eq!(&shogi::Variant::parse(&table.variant().to_string()).unwrap(), table.variant());
    let foreign = shogi::Variant::load("4x4").unwrap().start();
    assert_eq!(table.look_up(&foreign).unwrap_err().kind(), ErrorKind::Input);
}

/// Counts down, and fails at 3.
struct Unlucky;

fn unless_three(number: u8) -> Result<u8, fmt::Error> {
    if number == 3 { Err(fmt::Error) } else { Ok(number) }
}

impl TryRuleset for Unlucky {
    type Position = u8;
    type Error = fmt::Error;

    fn try_moves(&self, heap: &u8, _: Player) -> Result<impl IntoIterator<Item = u8>, fmt::Error> {
        Ok(unless_three(*heap)?.checked_sub(1))
    }
}

impl TryGame for Unlucky {
    type Position = u8;
    type Error = fmt::Error;

    fn try_start(&self) -> Result<u8, fmt::Error> {
        Ok(5)
    }

    fn try_moves(&self, heap: &u8) -> Result<impl IntoIterator<Item = u8>, fmt::Error> {
        Ok(unless_three(*heap)?.checked_sub(1))
    }
}

impl TryGuessingGame for Unlucky {
    type Secret = u8;
    type Guess = u8;
    type Answer = bool;
    type Error = fmt::Error;

    fn try_secrets(&self) -> Result<impl IntoIterator<Item = u8>, fmt::Error> {
        Ok(0..5)
    }

    fn try_guesses(&self) -> Result<impl IntoIterator<Item = u8>, fmt::Error> {
        Ok(0..5)
    }

    fn try_answer(&self, secret: &u8, guess: &u8) -> Result<bool, fmt::Error> {
        Ok(*secret < unless_three(*guess)?)
    }
}

#[test]
fn a_failure_of_the_rules_is_the_source_of_the_error() {
    let job = Job::default();
    let mut evaluator = Evaluator::new(Unlucky, &job).unwrap();
    let errors = [
        evaluator.value(&5, &job).unwrap_err(),
        own::solve(&Unlucky, &job).err().unwrap(),
        own::strategy(&Unlucky, &own::GuessingOptions::default(), &job).unwrap_err(),
    ];
    for error in errors {
        assert_eq!(error.kind(), ErrorKind::Rules);
        assert!(error.source().unwrap().is::<fmt::Error>());
    }
    assert_eq!(evaluator.value_of(&1, &job).unwrap(), value("*"));
}
