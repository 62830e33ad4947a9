//! The solver, with all its pruning, against trying every guess on every set. So are its proofs.

use std::time::Duration;

use hashbrown::HashMap;
use hissho_job::{Job, Limits};
use hissho_mastermind::{Game, Objective, Options, assist, pattern, score, solve};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::checked::{proved_optimum, unless_impossible};

/// A bit for each code of a game, which has at most 128.
type Set = u128;

fn first_codes(count: usize) -> Set {
    Set::MAX >> (128 - count)
}

struct Plain {
    /// For each guess, the secrets that give each answer.
    parts: Vec<Vec<Set>>,
    consistent: bool,
    known: HashMap<(Set, u32), Option<u64>>,
}

impl Plain {
    fn new(codes: &[String], consistent: bool, answer: fn(&str, &str) -> String) -> Self {
        let mut parts = Vec::new();
        for guess in codes {
            let mut by_answer: HashMap<String, Set> = HashMap::new();
            for (number, secret) in codes.iter().enumerate() {
                *by_answer.entry(answer(secret, guess)).or_default() |= 1 << number;
            }
            parts.push(by_answer.into_values().collect());
        }
        Self { parts, consistent, known: HashMap::new() }
    }

    /// The codes that answer `guess` as `secret` does.
    fn part_with(&self, secret: usize, guess: usize) -> Set {
        *self.parts[guess].iter().find(|&part| part >> secret & 1 == 1).unwrap()
    }

    fn total_after(&mut self, secrets: Set, guess: usize, depth: u32) -> Option<u64> {
        let rest = depth.checked_sub(1)?;
        let mut total = u64::from(secrets.count_ones());
        for answer in 0..self.parts[guess].len() {
            let part = secrets & self.parts[guess][answer] & !(1 << guess);
            if part != 0 {
                total += self.least_total(part, rest)?;
            }
        }
        Some(total)
    }

    fn least_total(&mut self, secrets: Set, depth: u32) -> Option<u64> {
        // A best strategy rules out a secret with every guess.
        let depth = depth.min(secrets.count_ones());
        if let Some(&known) = self.known.get(&(secrets, depth)) {
            return known;
        }
        let allowed = if self.consistent { secrets } else { Set::MAX };
        let guesses = (0..self.parts.len()).filter(|guess| allowed >> guess & 1 == 1);
        let least = guesses.filter_map(|guess| self.total_after(secrets, guess, depth)).min();
        self.known.insert((secrets, depth), least);
        least
    }

    /// The least total with this first guess, or with any.
    fn total_from(&mut self, secrets: Set, first: Option<usize>, depth: u32) -> Option<u64> {
        match first {
            Some(guess) => self.total_after(secrets, guess, depth),
            None => self.least_total(secrets, depth),
        }
    }
}

fn pegs_of(secret: &str, guess: &str) -> String {
    let (black, white) = score(secret, guess).unwrap();
    format!("{black},{white}")
}

fn codes(pegs: u32, colors: u32, repeats: bool) -> Vec<String> {
    let longer = |code: String| (1..=colors).map(move |color| format!("{code}{color}"));
    let all = (0..pegs)
        .fold(vec![String::new()], |codes, _| codes.into_iter().flat_map(longer).collect());
    all.into_iter()
        .filter(|code| repeats || code.chars().all(|peg| code.matches(peg).count() == 1))
        .collect()
}

#[test]
fn every_option_agrees_with_exhaustive_search() {
    let games = [
        (1, 1, true),
        (1, 4, true),
        (2, 6, true),
        (3, 3, true),
        (3, 4, true),
        (4, 3, true),
        (6, 2, true),
        (2, 7, false),
        (3, 5, false),
        (4, 4, false),
    ];
    for ((pegs, colors, repeats), consistent) in
        games.into_iter().flat_map(|game| [(game, false), (game, true)])
    {
        let game = Game::new(pegs, colors, repeats).unwrap();
        let codes = codes(pegs, colors, repeats);
        let mut plain = Plain::new(&codes, consistent, pegs_of);
        let all = first_codes(codes.len());
        for first in [None, Some(0), Some(codes.len() * 2 / 5)] {
            let mut expected = |depth| plain.total_from(all, first, depth);
            let mut options = Options::default();
            options.consistent = consistent;
            options.first_guess = first.map(|guess| codes[guess].clone());
            let job = Job::with_threads(if first.is_none() { 2 } else { 1 });
            for depth in 0..=7 {
                options.max_guesses = Some(depth);
                let found = proved_optimum(&game, &options, &job);
                assert_eq!(found, expected(depth), "{game:?} {options:?}");
            }
            options.max_guesses = None;
            assert_eq!(proved_optimum(&game, &options, &job), expected(12), "{game:?} {options:?}");
            options.objective = Objective::Worst;
            let least_worst = (1..).find(|&depth| expected(depth).is_some());
            assert_eq!(
                proved_optimum(&game, &options, &job),
                least_worst.map(u64::from),
                "{game:?} {options:?}"
            );
        }
    }
}

