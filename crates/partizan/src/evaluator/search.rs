//! Finds a value without the values of most options.
//!
//! By the gift horse principle, an option changes nothing unless its player likes it at least as
//! much as the game that the other options make. That is a question of who wins a difference, and a
//! search settles it from a small share of the positions below the option. So:
//!
//! 1. Evaluate one option of each player, and any whose value is cheap. They make a game `G`.
//! 2. Search for another option that its player likes at least as much as `G`.
//! 3. If there is none, the value is `G`. Otherwise evaluate that option, add it to `G`, and go to 2.
//!
//! If Left's first option is worth 2 and Right's 0, then `G = {2|0}`. Another move of Left's matters
//! only if it is at least `{2|0}`, and one good reply by Right shows that it is not.

use hissho_job::Stop;
use hissho_values::{Options, Player, Value, with_stack};
use smallvec::SmallVec;

use super::facts::Facts;
use super::path::{ListedOption, Split};
use super::rules::Sign;
use super::worker::Worker;
use crate::table::Key;

/// A position that is asked about more often is evaluated, which bounds the cost of forgetting facts.
const MOST_SEARCHES: u8 = 16;

/// Whether `player` likes a part at least as much as `value`.
#[derive(Clone, Copy)]
struct Question {
    /// The part's index on the path.
    part: usize,
    player: Player,
    value: Value,
}

enum Comparison {
    Settled(bool),
    Open(Question),
}

/// Something to try, with its place in the move ordering.
#[derive(Clone, Copy)]
struct Candidate<T> {
    cost: i64,
    item: T,
}

fn sort_cheapest_first<T>(candidates: &mut [Candidate<T>]) {
    candidates.sort_by_key(|candidate| candidate.cost);
}

/// The parts of a position that splits are small, so they are evaluated and not searched.
#[inline]
fn sole_part(split: Split) -> Option<usize> {
    let parts = split.parts();
    if parts.len() == 1 { Some(parts.start) } else { None }
}

/// The [`Method`](super::worker::Method) that this module describes.
pub(super) fn value_by_search<P: Key>(
    worker: &mut Worker<'_, P>,
    first: usize,
) -> Result<Value, Stop> {
    let mut values = [Options::new(), Options::new()];
    let mut unevaluated = Vec::new();
    for index in first..worker.path.options.len() {
        let option = worker.path.options[index];
        match sole_part(option.split) {
            Some(part) if worker.known_value(part).is_none() => {
                let cost = worker.rules.move_cost(part, option.player, &mut worker.path)?;
                unevaluated.push(Candidate { cost, item: option });
            }
            _ => values[option.player].push(worker.sum(option.split)?),
        }
    }
    sort_cheapest_first(&mut unevaluated);
    let start = worker.order.start_among(unevaluated.len());
    unevaluated.rotate_left(start);
    loop {
        let value = worker.calculator.game(values.clone())?;
        let Some(index) = worker.option_that_matters(&unevaluated, &values, value)? else {
            return Ok(value);
        };
        let option = unevaluated.remove(index).item;
        values[option.player].push(worker.sum(option.split)?);
    }
}

