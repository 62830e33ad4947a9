//! Chains on one field.

use hissho_puyo::Chain;

use crate::error::Result;
use crate::job::Job;

/// Lets a field settle. It is given as rows from the top: a letter for each colour, `.` for empty.
/// The URL of an online simulator is read as a [real field](real_chain).
pub fn chain(field: &str, job: &Job) -> Result<Chain> {
    Ok(hissho_puyo::simulate(field, false, &job.engine)?)
}

/// As [`chain`], on the real game's field: 6 wide and 13 high, with the top row hidden, and `#`
/// for a nuisance puyo.
pub fn real_chain(field: &str, job: &Job) -> Result<Chain> {
    Ok(hissho_puyo::simulate(field, true, &job.engine)?)
}
