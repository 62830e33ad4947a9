//! Mastermind guesses as pegs, each with its number, above a caption.

use hissho_draw::{Anchor, Picture};

use super::puyo::HUES;
use super::style::{INK, TEXT, THIN};

const PEG: f64 = 16.0;
const ACROSS: usize = 6;

/// Draws guesses as pegs, each above its caption. Their colours are digits.
pub fn draw_guesses(guesses: &[(String, String)]) -> crate::picture::Picture {
    let mut picture = Picture::default();
    for (place, (guess, caption)) in guesses.iter().enumerate() {
        let x = (place % ACROSS * (guess.len() + 1)) as f64 * PEG;
        let y = (place / ACROSS) as f64 * 2.8 * PEG;
        for (peg, color) in guess.chars().enumerate() {
            let at = [x + peg as f64 * PEG, y];
            picture.circle(at, 0.45 * PEG, HUES[color as usize % HUES.len()], THIN);
            picture.text(at, Anchor::Middle, TEXT, INK, &color.to_string());
        }
        let middle = x + guess.len().saturating_sub(1) as f64 * PEG / 2.0;
        picture.text([middle, y + PEG], Anchor::Middle, TEXT, INK, caption);
    }
    crate::picture::Picture(picture)
}
