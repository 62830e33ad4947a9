//! The several ways in which people type the same sign.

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

/// In lower case, letter by letter: `str::to_lowercase` writes a sigma differently at the end of a word.
pub fn lowered(text: &str) -> String {
    text.chars().flat_map(char::to_lowercase).collect()
}
