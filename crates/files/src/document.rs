//! Text proofs: writing one line by line, and reading one that is short enough to hold.

use std::io::{self, Write};
use std::str::FromStr;

use crate::frame::{CHECKSUM_KEY, Checksum, DocumentError, Fields, Line, Title};

/// Writes a proof line by line.
pub struct DocumentWriter<'a> {
    out: &'a mut dyn Write,
    checksum: Checksum,
}

impl<'a> DocumentWriter<'a> {
    /// Writes the first line.
    pub fn new(out: &'a mut dyn Write, kind: &str, version: u32) -> io::Result<Self> {
        let mut writer = Self { out, checksum: Checksum::default() };
        writer.row(&format!("# hissho {kind} {version}"))?;
        Ok(writer)
    }

    /// Writes a rule or a claim.
    pub fn field(&mut self, key: &str, value: impl std::fmt::Display) -> io::Result<()> {
        self.row(&format!("# {key}: {value}"))
    }

    /// Writes a row of the proof.
    pub fn row(&mut self, row: &str) -> io::Result<()> {
        self.checksum.absorb(row);
        writeln!(self.out, "{row}")
    }

    /// Writes the checksum.
    pub fn finish(self) -> io::Result<()> {
        writeln!(self.out, "# {CHECKSUM_KEY}: {}", self.checksum.digits())
    }
}

/// A proof whose frame and checksum are sound. Nothing is known yet about its claim.
#[derive(Debug)]
pub struct Document<'a> {
    /// The kind of proof, in lower case.
    pub kind: String,
    /// The version of that kind's format.
    pub version: u32,
    /// Each row with its line number.
    pub rows: Vec<(usize, &'a str)>,
    fields: Fields,
}

impl<'a> Document<'a> {
    /// Splits `text` into fields and rows and tests the checksum.
    pub fn parse(text: &'a str) -> Result<Self, DocumentError> {
        let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
        let title = lines.next().map_or("", |(_, line)| line);
        let Title { kind, version } = Title::parse(title)?;
        let mut document = Self { kind, version, rows: Vec::new(), fields: Fields::default() };
        let mut checksum = Checksum::default();
        checksum.absorb(title);
        while let Some((number, line)) = lines.next() {
            match Line::of(line) {
                Line::Checksum(stated) => {
                    checksum.require(stated)?;
                    return match lines.next() {
                        None => Ok(document),
                        Some(_) => Err(DocumentError::goes_on()),
                    };
                }
                Line::Field { key, value } => document.fields.add(key, value),
                Line::Row => document.rows.push((number, line)),
            }
            checksum.absorb(line);
        }
        Err(DocumentError::cut_short())
    }

    /// The field `key`, which must be stated once.
    pub fn field<T: FromStr>(&self, key: &str) -> Result<T, DocumentError> {
        self.fields.required(key)
    }

    /// The field `key`, if it is stated.
    pub fn optional_field<T: FromStr>(&self, key: &str) -> Result<Option<T>, DocumentError> {
        self.fields.optional(key)
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    pub(crate) fn written(rows: &[&str]) -> String {
        let mut bytes = Vec::new();
        let mut writer = DocumentWriter::new(&mut bytes, "sample", 1).unwrap();
        writer.field("width", 2).unwrap();
        for row in rows {
            writer.row(row).unwrap();
        }
        writer.finish().unwrap();
        String::from_utf8(bytes).unwrap()
    }

    #[test]
    fn spacing_and_case_do_not_break_the_checksum() {
        let resaved =
            written(&["AB cd"]).replace('\n', " \r\n\r\n").replace(' ', "\t ").to_uppercase();
        let document = Document::parse(&resaved).unwrap();
        assert_eq!((document.kind.as_str(), document.field("width")), ("sample", Ok(2)));
        assert_eq!(document.rows.len(), 1);
    }

    #[test]
    fn every_cut_and_every_changed_symbol_is_refused() {
        let text = written(&["AB cd"]);
        for end in 0..text.trim_end().len() {
            assert!(Document::parse(&text[..end]).is_err(), "cut at {end}");
            let changed = format!("{}?{}", &text[..end], &text[end + 1..]);
            assert!(Document::parse(&changed).is_err(), "changed at {end}");
        }
    }
}
