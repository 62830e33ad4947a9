//! The codes of a game, their order and their notation.

use hissho_job::InputError;
use hissho_job::text::{counted, to_narrow};

pub(crate) const MAX_PEGS: usize = 16;
const SYMBOLS: &str = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub(crate) const MAX_COLORS: usize = SYMBOLS.len();

/// The colour of each peg, from 0. Pegs beyond the game's are 0.
pub(crate) type Code = [u8; MAX_PEGS];

/// The codes that may be guessed, and that may be the secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Game {
    pub(crate) pegs: usize,
    pub(crate) colors: usize,
    pub(crate) repeats: bool,
}

/// The symbols of a typed code, in capitals, without the spaces and commas between them.
pub(crate) fn symbols(typed: &str) -> String {
    to_narrow(typed)
        .chars()
        .filter(|symbol| ![' ', '\n', ','].contains(symbol))
        .flat_map(char::to_uppercase)
        .collect()
}

impl Game {
    /// `repeats` lets a code use a colour more than once.
    pub fn new(pegs: u32, colors: u32, repeats: bool) -> Result<Self, InputError> {
        let (pegs, colors) = (pegs as usize, colors as usize);
        let fault = if !(1..=MAX_PEGS).contains(&pegs) {
            format!("the number of pegs must be from 1 to {MAX_PEGS}, not {pegs}")
        } else if !(1..=MAX_COLORS).contains(&colors) {
            format!("the number of colors must be from 1 to {MAX_COLORS}, not {colors}")
        } else if !repeats && pegs > colors {
            format!("without repeats, {pegs} pegs need at least {pegs} colors, not {colors}")
        } else {
            return Ok(Self { pegs, colors, repeats });
        };
        Err(InputError::new(fault))
    }

    /// The same game with no colour used twice in a code.
    pub fn without_repeats(self) -> Result<Self, InputError> {
        Self::new(self.pegs as u32, self.colors as u32, false)
    }

    fn choices(self, peg: usize) -> usize {
        if self.repeats { self.colors } else { self.colors - peg }
    }

    /// The number of codes. Saturates.
    pub(crate) fn count(self) -> usize {
        (0..self.pegs).map(|peg| self.choices(peg)).fold(1, usize::saturating_mul)
    }

    /// A code's place in dictionary order.
    pub(crate) fn rank(self, code: &Code) -> usize {
        let used_below = |peg: usize| {
            code[..peg].iter().filter(|&&earlier| !self.repeats && earlier < code[peg]).count()
        };
        (0..self.pegs).fold(0, |rank, peg| {
            rank * self.choices(peg) + usize::from(code[peg]) - used_below(peg)
        })
    }

    pub(crate) fn code(self, mut rank: usize) -> Code {
        let mut code = [0; MAX_PEGS];
        for peg in (0..self.pegs).rev() {
            let color = (rank % self.choices(peg)) as u8;
            (code[peg], rank) = (color, rank / self.choices(peg));
            if !self.repeats {
                code[peg + 1..self.pegs]
                    .iter_mut()
                    .for_each(|later| *later += u8::from(*later >= color));
            }
        }
        code
    }

    fn alphabet(self) -> &'static str {
        if self.colors == 10 { "0123456789" } else { &SYMBOLS[..self.colors] }
    }

    pub(crate) fn text(self, code: &Code) -> String {
        code[..self.pegs]
            .iter()
            .map(|&color| char::from(self.alphabet().as_bytes()[usize::from(color)]))
            .collect()
    }

    pub(crate) fn parse(self, typed: &str) -> Result<Code, InputError> {
        let (text, mut code) = (symbols(typed), [0; MAX_PEGS]);
        if text.chars().count() != self.pegs {
            let pegs = counted(text.chars().count(), "peg", "pegs");
            return Err(InputError::new(format!(
                "`{text}` has {pegs}, but the game has {}",
                self.pegs
            )));
        }
        for (peg, (offset, symbol)) in text.char_indices().enumerate() {
            let fault = |message: String| InputError::new(message).at(&text, offset..offset + 1);
            let color = self.alphabet().find(symbol);
            code[peg] = color.ok_or_else(|| {
                fault(format!("`{symbol}` is not one of the colors {}", self.alphabet()))
            })? as u8;
            if !self.repeats && code[..peg].contains(&code[peg]) {
                return Err(fault(format!(
                    "`{text}` repeats the color `{symbol}`, and this game has no repeats"
                )));
            }
        }
        Ok(code)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_follow_dictionary_order_and_read_back() {
        for game in [Game::new(3, 10, true), Game::new(4, 6, false), Game::new(2, 12, false)]
            .map(Result::unwrap)
        {
            let codes: Vec<Code> = (0..game.count()).map(|rank| game.code(rank)).collect();
            assert!(codes.is_sorted_by(|a, b| a < b));
            for (rank, code) in codes.iter().enumerate() {
                assert_eq!(
                    (game.rank(code), game.parse(&game.text(code).to_lowercase())),
                    (rank, Ok(*code))
                );
            }
        }
    }
}
