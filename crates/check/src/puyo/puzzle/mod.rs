//! Solutions of a puzzle: each row places the first few pairs, and meets the goal with its last.

mod field;
mod goal;

use hissho_files::Document;
use hissho_job::Job;
use hissho_text::counted;

use self::field::{Field, NUISANCE, Placement, WIDTH, is_color};
use self::goal::Goal;
use crate::refusal::{Checked, Refusal, malformed, require};
use crate::statement::Statement;

enum Step {
    /// The axis and its child.
    Pair([u8; 2]),
    /// The number of nuisance puyos that drop into each column.
    Nuisance([u8; WIDTH]),
}

impl Step {
    /// Reads `RG` or `#000110`.
    fn read(word: &str) -> Option<Self> {
        match *word.as_bytes() {
            [axis, child] if is_color(axis) && is_color(child) => Some(Self::Pair([axis, child])),
            [NUISANCE, ref digits @ ..] if digits.iter().all(u8::is_ascii_digit) => {
                let digits: [u8; WIDTH] = digits.try_into().ok()?;
                Some(Self::Nuisance(digits.map(|digit| digit - b'0')))
            }
            _ => None,
        }
    }
}

struct Puzzle {
    field: Field,
    steps: Vec<Step>,
    goal: Goal,
}

impl Puzzle {
    fn check_row(&self, line: usize, text: &str, job: &Job) -> Result<(), Refusal> {
        let mut words = text.split_whitespace().peekable();
        let mut field = self.field.clone();
        let mut earlier_rounds = Vec::new();
        for step in &self.steps {
            job.check()?;
            let pair = match *step {
                Step::Pair(pair) => pair,
                Step::Nuisance(counts) => {
                    field.drop_nuisance(counts);
                    continue;
                }
            };
            let word = words.next().ok_or_else(|| malformed(line))?;
            let placement = Placement::read(word).ok_or_else(|| malformed(line))?;
            require!(!field.is_lost(), "line {line}: the game is over before {word}");
            require!(field.can_reach(placement), "line {line}: no pair can reach {word}");
            let rounds = field.place(pair, placement);
            let is_met = self.goal.is_met(&field, &rounds, &earlier_rounds);
            if words.peek().is_none() {
                require!(is_met, "line {line} does not meet the goal");
                return Ok(());
            }
            require!(!is_met, "line {line} goes on after {word}, which meets the goal");
            earlier_rounds.extend(rounds);
        }
        Err(Refusal::Wrong(format!("line {line} places more pairs than there are")))
    }
}

pub(crate) fn check(file: &Document<'_>, job: &Job) -> Result<Checked, Refusal> {
    let unreadable = |key: &str| Refusal::Wrong(format!("its `{key}` is malformed"));
    let field = file.field::<String>("field")?.to_uppercase();
    let pairs = file.field::<String>("pairs")?.to_uppercase();
    let goal: String = file.field("goal")?;
    let steps: Option<Vec<Step>> = pairs.split(',').map(Step::read).collect();
    let puzzle = Puzzle {
        field: Field::read(&field).ok_or_else(|| unreadable("field"))?,
        steps: steps.ok_or_else(|| unreadable("pairs"))?,
        goal: Goal::read(&goal).ok_or_else(|| unreadable("goal"))?,
    };
    require!(!file.rows.is_empty(), "it has no solution");
    let mut solutions = Vec::new();
    for &(line, text) in &file.rows {
        let text = text.to_uppercase();
        puzzle.check_row(line, &text, job)?;
        solutions.push(text.split_whitespace().collect::<Vec<_>>().join(" "));
        job.advance(1)?;
    }
    let claim = format!(
        "the Puyo puzzle {field} with the pairs {pairs}: {} the goal {goal}; there may be others",
        counted(solutions.len(), "line of play meets", "lines of play meet")
    );
    let statement = Statement::PuyoPuzzle { field, pairs, goal, solutions };
    Ok(Checked { claim, statement, trusted: Vec::new(), complete: true })
}
