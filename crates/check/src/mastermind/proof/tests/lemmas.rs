//! The table, the screen and the rule for claims, each against its plain definition.

use std::collections::{BTreeMap, BTreeSet};

use hashbrown::HashMap;
use hissho_files::DocumentStream;
use hissho_job::Job;
use rand_core::RngCore;
use rand_pcg::Pcg32;

use crate::mastermind::game::{Codes, Game, Words};
use crate::mastermind::proof::allowed::{hints_after, is_allowed};
use crate::mastermind::proof::answers::Answers;
use crate::mastermind::proof::bounds::{INFINITE, counted};
use crate::mastermind::proof::claim::Claim;
use crate::mastermind::proof::goals::{Goal, Goals};
use crate::mastermind::proof::guesses::{Guesses, Number};
use crate::mastermind::proof::partition::Partition;
use crate::mastermind::proof::renaming::Renaming;
use crate::mastermind::proof::row::{Case, PartBound, Rows};
use crate::mastermind::proof::screen::unsettled_guesses;
use crate::mastermind::table::Table;
use crate::refusal::Refusal;
use crate::sealed::sealed;

fn below(random: &mut Pcg32, limit: usize) -> usize {
    random.next_u32() as usize % limit
}

fn numbered(mut game: Game, rows: &[String]) -> (Game, Guesses) {
    let bytes = sealed("rows", &rows.join("\n"));
    let job = Job::with_threads(1);
    let mut source = bytes.as_slice();
    let mut file = DocumentStream::open(&mut source).unwrap();
    let guesses =
        Guesses::read(&mut game, false, &mut Rows::open(&mut file, &job).unwrap(), &job).unwrap();
    (game, guesses)
}

fn codes(pegs: usize, colors: &str, repeats: bool) -> (Game, Guesses) {
    numbered(
        Game::Codes(Codes { pegs, colors: colors.to_owned(), repeats, black_only: false }),
        &[],
    )
}

/// Random words, of which one in three may only be guessed.
fn words(count: usize, length: usize, alphabet: &str) -> (Game, Guesses) {
    let mut random = Pcg32::new(length as u64, 0);
    let letters: Vec<char> = alphabet.chars().collect();
    let mut all = BTreeSet::new();
    while all.len() < count {
        all.insert(String::from_iter(
            (0..length).map(|_| letters[below(&mut random, letters.len())]),
        ));
    }
    let kinds = ["secret", "word", "secret"].iter().cycle();
    let rows: Vec<String> =
        all.iter().zip(kinds).map(|(word, kind)| format!("{kind} {word}")).collect();
    numbered(Game::Words(Words::default()), &rows)
}

fn black_only(pegs: usize, colors: &str) -> (Game, Guesses) {
    let codes = Codes { pegs, colors: colors.to_owned(), repeats: true, black_only: true };
    numbered(Game::Codes(codes), &[])
}

/// A random game of deduction.
fn table(secrets: usize, questions: usize) -> (Game, Guesses) {
    let mut random = Pcg32::new(3, 0);
    let mut rows = vec!["item 1 : name".to_owned(); secrets];
    for _ in 0..questions {
        let labels = (0..secrets).map(|_| format!(" {}", below(&mut random, 3)));
        rows.push(format!("column{}", String::from_iter(labels)));
    }
    let table = Table { has_winning_guesses: false, weights: Vec::new(), columns: Vec::new() };
    numbered(Game::Table(table), &rows)
}

/// The same game with random weights, of which some are 0 and some far above the rest.
fn weighted((game, mut guesses): (Game, Guesses)) -> (Game, Guesses) {
    let mut random = Pcg32::new(4, 0);
    let weights = (0..guesses.count()).map(|_| (below(&mut random, 7) as u64).pow(3));
    guesses.weights = Some(weights.collect());
    (game, guesses)
}

fn random_set(random: &mut Pcg32, guesses: &Guesses, most: usize) -> Vec<Number> {
    let size = 1 + below(random, most);
    let picks = (0..size).map(|_| guesses.secrets[below(random, guesses.secrets.len())]);
    Vec::from_iter(BTreeSet::from_iter(picks))
}

