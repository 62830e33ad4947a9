use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::files;
use crate::job::Job;
use crate::operations::file_name::FileName;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;
use crate::puyo::solve::attempt;
use crate::puyo::{Game, Options, Proof, Side, Verdict};
use crate::solved::Solved;

/// Prove who wins single-player Puyo Puyo. An open game runs until the time or memory limit.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PuyoSolve {
    /// The number of columns.
    pub width: u32,
    /// The number of colours.
    pub colors: u32,
    /// The pairs that the player sees beyond the falling one.
    pub lookahead: u32,
    /// Never deal a pair of one colour.
    pub no_doubles: bool,
    /// How to search.
    #[serde(flatten)]
    pub method: Options,
    /// Write the winner's strategy here.
    pub output: Option<FileName>,
    /// Write that here with a proof of the least height, for `verify`.
    pub proof: Option<FileName>,
}

/// Who wins a game of Puyo Puyo.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Winner {
    /// The side that wins.
    pub verdict: Side,
    /// The least height to which the player can keep, if the player wins and that was shown.
    pub height: Option<u32>,
    /// The situations, up to symmetry, in which the strategy says what to do.
    pub rows: usize,
    /// The options under which it was found, for a person.
    pub method: String,
    /// A height to which the player can keep, where it was not shown to be the least.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height_at_most: Option<u32>,
    /// The winner's strategy.
    #[serde(skip)]
    pub proof: Proof,
}

impl PuyoSolve {
    /// Like [`answer`](Operation::answer), but an open game gives the policies that the adversary
    /// cannot keep, each with the widest window that was tried.
    pub fn attempt(
        &self,
        workspace: &mut Workspace,
        job: &Job,
    ) -> Result<Solved<Winner, Vec<String>>> {
        let mut game = Game::new(self.width, self.colors)?.with_lookahead(self.lookahead)?;
        if self.no_doubles {
            game = game.without_doubles()?;
        }
        let output = workspace.output(self.output.as_ref())?;
        let complete = workspace.output(self.proof.as_ref())?;
        let proof = match attempt(&game, &self.method, job)? {
            Solved::Exact(proof) => proof,
            Solved::Stopped { so_far, reason } => return Ok(Solved::Stopped { so_far, reason }),
        };
        if let Some(path) = output {
            proof.save(path)?;
        }
        let (verdict, height) = match proof.verdict() {
            Verdict::Player { height } => (Side::Player, Some(height)),
            Verdict::Adversary => (Side::Adversary, None),
        };
        if let Some(path) = complete {
            let found = height.map_or("the adversary wins".to_owned(), |height| {
                format!("the player can keep to height {height}")
            });
            proof.save_complete(path, job).map_err(|error| error.without_proof_of(found))?;
        }
        Ok(Solved::Exact(Winner {
            verdict,
            height: height.filter(|_| !proof.height_is_bound()),
            rows: proof.rows(),
            method: proof.method(),
            height_at_most: height.filter(|_| proof.height_is_bound()),
            proof,
        }))
    }
}

impl Operation for PuyoSolve {
    const NAME: &'static str = "puyo/solve";
    const REQUIRED: &'static [&'static str] = &["width", "colors"];
    type Answer = Winner;

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<Winner> {
        self.attempt(workspace, job)?.exact()
    }

    fn file(winner: &Winner) -> Result<String> {
        files::written(|out| winner.proof.0.write(out))
    }
}
