//! A user's game as the solver sees it. The checker has [a view of its own](super::verify).

use hissho_packed::{Expansion, Fault, Located, Move, Rules, Stopped};

use super::game::Game;
use super::game::sealed::Sealed;
use crate::bounds::{Bounds, Quantity};
use crate::error::{Error, ErrorKind, Result};

pub(super) struct Adapter<'a, G>(pub(super) &'a G);

#[inline(always)]
fn locate<G: Game + ?Sized>(game: &G, position: G::Position) -> Located {
    let mut least = position;
    game.symmetries(position, |image| least = least.min(image));
    Located { layer: game.layer(least), key: least.into() }
}

/// Visits the position after each move, and whether the same player is to move there.
#[inline(always)]
fn visit_moves<G: Game + ?Sized>(
    game: &G,
    position: G::Position,
    mut visit: impl FnMut(G::Position, bool),
) {
    let mover = game.player(position);
    game.moves(position, |next| visit(next, mover.is_some() && mover == game.player(next)));
}

/// Adds the moves of one position, and ends it.
#[inline(always)]
pub fn expand_one<G: Game + ?Sized>(game: &G, position: u128, expansion: &mut Expansion) {
    let position = G::Position::truncated(position);
    let ending = game.ending(position);
    if ending.is_none() {
        visit_moves(game, position, |next, again| {
            let Located { layer, key } = locate(game, next);
            expansion.add_move(Move { key, layer, again });
        });
    }
    // Each different image comes as often as the position itself does.
    let mut images = 0_u32;
    let mut itself = 0;
    game.symmetries(position, |image| {
        images += 1;
        itself += u32::from(image == position);
    });
    expansion.end_position(ending, images.checked_div(itself).unwrap_or(0));
}

/// A number that most changes to the rules would change.
pub fn fingerprint<G: Game>(game: &G) -> Result<u64> {
    Ok(hissho_packed::fingerprint(&Adapter(game))?)
}

impl<G: Game> Rules for Adapter<'_, G> {
    fn name(&self) -> String {
        self.0.name()
    }

    fn is_wide(&self) -> bool {
        self.0.is_wide()
    }

    fn start(&self) -> u128 {
        self.0.start().into()
    }

    fn expand(&self, positions: &[u128], expansion: &mut Expansion) {
        self.0.expand(positions, expansion);
    }

    fn locate(&self, position: u128) -> Located {
        locate(self.0, Sealed::truncated(position))
    }

    fn ending(&self, position: u128) -> Option<i32> {
        self.0.ending(Sealed::truncated(position))
    }

    fn moves(&self, position: u128) -> Vec<(u128, bool)> {
        let mut moves = Vec::new();
        visit_moves(self.0, Sealed::truncated(position), |next, again| {
            moves.push((next.into(), again))
        });
        moves
    }

    fn images(&self, position: u128) -> Vec<u128> {
        let mut images = Vec::new();
        self.0.symmetries(Sealed::truncated(position), |image| images.push(image.into()));
        images
    }

    fn passed(&self, position: u128) -> Option<u128> {
        self.0.passed(Sealed::truncated(position)).map(Into::into)
    }

    fn show(&self, position: u128) -> String {
        self.0.show(Sealed::truncated(position))
    }

    fn in_batch(&self, work: &mut (dyn FnMut() + Send)) {
        self.0.in_batch(work);
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Misfit(message) => Self::input(message),
            Fault::Damaged => Self::new(ErrorKind::Invalid, fault),
            Fault::Io(error) => error.into(),
            Fault::Stop(stop) => stop.into(),
        }
    }
}

impl From<Stopped> for Error {
    fn from(Stopped { fault, positions }: Stopped) -> Self {
        match fault {
            Fault::Stop(stop) => {
                Self::from(stop).with_bounds(Bounds::at_least(Quantity::Positions, positions))
            }
            fault => fault.into(),
        }
    }
}