#[test]
fn labels_tell_apart_just_what_the_plain_marks_do() {
    let games = [
        codes(4, "abc", true),
        codes(3, "12345", false),
        codes(17, "1", true),
        black_only(4, "abc"),
        table(20, 10),
        words(90, 5, "abc"),
        words(90, 6, "abc"),
        words(90, 10, "aσ語"),
        words(40, 11, "ab"),
        words(40, 3, "ab𠮷𐭷"),
        words(450, 11, "abcdef"),
    ];
    for (game, guesses) in games {
        let answers = Answers::new(&game, &guesses, &Job::with_threads(1)).unwrap();
        for (guess, guessed) in (0..).zip(&guesses.spellings).take(100) {
            let mut by_label = HashMap::new();
            let mut by_marks = HashMap::new();
            for &secret in &guesses.secrets {
                let label = answers.label(secret, guess);
                let marks = game.answer(guesses.spelling(secret).unwrap(), guessed);
                assert!(label < answers.labels);
                assert_eq!(*by_label.entry(label).or_insert(marks.clone()), marks);
                assert_eq!(*by_marks.entry(marks).or_insert(label), label);
            }
        }
    }
}

#[test]
fn a_renaming_changes_no_answer() {
    for ((game, guesses), text) in [
        (codes(3, "1234", true), "120/3012"),
        (codes(3, "1234", false), "021/1320"),
        (black_only(3, "1234"), "120/3012/0123/1032"),
    ] {
        let renaming = Renaming::parse(text).unwrap();
        assert_eq!(
            renaming.image_of_set(&guesses.secrets, &guesses).as_ref(),
            Ok(&guesses.secrets)
        );
        let image = |code| guesses.spelling(renaming.image(code, &guesses)).unwrap();
        for (secret, held) in (0..).zip(&guesses.spellings) {
            for (guess, guessed) in (0..).zip(&guesses.spellings) {
                assert_eq!(game.answer(image(secret), image(guess)), game.answer(held, guessed));
            }
        }
    }
    let (_, guesses) = codes(3, "1234", true);
    let image = Renaming::parse("102/0132").unwrap().image(6, &guesses);
    assert_eq!([guesses.spelling(6), guesses.spelling(image)], [Ok("123"), Ok("214")]);
}

#[test]
fn hints_allow_just_what_hard_mode_does_and_never_more_than_the_hints_before() {
    let (game, mut guesses) = words(45, 4, "abc");
    guesses.has_hints = true;
    let Game::Words(words) = game else { unreachable!() };
    let spelled = |word: Number| guesses.spelling(word).unwrap();
    let all = || 0..guesses.count() as Number;
    for &secret in &guesses.secrets {
        let allowed_after = |earlier: Number| {
            let hints = hints_after(earlier, secret, &guesses);
            let goal = Goal { secrets: vec![secret], depth: 1, hints, bound: 1 };
            BTreeSet::from_iter(all().filter(|&guess| is_allowed(guess, &goal, &guesses)))
        };
        for earlier in all() {
            let is_legal = |&guess: &Number| {
                words.keeps_hints(spelled(guess), spelled(earlier), spelled(secret))
            };
            let allowed = allowed_after(earlier);
            assert_eq!(allowed, all().filter(is_legal).collect());
            assert!(allowed.iter().all(|&guess| allowed_after(guess).is_subset(&allowed)));
        }
    }
}

#[test]
fn the_screen_settles_only_what_counting_does() {
    let job = Job::with_threads(1);
    let mut random = Pcg32::new(1, 0);
    let mut settled = 0;
    for (game, guesses) in [
        codes(4, "12345", true),
        codes(2, "123456789", true),
        words(200, 5, "abcd"),
        weighted(words(200, 5, "abcd")),
    ] {
        let answers = Answers::new(&game, &guesses, &job).unwrap();
        let mut partition = Partition::new(&answers, &job).unwrap();
        for round in 0..60 {
            let secrets = random_set(&mut random, &guesses, if round % 4 == 0 { 400 } else { 30 });
            let branching = 1 + below(&mut random, 30);
            let weight = guesses.weight(&secrets);
            let bound = 2 * weight + below(&mut random, 2 * weight as usize + 1) as u64;
            let goal = Goal { secrets: secrets.clone(), depth: 9, hints: Vec::new(), bound };
            let unsettled = unsettled_guesses(&goal, branching, &answers);
            for guess in (0..guesses.count() as Number).filter(|guess| !unsettled.contains(guess)) {
                partition.split(&secrets, guess);
                let counted =
                    partition.parts().map(|part| counted(part, branching, usize::MAX, &guesses));
                assert!(weight + counted.sum::<u64>() >= bound, "{secrets:?} {guess}");
                assert!(partition.parts().len() <= branching, "{secrets:?} {guess}");
                settled += 1;
            }
        }
    }
    assert!(settled > 5000, "{settled}");
}

