//! The player's game as an [`Arena`]. The challenge is the pair that the adversary appends to the
//! queue, and the answer is a placement of the queue's first pair.
//!
//! A key has a word for each colour. Its low bits are the colour's [plane](super::planes), and above
//! them are two bits for each known pair, which count the colour in that pair. With the queue `AA,AB`:
//!
//! ```text
//!        second pair   first pair   plane
//!   A        01            10       ...
//!   B        01            00       ...
//! ```
//!
//! Each word says all there is to say of its colour, so sorting the words forgets the colours' names.

use std::fmt::Write;
use std::hash::Hash;

use arrayvec::ArrayVec;
use num_traits::PrimInt;

use super::palettes::Palettes;
use super::planes::{Layout, bits_needed, sorted, union};
use super::sinks::Sinks;
use crate::field::Field;
use crate::game::{Color, Game, Pair, Queue, landings, write_pairs};
use crate::search::{Answer, Arena, Refutable, States, Status, Successor};

/// What a successor that adds a new state to the proof costs, in clutter.
const NEW_STATE_COST: u32 = 3;
/// How many successors are looked up together.
const LOOK_UP_BATCH: usize = 4;

/// Boards that the player gives up of its own accord. A win without them is still a win, and often
/// far sooner found; a loss without them means nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Restraint {
    None,
    /// The most [clutter](Layout::clutter).
    Clutter(u32),
    Palettes(Palettes),
    /// Palettes whose sinks are left out of the positions, and perhaps the most clutter of the rest.
    Sinks(Sinks, Option<u32>),
}

/// A placement, and the board once it has settled.
#[derive(Clone)]
struct Settled<W, const COLORS: usize> {
    clutter: u32,
    placement: Answer,
    board: [W; COLORS],
}

/// What a challenge does to the queue.
struct Dealt<W, const COLORS: usize> {
    /// The pair to place. There is none while the opening pairs fill the queue.
    falling: Option<Pair>,
    /// The pairs that then remain, as the high bits of a key.
    queue_bits: [W; COLORS],
}

/// The best answer to a challenge so far.
#[derive(Clone, Copy)]
struct Choice<K> {
    cost: u32,
    placement: Answer,
    successor: Successor<K>,
}

/// For up to `COLORS` colours, each of which fits a word `W`.
#[derive(Clone)]
pub(crate) struct PlayerArena<W, const COLORS: usize> {
    game: Game,
    layout: Layout<W>,
    board_bits: usize,
    /// The pair of each challenge.
    pairs: Vec<Pair>,
    most_clutter: u32,
    /// For each colour, the cells outside its palettes. These tell colours and columns apart.
    barred: Option<[W; COLORS]>,
    /// With sinks, `layout` has only the zones.
    sinks: Option<Sinks>,

    // The current state.
    board: [W; COLORS],
    /// Shorter than the lookahead while the opening is dealt.
    queue: Queue,

    /// The allowed placements of a pair in the current state, the least cluttered first.
    settled: Vec<Settled<W, COLORS>>,
    /// The falling pair that `settled` is for, if it is up to date. With lookahead, all challenges
    /// of a state have the same one.
    settled_for: Option<Option<Pair>>,
    chosen: Option<Successor<[W; COLORS]>>,
}

impl<W: PrimInt, const COLORS: usize> PlayerArena<W, COLORS> {
    const WORD_BITS: usize = 8 * size_of::<W>();

    /// `None` if the game's states do not fit this size of arena.
    pub(crate) fn new(game: Game, height: usize, restraint: &Restraint) -> Option<Self> {
        let (most_clutter, palettes, sinks) = match restraint {
            Restraint::None => (None, None, None),
            Restraint::Clutter(most) => (Some(*most), None, None),
            Restraint::Palettes(palettes) => (None, Some(palettes), None),
            Restraint::Sinks(sinks, most) => (*most, Some(&sinks.palettes), Some(sinks)),
        };
        let width = sinks.map_or(game.width, |sinks| sinks.board_width);
        let board_bits = bits_needed(width, height);
        if board_bits + 2 * game.lookahead >= Self::WORD_BITS || usize::from(game.colors) > COLORS {
            return None;
        }
        let layout = Layout::<W>::new(width, height);
        let on_board = |x: usize| sinks.map_or(Some(x), |sinks| sinks.on_board(x));
        let barred = palettes.map(|palettes| {
            std::array::from_fn(|color| {
                let mut allowed = W::zero();
                for x in palettes.columns_of(color).filter_map(on_board) {
                    allowed = allowed | layout.column(x);
                }
                !allowed
            })
        });
        Some(Self {
            game,
            layout,
            board_bits,
            pairs: game.pairs(),
            most_clutter: most_clutter.unwrap_or(u32::MAX),
            barred,
            sinks: sinks.cloned(),
            board: [W::zero(); COLORS],
            queue: Queue::new(),
            settled: Vec::new(),
            settled_for: None,
            chosen: None,
        })
    }

