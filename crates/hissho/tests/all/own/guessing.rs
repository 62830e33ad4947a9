use std::collections::{BTreeMap, HashMap};

use hissho::own::{self, GuessingGame, GuessingOptions, Objective, Strategy};
use hissho::{ErrorKind, Job, mastermind};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::job_on;

/// A row of answers for each guess. If secrets must be named, guess `n` names secret `n`.
#[derive(Clone, Debug)]
struct Rows {
    secrets: usize,
    rows: Vec<Vec<u16>>,
    is_named: bool,
}

impl GuessingGame for Rows {
    type Secret = usize;
    type Guess = usize;
    type Answer = u16;

    fn secrets(&self) -> impl IntoIterator<Item = usize> {
        0..self.secrets
    }

    fn guesses(&self) -> impl IntoIterator<Item = usize> {
        0..self.rows.len()
    }

    fn answer(&self, &secret: &usize, &guess: &usize) -> u16 {
        self.rows.get(guess).map_or(0, |row| row[secret])
    }

    fn winning_guess(&self, &secret: &usize) -> Option<usize> {
        self.is_named.then_some(secret)
    }
}

type Known = HashMap<(Vec<usize>, u32), Option<[u64; 2]>>;

impl Rows {
    /// The least total and the least worst case, by trying every guess on every set.
    fn plain(&self, left: Vec<usize>, depth: u32, known: &mut Known) -> Option<[u64; 2]> {
        if left.len() == 1 && !self.is_named {
            return Some([0, 0]);
        }
        let key = (left, depth.checked_sub(1)?);
        if let Some(&least) = known.get(&key) {
            return least;
        }
        let with = |guess: usize| {
            let mut parts = BTreeMap::<u16, Vec<usize>>::new();
            for &secret in key.0.iter().filter(|&&secret| !self.is_named || secret != guess) {
                parts.entry(self.answer(&secret, &guess)).or_default().push(secret);
            }
            parts.into_values().try_fold([key.0.len() as u64, 1], |[total, worst], part| {
                let depth = key.1.min(part.len() as u32);
                let [more, deep] = (part != key.0).then(|| self.plain(part, depth, known))??;
                Some([total + more, worst.max(deep + 1)])
            })
        };
        let guesses = 0..self.rows.len().max(if self.is_named { self.secrets } else { 0 });
        let least = guesses.filter_map(with).reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])]);
        known.insert(key, least);
        least
    }

    /// The guesses that `strategy` takes to find `secret`.
    fn play(&self, strategy: &Strategy<usize, usize, u16>, secret: usize) -> u64 {
        if strategy.found == Some(secret) {
            assert_eq!(strategy.guess, self.winning_guess(&secret));
            return self.is_named.into();
        }
        let answer = self.answer(&secret, &strategy.guess.unwrap());
        1 + self.play(&strategy.branches.iter().find(|next| next.0 == answer).unwrap().1, secret)
    }

    fn assert_optimal(&self, max_guesses: Option<u32>, job: &Job) {
        let all = Vec::from_iter(0..self.secrets);
        let least = self.plain(all.clone(), max_guesses.unwrap_or(999), &mut Known::new());
        for (place, objective) in [Objective::Total, Objective::Worst].into_iter().enumerate() {
            let mut options = GuessingOptions::default();
            options.objective = objective;
            options.max_guesses = max_guesses;
            let found = own::strategy(self, &options, job).map(|strategy| {
                let taken = Vec::from_iter(all.iter().map(|&secret| self.play(&strategy, secret)));
                let costs = [taken.iter().sum(), taken.iter().copied().fold(0, u64::max)];
                assert_eq!(costs, [strategy.total(), strategy.worst().into()]);
                assert!(max_guesses.is_none_or(|limit| strategy.worst() <= limit));
                costs[place]
            });
            let expected = least.map(|least| least[place]).ok_or(ErrorKind::NoStrategy);
            assert_eq!(found.map_err(|error| error.kind()), expected, "{objective:?}");
        }
    }
}

