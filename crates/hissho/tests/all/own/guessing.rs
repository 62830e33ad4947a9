use std::collections::{BTreeMap, HashMap};

use hissho::own::{self, GuessingGame, GuessingOptions, Objective, Strategy};
use hissho::{ErrorKind, Job, Statement, mastermind};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::job_on;

/// A row of answers for each guess. If secrets must be named, guess `n` names secret `n`.
#[derive(Clone, Debug, Default)]
struct Rows {
    secrets: usize,
    rows: Vec<Vec<u16>>,
    is_named: bool,
    /// Any secret beyond these counts once.
    weights: Vec<u64>,
    /// Each has the image of every secret.
    symmetries: Vec<Vec<usize>>,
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

    fn secret_weight(&self, &secret: &usize) -> u64 {
        self.weights.get(secret).copied().unwrap_or(1)
    }

    fn symmetric_secrets(&self, &secret: &usize) -> Vec<usize> {
        self.symmetries.iter().map(|images| images[secret]).collect()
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
            let weight = key.0.iter().map(|secret| self.secret_weight(secret)).sum();
            parts.into_values().try_fold([weight, 1], |[total, worst], part| {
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
            let proof = tempfile::NamedTempFile::new().unwrap();
            let found = own::prove_strategy(self, &options, &proof, job).map(|strategy| {
                let taken = Vec::from_iter(all.iter().map(|&secret| self.play(&strategy, secret)));
                let by_weight =
                    all.iter().map(|secret| self.secret_weight(secret) * taken[*secret]);
                let costs = [by_weight.sum(), taken.iter().copied().fold(0, u64::max)];
                assert_eq!(costs, [strategy.total(), strategy.worst().into()]);
                let named = strategy.named(job).unwrap();
                assert_eq!(costs, [named.total(), named.worst().into()]);
                assert!(max_guesses.is_none_or(|limit| strategy.worst() <= limit));
                costs[place]
            });
            let expected = least.map(|least| least[place]).ok_or(ErrorKind::NoStrategy);
            let has_twins = found.as_ref().is_err_and(|error| error.to_string().contains("apart"));
            assert_eq!(found.map_err(|error| error.kind()), expected, "{objective:?}");
            if !has_twins {
                let statement = hissho::verify(&proof, job).unwrap().statement;
                let Statement::MastermindOptimum { least, .. } = statement else { panic!() };
                assert_eq!(least.map(|least| least as u64), expected.ok());
            }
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
            ..Rows::default()
        })
    };
    (secrets, prop::sample::select(kinds), is_named).prop_flat_map(game).boxed()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(300))]

    #[test]
    fn small_games_agree_with_exhaustive_search(
        mut game in games(1..10, 0..14, &[1, 2, 3, 4, 9], any::<bool>()),
        weights in prop::option::of(vec(prop_oneof![0..9u64, 0..1u64 << 39], 9)),
        max_guesses in prop::option::of(0..6u32),
    ) {
        game.weights = weights.map(|weights| [vec![1], weights].concat()).unwrap_or_default();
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

    /// Every turn of a ring of secrets is a symmetry, if each guess comes in all its turns.
    #[test]
    fn games_on_a_ring_agree_with_exhaustive_search(
        mut game in games(12..15, 1..3, &[3, 5], any::<bool>()),
        is_weighted in any::<bool>(),
        max_guesses in prop::option::of(3..6u32),
    ) {
        let size = game.secrets;
        let turned = |row: &Vec<u16>, by: usize| (0..size).map(|secret| row[(secret + size - by) % size]).collect();
        game.rows = game.rows.iter().flat_map(|row| (0..size).map(move |by| turned(row, by))).collect();
        let mut step = 1;
        if is_weighted && size % 2 == 0 {
            game.weights = [1, 7].repeat(size / 2);
            step = 2;
        }
        game.symmetries = vec![(0..size).map(|secret| (secret + step) % size).collect()];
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
    let next_peg = |n: usize| n % 25 * 5 + n / 25;
    let next_color = |n: usize| (n / 25 + 1) % 5 * 25 + (n / 5 + 1) % 5 * 5 + (n + 1) % 5;
    let symmetries = vec![(0..125).map(next_peg).collect(), (0..125).map(next_color).collect()];
    let rows = codes.iter().map(|guess| codes.iter().map(|code| score(code, guess)).collect());
    let game =
        Rows { secrets: 125, rows: rows.collect(), is_named: true, symmetries, ..Rows::default() };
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
        let game = Rows { secrets, rows: vec![vec![0, 1, 2, 1]], ..Rows::default() };
        let error = own::strategy(&game, &Default::default(), &Job::default()).unwrap_err();
        assert_eq!(error.kind(), kind);
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_search_that_is_stopped_knows_true_bounds() {
    // Each guess asks about one secret, so every order is as good, and no bound shows it.
    let rows = (0..60).map(|guess| (0..60).map(|secret| u16::from(secret == guess)).collect());
    let game = Rows { secrets: 60, rows: rows.collect(), ..Rows::default() };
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

#[test]
fn a_false_symmetry_or_too_much_weight_is_refused() {
    let game = Rows { secrets: 3, rows: vec![vec![0, 1, 1], vec![0, 1, 2]], ..Rows::default() };
    for (images, weights, cause) in [
        (vec![1, 0, 2], vec![], "symmetry 1 does not keep the game: no guess can stand for 0"),
        (vec![0, 1, 1], vec![], "1 and 2 have the same image"),
        (vec![0, 1, 3], vec![], "maps 2 to 3, which is no secret"),
        (vec![0, 2, 1], vec![1, 2], "1 and its image differ in weight"),
        (vec![0, 1, 2], vec![u64::MAX, 2], "limited to a sum"),
    ] {
        let game = Rows { symmetries: vec![images], weights, ..game.clone() };
        let error = own::strategy(&game, &Default::default(), &job_on(1)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input);
        assert!(error.to_string().contains(cause), "{error}");
    }
}

/// Its names have all that a file, a graph or a picture might take for its own syntax.
struct Odd;

impl GuessingGame for Odd {
    type Secret = &'static str;
    type Guess = char;
    type Answer = &'static str;

    fn secrets(&self) -> impl IntoIterator<Item = &'static str> {
        ["<a> & \\b", "ａ  #: \"x\"", "😀%"]
    }

    fn guesses(&self) -> impl IntoIterator<Item = char> {
        ['<', '#']
    }

    fn answer(&self, secret: &&'static str, guess: &char) -> &'static str {
        if secret.contains(*guess) { "\"yes\"" } else { "no]" }
    }
}

#[test]
fn a_strategy_is_saved_checked_and_exported_with_its_names() {
    let job = job_on(1);
    let file = tempfile::NamedTempFile::new().unwrap();
    let best = own::strategy(&Odd, &Default::default(), &job).unwrap().named(&job).unwrap();
    best.save(&file).unwrap();
    let verified = hissho::verify(&file, &job).unwrap();
    assert!(
        verified.claim.contains("all 3 secrets are found with 5 guesses") && !verified.complete
    );

    let opened = mastermind::Strategy::open(&file, &job).unwrap();
    assert_eq!(opened.tree(), best.tree());
    let mut found = Vec::from_iter(opened.lines().filter_map(|mut line| line.pop()));
    let mut secrets = Vec::from_iter(Odd.secrets().into_iter().map(|secret| format!("{secret:?}")));
    found.sort();
    secrets.sort();
    assert_eq!(found, secrets);
    assert!(opened.to_dot(None).contains(r#"[label="\"\\\"yes\\\"\""]"#));
    assert!(!opened.picture(None).unwrap().svg().contains("<a>"));
}
