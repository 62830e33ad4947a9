//! How the calculator reads the signs of print, and what long expressions cost.

use std::collections::BTreeSet;
use std::time::Duration;

use hissho_job::{Job, Limits, Stop};
use hissho_text::Fault;
use hissho_values::{Answer, Calculator, Interpreter, Object, Options, Player, Store, Value};

use crate::NoRulesets;

/// The text of the game that `expression` gives, with the notes on how it was read.
fn run(expression: &str, limits: Limits) -> Result<(String, Vec<String>), Fault> {
    let job = Job::new(limits);
    let store = Store::new(&job)?;
    let mut calculator = Calculator::new(&store, &job);
    let answer = Interpreter::default().run(expression, &mut calculator, &mut NoRulesets)?;
    let Answer { object, notes, .. } = answer.expect("there is a statement");
    let text = match object {
        Object::Truth(truth) => truth.to_string(),
        Object::Expansion(expansion) => expansion,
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

/// The results are those in CGSuite's own tests.
#[test]
fn the_vocabulary_of_cgsuite() {
    for (expression, result) in [
        ("*19.ConwayProduct(*23)", "*86"),
        ("{3|1} ConwayProduct ^^", "{^6|^^}"),
        ("^^.ConwayProduct(^^)", "{0||0,*|0,{0,*|0,*2}}"),
        ("conway_product(3/4, -5/8)", "-15/32"),
        ("^.NortonProduct(^)", "{^^*||0|v4}"),
        ("Tiny(2).NortonProduct(^)", "{^^*||0|v6}"),
        ("(1/4).Cool(-1/8)", "1/4"),
        ("(1/4).Cool(-1/4)", "1/4*"),
        ("{3||2*|1*}.Cool(-1/2)", "{7/2|||5/2|3/2||+-1/2}"),
        ("{3||2*|1*}.Freeze", "9/4*"),
        ("(25/16).Freeze", "25/16"),
        ("{0||0|-3/2}.Companion", "{0,*||*|-3/2}"),
        ("(-1823437481924).FollowerCount", "1823437481925"),
        ("(73/16v9*8).FollowerCount", "28"),
        ("(73/16v9*8).StopCount", "13131"),
        ("(9/8*).Followers == {0,1,9/8,5/4,3/2,2,9/8*}", "true"),
        ("v*.Options(Right) == {0,*}", "true"),
        ("{3||2*|1*}.Stop(Right)", "2"),
        ("Right := 5; Right", "5"),
        ("(73/16v9*8).UptimalExpansion", "73/16*8.9-"),
        ("{0||0|v*}.UptimalExpansion", "*.12"),
        ("uptimal_expansion(5)", "5.0"),
        ("{5||3|1|||0||||0}.IsNumberTiny", "true"),
        ("{0||0|v3}.IsNumberTiny", "false"),
        ("{1|^^||^}.IsAtomic", "true"),
        ("{1|^3||^}.IsAtomic == false", "true"),
        ("{3||2*|1*}.IsOddTempered", "true"),
        ("is_integer(1/3)", "false"),
    ] {
        assert_eq!(eval(expression).as_deref(), Ok(result), "{expression}");
    }
    for (expression, cause) in [
        ("cool(1/2, -1)", "above -1"),
        ("stop(1, 1)", "a player"),
        ("uptimal_expansion(+-1)", "no uptimal"),
        ("followers(9999999)", "limited"),
        ("stop_count(*99)", "range"),
        ("'{*|*}' ConwayProduct *", "canonical"),
        ("game.grid.FoxAndGeese(1)", "loopy"),
        ("game.grid.Chess(\"\")", "unknown ruleset"),
    ] {
        let message = eval(expression).unwrap_err().to_string();
        assert!(message.contains(cause), "{expression}: {message}");
    }
}

/// Each function takes a short cut on integers, or on a number with ups and a nimber. Here the
/// definition is taken one step, on the written options.
#[test]
fn short_cuts_agree_with_one_step_of_the_definitions() {
    let job = Job::with_threads(1);
    let store = Store::new(&job).unwrap();
    let mut calculator = Calculator::new(&store, &job);
    let mut games = calculator.born_by(3).unwrap();
    let mut interpreter = Interpreter::default();
    let mut ask = |expression: &str, game: Value| {
        interpreter.assign("g", Object::Game(game));
        interpreter.run(expression, &mut calculator, &mut NoRulesets).unwrap().unwrap().object
    };
    for simple in ["^3*", "^^*2", "v4*3", "5/8^*", "-3v", "*5", "-11/16", "7"] {
        games.push(ask(simple, Value::ZERO).game().unwrap());
    }
    let mut builder = Calculator::new(&store, &job);
    for game in games.into_iter().skip(1) {
        let options = store.canonical_options(game).unwrap();
        let mut mapped = |expression: &str| {
            let mut result = |&option: &Value| ask(expression, option).game().unwrap();
            options.each_ref().map(|side| side.iter().map(&mut result).collect::<Options>())
        };
        let mut companions = mapped("companion(g)");
        for player in Player::BOTH.into_iter().filter(|&player| store.wins_second(game, player)) {
            companions[player].push(Value::ZERO);
        }
        assert_eq!(ask("companion(g)", game), Object::Game(builder.game(companions).unwrap()));

        let mut followers = BTreeSet::from([game]);
        let mut all_even = true;
        let mut all_odd = true;
        for &option in options.iter().flatten() {
            let Object::Set(below) = ask("followers(g)", option) else { panic!("not a set") };
            followers.extend(below);
            all_even &= ask("is_even(g)", option) == Object::Truth(true);
            all_odd &= ask("is_odd(g)", option) == Object::Truth(true);
        }
        let Object::Set(listed) = ask("followers(g)", game) else { panic!("not a set") };
        assert_eq!(BTreeSet::from_iter(listed), followers);
        let counted = format!("follower_count(g) == {}", followers.len());
        assert_eq!(ask(&counted, game), Object::Truth(true));
        assert_eq!(ask("is_odd(g)", game), Object::Truth(all_even));
        assert_eq!(ask("is_even(g)", game), Object::Truth(all_odd));
    }
}
