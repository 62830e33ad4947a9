//! Reading and writing files as Hissho does: whole or not at all, with errors that name them.
//! `-` is standard input or output.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

pub use hissho_files::Destination;
use hissho_files::SafeFile;
use hissho_job::Stop;
use hissho_text as text;

use crate::error::{Error, ErrorKind, Result};
use crate::job::Job;

/// Decoding and parsing hold a few copies of a text.
const COPIES: u64 = 8;

/// Reads text in the job's encoding. Text that could not be parsed within its memory is refused.
pub fn read_text(path: &Path, job: &Job) -> Result<String> {
    read_text_within(path, job.engine.free_memory(), job)
}

/// As [`read_text`], within `memory` bytes.
pub(crate) fn read_text_within(path: &Path, memory: u64, job: &Job) -> Result<String> {
    let read = || -> Result<String> { Ok(job.encoding.decode(&read_bytes(path, memory)?)?) };
    read().map_err(|error| Error::in_file(error, path))
}

/// As [`read_text`], with full-width letters and signs made plain.
pub(crate) fn read_narrow(path: &Path, job: &Job) -> Result<String> {
    read_text(path, job).map(|text| text::to_narrow(&text))
}

pub(crate) fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if path == Path::new("-") {
        return Ok(Box::new(std::io::stdin()));
    }
    Ok(Box::new(File::open(path)?))
}

pub(crate) fn read_bytes(path: &Path, memory: u64) -> Result<Vec<u8>> {
    read_rest(&mut open(path)?, memory)
}

/// The bytes that `source` still has, unless they could not be parsed within `memory`.
pub(crate) fn read_rest(source: &mut dyn Read, memory: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let needed = COPIES * source.take(memory / COPIES + 1).read_to_end(&mut bytes)? as u64;
    if needed > memory { Err(Stop::Memory { needed, limit: memory }.into()) } else { Ok(bytes) }
}

fn unwritable(error: Error, path: &Path) -> Error {
    if error.kind() == ErrorKind::Io {
        error.within(format!("cannot write {}", path.display()))
    } else {
        error
    }
}

/// Fails now, before any work is done, if `path` could not be written later.
pub fn prepare(path: &Path) -> Result<()> {
    SafeFile::check(path).map_err(|error| unopened(&error, path))
}

/// The system's own message would name a temporary file that the user never heard of.
fn unopened(error: &std::io::Error, path: &Path) -> Error {
    let reason = match error.kind() {
        std::io::ErrorKind::NotFound => "its folder does not exist".to_owned(),
        std::io::ErrorKind::Other => error.to_string(),
        kind => kind.to_string(),
    };
    unwritable(Error::new(ErrorKind::Io, reason), path)
}

/// Writes a file, whole or not at all. A pipe, a device or a file that the shell has opened is added to.
pub fn save<E: Into<Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> std::result::Result<(), E>,
) -> Result<()> {
    let mut file = Writing::begin(path)?;
    file.add(write)?;
    file.finish()
}

/// Like [`save`], for work that writes from one of a job's threads.
pub(crate) fn save_from_job<E: Into<Error>>(
    path: &Path,
    write: impl FnOnce(&mut (dyn Write + Send)) -> std::result::Result<(), E>,
) -> Result<()> {
    let mut writing = Writing::begin(path)?;
    write(&mut writing.file).map_err(|error| unwritable(error.into(), path))?;
    writing.finish()
}

/// Like [`save`], but [replaces nothing](Writing::finish_as_new).
pub(crate) fn save_as_new<E: Into<Error>>(
    path: &Path,
    names: impl IntoIterator<Item = String>,
    write: impl FnOnce(&mut dyn Write) -> std::result::Result<(), E>,
) -> Result<PathBuf> {
    let mut file = Writing::begin(path)?;
    file.add(write)?;
    file.finish_as_new(names)
}

/// Whether writing to `path` would replace something.
pub fn would_replace(path: &Path) -> bool {
    match Destination::of(path) {
        Ok(Destination::File(file)) => file.metadata().is_ok_and(|file| file.len() > 0),
        _ => false,
    }
}

/// `best.unproved`, `best.unproved-2` and so on, for the path `best` and the ending `unproved`.
pub(crate) fn names_beside(path: &Path, ending: &str) -> impl Iterator<Item = String> {
    let first = format!("{}.{ending}", path.file_name().unwrap_or_default().to_string_lossy());
    std::iter::once(first.clone()).chain((2_u32..).map(move |number| format!("{first}-{number}")))
}

/// A file that is written a part at a time. Dropping it leaves nothing behind.
pub(crate) struct Writing<'a> {
    file: SafeFile,
    path: &'a Path,
}

impl<'a> Writing<'a> {
    pub(crate) fn begin(path: &'a Path) -> Result<Self> {
        let file = SafeFile::create(path).map_err(|error| unopened(&error, path))?;
        Ok(Self { file, path })
    }

    pub(crate) fn add<E: Into<Error>>(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> std::result::Result<(), E>,
    ) -> Result<()> {
        write(&mut self.file).map_err(|error| unwritable(error.into(), self.path))
    }

    pub(crate) fn finish(self) -> Result<()> {
        self.file.finish().map_err(|error| unwritable(error.into(), self.path))
    }

    /// Gives the file the first of `names` that is free in its folder, and returns that path.
    pub(crate) fn finish_as_new(self, names: impl IntoIterator<Item = String>) -> Result<PathBuf> {
        let Self { file, path } = self;
        let finished = file.finish_as_new(names.into_iter().map(PathBuf::from));
        let written = finished.map_err(|error| unwritable(error.into(), path))?;
        let Some(written) = written else { return Ok(path.to_owned()) };
        // The folder as the user spelled it, unless a link led elsewhere.
        Ok(match written.file_name() {
            Some(name) if !path.is_symlink() => path.with_file_name(name),
            _ => written,
        })
    }
}

/// What would be written to a file of text.
pub(crate) fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(String::from_utf8(bytes).map_err(std::io::Error::other)?)
}
