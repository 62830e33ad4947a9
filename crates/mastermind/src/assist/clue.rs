//! A guess that was made and its answer, as a person types them.

use hissho_job::{Job, Stop};
use hissho_text::{InputError, counted, to_narrow};

use crate::game::hints::Hints;
use crate::game::letters::{capitals, same_length, symbols};
use crate::game::score::{Mark, Reply};
use crate::game::{Game, Kind};
use crate::options::Options;

pub(super) struct Clue {
    /// The guess as it is shown.
    pub(super) guess: String,
    /// The guess as answers compare it.
    pub(super) letters: Vec<char>,
    pub(super) reply: Reply,
}

impl Clue {
    /// `1122=1,0` or `crane=BYBBG`. A word need not be in the lists: the real game accepted it.
    pub(super) fn parse(game: &Game, typed: &str) -> Result<Self, InputError> {
        let text = to_narrow(typed);
        let example = match game.0 {
            Kind::Codes(codes, _) if codes.black_only => "GUESS=1 for one black peg",
            Kind::Codes(..) => "GUESS=1,0 for one black peg and no white",
            Kind::Words(_) => "WORD= and then G, Y or B for each letter",
        };
        let fault = |what: &str, part| {
            InputError::new(format!("{what}; write {example}")).at_part(&text, part)
        };
        let (guess, reply) = text
            .rsplit_once('=')
            .ok_or_else(|| fault(&format!("`{text}` has no answer"), &text))?;
        let (guess, letters) = read_guess(game, guess)?;
        let read = match game.0 {
            Kind::Codes(codes, _) if codes.black_only => black_pegs(reply),
            Kind::Codes(..) => pegs(reply),
            Kind::Words(_) => marks(reply),
        };
        let length = game.length();
        let too_many_pegs =
            || fault(&format!("an answer has at most {}", counted(length, "peg", "pegs")), reply);
        match read.ok_or_else(|| fault(&format!("`{reply}` is not an answer"), reply))? {
            Reply::Pegs { black, white } if black + white > length => Err(too_many_pegs()),
            Reply::Black(black) if black > length => Err(too_many_pegs()),
            Reply::Marks(marks) if marks.len() != length => {
                Err(fault(&format!("an answer has {}", counted(length, "mark", "marks")), reply))
            }
            reply => Ok(Self { guess, letters, reply }),
        }
    }

    pub(super) fn text(&self) -> String {
        format!("{}={}", self.guess, self.reply)
    }

    pub(super) fn fits(&self, game: &Game, secret: &[char]) -> bool {
        game.reply(secret, &self.letters) == self.reply
    }
}

/// The text and the letters of a typed guess.
fn read_guess(game: &Game, typed: &str) -> Result<(String, Vec<char>), InputError> {
    match &game.0 {
        Kind::Codes(..) => {
            let guess = game.parse(typed)?;
            Ok((game.text(guess), game.letters(guess)))
        }
        Kind::Words(words) => {
            let spelling = words.alphabet.spelling(typed);
            same_length(&spelling, &words.all[0].spelling)?;
            let letters = words.alphabet.letters(&spelling);
            Ok((spelling, letters))
        }
    }
}

/// `1,2` with black first; `1b 2w` in either order; a letter for each peg, `bww`; or bulls and
/// cows, as `1A2B` or `1B2C`.
fn pegs(typed: &str) -> Option<Reply> {
    let text = typed.trim().to_lowercase().replace("black", "b").replace("white", "w");
    if let Some((black, white)) = text.split_once([',', '/', ' ', '.', ':'])
        && let (Ok(black), Ok(white)) = (black.trim().parse::<u8>(), white.trim().parse::<u8>())
    {
        return Some(Reply::Pegs { black: black.into(), white: white.into() });
    }
    let text = text.replace([',', ' '], "");
    let [black_sign, white_sign] = if text.contains('a') {
        ['a', 'b']
    } else if text.contains('c') {
        ['b', 'c']
    } else {
        ['b', 'w']
    };
    let mut black = 0;
    let mut white = 0;
    for term in text.split_inclusive([black_sign, white_sign]) {
        let number = term.strip_suffix([black_sign, white_sign])?;
        let count: u8 = if number.is_empty() { 1 } else { number.parse().ok()? };
        if term.ends_with(black_sign) {
            black += usize::from(count);
        } else {
            white += usize::from(count);
        }
    }
    (!text.is_empty()).then_some(Reply::Pegs { black, white })
}

