//! The text of a proof.

use std::fmt::Write as _;
use std::io::{self, Write};

use hissho_files::DocumentWriter;
use hissho_job::Stop;
use hissho_text::InputError;

use super::goals::Goal;
use crate::bounds::{IMPOSSIBLE, Total};
use crate::game::{Game, Kind};
use crate::ids::CodeId;
use crate::options::Options;

/// Why a proof was not written.
#[derive(Debug, thiserror::Error)]
pub enum ProofError {
    /// The first guess is wrong.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The work did not finish.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The file could not be written.
    #[error(transparent)]
    Unwritable(#[from] io::Error),
    /// What was to be proved is false.
    #[error("a second search has found a better strategy")]
    Refuted,
}

/// A bound on one part of a guess, which a later claim proves.
pub(super) struct PartBound {
    /// The part's lowest secret.
    pub(super) secret: CodeId,
    pub(super) bound: Total,
    /// Maps the part to the set of that claim.
    pub(super) renaming: Option<String>,
}

pub(crate) struct ProofFile<'a> {
    document: DocumentWriter<'a>,
    /// The row that is being put together.
    row: String,
}

impl<'a> ProofFile<'a> {
    pub(crate) fn new(out: &'a mut dyn Write) -> io::Result<Self> {
        Ok(Self { document: DocumentWriter::new(out, "mastermind-proof", 1)?, row: String::new() })
    }

    pub(crate) fn field(&mut self, key: &str, value: impl std::fmt::Display) -> io::Result<()> {
        self.document.field(key, value)
    }

    pub(crate) fn row(&mut self, row: &str) -> io::Result<()> {
        self.document.row(row)
    }

    /// Writes the keys of a built-in game. A rule is stated only where it applies.
    pub(super) fn game(&mut self, game: &Game) -> io::Result<()> {
        match &game.0 {
            Kind::Codes(codes, letters) => {
                self.field("game", "codes")?;
                self.field("pegs", codes.pegs)?;
                self.field("letters", String::from_iter(letters))?;
                self.field("repeats", codes.repeats)?;
                if codes.black_only {
                    self.field("black-only", true)?;
                }
            }
            Kind::Words(words) => {
                self.field("game", "words")?;
                let groups = words.same_letters();
                if !groups.is_empty() {
                    self.field("same-letters", groups.join(" "))?;
                }
                if words.weights.are_given() {
                    self.field("weighted", true)?;
                }
            }
        }
        Ok(())
    }

    /// Writes the last keys: what a strategy must keep to, and the optimum.
    pub(crate) fn rules(
        &mut self,
        options: &Options,
        first_guess: Option<String>,
        least: Option<Total>,
    ) -> io::Result<()> {
        self.field("consistent", options.consistent)?;
        if options.hard {
            self.field("hard", true)?;
        }
        if let Some(limit) = options.max_guesses {
            self.field("max-guesses", limit)?;
        }
        if let Some(guess) = first_guess {
            self.field("first-guess", guess)?;
        }
        self.field("objective", options.objective.name())?;
        self.field("least", least.map_or("none".to_owned(), |least| least.to_string()))
    }

    /// Writes a row for each word, if the game has any.
    pub(super) fn words(&mut self, game: &Game) -> io::Result<()> {
        let Some(words) = game.words() else { return Ok(()) };
        for (number, word) in words.all.iter().enumerate() {
            self.row.extend([if word.is_secret { "secret " } else { "word " }, &word.spelling]);
            if word.is_secret && words.weights.are_given() {
                self.push_number(" ", words.weights.of(number));
            }
            self.end_row()?;
        }
        Ok(())
    }

    pub(super) fn play(&mut self, guesses: &[usize]) -> io::Result<()> {
        self.row.push_str("play");
        for &guess in guesses {
            self.push_number(" ", guess as u64);
        }
        self.end_row()
    }

    /// `length` is that of a word, for the goal's hints.
    pub(super) fn claim(&mut self, goal: &Goal, branching: usize, length: usize) -> io::Result<()> {
        self.push_bound("claim ", goal.bound);
        self.push_number(" ", goal.depth.into());
        self.push_number(" ", branching as u64);
        if !goal.hints.is_empty() {
            self.row.extend([" ", &goal.hints.text(length)]);
        }
        self.row.push_str(" :");
        for &secret in &goal.secrets {
            self.push_number(" ", secret.into());
        }
        self.end_row()
    }

    /// `parts` are in the order of their secrets.
    pub(super) fn guess(&mut self, guess: CodeId, parts: &[PartBound]) -> io::Result<()> {
        self.push_number("guess ", guess.into());
        for part in parts {
            self.push_number(" ", part.secret.into());
            self.push_bound(">=", part.bound);
            if let Some(renaming) = &part.renaming {
                self.row.extend(["@", renaming]);
            }
        }
        self.end_row()
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.document.finish()
    }

    fn push_number(&mut self, before: &str, number: u64) {
        self.row.push_str(before);
        write!(self.row, "{number}").expect("a string takes any text");
    }

    fn push_bound(&mut self, before: &str, bound: Total) {
        if bound < IMPOSSIBLE {
            self.push_number(before, bound);
        } else {
            self.row.extend([before, "inf"]);
        }
    }

    fn end_row(&mut self) -> io::Result<()> {
        self.document.row(&self.row)?;
        self.row.clear();
        Ok(())
    }
}
