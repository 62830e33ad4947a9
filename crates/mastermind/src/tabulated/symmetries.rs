//! The symmetries that a game claims. Each is given for the secrets alone, and is tested on every guess.

use hissho_job::{Job, Stop};

use super::Tabulated;
use crate::ids::CodeId;
use crate::symmetry::MOST_LISTED;

/// Why a mapping of the secrets is no symmetry.
pub enum NoSymmetry {
    /// These two secrets have the same image.
    SameImage([usize; 2]),
    /// This secret and its image differ in weight.
    OtherWeight(usize),
    /// No guess sorts the images as this guess sorts the secrets.
    UnmatchedGuess(usize),
    /// The test did not finish.
    Stopped(Stop),
}

impl From<Stop> for NoSymmetry {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl Tabulated {
    /// Fails for more symmetries than any game may list.
    pub fn check_symmetries(count: usize) -> Result<(), Stop> {
        if count > MOST_LISTED {
            return Err(Stop::Limit(
                "a guessing game is limited to 128 symmetries; their products need not be listed",
            ));
        }
        Ok(())
    }

    /// Adds the symmetry that gives each secret one of `images`, once all guesses are added.
    pub fn add_symmetry(&mut self, images: &[usize], job: &Job) -> Result<(), NoSymmetry> {
        Self::check_symmetries(self.symmetries.len() + 1)?;
        let mut sources = vec![usize::MAX; self.secrets];
        for (secret, &image) in images.iter().enumerate() {
            if sources[image] != usize::MAX {
                return Err(NoSymmetry::SameImage([sources[image], secret]));
            }
            if self.weight(secret) != self.weight(image) {
                return Err(NoSymmetry::OtherWeight(secret));
            }
            sources[image] = secret;
        }
        // A guess that names a secret goes with that secret.
        let mut of_guesses: Vec<CodeId> = images.iter().map(|&image| image as CodeId).collect();
        for (guess, column) in self.columns.iter().enumerate() {
            job.check()?;
            let moved = sources.iter().map(|&source| column[source]);
            if self.is_named && guess < self.secrets {
                let image = images[guess];
                let others = self.columns[image].iter().copied();
                if renumbered(moved, Some(image)) != renumbered(others, Some(image)) {
                    return Err(NoSymmetry::UnmatchedGuess(guess));
                }
                continue;
            }
            let Some(place) = self.places.get(&renumbered(moved, None)) else {
                return Err(NoSymmetry::UnmatchedGuess(guess));
            };
            of_guesses.push((self.first_column() + place) as CodeId);
        }
        self.memory.grow(size_of_val(&of_guesses[..]) as u64)?;
        self.symmetries.push(of_guesses);
        Ok(())
    }
}

/// The labels of all secrets but a `found` one, counting up from 0 as they first occur.
fn renumbered(labels: impl ExactSizeIterator<Item = u16>, found: Option<usize>) -> Box<[u16]> {
    let mut numbers = vec![None; labels.len()];
    let mut unused = 0;
    let mut column = Vec::with_capacity(labels.len());
    for (_, label) in labels.enumerate().filter(|&(secret, _)| Some(secret) != found) {
        let number = *numbers[usize::from(label)].get_or_insert(unused);
        unused = unused.max(number + 1);
        column.push(number);
    }
    column.into()
}
