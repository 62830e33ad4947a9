//! Ogata and Kai's maps of codes, spelled out. No code repeats a colour.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};

use super::boards::fillings;

/// The colours by peg, as digits from 1.
pub(super) type Code = String;

pub(super) fn codes(pegs: usize, colors: usize) -> Vec<Code> {
    let all = fillings(&"#".repeat(pegs), '#', &"123456789"[..colors]).into_iter();
    all.filter(|code| code.bytes().all(|color| code.matches(char::from(color)).count() == 1))
        .collect()
}

fn number(digit: u8) -> usize {
    usize::from(digit - b'1')
}

/// A permutation of the pegs and one of the colours: an element of the paper's T.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Symmetry {
    /// For each peg, the one whose colour it takes.
    pegs: Vec<u8>,
    /// What each colour becomes.
    colors: Vec<u8>,
}

impl Symmetry {
    pub(super) fn all(pegs: usize, colors: usize) -> Vec<Self> {
        let of_pegs = codes(pegs, pegs);
        let of_colors = codes(colors, colors);
        let with_each = |pegs: &Code| {
            let pegs = pegs.clone().into_bytes();
            of_colors
                .iter()
                .map(move |colors| Self { pegs: pegs.clone(), colors: colors.clone().into() })
        };
        of_pegs.iter().flat_map(with_each).collect()
    }

    pub(super) fn identity(pegs: usize, colors: usize) -> Self {
        let [pegs, colors] = [pegs, colors].map(|count| (b'1'..).take(count).collect());
        Self { pegs, colors }
    }

    /// The paper's f: first exchanges two colours.
    pub(super) fn with_colors_exchanged(mut self, one: u8, other: u8) -> Self {
        self.colors.swap(number(one), number(other));
        self
    }

    /// The paper's g: then exchanges two pegs.
    pub(super) fn with_pegs_exchanged(mut self, one: usize, other: usize) -> Self {
        self.pegs.swap(one, other);
        self
    }

    pub(super) fn image(&self, code: &str) -> Code {
        let color = |&peg: &u8| self.colors[number(code.as_bytes()[number(peg)])];
        self.pegs.iter().map(color).map(char::from).collect()
    }

    pub(super) fn then(&self, next: &Self) -> Self {
        Self {
            pegs: next.pegs.iter().map(|&peg| self.pegs[number(peg)]).collect(),
            colors: self.colors.iter().map(|&color| next.colors[number(color)]).collect(),
        }
    }

    /// Everything that products of `generators` make of it, each with the fewest factors that do.
    pub(super) fn products(&self, generators: &[Self]) -> HashMap<Self, usize> {
        let mut found = HashMap::new();
        let mut pending = VecDeque::from([(self.clone(), 0)]);
        while let Some((symmetry, factors)) = pending.pop_front() {
            if let Entry::Vacant(new) = found.entry(symmetry) {
                pending.extend(generators.iter().map(|next| (new.key().then(next), factors + 1)));
                new.insert(factors);
            }
        }
        found
    }
}
