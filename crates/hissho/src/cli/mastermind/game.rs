//! The arguments that state a game and its rules.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use hissho_text::InputError;

use crate::Result;
use crate::cli::console::Console;
use crate::cli::number;
use crate::mastermind::{Game, Objective, Options};

#[derive(Args)]
#[command(next_help_heading = "The game")]
pub(in crate::cli) struct GameArguments {
    /// The length of a code
    #[arg(long, value_parser = number)]
    pegs: Option<u32>,
    /// The number of colours: 1 to 9, then letters; with exactly ten, 0 to 9
    #[arg(long, alias = "colours", value_parser = colors)]
    colors: Option<Colors>,
    /// Your own symbol for each colour, as in RGBYOP
    #[arg(long, value_name = "SYMBOLS")]
    letters: Option<String>,
    /// No code uses a colour twice
    #[arg(long)]
    no_repeats: bool,
    /// Wordle's scoring, with the secrets in this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["pegs", "colors", "letters", "no_repeats"])]
    words: Option<PathBuf>,
    /// More words that may be guessed, but are never the secret
    #[arg(long, value_name = "FILE", requires = "words", conflicts_with = "pegs")]
    guesses: Option<PathBuf>,
    /// Take each stored character as a letter: compose no accents or Korean jamo
    #[arg(long, requires = "words", conflicts_with = "pegs")]
    as_stored: bool,
}

#[derive(Clone)]
enum Colors {
    Count(u32),
    Letters(String),
}

fn colors(typed: &str) -> std::result::Result<Colors, String> {
    let are_letters =
        typed.chars().any(char::is_alphabetic) && !typed.chars().any(char::is_numeric);
    if are_letters {
        Ok(Colors::Letters(typed.to_owned()))
    } else {
        number(typed).map(Colors::Count)
    }
}

impl GameArguments {
    pub(in crate::cli) fn is_absent(&self) -> bool {
        let Self { pegs, colors, letters, no_repeats, words, .. } = self;
        pegs.is_none() && colors.is_none() && letters.is_none() && !no_repeats && words.is_none()
    }

    pub(in crate::cli) fn game(&self, console: &Console) -> Result<Game> {
        if let Some(words) = &self.words {
            let load = if self.as_stored { Game::load_words_as_stored } else { Game::load_words };
            let game = load(words, self.guesses.as_deref(), &console.job)?;
            game.notes().iter().for_each(|note| console.note(note));
            return Ok(game);
        }
        let (count, letters) = match (&self.colors, &self.letters) {
            (Some(Colors::Count(count)), letters) => (Some(*count), letters.as_ref()),
            (Some(Colors::Letters(_)), Some(_)) => {
                return Err(InputError::new("both --colors and --letters name the colours").into());
            }
            (Some(Colors::Letters(letters)), None) => (None, Some(letters)),
            (None, letters) => (None, letters.as_ref()),
        };
        let named =
            letters.map(|letters| hissho_mastermind::symbols(letters).chars().count() as u32);
        let (Some(pegs), Some(colors)) = (self.pegs, count.or(named)) else {
            return Err(
                InputError::new("give the game as --pegs and --colors, or as --words").into()
            );
        };
        let game = Game::new(pegs, colors)?;
        let game = if self.no_repeats { game.without_repeats()? } else { game };
        letters.into_iter().try_fold(game, |game, letters| game.with_letters(letters))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Rules for the strategy")]
pub(in crate::cli) struct Rules {
    /// Allow only guesses that may be the secret
    #[arg(long)]
    consistent: bool,
    /// Allow no more guesses than this for any secret
    #[arg(long, value_name = "N", value_parser = number)]
    max_guesses: Option<u32>,
    /// Fix the first guess
    #[arg(long, value_name = "GUESS")]
    first: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(in crate::cli) enum Goal {
    /// The sum of the guesses over all secrets
    Total,
    /// The most guesses for any secret
    Worst,
}

impl Rules {
    pub(in crate::cli) fn options(&self, goal: Goal) -> Options {
        let mut options = Options::default();
        options.objective = if goal == Goal::Total { Objective::Total } else { Objective::Worst };
        (options.consistent, options.max_guesses, options.first_guess) =
            (self.consistent, self.max_guesses, self.first.clone());
        options
    }
}
