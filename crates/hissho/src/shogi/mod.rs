//! Win, loss or draw, with distances, for every position of a small shogi variant.
//!
//! ```
//! use hissho::{Job, shogi};
//!
//! let (job, folder) = (Job::default(), tempfile::tempdir()?);
//! let variant = shogi::Variant::parse("start = '1sk/3/KS1 b - 1'\npromotion_ranks = 0")?;
//! shogi::solve(&variant, &job)?.save(folder.path().join("3x3.table"), &job)?;
//!
//! let table = shogi::Table::open(folder.path().join("3x3.table"), &job)?;
//! assert_eq!(table.probe("startpos")?.outcome, shogi::Outcome::Loss(4));
//! # Ok::<(), hissho::Error>(())
//! ```

mod codes;
mod size;
mod stats;

use std::path::{Path, PathBuf};

use hissho_job::Stop;
pub use hissho_retrograde::Outcome;
use hissho_retrograde::Peers;
use hissho_shogi::{BUILT_IN, Position, Rules, Solved, Tablebase};
use hissho_text::InputError;

pub use self::codes::{Codes, Winners};
pub use self::size::{Positions, Size};
pub use self::stats::{Counts, Finding, Reachable, Stats};
use crate::checkpoint::{Open, explained};
use crate::{Checkpoint, Error, Job, Result, files};

/// A variant file is a few lines.
const VARIANT_MEMORY: u64 = 8 << 20;
const TOO_LONG: Stop = Stop::Limit("a variant file is limited to 1 MiB");

/// The rules of a variant.
#[derive(Clone, Debug)]
pub struct Variant(Rules);

impl Variant {
    /// A built-in variant (`4x4`, `5x5-kgs`, `dobutsu`, `minishogi`), or else a variant file.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self> {
        Self::open(name_or_path, &Job::default())
    }

    /// As [`load`](Self::load), in the [encoding](Job::with_encoding) of `job`.
    pub fn open(name_or_path: impl AsRef<Path>, job: &Job) -> Result<Self> {
        let path = name_or_path.as_ref();
        let name = hissho_text::to_narrow(&path.to_string_lossy()).trim().replace('×', "x");
        if let Some((_, text)) =
            BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name))
        {
            return Self::parse(text);
        }
        if name != "-" && !path.exists() && !name.contains(['.', '/', '\\']) {
            let file = Some(format!("{name}.toml")).filter(|file| Path::new(file).is_file());
            let known = BUILT_IN.map(|(name, _)| name).into_iter().chain(file.as_deref());
            return Err(InputError::unknown("variant", &name, known).into());
        }
        if path.is_file() && Table::open(path, job).is_ok() {
            return Err(Error::in_file(InputError::new("it is a table, not a variant file"), path));
        }
        let text = files::read_text_within(path, VARIANT_MEMORY, job).map_err(|error| match error
            .kind()
        {
            crate::ErrorKind::Memory => Error::in_file(TOO_LONG, path),
            _ => error,
        });
        Self::parse(&text?).map_err(|error| Error::in_file(error, path))
    }

    /// Reads the TOML of a variant file.
    pub fn parse(text: &str) -> Result<Self> {
        Ok(Self(Rules::parse(text)?))
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.0
    }

    /// What its checkpoints state that they are for.
    pub(crate) fn work(&self) -> String {
        Solved::work(&self.0)
    }

    /// The number of move sequences of exactly `depth` plies from an SFEN or `startpos`.
    pub fn perft(&self, sfen: &str, depth: u32, job: &Job) -> Result<u64> {
        Ok(hissho_shogi::perft(&self.0, &Position::parse(&self.0, sfen)?, depth, &job.0)?)
    }
}

/// What solving a variant found. Counts are of legal positions with the first player to move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// All positions, reachable or not.
    pub positions: u64,
    /// Those that the player to move wins.
    pub wins: u64,
    /// Those that the player to move loses.
    pub losses: u64,
    /// The rest.
    pub draws: u64,
    /// The most plies of any won or lost position.
    pub longest: u32,
    /// The outcome of the starting position.
    pub start: Outcome,
}

/// A variant solved in memory.
pub struct Solution(Solved);

/// Solves every position of `variant` by retrograde analysis.
pub fn solve(variant: &Variant, job: &Job) -> Result<Solution> {
    solve_among(variant, &Peers::alone(), None, job)
}

