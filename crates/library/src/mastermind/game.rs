//! The rules of a game of codes or of words.

use std::path::Path;

use hissho_mastermind::{Letters, WordList, read_words};

use crate::error::{Error, Result};
use crate::files;
use crate::job::Job;

/// What may be guessed, what may be the secret, and how a guess is answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game(pub(crate) hissho_mastermind::Game);

impl Game {
    /// A game in which a code may use a colour more than once.
    pub fn new(pegs: u32, colors: u32) -> Result<Self> {
        Ok(Self(hissho_mastermind::Game::new(pegs, colors, true)?))
    }

    /// No code uses a colour twice.
    pub fn without_repeats(self) -> Result<Self> {
        Ok(Self(self.0.without_repeats()?))
    }

    /// An answer is the number of black pegs alone.
    pub fn black_only(self) -> Result<Self> {
        Ok(Self(self.0.black_only()?))
    }

    /// Each secret counts in a total as often as the column of counts in its [file](Self::load_words)
    /// says. Counts are whole numbers, and add up to at most 10¹³.
    pub fn weighted(self) -> Result<Self> {
        Ok(Self(self.0.weighted()?))
    }

    /// This game of words with a weight for each secret. The weights of a repeated word add up.
    ///
    /// ```
    /// use hissho::{Job, mastermind};
    ///
    /// let game = mastermind::Game::of_words(&["bumpy", "jumpy"], &[])?;
    /// let game = game.with_weights(&[("bumpy", 1), ("jumpy", 10)])?;
    /// let best = mastermind::solve(&game, &Default::default(), &Job::default())?;
    /// assert_eq!((best.first_guess().as_str(), best.total()), ("jumpy", 12));
    /// # Ok::<(), hissho::Error>(())
    /// ```
    pub fn with_weights(self, weights: &[(&str, u64)]) -> Result<Self> {
        Ok(Self(self.0.with_weights(weights)?))
    }

    /// Names the colours, with a symbol for each: `RGBYOP`.
    pub fn with_letters(self, letters: &str) -> Result<Self> {
        Ok(Self(self.0.with_letters(letters)?))
    }

    /// Wordle's scoring, on words of one length, up to 1,000 letters and any alphabet. `guesses` are further words
    /// that may be guessed but are never the secret. A repeated word counts once.
    pub fn of_words(secrets: &[&str], guesses: &[&str]) -> Result<Self> {
        Self::of_typed_words(secrets, guesses, Letters::Composed)
    }

    /// Like [`of_words`](Self::of_words), but each stored character is a letter: accents and Korean
    /// jamo are not composed, and `ς` differs from `σ`.
    pub fn of_words_as_stored(secrets: &[&str], guesses: &[&str]) -> Result<Self> {
        Self::of_typed_words(secrets, guesses, Letters::AsStored)
    }

    fn of_typed_words(secrets: &[&str], guesses: &[&str], letters: Letters) -> Result<Self> {
        let list =
            |words: &[&str]| WordList::from(Vec::from_iter(words.iter().map(ToString::to_string)));
        Ok(Self(hissho_mastermind::Game::of_lists(list(secrets), list(guesses), letters)?))
    }

    /// Like [`of_words`](Self::of_words), from files. A file has words that are set apart by line
    /// ends, spaces or commas; or a column of words with a header or counts; or a JSON array.
    pub fn load_words(secrets: &Path, guesses: Option<&Path>, job: &Job) -> Result<Self> {
        Self::load(secrets, guesses, Letters::Composed, job)
    }

    /// Like [`of_words_as_stored`](Self::of_words_as_stored), from [files](Self::load_words).
    pub fn load_words_as_stored(secrets: &Path, guesses: Option<&Path>, job: &Job) -> Result<Self> {
        Self::load(secrets, guesses, Letters::AsStored, job)
    }

    fn load(secrets: &Path, guesses: Option<&Path>, letters: Letters, job: &Job) -> Result<Self> {
        // A short word takes far more memory as a string than in a file.
        const GROWTH: u64 = 8;
        let read = |path: &Path, like: Option<&str>| {
            let text = files::read_text_within(path, job.engine.free_memory() / GROWTH, job)?;
            read_words(&text, like, letters, &job.engine)
                .map_err(|error| Error::in_file(error, path))
        };
        let secret_list = read(secrets, None)?;
        let guess_list = match guesses {
            Some(path) => read(path, secret_list.words.first().map(String::as_str))?,
            None => WordList::default(),
        };
        let game = hissho_mastermind::Game::of_lists(secret_list, guess_list, letters);
        game.map(Self).map_err(|error| Error::in_file(error, secrets))
    }

    /// What a person should know about how the words were read, such as that jamo were composed.
    pub fn notes(&self) -> &[String] {
        self.0.notes()
    }

    /// With the colours named after the letters in `clues`, and the symbols of those not yet named.
    pub(crate) fn with_letters_of(&self, clues: &[&str]) -> Option<(Self, String)> {
        hissho_mastermind::with_letters_of(&self.0, clues)
            .map(|(game, unnamed)| (Self(game), unnamed))
    }
}
