//! A cursor over an expression. There are no tokens, as `*` and `^` mean one thing where a value is
//! expected and another after it.

use std::ops::Range;

use hissho_text::{InputError, to_narrow};

/// Replaces the symbols of print by the ASCII that means the same.
pub(super) fn to_ascii(typed: &str) -> String {
    let mut text = String::new();
    let narrow = to_narrow(typed);
    let mut symbols = narrow.chars().peekable();
    while let Some(symbol) = symbols.next() {
        let follows_digit = text.ends_with(|last: char| last.is_ascii_digit());
        let mut fraction = |decimals: &str| {
            text += if follows_digit { "" } else { "0" };
            text += decimals;
            // Keeps a following digit from joining the decimals.
            text.extend(symbols.peek().filter(|next| next.is_numeric()).map(|_| ' '));
        };
        match symbol {
            '↑' => text += "^",
            '↓' => text += "v",
            '⇑' => text += "^^",
            '⇓' => text += "vv",
            '∗' | '⁎' => text += "*",
            '±' => text += "+-",
            '×' | '·' => text += " * ",
            '≤' | '≦' => text += "<=",
            '≥' | '≧' => text += ">=",
            '≠' => text += "!=",
            '∣' => text += "|",
            '‖' | '∥' => text += "||",
            '½' => fraction(".5"),
            '¼' => fraction(".25"),
            '¾' => fraction(".75"),
            _ => text.push(symbol),
        }
    }
    text
}

#[derive(Clone, Copy)]
pub(super) struct Scanner<'t> {
    pub(super) text: &'t str,
    pub(super) at: usize,
}

impl<'t> Scanner<'t> {
    pub(super) fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    pub(super) fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    /// Skips spaces and comments.
    pub(super) fn skip(&mut self) -> &mut Self {
        self.take_while(char::is_whitespace);
        while self.eat("//") || self.eat("#") {
            self.take_while(|symbol| symbol != '\n');
            self.take_while(char::is_whitespace);
        }
        self
    }

    pub(super) fn eat(&mut self, expected: &str) -> bool {
        let found = self.rest().starts_with(expected);
        self.at += if found { expected.len() } else { 0 };
        found
    }

    pub(super) fn take_while(&mut self, accept: impl Fn(char) -> bool) -> &'t str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|symbol| !accept(symbol)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    pub(super) fn digits(&mut self) -> &'t str {
        self.take_while(|symbol| symbol.is_ascii_digit())
    }

    /// Whether `prefix` and then a digit come next.
    pub(super) fn digit_after(&self, prefix: &str) -> bool {
        self.rest()
            .strip_prefix(prefix)
            .is_some_and(|rest| rest.starts_with(|symbol: char| symbol.is_ascii_digit()))
    }

    /// A name, or nothing if none comes next.
    pub(super) fn word(&mut self) -> &'t str {
        if self.peek().is_some_and(|first| first.is_alphabetic() || first == '_') {
            return self.take_while(|symbol| symbol.is_alphanumeric() || symbol == '_');
        }
        ""
    }

    pub(super) fn fault(&self, span: Range<usize>, message: impl Into<String>) -> InputError {
        InputError::new(message).at(self.text, span)
    }

    pub(super) fn expected(&self, what: &str) -> InputError {
        let found = self.peek().map_or("the end".to_owned(), |symbol| format!("`{symbol}`"));
        self.fault(self.at..self.at + 1, format!("expected {what}, but found {found}"))
    }
}
