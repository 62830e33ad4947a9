use serde::{Deserialize, Serialize};

use crate::cgt::census::{Sighting, census_share};
use crate::cgt::{Census, CensusOptions, Position, Ruleset, sheet};
use crate::error::{Error, Result};
use crate::job::Job;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;
use crate::picture::Picture;

/// List the values of a ruleset's small positions, each with a smallest one.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CgtCensus {
    /// Take all positions up to this size: in Turning Tiles, the tiles with the token's.
    pub max_tiles: Option<u32>,
    /// Or take all boards of one shape: `#` for a tile, `.` for none, and `o` to fix the token.
    pub shape: Option<String>,
    /// Allow green tiles.
    pub green: bool,
    /// Leave the witnesses out, which may be millions.
    pub counts_only: bool,
    /// The name of a built-in ruleset.
    pub ruleset: String,
}

impl Default for CgtCensus {
    fn default() -> Self {
        let ruleset = "tiles".to_owned();
        Self { max_tiles: None, shape: None, green: false, counts_only: false, ruleset }
    }
}

impl Operation for CgtCensus {
    const NAME: &'static str = "cgt/census";
    type Answer = Census;

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<Census> {
        let options = CensusOptions { green: self.green, counts_only: self.counts_only };
        let ruleset: Ruleset = self.ruleset.parse()?;
        let session = workspace.session(job)?;
        match (self.max_tiles, &self.shape) {
            (Some(max_tiles), None) => {
                session.census_in(ruleset, max_tiles as usize, &options, job)
            }
            (None, Some(_)) if !ruleset.is_tiles() => {
                Err(Error::input("only Turning Tiles has a census of one shape"))
            }
            (None, Some(shape)) => session.census_of_shape(shape, &options, job),
            _ => Err(Error::input("give either `max_tiles` or `shape`")),
        }
    }

    fn picture(&self, census: &Census, _: &mut Workspace, _: &Job) -> Result<Picture> {
        let witnesses = census.witnesses.iter();
        sheet(
            witnesses
                .map(|found| Ok((Position::new(&self.ruleset, &found.position)?, &*found.value))),
        )
    }
}

/// Search one of several shares of a census, for a cluster.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CgtCensusShare {
    /// The most tiles, with the token's.
    pub max_tiles: u32,
    /// Which share, counting from 0.
    pub share: u64,
    /// How many shares there are.
    pub shares: u64,
    /// Allow green tiles.
    pub green: bool,
}

/// What one share of a census found.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CensusShare {
    /// Of all shares' sightings of a value, its witness has the least `tiles`, and then `order`.
    pub sightings: Vec<Sighting>,
}

impl Operation for CgtCensusShare {
    const NAME: &'static str = "cgt/census-share";
    const REQUIRED: &'static [&'static str] = &["max_tiles", "share", "shares"];
    type Answer = CensusShare;

    fn answer(&self, _: &mut Workspace, job: &Job) -> Result<CensusShare> {
        let &Self { max_tiles, share, shares, green } = self;
        if share >= shares {
            return Err(Error::input(format!(
                "there is no share {share} of {shares}; they count from 0"
            )));
        }
        Ok(CensusShare {
            sightings: census_share(max_tiles as usize, green, [share, shares], job)?,
        })
    }
}
