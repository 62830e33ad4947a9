use hissho_mastermind::check_ranking;
use hissho_text::grouped;
use serde::{Deserialize, Serialize};

use super::setup::{GuessingRules, GuessingSetup};
use crate::error::{ErrorKind, Result};
use crate::job::Job;
use crate::mastermind::openers::attempt_from;
use crate::mastermind::solve::work;
use crate::mastermind::{Objective, Ranking};
use crate::operations::operation::Operation;
use crate::operations::resuming::{self, Resuming};
use crate::operations::workspace::Workspace;
use crate::solved::Solved;

/// Rank the best first guesses, each with its proved total.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MastermindOpeners {
    /// The game.
    #[serde(flatten)]
    pub game: GuessingSetup,
    /// What the strategies must keep to.
    #[serde(flatten)]
    pub rules: GuessingRules,
    /// How many first guesses to list.
    pub top: u32,
    /// The checkpoint, which also serves another `top`, and `solve`.
    #[serde(flatten)]
    pub resuming: Resuming,
}

impl Default for MastermindOpeners {
    fn default() -> Self {
        Self {
            game: GuessingSetup::default(),
            rules: GuessingRules::default(),
            top: 10,
            resuming: Resuming::default(),
        }
    }
}

impl MastermindOpeners {
    /// Like [`answer`](Operation::answer), but a search that is stopped gives its ranking so far.
    pub fn attempt(&self, workspace: &mut Workspace, job: &Job) -> Result<Solved<Ranking>> {
        let options = self.rules.options(Objective::Total);
        let top = self.top as usize;
        check_ranking(&options, top)?;
        let game = self.game.game(workspace, job)?;
        let checkpoint = self.resuming.open(|| work(&game, &options), workspace)?;
        let ranked = attempt_from(&game, &options, top, checkpoint.as_ref(), job);
        let is_stopped = match &ranked {
            Ok(Solved::Exact(_)) => false,
            Ok(Solved::Stopped { so_far, .. }) => {
                workspace.note(&describe_unfinished(so_far));
                true
            }
            Err(error) => error.kind() != ErrorKind::NoStrategy,
        };
        resuming::close(checkpoint, !is_stopped, workspace);
        ranked
    }
}

fn describe_unfinished(so_far: &Ranking) -> String {
    let listed = so_far.openers.iter().map(|one| format!("{} {}", one.guess, one.total));
    format!(
        "the best of the {} first guesses compared so far, out of {}: {}; each total is proved, but other guesses may be better",
        grouped(so_far.compared as u64),
        grouped(so_far.candidates as u64),
        Vec::from_iter(listed).join(", "),
    )
}

impl Operation for MastermindOpeners {
    const NAME: &'static str = "mastermind/openers";
    type Answer = Ranking;

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<Ranking> {
        self.attempt(workspace, job)?.exact()
    }
}
