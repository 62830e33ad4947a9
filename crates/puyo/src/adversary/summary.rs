//! What the adversary remembers of a board of any height: finitely much, and enough to see every
//! violation of its [`Policy`]. `docs/puyo.md` defines the fields and shows why that is sound.

use super::policy::Policy;
use crate::game::{Color, MAX_LOOKAHEAD, letter};

/// The largest window: every puyo in the queue could land beside the same wall.
pub(crate) const MAX_WINDOW: usize = 2 * MAX_LOOKAHEAD + 2;

/// The colour of a run that is too short to matter, or of an empty column.
pub(crate) const BLANK: Color = 63;

/// A colour and a length of 0 to 3, in one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run(pub(crate) u8);

impl Run {
    pub(crate) const NONE: Self = Self::new(BLANK, 0);

    pub(crate) const fn new(color: Color, length: u8) -> Self {
        Self(color << 2 | length)
    }

    pub(crate) fn color(self) -> Color {
        self.0 >> 2
    }

    pub(crate) fn length(self) -> u8 {
        self.0 & 3
    }

    fn write(self, text: &mut String) {
        text.push(if self.color() == BLANK { '?' } else { letter(self.color()) });
        text.push(digit(self.length()));
    }
}

fn digit(number: u8) -> char {
    char::from(b'0' + number)
}

/// Up to [`MAX_WINDOW`] runs, lowest first; the rest of the array is [`Run::NONE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Wall {
    runs: [Run; MAX_WINDOW],
    count: u8,
    /// The runs' lengths together.
    cells: u8,
}

impl Default for Wall {
    fn default() -> Self {
        Self { runs: [Run::NONE; MAX_WINDOW], count: 0, cells: 0 }
    }
}

impl Wall {
    #[inline]
    pub(crate) fn runs(&self) -> &[Run] {
        &self.runs[..self.count.into()]
    }

    #[inline]
    pub(crate) fn push(&mut self, run: Run) {
        self.runs[usize::from(self.count)] = run;
        (self.count, self.cells) = (self.count + 1, self.cells + run.length());
    }

    #[inline]
    fn drop_lowest(&mut self) {
        (self.count, self.cells) = (self.count - 1, self.cells - self.runs[0].length());
        self.runs.copy_within(1.., 0);
        self.runs[MAX_WINDOW - 1] = Run::NONE;
    }
}

/// A side of a seam: 0 is the left column and 1 the right.
type Side = usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Seam {
    /// The left side while the two are level.
    pub(crate) taller: Side,
    /// Cells of the taller side's top run above the lower column; 0 when level.
    pub(crate) standing: u8,
    /// The taller side's finished runs that reach above the lower column, lowest first.
    pub(crate) wall: Wall,
    /// Cells of the first wall run that the lower column already covers.
    pub(crate) covered: u8,
    /// The wall has further runs, which are forgotten.
    pub(crate) hidden: bool,
    /// For each side, the longest finished run across the seam that touches its top run.
    pub(crate) contacts: [u8; 2],
    pub(crate) tops_touch: bool,
}

impl Seam {
    fn wall_cells(&self) -> u8 {
        self.wall.cells - self.covered
    }

    /// The top run of `side` is over. Its colour is [`BLANK`] if it cannot cause a violation.
    fn finish(&mut self, side: Side, run: Run, window: u8) {
        if std::mem::take(&mut self.tops_touch) && run.color() != BLANK {
            self.contacts[1 - side] = self.contacts[1 - side].max(run.length());
        }
        self.contacts[side] = 0;
        if self.standing == 0 || self.taller != side {
            return;
        }
        if self.hidden || self.wall_cells() >= window {
            self.hidden = true;
        } else {
            self.covered += run.length() - self.standing;
            self.wall.push(run);
        }
        self.standing = 0;
    }

    fn raise(&mut self, side: Side, color: Color, opposite_top: Run) {
        if self.standing == 0 || self.taller == side {
            (self.taller, self.standing) = (side, self.standing + 1);
        } else if let Some(&run) = self.wall.runs().first() {
            if run.color() == color {
                self.contacts[side] = self.contacts[side].max(run.length());
            }
            self.covered += 1;
            if self.covered == run.length() {
                self.wall.drop_lowest();
                self.covered = 0;
            }
        } else {
            self.tops_touch |= opposite_top.color() == color;
            self.standing -= 1;
            if self.standing == 0 {
                self.taller = 0;
            }
        }
    }

    fn write(&self, text: &mut String) {
        let taller = if self.standing == 0 { '=' } else { ['L', 'R'][self.taller] };
        text.extend([' ', taller, ',', digit(self.standing), ',']);
        self.wall.runs().iter().for_each(|run| run.write(text));
        let [left, right] = self.contacts;
        for number in [self.covered, self.hidden.into(), left, right, self.tops_touch.into()] {
            text.extend([',', digit(number)]);
        }
    }
}

