//! Proofs of who wins a partizan game: lists of claims that Left wins some sum, each of which
//! follows from earlier ones.
//!
//! | file | job |
//! | --- | --- |
//! | [`header`] | what is to be shown, and which claims show it |
//! | [`claims`] | when a claim follows from earlier ones |
//! | [`normal_form`] | when two sums count as equal |
//! | [`margins`] | when arithmetic settles a sum |
//! | [`term`], [`games`], [`context`] | integers, written games and positions, with their moves |
//! | [`rulesets`] | each ruleset's moves, regions and symmetries |
//! | [`row`], [`grid`], [`symmetry`], [`player`] | the text and the boards |
//!
//! `docs/cgt-proofs.md` proves the rules and the lemmas, and `docs/formats.md` describes the file.

mod claims;
mod context;
mod games;
mod grid;
mod header;
mod margins;
mod normal_form;
mod player;
mod row;
mod rulesets;
mod symmetry;
mod term;
#[cfg(test)]
mod tests;

use hissho_files::DocumentStream;
use hissho_job::Job;

use self::claims::Claims;
use self::context::Context;
use self::header::Header;
use crate::refusal::{Checked, Refusal};

pub(crate) fn check(file: &mut DocumentStream<'_>, job: &Job) -> Result<Checked, Refusal> {
    let header = Header::read(&file.fields)?;
    let mut claims = Claims::new(Context::new(header.ruleset, header.play, job));
    while let Some(row) = file.next_row()? {
        claims.add_row(row.text).map_err(|refusal| match refusal {
            Refusal::Wrong(reason) => Refusal::Wrong(format!("line {}: {reason}", row.line)),
            other => other,
        })?;
        job.advance(1)?;
    }
    header.conclude(&claims, job)
}