#[test]
fn threads_and_a_cache_that_must_forget_change_no_total() {
    let table_bytes = 1296 * 1344;
    for (threads, memory) in [(1, table_bytes + 50_000), (4, 1 << 30)] {
        let job = Job::new(Limits {
            threads: std::num::NonZeroUsize::new(threads),
            memory: Some(memory),
            time: None,
        });
        assert_eq!(
            solve(&Game::new(4, 6, true).unwrap(), &Options::default(), &job).unwrap().total(),
            5625
        );
    }
}

fn any_options() -> impl Strategy<Value = Options> {
    (any::<[bool; 2]>(), prop::option::of(1u32..7)).prop_map(
        |([consistent, worst], max_guesses)| {
            let mut options = Options::default();
            options.consistent = consistent;
            options.max_guesses = max_guesses;
            options.objective = if worst { Objective::Worst } else { Objective::Total };
            options
        },
    )
}

/// The objective's optimum, where `total` gives the least total within some guesses.
fn optimum(
    options: &Options,
    played: u32,
    mut total: impl FnMut(u32) -> Option<u64>,
) -> Option<u64> {
    let depth = options.max_guesses.map_or(12, |limit| limit.saturating_sub(played));
    match options.objective {
        Objective::Total => total(depth),
        _ => (1..=depth).find(|&depth| total(depth).is_some()).map(u64::from),
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    /// Padding takes the words through every way of building a table, and leaves them as hard.
    #[test]
    fn random_word_lists(
        secrets in prop::collection::btree_set("[abcd]{2}[ab]", 1..22),
        extras in vec("[a-e]{3}", 0..8),
        padding in prop::sample::select(vec![0, 2, 4, 9]),
        first in prop::option::weighted(0.3, any::<prop::sample::Index>()),
        mut options in any_options(),
    ) {
        let padded = |word: &String| word.clone() + &"z".repeat(padding);
        let all = Vec::from_iter(secrets.iter().chain(extras.iter().filter(|&word| !secrets.contains(word))).map(padded));
        let game = Game::of_words(secrets.iter().map(padded).collect(), extras.iter().map(padded).collect()).unwrap();
        let mut plain = Plain::new(&all, options.consistent, |secret, guess| pattern(secret, guess).unwrap());
        let first = first.map(|first| first.index(if options.consistent { secrets.len() } else { all.len() }));
        options.first_guess = first.map(|guess| all[guess].clone());
        let expected = optimum(&options, 0, |depth| plain.total_from(first_codes(secrets.len()), first, depth));
        prop_assert_eq!(proved_optimum(&game, &options, &Job::with_threads(1)), expected);
    }

    #[test]
    fn advice_in_random_games(
        (pegs, colors, repeats) in prop::sample::select(vec![(2, 9, true), (3, 5, true), (4, 3, true), (4, 5, false), (7, 2, true)]),
        picks in vec(any::<prop::sample::Index>(), 2..4),
        options in any_options(),
    ) {
        let game = Game::new(pegs, colors, repeats).unwrap();
        let codes = codes(pegs, colors, repeats);
        let mut plain = Plain::new(&codes, options.consistent, pegs_of);
        let secret = picks[0].index(codes.len());
        let played = Vec::from_iter(picks[1..].iter().map(|pick| pick.index(codes.len())).filter(|&guess| guess != secret));
        prop_assume!(!played.is_empty());
        let clues = Vec::from_iter(played.iter().map(|&guess| format!("{}={}", codes[guess], pegs_of(&codes[secret], &codes[guess]))));
        let left = played.iter().fold(Set::MAX, |left, &guess| left & plain.part_with(secret, guess));
        let secrets = Vec::from_iter((0..codes.len()).filter(|code| left >> code & 1 == 1));
        let played = played.len() as u32;
        prop_assume!(secrets.len() <= 20);
        let clues = Vec::from_iter(clues.iter().map(String::as_str));
        let advice = unless_impossible(assist(&game, &clues, &options, Duration::MAX, &Job::with_threads(1)));
        let best = optimum(&options, played, |depth| plain.least_total(left, depth));
        let mut after = |guess| optimum(&options, played, |depth| plain.total_after(left, guess, depth));
        prop_assert_eq!(advice.is_some(), best.is_some());
        if let Some(advice) = advice {
            prop_assert_eq!((advice.optimal, advice.remaining.len()), (true, secrets.len()));
            prop_assert_eq!(after(codes.binary_search(&advice.guess).unwrap()), best);
            let best_possible = secrets.iter().filter_map(|&guess| after(guess)).min();
            prop_assert_eq!(advice.ruled_out.is_none(), best_possible == best);
            prop_assert_eq!(advice.best_possible, best_possible.filter(|_| best_possible != best));
        }
    }
}
