//! Summaries of Puyo boards, and one puyo's step on them, as `docs/puyo-proofs.md` defines both.
//!
//! A *run* is a longest stretch of one colour in one column. A column's highest run is its *top*, and
//! its other runs are *finished*. A *seam* is the border of two columns, and two runs *touch* if they
//! have one colour and share a row across a seam.
//!
//! A summary keeps the tops, and for each seam what a later puyo could come to touch there:
//!
//! ```text
//! C .     tops: C1 on the left, A1 on the right
//! B .     taller: the left
//! B .     standing: 1, as one cell of the left top is above the right column
//! A .     wall: A2 and B2, the finished runs that reach above the right column
//! A A     covered: 1, as one cell of A2 is not above it
//!         contacts: 2 for the right top, which touches A2
//! ```

use super::rules::{Color, Puyo};

/// The colour of a run that can cause no violation, and of an empty column.
pub(super) const BLANK: Color = b'?';

/// What the adversary promises to hold the board to.
pub(super) struct Policy {
    /// For each column: the longest run that it may have.
    pub(super) limits: Vec<u8>,
    /// For each seam: runs may touch there only if their lengths add up to less.
    pub(super) thresholds: Vec<u8>,
    /// A wall keeps the runs that begin within so many cells of the lower column.
    pub(super) window: u8,
}

impl Policy {
    /// Whether a board that obeys this policy has no group of four, by Lemma 1 of the manual.
    pub(super) fn is_admissible(&self) -> bool {
        let mut pieces = self.thresholds.split(|&threshold| threshold == 2);
        self.limits.iter().all(|limit| (1..=3).contains(limit))
            && pieces.all(|piece| matches!(piece, [] | [3] | [4] | [3, 3]))
            && self.window >= 1
    }

    pub(super) fn is_symmetric(&self) -> bool {
        let is_palindrome = |list: &[u8]| list.iter().eq(list.iter().rev());
        is_palindrome(&self.limits) && is_palindrome(&self.thresholds)
    }

    /// Whether a run of this length, on one side of a seam, can reach the threshold there with the
    /// longest run that the other side allows.
    fn can_violate(&self, seam: usize, side: Side, length: u8) -> bool {
        length + self.limits[side.other().column(seam)] >= self.thresholds[seam]
    }
}

/// A puyo has broken the policy.
pub(super) struct Violation;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Run {
    pub(super) color: Color,
    pub(super) length: u8,
}

/// One of the two columns at a seam.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Side {
    Left,
    Right,
}

impl Side {
    fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// The column on this side of a seam. Seam 0 lies between the columns 0 and 1.
    pub(super) fn column(self, seam: usize) -> usize {
        match self {
            Self::Left => seam,
            Self::Right => seam + 1,
        }
    }
}

/// For the top on each side of a seam: the length of the longest finished run that touches it, or 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Contacts {
    pub(super) left: u8,
    pub(super) right: u8,
}

impl Contacts {
    fn of(&mut self, side: Side) -> &mut u8 {
        match side {
            Side::Left => &mut self.left,
            Side::Right => &mut self.right,
        }
    }

    /// Notes that the top on `side` touches a finished run of this length.
    fn add(&mut self, side: Side, length: u8) {
        let longest = self.of(side);
        *longest = length.max(*longest);
    }
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Seam {
    /// The higher column, unless the two are level.
    pub(super) taller: Option<Side>,
    /// How many cells of the taller side's top are above the lower column.
    pub(super) standing: u8,
    /// The taller side's finished runs that reach above the lower column and begin within the window,
    /// from the lowest up.
    pub(super) wall: Vec<Run>,
    /// How many cells of the first wall run are not above the lower column.
    pub(super) covered: u8,
    /// Whether more finished runs lie beyond the wall.
    pub(super) hidden: bool,
    pub(super) contacts: Contacts,
    pub(super) tops_touch: bool,
}

impl Seam {
    /// Whether the wall reaches to the end of the window, or further.
    pub(super) fn fills_window(&self, policy: &Policy) -> bool {
        let cells: usize = self.wall.iter().map(|run| usize::from(run.length)).sum();
        cells - usize::from(self.covered) >= usize::from(policy.window)
    }

    /// Finishes `run`, the top on `side`, as a puyo of another colour is about to land on it. A run
    /// that can cause no violation is no contact, and loses its colour.
    fn finish_top(&mut self, side: Side, run: Run, can_violate: bool, policy: &Policy) {
        if self.tops_touch && can_violate {
            self.contacts.add(side.other(), run.length);
        }
        self.tops_touch = false;
        *self.contacts.of(side) = 0;

        if self.taller == Some(side) {
            if self.fills_window(policy) {
                self.hidden = true;
            }
            if !self.hidden {
                let color = if can_violate { run.color } else { BLANK };
                self.covered += run.length - self.standing;
                self.wall.push(Run { color, length: run.length });
            }
            self.standing = 0;
        }
    }

    /// Raises the column on `side` by one puyo, which belongs to its top.
    fn raise(&mut self, side: Side, color: Color, opposite_top: Run) {
        if self.taller != Some(side.other()) {
            // The puyo has nothing beside it.
            self.taller = Some(side);
            self.standing += 1;
        } else if let Some(&run) = self.wall.first() {
            // The puyo lands beside the lowest run of the wall.
            if run.color == color {
                self.contacts.add(side, run.length);
            }
            self.covered += 1;
            if self.covered == run.length {
                self.wall.remove(0);
                self.covered = 0;
            }
        } else {
            // The puyo lands beside the opposite top.
            debug_assert!(!self.hidden, "a hidden run is revealed before the wall is used up");
            if opposite_top.color == color {
                self.tops_touch = true;
            }
            self.standing -= 1;
            if self.standing == 0 {
                self.taller = None;
            }
        }
    }

