use std::path::Path;

use serde::{Deserialize, Serialize};

use super::figures::StrategyFigures;
use super::setup::{GuessingRules, GuessingSetup};
use crate::error::{Error, Result};
use crate::files;
use crate::job::Job;
use crate::mastermind::proof::save_proof;
use crate::mastermind::solve::{attempt_from, work};
use crate::mastermind::{self, Branch, Game, Heuristic, Objective, Strategy};
use crate::operations::file_name::FileName;
use crate::operations::operation::Operation;
use crate::operations::resuming::{self, Resuming};
use crate::operations::workspace::Workspace;
use crate::picture::Picture;
use crate::solved::Solved;

/// Find a strategy and prove that none is better, or follow a rule of thumb.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MastermindSolve {
    /// The game.
    #[serde(flatten)]
    pub game: GuessingSetup,
    /// What the strategy must keep to.
    #[serde(flatten)]
    pub rules: GuessingRules,
    /// What to make least.
    pub objective: Objective,
    /// Follow a rule of thumb, which is quick and proves nothing.
    pub heuristic: Option<Heuristic>,
    /// Write the strategy here; at a limit, the best one so far, which never replaces a file.
    pub output: Option<FileName>,
    /// Write a proof of the whole answer here, for `verify`: that no strategy is better, or that there is none.
    pub proof: Option<FileName>,
    /// The checkpoint.
    #[serde(flatten)]
    pub resuming: Resuming,
    /// Give the whole strategy as a tree.
    pub tree: bool,
    /// The guesses of each game that its picture shows; by default as many as fit a page.
    pub depth: Option<u32>,
}

/// A strategy that was found.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FoundStrategy {
    /// Its figures.
    #[serde(flatten)]
    pub figures: StrategyFigures,
    /// What it is proved to make least, unless it follows a rule of thumb.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objective: Option<Objective>,
    /// The rule of thumb that it follows, if it does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heuristic: Option<Heuristic>,
    /// Its guesses, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tree: Option<Branch>,
    /// The strategy itself.
    #[serde(skip)]
    pub strategy: Strategy,
}

impl MastermindSolve {
    /// Like [`answer`](Operation::answer), but a search that is stopped gives its best strategy so far.
    pub fn attempt(
        &self,
        workspace: &mut Workspace,
        job: &Job,
    ) -> Result<Solved<FoundStrategy, Strategy>> {
        let game = self.game.game(workspace, job)?;
        let output = workspace.output(self.output.as_ref())?;
        let proof = workspace.output(self.proof.as_ref())?;
        let found = match self.search(&game, workspace, job) {
            Ok(Solved::Exact(strategy)) => Ok(strategy),
            Ok(Solved::Stopped { so_far, reason }) => {
                note_unproved(&so_far, output, workspace);
                return Ok(Solved::Stopped { so_far, reason });
            }
            Err(error) => Err(error),
        };
        // The strategy goes first, so that it is kept if the proof meets a limit.
        if let (Ok(strategy), Some(path)) = (&found, output) {
            strategy.save(path)?;
        }
        if let Some(path) = proof {
            save_proof(&game, &self.rules.options(self.objective), found.as_ref(), path, job)?;
        }
        self.found(found?, job).map(Solved::Exact)
    }

    fn search(&self, game: &Game, workspace: &Workspace, job: &Job) -> Result<Solved<Strategy>> {
        let options = self.rules.options(self.objective);
        if let Some(heuristic) = self.heuristic {
            if self.resuming.checkpoint.is_some() {
                return Err(Error::input("a heuristic takes no checkpoint"));
            }
            if self.proof.is_some() {
                return Err(Error::input(
                    "a heuristic has no proof that it is the best; its strategy file can be checked",
                ));
            }
            return mastermind::follow(game, heuristic, &options, job).map(Solved::Exact);
        }
        let checkpoint = self.resuming.open(|| work(game, &options), workspace)?;
        // Only an exact result is kept for later requests.
        let mut stopped = None;
        let proved =
            workspace.cached(&(Self::NAME, &self.game, &self.rules, self.objective), || {
                const BYTES_FOR_SECRET: u64 = 128;
                match attempt_from(game, &options, checkpoint.as_ref(), job)? {
                    Solved::Exact(strategy) => {
                        let bytes = BYTES_FOR_SECRET * strategy.secrets();
                        Ok((strategy, bytes))
                    }
                    Solved::Stopped { so_far, reason } => {
                        stopped = Some(so_far);
                        Err(reason)
                    }
                }
            });
        resuming::close(checkpoint, proved.is_ok(), workspace);
        match (proved, stopped) {
            (Err(reason), Some(so_far)) => Ok(Solved::Stopped { so_far, reason }),
            (proved, _) => proved.map(Solved::Exact),
        }
    }

    fn found(&self, strategy: Strategy, job: &Job) -> Result<FoundStrategy> {
        // A secret's branch, and its text in JSON.
        const BYTES_FOR_SECRET: u64 = 2 << 10;
        let mut tree = None;
        if self.tree {
            let _memory = job.reserve(BYTES_FOR_SECRET * strategy.secrets())?;
            tree = Some(strategy.tree());
        }
        Ok(FoundStrategy {
            figures: StrategyFigures::of(&strategy),
            objective: self.heuristic.is_none().then_some(self.objective),
            heuristic: self.heuristic,
            tree,
            strategy,
        })
    }
}

/// Writes the best strategy so far, and says where. An older file may hold a better one, so it stays.
fn note_unproved(strategy: &Strategy, output: Option<&Path>, workspace: &Workspace) {
    let save = |path: &Path| {
        if !files::would_replace(path) {
            return strategy.save(path).map(|()| path.to_owned());
        }
        files::save_as_new(path, files::names_beside(path, "unproved"), |out| strategy.0.write(out))
    };
    let kept = match output.map(save) {
        None => "-o would have saved it".to_owned(),
        Some(Ok(path)) => format!("it is in {}", path.display()),
        Some(Err(error)) => error.to_string(),
    };
    let first = strategy.first_guess();
    workspace.note(&format!(
        "the best strategy so far opens with {first} and is not proved best; {kept}"
    ));
}

impl Operation for MastermindSolve {
    const NAME: &'static str = "mastermind/solve";
    type Answer = FoundStrategy;

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<FoundStrategy> {
        self.attempt(workspace, job)?.exact()
    }

    fn picture(&self, found: &FoundStrategy, _: &mut Workspace, _: &Job) -> Result<Picture> {
        found.strategy.picture(self.depth)
    }

    fn file(found: &FoundStrategy) -> Result<String> {
        found.strategy.to_text()
    }
}
