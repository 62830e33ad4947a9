//! The adversary's game on summaries. Its answer is the pair to deal; the player then picks the
//! placement and every reveal.
//!
//! Pairs of one colour are never dealt, so a proof holds whether or not they are allowed.

mod doom;
mod key;
mod moves;
mod policy;
pub(crate) mod summary;

use hissho_job::Job;

use self::doom::Doom;
pub(crate) use self::key::LONGEST_KEY;
use self::key::{Board, Codec};
use self::moves::Moves;
pub(crate) use self::policy::{Policy, digits};
use self::summary::{Summary, Violation};
use crate::game::{Color, Game, MAX_COLORS, Pair, Queue, in_naming_order, write_pairs};
use crate::search::{Arena, States, Status, Successor};

#[derive(Clone)]
pub(crate) struct AdversaryArena<const WIDTH: usize, const BYTES: usize> {
    moves: Moves,
    codec: Codec<BYTES>,
    doom: Doom<WIDTH, BYTES>,
    board: Board<WIDTH>,
    queue: Queue,
    /// For each colour, how much the state mentions it. Those it mentions come first.
    evidence: [u16; MAX_COLORS],
    deals: Vec<(u16, Pair)>,
    outcomes: Vec<Board<WIDTH>>,
    chosen: Vec<Successor<[u8; BYTES]>>,
}

impl<const WIDTH: usize, const BYTES: usize> AdversaryArena<WIDTH, BYTES> {
    /// `None` if such a state does not fit.
    pub(crate) fn new(game: Game, policy: &Policy, job: &Job) -> Option<Self> {
        Some(Self {
            codec: Codec::new(game, policy).filter(|_| game.width <= WIDTH)?,
            moves: Moves { game, policy: policy.clone() },
            doom: Doom::new(job),
            board: Board { summary: Summary::empty(), pending: None },
            queue: Queue::new(),
            evidence: [0; MAX_COLORS],
            deals: Vec::new(),
            outcomes: Vec::new(),
            chosen: Vec::new(),
        })
    }

    fn mentioned_colors(&self) -> Color {
        self.evidence.iter().filter(|&&evidence| evidence > 0).count() as Color
    }

    fn awaits_reveal(&self) -> bool {
        self.board.summary.due_reveal(self.moves.policy.window).is_some()
    }

    /// Lists the boards that the player can bring about after `deal`, and returns their queue.
    fn list_outcomes(&mut self, deal: Pair) -> Result<Queue, Violation> {
        let mut queue = self.queue.clone();
        self.outcomes.clear();
        if !self.awaits_reveal() {
            queue.push(deal);
            if queue.len() <= self.moves.game.lookahead {
                self.outcomes.push(self.board);
                return Ok(in_naming_order(&queue));
            }
        }
        let window = self.moves.policy.window;
        self.moves.step(&self.board, &queue, window, &mut self.outcomes).map(in_naming_order)
    }

    /// The pairs worth dealing, those whose colours are least in evidence first.
    fn list_deals(&mut self) {
        self.deals.clear();
        if self.awaits_reveal() {
            return self.deals.push((0, [0; 2]));
        }
        let known = self.mentioned_colors();
        for high in 1..self.moves.game.colors.min(known + 2) {
            let lows = if high > known { known..high } else { 0..high };
            let evidence =
                |low: Color| self.evidence[usize::from(low)] + self.evidence[usize::from(high)];
            self.deals.extend(lows.map(|low| (evidence(low), [low, high])));
        }
        self.deals.sort_unstable_by_key(|&(evidence, deal)| {
            u32::from(evidence) << 16 | u32::from(u16::from_be_bytes(deal))
        });
    }
}

impl<const WIDTH: usize, const BYTES: usize> Arena for AdversaryArena<WIDTH, BYTES> {
    type Key = [u8; BYTES];

    const IS_PARALLEL: bool = true;

    fn challenges(&self) -> usize {
        1
    }

    fn opening(&self) -> Self::Key {
        self.codec.key(&Board::<WIDTH> { summary: Summary::empty(), pending: None }, &[])
    }

    fn urgency(&self, _: &Self::Key) -> usize {
        0
    }

    fn enter(&mut self, key: &Self::Key) {
        (self.board, self.queue) = self.codec.state(key);
        self.evidence = [0; MAX_COLORS];
        let Board { summary, pending } = &self.board;
        // What can still grow into a longer run weighs more than what is finished.
        let tops = summary.tops.iter().map(|top| (top.color(), 2 * top.length()));
        let walls =
            summary.seams.iter().flat_map(|seam| seam.wall.runs()).map(|run| (run.color(), 1));
        let falling = self.queue.iter().flatten().copied().chain(pending.map(|(_, color)| color));
        for (color, weight) in tops.chain(walls).chain(falling.map(|color| (color, 2))) {
            if let Some(evidence) = self.evidence.get_mut(usize::from(color)) {
                *evidence += u16::from(weight);
            }
        }
    }

    fn choose(
        &mut self,
        _: usize,
        states: &States<Self::Key>,
    ) -> Option<(u16, &[Successor<Self::Key>])> {
        self.list_deals();
        self.doom.refuel();
        // What a reveal can lead to was tested together with the deal before it.
        let is_tested = self.awaits_reveal();
        for index in 0..self.deals.len() {
            let (_, deal) = self.deals[index];
            let Ok(queue) = self.list_outcomes(deal) else { continue };
            self.chosen.clear();
            self.chosen.extend(
                self.outcomes.iter().map(|board| Successor::new(self.codec.key(board, &queue))),
            );
            states.look_up(&mut self.chosen);
            let is_doomed = |(board, successor): (&Board<WIDTH>, &Successor<_>)| {
                successor.status == Status::Idle
                    && self.doom.awaits(&self.moves, &self.codec, *board, &queue)
            };
            if self.chosen.iter().all(|successor| successor.status != Status::Lost)
                && (is_tested || !self.outcomes.iter().zip(&self.chosen).any(is_doomed))
            {
                return Some((u16::from_le_bytes(deal), &self.chosen));
            }
        }
        None
    }

    fn successors(&mut self, _: usize, answer: u16, visit: impl FnMut(Self::Key)) {
        let queue =
            self.list_outcomes(answer.to_le_bytes()).expect("a chosen deal keeps the policy");
        self.outcomes.iter().map(|board| self.codec.key(board, &queue)).for_each(visit);
    }

    fn bytes(&self) -> u64 {
        self.doom.bytes()
    }

    fn write_row(&self, answers: &[u16], text: &mut String) {
        if !self.awaits_reveal() {
            self.board.summary.write(self.moves.game.width, text);
            for pairs in [&self.queue[..], &[answers[0].to_le_bytes()]] {
                text.push(' ');
                write_pairs(pairs, text);
            }
            text.push('\n');
        }
    }
}