    /// The plane in one word of a key.
    fn plane_in(&self, word: W) -> W {
        word & ((W::one() << self.board_bits) - W::one())
    }

    /// Where the two bits for the pair at `place` in the queue start.
    fn queue_shift(&self, place: usize) -> usize {
        self.board_bits + 2 * place
    }

    fn queue_in(&self, key: &[W; COLORS]) -> Queue {
        let two_bits = W::one() << 1 | W::one();
        let mut queue = Queue::new();
        for place in 0..self.game.lookahead {
            let is_in_pair =
                |&color: &usize| key[color] >> self.queue_shift(place) & two_bits != W::zero();
            let Some(low) = (0..COLORS).find(is_in_pair) else { break };
            let high = (0..COLORS).rfind(is_in_pair).unwrap_or(low);
            queue.push([low as Color, high as Color]);
        }
        queue
    }

    /// Appends the pair of `challenge` to the queue.
    #[inline]
    fn deal(&self, challenge: usize) -> Dealt<W, COLORS> {
        let mut pairs = self.queue.iter().chain([&self.pairs[challenge]]);
        let is_full = self.queue.len() == self.game.lookahead;
        let falling = if is_full { pairs.next().copied() } else { None };
        let mut queue_bits = [W::zero(); COLORS];
        for (place, pair) in pairs.enumerate() {
            for color in pair.map(usize::from) {
                queue_bits[color] = queue_bits[color] + (W::one() << self.queue_shift(place));
            }
        }
        Dealt { falling, queue_bits }
    }

    /// The current board once `falling` has been placed and all has settled.
    #[inline]
    fn board_after(&self, falling: Option<Pair>, placement: Answer) -> [W; COLORS] {
        let mut board = self.board;
        let Some(falling) = falling else { return board };
        let landings = landings(falling, placement);
        let in_zones = match &self.sinks {
            Some(sinks) => landings.map(|(x, color)| Some((sinks.on_board(x)?, color))),
            None => landings.map(Some),
        };
        match in_zones {
            [Some(one), Some(other)] => self.layout.place(&mut board, [one, other]),
            [Some(one), None] | [None, Some(one)] => self.layout.place(&mut board, [one]),
            [None, None] => {}
        }
        board
    }

    #[inline]
    fn keeps_sinks_apart(&self, falling: Option<Pair>, placement: Answer) -> bool {
        let Some((sinks, falling)) = self.sinks.as_ref().zip(falling) else { return true };
        landings(falling, placement).into_iter().all(|puyo| sinks.takes(puyo))
    }

    /// The current board at the game's full width, with any sinks empty.
    fn field(&self) -> Field {
        let board = self.layout.field(&self.board);
        let Some(sinks) = &self.sinks else { return board };
        let column = |x| sinks.on_board(x).map_or(Vec::new(), |place| board.columns[place].clone());
        Field::new((0..self.game.width).map(column).collect())
    }

    #[inline]
    fn keeps_to_palettes(&self, board: &[W; COLORS]) -> bool {
        let Some(barred) = &self.barred else { return true };
        (0..COLORS).all(|color| (board[color] & barred[color]).is_zero())
    }

    /// Brings `settled` up to date. While no pair falls, its one entry leaves the board as it is.
    fn list_placements(&mut self, falling: Option<Pair>) {
        if self.settled_for == Some(falling) {
            return;
        }
        self.settled_for = Some(falling);
        self.settled.clear();
        let count = if falling.is_some() { usize::MAX } else { 1 };
        for placement in self.game.placements(falling.unwrap_or_default()).take(count) {
            if !self.keeps_sinks_apart(falling, placement) {
                continue;
            }
            let board = self.board_after(falling, placement);
            if !self.layout.is_under_cap(&board) || !self.keeps_to_palettes(&board) {
                continue;
            }
            let clutter = self.layout.clutter(&board);
            if clutter <= self.most_clutter {
                self.settled.push(Settled { clutter, placement, board });
            }
        }
        self.settled.sort_by_key(|settled| settled.clutter);
    }

