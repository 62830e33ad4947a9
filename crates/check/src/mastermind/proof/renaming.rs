//! Permutations of the guesses that change no answer.

use super::guesses::{Guesses, Number};
use super::header::MOST_SYMBOLS;
use crate::refusal::{Refusal, require};

pub(super) enum Renaming {
    /// `102/0132` swaps the first two pegs and the last two colours, so it maps `123` to `214`.
    OfCodes {
        /// Where each peg goes, counting from 0.
        pegs: Vec<u8>,
        /// What each colour becomes: one list for all pegs, or one for each peg before it moves.
        colors: Vec<Vec<u8>>,
    },
    /// `0.2.2` applies a table's first map, and then its third twice.
    Maps(Vec<u8>),
}

impl Renaming {
    /// `None` unless it is a series of numbers, or all its pieces are permutations.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let Some((pegs, colors)) = text.split_once('/') else {
            return text
                .split('.')
                .map(|map| map.parse().ok())
                .collect::<Option<_>>()
                .map(Self::Maps);
        };
        let colors = colors.split('/').map(permutation).collect::<Option<_>>()?;
        Some(Self::OfCodes { pegs: permutation(pegs)?, colors })
    }

    /// About what it takes in memory.
    pub(super) fn bytes(&self) -> u64 {
        match self {
            Self::OfCodes { colors, .. } => 128 * (1 + colors.len() as u64),
            Self::Maps(maps) => 128 + 2 * maps.len() as u64,
        }
    }

    fn is_for(&self, guesses: &Guesses) -> bool {
        match self {
            Self::OfCodes { pegs, colors } => {
                let is_peg_by_peg = guesses.has_separate_pegs && colors.len() == pegs.len();
                guesses.length() == pegs.len()
                    && (colors.len() == 1 || is_peg_by_peg)
                    && colors.iter().all(|names| guesses.colors == Some(names.len()))
            }
            Self::Maps(maps) => maps.iter().all(|&map| usize::from(map) < guesses.maps.len()),
        }
    }

    /// The image of a set, in rising order. Fails unless this is a renaming of the game.
    pub(super) fn image_of_set(
        &self,
        secrets: &[Number],
        guesses: &Guesses,
    ) -> Result<Vec<Number>, Refusal> {
        require!(self.is_for(guesses), "its renaming is not one of this game");
        let mut image: Vec<Number> =
            secrets.iter().map(|&code| self.image(code, guesses)).collect();
        image.sort_unstable();
        Ok(image)
    }

    /// The image of a guess, under a renaming that [`image_of_set`](Self::image_of_set) has accepted.
    pub(super) fn image(&self, guess: Number, guesses: &Guesses) -> Number {
        match self {
            Self::OfCodes { pegs, colors } => {
                let mut image = [0; MOST_SYMBOLS];
                for (peg, &color) in guesses.letters[usize::from(guess)].iter().enumerate() {
                    let names = colors.get(peg).unwrap_or(&colors[0]);
                    image[usize::from(pegs[peg])] = names[color as usize].into();
                }
                guesses.number(&image[..pegs.len()], colors[0].len())
            }
            Self::Maps(maps) => maps
                .iter()
                .fold(guess, |guess, &map| guesses.maps[usize::from(map)][usize::from(guess)]),
        }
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
