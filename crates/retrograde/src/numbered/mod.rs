//! Games that are described one numbered position at a time, and may end in any way.
//!
//! The solver tells a win from a loss by the parity of its distance, which fails once a game can end
//! with a win for the player to move. Such a game is solved twice over, side by side. Both copies
//! count that ending as a win in 1, and the second also counts a lost ending as a loss in 2. One
//! thus rounds each distance up and the other down, and the true one is their mean, less 1.
//!
//! | true outcome | first copy | second copy |
//! | --- | --- | --- |
//! | an ending that the mover has won, in 0 | win in 1 | win in 1 |
//! | an ending that the mover has lost, in 0 | loss in 0 | loss in 2 |
//! | a win in 1, by a move to a lost ending | win in 1 | win in 3 |

mod game;
mod graph;
mod grouped;
mod outcomes;
mod reversed;

pub use self::game::{Ending, Numbered};
pub use self::graph::Graph;
pub use self::outcomes::{Flaw, Outcomes, Totals};
