//! The statements of Quan's thesis.

use serde::{Deserialize, Serialize};

use super::setup::PuyoSetup;
use crate::error::Result;
use crate::job::Job;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;
use crate::puyo::thesis::{
    self, Adversary, ChainGoal, ChainOptions, ChainShape, MostThreats, SymmetricStacks, Trial,
};

/// Play every placement against every pair that an adversary of the thesis may deal.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ThesisAdversary {
    /// Which adversary.
    pub name: Adversary,
    /// The game.
    #[serde(flatten)]
    pub game: PuyoSetup,
    /// The pairs to place.
    pub pairs: u32,
}

impl Default for ThesisAdversary {
    fn default() -> Self {
        Self { name: Adversary::Threats, game: PuyoSetup::default(), pairs: 4 }
    }
}

impl Operation for ThesisAdversary {
    const NAME: &'static str = "puyo/thesis/adversary";
    const REQUIRED: &'static [&'static str] = &["name"];
    type Answer = Trial;

    fn answer(&self, _: &mut Workspace, job: &Job) -> Result<Trial> {
        thesis::trial(self.name, &self.game.game_against(self.name)?, self.pairs, job)
    }
}

/// Property 3.1: the most colours that can threaten a row of four at once.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ThesisThreats {
    /// The number of columns.
    pub width: u32,
    /// The pairs that the player sees beyond the falling one.
    pub lookahead: u32,
}

impl Operation for ThesisThreats {
    const NAME: &'static str = "puyo/thesis/threats";
    const REQUIRED: &'static [&'static str] = &["width"];
    type Answer = MostThreats;

    fn answer(&self, _: &mut Workspace, job: &Job) -> Result<MostThreats> {
        thesis::most_threats(self.width, self.lookahead, job)
    }
}

/// Conjecture 5.1: the most vertical pairs that a chain at width 2 can leave.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ThesisChains {
    /// The length of the chain.
    pub length: u32,
    /// Find the fewest that it can use up instead.
    pub fewest_used: bool,
    /// The most puyos in a group, from 4 to 6; by default 4.
    pub largest_group: Option<u32>,
    /// The most shapes kept for each length; by default 30,000.
    pub beam: Option<u32>,
}

impl Operation for ThesisChains {
    const NAME: &'static str = "puyo/thesis/chains";
    const REQUIRED: &'static [&'static str] = &["length"];
    type Answer = ChainShape;

    fn answer(&self, _: &mut Workspace, job: &Job) -> Result<ChainShape> {
        let mut options = ChainOptions::default();
        options.goal = if self.fewest_used { ChainGoal::FewestUsed } else { ChainGoal::MostLeft };
        options.largest_group = self.largest_group;
        options.beam = self.beam;
        thesis::best_chain(self.length, &options, job)
    }
}

/// Property 5.2: the single puyos that a stack and its reverse in one column cost.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ThesisSymmetric {
    /// An even number of colours, dealt as AB, CD, ... round and round.
    pub colors: u32,
    /// The most pairs in a play.
    pub pairs: u32,
}

impl Operation for ThesisSymmetric {
    const NAME: &'static str = "puyo/thesis/symmetric";
    const REQUIRED: &'static [&'static str] = &["colors", "pairs"];
    type Answer = SymmetricStacks;

    fn answer(&self, _: &mut Workspace, job: &Job) -> Result<SymmetricStacks> {
        thesis::symmetric_stacks(self.colors, self.pairs, job)
    }
}

/// Property 5.3: the spare puyos that a stack and its reverse in the other column cost.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ThesisMirrored {
    /// An even number of colours, dealt as AB, CD, ... round and round.
    pub colors: u32,
    /// The most pairs in a play.
    pub pairs: u32,
}

/// The mirrored stacks with the fewest spare puyos, if any play builds such stacks.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SparePuyos {
    /// Their field.
    pub field: Option<String>,
    /// The puyos in it that belong to neither stack.
    pub spare: Option<u32>,
}

impl Operation for ThesisMirrored {
    const NAME: &'static str = "puyo/thesis/mirrored";
    const REQUIRED: &'static [&'static str] = &["colors", "pairs"];
    type Answer = SparePuyos;

    fn answer(&self, _: &mut Workspace, job: &Job) -> Result<SparePuyos> {
        let stacks = thesis::mirrored_stacks(self.colors, self.pairs, job)?;
        let (field, spare) = stacks.map(|stacks| (stacks.field, stacks.spare)).unzip();
        Ok(SparePuyos { field, spare })
    }
}

/// Figure 5.7: a board of width 2 that a periodic input can leave.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ThesisLeaving {
    /// The pairs of one period, as in `AB,CD`.
    pub input: String,
    /// The pairs to place.
    pub pairs: u32,
    /// A letter for each puyo that is to be left.
    pub puyos: String,
}

/// A board that some play leaves.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FieldLeft {
    /// The board, if any play leaves just those puyos.
    pub field: Option<String>,
}

impl Operation for ThesisLeaving {
    const NAME: &'static str = "puyo/thesis/leaving";
    const REQUIRED: &'static [&'static str] = &["input", "pairs"];
    type Answer = FieldLeft;

    fn answer(&self, _: &mut Workspace, job: &Job) -> Result<FieldLeft> {
        Ok(FieldLeft { field: thesis::field_left(&self.input, self.pairs, &self.puyos, job)? })
    }
}
