//! The player's game under a height cap. The challenge is the pair that the adversary appends,
//! and the answer is a placement of the first pair in the queue.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use arrayvec::ArrayVec;
use num_traits::{AsPrimitive, PrimInt};

use crate::game::{Color, Game, MAX_LOOKAHEAD, Pair, Queue, landings, pair, signatures};
use crate::planes::{Frame, MAX_PLANES, Planes, bits_needed, union};
use crate::proof::queue_text;
use crate::search::Arena;
use crate::states::{States, Status};

/// Each cell's colour plus one, bit by bit in up to four planes, then a byte for each pair.
type Key = ArrayVec<u8, { 4 * size_of::<u128>() + MAX_LOOKAHEAD }>;

/// What a puyo on the board costs when placements are compared, in bonds.
const PUYO_COST: u32 = 2;
/// The saving for a successor that adds no new state to the proof.
const FAMILIAR_BONUS: u32 = 4;

pub(crate) trait Word: PrimInt + AsPrimitive<u8> + From<u8> + Send {}
impl Word for u64 {}
impl Word for u128 {}

struct Settled<W> {
    cost: u32,
    placement: u16,
    board: Planes<W>,
}

pub(crate) struct PlayerArena<W> {
    game: Game,
    frame: Frame<W>,
    pairs: Vec<Pair>,
    plane_bytes: usize,
    key_planes: usize,
    board: Planes<W>,
    queue: Queue,
    /// The placements of `falling` that stay under the cap, cheapest first.
    settled: Vec<Settled<W>>,
    falling: Option<Pair>,
}

impl<W: Word> PlayerArena<W> {
    /// `None` if such a board does not fit the word.
    pub(crate) fn new(game: Game, height: usize) -> Option<Self> {
        let bits = bits_needed(game.width, height);
        let fits = bits.max(bits_needed(2, height)) <= 8 * size_of::<W>() && usize::from(game.colors) <= MAX_PLANES;
        fits.then(|| Self {
            game,
            frame: Frame::new(game.width, height),
            pairs: game.pairs(),
            plane_bytes: bits.div_ceil(8),
            key_planes: game.colors.ilog2() as usize + 1,
            board: (0..game.colors).map(|_| W::zero()).collect(),
            queue: Queue::new(),
            settled: Vec::new(),
            falling: None,
        })
    }

    /// The pair to place, and the queue after it, once the pair `challenge` is appended.
    fn dealt(&self, challenge: usize) -> (Pair, Queue) {
        let mut queue = self.queue.clone();
        queue.push(self.pairs[challenge]);
        (queue.remove(0), queue)
    }

    fn after(&self, falling: Pair, placement: u16) -> Planes<W> {
        let mut board = self.board.clone();
        self.frame.place(&mut board, landings(falling, placement));
        board
    }

    fn list_placements(&mut self, falling: Pair) {
        if self.falling.replace(falling) == Some(falling) {
            return;
        }
        self.settled.clear();
        for placement in self.game.placements(falling) {
            let board = self.after(falling, placement);
            if self.frame.is_under_cap(&board) {
                let bonds: u32 = board.iter().map(|&plane| self.frame.bonds(plane)).sum();
                let cost = PUYO_COST * union(&board).count_ones() - bonds;
                self.settled.push(Settled { cost, placement, board });
            }
        }
        self.settled.sort_by_key(|settled| settled.cost);
    }

