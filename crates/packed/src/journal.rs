//! A solve's checkpoint: each layer as it is listed, and again as it is rated.

use hissho_files::Checkpoint;
use hissho_job::{Job, Stop};

use crate::directory::{
    Census, Directory, Frame, Layer, StoredBlock, add_census, put_census, put_targets,
};
use crate::fault::Fault;
use crate::numbers::{Reader, put};
use crate::store::Store;

/// The kinds of record. The blocks of a layer come first, and count only once its end follows.
const KEYS: u8 = 0;
const LISTED: u8 = 1;
const VALUES: u8 = 2;
const RATED: u8 = 3;

#[derive(Clone, Copy)]
pub(crate) struct Journal<'a>(pub(crate) Option<&'a Checkpoint>);

impl Journal<'_> {
    pub(crate) fn add_listed(
        self,
        number: u32,
        layer: &Layer,
        frames: &[Vec<u8>],
    ) -> Result<(), Stop> {
        let Some(checkpoint) = self.0 else { return Ok(()) };
        for (block, frame) in layer.blocks.iter().zip(frames) {
            let mut record = vec![KEYS];
            put(&mut record, block.first);
            put(&mut record, block.count as u64);
            record.extend(frame);
            checkpoint.add(&record)?;
        }
        let mut record = vec![LISTED];
        put(&mut record, number);
        put_targets(&mut record, &layer.targets);
        end_layer(checkpoint, &record)
    }

    pub(crate) fn add_rated(
        self,
        number: u32,
        frames: &[Vec<u8>],
        census: &Census,
    ) -> Result<(), Stop> {
        let Some(checkpoint) = self.0 else { return Ok(()) };
        for frame in frames {
            checkpoint.add(&[&[VALUES], &frame[..]].concat())?;
        }
        let mut record = vec![RATED];
        put(&mut record, number);
        put_census(&mut record, census);
        end_layer(checkpoint, &record)
    }

    /// The checkpoint keeps its own failure, for whoever opened it.
    pub(crate) fn save(self) {
        if let Some(checkpoint) = self.0 {
            let _reported_later = checkpoint.save();
        }
    }

    /// Puts what was saved back into the store and the directory.
    pub(crate) fn restore(
        self,
        store: &Store,
        directory: &mut Directory,
        job: &Job,
    ) -> Result<(), Fault> {
        let Some(checkpoint) = self.0 else { return Ok(()) };
        let mut restorer =
            Restorer { store, directory, blocks: Vec::new(), value_frames: Vec::new() };
        while let Some(record) = checkpoint.read()? {
            job.check()?;
            match restorer.add(&record) {
                Err(Fault::Damaged) => return Err(checkpoint.malformed().into()),
                added => added?,
            }
        }
        Ok(())
    }
}

fn end_layer(checkpoint: &Checkpoint, record: &[u8]) -> Result<(), Stop> {
    checkpoint.add(record)?;
    if checkpoint.is_due() { checkpoint.save() } else { Ok(()) }
}

struct Restorer<'a> {
    store: &'a Store,
    directory: &'a mut Directory,
    blocks: Vec<StoredBlock>,
    value_frames: Vec<Frame>,
}

impl Restorer<'_> {
    fn add(&mut self, record: &[u8]) -> Result<(), Fault> {
        let mut reader = Reader(record);
        match reader.number()? {
            KEYS => self.blocks.push(StoredBlock {
                first: reader.number()?,
                count: reader.block_count()?,
                keys: self.store.append(reader.0)?,
                values: Frame::default(),
            }),
            LISTED => {
                let number = reader.number()?;
                let layer =
                    Layer { targets: reader.targets()?, blocks: std::mem::take(&mut self.blocks) };
                if layer.targets.first().is_some_and(|&lowest| lowest < number) {
                    return Err(Fault::Damaged);
                }
                self.directory.layers.insert(number, layer);
            }
            VALUES => self.value_frames.push(self.store.append(reader.0)?),
            RATED => {
                let layer =
                    self.directory.layers.get_mut(&reader.number()?).ok_or(Fault::Damaged)?;
                if layer.blocks.len() != self.value_frames.len() {
                    return Err(Fault::Damaged);
                }
                for (block, frame) in layer.blocks.iter_mut().zip(self.value_frames.drain(..)) {
                    block.values = frame;
                }
                add_census(&mut self.directory.census, reader.census()?);
            }
            _ => return Err(Fault::Damaged),
        }
        Ok(())
    }
}
