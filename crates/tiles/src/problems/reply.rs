//! The move in a reply, as a person or a language model would write it.

use std::sync::LazyLock;

use hissho_job::text::to_narrow;
use regex_lite::Regex;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is fixed")
}

/// Markdown and LaTeX that may stand anywhere, even inside a move.
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\\(text(bf|tt|rm)?|math(bf|tt|rm))\b|\\[,;! ()\[\]]|[*_`$'\x22{}()\[\]]")
});
static MOVE: LazyLock<Regex> = LazyLock::new(|| {
    let square = "([a-z])([1-9][0-9]?)";
    let way = "(up|down|left|right|north|south|east|west)(wards?)?";
    let word = format!(r"(moves?|slides?|goes|one|two|three|[1-9]|squares?|tiles?|steps?|{way})");
    let link = format!(
        r"-+>?|=>|>|[–—‐‑→⟶⇒➔➜]|\\(?:to|rightarrow)|から|(?:{} )*(?:on|over )?to(?: square)?",
        word.replace('(', "(?:")
    );
    pattern(&format!(r"\b{square} *(?:{link})? *{square}\b"))
});
static ANNOUNCEMENT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\b(answer|final move|my move|winning move|best move) *(:|=|is\b|\n|>)|\bi( will| would|'ll|ll)? (play|choose)\b|\\boxed|答え",
    )
});

/// Each different move in the text.
fn moves(text: &str) -> Vec<String> {
    let mut moves: Vec<String> = MOVE
        .captures_iter(text)
        .map(|parts| format!("{}{}-{}{}", &parts[1], &parts[2], &parts[3], &parts[4]))
        .collect();
    moves.sort();
    moves.dedup();
    moves
}

/// The move that a reply settles on, as in `b2-d2`. `None` if it has none, or several with nothing to
/// tell which is meant.
pub fn read_move(reply: &str) -> Option<String> {
    // A model that repeats itself would otherwise take quadratic time.
    const LONGEST_SENTENCE: usize = 500;
    let reply = to_narrow(reply).to_lowercase();
    // What a model thinks aloud is not its reply.
    let reply = MARKUP.replace_all(reply.rsplit("</think>").next()?, "");
    let only = |text: &str| <[String; 1]>::try_from(moves(text)).ok().map(|[only]| only);
    let announced = ANNOUNCEMENT.find_iter(&reply).filter_map(|words| {
        let rest = reply[words.end()..].trim_start();
        let line = rest[..rest.floor_char_boundary(LONGEST_SENTENCE)].lines().next()?;
        line.split(". ").next().filter(|sentence| MOVE.is_match(sentence))
    });
    if let Some(sentence) = announced.last() {
        return only(sentence);
    }
    let last_line = reply.trim().lines().last()?.trim().trim_end_matches(['.', '!']);
    let stands_alone = MOVE.find(last_line).is_some_and(|found| found.len() == last_line.len());
    only(if stands_alone { last_line } else { &reply })
}

#[test]
fn replies_are_read_but_never_guessed() {
    let readable = [
        "b2-d2",
        " B2 - D2.",
        "b2d2",
        "b2 d2",
        "ｂ２－ｄ２",
        "b2→d2",
        "b2 -> d2",
        "b2–d2",
        "b2からd2へ",
        "Slide the token from b2 to d2.",
        "The token on b2 slides two squares right to d2",
        "**b2**-**d2**",
        "a1-a2 loses to c1-c3.\n\n**Answer:** `b2-d2`",
        "ANSWER: a1-a2\nNo, wait.\nANSWER: b2-d2",
        "a1-a2 fails, so $\\boxed{\\text{b2} \\to \\text{d2}}$",
        "Not a1-a2.\n## Final answer\n\nb2-d2",
        "<think>ANSWER: a1-a2</think>b2-d2",
        "a1-a2 and c1-c2 both lose.\n\nb2-d2",
        "<answer>b2-d2</answer> beats nothing else",
        "The winning move is b2-d2. After a1-a2 I reply c1-c2.",
        "{\"move\": \"b2-d2\"}",
    ];
    for reply in readable {
        assert_eq!(read_move(reply).as_deref(), Some("b2-d2"), "{reply}");
    }
    for reply in [
        "",
        "I resign",
        "b2",
        "b2-d2 or a1-a2",
        "ANSWER: b2-d2 or a1-a2",
        "Tokens: b2, d2",
        "ab2-d2",
    ] {
        assert_eq!(read_move(reply), None, "{reply}");
    }
}
