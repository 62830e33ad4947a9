//! The table file. Integers are little-endian.
//!
//! ```text
//! "# hissho table 1\n"
//! u32 length, u32 CRC-32, then the header as TOML
//! the blocks, each one zstd frame
//! for each block: u32 length, u32 CRC-32
//! u32 CRC-32 of that directory
//! ```

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use hissho_job::{Job, Reservation, Stop};
use parking_lot::Mutex;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::block::{self, Block, Presence};
use crate::cache::BlockCache;
use crate::{BLOCK_GROUPS, Census, Game, Lanes, Outcome, Peers, Solution};

const KIND: &[u8] = b"# hissho table ";
const VERSION: &[u8] = b"1\n";
const ZSTD_LEVEL: i32 = 3;
const ENTRY_BYTES: u64 = 8;

#[derive(Serialize, Deserialize)]
struct Header {
    family: String,
    rules: String,
    groups: u64,
    lanes: u32,
    census: Census,
}

/// Why a table gave no outcome.
#[derive(Debug, thiserror::Error)]
pub enum TableError {
    /// The file is of another kind.
    #[error("it is not a Hissho table")]
    Foreign,
    /// The file has a format version that this release does not know.
    #[error("its table format is unknown to this release of Hissho; a later one may read it")]
    UnknownVersion,
    /// The file is for a user's own game, and was opened as a built-in one.
    #[error(
        "only the program that made this table has its game's rules; probe it there, or check it with `own::Table::verify`"
    )]
    OwnGame,
    /// The file is cut short or altered.
    #[error("the table is damaged: {0}")]
    Damaged(String),
    /// The system failed to read or write.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The job was stopped.
    #[error(transparent)]
    Stop(#[from] Stop),
}

fn damaged(reason: impl Into<String>) -> TableError {
    TableError::Damaged(reason.into())
}

fn entry(bytes: &[u8]) -> [u8; 8] {
    (u64::from(crc32fast::hash(bytes)) << 32 | bytes.len() as u64).to_le_bytes()
}

fn word(bytes: &[u8]) -> u32 {
    u32::from_le_bytes(bytes[..4].try_into().expect("four bytes"))
}

/// Writes `solution`, with the `rules` from which the engine `family` can rebuild `game`.
pub fn write_table<G: Game>(
    out: &mut dyn Write,
    game: &G,
    family_and_rules: (&str, &str),
    solution: &Solution,
    job: &Job,
) -> Result<(), TableError> {
    write_table_among(out, game, family_and_rules, solution, &Peers::alone(), job)
}

/// The same for a solution that is divided among ranks. Each compresses its own blocks, and they pass
/// through the first rank a few at a time. Only that rank's `out` gets a table.
pub fn write_table_among<G: Game>(
    out: &mut dyn Write,
    game: &G,
    (family, rules): (&str, &str),
    solution: &Solution,
    peers: &Peers<'_>,
    job: &Job,
) -> Result<(), TableError> {
    const BATCH_BLOCKS: usize = 256;
    let header = Header {
        family: family.to_owned(),
        rules: rules.to_owned(),
        groups: game.groups(),
        lanes: G::Set::COUNT,
        census: solution.census.clone(),
    };
    let header = toml::to_string(&header).map_err(io::Error::other)?.into_bytes();
    out.write_all(&[KIND, VERSION, &entry(&header), &header].concat())?;

    job.stage("writing the table", Some(solution.histories.len() as u64));
    // Each frame comes after its entry in the directory.
    let compress = |(block, history)| -> Result<Vec<u8>, TableError> {
        job.advance(1)?;
        let frame = zstd::bulk::compress(&block::encode(game, block, history), ZSTD_LEVEL)?;
        Ok([&entry(&frame)[..], &frame].concat())
    };
    let firsts = solution.share.blocks.clone().step_by(BATCH_BLOCKS);
    let mut batches =
        firsts.zip(solution.histories.chunks(BATCH_BLOCKS)).map(|(first, histories)| {
            let blocks = (first..first + histories.len()).into_par_iter().zip(histories);
            job.run(|| blocks.map(compress).collect::<Result<Vec<_>, _>>())
                .map(|frames| frames.concat())
        });
    // The other ranks compress while they wait for their turn.
    let (memory, mut ready, mut directory) = (job.empty_reservation(), Vec::new(), Vec::new());
    for batch in batches.by_ref().take(if peers.is_first() { 0 } else { usize::MAX }) {
        memory.grow(ready.push_mut(batch?).len() as u64)?;
    }
    peers.gather(ready.into_iter().map(Ok).chain(batches), |mut batch| {
        while let Some(entry) = batch.split_off(..ENTRY_BYTES as usize) {
            directory.extend(entry);
            out.write_all(batch.split_off(..word(entry) as usize).unwrap_or_default())?;
        }
        Ok(())
    })?;
    out.write_all(&directory)?;
    Ok(out.write_all(&crc32fast::hash(&directory).to_le_bytes())?)
}

/// An open table file. Blocks are read and checked when needed, and some are kept in a cache.
pub struct Table {
    file: Mutex<File>,
    header: Header,
    blocks: Vec<StoredBlock>,
    cache: BlockCache,
}

/// A block's place in the file, and its checksum.
struct StoredBlock {
    offset: u64,
    length: u32,
    checksum: u32,
}

