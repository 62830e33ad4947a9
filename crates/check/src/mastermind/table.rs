//! A guessing game that is given as a table of answers.
//!
//! Its `n` secrets are numbered from 0, and guess `s` is the one that names secret `s`. With *winning
//! guesses*, those are the table's first `n` columns. Without, the game ends once a single secret is
//! left: the columns are guesses `n` and up, and naming the secret that is left costs nothing.

/// A game that a proof states in full.
pub struct Table {
    pub(super) has_winning_guesses: bool,
    /// One for each secret.
    pub(super) weights: Vec<u64>,
    /// For each guess that the table has, a label for each secret's answer.
    pub(super) columns: Vec<Vec<u16>>,
}

impl Table {
    /// The number of the first column as a guess.
    fn first_column(&self) -> usize {
        if self.has_winning_guesses { 0 } else { self.weights.len() }
    }

    pub(super) fn guesses(&self) -> usize {
        self.first_column() + self.columns.len()
    }

    /// The number of a guess, which is spelled in digits.
    pub(super) fn number(&self, guess: &str) -> Option<usize> {
        guess.parse().ok().filter(|&guess| guess < self.guesses())
    }

    /// `None` unless `guess` is a column and `secret` a secret.
    pub(super) fn label(&self, secret: &str, guess: &str) -> Option<u16> {
        let column = self.number(guess)?.checked_sub(self.first_column())?;
        self.columns[column].get(self.number(secret)?).copied()
    }
}
