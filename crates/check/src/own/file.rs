//! Reads a table of a user's game, as `docs/table-format.md` describes it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use hissho_job::{Job, Reservation};

use crate::refusal::{Refusal, require};

/// How the file begins, before its version.
pub const TABLE_TITLE: &[u8] = b"# hissho own-table ";
const VERSION: &[u8] = b"1\n";
const LARGEST_BLOCK: usize = 8192;
const LONGEST_NUMBER: usize = 19;

/// What the table says of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry {
    pub(super) score: i16,
    pub(super) plies: u32,
}

struct Frame {
    offset: u64,
    length: u64,
}

struct Block {
    first: u128,
    count: usize,
    keys: Frame,
    entries: Frame,
}

pub(super) struct Layer {
    pub(super) targets: Vec<u32>,
    blocks: Vec<Block>,
}

pub(super) struct TableFile {
    file: File,
    pub(super) name: String,
    pub(super) start: u128,
    pub(super) census: BTreeMap<Entry, u64>,
    pub(super) layers: BTreeMap<u32, Layer>,
    _memory: Reservation,
}

/// A whole layer. Its keys rise.
pub(super) struct Contents {
    pub(super) keys: Vec<u128>,
    pub(super) entries: Vec<Entry>,
    _memory: Reservation,
}

fn damaged() -> Refusal {
    Refusal::Wrong("the table is damaged".to_owned())
}

fn unreadable(error: io::Error) -> Refusal {
    Refusal::Unreadable(error.to_string())
}

/// Numbers in LEB128.
struct Numbers<'a>(&'a [u8]);

impl Numbers<'_> {
    fn next<T: TryFrom<u128>>(&mut self) -> Result<T, Refusal> {
        let (number, rest) = unsigned_varint::decode::u128(self.0).map_err(|_| damaged())?;
        self.0 = rest;
        number.try_into().map_err(|_| damaged())
    }

    fn list<T>(
        &mut self,
        item: impl Fn(&mut Self) -> Result<T, Refusal>,
    ) -> Result<Vec<T>, Refusal> {
        let count: u64 = self.next()?;
        (0..count).map(|_| item(self)).collect()
    }

    fn entry(&mut self) -> Result<Entry, Refusal> {
        let code: i16 = self.next()?;
        let score = if code % 2 == 0 { code / 2 } else { -(code / 2) - 1 };
        let plies = self.next()?;
        // No move could add a ply to the greatest distance, so endless play could pass for a win in that.
        if plies == u32::MAX {
            return Err(damaged());
        }
        Ok(Entry { score, plies })
    }

    fn frame(&mut self) -> Result<Frame, Refusal> {
        Ok(Frame { offset: self.next()?, length: self.next()? })
    }

    fn block(&mut self) -> Result<Block, Refusal> {
        let block = Block {
            first: self.next()?,
            count: self.next()?,
            keys: self.frame()?,
            entries: self.frame()?,
        };
        if (1..=LARGEST_BLOCK).contains(&block.count) { Ok(block) } else { Err(damaged()) }
    }
}

/// The content of a frame, or its first `most` bytes and one more.
fn unpack(mut file: &File, frame: &Frame, most: u64) -> Result<Vec<u8>, Refusal> {
    file.seek(SeekFrom::Start(frame.offset)).map_err(|_| damaged())?;
    let decoder = zstd::Decoder::new(file.take(frame.length)).map_err(unreadable)?;
    let mut bytes = Vec::new();
    decoder.take(most + 1).read_to_end(&mut bytes).map_err(|_| damaged())?;
    Ok(bytes)
}

impl TableFile {
    pub(super) fn open(mut file: File, job: &Job) -> Result<Self, Refusal> {
        /// A number takes a byte in the directory at least, and this many once it is read.
        const GROWTH: u64 = 32;
        let mut title = vec![0; TABLE_TITLE.len() + VERSION.len()];
        file.rewind().map_err(unreadable)?;
        file.read_exact(&mut title).map_err(|_| damaged())?;
        if title != [TABLE_TITLE, VERSION].concat() {
            return Err(Refusal::Unknown(
                "its format is unknown to this release of Hissho; a later one may read it"
                    .to_owned(),
            ));
        }
        let end = file.seek(SeekFrom::End(-8)).map_err(unreadable)?;
        let mut offset = [0; 8];
        file.read_exact(&mut offset).map_err(unreadable)?;
        let offset = u64::from_le_bytes(offset);
        let frame = Frame { offset, length: end.checked_sub(offset).ok_or_else(damaged)? };
        let directory = unpack(&file, &frame, job.free_memory() / GROWTH)?;
        let memory = job.reserve(GROWTH * directory.len() as u64)?;

        let mut numbers = Numbers(&directory);
        let name = numbers.list(|symbol| char::from_u32(symbol.next()?).ok_or_else(damaged))?;
        let start = numbers.next()?;
        let census = numbers.list(|count| Ok((count.entry()?, count.next()?)))?;
        let layers = numbers.list(|layer| {
            let number = layer.next()?;
            Ok((
                number,
                Layer { targets: layer.list(Numbers::next)?, blocks: layer.list(Numbers::block)? },
            ))
        })?;
        Ok(Self {
            file,
            name: String::from_iter(name),
            start,
            census: BTreeMap::from_iter(census),
            layers: BTreeMap::from_iter(layers),
            _memory: memory,
        })
    }

    pub(super) fn contents(&self, number: u32, job: &Job) -> Result<Contents, Refusal> {
        let layer = self.layers.get(&number).ok_or_else(damaged)?;
        let memory =
            job.reserve((layer.len() * (size_of::<u128>() + size_of::<Entry>())) as u64)?;
        let mut keys = Vec::with_capacity(layer.len());
        let mut entries = Vec::with_capacity(layer.len());
        for block in &layer.blocks {
            job.check()?;
            let most = (LONGEST_NUMBER * block.count) as u64;
            let gap_bytes = unpack(&self.file, &block.keys, most)?;
            let entry_bytes = unpack(&self.file, &block.entries, most)?;
            let mut gaps = Numbers(&gap_bytes);
            let mut stated = Numbers(&entry_bytes);
            let mut key = block.first;
            for index in 0..block.count {
                if index > 0 {
                    key = key.checked_add(gaps.next()?).ok_or_else(damaged)?;
                }
                keys.push(key);
                entries.push(stated.entry()?);
            }
            require!(
                gaps.0.is_empty() && stated.0.is_empty(),
                "a block of layer {number} is too long"
            );
        }
        require!(keys.is_sorted_by(|low, high| low < high), "layer {number} is out of order");
        Ok(Contents { keys, entries, _memory: memory })
    }
}

impl Layer {
    pub(super) fn len(&self) -> usize {
        self.blocks.iter().map(|block| block.count).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_distance_that_no_move_could_add_to_is_refused() {
        let longest = Entry { score: 1, plies: u32::MAX - 1 };
        assert_eq!(Numbers(&[2, 0xfe, 0xff, 0xff, 0xff, 0x0f]).entry(), Ok(longest));
        assert_eq!(Numbers(&[2, 0xff, 0xff, 0xff, 0xff, 0x0f]).entry(), Err(damaged()));
    }
}
