//! Ogata and Kai's equivalence of strategies and of guesses.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;

use hissho::mastermind::{self, Options};
use hissho::{ErrorKind, Job, Result};
use hissho_text::{counted, grouped};

use super::mastermind::{COLORS, PEGS, game, optimal_strategy};
use super::symmetries::{Code, Symmetry, codes};
use crate::claim::Claim;
use crate::evidence::Extent::Tested;
use crate::evidence::{Evidence, listed};
use crate::paper;
use crate::trial::Trial;

pub(super) const CLAIMS: &[Claim] = &[
    Claim {
        id: "mastermind-equivalent-strategies",
        papers: &[paper::OGATA_KAI],
        place: "Definition 1",
        text: "Permuting the colours and the pegs maps a strategy to one with the same tree, and so the same total.",
        reading: None,
        commands: &[
            "hissho mastermind solve --pegs 4 --colors 6 --no-repeats --first 1234",
            "hissho mastermind solve --pegs 4 --colors 6 --no-repeats --first 6152",
        ],
        check: equivalent_strategies,
    },
    Claim {
        id: "mastermind-stabilizer",
        papers: &[paper::OGATA_KAI],
        place: "Theorems 1 to 3",
        text: "A symmetry that fixes the earlier guesses maps each guess to an equivalent one. With m pegs \
               and n colours, those that fix a guess are the products of at most n - m - 1 exchanges of \
               unused colours and m - 1 exchanges of two pegs together with their colours.",
        reading: Some("There are more colours than pegs; otherwise the first bound is negative."),
        commands: &["hissho mastermind classes --pegs 4 --colors 6 --no-repeats 1234"],
        check: stabilizer,
    },
];

/// The answers to the guesses of one game, of which the last is the secret.
fn answers(line: &[Code]) -> Result<Vec<mastermind::Score>> {
    line.iter().map(|guess| mastermind::score(&line[line.len() - 1], guess)).collect()
}

fn equivalent_strategies(trial: &mut Trial<'_>) -> Result<Evidence> {
    let strategy = optimal_strategy(trial)?;
    let lines = Vec::from_iter(strategy.lines());
    let tree = lines.iter().map(|line| answers(line)).collect::<Result<Vec<_>>>()?;
    let all = Symmetry::all(PEGS, COLORS);
    let mut tried = 0;
    let mut failures = 0;
    let file = trial.scratch_file();
    for symmetry in all.iter().step_by(trial.bound(173, 1)) {
        let image =
            |line: &Vec<Code>| Vec::from_iter(line.iter().map(|guess| symmetry.image(guess)));
        let images = Vec::from_iter(lines.iter().map(image));
        fs::write(&file, Vec::from_iter(images.iter().map(|line| line.join(" "))).join("\n"))?;
        let is_strategy =
            match mastermind::verify_listing(&file, &game()?, &Options::default(), trial.job) {
                Err(error) if error.kind() == ErrorKind::Invalid => false,
                verified => verified.map(|_| true)?,
            };
        let same_tree =
            images.iter().map(|line| answers(line)).collect::<Result<Vec<_>>>()? == tree;
        tried += 1;
        failures += u64::from(!is_strategy || !same_tree);
    }
    let [kept, tried, all, total] =
        [tried - failures, tried, all.len() as u64, strategy.total()].map(grouped);
    let found = format!(
        "{kept} of {tried} images of an optimal strategy are strategies with the same tree of answers, and so the total {total}."
    );
    let extent = format!(
        "On {tried} of the {all} symmetries of 4 pegs and 6 colours. The checker replayed each image."
    );
    Ok(Evidence::of(failures == 0, found, Tested(extent)))
}

