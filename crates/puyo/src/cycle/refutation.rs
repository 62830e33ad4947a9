//! The rows that show a height too low for a periodic input: every position that play can reach,
//! each after those that it leads to.

use std::hash::Hash;

use hashbrown::HashSet;
use hissho_job::{Job, Stop};
use num_traits::PrimInt;

use super::graph::Graph;
use super::meter::Meter;

/// Takes a field, and the place in the period of the pair that is due.
pub(super) type LostRow<'a> = &'a mut dyn FnMut(String, usize) -> Result<(), Stop>;

enum Step<P> {
    /// Go through the position's successors, unless it has been met.
    Open(P, usize),
    /// Write the position's row, now that its successors have theirs.
    Close(P, usize),
}

/// The graph must have no loop. A row names real colours, so the walk keeps real positions.
pub(super) fn list_lost<W: PrimInt + Hash, const COLORS: usize>(
    graph: &Graph<'_, W, COLORS>,
    write: LostRow<'_>,
    job: &Job,
) -> Result<(), Stop> {
    let mut meter = Meter::new::<[W; COLORS]>(job);
    let mut met = HashSet::new();
    let mut steps = vec![Step::Open(graph.real_start(), 0)];
    while let Some(step) = steps.pop() {
        match step {
            Step::Open(position, turn) if met.insert(graph.normal(position)) => {
                meter.count()?;
                steps.push(Step::Close(position, turn));
                steps.extend(
                    graph.real_successors(&position).map(|next| Step::Open(next, turn + 1)),
                );
            }
            Step::Open(..) => {}
            Step::Close(position, turn) => write(graph.field(&position).to_string(), turn)?,
        }
    }
    Ok(())
}
