//! The operations on game values.

mod analyze;
mod census;
mod construct;
mod diagram;
mod eval;
mod find;
mod first_moves;
mod grade;
mod heaps;
mod outcome;
mod problems;
mod proof_file;
mod reduce;
mod table;

pub use self::analyze::CgtAnalyze;
pub use self::census::{CensusShare, CgtCensus, CgtCensusShare};
pub use self::construct::{Built, CgtConstruct};
pub use self::diagram::Diagram;
pub use self::eval::CgtEval;
pub use self::find::CgtFind;
pub use self::first_moves::{CgtFirstMoves, FirstMove, FirstMoves};
pub use self::grade::{BaselineName, CgtGrade};
pub use self::heaps::CgtHeaps;
pub use self::outcome::{CgtOutcome, Decision, SettledMoves, Start};
pub use self::problems::{CgtProblem, CgtProblems, ProblemSet};
pub use self::reduce::{CgtReduce, Reduction};
pub use self::table::CgtTable;
pub use crate::cgt::census::Sighting;
