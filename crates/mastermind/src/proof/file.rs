//! The text of a proof.

use std::fmt::Write as _;
use std::io::{self, Write};

use hissho_files::DocumentWriter;
use hissho_job::Stop;
use hissho_text::InputError;

use super::goals::Goal;
use crate::bounds::{IMPOSSIBLE, Total};
use crate::game::codes::Codes;
use crate::game::{Game, Kind};
use crate::ids::CodeId;
use crate::objective::Objective;
use crate::options::Options;
use crate::strategy::Strategy;
use crate::symmetry::Symmetry;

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
    pub(super) renaming: Option<Symmetry>,
}

pub(super) struct ProofFile<'a> {
    document: DocumentWriter<'a>,
    codes: Option<Codes>,
    /// The row that is being put together.
    row: String,
}

impl<'a> ProofFile<'a> {
    /// Writes all that comes before the claims: the header, any words, and the strategy.
    pub(super) fn begin(
        out: &'a mut dyn Write,
        game: &Game,
        options: &Options,
        best: Option<&Strategy>,
    ) -> Result<Self, ProofError> {
        let mut document = DocumentWriter::new(out, "mastermind-proof", 1)?;
        write_game(&mut document, game)?;
        document.field("consistent", options.consistent)?;
        if let Some(limit) = options.max_guesses {
            document.field("max-guesses", limit)?;
        }
        if let Some(guess) = options.first(game)? {
            document.field("first-guess", game.text(guess))?;
        }
        let (objective, least) = match options.objective {
            Objective::Total => ("total", best.map(Strategy::total)),
            Objective::Worst => ("worst", best.map(|best| best.worst().into())),
        };
        document.field("objective", objective)?;
        document.field("least", least.map_or("none".to_owned(), |least| least.to_string()))?;
        if let Kind::Words(words) = &game.0 {
            for word in &words.all {
                let kind = if word.is_secret { "secret" } else { "word" };
                document.row(&format!("{kind} {}", word.spelling))?;
            }
        }

        let mut file = Self { document, codes: game.codes(), row: String::new() };
        for line in best.map(Strategy::numbered_lines).unwrap_or_default() {
            file.row.push_str("play");
            for guess in line {
                file.push_number(" ", guess as u64);
            }
            file.end_row()?;
        }
        Ok(file)
    }

    pub(super) fn claim(&mut self, goal: &Goal, branching: usize) -> io::Result<()> {
        self.push_bound("claim ", goal.bound);
        self.push_number(" ", goal.depth.into());
        self.push_number(" ", branching as u64);
        self.row.push_str(" :");
        for &secret in &goal.secrets {
            self.push_number(" ", secret.into());
        }
        self.end_row()
    }

    pub(super) fn symmetry(&mut self, symmetry: &Symmetry) -> io::Result<()> {
        self.push_renaming("symmetry ", symmetry);
        self.end_row()
    }

    /// `parts` are in the order of their secrets.
    pub(super) fn guess(&mut self, guess: CodeId, parts: &[PartBound]) -> io::Result<()> {
        self.push_number("guess ", guess.into());
        for part in parts {
            self.push_number(" ", part.secret.into());
            self.push_bound(">=", part.bound);
            if let Some(renaming) = &part.renaming {
                self.push_renaming("@", renaming);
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

    fn push_renaming(&mut self, before: &str, renaming: &Symmetry) {
        let codes = self.codes.expect("only codes have symmetries");
        let digit =
            |&image: &u8| char::from(b"0123456789abcdefghijklmnopqrstuvwxyz"[usize::from(image)]);
        self.row.push_str(before);
        self.row.extend(renaming.pegs[..codes.pegs].iter().map(digit));
        self.row.push('/');
        self.row.extend(renaming.colors[..codes.colors].iter().map(digit));
    }

    fn end_row(&mut self) -> io::Result<()> {
        self.document.row(&self.row)?;
        self.row.clear();
        Ok(())
    }
}

fn write_game(document: &mut DocumentWriter<'_>, game: &Game) -> io::Result<()> {
    match &game.0 {
        Kind::Codes(codes, letters) => {
            document.field("game", "codes")?;
            document.field("pegs", codes.pegs)?;
            document.field("letters", String::from_iter(letters))?;
            document.field("repeats", codes.repeats)
        }
        Kind::Words(words) => {
            document.field("game", "words")?;
            let groups = words.same_letters();
            if groups.is_empty() {
                Ok(())
            } else {
                document.field("same-letters", groups.join(" "))
            }
        }
    }
}
