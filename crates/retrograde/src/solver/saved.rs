//! Finished rounds in a checkpoint. The records say nothing of ranks, so any number can go on from them.
//!
//! A record starts with a byte for its kind. One of *entries* has any number of: u64 block, u64 plies,
//! u64 length, and that many bytes of the block's [`History`]. A save ends with one of *counts*: a u64
//! for each round so far.

use hissho_files::Checkpoint;
use hissho_job::Stop;

use super::{Rounds, Solver};
use crate::game::BLOCK_GROUPS;
use crate::history::History;
use crate::{Game, Lanes, Peers};

const ENTRIES: u8 = 0;
const COUNTS: u8 = 1;
/// A record ends with the block that takes it past this.
const RECORD_BYTES: usize = 1 << 20;

/// No game has so many positions, and below this no sum of counts can overflow.
const MOST_POSITIONS: u64 = 1 << 62;

/// The error for a malformed checkpoint. Only the first rank has the checkpoint, and can name it.
pub(super) fn refuse(checkpoint: Option<&Checkpoint>) -> Stop {
    match checkpoint {
        Some(checkpoint) => checkpoint.malformed(),
        None => Stop::Limit("the checkpoint is damaged: a record is malformed"),
    }
}

/// What one round decided in one block.
struct SavedEntry<'a> {
    block: u64,
    plies: u64,
    gaps: &'a [u8],
}

impl<'a> SavedEntry<'a> {
    /// Takes an entry from the start of `bytes`.
    fn read(bytes: &mut &'a [u8]) -> Option<Self> {
        let block = u64::read(bytes)?;
        let plies = u64::read(bytes)?;
        let length = usize::try_from(u64::read(bytes)?).ok()?;
        Some(Self { block, plies, gaps: bytes.split_off(..length)? })
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        self.block.write(bytes);
        self.plies.write(bytes);
        (self.gaps.len() as u64).write(bytes);
        bytes.extend(self.gaps);
    }
}

impl Rounds {
    /// Whether every entry is of a round that has a count, and the counts are possible.
    fn are_sound(&self) -> bool {
        let is_counted = |history: &History| {
            history.longest().is_none_or(|plies| (plies as usize) < self.decided.len())
        };
        let total = self.decided.iter().fold(0, |sum: u64, &count| sum.saturating_add(count));
        self.histories.iter().all(is_counted) && total < MOST_POSITIONS
    }
}

impl<G: Game> Solver<'_, G> {
    /// Adds the finished rounds that the checkpoint lacks.
    pub(super) fn save(
        &self,
        rounds: &mut Rounds,
        peers: &Peers<'_>,
        checkpoint: Option<&Checkpoint>,
    ) -> Result<(), Stop> {
        let unsaved = rounds.saved as u32..rounds.decided.len() as u32;
        if unsaved.is_empty() {
            return Ok(());
        }
        let mut blocks = (self.share.blocks.start as u64..).zip(&rounds.histories);
        let records = std::iter::from_fn(|| {
            let mut record = vec![ENTRIES];
            while record.len() < RECORD_BYTES
                && let Some((block, history)) = blocks.next()
            {
                for (plies, gaps) in history.rounds().filter(|(plies, _)| unsaved.contains(plies)) {
                    SavedEntry { block, plies: plies.into(), gaps }.write(&mut record);
                }
            }
            (record.len() > 1).then_some(Ok(record))
        });
        peers.gather(records, |record| checkpoint.map_or(Ok(()), |file| file.add(record)))?;
        rounds.saved = rounds.decided.len();
        let mut counts = vec![COUNTS];
        for count in &rounds.decided {
            count.write(&mut counts);
        }
        if let Some(checkpoint) = checkpoint {
            checkpoint.add(&counts)?;
            checkpoint.save()?;
        }
        Ok(())
    }

    /// What the checkpoint holds of this rank's share; no rounds if there is none.
    pub(super) fn restore(
        &self,
        peers: &Peers<'_>,
        checkpoint: Option<&Checkpoint>,
    ) -> Result<Rounds, Stop> {
        let histories = self.share.blocks.clone().map(|_| History::default()).collect();
        let mut rounds = Rounds { decided: Vec::new(), histories, saved: 0 };
        self.job.stage("reading the checkpoint", None);
        // The first rank reads each record, and sends every rank its part.
        loop {
            let record = checkpoint.map_or(Ok(None), Checkpoint::read)?.unwrap_or_default();
            let outgoing = self.divided(&record, peers).ok_or_else(|| refuse(checkpoint))?;
            match &peers.exchange(outgoing)?[0][..] {
                [] => break,
                [ENTRIES, entries @ ..] => self.take_entries(entries, &mut rounds, checkpoint)?,
                [_, counts @ ..] => {
                    let (words, _) = counts.as_chunks();
                    rounds.decided = words.iter().copied().map(u64::from_le_bytes).collect();
                }
            }
            self.job.advance(1)?;
        }
        rounds.saved = rounds.decided.len();
        if !rounds.are_sound() {
            return Err(refuse(checkpoint));
        }
        Ok(rounds)
    }

    /// A record as a message for each rank. An empty record gives empty messages, and a malformed one `None`.
    fn divided(&self, record: &[u8], peers: &Peers<'_>) -> Option<Vec<Vec<u8>>> {
        let Some(mut entries) = record.strip_prefix(&[ENTRIES]) else {
            return matches!(record, [] | [COUNTS, ..]).then(|| peers.to_all(record));
        };
        let mut messages = peers.to_all(&[ENTRIES]);
        while !entries.is_empty() {
            let entry = SavedEntry::read(&mut entries)?;
            let owner = self.share.owner(entry.block.checked_mul(BLOCK_GROUPS)?);
            entry.write(&mut messages[owner]);
        }
        Some(messages)
    }

    /// Adds saved entries to the histories of their blocks.
    fn take_entries(
        &self,
        mut entries: &[u8],
        rounds: &mut Rounds,
        checkpoint: Option<&Checkpoint>,
    ) -> Result<(), Stop> {
        while let Some(entry) = SavedEntry::read(&mut entries) {
            let place = (entry.block as usize).wrapping_sub(self.share.blocks.start);
            let history = rounds.histories.get_mut(place).ok_or_else(|| refuse(checkpoint))?;
            let plies = u32::try_from(entry.plies).map_err(|_| refuse(checkpoint))?;
            let bytes_before = history.bytes();
            if !history.restore(plies, entry.gaps) {
                return Err(refuse(checkpoint));
            }
            self.memory.grow(history.bytes() - bytes_before)?;
        }
        Ok(())
    }
}
