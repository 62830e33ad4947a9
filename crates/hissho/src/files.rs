//! Reading and writing files, with errors that name them.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use hissho_files::SafeFile;
use hissho_job::Stop;
use hissho_text as text;

use crate::{Error, ErrorKind, Job, Result};

/// Decoding and parsing hold a few copies of a text.
const COPIES: u64 = 8;

/// `-` is standard input. Text that could not be parsed within the job's memory is refused.
pub(crate) fn read_text(path: &Path, job: &Job) -> Result<String> {
    read_text_within(path, job.0.free_memory(), job)
}

/// The same within fewer bytes of memory.
pub(crate) fn read_text_within(path: &Path, memory: u64, job: &Job) -> Result<String> {
    let read = || -> Result<String> { Ok(job.1.decode(&read_bytes(path, memory)?)?) };
    read().map_err(|error| Error::in_file(error, path))
}

/// The same, with full-width letters and signs made plain.
pub(crate) fn read_narrow(path: &Path, job: &Job) -> Result<String> {
    read_text(path, job).map(|text| text::to_narrow(&text))
}

pub(crate) fn read_bytes(path: &Path, memory: u64) -> Result<Vec<u8>> {
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(std::io::stdin())
    } else {
        Box::new(File::open(path)?)
    };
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
pub(crate) fn prepare(path: &Path) -> Result<()> {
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

fn filled<E: Into<Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> std::result::Result<(), E>,
) -> Result<SafeFile> {
    let mut file = SafeFile::create(path).map_err(|error| unopened(&error, path))?;
    write(&mut file).map_err(|error| unwritable(error.into(), path))?;
    Ok(file)
}

/// Whole or not at all.
pub(crate) fn save<E: Into<Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> std::result::Result<(), E>,
) -> Result<()> {
    filled(path, write)?.finish().map_err(|error| unwritable(error.into(), path))
}

/// Like [`save`], but replaces nothing: the file gets the first of `names` that is free in the
/// folder of `path`. Gives the path that was written.
pub(crate) fn save_as_new<E: Into<Error>>(
    path: &Path,
    names: impl IntoIterator<Item = String>,
    write: impl FnOnce(&mut dyn Write) -> std::result::Result<(), E>,
) -> Result<PathBuf> {
    let finished = filled(path, write)?.finish_as_new(names.into_iter().map(PathBuf::from));
    let written = finished.map_err(|error| unwritable(error.into(), path))?;
    let Some(written) = written else { return Ok(path.to_owned()) };
    // The folder as the user spelled it, unless a link led elsewhere.
    Ok(match written.file_name() {
        Some(name) if !path.is_symlink() => path.with_file_name(name),
        _ => written,
    })
}

/// What would be written to a file of text.
pub(crate) fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(String::from_utf8(bytes).map_err(std::io::Error::other)?)
}
