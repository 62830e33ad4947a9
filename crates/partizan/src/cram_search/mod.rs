//! The nimbers of Cram boards that fit a machine word.
//!
//! A position is split into parts, and each part is reduced to a [`Shape`](shape::Shape), which
//! many parts share. The search asks of a shape whether it has one given nimber, and a table keeps
//! the nimbers that each shape may still have. Keys are whole shapes, so no answer rests on a hash.

mod layout;
mod nimbers;
mod shape;
mod table;
mod worker;

use hissho_job::{Job, Stop};
use hissho_values::{Store, Value};

use self::layout::Layout;
use self::worker::{Shared, Worker};
use crate::board::Board;
use crate::tables::Tables;

/// The values of boards of one size, or `None` if that is too large.
pub(crate) fn values(
    boards: &[&Board],
    tables: &mut Tables,
    store: &Store,
    job: &Job,
) -> Option<Result<Vec<Value>, Stop>> {
    let layout = Layout::new(boards[0].width(), boards[0].height())?;
    Some(values_in(layout, boards, tables, store, job))
}

fn values_in(
    layout: Layout,
    boards: &[&Board],
    tables: &mut Tables,
    store: &Store,
    job: &Job,
) -> Result<Vec<Value>, Stop> {
    let fits = |shared: &Shared| shared.stride == layout.stride;
    let shared = tables.reused(fits, || Shared::new(layout.stride, job))?;
    job.stage("searching for nimbers", None);
    let mut values = Vec::with_capacity(boards.len());
    for board in boards {
        let [free] = board.planes();
        let squares = layout.place(free, board.width(), board.height());
        let nimber = job.run(|| {
            let answers = rayon::broadcast(|_| Worker::new(layout, shared, job).evaluate(squares));
            answers.into_iter().reduce(Result::or).expect("a job has a thread")
        })?;
        values.push(store.nimber(nimber)?);
    }
    Ok(values)
}
