use serde::{Deserialize, Serialize};

use super::sources::VariantSource;
use crate::error::Result;
use crate::job::Job;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;
use crate::shogi::{Positions, Size};

/// Tell the positions, memory, disk and time that solving a variant takes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ShogiSize {
    /// The variant.
    #[serde(flatten)]
    pub game: VariantSource,
    /// Count the positions even where that takes long.
    pub exact: bool,
}

/// What solving a variant would take. A count that can pass 2^53 is text.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SizeAnswer {
    /// The positions, if they were counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub positions: Option<String>,
    /// Otherwise an estimate, from random placements.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimated_positions: Option<f64>,
    /// Twice the standard error of that estimate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub give_or_take: Option<f64>,
    /// The bytes that solving claims at once.
    pub memory_at_least: String,
    /// The fixed limit that rules out a table, if there is one.
    pub limit: Option<&'static str>,
    /// An estimate of the bytes in use at the end of solving.
    pub estimated_memory: f64,
    /// An estimate of the table file's bytes.
    pub estimated_disk: f64,
    /// An estimate of the CPU seconds that solving takes, which may be off by a factor of three.
    pub estimated_seconds: f64,
    /// The same figures, for a Rust program.
    #[serde(skip)]
    pub size: Size,
}

impl Operation for ShogiSize {
    const NAME: &'static str = "shogi/size";
    type Answer = SizeAnswer;

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<SizeAnswer> {
        let size = self.game.open(workspace, job)?.size(self.exact, job)?;
        let (positions, estimated_positions, give_or_take) = match size.positions {
            Positions::Counted(count) => (Some(count.to_string()), None, None),
            Positions::Estimated { about, give_or_take } => (None, Some(about), Some(give_or_take)),
        };
        Ok(SizeAnswer {
            positions,
            estimated_positions,
            give_or_take,
            memory_at_least: size.least_memory.to_string(),
            limit: size.limit,
            estimated_memory: size.memory.round(),
            estimated_disk: size.disk.round(),
            estimated_seconds: size.seconds,
            size,
        })
    }
}
