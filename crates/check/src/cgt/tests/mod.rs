//! The checker is held to plain recursion on whole boards, and is given proofs to accept and to refuse.

mod counts;
mod forgeries;
mod graphs;
mod lemmas;
mod moves;
mod planted;
mod prover;
mod soundness;
mod trees;
mod values;

use hissho_job::Job;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64;

use super::claims::Claims;
use super::grid::Grid;
use super::rulesets::Ruleset;
use super::values::Values;
use crate::sealed::sealed;
use crate::{Checked, Refusal, check_stream};

fn check_lines(lines: &str, job: &Job) -> Result<Checked, Refusal> {
    check_stream(&mut sealed("cgt-proof", lines).as_slice(), job)
}

fn add_row(claims: &mut Claims<'_>, text: &str) -> Result<(), Refusal> {
    let mut values = Values::new(claims.context.job);
    super::add_row(text, claims, &mut values)
}

struct Random(Pcg64);

impl Random {
    fn new() -> Self {
        Self(Pcg64::seed_from_u64(1))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// A legal position that is small enough for plain recursion, and often falls into parts.
    fn position(&mut self, ruleset: &dyn Ruleset) -> Grid {
        let (letters, sizes): (&[u8], &[(i32, i32)]) = match ruleset.name() {
            "tiles" => (b"LLRRGoo..", &[(4, 3), (7, 1), (2, 6)]),
            "lattice" | "lattice-original" => (b"LLRRD.", &[(7, 5), (11, 1), (3, 9)]),
            "door" => (b"LRlr.", &[(7, 5), (11, 1), (3, 9)]),
            "konane" => (b"xo.", &[(4, 4), (12, 1), (2, 8)]),
            "domineering" | "cram" => (b"..#", &[(4, 4), (5, 3), (2, 7)]),
            "amazons" => (b"xo..###", &[(3, 3), (8, 1), (2, 5)]),
            "clobber" => (b"xo.", &[(3, 3), (9, 1), (2, 5)]),
            "nogo" => (b"xo..", &[(3, 3), (9, 1), (2, 5)]),
            "toads-and-frogs" => (b"ttff.", &[(10, 1), (5, 2), (3, 3)]),
            "toppling-dominoes" => (b"llrre.", &[(7, 1), (3, 2)]),
            "col" | "snort" => (b"xo....#", &[(3, 2), (7, 1), (2, 4)]),
            "hackenbush" => (b"llrre.", &[(7, 1), (3, 2)]),
            "fission" => (b"xxx.....#", &[(4, 4), (12, 1), (3, 7)]),
            "partizan-subtraction" => {
                let [left, right] = [(); 2].map(|()| self.pick(&["", "1", "2", "1,3", "2,3,5"]));
                return Grid::of_text(&format!("{left};{right};{}", self.below(12)));
            }
            other => panic!("{other} needs a row in this table"),
        };
        let is_doubled = ruleset.letters().contains(&b'+');
        loop {
            let (width, height) = self.pick(sizes);
            let mut grid = Grid::filled(width, height, b'.');
            for cell in grid.cells() {
                let choices: &[u8] = match cell.row % 2 + cell.column % 2 {
                    0 if is_doubled => b"+++oo.",
                    2 if is_doubled => b".",
                    _ => letters,
                };
                grid.set(cell, self.pick(choices));
            }
            if ruleset.is_legal(&grid) {
                return grid;
            }
        }
    }

    /// A position with two cells overwritten, as a term may be: not always legal, and with holes.
    fn grid(&mut self, ruleset: &dyn Ruleset) -> Grid {
        let grid = self.position(ruleset);
        if grid.text().contains(';') {
            return grid;
        }
        let cells = Vec::from_iter(grid.cells());
        grid.with(&[(self.pick(&cells), self.pick(ruleset.letters())), (self.pick(&cells), b'_')])
    }
}
