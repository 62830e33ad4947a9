//! One solve, from the rules to the finished table.

use hissho_files::Checkpoint;
use hissho_job::Job;

use crate::directory::Directory;
use crate::fault::{Fault, Stopped};
use crate::journal::Journal;
use crate::numbers::Word;
use crate::rules::Rules;
use crate::samples::try_symmetries;
use crate::store::Store;
use crate::table::{TITLE, Table};

/// The rules expand so many positions in one call. Their moves then fit the fastest cache.
pub(crate) const BATCH: usize = 256;

pub(crate) struct Solve<'a> {
    pub(crate) rules: &'a dyn Rules,
    pub(crate) store: Store,
    pub(crate) directory: Directory,
    pub(crate) journal: Journal<'a>,
    /// The different positions that are listed so far.
    pub(crate) seen: u64,
    pub(crate) job: &'a Job,
}

/// Solves every position that play can reach. The table is in a temporary file until it is saved.
pub fn solve(
    rules: &dyn Rules,
    checkpoint: Option<&Checkpoint>,
    job: &Job,
) -> Result<Table, Stopped> {
    let file =
        tempfile::tempfile().map_err(|error| Stopped { fault: error.into(), positions: 0 })?;
    let mut solve = Solve {
        rules,
        store: Store::new(file),
        directory: Directory { name: rules.name(), start: rules.start(), ..Directory::default() },
        journal: Journal(checkpoint),
        seen: 0,
        job,
    };
    let solved = job.run(|| if rules.is_wide() { solve.run::<u128>() } else { solve.run::<u64>() });
    solve.journal.save();
    let Solve { store, directory, seen, .. } = solve;
    let table = solved.and_then(|()| job.run(|| Table::finish(store, directory)));
    table.map_err(|fault| Stopped { fault, positions: seen })
}

impl Solve<'_> {
    fn run<W: Word>(&mut self) -> Result<(), Fault> {
        try_symmetries(self.rules, self.directory.start)?;
        self.store.append(TITLE)?;
        self.journal.restore(&self.store, &mut self.directory, self.job)?;
        self.seen = self.directory.stored();
        self.list::<W>()?;
        self.rate::<W>()
    }
}