impl<P: Key> Worker<'_, P> {
    /// The index of a candidate that must be evaluated, given that `values` make the game `value`.
    fn option_that_matters(
        &mut self,
        candidates: &[Candidate<ListedOption>],
        values: &[Options; 2],
        value: Value,
    ) -> Result<Option<usize>, Stop> {
        let is_first =
            |candidate: &Candidate<ListedOption>| values[candidate.item.player].is_empty();
        if let Some(index) = candidates.iter().position(is_first) {
            return Ok(Some(index));
        }
        for (index, candidate) in candidates.iter().enumerate() {
            let comparison = self.compare(candidate.item, value)?;
            if self.settle(comparison)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// Whether an option's player likes it at least as much as `value`, as far as that can be said
    /// without a search.
    #[inline]
    fn compare(&mut self, option: ListedOption, value: Value) -> Result<Comparison, Stop> {
        let ListedOption { player, split } = option;
        let Some(part) = sole_part(split) else {
            let sum = self.sum(split)?;
            return Ok(Comparison::Settled(self.calculator.prefers(player, sum, value)?));
        };
        // The option is the part with its sign, plus an integer. Both move to the other side.
        let value = self.calculator.add_integer(value, -split.integer)?;
        let question = match self.path.parts[part].sign {
            Sign::Plus => Question { part, player, value },
            Sign::Minus => {
                Question { part, player: !player, value: self.calculator.negate(value)? }
            }
        };
        self.look_up(question)
    }

    #[inline]
    fn look_up(&mut self, question: Question) -> Result<Comparison, Stop> {
        let Question { part, player, value } = question;
        let known = match self.known_value(part) {
            Some(own) => Some(self.calculator.prefers(player, own, value)?),
            None => self.facts(part).imply(player, value, &mut self.calculator)?,
        };
        Ok(known.map_or(Comparison::Open(question), Comparison::Settled))
    }

    #[inline]
    fn facts(&self, part: usize) -> Facts {
        let part = &self.path.parts[part];
        self.path.caches.facts.get(&part.position, part.hash).unwrap_or(Facts::NONE)
    }

    #[inline]
    fn settle(&mut self, comparison: Comparison) -> Result<bool, Stop> {
        match comparison {
            Comparison::Settled(likes) => Ok(likes),
            Comparison::Open(question) => self.search(question),
        }
    }

    fn answer(&mut self, question: Question) -> Result<bool, Stop> {
        let comparison = self.look_up(question)?;
        self.settle(comparison)
    }

    /// The player likes the part if the opponent has no winning move in the part minus the value.
    fn search(&mut self, question: Question) -> Result<bool, Stop> {
        let Question { part, player, value } = question;
        if self.facts(part).searches >= MOST_SEARCHES {
            let own = self.part_value(part)?;
            return self.calculator.prefers(player, own, value);
        }
        let is_refuted = with_stack(|| {
            // A move in a number is seldom the one that wins.
            match self.calculator.store().to_number(value) {
                Some(_) => {
                    Ok(self.is_refuted_in_part(question)? || self.is_refuted_in_value(question)?)
                }
                None => {
                    Ok(self.is_refuted_in_value(question)? || self.is_refuted_in_part(question)?)
                }
            }
        })?;
        // The search may have added facts about this same part, so they are read again.
        let mut facts = self.facts(part);
        facts.record(player, value, !is_refuted);
        let part = &self.path.parts[part];
        self.path.caches.facts.put(part.position.clone(), part.hash, facts);
        Ok(!is_refuted)
    }

    /// Whether the opponent wins the difference by a move in the value. There the roles are
    /// exchanged, so the opponent has the player's options.
    fn is_refuted_in_value(&mut self, question: Question) -> Result<bool, Stop> {
        let Question { part, player, value } = question;
        for option in self.calculator.store().options_of(value, player)? {
            if self.answer(Question { part, player: !player, value: option })? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the opponent wins the difference by a move in the part.
    fn is_refuted_in_part(&mut self, question: Question) -> Result<bool, Stop> {
        let position = self.path.parts[question.part].position.clone();
        let mark = self.path.mark();
        self.path.count_position()?;
        self.rules.list_options(&position, !question.player, &mut self.path)?;
        let is_refuted = self.likes_any_option(mark.options, question.value)?;
        self.path.cut_back(mark);
        Ok(is_refuted)
    }

    /// Whether the player of the options from index `first` on likes one at least as much as `value`.
    fn likes_any_option(&mut self, first: usize, value: Value) -> Result<bool, Stop> {
        let mut open = SmallVec::<[Candidate<Question>; 12]>::new();
        for index in first..self.path.options.len() {
            let option = self.path.options[index];
            match self.compare(option, value)? {
                Comparison::Settled(true) => return Ok(true),
                Comparison::Settled(false) => {}
                Comparison::Open(question) => {
                    let cost =
                        self.rules.move_cost(question.part, option.player, &mut self.path)?;
                    open.push(Candidate { cost, item: question });
                }
            }
        }
        sort_cheapest_first(&mut open);
        // Once the likeliest move has failed, all probably will, and threads may share them out.
        if let Some(rest) = open.get_mut(1..) {
            rest.rotate_left(self.order.start_among(rest.len()));
        }
        for candidate in &open {
            if self.answer(candidate.item)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
