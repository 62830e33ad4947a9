use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::files;
use crate::job::Job;
use crate::operations::file_name::FileName;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;
use crate::picture::Picture;
use crate::puyo::{self, Cycle, CycleOptions, Turn};

/// Find a way to place pairs that are dealt round and round.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PuyoCycle {
    /// The pairs of one period, as in `AB,CD`.
    pub pairs: String,
    /// The number of columns.
    pub width: u32,
    /// How to search.
    #[serde(flatten)]
    pub method: CycleOptions,
    /// Write the loop here.
    pub output: Option<FileName>,
    /// Write that here with a proof of the least height, for `verify`.
    pub proof: Option<FileName>,
}

impl Default for PuyoCycle {
    fn default() -> Self {
        Self {
            pairs: String::new(),
            width: 2,
            method: CycleOptions::default(),
            output: None,
            proof: None,
        }
    }
}

/// A way to place a periodic input for ever.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CycleAnswer {
    /// The highest settled column.
    pub height: u32,
    /// Whether that is the least possible. Otherwise it is only a bound, from beam search.
    pub least: bool,
    /// No play keeps to a lower height than this.
    pub height_at_least: u32,
    /// The placements from the empty board.
    pub lead_in: Vec<u16>,
    /// The placements that then repeat.
    #[serde(rename = "loop")]
    pub repeated: Vec<u16>,
    /// All of those, each with its pair and its field.
    pub turns: Vec<Turn>,
    /// The proof.
    #[serde(skip)]
    pub cycle: Cycle,
}

impl CycleAnswer {
    fn new(cycle: Cycle) -> Self {
        let (lead_in, repeated) = cycle.turns();
        let placements = |turns: &[Turn]| turns.iter().map(|turn| turn.placement).collect();
        Self {
            height: cycle.height(),
            least: cycle.height() == cycle.height_at_least(),
            height_at_least: cycle.height_at_least(),
            lead_in: placements(&lead_in),
            repeated: placements(&repeated),
            turns: [lead_in, repeated].concat(),
            cycle,
        }
    }
}

impl Operation for PuyoCycle {
    const NAME: &'static str = "puyo/cycle";
    const REQUIRED: &'static [&'static str] = &["pairs"];
    type Answer = CycleAnswer;

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<CycleAnswer> {
        const BYTES_IN_TURN: u64 = 1 << 10;
        let output = workspace.output(self.output.as_ref())?;
        let complete = workspace.output(self.proof.as_ref())?;
        let answer = workspace.cached(&(Self::NAME, self), || {
            let answer = CycleAnswer::new(puyo::cycle(&self.pairs, self.width, &self.method, job)?);
            let bytes = BYTES_IN_TURN * answer.turns.len() as u64;
            Ok((answer, bytes))
        })?;
        if let Some(path) = output {
            answer.cycle.save(path)?;
        }
        if let Some(path) = complete {
            let found = format!("the player can keep to height {}", answer.height);
            answer.cycle.save_complete(path, job).map_err(|error| error.without_proof_of(found))?;
        }
        Ok(answer)
    }

    fn picture(&self, answer: &CycleAnswer, _: &mut Workspace, _: &Job) -> Result<Picture> {
        puyo::draw_panels(&answer.cycle.panels(), false)
    }

    fn file(answer: &CycleAnswer) -> Result<String> {
        files::written(|out| answer.cycle.0.write(out))
    }
}
