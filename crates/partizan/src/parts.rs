//! Positions as sums of numbered parts, for a program that plays by searching them.

use std::rc::Rc;

use hashbrown::HashMap;
use hissho_job::{Job, Reservation, Stop};
use hissho_values::Player;

use crate::arena::{Arena, Slot};
use crate::evaluator::Sign;
use crate::fingerprint::{Fingerprint, with_sign};
use crate::position::Position;

/// The numbers of a position's independent parts, in rising order.
pub type Sum = Vec<u32>;

struct Part {
    slot: Slot,
    sign: Sign,
    /// How good it looks for each player, who has just moved.
    prospects: [i32; 2],
    /// Each player's options, once they have been asked for.
    options: [Option<Rc<[Sum]>>; 2],
}

/// The parts that have been met in some followers of one position. Symmetric ones are one part.
pub struct Parts {
    /// The position of each part, in the slot that is its number.
    arena: Box<dyn Arena>,
    parts: Vec<Part>,
    numbers: HashMap<Fingerprint, u32>,
    memory: Reservation,
}

impl Parts {
    /// For `position` and those that follow from it.
    pub fn new(position: &Position, job: &Job) -> Result<Self, Stop> {
        let arena = position.inner().arena(job)?;
        let memory = job.empty_reservation();
        Ok(Self { arena, parts: Vec::new(), numbers: HashMap::new(), memory })
    }

    /// The parts of one of those positions.
    pub fn split(&mut self, position: &Position) -> Result<Sum, Stop> {
        let slot = self.arena.push(position.inner())?;
        Ok(self.number_parts(slot..slot + 1, Sign::Plus)?.remove(0))
    }

    /// What each move of `player` makes of a part.
    pub fn options(&mut self, part: u32, player: Player) -> Result<Rc<[Sum]>, Stop> {
        let Part { slot, sign, ref options, .. } = self.parts[part as usize];
        if let Some(known) = &options[player] {
            return Ok(Rc::clone(known));
        }
        let slots = self.arena.push_options(slot, sign.role_of(player))?;
        let options: Rc<[Sum]> = self.number_parts(slots, sign)?.into();
        self.parts[part as usize].options[player] = Some(Rc::clone(&options));
        Ok(options)
    }

    /// A guess at how good some parts are for `mover`, who has just moved, mostly by counting moves.
    pub fn prospects(&self, parts: &[u32], mover: Player) -> i64 {
        parts.iter().map(|&part| i64::from(self.parts[part as usize].prospects[mover])).sum()
    }

    /// Splits the positions on top of the arena, and leaves only the new parts there.
    fn number_parts(&mut self, slots: std::ops::Range<Slot>, sign: Sign) -> Result<Vec<Sum>, Stop> {
        const BYTES_IN_PART: u64 = 384;
        const BYTES_IN_SUM: u64 = 64;
        let mut is_kept = vec![false; slots.len()];
        let mut sums = Vec::with_capacity(slots.len());
        self.memory.grow(BYTES_IN_SUM * slots.len() as u64)?;
        for whole in slots {
            let mut sum = Sum::new();
            for slot in self.arena.push_parts(whole)? {
                let description = self.arena.describe(slot);
                let sign = if sign == Sign::Plus { description.sign } else { -description.sign };
                let [identity, _] = with_sign(description.identity, sign);
                let next = self.parts.len() as u32;
                let number = *self.numbers.entry(identity).or_insert(next);
                is_kept.push(number == next);
                if number == next {
                    self.memory.grow(BYTES_IN_PART)?;
                    let prospects = Player::BOTH.map(|mover| {
                        let mut score = [0];
                        self.arena.prospects(slot, sign.role_of(mover), &mut score);
                        score[0]
                    });
                    let options = [None, None];
                    self.parts.push(Part { slot: next as Slot, sign, prospects, options });
                }
                sum.push(number);
            }
            sum.sort_unstable();
            sums.push(sum);
        }
        self.arena.retain(&is_kept);
        Ok(sums)
    }
}
