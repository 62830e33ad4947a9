//! Solving a variant, and writing its table.

use std::io::Write;

use hissho_files::Checkpoint;
use hissho_job::{Job, Stop};
use hissho_retrograde::{
    Census, Lanes, Outcome, Peers, Perpetual, Solution, TableError, solve_among, write_table_among,
};

use crate::index::{Index, Slot, with_lanes};
use crate::rules::Rules;
use crate::tablebase::FAMILY;

/// Writes the table with the index that solved it, whatever its lane width.
type Writer = Box<dyn Fn(&mut dyn Write, &Peers<'_>, &Job) -> Result<(), TableError> + Send + Sync>;

/// A variant solved in memory, or one rank's share of it.
pub struct Solved {
    census: Census,
    start: Outcome,
    writer: Writer,
}

impl Solved {
    /// Solves every position. A variant that cannot fit is refused before anything is allocated.
    /// See [`solve_among`] for the ranks and the checkpoint, which must be for [`Self::work`].
    pub fn new(
        rules: &Rules,
        peers: &Peers<'_>,
        checkpoint: Option<&Checkpoint>,
        job: &Job,
    ) -> Result<Self, Stop> {
        peers.require_same(rules.spelled_out())?;
        with_lanes!(rules, Set => Self::with_lanes::<Set>(rules, peers, checkpoint, job))
    }

    /// What a checkpoint states that it is for.
    pub fn work(rules: &Rules) -> String {
        format!("{FAMILY}\n{}", rules.spelled_out())
    }

    fn with_lanes<S: Lanes + 'static>(
        rules: &Rules,
        peers: &Peers<'_>,
        checkpoint: Option<&Checkpoint>,
        job: &Job,
    ) -> Result<Self, Stop> {
        // Only a test: the index and the solver each claim their own part.
        drop(job.reserve(Index::<S>::memory_to_solve(rules, peers.count() as u64))?);
        let index = Index::<S>::new(rules, job)?;
        let solution = solve_among(&index, peers, checkpoint, job)?;
        Self::finish(rules, index, solution, peers, job)
    }

    /// Goes on from the `solution` in which all endless play is drawn.
    fn finish<S: Lanes + 'static>(
        rules: &Rules,
        index: Index<S>,
        solution: Solution,
        peers: &Peers<'_>,
        job: &Job,
    ) -> Result<Self, Stop> {
        let mut perpetual = None;
        if rules.perpetual_check_loses {
            perpetual = Some(Perpetual::solve(&index, &solution, peers, job)?);
        }
        let census = perpetual.as_ref().map_or(&solution.census, |rule| &rule.census).clone();
        let start = match rules.start().outcome_outside_table(rules) {
            Some(outcome) => outcome,
            None => {
                let Slot { group, lane } = index.locate(rules.start());
                match &perpetual {
                    Some(rule) => rule.outcome(&index, &solution, group, lane, peers)?,
                    None => solution.outcome(group, lane, S::COUNT, peers)?,
                }
            }
        };
        let text = rules.spelled_out().to_owned();
        let writer: Writer = Box::new(move |out, peers, job| match &perpetual {
            Some(rule) => rule.write_table(out, &index, (FAMILY, &text), &solution, peers, job),
            None => write_table_among(out, &index, (FAMILY, &text), &solution, peers, job),
        });
        Ok(Self { census, start, writer })
    }

    /// How many positions have each outcome.
    pub fn census(&self) -> &Census {
        &self.census
    }

    /// The outcome of the starting position.
    pub fn start(&self) -> Outcome {
        self.start
    }

    /// Writes the table file.
    pub fn write(
        &self,
        out: &mut dyn Write,
        peers: &Peers<'_>,
        job: &Job,
    ) -> Result<(), TableError> {
        (self.writer)(out, peers, job)
    }
}
