//! A cursor over an expression. There are no tokens, as `*` and `^` mean one thing where a value is
//! expected and another after it.

use std::ops::Range;

use hissho_text::{InputError, to_narrow};

use super::loopy;

/// The raised dot. It multiplies between two values, and alone on a side of braces it stands for
/// no options.
pub(super) const DOT: &str = "·";

/// An expression in which the signs of print are replaced by the ASCII that means the same.
///
/// `×`, [`DOT`] and `∅` stay, since no ASCII means only what they do: `*` is also star.
pub(super) struct Source {
    pub(super) text: String,
    /// The offset of each `^` that was typed as `↑`, which never raises to a power.
    pub(super) up_arrows: Vec<usize>,
}

impl Source {
    pub(super) fn new(typed: &str) -> Self {
        let narrow = to_narrow(typed);
        let mut text = String::with_capacity(narrow.len());
        let mut up_arrows = Vec::new();
        let mut symbols = narrow.chars().peekable();
        while let Some(symbol) = symbols.next() {
            if symbol == '↑' {
                up_arrows.push(text.len());
            }
            if let Some(decimals) = decimals_of(symbol) {
                if !text.ends_with(|last: char| last.is_ascii_digit()) {
                    text.push('0');
                }
                text += decimals;
                // A following digit must not join the decimals.
                if symbols.peek().is_some_and(|next| next.is_numeric()) {
                    text.push(' ');
                }
            } else if let Some(replacement) = replacement_of(symbol) {
                text += replacement;
            } else {
                text.push(symbol);
            }
        }
        Self { text, up_arrows }
    }
}

fn decimals_of(symbol: char) -> Option<&'static str> {
    match symbol {
        '½' => Some(".5"),
        '¼' => Some(".25"),
        '¾' => Some(".75"),
        _ => None,
    }
}

fn replacement_of(symbol: char) -> Option<&'static str> {
    Some(match symbol {
        '↑' => "^",
        '↓' => "v",
        '⇑' => "^^",
        '⇓' => "vv",
        '∗' | '⁎' => "*",
        '±' => "+-",
        '⋅' | '∙' | '・' | '･' => DOT,
        '≤' | '≦' => "<=",
        '≥' | '≧' => ">=",
        '≠' => "!=",
        '∣' => "|",
        '‖' | '∥' => "||",
        _ => return None,
    })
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
        // As in `1over` and `^[on]`.
        let mut ahead = *self;
        ahead.eat("[");
        let start = ahead.at;
        let word = ahead.word();
        if loopy::is_loopy(word) {
            return self.fault(start..ahead.at, loopy::refusal(word));
        }
        let found = self.peek().map_or("the end".to_owned(), |symbol| format!("`{symbol}`"));
        self.fault(self.at..self.at + 1, format!("expected {what}, but found {found}"))
    }
}
