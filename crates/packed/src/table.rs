//! A finished table: its file, and the value of a position in it.

use std::fs::File;
use std::io::{self, Read, Write};

use hissho_job::Job;

use crate::directory::{Directory, Frame};
use crate::fault::Fault;
use crate::rules::{Located, Rules};
use crate::store::{Store, compress_all};
use crate::value::Value;

/// How the file begins.
pub(crate) const TITLE: &[u8] = b"# hissho own-table 1\n";
/// The file ends with the offset of its directory.
const OFFSET_BYTES: u32 = u64::BITS / 8;

/// The value of every position that play can reach.
pub struct Table {
    pub(crate) store: Store,
    pub(crate) directory: Directory,
}

impl Table {
    pub(crate) fn finish(store: Store, directory: Directory) -> Result<Self, Fault> {
        let frame = store.append(&compress_all(&[&directory], |all| all.to_bytes())?.concat())?;
        store.append(&frame.offset.to_le_bytes())?;
        Ok(Self { store, directory })
    }

    /// Reads the directory of a file that was made for a game of the same name and start.
    pub fn open(file: File, rules: &dyn Rules, job: &Job) -> Result<Self, Fault> {
        /// A number takes a byte in the directory at least, and this many once it is read.
        const GROWTH: u64 = 32;
        let length = file.metadata()?.len();
        let store = Store::new(file);
        if store.raw(Frame { offset: 0, length: TITLE.len() as u32 })? != TITLE {
            return Err(Fault::Misfit(
                "it is no table of a game of your own, or else one of a later release".to_owned(),
            ));
        }
        let end = length - u64::from(OFFSET_BYTES);
        let offset = store.raw(Frame { offset: end, length: OFFSET_BYTES })?;
        let offset = u64::from_le_bytes(offset.try_into().or(Err(Fault::Damaged))?);
        let length = end.checked_sub(offset).and_then(|length| length.try_into().ok());
        let length: u32 = length.ok_or(Fault::Damaged)?;
        let memory = job.reserve(length.into())?;
        let frame = store.raw(Frame { offset, length })?;
        let mut bytes = Vec::new();
        let mut decoder = zstd::Decoder::new(&frame[..])?.take(job.free_memory() / GROWTH + 1);
        decoder.read_to_end(&mut bytes).or(Err(Fault::Damaged))?;
        memory.grow(GROWTH * bytes.len() as u64)?;
        let directory = Directory::read(&bytes)?;
        if directory.name != rules.name() {
            return Err(Fault::Misfit(format!(
                "it was made for the game {:?}, and these rules are {:?}",
                directory.name,
                rules.name()
            )));
        }
        if directory.start != rules.start() {
            return Err(Fault::Misfit(
                "it was made for another start than these rules have".to_owned(),
            ));
        }
        Ok(Self { store, directory })
    }

    /// Writes its file.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.store.copy_to(out)
    }

    /// How many positions have each value, from the worst. Symmetric ones count apart.
    pub fn census(&self) -> impl Iterator<Item = (Value, u64)> {
        self.directory.census.iter().map(|(&value, &count)| (value, count))
    }

    /// The value that is stored, if there is one.
    fn value(&self, Located { layer, key }: Located) -> Result<Option<Value>, Fault> {
        let Some(layer) = self.directory.layers.get(&layer) else { return Ok(None) };
        let earlier = &layer.blocks[..layer.blocks.partition_point(|block| block.first <= key)];
        let Some(block) = earlier.last() else { return Ok(None) };
        let (keys, values) = self.store.reader().block(block)?;
        Ok(keys.binary_search(&key).ok().map(|place| values[place]))
    }

    /// A position's value, and the position after each move with the value of that move, best first. The
    /// first must follow from the others, which shows up most tables that were made for other rules.
    #[expect(clippy::type_complexity, reason = "a struct would only repeat the sentence above")]
    pub fn probe(
        &self,
        rules: &dyn Rules,
        position: u128,
    ) -> Result<Option<(Value, Vec<(u128, Value)>)>, Fault> {
        let Some(value) = self.value(rules.locate(position))? else { return Ok(None) };
        let misfit = || {
            Fault::Misfit(format!("the table does not fit these rules at {}", rules.show(position)))
        };
        let ending = rules.ending(position);
        let mut moves = Vec::new();
        if ending.is_none() {
            for (next, again) in rules.moves(position) {
                moves.push((
                    next,
                    self.value(rules.locate(next))?.ok_or_else(misfit)?.before_move(again),
                ));
            }
        }
        moves.sort_by_key(|&(_, value)| std::cmp::Reverse(value));
        let due =
            moves.first().map_or(Value::new(ending.unwrap_or(-1), 0), |&(_, best)| Some(best));
        if due == Some(value) { Ok(Some((value, moves))) } else { Err(misfit()) }
    }
}
