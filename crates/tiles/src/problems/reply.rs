//! The move in a reply.
//!
//! The prompt asks for a line `ANSWER: b2-d2`. A move is read from such a line, or from a reply that is
//! nothing but a move. It is never picked out of a sentence, which might as well reject it.

use std::sync::LazyLock;

use hissho_text::to_narrow;
use regex_lite::Regex;

use super::field::move_name;
use crate::letters::{self, Place};

/// What may stand between two squares of a move.
const LINK: &str = r" *(-+>?|=>|>|[–—‐‑→⟶⇒➔➜]|\\to|\\rightarrow|to|から)? *";

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is fixed")
}

/// Markdown, LaTeX and quotes, which may stand anywhere, even inside a move.
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\\(text(bf|tt|rm)?|math(bf|tt|rm))\b|\\[,;! ()\[\]]|</answer>|[*_`$#'\x22{}()\[\]]")
});
/// The start of an answer line.
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(((the|my) )?(final )?answer( *:| is\b *:?|$)( *\\boxed)?|\\boxed|<answer>)")
});
static SHORT: LazyLock<Patterns> = LazyLock::new(|| Patterns::new("[a-z][1-9][0-9]?"));
static LONG: LazyLock<Patterns> = LazyLock::new(|| Patterns::new("[a-z]{1,2}[1-9][0-9]{0,2}"));

/// How long the names of a board's squares can be.
#[derive(Clone, Copy)]
pub(super) enum Squares {
    /// Up to `z99`.
    Short,
    /// Up to `zz999`.
    Long,
}

struct Patterns {
    any_square: Regex,
    any_move: Regex,
    /// A text that is a move and no more.
    bare_move: Regex,
}

/// The move that a reply gives as its answer, as in `b2-d2`.
///
/// So `a1-a2 loses. **Answer:** B2 to D2` gives `b2-d2`, and `I would never play b2-d2` gives nothing.
pub(super) fn read_move(reply: &str, squares: Squares) -> Option<String> {
    let patterns = match squares {
        Squares::Short => &*SHORT,
        Squares::Long => &*LONG,
    };
    let reply = to_narrow(reply).to_lowercase().replace(r"\boxed", r"\boxed ");
    // What a model thinks aloud is not its reply.
    let spoken = reply.rsplit("</think>").next()?;
    if spoken.contains("<think>") {
        return None;
    }
    let plain = MARKUP.replace_all(spoken, "");
    let lines: Vec<&str> = plain.lines().map(str::trim).filter(|line| !line.is_empty()).collect();

    let Some(labelled) = lines.iter().rposition(|line| LABEL.is_match(line)) else {
        return match lines[..] {
            [only_line] => patterns.bare_move(only_line),
            _ => None,
        };
    };
    let after_label = LABEL.replace(lines[labelled], "");
    let mut later_lines = lines[labelled + 1..].iter();
    let answer = match after_label.trim() {
        "" => patterns.bare_move(later_lines.next()?)?,
        text => patterns.bare_move(text)?,
    };
    // Another move further down may be a correction, or only a comment.
    for line in later_lines {
        for found in patterns.any_move.find_iter(line) {
            if patterns.move_name(found.as_str()).as_ref() != Some(&answer) {
                return None;
            }
        }
    }
    Some(answer)
}

impl Patterns {
    fn new(square: &str) -> Self {
        let path = format!("{square}({LINK}{square})+");
        Self {
            any_square: pattern(square),
            any_move: pattern(&format!(r"\b{path}\b")),
            bare_move: pattern(&format!(r"^(i play |\\boxed *)?{path}へ?[.!]?$")),
        }
    }

    fn bare_move(&self, text: &str) -> Option<String> {
        if self.bare_move.is_match(text) { self.move_name(text) } else { None }
    }

    /// The move through the squares that `text` names. It may list those on its way, as in
    /// `b2-c2-d2`, if they run one way along a line.
    fn move_name(&self, text: &str) -> Option<String> {
        let squares = self.any_square.find_iter(text);
        let path: Vec<Place> =
            squares.map(|square| letters::place_named(square.as_str())).collect::<Option<_>>()?;
        let &from = path.first()?;
        if path.len() > 2 {
            let is_in_line = |axis: usize| path.iter().all(|place| place[axis] == from[axis]);
            let is_one_way = path.is_sorted() || path.iter().rev().is_sorted();
            if !(is_in_line(0) || is_in_line(1)) || !is_one_way {
                return None;
            }
        }
        Some(move_name([from, *path.last()?]))
    }
}

#[cfg(test)]
mod tests {
    use super::{Squares, read_move};

    #[test]
    fn a_bare_move_or_an_answer_line_is_read() {
        for reply in [
            "b2-d2",
            " B2 - D2.",
            "b2d2",
            "b2 d2",
            "b2 to d2",
            "ｂ２－ｄ２",
            "b2→d2",
            "b2 -> d2",
            "b2–d2",
            "b2からd2へ",
            "b2-c2-d2",
            "**b2**-**d2**",
            "I play b2-d2.",
            "```\nb2-d2\n```",
            "a1-a2 loses to c1-c3.\n\n**Answer:** `b2-d2`",
            "ANSWER: a1-a2\nNo, wait.\nANSWER: b2-d2",
            "a1-a2 fails, so\n$\\boxed{\\text{b2} \\to \\text{d2}}$",
            "The final answer is $\\boxed{b2-d2}$.",
            "Not a1-a2.\n## Final answer\n\nb2-d2",
            "<think>ANSWER: a1-a2</think>b2-d2",
            "<answer>b2-d2</answer>",
            "ANSWER: b2 → c2 → d2",
            "ANSWER: b2-d2\n\nAfter b2-d2 the sum is zero.",
        ] {
            assert_eq!(read_move(reply, Squares::Short).as_deref(), Some("b2-d2"), "{reply}");
        }
    }

    #[test]
    fn anything_else_is_unreadable() {
        for reply in [
            "",
            "I resign",
            "b2",
            "ab2-d2",
            "b2-d2?",
            "~~b2-d2~~",
            "b2-d2-d4",
            "b2-d2-c2",
            "b2-d2 or a1-a2",
            "Tokens: b2, d2",
            "I would never play b2-d2",
            "b2-d2 is a blunder",
            "This move loses:\n\nb2-d2",
            "If I play b2-d2, Right wins.",
            "ANSWER: anything but b2-d2",
            "ANSWER: not b2-d2",
            "ANSWER: b2-d2 loses",
            "ANSWER: b2-d2 or a1-a2",
            "Wrong answer: b2-d2",
            "I play b2-d2.\nANSWER: none",
            "ANSWER: b2-d2\nWait, that loses. I play a1-a2.",
            "<think>\nANSWER: b2-d2\nor is it",
        ] {
            assert_eq!(read_move(reply, Squares::Short), None, "{reply}");
        }
    }
}