/// The least totals by their definition, with no lemma.
struct Plain<'a> {
    answers: &'a Answers<'a>,
    consistent: bool,
    known: HashMap<(Vec<Number>, usize), u64>,
}

impl Plain<'_> {
    fn allowed(&self, secrets: &[Number]) -> Vec<Number> {
        let guesses = self.answers.guesses;
        if self.consistent || (guesses.is_deduction && secrets.len() == 1) {
            secrets.to_vec()
        } else {
            let first = if guesses.is_deduction { guesses.secrets.len() } else { 0 };
            (first as Number..guesses.count() as Number).collect()
        }
    }

    fn parts(&self, secrets: &[Number], guess: Number) -> Vec<Vec<Number>> {
        let mut by_label: BTreeMap<usize, Vec<Number>> = BTreeMap::new();
        for &secret in secrets.iter().filter(|&&secret| secret != guess) {
            by_label.entry(self.answers.label(secret, guess)).or_default().push(secret);
        }
        Vec::from_iter(BTreeSet::from_iter(by_label.into_values()))
    }

    fn total(&mut self, secrets: &[Number], depth: usize) -> u64 {
        if depth == 0 {
            return INFINITE;
        }
        if let Some(&known) = self.known.get(&(secrets.to_vec(), depth)) {
            return known;
        }
        let mut least = INFINITE;
        for guess in self.allowed(secrets) {
            let mut total = self.answers.guesses.weight(secrets);
            for part in self.parts(secrets, guess) {
                total = total.saturating_add(self.total(&part, depth - 1));
            }
            least = least.min(total);
        }
        self.known.insert((secrets.to_vec(), depth), least);
        least
    }

    /// Checks a claim that lists `listed`, with the true total for each part.
    fn check(
        &mut self,
        goal: Goal,
        branching: usize,
        listed: &[Number],
        job: &Job,
    ) -> Result<(), Refusal> {
        let mut cases = Vec::new();
        for &guess in listed {
            let mut parts = Vec::new();
            for part in self.parts(&goal.secrets, guess) {
                let bound = self.total(&part, goal.depth - 1);
                parts.push(PartBound { secret: part[0], bound, renaming: None });
            }
            cases.push(Case { guess, parts });
        }
        let mut partition = Partition::new(self.answers, job)?;
        let mut claim = Claim::new(goal, branching, 1, job)?;
        for case in &cases {
            claim.add_case(case, &mut partition, &mut Goals::new(job))?;
        }
        claim.check_unlisted(self.consistent, &mut partition, job)
    }
}

#[test]
fn a_claim_can_reach_the_least_total_and_never_passes_it() {
    let job = Job::with_threads(1);
    let mut random = Pcg32::new(2, 0);
    for (game, guesses) in [
        codes(2, "123456", true),
        codes(3, "1234", false),
        words(24, 3, "abcde"),
        weighted(words(24, 3, "abcde")),
        table(14, 8),
        weighted(table(14, 8)),
    ] {
        let answers = Answers::new(&game, &guesses, &job).unwrap();
        for consistent in [false, true] {
            if consistent && guesses.is_deduction {
                continue;
            }
            let mut plain = Plain { answers: &answers, consistent, known: HashMap::new() };
            for _ in 0..150 {
                let secrets = random_set(&mut random, &guesses, 12);
                let depth = 1 + below(&mut random, 5);
                let least = plain.total(&secrets, depth);
                let goal =
                    |bound| Goal { secrets: secrets.clone(), depth, hints: Vec::new(), bound };
                let allowed = plain.allowed(&secrets);
                assert_eq!(plain.check(goal(least), secrets.len(), &allowed, &job), Ok(()));
                if least == INFINITE {
                    continue;
                }
                let some: Vec<Number> =
                    allowed.iter().copied().filter(|_| below(&mut random, 2) == 0).collect();
                for branching in 0..=secrets.len() {
                    for listed in [&[][..], &some, &allowed] {
                        for bound in [least + 1, INFINITE] {
                            let checked = plain.check(goal(bound), branching, listed, &job);
                            assert!(checked.is_err(), "{secrets:?} {depth} {branching} {listed:?}");
                        }
                    }
                }
            }
        }
    }
}
