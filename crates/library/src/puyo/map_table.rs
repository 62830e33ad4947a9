//! Who wins each width and number of colours.

use hissho_puyo::Side;
use serde::Serialize;

/// Who wins each width and number of colours.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "PuyoTable"))]
#[non_exhaustive]
pub struct Map {
    /// The lookahead.
    pub lookahead: u32,
    /// One for each width, from 1.
    pub rows: Vec<MapRow>,
    /// Why each file that could not be used was passed over.
    pub skipped: Vec<String>,
}

/// One width of a [`Map`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MapRow {
    /// The width.
    pub width: u32,
    /// The most colours with which Quan's thesis quotes a win for the player.
    pub thesis_player: u32,
    /// The fewest colours with which it has the adversary win.
    pub thesis_adversary: u32,
    /// One for each number of colours, from 1.
    pub cells: Vec<MapCell>,
}

/// One game of a [`Map`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MapCell {
    /// The number of colours.
    pub colors: u32,
    /// `None` if the game is open.
    pub winner: Option<Side>,
    /// The name of a proof that settles it, which may be for a harder game.
    pub proof: Option<String>,
    /// Whether the thesis's bounds settle it.
    pub in_thesis: bool,
}
