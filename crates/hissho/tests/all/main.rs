//! Tests of the library and the program as users meet them. They are one crate, to link only once.

mod calculator;
#[cfg(unix)]
mod checkpoints;
mod command_line;
#[cfg(target_os = "linux")]
mod every_command;
mod grading;
mod hard_problems;
mod heaps;
mod konane;
mod launchers;
mod layers;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod lost_files;
mod manual;
mod mastermind;
mod mastermind_input;
mod outcome;
mod own;
mod papers;
mod perpetual_check;
mod problems;
mod puyo;
mod puyo_heights;
mod puyo_puzzles;
mod puyo_sinks;
mod released;
mod reproduce;
mod serve;
mod serve_client;
mod serve_guards;
mod shogi_proofs;
mod shogi_records;
mod shogi_search;
mod shogi_usi;
mod shogi_variants_ini;
mod stored_files;
mod surveys;
mod table_checks;
mod tables;
mod types;
mod universal;
mod value_proofs;
mod variants;
mod verification;

fn job_on(threads: usize) -> hissho::Job {
    let mut limits = hissho::Limits::default();
    limits.threads = threads.try_into().ok();
    hissho::Job::new(limits)
}
