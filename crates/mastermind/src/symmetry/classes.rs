//! The classes of equivalent guesses, for a person.

use hissho_job::{Job, Stop};
use hissho_text::{Fault, InputError};

use super::stabilizer::stabilizer;
use crate::game::{Game, Kind, parse_code};

/// The lowest code of each class, under the symmetries that fix `guesses`.
pub fn classes(game: &Game, guesses: &[&str], job: &Job) -> Result<Vec<String>, Fault> {
    const BYTES_EACH: u64 = 96;
    const MOST_CODES: usize = 1 << 24;
    let Kind::Codes(codes, letters) = &game.0 else {
        return Err(InputError::new("words have no symmetries, so no classes to list").into());
    };
    let mut history = Vec::new();
    for guess in guesses {
        history.push(parse_code(*codes, letters, guess)?);
    }
    if codes.count() > MOST_CODES {
        return Err(Stop::Limit("listing classes is limited to 16,777,216 codes").into());
    }
    let _memory = job.reserve(codes.count() as u64 * BYTES_EACH)?;
    let mut lowest_codes = Vec::new();
    for rank in stabilizer(*codes, &history).representatives() {
        job.check()?;
        lowest_codes.push(game.text(rank));
    }
    Ok(lowest_codes)
}
