//! Other programs' strategies, with a line for each secret.
//!
//! Only the guesses are taken from the file. The checker replays them as it does Hissho's own, so a
//! misreading here cannot make a false claim.

use std::collections::HashMap;
use std::path::Path;

use hissho_check::mastermind as plain;
use hissho_mastermind::Definition;
use hissho_text::{lowered, to_narrow};
use serde_json::Value;

use super::game::Game;
use crate::error::{Error, ErrorKind, Result};
use crate::files;
use crate::job::Job;
use crate::verified::Verified;

const SEPARATORS: [char; 5] = [' ', ',', ';', '|', '"'];
/// Sets guesses apart too, unless it is part of one.
const PUNCTUATION: [char; 13] = ['`', '(', ')', '[', ']', '\'', '=', ':', '-', '>', '/', '→', '.'];
/// The coloured squares of an answer, and the selector that may follow one.
const SQUARES: &str = "🟩🟧🟨🟦🟪⬛⬜\u{fe0f}";

/// Checks another program's strategy for `game`: a line for each secret, with its guesses in order.
/// It must keep to the `options`, whose objective plays no part.
///
/// # Errors
///
/// [`ErrorKind::Invalid`] if the lines are not such a strategy, and [`ErrorKind::Input`] if the file
/// is in another format, such as a JSON tree or Knuth's notation.
pub fn verify_listing(
    path: impl AsRef<Path>,
    game: &Game,
    options: &hissho_mastermind::Options,
    job: &Job,
) -> Result<Verified> {
    let path = path.as_ref();
    options.check(&game.0)?;
    let text = to_narrow(&files::read_text_within(path, job.engine.free_memory() / 4, job)?);
    let rules = plain_rules(game, options);
    let reader = Reader { game: &game.0, plain: &rules.game, job: &job.engine };
    let check = || -> Result<Verified> {
        let memory = job.engine.empty_reservation();
        let rows = reader.rows(&text, &memory)?;
        job.engine.stage("checking", Some(rows.len() as u64));
        Ok(plain::check_rows(rows, &rules, &job.engine)?.into())
    };
    check().map_err(|error| Error::in_file(error, path))
}

fn plain_rules(game: &Game, options: &hissho_mastermind::Options) -> plain::Rules {
    let plain_game = match game.0.definition() {
        Definition::Codes { pegs, letters, repeats, black_only } => {
            plain::Game::Codes(plain::Codes {
                pegs,
                colors: lowered(&letters),
                repeats,
                black_only,
            })
        }
        Definition::Words { secrets, guesses, same_letters, weights } => {
            plain::Game::Words(plain::Words {
                weights: secrets.iter().cloned().zip(weights.unwrap_or_default()).collect(),
                secrets: secrets.into_iter().collect(),
                guesses: guesses.into_iter().collect(),
                same_letters,
            })
        }
    };
    let spelled = |typed| game.0.plain_spelling(typed).unwrap_or_else(|unknown| unknown);
    plain::Rules {
        game: plain_game,
        consistent: options.consistent,
        hard: options.hard,
        max_guesses: options.max_guesses.map(|limit| limit as usize),
        first_guess: options.first_guess.as_deref().map(spelled),
    }
}

fn unknown_format(reason: &str) -> Error {
    Error::new(
        ErrorKind::Input,
        format!(
            "{reason}; a strategy is read as a line for each secret, with its guesses in order"
        ),
    )
}

struct Reader<'a> {
    game: &'a hissho_mastermind::Game,
    plain: &'a plain::Game,
    job: &'a hissho_job::Job,
}