    /// The length of the longest run that touches the top on `side`, or 0.
    fn longest_touching(&self, side: Side, opposite_top: Run) -> u8 {
        let finished = match side {
            Side::Left => self.contacts.left,
            Side::Right => self.contacts.right,
        };
        if self.tops_touch { finished.max(opposite_top.length) } else { finished }
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Summary {
    pub(super) tops: Vec<Run>,
    pub(super) seams: Vec<Seam>,
}

impl Summary {
    pub(super) fn empty(width: usize) -> Self {
        Self {
            tops: vec![Run { color: BLANK, length: 0 }; width],
            seams: vec![Seam::default(); width - 1],
        }
    }

    pub(super) fn mirror(&mut self) {
        self.tops.reverse();
        self.seams.reverse();
        for seam in &mut self.seams {
            seam.taller = seam.taller.map(Side::other);
            seam.contacts = Contacts { left: seam.contacts.right, right: seam.contacts.left };
        }
    }

    /// The colour of every run that has one.
    pub(super) fn colors_mut(&mut self) -> impl Iterator<Item = &mut Color> {
        let walls = self.seams.iter_mut().flat_map(|seam| &mut seam.wall);
        let colors = self.tops.iter_mut().chain(walls).map(|run| &mut run.color);
        colors.filter(|color| **color != BLANK)
    }

    /// Lands one puyo.
    pub(super) fn land(&mut self, policy: &Policy, puyo: Puyo) -> Result<(), Violation> {
        let Puyo { column, color } = puyo;
        let old_top = self.tops[column];
        let length = if old_top.color == color { old_top.length + 1 } else { 1 };
        if length > policy.limits[column] {
            return Err(Violation);
        }
        self.tops[column] = Run { color, length };

        if column > 0 {
            self.update_seam(policy, column - 1, Side::Right, old_top)?;
        }
        if column < self.seams.len() {
            self.update_seam(policy, column, Side::Left, old_top)?;
        }
        Ok(())
    }

    /// Updates a seam after a puyo has landed on its `side`, where the top was `old_top`.
    fn update_seam(
        &mut self,
        policy: &Policy,
        index: usize,
        side: Side,
        old_top: Run,
    ) -> Result<(), Violation> {
        // A seam at which no two runs can reach the threshold is not followed at all.
        if !policy.can_violate(index, side, policy.limits[side.column(index)]) {
            return Ok(());
        }
        let top = self.tops[side.column(index)];
        let opposite_top = self.tops[side.other().column(index)];
        let seam = &mut self.seams[index];

        if old_top.color != top.color {
            seam.finish_top(side, old_top, policy.can_violate(index, side, old_top.length), policy);
        }
        seam.raise(side, top.color, opposite_top);

        let touching = seam.longest_touching(side, opposite_top);
        if touching > 0 && top.length + touching >= policy.thresholds[index] {
            return Err(Violation);
        }
        Ok(())
    }

    /// The first seam that hides runs and has room in its window.
    pub(super) fn seam_to_reveal(&self, policy: &Policy) -> Option<usize> {
        self.seams.iter().position(|seam| seam.hidden && !seam.fills_window(policy))
    }

    /// Adds to `outcomes` every way in which the player may fill the windows with hidden runs.
    ///
    /// The summary has forgotten those runs, so the player may name any length within the limit, any
    /// colour but that of a run known to adjoin, and whether still more are hidden.
    pub(super) fn reveal(self, policy: &Policy, colors: &[Color], outcomes: &mut Vec<Self>) {
        let Some(index) = self.seam_to_reveal(policy) else {
            outcomes.push(self);
            return;
        };
        let seam = &self.seams[index];
        let taller = seam.taller.expect("only a taller side has hidden runs");
        let color_below = seam.wall.last().map(|run| run.color);
        let color_of_top = self.tops[taller.column(index)].color;

        for length in 1..=policy.limits[taller.column(index)] {
            let can_violate = policy.can_violate(index, taller, length);
            for &color in if can_violate { colors } else { &[BLANK] } {
                for more_hidden in [true, false] {
                    let adjoins_own_color =
                        color_below == Some(color) || (!more_hidden && color_of_top == color);
                    if can_violate && adjoins_own_color {
                        continue;
                    }
                    let mut next = self.clone();
                    next.seams[index].wall.push(Run { color, length });
                    next.seams[index].hidden = more_hidden;
                    next.reveal(policy, colors, outcomes);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_has_the_summary_that_it_says() {
        let policy = Policy { limits: vec![2, 2], thresholds: vec![4], window: 3 };
        let mut summary = Summary::empty(2);
        for (column, color) in [(0, b'A'), (0, b'A'), (0, b'B'), (0, b'B'), (0, b'C'), (1, b'A')] {
            assert!(summary.land(&policy, Puyo { column, color }).is_ok());
        }
        let expected = Seam {
            taller: Some(Side::Left),
            standing: 1,
            wall: vec![Run { color: b'A', length: 2 }, Run { color: b'B', length: 2 }],
            covered: 1,
            hidden: false,
            contacts: Contacts { left: 0, right: 2 },
            tops_touch: false,
        };
        assert!(summary.seams == [expected]);
        // One more would make a square of four.
        assert!(summary.land(&policy, Puyo { column: 1, color: b'A' }).is_err());
    }
}
