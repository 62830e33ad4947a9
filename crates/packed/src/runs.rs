//! Sorted sets of positions, kept as the gaps between them, which mostly take a byte each.

use hissho_job::{Job, Stop};
use rayon::prelude::*;

use crate::numbers::{Reader, Word, gaps};

/// Some neighbours of a run.
pub(crate) struct Block<W> {
    pub(crate) first: W,
    pub(crate) count: usize,
    pub(crate) gaps: Box<[u8]>,
}

impl<W: Word> Block<W> {
    pub(crate) fn append_to(&self, keys: &mut Vec<W>) {
        let start = keys.len();
        keys.resize(start + self.count, W::default());
        Reader(&self.gaps).keys(self.first, &mut keys[start..]).expect("it was written here");
    }
}

/// Different positions in rising order.
pub(crate) struct Run<W>(pub(crate) Vec<Block<W>>);

impl<W: Word> Run<W> {
    /// Blocks of this size are for the file.
    pub(crate) const LARGE_BLOCK: usize = 8192;
    /// Blocks of this size are for merging, which has to decode a block whole to get any part of it.
    pub(crate) const SMALL_BLOCK: usize = 256;

    pub(crate) fn new(sorted: &[W], block_size: usize) -> Self {
        let block =
            |keys: &[W]| Block { first: keys[0], count: keys.len(), gaps: gaps(keys).into() };
        Self(sorted.chunks(block_size).map(block).collect())
    }

    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|block| block.count).sum()
    }

    pub(crate) fn bytes(&self) -> u64 {
        const ALLOCATION: usize = 16;
        self.0.iter().map(|block| (size_of_val(block) + ALLOCATION + block.gaps.len()) as u64).sum()
    }

    /// Appends its keys from `low` on that are below `high`.
    fn append_between(&self, low: W, high: Option<W>, keys: &mut Vec<W>) {
        let is_below_high = |key: W| high.is_none_or(|high| key < high);
        let first_block = self.0.partition_point(|block| block.first <= low).saturating_sub(1);
        for block in self.0[first_block..].iter().take_while(|block| is_below_high(block.first)) {
            let start = keys.len();
            block.append_to(keys);
            keys.truncate(start + keys[start..].partition_point(|&key| is_below_high(key)));
            let too_low = keys[start..].partition_point(|&key| key < low);
            keys.drain(start..start + too_low);
        }
    }

    /// The union of `runs`, in large blocks. Each thread takes one range of keys from all of them.
    pub(crate) fn merge(runs: &[Self], job: &Job) -> Result<Self, Stop> {
        let mut firsts: Vec<W> =
            runs.iter().flat_map(|run| run.0.iter().map(|block| block.first)).collect();
        firsts.sort_unstable();
        // A range cuts one block of each run in two, so it should hold several times as many.
        let blocks_in_range = (2 * runs.len()).max(256);
        let mut lows: Vec<W> = firsts.iter().copied().step_by(blocks_in_range).collect();
        lows.dedup();
        let range_keys = firsts.len().min(blocks_in_range + runs.len()) * Self::SMALL_BLOCK;
        // The list of a range may double as it grows, and sorting it takes half as much again.
        let _memory =
            job.reserve((3 * job.threads().min(lows.len()) * range_keys * size_of::<W>()) as u64)?;
        let merge_range = |keys: &mut Vec<W>, range: usize| {
            job.check()?;
            keys.clear();
            for run in runs {
                run.append_between(lows[range], lows.get(range + 1).copied(), keys);
            }
            // This sort merges the stretches that are in order already.
            keys.sort();
            keys.dedup();
            Ok(Self::new(keys, Self::LARGE_BLOCK).0)
        };
        let ranges: Result<Vec<Vec<Block<W>>>, Stop> =
            (0..lows.len()).into_par_iter().map_init(Vec::new, merge_range).collect();
        Ok(Self(ranges?.into_iter().flatten().collect()))
    }
}
