//! A finished proof, and its file. `docs/formats.md` describes the rows.

use std::io::{self, Write};

use hissho_files::{Document, DocumentError, DocumentWriter};
use hissho_job::{Job, Stop};

use crate::adversary::digits;
use crate::game::Game;
use crate::method::{Method, refute};
use crate::player::SINK_HEIGHT;
use crate::search::Rows;

const VERSION: u32 = 1;
/// The version of the file that adds the `lost` rows.
pub(crate) const VERSION_WITH_LOSSES: u32 = 2;
/// The version of the file that adds `sinks`. Its rows stand for no renamings or mirror images.
pub(crate) const VERSION_WITH_SINKS: u32 = 3;
pub(crate) const PLAYER_KIND: &str = "puyo-player";
pub(crate) const ADVERSARY_KIND: &str = "puyo-adversary";

/// Who wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The player can keep every column this low for ever.
    Player {
        /// Measured after each chain has settled. It is the least possible, unless options were
        /// given and the proof says that it is only a bound.
        height: u32,
    },
    /// The adversary can make the board grow without bound.
    Adversary,
}

/// What a proof says that it proves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    /// The game.
    pub game: Game,
    /// Who wins it.
    pub verdict: Verdict,
}

impl Claim {
    /// `None` for a file of another kind. Nothing is checked.
    pub fn read(file: &Document<'_>) -> Result<Option<Self>, DocumentError> {
        let verdict = match (file.kind.as_str(), file.version) {
            (PLAYER_KIND, VERSION | VERSION_WITH_LOSSES | VERSION_WITH_SINKS) => {
                Verdict::Player { height: file.field("height")? }
            }
            (ADVERSARY_KIND, VERSION) => Verdict::Adversary,
            _ => return Ok(None),
        };
        let lookahead = file.field("lookahead")?;
        let doubles = file.field("doubles")?;
        let game = Game::new(file.field("width")?, file.field("colors")?)
            .and_then(|game| game.with_lookahead(lookahead))
            .and_then(|game| if doubles { Ok(game) } else { game.without_doubles() })
            .map_err(|error| DocumentError::Damaged(error.message))?;
        Ok(Some(Self { game, verdict }))
    }
}

/// The rows that show that the player cannot keep to the heights that were found too low.
#[derive(Debug)]
pub struct Losses(Rows);

/// The winner's strategy.
#[derive(Debug)]
pub struct Proof {
    game: Game,
    method: Method,
    rows: Rows,
    too_low: usize,
}

impl Proof {
    pub(crate) fn new(game: Game, mut method: Method, rows: Rows, too_low: usize) -> Self {
        // The strategy may never need all the room that it was given.
        let least = if method.sinks().is_some() { SINK_HEIGHT } else { 1 };
        if let Method::Player { height, .. } = &mut method {
            *height = rows.iter().map(|row| row.split('|').count()).fold(least, usize::max);
        }
        Self { game, method, rows, too_low }
    }

    /// Who wins.
    pub fn verdict(&self) -> Verdict {
        match self.method {
            Method::Player { height, .. } => Verdict::Player { height: height as u32 },
            Method::Adversary(_) => Verdict::Adversary,
        }
    }

    /// Its game and its verdict.
    pub fn claim(&self) -> Claim {
        Claim { game: self.game, verdict: self.verdict() }
    }

    /// Whether the player wins at a height that was not shown to be the least.
    pub fn height_is_bound(&self) -> bool {
        matches!(self.method, Method::Player { height, .. } if height > self.too_low + 1)
    }

    /// The options under which it was found.
    pub fn method(&self) -> String {
        self.method.to_string()
    }

    /// The number of situations in which the strategy says what to do.
    pub fn rows(&self) -> usize {
        self.rows.iter().count()
    }

    /// Searches the greatest height that is too low again, for its proof. `None` if the adversary wins.
    pub fn losses(&self, job: &Job) -> Result<Option<Losses>, Stop> {
        job.stage(format!("proving that height {} is too low", self.too_low), None);
        Ok(match self.method {
            Method::Adversary(_) => None,
            Method::Player { .. } if self.too_low == 0 => Some(Losses(Rows::default())),
            Method::Player { .. } => Some(Losses(refute(self.game, self.too_low, job)?)),
        })
    }

    /// Writes the file of the strategy alone.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_with(None, out)
    }

    /// Writes the file of the strategy, and of this proof's own `losses`.
    pub fn write_with(&self, losses: Option<&Losses>, out: &mut dyn Write) -> io::Result<()> {
        let sinks = self.method.sinks();
        let version = match (sinks, losses) {
            (Some(_), _) => VERSION_WITH_SINKS,
            (None, Some(_)) => VERSION_WITH_LOSSES,
            (None, None) => VERSION,
        };
        let kind = if self.verdict() == Verdict::Adversary { ADVERSARY_KIND } else { PLAYER_KIND };
        let mut file = DocumentWriter::new(out, kind, version)?;
        file.field("width", self.game.width)?;
        file.field("colors", self.game.colors)?;
        file.field("lookahead", self.game.lookahead)?;
        file.field("doubles", self.game.doubles)?;
        match &self.method {
            Method::Player { height, .. } => {
                file.field("height", height)?;
                match losses {
                    Some(_) => file.field("height-at-least", self.too_low + 1)?,
                    None if sinks.is_some() => file.field("height-at-least", 1)?,
                    None => file.field("least", !self.height_is_bound())?,
                }
                if let Some(sinks) = sinks {
                    file.field("sinks", sinks.row())?;
                }
            }
            Method::Adversary(policy) => {
                file.field("limits", digits(&policy.limits))?;
                file.field("thresholds", digits(&policy.thresholds))?;
                file.field("window", policy.window)?;
            }
        }
        self.rows.iter().try_for_each(|row| file.row(row))?;
        if let Some(Losses(rows)) = losses {
            rows.iter().try_for_each(|row| file.row(row))?;
        }
        file.finish()
    }
}
