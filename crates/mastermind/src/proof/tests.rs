//! A wrong answer gets no proof that the checker accepts.

use hissho_check::{Refusal, check_stream};
use hissho_job::{Limits, Stop};

use super::*;
use crate::heuristic::{Heuristic, follow};
use crate::planted::Bug;
use crate::solve::solve;

/// A job whose only thread has `bug`.
fn job_with(bug: Bug) -> Job {
    let job = Job::with_threads(1);
    let planted = job.run(|| {
        bug.plant();
        Ok::<_, Stop>(())
    });
    planted.unwrap();
    job
}

#[test]
fn the_checker_catches_a_solver_with_a_planted_bug() {
    let sound = Job::with_threads(1);
    let options = Options::default();
    let games =
        [(2, 7, true), (3, 4, true), (3, 5, true), (3, 6, true), (4, 6, false), (4, 6, true)];
    for bug in [Bug::BoundTooHigh, Bug::FalseSymmetry, Bug::GuessLeftOut] {
        let faulty = job_with(bug);
        let mut caught = 0;
        for (pegs, colors, repeats) in games {
            let game = Game::new(pegs, colors, repeats).unwrap();
            let least = solve(&game, &options, &sound).unwrap().total();
            let found = solve(&game, &options, &faulty).ok();
            if found.as_ref().map(Strategy::total) == Some(least) {
                continue;
            }
            let mut proof = Vec::new();
            let written = write_proof(&game, &options, found.as_ref(), &mut proof, &faulty);
            // The second search has the same bug, but may still come upon a better strategy.
            if !matches!(written, Err(ProofError::Refuted)) {
                written.unwrap();
                let checked = check_stream(&mut proof.as_slice(), &sound);
                assert!(matches!(checked, Err(Refusal::Wrong(_))), "{bug:?} {game:?}: {checked:?}");
                caught += 1;
            }
        }
        assert!(caught > 0, "{bug:?} gave no wrong answer with a proof");
    }
}

#[test]
fn a_false_answer_is_refuted_while_its_proof_is_written() {
    let job = Job::with_threads(1);
    let game = Game::new(3, 5, true).unwrap();
    for objective in [Objective::Total, Objective::Worst] {
        let options = Options { objective, ..Options::default() };
        let poor = follow(&game, Heuristic::First, &options, &job).unwrap();
        for answer in [Some(&poor), None] {
            let written = write_proof(&game, &options, answer, &mut Vec::new(), &job);
            assert!(matches!(written, Err(ProofError::Refuted)), "{written:?}");
        }
    }
}

#[test]
fn the_cache_makes_way_for_the_goals_when_memory_is_short() {
    let game = Game::new(4, 6, true).unwrap();
    let options = Options::default();
    let ample = Job::with_threads(2);
    let best = solve(&game, &options, &ample).unwrap();
    let write_within = |spare: u64, proof: &mut Vec<u8>| {
        let table_bytes = 1296 * 1344;
        let job = Job::new(Limits { memory: Some(table_bytes + spare), ..Limits::default() });
        write_proof(&game, &options, Some(&best), proof, &job)
    };
    let mut proof = Vec::new();
    write_within(250_000, &mut proof).unwrap();
    assert!(check_stream(&mut proof.as_slice(), &ample).unwrap().complete);
    let starved = write_within(10_000, &mut Vec::new());
    assert!(matches!(starved, Err(ProofError::Stopped(Stop::Memory { .. }))), "{starved:?}");
}
