//! The player's game under a height cap. The challenge is the pair that the adversary appends,
//! and the answer is a placement of the first pair in the queue.

mod palettes;
pub(crate) mod planes;

use std::fmt::Write;
use std::hash::Hash;

use arrayvec::ArrayVec;
use num_traits::PrimInt;

pub(crate) use self::palettes::Palettes;
use self::planes::{Frame, bits_needed, sorted, union};
use crate::game::{Color, Game, Pair, Queue, landings, write_pairs};
use crate::search::{Arena, States, Status, Successor};

/// What a successor that adds a new state to the proof costs, in clutter.
const NOVELTY: u32 = 3;
/// Successors that are looked up together.
const AT_ONCE: usize = 4;

/// Boards that the player gives up of its own accord. A win without them is still a win, and often
/// far sooner found; a loss without them means nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Restraint {
    None,
    /// The most [clutter](Frame::clutter).
    Clutter(u32),
    Palettes(Palettes),
}

#[derive(Clone)]
struct Settled<W, const COLORS: usize> {
    clutter: u32,
    placement: u16,
    board: [W; COLORS],
}

/// A key has a word for each colour: its plane, and above that two bits for each known pair that
/// say how often the colour is in it. Sorting the words forgets the colours' names.
#[derive(Clone)]
pub(crate) struct PlayerArena<W, const COLORS: usize> {
    game: Game,
    frame: Frame<W>,
    board_bits: usize,
    pairs: Vec<Pair>,
    most_clutter: u32,
    /// For each colour, the cells outside its palettes. These tell colours and columns apart.
    barred: Option<[W; COLORS]>,
    board: [W; COLORS],
    /// Shorter than the lookahead while the opening is dealt.
    queue: Queue,
    /// The allowed placements of `falling`, tidiest first.
    settled: Vec<Settled<W, COLORS>>,
    falling: Option<Option<Pair>>,
    chosen: Option<Successor<[W; COLORS]>>,
}

impl<W: PrimInt, const COLORS: usize> PlayerArena<W, COLORS> {
    /// `None` if such a state does not fit.
    pub(crate) fn new(game: Game, height: usize, restraint: &Restraint) -> Option<Self> {
        let board_bits = bits_needed(game.width, height);
        if board_bits + 2 * game.lookahead >= 8 * size_of::<W>()
            || usize::from(game.colors) > COLORS
        {
            return None;
        }
        let frame = Frame::new(game.width, height);
        let barred = |Palettes(palettes): &Palettes| {
            std::array::from_fn(|color| {
                let allowed = (0..palettes.len()).filter(|&x| palettes[x] >> color & 1 == 1);
                !allowed.fold(W::zero(), |cells, x| cells | frame.column(x))
            })
        };
        Some(Self {
            game,
            frame,
            board_bits,
            pairs: game.pairs(),
            most_clutter: if let &Restraint::Clutter(most) = restraint { most } else { u32::MAX },
            barred: if let Restraint::Palettes(list) = restraint {
                Some(barred(list))
            } else {
                None
            },
            board: [W::zero(); COLORS],
            queue: Queue::new(),
            settled: Vec::new(),
            falling: None,
            chosen: None,
        })
    }

    fn board_in(&self, word: W) -> W {
        word & ((W::one() << self.board_bits) - W::one())
    }

    fn queue_in(&self, key: &[W; COLORS]) -> Queue {
        let pair = |place: usize| {
            let holds = |color: &usize| {
                key[*color] >> (self.board_bits + 2 * place) << (8 * size_of::<W>() - 2)
                    != W::zero()
            };
            Some([(0..COLORS).find(holds)? as Color, (0..COLORS).rfind(holds)? as Color])
        };
        (0..self.game.lookahead).map_while(pair).collect()
    }

    /// The pair to place, if the queue is full, and the bits of the queue after it, once the pair
    /// `challenge` is appended.
    #[inline]
    fn dealt(&self, challenge: usize) -> (Option<Pair>, [W; COLORS]) {
        let mut queue = self.queue.iter().chain([&self.pairs[challenge]]);
        let falling = (self.queue.len() == self.game.lookahead).then(|| queue.next()).flatten();
        let mut bits = [W::zero(); COLORS];
        for (place, pair) in queue.enumerate() {
            for color in pair.map(usize::from) {
                bits[color] = bits[color] + (W::one() << (self.board_bits + 2 * place));
            }
        }
        (falling.copied(), bits)
    }

