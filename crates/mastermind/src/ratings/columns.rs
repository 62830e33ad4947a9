//! Which guesses are rated, a block at a time.

use hissho_job::prefetch;

use crate::answers::LANES;
use crate::ids::CodeId;

/// A byte for each guess of a block.
pub(super) type Block = [u8; LANES];

/// Some columns of the table of answers.
#[derive(Clone, Copy)]
pub(crate) enum Columns<'a> {
    /// All of this many guesses.
    All(usize),
    /// These guesses, in rising order.
    Listed(&'a [CodeId]),
}

impl Columns<'_> {
    #[inline]
    pub(super) fn count(self) -> usize {
        match self {
            Self::All(guesses) => guesses,
            Self::Listed(guesses) => guesses.len(),
        }
    }

    #[inline]
    pub(super) fn blocks(self) -> usize {
        self.count().div_ceil(LANES)
    }

    #[inline]
    fn guess(self, column: usize) -> CodeId {
        match self {
            Self::All(_) => column as CodeId,
            Self::Listed(guesses) => guesses[column],
        }
    }

    pub(super) fn guesses(self) -> impl Iterator<Item = CodeId> {
        (0..self.count()).map(move |column| self.guess(column))
    }

    /// The guesses of one block, lane by lane.
    #[inline]
    pub(super) fn guesses_of(self, block: usize) -> impl Iterator<Item = CodeId> {
        (block * LANES..self.count()).take(LANES).map(move |column| self.guess(column))
    }

    /// One secret's answers to a block of guesses. Spare lanes repeat the answer to the first guess.
    #[inline(always)]
    pub(super) fn block(self, row: &[u8], block: usize) -> Block {
        match self {
            Self::All(_) => {
                // The processor cannot follow as many streams as there are rows.
                prefetch(row.as_ptr().addr() + (block + 2) * LANES);
                row.as_chunks().0[block]
            }
            Self::Listed(guesses) => {
                let mut answers = [row[usize::from(guesses[0])]; LANES];
                for (answer, &guess) in answers.iter_mut().zip(&guesses[block * LANES..]) {
                    *answer = row[usize::from(guess)];
                }
                answers
            }
        }
    }
}
