//! The search for a winner, with all its pruning, against plain minimax and against the values.

use hashbrown::HashMap;
use hissho_job::Job;
use hissho_partizan::{Look, Play, Position, Ruleset, Search, Start, Tables, Term, sum_starts};
use hissho_values::{Calculator, Dyadic, Player, Store, Value};
use proptest::prelude::*;

use crate::job_with;
use crate::random_boards::{largest_follower, picks, random_rows};

const MOST_FOLLOWERS: usize = 3000;

/// Minimax on whole positions.
struct Minimax {
    play: Play,
    known: HashMap<(Position, Player), bool>,
    most_followers: usize,
    job: Job,
}

impl Minimax {
    fn new(play: Play, threads: usize, most_followers: usize) -> Self {
        Self { play, known: HashMap::new(), most_followers, job: job_with(threads, 1 << 30) }
    }

    /// `None` if the position has too many followers.
    fn wins(&mut self, position: &Position, mover: Player) -> Option<bool> {
        if let Some(&wins) = self.known.get(&(position.clone(), mover)) {
            return Some(wins);
        }
        if self.known.len() > self.most_followers {
            return None;
        }
        let moves = position.moves(mover, &self.job).unwrap();
        let mut wins = moves.is_empty() && self.play == Play::Misere;
        for (_, next) in moves {
            if !self.wins(&next, !mover)? {
                wins = true;
                break;
            }
        }
        self.known.insert((position.clone(), mover), wins);
        Some(wins)
    }

    fn decides_every_first_move(&mut self, position: &Position) -> bool {
        Player::BOTH.into_iter().all(|starter| {
            let moves = position.moves(starter, &self.job).unwrap();
            moves.iter().all(|(_, next)| self.wins(next, !starter).is_some())
        })
    }

    /// Holds the search's starts, and what it says of each first move, to this minimax.
    fn check(mut self, position: &Position) {
        self.most_followers = usize::MAX;
        let play = self.play;
        let job = self.job.clone();
        let mut wins = |position: &Position, mover| self.wins(position, mover).unwrap();
        let store = Store::new(&job).unwrap();
        let mut search = Search::new(position, play, None, &store, &job).unwrap();
        for starter in Player::BOTH {
            let context = format!("{starter} starts {position:?} under {play} play");
            let expected = wins(position, starter);
            let start = search.start(starter).unwrap();
            assert_eq!(matches!(start, Start::Wins(_)), expected, "{context}");
            match start {
                Start::Wins(Some(played)) => {
                    assert!(!wins(&played.position, !starter), "{context}")
                }
                Start::Wins(None) => {
                    assert_eq!(search.first_moves(starter).count(), 0, "{context}")
                }
                Start::Loses => {}
            }
            for (played, is_winning) in search.first_moves(starter) {
                if let Some(is_winning) = is_winning {
                    assert_ne!(is_winning, wins(&played.position, !starter), "{context}");
                }
            }
            let distinct = search.distinct_moves(starter).unwrap();
            let has_winner = distinct.iter().any(|played| !wins(&played.position, !starter));
            let wins_without_moving = distinct.is_empty() && play == Play::Misere;
            assert_eq!(has_winner || wins_without_moving, expected, "{context}");
        }
    }
}

/// Holds the search to minimax, however long that takes.
pub(crate) fn compare_with_minimax(position: &Position, play: Play) {
    Minimax::new(play, 1, usize::MAX).check(position);
}

/// Plays from `start` until the position is small enough for minimax, and compares there.
fn compare_a_follower(start: Position, picks: &[usize], play: Play, threads: usize) {
    let mut minimax = Minimax::new(play, threads, MOST_FOLLOWERS);
    let position =
        largest_follower(start, picks, |position| minimax.decides_every_first_move(position));
    minimax.check(&position);
}

fn random_position(
    ruleset: &'static Ruleset,
    across: usize,
    squares: usize,
    picks: &[usize],
) -> Position {
    if ruleset.legend().is_empty() {
        return ruleset.parse(ruleset.example()).unwrap();
    }
    ruleset.parse(&random_rows(ruleset, across, squares, picks).join("|")).unwrap()
}

/// Holds the starts in a sum, and their winning moves, to its value.
fn compare_with_value(
    terms: &[Term],
    value: Value,
    starts: [Start; 2],
    tables: &mut Tables,
    store: &Store,
    job: &Job,
) {
    let mut total = |terms: &[Term]| {
        let mut calculator = Calculator::new(store, job);
        let mut total = value;
        for term in terms {
            let value = term.position.value(tables, store, job).unwrap();
            let signed = if term.is_negated { calculator.negate(value).unwrap() } else { value };
            total = calculator.add(total, signed).unwrap();
        }
        total
    };
    let context = Vec::from_iter(terms.iter().map(|term| (&term.position, term.is_negated)));
    let whole = total(terms);
    for (starter, start) in Player::BOTH.into_iter().zip(starts) {
        assert_eq!(
            matches!(start, Start::Loses),
            store.wins_second(whole, !starter),
            "{context:?}"
        );
        if let Start::Wins(Some(played)) = start {
            let mut after = terms.to_vec();
            after[played.term].position = played.position;
            assert!(store.wins_second(total(&after), starter), "{context:?}");
        }
    }
}

