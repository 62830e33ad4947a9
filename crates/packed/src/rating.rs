//! The pass down the layers, which gives each position the best value among its moves.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use hissho_job::{Reservation, Stop};
use rayon::prelude::*;

use crate::cycles::{self, InnerMove};
use crate::directory::{Census, Layer, StoredBlock, add_census};
use crate::fault::Fault;
use crate::lookup::Index;
use crate::numbers::{Word, hash, put_value};
use crate::rules::Expansion;
use crate::solve::{BATCH, Solve};
use crate::store::{BlockReader, compress_all};
use crate::value::Value;

/// The positions of one block.
struct Rated {
    /// By the moves that leave the layer.
    values: Vec<Value>,
    /// How many positions each stands for.
    images: Vec<u16>,
    inner_moves: Vec<InnerMove>,
}

/// One thread's work on a layer.
struct Rater<'a, W> {
    solve: &'a Solve<'a>,
    layer: u32,
    targets: &'a BTreeMap<u32, Index<W>>,
    reader: BlockReader<'a>,
    expansion: Expansion,
    /// The moves of the batch by layers, where there are several.
    order: Vec<usize>,
    wanted: Vec<W>,
    /// For each move of the batch, the entry of what it leads to.
    entries: Vec<u32>,
}

impl<W: Word> Rater<'_, W> {
    fn look_up_moves(&mut self) -> Result<(), Fault> {
        let Self { targets, expansion, order, wanted, entries, .. } = self;
        let moves = &expansion.moves;
        entries.resize(moves.len(), 0);
        let mut has_all = true;
        if let Some(first) = moves.first()
            && moves.iter().all(|next| next.layer == first.layer)
        {
            wanted.clear();
            wanted.extend(moves.iter().map(|next| W::truncated(next.key)));
            let found = |place: usize, entry| entries[place] = entry;
            has_all = targets.get(&first.layer).is_some_and(|index| index.find_all(wanted, found));
        } else {
            order.clear();
            order.extend(0..moves.len());
            order.sort_by_key(|&place| moves[place].layer);
            for alike in order.chunk_by(|&one, &other| moves[one].layer == moves[other].layer) {
                wanted.clear();
                wanted.extend(alike.iter().map(|&place| W::truncated(moves[place].key)));
                let found = |place: usize, entry| entries[alike[place]] = entry;
                has_all &= targets
                    .get(&moves[alike[0]].layer)
                    .is_some_and(|index| index.find_all(wanted, found));
            }
        }
        if has_all {
            Ok(())
        } else {
            Err(Fault::Misfit("the rules gave other moves than they did before".to_owned()))
        }
    }

    /// `first_place` is that of the block's first position in its layer.
    fn rate(&mut self, block: &StoredBlock, first_place: usize) -> Result<Rated, Fault> {
        let mut keys = vec![0; block.count];
        self.reader.keys(block, &mut keys)?;
        let mut rated = Rated {
            values: Vec::with_capacity(block.count),
            images: Vec::with_capacity(block.count),
            inner_moves: Vec::new(),
        };
        for batch in keys.chunks(BATCH) {
            self.expansion.fill(self.solve.rules, batch)?;
            self.look_up_moves()?;
            for position in self.expansion.positions() {
                let mut best = position.ending.unwrap_or(Value::UNRATED);
                let entries = &self.entries[position.moves.clone()];
                for (next, &entry) in self.expansion.moves[position.moves].iter().zip(entries) {
                    if next.layer == self.layer {
                        let from = (first_place + rated.values.len()) as u32;
                        rated.inner_moves.push(InnerMove::new(from, entry - 1, next.again));
                    } else {
                        best = best.max(Value::of_entry(entry).before_move(next.again));
                    }
                }
                rated.values.push(best.within_limit()?);
                rated.images.push(position.images);
            }
            self.solve.job.advance(batch.len() as u64)?;
        }
        rated.inner_moves.shrink_to_fit();
        Ok(rated)
    }
}

impl Rated {
    fn census(&self) -> Vec<(Value, u64)> {
        // A block has few different values, so each is nearly always in its slot.
        const SLOTS: usize = 256;
        let mut slots = [(Value::DRAW, 0); SLOTS];
        let mut census = Vec::new();
        for (&value, &images) in self.values.iter().zip(&self.images) {
            let slot = &mut slots[(hash(value.to_entry().into()) >> 56) as usize % SLOTS];
            if slot.0 != value {
                census.push(std::mem::replace(slot, (value, 0)));
            }
            slot.1 += u64::from(images);
        }
        census.extend(slots);
        census.retain(|&(_, count)| count > 0);
        census.shrink_to_fit();
        census
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(2 * self.values.len());
        for &value in &self.values {
            put_value(&mut bytes, value);
        }
        bytes
    }
}

