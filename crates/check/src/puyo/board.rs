//! A real board, cell by cell.

use hissho_job::{Job, Stop};

use super::Color;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Board {
    /// Each from the floor up.
    pub(super) columns: Vec<Vec<Color>>,
}

impl Board {
    pub(super) fn empty(width: usize) -> Self {
        Self { columns: vec![Vec::new(); width] }
    }

    pub(super) fn is_within(&self, height: usize) -> bool {
        self.columns.iter().all(|column| column.len() <= height)
    }

    fn color(&self, (x, y): (usize, usize)) -> Option<Color> {
        self.columns.get(x)?.get(y).copied()
    }

    fn vanishes(&self, cell: (usize, usize)) -> bool {
        let (mut group, mut next) = (vec![cell], 0);
        while let Some(&(x, y)) = group.get(next).filter(|_| group.len() < 4) {
            for neighbour in
                [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))]
            {
                if self.color(neighbour) == self.color(cell) && !group.contains(&neighbour) {
                    group.push(neighbour);
                }
            }
            next += 1;
        }
        group.len() >= 4
    }

    /// Lands a pair, and lets its chain run.
    pub(super) fn place(&mut self, landings: [(usize, Color); 2], job: &Job) -> Result<(), Stop> {
        landings.into_iter().for_each(|(x, color)| self.columns[x].push(color));
        loop {
            let remaining = |(x, column): (usize, &Vec<Color>)| {
                (0..column.len()).filter(|&y| !self.vanishes((x, y))).map(|y| column[y]).collect()
            };
            let fallen: Vec<Vec<Color>> = self.columns.iter().enumerate().map(remaining).collect();
            if fallen == self.columns {
                return Ok(());
            }
            self.columns = fallen;
            job.check()?;
        }
    }
}
