//! The adversary's game on summaries. Its answer is the pair to deal; the player then picks the
//! placement and every reveal. A reveal is a state of its own, so that its work is shared.
//!
//! Pairs of one colour are never dealt, so a proof holds whether or not they are allowed.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use crate::game::{Color, Game, MAX_COLORS, MAX_LOOKAHEAD, MAX_WIDTH, Pair, Queue, landings, pair, signatures};
use crate::policy::Policy;
use crate::proof::queue_text;
use crate::search::Arena;
use crate::states::{States, Status};
use crate::summary::{BLANK, MAX_WINDOW, Run, Summary, Violation};

/// The top runs, the pending puyo, each watched seam's fields and wall, and the queue.
type Key = ArrayVec<u8, { MAX_WIDTH * (MAX_WINDOW + 3) + 2 * MAX_LOOKAHEAD + 2 }>;

const ABSENT: u8 = u8::MAX;

#[derive(Clone)]
struct Board {
    summary: Summary,
    /// The second puyo of a pair, waiting for a reveal before it lands.
    pending: Option<(usize, Color)>,
}

impl Board {
    fn advanced(mut self, policy: &Policy) -> Result<Self, Violation> {
        if let Some((column, color)) = self.pending.take_if(|_| self.summary.due_reveal(policy).is_none()) {
            self.summary.land(policy, column, color)?;
        }
        Ok(self)
    }
}

pub(crate) struct AdversaryArena {
    game: Game,
    policy: Policy,
    may_mirror: bool,
    pairs: Vec<Pair>,
    board: Board,
    queue: Queue,
}

impl AdversaryArena {
    pub(crate) fn new(game: Game, policy: Policy) -> Self {
        Self {
            game,
            may_mirror: policy.is_own_mirror_image(),
            policy,
            pairs: Game { doubles: false, ..game }.pairs(),
            board: Board { summary: Summary::empty(game.width), pending: None },
            queue: Queue::new(),
        }
    }

    /// For each colour, a number that is 0 if the state does not mention it.
    fn evidence(&self) -> [u32; MAX_COLORS] {
        let mut evidence = [0; MAX_COLORS];
        let mut add = |color: Color, weight: u32| evidence.get_mut(usize::from(color)).map(|sum| *sum += weight);
        for run in self.board.summary.runs() {
            add(run.color(), run.length().into());
        }
        for &color in self.queue.iter().flatten().chain(self.board.pending.iter().map(|(_, color)| color)) {
            add(color, 2);
        }
        evidence
    }

    /// The colours that the state mentions, and `fresh` others. A key names those first.
    fn colors_in_play(&self, fresh: u8) -> u8 {
        self.game.colors.min(self.evidence().iter().filter(|&&evidence| evidence > 0).count() as u8 + fresh)
    }

    /// The boards that the player can bring about, and the queue that goes with them.
    fn outcomes(&self, answer: u16) -> Result<(Vec<Board>, Queue), Violation> {
        let (Board { summary, pending }, policy, mut queue) = (&self.board, &self.policy, self.queue.clone());
        let mut boards = Vec::new();
        if let Some(seam) = summary.due_reveal(policy) {
            let colors = 0..self.colors_in_play(1);
            summary.reveals(policy, seam, colors, |summary| boards.push(Board { summary, pending: *pending }));
        } else {
            queue.push(self.pairs[usize::from(answer)]);
            if queue.len() <= self.game.lookahead {
                return Ok((vec![self.board.clone()], queue));
            }
            let falling = queue.remove(0);
            for [(column, color), second] in self.game.placements(falling).map(|placement| landings(falling, placement)) {
                let mut summary = summary.clone();
                summary.land(policy, column, color)?;
                boards.push(Board { summary, pending: Some(second) });
            }
        }
        Ok((boards.into_iter().map(|board| board.advanced(policy)).collect::<Result<_, _>>()?, queue))
    }

    /// The same for all states that differ by renaming colours or, where allowed, mirroring.
    fn key(&self, board: &Board, queue: &[Pair]) -> Key {
        let straight = self.oriented_key(board, queue, false);
        if self.may_mirror { straight.min(self.oriented_key(board, queue, true)) } else { straight }
    }

