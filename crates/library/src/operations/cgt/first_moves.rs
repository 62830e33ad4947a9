use hissho_partizan::{Play, Position, Search};
use hissho_values::{Player, Store};
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::job::Job;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;

/// List the moves that a search must try, so that they can be shared out.
///
/// A player who has a move wins just if one of these leaves the opponent a losing start.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CgtFirstMoves {
    /// The name of a built-in ruleset.
    pub ruleset: String,
    /// For a board, its rows from the top, separated by `|`.
    pub position: String,
    /// The player who moves.
    pub first: Player,
    /// A player who cannot move wins.
    pub misere: bool,
}

impl Default for CgtFirstMoves {
    fn default() -> Self {
        Self { ruleset: String::new(), position: String::new(), first: Player::Left, misere: false }
    }
}

/// A player's moves, with only one of any that are plainly as good as each other.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FirstMoves {
    /// The likeliest to win come first.
    pub moves: Vec<FirstMove>,
}

/// A move and the position after it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FirstMove {
    /// As in `b2-d2`.
    #[serde(rename = "move")]
    pub name: String,
    /// The position after it.
    pub position: String,
}

impl Operation for CgtFirstMoves {
    const NAME: &'static str = "cgt/first-moves";
    const REQUIRED: &'static [&'static str] = &["ruleset", "position"];
    type Answer = FirstMoves;

    fn answer(&self, _: &mut Workspace, job: &Job) -> Result<FirstMoves> {
        let position = Position::parse(&self.ruleset, &self.position)?;
        let play = if self.misere { Play::Misere } else { Play::Normal };
        let store = Store::new(&job.engine)?;
        let mut search = Search::new(&position, play, None, &store, &job.engine)?;
        let mut moves = Vec::new();
        for played in search.distinct_moves(self.first)? {
            moves.push(FirstMove { name: played.name, position: played.position.to_string() });
        }
        Ok(FirstMoves { moves })
    }
}
