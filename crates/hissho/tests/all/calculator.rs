//! The calculator's language. Values that are not plain from the definitions are CGSuite's.

use hissho::{ErrorKind, Job, cgt};

fn eval(text: &str) -> hissho::Result<cgt::Evaluation> {
    let job = Job::default();
    cgt::Session::new(&job)?.eval(text, &job)
}

#[test]
fn expressions_and_their_values() {
    let cases = [
        ("{1,2|0||0}", "Miny(2)"),
        ("{7|{6|{5|{4|{3|{2|1}}}}}}", "{7||6|{5||||4|||3||2|1}}"),
        ("+-1+-2+-3+-4", "+-{10|8||6|4|||4|2||0|-2}"),
        ("3+-1", "{4|2}"),
        ("3 + -1", "2"),
        ("+-1/2", "+-1/2"),
        ("-1^", "-1^"),
        ("0-1^", "-1v"),
        ("1*2", "1*2"),
        ("3 * 2", "6"),
        ("3*^", "^3"),
        ("3**", "*"),
        ("3*1/2", "3/2"),
        ("3*{1|0}", "{2|1}"),
        ("2 ^ 3", "8"),
        ("2 ^ -1/2", "1/4"),
        ("(4)/2/2", "1"),
        ("1/3 + 1/6", "1/2"),
        ("-7 % 4", "1"),
        ("**(2)", "0"),
        ("1/½", "2"),
        ("8 /\n2/2", "2"),
        ("2 ^ +4/2", "8"),
        ("0.1", "1/10"),
        ("^*(1 + 2)", "^*3"),
        ("1½ + ⇑∗ − ↓", "3/2^3*"),
        ("｛１｜０｝", "{1|0}"),
        ("1:-1", "1/2"),
        ("*:1", "^*"),
        ("0:1", "1"),
        ("'{-1|1}':1", "1/2"),
        ("^.Pow(3)", "^<3>"),
        ("-^.PowTo(2) + *", "v[2]*"),
        ("Miny(1) - 1", "-1Miny(1)"),
        ("^ > 0", "true"),
        ("^* <> 0", "true"),
        ("{1|0} |> 1/3", "true"),
        ("1/2 <| 1/3", "false"),
        ("g := {3||2|1}; h = g + g // twice\n; mean(h)", "9/2"),
        ("{3||2|1}.Temperature", "3/4"),
        ("temperature(-1/2)", "-1/2"),
        (
            "thermograph({4||2|0})",
            "mean 5/2, temperature 3/2; left wall (4, 0) (5/2, 3/2); right wall (2, 0) (2, 1) (5/2, 3/2)",
        ),
        ("cool({3||2*|1*}, 3/4)", "9/4*"),
        ("*2 Heat 2", "+-{2,{4|0}}"),
        ("overheat(1/2, 1, 1)", "{1|0}"),
        ("atomic_weight({^^|v})", "1/2"),
        ("atomic_weight({0|^*})", "2"),
        ("atomic_weight(Tiny(1) + ^)", "1"),
        ("reduced({{2|0},1*|*})", "{1|0}"),
        ("birthday(73/16v9*8)", "27"),
        ("incentives(^)", "{^*}"),
        ("left_incentives(3/4)", "{-1/4}"),
        ("{left_options(*3)|0}", "^*"),
        ("^*.OutcomeClass", "N"),
        ("tiles(\"LoRL\") + toads-and-frogs('tt..f')", "3/2"),
    ];
    for (text, value) in cases {
        assert_eq!(
            eval(text).map(|found| found.value.to_string()).map_err(|error| error.to_string()),
            Ok(value.to_owned()),
            "{text}"
        );
    }
}

