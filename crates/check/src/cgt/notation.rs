//! Writes a proved value for a person: numbers and nimbers by name, and any other game in braces.

use hissho_job::{Job, Reservation, Stop};

use super::games::Games;
use super::player::Player;
use super::term::{Integer, Term};

/// Games share options, so a short file can hold one whose text would never end.
const LONGEST_TEXT: usize = 1 << 20;
/// With integers of 64 bits, this keeps every numerator within an [`Integer`].
const LARGEST_DENOMINATOR: Integer = 1 << 60;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Name {
    /// In lowest terms.
    Number { numerator: Integer, denominator: Integer },
    /// Not 0, which is a number.
    Nimber(usize),
}

const ZERO: Name = Name::Number { numerator: 0, denominator: 1 };

enum Token<'a> {
    Term(&'a Term),
    Sign(char),
}

pub(super) struct Notation<'a> {
    games: &'a Games,
    /// For each written game.
    names: Vec<Option<Name>>,
    memory: Reservation,
    job: &'a Job,
}

impl<'a> Notation<'a> {
    pub(super) fn new(games: &'a Games, job: &'a Job) -> Result<Self, Stop> {
        let memory = job.reserve((games.count() * size_of::<Option<Name>>()) as u64)?;
        let mut notation = Self { games, names: Vec::with_capacity(games.count()), memory, job };
        for index in 0..games.count() {
            notation.names.push(notation.recognise(index));
        }
        Ok(notation)
    }

    fn name(&self, term: &Term) -> Option<Name> {
        match *term {
            Term::Integer(numerator) => Some(Name::Number { numerator, denominator: 1 }),
            Term::Game(index) => self.names[index],
            Term::Position { .. } => None,
        }
    }

    fn recognise(&self, index: usize) -> Option<Name> {
        let names_of = |player| -> Option<Vec<Name>> {
            self.games.options(index, player).iter().map(|option| self.name(option)).collect()
        };
        let left = names_of(Player::Left)?;
        let right = names_of(Player::Right)?;
        if !left.is_empty()
            && is_nim_heap(&left)
            && is_nim_heap(&right)
            && left.len() == right.len()
        {
            return Some(Name::Nimber(left.len()));
        }
        match (&left[..], &right[..]) {
            ([below], [above]) => halfway(*below, *above),
            _ => None,
        }
    }

    /// The text of a value or, if that is too long, its name in the file.
    pub(super) fn text(&self, value: &Term) -> Result<String, Stop> {
        let mut text = String::new();
        let mut pending = vec![Token::Term(value)];
        while let Some(token) = pending.pop() {
            self.job.check()?;
            match token {
                Token::Sign(sign) => text.push(sign),
                Token::Term(term) => match (self.name(term), term) {
                    (None, &Term::Game(index)) => {
                        pending.extend(self.braces(index).into_iter().rev())
                    }
                    (name, _) => text += &name.map_or_else(|| term.to_string(), spelled),
                },
            }
            // Each token that is pending adds at least one character.
            if text.len() + pending.len() > LONGEST_TEXT {
                return Ok(value.to_string());
            }
        }
        self.memory.grow(text.capacity() as u64)?;
        Ok(text)
    }

    fn braces(&self, index: usize) -> Vec<Token<'a>> {
        let mut tokens = vec![Token::Sign('{')];
        for player in Player::BOTH {
            for (place, option) in self.games.options(index, player).iter().enumerate() {
                if place > 0 {
                    tokens.push(Token::Sign(','));
                }
                tokens.push(Token::Term(option));
            }
            tokens.push(Token::Sign(player.pick('|', '}')));
        }
        tokens
    }
}

/// Whether n options are 0, *, *2 and so on up to *(n - 1), in any order.
fn is_nim_heap(options: &[Name]) -> bool {
    let heap = |&name: &Name| match name {
        ZERO => Some(0),
        Name::Nimber(heap) => Some(heap),
        Name::Number { .. } => None,
    };
    let mut heaps: Vec<Option<usize>> = options.iter().map(heap).collect();
    heaps.sort_unstable();
    heaps.into_iter().eq((0..options.len()).map(Some))
}

/// The game {m/d | (m + 1)/d}, where d is a power of 2, is the number (2m + 1)/2d.
fn halfway(below: Name, above: Name) -> Option<Name> {
    let Name::Number { numerator: low, denominator: low_denominator } = below else { return None };
    let Name::Number { numerator: high, denominator: high_denominator } = above else {
        return None;
    };
    let common = low_denominator.max(high_denominator);
    let low = low * (common / low_denominator);
    let high = high * (common / high_denominator);
    let is_number = high == low + 1 && common < LARGEST_DENOMINATOR;
    is_number.then_some(Name::Number { numerator: low + high, denominator: 2 * common })
}

fn spelled(name: Name) -> String {
    match name {
        Name::Number { numerator, denominator: 1 } => numerator.to_string(),
        Name::Number { numerator, denominator } => format!("{numerator}/{denominator}"),
        Name::Nimber(1) => "*".to_owned(),
        Name::Nimber(heap) => format!("*{heap}"),
    }
}
