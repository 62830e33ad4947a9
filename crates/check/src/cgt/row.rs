//! Reading one row of a proof. `docs/formats.md` has the grammar.

use super::context::Context;
use super::grid::{Grid, NO_SQUARE};
use super::player::{Play, Player};
use super::rulesets::Ruleset;
use super::term::{Term, Turn};
use crate::refusal::{Refusal, require};

pub(super) enum Row {
    Game { left: Vec<Term>, right: Vec<Term> },
    Claim { turn: Turn, terms: Vec<Term>, reason: Reason },
    Value(ValueRow),
}

/// A position's value, with the numbers of the four claims that it rests on.
pub(super) struct ValueRow {
    pub(super) board: Grid,
    /// An integer or a written game.
    pub(super) value: Term,
    pub(super) at_least: usize,
    pub(super) at_most: usize,
    /// The claims that say who wins the value.
    pub(super) left_starts: usize,
    pub(super) right_starts: usize,
}

/// The numbers of some claims, from 1; at least one.
pub(super) type Total = Vec<usize>;

/// Why Left wins a sum.
pub(super) enum Reason {
    Plain,
    /// The sum equals this total.
    Total(Total),
    /// The sums after the moves are plain, or equal some of these totals.
    Moves(Vec<Total>),
}

impl Row {
    pub(super) fn read(text: &str, context: &Context<'_>) -> Result<Self, Refusal> {
        let words: Vec<&str> = text.split_whitespace().collect();
        match words[..] {
            ["game", ref options @ ..] => read_game(options, context),
            ["first", ref rest @ ..] => read_claim(Turn::First, rest, context),
            ["second", ref rest @ ..] => read_claim(Turn::Second, rest, context),
            ["value", ref rest @ ..] => read_value(rest, context),
            _ => {
                Err(Refusal::Wrong("a row starts with `game`, `first`, `second` or `value`".into()))
            }
        }
    }
}

/// Reads a whole board, which lacks no square.
pub(super) fn read_board(text: &str, ruleset: &dyn Ruleset) -> Result<Grid, Refusal> {
    match ruleset.read(text) {
        Some(grid) if !text.as_bytes().contains(&NO_SQUARE) => Ok(grid),
        _ => Err(Refusal::Wrong(format!("`{text}` is not a position of {}", ruleset.name()))),
    }
}

fn read_value(words: &[&str], context: &Context<'_>) -> Result<Row, Refusal> {
    require!(context.play == Play::Normal, "misère play has no values");
    let malformed = || {
        Refusal::Wrong("a `value` row has a board, a game or integer, `=` and four claims".into())
    };
    let [board, value, "=", ref numbers @ ..] = *words else { return Err(malformed()) };
    let board = read_board(board, context.ruleset)?;
    let Some(value @ (Term::Integer(_) | Term::Game(_))) = read_term(value, context) else {
        return Err(malformed());
    };
    let [at_least, at_most, left_starts, right_starts] = read_total(numbers)?[..] else {
        return Err(malformed());
    };
    Ok(Row::Value(ValueRow { board, value, at_least, at_most, left_starts, right_starts }))
}

fn read_game(words: &[&str], context: &Context<'_>) -> Result<Row, Refusal> {
    require!(context.play == Play::Normal, "misère play has no games or integers");
    let sides: Vec<&[&str]> = words.split(|&word| word == "|").collect();
    let [left, right] = sides[..] else {
        return Err(Refusal::Wrong("a game has one `|`".into()));
    };
    let left = read_terms(left, context)?;
    let right = read_terms(right, context)?;
    let is_position = |term: &Term| matches!(term, Term::Position { .. });
    require!(!left.iter().chain(&right).any(is_position), "a game's options cannot be positions");
    Ok(Row::Game { left, right })
}

fn read_claim(turn: Turn, words: &[&str], context: &Context<'_>) -> Result<Row, Refusal> {
    let count = words.iter().take_while(|&&word| word != "=" && word != ":").count();
    let terms = read_terms(&words[..count], context)?;
    let reason = match words[count..] {
        [] => Reason::Plain,
        ["=", ref total @ ..] => Reason::Total(read_total(total)?),
        [_] => Reason::Moves(Vec::new()),
        [_, ref totals @ ..] => {
            let totals = totals.split(|&word| word == ";").map(read_total);
            Reason::Moves(totals.collect::<Result<_, _>>()?)
        }
    };
    Ok(Row::Claim { turn, terms, reason })
}

fn read_total(words: &[&str]) -> Result<Total, Refusal> {
    require!(!words.is_empty(), "a total has no claims");
    let mut total = Vec::with_capacity(words.len());
    for word in words {
        let Ok(number) = word.parse() else {
            return Err(Refusal::Wrong(format!("`{word}` is not the number of a claim")));
        };
        total.push(number);
    }
    Ok(total)
}

fn read_terms(words: &[&str], context: &Context<'_>) -> Result<Vec<Term>, Refusal> {
    let mut terms = Vec::with_capacity(words.len());
    for word in words {
        let Some(term) = read_term(word, context) else {
            let name = context.ruleset.name();
            return Err(Refusal::Wrong(format!(
                "`{word}` is not a 64-bit integer, an earlier game or a position of {name}"
            )));
        };
        require!(
            context.play == Play::Normal || matches!(term, Term::Position { .. }),
            "misère play has no games or integers"
        );
        terms.push(term);
    }
    Ok(terms)
}

fn read_term(word: &str, context: &Context<'_>) -> Option<Term> {
    match word.split_at_checked(1)? {
        ("n", digits) => Some(Term::Integer(digits.parse::<i64>().ok()?.into())),
        ("g", digits) => {
            let index = digits.parse::<usize>().ok()?.checked_sub(1)?;
            (index < context.games.count()).then_some(Term::Game(index))
        }
        ("+", rows) => {
            Some(Term::Position { grid: context.ruleset.read(rows)?, role: Player::Left })
        }
        ("-", rows) => {
            Some(Term::Position { grid: context.ruleset.read(rows)?, role: Player::Right })
        }
        _ => None,
    }
}
