//! The rule on perpetual check, applied to a game that is being played.

use hissho_shogi::Side;

use super::position::Position;
use super::variant::Variant;

impl Variant {
    /// The player who has lost by perpetual check, given all the positions of a `game` of this variant.
    ///
    /// That takes a variant with `perpetual_check = "loses"`, and a last position that has now occurred
    /// four times. Since the first of those, the player has given check with every move, and the other has not.
    ///
    /// ```
    /// use hissho::shogi::{Side, Variant};
    ///
    /// let variant = Variant::parse("start = 'k2/3/3/1RK b - 1'\npromotion_ranks = 0\nperpetual_check = 'loses'")?;
    /// let mut game = vec![variant.start()];
    /// for usi in ["2d3d", "3a2a", "3d2d", "2a3a"].repeat(3) {
    ///     assert_eq!(variant.perpetual_checker(&game), None);
    ///     game.push(game[game.len() - 1].parse_move(usi)?.after().clone());
    /// }
    /// assert_eq!(variant.perpetual_checker(&game), Some(Side::Sente));
    /// # Ok::<(), hissho::Error>(())
    /// ```
    pub fn perpetual_checker(&self, game: &[Position]) -> Option<Side> {
        if game.iter().any(|position| position.variant != *self) {
            return None;
        }
        let game = Vec::from_iter(game.iter().map(|position| position.inner));
        hissho_shogi::perpetual_checker(self.rules(), &game)
    }
}
