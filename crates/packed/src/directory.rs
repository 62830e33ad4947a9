//! What a table file holds, and where. `docs/table-format.md` describes its bytes.

use std::collections::{BTreeMap, BTreeSet};

use crate::fault::Fault;
use crate::numbers::{Reader, put, put_value};
use crate::runs::Run;
use crate::value::Value;

/// Where a compressed frame is in the file.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Frame {
    pub(crate) offset: u64,
    pub(crate) length: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct StoredBlock {
    pub(crate) first: u128,
    pub(crate) count: usize,
    pub(crate) keys: Frame,
    /// Empty until its layer is rated.
    pub(crate) values: Frame,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Layer {
    /// The layers that its moves lead to, which may include itself.
    pub(crate) targets: BTreeSet<u32>,
    pub(crate) blocks: Vec<StoredBlock>,
}

/// How many positions have each value, with symmetric ones counted apart.
pub(crate) type Census = BTreeMap<Value, u64>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Directory {
    pub(crate) name: String,
    pub(crate) start: u128,
    pub(crate) census: Census,
    pub(crate) layers: BTreeMap<u32, Layer>,
}

impl Layer {
    pub(crate) fn len(&self) -> usize {
        self.blocks.iter().map(|block| block.count).sum()
    }

    /// The place of each block's first position.
    pub(crate) fn first_places(&self) -> Vec<usize> {
        let mut places = Vec::new();
        let mut place = 0;
        for block in &self.blocks {
            places.push(place);
            place += block.count;
        }
        places
    }
}

pub(crate) fn put_census(bytes: &mut Vec<u8>, census: &Census) {
    put(bytes, census.len() as u64);
    for (&value, &count) in census {
        put_value(bytes, value);
        put(bytes, count);
    }
}

pub(crate) fn put_targets(bytes: &mut Vec<u8>, targets: &BTreeSet<u32>) {
    put(bytes, targets.len() as u64);
    for &target in targets {
        put(bytes, target);
    }
}

pub(crate) fn add_census(census: &mut Census, more: impl IntoIterator<Item = (Value, u64)>) {
    for (value, count) in more {
        let sum = census.entry(value).or_default();
        *sum = sum.saturating_add(count);
    }
}

impl Reader<'_> {
    pub(crate) fn census(&mut self) -> Result<Vec<(Value, u64)>, Fault> {
        self.list(|entry| Ok((entry.value()?, entry.number()?)))
    }

    pub(crate) fn targets(&mut self) -> Result<BTreeSet<u32>, Fault> {
        Ok(self.list(Reader::number)?.into_iter().collect())
    }

    pub(crate) fn block_count(&mut self) -> Result<usize, Fault> {
        let count = self.number()?;
        if (1..=Run::<u64>::LARGE_BLOCK).contains(&count) { Ok(count) } else { Err(Fault::Damaged) }
    }

    fn frame(&mut self) -> Result<Frame, Fault> {
        Ok(Frame { offset: self.number()?, length: self.number()? })
    }

    fn block(&mut self) -> Result<StoredBlock, Fault> {
        Ok(StoredBlock {
            first: self.number()?,
            count: self.block_count()?,
            keys: self.frame()?,
            values: self.frame()?,
        })
    }
}

impl Directory {
    /// The positions that are stored, with symmetric ones counted once.
    pub(crate) fn stored(&self) -> u64 {
        self.layers.values().map(|layer| layer.len() as u64).sum()
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        put(&mut bytes, self.name.chars().count() as u64);
        for symbol in self.name.chars() {
            put(&mut bytes, symbol);
        }
        put(&mut bytes, self.start);
        put_census(&mut bytes, &self.census);
        put(&mut bytes, self.layers.len() as u64);
        for (&number, layer) in &self.layers {
            put(&mut bytes, number);
            put_targets(&mut bytes, &layer.targets);
            put(&mut bytes, layer.blocks.len() as u64);
            for block in &layer.blocks {
                put(&mut bytes, block.first);
                put(&mut bytes, block.count as u64);
                for frame in [block.keys, block.values] {
                    put(&mut bytes, frame.offset);
                    put(&mut bytes, frame.length);
                }
            }
        }
        bytes
    }

    pub(crate) fn read(bytes: &[u8]) -> Result<Self, Fault> {
        let mut reader = Reader(bytes);
        let name = reader.list(|symbol| char::from_u32(symbol.number()?).ok_or(Fault::Damaged))?;
        let start = reader.number()?;
        let census = reader.census()?;
        let layers = reader.list(|layer| {
            Ok((
                layer.number()?,
                Layer { targets: layer.targets()?, blocks: layer.list(Reader::block)? },
            ))
        })?;
        Ok(Self {
            name: String::from_iter(name),
            start,
            census: Census::from_iter(census),
            layers: BTreeMap::from_iter(layers),
        })
    }
}
