//! Permuting the pegs and the colours of codes, which changes no answer.

use super::guesses::{Guesses, Number};
use super::header::MOST_SYMBOLS;
use crate::refusal::{Refusal, require};

/// `102/0132` swaps the first two pegs and the last two colours, so it maps `123` to `214`.
pub(super) struct Renaming {
    /// Where each peg goes, counting from 0.
    pegs: Vec<u8>,
    /// What each colour becomes.
    colors: Vec<u8>,
}

impl Renaming {
    /// `None` unless both halves are permutations.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (pegs, colors) = text.split_once('/')?;
        Some(Self { pegs: permutation(pegs)?, colors: permutation(colors)? })
    }

    /// The image of a set, in rising order. Fails unless this is a renaming of the game's codes.
    pub(super) fn image_of_set(
        &self,
        secrets: &[Number],
        guesses: &Guesses,
    ) -> Result<Vec<Number>, Refusal> {
        require!(
            guesses.colors == Some(self.colors.len()) && guesses.length() == self.pegs.len(),
            "its renaming is not one of this game"
        );
        let mut image: Vec<Number> =
            secrets.iter().map(|&code| self.image(code, guesses)).collect();
        image.sort_unstable();
        Ok(image)
    }

    /// The image of a code, under a renaming that [`image_of_set`](Self::image_of_set) has accepted.
    pub(super) fn image(&self, code: Number, guesses: &Guesses) -> Number {
        let mut image = [0; MOST_SYMBOLS];
        for (&color, &target) in guesses.letters[usize::from(code)].iter().zip(&self.pegs) {
            image[usize::from(target)] = self.colors[color as usize].into();
        }
        guesses.number(&image[..self.pegs.len()], self.colors.len())
    }
}

/// Reads a digit in base 36 for each of `n` things, if they are 0 to `n − 1` in some order.
fn permutation(text: &str) -> Option<Vec<u8>> {
    let mut images = Vec::new();
    for symbol in text.chars() {
        let image = symbol.to_digit(MOST_SYMBOLS as u32)? as u8;
        if usize::from(image) >= text.len() || images.contains(&image) {
            return None;
        }
        images.push(image);
    }
    Some(images)
}
