//! The fields that state a guessing game and its rules.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::job::Job;
use crate::mastermind::{Game, Objective, Options};
use crate::operations::file_name::FileName;
use crate::operations::workspace::Workspace;

/// A game of Mastermind, by its pegs and colours, or of Wordle, by its words.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct GuessingSetup {
    /// The length of a code.
    pub pegs: Option<u32>,
    /// The number of colours: 1 to 9, then letters; with exactly ten, 0 to 9.
    pub colors: Option<u32>,
    /// Your own symbol for each colour, as in `RGBYOP`.
    pub letters: Option<String>,
    /// No code uses a colour twice.
    pub no_repeats: bool,
    /// An answer is the number of black pegs alone.
    pub black_only: bool,
    /// Wordle's scoring, with these secrets: a list, or a file.
    pub words: Option<WordSource>,
    /// More words that may be guessed, but are never the secret.
    pub guesses: Option<WordSource>,
    /// Take each stored character of a word as a letter: compose no accents or Korean jamo.
    pub as_stored: bool,
    /// Weigh each secret by its count in the file of `words`; a total is then the weighted sum.
    pub weighted: bool,
    /// The same for a list of `words`: a weight for each.
    pub weights: Option<Vec<u64>>,
}

/// Some words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a list of words or the name of a file")]
#[cfg_attr(feature = "schema", schemars(inline))]
#[non_exhaustive]
pub enum WordSource {
    /// The words themselves.
    List(Vec<String>),
    /// A file of them.
    File(FileName),
}

impl GuessingSetup {
    /// The game that it states, with its words read.
    pub fn game(&self, workspace: &mut Workspace, job: &Job) -> Result<Arc<Game>> {
        workspace.open_once(self, |workspace| {
            let game = match &self.words {
                Some(words) => {
                    self.weighed(self.game_of_words(words, workspace, job)?, workspace)?
                }
                None => self.game_of_codes()?,
            };
            workspace.note_all(game.notes());
            Ok(game)
        })
    }

    fn game_of_codes(&self) -> Result<Game> {
        if self.guesses.is_some() || self.as_stored {
            return Err(Error::input("`guesses` and `as_stored` need `words`"));
        }
        if self.weighted || self.weights.is_some() {
            return Err(Error::input("only words can have weights"));
        }
        let count = |letters: &String| hissho_mastermind::symbols(letters).chars().count() as u32;
        let colors = self.colors.or(self.letters.as_ref().map(count));
        let (Some(pegs), Some(colors)) = (self.pegs, colors) else {
            return Err(Error::input("give the game as --pegs and --colors, or as --words"));
        };
        let mut game = Game::new(pegs, colors)?;
        if self.no_repeats {
            game = game.without_repeats()?;
        }
        if self.black_only {
            game = game.black_only()?;
        }
        match &self.letters {
            Some(letters) => game.with_letters(letters),
            None => Ok(game),
        }
    }

    fn weighed(&self, game: Game, workspace: &Workspace) -> Result<Game> {
        match (&self.words, &self.weights) {
            (Some(WordSource::List(words)), Some(weights)) if words.len() == weights.len() => {
                let pairs = borrowed(words).into_iter().zip(weights.iter().copied());
                game.with_weights(&Vec::from_iter(pairs))
            }
            (_, Some(_)) => {
                Err(Error::input("`weights` has one number for each of a list of `words`"))
            }
            (_, None) if !self.weighted => Ok(game),
            (Some(WordSource::File(name)), None) => {
                let path = workspace.path(name)?;
                game.weighted().map_err(|error| Error::in_file(error, path))
            }
            (_, None) => Err(Error::input("a list of `words` is weighted by `weights`")),
        }
    }

    fn game_of_words(&self, words: &WordSource, workspace: &Workspace, job: &Job) -> Result<Game> {
        if self.pegs.is_some()
            || self.colors.is_some()
            || self.letters.is_some()
            || self.no_repeats
            || self.black_only
        {
            return Err(Error::input("a game of words has no pegs or colours"));
        }
        let load = if self.as_stored { Game::load_words_as_stored } else { Game::load_words };
        let list = if self.as_stored { Game::of_words_as_stored } else { Game::of_words };
        match (words, &self.guesses) {
            (WordSource::File(secrets), None) => load(workspace.path(secrets)?, None, job),
            (WordSource::File(secrets), Some(WordSource::File(guesses))) => {
                load(workspace.path(secrets)?, Some(workspace.path(guesses)?), job)
            }
            (WordSource::List(secrets), None) => list(&borrowed(secrets), &[]),
            (WordSource::List(secrets), Some(WordSource::List(guesses))) => {
                list(&borrowed(secrets), &borrowed(guesses))
            }
            _ => Err(Error::input("`words` and `guesses` are both lists, or both files")),
        }
    }
}

pub(super) fn borrowed(texts: &[String]) -> Vec<&str> {
    texts.iter().map(String::as_str).collect()
}

/// What a strategy must keep to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct GuessingRules {
    /// Allow only guesses that may be the secret.
    pub consistent: bool,
    /// Wordle's hard mode: a guess keeps every green in its place, and has each letter at least as often as any earlier answer showed it.
    pub hard: bool,
    /// Allow no more guesses than this for any secret.
    pub max_guesses: Option<u32>,
    /// Fix the first guess.
    pub first: Option<String>,
}

impl GuessingRules {
    pub(crate) fn options(&self, objective: Objective) -> Options {
        let mut options = Options::default();
        options.objective = objective;
        options.consistent = self.consistent;
        options.hard = self.hard;
        options.max_guesses = self.max_guesses;
        options.first_guess = self.first.clone();
        options
    }
}
