use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::puyo::Game;
use crate::puyo::thesis::Adversary;

/// A game of Puyo Puyo, in which an adversary of the thesis fills in what is left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct PuyoSetup {
    /// The number of columns.
    pub width: Option<u32>,
    /// The number of colours; for an adversary, by default as many as the thesis gives it.
    pub colors: Option<u32>,
    /// The pairs that the player sees beyond the falling one; by default none.
    pub lookahead: Option<u32>,
}

impl PuyoSetup {
    pub(super) fn game(&self) -> Result<Game> {
        let (Some(width), Some(colors)) = (self.width, self.colors) else {
            return Err(Error::input(
                "give a proof, or an adversary, or the width and the colours",
            ));
        };
        Game::new(width, colors)?.with_lookahead(self.lookahead.unwrap_or(0))
    }

    pub(super) fn game_against(&self, adversary: Adversary) -> Result<Game> {
        // The three rules are made for one game.
        let (width, lookahead) = match adversary {
            Adversary::ThreeRules => (self.width.or(Some(2)), self.lookahead.unwrap_or(1)),
            _ => (self.width, self.lookahead.unwrap_or(0)),
        };
        let width = width.ok_or_else(|| Error::input("give the width"))?;
        let colors = self.colors.unwrap_or(adversary.colors_needed(width, lookahead));
        Game::new(width, colors)?.with_lookahead(lookahead)
    }
}