/// Like [`solve`], but goes on from `checkpoint` and saves to it. The table is the same, byte for byte.
pub fn solve_resumably(variant: &Variant, checkpoint: &Checkpoint, job: &Job) -> Result<Solution> {
    solve_among(variant, &Peers::alone(), Some(&checkpoint.open(&variant.work())?), job)
}

/// Solves one rank's share. Only the first has the checkpoint.
pub(crate) fn solve_among(
    variant: &Variant,
    peers: &Peers<'_>,
    checkpoint: Option<&Open<'_>>,
    job: &Job,
) -> Result<Solution> {
    let solved = Solved::new(&variant.0, peers, checkpoint.map(|open| &open.file), &job.0);
    solved.map(Solution).map_err(|stop| explained(stop.into(), checkpoint))
}

impl Solution {
    /// The counts, and the outcome of the start.
    pub fn summary(&self) -> Summary {
        let (census, start) = (self.0.census(), self.0.start());
        Summary {
            positions: census.positions(),
            wins: census.wins(),
            losses: census.losses(),
            draws: census.draws,
            longest: census.longest(),
            start,
        }
    }

    /// Writes the table file, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>, job: &Job) -> Result<()> {
        self.save_among(path.as_ref(), &Peers::alone(), job)
    }

    pub(crate) fn save_among(&self, path: &Path, peers: &Peers<'_>, job: &Job) -> Result<()> {
        match peers.is_first() {
            true => files::save(path, |out| self.0.write(out, peers, &job.0)),
            false => Ok(self.0.write(&mut std::io::sink(), peers, &job.0)?),
        }
    }
}

/// What a table says of one position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Probe {
    /// The position, as plain SFEN.
    pub sfen: String,
    /// The outcome for the player to move.
    pub outcome: Outcome,
    /// Every legal move, best first.
    pub moves: Vec<RankedMove>,
    pub(crate) position: Position,
}

/// A legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RankedMove {
    /// The move in USI notation.
    pub usi: String,
    /// The outcome for the player who makes it. Its plies include the move.
    pub outcome: Outcome,
}

/// A table file, open for probing. Blocks are read when first needed.
pub struct Table {
    table: Tablebase,
    path: PathBuf,
}

impl Table {
    /// Opens a file that [`Solution::save`] wrote.
    pub fn open(path: impl AsRef<Path>, job: &Job) -> Result<Self> {
        let path = path.as_ref().to_owned();
        Ok(Self {
            table: Tablebase::open(&path, &job.0).map_err(|error| Error::in_file(error, &path))?,
            path,
        })
    }

    /// Looks up an SFEN or `startpos`, which may go on with `moves ...`. A damaged block is an
    /// error, never an outcome.
    pub fn probe(&self, sfen: &str) -> Result<Probe> {
        let (rules, position) = (self.table.rules(), self.position(sfen)?);
        let in_table = |error| Error::in_file(error, &self.path);
        let moves = self.table.ranked_moves(&position).map_err(in_table)?;
        Ok(Probe {
            sfen: position.sfen(rules),
            outcome: self.table.outcome(&position).map_err(in_table)?,
            moves: moves
                .into_iter()
                .map(|(played, outcome)| RankedMove { usi: played.usi(rules), outcome })
                .collect(),
            position,
        })
    }

    /// Best play from an SFEN to the end of the game, in USI notation. A draw has no end, and so no line.
    pub fn best_line(&self, sfen: &str) -> Result<Vec<String>> {
        let line = self
            .table
            .best_line(&self.position(sfen)?)
            .map_err(|error| Error::in_file(error, &self.path))?;
        Ok(line.into_iter().map(|played| played.usi(self.table.rules())).collect())
    }

    fn position(&self, sfen: &str) -> Result<Position> {
        let position = Position::parse(self.table.rules(), sfen)?;
        position.require_all_pieces(self.table.rules())?;
        Ok(position)
    }

    pub(crate) fn variant(&self) -> Variant {
        Variant(self.table.rules().clone())
    }

    pub(crate) fn loaded_bytes(&self) -> u64 {
        self.table.loaded_bytes()
    }

    pub(crate) fn diagram(&self, probe: &Probe, kanji: bool) -> String {
        probe.position.diagram(self.table.rules(), kanji)
    }

    pub(crate) fn look(&self, probe: &Probe) -> hissho_shogi::Look {
        probe.position.look(self.table.rules())
    }
}
