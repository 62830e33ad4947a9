//! Conway's genus of a game in misère play.

use smallvec::{SmallVec, smallvec};

/// The misère nim-values of G, of G + \*2, of G + \*2 + \*2 and so on. They end by alternating.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Genus {
    /// As few as will do, and at least two. The last two then repeat for ever.
    terms: SmallVec<[u32; 6]>,
}

impl Genus {
    fn new(mut terms: SmallVec<[u32; 6]>) -> Self {
        while matches!(terms[..], [.., earlier, _, last] if earlier == last) {
            terms.pop();
        }
        Self { terms }
    }

    /// The genus of a game with no move, which the player to move has won.
    pub(crate) fn of_ending() -> Self {
        Self::new(smallvec![1, 2, 0])
    }

    /// The genus of a sum of nim-heaps, one of which has more than one token.
    pub(crate) fn of_nim(sum: u32) -> Self {
        Self::new(smallvec![sum, sum ^ 2])
    }

    /// The genus of a game with these options, of which there is at least one.
    pub(crate) fn of_options(options: &[Self]) -> Self {
        let longest = options.iter().map(|option| option.terms.len()).max().unwrap_or(0);
        let mut terms: SmallVec<[u32; 6]> = SmallVec::new();
        let mut reached = Vec::new();
        loop {
            reached.clear();
            reached.extend(options.iter().map(|option| option.term(terms.len())));
            // A move in one *2 leaves nothing of it, or a *1, which flips the lowest bit.
            if let Some(&fewer) = terms.last() {
                reached.extend([fewer, fewer ^ 1]);
            }
            terms.push(mex(&mut reached));
            // Once the options alternate, each term follows from the one before and from its parity.
            if terms.len() > longest
                && matches!(terms[..], [.., earlier, _, last] if earlier == last)
            {
                return Self::new(terms);
            }
        }
    }

    /// The genus of this game with some more \*2, and perhaps a \*1.
    pub(crate) fn plus(&self, twos: usize, has_one: bool) -> Self {
        let count = self.terms.len().saturating_sub(twos).max(2);
        Self {
            terms: (twos..twos + count)
                .map(|index| self.term(index) ^ u32::from(has_one))
                .collect(),
        }
    }

    /// The misère nim-value of the game with this many \*2.
    pub fn term(&self, twos: usize) -> u32 {
        let repeating = self.terms.len() - 2;
        self.terms[if twos < repeating { twos } else { repeating + (twos - repeating) % 2 }]
    }

    /// The terms up to the first two that repeat for ever.
    pub fn leading_terms(&self) -> &[u32] {
        &self.terms
    }

    /// Whether the player to move loses.
    pub fn is_loss(&self) -> bool {
        self.term(0) == 0
    }
}

/// The least number that is not among `values`, which it sorts.
pub(crate) fn mex(values: &mut [u32]) -> u32 {
    values.sort_unstable();
    let mut least = 0;
    for &value in &*values {
        if value == least {
            least += 1;
        }
    }
    least
}
