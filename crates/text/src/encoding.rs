//! Bytes become text here, and nowhere else.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use crate::InputError;

/// How the bytes of a text file stand for characters. The default is UTF-8.
///
/// It is read from a [WHATWG label](https://encoding.spec.whatwg.org/#names-and-labels), such as
/// `shift_jis` or `windows-1252`. A file that starts with a byte order mark names its own encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Self {
        Self(encoding_rs::UTF_8)
    }
}

impl FromStr for Encoding {
    type Err = InputError;

    fn from_str(label: &str) -> Result<Self, InputError> {
        match encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()) {
            Some(encoding) => Ok(Self(encoding)),
            None => Err(InputError::new(format!(
                "unknown encoding `{label}`; give a WHATWG label, such as shift_jis or windows-1252"
            ))),
        }
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name())
    }
}

impl Encoding {
    /// Decodes a file, and makes every line end `\n`.
    pub fn decode(self, bytes: &[u8]) -> Result<String, InputError> {
        let (text, used, is_malformed) = self.0.decode(bytes);
        // No text has a NUL, but UTF-16 without its mark is full of them.
        if is_malformed || text.contains('\0') {
            return Err(InputError::new(format!(
                "this is not text in {}; name its encoding with --encoding, as in `--encoding shift_jis`, \
                 `--encoding windows-1252` or `--encoding utf-16le`",
                used.name()
            )));
        }
        Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
    }

    /// Decodes a file as it is read, into UTF-8. Line ends stay as they are, and bytes that are not
    /// text become U+FFFD, so this is only for a file that has a checksum.
    pub fn decoding<'a>(self, source: &'a mut (dyn Read + Send)) -> Box<dyn Read + Send + 'a> {
        let mut builder = encoding_rs_io::DecodeReaderBytesBuilder::new();
        Box::new(builder.encoding(Some(self.0)).bom_override(true).build(source))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_or_a_label_names_the_encoding() {
        let saved: [(&str, &[u8]); 7] = [
            ("utf-8", "Ｌo\n.".as_bytes()),
            ("utf-8", b"\xef\xbb\xbf\xef\xbc\xaco\r\n."),
            ("utf-8", b"\xff\xfe\x2c\xffo\0\r\0.\0"),
            ("utf-8", b"\xfe\xff\xff\x2c\0o\0\n\0."),
            ("Shift_JIS", b"\x82\x6bo\r\n."),
            ("Shift_JIS", b"\xef\xbb\xbf\xef\xbc\xaco\r\n."),
            ("utf-16le", b"\x2c\xffo\0\n\0.\0"),
        ];
        for (label, bytes) in saved {
            let encoding: Encoding = label.parse().unwrap();
            assert_eq!(encoding.decode(bytes).unwrap(), "Ｌo\n.", "{bytes:?}");
            let streamed = std::io::read_to_string(encoding.decoding(&mut &bytes[..])).unwrap();
            assert_eq!(Vec::from_iter(streamed.split_whitespace()), ["Ｌo", "."], "{bytes:?}");
        }
    }

    #[test]
    fn nothing_is_guessed() {
        // UTF-16 without its mark, Shift_JIS, and `señor` in Windows-1252.
        for bytes in [&b"L\0o\0"[..], b"\x82\x6bo", b"se\xf1or"] {
            let error = Encoding::default().decode(bytes).unwrap_err();
            assert!(error.message.contains("--encoding"), "{bytes:?}");
        }
    }
}