impl Reader<'_> {
    fn rows(&self, text: &str, memory: &hissho_job::Reservation) -> Result<Vec<plain::Row>> {
        /// A string and its allocation, beside the letters.
        const BYTES_IN_GUESS: usize = 64;
        let from_json = lines_of_json(text)?;
        let text = from_json.as_deref().unwrap_or(text);
        if self.is_knuths_notation(text) {
            return Err(unknown_format("it is in Knuth's notation"));
        }
        let secrets = self.plain.secrets();
        let mut rows: Vec<plain::Row> = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            self.job.check()?;
            // One row too many is enough to find a fault in.
            if rows.len() > secrets {
                break;
            }
            let line = line.split('#').next().unwrap_or_default();
            let mut guesses = self.guesses(line);
            let is_title = rows.is_empty() && !guesses.iter().any(|word| self.plain.is_guess(word));
            if is_title {
                continue;
            }
            if let Some(odd) =
                guesses.iter().find(|word| word.chars().count() != self.game.length())
            {
                let reason = format!(
                    "line {number} has `{odd:.40}`, which is neither a guess nor an answer"
                );
                return Err(unknown_format(&reason));
            }
            if let (Some(shared), Some(before)) = (self.shared_guesses(line), rows.last()) {
                let Some(shared) = before.guesses.get(..shared) else {
                    let reason = format!("line {number} does not go on from the one before");
                    return Err(Error::new(ErrorKind::Invalid, reason));
                };
                guesses.splice(..0, shared.iter().cloned());
            }
            if !guesses.is_empty() {
                memory
                    .grow(guesses.iter().map(|word| (BYTES_IN_GUESS + word.len()) as u64).sum())?;
                rows.push(plain::Row { line: number, guesses });
            }
        }
        if rows.is_empty() {
            let reason = format!("it lists no guesses for {}", self.plain.describe());
            return Err(Error::input(reason));
        }
        remove_column_of_secrets(&mut rows)?;
        if !mostly_share_a_first_guess(&rows) {
            return Err(unknown_format("its lines do not start with one first guess"));
        }
        Ok(rows)
    }

    /// Whether `text` starts as `1296(1122:` does, with the number of secrets and a guess.
    fn is_knuths_notation(&self, text: &str) -> bool {
        let Some((count, rest)) = text.trim_start().split_once('(') else { return false };
        let guess = rest.split([':', '*', ')']).next().unwrap_or_default();
        count.parse() == Ok(self.plain.secrets()) && !guess.contains(',') && self.is_guess(guess)
    }

    fn is_guess(&self, typed: &str) -> bool {
        self.game.plain_spelling(typed).is_ok()
    }

    /// The guesses of a line, and any other words that are not answers or counts.
    fn guesses(&self, line: &str) -> Vec<String> {
        let mut guesses = Vec::new();
        for word in line.split(SEPARATORS).filter(|word| !word.is_empty()) {
            if let Ok(guess) = self.game.plain_spelling(word) {
                guesses.push(guess);
                continue;
            }
            for piece in word.split(PUNCTUATION) {
                match self.game.plain_spelling(piece) {
                    Ok(guess) => guesses.push(guess),
                    Err(other) if self.is_answer_or_count(&other) => {}
                    Err(other) => guesses.push(other),
                }
            }
        }
        guesses
    }

    /// Whether a word that is no guess is such as `2`, `1a0b`, `bww`, `00222` or `bbygb3`.
    fn is_answer_or_count(&self, word: &str) -> bool {
        let is_digit = |symbol: char| symbol.is_ascii_digit();
        let is_full_length = word.len() == self.game.length();
        let signs = word.replace(is_digit, "");
        let allowed_signs = match self.plain {
            // A number as long as a code is meant as one.
            plain::Game::Codes(_) if signs.is_empty() && is_full_length => return false,
            plain::Game::Codes(_) if signs == word => "bw",
            plain::Game::Codes(_) => "abcw",
            plain::Game::Words(_)
                if is_full_length && word.chars().all(|mark| "012".contains(mark)) =>
            {
                return true;
            }
            plain::Game::Words(_) | plain::Game::Table(_) => "byg",
        };
        let numbers_are_small =
            word.split(|symbol| !is_digit(symbol)).all(|number| number.len() <= 2);
        numbers_are_small
            && signs.chars().all(|sign| allowed_signs.contains(sign) || SQUARES.contains(sign))
    }

    /// How many guesses a line shares with the one before. Alex Selby's trees leave those out, and
    /// start the line with an answer and its turn, as in `BGYYB3`.
    fn shared_guesses(&self, line: &str) -> Option<usize> {
        const MARKS: [char; 6] = ['b', 'y', 'g', 'B', 'Y', 'G'];
        let first = line.split_whitespace().next()?;
        let turn = first.strip_prefix(MARKS)?.trim_start_matches(MARKS).parse().ok()?;
        (!self.is_guess(first)).then_some(turn)
    }
}

/// A line for each inner array, if `text` is a JSON array of arrays. JSON trees are refused.
fn lines_of_json(text: &str) -> Result<Option<String>> {
    let is_flat = |items: &[Value]| items.iter().all(|item| item.is_string() || item.is_number());
    let tree = || unknown_format("it is a JSON tree");
    if text.trim_start().starts_with('{') {
        return Err(tree());
    }
    let Ok(Value::Array(rows)) = serde_json::from_str(text) else { return Ok(None) };
    if is_flat(&rows) {
        return Ok(None);
    }
    let mut lines = String::new();
    for row in &rows {
        if !row.as_array().is_some_and(|items| is_flat(items)) {
            return Err(tree());
        }
        lines += &format!("{row}\n");
    }
    Ok(Some(lines))
}

/// Removes a first column that repeats the secret. No strategy starts most of its lines with
/// their own last guess, so such a column cannot be mistaken.
fn remove_column_of_secrets(rows: &mut [plain::Row]) -> Result<()> {
    let repeats_secret =
        |row: &plain::Row| row.guesses.len() > 1 && row.guesses.first() == row.guesses.last();
    if 2 * rows.iter().filter(|row| repeats_secret(row)).count() <= rows.len() {
        return Ok(());
    }
    for row in rows {
        if !repeats_secret(row) {
            let reason =
                format!("line {} does not end with its secret, {}", row.line, row.guesses[0]);
            return Err(Error::new(ErrorKind::Invalid, reason));
        }
        row.guesses.remove(0);
    }
    Ok(())
}

/// Tells a strategy with a slip in it from a file of another kind, such as an indented tree.
fn mostly_share_a_first_guess(rows: &[plain::Row]) -> bool {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for row in rows {
        *counts.entry(&row.guesses[0]).or_default() += 1;
    }
    counts.values().any(|&count| 2 * count >= rows.len())
}
