//! What the adversary remembers of a board of any height: finitely much, and enough to see every
//! violation of its [`Policy`]. [`super::seam`] has a picture, and `docs/puyo-proofs.md` shows why it is sound.

use super::policy::Policy;
use super::run::{BLANK, Run};
use super::seam::{LEFT, RIGHT, Seam, Side, opposite};
use crate::game::Color;

/// The top run of each column, and what matters at each seam. It has room for `WIDTH` columns; the
/// policy says how many are in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Summary<const WIDTH: usize> {
    pub(super) tops: [Run; WIDTH],
    /// Seam `n` is on the right of column `n`.
    pub(super) seams: [Seam; WIDTH],
}

/// The policy is broken.
#[derive(Debug)]
pub(super) struct Violation;

impl<const WIDTH: usize> Summary<WIDTH> {
    pub(super) fn empty() -> Self {
        Self { tops: [Run::NONE; WIDTH], seams: [Seam::default(); WIDTH] }
    }

    /// Whether it has forgotten runs that puyos may yet land beside.
    pub(crate) fn has_hidden_runs(&self) -> bool {
        self.seams.iter().any(|seam| seam.hidden)
    }

    /// One puyo lands. No [reveal](Self::reveals) may be due.
    pub(super) fn land(
        &mut self,
        policy: &Policy,
        column: usize,
        color: Color,
    ) -> Result<(), Violation> {
        let old_top = self.tops[column];
        let length = if old_top.color() == color { old_top.length() + 1 } else { 1 };
        if length > policy.limits[column] {
            return Err(Violation);
        }
        self.tops[column] = Run::new(color, length);
        if column > 0 && policy.watches(column - 1) {
            self.update_seam(policy, column - 1, RIGHT, old_top)?;
        }
        if policy.watches(column) {
            self.update_seam(policy, column, LEFT, old_top)?;
        }
        Ok(())
    }

    /// Updates seam `index` for a puyo that has just landed on `old_top`, in its column at `side`.
    #[inline(always)]
    fn update_seam(
        &mut self,
        policy: &Policy,
        index: usize,
        side: Side,
        old_top: Run,
    ) -> Result<(), Violation> {
        let top = self.tops[index + side];
        let opposite_top = self.tops[index + opposite(side)];
        let seam = &mut self.seams[index];
        if old_top.color() != top.color() {
            let matters = policy.run_matters(index, index + opposite(side), old_top.length());
            seam.finish_run(side, if matters { old_top } else { old_top.blanked() }, policy.window);
        }
        seam.raise(side, top.color(), opposite_top);
        let touching = seam.longest_touching(side, opposite_top);
        if touching > 0 && top.length() + touching >= policy.thresholds[index] {
            return Err(Violation);
        }
        Ok(())
    }

    /// The first seam whose window has room for a forgotten run.
    pub(super) fn due_reveal(&self, window: u8) -> Option<usize> {
        self.seams.iter().position(|seam| seam.hidden && seam.exposed_cells() < window)
    }

    /// Visits the summary after each run that the player may claim to be next in the wall of seam
    /// `index`: of any length within the limit, in any of `colors` if that length matters.
    pub(super) fn reveals(
        &self,
        policy: &Policy,
        index: usize,
        colors: impl Iterator<Item = Color> + Clone,
        mut visit: impl FnMut(Self),
    ) {
        let taller = self.seams[index].taller;
        for length in 1..=policy.limits[index + taller] {
            if policy.run_matters(index, index + opposite(taller), length) {
                for color in colors.clone() {
                    self.reveal(index, Run::new(color, length), &mut visit);
                }
            } else {
                self.reveal(index, Run::new(BLANK, length), &mut visit);
            }
        }
    }

    /// Visits the summaries in which `run` is next in a wall: with more runs hidden above it, and with
    /// none. A run never has the colour of one that it is known to adjoin.
    #[inline]
    fn reveal(&self, index: usize, run: Run, visit: &mut impl FnMut(Self)) {
        let seam = &self.seams[index];
        let has_color_of = |other: &Run| run.color() != BLANK && other.color() == run.color();
        if seam.wall.runs().last().is_some_and(has_color_of) {
            return;
        }
        let mut revealed = *self;
        revealed.seams[index].wall.push(run);
        debug_assert!(revealed.seams[index].hidden);
        visit(revealed);
        if !has_color_of(&self.tops[index + seam.taller]) {
            revealed.seams[index].hidden = false;
            visit(revealed);
        }
    }

    /// A bit for each colour that it mentions.
    pub(super) fn colors(&self) -> u32 {
        // The bit of `BLANK` is in the upper half, which is cut off.
        let mut colors = 0u64;
        for top in &self.tops {
            colors |= 1 << top.color();
        }
        for seam in &self.seams {
            for run in seam.wall.runs() {
                colors |= 1 << run.color();
            }
        }
        colors as u32
    }

    /// Appends the words of a proof's row: the top runs, then each seam.
    pub(crate) fn write(&self, width: usize, text: &mut String) {
        for top in &self.tops[..width] {
            top.write(text);
        }
        for seam in &self.seams[..width - 1] {
            seam.write(text);
        }
    }

    /// Drops what this many `puyos`, of the colours in the set `colors`, can never touch.
    pub(super) fn forget_beyond(&mut self, colors: u32, puyos: u8) {
        let blank_if_absent = |run: Run| {
            let is_falling = u64::from(colors) >> run.color() & 1 == 1;
            if is_falling { run } else { run.blanked() }
        };
        self.tops = self.tops.map(blank_if_absent);
        for (seam, tops) in self.seams.iter_mut().zip(self.tops.windows(2)) {
            let whole_wall = std::mem::take(&mut seam.wall);
            for &run in whole_wall.runs() {
                if seam.wall.cells() < seam.covered + puyos {
                    seam.wall.push(blank_if_absent(run));
                }
            }
            seam.hidden |= seam.exposed_cells() >= puyos;
            // A top run that cannot grow keeps to the policy, whatever it touches.
            for (contact, top) in seam.contacts.iter_mut().zip(tops) {
                if top.color() == BLANK {
                    *contact = 0;
                }
            }
        }
    }
}
