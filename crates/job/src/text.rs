//! Text as people type and save it.

use encoding_rs::{Encoding, SHIFT_JIS, UTF_8};

use crate::InputError;

/// Decodes UTF-8, UTF-16 with a byte order mark, or Shift_JIS, and makes every line end `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, InputError> {
    let strictly = |encoding: &'static Encoding, skip: usize| {
        encoding.decode_without_bom_handling_and_without_replacement(&bytes[skip..])
    };
    let text = match Encoding::for_bom(bytes) {
        Some((encoding, mark)) => strictly(encoding, mark),
        None => strictly(UTF_8, 0).or_else(|| strictly(SHIFT_JIS, 0)),
    };
    match text {
        Some(text) if !text.contains('\0') => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
        _ => Err(InputError::new(
            "this is not text in UTF-8, Shift_JIS, or UTF-16 with a byte order mark",
        )),
    }
}

/// Replaces full-width letters and signs and typographic spaces and dashes by ASCII.
///
/// Unicode's NFKC would do more, and too much: it reads `2²` as `22` and `1½` as `11/2`.
pub fn to_narrow(text: &str) -> String {
    const FULL_WIDTH_OFFSET: u32 = 0xFEE0;
    let narrow = |symbol: char| match symbol {
        '！'..='～' => char::from_u32(symbol as u32 - FULL_WIDTH_OFFSET),
        '−' | '‐' | '‑' | '–' => Some('-'),
        '“' | '”' => Some('"'),
        '\u{feff}' | '\u{200b}' => None,
        '\r' | '\n' => Some('\n'),
        _ if symbol.is_whitespace() => Some(' '),
        _ => Some(symbol),
    };
    text.replace("\r\n", "\n").chars().filter_map(narrow).collect()
}

/// `1 ply`, `2 plies`: a count with the right form of its noun.
pub fn counted(count: impl TryInto<u64>, one: &str, many: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}

/// A count with commas between its thousands.
pub fn grouped(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// In lower case, letter by letter: `str::to_lowercase` writes a sigma differently at the end of a word.
pub fn lowered(text: &str) -> String {
    text.chars().flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let saved: [&[u8]; 5] = [
            "Ｌo\n.".as_bytes(),
            b"\xef\xbb\xbf\xef\xbc\xaco\r\n.",
            b"\xff\xfe\x2c\xffo\0\r\0.\0",
            b"\xfe\xff\xff\x2c\0o\0\n\0.",
            b"\x82\x6bo\r\n.",
        ];
        for bytes in saved {
            assert_eq!(to_narrow(&decode(bytes).unwrap()), "Lo\n.", "{bytes:?}");
        }
    }

    #[test]
    fn binary_data_is_refused() {
        assert!(decode(b"L\0o\0").is_err());
        assert!(decode(b"\x81\x20\xfd").is_err());
    }

    #[test]
    fn counts_read_as_prose() {
        assert_eq!(counted(1, "ply", "plies"), "1 ply");
        assert_eq!(counted(13_023_005, "ply", "plies"), "13,023,005 plies");
    }
}
