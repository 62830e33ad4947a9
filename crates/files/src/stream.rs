//! Reading a text proof that may be too long to hold, a row at a time.

use std::io::{self, BufRead, BufReader, Read};

use crate::frame::{Checksum, DocumentError, Fields, Line, Title, damaged};

/// The most bytes in a line. With the other limits, it keeps the reader to a few megabytes.
pub const LONGEST_LINE: usize = 1 << 20;
const LONGEST_HEADER: usize = 2 << 20;
const MOST_FIELDS: usize = 1 << 14;

/// A proof whose fields all come before its rows. The checksum comes last, so nothing that is read
/// is known to be sound until [`next_row`](Self::next_row) has given `None`.
///
/// ```
/// use hissho_files::{DocumentStream, DocumentWriter};
///
/// let mut bytes = Vec::new();
/// let mut writer = DocumentWriter::new(&mut bytes, "sample", 1)?;
/// writer.field("width", 2)?;
/// writer.row("a b")?;
/// writer.finish()?;
///
/// let mut source = bytes.as_slice();
/// let mut proof = DocumentStream::open(&mut source)?;
/// assert_eq!(proof.fields.required("width"), Ok(2));
/// assert_eq!(proof.next_row()?.map(|row| row.text), Some("a b"));
/// assert_eq!(proof.next_row()?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct DocumentStream<'a> {
    /// The kind and the version.
    pub title: Title,
    /// The rules and the claim.
    pub fields: Fields,
    lines: Lines<'a>,
    checksum: Checksum,
    state: State,
}

/// A row of a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row<'a> {
    /// Its line in the file, counting from 1.
    pub line: usize,
    /// Its words, with full-width signs made plain. They keep their letter case.
    pub text: &'a str,
}

enum State {
    /// The current line ended the header, and has not been given out.
    AfterHeader,
    InRows,
    /// The checksum has matched, and nothing follows it.
    Ended,
    Failed(DocumentError),
}

impl Title {
    /// Reads the first line of UTF-8 text.
    pub fn read(source: &mut (dyn Read + Send)) -> Result<Self, DocumentError> {
        Lines::new(source).title()
    }
}

impl<'a> DocumentStream<'a> {
    /// Reads the title and the fields of UTF-8 text.
    pub fn open(source: &'a mut (dyn Read + Send)) -> Result<Self, DocumentError> {
        let mut lines = Lines::new(source);
        let title = lines.title()?;
        let mut checksum = Checksum::default();
        checksum.absorb(lines.current());
        let mut fields = Fields::default();
        let mut header_bytes = 0;
        for _ in 0..MOST_FIELDS {
            lines.advance_before_checksum()?;
            let Line::Field { key, value } = Line::of(lines.current()) else {
                return Ok(Self { title, fields, lines, checksum, state: State::AfterHeader });
            };
            header_bytes += lines.current().len();
            if header_bytes > LONGEST_HEADER {
                break;
            }
            fields.add(key, value);
            checksum.absorb(lines.current());
        }
        Err(damaged("its header is too long"))
    }

    /// The next row, or `None` once the checksum has matched. After an error it gives that error again.
    pub fn next_row(&mut self) -> Result<Option<Row<'_>>, DocumentError> {
        self.state = self.next_state().unwrap_or_else(State::Failed);
        match &self.state {
            State::Failed(error) => Err(error.clone()),
            State::Ended => Ok(None),
            State::AfterHeader | State::InRows => {
                Ok(Some(Row { line: self.lines.number, text: self.lines.current() }))
            }
        }
    }

    fn next_state(&mut self) -> Result<State, DocumentError> {
        match &self.state {
            State::AfterHeader => {}
            State::InRows => self.lines.advance_before_checksum()?,
            State::Ended => return Ok(State::Ended),
            State::Failed(error) => return Err(error.clone()),
        }
        match Line::of(self.lines.current()) {
            Line::Row => {
                self.checksum.absorb(self.lines.current());
                Ok(State::InRows)
            }
            Line::Field { .. } => {
                Err(damaged(format!("line {} is a field among the rows", self.lines.number)))
            }
            Line::Checksum(stated) => {
                self.checksum.require(stated)?;
                if self.lines.advance()? { Err(DocumentError::goes_on()) } else { Ok(State::Ended) }
            }
        }
    }
}

