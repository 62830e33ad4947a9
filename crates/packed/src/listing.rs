//! The pass up the layers, which finds every position that play can reach.

use std::collections::{BTreeMap, BTreeSet};

use hashbrown::HashSet;
use hissho_job::Reservation;
use rayon::prelude::*;

use crate::directory::{Frame, Layer, StoredBlock};
use crate::fault::Fault;
use crate::numbers::{Word, hash};
use crate::rules::Expansion;
use crate::runs::{Block, Run};
use crate::solve::{BATCH, Solve};
use crate::store::compress_all;

/// A thread expands so many blocks, and sorts what they lead to, at a time.
const BLOCKS_IN_TASK: usize = 4;

/// Positions that moves have led to, by their layers. The runs may overlap.
pub(crate) struct Reached<W> {
    runs: BTreeMap<u32, Vec<Run<W>>>,
    memory: Reservation,
}

impl<W: Word> Reached<W> {
    fn bytes_of(runs: &[Run<W>]) -> u64 {
        runs.iter().map(Run::bytes).sum()
    }
}

/// Most moves that meet again come from positions that are close in order. Dropping those at once
/// leaves less to sort.
struct RecentKeys<W> {
    slots: Vec<Option<W>>,
}

impl<W: Word> RecentKeys<W> {
    const MOST_SLOTS: usize = 1 << 13;

    fn new(positions: usize) -> Self {
        Self { slots: vec![None; positions.next_power_of_two().min(Self::MOST_SLOTS)] }
    }

    /// False if it has certainly been here before.
    #[inline]
    fn may_be_new(&mut self, key: u128) -> bool {
        let place =
            (hash(key) >> (64 - Self::MOST_SLOTS.ilog2())) as usize & (self.slots.len() - 1);
        let key = Some(W::truncated(key));
        std::mem::replace(&mut self.slots[place], key) != key
    }
}

/// Keys that are close together are sorted by their distances from the least, which takes fewer passes.
fn sort<W: Word>(keys: &mut [W]) {
    let Some(&least) = keys.iter().min() else { return };
    let distance = |key: W| -> u128 { (key - least).into() };
    if keys.iter().any(|&key| distance(key) > u32::MAX.into()) {
        return radsort::sort(keys);
    }
    let mut distances: Vec<u32> = keys.iter().map(|&key| distance(key) as u32).collect();
    radsort::sort(&mut distances);
    for (key, distance) in keys.iter_mut().zip(distances) {
        *key = W::truncated(least.into() + u128::from(distance));
    }
}

