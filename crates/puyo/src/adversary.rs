//! The adversary's game on summaries. Its answer is the pair to deal; the player then picks the
//! placement and every reveal. A reveal is a state of its own, so that its work is shared.
//!
//! Pairs of one colour are never dealt, so a proof holds whether or not they are allowed.

use hashbrown::HashMap;

use crate::game::{Color, Game, MAX_COLORS, Pair, Queue, landings};
use crate::policy::Policy;
use crate::proof::queue_text;
use crate::search::Arena;
use crate::states::{States, Status};
use crate::summary::{Summary, Violation};
use crate::summary_key::{Board, Codec, in_naming_order};

/// New states that one choice may test for doom. The test only saves time, so it may give up.
const FUEL: u32 = 20_000;

pub(crate) struct AdversaryArena<const WIDTH: usize, const BYTES: usize> {
    game: Game,
    policy: Policy,
    codec: Codec<BYTES>,
    board: Board<WIDTH>,
    queue: Queue,
    /// For each colour, how much the state mentions it. Those it mentions come first.
    evidence: [u16; MAX_COLORS],
    deals: Vec<(u16, Pair)>,
    /// Whether the player can violate the policy with the known pairs alone.
    doomed: HashMap<[u8; BYTES], bool>,
    fuel: u32,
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
            deals: Vec::new(),
            doomed: HashMap::new(),
            fuel: 0,
        })
    }

    fn mentioned_colors(&self) -> Color {
        self.evidence.iter().filter(|&&evidence| evidence > 0).count() as Color
    }

    /// Appends the boards that the player can bring about: by a reveal if one is due, else by
    /// placing the first pair of `queue`. Returns the pairs that are then left.
    fn step<'q>(
        &self,
        board: &Board<WIDTH>,
        queue: &'q [Pair],
        outcomes: &mut Vec<Board<WIDTH>>,
    ) -> Result<&'q [Pair], Violation> {
        let (Board { summary, pending }, first) = (*board, outcomes.len());
        let rest = if let Some(seam) = summary.due_reveal(&self.policy) {
            let mentioned = summary.colors()
                | queue
                    .iter()
                    .flatten()
                    .chain(pending.iter().map(|(_, color)| color))
                    .fold(0, |set, color| set | 1 << color);
            // Colours that the state does not mention are all alike, so one stands for them.
            let distinct = mentioned | (mentioned + 1);
            let colors = (0..self.game.colors).filter(move |color| distinct >> color & 1 == 1);
            summary.reveals(&self.policy, seam, colors, |summary| {
                outcomes.push(Board { summary, pending })
            });
            queue
        } else {
            for [(column, color), second] in
                self.game.placements(queue[0]).map(|placement| landings(queue[0], placement))
            {
                let mut board = Board { summary, pending: Some(second) };
                board.summary.land(&self.policy, column, color)?;
                outcomes.push(board);
            }
            &queue[1..]
        };
        for Board { summary, pending } in &mut outcomes[first..] {
            if let Some((column, color)) =
                pending.take_if(|_| summary.due_reveal(&self.policy).is_none())
            {
                summary.land(&self.policy, column, color)?;
            }
        }
        Ok(rest)
    }

    /// The boards that the player can bring about after `deal`, and the queue that goes with them.
    fn outcomes(&self, deal: Pair) -> Result<(Vec<Board<WIDTH>>, Queue), Violation> {
        let (mut outcomes, mut queue) = (Vec::new(), self.queue.clone());
        if self.board.summary.due_reveal(&self.policy).is_none() {
            queue.push(deal);
            if queue.len() <= self.game.lookahead {
                return Ok((vec![self.board], in_naming_order(&queue)));
            }
        }
        let rest = self.step(&self.board, &queue, &mut outcomes)?;
        Ok((outcomes, in_naming_order(rest)))
    }

    /// Without this test, a pair that loses only when it falls would be refuted once for every
    /// sequence of pairs that could be dealt behind it.
    fn is_doomed(&mut self, board: &Board<WIDTH>, queue: &[Pair], key: [u8; BYTES]) -> bool {
        if let Some(&known) = self.doomed.get(&key) {
            return known;
        }
        if self.fuel == 0 {
            return false;
        }
        self.fuel -= 1;
        let mut outcomes = Vec::new();
        let doomed = match self.step(board, queue, &mut outcomes) {
            Err(Violation) => true,
            Ok(rest) => {
                let rest = in_naming_order(rest);
                let mut going_on =
                    outcomes.iter().filter(|board| !rest.is_empty() || board.pending.is_some());
                going_on.any(|board| self.is_doomed(board, &rest, self.codec.key(board, &rest)))
            }
        };
        if doomed || self.fuel > 0 {
            self.doomed.insert(key, doomed);
        }
        doomed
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
            let evidence =
                |low: Color| self.evidence[usize::from(low)] + self.evidence[usize::from(high)];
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
        successors: &mut Vec<Self::Key>,
    ) -> Option<u16> {
        self.list_deals();
        self.fuel = FUEL;
        for index in 0..self.deals.len() {
            let (_, deal) = self.deals[index];
            let Ok((outcomes, queue)) = self.outcomes(deal) else { continue };
            let before = successors.len();
            let survives = |board: &Board<WIDTH>| {
                let key = self.codec.key(board, &queue);
                successors.push(key);
                match states.status_of(&key) {
                    Status::Idle => queue.is_empty() || !self.is_doomed(board, &queue, key),
                    status => status != Status::Lost,
                }
            };
            if outcomes.iter().all(survives) {
                return Some(u16::from_le_bytes(deal));
            }
            successors.truncate(before);
        }
        None
    }

    fn successors(&mut self, _: usize, answer: u16) -> Vec<Self::Key> {
        let (outcomes, queue) =
            self.outcomes(answer.to_le_bytes()).expect("a chosen deal keeps the policy");
        outcomes.iter().map(|board| self.codec.key(board, &queue)).collect()
    }

    fn bytes(&self) -> usize {
        self.doomed.allocation_size()
    }

    fn row(&self, answers: &[u16]) -> Option<String> {
        let summary = &self.board.summary;
        let words = || {
            [
                summary.text(self.game.width),
                queue_text(&self.queue),
                queue_text(&[answers[0].to_le_bytes()]),
            ]
        };
        summary.due_reveal(&self.policy).is_none().then(|| words().join(" "))
    }
}
