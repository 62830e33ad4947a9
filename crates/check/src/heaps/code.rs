//! The rules that a take-and-break code states.

use crate::refusal::{Refusal, require};

/// A way to move: take some tokens, and leave the rest as so many heaps, none of them empty.
#[derive(Clone, Copy)]
pub(super) struct Rule {
    pub(super) take: usize,
    pub(super) parts: usize,
    /// The two parts must differ.
    pub(super) unequal: bool,
}

pub(super) struct Code {
    pub(super) rules: Vec<Rule>,
}

impl Code {
    /// Reads a code such as `0.77` or `4!.0`. Bit `k` of a digit allows `k` parts.
    pub(super) fn read(text: &str) -> Result<Self, Refusal> {
        let unreadable =
            || Refusal::Wrong("its code is none whose period can be proved".to_owned());
        let (before, after) = text.split_once('.').ok_or_else(unreadable)?;
        if before.trim_end_matches('!').len() != 1 {
            return Err(unreadable());
        }
        let mut symbols = before.chars().chain(after.chars()).peekable();
        let mut rules = Vec::new();
        let mut take = 0;
        while let Some(symbol) = symbols.next() {
            let digit = symbol.to_digit(32).ok_or_else(unreadable)?;
            let unequal = symbols.next_if_eq(&'!').is_some();
            for parts in (0..5).filter(|parts| digit >> parts & 1 == 1) {
                require!(take > 0 || parts >= 2, "its game never ends");
                require!(
                    !unequal || parts <= 2,
                    "the periodicity lemma is for two unequal parts at most"
                );
                rules.push(Rule { take, parts, unequal: unequal && parts == 2 });
            }
            take += 1;
        }
        Ok(Self { rules })
    }

    pub(super) fn most_taken(&self) -> usize {
        self.rules.iter().map(|rule| rule.take).max().unwrap_or(0)
    }

    pub(super) fn most_parts(&self) -> usize {
        self.rules.iter().map(|rule| rule.parts).max().unwrap_or(0)
    }

    /// The periodicity lemma: a period that holds for this many heaps holds for all.
    pub(super) fn heaps_to_check(&self, period: usize, preperiod: usize) -> usize {
        let heaps = self.most_parts().max(1) * (preperiod.max(1) + period) + self.most_taken();
        if self.rules.iter().any(|rule| rule.unequal) { heaps + period } else { heaps }
    }
}
