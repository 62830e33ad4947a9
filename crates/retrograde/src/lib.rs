//! Win, loss or draw, with distances, for every position of an indexed [`Game`], and the
//! [`Table`] file that stores them.
//!
//! Positions come in *groups* that share their moves' geometry. A group is one machine word
//! with a bit, or *lane*, for each position, so one operation moves them all.
//!
//! | word | meaning |
//! | --- | --- |
//! | block | 4,096 groups: the unit of parallel work and of compression |
//! | slot | a position's place in its block: its group there times the lanes, plus its lane |
//! | round | the step of the solver that decides the positions at one distance |
//! | open | not yet decided |
//! | rank | one of the processes that share a solve, each with one stretch of blocks |
//!
//! A game that is described one position at a time is solved through [`numbered`].
//!
//! This crate is internal to `hissho` and makes no promise of stability.

mod block;
mod board;
mod cache;
mod game;
mod history;
mod lanes;
mod legend;
pub mod numbered;
mod outcome;
mod pages;
mod peers;
mod perpetual;
mod share;
mod solver;
mod table;
mod table_error;
mod table_format;

pub use game::{Game, SWEEP_PADDING, Sweep, Wanted};
pub use lanes::{Lanes, Wide};
pub use legend::{Countdown, Legend, Standing, Value, Witness};
pub use outcome::{Census, Outcome};
pub use peers::{Peers, Transport};
pub use perpetual::{Checks, Perpetual};
pub use solver::{Solution, solve, solve_among, working_memory};
pub use table::{LoadedTable, Table};
pub use table_error::TableError;
pub use table_format::{write_table, write_table_among};