/// Has room for `WIDTH` columns; the policy says how many are in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Summary<const WIDTH: usize> {
    pub(crate) tops: [Run; WIDTH],
    /// Seam `n` is on the right of column `n`.
    pub(crate) seams: [Seam; WIDTH],
}

/// The policy is broken.
#[derive(Debug)]
pub(crate) struct Violation;

impl<const WIDTH: usize> Summary<WIDTH> {
    pub(crate) fn empty() -> Self {
        Self { tops: [Run::NONE; WIDTH], seams: [Seam::default(); WIDTH] }
    }

    /// One puyo lands. No [reveal](Self::reveals) may be due.
    pub(crate) fn land(
        &mut self,
        policy: &Policy,
        column: usize,
        color: Color,
    ) -> Result<(), Violation> {
        let old = self.tops[column];
        let length = if old.color() == color { old.length() + 1 } else { 1 };
        if length > policy.limits[column] {
            return Err(Violation);
        }
        self.tops[column] = Run::new(color, length);
        for (index, side) in [(column.wrapping_sub(1), 1), (column, 0)]
            .into_iter()
            .filter(|seam| policy.watches(seam.0))
        {
            let seam = &mut self.seams[index];
            let (opposite, threshold) = (index + 1 - side, policy.thresholds[index]);
            if old.color() != color {
                let matters = old.length() + policy.limits[opposite] >= threshold;
                seam.finish(
                    side,
                    if matters { old } else { Run::new(BLANK, old.length()) },
                    policy.window,
                );
            }
            seam.raise(side, color, self.tops[opposite]);
            let touching =
                seam.contacts[side].max(u8::from(seam.tops_touch) * self.tops[opposite].length());
            if touching > 0 && length + touching >= threshold {
                return Err(Violation);
            }
        }
        Ok(())
    }

    /// The first seam whose window has room for a forgotten run.
    pub(crate) fn due_reveal(&self, window: u8) -> Option<usize> {
        self.seams.iter().position(|seam| seam.hidden && seam.wall_cells() < window)
    }

    /// Visits each run that the player may claim to be next in the wall of seam `index`.
    pub(crate) fn reveals(
        &self,
        policy: &Policy,
        index: usize,
        colors: impl Iterator<Item = Color> + Clone,
        mut visit: impl FnMut(Self),
    ) {
        let seam = &self.seams[index];
        let (tower, lower) = (index + seam.taller, index + 1 - seam.taller);
        let mut offer = |run: Run| {
            for hidden in [true, false] {
                let repeats =
                    |neighbour: &Run| run.color() != BLANK && neighbour.color() == run.color();
                if seam.wall.runs().last().is_some_and(repeats)
                    || (!hidden && repeats(&self.tops[tower]))
                {
                    continue;
                }
                let mut revealed = *self;
                revealed.seams[index].wall.push(run);
                revealed.seams[index].hidden = hidden;
                visit(revealed);
            }
        };
        for length in 1..=policy.limits[tower] {
            if length + policy.limits[lower] >= policy.thresholds[index] {
                colors.clone().for_each(|color| offer(Run::new(color, length)));
            } else {
                offer(Run::new(BLANK, length));
            }
        }
    }

    /// A bit for each colour that it mentions.
    pub(crate) fn colors(&self) -> u32 {
        let runs = self.tops.iter().chain(self.seams.iter().flat_map(|seam| seam.wall.runs()));
        runs.fold(0u64, |set, run| set | 1 << run.color()) as u32
    }

    /// The words of a proof's row: the top runs, then each seam.
    pub(crate) fn write(&self, width: usize, text: &mut String) {
        self.tops[..width].iter().for_each(|top| top.write(text));
        self.seams[..width - 1].iter().for_each(|seam| seam.write(text));
    }

    /// Drops what so few puyos, of the colours in this set, can never touch.
    pub(crate) fn forget_beyond(&mut self, colors: u32, puyos: u8) {
        let kept = |run: Run| {
            if u64::from(colors) >> run.color() & 1 == 1 {
                run
            } else {
                Run::new(BLANK, run.length())
            }
        };
        self.tops = self.tops.map(kept);
        for (seam, tops) in self.seams.iter_mut().zip(self.tops.windows(2)) {
            for &run in std::mem::take(&mut seam.wall).runs() {
                if seam.wall.cells < seam.covered + puyos {
                    seam.wall.push(kept(run));
                }
            }
            seam.hidden |= seam.wall_cells() >= puyos;
            for (contact, top) in seam.contacts.iter_mut().zip(tops) {
                *contact *= u8::from(top.color() != BLANK);
            }
        }
    }
}

pub(crate) mod definition;
#[cfg(test)]
mod tests;
