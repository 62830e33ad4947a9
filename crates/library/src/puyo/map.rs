//! The search that fills a table of who wins.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use hissho_job::Stop;
use hissho_puyo::{Claim, Game, Survey, Verdict, thesis_loses_from, thesis_wins_to};

use super::map_table::{Map, MapRow};
use super::proofs::{Proofs, claim_of};
use crate::error::Result;
use crate::files;
use crate::job::Job;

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

/// What the searches of earlier maps have proved, so that a later map never shows less. A claim that a
/// request brings along is not verified, and never comes here.
#[derive(Default)]
pub(crate) struct ProvedWins(Mutex<Vec<Claim>>);

impl ProvedWins {
    fn claims(&self) -> MutexGuard<'_, Vec<Claim>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn add(&self, claim: Claim) {
        let mut claims = self.claims();
        if !claims.iter().any(|known| known.settles(claim.game)) {
            claims.push(claim);
        }
    }
}

/// Settles as many games as it can, by proofs and by monotonicity. Without a budget or a time
/// limit, it goes on until every open game has run out of memory.
pub fn map(options: &MapOptions, job: &Job) -> Result<Map> {
    map_with(options, &[], &ProvedWins::default(), job)
}

/// As [`map`], with the texts of some proofs that were found elsewhere, and with what earlier maps proved.
pub(crate) fn map_with(
    options: &MapOptions,
    received: &[String],
    earlier: &ProvedWins,
    job: &Job,
) -> Result<Map> {
    const MOST_COLORS: u32 = 26;
    let deadline = options.budget.and_then(|budget| Instant::now().checked_add(budget));
    let lookahead = options.lookahead;
    let widths = options.widths.unwrap_or(7);
    let folder = options.folder.as_deref();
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
    // Every cell of a map with a folder rests on a file there, and these claims have none.
    if folder.is_none() {
        for &claim in earlier.claims().iter() {
            proofs.keep(claim, |_| Ok(()), None)?;
        }
    }
    loop {
        match survey.next_proof(&proofs.claims, deadline, &job.engine) {
            Ok(Some(proof)) => {
                earlier.add(proof.claim());
                proofs.keep(proof.claim(), |out| proof.write(out), folder)?;
            }
            Ok(None) | Err(Stop::Time(_)) => break,
            Err(stop) => return Err(stop.into()),
        }
    }
    let row = |width| {
        let thesis_player = thesis_wins_to(width);
        let thesis_adversary = thesis_loses_from(width, lookahead);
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
pub(crate) fn map_row(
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
    let mut survey = Survey::new(game(width, *colors.end())?);
    let mut texts = Vec::new();
    let deadline = Instant::now().checked_add(budget);
    while let Some(proof) = survey.next_proof(&known, deadline, &job.engine)? {
        known.push(proof.claim());
        texts.push(files::written(|out| proof.write(out))?);
    }
    Ok((texts, deadline.is_none_or(|deadline| Instant::now() < deadline)))
}
