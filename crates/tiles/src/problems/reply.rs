//! The move in a reply, as a person or a language model would write it.

use std::sync::LazyLock;

use hissho_text::to_narrow;
use regex_lite::{Captures, Match, Regex};

/// A model that repeats itself would otherwise take quadratic time.
const LONGEST_SENTENCE: usize = 500;
const SQUARE: &str = "[a-z][1-9][0-9]?";

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is fixed")
}

/// Markdown and LaTeX that may stand anywhere, even inside a move.
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\\(text(bf|tt|rm)?|math(bf|tt|rm))\b|\\[,;! ()\[\]]|[*_`$'\x22{}()\[\]]")
});
static MOVE: LazyLock<Regex> = LazyLock::new(|| {
    let way = "(up|down|left|right|north|south|east|west)(wards?)?";
    let word = format!(r"(moves?|slides?|goes|one|two|three|[1-9]|squares?|tiles?|steps?|{way})");
    let link = format!(
        r"-+>?|=>|>|[–—‐‑→⟶⇒➔➜]|\\(?:to|rightarrow)|から|(?:{} )*(?:on|over )?to(?: square)?",
        word.replace('(', "(?:")
    );
    pattern(&format!(r"\b({SQUARE})( *(?:{link})? *)({SQUARE})\b"))
});
static NEXT_SQUARE: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"^{SQUARE}\b")));
/// Words that give the answer as such.
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\b(answer|final move) *[:=\n>]|\b(the|my|final|correct) (answer|final move) is\b|\\boxed|答え",
    )
});
/// Words that may also tell of a later move of the game.
static CHOICE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\b(answer|(my|winning|best) move) *(:|=|is\b|\n|>)|\bi( will| would|ll)? (play|choose)\b",
    )
});
static ANSWER_LINE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^[ #]*(final )?answer *:"));
static RETRACTION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\b(wait|actually|correction|sorry|oops|on second thought)"));
static CONDITION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\b(if|unless|when|suppose|consider|considering|try|not|cannot|cant|dont)\b")
});
static SEQUEL: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(after|then)\b"));
static REJECTION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^ *(would )?(loses?|fails?|is (losing|illegal|not)|does ?n[o’]?t)\b")
});

/// A move and the text after it. It may list the squares on its way, as in `b2-c2-d2`; `None` if
/// they are not in a line.
fn whole_move<'a>(parts: &Captures<'_>, text: &'a str) -> Option<(String, &'a str)> {
    const LONGEST_PATH: usize = 100;
    let (link, mut path) = (&parts[2], vec![&parts[1], &parts[3]]);
    let mut rest = &text[parts.get(0)?.end()..];
    while let Some(next) = rest.strip_prefix(link).and_then(|after| NEXT_SQUARE.find(after))
        && !link.trim().is_empty()
        && path.len() < LONGEST_PATH
    {
        path.push(next.as_str());
        rest = &rest[link.len() + next.len()..];
    }
    let places =
        Vec::from_iter(path.iter().map(|square| (&square[..1], square[1..].parse::<u8>().ok())));
    let is_straight = places.iter().all(|place| place.0 == places[0].0)
        || places.iter().all(|place| place.1 == places[0].1);
    let is_one_way = places.is_sorted() || places.iter().rev().is_sorted();
    (path.len() == 2 || (is_straight && is_one_way))
        .then(|| (format!("{}-{}", path[0], path[path.len() - 1]), rest))
}

/// The move in a text that has no other.
fn only_move(text: &str) -> Option<String> {
    let (mut only, mut rest) = (None, text);
    while let Some(parts) = MOVE.captures(rest) {
        let name;
        (name, rest) = whole_move(&parts, rest)?;
        if *only.get_or_insert_with(|| name.clone()) != name {
            return None;
        }
    }
    only
}

/// The start of the sentence in which `words` stand.
fn before<'a>(words: &Match<'_>, text: &'a str) -> &'a str {
    let from = text.ceil_char_boundary(words.start().saturating_sub(LONGEST_SENTENCE));
    text[from..words.start()].rsplit(['.', '!', '?', ';', '\n']).next().unwrap_or_default()
}

/// The last sentence in which `cue` announces a move, and the text from there on.
fn announced<'a>(
    cue: &Regex,
    text: &'a str,
    counts: impl Fn(&str) -> bool,
) -> Option<(&'a str, &'a str)> {
    let sentence = |words: Match<'_>| {
        let rest = text[words.end()..].trim_start();
        let line = rest[..rest.floor_char_boundary(LONGEST_SENTENCE)].lines().next()?;
        let sentence = line.split(". ").next().filter(|sentence| MOVE.is_match(sentence))?;
        counts(before(&words, text)).then_some((sentence, rest))
    };
    cue.find_iter(text).filter_map(sentence).last()
}

/// The last move that is chosen, and not in a line of play that is only supposed.
fn chosen(text: &str) -> Option<&str> {
    let is_supposed =
        |start: &str| CONDITION.is_match(start) || (SEQUEL.is_match(start) && MOVE.is_match(start));
    announced(&CHOICE, text, |start| !is_supposed(start)).map(|(sentence, _)| sentence)
}

/// The move that a reply settles on, as in `b2-d2`. `None` if it has none, or several with nothing to
/// tell which is meant.
pub fn read_move(reply: &str) -> Option<String> {
    let reply = to_narrow(reply).to_lowercase().replace(r"\boxed", r"\boxed ");
    // What a model thinks aloud is not its reply.
    let reply = &*MARKUP.replace_all(reply.rsplit("</think>").next()?, "");
    if ANSWER_LINE
        .find_iter(reply)
        .last()
        .is_some_and(|words| !MOVE.is_match(&reply[words.end()..]))
    {
        return None;
    }
    if let Some((sentence, rest)) = announced(&LABEL, reply, |_| true) {
        let corrected = RETRACTION.find(rest).and_then(|words| chosen(&rest[words.end()..]));
        return only_move(corrected.unwrap_or(sentence));
    }
    if let Some(sentence) = chosen(reply) {
        return only_move(sentence);
    }
    let last_line = reply.trim().lines().last()?.trim().trim_end_matches(['.', '!']);
    if MOVE.find(last_line).is_some_and(|found| found.len() == last_line.len()) {
        return only_move(last_line);
    }
    let last = MOVE.find_iter(reply).last()?;
    let is_doubted =
        CONDITION.is_match(before(&last, reply)) || REJECTION.is_match(&reply[last.end()..]);
    only_move(reply).filter(|_| !is_doubted)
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
        "ANSWER: b2-d2\n\nIf I play c5-b5 instead, I lose.",
        "ANSWER: b2-d2\n\nRight's best answer is b2-b1, but I still win.",
        "ANSWER: b2-d2\n\nThen Right moves f3-f2 and I play c5-b5.",
        "ANSWER: a1-a2\nWait, that loses. I play b2-d2.",
        "The winning move is b2-d2. If Right tries a1-a2, I play c1-c2.",
        "I'll play b2-d2. Then Right moves f3-f2 and I play c5-b5.",
        "a1-a2 loses. After some thought, I play b2-d2.",
        "Let me consider b2-d2. It leaves zero, so b2-d2 wins and Right loses.",
        "b2-c2-d2",
        "Answer: $\\boxed{b2-d2}$",
        "ANSWER: b2 → c2 → d2",
        "ANSWER: b2-d2 - e2 stays blue",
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
        "b2-d2-d4",
        "b2-d2-c2",
        "There is no winning move. b2-d2 loses.",
        "If I play b2-d2, Right wins. So I cannot find a win.",
        "Let me consider b2-d2. Then Right could",
        "I play b2-d2.\nANSWER: none",
    ] {
        assert_eq!(read_move(reply), None, "{reply}");
    }
}
