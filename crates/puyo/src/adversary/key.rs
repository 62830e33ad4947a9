//! The adversary's states as keys: the same bytes for all states that differ by renaming colours
//! or, where the policy allows, by mirroring. Colours are named in the order in which they appear.
//!
//! | bytes | content |
//! | --- | --- |
//! | 1 for each column | its top run |
//! | 2 | the column and colour of the pending puyo |
//! | for each watched seam: 1 | `taller` (1 bit, the lowest), `standing` (2), `covered` (2), `hidden` (1) |
//! | 1 | the left contact (2 bits), the right contact (2), `tops_touch` (1) |
//! | as many as the window | the runs of the wall |
//! | 2 for each pair | the queue |
//!
//! A byte that a state has no use for is [`ABSENT`].

use std::cmp::Ordering;

use super::board::{Board, Falling};
use super::policy::{MAX_WINDOW, Policy};
use super::run::{BLANK, Run, Wall};
use super::seam::{LEFT, RIGHT, Seam, Side};
use super::summary::Summary;
use crate::game::{Color, Game, MAX_LOOKAHEAD, MAX_WIDTH, Pair, Queue, pair};

pub(crate) const LONGEST_KEY: usize = MAX_WIDTH * (MAX_WINDOW + 3) + 2 * MAX_LOOKAHEAD;

const ABSENT: u8 = u8::MAX;

/// Turns the states of one game and policy into keys, and back.
#[derive(Clone)]
pub(super) struct Codec<const BYTES: usize> {
    width: usize,
    window: usize,
    lookahead: usize,
    watched_seams: Vec<usize>,
    may_mirror: bool,
}

/// A key that is being written.
struct Writer<const BYTES: usize> {
    key: [u8; BYTES],
    length: usize,
    /// The new name of each colour, or [`ABSENT`].
    names: [Color; BLANK as usize + 1],
    next_name: Color,
}

impl<const BYTES: usize> Writer<BYTES> {
    #[inline]
    fn new() -> Self {
        let mut names = [ABSENT; BLANK as usize + 1];
        names[usize::from(BLANK)] = BLANK;
        Self { key: [ABSENT; BYTES], length: 0, names, next_name: 0 }
    }

    /// The name of `color`, which gets the next one if it has none. A branch here could not be
    /// predicted, so there is none.
    #[inline]
    fn name(&mut self, color: Color) -> Color {
        let name = &mut self.names[usize::from(color & BLANK)];
        let is_new = *name == ABSENT;
        *name = (*name).min(if is_new { self.next_name } else { ABSENT });
        self.next_name += u8::from(is_new);
        *name
    }

    #[inline]
    fn byte(&mut self, byte: u8) {
        self.key[self.length] = byte;
        self.length += 1;
    }

    #[inline]
    fn color(&mut self, color: Color) {
        let name = self.name(color);
        self.byte(name);
    }

    #[inline]
    fn run(&mut self, run: Run) {
        let name = self.name(run.color());
        self.byte(Run::new(name, run.length()).0);
    }

    /// Leaves this many bytes [`ABSENT`].
    #[inline]
    fn skip(&mut self, bytes: usize) {
        self.length += bytes;
    }
}

impl<const BYTES: usize> Codec<BYTES> {
    /// `None` if the keys do not fit.
    pub(super) fn new(game: Game, policy: &Policy) -> Option<Self> {
        let Game { width, lookahead, .. } = game;
        let window = usize::from(policy.window);
        let watched_seams: Vec<usize> = (0..width).filter(|&seam| policy.watches(seam)).collect();
        if width + 2 + watched_seams.len() * (2 + window) + 2 * lookahead > BYTES {
            return None;
        }
        Some(Self {
            width,
            window,
            lookahead,
            watched_seams,
            may_mirror: policy.is_own_mirror_image(),
        })
    }

