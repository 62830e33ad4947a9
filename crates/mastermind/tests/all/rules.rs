//! Hard mode, weights and black pegs alone, against trying every legal guess at every point. So are
//! the proofs, the ranking of first guesses, the advice and the review.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use hashbrown::HashMap;
use hissho_files::Checkpoint;
use hissho_job::Job;
use hissho_mastermind::{
    Game, Heuristic, Objective, Options, assist, classes, follow, openers, pattern, review, score,
    solve_from, work,
};
use proptest::collection::{btree_map, btree_set, vec};
use proptest::prelude::*;

use crate::checked::{proved_optimum, read_back, unless_impossible};

/// A point of a game: the secrets that are left, and the guesses that are still legal.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Point {
    secrets: Vec<usize>,
    legal: Vec<usize>,
}

struct Plain {
    /// In dictionary order.
    words: Vec<String>,
    weights: Vec<u64>,
    /// By guess and secret.
    answers: Vec<Vec<String>>,
    options: Options,
    start: Point,
    known: HashMap<(Point, u32), Option<u64>>,
}

/// Hard mode's rule, as the manual states it.
fn keeps_to(guess: &str, earlier: &str, answer: &str) -> bool {
    let marked = || earlier.chars().zip(answer.chars());
    marked().zip(guess.chars()).all(|((letter, mark), own)| {
        let shown = marked().filter(|&(other, mark)| other == letter && mark != 'B').count();
        (mark != 'G' || own == letter) && guess.matches(letter).count() >= shown
    })
}

impl Plain {
    fn new(
        secrets: &BTreeMap<String, u64>,
        extras: &BTreeSet<String>,
        options: &Options,
        answer: impl Fn(&str, &str) -> String,
    ) -> Self {
        let words = Vec::from_iter(BTreeSet::from_iter(secrets.keys().chain(extras).cloned()));
        let row = |guess: &String| words.iter().map(|secret| answer(secret, guess)).collect();
        let start = Point {
            secrets: (0..words.len()).filter(|&word| secrets.contains_key(&words[word])).collect(),
            legal: (0..words.len()).collect(),
        };
        Self {
            weights: words.iter().map(|word| secrets.get(word).copied().unwrap_or(0)).collect(),
            answers: words.iter().map(row).collect(),
            options: options.clone(),
            start,
            known: HashMap::new(),
            words,
        }
    }

    fn allowed(&self, point: &Point) -> Vec<usize> {
        if self.options.consistent { point.secrets.clone() } else { point.legal.clone() }
    }

    fn next(&self, point: &Point, guess: usize, secret: usize) -> Point {
        let answer = &self.answers[guess][secret];
        let mut next = point.clone();
        next.secrets.retain(|&other| self.answers[guess][other] == *answer);
        if self.options.hard {
            next.legal.retain(|&other| keeps_to(&self.words[other], &self.words[guess], answer));
        }
        next
    }

    fn total_after(&mut self, point: &Point, guess: usize, depth: u32) -> Option<u64> {
        let rest = depth.checked_sub(1)?;
        let mut total = point.secrets.iter().map(|&secret| self.weights[secret]).sum();
        for &secret in point.secrets.iter().filter(|&&secret| secret != guess) {
            let next = self.next(point, guess, secret);
            if next.secrets[0] == secret {
                total += self.total(next, rest)?;
            }
        }
        Some(total)
    }

    fn total(&mut self, point: Point, depth: u32) -> Option<u64> {
        // One guess beyond what a best strategy can need, in case a wasted one should help.
        let depth = depth.min(point.secrets.len() as u32 + 1);
        let key = (point.clone(), depth);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let guesses = self.allowed(&point).into_iter();
        let least = guesses.filter_map(|guess| self.total_after(&point, guess, depth)).min();
        self.known.insert(key, least);
        least
    }

    /// The least objective after `guess`, when `played` guesses came before.
    fn after(&mut self, point: &Point, guess: usize, played: u32) -> Option<u64> {
        let depth = self.options.max_guesses.map_or(30, |limit| limit.saturating_sub(played));
        if self.options.objective == Objective::Total {
            return self.total_after(point, guess, depth);
        }
        (1..=depth).find(|&depth| self.total_after(point, guess, depth).is_some()).map(u64::from)
    }

