//! What makes one strategy better than another.

/// What a strategy should make least.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Objective {
    /// The sum of the guesses over all secrets, and so their average.
    #[default]
    Total,
    /// The most guesses that any secret takes.
    Worst,
}

impl Objective {
    /// The objective's name in a strategy or proof file.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Total => "total",
            Self::Worst => "worst",
        }
    }
}