/// A number, or an answer of [`pegs`] that has no white one.
fn black_pegs(typed: &str) -> Option<Reply> {
    if let Ok(black) = typed.trim().parse() {
        return Some(Reply::Black(black));
    }
    match pegs(typed)? {
        Reply::Pegs { black, white: 0 } => Some(Reply::Black(black)),
        _ => None,
    }
}

/// A letter, digit or square for each mark. Orange and blue are Wordle's colours of high contrast,
/// and purple is Nerdle's yellow.
fn marks(typed: &str) -> Option<Reply> {
    let mark = |symbol| match symbol {
        'g' | '2' | '🟩' | '🟧' => Some(Mark::Green),
        'y' | '1' | '🟨' | '🟦' | '🟪' => Some(Mark::Yellow),
        'b' | '0' | '.' | '-' | '_' | '⬛' | '⬜' => Some(Mark::Black),
        _ => None,
    };
    let text = symbols(typed).replace('\u{fe0f}', "");
    text.chars().map(mark).collect::<Option<_>>().map(Reply::Marks)
}

/// What hard mode asks of the guess after `clues`, as marks on a `secret` that fits them.
pub(super) fn hints(game: &Game, options: &Options, clues: &[Clue], secret: usize) -> Hints {
    if !options.needs_hints() {
        return Hints::default();
    }
    let played: Vec<&[char]> = clues.iter().map(|clue| &clue.letters[..]).collect();
    Hints::new(&played, &game.letters(secret))
}

/// The secrets that fit all of `clues`, in rising order.
pub(super) fn fitting(game: &Game, clues: &[&Clue], job: &Job) -> Result<Vec<usize>, Stop> {
    let mut secrets = Vec::new();
    for secret in game.secrets() {
        job.check()?;
        let spelling = game.letters(secret);
        if clues.iter().all(|clue| clue.fits(game, &spelling)) {
            secrets.push(secret);
        }
    }
    Ok(secrets)
}

/// Names clues that no secret fits together, and of which none can be left out.
pub(super) fn contradiction(game: &Game, clues: &[Clue], job: &Job) -> Result<InputError, Stop> {
    let mut needed = Vec::from_iter(0..clues.len());
    for left_out in (0..clues.len()).rev() {
        let others = Vec::from_iter(
            needed.iter().filter(|&&index| index != left_out).map(|&index| &clues[index]),
        );
        if fitting(game, &others, job)?.is_empty() {
            needed.retain(|&index| index != left_out);
        }
    }
    let named = Vec::from_iter(
        needed.iter().map(|&index| format!("{} (guess {})", clues[index].text(), index + 1)),
    );
    Ok(InputError::new(match &named[..] {
        [earlier @ .., last] if !earlier.is_empty() => {
            format!(
                "these answers contradict each other, as no secret gives them all: {} and {last}",
                earlier.join(", ")
            )
        }
        _ => format!("no secret gives the answer {}", named.concat()),
    }))
}

/// Names the colours after the letters that `clues` use, if those are all letters and not the game's
/// own. Colours that are not mentioned yet keep digits. Also returns those digits.
pub fn with_letters_of(game: &Game, clues: &[&str]) -> Option<(Game, String)> {
    let Kind::Codes(codes, letters) = &game.0 else { return None };
    let mut used = String::new();
    for clue in clues {
        for letter in capitals(to_narrow(clue).rsplit_once('=')?.0).chars() {
            if !used.contains(letter) {
                used.push(letter);
            }
        }
    }
    let is_named = !codes.alphabet().chars().eq(letters.iter().copied());
    if is_named
        || !used.chars().all(char::is_alphabetic)
        || used.chars().all(|letter| letters.contains(&letter))
    {
        return None;
    }
    let spare = letters.iter().filter(|&&letter| !used.contains(letter));
    let unnamed: String = spare.take(codes.colors.checked_sub(used.chars().count())?).collect();
    Some((game.clone().with_letters(&format!("{used}{unnamed}")).ok()?, unnamed))
}
