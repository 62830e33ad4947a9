//! A search's checkpoint: a record for each entry that took much work, in the order of finding.

use hissho_files::Checkpoint;
use hissho_job::{Job, Stop};

use super::entry::{DEEPEST, Entry};
use super::key::Key;
use super::table::Table;

/// An entry that took under 2^13 positions is found again in milliseconds.
const LEAST_WORK: u8 = 14;

pub(super) struct Journal<'a>(pub(super) Option<&'a Checkpoint>);

impl Journal<'_> {
    /// Adds the saved entries to `table`.
    pub(super) fn restore(&self, table: &Table, key_words: usize, job: &Job) -> Result<(), Stop> {
        let Some(checkpoint) = self.0 else { return Ok(()) };
        while let Some(record) = checkpoint.read()? {
            job.check()?;
            if record.len() != (1 + key_words) * size_of::<u64>() {
                return Err(self.malformed());
            }
            let words =
                Vec::from_iter(record.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes)));
            let entry = Entry::unpacked(words[0]);
            if entry.work == 0 || entry.is_written || entry.won_in > Some(DEEPEST) {
                return Err(self.malformed());
            }
            table.add(&Key::from_words(&words[1..]), entry);
        }
        Ok(())
    }

    pub(super) fn note(&self, key: &Key, entry: Entry) -> Result<(), Stop> {
        let Some(checkpoint) = self.0.filter(|_| entry.work >= LEAST_WORK) else { return Ok(()) };
        let mut record = entry.packed().to_le_bytes().to_vec();
        record.extend(key.words().iter().flat_map(|word| word.to_le_bytes()));
        checkpoint.add(&record)
    }

    pub(super) fn save_if_due(&self) -> Result<(), Stop> {
        self.0.filter(|checkpoint| checkpoint.is_due()).map_or(Ok(()), Checkpoint::save)
    }

    pub(super) fn save(&self) -> Result<(), Stop> {
        self.0.map_or(Ok(()), Checkpoint::save)
    }

    /// Refuses an entry that makes no sense. Only a checkpoint can have given one.
    pub(super) fn malformed(&self) -> Stop {
        self.0.expect("the search's own entries are sound").malformed()
    }
}