    fn oriented_key(&self, Board { summary, pending }: &Board, queue: &[Pair], mirror: bool) -> Key {
        let seen = |place: usize, count: usize| if mirror { count - 1 - place } else { place };
        let (mut key, mut names) = (Key::new(), Names::default());
        let width = self.game.width;
        key.extend((0..width).map(|column| names.run(summary.tops[seen(column, width)])));
        key.extend(pending.map_or([ABSENT; 2], |(column, color)| [seen(column, width) as u8, names.of(color)]));
        for index in (0..width - 1).filter(|&index| self.policy.watches(index)) {
            let seam = &summary.seams[seen(index, width - 1)];
            let taller = if seam.standing == 0 { 0 } else { seen(seam.taller, 2) as u8 };
            key.push(taller | seam.standing << 1 | seam.covered << 3 | u8::from(seam.hidden) << 5);
            key.push(seam.contacts[seen(0, 2)] | seam.contacts[seen(1, 2)] << 2 | u8::from(seam.tops_touch) << 4);
            key.extend((0..self.policy.window.into()).map(|place| seam.wall.get(place).map_or(Run::NONE.0, |&run| names.run(run))));
        }
        let signatures = signatures(queue);
        for mut colors in queue.iter().copied() {
            colors.sort_unstable_by_key(|&color| Reverse(signatures[usize::from(color)]));
            key.extend(pair(names.of(colors[0]), names.of(colors[1])));
        }
        key.extend(std::iter::repeat_n(ABSENT, 2 * (self.game.lookahead - queue.len())));
        key
    }
}

/// New names for colours, in the order in which they are first asked for.
#[derive(Default)]
struct Names {
    /// Each colour's name plus one.
    given: [u8; MAX_COLORS],
    count: u8,
}

impl Names {
    fn of(&mut self, color: Color) -> Color {
        let Some(name) = self.given.get_mut(usize::from(color)) else { return BLANK };
        if *name == 0 {
            self.count += 1;
            *name = self.count;
        }
        *name - 1
    }

    fn run(&mut self, run: Run) -> u8 {
        Run::new(self.of(run.color()), run.length()).0
    }
}

impl Arena for AdversaryArena {
    fn key_bytes(&self) -> usize {
        self.key(&self.board, &[]).len()
    }

    fn challenges(&self) -> usize {
        1
    }

    fn openings(&self) -> Vec<Vec<u8>> {
        vec![self.key(&Board { summary: Summary::empty(self.game.width), pending: None }, &[]).to_vec()]
    }

    fn enter(&mut self, key: &[u8]) {
        let (tops, rest) = key.split_at(self.game.width);
        let (pending, mut rest) = rest.split_at(2);
        self.board.summary.tops = tops.iter().map(|&top| Run(top)).collect();
        self.board.pending = (pending[0] != ABSENT).then(|| (pending[0].into(), pending[1]));
        for (_, seam) in self.board.summary.seams.iter_mut().enumerate().filter(|(index, _)| self.policy.watches(*index)) {
            let (heights, contacts, wall);
            (heights, contacts, (wall, rest)) = (rest[0], rest[1], rest[2..].split_at(self.policy.window.into()));
            (seam.taller, seam.standing) = (usize::from(heights & 1), heights >> 1 & 3);
            (seam.covered, seam.hidden) = (heights >> 3 & 3, heights >> 5 == 1);
            (seam.contacts, seam.tops_touch) = ([contacts & 3, contacts >> 2 & 3], contacts >> 4 == 1);
            seam.wall = wall.iter().map(|&run| Run(run)).filter(|&run| run != Run::NONE).collect();
        }
        self.queue = rest.chunks(2).filter(|pair| pair[0] != ABSENT).map(|pair| [pair[0], pair[1]]).collect();
    }

    fn choose(&mut self, _: usize, states: &States) -> Option<u16> {
        let survives = |answer: &u16| {
            let is_lost = |board: &Board, queue: &Queue| states.status_of(&self.key(board, queue)) == Status::Lost;
            self.outcomes(*answer).is_ok_and(|(boards, queue)| !boards.iter().any(|board| is_lost(board, &queue)))
        };
        if self.board.summary.due_reveal(&self.policy).is_some() {
            return Some(0).filter(survives);
        }
        let (evidence, known) = (self.evidence(), self.colors_in_play(0));
        // Colours that the state does not mention are all alike, so only the first two are tried.
        let is_distinct = |[low, high]: Pair| high <= known || [low, high] == [known, known + 1];
        let mut answers: Vec<u16> = (0..).zip(&self.pairs).filter(|&(_, &pair)| is_distinct(pair)).map(|(answer, _)| answer).collect();
        answers.sort_by_key(|&answer| self.pairs[usize::from(answer)].map(|color| evidence[usize::from(color)]).iter().sum::<u32>());
        answers.into_iter().find(survives)
    }

    fn successors(&mut self, _: usize, answer: u16, mut visit: impl FnMut(&[u8], usize)) {
        let (boards, queue) = self.outcomes(answer).expect("a chosen answer keeps the policy");
        boards.iter().for_each(|board| visit(&self.key(board, &queue), 0));
    }

    fn row(&self, answers: &[u16]) -> Option<String> {
        let deals = self.board.summary.due_reveal(&self.policy).is_none();
        let deal = || queue_text(&[self.pairs[usize::from(answers[0])]]);
        deals.then(|| format!("{} {} {}", self.board.summary.text(), queue_text(&self.queue), deal()))
    }
}
