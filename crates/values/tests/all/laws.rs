//! The calculator against the definitions, and the laws that values obey.

use std::collections::{BTreeSet, HashMap};

use hissho_job::Job;
use hissho_text::Fault;
use hissho_values::{
    Calculator, Dyadic, Interpreter, Object, Options, Player, Rulesets, Store, Value,
};
use proptest::prelude::*;

/// A game as a bare tree.
#[derive(Clone, Debug)]
struct Tree([Vec<Tree>; 2]);

impl Tree {
    fn at_most(&self, other: &Tree) -> bool {
        !self.0[0].iter().any(|left| other.at_most(left))
            && !other.0[1].iter().any(|right| right.at_most(self))
    }

    fn equals(&self, other: &Tree) -> bool {
        self.at_most(other) && other.at_most(self)
    }

    fn plus(&self, other: &Tree) -> Tree {
        Tree([0, 1].map(|side| {
            self.0[side]
                .iter()
                .map(|own| own.plus(other))
                .chain(other.0[side].iter().map(|own| self.plus(own)))
                .collect()
        }))
    }

    fn height(&self) -> i128 {
        self.0.iter().flatten().map(|option| option.height() + 1).max().unwrap_or(0)
    }

    fn is_canonical(&self) -> bool {
        let better = |side: usize, one: &Tree, other: &Tree| {
            if side == 0 { other.at_most(one) } else { one.at_most(other) }
        };
        self.0.iter().enumerate().all(|(side, options)| {
            options.iter().all(|option| {
                option.is_canonical()
                    && options.iter().filter(|other| better(side, other, option)).count() == 1
                    && !option.0[1 - side].iter().any(|reply| better(1 - side, reply, self))
            })
        })
    }

    fn value(&self, calculator: &mut Calculator) -> Value {
        let options = self
            .0
            .each_ref()
            .map(|side| side.iter().map(|option| option.value(calculator)).collect());
        calculator.game(options).unwrap()
    }

    fn of(value: Value, store: &Store) -> Tree {
        Tree(
            store
                .canonical_options(value)
                .unwrap()
                .map(|side| side.into_iter().map(|option| Tree::of(option, store)).collect()),
        )
    }
}