    fn best(&mut self, point: &Point, played: u32) -> Option<u64> {
        self.allowed(point).into_iter().filter_map(|guess| self.after(point, guess, played)).min()
    }

    /// The first guesses that have a strategy, best first.
    fn ranking(&mut self) -> Vec<(u64, String)> {
        let start = self.start.clone();
        let mut ranking = Vec::new();
        for guess in self.allowed(&start) {
            ranking.extend(
                self.after(&start, guess, 0).map(|total| (total, self.words[guess].clone())),
            );
        }
        ranking.sort();
        ranking
    }
}

fn ranking(game: &Game, options: &Options, top: usize, job: &Job) -> Vec<(u64, String)> {
    let ranked = unless_impossible(openers(game, options, top, None, job));
    ranked
        .into_iter()
        .flat_map(|(ranking, _)| ranking.openers)
        .map(|one| (one.total, one.guess))
        .collect()
}

fn any_options() -> impl Strategy<Value = Options> {
    let chances = [0.7, 0.1, 0.2].map(prop::bool::weighted);
    (chances, prop::option::of(2u32..7)).prop_map(|([hard, consistent, worst], max_guesses)| {
        let mut options = Options::default();
        options.hard = hard;
        options.consistent = consistent;
        options.max_guesses = max_guesses;
        options.objective = if worst { Objective::Worst } else { Objective::Total };
        options
    })
}

/// Words that are much alike, so that hard mode binds. Padding takes them through every way of rating.
fn any_game() -> impl Strategy<Value = (Game, BTreeMap<String, u64>, BTreeSet<String>)> {
    let weight = prop_oneof![0u64..4, 0u64..200, 0u64..500_000_000_000];
    let secrets = btree_map("[a-e][ab][abf]", weight, 1..16);
    let padding = prop::sample::select(vec![0, 2, 3, 9]);
    (secrets, btree_set("[a-f]{3}", 0..14), padding, any::<bool>()).prop_map(
        |(secrets, extras, padding, is_weighted)| {
            let padded = |word: String| word + &"z".repeat(padding);
            let is_weighted = is_weighted && secrets.values().any(|&weight| weight > 0);
            let weighed = |(word, weight)| (padded(word), if is_weighted { weight } else { 1 });
            let secrets = BTreeMap::from_iter(secrets.into_iter().map(weighed));
            let extras = BTreeSet::from_iter(extras.into_iter().map(padded));
            let secret_list = secrets.keys().cloned().collect();
            let mut game = Game::of_words(secret_list, extras.iter().cloned().collect()).unwrap();
            if is_weighted {
                let weights = secrets.iter().map(|(word, &weight)| (word.as_str(), weight));
                game = game.with_weights(&Vec::from_iter(weights)).unwrap();
            }
            (game, secrets, extras)
        },
    )
}

fn marks(secret: &str, guess: &str) -> String {
    pattern(secret, guess).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    #[test]
    fn optima_and_rankings_of_random_lists(
        (game, secrets, extras) in any_game(),
        mut options in any_options(),
        top in 1usize..30,
        threads in 1usize..3,
    ) {
        let job = Job::with_threads(threads);
        let mut plain = Plain::new(&secrets, &extras, &options, marks);
        let expected = plain.ranking();
        prop_assert_eq!(proved_optimum(&game, &options, &job), expected.first().map(|best| best.0));
        if options.objective == Objective::Total {
            prop_assert_eq!(ranking(&game, &options, top, &job), &expected[..top.min(expected.len())]);
        }
        if let Some((least, worst_opener)) = expected.last() {
            options.first_guess = Some(worst_opener.clone());
            prop_assert_eq!(proved_optimum(&game, &options, &job), Some(*least));
        }
        options.max_guesses = None;
        read_back(&follow(&game, Heuristic::Entropy, &options, &job).unwrap(), &job);
    }

    /// The guesses are made at random, so some break the rules.
    #[test]
    fn advice_and_reviews_of_random_games(
        (game, secrets, extras) in any_game(),
        options in any_options(),
        picks in vec(any::<prop::sample::Index>(), 2..5),
    ) {
        let job = Job::with_threads(1);
        let mut plain = Plain::new(&secrets, &extras, &options, marks);
        let mut point = plain.start.clone();
        let secret = *picks[0].get(&point.secrets);
        let mut clues = Vec::new();
        let mut expected = Vec::new();
        for pick in &picks[1..] {
            let guess = pick.index(plain.words.len());
            if guess == secret {
                continue;
            }
            let played = clues.len() as u32;
            let is_allowed = plain.allowed(&point).contains(&guess);
            let after = if is_allowed { plain.after(&point, guess, played) } else { None };
            expected.push((after, plain.best(&point, played), after.is_none()));
            clues.push(format!("{}={}", plain.words[guess], plain.answers[guess][secret]));
            point = plain.next(&point, guess, secret);
        }
        let played = clues.len() as u32;
        let clues = Vec::from_iter(clues.iter().map(String::as_str));

        let turns = review(&game, &clues, &options, Duration::MAX, &job).unwrap();
        let found = turns.iter().map(|turn| (turn.played, turn.best, turn.fault.is_some()));
        prop_assert_eq!(Vec::from_iter(found), expected);

        let advice = unless_impossible(assist(&game, &clues, &options, Duration::MAX, &job));
        let best = plain.best(&point, played);
        prop_assert_eq!(advice.is_some(), best.is_some());
        if let Some(advice) = advice {
            let guess = plain.words.binary_search(&advice.guess).unwrap();
            prop_assert!(advice.optimal && plain.allowed(&point).contains(&guess));
            prop_assert_eq!(plain.after(&point, guess, played), best);
            prop_assert!(options.objective != Objective::Total || advice.total == best);
        }
    }
}

