use serde::{Deserialize, Serialize};

use super::setup::PuyoSetup;
use crate::error::Result;
use crate::job::Job;
use crate::operations::file_name::FileName;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;
use crate::picture::Picture;
use crate::pictures;
use crate::puyo::thesis::Adversary;
use crate::puyo::{self, Chain, Match, Panel, Side, Step};

/// Play some moves against a proof or one of the thesis's adversaries, from the start.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PuyoPlay {
    /// The game, which is solved first unless there is a proof or an adversary.
    #[serde(flatten)]
    pub game: PuyoSetup,
    /// A saved proof. You take the side that loses.
    pub proof: Option<FileName>,
    /// Or one of the thesis's adversaries.
    pub adversary: Option<Adversary>,
    /// Your moves so far, as they are typed at the prompt.
    pub moves: Vec<String>,
}

/// A match after a move.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MatchState {
    /// Your side.
    pub side: Side,
    /// The settled field.
    pub field: String,
    /// The known pairs, the next to fall first.
    pub queue: Vec<String>,
    /// The length of the chain that the last move set off.
    pub chain: u64,
    /// The rounds of that chain.
    pub steps: Vec<Step>,
    /// Whether one of the thesis's adversaries has run out of colours.
    pub over: bool,
    /// Against a strategy of the player's: no settled field is higher. It need not be the least such height.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height_at_most: Option<u32>,
    #[serde(skip)]
    last_chain: Option<Chain>,
}

impl MatchState {
    /// The state of `game`, whose last move set off `chain`.
    pub fn new(game: &Match, chain: Option<Chain>) -> Self {
        Self {
            side: game.side(),
            field: game.field(),
            queue: game.queue(),
            chain: chain.as_ref().map_or(0, |chain| chain.chain),
            steps: chain.as_ref().map_or(Vec::new(), |chain| chain.steps.clone()),
            over: game.is_over(),
            height_at_most: game.height(),
            last_chain: chain,
        }
    }
}

impl PuyoPlay {
    /// The match before any of the `moves`.
    pub fn start(&self, workspace: &mut Workspace, job: &Job) -> Result<Match> {
        if let Some(proof) = &self.proof {
            return Match::against_file(workspace.path(proof)?, job);
        }
        if let Some(adversary) = self.adversary {
            return Match::against(adversary, &self.game.game_against(adversary)?);
        }
        workspace.cached(&(Self::NAME, &self.game), || {
            let free_before = job.free_memory();
            let start = Match::against_winner(&self.game.game()?, job)?;
            Ok((start, free_before.saturating_sub(job.free_memory())))
        })
    }
}

impl Operation for PuyoPlay {
    const NAME: &'static str = "puyo/play";
    type Answer = MatchState;

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<MatchState> {
        let mut game = self.start(workspace, job)?;
        let mut chain = None;
        job.engine.stage("playing the moves", Some(self.moves.len() as u64));
        for (number, typed) in (1..).zip(&self.moves) {
            chain =
                game.play(typed, job).map_err(|error| error.within(format!("move {number}")))?;
            job.engine.advance(1)?;
        }
        Ok(MatchState::new(&game, chain))
    }

    fn picture(&self, state: &MatchState, _: &mut Workspace, _: &Job) -> Result<Picture> {
        match &state.last_chain {
            Some(chain) => pictures::puyo::chain(chain),
            None => puyo::draw_panels(&[Panel::new("", &state.field)], false),
        }
    }
}
