//! The command line's limits, for the Python package, which takes the same words.

use crate::Limits;

/// Reads the value of `--threads` or `--memory`, or else of `--time-limit`.
pub fn read_limit(name: &str, typed: &str) -> Result<Limits, String> {
    let mut limits = Limits::default();
    match name {
        "threads" => limits.threads = Some(super::threads(typed)?),
        "memory" => limits.memory = Some(super::size(typed)?),
        _ => limits.time = Some(super::duration(typed)?),
    }
    Ok(limits)
}
