use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::job::Job;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;
use crate::picture::Picture;
use crate::shogi::{Position, Variant};

/// Read a position, without looking it up.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct ShogiPosition {
    /// The table whose variant it is; by default the first.
    table: Option<String>,
    /// Or a built-in variant. One side may then have no king, as in a mating problem.
    variant: Option<String>,
    /// An SFEN or `startpos`, which may go on with `moves ...`.
    sfen: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ShogiSituation {
    /// The position, as plain SFEN.
    sfen: String,
    /// Every legal move, in USI notation.
    moves: Vec<String>,
    /// Whether the king of the player to move is attacked.
    check: bool,
    #[serde(skip)]
    position: Position,
}

impl ShogiPosition {
    fn position(&self, workspace: &Workspace, job: &Job) -> Result<Position> {
        match (&self.variant, &self.table, workspace.service()) {
            (Some(name), None, _) => {
                let variant = Variant::named(name)?;
                let inner =
                    hissho_shogi::Position::parse_mating_problem(variant.rules(), &self.sfen)?;
                Ok(Position { variant, inner })
            }
            (None, table, Some(service)) => {
                service.variant(table.as_deref(), job)?.position(&self.sfen)
            }
            _ => Err(Error::input("give either `table` or `variant`")),
        }
    }
}

impl Operation for ShogiPosition {
    const NAME: &'static str = "shogi/position";
    const REQUIRED: &'static [&'static str] = &["sfen"];
    type Answer = ShogiSituation;

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<ShogiSituation> {
        let position = self.position(workspace, job)?;
        Ok(ShogiSituation {
            sfen: position.to_string(),
            moves: position.moves().iter().map(ToString::to_string).collect(),
            check: position.inner.in_check(position.variant.rules(), position.turn()),
            position,
        })
    }

    fn picture(&self, answer: &ShogiSituation, _: &mut Workspace, _: &Job) -> Result<Picture> {
        Ok(answer.position.picture())
    }
}
