//! What the Python package needs beyond the library's interface, of which this is no part.

pub mod svg;
mod values;

use std::path::Path;

use hissho_check::check_text;

pub use self::values::{Answer, Game, Ranked, Wall, analyze, board_value, calculate};
pub use crate::cgt::census::{Found, census_share};
pub use crate::puyo::map::{map_row, map_with};
pub use crate::results::shogi::{outcome as outcome_record, summary as summary_record};
use crate::{Job, Limits, Result, files, mastermind, puyo, typed};

/// The job as the engines see it.
pub fn engine(job: &Job) -> &hissho_job::Job {
    &job.0
}

/// Fails now if a file could not be written later.
pub fn prepare(path: &Path) -> Result<()> {
    files::prepare(path).map(drop)
}

/// The same for the folder of a report.
pub fn prepare_report(folder: &Path) -> Result<()> {
    crate::reproduce::Lab::prepare_report(folder).map(drop)
}

/// Writes a file, whole or not at all.
pub fn save(path: &Path, text: &str) -> Result<()> {
    files::save(path, |out| out.write_all(text.as_bytes()))
}

/// The text of a proof's file.
pub fn proof_file(proof: &puyo::Proof) -> Result<String> {
    files::written(|out| proof.0.write(out))
}

/// The text of a cycle's file.
pub fn cycle_file(cycle: &puyo::Cycle) -> Result<String> {
    files::written(|out| cycle.0.write(out))
}

/// The text of a strategy's file.
pub fn strategy_file(strategy: &mastermind::Strategy) -> Result<String> {
    files::written(|out| strategy.0.write(out))
}

/// Checks and reads such a text.
pub fn read_strategy(file: &str, job: &Job) -> Result<mastermind::Strategy> {
    check_text(file, &job.0)?;
    Ok(mastermind::Strategy(hissho_mastermind::Strategy::read_checked(file)?))
}

/// Reads the value of `--threads` or `--memory`, or else of `--time-limit`.
pub fn read_limit(name: &str, typed: &str) -> std::result::Result<Limits, String> {
    let mut limits = Limits::default();
    match name {
        "threads" => limits.threads = Some(typed::threads(typed)?),
        "memory" => limits.memory = Some(typed::size(typed)?),
        _ => limits.time = Some(typed::duration(typed)?),
    }
    Ok(limits)
}
