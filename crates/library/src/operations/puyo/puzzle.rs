use hissho_puyo::{Puzzle, Unsolved};
use serde::{Deserialize, Serialize};

use crate::bounds::{Bounds, Quantity};
use crate::error::{Error, ErrorKind, Result};
use crate::files;
use crate::job::Job;
use crate::operations::file_name::FileName;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;
use crate::picture::Picture;
use crate::puyo::{self, Panel, Solutions};

const MOST_LISTED: u32 = 100_000;

/// Find every way to place some pairs on the real game's field so that they meet a goal.
///
/// ```
/// use hissho::operations::{Operation, PuyoPuzzle};
///
/// let mut request = PuyoPuzzle::default();
/// request.field = ".R..R.|.R.#R.|.R##R.|.YY##.".to_owned();
/// request.pairs = Some("RY,RY".to_owned());
/// request.goal = Some("chain:3".to_owned());
/// assert_eq!(request.run(&hissho::Job::default())?.solutions[0].moves, "4S 3N");
/// # Ok::<(), hissho::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PuyoPuzzle {
    /// Rows of 6 from the top, with `#` for nuisance and `.` for empty; or a puzzle's URL.
    pub field: String,
    /// The pairs in order, as in `RG,BY`; by default those of the URL.
    pub pairs: Option<String>,
    /// Such as `longest`, `clear`, `clear:R`, `chain:3` or `chain:3+`; by default that of the URL.
    pub goal: Option<String>,
    /// How many solutions to list. All are counted.
    pub list: u32,
    /// Write the listed solutions here, for `verify`, if there are any.
    pub output: Option<FileName>,
}

impl Default for PuyoPuzzle {
    fn default() -> Self {
        Self { field: String::new(), pairs: None, goal: None, list: 10, output: None }
    }
}

fn stopped(Unsolved { stop, best_moves, chain_at_least }: Unsolved) -> Error {
    let mut error = Error::from(stop);
    if let Some(moves) = best_moves
        && error.kind() != ErrorKind::Interrupted
    {
        let what = if chain_at_least.is_some() { "the best line so far" } else { "one solution" };
        error = Error::new(error.kind(), format!("{stop}; {what} is {moves}"));
    }
    match chain_at_least {
        Some(chain) => error.with_bounds(Bounds::at_least(Quantity::Chain, chain.into())),
        None => error,
    }
}

impl Operation for PuyoPuzzle {
    const NAME: &'static str = "puyo/puzzle";
    const REQUIRED: &'static [&'static str] = &["field"];
    type Answer = Solutions;

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<Solutions> {
        if !(1..=MOST_LISTED).contains(&self.list) {
            return Err(Error::input("from 1 to 100,000 solutions can be listed"));
        }
        let puzzle = Puzzle::parse(&self.field, self.pairs.as_deref(), self.goal.as_deref())?;
        let output = workspace.output(self.output.as_ref())?;
        let found = puzzle.solve(self.list as usize, &job.engine).map_err(stopped)?;
        match output {
            Some(path) if found.solved => files::save(path, |out| found.write(out))?,
            Some(_) => workspace.note("no file was written, as there is no solution"),
            None => {}
        }
        Ok(found)
    }

    fn file(found: &Solutions) -> Result<String> {
        if !found.solved {
            return Err(Error::input("there is no solution to write"));
        }
        files::written(|out| found.write(out))
    }

    /// Each listed solution in turn, or else the field alone.
    fn picture(&self, found: &Solutions, _: &mut Workspace, _: &Job) -> Result<Picture> {
        let mut panels: Vec<Panel> = found.solutions.iter().flat_map(Panel::of_solution).collect();
        if panels.is_empty() {
            panels.push(Panel::new("no solution", &found.field));
        }
        puyo::draw_panels(&panels, true)
    }
}
