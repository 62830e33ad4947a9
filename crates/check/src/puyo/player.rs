//! A player's win: a set of positions that holds every opening and that the stated placements
//! never leave, whatever pair is dealt.

use hashbrown::HashSet;
use hissho_files::Document;
use hissho_job::Job;
use rayon::prelude::*;

use super::board::Board;
use super::{Pair, Rules, rename, trusted_height};
use crate::{Checked, Refusal, malformed, require};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Position {
    board: Board,
    queue: Vec<Pair>,
}

impl Position {
    fn normal(self) -> Self {
        let mut mirrored = self.clone();
        mirrored.board.columns.reverse();
        let [straight, mirrored] = [self, mirrored].map(|mut image| {
            rename(image.board.columns.iter_mut().flatten(), &mut image.queue);
            image
        });
        straight.min(mirrored)
    }
}

/// `FIELD QUEUE PLACEMENTS`
fn read_row(rules: &Rules, row: &str) -> Option<(Position, Vec<usize>)> {
    let row = row.to_uppercase();
    let [field, queue, placements] = row.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let mut columns = vec![Vec::new(); rules.width];
    for (y, cells) in field.split('|').rev().enumerate() {
        (cells.len() == rules.width).then_some(())?;
        for (column, color) in
            columns.iter_mut().zip(cells.bytes()).filter(|&(_, cell)| cell != b'.')
        {
            (column.len() == y && rules.all_colors().contains(&color))
                .then(|| column.push(color))?;
        }
    }
    let queue = rules.read_pairs(queue).filter(|queue| queue.len() == rules.lookahead)?;
    let placements =
        placements.split(',').map(|number| number.parse().ok()).collect::<Option<_>>()?;
    Some((Position { board: Board { columns }, queue }, placements))
}

pub(crate) fn check(file: &Document<'_>, job: &Job) -> Result<Checked, Refusal> {
    let (rules, height): (Rules, usize) = (Rules::read(file)?, file.field("height")?);
    let _memory = rules.reserve(file, job)?;
    let read = |&(line, row): &(usize, &str)| read_row(&rules, row).ok_or_else(|| malformed(line));
    let normal = |row| {
        job.check().map_err(Refusal::from).and(read(row)).map(|(position, _)| position.normal())
    };
    let safe: HashSet<Position> =
        HashSet::from_iter(file.rows.par_iter().map(normal).collect::<Result<Vec<_>, _>>()?);
    let pairs = rules.pairs();

    let mut openings =
        HashSet::from([Position { board: Board::empty(rules.width), queue: Vec::new() }]);
    for _ in 0..rules.lookahead {
        for start in std::mem::take(&mut openings) {
            job.check()?;
            let dealt = |&pair: &Pair| Position {
                queue: [&start.queue[..], &[pair]].concat(),
                ..start.clone()
            };
            openings.extend(pairs.iter().map(|pair| dealt(pair).normal()));
            require!(openings.len() <= safe.len(), "an opening on the empty board is missing");
        }
    }
    require!(openings.is_subset(&safe), "an opening on the empty board is missing");

    file.rows.par_iter().try_for_each(|row| {
        let (line, (position, placements)) = (row.0, read(row)?);
        require!(placements.len() == pairs.len(), "line {line} does not answer every pair");
        for (&pair, placement) in pairs.iter().zip(placements) {
            let mut next = position.clone();
            next.queue.push(pair);
            let landings = *rules
                .placements(next.queue.remove(0))
                .get(placement)
                .ok_or_else(|| malformed(line))?;
            next.board.place(landings, job)?;
            let pair = String::from_utf8_lossy(&pair);
            require!(
                next.board.is_within(height),
                "line {line}: after {pair} is dealt, the board is higher than {height}"
            );
            require!(
                safe.contains(&next.normal()),
                "line {line}: after {pair} is dealt, play leaves the proof"
            );
        }
        Ok(job.advance(1)?)
    })?;

    Ok(Checked {
        claim: format!(
            "{}: the player can keep every column at most {height} high for ever",
            rules.describe()
        ),
        trusted: trusted_height(file, height)?,
    })
}