    /// `queue` is [in naming order](crate::game::in_naming_order).
    #[inline]
    pub(super) fn key<const WIDTH: usize>(
        &self,
        board: &Board<WIDTH>,
        queue: &[Pair],
    ) -> [u8; BYTES] {
        let written = |is_mirrored: bool| self.write(board, queue, is_mirrored);
        if !self.may_mirror {
            return written(false);
        }
        // Most states have a lopsided seam, which picks the image without writing both.
        let seams = &board.summary.seams[..self.width - 1];
        let overhang = |seam: &Seam, side: Side| {
            if seam.taller == side { (seam.standing, seam.wall.runs().len()) } else { (0, 0) }
        };
        let from_left = seams.iter().map(|seam| overhang(seam, LEFT));
        let from_right = seams.iter().rev().map(|seam| overhang(seam, RIGHT));
        match from_left.cmp(from_right) {
            Ordering::Equal => written(false).min(written(true)),
            order => written(order.is_lt()),
        }
    }

    fn write<const WIDTH: usize>(
        &self,
        Board { summary, pending }: &Board<WIDTH>,
        queue: &[Pair],
        is_mirrored: bool,
    ) -> [u8; BYTES] {
        // Where one of `count` columns, seams or sides is in the image that is written.
        let image =
            |place: usize, count: usize| if is_mirrored { count - 1 - place } else { place };
        let mut out = Writer::new();
        for column in 0..self.width {
            out.run(summary.tops[image(column, self.width)]);
        }
        match *pending {
            Some(Falling { column, color }) => {
                out.byte(image(column, self.width) as u8);
                out.color(color);
            }
            None => out.skip(2),
        }
        for &index in &self.watched_seams {
            let seam = &summary.seams[image(index, self.width - 1)];
            let taller = if seam.standing == 0 { LEFT } else { image(seam.taller, 2) };
            let left_contact = seam.contacts[image(LEFT, 2)];
            let right_contact = seam.contacts[image(RIGHT, 2)];
            out.byte(
                taller as u8 | seam.standing << 1 | seam.covered << 3 | u8::from(seam.hidden) << 5,
            );
            out.byte(left_contact | right_contact << 2 | u8::from(seam.tops_touch) << 4);
            for &run in seam.wall.runs() {
                out.run(run);
            }
            out.skip(self.window - seam.wall.runs().len());
        }
        for &[one, other] in queue {
            let [low, high] = pair(out.name(one), out.name(other));
            out.byte(low);
            out.byte(high);
        }
        out.key
    }

    /// The board and the queue that a key stands for.
    pub(super) fn state<const WIDTH: usize>(&self, key: &[u8; BYTES]) -> (Board<WIDTH>, Queue) {
        let seam_bytes = 2 + self.window;
        let (tops, rest) = key.split_at(self.width);
        let (pending, rest) = rest.split_at(2);
        let (seams, pairs) = rest.split_at(self.watched_seams.len() * seam_bytes);

        let mut summary = Summary::empty();
        for (top, &byte) in summary.tops.iter_mut().zip(tops) {
            *top = Run(byte);
        }
        for (&index, bytes) in self.watched_seams.iter().zip(seams.chunks(seam_bytes)) {
            summary.seams[index] = read_seam(bytes);
        }
        let pending = match pending[0] {
            ABSENT => None,
            column => Some(Falling { column: column.into(), color: pending[1] }),
        };
        let (pairs, _) = pairs.as_chunks();
        let queue = pairs[..self.lookahead].iter().copied().take_while(|pair| pair[0] != ABSENT);
        (Board { summary, pending }, queue.collect())
    }
}

#[inline]
fn read_seam(bytes: &[u8]) -> Seam {
    let heights = bytes[0];
    let contacts = bytes[1];
    let mut wall = Wall::default();
    for &byte in bytes[2..].iter().take_while(|&&byte| byte != ABSENT) {
        wall.push(Run(byte));
    }
    Seam {
        taller: usize::from(heights & 1),
        standing: heights >> 1 & 3,
        covered: heights >> 3 & 3,
        hidden: heights >> 5 == 1,
        contacts: [contacts & 3, contacts >> 2 & 3],
        tops_touch: contacts >> 4 == 1,
        wall,
    }
}
