//! Looking positions up in a table file.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use hissho_job::{Job, Reservation};
use parking_lot::Mutex;

use crate::block::{self, Block, Presence};
use crate::cache::BlockCache;
use crate::game::BLOCK_GROUPS;
use crate::table_error::{TableError, damaged};
use crate::table_format::{Header, StoredBlock, read_directory, read_header};
use crate::{Census, Game, Legend, Outcome, Value};

/// An open table file. Blocks are read and checked when needed, and some are kept in a cache.
pub struct Table {
    file: Mutex<File>,
    header: Header,
    legend: Arc<Legend>,
    blocks: Vec<StoredBlock>,
    cache: BlockCache,
}

/// A table with a stretch of its blocks in memory, or all of them.
pub struct LoadedTable {
    first_block: usize,
    blocks: Vec<Block>,
    legend: Arc<Legend>,
    _memory: Reservation,
}

impl LoadedTable {
    /// The outcome of a position.
    #[inline]
    pub fn outcome(&self, group: u64, lane: u32) -> Result<Outcome, TableError> {
        self.value(group, lane).map(Value::outcome)
    }

    /// All that the table says of a position.
    #[inline]
    pub fn value(&self, group: u64, lane: u32) -> Result<Value, TableError> {
        self.legend.value(self.code(group, lane)?)
    }

    /// What the file has for a position. Only the table's [`Legend`] tells what that means.
    #[inline(always)]
    pub fn code(&self, group: u64, lane: u32) -> Result<u32, TableError> {
        let index = ((group / BLOCK_GROUPS) as usize).wrapping_sub(self.first_block);
        code_in(self.blocks.get(index).ok_or_else(no_entry)?, group, lane)
    }
}

#[inline(always)]
fn code_in(block: &Block, group: u64, lane: u32) -> Result<u32, TableError> {
    block.code((group % BLOCK_GROUPS) as u32, lane).ok_or_else(no_entry)
}

#[cold]
fn no_entry() -> TableError {
    damaged("it has no entry for a position")
}

impl Table {
    /// As [`open_within`](Self::open_within), with the default limit on memory.
    pub fn open(path: &Path) -> Result<Self, TableError> {
        Self::open_within(path, &Job::default())
    }

    /// Reads and checks the header and the directory. The blocks that are kept later count against
    /// the memory of `job`.
    pub fn open_within(path: &Path, job: &Job) -> Result<Self, TableError> {
        let mut file = File::open(path)?;
        let (mut header, blocks_start) = read_header(&mut file)?;
        let blocks = read_directory(&mut file, header.groups.div_ceil(BLOCK_GROUPS), blocks_start)?;
        let cache = BlockCache::new(blocks.len(), header.lanes, job);
        let legend = Arc::new(Legend::new(&header.census, header.standings.take()));
        Ok(Self { file: Mutex::new(file), header, legend, blocks, cache })
    }

    /// The engine that wrote the table.
    pub fn family(&self) -> &str {
        &self.header.family
    }

    /// The rules that the table was made for.
    pub fn rules(&self) -> &str {
        &self.header.rules
    }

    /// The counts that the table states.
    pub fn census(&self) -> &Census {
        &self.header.census
    }

    /// What its codes stand for.
    pub fn legend(&self) -> &Legend {
        &self.legend
    }

    /// The stated number of groups, and of lanes in each.
    pub fn shape(&self) -> (u64, u32) {
        (self.header.groups, self.header.lanes)
    }

    /// About the bytes in use once every block has been read.
    pub fn loaded_bytes(&self) -> u64 {
        let width = block::code_width(self.census().longest()) as u64;
        let slots = self.header.groups.saturating_mul(self.header.lanes.into());
        let codes = self.census().positions().min(slots).saturating_mul(width);
        codes.saturating_add(self.blocks.len() as u64 * Presence::bytes(self.header.lanes))
    }

