//! Wordle's hard mode: a guess keeps every green in its place, and has each letter at least as often
//! as any earlier answer showed it.
//!
//! Every secret that is left keeps to that as well, so the *hints* can be written as marks on the
//! lowest of them. After `salet=BGBYB` the lowest secret may be `badge`, and its marks are `bgbby`: a
//! guess has `a` second, and an `e` somewhere.
//!
//! A guess that keeps to the hints gets all of them again in its answer. So after such a guess, the
//! hints follow from that guess alone.

use hashbrown::HashMap;
use hissho_job::{Job, Reservation, Stop};

use super::words::Words;
use crate::ids::CodeId;

/// The longest word whose places fit the masks of [`Hints`].
pub(crate) const MOST_HINTED: usize = u16::BITS as usize;

/// The marks on one secret, with a bit for each place. By default nothing is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Hints {
    pub(crate) green: u16,
    /// Of a letter's copies that are not green, the leftmost are taken first.
    pub(crate) yellow: u16,
}

/// One thing that hints ask of a guess.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Need {
    InPlace { letter: char, place: usize },
    AtLeast { letter: char, copies: usize },
}

impl Need {
    fn is_met_by(self, guess: &[char]) -> bool {
        match self {
            Self::InPlace { letter, place } => guess[place] == letter,
            Self::AtLeast { letter, copies } => copies_in(guess, letter) >= copies,
        }
    }
}

fn copies_in(word: &[char], letter: char) -> usize {
    word.iter().filter(|&&other| other == letter).count()
}

impl Hints {
    /// What the answers of `secret` to the `played` guesses have shown.
    pub(crate) fn new(played: &[&[char]], secret: &[char]) -> Self {
        let mut hints = Self::default();
        for (place, &letter) in secret.iter().enumerate() {
            if played.iter().any(|guess| guess[place] == letter) {
                hints.green |= 1 << place;
            }
        }
        for (place, &letter) in secret.iter().enumerate() {
            let has_further_copy =
                |guess: &&[char]| copies_in(guess, letter) > hints.marked(secret, letter);
            if !hints.is_green(place) && played.iter().any(has_further_copy) {
                hints.yellow |= 1 << place;
            }
        }
        hints
    }

    pub(crate) fn is_empty(self) -> bool {
        self == Self::default()
    }

    fn is_green(self, place: usize) -> bool {
        self.green >> place & 1 == 1
    }

    fn is_yellow(self, place: usize) -> bool {
        self.yellow >> place & 1 == 1
    }

    /// How many copies of `letter` in `secret` have a mark.
    fn marked(self, secret: &[char], letter: char) -> usize {
        let is_marked = |place: usize| self.is_green(place) || self.is_yellow(place);
        (0..secret.len()).filter(|&place| secret[place] == letter && is_marked(place)).count()
    }

    fn needs(self, secret: &[char]) -> impl Iterator<Item = Need> {
        secret.iter().take(MOST_HINTED).enumerate().filter_map(move |(place, &letter)| {
            if self.is_green(place) {
                Some(Need::InPlace { letter, place })
            } else if self.is_yellow(place) {
                Some(Need::AtLeast { letter, copies: self.marked(secret, letter) })
            } else {
                None
            }
        })
    }

    /// Whether `guess` keeps to these marks on `secret`.
    pub(crate) fn allow(self, secret: &[char], guess: &[char]) -> bool {
        self.needs(secret).all(|need| need.is_met_by(guess))
    }

    /// A `g`, `y` or `b` for each of `length` places.
    pub(crate) fn text(self, length: usize) -> String {
        let mark = |place| match (self.is_green(place), self.is_yellow(place)) {
            (true, _) => 'g',
            (_, true) => 'y',
            _ => 'b',
        };
        (0..length).map(mark).collect()
    }
}

/// Some guesses, with a bit for each.
pub(crate) struct GuessSet(Vec<u64>);

impl GuessSet {
    pub(crate) fn count(&self) -> usize {
        self.0.iter().map(|bits| bits.count_ones() as usize).sum()
    }

    #[inline]
    pub(crate) fn contains(&self, guess: CodeId) -> bool {
        self.0[usize::from(guess / 64)] >> (guess % 64) & 1 == 1
    }

    /// In rising order.
    pub(crate) fn list(&self) -> Vec<CodeId> {
        let mut guesses = Vec::with_capacity(self.count());
        for (index, mut bits) in self.0.iter().copied().enumerate() {
            while bits != 0 {
                guesses.push(64 * index as CodeId + bits.trailing_zeros() as CodeId);
                bits &= bits - 1;
            }
        }
        guesses
    }
}

