//! A table of who wins, and the folder that keeps its proofs.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use hissho_check::Refusal;
use hissho_job::{Document, Stop, text};
use hissho_puyo::{Claim, Game, Survey, thesis_loses_from, thesis_wins_to};
use serde::Serialize;

use super::{Side, Verdict};
use crate::{Error, ErrorKind, Job, Result, files};

/// What to map.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MapOptions {
    /// The greatest width; 7 by default.
    pub widths: Option<u32>,
    /// The most colours; by default, as many as the thesis needs at the greatest width.
    pub colors: Option<u32>,
    /// The pairs that the player sees beyond the falling one.
    pub lookahead: u32,
    /// Proofs are kept here, and those that are here already are used. Their checksums are tested,
    /// but they are not verified.
    pub folder: Option<PathBuf>,
    /// The time to search for. The job's time limit ends the search too, and is no error.
    pub budget: Option<Duration>,
}

/// Who wins each width and number of colours.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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

#[derive(Default)]
struct Proofs {
    claims: Vec<Claim>,
    names: Vec<String>,
    skipped: Vec<String>,
}

fn winner(claim: &Claim) -> Side {
    if claim.verdict == Verdict::Adversary { Side::Adversary } else { Side::Player }
}

fn read_claim(path: &Path, job: &Job) -> Result<Option<Claim>> {
    let text = text::to_narrow(&files::read_text(path, job.0.free_memory())?);
    claim_of(&text).map_err(|error| Error::in_file(error, path))
}

fn claim_of(text: &str) -> Result<Option<Claim>> {
    Ok(Document::parse(text).and_then(|file| Claim::read(&file)).map_err(Refusal::from)?)
}

impl Proofs {
    fn open(folder: &Path, job: &Job) -> Result<Self> {
        let list = || -> std::io::Result<Vec<PathBuf>> {
            std::fs::create_dir_all(folder)?;
            folder.read_dir()?.map(|entry| Ok(entry?.path())).collect()
        };
        let mut paths = list().map_err(|error| {
            Error::from(error).within(format!("cannot use {} as a folder", folder.display()))
        })?;
        files::prepare(&folder.join(".new"))?;
        paths.retain(|path| path.is_file() && path.extension().is_some_and(|kind| kind == "proof"));
        paths.sort();
        let mut proofs = Self::default();
        job.0.stage("reading proofs", Some(paths.len() as u64));
        for path in paths {
            match read_claim(&path, job) {
                Ok(Some(claim)) => proofs.add(claim, &path),
                Ok(None) => {}
                Err(error) => proofs.skipped.push(error.to_string()),
            }
            job.0.advance(1)?;
        }
        Ok(proofs)
    }

    fn add(&mut self, claim: Claim, path: &Path) {
        self.claims.push(claim);
        self.names.push(path.file_name().unwrap_or_default().to_string_lossy().into_owned());
    }

    /// No file is ever replaced.
    fn keep(
        &mut self,
        claim: Claim,
        write: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
        folder: Option<&Path>,
    ) -> Result<()> {
        let game = claim.game;
        let stem = format!("w{}-k{}-m{}", game.width(), game.colors(), game.lookahead());
        let mut path = PathBuf::from(format!("{stem}.proof"));
        if let Some(folder) = folder {
            let others = (2u32..).map(|number| format!("{stem}-{number}.proof").into());
            let mut paths = std::iter::once(path).chain(others).map(|name| folder.join(name));
            path = paths.find(|path| path.symlink_metadata().is_err()).expect("some name is free");
            files::save(&path, write)?;
        }
        self.add(claim, &path);
        Ok(())
    }

