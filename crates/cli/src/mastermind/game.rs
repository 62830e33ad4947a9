//! The arguments that state a game and its rules.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use hissho::mastermind::Objective;
use hissho::operations::{GuessingRules, GuessingSetup, WordSource};
use hissho_text::options::number;

use crate::console::bad_input;

#[derive(Args)]
#[command(next_help_heading = "The game")]
pub(crate) struct GameArguments {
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
    /// An answer is the number of black pegs alone
    #[arg(long)]
    black_only: bool,
    /// Wordle's scoring, with the secrets in this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["pegs", "colors", "letters", "no_repeats", "black_only"])]
    words: Option<PathBuf>,
    /// More words that may be guessed, but are never the secret
    #[arg(long, value_name = "FILE", requires = "words", conflicts_with = "pegs")]
    guesses: Option<PathBuf>,
    /// Take each stored character as a letter: compose no accents or Korean jamo
    #[arg(long, requires = "words", conflicts_with = "pegs")]
    as_stored: bool,
    /// Weigh each secret by its count in the list; a total is then the weighted sum
    #[arg(long, requires = "words", conflicts_with = "pegs")]
    weighted: bool,
}

#[derive(Clone)]
enum Colors {
    Count(u32),
    Letters(String),
}

fn colors(typed: &str) -> Result<Colors, String> {
    let are_letters =
        typed.chars().any(char::is_alphabetic) && !typed.chars().any(char::is_numeric);
    if are_letters {
        Ok(Colors::Letters(typed.to_owned()))
    } else {
        number(typed).map(Colors::Count)
    }
}

impl GameArguments {
    pub(crate) fn setup(self) -> hissho::Result<GuessingSetup> {
        let mut setup = GuessingSetup::default();
        setup.pegs = self.pegs;
        setup.letters = self.letters;
        match self.colors {
            Some(Colors::Count(count)) => setup.colors = Some(count),
            Some(Colors::Letters(letters)) if setup.letters.is_none() => {
                setup.letters = Some(letters)
            }
            Some(Colors::Letters(_)) => {
                return Err(bad_input("both --colors and --letters name the colours"));
            }
            None => {}
        }
        setup.no_repeats = self.no_repeats;
        setup.black_only = self.black_only;
        setup.words = self.words.map(|path| WordSource::File(path.into()));
        setup.guesses = self.guesses.map(|path| WordSource::File(path.into()));
        setup.as_stored = self.as_stored;
        setup.weighted = self.weighted;
        Ok(setup)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Rules for the strategy")]
pub(crate) struct Rules {
    /// Allow only guesses that may be the secret
    #[arg(long)]
    consistent: bool,
    /// Wordle's hard mode: a guess keeps every green in place, and uses every yellow
    #[arg(long)]
    hard: bool,
    /// Allow no more guesses than this for any secret
    #[arg(long, value_name = "N", value_parser = number)]
    max_guesses: Option<u32>,
    /// Fix the first guess
    #[arg(long, value_name = "GUESS")]
    first: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Goal {
    /// The sum of the guesses over all secrets
    Total,
    /// The most guesses for any secret
    Worst,
}

impl From<Goal> for Objective {
    fn from(goal: Goal) -> Self {
        match goal {
            Goal::Total => Self::Total,
            Goal::Worst => Self::Worst,
        }
    }
}

impl From<Rules> for GuessingRules {
    fn from(arguments: Rules) -> Self {
        let mut rules = Self::default();
        rules.consistent = arguments.consistent;
        rules.hard = arguments.hard;
        rules.max_guesses = arguments.max_guesses;
        rules.first = arguments.first;
        rules
    }
}