#[test]
fn black_pegs_alone_agree_with_exhaustive_search() {
    let job = Job::with_threads(2);
    let games =
        [(1, 4, true), (2, 4, true), (2, 5, true), (3, 3, true), (5, 2, true), (3, 4, false)];
    for (pegs, colors, repeats) in games {
        let game = Game::new(pegs, colors, repeats).and_then(Game::black_only).unwrap();
        let lowest = follow(&game, Heuristic::First, &Options::default(), &job).unwrap();
        let codes = lowest.lines().map(|line| (line[line.len() - 1].clone(), 1)).collect();
        let black = |secret: &str, guess: &str| score(secret, guess).unwrap().0.to_string();
        for consistent in [false, true] {
            let mut options = Options::default();
            options.consistent = consistent;
            let mut plain = Plain::new(&codes, &BTreeSet::new(), &options, black);
            for max_guesses in [None, Some(4), Some(5)] {
                options.max_guesses = max_guesses;
                plain.options = options.clone();
                // All first guesses are alike.
                let expected = plain.ranking().into_iter().next();
                let least = expected.as_ref().map(|best| best.0);
                assert_eq!(proved_optimum(&game, &options, &job), least, "{game:?} {options:?}");
                assert_eq!(ranking(&game, &options, 9, &job), Vec::from_iter(expected));
            }
        }
    }
}

#[test]
fn the_classic_size_with_black_pegs_alone_has_a_proof() {
    let game = Game::new(4, 6, true).and_then(Game::black_only).unwrap();
    let job = Job::with_threads(1);
    assert_eq!(proved_optimum(&game, &Options::default(), &job), Some(8859));
    assert_eq!(classes(&game, &["1234"], &job).unwrap(), ["1111", "1114", "1134", "1234", "2111"]);
}

#[test]
fn a_checkpoint_keeps_hints_large_totals_and_first_guesses() {
    let words = Vec::from_iter((0..300).map(|number| format!("{:05}", number * 317 % 40_000)));
    let weights = words.iter().zip(0..).map(|(word, rank)| (word.as_str(), (5 + rank % 7) << 30));
    let game = Game::of_words(words.clone(), Vec::new()).unwrap();
    let game = game.with_weights(&Vec::from_iter(weights)).unwrap();
    let mut options = Options::default();
    options.hard = true;
    let job = Job::with_threads(1);
    let file = tempfile::NamedTempFile::new().unwrap();
    let open =
        || Checkpoint::open(file.path(), &work(&game, &options).unwrap(), Duration::MAX).unwrap();

    let fresh = openers(&game, &options, 3, None, &job).unwrap().0;
    for top in [2, 1, 3] {
        let resumed = openers(&game, &options, top, Some(&open()), &job).unwrap().0;
        assert_eq!(resumed.openers, fresh.openers[..top]);
    }
    for _ in 0..2 {
        let best = solve_from(&game, &options, Some(&open()), &job).unwrap();
        assert_eq!(best.total(), fresh.openers[0].total);
    }
}
