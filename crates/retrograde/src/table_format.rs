//! The table file. Integers are little-endian.
//!
//! ```text
//! "# hissho table 1\n"
//! u32 length, u32 CRC-32, then the header as TOML
//! the blocks, each one zstd frame
//! for each block: u32 length, u32 CRC-32
//! u32 CRC-32 of that directory
//! ```
//!
//! A table with the rule on perpetual check has the version 2, as its codes mean more.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;

use hissho_job::Job;
use serde::{Deserialize, Serialize};

use crate::table_error::{TableError, damaged};
use crate::{Census, Game, Lanes, Peers, Solution, Standing, block};

const KIND: &[u8] = b"# hissho table ";
const VERSION: &[u8] = b"1\n";
const PERPETUAL_VERSION: &[u8] = b"2\n";
const ZSTD_LEVEL: i32 = 3;
const CHECKSUM_BYTES: usize = 4;
const ENTRY_BYTES: usize = 8;

#[derive(Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) family: String,
    pub(crate) rules: String,
    pub(crate) groups: u64,
    pub(crate) lanes: u32,
    /// See [`Legend`](crate::Legend).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) standings: Option<Vec<Standing>>,
    pub(crate) census: Census,
}

impl Header {
    fn version(&self) -> &'static [u8] {
        if self.standings.is_some() { PERPETUAL_VERSION } else { VERSION }
    }

    /// The header of a table in which all endless play is drawn.
    pub(crate) fn new<G: Game>(game: &G, (family, rules): (&str, &str), census: Census) -> Self {
        Self {
            family: family.to_owned(),
            rules: rules.to_owned(),
            groups: game.groups(),
            lanes: G::Set::COUNT,
            standings: None,
            census,
        }
    }
}

/// The length and the CRC-32 of the header, or of one block.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Entry {
    length: u32,
    checksum: u32,
}

impl Entry {
    fn of(bytes: &[u8]) -> Self {
        Self { length: bytes.len() as u32, checksum: crc32fast::hash(bytes) }
    }

    fn to_bytes(self) -> [u8; ENTRY_BYTES] {
        (u64::from(self.checksum) << 32 | u64::from(self.length)).to_le_bytes()
    }

