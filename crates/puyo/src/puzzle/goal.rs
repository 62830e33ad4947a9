//! What a puzzle asks for, as people type it.

use std::fmt;

use hissho_text::{InputError, to_narrow};

use crate::field::plain::{NUISANCE, color_of};
use crate::game::{Color, letter};

/// The most that the one digit of a URL can say.
const LARGEST_AMOUNT: u8 = 63;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// The longest chain that any pair can set off.
    Longest,
    /// None of these puyos is left.
    Clear(Kind),
    /// One pair sets off a chain of this length, which leaves none of the puyos to clear.
    Chain {
        length: Amount,
        clear: Option<Kind>,
    },
    Count {
        measure: Measure,
        amount: Amount,
        of: Kind,
    },
}

/// The puyos that a goal speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    All,
    Colored,
    Nuisance,
    Color(Color),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Measure {
    /// The colours that vanish in one round.
    Colors,
    /// The puyos that vanish in one round.
    Puyos,
    /// The groups that vanish in one round.
    Groups,
    /// The size of one group that vanishes.
    Connected,
    /// The colours that have vanished since the start.
    TotalColors,
    /// The puyos that have vanished since the start.
    TotalPuyos,
}

/// It is never 0, so no goal with an amount is met until something vanishes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Amount {
    pub(super) number: u8,
    pub(super) or_more: bool,
}

const MEASURES: [(&str, Measure); 6] = [
    ("colors", Measure::Colors),
    ("puyos", Measure::Puyos),
    ("groups", Measure::Groups),
    ("connected", Measure::Connected),
    ("total-colors", Measure::TotalColors),
    ("total-puyos", Measure::TotalPuyos),
];

impl Amount {
    pub(super) fn new(number: u8, or_more: bool) -> Result<Self, InputError> {
        if (1..=LARGEST_AMOUNT).contains(&number) {
            return Ok(Self { number, or_more });
        }
        Err(InputError::new(format!("the number in a goal is from 1 to {LARGEST_AMOUNT}")))
    }

    fn parse(word: &str) -> Result<Self, InputError> {
        let digits = word.strip_suffix('+').unwrap_or(word);
        Self::new(digits.parse().unwrap_or(0), word.ends_with('+'))
    }

    #[inline(always)]
    pub(super) fn is_met_by(self, found: u32) -> bool {
        let wanted = u32::from(self.number);
        found == wanted || (self.or_more && found > wanted)
    }
}

impl Kind {
    fn parse(words: &[&str]) -> Result<Self, InputError> {
        let color = match words {
            [] | ["all"] => return Ok(Self::All),
            ["colored"] => return Ok(Self::Colored),
            ["nuisance"] => return Ok(Self::Nuisance),
            [name @ ("red" | "green" | "blue" | "yellow" | "purple")] => name.chars().next(),
            [word] => word.parse().ok(),
            _ => None,
        };
        match color.map(|symbol| color_of(symbol, true)) {
            Some(Ok(Some(NUISANCE))) => Ok(Self::Nuisance),
            Some(Ok(Some(color))) => Ok(Self::Color(color)),
            _ => Err(InputError::new(format!(
                "`{:.40}` names no puyos: use a colour's letter, `all`, `colored` or `nuisance`",
                words.join(" ")
            ))),
        }
    }
}

impl Goal {
    /// Reads `longest`, `clear:R`, `chain:3+`, `chain:4,clear`, `puyos:12:R` and the like.
    pub(super) fn parse(typed: &str) -> Result<Self, InputError> {
        let text = to_narrow(typed).to_lowercase().replace("colour", "color").replace('_', "-");
        let text = text.replace("all-clear", "clear");
        let is_separator = |symbol: char| symbol.is_whitespace() || ":=,".contains(symbol);
        let words: Vec<&str> = text.split(is_separator).filter(|word| !word.is_empty()).collect();
        match words[..] {
            ["longest"] => Ok(Self::Longest),
            ["clear", ref kind @ ..] => Ok(Self::Clear(Kind::parse(kind)?)),
            ["chain", length] => Ok(Self::Chain { length: Amount::parse(length)?, clear: None }),
            ["chain", length, "clear", ref kind @ ..] => {
                Ok(Self::Chain { length: Amount::parse(length)?, clear: Some(Kind::parse(kind)?) })
            }
            [name, amount, ref kind @ ..]
                if let Some(&(_, measure)) = MEASURES.iter().find(|(known, _)| *known == name) =>
            {
                Self::count(measure, Amount::parse(amount)?, Kind::parse(kind)?)
            }
            _ => Err(InputError::new(format!(
                "`{:.40}` is no goal: use longest, clear, clear:R, chain:3, chain:3+ or chain:3,clear; or, \
                 with a number as in puyos:12, one of {}",
                typed.trim(),
                MEASURES.map(|(name, _)| name).join(", ")
            ))),
        }
    }

    pub(super) fn count(measure: Measure, amount: Amount, of: Kind) -> Result<Self, InputError> {
        match (measure, of) {
            (Measure::Colors | Measure::TotalColors, of) if of != Kind::All => {
                Err(InputError::new("a goal that counts colours counts them all"))
            }
            (Measure::Groups | Measure::Connected, Kind::Nuisance) => {
                Err(InputError::new("nuisance puyos form no groups"))
            }
            _ => Ok(Self::Count { measure, amount, of }),
        }
    }

    /// The puyos that it counts or clears.
    pub(super) fn kind(self) -> Kind {
        match self {
            Self::Clear(kind)
            | Self::Chain { clear: Some(kind), .. }
            | Self::Count { of: kind, .. } => kind,
            Self::Longest | Self::Chain { clear: None, .. } => Kind::All,
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.number, if self.or_more { "+" } else { "" })
    }
}

/// As the end of a goal.
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::All => Ok(()),
            Self::Colored => f.write_str(":colored"),
            Self::Nuisance => f.write_str(":nuisance"),
            Self::Color(color) => write!(f, ":{}", letter(color)),
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Longest => f.write_str("longest"),
            Self::Clear(kind) => write!(f, "clear{kind}"),
            Self::Chain { length, clear: None } => write!(f, "chain:{length}"),
            Self::Chain { length, clear: Some(kind) } => write!(f, "chain:{length},clear{kind}"),
            Self::Count { measure, amount, of } => {
                let named = MEASURES.iter().find(|(_, known)| *known == measure);
                write!(f, "{}:{amount}{of}", named.expect("every measure has a name").0)
            }
        }
    }
}
