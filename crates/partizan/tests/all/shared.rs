//! The suite that every ruleset of the registry must pass. It names no ruleset: positions come from
//! each one's example and legend. The fast path (words, parts, symmetries, threads) is held to
//! recursion on whole positions.

use hashbrown::{HashMap, HashSet};
use hissho_job::Job;
use hissho_partizan::{Look, Position, Ruleset, Tables};
use hissho_values::{Calculator, Options, Player, Store, Value};
use proptest::prelude::*;

use crate::job_with;
use crate::random_boards::{largest_follower, picks, random_rows};

/// Plain recursion is tried only on positions with at most this many followers.
const MOST_FOLLOWERS: usize = 1000;
/// About so many squares are on a random board.
const SQUARES: usize = 14;

/// Values by recursion on whole positions, with no splitting and no symmetry.
struct Recursion<'a> {
    calculator: Calculator<'a>,
    job: &'a Job,
    known: HashMap<Position, Value>,
    most_followers: usize,
}

impl<'a> Recursion<'a> {
    fn new(store: &'a Store, job: &'a Job, most_followers: usize) -> Self {
        Self { calculator: Calculator::new(store, job), job, known: HashMap::new(), most_followers }
    }

    /// `None` if the position has too many followers.
    fn value(&mut self, position: &Position) -> Option<Value> {
        if let Some(&value) = self.known.get(position) {
            return Some(value);
        }
        if self.known.len() > self.most_followers {
            return None;
        }
        let left = self.option_values(position, Player::Left)?;
        let right = self.option_values(position, Player::Right)?;
        let value = self.calculator.game([left, right]).unwrap();
        self.known.insert(position.clone(), value);
        Some(value)
    }

    fn option_values(&mut self, from: &Position, player: Player) -> Option<Options> {
        let moves = from.moves(player, self.job).unwrap();
        let names: HashSet<&String> = moves.iter().map(|(name, _)| name).collect();
        assert_eq!(names.len(), moves.len(), "two moves of {from:?} have one name");
        moves.iter().map(|(_, next)| self.value(next)).collect()
    }

    /// Holds the engine's analysis of a position to this recursion, which must reach it.
    fn check(&mut self, position: &Position) {
        let expected = self.value(position).unwrap();
        let store = self.calculator.store();
        let mut calculator = Calculator::new(store, self.job);
        let analysis = position.analyze(&mut Tables::default(), &mut calculator, self.job).unwrap();
        assert_eq!(analysis.value, expected, "{position:?}");
        for (player, choices) in Player::BOTH.into_iter().zip(&analysis.moves) {
            let can_win = choices.iter().any(|choice| choice.winning);
            assert_eq!(can_win, !store.wins_second(expected, !player), "{position:?}");
            for (place, choice) in choices.iter().enumerate() {
                assert_eq!(choice.value, self.known[&choice.position], "{position:?}");
                let read_back = position.ruleset().parse(&choice.position.to_string());
                assert_eq!(read_back.as_ref(), Ok(&choice.position));
                for later in choices[place..].iter().filter(|later| later.value != choice.value) {
                    assert!(!calculator.prefers(player, later.value, choice.value).unwrap());
                }
            }
        }
    }
}

/// Holds the analysis of a position to plain recursion, however long that takes.
pub(crate) fn check_a_position(position: &Position, threads: usize) {
    let job = job_with(threads, 1 << 30);
    let store = Store::new(&job).unwrap();
    Recursion::new(&store, &job, usize::MAX).check(position);
}

/// Plays from `start` until the position is small enough for plain recursion, and checks it there.
fn check_a_follower(start: Position, picks: &[usize], threads: usize) {
    let job = job_with(threads, 1 << 30);
    let store = Store::new(&job).unwrap();
    let mut recursion = Recursion::new(&store, &job, MOST_FOLLOWERS);
    let position = largest_follower(start, picks, |position| recursion.value(position).is_some());
    recursion.check(&position);
}

fn rulesets_with_cells() -> impl Iterator<Item = &'static Ruleset> {
    Ruleset::all().iter().filter(|ruleset| !ruleset.legend().is_empty())
}

#[test]
fn each_ruleset_describes_itself() {
    let job = Job::with_threads(1);
    for ruleset in Ruleset::all() {
        assert!(std::ptr::eq(Ruleset::named(ruleset.name()).unwrap(), ruleset));
        assert!(!ruleset.title().is_empty() && ruleset.help().ends_with('.'), "{ruleset}");
        let example = ruleset.parse(ruleset.example()).unwrap();
        assert_eq!(example.to_string(), ruleset.example());
        assert_eq!(example.ruleset(), ruleset);
        for player in Player::BOTH {
            assert!(!example.moves(player, &job).unwrap().is_empty(), "{example:?}");
        }
        if let Some(board) = example.as_board() {
            assert_eq!(Position::from(board.clone()), example);
        }
    }
}

#[test]
fn the_same_text_in_two_rulesets_is_two_positions() {
    assert_ne!(
        Position::parse("konane", "xo.").unwrap(),
        Position::parse("clobber", "xo.").unwrap()
    );
}

