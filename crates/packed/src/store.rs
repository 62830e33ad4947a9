//! The file of a table, as compressed frames that any thread may read.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use hissho_job::{Job, Reservation};
use parking_lot::Mutex;
use rayon::prelude::*;
use zstd::bulk::{Compressor, Decompressor};

use crate::directory::{Frame, Layer, StoredBlock};
use crate::fault::Fault;
use crate::numbers::{Reader, Word};
use crate::value::Value;

/// The most bytes of one number in LEB128.
const LONGEST_NUMBER: usize = 19;

pub(crate) struct Store {
    file: Mutex<File>,
}

/// Compresses each of `parts` on its own, on all threads.
pub(crate) fn compress_all<T: Sync, B: AsRef<[u8]>>(
    parts: &[T],
    bytes_of: impl Fn(&T) -> B + Sync,
) -> io::Result<Vec<Vec<u8>>> {
    const PARTS_FOR_COMPRESSOR: usize = 16;
    let compress = |some: &[T]| -> io::Result<Vec<Vec<u8>>> {
        let mut compressor = Compressor::new(1)?;
        compressor.include_checksum(true)?;
        let frame = |part| Ok(compressor.compress(bytes_of(part).as_ref())?.as_slice().into());
        some.iter().map(frame).collect()
    };
    let frames: io::Result<Vec<_>> = parts.par_chunks(PARTS_FOR_COMPRESSOR).map(compress).collect();
    Ok(frames?.into_iter().flatten().collect())
}

/// The positions of a whole layer in rising order, and their values.
pub(crate) struct Loaded<W> {
    pub(crate) keys: Vec<W>,
    /// Empty if the layer is not rated yet.
    pub(crate) values: Vec<Value>,
    _memory: Reservation,
}

impl Store {
    pub(crate) fn new(file: File) -> Self {
        Self { file: Mutex::new(file) }
    }

    pub(crate) fn append(&self, bytes: &[u8]) -> io::Result<Frame> {
        let mut file = self.file.lock();
        let offset = file.seek(SeekFrom::End(0))?;
        file.write_all(bytes)?;
        Ok(Frame { offset, length: bytes.len().try_into().map_err(io::Error::other)? })
    }

    /// The bytes of a frame as they are stored, or as many as the file has.
    pub(crate) fn raw(&self, frame: Frame) -> io::Result<Vec<u8>> {
        let mut file = self.file.lock();
        file.seek(SeekFrom::Start(frame.offset))?;
        let mut bytes = Vec::with_capacity(frame.length.min(1 << 18) as usize);
        (&*file).take(frame.length.into()).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub(crate) fn copy_to(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut file = self.file.lock();
        file.rewind()?;
        io::copy(&mut *file, out).map(drop)
    }

    pub(crate) fn reader(&self) -> BlockReader<'_> {
        BlockReader { store: self, decompressor: Decompressor::default(), bytes: Vec::new() }
    }

    pub(crate) fn load<W: Word>(&self, layer: &Layer, job: &Job) -> Result<Loaded<W>, Fault> {
        let is_rated = layer.blocks.iter().all(|block| block.values.length > 0);
        let memory = job.reserve((layer.len() * (size_of::<W>() + size_of::<Value>())) as u64)?;
        let mut keys = vec![W::default(); layer.len()];
        let mut values = Vec::new();
        values
            .par_extend(rayon::iter::repeat_n(Value::DRAW, if is_rated { layer.len() } else { 0 }));
        let mut later_keys = &mut keys[..];
        let mut later_values = &mut values[..];
        let mut parts = Vec::new();
        for block in &layer.blocks {
            let keys = later_keys.split_off_mut(..block.count).expect("they add up");
            parts.push((block, keys, later_values.split_off_mut(..block.count)));
        }
        parts.into_par_iter().try_for_each_init(
            || self.reader(),
            |reader, (block, keys, values)| {
                job.check()?;
                reader.keys(block, keys)?;
                values.map_or(Ok(()), |values| reader.values(block, values))
            },
        )?;
        Ok(Loaded { keys, values, _memory: memory })
    }
}

/// One thread's way to decode blocks.
pub(crate) struct BlockReader<'a> {
    store: &'a Store,
    decompressor: Decompressor<'static>,
    bytes: Vec<u8>,
}

impl BlockReader<'_> {
    fn read(&mut self, frame: Frame, count: usize) -> Result<Reader<'_>, Fault> {
        let raw = self.store.raw(frame)?;
        self.bytes.clear();
        self.bytes.reserve(count * LONGEST_NUMBER);
        self.decompressor.decompress_to_buffer(&raw, &mut self.bytes).or(Err(Fault::Damaged))?;
        Ok(Reader(&self.bytes))
    }

    /// `keys` has the block's length.
    pub(crate) fn keys<W: Word>(
        &mut self,
        block: &StoredBlock,
        keys: &mut [W],
    ) -> Result<(), Fault> {
        self.read(block.keys, block.count)?.keys(W::truncated(block.first), keys)
    }

    /// `values` has the block's length.
    pub(crate) fn values(
        &mut self,
        block: &StoredBlock,
        values: &mut [Value],
    ) -> Result<(), Fault> {
        let mut reader = self.read(block.values, block.count)?;
        for value in values {
            *value = reader.value()?;
        }
        Ok(())
    }

    /// The keys and the values of a block.
    pub(crate) fn block(&mut self, block: &StoredBlock) -> Result<(Vec<u128>, Vec<Value>), Fault> {
        let mut keys = vec![0; block.count];
        let mut values = vec![Value::DRAW; block.count];
        self.keys(block, &mut keys)?;
        self.values(block, &mut values)?;
        Ok((keys, values))
    }
}
