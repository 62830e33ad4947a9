//! Recomputes the claims of the five papers, each in a short program on Hissho's public interface.
//! The crate `hissho` re-exports this one as `reproduce`.

mod claim;
mod claims;
mod evidence;
mod finding;
mod lab;
mod paper;
mod report;
mod request;
mod selection;
mod trial;

pub use self::claim::Claim;
pub use self::evidence::Verdict;
pub use self::finding::{Finding, Tally};
pub use self::lab::Lab;
pub use self::request::{Findings, Reproduce, Run};
pub use self::selection::{claims, select};
pub use self::trial::Depth;
