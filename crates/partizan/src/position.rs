//! A position of any built-in ruleset.

use std::fmt;
use std::hash::{Hash, Hasher};

use hissho_job::{Job, Stop};
use hissho_text::InputError;
use hissho_values::{Player, Store, Value};

use crate::any_position::{AnyPosition, SharedPosition};
use crate::board::Board;
use crate::diagram::Diagram;
use crate::ruleset::Ruleset;
use crate::tables::Tables;

/// A position of any built-in ruleset, without whose turn it is. It is cheap to clone. It prints
/// in a plain form that [`Ruleset::parse`] reads back.
#[derive(Clone)]
pub struct Position {
    ruleset: &'static Ruleset,
    inner: SharedPosition,
}

impl Ruleset {
    /// Reads one of its positions.
    pub fn parse(&'static self, typed: &str) -> Result<Position, InputError> {
        Ok(Position::new(self, (self.read)(typed)?))
    }
}

impl Position {
    pub(crate) fn new(ruleset: &'static Ruleset, inner: SharedPosition) -> Self {
        Self { ruleset, inner }
    }

    pub(crate) fn shared(&self) -> SharedPosition {
        SharedPosition::clone(&self.inner)
    }

    pub(crate) fn inner(&self) -> &dyn AnyPosition {
        &*self.inner
    }

    /// The ruleset that it belongs to.
    pub fn ruleset(&self) -> &'static Ruleset {
        self.ruleset
    }

    /// Each move of `player` by name, with the position after it. No two have the same name.
    pub fn moves(&self, player: Player, job: &Job) -> Result<Vec<(String, Self)>, Stop> {
        let options = self.inner.options(player, job)?;
        Ok(options.into_iter().map(|(name, next)| (name, Self::new(self.ruleset, next))).collect())
    }

    /// Its canonical value.
    pub fn value(&self, tables: &mut Tables, store: &Store, job: &Job) -> Result<Value, Stop> {
        Ok(self.inner.values(&[&*self.inner], tables, store, job)?[0])
    }

    /// The value of the position after each of `moves`, which are this position's.
    pub(crate) fn values_after(
        &self,
        moves: &[(String, Self)],
        tables: &mut Tables,
        store: &Store,
        job: &Job,
    ) -> Result<Vec<Value>, Stop> {
        let options: Vec<&dyn AnyPosition> = moves.iter().map(|(_, next)| &*next.inner).collect();
        self.inner.values(&options, tables, store, job)
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        self.inner.bytes()
    }

    /// All that it takes to draw it.
    pub fn diagram(&self) -> Diagram {
        self.inner.diagram()
    }

    /// The same position as a [`Board`], if its ruleset is played on bit planes.
    pub fn as_board(&self) -> Option<&Board> {
        self.inner.downcast()
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.ruleset == other.ruleset && (*self.inner).dyn_eq(&*other.inner)
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.ruleset.hash(state);
        (*self.inner).dyn_hash(state);
    }
}

/// As the calculator reads it: `domineering("..|.#")`.
impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}(\"{self}\")", self.ruleset)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.fmt(f)
    }
}
