//! The explorer's view of a table of a user's game. Only the program that has the rules can answer.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::job::Job;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;

type Prober = Box<dyn Fn(&OwnProbe) -> Result<OwnPosition> + Send + Sync>;

/// The table that a server offers.
pub struct OwnTable {
    /// The name of its game.
    pub name: String,
    /// Answers each request.
    pub probe: Prober,
}

/// Show a position of the table, and its moves.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct OwnProbe {
    /// The names of the moves from the start.
    pub moves: Vec<String>,
}

/// A position, for the player to move.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct OwnPosition {
    text: String,
    svg: Option<String>,
    score: i32,
    plies: Option<u32>,
    /// Best first.
    moves: Vec<OwnMove>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct OwnMove {
    name: String,
    score: i32,
    plies: Option<u32>,
}

impl Operation for OwnProbe {
    const NAME: &'static str = "own/probe";
    type Answer = OwnPosition;

    fn answer(&self, workspace: &mut Workspace, _: &Job) -> Result<OwnPosition> {
        match workspace.service().and_then(|service| service.own_table.as_ref()) {
            Some(table) => (table.probe)(self),
            None => Err(Error::input(
                "this server has no table of a game of your own; see `hissho own serve`",
            )),
        }
    }
}
