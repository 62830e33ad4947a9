//! The baseline that splits the board, and the problems that are made to defeat it.

use std::collections::BTreeSet;

use hissho::cgt::problems::{self, Baseline, Difficulty, Options, Problem};
use hissho::cgt::{Player, Position};
use hissho::{Statement, verify};

use crate::command_line::run;
use crate::job_on;

/// Small, so that problems are made quickly.
const EFFORT: u32 = 3000;

fn options(ruleset: &str, difficulty: Difficulty) -> Options {
    let mut options = Options::default();
    options.ruleset = ruleset.to_owned();
    options.difficulties = vec![difficulty];
    options.effort = EFFORT;
    options
}

fn right(set: &[Problem], baseline: Baseline) -> usize {
    let replies = problems::play(set, baseline, 0, &job_on(2)).unwrap();
    let score = problems::grade(set, &replies).unwrap().all;
    assert_eq!(score.right + score.losing, set.len());
    score.right
}

/// The winning moves by the value of the whole board, which the generator never takes.
fn assert_targets_win(problem: &Problem) {
    let job = job_on(1);
    let ruleset = problem.metadata.ruleset.as_deref().unwrap_or("tiles");
    let position = Position::new(ruleset, &problem.metadata.position).unwrap();
    let is_left = problem.metadata.to_move == "left";
    let mut winning = BTreeSet::new();
    for played in position.moves(if is_left { Player::Left } else { Player::Right }, &job).unwrap()
    {
        let outcome = played.after().value(&job).unwrap().outcome().to_string();
        if outcome == "P" || outcome == if is_left { "L" } else { "R" } {
            winning.insert(played.to_string());
        }
    }
    assert_eq!(winning, BTreeSet::from_iter(problem.target.iter().cloned()), "{position:?}");
}

#[test]
fn the_splitting_search_solves_the_small_problems() {
    let mut options = Options::default();
    options.difficulties = vec![Difficulty::Easy, Difficulty::Medium];
    let set = problems::generate(20, &options, &job_on(2)).unwrap();
    assert_eq!(right(&set, Baseline::Splitting(1_000_000)), set.len());
    assert!(right(&set, Baseline::Splitting(1)) < set.len());
}

#[test]
fn in_each_ruleset_the_stated_moves_are_the_winning_ones_on_any_threads() {
    for ruleset in ["tiles", "domineering", "cram", "clobber"] {
        // The value of a connected board takes far longer than its winner.
        for (difficulty, effort) in [(Difficulty::Large, EFFORT), (Difficulty::Connected, 50)] {
            let mut options = options(ruleset, difficulty);
            options.effort = effort;
            options.components = (difficulty == Difficulty::Large).then_some(3);
            let set = problems::generate(1, &options, &job_on(2)).unwrap();
            assert_targets_win(&set[0]);
            assert_eq!(right(&set, Baseline::Splitting(effort)), 0);
            assert_eq!(problems::generate(1, &options, &job_on(1)).unwrap(), set);
            assert_eq!(set[0].metadata.resists, Some(effort));
        }
    }
}

#[test]
fn connected_problems_defeat_the_splitting_search_until_it_has_more_effort() {
    let options = options("domineering", Difficulty::Connected);
    let set = problems::generate(4, &options, &job_on(2)).unwrap();
    assert_eq!(right(&set, Baseline::Splitting(EFFORT)), 0);
    assert_eq!(right(&set, Baseline::Splitting(u32::MAX)), set.len());
    assert!(right(&set, Baseline::MonteCarlo(20)) < set.len());
}

#[test]
fn built_parts_have_the_chosen_values() {
    let chosen = ["^", "*", "-1/2", "{1|0}"];
    let mut options = options("tiles", Difficulty::Built);
    options.values = chosen.iter().map(|value| value.parse().unwrap()).collect();
    let set = problems::generate(1, &options, &job_on(2)).unwrap();
    assert_targets_win(&set[0]);
    for part in &set[0].metadata.components {
        let value = Position::new("tiles", &part.position).unwrap().value(&job_on(1)).unwrap();
        assert!(chosen.contains(&&*part.value) && value.to_string() == part.value);
    }
}

#[test]
fn each_answer_can_come_with_its_proof() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in ["medium,built", "large,connected --ruleset clobber"] {
        let start = "cgt problems --count 2 --kind mixed --effort 3000 -o set --proofs proofs";
        let (status, printed, _) =
            run(folder.path(), &format!("{start} --difficulty {arguments}"), b"");
        assert_eq!(status, 0, "{printed:?}");
        for problem in problems::load(folder.path().join("set"), &job_on(1)).unwrap() {
            let proof = folder.path().join(format!("proofs/{}.proof", problem.id));
            let Statement::CgtOutcome { position, left_wins_first, right_wins_first, .. } =
                verify(proof, &job_on(1)).unwrap().statement
            else {
                panic!("it is no proof of who wins")
            };
            let is_left = problem.metadata.to_move == "left";
            assert_eq!(position, problem.metadata.position);
            assert_eq!(if is_left { left_wins_first } else { right_wins_first }, Some(true));
        }
    }
}

#[test]
fn options_that_do_not_go_together_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, cause) in [
        ("--ruleset cram", "`large` or `connected`"),
        ("--ruleset amazons --difficulty large", "not in amazons"),
        ("--value 1/2", "only for the difficulty `built`"),
        ("--difficulty connected --size 3", "one component"),
        ("--difficulty large --kind numbers", "`mixed`"),
    ] {
        let (status, printed, _) = run(folder.path(), &format!("cgt problems {arguments}"), b"");
        assert_eq!(status, 2);
        assert!(printed[0]["error"]["message"].as_str().unwrap().contains(cause), "{printed:?}");
    }
}
