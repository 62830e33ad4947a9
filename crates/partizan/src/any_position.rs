//! What the positions of all rulesets have in common, behind one pointer type.

use std::any::Any;
use std::fmt::Display;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use hissho_job::{Job, Stop};
use hissho_values::{Player, Store, Value};

use crate::arena::Arena;
use crate::diagram::Diagram;
use crate::tables::Tables;

pub(crate) type SharedPosition = Arc<dyn AnyPosition>;

/// A position whose type is known only to its ruleset. No ruleset implements this itself: it comes
/// with `Game` and with `BoardGame`.
pub(crate) trait AnyPosition: DynKey + Display + Send + Sync {
    /// Each move of `player` by name, with the position after it.
    fn options(&self, player: Player, job: &Job) -> Result<Vec<(String, SharedPosition)>, Stop>;

    /// The value of each of `positions`, which are this position or follow from it.
    fn values(
        &self,
        positions: &[&dyn AnyPosition],
        tables: &mut Tables,
        store: &Store,
        job: &Job,
    ) -> Result<Vec<Value>, Stop>;

    /// An empty arena in which a search can play this position and those that follow from it.
    fn arena(&self, job: &Job) -> Result<Box<dyn Arena>, Stop>;

    fn diagram(&self) -> Diagram;

    /// The memory that it takes.
    fn bytes(&self) -> usize;
}

impl dyn AnyPosition {
    pub(crate) fn downcast<P: AnyPosition>(&self) -> Option<&P> {
        (self as &dyn Any).downcast_ref()
    }
}

/// `positions` with their own type, which must be `P`.
pub(crate) fn downcast_all<'a, P: AnyPosition>(
    positions: &[&'a (dyn AnyPosition + 'static)],
) -> Vec<&'a P> {
    let typed = positions.iter().map(|position| position.downcast());
    typed.collect::<Option<_>>().expect("a move keeps the ruleset")
}

/// `Eq` and `Hash`, which cannot themselves be called through a `dyn`.
pub(crate) trait DynKey: Any {
    fn dyn_eq(&self, other: &dyn Any) -> bool;
    fn dyn_hash(&self, state: &mut dyn Hasher);
}

impl<T: Any + Eq + Hash> DynKey for T {
    fn dyn_eq(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn dyn_hash(&self, mut state: &mut dyn Hasher) {
        self.hash(&mut state);
    }
}
