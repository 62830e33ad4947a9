//! Finds a value without the values of most options.
//!
//! By the gift horse principle, an option changes nothing unless its player likes it at least as
//! much as the game that the other options make. That is a question of who wins a difference, and a
//! search settles it from a small share of the positions below the option.

use hissho_job::Stop;
use hissho_values::{Calculator, Options, Player, Value, with_stack};
use smallvec::SmallVec;

use super::worker::{Split, Worker};
use super::{Rules, Sign};

const FACTS: usize = 5;
/// A position that is asked about more often is evaluated, which bounds the cost of forgetting facts.
const MOST_SEARCHES: u8 = 16;

/// The latest comparisons of one position, newest first: a player, a value, and whether that
/// player likes the position at least as much.
#[derive(Clone, Copy)]
pub(super) struct Facts {
    values: [Value; FACTS],
    verdicts: [Option<(Player, bool)>; FACTS],
    searches: u8,
}

impl Facts {
    const NONE: Self = Self { values: [Value::ZERO; FACTS], verdicts: [None; FACTS], searches: 0 };

    fn with(mut self, player: Player, value: Value, likes: bool) -> Self {
        self.values.copy_within(..FACTS - 1, 1);
        self.verdicts.copy_within(..FACTS - 1, 1);
        (self.values[0], self.verdicts[0]) = (value, Some((player, likes)));
        self.searches = self.searches.saturating_add(1);
        self
    }

    fn imply(
        &self,
        player: Player,
        value: Value,
        calculator: &mut Calculator<'_>,
    ) -> Result<Option<bool>, Stop> {
        for (&other, &(judge, likes)) in self.values.iter().zip(self.verdicts.iter().flatten()) {
            match (judge == player, likes) {
                (true, true) if calculator.prefers(player, other, value)? => return Ok(Some(true)),
                (true, false) if calculator.prefers(player, value, other)? => {
                    return Ok(Some(false));
                }
                (false, true) if !calculator.prefers(player, other, value)? => {
                    return Ok(Some(false));
                }
                _ => {}
            }
        }
        Ok(None)
    }
}

/// Whether `player` likes the part at this place at least as much as `value`.
#[derive(Clone, Copy)]
struct Question {
    place: usize,
    player: Player,
    value: Value,
}

enum Comparison {
    Settled(bool),
    Open(Question),
}

