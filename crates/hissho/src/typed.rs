//! Options as people type them, on the command line or in a request.

use std::num::NonZeroUsize;
use std::time::Duration;

use hissho_text::{InputError, to_narrow};

use crate::cgt::problems::{Difficulty, word};

pub(crate) const DIFFICULTIES: [Difficulty; 3] =
    [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];

pub(crate) fn number(typed: &str) -> Result<u32, String> {
    to_narrow(typed)
        .trim()
        .parse()
        .map_err(|_| format!("expected a whole number from 0 to {}", u32::MAX))
}

pub(crate) fn duration(typed: &str) -> Result<Duration, &'static str> {
    let text = to_narrow(typed).trim().to_lowercase();
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .or_else(|| humantime::parse_duration(&text).ok())
        .ok_or("expected a time, as in 90s, 10m or 2h")
}

pub(crate) fn seed(typed: &str) -> Result<u64, String> {
    to_narrow(typed)
        .trim()
        .parse()
        .map_err(|_| format!("expected a whole number from 0 to {}", u64::MAX))
}

pub(crate) fn one_of<T: Copy + std::fmt::Debug>(
    what: &str,
    typed: &str,
    all: &[T],
) -> Result<T, String> {
    let (name, words) =
        (to_narrow(typed).trim().to_lowercase(), all.iter().map(word).collect::<Vec<_>>());
    let place = words.iter().position(|word| *word == name);
    place
        .map(|place| all[place])
        .ok_or_else(|| InputError::unknown(what, &name, words.iter().map(String::as_str)).message)
}

pub(crate) fn threads(typed: &str) -> Result<NonZeroUsize, String> {
    let count = number(typed).ok().filter(|&count| count <= 4096);
    count
        .and_then(|count| NonZeroUsize::new(count as usize))
        .ok_or_else(|| "expected a whole number from 1 to 4096".to_owned())
}

pub(crate) fn size(typed: &str) -> Result<u64, &'static str> {
    to_narrow(typed)
        .trim()
        .parse()
        .map(|size: bytesize::ByteSize| size.0)
        .or(Err("expected a size, as in 512M or 8G"))
}