fn searched_starts(terms: &[Term], value: Value, store: &Store, job: &Job) -> [Start; 2] {
    let mut search = Search::of_sum(terms, value, store, job).unwrap();
    Player::BOTH.map(|starter| search.start(starter).unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn small_boards_under_either_play(across in 1usize..=8, squares in 12usize..=24, picks in picks(), threads in 1usize..=3) {
        for ruleset in Ruleset::all() {
            for play in [Play::Normal, Play::Misere] {
                let position = random_position(ruleset, across, squares, &picks);
                compare_a_follower(position, &picks, play, threads);
            }
        }
    }

    #[test]
    fn sums_of_unlike_games(picks in picks(), quarters in -6i128..=6, heap in 0u32..3) {
        let job = job_with(1, 1 << 30);
        let store = Store::new(&job).unwrap();
        let term = |place: usize| {
            let ruleset = &Ruleset::all()[picks[place] % Ruleset::all().len()];
            let squares = if ruleset.name() == "amazons" { 8 } else { 12 };
            let position = random_position(ruleset, 1 + picks[place + 1] % 4, squares, &picks[place..]);
            Term { position, is_negated: picks[place + 2] % 2 == 1 }
        };
        let terms = [term(0), term(3), term(picks[6] % 3 * 3)];
        let number = store.number(Dyadic::new(quarters, 2).unwrap()).unwrap();
        let value = Calculator::new(&store, &job).add(number, store.nimber(heap).unwrap()).unwrap();
        let searched = searched_starts(&terms, value, &store, &job);
        let summed = sum_starts(&terms, value, &mut Tables::default(), &store, &job).unwrap();
        let mut tables = Tables::default();
        for starts in [searched, summed] {
            compare_with_value(&terms, value, starts, &mut tables, &store, &job);
        }
    }

    /// A margin that is too high shows where an integer all but cancels the board.
    #[test]
    fn domineering_is_never_counted_too_high(across in 2usize..=9, picks in picks(), margin in prop::sample::select(vec![0, 0, 4, 12])) {
        let job = job_with(1, 1 << 30);
        let store = Store::new(&job).unwrap();
        let ruleset = Ruleset::named("domineering").unwrap();
        let rows = random_rows(ruleset, across, 30, &picks);
        let rows = Vec::from_iter(rows.iter().map(|row| "#".repeat(margin) + row));
        let position = ruleset.parse(&rows.join("|")).unwrap();
        let mut tables = Tables::default();
        let value = position.value(&mut tables, &store, &job).unwrap();
        let terms = [Term { position, is_negated: false }];
        for player in Player::BOTH {
            let (numerator, exponent) = store.stop(value, player).parts();
            for nudge in 0..=1 {
                let integer = store.number(Dyadic::new(-(numerator >> exponent) - nudge, 0).unwrap()).unwrap();
                let starts = searched_starts(&terms, integer, &store, &job);
                compare_with_value(&terms, integer, starts, &mut tables, &store, &job);
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(8))]

    /// Padding takes a position through wider words and through sets of any length.
    #[test]
    fn large_boards(across in 2usize..=5, picks in picks(), margin in prop::sample::select(vec![10, 34])) {
        for ruleset in Ruleset::all().iter().filter(|ruleset| !ruleset.legend().is_empty()) {
            let legend = ruleset.legend();
            let is_blank = |look| matches!(look, Look::Filled | Look::Gap);
            let blank = legend.iter().find(|&&(_, look, _)| is_blank(look));
            // Where every square is in play, stones that can do nothing stand in for blanks.
            let letter = blank.map_or(legend[0].0, |&(letter, ..)| letter);
            let rows = random_rows(ruleset, across, 16, &picks);
            let rows = Vec::from_iter(rows.iter().map(|row| format!("{}{row}", letter.to_string().repeat(2 * margin))));
            let Ok(position) = ruleset.parse(&rows.join("|")) else { continue };
            compare_a_follower(position, &picks, Play::Normal, 1);
        }
    }
}

#[test]
fn a_table_that_forgets_gives_the_same_answers() {
    let checkered = "xoxoxoxoxoxo|oxoxoxoxoxox";
    // Each search settles several times as many sums as its table has room for.
    for (ruleset, text, threads, memory) in
        [("nogo", "....|....|....|....", 1, 700 << 10), ("clobber", checkered, 2, 3 << 20)]
    {
        let job = job_with(threads, memory);
        let store = Store::new(&job).unwrap();
        let position = Position::parse(ruleset, text).unwrap();
        let mut search = Search::new(&position, Play::Normal, None, &store, &job).unwrap();
        assert!(matches!(search.start(Player::Left).unwrap(), Start::Loses), "{position:?}");
    }
}

#[test]
fn a_smothered_group_is_no_position_of_nogo() {
    let error = Position::parse("nogo", "xo|o.").unwrap_err();
    assert!(error.message.starts_with("at a1, a group has no liberty"), "{error}");
}
