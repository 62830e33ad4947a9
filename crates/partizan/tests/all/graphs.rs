//! Col, Snort and Hackenbush on graphs, and partizan subtraction: how they are read, and their values.

use hissho_job::Job;
use hissho_partizan::{Parts, Play, Position, Tables};
use hissho_values::{Calculator, Store};
use proptest::prelude::*;

use crate::search::compare_with_minimax;
use crate::shared::check_a_position;

type Edges = Vec<(usize, usize, char)>;

fn edges(vertices: usize) -> impl Strategy<Value = Edges> {
    let color = prop::sample::select(vec!['l', 'r', 'e']);
    prop::collection::vec((0..vertices, 0..vertices, color), 0..10)
}

fn coloring(letters: &str, edges: &Edges) -> String {
    let edges = edges.iter().filter(|(one, other, _)| one != other);
    let words = Vec::from_iter(edges.map(|(one, other, _)| format!("{one}-{other}")));
    format!("{letters};{}", words.join(" "))
}

fn bush(edges: &Edges) -> String {
    edges.iter().map(|(one, other, color)| format!(" {one}-{other}{color}")).collect()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn graphs_agree_with_plain_recursion(letters in "(\\.|\\.|\\.|L|R|#){7}", links in edges(7), branches in edges(5)) {
        let texts = [
            ("col", coloring(&letters, &links)),
            ("snort", coloring(&letters, &links)),
            ("hackenbush", format!("0-1e{}", bush(&branches))),
        ];
        for (ruleset, text) in texts {
            let position = Position::parse(ruleset, &text).unwrap();
            check_a_position(&position, 2);
            for play in [Play::Normal, Play::Misere] {
                compare_with_minimax(&position, play);
            }
        }
    }

    #[test]
    fn isomorphic_trees_are_one_part(
        parents in prop::collection::vec(any::<prop::sample::Index>(), 15),
        numbers in Just(Vec::from_iter(0..16_usize)).prop_shuffle(),
    ) {
        let tree = |name: &dyn Fn(usize) -> usize| {
            let edges = (1..).zip(&parents).map(|(child, parent)| (name(child), name(parent.index(child)), 'e'));
            Position::parse("snort", &coloring(&".".repeat(16), &edges.collect())).unwrap()
        };
        let one = tree(&|vertex| vertex);
        let mut parts = Parts::new(&one, &Job::with_threads(1)).unwrap();
        prop_assert_eq!(parts.split(&one).unwrap(), parts.split(&tree(&|vertex| numbers[vertex])).unwrap());
    }
}

#[test]
fn each_spelling_has_one_plain_form() {
    for (ruleset, typed, plain) in [
        ("snort", "0-1, 2 - 1\r\n1-0\n", "...;0-1 1-2"),
        ("snort", "ｘ．ｏ；０－１", "L.R;0-1"),
        ("snort", "..;", "..;"),
        ("snort", "x;.;o", "x.o"),
        ("col", "DQc\n", ".....;0-2 0-4 1-3 3-4"),
        ("col", ">>graph6<<Bg", "...;0-1 1-2"),
        ("col", "?", ";"),
        ("hackenbush", "LRLRLRLRLRLRLR", "lrlrlrlrlrlrlr"),
        ("hackenbush", "2-1R,0-1b 7-8g", "0-1l 1-2r"),
        ("hackenbush", ">>graph6<<Bw", "0-1e 0-2e 1-2e"),
        ("partizan-subtraction", " {3, 1}; ; 6\n", "1,3;;6"),
    ] {
        assert_eq!(Position::parse(ruleset, typed).unwrap().to_string(), plain);
    }
    for (ruleset, typed, cause) in [
        ("snort", "..;1-2", "2 vertices"),
        ("snort", "0-0", "different"),
        ("snort", "0-1-2", "no more"),
        ("snort", "0 1\n1 2", "expected an edge"),
        ("snort", "0-99999999999999999999", "32,768"),
        ("snort", "L R;0-1", "a vertex is"),
        ("snort", "DQ", "2 characters"),
        ("snort", "DQc\nDQc", "one graph a line"),
        ("snort", ":Fa@x^", "only graph6"),
        ("snort", "Lxxxxxxxxxxxxx", "may be"),
        ("hackenbush", "0-1", "its colour"),
        ("hackenbush", "1-2l", "ground"),
        ("hackenbush", "l r", "no spaces"),
        ("partizan-subtraction", "0;1;5", "from 1"),
        ("partizan-subtraction", "1;2", "the heap"),
        ("partizan-subtraction", "1;2;1000001", "1,000,000"),
    ] {
        let message = Position::parse(ruleset, typed).unwrap_err().message;
        assert!(message.contains(cause), "{typed}: {message}");
    }
}

#[test]
fn values_that_other_programs_give() {
    let job = Job::with_threads(1);
    let store = Store::new(&job).unwrap();
    for (ruleset, text, expected) in [
        ("col", "L.L.R.L.L.;0-1 1-2 2-3 3-4 4-5 5-6 6-7 7-8 8-9", "7/8"),
        ("col", "x....", "-1/2"),
        ("col", "IheA@GUAo", "0"),
        ("snort", ".....", "+-{1,{3|0}}"),
        ("snort", "0-1 1-2 2-3 2-4", "+-{3|2}"),
        ("snort", "x..|...|..o", "+-1"),
        ("hackenbush", "lrlrrllr", "77/128"),
        ("hackenbush", "0-1e 1-2e 2-3e 3-1e", "*2"),
        ("hackenbush", "0-1l 0-2l 1-3r 2-3r 3-4r", "1/2"),
        ("fission", "..x.|....|..x.|....", "-2"),
        ("fission", "#...|.x..|....|...#", "*"),
        ("partizan-subtraction", "1,2;1,3;6", "^^"),
        ("partizan-subtraction", "1,3;2,4;8", "1/2"),
    ] {
        let position = Position::parse(ruleset, text).unwrap();
        let value = position.value(&mut Tables::default(), &store, &job).unwrap();
        let found = Calculator::new(&store, &job).text(value).unwrap().to_string();
        assert_eq!(found, expected, "{position:?}");
    }
}
