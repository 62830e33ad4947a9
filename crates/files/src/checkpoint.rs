//! A file of records that only grows, so that a kill or a full disk cannot spoil what was saved.
//! Integers are little-endian.
//!
//! ```text
//! "# hissho checkpoint 1\n"
//! u64 length of the file as last saved, u32 CRC-32 of those eight bytes
//! for each record: u32 length, u32 CRC-32, then its bytes
//! ```
//!
//! The length is rewritten only once the records before it are on disk. What lies beyond it is an
//! unfinished save, and is dropped. The first record states the work that the file is for.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use hissho_job::Stop;

const KIND: &[u8] = b"# hissho checkpoint ";
const VERSION: &[u8] = b"1\n";
const LENGTH_AT: u64 = (KIND.len() + VERSION.len()) as u64;
const RECORDS_AT: u64 = LENGTH_AT + 12;
/// Engines know only [`Stop`]. Whoever opened the file asks it for the real [`Checkpoint::failure`].
const FAILED: Stop = Stop::Limit("the checkpoint failed");

/// Why a checkpoint cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum CheckpointError {
    /// The file is of another kind.
    #[error("it is not a Hissho checkpoint")]
    Foreign,
    /// The file has a format version that this release does not know.
    #[error("its checkpoint format is unknown to this release of Hissho; a later one may read it")]
    UnknownVersion,
    /// It was made for other rules or options, which the text names.
    #[error("the checkpoint is for other rules: {0}")]
    OtherRules(String),
    /// Another process, or another call, has it open.
    #[error("the checkpoint is in use by another process")]
    InUse,
    /// The file is cut short or altered.
    #[error("the checkpoint is damaged: {0}")]
    Damaged(&'static str),
    /// The system failed to open or read it.
    #[error("cannot use the checkpoint: {0}")]
    Io(#[from] io::Error),
    /// The system failed to write it.
    #[error("cannot save the checkpoint: {0}; what was saved before is kept")]
    Unsaved(io::Error),
}

/// An open and locked checkpoint. All records are read before any is added.
#[derive(Debug)]
pub struct Checkpoint {
    every: Duration,
    /// The end of the first record.
    progress_at: u64,
    state: Mutex<State>,
}

#[derive(Debug)]
struct State {
    file: File,
    /// The end of what is saved.
    saved: u64,
    /// Where the next record is read or written.
    next: u64,
    last_save: Instant,
    has_failed: bool,
    failure: Option<CheckpointError>,
}

fn sealed_length(length: u64) -> Vec<u8> {
    let bytes = length.to_le_bytes();
    [&bytes[..], &crc32fast::hash(&bytes).to_le_bytes()].concat()
}

fn label(record: &[u8]) -> [u8; 8] {
    (u64::from(crc32fast::hash(record)) << 32 | record.len() as u64).to_le_bytes()
}

/// The first line in which two statements of the work differ.
fn difference(stored: &str, wanted: &str) -> String {
    const SHOWN: usize = 60;
    let lines =
        |text: &str| Vec::from_iter(text.lines().map(String::from).chain(["nothing".into()]));
    let pair =
        lines(stored).into_iter().zip(lines(wanted)).find(|(stored, wanted)| stored != wanted);
    let [stored, wanted] = <[String; 2]>::from(pair.unwrap_or_default()).map(|line| {
        let cut = line.floor_char_boundary(SHOWN);
        format!("{}{}", &line[..cut], if cut < line.len() { "..." } else { "" })
    });
    format!("it has `{stored}` where this run has `{wanted}`")
}

impl Checkpoint {
    /// Opens the checkpoint for this `work`, or begins one if there is no file or an empty one. It is
    /// [due](Self::is_due) after `every`. A file that is refused is left as it is.
    pub fn open(path: &Path, work: &str, every: Duration) -> Result<Self, CheckpointError> {
        if path.exists() && !path.is_file() {
            return Err(CheckpointError::Foreign);
        }
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => CheckpointError::InUse,
            TryLockError::Error(error) => error.into(),
        })?;
        let last_save = Instant::now();
        let mut state =
            State { file, saved: 0, next: 0, last_save, has_failed: false, failure: None };
        if state.file.metadata()?.len() == 0 {
            state.begin(work.as_bytes())?;
            crate::safe_file::sync_folder_of(path)?;
        }
        state.read_title()?;
        let stored = state.read()?.ok_or(CheckpointError::Damaged("it states no rules"))?;
        if stored != work.as_bytes() {
            return Err(CheckpointError::OtherRules(difference(
                &String::from_utf8_lossy(&stored),
                work,
            )));
        }
        Ok(Self { every, progress_at: state.next, state: Mutex::new(state) })
    }

    fn attempt<T>(
        &self,
        act: impl FnOnce(&mut State) -> Result<T, CheckpointError>,
    ) -> Result<T, Stop> {
        let state = &mut *self.state.lock();
        if state.has_failed {
            return Err(FAILED);
        }
        act(state).map_err(|failure| {
            if matches!(failure, CheckpointError::Unsaved(_)) {
                let _only_frees_space =
                    state.saved_length().and_then(|saved| Ok(state.file.set_len(saved)?));
            }
            state.has_failed = true;
            state.failure = Some(failure);
            FAILED
        })
    }

    /// The next saved record, if there is one.
    pub fn read(&self) -> Result<Option<Vec<u8>>, Stop> {
        self.attempt(State::read)
    }

    /// Refuses a record that makes no sense, though its checksum holds.
    pub fn malformed(&self) -> Stop {
        let refused =
            self.attempt(|_| Err::<(), _>(CheckpointError::Damaged("a record is malformed")));
        refused.err().unwrap_or(FAILED)
    }

    /// Adds a record of a few megabytes at most. It counts only after the next [`save`](Self::save).
    pub fn add(&self, record: &[u8]) -> Result<(), Stop> {
        self.attempt(|state| state.add(record).map_err(CheckpointError::Unsaved))
    }

    /// Makes the added records last.
    pub fn save(&self) -> Result<(), Stop> {
        self.attempt(|state| state.save().map_err(CheckpointError::Unsaved))
    }

    /// Whether it has saved any record beyond the statement of the work.
    pub fn has_progress(&self) -> bool {
        self.state.lock().saved > self.progress_at
    }

    /// Whether no call has failed.
    pub fn is_sound(&self) -> bool {
        !self.state.lock().has_failed
    }

    /// Whether it is time to save.
    pub fn is_due(&self) -> bool {
        self.state.lock().last_save.elapsed() >= self.every
    }

    /// Takes the reason why a call failed, if one did.
    pub fn failure(&self) -> Option<CheckpointError> {
        self.state.lock().failure.take()
    }
}