/// Finds the guesses that hints allow, without looking at each.
pub(crate) struct HardMode<'a> {
    words: &'a Words,
    /// The guesses that meet each need which a secret can have.
    meeting: HashMap<Need, GuessSet>,
    _memory: Reservation,
}

impl<'a> HardMode<'a> {
    pub(crate) fn new(words: &'a Words, secrets: &[CodeId], job: &Job) -> Result<Self, Stop> {
        let memory = job.empty_reservation();
        let blocks = words.all.len().div_ceil(64);
        let mut meeting = HashMap::new();
        for &secret in secrets {
            for need in needs_met_by(&words.all[usize::from(secret)].letters) {
                if !meeting.contains_key(&need) {
                    memory.grow((8 * blocks + 128) as u64)?;
                    meeting.insert(need, GuessSet(vec![0; blocks]));
                }
            }
        }
        for (guess, word) in words.all.iter().enumerate() {
            for need in needs_met_by(&word.letters) {
                if let Some(guesses) = meeting.get_mut(&need) {
                    guesses.0[guess / 64] |= 1 << (guess % 64);
                }
            }
        }
        Ok(Self { words, meeting, _memory: memory })
    }

    pub(crate) fn length(&self) -> usize {
        self.words.length
    }

    fn letters(&self, word: CodeId) -> &[char] {
        &self.words.all[usize::from(word)].letters
    }

    /// The hints on `secret` after a `guess` that kept to all earlier ones.
    pub(crate) fn hints_after(&self, guess: CodeId, secret: CodeId) -> Hints {
        Hints::new(&[self.letters(guess)], self.letters(secret))
    }

    /// The guesses that keep to `hints` on `secret`; `None` if there are no hints, so that all do.
    pub(crate) fn allowed(&self, hints: Hints, secret: CodeId) -> Option<GuessSet> {
        let mut needs = hints.needs(self.letters(secret));
        let mut allowed = self.meeting[&needs.next()?].0.clone();
        for need in needs {
            for (bits, meeting) in allowed.iter_mut().zip(&self.meeting[&need].0) {
                *bits &= meeting;
            }
        }
        Some(GuessSet(allowed))
    }
}

fn needs_met_by(word: &[char]) -> impl Iterator<Item = Need> {
    word.iter().enumerate().flat_map(|(place, &letter)| {
        let copies = copies_in(&word[..=place], letter);
        [Need::InPlace { letter, place }, Need::AtLeast { letter, copies }]
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::score::{Mark, marks};
    use crate::game::{Game, Kind};

    /// The rule as it is stated, for one earlier guess.
    fn keeps_to(guess: &[char], earlier: &[char], secret: &[char]) -> bool {
        let marks = marks(secret, earlier);
        (0..secret.len()).all(|place| {
            let letter = earlier[place];
            let is_shown =
                |other: &usize| earlier[*other] == letter && marks[*other] != Mark::Black;
            (marks[place] != Mark::Green || guess[place] == letter)
                && copies_in(guess, letter) >= (0..secret.len()).filter(is_shown).count()
        })
    }

    #[test]
    fn hints_and_their_index_allow_just_what_the_rule_does() {
        let codes = Game::new(4, 3, true).unwrap();
        let all = Vec::from_iter(0..codes.guesses() as CodeId);
        let spellings = all.iter().map(|&code| codes.text(code.into())).collect();
        let Kind::Words(words) = Game::of_words(spellings, Vec::new()).unwrap().0 else { panic!() };
        let hard = HardMode::new(&words, &all, &Job::with_threads(1)).unwrap();
        for &secret in &all {
            for &first in &all {
                let held = hard.letters(secret);
                let played = [first, (7 * first + secret) % 81].map(|guess| hard.letters(guess));
                let hints = Hints::new(&played, held);
                let allowed = hard.allowed(hints, secret).map_or(all.clone(), |set| set.list());
                for &guess in &all {
                    let letters = hard.letters(guess);
                    let is_legal = played.iter().all(|earlier| keeps_to(letters, earlier, held));
                    assert_eq!(hints.allow(held, letters), is_legal);
                    assert_eq!(allowed.contains(&guess), is_legal);
                    if is_legal {
                        let after_all = Hints::new(&[played[0], played[1], letters], held);
                        assert_eq!(hard.hints_after(guess, secret), after_all);
                    }
                }
            }
        }
    }
}