    /// The same for all positions that differ by renaming colours or mirroring.
    fn key(&self, board: &[W], queue: &[Pair]) -> Key {
        let signatures = signatures(queue);
        let ranked = |plane_of: &dyn Fn(W) -> W| {
            let colors = (0..).zip(board).map(|(color, &plane): (Color, _)| (plane_of(plane), signatures[usize::from(color)], color));
            let mut colors: ArrayVec<_, MAX_PLANES> = colors.collect();
            colors.sort_unstable_by_key(|&(plane, signature, _)| Reverse((plane, signature)));
            colors
        };
        let (straight, mirrored) = (ranked(&|plane| plane), ranked(&|plane| self.frame.mirrored(plane)));
        let unnamed = |&(plane, signature, _): &(W, u16, Color)| (plane, signature);
        let colors = if straight.iter().map(unnamed).le(mirrored.iter().map(unnamed)) { &straight } else { &mirrored };

        let (mut names, mut key_planes) = ([0; MAX_PLANES], [W::zero(); 4]);
        for (name, &(plane, _, color)) in (0..).zip(colors) {
            names[usize::from(color)] = name;
            for (_, key_plane) in key_planes.iter_mut().enumerate().filter(|(bit, _)| (name + 1) >> bit & 1 == 1) {
                *key_plane = *key_plane | plane;
            }
        }
        let mut key = Key::new();
        for &plane in &key_planes[..self.key_planes] {
            key.extend((0..self.plane_bytes).map(|byte| (plane >> (8 * byte)).as_()));
        }
        let renamed = queue.iter().map(|&[one, other]| pair(names[usize::from(one)], names[usize::from(other)]));
        key.extend(renamed.map(|[low, high]: Pair| low << 4 | high));
        key
    }

    fn queue_in(&self, key: &[u8]) -> Queue {
        key[self.key_planes * self.plane_bytes..].iter().map(|byte| [byte >> 4, byte & 15]).collect()
    }
}

impl<W: Word> Arena for PlayerArena<W> {
    fn key_bytes(&self) -> usize {
        self.key_planes * self.plane_bytes + self.game.lookahead
    }

    fn challenges(&self) -> usize {
        self.pairs.len()
    }

    fn openings(&self) -> Vec<Vec<u8>> {
        let empty: Planes<W> = (0..self.game.colors).map(|_| W::zero()).collect();
        let extended = |key: &Key| {
            let queue = self.queue_in(key);
            let longer = self.pairs.iter().map(move |&pair| queue.iter().copied().chain([pair]).collect::<Queue>());
            longer.map(|queue| self.key(&empty, &queue))
        };
        let start = BTreeSet::from([self.key(&empty, &[])]);
        let keys = (0..self.game.lookahead).fold(start, |shorter, _| shorter.iter().flat_map(extended).collect());
        keys.iter().map(|key| key.to_vec()).collect()
    }

    fn enter(&mut self, key: &[u8]) {
        let word = |bytes: &[u8]| bytes.iter().rev().fold(W::zero(), |word, &byte| word << 8 | byte.into());
        let key_planes: ArrayVec<W, 4> = key.chunks(self.plane_bytes).take(self.key_planes).map(word).collect();
        for (code, plane) in (1u8..).zip(&mut self.board) {
            let agreeing = |(bit, &cells): (usize, &W)| if code >> bit & 1 == 1 { cells } else { !cells };
            *plane = key_planes.iter().enumerate().map(agreeing).fold(!W::zero(), |all, cells| all & cells);
        }
        (self.queue, self.falling) = (self.queue_in(key), None);
    }

    fn choose(&mut self, challenge: usize, states: &States) -> Option<u16> {
        let (falling, queue) = self.dealt(challenge);
        self.list_placements(falling);
        let mut novel: Option<&Settled<W>> = None;
        for settled in &self.settled {
            if novel.is_some_and(|cheapest| settled.cost > cheapest.cost + FAMILIAR_BONUS) {
                break;
            }
            match states.status_of(&self.key(&settled.board, &queue)) {
                Status::Queued | Status::Answered => return Some(settled.placement),
                Status::Idle => novel = novel.or(Some(settled)),
                Status::Lost => {}
            }
        }
        novel.map(|settled| settled.placement)
    }

    fn successors(&mut self, challenge: usize, answer: u16, mut visit: impl FnMut(&[u8], usize)) {
        let (falling, queue) = self.dealt(challenge);
        let board = self.after(falling, answer);
        // A full board is the likeliest to be lost, and the sooner that is known the better.
        visit(&self.key(&board, &queue), union(&board).count_ones() as usize);
    }

    fn row(&self, answers: &[u16]) -> Option<String> {
        let placements: Vec<String> = answers.iter().map(u16::to_string).collect();
        Some(format!("{} {} {}", self.frame.field(&self.board), queue_text(&self.queue), placements.join(",")))
    }
}