impl Solve<'_> {
    /// Lists the layers above those that the directory has already.
    pub(crate) fn list<W: Word>(&mut self) -> Result<(), Fault> {
        let mut reached = self.first_reached::<W>()?;
        self.job.stage("listing positions", None);
        self.job.advance(self.seen)?;
        while let Some(&number) = reached.runs.keys().next() {
            let mut targets = BTreeSet::new();
            let positions = self.list_layer(number, &mut reached, &mut targets)?;
            let frames = compress_all(&positions.0, |block| block.gaps.clone())?;
            let mut layer = Layer { targets, blocks: Vec::new() };
            for (block, frame) in positions.0.iter().zip(&frames) {
                layer.blocks.push(StoredBlock {
                    first: block.first.into(),
                    count: block.count,
                    keys: self.store.append(frame)?,
                    values: Frame::default(),
                });
            }
            self.journal.add_listed(number, &layer, &frames)?;
            self.directory.layers.insert(number, layer);
        }
        Ok(())
    }

    /// The start or, after a checkpoint, where its layers lead beyond the last of them.
    fn first_reached<W: Word>(&self) -> Result<Reached<W>, Fault> {
        let mut reached = Reached { runs: BTreeMap::new(), memory: self.job.empty_reservation() };
        let Some((&last, _)) = self.directory.layers.last_key_value() else {
            let start = self.rules.locate(self.rules.start());
            let run = Run::new(&[W::truncated(start.key)], 1);
            reached.memory.grow(run.bytes())?;
            reached.runs.insert(start.layer, vec![run]);
            return Ok(reached);
        };
        for (&number, layer) in &self.directory.layers {
            if layer.targets.last().is_some_and(|&highest| highest > last) {
                let keys = self.store.load::<W>(layer, self.job)?;
                self.expand(number, &Run::new(&keys.keys, Run::<W>::LARGE_BLOCK), &mut reached)?;
            }
        }
        reached.runs.retain(|&number, _| number > last);
        Ok(reached)
    }

    /// Merges the runs of one layer, and takes them out of `reached`.
    fn take_merged<W: Word>(&self, number: u32, reached: &mut Reached<W>) -> Result<Run<W>, Fault> {
        let runs = reached.runs.remove(&number).unwrap_or_default();
        let bytes = Reached::bytes_of(&runs);
        let _union_memory = self.job.reserve(bytes)?;
        let merged = Run::merge(&runs, self.job)?;
        reached.memory.resize(reached.memory.bytes().saturating_sub(bytes))?;
        Ok(merged)
    }

    fn list_layer<W: Word>(
        &mut self,
        number: u32,
        reached: &mut Reached<W>,
        targets: &mut BTreeSet<u32>,
    ) -> Result<Run<W>, Fault> {
        let entered = self.take_merged(number, reached)?;
        // The run, and then its compressed copy.
        let memory = self.job.reserve(2 * entered.bytes())?;
        self.seen += entered.len() as u64;
        targets.extend(self.expand(number, &entered, reached)?);
        if !targets.contains(&number) {
            return Ok(entered);
        }

        // Moves stay within this layer, so it grows in waves until they lead to nothing new.
        let mut known: HashSet<W> = HashSet::new();
        let mut wave = entered;
        let mut is_first_wave = true;
        while !wave.0.is_empty() {
            // A table is half empty after it grows, and for a moment the old one is held too.
            memory.resize((4 * (known.len() + wave.len()) * (size_of::<W>() + 1)) as u64)?;
            let mut new = Vec::new();
            for block in &wave.0 {
                block.append_to(&mut new);
            }
            new.retain(|&key| known.insert(key));
            if !std::mem::take(&mut is_first_wave) {
                self.seen += new.len() as u64;
                targets.extend(self.expand(
                    number,
                    &Run::new(&new, Run::<W>::LARGE_BLOCK),
                    reached,
                )?);
            }
            wave = self.take_merged(number, reached)?;
        }
        let mut keys = Vec::from_iter(known);
        keys.par_sort_unstable();
        Ok(Run::new(&keys, Run::<W>::LARGE_BLOCK))
    }

    /// Adds all that the moves of `positions` lead to, and gives the layers of that.
    fn expand<W: Word>(
        &self,
        layer: u32,
        positions: &Run<W>,
        reached: &mut Reached<W>,
    ) -> Result<BTreeSet<u32>, Fault> {
        let tasks = positions.0.par_chunks(BLOCKS_IN_TASK);
        let found: Result<Vec<_>, Fault> =
            tasks.map(|blocks| self.expand_blocks(layer, blocks, &reached.memory)).collect();
        let mut targets = BTreeSet::new();
        for (target, run) in found?.into_iter().flatten() {
            targets.insert(target);
            reached.runs.entry(target).or_default().push(run);
        }
        Ok(targets)
    }

    /// A run for each layer that the moves of `blocks` lead to.
    fn expand_blocks<W: Word>(
        &self,
        layer: u32,
        blocks: &[Block<W>],
        memory: &Reservation,
    ) -> Result<Vec<(u32, Run<W>)>, Fault> {
        let mut keys = Vec::new();
        for block in blocks {
            block.append_to(&mut keys);
        }
        let mut recent = RecentKeys::<W>::new(keys.len());
        let mut by_layer: BTreeMap<u32, Vec<W>> = BTreeMap::new();
        let lists_memory = self.job.empty_reservation();
        let mut expansion = Expansion::default();
        let mut batch = Vec::new();
        for some in keys.chunks(BATCH) {
            batch.clear();
            batch.extend(some.iter().map(|&key| key.into()));
            expansion.fill(self.rules, &batch)?;
            for moves in expansion.moves.chunk_by(|one, other| one.layer == other.layer) {
                if moves[0].layer < layer {
                    return Err(self.falling_move(layer, &batch, &expansion));
                }
                // Every key is written, and only a new one is kept, so no branch depends on which it is.
                let found = by_layer.entry(moves[0].layer).or_default();
                let mut kept = found.len();
                found.resize(kept + moves.len(), W::default());
                for next in moves {
                    found[kept] = W::truncated(next.key);
                    kept += usize::from(recent.may_be_new(next.key));
                }
                found.truncate(kept);
            }
            let capacity: usize = by_layer.values().map(Vec::capacity).sum();
            // Sorting takes a copy.
            lists_memory.resize((2 * capacity * size_of::<W>()) as u64)?;
            self.job.advance(some.len() as u64)?;
        }
        let mut runs = Vec::new();
        for (target, mut found) in by_layer {
            sort(&mut found);
            found.dedup();
            let run = Run::new(&found, Run::<W>::SMALL_BLOCK);
            memory.grow(run.bytes())?;
            runs.push((target, run));
        }
        Ok(runs)
    }

    fn falling_move(&self, layer: u32, batch: &[u128], expansion: &Expansion) -> Fault {
        let falls = |(&from, expanded): (&u128, crate::rules::Expanded)| {
            Some((from, *expansion.moves[expanded.moves].iter().find(|next| next.layer < layer)?))
        };
        let (from, to) =
            batch.iter().zip(expansion.positions()).find_map(falls).expect("one falls");
        Fault::Misfit(format!(
            "no move may lead to a lower layer, but one leads from {} in layer {layer} to {} in layer {}",
            self.rules.show(from),
            self.rules.show(to.key),
            to.layer
        ))
    }
}
