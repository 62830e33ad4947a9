//! A numbered game that is held in memory as lists of moves.

use super::game::{Ending, Numbered};

/// A game whose moves have all been written down, one position after another.
#[derive(Default)]
pub struct Graph {
    endings: Vec<Option<Ending>>,
    /// Where the moves of each position end.
    ends: Vec<usize>,
    targets: Vec<u32>,
}

impl Graph {
    /// Adds a move from the position that is being listed.
    pub fn add_move(&mut self, to: u32) {
        self.targets.push(to);
    }

    /// Ends that position.
    pub fn end_position(&mut self, ending: Option<Ending>) {
        self.endings.push(ending);
        self.ends.push(self.targets.len());
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> u64 {
        let each = size_of::<usize>() + size_of::<Option<Ending>>();
        (self.ends.capacity() * each + self.targets.capacity() * size_of::<u32>()) as u64
    }
}

impl Numbered for Graph {
    type Position = usize;

    #[inline]
    fn count(&self) -> u64 {
        self.ends.len() as u64
    }

    #[inline]
    fn position(&self, number: u64) -> Option<usize> {
        Some(number as usize)
    }

    #[inline]
    fn ending(&self, &position: &usize) -> Option<Ending> {
        self.endings[position]
    }

    #[inline]
    fn moves(&self, &position: &usize) -> impl Iterator<Item = u64> {
        let start = position.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.targets[start..self.ends[position]].iter().map(|&to| to.into())
    }
}
