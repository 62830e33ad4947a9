//! The calculator against the definitions, and the laws that values obey.

use std::collections::BTreeSet;
use std::time::Duration;

use hissho_job::{Job, Limits};
use hissho_text::Fault;
use hissho_values::{Calculator, Dyadic, Interpreter, Object, Options, Player, Store, Value};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::NoRulesets;
use crate::definitions::{Graph, Tree};

fn trees(depth: u32, least_options: usize) -> impl Strategy<Value = Tree> {
    Just(Tree::default()).prop_recursive(depth, 60, 3, move |inner| {
        [vec(inner.clone(), least_options..3), vec(inner, least_options..3)].prop_map(Tree)
    })
}

/// Sums of the kinds of value that have their own notation or their own fast path.
fn expressions() -> impl Strategy<Value = String> {
    let atoms = [
        "0",
        "1",
        "-2",
        "3/4",
        "*",
        "*2",
        "*7",
        "^",
        "v3*",
        "^<2>",
        "v<3>",
        "^[3]",
        "Tiny(1)",
        "Miny(1/2)",
        "(+-1)",
        "{2|1/2}",
    ];
    prop::sample::select(atoms.to_vec()).prop_map(String::from).prop_recursive(3, 8, 2, |inner| {
        (inner.clone(), inner, 0..4).prop_map(|(a, b, form)| match form {
            0 => format!("({a} + {b})"),
            1 => format!("{{{a}|{b}}}"),
            2 => format!("{{{a},{b}|-({b})}}"),
            _ => format!("{{0||0|{a} - {b}}}"),
        })
    })
}

/// Values that can dominate a nimber or reverse through one.
fn near_nimbers() -> impl Strategy<Value = &'static str> {
    let texts = [
        "^",
        "v",
        "^*",
        "v*12",
        "^*20",
        "^<2>",
        "{0|*11}",
        "{*10|0}",
        "{*9,*|*13}",
        "+-1",
        "1*12",
        "-1",
        "{*15|-1}",
    ];
    prop::sample::select(texts.to_vec())
}

fn with_calculator(test: impl FnOnce(&mut Calculator)) {
    let job = Job::new(Limits { memory: Some(1 << 30), ..Default::default() });
    test(&mut Calculator::new(&Store::new(&job).unwrap(), &job));
}

