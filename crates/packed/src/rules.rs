//! A game as the engine sees it. Positions cross as 128 bits, so that the engine is compiled only once.

use crate::fault::Fault;
use crate::value::Value;

/// Where a table keeps a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Located {
    /// The layer of `key`.
    pub layer: u32,
    /// The least of its images under the game's symmetries.
    pub key: u128,
}

/// What a move leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// As in [`Located`].
    pub key: u128,
    /// As in [`Located`].
    pub layer: u32,
    /// Whether the same player is then to move.
    pub again: bool,
}

#[derive(Clone, Copy)]
struct Head {
    /// Where its moves end in the list of all.
    moves_end: usize,
    /// The score if it has no move.
    ending: i32,
    images: u32,
}

/// The moves of some positions.
#[derive(Default)]
pub struct Expansion {
    heads: Vec<Head>,
    pub(crate) moves: Vec<Move>,
}

/// One position of an [`Expansion`].
pub(crate) struct Expanded {
    /// Its places in the list of all moves.
    pub(crate) moves: std::ops::Range<usize>,
    pub(crate) ending: Option<Value>,
    pub(crate) images: u16,
}

impl Expansion {
    /// Adds a move of the current position.
    #[inline]
    pub fn add_move(&mut self, next: Move) {
        self.moves.push(next);
    }

    /// Ends the current position, which has so many different `images`, itself included. One with an
    /// `ending` must have no moves, and one with neither is lost.
    #[inline]
    pub fn end_position(&mut self, ending: Option<i32>, images: u32) {
        self.heads.push(Head { moves_end: self.moves.len(), ending: ending.unwrap_or(-1), images });
    }

    /// Holds the moves of `positions` instead.
    pub(crate) fn fill(&mut self, rules: &dyn Rules, positions: &[u128]) -> Result<(), Fault> {
        self.heads.clear();
        self.moves.clear();
        rules.expand(positions, self);
        assert_eq!(self.heads.len(), positions.len());
        for (head, &position) in self.heads.iter().zip(positions) {
            if Value::new(head.ending, 0).is_none() {
                return Err(score_too_large(rules, position));
            }
            if !(1..=u16::MAX.into()).contains(&head.images) {
                return Err(Fault::Misfit(format!(
                    "the symmetries of {} must include the position itself, and be fewer than 65,536",
                    rules.show(position)
                )));
            }
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn positions(&self) -> impl Iterator<Item = Expanded> {
        let mut start = 0;
        self.heads.iter().map(move |head| {
            let moves = std::mem::replace(&mut start, head.moves_end)..head.moves_end;
            let ending = if moves.is_empty() { Value::new(head.ending, 0) } else { None };
            Expanded { moves, ending, images: head.images as u16 }
        })
    }
}

pub(crate) fn score_too_large(rules: &dyn Rules, position: u128) -> Fault {
    Fault::Misfit(format!("the score of {} is not from -1,000 to 1,000", rules.show(position)))
}

/// The rules of a game for two players.
pub trait Rules: Sync {
    /// Names the rules. A table opens only for the same name.
    fn name(&self) -> String;

    /// Whether a position may need more than 64 bits.
    fn is_wide(&self) -> bool;

    /// Where play begins.
    fn start(&self) -> u128;

    /// Adds the moves of each position, and ends it. Nearly all of a solve's calls are of this.
    fn expand(&self, positions: &[u128], expansion: &mut Expansion);

    /// Where a table keeps a position.
    fn locate(&self, position: u128) -> Located;

    /// The score for the player to move, if the game is over.
    fn ending(&self, position: u128) -> Option<i32>;

    /// The positions after each move, each with whether the same player is to move there.
    fn moves(&self, position: u128) -> Vec<(u128, bool)>;

    /// Its image under each symmetry.
    fn images(&self, position: u128) -> Vec<u128>;

    /// The same position with the other player to move, if the rules know it.
    fn passed(&self, position: u128) -> Option<u128>;

    /// The position in a message.
    fn show(&self, position: u128) -> String;

    /// Runs `work`, which makes many calls of the other methods, so that they can share a lock.
    fn in_batch(&self, work: &mut (dyn FnMut() + Send));
}

/// [`Rules::in_batch`] for work with a result.
pub(crate) fn in_batch<T: Send>(rules: &dyn Rules, work: impl FnOnce() -> T + Send) -> T {
    let mut work = Some(work);
    let mut result = None;
    rules.in_batch(&mut || result = work.take().map(|work| work()));
    result.expect("the rules have run the work")
}
