//! Every ruleset's fast path (words, parts, symmetries, threads) against recursion on whole boards.

use std::collections::{HashMap, HashSet};

use hissho_job::{Job, Limits};
use hissho_partizan::{Board, Tables, names};
use hissho_values::{Calculator, Player, Store, Value};
use proptest::prelude::*;

fn plain_value(
    board: &Board,
    calculator: &mut Calculator,
    job: &Job,
    known: &mut HashMap<String, Value>,
) -> Value {
    if let Some(&value) = known.get(&board.to_string()) {
        return value;
    }
    let options = Player::BOTH.map(|player| {
        let moves = board.moves(player, job).unwrap();
        assert_eq!(
            moves.iter().map(|(name, _)| name).collect::<HashSet<_>>().len(),
            moves.len(),
            "{board}"
        );
        moves.iter().map(|(_, next)| plain_value(next, calculator, job, known)).collect()
    });
    let value = calculator.game(options).unwrap();
    known.insert(board.to_string(), value);
    value
}

/// The letters of cells (or vertices) and of edges, the wall, and the most cells that stay quick.
fn alphabet(ruleset: &str) -> (&'static str, &'static str, char, usize) {
    match ruleset {
        "tiles" => ("LLRRGo.", "", '.', 16),
        "lattice" | "lattice-original" => ("++++o.", "LLRRDD.", '.', 35),
        "door" => ("++++o.", "LRlrlr.", '.', 35),
        "konane" => ("xo.", "", '.', 16),
        "domineering" => ("...#", "", '#', 16),
        "amazons" => ("xo...#", "", '#', 8),
        "clobber" => ("xxoo.", "", '.', 10),
        "toads-and-frogs" => ("tf.", "", '.', 12),
        _ => panic!("give the tests an alphabet for {ruleset}"),
    }
}

fn rows(ruleset: &str, width: usize, picks: &[usize]) -> Vec<String> {
    let (cells, edges, _, most) = alphabet(ruleset);
    let odd = |length: usize| if edges.is_empty() { length } else { (length - 1) | 1 };
    let width = odd(width.min(most));
    let letter = |row: usize, column: usize| {
        let letters =
            if edges.is_empty() { cells } else { [cells, edges, "."][row % 2 + column % 2] };
        letters.as_bytes()[picks[row * width + column] % letters.len()] as char
    };
    let height = (most / width).max(1);
    (0..if edges.is_empty() { height } else { height - (height + 1) % 2 })
        .map(|row| (0..width).map(|column| letter(row, column)).collect())
        .collect()
}

fn agree(ruleset: &str, text: &str, threads: usize) -> Result<(), TestCaseError> {
    let job =
        Job::new(Limits { threads: threads.try_into().ok(), memory: Some(1 << 30), time: None });
    let (store, board) = (Store::new(&job).unwrap(), Board::parse(ruleset, text).unwrap());
    prop_assert_eq!(board.to_string(), text);
    let mut calculator = Calculator::new(&store, &job);
    let (analysis, mut known) =
        (board.analyze(&mut Tables::default(), &mut calculator, &job).unwrap(), HashMap::new());
    prop_assert_eq!(
        analysis.value,
        plain_value(&board, &mut calculator, &job, &mut known),
        "{} {}",
        ruleset,
        text
    );
    for (player, choices) in Player::BOTH.into_iter().zip(&analysis.moves) {
        prop_assert_eq!(
            choices.iter().any(|choice| choice.winning),
            !store.wins_second(analysis.value, !player)
        );
        for (place, choice) in choices.iter().enumerate() {
            prop_assert_eq!(choice.value, known[&choice.board.to_string()]);
            for later in choices[place..].iter().filter(|later| later.value != choice.value) {
                prop_assert!(!calculator.prefers(player, later.value, choice.value).unwrap());
            }
        }
    }
    Ok(())
}

proptest! {
    #[test]
    fn small_boards(width in 1usize..=12, picks in prop::collection::vec(0usize..420, 40), threads in 1usize..=3) {
        for ruleset in names() {
            agree(ruleset, &rows(ruleset, width, &picks).join("|"), threads)?;
        }
    }

}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    /// Padding takes the same position through wider words and through sets of any length.
    #[test]
    fn large_boards(width in 2usize..=5, picks in prop::collection::vec(0usize..420, 40), margin in prop::sample::select(vec![4, 10, 34])) {
        for ruleset in names().filter(|&name| name != "toads-and-frogs") {
            let padding = alphabet(ruleset).2.to_string().repeat(margin);
            let rows: Vec<String> = rows(ruleset, width, &picks).iter().map(|row| format!("{padding}{row}{padding}")).collect();
            agree(ruleset, &rows.join("|"), 1)?;
        }
        // One token on a large board has an evaluator of its own.
        let mut lone = rows("tiles", width, &picks).join("|").replace('o', "G");
        let place = picks[39] % lone.len();
        let place = place - usize::from(&lone[place..=place] == "|");
        lone.replace_range(place..=place, "o");
        agree("tiles", format!("{lone}|").replace('|', &format!("{}|", ".".repeat(64))).trim_end_matches('|'), 2)?;
        // Toads at the far wall never move.
        agree("toads-and-frogs", &format!("{}{}", rows("toads-and-frogs", 12, &picks)[0], "t".repeat(4 * margin)), 1)?;
    }
}

/// Its shortcut rests on a theorem, so it is tried on every row up to this length.
#[test]
fn every_short_row_of_toads_and_frogs() {
    let job = Job::with_threads(1);
    let (store, mut tables, mut known) =
        (Store::new(&job).unwrap(), Tables::default(), HashMap::new());
    let mut calculator = Calculator::new(&store, &job);
    for code in 0..3usize.pow(10) {
        let text: String =
            (0..10).map(|place| ['t', 'f', '.'][code / 3usize.pow(place) % 3]).collect();
        let board = Board::parse("toads-and-frogs", &text).unwrap();
        assert_eq!(
            board.value(&mut tables, &store, &job),
            Ok(plain_value(&board, &mut calculator, &job, &mut known)),
            "{text}"
        );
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
        agree("konane", text, threads).unwrap();
    }
}

#[test]
fn a_table_that_must_forget_gives_the_same_value() {
    let evaluate = |memory: u64| {
        let job = Job::new(Limits { threads: 1.try_into().ok(), memory: Some(memory), time: None });
        let store = Store::new(&Job::default()).unwrap();
        let value = Board::parse("domineering", "......|......|......|......")
            .unwrap()
            .value(&mut Tables::default(), &store, &job)
            .unwrap();
        (Calculator::new(&store, &job).text(value).unwrap().to_string(), job.progress().done)
    };
    let (roomy, tight) = (evaluate(1 << 30), evaluate(600_000));
    assert_eq!(roomy.0, tight.0);
    assert!(tight.1 > roomy.1, "the tight run must have evaluated positions again");
}
