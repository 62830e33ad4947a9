//! Positions, thermographs, trees and strategies as pictures. Left is dark and Right light, or they differ in
//! a letter or a line, so that nothing is lost in black and white.

pub(crate) mod board;
pub(crate) mod guesses;
pub(crate) mod puyo;
pub(crate) mod regions;
pub(crate) mod sheet;
pub(crate) mod shogi;
pub(crate) mod strategy;
pub(crate) mod thermograph;
pub(crate) mod tree;

use hissho_draw::{Color, Stroke};
use hissho_values::Player;

const INK: Color = Color(32, 32, 32);
const FAINT: Color = Color(190, 190, 190);
const THIN: Stroke = Stroke::solid(INK, 0.6);
const TEXT: f64 = 9.0;

/// For lines.
fn color(player: Player) -> Color {
    [Color(24, 70, 160), Color(205, 55, 45)][player as usize]
}

/// For areas.
fn fill(player: Player) -> Color {
    [color(Player::Left), Color(250, 190, 180)][player as usize]
}
