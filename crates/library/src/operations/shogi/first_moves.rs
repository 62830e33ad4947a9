use serde::{Deserialize, Serialize};

use super::search::ShogiSearch;
use super::sources::VariantSource;
use crate::error::Result;
use crate::job::Job;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;

/// List the moves that a search must try, so that they can be shared out.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ShogiFirstMoves {
    /// The variant.
    #[serde(flatten)]
    pub game: VariantSource,
    /// An SFEN or `startpos`, which may go on with `moves ...`.
    pub sfen: String,
    /// It is a mating problem: the winner gives check with every move, and need not have a king.
    pub checks_only: bool,
}

/// The moves of the player to move, in USI notation.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LegalMoves {
    /// The position, as plain SFEN.
    pub sfen: String,
    /// Every legal move.
    pub moves: Vec<String>,
    /// Those with which a win may begin: all of them, or in a mating problem the checks.
    pub attacks: Vec<String>,
}

impl Operation for ShogiFirstMoves {
    const NAME: &'static str = "shogi/first-moves";
    const REQUIRED: &'static [&'static str] = &["sfen"];
    type Answer = LegalMoves;

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<LegalMoves> {
        let Self { game, sfen, checks_only } = self.clone();
        let search = ShogiSearch { game, sfen, checks_only, ..ShogiSearch::default() };
        let position = search.position(workspace, job)?;
        let rules = position.variant.rules();
        let mut moves = Vec::new();
        let mut attacks = Vec::new();
        for (played, after) in position.inner.moves(rules) {
            moves.push(played.usi(rules));
            if search.goal().allows(rules, &after) {
                attacks.push(played.usi(rules));
            }
        }
        Ok(LegalMoves { sfen: position.to_string(), moves, attacks })
    }
}
