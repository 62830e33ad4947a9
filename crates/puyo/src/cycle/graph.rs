//! The positions of a periodic input, up to symmetry, and the moves between them.
//!
//! A position has a word for each colour: its plane, and above that the number of its *future*,
//! which says how often the colour is in each coming pair. Colours with one future are alike, so
//! sorting the words forgets both their names and the place in the period.
//!
//! The input `AB,AC` gives these futures:
//!
//! | colour | at the start | after one pair |
//! | --- | --- | --- |
//! | `A` | 1, 1 | 1, 1 |
//! | `B` | 1, 0 | 0, 1 |
//! | `C` | 0, 1 | 1, 0 |
//!
//! So a board on which `AB` is due is the same position as that board with `B` and `C` exchanged,
//! on which `AC` is due.

use num_traits::PrimInt;

use super::input::Periodic;
use crate::field::Field;
use crate::game::{Color, landings, placements};
use crate::player::planes::{Layout, bits_needed, sorted, union};

pub(super) struct Graph<'a, W, const COLORS: usize> {
    input: &'a Periodic,
    layout: Layout<W>,
    board_bits: usize,
    /// The cells under the cap.
    room: usize,
    /// The colour of each word of `start`.
    colors: Vec<Color>,
    futures: Vec<Future<W>>,
    start: [W; COLORS],
}

struct Future<W> {
    /// The pairs that must fall to bring 1 to 4 more puyos of the colour.
    waits: [usize; 4],
    /// The number of the future after the next pair, shifted to its place in a word.
    next: W,
}

/// Placements, of which those from `lead_in` on repeat for ever.
pub(super) struct Play {
    pub(super) placements: Vec<u16>,
    pub(super) lead_in: usize,
}

impl<'a, W: PrimInt, const COLORS: usize> Graph<'a, W, COLORS> {
    /// `None` if such a position does not fit.
    pub(super) fn new(input: &'a Periodic, height: usize) -> Option<Self> {
        let mut colors: Vec<Color> = input.pairs.concat();
        colors.sort_unstable();
        colors.dedup();
        let future = |color: Color, turn: usize| -> Vec<usize> {
            let count = |turn| input.pair(turn).iter().filter(|&&other| other == color).count();
            (turn..turn + input.pairs.len()).map(count).collect()
        };
        // The first future is that of a word without a colour.
        let mut futures = vec![vec![0; input.pairs.len()]];
        futures.extend(
            colors
                .iter()
                .flat_map(|&color| (0..input.pairs.len()).map(move |turn| future(color, turn))),
        );
        futures.sort_unstable();
        futures.dedup();
        let board_bits = bits_needed(input.width, height);
        if colors.len() > COLORS
            || board_bits + futures.len().ilog2() as usize >= 8 * size_of::<W>()
        {
            return None;
        }
        let bits = |future: &[usize]| {
            let number = futures.binary_search_by(|other| other[..].cmp(future));
            W::from(number.expect("every future is listed")).expect("it fits") << board_bits
        };
        let describe = |counts: &Vec<usize>| {
            let turns = (0..4 * counts.len())
                .flat_map(|turn| std::iter::repeat_n(turn + 1, counts[turn % counts.len()]));
            let mut waits = turns.chain(std::iter::repeat(usize::MAX));
            Future {
                waits: std::array::from_fn(|_| waits.next().unwrap_or_default()),
                next: bits(&[&counts[1..], &counts[..1]].concat()),
            }
        };
        Some(Self {
            input,
            layout: Layout::new(input.width, height),
            board_bits,
            room: input.width * height,
            futures: futures.iter().map(describe).collect(),
            start: std::array::from_fn(|word| {
                colors.get(word).map_or(W::zero(), |&color| bits(&future(color, 0)))
            }),
            colors,
        })
    }

    pub(super) fn start(&self) -> [W; COLORS] {
        self.normal(self.start)
    }

    /// A *real* position keeps its words in the order of their colours, and is never mirrored.
    pub(super) fn real_start(&self) -> [W; COLORS] {
        self.start
    }

    /// The field of a real position.
    pub(super) fn field(&self, position: &[W; COLORS]) -> Field {
        let mut columns = self.layout.field(&self.board(position)).columns;
        for word in columns.iter_mut().flatten() {
            *word = self.colors[usize::from(*word)];
        }
        Field::new(columns)
    }

    #[inline]
    fn board(&self, position: &[W; COLORS]) -> [W; COLORS] {
        position.map(|word| word & ((W::one() << self.board_bits) - W::one()))
    }

    #[inline]
    fn future(&self, word: W) -> &Future<W> {
        &self.futures[(word >> self.board_bits).to_usize().unwrap_or(0)]
    }

