use hissho_tiles::problems::USUAL_EFFORT;
use serde::{Deserialize, Serialize};

use crate::cgt::problems::{self, Baseline, Report};
use crate::error::{Error, Result};
use crate::job::Job;
use crate::operations::file_name::FileName;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;

/// Score answers to a set of problems, or a baseline player.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CgtGrade {
    /// A file of problems.
    pub problems: FileName,
    /// A file of answers.
    pub answers: Option<FileName>,
    /// Or the replies themselves, in the order of the problems; an empty one is missing.
    pub replies: Option<Vec<String>>,
    /// Or a built-in player.
    pub baseline: Option<BaselineName>,
    /// The plies of `search`, by default 6; the playouts of `mcts`, by default 1000; or the moves
    /// that `split` looks at, by default 1,000,000.
    pub effort: Option<u32>,
    /// Decides the baseline's random choices.
    pub seed: u64,
}

/// A player that knows nothing of values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum BaselineName {
    /// Any legal move.
    Random,
    /// The move that leaves it the most moves more than its opponent.
    Greedy,
    /// Alpha-beta search to a fixed depth.
    Search,
    /// Monte Carlo tree search.
    Mcts,
    /// An exact search that splits the board into independent parts.
    Split,
}

impl CgtGrade {
    fn baseline(&self) -> Result<Option<Baseline>> {
        Ok(match (self.baseline, self.effort) {
            (Some(BaselineName::Search), plies) => Some(Baseline::Search(plies.unwrap_or(6))),
            (Some(BaselineName::Mcts), runs) => Some(Baseline::MonteCarlo(runs.unwrap_or(1000))),
            (Some(BaselineName::Split), moves) => {
                Some(Baseline::Splitting(moves.unwrap_or(USUAL_EFFORT)))
            }
            (_, Some(_)) => {
                return Err(Error::input("only `search`, `mcts` and `split` take an effort"));
            }
            (Some(BaselineName::Greedy), None) => Some(Baseline::Greedy),
            (Some(BaselineName::Random), None) => Some(Baseline::Random),
            (None, None) => None,
        })
    }
}

impl Operation for CgtGrade {
    const NAME: &'static str = "cgt/grade";
    const REQUIRED: &'static [&'static str] = &["problems"];
    type Answer = Report;

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<Report> {
        let set = problems::load(workspace.path(&self.problems)?, job)?;
        let epochs = match (&self.answers, &self.replies, self.baseline()?) {
            (Some(file), None, None) => problems::load_epochs(workspace.path(file)?, &set, job)?,
            (None, Some(replies), None) => {
                let given = |reply: &String| (!reply.trim().is_empty()).then(|| reply.clone());
                vec![replies.iter().map(given).collect()]
            }
            (None, None, Some(baseline)) => vec![problems::play(&set, baseline, self.seed, job)?],
            _ => return Err(Error::input("give one of `answers`, `replies` and `baseline`")),
        };
        problems::grade_epochs(&set, &epochs)
    }
}
