//! A win against a periodic input: placements that bring the board back to what it was a whole
//! number of periods earlier.

use hissho_files::Document;
use hissho_job::Job;

use super::board::Board;
use super::{Rules, trusted_height};
use crate::{Checked, Refusal, malformed, require};

pub(crate) fn check(file: &Document<'_>, job: &Job) -> Result<Checked, Refusal> {
    let rules = Rules { width: file.field("width")?, colors: 26, lookahead: 0, doubles: true };
    let (height, lead_in): (usize, usize) = (file.field("height")?, file.field("lead-in")?);
    let input = file.field::<String>("pairs")?.to_uppercase();
    let pairs = rules.read_pairs(&input).unwrap_or_default();
    require!((1..=64).contains(&rules.width) && !pairs.is_empty(), "its game is impossible");
    let repeated = file.rows.len().saturating_sub(lead_in);
    require!(
        repeated > 0 && repeated.is_multiple_of(pairs.len()),
        "its loop is not a whole number of periods"
    );

    let (mut board, mut loop_start) = (Board::empty(rules.width), None);
    for (turn, (&(line, row), &pair)) in file.rows.iter().zip(pairs.iter().cycle()).enumerate() {
        if turn == lead_in {
            loop_start = Some(board.clone());
        }
        let [dealt, placement] = row.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(malformed(line));
        };
        require!(
            dealt.as_bytes().eq_ignore_ascii_case(&pair),
            "line {line} places a pair that is not due"
        );
        let landings = placement
            .parse()
            .ok()
            .and_then(|number: usize| rules.placements(pair).get(number).copied());
        board.place(landings.ok_or_else(|| malformed(line))?, job)?;
        require!(board.is_within(height), "line {line}: the board is higher than {height}");
        job.advance(1)?;
    }
    require!(loop_start == Some(board), "its loop does not bring the board back");

    Ok(Checked {
        claim: format!(
            "Puyo Puyo with width {} and the pairs {input} dealt round and round: the player can keep every column at most {height} high for ever",
            rules.width
        ),
        trusted: trusted_height(file, height)?,
    })
}
