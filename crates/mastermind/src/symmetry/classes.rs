//! The classes of equivalent guesses, for a person.

use hashbrown::HashSet;
use hissho_job::{Job, Stop};
use hissho_text::{Fault, InputError};

use super::stabilizer::stabilizer;
use crate::game::codes::{Code, Codes};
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
    if codes.black_only && codes.repeats {
        for rank in pegwise_representatives(*codes, &history, job)? {
            lowest_codes.push(game.text(rank));
        }
        return Ok(lowest_codes);
    }
    for rank in stabilizer(*codes, &history).representatives() {
        job.check()?;
        lowest_codes.push(game.text(rank));
    }
    Ok(lowest_codes)
}

/// The rank of the lowest code of each class, where each peg's colours may be renamed by themselves.
///
/// Such a symmetry keeps only which guesses agree at a peg. So the class of a code is given by how
/// many pegs there are of each *kind*: which of `history` agree there, and which the code agrees with.
fn pegwise_representatives(codes: Codes, history: &[Code], job: &Job) -> Result<Vec<usize>, Stop> {
    let first_with = |peg: usize, color: u8| history.iter().position(|guess| guess[peg] == color);
    let agreements: Vec<Vec<Option<usize>>> = (0..codes.pegs)
        .map(|peg| history.iter().map(|guess| first_with(peg, guess[peg])).collect())
        .collect();
    let first_alike: Vec<Option<usize>> =
        agreements.iter().map(|own| agreements.iter().position(|other| other == own)).collect();
    let memory = job.empty_reservation();
    let mut seen = HashSet::new();
    let mut lowest = Vec::new();
    for rank in 0..codes.count() {
        job.check()?;
        let code = codes.code(rank);
        let mut kinds: Vec<_> =
            (0..codes.pegs).map(|peg| (first_alike[peg], first_with(peg, code[peg]))).collect();
        kinds.sort_unstable();
        let bytes = size_of_val(&kinds[..]);
        if seen.insert(kinds) {
            memory.grow(bytes as u64)?;
            lowest.push(rank);
        }
    }
    Ok(lowest)
}