    /// One key for all positions that differ by renaming colours or mirroring, unless palettes tell
    /// those apart.
    #[inline]
    fn key(&self, board: [W; COLORS], queue_bits: &[W; COLORS]) -> [W; COLORS] {
        let with_queue =
            |board: [W; COLORS]| std::array::from_fn(|color| board[color] | queue_bits[color]);
        if self.barred.is_some() {
            return with_queue(board);
        }
        let straight = sorted(with_queue(board));
        let mirrored = sorted(with_queue(self.layout.mirrored(board)));
        straight.min(mirrored)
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
    fn priority(&self, key: &Self::Key) -> usize {
        self.plane_in(union(key)).count_ones() as usize
    }

    fn enter(&mut self, key: &Self::Key) {
        self.board = key.map(|word| self.plane_in(word));
        self.queue = self.queue_in(key);
        self.settled_for = None;
        debug_assert!(self.layout.is_under_cap(&self.board));
    }

    /// The placement of least cost: its clutter, and a little more if its successor is new.
    fn choose(
        &mut self,
        challenge: usize,
        states: &States<Self::Key>,
    ) -> Option<(Answer, &[Successor<Self::Key>])> {
        let Dealt { falling, queue_bits } = self.deal(challenge);
        self.list_placements(falling);
        let mut best: Option<Choice<Self::Key>> = None;
        for batch in self.settled.chunks(LOOK_UP_BATCH) {
            let keys = batch.iter().map(|settled| self.key(settled.board, &queue_bits));
            let mut successors: ArrayVec<_, LOOK_UP_BATCH> = keys.map(Successor::new).collect();
            states.look_up(&mut successors);
            for (settled, &successor) in batch.iter().zip(&successors) {
                let cost = match successor.status {
                    Status::Lost => continue,
                    Status::Idle => settled.clutter + NEW_STATE_COST,
                    Status::Queued | Status::Answered => settled.clutter,
                };
                if best.as_ref().is_none_or(|best| cost < best.cost) {
                    best = Some(Choice { cost, placement: settled.placement, successor });
                }
            }
            // No later placement has less clutter than the last of this batch.
            if best.as_ref().is_some_and(|best| best.cost <= batch[batch.len() - 1].clutter) {
                break;
            }
        }
        let Choice { placement, successor, .. } = best?;
        Some((placement, std::slice::from_ref(self.chosen.insert(successor))))
    }

    fn successors(&mut self, challenge: usize, answer: Answer, mut visit: impl FnMut(Self::Key)) {
        let Dealt { falling, queue_bits } = self.deal(challenge);
        visit(self.key(self.board_after(falling, answer), &queue_bits));
    }

    /// A state whose queue is still being filled has no row, since the player has no choice there.
    fn write_row(&self, answers: &[Answer], text: &mut String) {
        if self.queue.len() < self.game.lookahead {
            return;
        }
        let _never_fails = write!(text, "{} ", self.field());
        write_pairs(&self.queue, text);
        for (index, placement) in answers.iter().enumerate() {
            let separator = if index == 0 { ' ' } else { ',' };
            let _never_fails = write!(text, "{separator}{placement}");
        }
        text.push('\n');
    }
}

impl<W: PrimInt + Hash + Send + Sync, const COLORS: usize> Refutable for PlayerArena<W, COLORS> {
    fn every_successor(&mut self, challenge: usize, successors: &mut Vec<Successor<Self::Key>>) {
        let Dealt { falling, queue_bits } = self.deal(challenge);
        self.list_placements(falling);
        for settled in &self.settled {
            successors.push(Successor::new(self.key(settled.board, &queue_bits)));
        }
    }

    /// The adversary fills the queue as it likes, so the first full one can stand for the opening.
    fn write_loss(&self, challenge: usize, text: &mut String) {
        if self.queue.len() < self.game.lookahead {
            return;
        }
        let _never_fails = write!(text, "lost {} ", self.field());
        write_pairs(&self.queue, text);
        text.push(' ');
        write_pairs(&[self.pairs[challenge]], text);
        text.push('\n');
    }
}
