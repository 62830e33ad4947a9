//! The named functions. `left_stop(G)`, `LeftStop(G)` and `G.LeftStop` are all the same.

use hissho_text::Fault;
use smallvec::smallvec;

use super::object::{Object, refuse};
use super::vocabulary;
use crate::calculator::Calculator;
use crate::dyadic::Dyadic;
use crate::player::Player;
use crate::store::Value;

pub(super) type Applied = Result<Object, Fault>;

pub(super) struct Function {
    /// The name with its parameters.
    pub(super) usage: &'static str,
    help: &'static str,
    pub(super) apply: fn(&mut Calculator<'_>, &[Object]) -> Applied,
}

/// CGSuite's names for functions, where they differ from ours by more than case and underscores.
const ALIASES: &[(&str, &str)] = &[
    ("OutcomeClass", "outcome"),
    ("ReducedCanonicalForm", "reduced"),
    // These differ only among loopy games.
    ("GameValue", "canonical_form"),
    ("IsIdempotent", "is_zero"),
    ("IsPseudonumber", "is_number"),
    ("IsPlumtree", "is_loopfree"),
    ("IsStopper", "is_loopfree"),
    ("IsStopperSided", "is_loopfree"),
];

pub(super) const fn function(
    usage: &'static str,
    help: &'static str,
    apply: fn(&mut Calculator<'_>, &[Object]) -> Applied,
) -> Function {
    Function { usage, help, apply }
}

static FUNCTIONS: &[Function] = &[
    function("outcome(G)", "who wins: L, R, N (next player) or P (previous)", |c, a| {
        Ok(Object::Outcome(c.store.outcome(a[0].game()?)))
    }),
    function("left_stop(G)", "the number reached when Left starts", |c, a| {
        number(c, c.store.stop(a[0].game()?, Player::Left))
    }),
    function("right_stop(G)", "the number reached when Right starts", |c, a| {
        number(c, c.store.stop(a[0].game()?, Player::Right))
    }),
    function("mean(G)", "the average worth of many copies", |c, a| {
        let mean = c.thermograph(a[0].game()?)?.mean;
        number(c, mean)
    }),
    function("temperature(G)", "how urgent it is to move", |c, a| {
        let temperature = c.thermograph(a[0].game()?)?.temperature;
        number(c, temperature)
    }),
    function("thermograph(G)", "the corners of both walls", |_, a| {
        Ok(Object::Thermograph(a[0].game()?))
    }),
    function("cool(G, t)", "G with each move taxed by the number t > -1", cool),
    function("heat(G, T)", "G with each move rewarded by the game T", |c, a| {
        Ok(Object::Game(c.heat(a[0].game()?, a[1].game()?)?))
    }),
    function("overheat(G, S, T)", "G overheated from S to T", |c, a| {
        Ok(Object::Game(c.overheat(a[0].game()?, a[1].game()?, a[2].game()?)?))
    }),
    function("reduced(G)", "the simplest game infinitesimally close to G", |c, a| {
        Ok(Object::Game(c.reduced(a[0].game()?)?))
    }),
    function("atomic_weight(G)", "how many ups an all-small game is worth", atomic_weight),
    function("birthday(G)", "the height of the canonical form", |c, a| {
        let day = c.birthday(a[0].game()?)?;
        number(c, Dyadic::new(day, 0)?)
    }),
    function("incentives(G)", "the greatest gains of any move", |c, a| {
        incentives(c, &a[0], &Player::BOTH)
    }),
    function("left_incentives(G)", "the greatest gains of Left's moves", |c, a| {
        incentives(c, &a[0], &[Player::Left])
    }),
    function("right_incentives(G)", "the greatest gains of Right's moves", |c, a| {
        incentives(c, &a[0], &[Player::Right])
    }),
    function("left_options(G)", "the set of Left's options", |c, a| {
        set(c, a[0].options(c.store)?[Player::Left].clone())
    }),
    function("right_options(G)", "the set of Right's options", |c, a| {
        set(c, a[0].options(c.store)?[Player::Right].clone())
    }),
    function("canonical_form(G)", "G, reduced if it was quoted", |_, a| {
        Ok(Object::Game(a[0].game()?))
    }),
    function("tiny(G)", "{0||0|-G}", |c, a| Ok(Object::Game(tiny(c, a[0].game()?)?))),
    function("miny(G)", "{G|0||0}", |c, a| {
        let negative = tiny(c, a[0].game()?)?;
        Ok(Object::Game(c.negate(negative)?))
    }),
    function("pow(G, n)", "the n-th power of G = {0|H}, as in ^<n>", |c, a| {
        Ok(Object::Game(power_of(c, a[0].game()?, a[1].count(c.store, "a power")?)?))
    }),
    function("pow_to(G, n)", "the sum of the first n powers, as in ^[n]", power_to),
    function("is_number(G)", "whether G equals a number", |c, a| {
        let is_fraction = matches!(a[0], Object::Fraction(_));
        Ok(Object::Truth(is_fraction || c.store.to_number(a[0].game()?).is_some()))
    }),
    function("is_infinitesimal(G)", "whether both stops are 0", |c, a| {
        Ok(Object::Truth(c.store.node(a[0].game()?).stops == [Dyadic::ZERO; 2]))
    }),
    function("is_all_small(G)", "whether neither player can ever move alone", |c, a| {
        Ok(Object::Truth(c.is_all_small(a[0].game()?)?))
    }),
];

impl Function {
    pub(super) fn name(&self) -> &'static str {
        self.usage.split_once('(').map_or(self.usage, |(name, _)| name)
    }

    pub(super) fn arity(&self) -> usize {
        self.usage.split(',').count()
    }
}

fn all() -> impl Iterator<Item = &'static Function> {
    FUNCTIONS.iter().chain(vocabulary::FUNCTIONS)
}

