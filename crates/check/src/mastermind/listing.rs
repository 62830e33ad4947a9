//! Other programs' strategies, with a line for each secret. Only the guesses are taken from the file,
//! and they are checked as Hissho's own are, so a misreading cannot make a false claim.

use hissho_job::Job;

use super::{Game, Rules};
use crate::{Checked, Refusal, require};

const SEPARATORS: [char; 5] = [' ', ',', ';', '|', '"'];
const PUNCTUATION: [char; 13] = ['`', '(', ')', '[', ']', '\'', '=', ':', '-', '>', '/', '→', '.'];

/// Such as `2`, `1a0b`, `bww` or `bbygb3`. Anything else is taken for a guess, good or bad.
fn is_answer_or_count(game: &Game, word: &str) -> bool {
    let letters = word.replace(|symbol: char| symbol.is_ascii_digit(), "");
    let marks = match game {
        Game::Codes { pegs, .. } if letters.is_empty() && word.len() == *pegs => return false,
        Game::Codes { .. } if letters == word => "bw",
        Game::Codes { .. } => "abcw",
        Game::Words { .. } => "byg",
    };
    word.split(|symbol: char| !symbol.is_ascii_digit()).all(|number| number.len() <= 2)
        && letters.chars().all(|letter| marks.contains(letter))
}

/// The guesses of a line, and any words that are not understood.
fn guesses(game: &Game, line: &str) -> Vec<String> {
    let pieces = |word| match game.is_guess(word) {
        true => vec![word],
        false => str::split(word, PUNCTUATION).collect(),
    };
    let words = line.split(SEPARATORS).flat_map(pieces);
    words
        .filter(|word| game.is_guess(word) || !is_answer_or_count(game, word))
        .map(String::from)
        .collect()
}

/// Selby's trees leave out the guesses that a line shares with the one before. The line then starts
/// with an answer and its turn, as in `bgyyb3`.
fn shared_guesses(game: &Game, line: &str) -> Option<usize> {
    let first = line.split_whitespace().next().filter(|first| !game.is_guess(first))?;
    first.strip_prefix(['b', 'y', 'g'])?.trim_start_matches(['b', 'y', 'g']).parse().ok()
}

/// Checks a strategy for `rules`. A line has the guesses in order, and may start with its secret.
pub fn check_listing(text: &str, rules: &Rules, job: &Job) -> Result<Checked, Refusal> {
    let (game, text) = (&rules.game, hissho_text::lowered(text));
    let mut rows: Vec<(usize, Vec<String>)> = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        job.check()?;
        // One row too many is enough to find a fault in.
        if rows.len() > game.secrets() {
            break;
        }
        let line = line.split('#').next().unwrap_or_default();
        let mut row = guesses(game, line);
        if let (Some(shared), Some((_, before))) = (shared_guesses(game, line), rows.last()) {
            require!(
                shared <= before.len().min(99),
                "line {number} does not go on from the one before"
            );
            row.splice(..0, before[..shared].iter().cloned());
        }
        let is_title = rows.is_empty() && !row.iter().any(|word| game.is_guess(word));
        if !row.is_empty() && !is_title {
            rows.push((number, row));
        }
    }
    if rows.is_empty() {
        return Err(Refusal::Unknown(format!("it lists no guesses for {}", game.describe())));
    }
    // A strategy has one first guess, so this can only be a column of secrets.
    let repeats_secret =
        |(_, row): &(usize, Vec<String>)| row.len() > 1 && row.first() == row.last();
    if rows.iter().all(repeats_secret) {
        rows.iter_mut().for_each(|(_, row)| _ = row.remove(0));
    }
    job.stage("checking", Some(rows.len() as u64));
    let (total, worst) = rules.measure(rows.into_iter(), job)?;
    Ok(Checked { claim: rules.claim(total, worst), trusted: Vec::new() })
}
