use std::io::Write;

use hissho_job::{Job, Stop};
use hissho_retrograde::{Census, Lanes, Outcome, Solution, TableError, solve, write_table};

use crate::index::{Index, with_lanes};
use crate::rules::Rules;
use crate::tablebase::{FAMILY, outcome_outside_table};

type Writer = Box<dyn Fn(&mut dyn Write, &Solution, &Job) -> Result<(), TableError> + Send + Sync>;

/// A variant solved in memory.
pub struct Solved {
    solution: Solution,
    start: Outcome,
    writer: Writer,
}

impl Solved {
    /// Solves every position. A variant that cannot fit is refused before anything is allocated.
    pub fn new(rules: &Rules, job: &Job) -> Result<Self, Stop> {
        with_lanes!(rules, Set => Self::with_lanes::<Set>(rules, job))
    }

    fn with_lanes<S: Lanes + 'static>(rules: &Rules, job: &Job) -> Result<Self, Stop> {
        drop(job.reserve(Index::<S>::memory_to_solve(rules))?);
        let index = Index::<S>::new(rules, job)?;
        let solution = solve(&index, job)?;
        let start = outcome_outside_table(rules, rules.start()).unwrap_or_else(|| {
            let (group, lane) = index.locate(rules.start());
            solution.outcome(group, lane, S::COUNT)
        });
        let text = rules.spelled_out().to_owned();
        let writer: Writer = Box::new(move |out, solution, job| {
            write_table(out, &index, (FAMILY, &text), solution, job)
        });
        Ok(Self { solution, start, writer })
    }

    /// How many positions have each outcome.
    pub fn census(&self) -> &Census {
        &self.solution.census
    }

    /// The outcome of the starting position.
    pub fn start(&self) -> Outcome {
        self.start
    }

    /// Writes the table file.
    pub fn write(&self, out: &mut dyn Write, job: &Job) -> Result<(), TableError> {
        (self.writer)(out, &self.solution, job)
    }
}
