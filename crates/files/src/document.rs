//! The frame of every text proof:
//!
//! ```text
//! # hissho KIND VERSION
//! # key: value
//! a row of words
//! # crc32: 1234abcd
//! ```
//!
//! The checksum covers the words of every earlier line in lower case, so a proof survives
//! other line ends, spacing and encodings.

use std::io::{self, Write};
use std::str::FromStr;

const CHECKSUM_KEY: &str = "crc32";

fn absorb(checksum: &mut crc32fast::Hasher, line: &str) {
    let words = line.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
    checksum.update(words.as_bytes());
    checksum.update(b"\n");
}

/// Writes a proof line by line.
pub struct DocumentWriter<'a> {
    out: &'a mut dyn Write,
    checksum: crc32fast::Hasher,
}

impl<'a> DocumentWriter<'a> {
    /// Writes the first line.
    pub fn new(out: &'a mut dyn Write, kind: &str, version: u32) -> io::Result<Self> {
        let mut writer = Self { out, checksum: crc32fast::Hasher::new() };
        writer.row(&format!("# hissho {kind} {version}"))?;
        Ok(writer)
    }

    /// Writes a rule or a claim.
    pub fn field(&mut self, key: &str, value: impl std::fmt::Display) -> io::Result<()> {
        self.row(&format!("# {key}: {value}"))
    }

    /// Writes a row of the proof.
    pub fn row(&mut self, row: &str) -> io::Result<()> {
        absorb(&mut self.checksum, row);
        writeln!(self.out, "{row}")
    }

    /// Writes the checksum.
    pub fn finish(self) -> io::Result<()> {
        writeln!(self.out, "# {CHECKSUM_KEY}: {:08x}", self.checksum.finalize())
    }
}

/// Why text is not a whole proof.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DocumentError {
    /// The first line is not Hissho's.
    #[error("it is not a Hissho table, proof or strategy")]
    Foreign,
    /// It is cut short, altered or malformed.
    #[error("{0}")]
    Damaged(String),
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
    fields: Vec<(String, &'a str)>,
}

impl<'a> Document<'a> {
    /// Splits `text` into fields and rows and tests the checksum.
    pub fn parse(text: &'a str) -> Result<Self, DocumentError> {
        let damaged = |reason: &str| DocumentError::Damaged(reason.to_owned());
        let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
        let title = lines.next().map_or("", |(_, line)| line);
        let lower = title.to_lowercase();
        let (kind, version) = match lower.split_whitespace().collect::<Vec<_>>()[..] {
            ["#", "hissho", kind, version] => (kind.to_owned(), version.parse()),
            ["#", "hissho", ..] => return Err(damaged("its first line is damaged")),
            _ => return Err(DocumentError::Foreign),
        };
        let version = version.map_err(|_| damaged("its format version is damaged"))?;
        let mut document = Self { kind, version, rows: Vec::new(), fields: Vec::new() };
        let mut checksum = crc32fast::Hasher::new();
        absorb(&mut checksum, title);
        while let Some((number, line)) = lines.next() {
            match line.strip_prefix('#').and_then(|field| field.split_once(':')) {
                Some((key, stated)) if key.trim().eq_ignore_ascii_case(CHECKSUM_KEY) => {
                    if !stated.trim().eq_ignore_ascii_case(&format!("{:08x}", checksum.finalize()))
                    {
                        return Err(damaged("its checksum does not match: the file was altered"));
                    }
                    return match lines.next() {
                        None => Ok(document),
                        Some(_) => Err(damaged("it goes on after its checksum")),
                    };
                }
                Some((key, value)) => {
                    document.fields.push((key.trim().to_lowercase(), value.trim()))
                }
                None => document.rows.push((number, line)),
            }
            absorb(&mut checksum, line);
        }
        Err(damaged("it is cut short: the closing checksum is missing"))
    }

    /// The field `key`, which must be stated once.
    pub fn field<T: FromStr>(&self, key: &str) -> Result<T, DocumentError> {
        self.optional_field(key)?
            .ok_or_else(|| DocumentError::Damaged(format!("it does not state `{key}`")))
    }

    /// The field `key`, if it is stated.
    pub fn optional_field<T: FromStr>(&self, key: &str) -> Result<Option<T>, DocumentError> {
        let mut values = self.fields.iter().filter(|(name, _)| name == key);
        match (values.next(), values.next()) {
            (None, _) => Ok(None),
            (Some((_, value)), None) => hissho_text::lowered(value)
                .parse()
                .map(Some)
                .map_err(|_| DocumentError::Damaged(format!("`{value}` is not a valid `{key}`"))),
            _ => Err(DocumentError::Damaged(format!("it states `{key}` twice"))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> String {
        let mut bytes = Vec::new();
        let mut writer = DocumentWriter::new(&mut bytes, "sample", 1).unwrap();
        writer.field("width", 2).unwrap();
        writer.row("AB cd").unwrap();
        writer.finish().unwrap();
        String::from_utf8(bytes).unwrap()
    }

    #[test]
    fn spacing_and_case_do_not_break_the_checksum() {
        let resaved = sample().replace('\n', " \r\n\r\n").replace(' ', "\t ").to_uppercase();
        let document = Document::parse(&resaved).unwrap();
        assert_eq!((document.kind.as_str(), document.field("width")), ("sample", Ok(2)));
        assert_eq!(document.rows.len(), 1);
    }

    #[test]
    fn every_cut_and_every_changed_symbol_is_refused() {
        let text = sample();
        for end in 0..text.trim_end().len() {
            assert!(Document::parse(&text[..end]).is_err(), "cut at {end}");
            let changed = format!("{}?{}", &text[..end], &text[end + 1..]);
            assert!(Document::parse(&changed).is_err(), "changed at {end}");
        }
    }
}
