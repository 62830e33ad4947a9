//! The lines of a proof, and its claims about values alone.

use std::fmt::{Display, Write};

use hashbrown::HashMap;
use hissho_job::{Job, Reservation, Stop};
use hissho_values::{Calculator, Dyadic, Player, Store, Value, with_stack};

use crate::margins::Margins;

/// Takes each line of a proof.
pub(crate) type ProofSink<'s> = &'s mut dyn FnMut(&str) -> Result<(), Stop>;

/// Claims count from 1.
pub(super) type ClaimNumber = u64;

/// When Left moves, in a claim that she wins.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Turn {
    First,
    Second,
}

/// A sum of values. After a move in one of the first two, those are added, which keeps the claims
/// about a sum down to about one for each pair of followers.
type Values = [Value; 3];

pub(super) struct Claims<'a, 's> {
    sink: ProofSink<'s>,
    count: ClaimNumber,
    /// The number of each game that has been written out.
    games: HashMap<Value, usize>,
    about_values: HashMap<(Values, Turn), ClaimNumber>,
    calculator: Calculator<'a>,
    memory: Reservation,
    job: &'a Job,
}

impl<'a, 's> Claims<'a, 's> {
    pub(super) fn new(store: &'a Store, sink: ProofSink<'s>, job: &'a Job) -> Self {
        Self {
            sink,
            count: 0,
            games: HashMap::new(),
            about_values: HashMap::new(),
            calculator: Calculator::new(store, job),
            memory: job.empty_reservation(),
            job,
        }
    }

    /// Each of `terms` has a space before it, and so has the `reason`.
    fn write(&mut self, turn: Turn, terms: &str, reason: &str) -> Result<ClaimNumber, Stop> {
        let word = if turn == Turn::First { "first" } else { "second" };
        (self.sink)(&format!("{word}{terms}{reason}"))?;
        self.count += 1;
        Ok(self.count)
    }

    pub(super) fn plainly(&mut self, turn: Turn, terms: &str) -> Result<ClaimNumber, Stop> {
        self.write(turn, terms, "")
    }

    pub(super) fn by_total(
        &mut self,
        turn: Turn,
        terms: &str,
        total: &[ClaimNumber],
    ) -> Result<ClaimNumber, Stop> {
        self.write(turn, terms, &format!(" ={}", spaced(total)))
    }

    pub(super) fn by_moves(
        &mut self,
        turn: Turn,
        terms: &str,
        totals: &[Vec<ClaimNumber>],
    ) -> Result<ClaimNumber, Stop> {
        let totals: Vec<String> = totals.iter().map(|total| spaced(total)).collect();
        self.write(turn, terms, &format!(" :{}", totals.join(" ;")))
    }

    fn integer(&self, value: Value) -> Option<i64> {
        self.calculator.store().to_integer(value)
    }

    /// A value as a term with a space before it, or nothing for 0.
    pub(super) fn term(&mut self, value: Value) -> Result<String, Stop> {
        if value == Value::ZERO { Ok(String::new()) } else { self.word(value) }
    }

    fn word(&mut self, value: Value) -> Result<String, Stop> {
        if let Some(integer) = self.integer(value) {
            return Ok(format!(" n{integer}"));
        }
        if !self.games.contains_key(&value) {
            let mut sides = [String::new(), String::new()];
            for player in Player::BOTH {
                for option in self.calculator.store().options_of(value, player)? {
                    sides[player] += &with_stack(|| self.word(option))?;
                }
            }
            (self.sink)(&format!("game{}", sides.join(" |")))?;
            self.games.insert(value, self.games.len() + 1);
        }
        Ok(format!(" g{}", self.games[&value]))
    }

    pub(super) fn about_value(&mut self, value: Value, turn: Turn) -> Result<ClaimNumber, Stop> {
        self.claim([value, Value::ZERO, Value::ZERO], turn)
    }

    /// States a position's value, given the claims that it is at least and at most that.
    pub(super) fn value_row(
        &mut self,
        position: &dyn Display,
        value: Value,
        [at_least, at_most]: [ClaimNumber; 2],
    ) -> Result<(), Stop> {
        let negative = self.calculator.negate(value)?;
        let left_starts = self.about_start(value)?;
        let right_starts = self.about_start(negative)?;
        let value = self.word(value)?;
        let claims = spaced(&[at_least, at_most, left_starts, right_starts]);
        (self.sink)(&format!("value {}{value} ={claims}", proof_word(position)))
    }

