//! The game that a proof is about: its pairs and their placements.

use std::ops::Range;

use hissho_files::Document;
use hissho_job::{Job, Reservation};

use crate::refusal::{Refusal, require};
use crate::statement::PuyoGame;

/// A capital letter.
pub(super) type Color = u8;

pub(super) type Pair = [Color; 2];

/// One puyo that falls into a column.
#[derive(Clone, Copy)]
pub(super) struct Puyo {
    pub(super) column: usize,
    pub(super) color: Color,
}

/// The two puyos of a pair, in the order in which they land.
pub(super) type Placement = [Puyo; 2];

pub(super) const MAX_WIDTH: usize = 64;
pub(super) const MAX_COLORS: u8 = 26;
const MAX_LOOKAHEAD: usize = 16;

pub(super) struct Rules {
    pub(super) width: usize,
    pub(super) colors: u8,
    /// How many pairs the player sees beyond the one to place.
    pub(super) lookahead: usize,
    /// Whether a pair may be of one colour.
    pub(super) doubles: bool,
}

impl Rules {
    pub(super) fn game(&self) -> PuyoGame {
        let Self { width, colors, lookahead, doubles } = *self;
        PuyoGame { width, colors, lookahead, doubles }
    }

    pub(super) fn read(file: &Document<'_>) -> Result<Self, Refusal> {
        let rules = Self {
            width: file.field("width")?,
            colors: file.field("colors")?,
            lookahead: file.field("lookahead")?,
            doubles: file.field("doubles")?,
        };
        require!(
            (1..=MAX_WIDTH).contains(&rules.width)
                && rules.lookahead <= MAX_LOOKAHEAD
                && rules.colors <= MAX_COLORS
                && !rules.pairs().is_empty(),
            "its game is impossible"
        );
        Ok(rules)
    }

    /// Claims about the memory that a set of these rows takes, if each implies so many pairs.
    pub(super) fn reserve(
        &self,
        rows: &[(usize, &str)],
        pairs: usize,
        job: &Job,
    ) -> Result<Reservation, Refusal> {
        let mut bytes = 0;
        for (_, row) in rows {
            bytes += (256 + 64 * self.width + 2 * pairs + row.len()) as u64;
        }
        Ok(job.reserve(bytes)?)
    }

    pub(super) fn describe(&self) -> String {
        let doubles = if self.doubles { "" } else { ", no pairs of one colour" };
        let colors = hissho_text::counted(self.colors, "colour", "colours");
        format!(
            "Puyo Puyo with width {}, {colors}, lookahead {}{doubles}",
            self.width, self.lookahead
        )
    }

    pub(super) fn all_colors(&self) -> Range<Color> {
        b'A'..b'A' + self.colors
    }

    fn is_pair(&self, [one, other]: Pair) -> bool {
        self.all_colors().contains(&one)
            && self.all_colors().contains(&other)
            && (self.doubles || one != other)
    }

    /// Every pair that may be dealt, in dictionary order.
    pub(super) fn pairs(&self) -> Vec<Pair> {
        let mut pairs = Vec::new();
        for one in self.all_colors() {
            for other in self.all_colors() {
                if one <= other && self.is_pair([one, other]) {
                    pairs.push([one, other]);
                }
            }
        }
        pairs
    }

    /// Every placement of a pair, in the order of their numbers. For `AB` on two columns, they are:
    ///
    /// ```text
    /// B.   A.             .B   .A
    /// A.   B.   AB   BA   .A   .B
    ///  0    1    2    3    4    5
    /// ```
    pub(super) fn placements(&self, [one, other]: Pair) -> Vec<Placement> {
        let mut placements = Vec::new();
        for column in 0..self.width {
            for second_column in column..self.width.min(column + 2) {
                for [first, second] in [[one, other], [other, one]] {
                    placements.push([
                        Puyo { column, color: first },
                        Puyo { column: second_column, color: second },
                    ]);
                }
            }
        }
        placements
    }

    /// Reads `AB,CD`, or `-` for no pairs.
    pub(super) fn read_pairs(&self, word: &str) -> Option<Vec<Pair>> {
        let mut pairs = Vec::new();
        if word == "-" {
            return Some(pairs);
        }
        for text in word.split(',') {
            match *text.as_bytes() {
                [one, other] if self.is_pair([one, other]) => pairs.push([one, other]),
                _ => return None,
            }
        }
        Some(pairs)
    }
}
