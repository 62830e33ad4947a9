//! The adversary's game on summaries. Its answer is the pair to deal; the player then picks the
//! placement and every reveal. A reveal is a state of its own, so that its work is shared.
//!
//! Pairs of one colour are never dealt, so a proof holds whether or not they are allowed.

use crate::game::{Color, Game, MAX_COLORS, Pair, Queue, landings};
use crate::policy::Policy;
use crate::proof::queue_text;
use crate::search::Arena;
use crate::states::{States, Status};
use crate::summary::{Summary, Violation};
use crate::summary_key::{Board, Codec, in_naming_order};

pub(crate) struct AdversaryArena<const WIDTH: usize, const BYTES: usize> {
    game: Game,
    policy: Policy,
    codec: Codec<BYTES>,
    board: Board<WIDTH>,
    queue: Queue,
    /// For each colour, how much the state mentions it. Those it mentions come first.
    evidence: [u16; MAX_COLORS],
    /// The boards that the player can bring about.
    outcomes: Vec<Board<WIDTH>>,
    /// The pair whose placements `outcomes` holds.
    falling: Option<Pair>,
    deals: Vec<(u16, Pair)>,
}

impl<const WIDTH: usize, const BYTES: usize> AdversaryArena<WIDTH, BYTES> {
    /// `None` if such a state does not fit.
    pub(crate) fn new(game: Game, policy: &Policy) -> Option<Self> {
        Some(Self {
            game,
            codec: Codec::new(game, policy).filter(|_| game.width <= WIDTH)?,
            policy: policy.clone(),
            board: Board { summary: Summary::empty(), pending: None },
            queue: Queue::new(),
            evidence: [0; MAX_COLORS],
            outcomes: Vec::new(),
            falling: None,
            deals: Vec::new(),
        })
    }

    fn mentioned_colors(&self) -> Color {
        self.evidence.iter().filter(|&&evidence| evidence > 0).count() as Color
    }

    /// Fills `outcomes`, and returns the queue that goes with them.
    fn list_outcomes(&mut self, deal: Pair) -> Result<Queue, Violation> {
        let (Board { summary, pending }, mut queue) = (self.board, self.queue.clone());
        if let Some(seam) = summary.due_reveal(&self.policy) {
            // Colours that the state does not mention are all alike, so one stands for them.
            let colors = 0..self.game.colors.min(self.mentioned_colors() + 1);
            summary.reveals(&self.policy, seam, colors, |summary| self.outcomes.push(Board { summary, pending }));
        } else {
            queue.push(deal);
            if queue.len() <= self.game.lookahead {
                self.outcomes = vec![self.board];
                return Ok(queue);
            }
            let falling = queue.remove(0);
            if self.falling == Some(falling) {
                return Ok(queue);
            }
            self.outcomes.clear();
            self.falling = None;
            for [(column, color), second] in self.game.placements(falling).map(|placement| landings(falling, placement)) {
                let mut board = Board { summary, pending: Some(second) };
                board.summary.land(&self.policy, column, color)?;
                self.outcomes.push(board);
            }
            self.land_pending()?;
            self.falling = Some(falling);
        }
        self.land_pending().map(|()| queue)
    }

    fn land_pending(&mut self) -> Result<(), Violation> {
        for Board { summary, pending } in &mut self.outcomes {
            if let Some((column, color)) = pending.take_if(|_| summary.due_reveal(&self.policy).is_none()) {
                summary.land(&self.policy, column, color)?;
            }
        }
        Ok(())
    }

    /// The pairs worth dealing, those whose colours are least in evidence first.
    fn list_deals(&mut self) {
        self.deals.clear();
        if self.board.summary.due_reveal(&self.policy).is_some() {
            return self.deals.push((0, [0; 2]));
        }
        let known = self.mentioned_colors();
        for high in 1..self.game.colors.min(known + 2) {
            let lows = if high > known { known..high } else { 0..high };
            let evidence = |low: Color| self.evidence[usize::from(low)] + self.evidence[usize::from(high)];
            self.deals.extend(lows.map(|low| (evidence(low), [low, high])));
        }
        self.deals.sort_unstable();
    }
}

impl<const WIDTH: usize, const BYTES: usize> Arena for AdversaryArena<WIDTH, BYTES> {
    type Key = [u8; BYTES];

    fn challenges(&self) -> usize {
        1
    }

    fn openings(&self) -> Vec<Self::Key> {
        vec![self.codec.key(&Board::<WIDTH> { summary: Summary::empty(), pending: None }, &[])]
    }

    fn urgency(&self, _: &Self::Key) -> usize {
        0
    }

    fn enter(&mut self, key: &Self::Key) {
        (self.board, self.queue) = self.codec.state(key);
        self.outcomes.clear();
        (self.falling, self.evidence) = (None, [0; MAX_COLORS]);
        let Board { summary, pending } = &self.board;
        // What can still grow into a longer run weighs more than what is finished.
        let tops = summary.tops.iter().map(|top| (top.color(), 2 * top.length()));
        let walls = summary.seams.iter().flat_map(|seam| seam.wall.runs()).map(|run| (run.color(), 1));
        let falling = self.queue.iter().flatten().copied().chain(pending.map(|(_, color)| color));
        for (color, weight) in tops.chain(walls).chain(falling.map(|color| (color, 2))) {
            if let Some(evidence) = self.evidence.get_mut(usize::from(color)) {
                *evidence += u16::from(weight);
            }
        }
    }

    fn choose(&mut self, _: usize, states: &States<Self::Key>, successors: &mut Vec<Self::Key>) -> Option<u16> {
        self.list_deals();
        for index in 0..self.deals.len() {
            let (_, deal) = self.deals[index];
            let Ok(queue) = self.list_outcomes(deal) else { continue };
            let (queue, before) = (in_naming_order(&queue), successors.len());
            let keys = self.outcomes.iter().map(|board| self.codec.key(board, &queue));
            successors.extend(keys.take_while(|key| states.status_of(key) != Status::Lost));
            if successors.len() - before == self.outcomes.len() {
                return Some(u16::from_le_bytes(deal));
            }
            successors.truncate(before);
        }
        None
    }

    fn successors(&mut self, _: usize, answer: u16) -> Vec<Self::Key> {
        let queue = in_naming_order(&self.list_outcomes(answer.to_le_bytes()).expect("a chosen deal keeps the policy"));
        self.outcomes.iter().map(|board| self.codec.key(board, &queue)).collect()
    }

    fn row(&self, answers: &[u16]) -> Option<String> {
        let summary = &self.board.summary;
        let words = || [summary.text(self.game.width), queue_text(&self.queue), queue_text(&[answers[0].to_le_bytes()])];
        summary.due_reveal(&self.policy).is_none().then(|| words().join(" "))
    }
}
