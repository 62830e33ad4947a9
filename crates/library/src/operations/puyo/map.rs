use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::job::Job;
use crate::operations::file_name::FileName;
use crate::operations::operation::Operation;
use crate::operations::seconds;
use crate::operations::workspace::Workspace;
use crate::picture::Picture;
use crate::puyo::map::{map_row, map_with};
use crate::puyo::{Map, MapOptions};

/// Fill a table of who wins, by widths and colours.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PuyoMap {
    /// The greatest width; by default 7.
    pub widths: Option<u32>,
    /// The most colours; by default as many as the thesis needs at the greatest width.
    pub colors: Option<u32>,
    /// The pairs that the player sees beyond the falling one.
    pub lookahead: u32,
    /// The time to search for. A time limit ends the search too, and is no error.
    #[serde(with = "seconds")]
    #[cfg_attr(feature = "schema", schemars(with = "seconds::Time"))]
    pub think: Duration,
    /// Proofs are kept here, and those that are here already are used without being verified.
    pub folder: Option<FileName>,
    /// The texts of more proofs, which were found elsewhere. They are not verified either.
    pub proofs: Vec<String>,
}

impl Default for PuyoMap {
    fn default() -> Self {
        let think = Duration::from_secs(60);
        Self { widths: None, colors: None, lookahead: 0, think, folder: None, proofs: Vec::new() }
    }
}

impl Operation for PuyoMap {
    const NAME: &'static str = "puyo/map";
    type Answer = Map;

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<Map> {
        const LARGEST_MAP_BYTES: u64 = 64 << 10;
        let folder = self.folder.as_ref().map(|name| workspace.path(name)).transpose()?;
        let options = MapOptions {
            widths: self.widths,
            colors: self.colors,
            lookahead: self.lookahead,
            folder: folder.map(Into::into),
            budget: Some(self.think),
        };
        let wins = workspace.puyo_wins();
        let search = || Ok((map_with(&options, &self.proofs, wins, job)?, LARGEST_MAP_BYTES));
        let map = workspace.cached(&(Self::NAME, self), search)?;
        for reason in &map.skipped {
            workspace.note(&format!("passed over {reason}"));
        }
        Ok(map)
    }

    fn picture(&self, map: &Map, _: &mut Workspace, _: &Job) -> Result<Picture> {
        Ok(map.picture())
    }
}

/// Search some open games of one width of a map, for a cluster.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PuyoMapRow {
    /// The number of columns.
    pub width: u32,
    /// The first number of colours that is open.
    pub fewest_colors: u32,
    /// The last one.
    pub most_colors: u32,
    /// The time to search for.
    #[serde(with = "seconds")]
    #[cfg_attr(feature = "schema", schemars(with = "seconds::Time"))]
    pub think: Duration,
    /// The pairs that the player sees beyond the falling one.
    pub lookahead: u32,
}

/// What the search of one width found.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MapRowAnswer {
    /// The text of each proof.
    pub proofs: Vec<String>,
    /// Whether more time would find no more.
    pub exhausted: bool,
}

impl Operation for PuyoMapRow {
    const NAME: &'static str = "puyo/map-row";
    const REQUIRED: &'static [&'static str] = &["width", "fewest_colors", "most_colors", "think"];
    type Answer = MapRowAnswer;

    fn answer(&self, _: &mut Workspace, job: &Job) -> Result<MapRowAnswer> {
        let colors = self.fewest_colors..=self.most_colors;
        let (proofs, exhausted) = map_row(self.width, colors, self.lookahead, self.think, job)?;
        Ok(MapRowAnswer { proofs, exhausted })
    }
}
