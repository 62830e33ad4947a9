//! Hands a user's rules to the checker as they are written.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use hissho_check::own::{Rules, TABLE_TITLE, check_proof, check_table};

use super::game::Game;
use super::game::sealed::Sealed;
use crate::error::{Error, Result};
use crate::job::Job;
use crate::verified::Verified;

/// Checks a saved table or proof against `game`, with code that shares nothing with the solver. The
/// game's layers and symmetries are not trusted.
///
/// # Errors
///
/// [`ErrorKind::Invalid`](crate::ErrorKind::Invalid) if the file is damaged, wrong or for another game.
pub fn verify<G: Game>(game: &G, path: impl AsRef<Path>, job: &Job) -> Result<Verified> {
    check(&AsWritten(game), path.as_ref(), job)
        .map_err(|error| Error::in_file(error, path.as_ref()))
}

fn check(rules: &dyn Rules, path: &Path, job: &Job) -> Result<Verified> {
    let mut file = File::open(path)?;
    let mut head = Vec::new();
    file.by_ref().take(TABLE_TITLE.len() as u64).read_to_end(&mut head)?;
    if head == TABLE_TITLE {
        return Ok(check_table(file, rules, &job.engine)?.into());
    }
    let mut text = head.as_slice().chain(file);
    Ok(check_proof(&mut job.encoding.decoding(&mut text), rules, &job.engine)?.into())
}

struct AsWritten<'a, G>(&'a G);

impl<G: Game> Rules for AsWritten<'_, G> {
    fn name(&self) -> String {
        self.0.name()
    }

    fn start(&self) -> u128 {
        self.0.start().into()
    }

    fn fits(&self, number: u128) -> bool {
        self.0.is_wide() || u64::try_from(number).is_ok()
    }

    fn ending(&self, position: u128) -> Option<i32> {
        self.0.ending(Sealed::truncated(position))
    }

    fn moves(&self, position: u128, moves: &mut Vec<u128>) {
        self.0.moves(Sealed::truncated(position), |next| moves.push(next.into()));
    }

    fn player(&self, position: u128) -> Option<u8> {
        self.0.player(Sealed::truncated(position))
    }

    fn images(&self, position: u128, images: &mut Vec<u128>) {
        self.0.symmetries(Sealed::truncated(position), |image| images.push(image.into()));
    }

    fn layer(&self, position: u128) -> u32 {
        self.0.layer(Sealed::truncated(position))
    }

    fn show(&self, position: u128) -> String {
        self.0.show(Sealed::truncated(position))
    }

    fn in_batch(&self, work: &mut (dyn FnMut() + Send)) {
        self.0.in_batch(work);
    }
}
