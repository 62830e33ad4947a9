//! The small numbers by which the search knows guesses and secrets.

use smallvec::SmallVec;

/// A guess's place in dictionary order, in a game small enough to solve. A secret has the number
/// that it has as a guess.
pub(crate) type CodeId = u16;

/// Some secrets. A set of them is in rising order.
pub(crate) type Secrets = SmallVec<[CodeId; 32]>;
