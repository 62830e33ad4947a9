//! The record that one part of a table has passed, and the test that such records cover a table.

use std::io::{self, Write};

use hissho_files::{Document, DocumentWriter};
use hissho_text::counted;

use super::kings::{Kings, Part};
use super::ledger::Ledger;
use super::rules::Rules;
use super::tally::Tally;
use super::value::Counts;
use crate::refusal::{Checked, Refusal, malformed, require};

const VERSION: u32 = 1;

/// What the check of one part found. It is a record and no proof: anyone could write one.
pub struct Receipt {
    part: Part,
    /// The tally of each of the part's pairs of kings, in order.
    rows: Vec<(Kings, Tally)>,
}

impl Receipt {
    /// What the title of a receipt calls it.
    pub const KIND: &str = "table-receipt";

    /// The receipt for all that has passed, if `ledger` is that of a part.
    pub fn of(ledger: Ledger<'_>) -> Option<Self> {
        Some(Self { part: ledger.part?, rows: Vec::from_iter(ledger.passed.into_inner()) })
    }

    /// Writes it for the table whose SHA-256 is `digest`.
    pub fn write(&self, digest: &str, out: &mut dyn Write) -> io::Result<()> {
        let mut writer = DocumentWriter::new(out, Self::KIND, VERSION)?;
        writer.field("sha256", digest)?;
        writer.field("part", self.part.number)?;
        writer.field("parts", self.part.count)?;
        for (kings, tally) in &self.rows {
            writer.row(&tally.row(*kings))?;
        }
        writer.finish()
    }

    /// Reads a receipt, which must be for a whole part of the table with this `digest` and these `rules`.
    pub fn parse(text: &str, digest: &str, rules: &Rules) -> Result<Self, Refusal> {
        let document = Document::parse(text)?;
        if document.kind != Self::KIND {
            return Err(Refusal::Unknown("it is not the receipt for a part of a table".into()));
        }
        if document.version != VERSION {
            return Err(Refusal::unknown_format(Self::KIND, document.version));
        }
        let stated: String = document.field("sha256")?;
        require!(
            stated == digest,
            "it is the receipt for another table, whose SHA-256 is {stated:.64}; this one has {digest}"
        );
        let Some(part) = Part::new(document.field("part")?, document.field("parts")?) else {
            return Err(Refusal::Wrong("it states an impossible part".into()));
        };

        let mut rows = Vec::new();
        for &(line, row) in &document.rows {
            rows.push(Tally::parse(row).ok_or_else(|| malformed(line))?);
        }
        require!(
            rows.iter().map(|&(kings, _)| kings).eq(part.pairs(rules)),
            "its rows are not those of part {part}"
        );
        Ok(Self { part, rows })
    }
}

/// Tests that there is one receipt for each part, and that their counts add up to the `stated` ones.
pub fn check_receipts(
    rules: &Rules,
    stated: &Counts,
    mut receipts: Vec<Receipt>,
) -> Result<Checked, Refusal> {
    receipts.sort_by_key(|receipt| receipt.part.number);
    for (one, next) in receipts.iter().zip(receipts.iter().skip(1)) {
        require!(
            one.part.count == next.part.count,
            "the receipts for parts {} and {} are from different divisions of it",
            one.part,
            next.part
        );
        require!(one.part != next.part, "there are two receipts for part {}", one.part);
    }
    let count = receipts.first().map_or(1, |receipt| receipt.part.count);
    let missing = missing_parts(&receipts, count);
    require!(
        missing.is_empty(),
        "the receipts do not cover it: of {}, these have none: {}",
        counted(count, "part", "parts"),
        missing.join(", ")
    );

    let ledger = Ledger::new(rules, stated, None);
    for (kings, tally) in receipts.into_iter().flat_map(|receipt| receipt.rows) {
        ledger.enter(kings, tally)?;
    }
    let mut checked = ledger.conclusion()?;
    checked.trusted.push(format!(
        "that the check of each part passed, as {} on record: this step reads no value, and anyone can write a receipt",
        counted(count, "receipt puts", "receipts put")
    ));
    Ok(checked)
}

/// The numbers up to `count` that the sorted `receipts` lack, with each run of them written as `3-7`.
fn missing_parts(receipts: &[Receipt], count: u32) -> Vec<String> {
    let present = receipts.iter().map(|receipt| u64::from(receipt.part.number));
    let mut missing = Vec::new();
    let mut first = 1;
    for end in present.chain([u64::from(count) + 1]) {
        match end - first {
            0 => {}
            1 => missing.push(first.to_string()),
            _ => missing.push(format!("{first}-{}", end - 1)),
        }
        first = end + 1;
    }
    missing
}
