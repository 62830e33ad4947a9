//! A win against a periodic input: placements that bring the board back to what it was a whole
//! number of periods earlier.

use hissho_files::Document;
use hissho_job::Job;

use super::board::{Board, GROUP_SIZE};
use super::lost::{self, Deal, Input, LowerBound};
use super::position::Position;
use super::rules::{MAX_COLORS, MAX_WIDTH, Pair, Placement, Rules};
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
    let (rows, lost_rows) = lost::split_rows(file);
    let loop_length = rows.len().saturating_sub(lead_in);
    require!(
        loop_length > 0 && loop_length.is_multiple_of(period.len()),
        "its loop is not a whole number of periods"
    );

    let mut board = Board::empty(width);
    let mut board_before_loop = None;
    for (turn, &(line, text)) in rows.iter().enumerate() {
        if turn == lead_in {
            board_before_loop = Some(board.clone());
        }
        let due = period[turn % period.len()];
        board.place(read_row(line, text, due, &rules)?, job)?;
        require!(board.is_within(height), "line {line}: the board is higher than {height}");
        job.advance(1)?;
    }
    require!(board_before_loop == Some(board), "its loop does not bring the board back");

    let _memory = rules.reserve(lost_rows, period.len(), job)?;
    let LowerBound { height_at_least, remark, trusted } =
        lost::lower_bound(file, height, &rules, &Periodic(&period), job)?;
    let claim = format!(
        "Puyo Puyo with width {width} and the pairs {input} dealt round and round: the player can keep every column at most {height} high for ever{remark}"
    );
    let statement = Statement::PuyoCycle { width, pairs: input, height, height_at_least };
    Ok(Checked { claim, statement, complete: trusted.is_empty(), trusted })
}

/// The pairs of one period. A position's queue is the next period's worth of pairs, and the pair
/// that is placed joins the end of it.
struct Periodic<'a>(&'a [Pair]);

impl Input for Periodic<'_> {
    /// Reads the place in the period of the pair that is due, counting from 0.
    fn read(&self, words: &[&str]) -> Option<Deal> {
        let [place] = words else { return None };
        let place: usize = place.parse().ok()?;
        let dealt = *self.0.get(place)?;
        Some(Deal { queue: [&self.0[place..], &self.0[..place]].concat(), dealt })
    }

    fn is_opening(&self, queue: &[Pair]) -> bool {
        queue == self.0
    }

    /// No colour has enough exposed puyos and coming ones to make a group before the board is full.
    fn is_hopeless(&self, Position { board, queue }: &Position, cap: usize) -> bool {
        let puyos: usize = board.columns.iter().map(Vec::len).sum();
        let room = board.columns.len().saturating_mul(cap) - puyos;
        let mut supply = [0; MAX_COLORS as usize];
        for color in board.exposed_puyos() {
            supply[usize::from(color - b'A')] += 1;
        }
        for &color in queue.iter().cycle().take(room / 2 + 1).flatten() {
            let supply = &mut supply[usize::from(color - b'A')];
            *supply += 1;
            if *supply >= GROUP_SIZE {
                return false;
            }
        }
        true
    }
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
