//! What the check of a claim gives back.

use std::fmt;

use hissho::cgt::{self, Position};
use hissho::puyo::{self, Panel};
use hissho::{Picture, Result};
use serde::Serialize;

/// How a claim compares with computation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// It holds on everything tried.
    Confirmed,
    /// Computation gives something else.
    Differs,
    /// The text is not enough to tell.
    Undecided,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Confirmed => "confirmed",
            Self::Differs => "differs",
            Self::Undecided => "undecided",
        })
    }
}

pub(crate) struct Evidence {
    pub(crate) verdict: Verdict,
    pub(crate) found: String,
    pub(crate) extent: Extent,
    pub(crate) figures: Vec<Figure>,
}

/// How far a check went.
pub(crate) enum Extent {
    Proved(String),
    Tested(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub(crate) caption: String,
    pub(crate) content: Content,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Picture(Picture),
    Table { headings: Vec<String>, rows: Vec<Vec<String>> },
}

impl Evidence {
    pub(crate) fn new(verdict: Verdict, found: String, extent: Extent) -> Self {
        Self { verdict, found, extent, figures: Vec::new() }
    }

    pub(crate) fn of(holds: bool, found: String, extent: Extent) -> Self {
        Self::new(if holds { Verdict::Confirmed } else { Verdict::Differs }, found, extent)
    }

    fn with(mut self, caption: impl Into<String>, content: Content) -> Self {
        self.figures.push(Figure { caption: caption.into(), content });
        self
    }

    pub(crate) fn with_picture(self, caption: impl Into<String>, picture: Picture) -> Self {
        self.with(caption, Content::Picture(picture))
    }

    pub(crate) fn with_table<const COLUMNS: usize>(
        self,
        caption: &str,
        headings: [&str; COLUMNS],
        rows: impl IntoIterator<Item = [String; COLUMNS]>,
    ) -> Self {
        let headings = headings.map(str::to_owned).into();
        let rows = rows.into_iter().map(Vec::from).collect();
        self.with(caption, Content::Table { headings, rows })
    }

    /// Each board is a ruleset, a position and a label.
    pub(crate) fn with_boards<'a>(
        self,
        caption: &str,
        boards: impl IntoIterator<Item = [&'a str; 3]>,
    ) -> Result<Self> {
        let labelled = |[ruleset, position, label]: [&'a str; 3]| {
            Ok((Position::new(ruleset, position)?, label))
        };
        Ok(self.with_picture(caption, cgt::sheet(boards.into_iter().map(labelled))?))
    }

    /// Each Puyo field comes after its label.
    pub(crate) fn with_fields<'a>(
        self,
        caption: impl Into<String>,
        fields: impl IntoIterator<Item = (String, &'a str)>,
    ) -> Result<Self> {
        let panels =
            Vec::from_iter(fields.into_iter().map(|(caption, field)| Panel::new(&caption, field)));
        Ok(self.with_picture(caption, puyo::draw_panels(&panels, false)?))
    }
}

/// `a, b and c`, or `none`.
pub(crate) fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        None => "none".to_owned(),
        Some(only) if items.is_empty() => only,
        Some(last) => format!("{} and {last}", items.join(", ")),
    }
}
