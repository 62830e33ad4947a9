//! What the check of a claim gives back.

use hissho_draw::Picture;
use hissho_partizan::Position;

use super::Verdict;
use crate::pictures::puyo::Panel;
use crate::{Result, pictures};

pub(super) struct Evidence {
    pub(super) verdict: Verdict,
    pub(super) found: String,
    pub(super) extent: Extent,
    pub(super) figures: Vec<Figure>,
}

/// How far a check went.
pub(super) enum Extent {
    Proved(String),
    Tested(String),
}

#[derive(Clone, Debug)]
pub(super) struct Figure {
    pub(super) caption: String,
    pub(super) content: Content,
}

#[derive(Clone, Debug)]
pub(super) enum Content {
    Picture(Picture),
    /// The first row has the headings.
    Table(Vec<Vec<String>>),
}

impl Evidence {
    pub(super) fn new(verdict: Verdict, found: String, extent: Extent) -> Self {
        Self { verdict, found, extent, figures: Vec::new() }
    }

    pub(super) fn of(holds: bool, found: String, extent: Extent) -> Self {
        Self::new(if holds { Verdict::Confirmed } else { Verdict::Differs }, found, extent)
    }

    fn with(mut self, caption: impl Into<String>, content: Content) -> Self {
        self.figures.push(Figure { caption: caption.into(), content });
        self
    }

    pub(super) fn with_picture(self, caption: impl Into<String>, picture: Picture) -> Self {
        self.with(caption, Content::Picture(picture))
    }

    pub(super) fn with_table<const COLUMNS: usize>(
        self,
        caption: &str,
        headings: [&str; COLUMNS],
        rows: impl IntoIterator<Item = [String; COLUMNS]>,
    ) -> Self {
        let rows = [headings.map(str::to_owned)].into_iter().chain(rows).map(Vec::from);
        self.with(caption, Content::Table(rows.collect()))
    }

    /// Each board is a ruleset, a position and a label.
    pub(super) fn with_boards<'a>(
        self,
        caption: &str,
        boards: impl IntoIterator<Item = [&'a str; 3]>,
    ) -> Result<Self> {
        let labelled = |[ruleset, position, label]: [&'a str; 3]| {
            Ok((Position::parse(ruleset, position)?, label))
        };
        let boards = boards.into_iter().map(labelled).collect::<Result<Vec<_>>>()?;
        Ok(self.with_picture(caption, pictures::sheet::strip(&boards)))
    }

    /// Each Puyo field comes after its label.
    pub(super) fn with_fields<'a>(
        self,
        caption: impl Into<String>,
        fields: impl IntoIterator<Item = (String, &'a str)>,
    ) -> Result<Self> {
        let panels =
            Vec::from_iter(fields.into_iter().map(|(caption, field)| Panel { caption, field }));
        Ok(self.with_picture(caption, pictures::puyo::fields(&panels, false)?))
    }
}

/// `a, b and c`, or `none`.
pub(super) fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        None => "none".to_owned(),
        Some(only) if items.is_empty() => only,
        Some(last) => format!("{} and {last}", items.join(", ")),
    }
}