impl<R: Rules> Worker<'_, R> {
    /// The value of the position whose options are listed from `first` on.
    pub(super) fn value_by_search(&mut self, first: usize) -> Result<Value, Stop> {
        let (mut options, mut untested) = ([Options::new(), Options::new()], Vec::new());
        for index in first..self.options.len() {
            let (player, split) = self.options[index].clone();
            match self.sole_part(&split).filter(|&place| self.known_value(place).is_none()) {
                Some(place) => untested.push((self.doubt(place, player), player, split)),
                None => options[player as usize].push(self.sum(split)?),
            }
        }
        untested.sort_by_key(|&(doubt, ..)| doubt);
        let start = self.pick(untested.len());
        untested.rotate_left(start);
        loop {
            let value = self.calculator.game(options.clone())?;
            let mut needed =
                untested.iter().position(|(_, player, _)| options[*player as usize].is_empty());
            for (index, (_, player, split)) in untested.iter().enumerate() {
                if needed.is_none() && self.likes_option(*player, split, value)? {
                    needed = Some(index);
                }
            }
            let Some(index) = needed else { return Ok(value) };
            let (_, player, split) = untested.remove(index);
            options[player as usize].push(self.sum(split)?);
        }
    }

    /// The parts of a position that splits are small, so they are evaluated and not searched.
    fn sole_part(&self, (parts, _): &Split) -> Option<usize> {
        (parts.len() == 1).then_some(parts.start)
    }

    /// Moves that leave the opponent few replies are tried first.
    fn doubt(&self, place: usize, mover: Player) -> i64 {
        const WEIGHT_OF_REPLY: i64 = 4;
        let (ref part, sign, _) = self.parts[place];
        let mover = if sign == Sign::Plus { mover } else { !mover };
        let mobility = |player| i64::from(self.evaluator.rules.mobility(part, player));
        WEIGHT_OF_REPLY * mobility(!mover) - mobility(mover)
    }

    fn likes_option(&mut self, player: Player, split: &Split, value: Value) -> Result<bool, Stop> {
        match self.compare(player, split, value)? {
            Comparison::Settled(likes) => Ok(likes),
            Comparison::Open(question) => self.search(question),
        }
    }

    #[inline]
    fn compare(&mut self, player: Player, split: &Split, value: Value) -> Result<Comparison, Stop> {
        let Some(place) = self.sole_part(split) else {
            let sum = self.sum(split.clone())?;
            return Ok(Comparison::Settled(self.calculator.prefers(player, sum, value)?));
        };
        let value = self.calculator.add_integer(value, -split.1)?;
        let question = match self.parts[place].1 {
            Sign::Plus => Question { place, player, value },
            Sign::Minus => {
                Question { place, player: !player, value: self.calculator.negate(value)? }
            }
        };
        self.recall(question)
    }

    #[inline]
    fn recall(&mut self, question: Question) -> Result<Comparison, Stop> {
        let Question { place, player, value } = question;
        let known = match self.known_value(place) {
            Some(own) => Some(self.calculator.prefers(player, own, value)?),
            None => self.facts(place).imply(player, value, &mut self.calculator)?,
        };
        Ok(known.map_or(Comparison::Open(question), Comparison::Settled))
    }

    #[inline]
    fn facts(&self, place: usize) -> Facts {
        let (ref part, _, hash) = self.parts[place];
        self.evaluator.facts.get(part, hash).unwrap_or(Facts::NONE)
    }

    fn answer(&mut self, question: Question) -> Result<bool, Stop> {
        match self.recall(question)? {
            Comparison::Settled(likes) => Ok(likes),
            Comparison::Open(question) => self.search(question),
        }
    }

    /// The player likes the part if the opponent has no winning move in the difference.
    fn search(&mut self, question: Question) -> Result<bool, Stop> {
        let Question { place, player, value } = question;
        if self.facts(place).searches >= MOST_SEARCHES {
            let own = self.part_value(place)?;
            return self.calculator.prefers(player, own, value);
        }
        // A move in a number is seldom the one that wins.
        let refuted = with_stack(|| match self.calculator.store().to_number(value) {
            Some(_) => Ok(self.refuted_in_part(question)? || self.refuted_in_value(question)?),
            None => Ok(self.refuted_in_value(question)? || self.refuted_in_part(question)?),
        })?;
        let (facts, (part, _, hash)) = (self.facts(place), self.parts[place].clone());
        self.evaluator.facts.put(part, hash, facts.with(player, value, !refuted), R::heap_bytes);
        Ok(!refuted)
    }

    fn refuted_in_value(
        &mut self,
        Question { place, player, value }: Question,
    ) -> Result<bool, Stop> {
        for value in self.calculator.store().options_of(value, player)? {
            if self.answer(Question { place, player: !player, value })? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn refuted_in_part(
        &mut self,
        Question { place, player, value }: Question,
    ) -> Result<bool, Stop> {
        let (part, first_part, first) =
            (self.parts[place].0.clone(), self.parts.len(), self.options.len());
        self.keep_to_limits(&part, 1)?;
        self.list_options(&part, !player)?;
        let refuted = self.likes_any_option(first, value);
        self.parts.truncate(first_part);
        self.options.truncate(first);
        refuted
    }

    fn likes_any_option(&mut self, first: usize, value: Value) -> Result<bool, Stop> {
        let mut open = SmallVec::<[(i64, Question); 12]>::new();
        for index in first..self.options.len() {
            let (player, split) = self.options[index].clone();
            match self.compare(player, &split, value)? {
                Comparison::Settled(true) => return Ok(true),
                Comparison::Settled(false) => {}
                Comparison::Open(question) => {
                    open.push((self.doubt(question.place, player), question))
                }
            }
        }
        open.sort_by_key(|&(doubt, _)| doubt);
        // Once the likeliest move has failed, all probably will, and threads may share them out.
        if let Some(rest) = open.get_mut(1..) {
            rest.rotate_left(self.pick(rest.len()));
        }
        for (_, question) in open {
            if self.answer(question)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
