//! Proofs of who wins a partizan game, or of its value: lists of claims that Left wins some sum,
//! each of which follows from earlier ones.
//!
//! | file | job |
//! | --- | --- |
//! | [`header`] | what is to be shown |
//! | [`starts`], [`values`] | which claims show who wins, and which show a value |
//! | [`claims`] | when a claim follows from earlier ones |
//! | [`normal_form`] | when two sums count as equal |
//! | [`margins`] | when arithmetic settles a sum |
//! | [`term`], [`games`], [`context`] | integers, written games and positions, with their moves |
//! | [`rulesets`] | each ruleset's moves, regions and symmetries |
//! | [`row`], [`notation`], [`grid`], [`symmetry`], [`graph`], [`player`] | the text, the boards and the graphs |
//!
//! `docs/cgt-proofs.md` proves the rules and the lemmas, and `docs/formats.md` describes the file.

mod claims;
mod context;
mod games;
mod graph;
mod grid;
mod header;
mod margins;
mod normal_form;
mod notation;
mod player;
mod row;
mod rulesets;
mod starts;
mod symmetry;
mod term;
#[cfg(test)]
mod tests;
mod values;

use hissho_files::DocumentStream;
use hissho_job::Job;

use self::claims::{Claims, WORKING_BYTES};
use self::context::Context;
use self::header::Header;
use self::row::Row;
use self::values::Values;
use crate::refusal::{Checked, Refusal};

pub(crate) fn check(file: &mut DocumentStream<'_>, job: &Job) -> Result<Checked, Refusal> {
    let header = Header::read(&file.fields)?;
    let mut claims = Claims::new(Context::new(header.ruleset, header.play, job));
    let mut values = Values::new(job);
    while let Some(row) = file.next_row()? {
        add_row(row.text, &mut claims, &mut values).map_err(|refusal| match refusal {
            Refusal::Wrong(reason) => Refusal::Wrong(format!("line {}: {reason}", row.line)),
            other => other,
        })?;
        job.advance(1)?;
    }
    header.conclude(&claims, &values, job)
}

/// Takes in the next row, if it holds.
fn add_row(text: &str, claims: &mut Claims<'_>, values: &mut Values) -> Result<(), Refusal> {
    let _memory = claims.context.job.reserve(WORKING_BYTES * text.len() as u64)?;
    match Row::read(text, &claims.context)? {
        Row::Game { left, right } => Ok(claims.context.games.add(left, right)?),
        Row::Claim { turn, terms, reason } => claims.add(turn, &terms, &reason),
        Row::Value(row) => values.add(row, claims),
    }
}
