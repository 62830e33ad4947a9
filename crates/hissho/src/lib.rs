//! Hissho solves games exactly and proves its answers.
//!
//! ```
//! use hissho::{Job, mastermind};
//!
//! let game = mastermind::Game::new(4, 6)?.without_repeats()?;
//! let strategy = mastermind::solve(&game, &mastermind::Options::default(), &Job::default())?;
//! assert_eq!(strategy.total(), 1446);
//! # Ok::<(), hissho::Error>(())
//! ```
//!
//! | module | question |
//! | --- | --- |
//! | [`cgt`] | the value of a position in a combinatorial game, and arithmetic on values |
//! | [`shogi`] | win, loss or draw for every position of a small shogi variant |
//! | [`puyo`] | who wins single-player Puyo Puyo |
//! | [`mastermind`] | an optimal strategy |
//! | [`reproduce`] | which claims of the five papers hold |
//! | [`own`] | the same questions for a game of your own |
//! | [`operations`] | each command of the program, as a request with its defaults and its answer |
//!
//! [`verify`] checks a saved table, proof or strategy with rules of its own. Every long call takes
//! a [`Job`], which sets its limits, reports its progress and can cancel it.
//!
//! The feature `cli`, on by default, adds the dependencies of the `hissho` program. With `mpi`,
//! that program can solve shogi on a cluster.

#[doc(inline)]
pub use hissho_library::*;

pub mod reproduce {
    //! Recomputes the claims of the five papers. Only the papers' own figures are stored: what is found,
    //! and the verdict, are computed on each run. The source of each claim is a short program on this
    //! library.
    //!
    //! ```
    //! use hissho::{Job, reproduce};
    //!
    //! let mut lab = reproduce::Lab::new(reproduce::Depth::Quick)?;
    //! for claim in reproduce::select("green-four-tiles")? {
    //!     let finding = lab.check(claim, &Job::default())?;
    //!     assert_eq!(finding.verdict, reproduce::Verdict::Differs);
    //! }
    //! # Ok::<(), hissho::Error>(())
    //! ```

    #[doc(inline)]
    pub use hissho_papers::*;
}
