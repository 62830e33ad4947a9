//! The proofs that a map rests on, and the folder that keeps them.

use std::io::Write;
use std::path::{Path, PathBuf};

use hissho_check::Refusal;
use hissho_files::Document;
use hissho_puyo::{Claim, Game, Side, Verdict};

use super::map_table::MapCell;
use crate::error::{Error, ErrorKind, Result};
use crate::files;
use crate::job::Job;

#[derive(Default)]
pub(super) struct Proofs {
    pub(super) claims: Vec<Claim>,
    names: Vec<String>,
    pub(super) skipped: Vec<String>,
}

fn winner(claim: &Claim) -> Side {
    if claim.verdict == Verdict::Adversary { Side::Adversary } else { Side::Player }
}

fn read_claim(path: &Path, job: &Job) -> Result<Option<Claim>> {
    let text = files::read_narrow(path, job)?;
    claim_of(&text).map_err(|error| Error::in_file(error, path))
}

pub(super) fn claim_of(text: &str) -> Result<Option<Claim>> {
    Ok(Document::parse(text).and_then(|file| Claim::read(&file)).map_err(Refusal::from)?)
}

impl Proofs {
    pub(super) fn open(folder: &Path, job: &Job) -> Result<Self> {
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
        job.engine.stage("reading proofs", Some(paths.len() as u64));
        for path in paths {
            match read_claim(&path, job) {
                Ok(Some(claim)) => proofs.add(claim, &path),
                Ok(None) => {}
                Err(error) => proofs.skipped.push(error.to_string()),
            }
            job.engine.advance(1)?;
        }
        Ok(proofs)
    }

    fn add(&mut self, claim: Claim, path: &Path) {
        self.claims.push(claim);
        self.names.push(path.file_name().unwrap_or_default().to_string_lossy().into_owned());
    }

    /// No file is ever replaced.
    pub(super) fn keep(
        &mut self,
        claim: Claim,
        write: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
        folder: Option<&Path>,
    ) -> Result<()> {
        let game = claim.game;
        let stem = format!("w{}-k{}-m{}", game.width(), game.colors(), game.lookahead());
        let mut path = PathBuf::from(format!("{stem}.proof"));
        if let Some(folder) = folder {
            let numbered = (2u32..).map(|number| format!("{stem}-{number}.proof"));
            let names = std::iter::once(format!("{stem}.proof")).chain(numbered);
            path = files::save_as_new(&folder.join(".new"), names, write)?;
        }
        self.add(claim, &path);
        Ok(())
    }

    pub(super) fn cell(&self, game: Game, in_thesis: bool) -> Result<MapCell> {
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
