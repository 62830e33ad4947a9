//! What a summary keeps of the border between two columns.
//!
//! A column's highest run is its *top run*, and its others are *finished*. The *wall* is the taller
//! column's finished runs that reach above the lower column: the next puyos of the lower column will
//! land beside them. With a window of 2, and every run long enough to matter:
//!
//! ```text
//!   D .     the left top run, D1: `standing` is 1
//!   C .     a finished run that begins past the window, and is forgotten: `hidden`
//!   A .     the second run of the wall, A1
//!   B .     the first run of the wall, B2 ...
//!   B C     ... of which the right column has `covered` 1 cell
//!   C C     the right top run, C2, touches a finished C1: its contact is 1
//! ```

use super::run::{BLANK, Run, Wall, digit};
use crate::game::Color;

/// One of the two columns at a seam, as an index: [`LEFT`] or [`RIGHT`].
pub(super) type Side = usize;
pub(super) const LEFT: Side = 0;
pub(super) const RIGHT: Side = 1;

#[inline]
pub(super) fn opposite(side: Side) -> Side {
    1 - side
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Seam {
    /// The higher column, or the left one while the two are level.
    pub(super) taller: Side,
    /// The cells of the taller side's top run that are above the lower column; 0 when level.
    pub(super) standing: u8,
    /// The runs of the wall that begin within the window.
    pub(super) wall: Wall,
    /// The cells of the wall's first run that are not above the lower column.
    pub(super) covered: u8,
    /// Whether the wall has further runs, which are forgotten.
    pub(super) hidden: bool,
    /// For each side, the length of the longest finished run across the seam that touches its top run.
    pub(super) contacts: [u8; 2],
    /// Whether the two top runs have one colour and share a row.
    pub(super) tops_touch: bool,
}

impl Seam {
    /// The known cells of the wall that are above the lower column.
    #[inline]
    pub(super) fn exposed_cells(&self) -> u8 {
        self.wall.cells() - self.covered
    }

    /// Ends the top run of `side`. Its colour is [`BLANK`] if it cannot cause a violation.
    #[inline]
    pub(super) fn finish_run(&mut self, side: Side, run: Run, window: u8) {
        if self.tops_touch && run.color() != BLANK {
            let contact = &mut self.contacts[opposite(side)];
            *contact = run.length().max(*contact);
        }
        self.tops_touch = false;
        self.contacts[side] = 0;
        let is_above_other_column = self.standing > 0 && self.taller == side;
        if !is_above_other_column {
            return;
        }
        if self.hidden || self.exposed_cells() >= window {
            self.hidden = true;
        } else {
            self.covered += run.length() - self.standing;
            self.wall.push(run);
        }
        self.standing = 0;
    }

    /// Adds a puyo of `color` to the top run of `side`.
    #[inline]
    pub(super) fn raise(&mut self, side: Side, color: Color, opposite_top: Run) {
        if self.standing == 0 || self.taller == side {
            // The puyo has no neighbour across the seam.
            self.taller = side;
            self.standing += 1;
        } else if let Some(&run) = self.wall.runs().first() {
            // Its neighbour is in the first run of the wall.
            if run.color() == color {
                self.contacts[side] = self.contacts[side].max(run.length());
            }
            self.covered += 1;
            if self.covered == run.length() {
                self.wall.drop_lowest();
                self.covered = 0;
            }
        } else {
            // Its neighbour is in the other top run.
            debug_assert!(!self.hidden, "a reveal comes before a puyo lands beside a hidden run");
            self.tops_touch |= opposite_top.color() == color;
            self.standing -= 1;
            if self.standing == 0 {
                self.taller = LEFT;
            }
        }
    }

    /// The length of the longest run across the seam that touches the top run of `side`, or 0.
    #[inline]
    pub(super) fn longest_touching(&self, side: Side, opposite_top: Run) -> u8 {
        let top = if self.tops_touch { opposite_top.length() } else { 0 };
        self.contacts[side].max(top)
    }

    /// Appends a space and the seam's word in a proof. That of the picture above is `L,1,B2A1,1,1,0,1,0`.
    pub(super) fn write(&self, text: &mut String) {
        let taller = match (self.standing, self.taller) {
            (0, _) => '=',
            (_, LEFT) => 'L',
            _ => 'R',
        };
        text.extend([' ', taller, ',', digit(self.standing), ',']);
        for run in self.wall.runs() {
            run.write(text);
        }
        let [left, right] = self.contacts;
        for number in [self.covered, self.hidden.into(), left, right, self.tops_touch.into()] {
            text.extend([',', digit(number)]);
        }
    }
}
