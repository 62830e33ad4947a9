//! The two results on generalized Konane that Suetsugu's reports build on.

use hissho::cgt::{CensusOptions, Session, Witness};
use hissho::{ErrorKind, Result};
use hissho_text::grouped;

use crate::claim::Claim;
use crate::evidence::Extent::{Proved, Tested};
use crate::evidence::{Evidence, listed};
use crate::paper;
use crate::trial::Trial;

pub(super) const UNIVERSAL: Claim = Claim {
    id: "konane-universal",
    papers: &[paper::TURNING_TILES, paper::GREEN_TILES],
    place: "Theorem 5 of the first and Section 1.1 of the second, after Carvalho and Santos",
    text: "Every value has a board of generalized Konane.",
    reading: Some(
        "We have not seen the original proof. The construction is ours, and its argument is only a sketch.",
    ),
    commands: &["hissho cgt construct '^*' --ruleset konane --check"],
    check: universal,
};

fn universal(trial: &mut Trial<'_>) -> Result<Evidence> {
    // A larger board takes seconds to evaluate.
    const MOST_STONES: u64 = 800;
    let job = trial.job;
    let mut session = Session::new(job)?;
    let mut values = session.born_by(2, job)?;
    let day_2 = values.len();
    let day_3 = session.born_by(3, job)?;
    values.extend(day_3[day_2..].iter().step_by(trial.bound(40, 1)).cloned());
    let mut tried = 0;
    let mut right = 0;
    for value in &values {
        // Boards have no positions in common, so each gets a table of its own.
        let mut session = Session::new(job)?;
        let board = session.construct(value, "konane", job)?;
        if board.tiles > MOST_STONES {
            continue;
        }
        tried += 1;
        match session.check(&board, job) {
            Ok(()) => right += 1,
            Err(error) if error.kind() == ErrorKind::Invalid => {}
            Err(error) => return Err(error),
        }
    }
    let found = format!("{right} of {tried} boards have the value that they were built for.");
    let extent = format!(
        "On {tried} of the {} values born by day 3, with boards of up to {MOST_STONES} stones, by an evaluator that knows nothing of the construction.",
        grouped(day_3.len() as u64)
    );
    let star = session.construct("*", "konane", job)?;
    Evidence::of(right == tried, found, Tested(extent))
        .with_boards("The board for *.", [["konane", &star.position, &star.value]])
}

pub(super) const DAY_TWO: Claim = Claim {
    id: "konane-day-two",
    papers: &[paper::GREEN_TILES],
    place: "Section 1.1, after Abuku and Suetsugu",
    text: "Konane has a position for each of the 22 values born by day 2.",
    reading: Some(
        "A stone of either colour may stand on any square, and a board is a rectangle of any size.",
    ),
    commands: &["hissho cgt census --ruleset konane --max-size 11"],
    check: day_two,
};

fn board(witness: &Witness) -> [&str; 3] {
    ["konane", &witness.position, &witness.value]
}

fn day_two(trial: &mut Trial<'_>) -> Result<Evidence> {
    const MOST_CELLS: usize = 11;
    let job = trial.job;
    let mut session = Session::new(job)?;
    let day_2 = session.born_by(2, job)?;
    let options = CensusOptions::default();
    let mut boards = session.census_in("konane".parse()?, MOST_CELLS, &options, job)?.witnesses;
    boards.retain(|witness| day_2.contains(&witness.value));
    for (number, witness) in (1..).zip(&boards) {
        trial.prove_value(&format!("konane-{number}"), board(witness))?;
    }
    let largest = boards.iter().map(|witness| witness.tiles).max().unwrap_or(0);
    let latest = boards.iter().filter(|witness| witness.tiles == largest);
    let found = format!(
        "{} of the {} have a board of at most {largest} cells. That many are needed for {}.",
        boards.len(),
        day_2.len(),
        listed(latest.map(|witness| &witness.value))
    );
    let how =
        "The checker confirms each board's value. That none is smaller rests on exhaustive search.";
    Evidence::of(boards.len() == day_2.len(), found, Proved(how.into()))
        .with_boards("A smallest board for each value.", boards.iter().map(board))
}
