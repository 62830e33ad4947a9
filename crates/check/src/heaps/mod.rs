//! The period of a take-and-break game.
//!
//! The file states the nim-values up to the end of the first period. They are repeated as far as the
//! periodicity lemma asks, and each must then be the least value that no move of its heap reaches.
//! `docs/heaps.md` proves the lemmas, and `docs/formats.md` describes the file.

mod code;
mod every_move;
mod sparse;

use hissho_files::DocumentStream;
use hissho_job::{Job, Reservation};
use hissho_text::grouped;

use self::code::Code;
use self::sparse::Space;
use crate::refusal::{Checked, Refusal, malformed, require};
use crate::statement::Statement;

const KEYS: [&str; 5] = ["code", "period", "preperiod", "mask", "swapped"];

pub(crate) fn check(file: &mut DocumentStream<'_>, job: &Job) -> Result<Checked, Refusal> {
    if let Some(key) = file.fields.keys().find(|key| !KEYS.contains(key)) {
        return Err(Refusal::Unknown(format!(
            "it states `{key}`, which this release does not know"
        )));
    }
    let code_text = file.fields.text("code")?.to_uppercase();
    let code = Code::read(&code_text)?;
    let period: usize = file.fields.required("period")?;
    let preperiod: usize = file.fields.required("preperiod")?;
    let mask = file.fields.optional("mask")?;
    let swapped = file.fields.optional("swapped")?;

    let memory = job.empty_reservation();
    let mut values = read_values(file, &memory, job)?;
    require!(
        period > 0 && preperiod.checked_add(period) == Some(values.len()),
        "it does not have the values up to the end of its first period"
    );
    require_least(&values, period, preperiod)?;

    let heaps = code.heaps_to_check(period, preperiod);
    memory.resize((heaps * size_of::<u16>()) as u64)?;
    values.shrink_to_fit();
    values.reserve_exact(heaps - values.len());
    for heap in values.len()..heaps {
        values.push(values[heap - period]);
    }
    job.stage("checking heaps", Some(heaps as u64));
    match mask {
        Some(mask) => sparse::check(&code, Space { mask, swapped }, &values, job)?,
        None => every_move::check(&code, &values, job)?,
    }

    let claim = format!(
        "the heap game {code_text}: its nim-values have the least period {} from heap {}, and from no smaller heap",
        grouped(period as u64),
        grouped(preperiod as u64)
    );
    let statement = Statement::HeapsPeriod { code: code_text, period, preperiod };
    Ok(Checked { claim, statement, trusted: Vec::new(), complete: true })
}

fn read_values(
    file: &mut DocumentStream<'_>,
    memory: &Reservation,
    job: &Job,
) -> Result<Vec<u16>, Refusal> {
    let mut values = Vec::new();
    while let Some(row) = file.next_row()? {
        // A value takes two bytes of the row and two of memory, and the list may double as it grows.
        memory.resize((4 * values.len() + 2 * row.text.len()) as u64)?;
        for word in row.text.split_ascii_whitespace() {
            values.push(word.parse().map_err(|_| malformed(row.line))?);
        }
        job.check()?;
    }
    Ok(values)
}

/// Every period of a sequence is a multiple of the least, and begins where that does.
fn require_least(values: &[u16], period: usize, preperiod: usize) -> Result<(), Refusal> {
    require!(
        preperiod == 0 || values[preperiod - 1] != values[preperiod - 1 + period],
        "its period begins before heap {preperiod}"
    );
    let cycle = &values[preperiod..];
    for divisor in (1..period).filter(|&divisor| period.is_multiple_of(divisor)) {
        require!(
            cycle[divisor..] != cycle[..period - divisor],
            "it has the shorter period {divisor}"
        );
    }
    Ok(())
}

fn reached_itself(heap: usize) -> Refusal {
    Refusal::Wrong(format!("heap {heap} has a move to its own value"))
}

fn not_reached(heap: usize, value: usize) -> Refusal {
    Refusal::Wrong(format!("heap {heap} has no move to {value}, which is below its value"))
}
