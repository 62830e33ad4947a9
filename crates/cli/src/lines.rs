//! What a person types during a game.

use hissho::{Error, ErrorKind, Result};
use hissho_text::to_narrow;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::console::Console;
use crate::signals::interrupted;

pub(crate) fn terminal_fault(error: ReadlineError) -> Error {
    Error::new(ErrorKind::Io, format!("cannot use the terminal: {error}"))
}

pub(crate) struct Lines(DefaultEditor);

impl Lines {
    pub(crate) fn new() -> Result<Self> {
        DefaultEditor::new().map(Self).map_err(terminal_fault)
    }

    /// The next line that is not blank, in lower case. `None` once the person leaves.
    pub(crate) fn next(&mut self, prompt: &str, console: &mut Console) -> Result<Option<String>> {
        loop {
            let line = match self.0.readline(if console.json { "" } else { prompt }) {
                Ok(line) => to_narrow(&line).trim().to_lowercase(),
                Err(ReadlineError::Eof) => return Ok(None),
                Err(ReadlineError::Interrupted) => return Err(interrupted()),
                Err(error) => return Err(terminal_fault(error)),
            };
            let _history_is_optional = self.0.add_history_entry(&line);
            // The time limit is for each answer, not for the person.
            console.job = console.job.renewed();
            match line.as_str() {
                "" => {}
                "quit" | "exit" => return Ok(None),
                _ => return Ok(Some(line)),
            }
        }
    }
}
