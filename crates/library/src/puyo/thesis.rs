//! The statements of Quan's thesis 「先読みありの1人ぷよぷよの必勝性」, as programs. The manual gives
//! the reading of each.
//!
//! ```
//! use hissho::{Job, puyo::thesis};
//!
//! // Conjecture 5.1 allows 4.
//! let chain = thesis::best_chain(4, &thesis::ChainOptions::default(), &Job::default())?;
//! assert_eq!((chain.pairs, chain.optimal), (5, true));
//! # Ok::<(), hissho::Error>(())
//! ```

use hissho_job::Stop;
pub use hissho_puyo::thesis::{
    Adversary, ChainGoal, ChainOptions, ChainShape, Failure, MirroredStacks, MostThreats,
    Symmetric, SymmetricStacks, Trial,
};
use hissho_puyo::{Periodic, thesis};

use super::solve::Game;
use crate::error::Result;
use crate::job::Job;

/// Places up to `pairs` pairs in every way, against every pair that the adversary's rules allow.
pub fn trial(adversary: Adversary, game: &Game, pairs: u32, job: &Job) -> Result<Trial> {
    Ok(thesis::trial(adversary, game.0, pairs, &job.engine)?)
}

/// The proof of Property 3.1: the most colours that threaten a row of four on any board of this width.
pub fn most_threats(width: u32, lookahead: u32, job: &Job) -> Result<MostThreats> {
    Ok(thesis::most_threats(Game::new(width, 2)?.with_lookahead(lookahead)?.0, &job.engine)?)
}

/// Conjecture 5.1: the chain of this length that leaves the most vertical pairs, or uses the fewest.
pub fn best_chain(length: u32, options: &ChainOptions, job: &Job) -> Result<ChainShape> {
    let lost = Stop::Limit("the beam kept no chain that a pair can set off; widen it");
    Ok(thesis::best_chain(length, options, &job.engine)?.ok_or(lost)?)
}

/// Property 5.2, over every play of up to `pairs` pairs.
pub fn symmetric_stacks(colors: u32, pairs: u32, job: &Job) -> Result<SymmetricStacks> {
    Ok(thesis::symmetric_stacks(colors, pairs, &job.engine)?)
}

/// Property 5.3, over every play of up to `pairs` pairs; `None` if none has such stacks.
pub fn mirrored_stacks(colors: u32, pairs: u32, job: &Job) -> Result<Option<MirroredStacks>> {
    Ok(thesis::mirrored_stacks(colors, pairs, &job.engine)?)
}

/// Figure 5.7: a field of width 2 that `pairs` pairs of a periodic `input` can leave, holding just
/// the `puyos` with these letters, or with others that the input treats alike.
pub fn field_left(input: &str, pairs: u32, puyos: &str, job: &Job) -> Result<Option<String>> {
    let field = Periodic::parse(input, 2)?.leaving(pairs, puyos, &job.engine)?;
    Ok(field.map(|field| field.to_string()))
}
