use hissho_job::Stop;
use hissho_text::{Fault, InputError};
use num_rational::Ratio;

use crate::dyadic::{Dyadic, OUT_OF_RANGE};
use crate::order::Outcome;
use crate::player::Player;
use crate::store::{Store, Value};

/// What an expression can stand for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Object {
    /// A game.
    Game(Value),
    /// A game together with options that need not be canonical, which matters in an ordinal sum.
    Form(Value, [Vec<Value>; 2]),
    /// A number that is no game, as its denominator is no power of two.
    Fraction(Ratio<i128>),
    /// Some games, each once.
    Set(Vec<Value>),
    /// The result of a test.
    Truth(bool),
    /// Who wins.
    Outcome(Outcome),
    /// The thermograph of a game.
    Thermograph(Value),
    /// Left or Right.
    Player(Player),
    /// An uptimal expansion, as it is written.
    Expansion(String),
}

pub(super) fn refuse<T>(message: impl Into<String>) -> Result<T, Fault> {
    Err(InputError::new(message).into())
}

impl Object {
    pub(super) fn from_ratio(ratio: Ratio<i128>, store: &Store) -> Result<Self, Stop> {
        match ratio.denom().cast_unsigned() {
            power if power.is_power_of_two() => {
                Ok(Self::Game(store.number(Dyadic::new(*ratio.numer(), power.ilog2())?)?))
            }
            _ if *ratio.numer() == i128::MIN => Err(OUT_OF_RANGE),
            _ => Ok(Self::Fraction(ratio)),
        }
    }

    /// The game that it is, or why it is none.
    pub fn game(&self) -> Result<Value, Fault> {
        match *self {
            Self::Game(value) | Self::Form(value, _) => Ok(value),
            Self::Fraction(ratio) => refuse(format!(
                "{ratio} is not dyadic: in a game, a denominator must be a power of two"
            )),
            Self::Set(_) => {
                refuse("expected a game, but this is a set; a game has a `|`, as in `{1|0}`")
            }
            Self::Truth(_) => refuse("expected a game, but this is true or false"),
            Self::Outcome(_) => refuse("expected a game, but this is an outcome"),
            Self::Thermograph(_) => refuse("expected a game, but this is a thermograph"),
            Self::Player(_) => refuse("expected a game, but this is a player"),
            Self::Expansion(_) => refuse("expected a game, but this is an uptimal expansion"),
        }
    }

    /// What a name stands for, unless it is a variable.
    pub(super) fn constant(name: &str) -> Option<Self> {
        match name {
            "Left" | "left" => Some(Self::Player(Player::Left)),
            "Right" | "right" => Some(Self::Player(Player::Right)),
            "true" => Some(Self::Truth(true)),
            "false" => Some(Self::Truth(false)),
            _ => None,
        }
    }

    pub(super) fn player(&self) -> Result<Player, Fault> {
        match *self {
            Self::Player(player) => Ok(player),
            _ => refuse("expected a player: `Left` or `Right`"),
        }
    }

    /// A set stands for its members.
    pub(super) fn games(&self) -> Result<Vec<Value>, Fault> {
        if let Self::Set(members) = self { Ok(members.clone()) } else { Ok(vec![self.game()?]) }
    }

    pub(super) fn options(&self, store: &Store) -> Result<[Vec<Value>; 2], Fault> {
        if let Self::Form(_, options) = self {
            Ok(options.clone())
        } else {
            Ok(store.canonical_options(self.game()?)?)
        }
    }

    pub(super) fn ratio(&self, store: &Store) -> Option<Ratio<i128>> {
        match *self {
            Self::Fraction(ratio) => Some(ratio),
            Self::Game(value) | Self::Form(value, _) => store
                .to_number(value)
                .map(Dyadic::parts)
                .map(|(numerator, exponent)| Ratio::new_raw(numerator, 1 << exponent)),
            _ => None,
        }
    }

    pub(super) fn integer(&self, store: &Store) -> Option<i64> {
        self.ratio(store).filter(Ratio::is_integer).map(|ratio| ratio.to_integer() as i64)
    }

    pub(super) fn count(&self, store: &Store, what: &str) -> Result<u64, Fault> {
        match self.integer(store).map(u64::try_from) {
            Some(Ok(count)) => Ok(count),
            _ => refuse(format!("{what} must be a whole number, 0 or more")),
        }
    }
}
