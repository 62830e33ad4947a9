//! The adversary's states as keys: the same bytes for all states that differ by renaming colours
//! or, where the policy allows, by mirroring.
//!
//! A key holds the top runs, the pending puyo, each watched seam with its wall, and the queue.

use super::policy::Policy;
use super::summary::{BLANK, MAX_WINDOW, Run, Seam, Summary, Wall};
use crate::game::{Color, Game, MAX_LOOKAHEAD, MAX_WIDTH, Pair, Queue, pair};

pub(crate) const LONGEST_KEY: usize = MAX_WIDTH * (MAX_WINDOW + 3) + 2 * MAX_LOOKAHEAD;

const ABSENT: u8 = u8::MAX;

#[derive(Clone, Copy)]
pub(crate) struct Board<const WIDTH: usize> {
    pub(crate) summary: Summary<WIDTH>,
    /// The column and colour of a pair's second puyo, waiting for a reveal before it lands.
    pub(crate) pending: Option<(usize, Color)>,
}

impl<const WIDTH: usize> Board<WIDTH> {
    /// A bit for each colour that is still to land.
    pub(crate) fn falling_colors(&self, queue: &[Pair]) -> u32 {
        let pending = self.pending.iter().map(|(_, color)| color);
        queue.iter().flatten().chain(pending).fold(0, |set, color| set | 1 << color)
    }
}

#[derive(Clone)]
pub(crate) struct Codec<const BYTES: usize> {
    width: usize,
    window: usize,
    lookahead: usize,
    watched: Vec<usize>,
    may_mirror: bool,
}

/// Writes a key, naming colours in the order in which they appear.
struct Writer<const BYTES: usize> {
    key: [u8; BYTES],
    length: usize,
    names: [Color; BLANK as usize + 1],
    named: u8,
}

impl<const BYTES: usize> Writer<BYTES> {
    #[inline]
    fn new() -> Self {
        let mut names = [ABSENT; BLANK as usize + 1];
        names[usize::from(BLANK)] = BLANK;
        Self { key: [ABSENT; BYTES], length: 0, names, named: 0 }
    }

    #[inline]
    fn name(&mut self, color: Color) -> Color {
        let name = &mut self.names[usize::from(color & BLANK)];
        let is_new = *name == ABSENT;
        *name = (*name).min(if is_new { self.named } else { ABSENT });
        self.named += u8::from(is_new);
        *name
    }

    #[inline]
    fn byte(&mut self, byte: u8) {
        self.key[self.length] = byte;
        self.length += 1;
    }

    #[inline]
    fn run(&mut self, run: Run) {
        let name = self.name(run.color());
        self.byte(Run::new(name, run.length()).0);
    }
}

impl<const BYTES: usize> Codec<BYTES> {
    /// `None` if the keys do not fit.
    pub(crate) fn new(game: Game, policy: &Policy) -> Option<Self> {
        let watched: Vec<usize> = (0..game.width).filter(|&seam| policy.watches(seam)).collect();
        let (width, window, lookahead) = (game.width, policy.window.into(), game.lookahead);
        let fits = width + 2 + watched.len() * (2 + window) + 2 * lookahead <= BYTES;
        fits.then(|| Self {
            width,
            window,
            lookahead,
            watched,
            may_mirror: policy.is_own_mirror_image(),
        })
    }

    /// `queue` is [in naming order](crate::game::in_naming_order).
    #[inline]
    pub(crate) fn key<const WIDTH: usize>(
        &self,
        board: &Board<WIDTH>,
        queue: &[Pair],
    ) -> [u8; BYTES] {
        let written = |mirror: bool| self.write(board, queue, mirror);
        if !self.may_mirror {
            return written(false);
        }
        // Most states have a lopsided seam, which picks the image without writing both.
        let seams = &board.summary.seams[..self.width - 1];
        let leaning = |seam: &Seam, side: usize| {
            if seam.taller == side { (seam.standing, seam.wall.runs().len()) } else { (0, 0) }
        };
        match seams
            .iter()
            .map(|seam| leaning(seam, 0))
            .cmp(seams.iter().rev().map(|seam| leaning(seam, 1)))
        {
            std::cmp::Ordering::Equal => written(false).min(written(true)),
            order => written(order.is_lt()),
        }
    }

    fn write<const WIDTH: usize>(
        &self,
        Board { summary, pending }: &Board<WIDTH>,
        queue: &[Pair],
        mirror: bool,
    ) -> [u8; BYTES] {
        let seen = |place: usize, count: usize| if mirror { count - 1 - place } else { place };
        let mut out = Writer::new();
        (0..self.width).for_each(|column| out.run(summary.tops[seen(column, self.width)]));
        if let Some((column, color)) = *pending {
            out.key[self.width] = seen(column, self.width) as u8;
            out.key[self.width + 1] = out.name(color);
        }
        out.length += 2;
        for &index in &self.watched {
            let seam = &summary.seams[seen(index, self.width - 1)];
            let taller = if seam.standing == 0 { 0 } else { seen(seam.taller, 2) as u8 };
            out.byte(taller | seam.standing << 1 | seam.covered << 3 | u8::from(seam.hidden) << 5);
            out.byte(
                seam.contacts[seen(0, 2)]
                    | seam.contacts[seen(1, 2)] << 2
                    | u8::from(seam.tops_touch) << 4,
            );
            seam.wall.runs().iter().for_each(|&run| out.run(run));
            out.length += self.window - seam.wall.runs().len();
        }
        for &[one, other] in queue {
            pair(out.name(one), out.name(other)).into_iter().for_each(|name| out.byte(name));
        }
        out.key
    }

    pub(crate) fn state<const WIDTH: usize>(&self, key: &[u8; BYTES]) -> (Board<WIDTH>, Queue) {
        let mut summary = Summary::empty();
        let (tops, rest) = key.split_at(self.width);
        let (pending, rest) = rest.split_at(2);
        let (seams, queue) = rest.split_at(self.watched.len() * (2 + self.window));
        summary.tops.iter_mut().zip(tops).for_each(|(top, &byte)| *top = Run(byte));
        for (&index, bytes) in self.watched.iter().zip(seams.chunks(2 + self.window)) {
            let (heights, contacts, mut wall) = (bytes[0], bytes[1], Wall::default());
            bytes[2..]
                .iter()
                .take_while(|&&byte| byte != ABSENT)
                .for_each(|&byte| wall.push(Run(byte)));
            summary.seams[index] = Seam {
                taller: usize::from(heights & 1),
                standing: heights >> 1 & 3,
                covered: heights >> 3 & 3,
                hidden: heights >> 5 == 1,
                contacts: [contacts & 3, contacts >> 2 & 3],
                tops_touch: contacts >> 4 == 1,
                wall,
            };
        }
        let pairs = queue.chunks(2).take(self.lookahead).take_while(|pair| pair[0] != ABSENT);
        let pending = (pending[0] != ABSENT).then(|| (pending[0].into(), pending[1]));
        (Board { summary, pending }, pairs.map(|pair| [pair[0], pair[1]]).collect())
    }
}