impl State {
    /// In one write, so that a kill leaves all of it or an empty file.
    fn begin(&mut self, work: &[u8]) -> io::Result<()> {
        let length = sealed_length(RECORDS_AT + 8 + work.len() as u64);
        let start = [KIND, VERSION, &length, &label(work), work].concat();
        self.file.write_all(&start).and_then(|()| self.file.sync_all()).inspect_err(|_| {
            let _stays_usable = self.file.set_len(0);
        })
    }

    fn bytes_at(&mut self, offset: u64, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.file.seek(SeekFrom::Start(offset))?;
        (&self.file).take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn saved_length(&mut self) -> Result<u64, CheckpointError> {
        let sealed = self.bytes_at(LENGTH_AT, RECORDS_AT - LENGTH_AT)?;
        let length = sealed.first_chunk().map(|&bytes| u64::from_le_bytes(bytes));
        let length = length.filter(|&length| sealed == sealed_length(length));
        length.ok_or(CheckpointError::Damaged("the checksum of its length does not match"))
    }

    fn read_title(&mut self) -> Result<(), CheckpointError> {
        match self.bytes_at(0, LENGTH_AT)?.strip_prefix(KIND) {
            None => return Err(CheckpointError::Foreign),
            Some(b"1\r") => return Err(CheckpointError::Damaged("its line ends were converted")),
            Some(version) if !VERSION.starts_with(version) => {
                return Err(CheckpointError::UnknownVersion);
            }
            Some(_) => {}
        }
        self.saved = self.saved_length()?;
        self.next = RECORDS_AT;
        if self.file.metadata()?.len() < self.saved {
            Err(CheckpointError::Damaged("it is cut short"))
        } else {
            Ok(())
        }
    }

    fn read(&mut self) -> Result<Option<Vec<u8>>, CheckpointError> {
        const MOST_BYTES: u64 = 1 << 28;
        if self.next >= self.saved {
            return Ok(None);
        }
        let stated = self.bytes_at(self.next, 8)?;
        let length = stated.first_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes));
        let record = self.bytes_at(self.next + 8, MOST_BYTES.min(length.into()))?;
        self.next += 8 + u64::from(length);
        if self.next <= self.saved && stated == label(&record) {
            Ok(Some(record))
        } else {
            Err(CheckpointError::Damaged("the checksum of a record does not match"))
        }
    }

    fn add(&mut self, record: &[u8]) -> io::Result<()> {
        assert!(self.next >= self.saved, "saved records are read first, and never overwritten");
        if self.next == self.saved {
            self.file.set_len(self.saved)?;
        }
        self.file.seek(SeekFrom::Start(self.next))?;
        self.file.write_all(&label(record))?;
        self.file.write_all(record)?;
        self.next += 8 + record.len() as u64;
        Ok(())
    }

    fn save(&mut self) -> io::Result<()> {
        if self.next > self.saved {
            self.file.sync_data()?;
            self.file.seek(SeekFrom::Start(LENGTH_AT))?;
            self.file.write_all(&sealed_length(self.next))?;
            self.file.sync_data()?;
            self.saved = self.next;
        }
        self.last_save = Instant::now();
        Ok(())
    }
}
