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

use std::str::FromStr;

pub(crate) const CHECKSUM_KEY: &str = "crc32";

/// Why text is not a whole proof.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DocumentError {
    /// The first line is not Hissho's.
    #[error("it is not a Hissho table, proof or strategy")]
    Foreign,
    /// It is cut short, altered or malformed.
    #[error("{0}")]
    Damaged(String),
    /// The system failed to read it.
    #[error("{0}")]
    Unreadable(String),
}

impl DocumentError {
    pub(crate) fn cut_short() -> Self {
        damaged("it is cut short: the closing checksum is missing")
    }

    pub(crate) fn goes_on() -> Self {
        damaged("it goes on after its checksum")
    }
}

pub(crate) fn damaged(reason: impl Into<String>) -> DocumentError {
    DocumentError::Damaged(reason.into())
}

/// What the first line of a proof says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Title {
    /// The kind of proof, in lower case.
    pub kind: String,
    /// The version of that kind's format.
    pub version: u32,
}

impl Title {
    pub(crate) fn parse(line: &str) -> Result<Self, DocumentError> {
        let lower = line.to_lowercase();
        match lower.split_whitespace().collect::<Vec<_>>()[..] {
            ["#", "hissho", kind, version] => match version.parse() {
                Ok(version) => Ok(Self { kind: kind.to_owned(), version }),
                Err(_) => Err(damaged("its format version is damaged")),
            },
            ["#", "hissho", ..] => Err(damaged("its first line is damaged")),
            _ => Err(DocumentError::Foreign),
        }
    }
}

/// A line after the title.
pub(crate) enum Line<'a> {
    Field { key: &'a str, value: &'a str },
    Row,
    Checksum(&'a str),
}

impl<'a> Line<'a> {
    pub(crate) fn of(line: &'a str) -> Self {
        let Some((key, value)) = line.strip_prefix('#').and_then(|field| field.split_once(':'))
        else {
            return Self::Row;
        };
        if key.trim().eq_ignore_ascii_case(CHECKSUM_KEY) {
            return Self::Checksum(value.trim());
        }
        Self::Field { key: key.trim(), value: value.trim() }
    }
}

/// The `# key: value` lines of a proof.
#[derive(Debug, Default)]
pub struct Fields(Vec<(String, String)>);

impl Fields {
    pub(crate) fn add(&mut self, key: &str, value: &str) {
        self.0.push((key.to_lowercase(), value.to_owned()));
    }

    /// The key of each field in the file's order, in lower case.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(key, _)| key.as_str())
    }

    /// Each value of `key` in the file's order, in the letter case in which it is written.
    pub fn all(&self, key: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    /// The value of `key` as it is written. It must be stated once.
    pub fn text(&self, key: &str) -> Result<&str, DocumentError> {
        self.optional_text(key)?.ok_or_else(|| missing(key))
    }

    /// The value of `key`, read in lower case. It must be stated once.
    pub fn required<T: FromStr>(&self, key: &str) -> Result<T, DocumentError> {
        self.optional(key)?.ok_or_else(|| missing(key))
    }

    /// The value of `key`, read in lower case, if it is stated.
    pub fn optional<T: FromStr>(&self, key: &str) -> Result<Option<T>, DocumentError> {
        let Some(value) = self.optional_text(key)? else { return Ok(None) };
        match hissho_text::lowered(value).parse() {
            Ok(parsed) => Ok(Some(parsed)),
            Err(_) => Err(damaged(format!("`{value}` is not a valid `{key}`"))),
        }
    }

    fn optional_text(&self, key: &str) -> Result<Option<&str>, DocumentError> {
        let mut values = self.all(key);
        let first = values.next();
        if values.next().is_some() {
            return Err(damaged(format!("it states `{key}` twice")));
        }
        Ok(first)
    }
}

fn missing(key: &str) -> DocumentError {
    damaged(format!("it does not state `{key}`"))
}

/// The checksum of the lines so far.
#[derive(Default)]
pub(crate) struct Checksum {
    hasher: crc32fast::Hasher,
    /// The last line as it was summed. It is kept so that a line costs no allocation.
    words: String,
}

impl Checksum {
    pub(crate) fn absorb(&mut self, line: &str) {
        self.words.clear();
        for word in line.split_whitespace() {
            if !self.words.is_empty() {
                self.words.push(' ');
            }
            self.words.push_str(word);
        }
        if self.words.is_ascii() {
            self.words.make_ascii_lowercase();
        } else {
            self.words = self.words.to_lowercase();
        }
        self.words.push('\n');
        self.hasher.update(self.words.as_bytes());
    }

    pub(crate) fn digits(&self) -> String {
        format!("{:08x}", self.hasher.clone().finalize())
    }

    pub(crate) fn require(&self, stated: &str) -> Result<(), DocumentError> {
        if stated.eq_ignore_ascii_case(&self.digits()) {
            return Ok(());
        }
        Err(damaged("its checksum does not match: the file was altered"))
    }
}
