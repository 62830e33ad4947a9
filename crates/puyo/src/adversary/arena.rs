//! The adversary's game as an [`Arena`]. A state has one challenge, and its answer is a deal.

use hissho_job::Job;

use super::board::Board;
use super::forced_loss::LossTest;
use super::key::Codec;
use super::moves::Moves;
use super::policy::Policy;
use super::summary::Violation;
use crate::game::{Color, Game, MAX_COLORS, Pair, Queue, in_naming_order, write_pairs};
use crate::search::{Answer, Arena, States, Status, Successor};

/// The answer of a state in which a reveal is due, so that nothing is dealt.
const NO_DEAL: Pair = [0; 2];

/// A pair that may be dealt.
#[derive(Clone, Copy)]
struct Deal {
    pair: Pair,
    /// The presence of its two colours together.
    presence: u16,
}

/// For boards of up to `WIDTH` columns, whose keys take up to `BYTES` bytes.
#[derive(Clone)]
pub(crate) struct AdversaryArena<const WIDTH: usize, const BYTES: usize> {
    moves: Moves,
    codec: Codec<BYTES>,
    loss_test: LossTest<WIDTH, BYTES>,

    // The current state.
    board: Board<WIDTH>,
    queue: Queue,
    /// For each colour, how much of it the state holds. Keys name the colours in order, so those
    /// that are present come first.
    presence: [u16; MAX_COLORS],

    // Buffers.
    deals: Vec<Deal>,
    outcomes: Vec<Board<WIDTH>>,
    successors: Vec<Successor<[u8; BYTES]>>,
}

impl<const WIDTH: usize, const BYTES: usize> AdversaryArena<WIDTH, BYTES> {
    /// `None` if the game's states do not fit this size of arena.
    pub(crate) fn new(game: Game, policy: &Policy, job: &Job) -> Option<Self> {
        if game.width > WIDTH {
            return None;
        }
        Some(Self {
            codec: Codec::new(game, policy)?,
            moves: Moves { game, policy: policy.clone() },
            loss_test: LossTest::new(job),
            board: Board::empty(),
            queue: Queue::new(),
            presence: [0; MAX_COLORS],
            deals: Vec::new(),
            outcomes: Vec::new(),
            successors: Vec::new(),
        })
    }

    fn is_reveal_due(&self) -> bool {
        self.board.summary.due_reveal(self.moves.policy.window).is_some()
    }

    /// What can still grow into a longer run weighs more than what is finished.
    fn measure_presence(&mut self) {
        self.presence = [0; MAX_COLORS];
        let mut add = |color: Color, weight: u8| {
            // A blank run has no colour.
            if let Some(presence) = self.presence.get_mut(usize::from(color)) {
                *presence += u16::from(weight);
            }
        };
        for top in &self.board.summary.tops {
            add(top.color(), 2 * top.length());
        }
        for seam in &self.board.summary.seams {
            for run in seam.wall.runs() {
                add(run.color(), 1);
            }
        }
        for &color in self.queue.as_flattened() {
            add(color, 2);
        }
        if let Some(pending) = self.board.pending {
            add(pending.color, 2);
        }
    }

    /// Lists the pairs worth dealing, those whose colours are least present first. The absent colours
    /// are all alike, so only the first of them is dealt, or the first two together.
    fn list_deals(&mut self) {
        self.deals.clear();
        if self.is_reveal_due() {
            self.deals.push(Deal { pair: NO_DEAL, presence: 0 });
            return;
        }
        let first_absent = self.presence.iter().filter(|&&presence| presence > 0).count() as Color;
        for high in 1..self.moves.game.colors.min(first_absent + 2) {
            let lowest = if high > first_absent { first_absent } else { 0 };
            for low in lowest..high {
                let presence = self.presence[usize::from(low)] + self.presence[usize::from(high)];
                self.deals.push(Deal { pair: [low, high], presence });
            }
        }
        self.deals.sort_unstable_by_key(|deal| {
            u32::from(deal.presence) << 16 | u32::from(u16::from_be_bytes(deal.pair))
        });
    }

    /// Lists the boards that the player can bring about after `deal`, and returns their queue.
    fn list_outcomes(&mut self, deal: Pair) -> Result<Queue, Violation> {
        let mut queue = self.queue.clone();
        self.outcomes.clear();
        if !self.is_reveal_due() {
            queue.push(deal);
            // Nothing falls until the opening pairs have filled the queue.
            if queue.len() <= self.moves.game.lookahead {
                self.outcomes.push(self.board);
                return Ok(in_naming_order(&queue));
            }
        }
        let window = self.moves.policy.window;
        let rest = self.moves.step(&self.board, &queue, window, &mut self.outcomes)?;
        Ok(in_naming_order(rest))
    }

    /// Whether one of the listed outcomes that the search has yet to explore is lost by force.
    fn has_forced_loss(&mut self, queue: &[Pair]) -> bool {
        for (&board, successor) in self.outcomes.iter().zip(&self.successors) {
            if successor.status == Status::Idle
                && self.loss_test.is_lost(&self.moves, &self.codec, board, queue)
            {
                return true;
            }
        }
        false
    }
}

impl<const WIDTH: usize, const BYTES: usize> Arena for AdversaryArena<WIDTH, BYTES> {
    type Key = [u8; BYTES];

    const IS_PARALLEL: bool = true;

    fn challenges(&self) -> usize {
        1
    }

    fn opening(&self) -> Self::Key {
        self.codec.key(&Board::<WIDTH>::empty(), &[])
    }

    fn priority(&self, _: &Self::Key) -> usize {
        0
    }

    fn enter(&mut self, key: &Self::Key) {
        (self.board, self.queue) = self.codec.state(key);
        self.measure_presence();
    }

    fn choose(
        &mut self,
        _: usize,
        states: &States<Self::Key>,
    ) -> Option<(Answer, &[Successor<Self::Key>])> {
        self.list_deals();
        self.loss_test.renew_budget();
        // What a reveal can lead to was tested together with the deal before it.
        let needs_loss_test = !self.is_reveal_due();
        for index in 0..self.deals.len() {
            let deal = self.deals[index].pair;
            let Ok(queue) = self.list_outcomes(deal) else { continue };
            self.successors.clear();
            let keys = self.outcomes.iter().map(|board| self.codec.key(board, &queue));
            self.successors.extend(keys.map(Successor::new));
            states.look_up(&mut self.successors);
            let is_refuted = self.successors.iter().any(|next| next.status == Status::Lost)
                || (needs_loss_test && self.has_forced_loss(&queue));
            if !is_refuted {
                return Some((Answer::from_le_bytes(deal), &self.successors));
            }
        }
        None
    }

    fn successors(&mut self, _: usize, answer: Answer, mut visit: impl FnMut(Self::Key)) {
        let deal = answer.to_le_bytes();
        let queue = self.list_outcomes(deal).expect("a chosen deal keeps the policy");
        for board in &self.outcomes {
            visit(self.codec.key(board, &queue));
        }
    }

    /// A state in which a reveal is due has no row, since the adversary has no choice there.
    fn write_row(&self, answers: &[Answer], text: &mut String) {
        if self.is_reveal_due() {
            return;
        }
        self.board.summary.write(self.moves.game.width, text);
        text.push(' ');
        write_pairs(&self.queue, text);
        text.push(' ');
        write_pairs(&[answers[0].to_le_bytes()], text);
        text.push('\n');
    }

    fn bytes(&self) -> u64 {
        self.loss_test.bytes()
    }
}
