//! Making the sum that a move leads to. The position is split, parts that cancel are dropped, and
//! small parts go into the rest as their values.

use hissho_values::{Options, Player, Value, with_stack};

use super::rests::RestId;
use super::worker::{Absorbed, Halt, Move, Part, Sum, Term, Worker};
use crate::arena::Slot;
use crate::evaluator::Sign;
use crate::fingerprint::{Fingerprint, with_sign};

/// While values are proved, a sum keeps no more parts than this. With more, positions that
/// split often take far longer.
const MOST_PARTS_BESIDE_A_VALUE: usize = 2;

impl Worker<'_> {
    /// The fingerprint of the question whether `mover` wins `sum`.
    #[inline]
    pub(super) fn key(&self, sum: Sum, mover: Player) -> Fingerprint {
        let rest = self.rests[sum.rest].identity[mover];
        self.parts[sum.parts()].iter().fold(rest, |key, part| key + part.identity[mover])
    }

    /// A sum with no parts, on top of the stack.
    pub(super) fn sum_of_rest(&self, rest: RestId) -> Sum {
        Sum { start: self.parts.len(), end: self.parts.len(), rest }
    }

    /// A sum with one part, however small.
    pub(super) fn sum_of_part(&mut self, part: Part, rest: RestId) -> Sum {
        self.parts.push(part);
        Sum { start: self.parts.len() - 1, end: self.parts.len(), rest }
    }

    /// The sum after a move in `sum`.
    #[inline]
    pub(super) fn play(&mut self, sum: Sum, played: Move) -> Result<Sum, Halt> {
        match played {
            Move::To(next, _) => Ok(next),
            Move::InRest(rest) => Ok(Sum { rest, ..sum }),
            Move::InPart { index, to } => {
                let mut others = self.sum_of_rest(sum.rest);
                self.parts.extend_from_within(sum.start..index);
                self.parts.extend_from_within(index + 1..sum.end);
                others.end = self.parts.len();
                self.add_term(others, Term { slot: to, ..self.parts[index].term })
            }
        }
    }

    /// Adds a position to a sum that is on top of the stack.
    pub(super) fn add_term(&mut self, mut sum: Sum, term: Term) -> Result<Sum, Halt> {
        debug_assert_eq!(sum.end, self.parts.len());
        for slot in self.arenas[term.arena].push_parts(term.slot)? {
            let part = self.part_of(term, slot);
            sum = self.add_part(sum, part)?;
        }
        if sum.parts().len() > 1 && !self.is_misere && self.arenas[term.arena].is_impartial() {
            sum = self.absorb_impartial_parts(sum)?;
        }
        if sum.parts().len() > 1 && self.proves_values {
            sum = self.absorb_surplus_parts(sum)?;
        }
        Ok(sum)
    }

    /// The part of `whole` that is in `slot`.
    #[inline]
    fn part_of(&self, whole: Term, slot: Slot) -> Part {
        let description = self.arenas[whole.arena].describe(slot);
        let sign = if whole.sign == Sign::Plus { description.sign } else { -description.sign };
        Part {
            term: Term { arena: whole.arena, slot, sign },
            identity: with_sign(description.identity, sign),
            size: description.size,
            is_small: description.is_small,
        }
    }

    #[inline]
    fn add_part(&mut self, sum: Sum, part: Part) -> Result<Sum, Halt> {
        // Under misère play, equal values are not equal games and nothing cancels.
        if !self.is_misere {
            let is_negative = |&index: &usize| {
                self.parts[index].identity[Player::Left] == part.identity[Player::Right]
            };
            if let Some(index) = sum.parts().find(is_negative) {
                self.parts.swap_remove(index);
                return Ok(Sum { end: sum.end - 1, ..sum });
            }
            if part.is_small {
                let value = self.value_by_options(part)?;
                if let Some(rest) = self.absorb(part, value, sum.rest)? {
                    return Ok(Sum { rest, ..sum });
                }
            }
        }
        self.parts.push(part);
        Ok(Sum { end: sum.end + 1, ..sum })
    }

    #[inline]
    fn absorb(&mut self, part: Part, value: RestId, rest: RestId) -> Result<Option<RestId>, Halt> {
        // The rest then holds the value to be proved. Each new sum with it takes many claims, which
        // mostly cost more than the moves in a small part do.
        if self.proves_values && !self.rests.add_simply(rest, value) {
            return Ok(None);
        }
        let total = self.rests.add(rest, value)?;
        if let (Some(_), Some(absorbed)) = (total, &mut self.absorbed) {
            absorbed.push(Absorbed { part, value, earlier_rest: rest });
        }
        Ok(total)
    }

    /// Replaces every large part but the largest by its value, and the smallest parts if there are
    /// too many. A search of many parts multiplies their costs, where the evaluator only added them.
    fn absorb_surplus_parts(&mut self, mut sum: Sum) -> Result<Sum, Halt> {
        self.sort_largest_first(sum);
        for index in sum.parts().skip(1).rev() {
            let part = self.parts[index];
            if part.is_small && sum.parts().len() <= MOST_PARTS_BESIDE_A_VALUE {
                continue;
            }
            let is_impartial = self.arenas[part.term.arena].is_impartial();
            let value =
                if is_impartial { self.nimber(part)? } else { self.value_by_options(part)? };
            if let Some(absorbed) = &mut self.absorbed {
                absorbed.push(Absorbed { part, value, earlier_rest: sum.rest });
            }
            let rest = self.rests.add_at_any_cost(sum.rest, value)?;
            self.parts.swap_remove(index);
            sum = Sum { end: sum.end - 1, rest, ..sum };
        }
        Ok(sum)
    }

    fn sort_largest_first(&mut self, sum: Sum) {
        // Any part will do among equals, but the same one everywhere saves work.
        let order = |part: &Part| (part.size, part.identity[Player::Left].0);
        self.parts[sum.parts()].sort_unstable_by_key(|part| std::cmp::Reverse(order(part)));
    }

    /// Replaces each impartial part by its nimber, unless it is the largest part of the sum.
    fn absorb_impartial_parts(&mut self, mut sum: Sum) -> Result<Sum, Halt> {
        self.sort_largest_first(sum);
        for index in sum.parts().skip(1).rev() {
            let part = self.parts[index];
            if self.arenas[part.term.arena].is_impartial() {
                let nimber = self.nimber(part)?;
                if let Some(rest) = self.absorb(part, nimber, sum.rest)? {
                    self.parts.swap_remove(index);
                    sum = Sum { end: sum.end - 1, rest, ..sum };
                }
            }
        }
        Ok(sum)
    }

    /// The value of an impartial part is the one nimber with which the starter loses it.
    pub(super) fn nimber(&mut self, part: Part) -> Result<RestId, Halt> {
        if let Some(&known) = self.values.get(&part.identity[Player::Left]) {
            return Ok(known);
        }
        let mut heap = 0;
        loop {
            let nimber = self.rests.id(self.rests.calculator.store().nimber(heap)?)?;
            let sum = self.sum_of_part(part, nimber);
            let wins = self.wins_unlogged(sum, Player::Left)?;
            self.parts.pop();
            if !wins {
                self.values.insert(part.identity[Player::Left], nimber);
                return Ok(nimber);
            }
            heap += 1;
        }
    }

    /// The value of a part with its sign, from those of all its options.
    #[inline]
    fn value_by_options(&mut self, part: Part) -> Result<RestId, Halt> {
        match self.values.get(&part.identity[Player::Left]) {
            Some(&known) => Ok(known),
            None => with_stack(|| self.evaluate(part)),
        }
    }

    fn evaluate(&mut self, part: Part) -> Result<RestId, Halt> {
        self.count_work()?;
        let value = match self.values.get(&part.identity[Player::Right]) {
            Some(&negative) => self.rests.calculator.negate(self.rests[negative].value)?,
            None => {
                let left = self.option_values(part.term, Player::Left)?;
                let right = self.option_values(part.term, Player::Right)?;
                self.rests.calculator.game([left, right])?
            }
        };
        let value = self.rests.id(value)?;
        self.values.insert(part.identity[Player::Left], value);
        Ok(value)
    }

    fn option_values(&mut self, term: Term, player: Player) -> Result<Options, Halt> {
        let height = self.arenas[term.arena].height();
        let mut values = Options::new();
        for option in self.arenas[term.arena].push_options(term.slot, term.sign.role_of(player))? {
            let mut total = Value::ZERO;
            for slot in self.arenas[term.arena].push_parts(option)? {
                let value = self.value_by_options(self.part_of(term, slot))?;
                total = self.rests.calculator.add(total, self.rests[value].value)?;
            }
            values.push(total);
        }
        self.arenas[term.arena].cut_back(height);
        Ok(values)
    }
}
