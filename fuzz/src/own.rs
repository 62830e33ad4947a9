//! The tables and proofs of a user's own game.

use hissho::Result;
use hissho::own::packed::{self, Game, Table};
use hissho::own::{self, Indexed};

use crate::Reader;
use crate::files::{file, written};
use crate::sealed::{table_contents, table_of, with_checksum, without_checksum};

/// Take one or two counters of four.
pub(crate) struct Take;

impl Game for Take {
    type Position = u64;

    fn name(&self) -> String {
        "t".to_owned()
    }

    fn start(&self) -> u64 {
        4
    }

    fn moves(&self, heap: u64, visit: impl FnMut(u64)) {
        (heap.saturating_sub(2)..heap).for_each(visit);
    }
}

/// The same game as [`Take`], with an index.
struct IndexedTake;

impl own::Game for IndexedTake {
    type Position = u64;

    fn start(&self) -> u64 {
        4
    }

    fn moves(&self, &heap: &u64) -> impl IntoIterator<Item = u64> {
        heap.saturating_sub(2)..heap
    }
}

impl Indexed for IndexedTake {
    fn name(&self) -> String {
        "t".to_owned()
    }

    fn indexes(&self) -> u64 {
        5
    }

    fn index(&self, &heap: &u64) -> u64 {
        heap
    }

    fn position(&self, index: u64) -> Option<u64> {
        Some(index)
    }
}

/// The [contents](table_contents) of the table of a game with an index.
pub(crate) const INDEXED_TABLE: Reader = Reader {
    name: "indexed-table",
    examples: || {
        let table = written(|path, job| own::solve_indexed(&IndexedTake, path, job).map(drop));
        vec![table_contents(table)]
    },
    read: |input, job| {
        let file = file(&table_of(input)?)?;
        let table = own::Table::open(IndexedTake, &file)?;
        let _may_be_refused = table.outcome(&4);
        assert_eq!(table.verify(job)?.start, own::Outcome::Win(3));
        Ok(())
    },
};

/// The proof of a search, without its last line.
pub(crate) const PROOF: Reader = Reader {
    name: "own-proof",
    examples: || {
        let proof = written(|path, job| packed::search(&Take, 4, true, job)?.save(path));
        vec![without_checksum(proof)]
    },
    read: |input, job| packed::verify(&Take, file(&with_checksum(input))?, job).map(drop),
};

const TITLE: &[u8] = b"# hissho own-table 1\n";
/// Each of the first two frames has so many bytes, so that the directory can name them.
const FRAME: u8 = 100;
const BETWEEN: u8 = 0xff;

/// A frame with a correct checksum, and after it one that readers skip.
fn padded_frame(content: &[u8]) -> Vec<u8> {
    const SKIPPABLE: [u8; 4] = [0x50, 0x2a, 0x4d, 0x18];
    let mut frame = zstd::bulk::compress(&content[..content.len().min(64)], 1).unwrap();
    let padding = usize::from(FRAME) - frame.len() - 8;
    frame.extend(SKIPPABLE);
    frame.extend((padding as u32).to_le_bytes());
    frame.resize(FRAME.into(), 0);
    frame
}

/// The gaps of a block, its values and the directory, set apart by [`BETWEEN`].
pub(crate) const TABLE: Reader = Reader {
    name: "own-table",
    examples: || {
        let gaps = [1, 1, 1, 1, BETWEEN];
        let values = [1, 0, 2, 1, 2, 1, 1, 2, 2, 3, BETWEEN];
        let name_and_start = [1, b't', 4];
        let census = [4, 1, 0, 1, 1, 2, 1, 2, 1, 2, 2, 3, 1];
        let first = TITLE.len() as u8;
        let layers = [1, 0, 1, 0, 1, 0, 5, first, FRAME, first + FRAME, FRAME];
        vec![[&gaps[..], &values, &name_and_start, &census, &layers].concat()]
    },
    read: |input, job| -> Result<()> {
        let mut parts = input.splitn(3, |&byte| byte == BETWEEN);
        let mut next = || parts.next().unwrap_or_default();
        let mut bytes = [TITLE, &padded_frame(next()), &padded_frame(next())].concat();
        let offset = bytes.len() as u64;
        bytes.extend(zstd::bulk::compress(next(), 1)?);
        bytes.extend(offset.to_le_bytes());
        let file = file(&bytes)?;
        let verified = packed::verify(&Take, &file, job);
        let table = Table::open(Take, &file, job)?;
        table.stats(job)?;
        verified?;
        assert_eq!((table.summary().wins, table.summary().longest), (3, 3));
        Ok(())
    },
};
