//! The summary of a real board.

use super::{BLANK, Run, Summary};
use crate::adversary::Policy;
use crate::game::Color;

/// Each run of a column with the row it starts on.
fn runs(column: &[Color]) -> Vec<(usize, Color, usize)> {
    let mut start = 0;
    let run = |cells: &[Color]| {
        start += cells.len();
        (start - cells.len(), cells[0], cells.len())
    };
    column.chunk_by(|a, b| a == b).map(run).collect()
}

fn touch(a: (usize, Color, usize), b: (usize, Color, usize)) -> bool {
    a.1 == b.1 && a.0 < b.0 + b.2 && b.0 < a.0 + a.2
}

/// Straight from the definition, with no memory of how the board came about. `None` if
/// the board breaks the policy.
pub(crate) fn summarise<const WIDTH: usize>(
    policy: &Policy,
    board: &[Vec<Color>],
) -> Option<Summary<WIDTH>> {
    obeys(policy, board).then_some(())?;
    let mut summary = Summary::empty();
    for (top, column) in summary.tops.iter_mut().zip(board) {
        *top = runs(column).last().map_or(Run::NONE, |run| Run::new(run.1, run.2 as u8));
    }
    for (index, seam) in
        summary.seams.iter_mut().enumerate().filter(|(index, _)| policy.watches(*index))
    {
        let mut finished = [runs(&board[index]), runs(&board[index + 1])];
        let tops = [finished[0].pop(), finished[1].pop()];
        let matters = |side: usize, length: usize| {
            length as u8 + policy.limits[index + 1 - side] >= policy.thresholds[index]
        };
        seam.taller = usize::from(board[index + 1].len() > board[index].len());
        let floor = board[index + 1 - seam.taller].len();
        seam.standing = tops[seam.taller].map_or(0, |top| top.0 + top.2 - top.0.max(floor)) as u8;
        for &(start, color, length) in
            finished[seam.taller].iter().filter(|run| run.0 + run.2 > floor)
        {
            seam.covered += floor.saturating_sub(start) as u8;
            if start < floor + usize::from(policy.window) {
                seam.wall.push(Run::new(
                    if matters(seam.taller, length) { color } else { BLANK },
                    length as u8,
                ));
            } else {
                seam.hidden = true;
            }
        }
        for side in 0..2 {
            let touching = finished[1 - side]
                .iter()
                .filter(|&&run| tops[side].is_some_and(|top| touch(top, run)));
            seam.contacts[side] = touching
                .map(|run| run.2)
                .filter(|&length| matters(1 - side, length))
                .max()
                .unwrap_or(0) as u8;
        }
        seam.tops_touch = tops[0].zip(tops[1]).is_some_and(|(left, right)| touch(left, right));
    }
    Some(summary)
}

pub(crate) fn obeys(policy: &Policy, board: &[Vec<Color>]) -> bool {
    let short = board
        .iter()
        .zip(&policy.limits)
        .all(|(column, &limit)| runs(column).iter().all(|run| run.2 <= limit.into()));
    let apart = |(pair, &threshold): (&[Vec<Color>], &u8)| {
        runs(&pair[0])
            .iter()
            .all(|&a| runs(&pair[1]).iter().all(|&b| !touch(a, b) || a.2 + b.2 < threshold.into()))
    };
    short && board.windows(2).zip(&policy.thresholds).all(apart)
}
