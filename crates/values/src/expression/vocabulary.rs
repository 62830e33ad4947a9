//! The functions that only the calculator has, with the names and meanings of CGSuite. Each speaks
//! of a game's canonical form.

use hissho_text::Fault;

use super::functions::{Applied, Function, function, number, set};
use super::object::{Object, refuse};
use crate::calculator::Calculator;
use crate::dyadic::Dyadic;
use crate::followers::{End, Parity};
use crate::notation::tiny_threat;
use crate::player::Player;
use crate::store::Value;

pub(super) static FUNCTIONS: &[Function] = &[
    function("options(G, player)", "the set of the options of Left or of Right", |c, a| {
        set(c, a[0].options(c.store)?[a[1].player()?].clone())
    }),
    function("stop(G, player)", "the number reached when that player starts", |c, a| {
        number(c, c.store.stop(a[0].game()?, a[1].player()?))
    }),
    function("followers(G)", "the set of games that any moves lead to, with G", |c, a| {
        let followers = c.followers(a[0].game()?)?;
        set(c, followers)
    }),
    function("follower_count(G)", "how many followers there are", |c, a| {
        let count = c.follower_count(a[0].game()?)?;
        number(c, Dyadic::new(count, 0)?)
    }),
    function("stop_count(G)", "the ways to play until a number is reached", |c, a| {
        let count = c.stop_count(a[0].game()?)?;
        number(c, Dyadic::new(count.into(), 0)?)
    }),
    function("companion(G)", "G's image when 0 and * change places", |c, a| {
        Ok(Object::Game(c.companion(a[0].game()?)?))
    }),
    function("freeze(G)", "G cooled by its temperature; a number is left as it is", freeze),
    function("uptimal_expansion(G)", "the multiple of each power of up, as in *.12", expansion),
    function("norton_product(G, U)", "G copies of U, for any game G", |c, a| {
        Ok(Object::Game(c.norton_product(a[0].game()?, a[1].game()?)?))
    }),
    function("conway_product(G, H)", "the product that multiplies numbers and nimbers", conway),
    function("is_zero(G)", "whether the second player wins", |c, a| {
        is_integer_and(c, &a[0], |integer| integer == 0)
    }),
    function("is_integer(G)", "whether G equals an integer", |c, a| {
        is_integer_and(c, &a[0], |_| true)
    }),
    function("is_ordinal(G)", "whether G equals an integer, 0 or more", |c, a| {
        is_integer_and(c, &a[0], |integer| integer >= 0)
    }),
    function("is_nimber(G)", "whether G equals a Nim heap", |c, a| {
        Ok(Object::Truth(c.store.is_nimber(a[0].game()?)))
    }),
    function("is_numberish(G)", "whether both stops are the same", |c, a| {
        let [left, right] = c.store.node(a[0].game()?).stops;
        Ok(Object::Truth(left == right))
    }),
    function("is_number_tiny(G)", "whether G is a number, or one plus a tiny or miny", |c, a| {
        Ok(Object::Truth(is_number_tiny(c, a[0].game()?)?))
    }),
    function("is_uptimal(G)", "whether G has an uptimal expansion", |c, a| {
        Ok(Object::Truth(c.uptimal(a[0].game()?)?.is_some()))
    }),
    function("is_atomic(G)", "whether G has an atomic weight", |c, a| {
        Ok(Object::Truth(c.atomic_weight(a[0].game()?)?.is_some()))
    }),
    function("is_even(G)", "whether play always ends after an even number of moves", |c, a| {
        has_parity(c, &a[0], End::Zero, Parity::Even)
    }),
    function("is_odd(G)", "whether play always ends after an odd number of moves", |c, a| {
        has_parity(c, &a[0], End::Zero, Parity::Odd)
    }),
    function("is_even_tempered(G)", "like is_even, but play ends at any number", |c, a| {
        has_parity(c, &a[0], End::Number, Parity::Even)
    }),
    function("is_odd_tempered(G)", "like is_odd, but play ends at any number", |c, a| {
        has_parity(c, &a[0], End::Number, Parity::Odd)
    }),
    function("is_loopfree(G)", "true, as no other game is covered", |_, a| {
        a[0].game().map(|_| Object::Truth(true))
    }),
];

fn is_integer_and(calculator: &Calculator<'_>, object: &Object, test: fn(i64) -> bool) -> Applied {
    if !matches!(object, Object::Fraction(_)) {
        object.game()?;
    }
    Ok(Object::Truth(object.integer(calculator.store).is_some_and(test)))
}

fn has_parity(calculator: &mut Calculator<'_>, game: &Object, end: End, parity: Parity) -> Applied {
    Ok(Object::Truth(calculator.parity(game.game()?, end)? == Some(parity)))
}

fn is_number_tiny(calculator: &mut Calculator<'_>, value: Value) -> Result<bool, Fault> {
    let node = calculator.store.node(value);
    if node.simple().is_some() {
        return Ok(node.number().is_some());
    }
    Ok(tiny_threat(calculator, value, Player::Left)?.is_some()
        || tiny_threat(calculator, value, Player::Right)?.is_some())
}

fn freeze(calculator: &mut Calculator<'_>, arguments: &[Object]) -> Applied {
    let value = arguments[0].game()?;
    let temperature = calculator.thermograph(value)?.temperature;
    Ok(Object::Game(calculator.cool(value, temperature.max(Dyadic::ZERO))?))
}

fn expansion(calculator: &mut Calculator<'_>, arguments: &[Object]) -> Applied {
    match calculator.uptimal(arguments[0].game()?)? {
        Some(uptimal) => Ok(Object::Expansion(uptimal.to_string())),
        None => refuse("this game is no uptimal: no sum of a number, a nimber and powers of up"),
    }
}

fn conway(calculator: &mut Calculator<'_>, arguments: &[Object]) -> Applied {
    if arguments.iter().any(|factor| matches!(factor, Object::Form(..))) {
        return refuse("this product depends on the forms, and is only taken of canonical ones");
    }
    Ok(Object::Game(calculator.conway_product(arguments[0].game()?, arguments[1].game()?)?))
}
