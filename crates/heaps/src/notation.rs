//! Codes and heaps as people write them.

use std::fmt;
use std::str::FromStr;

use hissho_text::{InputError, grouped, to_narrow};

use crate::code::{Code, Digit, MOST_PARTS};

/// Every heap up to this is a number that JSON holds exactly.
const LARGEST_HEAP: u64 = 1_000_000_000_000_000;
const MOST_TAKEN: usize = 100_000;
/// A digit has a bit for each number of parts.
const RADIX: u32 = 2 << MOST_PARTS;

const NAMED: [(&str, &str); 9] = [
    ("nim", "0.[3]"),
    ("kayles", "0.77"),
    ("dawsons-kayles", "0.07"),
    ("dawsons-chess", "0.137"),
    ("grundy", "4!.0"),
    ("guiles", "0.15"),
    ("laskers-nim", "4.[3]"),
    ("officers", "0.6"),
    ("treblecross", "0.007"),
];

impl FromStr for Code {
    type Err = InputError;

    fn from_str(typed: &str) -> Result<Self, InputError> {
        let text = to_narrow(typed).trim().to_lowercase();
        let text = text.strip_prefix("game.heap.").unwrap_or(&text);
        if text.is_empty() {
            return Err(InputError::new("the code is empty; Kayles, for one, is `0.77`"));
        }
        if text.contains(['.', '·']) {
            return from_digits(&text.replace('·', "."));
        }
        let name_end = text.find(|symbol: char| symbol.is_ascii_digit()).unwrap_or(text.len());
        let (name, members) = text.split_at(name_end);
        match letters_of(name).as_str() {
            "subtraction" => from_set(text, members, false),
            "allbut" => from_set(text, members, true),
            "" if name.starts_with('{') => from_set(text, members, false),
            "" => Err(InputError::new(
                "a code has a point, as in `0.77`, and a subtraction set is written `subtraction:2,3,7`",
            )),
            _ => from_name(text),
        }
    }
}

fn letters_of(name: &str) -> String {
    name.chars().filter(|symbol| symbol.is_alphanumeric()).collect()
}

fn from_name(name: &str) -> Result<Code, InputError> {
    let letters = letters_of(name);
    let letters = letters.strip_suffix("sgame").unwrap_or(&letters);
    match NAMED.into_iter().find(|(known, _)| letters_of(known) == letters) {
        Some((_, digits)) => from_digits(digits),
        None => {
            let shown: String = name.chars().take(40).collect();
            Err(InputError::unknown("heap game", &shown, NAMED.map(|(known, _)| known)))
        }
    }
}

/// The game in which the members of a set may be taken, or with `all_but` every other number.
fn from_set(text: &str, members: &str, all_but: bool) -> Result<Code, InputError> {
    let mut listed = vec![false];
    for word in members.split(|symbol| ",;)]} \n".contains(symbol)).filter(|word| !word.is_empty())
    {
        let Some(take) = word.parse().ok().filter(|take| (1..=MOST_TAKEN).contains(take)) else {
            return Err(bad_member().at_part(text, word));
        };
        listed.resize(listed.len().max(take + 1), false);
        listed[take] = true;
    }
    let has_sign = text[..text.len() - members.len()].ends_with('-');
    if listed.len() == 1 || has_sign {
        return Err(bad_member());
    }
    let mut head = vec![Digit::default()];
    for &is_listed in &listed[1..] {
        head.push(if is_listed == all_but { Digit::default() } else { Digit::SUBTRACT });
    }
    Ok(Code::new(head, if all_but { vec![Digit::SUBTRACT] } else { Vec::new() }))
}

fn bad_member() -> InputError {
    let most = grouped(MOST_TAKEN as u64);
    InputError::new(format!("a subtraction set has whole numbers from 1 to {most}"))
}

fn from_digits(text: &str) -> Result<Code, InputError> {
    let fault = |part: &str, message: &str| InputError::new(message).at_part(text, part);
    let (before, after) = text.split_once('.').unwrap_or((text, ""));
    let (once, repeated) = match after.split_once('[') {
        None => (after, ""),
        Some((once, rest)) => match rest.strip_suffix(']') {
            Some(repeated) if !repeated.is_empty() => (once, repeated),
            _ => return Err(fault(rest, "the digits that repeat end the code, as in `0.3[37]`")),
        },
    };

    let mut head = read_digits(text, before)?;
    let taking_none = head.pop().unwrap_or_default();
    if head.iter().any(|digit| digit.bits != 0) {
        return Err(fault(
            before,
            "Hissho has no moves that add tokens: one digit comes before the point",
        ));
    }
    if taking_none.allows(0) || taking_none.allows(1) {
        return Err(fault(
            before,
            "a move that takes nothing must break the heap, or play never ends",
        ));
    }
    head = vec![taking_none];
    head.extend(read_digits(text, once)?);
    let tail = read_digits(text, repeated)?;
    if head.len() + tail.len() > MOST_TAKEN + 2 {
        let most = grouped(MOST_TAKEN as u64);
        return Err(InputError::new(format!("a code has at most {most} digits after its point")));
    }
    Ok(Code::new(head, tail))
}

