//! The core of an outline, with the tables that are filled in for it.

use std::sync::Arc;

use hashbrown::HashMap;
use hissho_job::{Reservation, Stop};
use hissho_values::{Form, Value};

use super::outline::{Link, Links};

/// Two bits for each cell of an outline: blue, red or green.
pub(super) type Coloring = u64;

/// A bit for each cell of an outline, or for the variable that starts at that cell.
pub(super) type CellSet = u32;

const TOO_MANY: Stop = Stop::Limit("a census is limited to 2^48 colourings of one shape");

/// The members of `set`, in rising order.
pub(super) fn members(set: CellSet) -> impl Iterator<Item = usize> {
    let end = (CellSet::BITS - set.leading_zeros()) as usize;
    (0..end).filter(move |member| set >> member & 1 == 1)
}

/// The moves into a branch that a token has when it is about to enter.
#[derive(Clone, Copy)]
pub(super) struct Offer {
    pub(super) options: Form,
    /// A colouring of the branch that gives those options.
    pub(super) coloring: Coloring,
}

/// Each distinct [`Offer`] of a branch.
pub(super) struct Offers {
    pub(super) list: Vec<Offer>,
    pub(super) _memory: Reservation,
}

/// The value of one position in the core, for each setting of the variables that still matter there.
pub(super) struct ValueTable {
    pub(super) variables: CellSet,
    /// The index is a number with a digit for each variable. The first variable's is the lowest.
    pub(super) values: Vec<Value>,
}

/// A position in the core.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct CorePosition {
    pub(super) token: u8,
    /// The cells of the core that have not turned black.
    pub(super) free: CellSet,
}

/// A variable is numbered by its first cell in the outline, and vectors over variables have an
/// entry for every cell.
pub(super) struct Core<'a> {
    pub(super) links: &'a [Links],
    /// For each cell of the core and each way, the variable of the branch that starts there.
    pub(super) branch_at: Vec<[Option<usize>; 4]>,
    /// For each variable that is a branch, its offers.
    pub(super) offers: Vec<Option<Arc<Offers>>>,
    /// For each variable, the number of its settings: colours, or offers.
    pub(super) radices: Vec<usize>,
    pub(super) tables: Vec<ValueTable>,
    pub(super) table_indices: HashMap<CorePosition, usize>,
    pub(super) memory: Reservation,
}

/// How many of an outline's cells are in its core.
pub(super) fn core_length(links: &[Links]) -> usize {
    let mut in_core = 0;
    let mut in_branches = 0;
    while in_core + in_branches < links.len() {
        in_branches += links[in_core].iter().map(|link| link.branch_length()).sum::<usize>();
        in_core += 1;
    }
    debug_assert_eq!(in_core + in_branches, links.len());
    in_core
}

impl Core<'_> {
    pub(super) fn all_cells(&self) -> CellSet {
        CellSet::MAX >> (CellSet::BITS as usize - self.branch_at.len())
    }

    /// The cell one step from `from`, if it is among the `free` ones of the core.
    pub(super) fn step(&self, from: u8, way: usize, free: CellSet) -> Option<u8> {
        match self.links[usize::from(from)][way] {
            Link::Cell(next) if free >> next & 1 == 1 => Some(next),
            _ => None,
        }
    }

    /// The free cells, and the branches that start at them or at the token.
    pub(super) fn variables(&self, position: CorePosition) -> CellSet {
        let mut variables = position.free;
        for cell in members(position.free | 1 << position.token) {
            for branch in self.branch_at[cell].into_iter().flatten() {
                variables |= 1 << branch;
            }
        }
        variables
    }

    /// The number of ways to set these variables.
    pub(super) fn settings(&self, variables: CellSet) -> Result<u64, Stop> {
        let mut count = 1_u64;
        for variable in members(variables) {
            count = count.saturating_mul(self.radices[variable] as u64);
        }
        if count <= 1 << 48 { Ok(count) } else { Err(TOO_MANY) }
    }

    /// A colouring of the whole outline that gives each variable the setting in `digits`.
    pub(super) fn coloring(&self, digits: &[usize]) -> Coloring {
        let mut coloring = 0;
        for (variable, &digit) in digits.iter().enumerate() {
            let colors = match &self.offers[variable] {
                Some(offers) => offers.list[digit].coloring,
                None => digit as Coloring,
            };
            coloring |= colors << (2 * variable);
        }
        coloring
    }
}
