//! How the calculator reads the signs of print, and what long expressions cost.

use std::time::Duration;

use hissho_job::{Job, Limits, Stop};
use hissho_text::Fault;
use hissho_values::{Answer, Calculator, Interpreter, Object, Rulesets, Store, Value};

struct NoRulesets;

impl Rulesets for NoRulesets {
    fn names(&self) -> Vec<&'static str> {
        Vec::new()
    }

    fn value(&mut self, name: &str, _: &str) -> Result<Value, Fault> {
        unreachable!("{name} is not among the names")
    }
    fn push_term(&mut self, _: &str, _: &str, _: bool) -> Result<(), Fault> {
        unreachable!()
    }
    fn outcome(&mut self, _: usize, _: Value) -> Result<hissho_values::Outcome, Fault> {
        unreachable!()
    }
}

/// The text of the game that `expression` gives, with the notes on how it was read.
fn run(expression: &str, limits: Limits) -> Result<(String, Vec<String>), Fault> {
    let job = Job::new(limits);
    let store = Store::new(&job)?;
    let mut calculator = Calculator::new(&store, &job);
    let answer = Interpreter::default().run(expression, &mut calculator, &mut NoRulesets)?;
    let Answer { object, notes, .. } = answer.expect("there is a statement");
    let text = match object {
        Object::Truth(truth) => truth.to_string(),
        object => calculator.text(object.game()?)?.to_string(),
    };
    Ok((text, notes))
}

fn within(megabytes: u64) -> Limits {
    Limits { memory: Some(megabytes << 20), ..Limits::default() }
}

fn eval(expression: &str) -> Result<String, Fault> {
    run(expression, within(64)).map(|(text, _)| text)
}

#[test]
fn signs_of_print_have_one_meaning() {
    for (expression, value) in [
        ("{2|·}", "3"),
        ("{ · | -1 }", "-2"),
        ("{·|·}", "0"),
        ("{1|∅}", "2"),
        ("{∅|⋅}", "0"),
        ("{0|・}", "1"),
        ("{3||0|·}", "{3|1}"),
        ("3·↑", "^3"),
        ("3×↑∗", "^3*"),
        ("2 × 3", "6"),
        ("2↑3", "2^3"),
        ("(2)^3", "8"),
        ("1½ − ¼", "5/4"),
    ] {
        assert_eq!(eval(expression).as_deref(), Ok(value), "{expression}");
    }
}

#[test]
fn signs_out_of_place_are_refused() {
    for (expression, cause) in [
        ("{2|×}", "found `×`"),
        ("{2|·,0}", "found `·`"),
        ("·", "found `·`"),
        ("1 + ∅", "found `∅`"),
        ("(2)↑3", "`↑` is up"),
        ("x := 2; x↑2", "`↑` is up"),
    ] {
        let message = eval(expression).expect_err(expression).to_string();
        assert!(message.contains(cause), "{expression}: {message}");
    }
}

#[test]
fn each_comparison_holds_where_it_should() {
    let pairs = [("0", "1"), ("1", "1"), ("1", "0"), ("*", "0")];
    for (sign, expected) in [
        ("==", [false, true, false, false]),
        ("!=", [true, false, true, true]),
        ("<=", [true, true, false, false]),
        (">=", [false, true, true, false]),
        ("<>", [false, false, false, true]),
        ("<|", [true, false, false, true]),
        ("|>", [false, false, true, true]),
        ("<", [true, false, false, false]),
        (">", [false, false, true, false]),
    ] {
        let holds =
            pairs.map(|(one, other)| eval(&format!("{one} {sign} {other}")).unwrap() == "true");
        assert_eq!(holds, expected, "{sign}");
    }
}

#[test]
fn a_dot_between_digits_gets_a_note() {
    let (value, notes) = run("1·5", within(64)).unwrap();
    assert_eq!(value, "5");
    assert!(notes.len() == 1 && notes[0].contains("decimal point"), "{notes:?}");
}

#[test]
fn loopy_games_are_refused_by_name() {
    for expression in [
        "on",
        "over + 1",
        "{0|Off}",
        "{pass|}",
        "1under",
        "{1dud|0}",
        "upon*",
        "^[on]",
        "^<on>",
        "Onside(1)",
        "(1).Offside",
        "on := on",
    ] {
        let message = eval(expression).expect_err(expression).to_string();
        assert!(message.contains("loopy games"), "{expression}: {message}");
    }
    assert_eq!(eval("hot := {3|1}; mean(hot)").as_deref(), Ok("2"));
}

fn nimbers(prefix: &str, stars: impl Iterator<Item = u32>) -> String {
    stars.map(|star| format!("{prefix}*({star})")).collect::<Vec<_>>().join(",")
}

/// Listing the options of each of these nimbers would take 400 MB.
#[test]
fn many_nimbers_as_options_take_little_memory() {
    let all = nimbers("", 0..10_000);
    let gapped = nimbers("", (0..10_000).filter(|&star| star != 7_000));
    let shifted = nimbers("1+", 0..10_000);
    for (expression, value) in [
        (format!("{{{all}|{all}}}"), "*10000"),
        (format!("{{{gapped}|{gapped}}}"), "*7000"),
        (format!("{{{shifted}|{shifted}}}"), "1*10000"),
        (format!("outcome({{{all}|{gapped}}}) == outcome(*)"), "true"),
    ] {
        assert_eq!(eval(&expression).as_deref(), Ok(value));
    }
}

#[test]
fn a_long_sum_takes_memory_in_proportion() {
    let repeated = |terms: &str| vec![terms; 10_001].join("+");
    for (expression, value) in [
        (repeated("1/2+*3+v+{1|-1}"), "{10003/2v10001*3|9999/2v10001*3}"),
        (repeated("{2^|^}"), "{10002^10001|10000^10001}"),
        (repeated("1-^+Tiny(1)-Tiny(1)"), "10001v10001"),
    ] {
        assert_eq!(eval(&expression).as_deref(), Ok(value));
    }
}

/// The numbers alone add up to more than the range holds.
#[test]
fn a_sum_leaves_the_range_only_if_a_partial_sum_does() {
    let large = 1_u64 << 62;
    let sum = format!("{large} + {{1-{large}|-1-{large}}} + {large} - {large}");
    assert_eq!(eval(&sum).as_deref(), Ok("+-1"));
}

#[test]
fn reading_keeps_to_the_limits() {
    let long = vec!["{1|0}"; 200_000].join("-");
    assert!(matches!(run(&long, within(8)), Err(Fault::Stop(Stop::Memory { .. }))));
    let deep = "(".repeat(200_000) + "1";
    let refusal = run(&deep, within(512));
    assert!(matches!(refusal, Err(Fault::Stop(Stop::Limit(why))) if why.contains("100,000")));
    // The stray brace would be reported if the reading went on to the end.
    let out_of_time = Limits { time: Some(Duration::ZERO), ..within(512) };
    assert!(matches!(run(&(long + "}"), out_of_time), Err(Fault::Stop(Stop::Time(_)))));
}
