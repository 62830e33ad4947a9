use std::path::Path;

use hissho_mastermind::read_words;

use crate::{Error, Job, Result, files};

/// What may be guessed, what may be the secret, and how a guess is answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game(pub(super) hissho_mastermind::Game);

impl Game {
    /// A game in which a code may use a colour more than once.
    pub fn new(pegs: u32, colors: u32) -> Result<Self> {
        Ok(Self(hissho_mastermind::Game::new(pegs, colors, true)?))
    }

    /// No code uses a colour twice.
    pub fn without_repeats(self) -> Result<Self> {
        Ok(Self(self.0.without_repeats()?))
    }

    /// Names the colours, with a symbol for each: `RGBYOP`.
    pub fn with_letters(self, letters: &str) -> Result<Self> {
        Ok(Self(self.0.with_letters(letters)?))
    }

    /// Wordle's scoring, on words of one length, up to 1,000 letters and any alphabet. `guesses` are further words
    /// that may be guessed but are never the secret. A repeated word counts once.
    pub fn of_words(secrets: &[&str], guesses: &[&str]) -> Result<Self> {
        let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
        Ok(Self(hissho_mastermind::Game::of_words(owned(secrets), owned(guesses))?))
    }

    /// The same from files, whose words are set apart by line ends, spaces or commas.
    pub fn load_words(secrets: &Path, guesses: Option<&Path>, job: &Job) -> Result<Self> {
        // A short word takes far more memory as a string than in a file.
        const GROWTH: u64 = 8;
        let read = |path: &Path, like: Option<&str>| {
            let text = files::read_text_within(path, job.0.free_memory() / GROWTH, job)?;
            read_words(&text, like).map_err(|error| Error::in_file(error, path))
        };
        let words = read(secrets, None)?;
        let guesses =
            guesses.map(|path| read(path, words.first().map(String::as_str))).transpose()?;
        let game = hissho_mastermind::Game::of_words(words, guesses.unwrap_or_default());
        game.map(Self).map_err(|error| Error::in_file(error, secrets))
    }

    /// With the colours named after the letters in `clues`, and the symbols of those not yet named.
    pub(crate) fn with_letters_of(&self, clues: &[&str]) -> Option<(Self, String)> {
        hissho_mastermind::with_letters_of(&self.0, clues)
            .map(|(game, unnamed)| (Self(game), unnamed))
    }
}