    fn cell(&self, game: Game, in_thesis: bool) -> Result<MapCell> {
        let mut settling: Vec<_> =
            self.claims.iter().zip(&self.names).filter(|(claim, _)| claim.settles(game)).collect();
        settling.sort_by_key(|(claim, _)| claim.game != game);
        if let Some([(_, one), (_, other)]) =
            settling.array_windows().find(|[one, other]| winner(one.0) != winner(other.0))
        {
            let message = format!("{one} and {other} contradict each other; verify them");
            return Err(Error::new(ErrorKind::Invalid, message));
        }
        let (winner, proof) =
            settling.first().map(|&(claim, name)| (winner(claim), name.clone())).unzip();
        Ok(MapCell { colors: game.colors(), winner, proof, in_thesis })
    }
}

/// Settles as many games as it can, by proofs and by monotonicity. Without a budget or a time
/// limit, it goes on until every open game has run out of memory.
pub fn map(options: &MapOptions, job: &Job) -> Result<Map> {
    map_with(options, &[], job)
}

/// The same, with the texts of some proofs that were found elsewhere.
pub fn map_with(options: &MapOptions, received: &[String], job: &Job) -> Result<Map> {
    const MOST_COLORS: u32 = 26;
    let deadline = options.budget.and_then(|budget| Instant::now().checked_add(budget));
    let (lookahead, widths, folder) =
        (options.lookahead, options.widths.unwrap_or(7), options.folder.as_deref());
    let colors = options.colors.unwrap_or(thesis_loses_from(widths, lookahead).min(MOST_COLORS));
    let game = |width, colors| Game::new(width, colors)?.with_lookahead(lookahead);
    let mut survey = Survey::new(game(widths, colors)?);
    let mut proofs =
        folder.map(|folder| Proofs::open(folder, job)).transpose()?.unwrap_or_default();
    for text in received {
        if let Some(claim) = claim_of(text)? {
            proofs.keep(claim, |out| out.write_all(text.as_bytes()), folder)?;
        }
    }
    loop {
        match survey.next_proof(&proofs.claims, deadline, &job.0) {
            Ok(Some(proof)) => proofs.keep(proof.claim(), |out| proof.write(out), folder)?,
            Ok(None) | Err(Stop::Time(_)) => break,
            Err(stop) => return Err(stop.into()),
        }
    }
    let row = |width| {
        let (thesis_player, thesis_adversary) =
            (thesis_wins_to(width), thesis_loses_from(width, lookahead));
        let cell = |colors| {
            proofs.cell(game(width, colors)?, colors <= thesis_player || colors >= thesis_adversary)
        };
        let cells = (1..=colors).map(cell).collect::<Result<_>>()?;
        Ok(MapRow { width, thesis_player, thesis_adversary, cells })
    };
    Ok(Map {
        lookahead,
        rows: (1..=widths).map(row).collect::<Result<_>>()?,
        skipped: proofs.skipped,
    })
}

/// Searches only these open games of one width. Returns the texts of the proofs that it finds, and
/// whether more time would find no more.
pub fn map_row(
    width: u32,
    colors: RangeInclusive<u32>,
    lookahead: u32,
    budget: Duration,
    job: &Job,
) -> Result<(Vec<String>, bool)> {
    let game = |width, colors| Game::new(width, colors)?.with_lookahead(lookahead);
    // These claims only keep the survey away from the other games, and are never reported.
    let fences = [
        (width.saturating_sub(1), 1, Verdict::Adversary),
        (width, colors.start().saturating_sub(1), Verdict::Player { height: 0 }),
    ];
    let fence = |(width, colors, verdict)| Some(Claim { game: game(width, colors).ok()?, verdict });
    let mut known = Vec::from_iter(fences.into_iter().filter_map(fence));
    let (mut survey, mut texts) = (Survey::new(game(width, *colors.end())?), Vec::new());
    let deadline = Instant::now().checked_add(budget);
    while let Some(proof) = survey.next_proof(&known, deadline, &job.0)? {
        known.push(proof.claim());
        texts.push(files::written(|out| proof.write(out))?);
    }
    Ok((texts, deadline.is_none_or(|deadline| Instant::now() < deadline)))
}
