//! Safety games, solved by presuming every state safe until it is shown lost.
//!
//! In each state the opponent picks a *challenge*, our side picks an *answer*, and the opponent picks
//! one of that answer's *successors*. Our side wins if it can always answer.
//!
//! Each state gets one answer to each challenge, and only the successors of those answers are
//! explored. When a state has no answer left, whatever depended on it chooses again. If nothing is
//! left to explore, the answers keep play among safe states for ever. If the opening is lost, so is
//! the game, exactly. For example:
//!
//! 1. The opening answers its one challenge with `a`, which leads to the state `X`.
//! 2. `X` is explored and has no answer, so it is lost. That breaks the dependency of `a` on it.
//! 3. The opening chooses again, and takes `b`, which leads to `Y`.
//! 4. `Y` is explored, and its answer leads back to the opening, which is presumed safe.
//! 5. Nothing is left to explore, so the opening and `Y` are a proof.
//!
//! Work goes in batches: all threads choose answers, and then one records them.

mod arena;
mod attempt;
mod refutation;
mod rows;
mod solver;
mod states;
mod worker;

pub(crate) use self::arena::{Answer, Arena};
pub(crate) use self::attempt::{Attempt, Finding};
pub(crate) use self::refutation::Refutable;
pub(crate) use self::rows::Rows;
pub(crate) use self::solver::Search;
pub(crate) use self::states::{States, Status, Successor};
