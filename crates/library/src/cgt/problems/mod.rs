//! Next-move problems whose answers are known exactly, for testing game AIs.
//!
//! ```
//! use hissho::Job;
//! use hissho::cgt::problems;
//!
//! let set = problems::generate(5, &problems::Options::default(), &Job::default())?;
//! let replies: Vec<_> = set.iter().map(|problem| Some(format!("I play {}.", problem.target[0]))).collect();
//! assert_eq!(problems::grade(&set, &replies)?.all.right, 5);
//! # Ok::<(), hissho::Error>(())
//! ```

mod answers;
mod grading;
mod inspect;
mod set;

pub use hissho_tiles::problems::{Difficulty, Kind};

pub use self::answers::{load_answers, load_epochs};
pub use self::grading::{Baseline, Grade, Graded, Group, Report, Score, grade, grade_epochs, play};
pub(crate) use self::set::generate_each;
pub use self::set::{Component, Metadata, Options, Problem, generate, load, save};