    #[inline]
    fn after(&self, falling: Option<Pair>, placement: u16) -> [W; COLORS] {
        let mut board = self.board;
        if let Some(falling) = falling {
            self.frame.place(&mut board, landings(falling, placement));
        }
        board
    }

    fn list_placements(&mut self, falling: Option<Pair>) {
        if self.falling.replace(falling) == Some(falling) {
            return;
        }
        self.settled.clear();
        let count = if falling.is_some() { usize::MAX } else { 1 };
        for placement in self.game.placements(falling.unwrap_or_default()).take(count) {
            let board = self.after(falling, placement);
            let keeps_to = |barred: [W; COLORS]| {
                (0..COLORS).all(|color| (board[color] & barred[color]).is_zero())
            };
            if self.frame.is_under_cap(&board) && self.barred.is_none_or(keeps_to) {
                let clutter = self.frame.clutter(&board);
                if clutter <= self.most_clutter {
                    self.settled.push(Settled { clutter, placement, board });
                }
            }
        }
        self.settled.sort_by_key(|settled| settled.clutter);
    }

    /// The same for all positions that differ by renaming colours or mirroring.
    #[inline]
    fn key(&self, board: [W; COLORS], queue_bits: &[W; COLORS]) -> [W; COLORS] {
        let with_queue =
            |board: [W; COLORS]| std::array::from_fn(|color| board[color] | queue_bits[color]);
        if self.barred.is_some() {
            return with_queue(board);
        }
        sorted(with_queue(board)).min(sorted(with_queue(self.frame.mirrored(board))))
    }
}

impl<W: PrimInt + Hash + Send + Sync, const COLORS: usize> Arena for PlayerArena<W, COLORS> {
    type Key = [W; COLORS];

    const IS_PARALLEL: bool = false;

    fn challenges(&self) -> usize {
        self.pairs.len()
    }

    fn opening(&self) -> Self::Key {
        [W::zero(); COLORS]
    }

    /// A full board is the likeliest to be lost, and the sooner that is known the better.
    fn urgency(&self, key: &Self::Key) -> usize {
        self.board_in(union(key)).count_ones() as usize
    }

    fn enter(&mut self, key: &Self::Key) {
        self.board = key.map(|word| self.board_in(word));
        (self.queue, self.falling) = (self.queue_in(key), None);
    }

    fn choose(
        &mut self,
        challenge: usize,
        states: &States<Self::Key>,
    ) -> Option<(u16, &[Successor<Self::Key>])> {
        let (falling, queue_bits) = self.dealt(challenge);
        self.list_placements(falling);
        let mut best: Option<(&Settled<W, COLORS>, _)> = None;
        for few in self.settled.chunks(AT_ONCE) {
            let successor =
                |settled: &Settled<W, COLORS>| Successor::new(self.key(settled.board, &queue_bits));
            let mut successors: ArrayVec<_, AT_ONCE> = few.iter().map(successor).collect();
            states.look_up(&mut successors);
            let cost = |(settled, successor): &(&Settled<W, COLORS>, Successor<_>)| {
                settled.clutter + if successor.status == Status::Idle { NOVELTY } else { 0 }
            };
            let alive = few.iter().zip(successors).filter(|(_, next)| next.status != Status::Lost);
            best = best.into_iter().chain(alive).min_by_key(cost);
            if best.is_some_and(|best| cost(&best) <= few[few.len() - 1].clutter) {
                break;
            }
        }
        let (settled, successor) = best?;
        Some((settled.placement, std::slice::from_ref(self.chosen.insert(successor))))
    }

    fn successors(&mut self, challenge: usize, answer: u16, mut visit: impl FnMut(Self::Key)) {
        let (falling, queue_bits) = self.dealt(challenge);
        visit(self.key(self.after(falling, answer), &queue_bits));
    }

    fn write_row(&self, answers: &[u16], text: &mut String) {
        if self.queue.len() < self.game.lookahead {
            return;
        }
        let _never_fails = write!(text, "{} ", self.frame.field(&self.board));
        write_pairs(&self.queue, text);
        for (index, placement) in answers.iter().enumerate() {
            let _never_fails = write!(text, "{}{placement}", if index == 0 { ' ' } else { ',' });
        }
        text.push('\n');
    }
}
