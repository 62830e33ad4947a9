//! The naive prover is given rules of Domineering with one bug. Its wrong answers must be refused.

use hissho_job::{Job, Stop};

use super::prover::{integer_proof, proof};
use super::{Random, check_lines};
use crate::cgt::grid::{EAST, Grid, Region, STRAIGHT, WEST};
use crate::cgt::margins::Margins;
use crate::cgt::player::{Play, Player};
use crate::cgt::rulesets::{Flow, Ruleset, Visit, named};
use crate::cgt::symmetry::{RECTANGLE, SQUARE, Symmetry};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Bug {
    None,
    /// Each row is taken for a game of its own.
    WrongSplit,
    /// A quarter turn is taken to change nothing.
    FalseSymmetry,
    /// Counting gives the players a move too many.
    BoundTooHigh,
}

fn domineering() -> &'static dyn Ruleset {
    named("domineering").unwrap()
}

impl Ruleset for Bug {
    fn name(&self) -> &'static str {
        domineering().name()
    }

    fn letters(&self) -> &'static [u8] {
        domineering().letters()
    }

    fn moves(&self, grid: &Grid, player: Player, visit: Visit<'_>) -> Flow {
        domineering().moves(grid, player, visit)
    }

    fn regions(&self, grid: &Grid, _: &Job) -> Result<Vec<Region>, Stop> {
        let steps = if *self == Self::WrongSplit { &[EAST, WEST][..] } else { &STRAIGHT };
        Ok(grid.cells_with(b".").regions(steps))
    }

    fn symmetries(&self) -> &'static [Symmetry] {
        if *self == Self::FalseSymmetry { SQUARE } else { RECTANGLE }
    }

    fn negative(&self, grid: &Grid) -> Option<Grid> {
        domineering().negative(grid)
    }

    fn margins(&self, grid: &Grid, player: Player) -> Option<Margins> {
        let excess = Margins::of_integer((*self == Self::BoundTooHigh).into());
        Some(domineering().margins(grid, player)?.plus(excess))
    }
}

/// The fields of a proof, and the board and value of its `value` row.
fn answer(proof: &str) -> Vec<&str> {
    let lines = proof.lines().filter(|line| line.starts_with(['#', 'v']));
    // Two provers may win by different moves.
    lines.map(|line| line.split(" =").next().unwrap().split("wins").next().unwrap()).collect()
}

#[test]
fn a_solver_with_a_planted_bug_is_caught() {
    type Prove = fn(&dyn Ruleset, &Grid, &Job) -> Option<String>;
    let who_wins: Prove = |rules, board, job| Some(proof(rules, board, Play::Normal, job));
    let job = Job::with_threads(1);
    for prove in [who_wins, integer_proof] {
        for bug in [Bug::WrongSplit, Bug::FalseSymmetry, Bug::BoundTooHigh] {
            let mut random = Random::new();
            let mut caught = 0;
            for _ in 0..40 {
                let board = random.position(domineering());
                let honest = prove(&Bug::None, &board, &job);
                if let Some(honest) = &honest {
                    check_lines(honest, &job).expect(honest);
                }
                let Some(faulty) = prove(&bug, &board, &job) else { continue };
                if honest.as_deref().map(answer) != Some(answer(&faulty)) {
                    check_lines(&faulty, &job).expect_err(&faulty);
                    caught += 1;
                }
            }
            assert!(caught > 0, "{bug:?} changed no answer");
        }
    }
}
