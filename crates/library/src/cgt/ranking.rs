//! The moves of a position in the order of their worth, for any ruleset.

use std::collections::HashMap;

use hissho_partizan::Rank;
use hissho_values::Calculator;

use super::value::{Handle, Value};
use crate::error::Result;

/// A position's value, and each player's moves of type `M`. Winning moves come first, and no move
/// comes before a better one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ranking<M> {
    /// The position's value.
    pub value: Value,
    /// Left's moves.
    pub left: Vec<Ranked<M>>,
    /// Right's moves.
    pub right: Vec<Ranked<M>>,
}

/// A move and its worth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ranked<M> {
    /// The move.
    pub played: M,
    /// The value after it.
    pub value: Value,
    /// The player who makes it wins.
    pub winning: bool,
    /// No other move leads to a value that is better for that player.
    pub best: bool,
}

impl<M> Ranking<M> {
    /// Copies the values out of their store, each only once.
    pub(crate) fn export(
        value: Handle,
        [left, right]: [Vec<(M, Rank)>; 2],
        calculator: &mut Calculator<'_>,
    ) -> Result<Self> {
        let mut exported: HashMap<Handle, Value> = HashMap::new();
        let mut export = |handle: Handle| -> Result<Value> {
            if let Some(value) = exported.get(&handle) {
                return Ok(value.clone());
            }
            let value = Value::export(handle, calculator)?;
            exported.insert(handle, value.clone());
            Ok(value)
        };
        let value = export(value)?;
        let mut side = |moves: Vec<(M, Rank)>| -> Result<Vec<Ranked<M>>> {
            let mut ranked = Vec::new();
            for (played, Rank { value, winning, best }) in moves {
                ranked.push(Ranked { played, value: export(value)?, winning, best });
            }
            Ok(ranked)
        };
        Ok(Self { value, left: side(left)?, right: side(right)? })
    }
}
