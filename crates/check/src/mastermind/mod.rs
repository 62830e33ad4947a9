//! A Mastermind or Wordle strategy: a row for each secret, with the guesses that find it. A
//! `proof` adds that no strategy is better.

mod game;
pub(crate) mod own;
pub(crate) mod proof;
mod replay;
mod rules;
mod table;
mod weights;

use hissho_files::Document;
use hissho_job::Job;
use hissho_text::lowered;

pub use self::game::{Codes, Game, Words};
pub use self::replay::Row;
use self::replay::{Cost, replay};
pub use self::rules::Rules;
pub use self::table::Table;
use crate::statement::Statement;
use crate::{Checked, Refusal, require};

/// Checks that `rows` are a strategy that keeps to `rules`.
pub fn check_rows(rows: Vec<Row>, rules: &Rules, job: &Job) -> Result<Checked, Refusal> {
    let cost = replay(rows, rules, job)?;
    Ok(checked(&rules.describe(), rules.game.secrets(), cost, Vec::new()))
}

/// Checks a strategy file, which states its own rules and cost.
pub(crate) fn check(file: &Document<'_>, job: &Job) -> Result<Checked, Refusal> {
    /// What a row takes as separate strings, for each of its bytes.
    const GROWTH: u64 = 64;
    let rules = Rules {
        game: Game::read(file)?,
        consistent: file.field("consistent")?,
        hard: file.optional_field("hard")?.unwrap_or(false),
        max_guesses: file.optional_field("max-guesses")?,
        first_guess: file.optional_field("first-guess")?,
    };
    let longest_row = file.rows.iter().map(|(_, text)| text.len() as u64).max().unwrap_or(0);
    let _memory = job.reserve(GROWTH * longest_row)?;
    let rows = file.rows.iter().map(|&(line, text)| Row {
        line,
        guesses: lowered(text).split_whitespace().map(String::from).collect(),
    });
    let cost = replay(rows, &rules, job)?;
    let trusted = check_stated_cost(file, &cost)?;
    Ok(checked(&rules.describe(), rules.game.secrets(), cost, trusted))
}

/// Fails unless the file states this cost. Returns what else it states, which is not checked.
fn check_stated_cost(file: &Document<'_>, cost: &Cost) -> Result<Vec<String>, Refusal> {
    let Cost { total, worst } = *cost;
    let stated_total: usize = file.field("total")?;
    require!(
        total == stated_total,
        "its guesses add up to {total}, not to the total that it states"
    );
    let stated_worst: usize = file.field("worst")?;
    require!(worst == stated_worst, "its worst case is {worst}, not the one that it states");

    let optimal: String = file.field("optimal")?;
    let trusted = match optimal.as_str() {
        "total" => vec![format!(
            "that no strategy has a total below {total}: that rests on the solver's search"
        )],
        "worst" => vec![format!(
            "that every strategy needs {worst} guesses for some secret: that rests on the solver's search"
        )],
        "no" => Vec::new(),
        other => return Err(Refusal::Wrong(format!("`{other}` is not a valid `optimal`"))),
    };
    Ok(trusted)
}

fn checked(
    game: &str,
    secrets: usize,
    Cost { total, worst }: Cost,
    trusted: Vec<String>,
) -> Checked {
    let claim = format!(
        "{game}: all {secrets} secrets are found with {total} guesses in all, and none takes more than {worst}"
    );
    let statement = Statement::Strategy { secrets, total, worst };
    Checked { claim, statement, complete: trusted.is_empty(), trusted }
}