/// Reads `part`, which is a slice of `text`.
fn read_digits(text: &str, part: &str) -> Result<Vec<Digit>, InputError> {
    let mut digits: Vec<Digit> = Vec::new();
    for (at, symbol) in part.char_indices() {
        if let Some(bits) = symbol.to_digit(RADIX) {
            digits.push(Digit { bits: bits as u8, unequal: false });
            continue;
        }
        let message = match (symbol, digits.last_mut()) {
            ('!', Some(digit)) => {
                digit.unequal = true;
                continue;
            }
            ('!', None) => "`!` comes after the digit that it is for, as in `4!.0`",
            ('?' | '=' | '{' | '*' | '&', _) => {
                "of CGSuite's generalized digits, Hissho has only 0 to V, each with or without `!`"
            }
            _ => "a digit of a code is 0 to 9 or A to V",
        };
        return Err(InputError::new(message).at_part(text, &part[at..at + symbol.len_utf8()]));
    }
    Ok(digits)
}

impl Code {
    /// The code in digits, however many they are.
    pub fn in_digits(&self) -> String {
        let mut text = String::new();
        push_digits(&mut text, &self.head[..1]);
        text.push('.');
        push_digits(&mut text, &self.head[1..]);
        if !self.tail.is_empty() {
            text.push('[');
            push_digits(&mut text, &self.tail);
            text.push(']');
        } else if self.head.len() == 1 {
            text.push('0');
        }
        text
    }
}

fn push_digits(text: &mut String, digits: &[Digit]) {
    for digit in digits {
        let symbol =
            char::from_digit(digit.bits.into(), RADIX).expect("a digit is below the radix");
        text.push(symbol.to_ascii_uppercase());
        if digit.unequal {
            text.push('!');
        }
    }
}

/// In digits, but for a subtraction set that would take too many to read.
impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const READABLE: usize = 20;
        if self.is_subtraction() && self.most_taken().is_some_and(|most| most > READABLE) {
            let members: Vec<String> =
                self.head_moves().map(|(take, _)| take.to_string()).collect();
            return write!(f, "subtraction:{}", members.join(","));
        }
        f.write_str(&self.in_digits())
    }
}

/// Reads the heaps of a sum, as in `4,5,9` or `4 + 5 + 9`.
pub fn parse_heaps(typed: &str) -> Result<Vec<u64>, InputError> {
    let text = to_narrow(typed);
    let mut heaps = Vec::new();
    for word in text.split([',', '、', '+', ' ', '\n']).filter(|word| !word.is_empty()) {
        let Some(heap) = word.parse().ok().filter(|&heap| heap <= LARGEST_HEAP) else {
            let message = "a heap is a whole number from 0 to 10^15, and a sum is written `4,5,9`";
            return Err(InputError::new(message).at_part(&text, word));
        };
        if word.len() > 1 && word.starts_with('0') {
            let message = "a comma separates heaps, so write a thousand as `1000`";
            return Err(InputError::new(message).at_part(&text, word));
        }
        heaps.push(heap);
    }
    if heaps.is_empty() {
        return Err(InputError::new("give the heaps of the position, as in `4,5,9`"));
    }
    Ok(heaps)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_gives_the_plain_code() {
        for (typed, plain) in [
            (".77", "0.77"),
            (" ０．７７０ ", "0.77"),
            ("·137", "0.137"),
            ("04.30", "4.3"),
            ("0.3f", "0.3F"),
            ("0.3!4!", "0.34!"),
            ("4.00[00]", "4.0"),
            ("0.[37]", "0.[37]"),
            ("Dawson's Kayles", "0.07"),
            ("Grundy's game", "4!.0"),
            ("game.heap.GrundysGame", "4!.0"),
            ("subtraction:7,2,3", "0.0330003"),
            ("Subtraction([2, 3, 7])", "0.0330003"),
            ("{2,3,7}", "0.0330003"),
            ("all-but:2,3,7", "0.3003330[3]"),
            ("{1,1000}", "subtraction:1,1000"),
        ] {
            let code: Code = typed.parse().unwrap();
            assert_eq!(code.to_string(), plain, "{typed}");
            assert_eq!(plain.parse(), Ok(code), "{typed}");
        }
    }

    #[test]
    fn a_bad_code_is_refused_with_its_cause() {
        for (typed, cause) in [
            ("", "empty"),
            ("77", "has a point"),
            ("0,77", "has a point"),
            ("kayels", "did you mean `kayles`"),
            ("0.7z", "0 to 9 or A to V"),
            ("0.7.7", "0 to 9 or A to V"),
            ("2.7", "never ends"),
            ("40.7", "add tokens"),
            ("0.[3", "end the code"),
            ("0.[3]7", "end the code"),
            ("!.7", "comes after"),
            ("8?.0", "generalized"),
            ("{0,3}", "from 1 to"),
            ("{-2,3}", "from 1 to"),
            ("subtraction:1,100001", "from 1 to"),
            ("subtraction", "from 1 to"),
        ] {
            let error = typed.parse::<Code>().unwrap_err();
            assert!(error.message.contains(cause), "{typed}: {error}");
        }
    }

    #[test]
    fn heaps_are_read_or_refused() {
        assert_eq!(parse_heaps("4, 5 + ９ 0"), Ok(vec![4, 5, 9, 0]));
        for typed in ["", "4,-5", "1.5", "1,000", "1000000000000001"] {
            assert!(parse_heaps(typed).is_err(), "{typed}");
        }
    }
}