/// Any of these would run out of memory if it were expanded into a tree.
#[test]
fn huge_simple_values_stay_small() {
    let cases = [
        ("{2147483647|0}", "{2147483647|0}"),
        ("temperature({999999999999999999|0})", "999999999999999999/2"),
        ("*2000000000 + *1", "*2000000001"),
        ("1000000000 * ^ + ^100000*", "^1000100000*"),
        ("{0|^2000000000}", "^2000000001*"),
        ("{1|*2000000000}", "{1|*2000000000}"),
        ("*2000000000 < {0|Tiny(1)}", "true"),
        ("birthday(^2000000000)", "2000000001"),
    ];
    for (text, value) in cases {
        let mut limits = hissho::Limits::default();
        limits.memory = Some(1 << 20);
        let job = Job::new(limits);
        assert_eq!(
            cgt::Session::new(&job).unwrap().eval(text, &job).unwrap().value.to_string(),
            value
        );
    }
}

#[test]
fn faults_are_named_and_pointed_at() {
    let cases = [
        ("{1|0", "closing brace", ""),
        ("{1|0}}", "closes nothing", "}"),
        ("{3|2|1}", "ambiguous", "|"),
        ("1*-1", "ambiguous", "1*-"),
        ("2^2", "ambiguous", "2^2"),
        ("½2", "expected an operator", "2"),
        ("2*3*4", "ambiguous", "2*3*"),
        ("{1/3|0}", "not dyadic", "{1/3|0}"),
        ("1 + 1/0", "division by zero", "1/0"),
        ("^^2", "single arrow", "^^2"),
        ("temprature(1)", "did you mean `temperature`", "temprature"),
        ("cool(1)", "takes 2 arguments", "cool(1)"),
        ("cool(1, -1)", "above -1", "cool(1, -1)"),
        ("^ * ^", "multiplied by an integer", "^ * ^"),
        ("v.Pow(2)", "{0|H}", "v.Pow(2)"),
        ("atomic_weight({1|^3||^})", "atomic weight", "atomic_weight({1|^3||^})"),
        ("a := 1\nb := 2", "separated by `;`", "b"),
        ("v := 1", "means down", "v"),
        ("tiles('LoQ')", "`Q` cannot stand in row 1, column 3", "Q"),
    ];
    for (text, reason, part) in cases {
        let error = eval(text).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Input && error.to_string().contains(reason),
            "{text}: {error}"
        );
        assert_eq!(error.place().map(|(text, span)| &text[span]), Some(part), "{text}");
    }
}

#[test]
fn what_is_past_a_limit_is_refused_and_never_wraps() {
    let deep = "(".repeat(100_001);
    let finest = "1/4611686018427387904";
    let cases = [
        "9223372036854775807 + 1",
        "{9223372036854775807|}",
        &format!("{{0|{finest}}}"),
        &format!("mean({{{finest}|0}})"),
        "2 ^ 200",
        "^2147483647 + ^",
        "*2147483648",
        &deep,
    ];
    for text in cases {
        assert_eq!(eval(text).unwrap_err().kind(), ErrorKind::Limit, "{text}");
    }
}

#[test]
fn a_reading_that_differs_from_cgsuite_is_noted() {
    for (text, noted) in [
        ("2*3", true),
        ("2^3", true),
        ("1* + 1", true),
        ("-1.Temperature", true),
        ("3/4 ^ 2", true),
        ("^ * 2", true),
        ("2 * 3", false),
        ("{1*|^3}", false),
    ] {
        assert_eq!(!eval(text).unwrap().notes.is_empty(), noted, "{text}");
    }
}

#[test]
fn deep_values_do_not_overflow_the_stack() {
    let depth = 20_000;
    let tower = (1..=depth).rev().map(|step| format!("{{{step}|")).collect::<String>()
        + "0"
        + &"}".repeat(depth);
    assert_eq!(
        eval(&format!("g := {tower}; left_stop(-(g + 1/2) - 1)")).unwrap().value.to_string(),
        "-40001/2"
    );
    assert_eq!(
        eval(&format!("{} == {tower}", eval(&tower).unwrap().value)).unwrap().value.to_string(),
        "true"
    );
}

#[test]
fn an_enormous_text_is_measured_without_being_written() {
    assert_eq!(eval("heat(*70, 1)").unwrap().value.length(), u64::MAX);
}
