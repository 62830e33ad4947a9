//! A game value that belongs to no session.

use std::cmp::Ordering;
use std::sync::Arc;

use hissho_job::Stop;
use hissho_values::{Calculator, Dyadic, Object, Outcome, Player, Portable, Store};

use super::notation::Notation;
use crate::error::{Error, Result};
use crate::job::Job;

/// A value in a store, where the arithmetic is done.
pub(crate) type Handle = hissho_values::Value;

/// The canonical value of a short game. Equal games are equal here and hash alike. A clone is cheap.
///
/// ```
/// use hissho::cgt::{Outcome, Value};
///
/// let switch: Value = "{1|0}".parse()?;
/// assert_eq!(&switch + &switch, Value::from(1));
/// assert_eq!((-&switch).to_string(), "{0|-1}");
///
/// // The order is partial: the switch is confused with 0, and less than 2.
/// assert_eq!(switch.partial_cmp(&Value::from(0)), None);
/// assert!(switch < Value::from(2));
/// assert_eq!(switch.outcome(), Outcome::Next);
/// # Ok::<(), hissho::Error>(())
/// ```
///
/// The operators keep to no limit, and panic where an integer would: if a number in the result is out
/// of range. The methods that take a [`Job`] keep to its limits, and fail instead.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Value {
    form: Arc<Portable>,
    outcome: Outcome,
    ratio: Option<(i128, u64)>,
    nimber: Option<u32>,
}

/// How the stops of a game change as every move is taxed by a rising temperature.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Thermograph {
    /// The number at which the stops meet: the average worth of many copies.
    pub mean: Value,
    /// The tax at which neither player wants to move; below 0 for a number.
    pub temperature: Value,
    /// The corners of Left's wall, from temperature 0 up to where it joins the mast.
    pub left_wall: Vec<Corner>,
    /// The corners of Right's wall, in the same order.
    pub right_wall: Vec<Corner>,
}

/// A point at which a wall of a [`Thermograph`] bends. Both its fields are numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Corner {
    /// The stop at that temperature.
    pub stop: Value,
    /// The tax on each move.
    pub temperature: Value,
}

