//! The player's game under a height cap. The challenge is the pair that the adversary appends,
//! and the answer is a placement of the first pair in the queue.

use std::collections::BTreeSet;
use std::hash::Hash;

use num_traits::PrimInt;

use crate::game::{Color, Game, Pair, Queue, landings};
use crate::planes::{Frame, bits_needed, union};
use crate::proof::queue_text;
use crate::search::Arena;
use crate::states::{States, Status};

/// What a puyo on the board costs when placements are compared, in bonds.
const PUYO_COST: u32 = 2;
/// The saving for a successor that adds no new state to the proof.
const FAMILIAR_BONUS: u32 = 4;

struct Settled<W, const COLORS: usize> {
    cost: u32,
    placement: u16,
    board: [W; COLORS],
    mirrored: [W; COLORS],
}

/// A key has a word for each colour: its plane, and above that two bits for each known pair that
/// say how often the colour is in it. Sorting the words forgets the colours' names.
pub(crate) struct PlayerArena<W, const COLORS: usize> {
    game: Game,
    frame: Frame<W>,
    board_bits: usize,
    pairs: Vec<Pair>,
    board: [W; COLORS],
    queue: Queue,
    /// The placements of `falling` that stay under the cap, cheapest first.
    settled: Vec<Settled<W, COLORS>>,
    falling: Option<Pair>,
}

impl<W: PrimInt, const COLORS: usize> PlayerArena<W, COLORS> {
    /// `None` if such a state does not fit.
    pub(crate) fn new(game: Game, height: usize) -> Option<Self> {
        let board_bits = bits_needed(game.width, height);
        let fits = board_bits + 2 * game.lookahead < 8 * size_of::<W>()
            && usize::from(game.colors) <= COLORS;
        fits.then(|| Self {
            game,
            frame: Frame::new(game.width, height),
            board_bits,
            pairs: game.pairs(),
            board: [W::zero(); COLORS],
            queue: Queue::new(),
            settled: Vec::new(),
            falling: None,
        })
    }

    fn queue_bits<'a>(&self, queue: impl Iterator<Item = &'a Pair>) -> [W; COLORS] {
        let mut bits = [W::zero(); COLORS];
        for (place, pair) in queue.enumerate() {
            for color in pair.map(usize::from) {
                bits[color] = bits[color] + (W::one() << (self.board_bits + 2 * place));
            }
        }
        bits
    }

    fn queue_in(&self, key: &[W; COLORS], length: usize) -> Queue {
        let pair = |place: usize| {
            let holds = |color: &usize| {
                key[*color] >> (self.board_bits + 2 * place) << (8 * size_of::<W>() - 2)
                    != W::zero()
            };
            [(0..COLORS).find(holds), (0..COLORS).rfind(holds)]
                .map(|color| color.expect("a pair has a colour") as Color)
        };
        (0..length).map(pair).collect()
    }

    /// The pair to place, and the bits of the queue after it, once the pair `challenge` is appended.
    fn dealt(&self, challenge: usize) -> (Pair, [W; COLORS]) {
        let mut queue = self.queue.iter().chain([&self.pairs[challenge]]);
        (*queue.next().expect("a pair was appended"), self.queue_bits(queue))
    }

    /// `None` if the board ends above the cap.
    #[inline]
    fn settle(&self, falling: Pair, placement: u16) -> Option<Settled<W, COLORS>> {
        let mut board = self.board;
        self.frame.place(&mut board, landings(falling, placement));
        self.frame.is_under_cap(&board).then(|| {
            let bonds: u32 = board.iter().map(|&plane| self.frame.bonds(plane)).sum();
            let cost = PUYO_COST * union(&board).count_ones() - bonds;
            Settled {
                cost,
                placement,
                board,
                mirrored: board.map(|plane| self.frame.mirrored(plane)),
            }
        })
    }

    fn list_placements(&mut self, falling: Pair) {
        if self.falling.replace(falling) == Some(falling) {
            return;
        }
        self.settled.clear();
        for placement in self.game.placements(falling) {
            self.settled.extend(self.settle(falling, placement));
        }
        self.settled.sort_by_key(|settled| settled.cost);
    }
}

