//! A puzzle's solutions, played out on the plain field, and their file.

use std::io::{self, Write};

use hissho_files::DocumentWriter;
use hissho_job::{Job, Stop};
use serde::Serialize;

use super::goal::{Amount, Goal};
use super::places;
use super::statement::{Puzzle, Step};
use super::table::Tally;
use crate::field::url::nuisance_landings;
use crate::game::landings;

/// What a search has found of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "PuzzleAnswer"))]
#[non_exhaustive]
pub struct Solutions {
    /// Whether it has a solution.
    pub solved: bool,
    /// How many it has, in decimal digits, as that can pass 2^53.
    pub count: String,
    /// Where the longest chain was sought, its length.
    pub chain: Option<u32>,
    /// The first solutions, in the order of their placements.
    pub solutions: Vec<Solution>,
    /// The field, in plain form.
    pub field: String,
    /// The pairs, in plain form.
    pub pairs: String,
    /// The goal, in plain form. For the longest chain, it is a chain of that length.
    pub goal: String,
}

/// A way to place a puzzle's pairs, up to the one that meets the goal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "PuzzleSolution"))]
#[non_exhaustive]
pub struct Solution {
    /// The place of each pair, as in `4S 3N 21`.
    pub moves: String,
    /// The puzzle with these moves, for an online simulator.
    pub url: String,
    /// What each pair does.
    pub turns: Vec<PuzzleTurn>,
}

/// One pair of a solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PuzzleTurn {
    /// Its two colours.
    pub pair: String,
    /// The column of the first, from 1. Then `N` if the second is above it, `S` if below, or else its column.
    pub place: String,
    /// The field once it has landed. What vanishes first is in lower case, or `+` if it is nuisance.
    pub landed: String,
    /// The length of the chain that it sets off.
    pub chain: u64,
    /// The field after that chain.
    pub settled: String,
}

impl Solution {
    fn new(puzzle: &Puzzle, goal: Goal, line: &[usize], job: &Job) -> Result<Self, Stop> {
        let mut field = puzzle.field.clone();
        let mut turns = Vec::new();
        for &step in &puzzle.steps {
            let Some(&placement) = line.get(turns.len()) else { break };
            match step {
                Step::Nuisance(counts) => field.land(nuisance_landings(counts)),
                Step::Pair(pair) => {
                    field.land(landings(pair, placement as u16));
                    let chain = field.settle(job)?;
                    let first_round = chain.steps.into_iter().next().and_then(|round| round.field);
                    turns.push(PuzzleTurn {
                        pair: step.text(),
                        place: places::name(placement),
                        landed: first_round.unwrap_or_else(|| chain.settled.clone()),
                        chain: chain.chain,
                        settled: chain.settled,
                    });
                }
            }
        }
        let names: Vec<&str> = turns.iter().map(|turn| turn.place.as_str()).collect();
        Ok(Self { moves: names.join(" "), url: puzzle.url(goal, line), turns })
    }
}

impl Solutions {
    pub(super) fn new(
        puzzle: &Puzzle,
        tally: Tally,
        lines: &[Vec<usize>],
        job: &Job,
    ) -> Result<Self, Stop> {
        let is_longest = puzzle.goal == Goal::Longest;
        let goal = match Amount::new(tally.score, false) {
            Ok(length) if is_longest => Goal::Chain { length, clear: None },
            _ => puzzle.goal,
        };
        let solutions = lines.iter().map(|line| Solution::new(puzzle, goal, line, job));
        Ok(Self {
            solved: tally.lines > 0,
            count: tally.lines.to_string(),
            chain: is_longest.then_some(tally.score.into()),
            solutions: solutions.collect::<Result<_, _>>()?,
            field: puzzle.field.to_string(),
            pairs: puzzle.steps_text(),
            goal: goal.to_string(),
        })
    }

    /// Writes the file of the listed solutions, for `verify`. It does not show that there are no others.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut file = DocumentWriter::new(out, "puyo-puzzle", 1)?;
        file.field("field", &self.field)?;
        file.field("pairs", &self.pairs)?;
        file.field("goal", &self.goal)?;
        for solution in &self.solutions {
            file.row(&solution.moves)?;
        }
        file.finish()
    }
}
