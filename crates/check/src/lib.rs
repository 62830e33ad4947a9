//! The verifiers. Each has its own plain rules, shares no code with a solver, and searches for
//! nothing: it only tests, one position at a time, what a file states.
//!
//! | file | entry point | why a file that passes is right |
//! | --- | --- | --- |
//! | shogi table | [`shogi::check_fast`] | every value follows from the values after its moves |
//! | shogi proof | [`check_stream`] | every reply to each winning move leads to an earlier row |
//! | Puyo proof | [`check_text`] | play starts in a set of positions that it can never leave |
//! | the least height in Puyo | [`check_text`] | below it, every placement overflows or leads to an earlier row |
//! | solutions of a Puyo puzzle | [`check_text`] | each is played out |
//! | Mastermind strategy | [`check_text`] | every secret is played out |
//! | best Mastermind strategy | [`check_stream`] | every bound holds for every guess |
//! | who wins a partizan game, or its value | [`check_stream`] | every claim follows from earlier ones |
//! | the period of a heap game | [`check_stream`] | every nim-value follows from smaller ones, for long enough |
//! | table of a user's game | [`own::check_table`] | every value follows from the values after its moves |
//! | one position of such a game | [`own::check_proof`] | each strategy is played against every reply |
//!
//! A check ends in [`Checked`], which names whatever it had to trust, or in a [`Refusal`].
//!
//! This crate is internal to `hissho` and makes no promise of stability.

mod cgt;
mod heaps;
pub mod mastermind;
pub mod own;
mod puyo;
mod refusal;
#[cfg(test)]
mod sealed;
pub mod shogi;
mod statement;
mod streamed;

use hissho_files::Document;
use hissho_job::Job;

use self::refusal::require;
pub use self::refusal::{Checked, Refusal};
pub use self::statement::{PuyoGame, Statement};
pub use self::streamed::{check_stream, is_streamed};

/// Checks a Puyo proof or a Mastermind strategy; the text says which it is.
pub fn check_text(text: &str, job: &Job) -> Result<Checked, Refusal> {
    let document = Document::parse(text)?;
    job.stage("checking", Some(document.rows.len() as u64));
    job.run(|| match (document.kind.as_str(), document.version) {
        ("puyo-player", 1..=3) => puyo::player::check(&document, job),
        ("puyo-adversary", 1) => puyo::adversary::check(&document, job),
        ("strategy" | "letter-strategy", 1 | 2) | ("word-strategy", 1..=3) => {
            mastermind::check(&document, job)
        }
        ("own-strategy", 1) => mastermind::own::check(&document, job),
        ("puyo-cycle", 1 | 2) => puyo::cycle::check(&document, job),
        ("puyo-puzzle", 1) => puyo::puzzle::check(&document, job),
        ("own-proof", _) => Err(Refusal::Unknown(own::NEEDS_RULES.to_owned())),
        (kind, version) => Err(Refusal::unknown_format(kind, version)),
    })
}
