//! A strategy for a user's own game, of which only the names of its secrets, guesses and answers are kept.

use std::fmt::Write as _;
use std::io;

use hashbrown::HashMap;
use hissho_files::{Document, DocumentWriter};
use hissho_text::{Fault, InputError};

use crate::export::Step;
use crate::tree::{MOST_GUESSES, TOO_DEEP};

pub(crate) const OWN: &str = "own-strategy";

/// How a strategy finds one secret.
#[derive(Clone, Debug)]
pub struct OwnLine {
    /// The secret.
    pub secret: String,
    /// How often it counts in the total.
    pub weight: u64,
    /// Guesses and their answers, in turn. A guess that names the secret comes last, with no answer.
    pub turns: Vec<String>,
}

impl OwnLine {
    pub(crate) fn guesses(&self) -> usize {
        self.turns.len().div_ceil(2)
    }

    pub(crate) fn is_named(&self) -> bool {
        self.turns.len() % 2 == 1
    }

    /// The guesses, and then the secret unless the last of them names it.
    pub(crate) fn guesses_to_secret(&self) -> Vec<String> {
        let mut guesses: Vec<String> = self.turns.iter().step_by(2).cloned().collect();
        if !self.is_named() {
            guesses.push(self.secret.clone());
        }
        guesses
    }

    pub(crate) fn write(&self, file: &mut DocumentWriter<'_>) -> io::Result<()> {
        let names = [&self.secret].into_iter().chain(&self.turns);
        let names: Vec<String> = names.map(|name| quoted(name)).collect();
        file.row(&format!("{} [{}]", self.weight, names.join(", ")))
    }
}

/// A JSON string in plain ASCII, which no change of encoding or of character widths can alter.
pub(crate) fn quoted(name: &str) -> String {
    let mut text = String::from('"');
    for unit in name.encode_utf16() {
        match u8::try_from(unit).map(char::from) {
            Ok(symbol @ ('"' | '\\')) => text.extend(['\\', symbol]),
            Ok(symbol @ ' '..='~') => text.push(symbol),
            _ => write!(text, "\\u{unit:04x}").expect("a string takes any text"),
        }
    }
    text + "\""
}

/// The lines of a file that the checker has accepted.
pub(crate) fn read_lines(file: &Document<'_>) -> Result<Vec<OwnLine>, Fault> {
    let parse = |row: &str| {
        let (weight, names) = row.split_once('[')?;
        let mut turns: Vec<String> = serde_json::from_str(&format!("[{names}")).ok()?;
        let secret = turns.drain(..turns.len().min(1)).next()?;
        Some(OwnLine { secret, weight: weight.trim().parse().ok()?, turns })
    };
    let mut lines = Vec::new();
    for &(number, row) in &file.rows {
        let line =
            parse(row).ok_or_else(|| InputError::new(format!("line {number} is malformed")))?;
        if line.guesses() > MOST_GUESSES.into() {
            return Err(TOO_DEEP.into());
        }
        lines.push(line);
    }
    Ok(lines)
}

/// The step of `lines` that agree in their first `turn` guesses and answers, the last of which is
/// `answer`. A secret that the answers have left alone stands in the place of a guess.
pub(crate) fn step(lines: &[&OwnLine], turn: usize, answer: &str) -> Step {
    let mut places: HashMap<&str, usize> = HashMap::new();
    let mut parts: Vec<Vec<&OwnLine>> = Vec::new();
    for &line in lines {
        let Some(answer) = line.turns.get(turn + 1) else { continue };
        let place = *places.entry(answer).or_insert(parts.len());
        parts.resize(places.len(), Vec::new());
        parts[place].push(line);
    }
    Step {
        answer: on_one_line(answer),
        guess: on_one_line(lines[0].turns.get(turn).unwrap_or(&lines[0].secret)),
        secrets: lines.len() as u64,
        finds: lines.iter().any(|line| line.turns.len() <= turn + 1),
        next: parts.iter().map(|part| step(part, turn + 2, &part[0].turns[turn + 1])).collect(),
    }
}

fn on_one_line(name: &str) -> String {
    name.replace(char::is_control, " ")
}
