//! An exact answer, or what there is instead.

use crate::error::{Error, Result};

/// How a search ended that has something to show even if it is stopped.
///
/// ```
/// use hissho::operations::{MastermindSolve, Workspace};
/// use hissho::{Job, Solved};
///
/// let mut request = MastermindSolve::default();
/// request.game.pegs = Some(3);
/// request.game.colors = Some(4);
/// match request.attempt(&mut Workspace::default(), &Job::default())? {
///     Solved::Exact(best) => assert_eq!(best.figures.total, 206),
///     Solved::Stopped { so_far, reason } => println!("{reason}; {} so far", so_far.total()),
/// }
/// # Ok::<(), hissho::Error>(())
/// ```
#[derive(Clone, Debug)]
pub enum Solved<T, Partial = T> {
    /// The search ran to its end.
    Exact(T),
    /// The job was cancelled or reached a limit.
    Stopped {
        /// What was found until then.
        so_far: Partial,
        /// Why it stopped, with the [bounds](Error::bounds) that were proved.
        reason: Error,
    },
}

impl<T, Partial> Solved<T, Partial> {
    /// The exact answer, or the reason why there is none.
    pub fn exact(self) -> Result<T> {
        match self {
            Self::Exact(answer) => Ok(answer),
            Self::Stopped { reason, .. } => Err(reason),
        }
    }
}
