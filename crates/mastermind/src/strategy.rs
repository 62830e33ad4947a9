use std::io::{self, Write};

use hissho_job::DocumentWriter;

use crate::codes::{Code, Game, symbols};
use crate::solve::{Objective, Options};

const VERSION: u32 = 1;

/// A strategy that is proved best for its options.
#[derive(Clone, Debug)]
pub struct Strategy {
    game: Game,
    options: Options,
    /// For each secret in order, the guesses that find it; the last is the secret.
    lines: Vec<Vec<Code>>,
}

impl Strategy {
    pub(crate) fn new(game: Game, options: Options, mut lines: Vec<Vec<Code>>) -> Self {
        lines.sort_by(|one, other| one.last().cmp(&other.last()));
        Self { game, options, lines }
    }

    /// The sum of the guesses over all secrets.
    pub fn total(&self) -> u64 {
        self.lines.iter().map(|line| line.len() as u64).sum()
    }

    /// The most guesses that a secret takes.
    pub fn worst(&self) -> u32 {
        self.lines.iter().map(|line| line.len() as u32).fold(0, u32::max)
    }

    /// The number of secrets.
    pub fn secrets(&self) -> u64 {
        self.lines.len() as u64
    }

    /// The guess that every game starts with.
    pub fn first_guess(&self) -> String {
        self.game.text(&self.lines[0][0])
    }

    /// Writes the strategy file.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut file = DocumentWriter::new(out, "strategy", VERSION)?;
        file.field("pegs", self.game.pegs)?;
        file.field("colors", self.game.colors)?;
        file.field("repeats", self.game.repeats)?;
        file.field("consistent", self.options.consistent)?;
        if let Some(limit) = self.options.max_guesses {
            file.field("max-guesses", limit)?;
        }
        if let Some(guess) = &self.options.first_guess {
            file.field("first-guess", symbols(guess))?;
        }
        file.field("total", self.total())?;
        file.field("worst", self.worst())?;
        file.field(
            "optimal",
            if self.options.objective == Objective::Total { "total" } else { "worst" },
        )?;
        for line in &self.lines {
            file.row(
                &line.iter().map(|guess| self.game.text(guess)).collect::<Vec<_>>().join(" "),
            )?;
        }
        file.finish()
    }
}
