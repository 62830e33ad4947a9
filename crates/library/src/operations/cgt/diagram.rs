use serde::{Deserialize, Serialize};

/// What the picture of a position or a value shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Diagram {
    /// The position.
    Board,
    /// The value's thermograph.
    Thermograph,
    /// A position's moves, or a value's canonical form.
    Tree,
}