    /// The claim that says who wins a value if Left starts.
    fn about_start(&mut self, value: Value) -> Result<ClaimNumber, Stop> {
        if self.calculator.store().wins_second(value, Player::Right) {
            let negative = self.calculator.negate(value)?;
            self.about_value(negative, Turn::Second)
        } else {
            self.about_value(value, Turn::First)
        }
    }

    /// Shows the checker Left's margins in a value.
    pub(super) fn margins(&mut self, value: Value, margins: Margins) -> Result<(), Stop> {
        if self.integer(value).is_none() {
            for (margin, turn) in [(margins.first, Turn::First), (margins.second, Turn::Second)] {
                let given = self.calculator.store().number(Dyadic::new((-margin).into(), 0)?)?;
                self.claim([value, Value::ZERO, given], turn)?;
            }
        }
        Ok(())
    }

    /// The claim that two values are at least their sum, unless the checker sees that by itself.
    pub(super) fn addition(&mut self, terms: [Value; 2]) -> Result<Option<ClaimNumber>, Stop> {
        let [one, other] = terms;
        if terms.contains(&Value::ZERO) || terms.iter().all(|&term| self.integer(term).is_some()) {
            return Ok(None);
        }
        let sum = self.calculator.add(one, other)?;
        let negative = self.calculator.negate(sum)?;
        self.claim([one.min(other), one.max(other), negative], Turn::Second).map(Some)
    }

    /// The claim that Left wins a sum of values, which must be so.
    fn claim(&mut self, values: Values, turn: Turn) -> Result<ClaimNumber, Stop> {
        const BYTES_IN_CLAIM: u64 = 128;
        if let Some(&claim) = self.about_values.get(&(values, turn)) {
            return Ok(claim);
        }
        self.job.advance(1)?;
        self.memory.grow(BYTES_IN_CLAIM)?;
        let mut terms = String::new();
        for value in values {
            terms += &self.term(value)?;
        }
        let [one, other, last] = values;
        let cancels = other == Value::ZERO && self.calculator.negate(one)? == last;
        let claim = if cancels || values.iter().all(|&value| self.integer(value).is_some()) {
            self.plainly(turn, &terms)?
        } else {
            let totals = with_stack(|| self.totals(values, turn))?;
            self.by_moves(turn, &terms, &totals)?
        };
        self.about_values.insert((values, turn), claim);
        Ok(claim)
    }

    /// The totals for every move of Right, or for one winning move of Left.
    fn totals(&mut self, values: Values, turn: Turn) -> Result<Vec<Vec<ClaimNumber>>, Stop> {
        let mover = if turn == Turn::First { Player::Left } else { Player::Right };
        let mut totals = Vec::new();
        for place in 0..values.len() {
            for option in self.calculator.store().options_of(values[place], mover)? {
                let mut next = values;
                next[place] = option;
                if turn == Turn::Second {
                    totals.push(self.total_after_move(next, place, Turn::First)?);
                } else if self.is_at_least_zero(next)? {
                    return Ok(vec![self.total_after_move(next, place, Turn::Second)?]);
                }
            }
        }
        Ok(totals)
    }

    fn is_at_least_zero(&mut self, [one, other, last]: Values) -> Result<bool, Stop> {
        let sum = self.calculator.add(one, other)?;
        let negative = self.calculator.negate(last)?;
        self.calculator.at_most(negative, sum)
    }

    fn total_after_move(
        &mut self,
        next: Values,
        moved: usize,
        turn: Turn,
    ) -> Result<Vec<ClaimNumber>, Stop> {
        let [one, other, last] = next;
        if moved == 2 {
            return Ok(vec![self.claim(next, turn)?]);
        }
        let sum = self.calculator.add(one, other)?;
        let mut total = vec![self.claim([sum, Value::ZERO, last], turn)?];
        total.extend(self.addition([one, other])?);
        Ok(total)
    }
}

/// A position as one word of a proof: commas stand for the spaces between a graph's edges.
pub fn proof_word(position: &dyn Display) -> String {
    position.to_string().replace(' ', ",")
}

fn spaced(total: &[ClaimNumber]) -> String {
    let mut text = String::new();
    for claim in total {
        let _infallible = write!(text, " {claim}");
    }
    text
}