    /// Reads and checks every block. `game` must have the table's [shape](Self::shape).
    pub fn load<G: Game>(&self, game: &G, job: &Job) -> Result<LoadedTable, TableError> {
        self.cache.clear();
        let expected = self.loaded_bytes();
        let memory = job.reserve(expected)?;
        job.stage("reading the table", Some(self.blocks.len() as u64));
        // The stated counts are not checked yet, and a game may store entries that it does not count.
        // So the blocks may take more than was expected, and that excess is reserved as it comes.
        let taken = AtomicU64::new(0);
        let load_block = |index: usize| -> Result<Block, TableError> {
            let block = self.read_block(game, index)?;
            let taken_so_far = taken.fetch_add(block.bytes(), Relaxed) + block.bytes();
            memory.grow(taken_so_far.saturating_sub(expected).min(block.bytes()))?;
            job.advance(1)?;
            Ok(block)
        };
        let blocks = job.map(0..self.blocks.len(), load_block)?;
        Ok(LoadedTable {
            first_block: 0,
            blocks,
            legend: Arc::clone(&self.legend),
            _memory: memory,
        })
    }

    /// As [`load`](Self::load), for only the blocks that hold these `groups`.
    pub fn load_groups<G: Game>(
        &self,
        game: &G,
        groups: Range<u64>,
        job: &Job,
    ) -> Result<LoadedTable, TableError> {
        let first_block = (groups.start / BLOCK_GROUPS) as usize;
        let indexes = first_block..groups.end.div_ceil(BLOCK_GROUPS) as usize;
        let memory = job.empty_reservation();
        let load_block = |index: usize| -> Result<Block, TableError> {
            job.check()?;
            let block = self.read_block(game, index)?;
            memory.grow(block.bytes())?;
            Ok(block)
        };
        let blocks = job.map(indexes, load_block)?;
        Ok(LoadedTable { first_block, blocks, legend: Arc::clone(&self.legend), _memory: memory })
    }

    /// Gives `take` all the bytes of the file that is open, whatever its name has come to mean since.
    pub fn read_bytes(&self, job: &Job, mut take: impl FnMut(&[u8])) -> Result<(), TableError> {
        let mut file = self.file.lock();
        job.stage("reading the table", Some(file.metadata()?.len()));
        file.rewind()?;
        let mut reader = BufReader::with_capacity(1 << 18, &*file);
        loop {
            let bytes = reader.fill_buf()?;
            let length = bytes.len();
            if length == 0 {
                return Ok(());
            }
            take(bytes);
            reader.consume(length);
            job.advance(length as u64)?;
        }
    }

    /// The outcome of a position of `game`, which must have the table's [shape](Self::shape).
    pub fn outcome<G: Game>(&self, game: &G, group: u64, lane: u32) -> Result<Outcome, TableError> {
        self.value(game, group, lane).map(Value::outcome)
    }

    /// As [`outcome`](Self::outcome), with all that the table says.
    pub fn value<G: Game>(&self, game: &G, group: u64, lane: u32) -> Result<Value, TableError> {
        let index = (group / BLOCK_GROUPS) as usize;
        if let Some(block) = self.cache.get(index) {
            return self.legend.value(code_in(&block, group, lane)?);
        }
        let block = Arc::new(self.read_block(game, index)?);
        self.cache.insert(index, Arc::clone(&block));
        self.legend.value(code_in(&block, group, lane)?)
    }

    #[cold]
    fn read_block<G: Game>(&self, game: &G, index: usize) -> Result<Block, TableError> {
        let Some(frame) = self.blocks[index].read(&mut self.file.lock())? else {
            return Err(damaged(format!("the checksum of block {index} does not match")));
        };
        let presence = Presence::of(game, index);
        let codes = zstd::bulk::decompress(&frame, presence.most_code_bytes()).ok();
        let block = codes.and_then(|codes| Block::new(presence, codes));
        block.ok_or_else(|| damaged(format!("block {index} does not hold its positions")))
    }
}
