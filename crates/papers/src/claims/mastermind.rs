//! The figures of Ogata and Kai's game: 4 pegs and 6 colours, none of them twice.

use std::collections::BTreeSet;

use hissho::Result;
use hissho::mastermind::{self, Game, Heuristic, Options, Strategy};
use hissho_text::grouped;

use super::symmetries::codes;
use crate::claim::Claim;
use crate::evidence::Extent::{Proved, Tested};
use crate::evidence::{Evidence, Verdict, listed};
use crate::paper;
use crate::trial::Trial;

pub(super) const PEGS: usize = 4;
pub(super) const COLORS: usize = 6;

pub(super) const CLAIMS: &[Claim] = &[
    Claim {
        id: "mastermind-answers",
        papers: &[paper::OGATA_KAI],
        place: "Last paragraph",
        text: "With 4 pegs and 6 colours, none used twice, a guess has 11 possible answers.",
        reading: None,
        commands: &["hissho mastermind score 1234 3456"],
        check: answers,
    },
    Claim {
        id: "mastermind-counts",
        papers: &[paper::OGATA_KAI],
        place: "Last paragraph",
        text: "There are 1.6e14 kinds of strategy over four steps, and 1.0e10 once equivalent guesses are \
               merged in the first three.",
        reading: Some(
            "The paper gives no formulas. These count the sequences of four different guesses, times the \
             answers that do not end the game at each step. Its figures are read as cut off after two \
             digits, not rounded.",
        ),
        commands: &["hissho mastermind classes --pegs 4 --colors 6 --no-repeats 1234 1356"],
        check: counts,
    },
    Claim {
        id: "mastermind-average",
        papers: &[paper::OGATA_KAI],
        place: "Last paragraph",
        text: "A game takes about 4.1 guesses on average.",
        reading: Some("The paper does not say with which strategy."),
        commands: &[
            "hissho mastermind solve --pegs 4 --colors 6 --no-repeats",
            "hissho mastermind solve --pegs 4 --colors 6 --no-repeats --heuristic knuth",
        ],
        check: average,
    },
];

pub(super) fn game() -> Result<Game> {
    Game::new(PEGS as u32, COLORS as u32)?.without_repeats()
}

pub(super) fn optimal_strategy(trial: &mut Trial<'_>) -> Result<Strategy> {
    let job = trial.job;
    let solve = |path: &_| mastermind::solve(&game()?, &Options::default(), job)?.save(path);
    Strategy::open(trial.proof("mastermind-optimal.strategy", solve)?, job)
}

/// As black and white pegs.
fn possible_answers() -> Result<BTreeSet<(usize, usize)>> {
    let codes = codes(PEGS, COLORS);
    let pairs = codes.iter().flat_map(|secret| codes.iter().map(move |guess| (secret, guess)));
    pairs
        .map(|(secret, guess)| {
            mastermind::score(secret, guess).map(|score| (score.black, score.white))
        })
        .collect()
}

fn answers(_: &mut Trial<'_>) -> Result<Evidence> {
    let answers = possible_answers()?;
    let pegs = listed(answers.iter().map(|answer| format!("{answer:?}")));
    let found = format!("{} answers, as (black, white): {pegs}.", answers.len());
    Ok(Evidence::of(
        answers.len() == 11,
        found,
        Proved("Every guess was scored against every secret.".into()),
    ))
}

fn counts(&mut Trial { job, .. }: &mut Trial<'_>) -> Result<Evidence> {
    let new_classes = |earlier: &[&str]| -> Result<Vec<String>> {
        let classes = mastermind::classes(&game()?, earlier, job)?;
        Ok(classes.into_iter().filter(|guess| !earlier.contains(&guess.as_str())).collect())
    };
    let firsts = new_classes(&[])?;
    let mut seconds = Vec::new();
    for first in &firsts {
        for second in new_classes(&[first])? {
            seconds.push((new_classes(&[first, &second])?.len() as u64, second));
        }
    }
    let codes = codes(PEGS, COLORS).len() as u64;
    let branches = possible_answers()?.len() as u64 - 1;
    let thirds: u64 = seconds.iter().map(|(thirds, _)| thirds).sum();
    let [all, merged] = [codes * (codes - 1) * (codes - 2), thirds]
        .map(|openings| openings * (codes - 3) * branches.pow(4));
    let holds = (all / 10_u64.pow(13), merged / 10_u64.pow(9)) == (16, 10);
    let found = format!(
        "The first three steps have {}, {} and {} new classes. That takes {all:.2e} down to {} x {} x {branches}^4 = {merged:.2e}.",
        firsts.len(),
        seconds.len(),
        grouped(thirds),
        grouped(thirds),
        codes - 3
    );
    let guesses = Vec::from_iter(
        seconds.into_iter().map(|(thirds, guess)| (guess, format!("then {thirds}"))),
    );
    let caption = format!(
        "The classes of second guesses after {}, each with its number of classes of third guesses.",
        listed(&firsts)
    );
    Ok(Evidence::of(holds, found, Proved("Every class was listed.".into()))
        .with_picture(caption, mastermind::draw_guesses(&guesses)))
}

fn average(trial: &mut Trial<'_>) -> Result<Evidence> {
    const STATED: f64 = 4.1;
    let knuth = mastermind::follow(&game()?, Heuristic::Knuth, &Options::default(), trial.job)?;
    trial.proof("mastermind-knuth.strategy", |path| knuth.save(path))?;
    let job = trial.job;
    let prove = |path: &_| mastermind::prove(&game()?, &Options::default(), path, job).map(drop);
    trial.proof("mastermind-optimum.proof", prove)?;
    let [best, knuth] = [optimal_strategy(trial)?, knuth]
        .map(|strategy| strategy.total() as f64 / strategy.secrets() as f64);
    // An average above the best may be that of some strategy, and one below it is that of none.
    let verdict = match (best - STATED) * 10.0 {
        ..-0.5 => Verdict::Undecided,
        ..0.5 => Verdict::Confirmed,
        _ => Verdict::Differs,
    };
    let found = format!("The best strategy takes {best:.3}, and Knuth's rule {knuth:.3}.");
    let how = "The checker confirms both totals, and that none is smaller than the first.";
    Ok(Evidence::new(verdict, found, Tested(how.into())))
}
