//! The values of options, as people type them.

use std::num::NonZeroUsize;
use std::time::Duration;

use crate::typing::to_narrow;

/// A whole number.
pub fn number(typed: &str) -> Result<u32, String> {
    let number = to_narrow(typed).trim().parse();
    number.map_err(|_| format!("expected a whole number from 0 to {}", u32::MAX))
}

/// A whole number of 64 bits.
pub fn large_number(typed: &str) -> Result<u64, String> {
    let number = to_narrow(typed).trim().parse();
    number.map_err(|_| format!("expected a whole number from 0 to {}", u64::MAX))
}

/// A seed for random numbers.
pub fn seed(typed: &str) -> Result<u64, String> {
    large_number(typed)
}

/// A number of threads.
pub fn threads(typed: &str) -> Result<NonZeroUsize, &'static str> {
    let count = number(typed).ok().filter(|&count| count <= 4096);
    let count = count.and_then(|count| NonZeroUsize::new(count as usize));
    count.ok_or("expected a whole number from 1 to 4096")
}

/// Seconds, or a time with its unit.
pub fn duration(typed: &str) -> Result<Duration, &'static str> {
    let text = to_narrow(typed).trim().to_lowercase();
    let time = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(&text).ok(),
    };
    time.ok_or("expected a time, as in 90s, 10m or 2h")
}

/// Bytes, or a size with its unit.
pub fn size(typed: &str) -> Result<u64, &'static str> {
    let size = to_narrow(typed).trim().parse::<bytesize::ByteSize>();
    size.map(|size| size.0).or(Err("expected a size, as in 512M or 8G"))
}
