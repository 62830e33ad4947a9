use std::cmp::Ordering;

use hissho_text::Fault;
use num_rational::Ratio;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub, Zero};

use super::code::{Operator, Relation};
use super::object::{Object, refuse};
use crate::calculator::Calculator;
use crate::dyadic::OUT_OF_RANGE;
use crate::player::Player;

/// Any operator but the sum or difference of two games, which the machine keeps as a running sum.
pub(super) fn apply(
    operator: Operator,
    one: &Object,
    other: &Object,
    calculator: &mut Calculator<'_>,
) -> Result<Object, Fault> {
    let store = calculator.store();
    let game = match (operator, one.ratio(store).zip(other.ratio(store))) {
        (Operator::Compare(relation), _) => {
            let order = compare(one, other, relation, calculator)?;
            return Ok(Object::Truth(relation.holds(order)));
        }
        (Operator::OrdinalSum, _) => calculator.ordinal_sum(&one.options(store)?, other.game()?)?,
        (_, Some((one, other))) => {
            return Ok(Object::from_ratio(on_numbers(operator, one, other)?, store)?);
        }
        (Operator::Multiply, _) if let Some(times) = one.integer(store) => {
            calculator.multiply(times, other.game()?)?
        }
        (Operator::Multiply, _) if let Some(times) = other.integer(store) => {
            calculator.multiply(times, one.game()?)?
        }
        (Operator::Multiply, _) => {
            return refuse("a game that is no number can only be multiplied by an integer");
        }
        _ => {
            // What is not even a game has a better message of its own.
            one.game()?;
            other.game()?;
            return refuse("this operator needs two numbers");
        }
    };
    Ok(Object::Game(game))
}

fn on_numbers(
    operator: Operator,
    one: Ratio<i128>,
    other: Ratio<i128>,
) -> Result<Ratio<i128>, Fault> {
    let result = match operator {
        Operator::Divide | Operator::Remainder if other.is_zero() => {
            return refuse("division by zero");
        }
        Operator::Power if !other.is_integer() => return refuse("an exponent must be an integer"),
        Operator::Power if one.is_zero() && other < one => return refuse("division by zero"),
        Operator::Add => one.checked_add(&other),
        Operator::Subtract => one.checked_sub(&other),
        Operator::Multiply => one.checked_mul(&other),
        Operator::Divide => one.checked_div(&other),
        Operator::Remainder => one.checked_div(&other).and_then(|quotient| {
            let floor = Ratio::from(quotient.numer().div_euclid(*quotient.denom()));
            one.checked_sub(&floor.checked_mul(&other)?)
        }),
        Operator::Power => {
            let base = if other < Ratio::zero() { one.recip() } else { one };
            num_traits::checked_pow(base, other.to_integer().unsigned_abs() as usize)
        }
        Operator::OrdinalSum | Operator::Compare(_) => {
            unreachable!("these never act on numbers alone")
        }
    };
    Ok(result.ok_or(OUT_OF_RANGE)?)
}

/// `None` if the two are confused, or are different things that have no order.
fn compare(
    one: &Object,
    other: &Object,
    relation: Relation,
    calculator: &mut Calculator<'_>,
) -> Result<Option<Ordering>, Fault> {
    let store = calculator.store();
    // A fraction is never a stop, so the stops alone place a game against it.
    let against_fraction =
        |game: &Object, fraction: &Ratio<i128>| -> Result<Option<Ordering>, Fault> {
            let value = game.game()?;
            let [left, right] = Player::BOTH.map(|player| {
                let (numerator, exponent) = store.stop(value, player).parts();
                Ratio::new_raw(numerator, 1 << exponent).cmp(fraction)
            });
            Ok((left == right).then_some(left))
        };
    let tests_equality = matches!(relation, Relation::Equal | Relation::NotEqual);
    match (one, other) {
        (Object::Fraction(one), Object::Fraction(other)) => Ok(Some(one.cmp(other))),
        (game, Object::Fraction(fraction)) => against_fraction(game, fraction),
        (Object::Fraction(fraction), game) => {
            Ok(against_fraction(game, fraction)?.map(Ordering::reverse))
        }
        (Object::Set(_), Object::Set(_))
        | (Object::Truth(_), Object::Truth(_))
        | (Object::Outcome(_), Object::Outcome(_))
        | (Object::Player(_), Object::Player(_))
        | (Object::Expansion(_), Object::Expansion(_))
            if tests_equality =>
        {
            Ok((one == other).then_some(Ordering::Equal))
        }
        _ => Ok(calculator.compare(one.game()?, other.game()?)?),
    }
}