/// A table with every block in memory, for work that looks at all of it.
pub struct LoadedTable {
    blocks: Vec<Block>,
    _memory: Reservation,
}

impl LoadedTable {
    /// The outcome of a position.
    #[inline]
    pub fn outcome(&self, group: u64, lane: u32) -> Result<Outcome, TableError> {
        outcome_in(&self.blocks[(group / BLOCK_GROUPS) as usize], group, lane)
    }
}

#[inline]
fn outcome_in(block: &Block, group: u64, lane: u32) -> Result<Outcome, TableError> {
    let outcome = block.outcome((group % BLOCK_GROUPS) as u32, lane);
    outcome.ok_or_else(|| damaged("it has no entry for a position"))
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
        let (header, blocks_start) = read_header(&mut file)?;
        let blocks = read_directory(&mut file, header.groups.div_ceil(BLOCK_GROUPS), blocks_start)?;
        let cache = BlockCache::new(blocks.len(), header.lanes, job);
        Ok(Self { file: Mutex::new(file), header, blocks, cache })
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

    /// The stated number of groups, and of lanes in each.
    pub fn shape(&self) -> (u64, u32) {
        (self.header.groups, self.header.lanes)
    }

    /// About the bytes in use once every block has been read.
    pub fn loaded_bytes(&self) -> u64 {
        let width = u64::from((self.census().longest() + 1).ilog2() / 8 + 1);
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
        let blocks =
            job.run(|| (0..self.blocks.len()).into_par_iter().map(load_block).collect())?;
        Ok(LoadedTable { blocks, _memory: memory })
    }

    /// The outcome of a position of `game`, which must have the table's [shape](Self::shape).
    pub fn outcome<G: Game>(&self, game: &G, group: u64, lane: u32) -> Result<Outcome, TableError> {
        let index = (group / BLOCK_GROUPS) as usize;
        if let Some(block) = self.cache.get(index) {
            return outcome_in(&block, group, lane);
        }
        let block = Arc::new(self.read_block(game, index)?);
        self.cache.insert(index, Arc::clone(&block));
        outcome_in(&block, group, lane)
    }

    #[cold]
    fn read_block<G: Game>(&self, game: &G, index: usize) -> Result<Block, TableError> {
        let stored = &self.blocks[index];
        let frame = read_at(&mut self.file.lock(), stored.offset, stored.length.into())?;
        if crc32fast::hash(&frame) != stored.checksum {
            return Err(damaged(format!("the checksum of block {index} does not match")));
        }
        let presence = Presence::of(game, index);
        let codes = zstd::bulk::decompress(&frame, presence.most_code_bytes()).ok();
        let block = codes.and_then(|codes| Block::new(presence, codes));
        block.ok_or_else(|| damaged(format!("block {index} does not hold its positions")))
    }
}

/// Never allocates more than the file holds, whatever `length` a damaged file asks for.
fn read_at(file: &mut File, offset: u64, length: u64) -> Result<Vec<u8>, TableError> {
    if offset.saturating_add(length) > file.metadata()?.len() {
        return Err(damaged("it is cut short"));
    }
    let mut bytes = vec![0; length as usize];
    file.seek(SeekFrom::Start(offset))?;
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}

/// The header, and the offset of the first block.
fn read_header(file: &mut File) -> Result<(Header, u64), TableError> {
    let title_bytes = (KIND.len() + VERSION.len()) as u64;
    let mut title = Vec::new();
    Read::by_ref(file).take(title_bytes).read_to_end(&mut title)?;
    let version = title.strip_prefix(KIND).ok_or(TableError::Foreign)?;
    if version == b"1\r" {
        return Err(damaged("its line ends were converted; copy it as a binary file"));
    }
    if !VERSION.starts_with(version) {
        return Err(TableError::UnknownVersion);
    }
    let stated = read_at(file, title_bytes, ENTRY_BYTES)?;
    let bytes = read_at(file, title_bytes + ENTRY_BYTES, word(&stated).into())?;
    if entry(&bytes)[..] != stated {
        return Err(damaged("the checksum of its header does not match"));
    }
    let header: Header =
        toml::from_slice(&bytes).map_err(|_| damaged("its header is malformed"))?;
    if header.census.positions() == u64::MAX {
        return Err(damaged("its counts are impossible"));
    }
    Ok((header, title_bytes + ENTRY_BYTES + bytes.len() as u64))
}

fn read_directory(
    file: &mut File,
    blocks: u64,
    start: u64,
) -> Result<Vec<StoredBlock>, TableError> {
    let length = blocks * ENTRY_BYTES + 4;
    let end = file.metadata()?.len().saturating_sub(length);
    let bytes = read_at(file, end, length)?;
    let (entries, checksum) = bytes.split_at(bytes.len() - 4);
    let mut offset = start;
    let stored = entries.chunks_exact(ENTRY_BYTES as usize).map(|entry| {
        let (length, checksum) = (word(entry), word(&entry[4..]));
        offset += u64::from(length);
        StoredBlock { offset: offset - u64::from(length), length, checksum }
    });
    let stored: Vec<StoredBlock> = stored.collect();
    if crc32fast::hash(entries) != word(checksum) || offset != end {
        return Err(damaged("it is cut short, or its list of blocks was altered"));
    }
    Ok(stored)
}
