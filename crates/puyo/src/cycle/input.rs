//! Pairs that are dealt in a fixed order, round and round.

use std::fmt;

use hissho_text as text;
use hissho_text::InputError;

use crate::game::{MAX_WIDTH, Pair, within, write_pairs};

pub(super) const LONGEST_PERIOD: usize = 64;

/// A periodic input, and the width that it falls on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Periodic {
    /// As spelled, so the lower colour need not come first.
    pub(super) pairs: Vec<Pair>,
    pub(super) width: usize,
}

impl Periodic {
    /// Reads `AB,CD`.
    pub fn parse(typed: &str, width: u32) -> Result<Self, InputError> {
        let typed = text::to_narrow(typed);
        let words = typed.split([',', ' ', ';', '\n']).filter(|word| !word.is_empty());
        let pair = |word: &str| {
            let fault =
                || InputError::new(format!("`{word}` is no pair: write two letters, as in AB,CD"));
            crate::game::read_pair(word).ok_or_else(|| fault().at_part(&typed, word))
        };
        let pairs: Vec<Pair> = words.map(pair).collect::<Result<_, _>>()?;
        within(
            "the number of pairs",
            pairs.len().try_into().unwrap_or(u32::MAX),
            1,
            LONGEST_PERIOD,
        )?;
        Ok(Self { pairs, width: within("the width", width, 1, MAX_WIDTH)? })
    }

    pub(super) fn pair(&self, turn: usize) -> Pair {
        self.pairs[turn % self.pairs.len()]
    }
}

impl fmt::Display for Periodic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        write_pairs(&self.pairs, &mut text);
        f.write_str(&text)
    }
}
