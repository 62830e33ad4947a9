//! A win against a periodic input: placements that bring the board back to what it was a whole
//! number of periods earlier.

use hissho_files::Document;
use hissho_job::Job;

use super::board::Board;
use super::rules::{MAX_COLORS, MAX_WIDTH, Pair, Placement, Rules, trusted_height};
use crate::refusal::{Checked, Refusal, malformed, require};
use crate::statement::Statement;

pub(crate) fn check(file: &Document<'_>, job: &Job) -> Result<Checked, Refusal> {
    let width: usize = file.field("width")?;
    let height: usize = file.field("height")?;
    // How many rows come before the loop.
    let lead_in: usize = file.field("lead-in")?;
    let input = file.field::<String>("pairs")?.to_uppercase();

    let rules = Rules { width, colors: MAX_COLORS, lookahead: 0, doubles: true };
    let period = rules.read_pairs(&input).unwrap_or_default();
    require!((1..=MAX_WIDTH).contains(&width) && !period.is_empty(), "its game is impossible");
    let loop_length = file.rows.len().saturating_sub(lead_in);
    require!(
        loop_length > 0 && loop_length.is_multiple_of(period.len()),
        "its loop is not a whole number of periods"
    );

    let mut board = Board::empty(width);
    let mut board_before_loop = None;
    for (turn, &(line, text)) in file.rows.iter().enumerate() {
        if turn == lead_in {
            board_before_loop = Some(board.clone());
        }
        let due = period[turn % period.len()];
        board.place(read_row(line, text, due, &rules)?, job)?;
        require!(board.is_within(height), "line {line}: the board is higher than {height}");
        job.advance(1)?;
    }
    require!(board_before_loop == Some(board), "its loop does not bring the board back");

    let claim = format!(
        "Puyo Puyo with width {width} and the pairs {input} dealt round and round: the player can keep every column at most {height} high for ever"
    );
    let statement = Statement::PuyoCycle { width, pairs: input, height, least: false };
    let trusted = trusted_height(file, height)?;
    Ok(Checked { claim, statement, complete: trusted.is_empty(), trusted })
}

/// Reads `PAIR PLACEMENT`, as in `AB 3`. The pair must be the one that is `due`.
fn read_row(line: usize, text: &str, due: Pair, rules: &Rules) -> Result<Placement, Refusal> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let [pair, number] = words[..] else { return Err(malformed(line)) };
    require!(
        pair.as_bytes().eq_ignore_ascii_case(&due),
        "line {line} places a pair that is not due"
    );
    let number: usize = number.parse().map_err(|_| malformed(line))?;
    rules.placements(due).get(number).copied().ok_or_else(|| malformed(line))
}
