//! Each reader of text and files, as a function of arbitrary bytes. It may refuse them, but may not
//! panic, hang or outgrow its memory, and what it prints must read back.

mod checkpoints;
mod files;
mod own;
mod sealed;
mod shogi;
mod typed;

use std::time::Duration;

use hissho::{Job, Limits, Result};

/// One way into Hissho.
pub struct Reader {
    /// What `fuzz/run` calls it.
    pub name: &'static str,
    /// Inputs that it accepts, from which fuzzing starts.
    pub examples: fn() -> Vec<Vec<u8>>,
    read: fn(&[u8], &Job) -> Result<()>,
}

/// Every reader.
pub static READERS: [Reader; 26] = [
    typed::EXPRESSION,
    typed::BOARD,
    typed::HEAPS,
    typed::FAMILY,
    typed::SFEN,
    typed::VARIANT,
    shogi::RECORD,
    shogi::VARIANTS_INI,
    shogi::USI,
    typed::FIELD,
    typed::PUZZLE,
    typed::CLUES,
    files::WORDS,
    files::COUNTS,
    files::ANSWERS,
    files::LOG,
    files::PROBLEMS,
    files::LISTING,
    files::FILE,
    sealed::PROOF,
    sealed::TABLE,
    sealed::RECEIPT,
    checkpoints::CHECKPOINT,
    own::TABLE,
    own::INDEXED_TABLE,
    own::PROOF,
];

impl Reader {
    /// Panics if there is none of that name.
    pub fn named(name: &str) -> &'static Self {
        READERS.iter().find(|reader| reader.name == name).expect("there is such a reader")
    }

    /// Reads `input` within limits so small that many inputs can be tried.
    pub fn read(&self, input: &[u8]) -> Result<()> {
        self.read_within(input, Duration::from_millis(50))
    }

    /// Reads `input` within the same memory, and the given time.
    pub fn read_within(&self, input: &[u8], time: Duration) -> Result<()> {
        let mut limits = Limits::default();
        limits.threads = 1.try_into().ok();
        limits.memory = Some(64 << 20);
        limits.time = Some(time);
        (self.read)(input, &Job::new(limits))
    }
}

fn texts(texts: &[&str]) -> Vec<Vec<u8>> {
    texts.iter().map(|text| text.as_bytes().to_vec()).collect()
}
