//! The command line. It turns arguments into the library's requests, and presents their answers.
//!
//! This crate is internal to `hissho` and makes no promise of stability.

mod cgt;
mod checkpoints;
mod console;
mod lines;
mod mastermind;
mod overwrites;
mod picture_files;
mod program;
mod progress;
mod puyo;
mod reproduce;
mod serve;
mod shogi;
mod signals;
mod source;
mod verify;

pub use self::program::run;
