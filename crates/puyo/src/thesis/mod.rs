//! What Quan's thesis states, as programs: its adversaries, and searches for its fifth chapter.

mod adversaries;
mod chains;
mod stacks;
mod threats;
mod trial;

pub use self::adversaries::Adversary;
pub use self::chains::{ChainGoal, ChainOptions, ChainShape, best_chain};
pub use self::stacks::{
    MirroredStacks, Symmetric, SymmetricStacks, mirrored_stacks, symmetric_stacks,
};
pub use self::threats::{MostThreats, most_threats};
pub use self::trial::{Failure, Trial, trial};