/// Runs `work` in a store of its own, so that a stopped or wasteful calculation leaves nothing behind.
pub(crate) fn calculate<T>(
    job: &Job,
    work: impl FnOnce(&mut Calculator<'_>) -> Result<T>,
) -> Result<T> {
    let store = Store::new(&job.engine)?;
    work(&mut Calculator::new(&store, &job.engine))
}

impl Value {
    /// Copies a value out of its store.
    pub(crate) fn export(handle: Handle, calculator: &mut Calculator<'_>) -> Result<Self> {
        let store = calculator.store();
        let ratio = store.to_number(handle).map(|number| {
            let (numerator, exponent) = number.parts();
            (numerator, 1 << exponent)
        });
        let mut nimber = None;
        if store.is_nimber(handle) {
            // A Nim heap is born on the day of its size.
            nimber = calculator.birthday(handle)?.try_into().ok();
        }
        let form = Arc::new(calculator.export(handle)?);
        Ok(Self { form, outcome: store.outcome(handle), ratio, nimber })
    }

    pub(crate) fn form(&self) -> &Portable {
        &self.form
    }

    pub(crate) fn import(&self, calculator: &mut Calculator<'_>) -> Result<Handle> {
        Ok(calculator.import(&self.form)?)
    }

    fn export_number(number: Dyadic, calculator: &mut Calculator<'_>) -> Result<Self> {
        Self::export(calculator.store().number(number)?, calculator)
    }

    /// Runs `work` on this value in a new store.
    pub(crate) fn inspect<T>(
        &self,
        job: &Job,
        work: impl FnOnce(Handle, &mut Calculator<'_>) -> Result<T>,
    ) -> Result<T> {
        calculate(job, |calculator| work(self.import(calculator)?, calculator))
    }

    /// The value that `work` makes of this one and `other`.
    fn combine(
        &self,
        other: &Self,
        job: &Job,
        work: impl FnOnce(&mut Calculator<'_>, Handle, Handle) -> std::result::Result<Handle, Stop>,
    ) -> Result<Self> {
        self.inspect(job, |one, calculator| {
            let other = other.import(calculator)?;
            Self::export(work(calculator, one, other)?, calculator)
        })
    }

    /// The game in which Left may move to any of `left`, and Right to any of `right`.
    ///
    /// ```
    /// use hissho::{Job, cgt::Value};
    ///
    /// let up = Value::from_options(&[0.into()], &["*".parse()?], &Job::default())?;
    /// assert_eq!(up.to_string(), "^");
    /// # Ok::<(), hissho::Error>(())
    /// ```
    pub fn from_options(left: &[Self], right: &[Self], job: &Job) -> Result<Self> {
        calculate(job, |calculator| {
            let mut import = |side: &[Self]| -> Result<hissho_values::Options> {
                side.iter().map(|option| option.import(calculator)).collect()
            };
            let options = [import(left)?, import(right)?];
            Self::export(calculator.game(options)?, calculator)
        })
    }

    pub(crate) fn from_integer(integer: i32) -> Result<Self> {
        let number = Dyadic::new(integer.into(), 0)?;
        calculate(&Job::unlimited(), |calculator| Self::export_number(number, calculator))
    }

    /// Who wins.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The numerator and the denominator of the number that it equals, if it is one.
    pub fn to_ratio(&self) -> Option<(i128, u64)> {
        self.ratio
    }

    /// The size of the Nim heap that it equals, if it equals one.
    pub fn to_nimber(&self) -> Option<u32> {
        self.nimber
    }

    /// The sum, in which a player moves in either game.
    pub fn try_add(&self, other: &Self, job: &Job) -> Result<Self> {
        self.combine(other, job, |calculator, one, other| calculator.add(one, other))
    }

    /// The sum with the negative of `other`.
    pub fn try_sub(&self, other: &Self, job: &Job) -> Result<Self> {
        self.combine(other, job, |calculator, one, other| calculator.subtract(one, other))
    }

    /// The sum of so many copies. With -1 it is the negative, in which the players change places.
    pub fn try_mul(&self, times: i64, job: &Job) -> Result<Self> {
        self.inspect(job, |value, calculator| {
            Self::export(calculator.multiply(times, value)?, calculator)
        })
    }

    /// Which is better for Left. `None` if they are confused: whoever starts wins their difference.
    pub fn try_cmp(&self, other: &Self, job: &Job) -> Result<Option<Ordering>> {
        self.inspect(job, |one, calculator| {
            let other = other.import(calculator)?;
            Ok(calculator.compare(one, other)?)
        })
    }

    /// The options of `player` in canonical form, in the order in which they are printed.
    pub fn options(&self, player: Player, job: &Job) -> Result<Vec<Self>> {
        self.inspect(job, |value, calculator| {
            let mut options = calculator.store().options_of(value, player)?;
            calculator.sort_for_printing(&mut options)?;
            options.into_iter().map(|option| Self::export(option, calculator)).collect()
        })
    }

    /// The number that best play reaches when `player` starts.
    pub fn stop(&self, player: Player, job: &Job) -> Result<Self> {
        self.inspect(job, |value, calculator| {
            Self::export_number(calculator.store().stop(value, player), calculator)
        })
    }

    /// The mean, the temperature and the walls.
    ///
    /// ```
    /// let switch: hissho::cgt::Value = "{2|-1}".parse()?;
    /// let graph = switch.thermograph(&hissho::Job::default())?;
    /// assert_eq!(graph.temperature.to_ratio(), Some((3, 2)));
    /// # Ok::<(), hissho::Error>(())
    /// ```
    pub fn thermograph(&self, job: &Job) -> Result<Thermograph> {
        self.inspect(job, |value, calculator| {
            let graph = calculator.thermograph(value)?;
            let mut wall = |player: Player| -> Result<Vec<Corner>> {
                let mut corners = Vec::new();
                for (stop, temperature) in graph.wall(player) {
                    corners.push(Corner {
                        stop: Self::export_number(stop, calculator)?,
                        temperature: Self::export_number(temperature, calculator)?,
                    });
                }
                Ok(corners)
            };
            Ok(Thermograph {
                left_wall: wall(Player::Left)?,
                right_wall: wall(Player::Right)?,
                mean: Self::export_number(graph.mean, calculator)?,
                temperature: Self::export_number(graph.temperature, calculator)?,
            })
        })
    }

    /// The height of the canonical form.
    pub fn birthday(&self, job: &Job) -> Result<u128> {
        self.inspect(job, |value, calculator| Ok(calculator.birthday(value)?.unsigned_abs()))
    }

    /// How many ups it is worth, if it has an atomic weight, as every all-small game does.
    pub fn atomic_weight(&self, job: &Job) -> Result<Option<Self>> {
        self.inspect(job, |value, calculator| {
            let weight = calculator.atomic_weight(value)?;
            weight.map(|weight| Self::export(weight, calculator)).transpose()
        })
    }

    /// The game with each move taxed by a number above -1.
    pub fn cool(&self, tax: &Self, job: &Job) -> Result<Self> {
        self.inspect(job, |value, calculator| {
            let tax = tax.import(calculator)?;
            match calculator.store().to_number(tax) {
                Some(tax) if tax > -Dyadic::ONE => {
                    Self::export(calculator.cool(value, tax)?, calculator)
                }
                _ => Err(Error::input("a game is cooled by a number above -1")),
            }
        })
    }

    /// The game with each move rewarded by another.
    pub fn heat(&self, reward: &Self, job: &Job) -> Result<Self> {
        self.combine(reward, job, |calculator, value, reward| calculator.heat(value, reward))
    }

    /// The simplest game that is infinitesimally close to it.
    pub fn reduced(&self, job: &Job) -> Result<Self> {
        self.inspect(job, |value, calculator| Self::export(calculator.reduced(value)?, calculator))
    }

    /// The usual notation, which may be far longer than the value is large.
    pub fn notation(&self, job: &Job) -> Result<Notation> {
        self.inspect(job, |value, calculator| {
            Ok(Notation::of_object(&Object::Game(value), calculator)?)
        })
    }

    /// An expression for it that spells each subposition only once, and so suits storage.
    pub fn to_expression(&self, job: &Job) -> Result<String> {
        calculate(job, |calculator| Ok(calculator.statements(&self.form)?))
    }
}