fn stabilizer(trial: &mut Trial<'_>) -> Result<Evidence> {
    let mut sizes = vec![[2, 3], [2, 5], [3, 4], [3, 6], [4, 5], [PEGS, COLORS]];
    sizes.extend(trial.bound(vec![], vec![[3, 7], [4, 7], [5, 6]]));
    let mut failures = 0;
    let mut tight = 0;
    let mut rows = Vec::new();
    for &[pegs, colors] in &sizes {
        let guess = codes(pegs, colors).swap_remove(0);
        let mut fixing = Symmetry::all(pegs, colors);
        fixing.retain(|symmetry| symmetry.image(&guess) == guess);
        let bounds = [colors - pegs - 1, pegs - 1];
        let factors = most_factors(&guess, colors, &fixing);
        failures += usize::from(factors.is_none_or(|[k, l]| k > bounds[0] || l > bounds[1]));
        failures += unequal_guesses(&guess, colors, &fixing, trial.job)?;
        tight += usize::from(factors == Some(bounds));
        let [k, l] = factors
            .map_or(["-".to_owned(), "-".to_owned()], |most| most.map(|most| most.to_string()));
        rows.push([pegs.to_string(), colors.to_string(), fixing.len().to_string(), k, l]);
    }
    let found = format!(
        "{}. Both bounds are attained in {tight} of {} games.",
        counted(failures, "exception", "exceptions"),
        sizes.len()
    );
    let extent = format!(
        "With all symmetries of {} pegs by colours: Theorems 2 and 3 for the first guess, which stands for \
         any, and Theorem 1 for every guess after it.",
        listed(sizes.iter().map(|[pegs, colors]| format!("{pegs}x{colors}")))
    );
    let headings = ["pegs", "colours", "symmetries", "most of colours", "most of pegs"];
    let caption = "The symmetries that fix one guess, and the exchanges that they take.";
    Ok(Evidence::of(failures == 0, found, Tested(extent)).with_table(caption, headings, rows))
}

/// Theorems 2 and 3: the most exchanges of each kind that a symmetry in `fixing` takes. `None` unless the
/// exchanges generate just those symmetries, with the exchanges of colours all on one side.
fn most_factors(guess: &str, colors: usize, fixing: &[Symmetry]) -> Option<[usize; 2]> {
    let pegs = guess.len();
    let used = guess.as_bytes();
    let identity = Symmetry::identity(pegs, colors);
    let pairs = |count: usize| (0..count).flat_map(|one| (0..one).map(move |other| (one, other)));
    let unused = Vec::from_iter((b'1'..).take(colors).filter(|color| !used.contains(color)));
    let phi =
        Vec::from_iter(pairs(unused.len()).map(|(one, other)| {
            identity.clone().with_colors_exchanged(unused[one], unused[other])
        }));
    let psi = Vec::from_iter(pairs(pegs).map(|(one, other)| {
        identity
            .clone()
            .with_colors_exchanged(used[one], used[other])
            .with_pegs_exchanged(one, other)
    }));
    let parts = [&phi, &psi].map(|generators| identity.products(generators));
    let sorted = parts[0].keys().flat_map(|first| parts[1].keys().map(|second| first.then(second)));
    let mixed = identity.products(&[phi, psi].concat()).into_keys();
    let fixing: HashSet<Symmetry> = fixing.iter().cloned().collect();
    (HashSet::from_iter(sorted) == fixing && HashSet::from_iter(mixed) == fixing)
        .then(|| parts.map(|part| part.into_values().max().unwrap_or(0)))
}

/// Theorem 1: the guesses that split what `first` leaves in another way than the lowest of their class,
/// and one more if Hissho's classes are not those.
fn unequal_guesses(first: &str, colors: usize, fixing: &[Symmetry], job: &Job) -> Result<usize> {
    let codes = codes(first.len(), colors);
    let scores = |guess: &str| {
        codes.iter().map(|secret| mastermind::score(secret, guess)).collect::<Result<Vec<_>>>()
    };
    let earlier = scores(first)?;
    let mut splits = HashMap::new();
    for guess in &codes {
        job.check()?;
        let answers = earlier.iter().zip(scores(guess)?);
        let mut split =
            Vec::from_iter(answers.map(|(one, two)| [one.black, one.white, two.black, two.white]));
        split.sort_unstable();
        splits.insert(guess, split);
    }
    let lowest = |guess: &Code| {
        fixing.iter().map(|symmetry| symmetry.image(guess)).min().unwrap_or_default()
    };
    let unequal = codes.iter().filter(|&guess| splits[guess] != splits[&lowest(guess)]).count();
    let game = mastermind::Game::new(first.len() as u32, colors as u32)?.without_repeats()?;
    let classes = BTreeSet::from_iter(mastermind::classes(&game, &[first], job)?);
    Ok(unequal + usize::from(classes != codes.iter().map(lowest).collect()))
}
