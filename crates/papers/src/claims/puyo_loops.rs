//! The end of chapter 5 of Quan's thesis: pairs that are dealt in a fixed cycle, at width 2.

use hissho::puyo::{self, Cycle, CycleOptions, thesis};
use hissho::{ErrorKind, Result};

use crate::claim::Claim;
use crate::evidence::Extent::{Proved, Tested};
use crate::evidence::{Evidence, Verdict, listed};
use crate::paper;
use crate::trial::Trial;

pub(super) const CLAIMS: &[Claim] = &[
    Claim {
        id: "puyo-cycles",
        papers: &[paper::QUAN],
        place: "Chapter 5, Figure 5.7",
        text: "The cycles AB, AC, BC and AB, CD can be played for ever at width 2.",
        reading: None,
        commands: &["hissho puyo cycle AB,AC,BC --width 2", "hissho puyo cycle AB,CD --width 2"],
        check: |trial| loops(["AB,AC,BC", "AB,CD"], None, trial, Verdict::Confirmed),
    },
    Claim {
        id: "puyo-stated-loops",
        papers: &[paper::QUAN],
        place: "Chapter 5, Figure 5.7",
        text: "With 3 colours the board can be empty after 6 pairs, and with 4 it can hold only A and B after 9.",
        reading: Some("Our copy lacks the figure, so any placements will do."),
        commands: &[
            "hissho puyo thesis leaving AB,AC,BC --pairs 6",
            "hissho puyo thesis leaving AB,CD --pairs 9 --puyos AB",
        ],
        check: stated_loops,
    },
    Claim {
        id: "puyo-six-color-cycle",
        papers: &[paper::QUAN],
        place: "End of chapter 5",
        text: "No such simple way to play is expected from 5 colours on.",
        reading: Some(
            "A simple way is a short loop that keeps the board low, as in Figure 5.7. The thesis offers this only as an expectation.",
        ),
        commands: &["hissho puyo cycle AB,CD,EF --width 2 --exact-height 8"],
        check: |trial| {
            loops(
                ["AB,CD,EA,BC,DE", "AB,CD,EF"],
                trial.bound(Some(8), None),
                trial,
                Verdict::Differs,
            )
        },
    },
];

fn described(pairs: &str, cycle: &Cycle) -> String {
    let least =
        if cycle.height() == cycle.height_at_least() { "the least height" } else { "height" };
    format!("{pairs} has a loop of {} pairs at {least} {}", cycle.turns().1.len(), cycle.height())
}

/// Seeks a loop for each input. Not finding one proves nothing.
fn loops(
    inputs: [&str; 2],
    exact_height: Option<u32>,
    trial: &mut Trial<'_>,
    if_found: Verdict,
) -> Result<Evidence> {
    let mut options = CycleOptions::default();
    let mut cycles = Vec::new();
    options.exact_height = exact_height;
    for pairs in inputs {
        let cycle = match puyo::cycle(pairs, 2, &options, trial.job) {
            Err(error) if error.kind() == ErrorKind::Limit => {
                let found = format!("No loop was found for {pairs}.");
                return Ok(Evidence::new(
                    Verdict::Undecided,
                    found,
                    Tested(format!("Until {error}.")),
                ));
            }
            found => found?,
        };
        let job = trial.job;
        let is_least = cycle.height() == cycle.height_at_least();
        // A bound that is not reported is not worth its long proof.
        let save =
            |path: &_| if is_least { cycle.save_complete(path, job) } else { cycle.save(path) };
        trial.proof(&format!("puyo-{}.proof", pairs.replace(',', "-")), save)?;
        cycles.push((pairs, cycle));
    }
    let found = format!("{}.", listed(cycles.iter().map(|(pairs, cycle)| described(pairs, cycle))));
    let how = "The checker replays each loop from the empty board, and confirms each height that is called the least.";
    let mut evidence = Evidence::new(if_found, found, Proved(how.into()));
    for (pairs, cycle) in cycles {
        let (_, turns) = cycle.turns();
        let start = turns.last().map(|turn| (String::new(), &*turn.field));
        let fields =
            start.into_iter().chain(turns.iter().map(|turn| (turn.pair.clone(), &*turn.field)));
        evidence = evidence.with_fields(
            format!("The loop for {pairs}: the board after each pair has settled."),
            fields,
        )?;
    }
    Ok(evidence)
}

fn stated_loops(&mut Trial { job, .. }: &mut Trial<'_>) -> Result<Evidence> {
    let fields =
        [thesis::field_left("AB,AC,BC", 6, "", job)?, thesis::field_left("AB,CD", 9, "AB", job)?];
    let [three, four] = fields.each_ref().map(|field| match field {
        Some(field) if field == ".." => "can leave the board empty".to_owned(),
        Some(field) => format!("can leave the board {field}"),
        None => "cannot leave such a board".to_owned(),
    });
    let found = format!(
        "Six pairs of 3 colours {three}, and nine of 4 colours {four} (rows from the top)."
    );
    Ok(Evidence::of(
        fields.iter().all(Option::is_some),
        found,
        Proved("By a search of all placements.".into()),
    ))
}
