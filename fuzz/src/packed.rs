//! The table of a packed game.

use hissho::Result;
use hissho::own::packed::{self, Game, Table};

use crate::Reader;

/// Take one or two counters of four.
struct Take;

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
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, bytes)?;
        let verified = packed::verify(&Take, &file, job);
        let table = Table::open(Take, &file, job)?;
        table.stats(job)?;
        verified?;
        assert_eq!((table.summary().wins, table.summary().longest), (3, 3));
        Ok(())
    },
};
