//! The colours and sizes that all pictures share.

use hissho_draw::{Color, Stroke};
use hissho_values::Player;

pub(super) const INK: Color = Color(32, 32, 32);
pub(super) const FAINT: Color = Color(190, 190, 190);
pub(super) const GREEN_LINE: Color = Color(40, 130, 60);
pub(super) const THIN: Stroke = Stroke::solid(INK, 0.6);
pub(super) const TEXT: f64 = 9.0;

/// The colour of a player's lines and text.
pub(super) fn color(player: Player) -> Color {
    match player {
        Player::Left => Color(24, 70, 160),
        Player::Right => Color(205, 55, 45),
    }
}

/// The colour of a player's areas.
pub(super) fn fill(player: Player) -> Color {
    match player {
        Player::Left => color(Player::Left),
        Player::Right => Color(250, 190, 180),
    }
}
