//! That a height is too low: a list of *lost* positions, among them the empty board. In each, every
//! placement goes over that height or leads to an earlier one, so play cannot last.

use hashbrown::HashMap;
use hissho_files::Document;
use hissho_job::Job;
use rayon::prelude::*;

use super::board::Board;
use super::position::Position;
use super::rules::{Pair, Rules};
use crate::refusal::{Refusal, malformed, require};

/// A row with its line number.
pub(super) type Line<'a> = (usize, &'a str);

/// How the pairs come.
pub(super) trait Input: Sync {
    /// Reads the words that follow the field in a `lost` row.
    fn read(&self, words: &[&str]) -> Option<Deal>;

    /// Whether play may start with this queue.
    fn is_opening(&self, queue: &[Pair]) -> bool;

    /// Whether a lemma shows that a settled position goes over `cap`, so that it needs no row.
    fn is_hopeless(&self, _position: &Position, _cap: usize) -> bool {
        false
    }
}

/// What the player knows in a lost position, and the pair that is added to it.
pub(super) struct Deal {
    pub(super) queue: Vec<Pair>,
    pub(super) dealt: Pair,
}

/// What a file shows of the heights that are too low.
pub(super) struct LowerBound {
    pub(super) height_at_least: usize,
    /// The end of the claim's sentence.
    pub(super) remark: String,
    pub(super) trusted: Vec<String>,
}

/// The rows of the player's win, and those that start with `lost`. Version 1 has only the first.
pub(super) fn split_rows<'a>(file: &'a Document<'a>) -> (&'a [Line<'a>], &'a [Line<'a>]) {
    let is_lost = |(_, text): &Line<'_>| {
        text.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("lost"))
    };
    let first_lost = file.rows.iter().position(is_lost).filter(|_| file.version > 1);
    file.rows.split_at(first_lost.unwrap_or(file.rows.len()))
}

/// Checks what the file says of heights below `height`.
pub(super) fn lower_bound(
    file: &Document<'_>,
    height: usize,
    rules: &Rules,
    input: &dyn Input,
    job: &Job,
) -> Result<LowerBound, Refusal> {
    if file.version == 1 {
        let mut trusted = Vec::new();
        if file.field("least")? {
            trusted.push(format!(
                "that no height below {height} is enough: that rests on the solver's search"
            ));
        }
        return Ok(LowerBound { height_at_least: 1, remark: String::new(), trusted });
    }
    let height_at_least: usize = file.field("height-at-least")?;
    require!((1..=height).contains(&height_at_least), "its bounds on the height are impossible");
    let (_, rows) = split_rows(file);
    // The first pair cannot vanish, so height 0 is always too low.
    if height_at_least > 1 || !rows.is_empty() {
        Losses::read(rows, height_at_least - 1, rules, input, job)?.check(rows, job)?;
    }
    let remark = match height_at_least {
        least if least == height => ", and no lower".to_owned(),
        1 => String::new(),
        bound => format!(", and the least height is at least {bound}"),
    };
    Ok(LowerBound { height_at_least, remark, trusted: Vec::new() })
}

struct Losses<'a> {
    /// The height that is too low.
    cap: usize,
    rules: &'a Rules,
    input: &'a dyn Input,
    /// The first line that has each canonical position.
    lines: HashMap<Position, usize>,
}

impl<'a> Losses<'a> {
    fn read(
        rows: &[Line<'_>],
        cap: usize,
        rules: &'a Rules,
        input: &'a dyn Input,
        job: &Job,
    ) -> Result<Self, Refusal> {
        let mut losses = Self { cap, rules, input, lines: HashMap::with_capacity(rows.len()) };
        let mut has_opening = false;
        for &(line, text) in rows {
            job.check()?;
            let (board, Deal { queue, .. }) =
                losses.read_row(text).ok_or_else(|| malformed(line))?;
            has_opening |= board.is_within(0) && input.is_opening(&queue);
            losses.lines.entry(Position { board, queue }.canonical()).or_insert(line);
        }
        require!(has_opening, "no `lost` row has the opening");
        Ok(losses)
    }

    /// Reads `lost FIELD ...`.
    fn read_row(&self, text: &str) -> Option<(Board, Deal)> {
        let text = text.to_uppercase();
        let words: Vec<&str> = text.split_whitespace().collect();
        let ["LOST", field, ref rest @ ..] = words[..] else { return None };
        Some((Board::read(field, self.rules)?, self.input.read(rest)?))
    }

    fn check(&self, rows: &[Line<'_>], job: &Job) -> Result<(), Refusal> {
        rows.par_iter().try_for_each(|&(line, text)| {
            self.check_row(line, text, job)?;
            Ok(job.advance(1)?)
        })
    }

    fn check_row(&self, line: usize, text: &str, job: &Job) -> Result<(), Refusal> {
        let (board, Deal { mut queue, dealt }) =
            self.read_row(text).ok_or_else(|| malformed(line))?;
        queue.push(dealt);
        let falling = queue.remove(0);
        for (number, placement) in self.rules.placements(falling).into_iter().enumerate() {
            let mut board = board.clone();
            board.place(placement, job)?;
            if !board.is_within(self.cap) {
                continue;
            }
            let next = Position { board, queue: queue.clone() };
            require!(
                self.input.is_hopeless(&next, self.cap)
                    || self.lines.get(&next.canonical()).is_some_and(|&earlier| earlier < line),
                "line {line}: placement {number} keeps to height {}, and leads to no earlier `lost` row",
                self.cap
            );
        }
        Ok(())
    }
}
