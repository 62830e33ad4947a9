//! Branch and bound over sets of secrets. It sees a game only as a table of answers and, if the game
//! has any, its symmetries.
//!
//! The *total* of a set is the least sum of guesses that finds all its secrets. A guess costs one for
//! each secret, and splits those that it does not find into *parts*, one for each answer:
//!
//! ```text
//! total(set) = the least, over all guesses, of   |set| + Σ total(part)
//! ```
//!
//! Where secrets have weights, `|set|` is the sum of those. In hard mode the guesses that are allowed
//! depend on the hints, so a set has a total for each.
//!
//! Each question comes with a *budget*. A total below the budget is found exactly; of any other the
//! search shows only that it is not below, which is far cheaper. A guess's *rating* is a lower bound
//! on the right-hand side that follows from the sizes of its parts.
//!
//! From the top down:
//!
//! | module | what it does |
//! | --- | --- |
//! | [`root`] | runs narrow searches for good strategies, and full ones for the proof |
//! | [`ranking`] | finds the best few first guesses instead |
//! | [`branch`] | the recursion: the best guess for a set, and the total after one guess |
//! | [`candidates`], [`likely`] | which guesses are tried on a set, and in what order |
//! | [`part`] | bounds on a set that need no search |
//! | [`rating`], [`filters`] | rate the guesses, and leave out those that are equivalent |
//! | [`context`] | what the threads of a search share: the [`cache`] and the [`journal`] |

mod branch;
mod cache;
mod candidates;
mod context;
mod filters;
mod journal;
mod likely;
mod part;
mod problem;
mod ranking;
mod rating;
mod root;

pub(crate) use self::cache::{Cache, Key};
pub(crate) use self::context::{Node, Search};
pub(crate) use self::filters::SymmetryFilter;
pub(crate) use self::part::Part;
pub(crate) use self::problem::{Opening, Outcome, Problem};
