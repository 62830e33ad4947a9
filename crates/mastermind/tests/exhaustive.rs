//! The solver, with all its pruning, against trying every guess on every set.

use std::collections::{BTreeMap, HashMap};

use hissho_job::{Job, Limits};
use hissho_mastermind::{Failure, Game, Objective, Options, score, solve};

struct Plain {
    answers: Vec<Vec<(usize, usize)>>,
    consistent: bool,
    known: HashMap<(Vec<usize>, u32), Option<u64>>,
}

impl Plain {
    fn after(&mut self, secrets: &[usize], guess: usize, depth: u32) -> Option<u64> {
        let mut parts: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        secrets
            .iter()
            .filter(|&&secret| secret != guess)
            .for_each(|&secret| parts.entry(self.answers[guess][secret]).or_default().push(secret));
        let rest = depth.checked_sub(1)?;
        parts.into_values().try_fold(secrets.len() as u64, |total, part| {
            Some(total + self.least_total(part, rest)?)
        })
    }

    fn least_total(&mut self, secrets: Vec<usize>, depth: u32) -> Option<u64> {
        if let Some(&known) = self.known.get(&(secrets.clone(), depth)) {
            return known;
        }
        let guesses =
            if self.consistent { secrets.clone() } else { (0..self.answers.len()).collect() };
        let least =
            guesses.into_iter().filter_map(|guess| self.after(&secrets, guess, depth)).min();
        self.known.insert((secrets, depth), least);
        least
    }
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
        let (game, codes) =
            (Game::new(pegs, colors, repeats).unwrap(), codes(pegs, colors, repeats));
        let answers = codes
            .iter()
            .map(|guess| codes.iter().map(|secret| score(secret, guess).unwrap()).collect())
            .collect();
        let (mut plain, all) =
            (Plain { answers, consistent, known: HashMap::new() }, Vec::from_iter(0..codes.len()));
        for first in [None, Some(0), Some(codes.len() * 2 / 5)] {
            let mut expected = |depth| match first {
                Some(guess) => plain.after(&all, guess, depth),
                None => plain.least_total(all.clone(), depth),
            };
            let mut options = Options::default();
            (options.consistent, options.first_guess) =
                (consistent, first.map(|guess| codes[guess].clone()));
            let job = Job::with_threads(1 + first.is_none() as usize);
            for depth in 0..=7 {
                options.max_guesses = Some(depth);
                let found = solve(game, &options, &job).map(|strategy| strategy.total());
                assert_eq!(
                    found,
                    expected(depth).ok_or(Failure::NoStrategy),
                    "{game:?} {options:?}"
                );
            }
            (options.max_guesses, options.objective) = (None, Objective::Worst);
            let least_worst = (1..).find(|&depth| expected(depth).is_some());
            assert_eq!(
                solve(game, &options, &job).map(|strategy| strategy.worst()).ok(),
                least_worst,
                "{game:?} {options:?}"
            );
        }
    }
}

#[test]
fn threads_and_a_cache_that_must_forget_change_no_total() {
    let table_bytes = 1296 * 1296;
    for (threads, memory) in [(1, table_bytes + 50_000), (4, 1 << 30)] {
        let job = Job::new(Limits {
            threads: std::num::NonZeroUsize::new(threads),
            memory: Some(memory),
            time: None,
        });
        assert_eq!(
            solve(Game::new(4, 6, true).unwrap(), &Options::default(), &job).unwrap().total(),
            5625
        );
    }
}
