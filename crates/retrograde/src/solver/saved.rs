//! Finished rounds in a checkpoint. The records say nothing of ranks, so any number can go on from them.
//!
//! A record starts with a byte for its kind. One of *entries* has any number of: u64 block, u64 plies,
//! u64 length, and that many bytes of the block's [`History`]. A save ends with one of *counts*: a u64
//! for each round so far.

use hissho_files::Checkpoint;
use hissho_job::Stop;

use super::{Rounds, Solver};
use crate::history::History;
use crate::{BLOCK_GROUPS, Game, Lanes, Peers};

const ENTRIES: u8 = 0;
const COUNTS: u8 = 1;
/// A record ends with the block that takes it past this.
const RECORD_BYTES: usize = 1 << 20;

/// Only the first rank has the checkpoint, and can name it.
pub(super) fn refuse(checkpoint: Option<&Checkpoint>) -> Stop {
    checkpoint.map_or(
        Stop::Limit("the checkpoint is damaged: a record is malformed"),
        Checkpoint::malformed,
    )
}

/// Takes the next block, plies and gaps from `entries`.
fn read_entry<'a>(entries: &mut &'a [u8]) -> Option<(u64, u64, &'a [u8])> {
    let (block, plies, length) = (u64::read(entries)?, u64::read(entries)?, u64::read(entries)?);
    Some((block, plies, entries.split_off(..usize::try_from(length).ok()?)?))
}

fn write_entry((block, plies, gaps): (u64, u64, &[u8]), entries: &mut Vec<u8>) {
    [block, plies, gaps.len() as u64].into_iter().for_each(|word| word.write(entries));
    entries.extend(gaps);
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
                    write_entry((block, plies.into(), gaps), &mut record);
                }
            }
            (record.len() > 1).then_some(Ok(record))
        });
        peers.gather(records, |record| checkpoint.map_or(Ok(()), |file| file.add(record)))?;
        rounds.saved = rounds.decided.len();
        let mut counts = vec![COUNTS];
        rounds.decided.iter().for_each(|count| count.write(&mut counts));
        checkpoint.map_or(Ok(()), |file| file.add(&counts).and_then(|()| file.save()))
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
        loop {
            let record = checkpoint.map_or(Ok(None), Checkpoint::read)?.unwrap_or_default();
            let outgoing = self.divided(&record, peers).ok_or_else(|| refuse(checkpoint))?;
            match &peers.exchange(outgoing)?[0][..] {
                [] => break,
                [ENTRIES, entries @ ..] => self.take_entries(entries, &mut rounds, checkpoint)?,
                [_, counts @ ..] => {
                    rounds.decided = counts
                        .as_chunks()
                        .0
                        .iter()
                        .map(|&count| u64::from_le_bytes(count))
                        .collect()
                }
            }
            self.job.advance(1)?;
        }
        rounds.saved = rounds.decided.len();
        let is_counted = |history: &History| {
            history.longest().is_none_or(|plies| (plies as usize) < rounds.saved)
        };
        let total = rounds.decided.iter().try_fold(0, |sum: u64, &count| sum.checked_add(count));
        match rounds.histories.iter().all(is_counted) && total.is_some_and(|total| total < 1 << 62)
        {
            true => Ok(rounds),
            false => Err(refuse(checkpoint)),
        }
    }

    /// A record as a message for each rank. No record gives empty messages.
    fn divided(&self, record: &[u8], peers: &Peers<'_>) -> Option<Vec<Vec<u8>>> {
        let Some(mut entries) = record.strip_prefix(&[ENTRIES]) else {
            return matches!(record, [] | [COUNTS, ..]).then(|| peers.to_all(record));
        };
        let mut messages = peers.to_all(&[ENTRIES]);
        while !entries.is_empty() {
            let entry = read_entry(&mut entries)?;
            write_entry(entry, &mut messages[self.share.owner(entry.0.checked_mul(BLOCK_GROUPS)?)]);
        }
        Some(messages)
    }

    fn take_entries(
        &self,
        mut entries: &[u8],
        rounds: &mut Rounds,
        checkpoint: Option<&Checkpoint>,
    ) -> Result<(), Stop> {
        while let Some((block, plies, gaps)) = read_entry(&mut entries) {
            let history =
                rounds.histories.get_mut((block as usize).wrapping_sub(self.share.blocks.start));
            let grown = history.and_then(|history| {
                let before = history.bytes();
                history.restore(plies.try_into().ok()?, gaps).then(|| history.bytes() - before)
            });
            self.memory.grow(grown.ok_or_else(|| refuse(checkpoint))?)?;
        }
        Ok(())
    }
}