impl Solve<'_> {
    /// Rates the layers that have no values yet.
    pub(crate) fn rate<W: Word>(&mut self) -> Result<(), Fault> {
        let is_unrated = |layer: &Layer| layer.blocks.iter().any(|block| block.values.length == 0);
        let unrated = self.directory.layers.iter().rev().filter(|(_, layer)| is_unrated(layer));
        let unrated: Vec<(u32, Layer)> =
            unrated.map(|(&number, layer)| (number, layer.clone())).collect();
        let positions: usize = unrated.iter().map(|(_, layer)| layer.len()).sum();
        self.job.stage("solving positions", Some(positions as u64));

        let mut targets: BTreeMap<u32, Index<W>> = BTreeMap::new();
        for (number, mut layer) in unrated {
            targets.retain(|target, _| layer.targets.contains(target));
            for &target in &layer.targets {
                if let Entry::Vacant(slot) = targets.entry(target) {
                    slot.insert(self.index(target, target == number)?);
                }
            }
            let memory = self.job.empty_reservation();
            let blocks = self.rate_layer(number, &layer, &targets, &memory)?;
            // Its own index has places, where lower layers need values.
            targets.remove(&number);
            let mut census = Census::new();
            for part in blocks.par_iter().map(Rated::census).collect::<Vec<_>>() {
                add_census(&mut census, part);
            }
            let frames = compress_all(&blocks, Rated::to_bytes)?;
            for (block, frame) in layer.blocks.iter_mut().zip(&frames) {
                block.values = self.store.append(frame)?;
            }
            self.journal.add_rated(number, &frames, &census)?;
            add_census(&mut self.directory.census, census);
            self.directory.layers.insert(number, layer);
        }
        Ok(())
    }

    /// The entry of each position is its value or, `by_places`, its place in the layer plus 1.
    fn index<W: Word>(&self, number: u32, by_places: bool) -> Result<Index<W>, Fault> {
        let layer = self.directory.layers.get(&number).ok_or(Fault::Damaged)?;
        if by_places && layer.len() > cycles::MOST_POSITIONS {
            return Err(
                Stop::Limit("a layer with moves within it is limited to 2^31 positions").into()
            );
        }
        let index = Index::new(layer.len(), self.job)?;
        let add_block = |reader: &mut BlockReader<'_>,
                         (block, first_place): (&StoredBlock, usize)| {
            self.job.check()?;
            let mut keys = vec![W::default(); block.count];
            reader.keys(block, &mut keys)?;
            if by_places {
                index.insert_all(&keys, |place| (first_place + place + 1) as u32);
            } else {
                let mut values = vec![Value::DRAW; block.count];
                reader.values(block, &mut values)?;
                index.insert_all(&keys, |place| values[place].to_entry());
            }
            Ok::<_, Fault>(())
        };
        let blocks = layer.blocks.par_iter().zip(layer.first_places());
        blocks.try_for_each_init(|| self.store.reader(), add_block)?;
        Ok(index)
    }

    fn rate_layer<W: Word>(
        &self,
        number: u32,
        layer: &Layer,
        targets: &BTreeMap<u32, Index<W>>,
        memory: &Reservation,
    ) -> Result<Vec<Rated>, Fault> {
        let has_inner_moves = layer.targets.contains(&number);
        // A value, a count of images, and about a byte in the compressed frame.
        memory.grow((layer.len() * (size_of::<Value>() + size_of::<u16>() + 1)) as u64)?;
        let new_rater = || Rater {
            solve: self,
            layer: number,
            targets,
            reader: self.store.reader(),
            expansion: Expansion::default(),
            order: Vec::new(),
            wanted: Vec::new(),
            entries: Vec::new(),
        };
        let rate_block = |rater: &mut Rater<'_, W>, (block, first_place)| {
            let rated = rater.rate(block, first_place)?;
            memory.grow(size_of_val(&rated.inner_moves[..]) as u64)?;
            Ok(rated)
        };
        let blocks = layer.blocks.par_iter().zip(layer.first_places());
        let mut blocks: Vec<Rated> =
            blocks.map_init(new_rater, rate_block).collect::<Result<_, Fault>>()?;
        if has_inner_moves {
            memory.grow((layer.len() * size_of::<Value>()) as u64)?;
            let mut values: Vec<Value> =
                blocks.iter().flat_map(|rated| rated.values.iter().copied()).collect();
            let moves: Vec<&[InnerMove]> =
                blocks.iter().map(|rated| &rated.inner_moves[..]).collect();
            cycles::solve(&mut values, &moves, self.job)?;
            for (slot, value) in blocks.iter_mut().flat_map(|rated| &mut rated.values).zip(values) {
                *slot = value;
            }
        }
        Ok(blocks)
    }
}
