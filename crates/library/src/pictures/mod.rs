//! Positions, thermographs, trees and strategies as pictures. Left is dark and Right light, or they differ in
//! a letter or a line, so that nothing is lost in black and white.

mod board;
pub(crate) mod distances;
mod graph;
pub(crate) mod guesses;
pub(crate) mod heaps;
pub(crate) mod puyo;
mod regions;
pub(crate) mod sheet;
pub(crate) mod shogi;
mod strategy;
mod style;
mod thermograph;
mod tree;
pub(crate) mod values;
