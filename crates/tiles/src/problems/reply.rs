//! The move in a reply.
//!
//! The prompt asks for a line `ANSWER: b2-d2`. A move is read from such a line, or from a reply that is
//! nothing but a move. It is never picked out of a sentence, which might as well reject it.

use std::sync::LazyLock;

use hissho_text::to_narrow;
use regex_lite::Regex;

const SQUARE: &str = "[a-z][1-9][0-9]?";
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
static ANY_SQUARE: LazyLock<Regex> = LazyLock::new(|| pattern(SQUARE));
static ANY_MOVE: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r"\b{SQUARE}({LINK}{SQUARE})+\b")));
/// A text that is a move and no more.
static BARE_MOVE: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r"^(i play |\\boxed *)?{SQUARE}({LINK}{SQUARE})+へ?[.!]?$")));

/// The move that a reply gives as its answer, as in `b2-d2`.
///
/// ```
/// use hissho_tiles::problems::read_move;
///
/// assert_eq!(read_move("a1-a2 loses.\n**Answer:** B2 to D2").as_deref(), Some("b2-d2"));
/// assert_eq!(read_move("I would never play b2-d2"), None);
/// ```
pub fn read_move(reply: &str) -> Option<String> {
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
            [only_line] => bare_move(only_line),
            _ => None,
        };
    };
    let after_label = LABEL.replace(lines[labelled], "");
    let mut later_lines = lines[labelled + 1..].iter();
    let answer = match after_label.trim() {
        "" => bare_move(later_lines.next()?)?,
        text => bare_move(text)?,
    };
    // Another move further down may be a correction, or only a comment.
    for line in later_lines {
        for found in ANY_MOVE.find_iter(line) {
            if move_name(found.as_str()).as_ref() != Some(&answer) {
                return None;
            }
        }
    }
    Some(answer)
}

fn bare_move(text: &str) -> Option<String> {
    if BARE_MOVE.is_match(text) { move_name(text) } else { None }
}

/// The move through the squares that `text` names. It may list those on its way, as in `b2-c2-d2`, if
/// they run one way along a line.
fn move_name(text: &str) -> Option<String> {
    let mut path: Vec<(&str, u8)> = Vec::new();
    for square in ANY_SQUARE.find_iter(text) {
        let (column, row) = square.as_str().split_at(1);
        path.push((column, row.parse().ok()?));
    }
    let &(from_column, from_row) = path.first()?;
    let &(to_column, to_row) = path.last()?;
    if path.len() > 2 {
        let is_straight = path.iter().all(|&(column, _)| column == from_column)
            || path.iter().all(|&(_, row)| row == from_row);
        let is_one_way = path.is_sorted() || path.iter().rev().is_sorted();
        if !is_straight || !is_one_way {
            return None;
        }
    }
    Some(format!("{from_column}{from_row}-{to_column}{to_row}"))
}

#[cfg(test)]
mod tests {
    use super::read_move;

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
            assert_eq!(read_move(reply).as_deref(), Some("b2-d2"), "{reply}");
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
            assert_eq!(read_move(reply), None, "{reply}");
        }
    }
}