fn trees(depth: u32, least_options: usize) -> impl Strategy<Value = Tree> {
    Just(Tree([vec![], vec![]])).prop_recursive(depth, 60, 3, move |inner| {
        [
            prop::collection::vec(inner.clone(), least_options..3),
            prop::collection::vec(inner, least_options..3),
        ]
        .prop_map(Tree)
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

/// Games that share their subpositions, compared by the definition alone.
#[derive(Default)]
struct Graph {
    options: Vec<[Vec<usize>; 2]>,
    nodes: HashMap<Value, usize>,
    comparisons: HashMap<(usize, usize), bool>,
}

impl Graph {
    fn push(&mut self, options: [Vec<usize>; 2]) -> usize {
        self.options.push(options);
        self.options.len() - 1
    }

    fn add(&mut self, value: Value, store: &Store) -> usize {
        if let Some(&node) = self.nodes.get(&value) {
            return node;
        }
        let options = store.canonical_options(value).unwrap();
        let options =
            options.map(|side| side.iter().map(|&option| self.add(option, store)).collect());
        let node = self.push(options);
        self.nodes.insert(value, node);
        node
    }

    fn at_most(&mut self, low: usize, high: usize) -> bool {
        if let Some(&known) = self.comparisons.get(&(low, high)) {
            return known;
        }
        let lefts = self.options[low][Player::Left].clone();
        let rights = self.options[high][Player::Right].clone();
        let holds = !lefts.into_iter().any(|left| self.at_most(high, left))
            && !rights.into_iter().any(|right| self.at_most(right, low));
        self.comparisons.insert((low, high), holds);
        holds
    }

    fn prefers(&mut self, player: Player, one: usize, other: usize) -> bool {
        match player {
            Player::Left => self.at_most(other, one),
            Player::Right => self.at_most(one, other),
        }
    }
}

struct NoRulesets;

impl Rulesets for NoRulesets {
    fn names(&self) -> Vec<&'static str> {
        Vec::new()
    }
    fn value(&mut self, _: &str, _: &str) -> Result<Value, Fault> {
        unreachable!()
    }
    fn push_term(&mut self, _: &str, _: &str, _: bool) -> Result<(), Fault> {
        unreachable!()
    }
    fn outcome(&mut self, _: usize, _: Value) -> Result<hissho_values::Outcome, Fault> {
        unreachable!()
    }
}

fn with_calculator(test: impl FnOnce(&mut Calculator)) {
    let job = Job::new(hissho_job::Limits { memory: Some(1 << 30), ..Default::default() });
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
        with_calculator(|c| {
            let value = tree.value(c);
            let canonical = Tree::of(value, c.store());
            assert!(canonical.equals(&tree) && canonical.is_canonical());
            assert_eq!(c.birthday(value), Ok(canonical.height()));
            assert_eq!(c.store().wins_second(value, Player::Left), Tree([vec![], vec![]]).at_most(&tree));
        });
    }

    #[test]
    fn order_and_sums_follow_their_definitions(one in trees(3, 0), other in trees(3, 1)) {
        with_calculator(|c| {
            let g = one.value(c);
            let h = other.value(c);
            assert_eq!(c.at_most(g, h), Ok(one.at_most(&other)));
            assert_eq!(c.add(g, h), Ok(one.plus(&other).value(c)));
        });
    }

    #[test]
    fn values_form_an_ordered_group(texts in [expressions(), expressions(), expressions()]) {
        with_calculator(|c| {
            let [g, h, k] = texts.map(|text| read(&text, c));
            let gh = c.add(g, h).unwrap();
            let hk = c.add(h, k).unwrap();
            let gk = c.add(g, k).unwrap();
            assert_eq!(c.add(gh, k), c.add(g, hk));
            assert_eq!(c.subtract(gh, h), Ok(g));
            assert_eq!(c.compare(gk, hk), c.compare(g, h));
            let difference = c.subtract(h, g).unwrap();
            assert_eq!(c.at_most(g, h), Ok(c.store().wins_second(difference, Player::Left)));
            assert!(c.at_most(g, k).unwrap() || !(c.at_most(g, h).unwrap() && c.at_most(h, k).unwrap()));
        });
    }

    #[test]
    fn whatever_is_printed_reads_back_and_is_the_same_in_a_fresh_store(text in expressions(), tree in trees(4, 0)) {
        with_calculator(|c| {
            for value in [tree.value(c), read(&text, c)] {
                let printed = c.text(value).unwrap();
                assert_eq!(printed.length(), printed.to_string().len() as u64);
                assert_eq!(read(&printed.to_string(), c), value);
                with_calculator(|fresh| {
                    let again = read(&printed.to_string(), fresh);
                    assert_eq!(fresh.text(again).unwrap().to_string(), printed.to_string());
                });
            }
        });
    }

    #[test]
    fn cooling_is_linear_and_traces_the_thermograph(texts in [expressions(), expressions()], eighths in 0..24) {
        with_calculator(|c| {
            let ([g, h], tax) = (texts.map(|text| read(&text, c)), read(&format!("{eighths}/8"), c));
            let sum = c.add(g, h).unwrap();
            let tax = c.store().to_number(tax).unwrap();
            let [cooled_g, cooled_h, cooled_sum] = [g, h, sum].map(|value| c.cool(value, tax).unwrap());
            assert_eq!(c.add(cooled_g, cooled_h), Ok(cooled_sum));
            let graph = c.thermograph(sum).unwrap();
            for player in Player::BOTH {
                for (stop, temperature) in graph.wall(player) {
                    let cooled = c.cool(sum, temperature).unwrap();
                    assert_eq!(c.store().stop(cooled, player), stop);
                }
            }
        });
    }

    #[test]
    fn the_reduced_form_ignores_exactly_the_infinitesimals(text in expressions(), small in trees(3, 1)) {
        with_calculator(|c| {
            let g = read(&text, c);
            let small = small.value(c);
            let reduced = c.reduced(g).unwrap();
            let nudged = c.add(g, small).unwrap();
            assert_eq!(c.reduced(nudged), Ok(reduced));
            let error = c.subtract(g, reduced).unwrap();
            assert_eq!(Player::BOTH.map(|player| c.store().stop(error, player)), [Dyadic::ZERO; 2]);
        });
    }

    #[test]
    fn atomic_weights_add_and_two_ahead_wins(one in trees(5, 1), other in trees(3, 1), ups in -3i64..4) {
        with_calculator(|c| {
            let g = one.value(c);
            let h = other.value(c);
            let up = read("^", c);
            let lead = c.multiply(ups, up).unwrap();
            let h = c.add(h, lead).unwrap();
            let sum = c.add(g, h).unwrap();
            let [wg, wh, ws] = [g, h, sum].map(|value| c.atomic_weight(value).unwrap().unwrap());
            assert_eq!(c.add(wg, wh), Ok(ws));
            let two = read("2", c);
            assert!(!c.at_most(two, ws).unwrap() || c.store().wins_second(sum, Player::Left));
        });
    }

    #[test]
    fn a_remote_star_compares_as_its_tree_does(tree in trees(4, 1), ups in -2..3, star in 0..12) {
        with_calculator(|c| {
            let g = tree.value(c);
            let remote = read(&format!("{ups} * ^ + *{star}"), c);
            let plain = Tree::of(remote, c.store());
            assert_eq!((c.at_most(g, remote), c.at_most(remote, g)), (Ok(tree.at_most(&plain)), Ok(plain.at_most(&tree))));
        });
    }

    /// Sets of nimbers take shortcuts of their own. A large nimber's tree is too large to walk,
    /// so the definitions are applied to a graph.
    #[test]
    fn a_form_with_many_nimbers_is_simplified(
        gaps in [prop::collection::vec(0u32..24, 0..4), prop::collection::vec(0u32..24, 0..4)],
        ends in [0u32..24, 0u32..24],
        is_symmetric in any::<bool>(),
        extras in [prop::collection::vec(near_nimbers(), 0..3), prop::collection::vec(near_nimbers(), 0..3)],
    ) {
        with_calculator(|c| {
            let store = c.store();
            let options = Player::BOTH.map(|player| {
                let model = if is_symmetric { Player::Left } else { player };
                let stars = (0..ends[model]).filter(|star| !gaps[model].contains(star));
                let mut side: Options = stars.map(|star| store.nimber(star).unwrap()).collect();
                side.extend(extras[player].iter().map(|text| read(text, c)));
                side
            });
            let value = c.game(options.clone()).unwrap();
            let mut graph = Graph::default();
            let form = options.map(|side| side.iter().map(|&option| graph.add(option, store)).collect());
            let form = graph.push(form);
            let canonical = graph.add(value, store);
            assert!(graph.at_most(form, canonical) && graph.at_most(canonical, form));
            for player in Player::BOTH {
                let side = graph.options[canonical][player].clone();
                for &option in &side {
                    let as_good = side.iter().filter(|&&other| graph.prefers(player, other, option));
                    assert_eq!(as_good.count(), 1, "an option is dominated");
                    for reply in graph.options[option][!player].clone() {
                        assert!(!graph.prefers(!player, reply, canonical), "an option is reversible");
                    }
                }
            }
        });
    }

    /// A sum in an expression puts its simple terms aside, and many ups are added apart from their number.
    #[test]
    fn a_long_sum_is_its_terms_added_one_by_one(terms in prop::collection::vec(expressions(), 1..4), ups in 15..20) {
        with_calculator(|c| {
            let mut expected = read("3/2", c);
            for term in terms.iter().map(String::as_str).chain(std::iter::repeat_n("^", ups as usize)) {
                let term = read(term, c);
                expected = c.add(expected, term).unwrap();
            }
            assert_eq!(read(&format!("3/2^{ups} + {}", terms.join(" + ")), c), expected);
        });
    }

    /// Uptimals are printed before other games, and among themselves by their digits.
    #[test]
    fn every_uptimal_is_recognised(digits in [prop::collection::vec(-2..3, 4), prop::collection::vec(-2..3, 4)], star in 0..3) {
        with_calculator(|c| {
            let uptimal = |digits: &[i32]| (1..).zip(digits).fold(format!("1 + *{star}"), |sum, (power, digit)| format!("{sum} + ({digit}) * ^<{power}>"));
            let mut digits = digits.map(|mut digits| {
                while digits.pop_if(|digit| *digit == 0).is_some() {}
                digits
            });
            digits.sort();
            let expected = [read(&uptimal(&digits[0]), c), read(&uptimal(&digits[1]), c), read("{-9|-10}", c)];
            let mut sorted = [expected[2], expected[1], expected[0]];
            c.sort_for_printing(&mut sorted).unwrap();
            assert_eq!(sorted, expected);
        });
    }

    #[test]
    fn no_text_panics_the_interpreter(text in "[-+*^v{}|,()0-9/.:<>=;' \\[\\]x↑½]{0,14}") {
        let job = Job::new(hissho_job::Limits { memory: Some(1 << 28), time: Some(std::time::Duration::from_millis(50)), threads: None });
        let store = Store::new(&job).unwrap();
        if let Err(Fault::Input(error)) = Interpreter::default().run(&text, &mut Calculator::new(&store, &job), &mut NoRulesets) {
            prop_assert!(error.place.is_some_and(|place| place.text.get(place.span).is_some()));
        }
    }
}

#[test]
fn days_0_to_3_bear_1_4_22_and_1474_values() {
    with_calculator(|c| {
        let mut born = BTreeSet::from([Value::ZERO]);
        for expected in [4, 22, 1474] {
            let mut antichains = vec![Options::new()];
            for &value in &born {
                let confused = |chain: &&Options| {
                    chain.iter().all(|&other| c.compare(value, other).unwrap().is_none())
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
            born = forms.map(|form| c.game(form).unwrap()).collect();
            assert_eq!(born.len(), expected);
        }
        for value in born {
            let printed = c.text(value).unwrap().to_string();
            assert_eq!(read(&printed, c), value);
        }
    });
}
