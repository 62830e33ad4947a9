//! The summary of a real board, straight from the definition. It is the plain twin of
//! [`Summary::land`], which keeps a summary up to date without the board.

use super::policy::Policy;
use super::run::Run;
use super::seam::{LEFT, RIGHT, Seam, opposite};
use super::summary::Summary;
use crate::game::Color;

/// A run with its place in its column.
#[derive(Clone, Copy)]
struct PlacedRun {
    color: Color,
    /// Its lowest row.
    start: usize,
    length: usize,
}

impl PlacedRun {
    /// The row above its highest.
    fn end(self) -> usize {
        self.start + self.length
    }

    /// Whether it has the colour of a run in the next column, and shares a row with it.
    fn touches(self, other: Self) -> bool {
        self.color == other.color && self.start < other.end() && other.start < self.end()
    }

    fn run(self) -> Run {
        Run::new(self.color, self.length as u8)
    }
}

/// The runs of a column, lowest first.
fn runs(column: &[Color]) -> Vec<PlacedRun> {
    let mut runs = Vec::new();
    let mut start = 0;
    for cells in column.chunk_by(|one, other| one == other) {
        runs.push(PlacedRun { color: cells[0], start, length: cells.len() });
        start += cells.len();
    }
    runs
}

/// `board` is its columns, each from the floor up. `None` if it breaks the policy.
pub(crate) fn summarise<const WIDTH: usize>(
    policy: &Policy,
    board: &[Vec<Color>],
) -> Option<Summary<WIDTH>> {
    if !obeys(policy, board) {
        return None;
    }
    let mut summary = Summary::empty();
    for (top, column) in summary.tops.iter_mut().zip(board) {
        *top = runs(column).last().map_or(Run::NONE, |top| top.run());
    }
    for (index, seam) in summary.seams.iter_mut().enumerate() {
        if policy.watches(index) {
            *seam = summarise_seam(policy, index, [&board[index], &board[index + 1]]);
        }
    }
    Some(summary)
}

fn summarise_seam(policy: &Policy, index: usize, columns: [&[Color]; 2]) -> Seam {
    let mut finished = columns.map(runs);
    let tops = [finished[LEFT].pop(), finished[RIGHT].pop()];
    let matters =
        |side, run: PlacedRun| policy.run_matters(index, index + opposite(side), run.length as u8);

    let taller = if columns[RIGHT].len() > columns[LEFT].len() { RIGHT } else { LEFT };
    let lower_height = columns[opposite(taller)].len();
    let mut seam = Seam { taller, ..Seam::default() };
    if let Some(top) = tops[taller] {
        seam.standing = (top.end() - top.start.max(lower_height)) as u8;
    }
    for &run in finished[taller].iter().filter(|run| run.end() > lower_height) {
        seam.covered += lower_height.saturating_sub(run.start) as u8;
        if run.start >= lower_height + usize::from(policy.window) {
            seam.hidden = true;
        } else if matters(taller, run) {
            seam.wall.push(run.run());
        } else {
            seam.wall.push(run.run().blanked());
        }
    }
    for side in [LEFT, RIGHT] {
        let Some(top) = tops[side] else { continue };
        for &run in &finished[opposite(side)] {
            if top.touches(run) && matters(opposite(side), run) {
                seam.contacts[side] = seam.contacts[side].max(run.length as u8);
            }
        }
    }
    if let [Some(left), Some(right)] = tops {
        seam.tops_touch = left.touches(right);
    }
    seam
}

/// Whether no run passes its column's limit, and no two that touch reach their seam's threshold.
pub(super) fn obeys(policy: &Policy, board: &[Vec<Color>]) -> bool {
    let columns: Vec<Vec<PlacedRun>> = board.iter().map(|column| runs(column)).collect();
    for (runs, &limit) in columns.iter().zip(&policy.limits) {
        if runs.iter().any(|run| run.length > limit.into()) {
            return false;
        }
    }
    for (pair, &threshold) in columns.windows(2).zip(&policy.thresholds) {
        for &left in &pair[LEFT] {
            for &right in &pair[RIGHT] {
                if left.touches(right) && left.length + right.length >= threshold.into() {
                    return false;
                }
            }
        }
    }
    true
}
