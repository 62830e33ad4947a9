//! Runs: the longest stretches of one colour in one column.

use super::policy::MAX_WINDOW;
use crate::game::{Color, letter};

/// The colour of a run that is too short to matter, or of an empty column.
pub(super) const BLANK: Color = 63;

/// A colour and a length of 0 to 3, in one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run(pub(super) u8);

impl Run {
    /// The top run of an empty column.
    pub(super) const NONE: Self = Self::new(BLANK, 0);

    pub(super) const fn new(color: Color, length: u8) -> Self {
        debug_assert!(color <= BLANK && length <= 3);
        Self(color << 2 | length)
    }

    pub(super) fn color(self) -> Color {
        self.0 >> 2
    }

    pub(super) fn length(self) -> u8 {
        self.0 & 3
    }

    /// The same run with its colour forgotten.
    pub(super) fn blanked(self) -> Self {
        Self::new(BLANK, self.length())
    }

    /// Appends it as in `A2`, or `?1` if it is blank.
    pub(super) fn write(self, text: &mut String) {
        text.push(if self.color() == BLANK { '?' } else { letter(self.color()) });
        text.push(digit(self.length()));
    }
}

pub(super) fn digit(number: u8) -> char {
    char::from(b'0' + number)
}

/// Up to [`MAX_WINDOW`] runs of one column, lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Wall {
    /// Past `count`, all are [`Run::NONE`].
    runs: [Run; MAX_WINDOW],
    count: u8,
    cells: u8,
}

impl Default for Wall {
    fn default() -> Self {
        Self { runs: [Run::NONE; MAX_WINDOW], count: 0, cells: 0 }
    }
}

impl Wall {
    #[inline]
    pub(super) fn runs(&self) -> &[Run] {
        &self.runs[..self.count.into()]
    }

    /// The lengths of the runs together.
    #[inline]
    pub(super) fn cells(&self) -> u8 {
        self.cells
    }

    #[inline]
    pub(super) fn push(&mut self, run: Run) {
        self.runs[usize::from(self.count)] = run;
        self.count += 1;
        self.cells += run.length();
    }

    #[inline]
    pub(super) fn drop_lowest(&mut self) {
        self.count -= 1;
        self.cells -= self.runs[0].length();
        self.runs.copy_within(1.., 0);
        self.runs[MAX_WINDOW - 1] = Run::NONE;
    }
}