impl<W: PrimInt, const COLORS: usize> Settled<W, COLORS> {
    /// The same for all positions that differ by renaming colours or mirroring.
    #[inline]
    fn key(&self, queue_bits: &[W; COLORS]) -> [W; COLORS] {
        let with_queue = |board: &[W; COLORS]| {
            sorted(std::array::from_fn(|color| board[color] | queue_bits[color]))
        };
        with_queue(&self.board).min(with_queue(&self.mirrored))
    }
}

/// Largest first, so that unused colours come last. A few go through a sorting network,
/// which has no branch to mispredict.
#[inline]
fn sorted<W: PrimInt, const COLORS: usize>(mut words: [W; COLORS]) -> [W; COLORS] {
    if COLORS > 8 {
        words.sort_unstable_by(|one, other| other.cmp(one));
        return words;
    }
    for end in 1..COLORS {
        for place in (0..end).rev() {
            let (one, other) = (words[place], words[place + 1]);
            (words[place], words[place + 1]) = (one.max(other), one.min(other));
        }
    }
    words
}

impl<W: PrimInt + Hash + Send, const COLORS: usize> Arena for PlayerArena<W, COLORS> {
    type Key = [W; COLORS];

    fn challenges(&self) -> usize {
        self.pairs.len()
    }

    fn openings(&self) -> Vec<Self::Key> {
        let mut keys = BTreeSet::from([[W::zero(); COLORS]]);
        for length in 0..self.game.lookahead {
            // Colours that are not in the queue yet are all alike, and a pair has only two.
            let pairs = self.pairs.iter().filter(|pair| usize::from(pair[1]) < 2 * length + 2);
            for key in std::mem::take(&mut keys) {
                let queue = self.queue_in(&key, length);
                keys.extend(
                    pairs.clone().map(|pair| sorted(self.queue_bits(queue.iter().chain([pair])))),
                );
            }
        }
        keys.into_iter().collect()
    }

    /// A full board is the likeliest to be lost, and the sooner that is known the better.
    fn urgency(&self, key: &Self::Key) -> usize {
        (union(key) & ((W::one() << self.board_bits) - W::one())).count_ones() as usize
    }

    fn enter(&mut self, key: &Self::Key) {
        self.board = key.map(|word| word & ((W::one() << self.board_bits) - W::one()));
        (self.queue, self.falling) = (self.queue_in(key, self.game.lookahead), None);
    }

    fn choose(
        &mut self,
        challenge: usize,
        states: &States<Self::Key>,
        successors: &mut Vec<Self::Key>,
    ) -> Option<u16> {
        let (falling, queue_bits) = self.dealt(challenge);
        self.list_placements(falling);
        let mut best: Option<(&Settled<W, COLORS>, Self::Key)> = None;
        for settled in &self.settled {
            if best.is_some_and(|(cheapest, _)| settled.cost > cheapest.cost + FAMILIAR_BONUS) {
                break;
            }
            let key = settled.key(&queue_bits);
            match states.status_of(&key) {
                Status::Lost => {}
                Status::Idle => best = best.or(Some((settled, key))),
                Status::Queued | Status::Answered => {
                    best = Some((settled, key));
                    break;
                }
            }
        }
        let (settled, key) = best?;
        successors.push(key);
        Some(settled.placement)
    }

    fn successors(&mut self, challenge: usize, answer: u16) -> Vec<Self::Key> {
        let (falling, queue_bits) = self.dealt(challenge);
        vec![
            self.settle(falling, answer)
                .expect("a chosen placement stays under the cap")
                .key(&queue_bits),
        ]
    }

    fn row(&self, answers: &[u16]) -> Option<String> {
        let placements: Vec<String> = answers.iter().map(u16::to_string).collect();
        Some(format!(
            "{} {} {}",
            self.frame.field(&self.board),
            queue_text(&self.queue),
            placements.join(",")
        ))
    }
}