/// The lines that are not blank. One ends in `\n`, `\r\n` or `\r`.
struct Lines<'a> {
    source: BufReader<&'a mut (dyn Read + Send)>,
    bytes: Vec<u8>,
    text: String,
    /// The number of the current line.
    number: usize,
    /// The last line ended in `\r`, so a `\n` that comes next is part of that line end.
    follows_return: bool,
}

impl<'a> Lines<'a> {
    fn new(source: &'a mut (dyn Read + Send)) -> Self {
        let source = BufReader::new(source);
        Self { source, bytes: Vec::new(), text: String::new(), number: 0, follows_return: false }
    }

    fn current(&self) -> &str {
        self.text.trim()
    }

    fn title(&mut self) -> Result<Title, DocumentError> {
        if self.advance()? { Title::parse(self.current()) } else { Err(DocumentError::Foreign) }
    }

    fn advance_before_checksum(&mut self) -> Result<(), DocumentError> {
        if self.advance()? { Ok(()) } else { Err(DocumentError::cut_short()) }
    }

    /// Moves to the next line that is not blank, and says whether there is one.
    fn advance(&mut self) -> Result<bool, DocumentError> {
        while self.read_bytes()? {
            let line = String::from_utf8_lossy(&self.bytes);
            if line.is_ascii() {
                self.text.clear();
                self.text.push_str(&line);
            } else {
                self.text = hissho_text::to_narrow(&line);
            }
            if !self.current().is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Reads one line into `bytes`, and says whether there was one.
    fn read_bytes(&mut self) -> Result<bool, DocumentError> {
        self.bytes.clear();
        self.number += 1;
        loop {
            let buffer = match self.source.fill_buf() {
                Ok([]) => return Ok(!self.bytes.is_empty()),
                Ok(buffer) => buffer,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(DocumentError::Unreadable(error.to_string())),
            };
            if std::mem::take(&mut self.follows_return) && buffer[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            let end = buffer.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let length = end.unwrap_or(buffer.len());
            self.bytes.extend_from_slice(&buffer[..length]);
            if self.bytes.len() > LONGEST_LINE {
                return Err(damaged(format!("line {} is too long", self.number)));
            }
            if end.is_some() {
                self.follows_return = buffer[length] == b'\r';
                self.source.consume(length + 1);
                return Ok(true);
            }
            self.source.consume(length);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Document;
    use crate::document::tests::written;

    fn rows_of(text: &str) -> Result<Vec<(usize, String)>, DocumentError> {
        let mut source = text.as_bytes();
        let mut proof = DocumentStream::open(&mut source)?;
        let mut rows = Vec::new();
        while let Some(row) = proof.next_row()? {
            rows.push((row.line, row.text.to_owned()));
        }
        Ok(rows)
    }

    #[test]
    fn it_reads_the_rows_that_a_whole_document_has() {
        for rows in [&[][..], &["AB cd"], &["a row that crosses the end of the buffer"; 999]] {
            let text = written(rows);
            let whole = Document::parse(&text).unwrap().rows;
            let whole = Vec::from_iter(whole.iter().map(|&(line, row)| (line, row.to_owned())));
            for line_end in ["\n", "\r\n", "\r", " \n"] {
                assert_eq!(rows_of(&text.replace('\n', line_end)).as_ref(), Ok(&whole));
            }
        }
    }

    #[test]
    fn spacing_case_and_width_do_not_break_the_checksum() {
        let resaved = written(&["ab cd"]).replace('\n', "\n\n").replace(' ', "\u{3000}\t");
        let resaved = resaved.to_uppercase().replace('#', "＃");
        assert_eq!(rows_of(&resaved), Ok(vec![(5, "AB  CD".to_owned())]));
    }

    #[test]
    fn every_cut_and_every_changed_symbol_is_refused() {
        let text = written(&["AB cd", "ef"]);
        for end in 0..text.trim_end().len() {
            assert!(rows_of(&text[..end]).is_err(), "cut at {end}");
            let changed = format!("{}?{}", &text[..end], &text[end + 1..]);
            assert!(rows_of(&changed).is_err(), "changed at {end}");
        }
    }

    #[test]
    fn a_misshapen_frame_is_refused() {
        let cases = [
            (written(&["a"]) + "b", "it goes on after its checksum"),
            (written(&["a", "# late: 1"]), "line 4 is a field among the rows"),
            (written(&[&"a".repeat(LONGEST_LINE + 1)]), "line 3 is too long"),
            (written(&["# again: 1"; MOST_FIELDS]), "its header is too long"),
        ];
        for (text, reason) in cases {
            assert_eq!(rows_of(&text), Err(damaged(reason)));
        }
    }
}