    fn from_bytes(bytes: &[u8]) -> Self {
        let word = u64::from_le_bytes(bytes.try_into().expect("a whole entry"));
        Self { length: word as u32, checksum: (word >> 32) as u32 }
    }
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

/// As [`write_table`], for a solution that is divided among ranks. Each compresses its own blocks, and
/// they pass through the first rank a few at a time. Only that rank's `out` gets a table.
pub fn write_table_among<G: Game>(
    out: &mut dyn Write,
    game: &G,
    family_and_rules: (&str, &str),
    solution: &Solution,
    peers: &Peers<'_>,
    job: &Job,
) -> Result<(), TableError> {
    let header = Header::new(game, family_and_rules, solution.census.clone());
    let codes = |block| block_codes(game, solution, block);
    write_blocks(out, &header, solution.share.blocks.clone(), codes, peers, job)
}

/// The codes of one of the blocks in the share of `solution`.
pub(crate) fn block_codes<G: Game>(game: &G, solution: &Solution, block: usize) -> Vec<u8> {
    block::encode(game, block, &solution.histories[block - solution.share.blocks.start])
}

/// Writes a table of which this rank has these `blocks`. Each has the codes that `codes_of` gives.
pub(crate) fn write_blocks(
    out: &mut dyn Write,
    header: &Header,
    blocks: Range<usize>,
    codes_of: impl Fn(usize) -> Vec<u8> + Sync,
    peers: &Peers<'_>,
    job: &Job,
) -> Result<(), TableError> {
    const BATCH_BLOCKS: usize = 256;
    let text = toml::to_string(header).map_err(io::Error::other)?.into_bytes();
    out.write_all(&[KIND, header.version(), &Entry::of(&text).to_bytes(), &text].concat())?;

    // In a batch, each block's frame comes after its entry.
    job.stage("writing the table", Some(blocks.len() as u64));
    let compress = |block: usize| -> Result<Vec<u8>, TableError> {
        job.advance(1)?;
        let frame = zstd::bulk::compress(&codes_of(block), ZSTD_LEVEL)?;
        Ok([&Entry::of(&frame).to_bytes()[..], &frame].concat())
    };
    let mut batches =
        blocks.clone().step_by(BATCH_BLOCKS).map(|first| -> Result<Vec<u8>, TableError> {
            let batch = first..blocks.end.min(first + BATCH_BLOCKS);
            Ok(job.map(batch, compress)?.concat())
        });

    // The first rank compresses as it writes. The others do so while they wait for their turn.
    let memory = job.empty_reservation();
    let mut ready = Vec::new();
    if !peers.is_first() {
        for batch in &mut batches {
            let batch = batch?;
            memory.grow(batch.len() as u64)?;
            ready.push(Ok(batch));
        }
    }

    let mut directory = Vec::new();
    peers.gather(ready.into_iter().chain(batches), |mut batch| {
        while let Some(entry) = batch.split_off(..ENTRY_BYTES) {
            directory.extend(entry);
            let length = Entry::from_bytes(entry).length as usize;
            out.write_all(batch.split_off(..length).unwrap_or_default())?;
        }
        Ok(())
    })?;
    out.write_all(&directory)?;
    out.write_all(&crc32fast::hash(&directory).to_le_bytes())?;
    Ok(())
}

/// Where a block is in the file.
pub(crate) struct StoredBlock {
    offset: u64,
    entry: Entry,
}

impl StoredBlock {
    /// The compressed block, if its checksum matches.
    pub(crate) fn read(&self, file: &mut File) -> Result<Option<Vec<u8>>, TableError> {
        let frame = read_at(file, self.offset, self.entry.length.into())?;
        Ok((Entry::of(&frame) == self.entry).then_some(frame))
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
pub(crate) fn read_header(file: &mut File) -> Result<(Header, u64), TableError> {
    let title_bytes = (KIND.len() + VERSION.len()) as u64;
    let mut title = Vec::new();
    Read::by_ref(file).take(title_bytes).read_to_end(&mut title)?;
    let version = title.strip_prefix(KIND).ok_or(TableError::Foreign)?;
    if version == b"1\r" || version == b"2\r" {
        return Err(damaged("its line ends were converted; copy it as a binary file"));
    }
    if !VERSION.starts_with(version) && version != PERPETUAL_VERSION {
        return Err(TableError::UnknownVersion);
    }

    let entry = Entry::from_bytes(&read_at(file, title_bytes, ENTRY_BYTES as u64)?);
    let start = title_bytes + ENTRY_BYTES as u64;
    let bytes = read_at(file, start, entry.length.into())?;
    if Entry::of(&bytes) != entry {
        return Err(damaged("the checksum of its header does not match"));
    }
    let header: Header =
        toml::from_slice(&bytes).map_err(|_| damaged("its header is malformed"))?;
    if header.version() != version {
        return Err(damaged("its header is not of the version that it states"));
    }
    // The sum saturates.
    if header.census.positions() == u64::MAX {
        return Err(damaged("its counts are impossible"));
    }
    Ok((header, start + u64::from(entry.length)))
}

/// Reads the list of so many `blocks` at the end of the file. They must fill all from `start` up to it.
pub(crate) fn read_directory(
    file: &mut File,
    blocks: u64,
    start: u64,
) -> Result<Vec<StoredBlock>, TableError> {
    let length = blocks * ENTRY_BYTES as u64 + CHECKSUM_BYTES as u64;
    let directory_start = file.metadata()?.len().saturating_sub(length);
    let bytes = read_at(file, directory_start, length)?;
    let (entries, checksum) = bytes.split_at(bytes.len() - CHECKSUM_BYTES);

    let mut stored = Vec::new();
    let mut offset = start;
    for entry in entries.chunks_exact(ENTRY_BYTES).map(Entry::from_bytes) {
        stored.push(StoredBlock { offset, entry });
        offset += u64::from(entry.length);
    }
    if crc32fast::hash(entries).to_le_bytes() != checksum || offset != directory_start {
        return Err(damaged("it is cut short, or its list of blocks was altered"));
    }
    Ok(stored)
}