    /// Whether anything might vanish before the board overflows. The first group to do so can only
    /// be made of puyos that are exposed now or that are still to fall.
    #[inline]
    fn has_hope(&self, position: &[W; COLORS]) -> bool {
        let board = self.board(position);
        let filled = union(&board);
        let pairs = (self.room - filled.count_ones() as usize) / 2 + 1;
        board.iter().zip(position).any(|(&plane, &word)| {
            let exposed = self.layout.exposed(plane, filled).count_ones() as usize;
            self.future(word).waits[3usize.saturating_sub(exposed)] <= pairs
        })
    }

    /// Whether the board after `pairs` pairs holds just these puyos, or is an image of one that does.
    pub(super) fn holds(&self, position: &[W; COLORS], pairs: usize, puyos: &[Color]) -> bool {
        let wanted = std::array::from_fn(|word| {
            let count = puyos.iter().filter(|&color| self.colors.get(word) == Some(color)).count();
            ((0..pairs).fold(self.start[word], |bits, _| self.future(bits).next), count)
        });
        let board = self.board(position);
        let found = std::array::from_fn(|word| {
            (position[word] ^ board[word], board[word].count_ones() as usize)
        });
        let in_order = |mut list: [(W, usize); COLORS]| {
            list.sort_unstable();
            list
        };
        in_order(wanted) == in_order(found)
    }

    /// The puyos that would be left if every vertical run of two or more vanished, again and
    /// again. On a narrow board the others are what chains are made of.
    pub(super) fn leftovers(&self, position: &[W; COLORS]) -> u32 {
        let mut board = self.board(position);
        loop {
            let lower = union(&board.map(|plane| plane & plane >> 1));
            if lower.is_zero() {
                return union(&board).count_ones();
            }
            self.layout.remove(&mut board, lower | lower << 1);
        }
    }

    pub(super) fn clutter(&self, position: &[W; COLORS]) -> u32 {
        self.layout.clutter(&self.board(position))
    }

    pub(super) fn puyos(&self, position: &[W; COLORS]) -> u32 {
        union(&self.board(position)).count_ones()
    }

    #[inline]
    pub(super) fn normal(&self, position: [W; COLORS]) -> [W; COLORS] {
        let board = self.board(&position);
        let mirrored = self.layout.mirrored(self.board(&position));
        sorted(position)
            .min(sorted(std::array::from_fn(|word| position[word] ^ board[word] ^ mirrored[word])))
    }

    /// Each placement that stays under the cap, with the position after it, whose words keep their
    /// order. The pair's first colour is that of the earlier word.
    #[inline]
    fn moves(&self, position: &[W; COLORS]) -> impl Iterator<Item = (u16, [W; COLORS])> {
        let futures = position.map(|word| self.future(word));
        let falls = |word: &usize| futures[*word].waits[0] == 1;
        let pair = [(0..COLORS).find(falls), (0..COLORS).rfind(falls)]
            .map(|word| word.expect("a pair falls") as Color);
        let board = self.board(position);
        placements(self.input.width, pair).filter_map(move |placement| {
            let mut board = board;
            self.layout.place(&mut board, landings(pair, placement));
            let next = std::array::from_fn(|word| board[word] | futures[word].next);
            self.layout.is_under_cap(&board).then_some((placement, next))
        })
    }

    #[inline]
    pub(super) fn successors(&self, position: &[W; COLORS]) -> impl Iterator<Item = [W; COLORS]> {
        self.real_successors(position).map(|next| self.normal(next))
    }

    #[inline]
    pub(super) fn real_successors(
        &self,
        position: &[W; COLORS],
    ) -> impl Iterator<Item = [W; COLORS]> {
        self.moves(position).map(|(_, next)| next).filter(|next| self.has_hope(next))
    }

    /// Follows `path` from the start on the real board, until it ends or, if it `loops`, the real board repeats.
    /// That may take several turns of a loop, each an image of the first.
    pub(super) fn replay<'p>(
        &self,
        path: impl Iterator<Item = &'p [W; COLORS]>,
        loops: bool,
    ) -> Play
    where
        W: 'p,
    {
        let mut positions = vec![self.start];
        let mut placements = Vec::new();
        for (turn, wanted) in path.skip(1).enumerate() {
            let found =
                self.moves(&positions[turn]).find(|&(_, next)| self.normal(next) == *wanted);
            let (placement, next) = found.expect("an image of a position has images of its moves");
            let [first, second] = self.input.pair(turn);
            placements.push(placement ^ u16::from(first > second));
            let mut earlier = (0..=turn + 1).rev().step_by(self.input.pairs.len()).skip(1);
            if let Some(lead_in) = earlier.find(|&earlier| loops && positions[earlier] == next) {
                return Play { placements, lead_in };
            }
            positions.push(next);
        }
        Play { lead_in: placements.len(), placements }
    }
}
