//! Summaries of Puyo boards and one puyo's step on them, as `docs/puyo.md` defines both.

use super::Color;

/// The colour of a run that can cause no violation, and of an empty column.
pub(super) const BLANK: Color = b'?';

pub(super) struct Policy {
    pub(super) limits: Vec<u8>,
    pub(super) thresholds: Vec<u8>,
    pub(super) window: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Run {
    pub(super) color: Color,
    pub(super) length: u8,
}

/// Side 0 is the left column.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Seam {
    pub(super) taller: Option<u8>,
    pub(super) standing: u8,
    pub(super) wall: Vec<Run>,
    pub(super) covered: u8,
    pub(super) hidden: bool,
    pub(super) contacts: [u8; 2],
    pub(super) tops_touch: bool,
}

impl Seam {
    fn shown_cells(&self) -> usize {
        self.wall.iter().map(|run| usize::from(run.length)).sum::<usize>()
            - usize::from(self.covered)
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Summary {
    pub(super) tops: Vec<Run>,
    pub(super) seams: Vec<Seam>,
}

impl Summary {
    pub(super) fn mirror(&mut self) {
        self.tops.reverse();
        self.seams.reverse();
        for seam in &mut self.seams {
            seam.taller = seam.taller.map(|side| 1 - side);
            seam.contacts.reverse();
        }
    }

    /// `None` if the puyo violates the policy.
    pub(super) fn land(mut self, policy: &Policy, column: usize, color: Color) -> Option<Self> {
        let old = self.tops[column];
        let top = Run { color, length: if old.color == color { old.length + 1 } else { 1 } };
        (top.length <= policy.limits[column]).then(|| self.tops[column] = top)?;
        for (index, seam) in self
            .seams
            .iter_mut()
            .enumerate()
            .filter(|(index, _)| *index == column || index + 1 == column)
        {
            let (side, other) = (column - index, index + 1 - (column - index));
            let (threshold, opposite) = (policy.thresholds[index], self.tops[other]);
            if policy.limits[column] + policy.limits[other] < threshold {
                continue;
            }
            if old.color != color {
                let matters = old.length + policy.limits[other] >= threshold;
                if seam.tops_touch && matters {
                    seam.contacts[1 - side] = seam.contacts[1 - side].max(old.length);
                }
                (seam.tops_touch, seam.contacts[side]) = (false, 0);
                if seam.taller == Some(side as u8) {
                    seam.hidden |= seam.shown_cells() >= policy.window.into();
                    if !seam.hidden {
                        seam.covered += old.length - seam.standing;
                        seam.wall
                            .push(Run { color: if matters { old.color } else { BLANK }, ..old });
                    }
                    seam.standing = 0;
                }
            }
            if *seam.taller.get_or_insert(side as u8) == side as u8 {
                seam.standing += 1;
            } else if let Some(&run) = seam.wall.first() {
                seam.contacts[side] =
                    seam.contacts[side].max(if run.color == color { run.length } else { 0 });
                seam.covered += 1;
                if seam.covered == run.length {
                    seam.wall.remove(0);
                    seam.covered = 0;
                }
            } else {
                seam.tops_touch |= opposite.color == color;
                seam.standing -= 1;
                seam.taller.take_if(|_| seam.standing == 0);
            }
            let touching = [seam.contacts[side], if seam.tops_touch { opposite.length } else { 0 }];
            if touching.iter().any(|&length| length > 0 && top.length + length >= threshold) {
                return None;
            }
        }
        Some(self)
    }

    /// The first seam that hides runs and has room in its window.
    pub(super) fn due_reveal(&self, policy: &Policy) -> Option<usize> {
        self.seams.iter().position(|seam| seam.hidden && seam.shown_cells() < policy.window.into())
    }

    /// Every way in which the player may fill the windows with forgotten runs.
    pub(super) fn reveal(self, policy: &Policy, colors: &[Color], outcomes: &mut Vec<Self>) {
        let Some(index) = self.due_reveal(policy) else { return outcomes.push(self) };
        let taller = usize::from(self.seams[index].taller == Some(1));
        let (tower, lower) = (index + taller, index + 1 - taller);
        for length in 1..=policy.limits[tower] {
            let matters = length + policy.limits[lower] >= policy.thresholds[index];
            for &color in if matters { colors } else { &[BLANK] } {
                for hidden in [true, false] {
                    let same_below =
                        self.seams[index].wall.last().is_some_and(|below| below.color == color);
                    let same_above = !hidden && self.tops[tower].color == color;
                    if !matters || !(same_below || same_above) {
                        let mut next = self.clone();
                        next.seams[index].wall.push(Run { color, length });
                        next.seams[index].hidden = hidden;
                        next.reveal(policy, colors, outcomes);
                    }
                }
            }
        }
    }
}
