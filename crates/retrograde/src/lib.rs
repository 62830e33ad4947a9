//! Win, loss or draw, with distances, for every position of an indexed [`Game`], and the
//! [`Table`] file that stores them.
//!
//! Positions come in *groups* that share their moves' geometry. A group is one machine word
//! with a bit, or *lane*, for each position, so one operation moves them all.
//!
//! This crate is internal to `hissho` and makes no promise of stability.

mod block;
mod board;
mod cache;
mod game;
mod history;
mod lanes;
pub mod numbered;
mod outcome;
mod pages;
mod peers;
mod share;
mod solver;
mod table;

pub use game::Game;
pub use lanes::{Lanes, Wide};
pub use outcome::{Census, Outcome};
pub use peers::{Peers, Transport};
pub use solver::{Solution, solve, solve_among, working_memory};
pub use table::{LoadedTable, Table, TableError, write_table, write_table_among};

/// Groups in a block: the unit of parallel work and of compression. Part of the table format.
const BLOCK_GROUPS: u64 = 4096;

/// The groups of the block `index`, in a game that has `groups`.
fn block_groups(index: usize, groups: u64) -> std::ops::Range<u64> {
    let first = index as u64 * BLOCK_GROUPS;
    first..groups.min(first + BLOCK_GROUPS)
}