fn read(text: &str, calculator: &mut Calculator) -> Value {
    match Interpreter::default()
        .run(text, calculator, &mut NoRulesets)
        .map(|answer| answer.unwrap().object)
    {
        Ok(Object::Game(value)) => value,
        other => panic!("{text} gives {other:?}"),
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1000))]

    #[test]
    fn a_value_is_the_canonical_form_of_its_tree(tree in prop_oneof![trees(5, 0), trees(4, 1)]) {
        with_calculator(|calculator| {
            let value = tree.value(calculator);
            let mut graph = Graph::default();
            let form = graph.add_tree(&tree);
            graph.assert_canonical(form, value, calculator.store());
            assert_eq!(calculator.birthday(value), Ok(Tree::of(value, calculator.store()).height()));
            assert_eq!(calculator.store().wins_second(value, Player::Left), Tree::default().at_most(&tree));
        });
    }

    #[test]
    fn order_and_sums_follow_their_definitions(one in trees(3, 0), other in trees(3, 1)) {
        with_calculator(|calculator| {
            let g = one.value(calculator);
            let h = other.value(calculator);
            assert_eq!(calculator.at_most(g, h), Ok(one.at_most(&other)));
            assert_eq!(calculator.add(g, h), Ok(one.plus(&other).value(calculator)));
        });
    }

    #[test]
    fn values_form_an_ordered_group(texts in [expressions(), expressions(), expressions()]) {
        with_calculator(|calculator| {
            let [g, h, k] = texts.map(|text| read(&text, calculator));
            let gh = calculator.add(g, h).unwrap();
            let hk = calculator.add(h, k).unwrap();
            let gk = calculator.add(g, k).unwrap();
            assert_eq!(calculator.add(gh, k), calculator.add(g, hk));
            assert_eq!(calculator.subtract(gh, h), Ok(g));
            assert_eq!(calculator.compare(gk, hk), calculator.compare(g, h));
            let difference = calculator.subtract(h, g).unwrap();
            assert_eq!(calculator.at_most(g, h), Ok(calculator.store().wins_second(difference, Player::Left)));
            if calculator.at_most(g, h).unwrap() && calculator.at_most(h, k).unwrap() {
                assert_eq!(calculator.at_most(g, k), Ok(true));
            }
        });
    }

    #[test]
    fn whatever_is_printed_reads_back_and_is_the_same_in_a_fresh_store(text in expressions(), tree in trees(4, 0)) {
        with_calculator(|calculator| {
            for value in [tree.value(calculator), read(&text, calculator)] {
                let printed = calculator.text(value).unwrap();
                assert_eq!(printed.length(), printed.to_string().len() as u64);
                assert_eq!(read(&printed.to_string(), calculator), value);
                with_calculator(|fresh| {
                    let again = read(&printed.to_string(), fresh);
                    assert_eq!(fresh.text(again).unwrap().to_string(), printed.to_string());
                });
            }
        });
    }

    #[test]
    fn cooling_is_linear_and_traces_the_thermograph(texts in [expressions(), expressions()], eighths in 0i128..24) {
        with_calculator(|calculator| {
            let [g, h] = texts.map(|text| read(&text, calculator));
            let sum = calculator.add(g, h).unwrap();
            let tax = Dyadic::new(eighths, 3).unwrap();
            let [cooled_g, cooled_h, cooled_sum] = [g, h, sum].map(|value| calculator.cool(value, tax).unwrap());
            assert_eq!(calculator.add(cooled_g, cooled_h), Ok(cooled_sum));
            let graph = calculator.thermograph(sum).unwrap();
            for player in Player::BOTH {
                for (stop, temperature) in graph.wall(player) {
                    let cooled = calculator.cool(sum, temperature).unwrap();
                    assert_eq!(calculator.store().stop(cooled, player), stop);
                }
            }
        });
    }

    #[test]
    fn the_reduced_form_ignores_exactly_the_infinitesimals(text in expressions(), small in trees(3, 1)) {
        with_calculator(|calculator| {
            let g = read(&text, calculator);
            let small = small.value(calculator);
            let reduced = calculator.reduced(g).unwrap();
            let nudged = calculator.add(g, small).unwrap();
            assert_eq!(calculator.reduced(nudged), Ok(reduced));
            let error = calculator.subtract(g, reduced).unwrap();
            assert_eq!(Player::BOTH.map(|player| calculator.store().stop(error, player)), [Dyadic::ZERO; 2]);
        });
    }

    #[test]
    fn atomic_weights_add_and_two_ahead_wins(one in trees(5, 1), other in trees(3, 1), ups in -3i64..4) {
        with_calculator(|calculator| {
            let g = one.value(calculator);
            let h = other.value(calculator);
            let up = read("^", calculator);
            let lead = calculator.multiply(ups, up).unwrap();
            let h = calculator.add(h, lead).unwrap();
            let sum = calculator.add(g, h).unwrap();
            let [g_weight, h_weight, weight] = [g, h, sum].map(|value| calculator.atomic_weight(value).unwrap().unwrap());
            assert_eq!(calculator.add(g_weight, h_weight), Ok(weight));
            let two = read("2", calculator);
            if calculator.at_most(two, weight).unwrap() {
                assert!(calculator.store().wins_second(sum, Player::Left));
            }
        });
    }

    #[test]
    fn a_remote_star_compares_by_the_definition(tree in trees(4, 1), ups in -2..3, star in 0..12) {
        with_calculator(|calculator| {
            let g = tree.value(calculator);
            let remote = read(&format!("{ups} * ^ + *{star}"), calculator);
            let mut graph = Graph::default();
            let g_node = graph.add_tree(&tree);
            let remote_node = graph.add(remote, calculator.store());
            assert_eq!(calculator.at_most(g, remote), Ok(graph.at_most(g_node, remote_node)));
            assert_eq!(calculator.at_most(remote, g), Ok(graph.at_most(remote_node, g_node)));
        });
    }

    /// Sets of nimbers take shortcuts of their own.
    #[test]
    fn a_form_with_many_nimbers_is_simplified(
        gaps in [vec(0u32..24, 0..4), vec(0u32..24, 0..4)],
        ends in [0u32..24, 0u32..24],
        is_symmetric in any::<bool>(),
        extras in [vec(near_nimbers(), 0..3), vec(near_nimbers(), 0..3)],
    ) {
        with_calculator(|calculator| {
            let store = calculator.store();
            let options = Player::BOTH.map(|player| {
                let model = if is_symmetric { Player::Left } else { player };
                let stars = (0..ends[model]).filter(|star| !gaps[model].contains(star));
                let mut side: Options = stars.map(|star| store.nimber(star).unwrap()).collect();
                side.extend(extras[player].iter().map(|text| read(text, calculator)));
                side
            });
            let value = calculator.game(options.clone()).unwrap();
            let mut graph = Graph::default();
            let form = options.map(|side| side.iter().map(|&option| graph.add(option, store)).collect());
            let form = graph.push(form);
            graph.assert_canonical(form, value, store);
        });
    }

    /// A sum in an expression puts its simple terms aside, and many ups are added apart from their number.
    #[test]
    fn a_long_sum_is_its_terms_added_one_by_one(terms in vec(expressions(), 1..4), ups in 15..20) {
        with_calculator(|calculator| {
            let mut expected = read("3/2", calculator);
            for term in terms.iter().map(String::as_str).chain(std::iter::repeat_n("^", ups as usize)) {
                let term = read(term, calculator);
                expected = calculator.add(expected, term).unwrap();
            }
            assert_eq!(read(&format!("3/2^{ups} + {}", terms.join(" + ")), calculator), expected);
        });
    }

    /// Uptimals are printed before other games, and among themselves by their digits.
    #[test]
    fn every_uptimal_is_recognised(digits in [vec(-2..3, 4), vec(-2..3, 4)], star in 0..3) {
        with_calculator(|calculator| {
            let uptimal = |digits: &[i32]| {
                let terms = (1..).zip(digits).map(|(power, digit)| format!(" + ({digit}) * ^<{power}>"));
                format!("1 + *{star}{}", String::from_iter(terms))
            };
            let mut digits = digits.map(|mut digits| {
                while digits.pop_if(|digit| *digit == 0).is_some() {}
                digits
            });
            digits.sort();
            let texts = [&uptimal(&digits[0]), &uptimal(&digits[1]), "{-9|-10}"];
            let expected = texts.map(|text| read(text, calculator));
            let mut sorted = [expected[2], expected[1], expected[0]];
            calculator.sort_for_printing(&mut sorted).unwrap();
            assert_eq!(sorted, expected);
        });
    }

    #[test]
    fn no_text_panics_the_interpreter(text in "[-+*^v{}|,()0-9/.:<>=;' \\[\\]x↑½]{0,14}") {
        let job = Job::new(Limits { memory: Some(1 << 28), time: Some(Duration::from_millis(50)), threads: None });
        let store = Store::new(&job).unwrap();
        let mut calculator = Calculator::new(&store, &job);
        if let Err(Fault::Input(error)) = Interpreter::default().run(&text, &mut calculator, &mut NoRulesets) {
            prop_assert!(error.place.is_some_and(|place| place.text.get(place.span).is_some()));
        }
    }
}

#[test]
fn days_0_to_3_bear_1_4_22_and_1474_values() {
    with_calculator(|calculator| {
        let mut born = BTreeSet::from([Value::ZERO]);
        for expected in [4, 22, 1474] {
            let mut antichains = vec![Options::new()];
            for &value in &born {
                let confused = |chain: &&Options| {
                    chain.iter().all(|&other| calculator.compare(value, other).unwrap().is_none())
                };
                let longer: Vec<Options> = antichains
                    .iter()
                    .filter(confused)
                    .map(|chain| chain.iter().copied().chain([value]).collect())
                    .collect();
                antichains.extend(longer);
            }
            let forms = antichains
                .iter()
                .flat_map(|left| antichains.iter().map(move |right| [left.clone(), right.clone()]));
            born = forms.map(|form| calculator.game(form).unwrap()).collect();
            assert_eq!(born.len(), expected);
        }
        for value in born {
            let printed = calculator.text(value).unwrap().to_string();
            assert_eq!(read(&printed, calculator), value);
        }
    });
}