/// Each function as it is called, with what it gives.
pub fn function_help() -> impl Iterator<Item = (&'static str, &'static str)> {
    all().map(|function| (function.usage, function.help))
}

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    all().map(Function::name)
}

pub(super) fn same_name(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|name| {
        name.bytes()
            .filter(|letter| !b"_-".contains(letter))
            .map(|letter| letter.to_ascii_lowercase())
    });
    one.eq(other)
}

pub(super) fn find(name: &str) -> Option<&'static Function> {
    let name =
        ALIASES.iter().find(|(alias, _)| same_name(alias, name)).map_or(name, |&(_, ours)| ours);
    all().find(|function| same_name(function.name(), name))
}

pub(super) fn number(calculator: &Calculator<'_>, number: Dyadic) -> Applied {
    Ok(Object::Game(calculator.store.number(number)?))
}

pub(super) fn set(calculator: &mut Calculator<'_>, mut members: Vec<Value>) -> Applied {
    members.sort_unstable();
    members.dedup();
    calculator.sort_for_printing(&mut members)?;
    Ok(Object::Set(members))
}

fn incentives(calculator: &mut Calculator<'_>, game: &Object, players: &[Player]) -> Applied {
    let gains = calculator.incentives(game.game()?, players)?;
    set(calculator, gains)
}

fn cool(calculator: &mut Calculator<'_>, arguments: &[Object]) -> Applied {
    match calculator.store.to_number(arguments[1].game()?) {
        Some(tax) if tax > -Dyadic::ONE => {
            Ok(Object::Game(calculator.cool(arguments[0].game()?, tax)?))
        }
        _ => refuse("a game is cooled by a number above -1"),
    }
}

fn atomic_weight(calculator: &mut Calculator<'_>, arguments: &[Object]) -> Applied {
    match calculator.atomic_weight(arguments[0].game()?)? {
        Some(weight) => Ok(Object::Game(weight)),
        None => refuse(
            "this game is not all-small, and the atomic weight calculus gives it no atomic weight",
        ),
    }
}

fn tiny(calculator: &mut Calculator<'_>, game: Value) -> Result<Value, Fault> {
    let negative = calculator.negate(game)?;
    let threat = calculator.game([smallvec![Value::ZERO], smallvec![negative]])?;
    Ok(calculator.game([smallvec![Value::ZERO], smallvec![threat]])?)
}

/// The zeroth power is `-H`, so that every power is `{0 | -(the sum of those before)}`.
pub(super) fn power_of(
    calculator: &mut Calculator<'_>,
    base: Value,
    power: u64,
) -> Result<Value, Fault> {
    let [left, right] = calculator.store.canonical_options(base)?;
    let (&[Value::ZERO], &[reply]) = (&left[..], &right[..]) else {
        return refuse("only a game of the form {0|H} has powers");
    };
    let Some(lower) = power.checked_sub(1) else { return Ok(calculator.negate(reply)?) };
    let with = calculator.power_sum(base, power)?;
    let without = calculator.power_sum(base, lower)?;
    Ok(calculator.subtract(with, without)?)
}

fn power_to(calculator: &mut Calculator<'_>, arguments: &[Object]) -> Applied {
    let store = calculator.store;
    let Some(height) = arguments[1].count(store, "a power")?.checked_sub(1) else {
        return Ok(Object::Game(Value::ZERO));
    };
    Ok(Object::Game(calculator.ordinal_sum(
        &arguments[0].options(store)?,
        store.number(Dyadic::new(height.into(), 0)?)?,
    )?))
}