/// Squaring makes some answers much more common than others.
fn games(
    secrets: std::ops::Range<usize>,
    guesses: std::ops::Range<usize>,
    kinds: &'static [u32],
    is_named: impl proptest::strategy::Strategy<Value = bool> + 'static,
) -> BoxedStrategy<Rows> {
    use proptest::strategy::Strategy;
    let game = move |(secrets, kinds, is_named): (usize, u32, bool)| {
        let answer = (0..1000u32).prop_map(move |n| (n * n / 1000 * kinds / 1000) as u16);
        vec(vec(answer, secrets), guesses.clone()).prop_map(move |rows| Rows {
            secrets,
            rows,
            is_named,
        })
    };
    (secrets, prop::sample::select(kinds), is_named).prop_flat_map(game).boxed()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(300))]

    #[test]
    fn small_games_agree_with_exhaustive_search(
        game in games(1..10, 0..14, &[1, 2, 3, 4, 9], any::<bool>()),
        max_guesses in prop::option::of(0..6u32),
    ) {
        game.assert_optimal(max_guesses, &job_on(1));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..ProptestConfig::with_cases(12) })]

    #[test]
    fn games_with_many_secrets_or_answers_agree_with_exhaustive_search(
        game in prop_oneof![
            games(40..70, 6..9, &[6, 12], Just(false)),
            games(260..400, 3..6, &[60, 2000], Just(false)),
            games(15..45, 45..60, &[12, 30, 200], Just(true)),
        ],
        max_guesses in prop::option::of(2..5u32),
    ) {
        game.assert_optimal(max_guesses, &job_on(2));
    }
}

#[test]
fn mastermind_as_an_own_game_has_the_same_total() {
    let codes = Vec::from_iter((0..125).map(|n| format!("{}{}{}", n / 25, n / 5 % 5, n % 5)));
    let score = |secret: &String, guess: &String| {
        mastermind::score(secret, guess)
            .map(|score| (4 * score.black + score.white) as u16)
            .unwrap()
    };
    let rows = codes.iter().map(|guess| codes.iter().map(|code| score(code, guess)).collect());
    let game = Rows { secrets: 125, rows: rows.collect(), is_named: true };
    let job = job_on(2);
    let built_in = mastermind::Game::new(3, 5).unwrap();
    assert_eq!(
        own::strategy(&game, &Default::default(), &job).unwrap().total(),
        mastermind::solve(&built_in, &Default::default(), &job).unwrap().total()
    );
}

#[test]
fn a_game_that_cannot_be_won_says_why() {
    for (secrets, kind, words) in [
        (0, ErrorKind::Input, "the game has no secret"),
        (4, ErrorKind::NoStrategy, "no guess tells the secrets 1 and 3 apart"),
        (usize::MAX, ErrorKind::Limit, "limited to 65,535 secrets"),
    ] {
        let game = Rows { secrets, rows: vec![vec![0, 1, 2, 1]], is_named: false };
        let error = own::strategy(&game, &Default::default(), &Job::default()).unwrap_err();
        assert_eq!(error.kind(), kind);
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_search_that_is_stopped_knows_true_bounds() {
    // Each guess asks about one secret, so every order is as good, and no bound shows it.
    let rows = (0..60).map(|guess| (0..60).map(|secret| u16::from(secret == guess)).collect());
    let game = Rows { secrets: 60, rows: rows.collect(), is_named: false };
    let job = job_on(1);
    let total = (1..60).sum::<u64>() + 59;
    let error = std::thread::scope(|scope| {
        let search = scope.spawn(|| own::strategy(&game, &Default::default(), &job));
        while !search.is_finished() && !job.progress().stage.contains(" to ") {
            std::thread::yield_now();
        }
        job.cancel();
        search.join().unwrap().unwrap_err()
    });
    assert_eq!(error.kind(), ErrorKind::Interrupted);
    let known = HashMap::<_, _>::from_iter(error.known());
    assert!((60..total).contains(&known["total_at_least"]));
    assert_eq!(known["total_at_most"], total);
    assert!(job.progress().stage.ends_with(" to 1,829"));
}
