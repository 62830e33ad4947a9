//! Soundness of the summaries: a step on a real board is always among the summary's steps.

use proptest::prelude::*;

use super::definition::{obeys, summarise};
use super::policy::Policy;
use super::summary::Summary;
use crate::game::Color;

const COLORS: Color = 4;

fn can_become(policy: &Policy, summary: &Summary<3>, wanted: &Summary<3>) -> bool {
    let Some(seam) = summary.due_reveal(policy.window) else { return summary == wanted };
    let mut found = false;
    summary.reveals(policy, seam, 0..COLORS, |revealed| {
        found |= can_become(policy, &revealed, wanted)
    });
    found
}

#[test]
fn the_pictured_seam_has_the_stated_word() {
    let [a, b, c, d] = [0, 1, 2, 3];
    let board = [vec![c, b, b, a, c, d], vec![c, c]];
    let policy = Policy { limits: vec![3, 3], thresholds: vec![4], window: 2 };
    let mut text = String::new();
    summarise::<2>(&policy, &board).unwrap().write(2, &mut text);
    assert_eq!(text, "D1C2 L,1,B2A1,1,1,0,1,0");
}

proptest! {
    #[test]
    fn a_real_board_stays_among_the_outcomes(
        limits in prop::collection::vec(1u8..=3, 3),
        thresholds in prop::collection::vec(2u8..=4, 2),
        window in 1u8..=4,
        // Long stretches in one column dig deep holes, and later ones fill them.
        stretches in prop::collection::vec((0usize..3, prop::collection::vec(0..COLORS, 1..14)), 1..14),
    ) {
        let policy = Policy { limits, thresholds, window };
        let mut board = vec![Vec::new(); 3];
        for (column, color) in stretches.iter().flat_map(|(column, colors)| colors.iter().map(|&color| (*column, color))) {
            let mut summary: Summary<3> = summarise(&policy, &board).unwrap();
            board[column].push(color);
            prop_assert_eq!(summary.land(&policy, column, color).is_ok(), obeys(&policy, &board));
            if obeys(&policy, &board) {
                prop_assert!(can_become(&policy, &summary, &summarise(&policy, &board).unwrap()));
            } else {
                board[column].pop();
            }
        }
    }
}
