//! The [`Arena`] of a [`Game`].

use std::any::Any;
use std::ops::Range;

use hissho_job::{Job, Stop};
use hissho_values::Player;

use crate::arena::{Arena, Description, Slot, Stack, prospects_by_mobility};
use crate::evaluator::Sign;
use crate::fingerprint::{Fingerprint, Seed};
use crate::game::Game;
use crate::margins::Margins;
use crate::search::proof_word;

pub(crate) struct GameArena<G> {
    stack: Stack<G>,
    /// For each position on the stack, the sign that it has as a part.
    signs: Vec<Sign>,
    seed: Seed,
}

impl<G: Game> GameArena<G> {
    pub(crate) fn new(job: &Job) -> Self {
        Self { stack: Stack::new(job), signs: Vec::new(), seed: Seed::of(G::ABOUT.name) }
    }

    fn push_signed(&mut self, position: G, sign: Sign) -> Result<(), Stop> {
        self.signs.push(sign);
        self.stack.push(position)
    }
}

impl<G: Game> Arena for GameArena<G> {
    fn is_impartial(&self) -> bool {
        false
    }

    fn height(&self) -> usize {
        self.signs.len()
    }

    fn cut_back(&mut self, height: usize) {
        self.stack.cut_back(height);
        self.signs.truncate(height);
    }

    fn push(&mut self, position: &dyn Any) -> Result<Slot, Stop> {
        let position: &G = position.downcast_ref().expect("a move keeps the ruleset");
        self.push_signed(position.clone(), Sign::Plus)?;
        Ok(self.height() - 1)
    }

    fn push_options(&mut self, slot: Slot, player: Player) -> Result<Range<Slot>, Stop> {
        let start = self.height();
        let position = self.stack.positions[slot].clone();
        for played in position.moves(player) {
            self.push_signed(position.play(played), Sign::Plus)?;
        }
        Ok(start..self.height())
    }

    fn push_parts(&mut self, slot: Slot) -> Result<Range<Slot>, Stop> {
        let start = self.height();
        self.stack.positions[slot].clone().parts(|part, sign| self.push_signed(part, sign))?;
        Ok(start..self.height())
    }

    fn describe(&self, part: Slot) -> Description {
        let position = &self.stack.positions[part];
        let text = position.to_string();
        let fingerprint = Fingerprint::of(text.as_bytes(), self.seed);
        Description {
            identity: [fingerprint, fingerprint.negated()],
            sign: self.signs[part],
            is_small: position.is_small(),
            size: text.len() as u32,
        }
    }

    fn signature(&self, from: Slot, to: Slot) -> u64 {
        (to - from) as u64
    }

    fn prospects(&self, first: Slot, mover: Player, scores: &mut [i32]) {
        for (position, score) in self.stack.positions[first..].iter().zip(scores) {
            let count = |player| position.moves(player).count() as u32;
            *score = prospects_by_mobility(count(mover), count(!mover));
        }
    }

    fn has_margins(&self) -> bool {
        false
    }

    fn margins(&self, _first: Slot, _player: Player, _margins: &mut [Margins]) {
        unreachable!("only a game that has margins is asked for them")
    }

    fn retain(&mut self, is_kept: &[bool]) {
        // The signs need not move with their positions. The search retains only options, which all
        // have one sign, and `Parts` has copied the sign of each part that it retains.
        self.stack.retain(is_kept);
        self.signs.truncate(self.stack.positions.len());
    }

    fn text(&self, slot: Slot) -> String {
        proof_word(&self.stack.positions[slot])
    }
}