#[test]
fn spaces_are_refused_where_they_might_be_empty_squares() {
    for (ruleset, typed, plain) in [
        ("toads-and-frogs", "T TFF", None),
        ("toads-and-frogs", "T F", None),
        ("toads-and-frogs", "TTFF ", None),
        ("domineering", "# #|# #", None),
        ("toads-and-frogs", "T . F", Some("t.f")),
        ("tiles", " L o R ", Some("LoR")),
        ("clobber", "x o", Some("xo")),
    ] {
        match Position::parse(ruleset, typed) {
            Ok(position) => assert_eq!(Some(position.to_string().as_str()), plain),
            Err(error) => assert!(plain.is_none() && error.message.contains("space"), "{typed}"),
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(8))]

    #[test]
    fn followers_of_the_examples(picks in picks()) {
        for ruleset in Ruleset::all() {
            check_a_follower(ruleset.parse(ruleset.example()).unwrap(), &picks, 2);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(128))]

    #[test]
    fn small_boards(across in 1usize..=12, picks in picks(), threads in 1usize..=3) {
        for ruleset in rulesets_with_cells() {
            let text = random_rows(ruleset, across, SQUARES, &picks).join("|");
            let position = ruleset.parse(&text).unwrap();
            prop_assert_eq!(position.to_string(), text);
            check_a_follower(position, &picks, threads);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    /// Padding takes a position through wider words and through sets of any length.
    #[test]
    fn large_boards(
        across in 2usize..=5,
        picks in picks(),
        margin in prop::sample::select(vec![4, 10, 34]),
    ) {
        for ruleset in rulesets_with_cells() {
            let legend = ruleset.legend();
            let letter_of = |wanted| legend.iter().find(|&&(_, look, _)| look == wanted);
            let blank = [Look::Filled, Look::Gap, Look::Empty].into_iter().find_map(letter_of);
            let padding = blank.unwrap_or(&legend[0]).0.to_string().repeat(margin);
            let rows = random_rows(ruleset, across, SQUARES, &picks);
            let rows: Vec<String> = rows.iter().map(|row| format!("{padding}{row}{padding}")).collect();
            check_a_follower(ruleset.parse(&rows.join("|")).unwrap(), &picks, 1);
        }
    }

    /// One token on a large board of Turning Tiles has an evaluator of its own.
    #[test]
    fn lone_tokens(across in 2usize..=5, picks in picks()) {
        let tiles = Ruleset::named("tiles").unwrap();
        let mut rows = random_rows(tiles, across, SQUARES, &picks);
        for row in &mut rows {
            *row = row.replace('o', "G") + &".".repeat(64);
        }
        let row = picks[0] % rows.len();
        let column = picks[1] % across;
        rows[row].replace_range(column..=column, "o");
        check_a_position(&tiles.parse(&rows.join("|")).unwrap(), 2);
    }
}

/// Its shortcut rests on a theorem, so it is tried on every row up to this length.
#[test]
fn every_short_row_of_toads_and_frogs() {
    let job = Job::with_threads(1);
    let store = Store::new(&job).unwrap();
    let mut tables = Tables::default();
    let mut recursion = Recursion::new(&store, &job, usize::MAX);
    for code in 0..3usize.pow(10) {
        let letter = |place| ['t', 'f', '.'][code / 3usize.pow(place) % 3];
        let text: String = (0..10).map(letter).collect();
        let row = Position::parse("toads-and-frogs", &text).unwrap();
        assert_eq!(row.value(&mut tables, &store, &job).ok(), recursion.value(&row), "{text}");
    }
}

/// Its values come from a search that skips most options, which small boards hardly exercise.
#[test]
fn crowded_konane() {
    for (text, threads) in [
        ("xoxox|o..xo|xoxox|oxoxo", 1),
        ("x.oxo|ox.xo|.oxo.|xx.oo|o.xox", 2),
        (".xo.ox.|xoxo.ox|.oxoxo.", 2),
    ] {
        check_a_position(&Position::parse("konane", text).unwrap(), threads);
    }
}

/// A board that fits no word is evaluated from a list of its jumps, unless it is crowded. The same
/// stones, with less room around them than they can ever use, fit a word.
#[test]
fn konane_has_the_same_values_on_a_board_that_fits_no_word() {
    let job = Job::with_threads(1);
    let store = Store::new(&job).unwrap();
    let mut values = HashSet::new();
    for seed in 0..600_u64 {
        let mut state = seed;
        let mut letter = || {
            state = state.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(0x1405_7B7E_F767_814F);
            ['x', 'o', '.', '.'][(state >> 62) as usize]
        };
        let rows = [(); 4].map(|()| String::from_iter([(); 5].map(|()| letter())));
        let [narrow, wide] = [14, 60].map(|margin| {
            let text = rows.each_ref().map(|row| format!("{row}{}", ".".repeat(margin))).join("|");
            let position = Position::parse("konane", &text).unwrap();
            position.value(&mut Tables::default(), &store, &job).unwrap()
        });
        assert_eq!(narrow, wide, "{rows:?}");
        values.insert(wide);
    }
    assert!(values.len() > 100, "only {} values were compared", values.len());
}

#[test]
fn known_values_of_toppling_dominoes() {
    let job = Job::with_threads(1);
    let store = Store::new(&job).unwrap();
    for (text, expected) in [
        ("lll", "3"),
        ("lrl", "1/2"),
        ("xxoo", "+-1"),
        ("llrrl", "{1|*}"),
        ("lrrlrrl", "Tiny(1/2)"),
        ("eee", "*3"),
        ("lrlr", "*2"),
        ("ll.r|lrl.", "3/2"),
    ] {
        let position = Position::parse("toppling-dominoes", text).unwrap();
        let value = position.value(&mut Tables::default(), &store, &job).unwrap();
        assert_eq!(Calculator::new(&store, &job).text(value).unwrap().to_string(), expected);
    }
}
