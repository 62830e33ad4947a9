//! The tests of the rulesets and their evaluator, in one program so that they are linked once.

mod cram;
mod graphs;
mod limits;
mod plain;
mod plain_rules;
mod random_boards;
mod search;
mod shared;
mod survey;

use hissho_job::{Job, Limits};

fn job_with(threads: usize, memory: u64) -> Job {
    Job::new(Limits { threads: threads.try_into().ok(), memory: Some(memory), time: None })
}
