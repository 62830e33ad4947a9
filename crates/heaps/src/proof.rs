//! The proof of a period: the values up to the end of the first period, and a sparse space that lets
//! the checker pass over most moves. `docs/formats.md` describes the file.

use std::fmt::Write as _;
use std::io::{self, Write};

use hissho_files::DocumentWriter;

use crate::period::Period;
use crate::sequence::Sequence;

/// Writes the proof of `period`, which is that of `sequence`.
pub fn write_proof(out: &mut dyn Write, sequence: &Sequence, period: Period) -> io::Result<()> {
    const ROW_VALUES: u64 = 50;
    let mut writer = DocumentWriter::new(out, "heaps-proof", 1)?;
    writer.field("code", sequence.code().in_digits())?;
    writer.field("period", period.length)?;
    writer.field("preperiod", period.start)?;
    if let Some((space, _)) = sequence.rare_heaps() {
        writer.field("mask", space.mask)?;
        if let Some(remainder) = space.swapped {
            writer.field("swapped", remainder)?;
        }
    }
    let heaps = period.start + period.length;
    let mut row = String::new();
    for first in (0..heaps).step_by(ROW_VALUES as usize) {
        row.clear();
        for value in (first..heaps.min(first + ROW_VALUES)).filter_map(|heap| sequence.value(heap))
        {
            write!(row, "{value} ").map_err(io::Error::other)?;
        }
        writer.row(row.trim_end())?;
    }
    writer.finish()
}
