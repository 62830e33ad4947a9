//! A player's win: a set of positions that holds every opening, and that the stated placements never
//! leave, whatever pair is dealt. From version 3, the positions leave out the [sinks](super::sinks).

use hashbrown::HashSet;
use hissho_files::Document;
use hissho_job::Job;
use rayon::prelude::*;

use super::board::Board;
use super::lost::{self, Deal, Input, LowerBound};
use super::position::Position;
use super::rules::{Pair, Rules};
use super::sinks::Sinks;
use crate::refusal::{Checked, Refusal, malformed, require};
use crate::statement::Statement;

/// One row of a proof.
struct Row {
    position: Position,
    /// For each pair that may be dealt: the number of the placement to make then.
    placements: Vec<usize>,
}

impl Row {
    /// Reads `FIELD QUEUE PLACEMENTS`, as in `A.|A. AB 2,2,2`.
    fn read(text: &str, rules: &Rules) -> Option<Self> {
        let text = text.to_uppercase();
        let words: Vec<&str> = text.split_whitespace().collect();
        let [field, queue, numbers] = words[..] else { return None };
        let board = Board::read(field, rules)?;
        let queue = rules.read_pairs(queue)?;
        if queue.len() != rules.lookahead {
            return None;
        }
        let mut placements = Vec::new();
        for number in numbers.split(',') {
            placements.push(number.parse().ok()?);
        }
        Some(Self { position: Position { board, queue }, placements })
    }
}

struct Proof {
    rules: Rules,
    height: usize,
    /// Every pair that may be dealt.
    pairs: Vec<Pair>,
    sinks: Option<Sinks>,
    /// The [key](Self::key) of each row's position.
    safe: HashSet<Position>,
}

impl Proof {
    /// The one position that stands for all that are as good as this. Sinks tell colours and sides apart.
    fn key(&self, mut position: Position) -> Position {
        if self.sinks.is_none() {
            return position.canonical();
        }
        for pair in &mut position.queue {
            pair.sort_unstable();
        }
        position
    }

    /// Checks that the empty board is safe, whatever pairs are known at first.
    fn check_openings(&self, job: &Job) -> Result<(), Refusal> {
        const MISSING: &str = "an opening on the empty board is missing";
        let start = Position { board: Board::empty(self.rules.width), queue: Vec::new() };
        let mut openings = HashSet::from([start]);
        for _ in 0..self.rules.lookahead {
            let mut longer_openings = HashSet::new();
            for opening in &openings {
                job.check()?;
                for &pair in &self.pairs {
                    let mut longer = opening.clone();
                    longer.queue.push(pair);
                    longer_openings.insert(self.key(longer));
                }
                // So a short file that states a long lookahead cannot use up the memory.
                require!(longer_openings.len() <= self.safe.len(), "{MISSING}");
            }
            openings = longer_openings;
        }
        require!(openings.is_subset(&self.safe), "{MISSING}");
        Ok(())
    }

    /// Checks that whatever is dealt, the row's placement leads to a safe position within the height.
    fn check_row(&self, line: usize, row: &Row, job: &Job) -> Result<(), Refusal> {
        let height = self.height;
        require!(
            row.placements.len() == self.pairs.len(),
            "line {line} does not answer every pair"
        );
        for (&dealt, &number) in self.pairs.iter().zip(&row.placements) {
            let mut next = row.position.clone();
            next.queue.push(dealt);
            let falling = next.queue.remove(0);
            let Some(&placement) = self.rules.placements(falling).get(number) else {
                return Err(malformed(line));
            };
            let dealt = String::from_utf8_lossy(&dealt);
            next.board.place(placement, job)?;
            if let Some(sinks) = &self.sinks {
                require!(
                    placement.into_iter().all(|puyo| sinks.allow(puyo)),
                    "line {line}: after {dealt} is dealt, a puyo spoils a sink"
                );
                sinks.leave_out(&mut next.board);
            }
            require!(
                next.board.is_within(height),
                "line {line}: after {dealt} is dealt, the board is higher than {height}"
            );
            require!(
                self.safe.contains(&self.key(next)),
                "line {line}: after {dealt} is dealt, play leaves the proof"
            );
        }
        Ok(())
    }
}

/// It deals any pair that it likes, and chooses the opening ones too.
struct Adversary<'a>(&'a Rules);

impl Input for Adversary<'_> {
    /// Reads `QUEUE PAIR`.
    fn read(&self, words: &[&str]) -> Option<Deal> {
        let Self(rules) = self;
        let [queue, pair] = words else { return None };
        let queue = rules.read_pairs(queue)?;
        let [dealt] = rules.read_pairs(pair)?[..] else { return None };
        (queue.len() == rules.lookahead).then_some(Deal { queue, dealt })
    }

    fn is_opening(&self, _queue: &[Pair]) -> bool {
        true
    }
}

pub(crate) fn check(file: &Document<'_>, job: &Job) -> Result<Checked, Refusal> {
    let rules = Rules::read(file)?;
    let height: usize = file.field("height")?;
    let _memory = rules.reserve(&file.rows, 0, job)?;
    let (rows, _) = lost::split_rows(file);

    let sinks = (file.version >= 3).then(|| Sinks::read(file, &rules, height)).transpose()?;
    let mut proof = Proof { height, pairs: rules.pairs(), sinks, safe: HashSet::new(), rules };
    // Rows are read once for their positions and once more for their check, to save keeping them.
    let key_of_row = |&(line, text): &(usize, &str)| -> Result<Position, Refusal> {
        job.check()?;
        let row = Row::read(text, &proof.rules).ok_or_else(|| malformed(line))?;
        Ok(proof.key(row.position))
    };
    let safe: Vec<Position> = rows.par_iter().map(key_of_row).collect::<Result<_, _>>()?;
    proof.safe.extend(safe);

    proof.check_openings(job)?;
    rows.par_iter().try_for_each(|&(line, text)| -> Result<(), Refusal> {
        let row = Row::read(text, &proof.rules).ok_or_else(|| malformed(line))?;
        proof.check_row(line, &row, job)?;
        Ok(job.advance(1)?)
    })?;

    let LowerBound { height_at_least, remark, trusted } =
        lost::lower_bound(file, height, &proof.rules, &Adversary(&proof.rules), job)?;
    let claim = format!(
        "{}: the player can keep every column at most {height} high for ever{remark}",
        proof.rules.describe()
    );
    let statement = Statement::PuyoPlayer { game: proof.rules.game(), height, height_at_least };
    Ok(Checked { claim, statement, complete: trusted.is_empty(), trusted })
}
