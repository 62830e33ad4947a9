//! A puzzle as a URL of `ishikawapuyo.net`. [`url`](crate::field::url) describes the codes of fields and moves.
//!
//! A goal is three digits: its kind, the puyos that it speaks of, and its amount. The digit after
//! a kind's own asks for that amount or more.

use hissho_text::InputError;

use super::goal::{Amount, Goal, Kind, Measure};
use super::places::axis_and_rotation;
use super::statement::{Puzzle, Step};
use crate::field::plain::{NUISANCE, REAL_WIDTH};
use crate::field::url::{COLORS, NOT_PLACED, NUISANCE_AXIS, ips_digits};
use crate::game::Color;

const PAGE: &str = "https://ishikawapuyo.net/simu/pn.html";

const CLEAR: usize = 2;
const CHAIN: usize = 30;
const CHAIN_AND_CLEAR: usize = 32;
const MEASURES: [(usize, Measure); 6] = [
    (10, Measure::TotalColors),
    (12, Measure::TotalPuyos),
    (40, Measure::Colors),
    (42, Measure::Puyos),
    (44, Measure::Groups),
    (52, Measure::Connected),
];

/// The codes of cells and of kinds. The colours are 1 to 5.
const NUISANCE_CELL: usize = 6;
const COLORED: usize = 7;
/// The most full rows in one drop of nuisance.
const MOST_ROWS: u8 = 4;

pub(super) fn read_goal(code: &str) -> Result<Goal, InputError> {
    let unknown = || InputError::new(format!("`{code:.20}` in the URL is no goal that is known"));
    let number = |symbol| ips_digits().position(|digit| digit == symbol);
    let numbers: Option<Vec<usize>> = code.chars().map(number).collect();
    let Some(&[what, whose, number]) = numbers.as_deref() else { return Err(unknown()) };
    let kind = match whose {
        0 => Kind::All,
        1..=5 => Kind::Color(COLORS[whose - 1] - b'A'),
        NUISANCE_CELL => Kind::Nuisance,
        COLORED => Kind::Colored,
        _ => return Err(unknown()),
    };
    let amount = || Amount::new(number as u8, what % 2 == 1);
    match what - what % 2 {
        CLEAR if what == CLEAR => Ok(Goal::Clear(kind)),
        CHAIN => Ok(Goal::Chain { length: amount()?, clear: None }),
        CHAIN_AND_CLEAR => Ok(Goal::Chain { length: amount()?, clear: Some(kind) }),
        exact => {
            let &(_, measure) =
                MEASURES.iter().find(|(code, _)| *code == exact).ok_or_else(unknown)?;
            // The sites keep whatever colour was last chosen, also where it means nothing.
            let counts_colors = matches!(measure, Measure::Colors | Measure::TotalColors);
            Goal::count(measure, amount()?, if counts_colors { Kind::All } else { kind })
        }
    }
}

impl Puzzle {
    /// The puzzle with `goal`, and with its first pairs placed as in `line`.
    pub(super) fn url(&self, goal: Goal, line: &[usize]) -> String {
        let text = |numbers: Vec<usize>| -> String {
            let digit = |number| ips_digits().nth(number).expect("it is below 64");
            numbers.into_iter().map(digit).collect()
        };
        let field = text(self.field_digits());
        let moves = text(self.move_digits(line));
        format!("{PAGE}?{field}_{moves}__{}", text(self.goal_digits(goal)))
    }

    /// A colour's place in `RGBYP`. Other letters take the places that are free, in order.
    fn hue(&self, color: Color) -> usize {
        let own_hue = |color: Color| COLORS.iter().position(|&letter| letter - b'A' == color);
        own_hue(color).unwrap_or_else(|| {
            let others =
                self.colors.iter().filter(|&&other| other < color && own_hue(other).is_none());
            let mut free =
                (0..COLORS.len()).filter(|&hue| !self.colors.contains(&(COLORS[hue] - b'A')));
            free.nth(others.count()).expect("there are at most five colours")
        })
    }

    fn field_digits(&self) -> Vec<usize> {
        let cell = |x: usize, y: usize| match self.field.color((x, y)) {
            None => 0,
            Some(NUISANCE) => NUISANCE_CELL,
            Some(color) => 1 + self.hue(color),
        };
        let row =
            |y: usize| (0..REAL_WIDTH).step_by(2).map(move |x| 8 * cell(x, y) + cell(x + 1, y));
        (0..self.field.height()).rev().flat_map(row).skip_while(|&digit| digit == 0).collect()
    }

    fn move_digits(&self, line: &[usize]) -> Vec<usize> {
        let mut placements = line.iter().copied().map(axis_and_rotation);
        let mut digits = Vec::new();
        for &step in &self.steps {
            match step {
                Step::Pair([axis, child]) => {
                    digits.push(2 * (self.hue(axis) + 6 * self.hue(child)));
                    digits.push(match placements.next() {
                        Some((column, rotation)) => 2 * (column + 6 * rotation as usize),
                        None => NOT_PLACED,
                    });
                }
                // One drop is some full rows and part of another, so an uneven one becomes several.
                Step::Nuisance(mut counts) => {
                    while counts != [0; REAL_WIDTH] {
                        let rows = counts.into_iter().fold(MOST_ROWS, u8::min);
                        let mut extra_columns = 0;
                        for count in &mut counts {
                            extra_columns = 2 * extra_columns + usize::from(*count > rows);
                            *count = count.saturating_sub(rows + 1);
                        }
                        digits.extend([2 * (NUISANCE_AXIS + 6 * usize::from(rows)), extra_columns]);
                    }
                }
            }
        }
        digits
    }

    fn goal_digits(&self, goal: Goal) -> Vec<usize> {
        let whose = match goal.kind() {
            Kind::All => 0,
            Kind::Color(color) => 1 + self.hue(color),
            Kind::Nuisance => NUISANCE_CELL,
            Kind::Colored => COLORED,
        };
        let (exact, amount) = match goal {
            Goal::Longest => return Vec::new(),
            Goal::Clear(_) => return vec![CLEAR, whose, 0],
            Goal::Chain { length, clear: None } => (CHAIN, length),
            Goal::Chain { length, clear: Some(_) } => (CHAIN_AND_CLEAR, length),
            Goal::Count { measure, amount, .. } => {
                let coded = MEASURES.iter().find(|(_, known)| *known == measure);
                (coded.expect("every measure has a code").0, amount)
            }
        };
        vec![exact + usize::from(amount.or_more), whose, amount.number.into()]
    }
}
