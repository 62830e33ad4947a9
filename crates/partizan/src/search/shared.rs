//! What all threads of a search share.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use hissho_files::Checkpoint;
use hissho_job::{Job, Stop};
use parking_lot::Mutex;

use super::table::{Entry, Table};
use crate::fingerprint::Fingerprint;

/// A checkpoint has the sums that took this much work. The others are soon found again.
pub(super) const WORK_WORTH_SAVING: u64 = 1 << 10;
const ENTRIES_IN_RECORD: usize = 1 << 12;
const BUSY_SLOTS: usize = 1 << 10;

/// Who wins when a player cannot move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    /// The opponent.
    Normal,
    /// That player.
    Misere,
}

/// As proofs and checkpoints have it: `normal` or `misere`.
impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Normal => "normal",
            Self::Misere => "misere",
        })
    }
}

pub(super) struct Shared<'a> {
    pub(super) play: Play,
    pub(super) table: Arc<Table>,
    /// Part of the fingerprint of each large sum that some thread is searching. It is only a hint.
    busy: Vec<AtomicU64>,
    checkpoint: Option<&'a Checkpoint>,
    unsaved: Mutex<Vec<Entry>>,
}

impl<'a> Shared<'a> {
    /// Starts from what `checkpoint` holds: records of 16-byte entries, little-endian.
    pub(super) fn new(
        play: Play,
        table: Arc<Table>,
        checkpoint: Option<&'a Checkpoint>,
        job: &Job,
    ) -> Result<Self, Stop> {
        if let Some(checkpoint) = checkpoint {
            restore(&table, checkpoint, job)?;
        }
        let busy = (0..BUSY_SLOTS).map(|_| AtomicU64::new(0)).collect();
        Ok(Self { play, table, busy, checkpoint, unsaved: Mutex::default() })
    }

    #[inline]
    fn busy_slot(&self, key: Fingerprint) -> &AtomicU64 {
        &self.busy[(key.0 >> 64) as usize % BUSY_SLOTS]
    }

    #[inline]
    pub(super) fn is_busy(&self, key: Fingerprint) -> bool {
        self.busy_slot(key).load(Relaxed) == key.0 as u64
    }

    #[inline]
    pub(super) fn set_busy(&self, key: Fingerprint, is_busy: bool) {
        self.busy_slot(key).store(if is_busy { key.0 as u64 } else { 0 }, Relaxed);
    }

    pub(super) fn keep_for_checkpoint(&self, entry: Entry) {
        if self.checkpoint.is_some() {
            self.unsaved.lock().push(entry);
        }
    }

    pub(super) fn save_if_due(&self) -> Result<(), Stop> {
        let Some(checkpoint) = self.checkpoint else { return Ok(()) };
        let is_due = checkpoint.is_due() || self.unsaved.lock().len() >= ENTRIES_IN_RECORD;
        if is_due { self.save() } else { Ok(()) }
    }

    pub(super) fn save(&self) -> Result<(), Stop> {
        let Some(checkpoint) = self.checkpoint else { return Ok(()) };
        let mut unsaved = self.unsaved.lock();
        if !unsaved.is_empty() {
            let record: Vec<u8> =
                unsaved.drain(..).flat_map(|entry| entry.0.to_le_bytes()).collect();
            checkpoint.add(&record)?;
        }
        checkpoint.save()
    }
}

fn restore(table: &Table, checkpoint: &Checkpoint, job: &Job) -> Result<(), Stop> {
    job.stage("reading the checkpoint", None);
    while let Some(record) = checkpoint.read()? {
        let (entries, []) = record.as_chunks() else { return Err(checkpoint.malformed()) };
        table.count_written(entries.len() as u64, job)?;
        let current = table.entries();
        for &bytes in entries {
            current.put(Entry(u128::from_le_bytes(bytes)));
        }
        job.advance(entries.len() as u64)?;
    }
    Ok(())
}
