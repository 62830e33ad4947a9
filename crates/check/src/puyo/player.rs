//! A player's win: a set of positions that holds every opening, and that the stated placements never
//! leave, whatever pair is dealt.

use hashbrown::HashSet;
use hissho_files::Document;
use hissho_job::Job;
use rayon::prelude::*;

use super::board::Board;
use super::renaming::rename;
use super::rules::{Pair, Rules, trusted_height};
use crate::refusal::{Checked, Refusal, malformed, require};
use crate::statement::Statement;

/// The moment before a pair is dealt.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Position {
    board: Board,
    /// The pairs that are known and not yet placed.
    queue: Vec<Pair>,
}

impl Position {
    /// The one position that stands for all of this one's renamings and mirror images.
    fn canonical(self) -> Self {
        let mut mirrored = self.clone();
        mirrored.board.columns.reverse();
        self.renamed().min(mirrored.renamed())
    }

    fn renamed(mut self) -> Self {
        rename(self.board.columns.iter_mut().flatten(), &mut self.queue);
        self
    }
}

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
        let board = read_board(field, rules)?;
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

/// Reads a field's rows from the top down, as in `A.|AB`. No puyo may float.
fn read_board(field: &str, rules: &Rules) -> Option<Board> {
    let mut board = Board::empty(rules.width);
    for (row, cells) in field.split('|').rev().enumerate() {
        if cells.len() != rules.width {
            return None;
        }
        for (column, cell) in board.columns.iter_mut().zip(cells.bytes()) {
            if cell == b'.' {
                continue;
            }
            if column.len() != row || !rules.all_colors().contains(&cell) {
                return None;
            }
            column.push(cell);
        }
    }
    Some(board)
}

struct Proof {
    rules: Rules,
    height: usize,
    /// Every pair that may be dealt.
    pairs: Vec<Pair>,
    /// The canonical position of each row.
    safe: HashSet<Position>,
}

impl Proof {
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
                    longer_openings.insert(longer.canonical());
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
            next.board.place(placement, job)?;

            let dealt = String::from_utf8_lossy(&dealt);
            require!(
                next.board.is_within(height),
                "line {line}: after {dealt} is dealt, the board is higher than {height}"
            );
            require!(
                self.safe.contains(&next.canonical()),
                "line {line}: after {dealt} is dealt, play leaves the proof"
            );
        }
        Ok(())
    }
}

pub(crate) fn check(file: &Document<'_>, job: &Job) -> Result<Checked, Refusal> {
    let rules = Rules::read(file)?;
    let height: usize = file.field("height")?;
    let _memory = rules.reserve(file, job)?;

    // Rows are read once for their positions and once more for their check, to save keeping them.
    let canonical_position = |&(line, text): &(usize, &str)| -> Result<Position, Refusal> {
        job.check()?;
        let row = Row::read(text, &rules).ok_or_else(|| malformed(line))?;
        Ok(row.position.canonical())
    };
    let safe: Vec<Position> =
        file.rows.par_iter().map(canonical_position).collect::<Result<_, _>>()?;
    let proof = Proof { height, pairs: rules.pairs(), safe: HashSet::from_iter(safe), rules };

    proof.check_openings(job)?;
    file.rows.par_iter().try_for_each(|&(line, text)| -> Result<(), Refusal> {
        let row = Row::read(text, &proof.rules).ok_or_else(|| malformed(line))?;
        proof.check_row(line, &row, job)?;
        Ok(job.advance(1)?)
    })?;

    let claim = format!(
        "{}: the player can keep every column at most {height} high for ever",
        proof.rules.describe()
    );
    let statement = Statement::PuyoPlayer { game: proof.rules.game(), height, least: false };
    let trusted = trusted_height(file, height)?;
    Ok(Checked { claim, statement, complete: trusted.is_empty(), trusted })
}
