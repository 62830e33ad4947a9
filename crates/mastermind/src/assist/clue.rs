//! A guess that was made and its answer, as a person types them.

use hissho_job::{Job, Stop};
use hissho_text::{InputError, counted, to_narrow};

use crate::Game;
use crate::game::score::{Mark, Reply};
use crate::game::words::same_length;
use crate::game::{Kind, capitals, symbols};

pub(super) struct Clue {
    pub(super) guess: Vec<char>,
    pub(super) reply: Reply,
}

impl Clue {
    /// `1122=1,0` or `crane=BYBBG`. A word need not be in the lists: the real game accepted it.
    pub(super) fn parse(game: &Game, typed: &str) -> Result<Self, InputError> {
        let text = to_narrow(typed);
        let example = match game.0 {
            Kind::Codes(..) => "GUESS=1,0 for one black peg and no white",
            Kind::Words(_) => "WORD= and then G, Y or B for each letter",
        };
        let fault = |what: &str, part| {
            InputError::new(format!("{what}; write {example}")).at_part(&text, part)
        };
        let (guess, reply) = text
            .rsplit_once('=')
            .ok_or_else(|| fault(&format!("`{text}` has no answer"), &text))?;
        let (guess, read) = match &game.0 {
            Kind::Codes(..) => (game.spelling(game.parse(guess)?), pegs(reply)),
            Kind::Words(words) => {
                same_length(&symbols(guess), &words.all[0])?;
                (symbols(guess).chars().collect(), marks(reply))
            }
        };
        let length = game.length();
        match read.ok_or_else(|| fault(&format!("`{reply}` is not an answer"), reply))? {
            Reply::Pegs { black, white } if black + white > length => Err(fault(
                &format!("an answer has at most {}", counted(length, "peg", "pegs")),
                reply,
            )),
            Reply::Marks(marks) if marks.len() != length => {
                Err(fault(&format!("an answer has {}", counted(length, "mark", "marks")), reply))
            }
            reply => Ok(Self { guess, reply }),
        }
    }

    pub(super) fn text(&self) -> String {
        format!("{}={}", String::from_iter(&self.guess), self.reply)
    }

    pub(super) fn fits(&self, game: &Game, secret: &[char]) -> bool {
        game.reply(secret, &self.guess) == self.reply
    }
}

/// `1,0` with black first, `1b 0w` in either order, or a letter for each peg: `bww`.
fn pegs(typed: &str) -> Option<Reply> {
    let text = typed.trim().to_lowercase().replace("black", "b").replace("white", "w");
    if let Some((black, white)) = text.split_once([',', '/', ' ', '.', ':'])
        && let (Ok(black), Ok(white)) = (black.trim().parse::<u8>(), white.trim().parse::<u8>())
    {
        return Some(Reply::Pegs { black: black.into(), white: white.into() });
    }
    let (text, mut counts) = (text.replace([',', ' '], ""), [0, 0]);
    for term in text.split_inclusive(['b', 'w']) {
        let number = term.strip_suffix(['b', 'w'])?;
        let count: u8 = if number.is_empty() { 1 } else { number.parse().ok()? };
        counts[usize::from(term.ends_with('w'))] += usize::from(count);
    }
    (!text.is_empty()).then_some(Reply::Pegs { black: counts[0], white: counts[1] })
}

fn marks(typed: &str) -> Option<Reply> {
    let mark = |symbol| match symbol {
        'g' | '🟩' => Some(Mark::Green),
        'y' | '🟨' => Some(Mark::Yellow),
        'b' | '.' | '-' | '_' | '⬛' | '⬜' => Some(Mark::Black),
        _ => None,
    };
    let text = symbols(typed).replace('\u{fe0f}', "");
    text.chars().map(mark).collect::<Option<_>>().map(Reply::Marks)
}

/// The secrets that fit all of `clues`, in rising order.
pub(super) fn fitting(game: &Game, clues: &[&Clue], job: &Job) -> Result<Vec<usize>, Stop> {
    let mut secrets = Vec::new();
    for secret in game.secrets() {
        job.check()?;
        let spelling = game.spelling(secret);
        secrets.extend(clues.iter().all(|clue| clue.fits(game, &spelling)).then_some(secret));
    }
    Ok(secrets)
}

/// Names clues that no secret fits together, and of which none can be left out.
pub(super) fn contradiction(game: &Game, clues: &[Clue], job: &Job) -> Result<InputError, Stop> {
    let mut needed = Vec::from_iter(0..clues.len());
    for doubted in (0..clues.len()).rev() {
        let others = Vec::from_iter(
            needed.iter().filter(|&&index| index != doubted).map(|&index| &clues[index]),
        );
        if fitting(game, &others, job)?.is_empty() {
            needed.retain(|&index| index != doubted);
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
            used.extend((!used.contains(letter)).then_some(letter));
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
