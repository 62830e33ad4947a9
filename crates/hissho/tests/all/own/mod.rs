//! Users' own games, against plain recursion and known results.

mod game;
mod guessing;
mod packed;
mod ruleset;

#[path = "../../../examples/coins.rs"]
mod coins;
#[path = "../../../examples/kayles.rs"]
mod kayles;
#[path = "../../../examples/tic_tac_toe.rs"]
mod tic_tac_toe;

use std::time::Duration;

use hissho::{ErrorKind, Job, Limits};

/// A job that runs out of each resource, with the error that it should give.
fn limited_jobs() -> [(Job, ErrorKind); 2] {
    let [mut small, mut brief] = [Limits::default(); 2];
    small.memory = Some(4 << 20);
    brief.time = Some(Duration::from_millis(50));
    [(Job::new(small), ErrorKind::Memory), (Job::new(brief), ErrorKind::Time)]
}

#[test]
fn the_examples_reproduce_their_results() {
    for example in [coins::main, kayles::main, tic_tac_toe::main] {
        example().unwrap();
    }
}
