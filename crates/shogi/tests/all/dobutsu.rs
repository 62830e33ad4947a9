//! The whole of Dobutsu shogi.

use hissho_job::Job;
use hissho_retrograde::{Outcome, Peers};
use hissho_shogi::Solved;

use crate::rules;

/// The 78 plies are Tanaka's, who counts the capture of the lion. The counts are of a table that the
/// checker has passed in full.
#[test]
fn the_second_player_wins_and_the_counts_stay_the_same() {
    let rules = rules("dobutsu");
    let solved = Solved::new(&rules, &Peers::alone(), None, &Job::default()).unwrap();
    assert_eq!(solved.start(), Outcome::Loss(78));
    let census = solved.census();
    assert_eq!(census.positions(), 242_249_903);
    assert_eq!(census.wins(), 128_551_518);
    assert_eq!(census.losses(), 107_575_938);
    assert_eq!(census.draws, 6_122_447);
    assert_eq!(census.longest(), 173);
}
