//! What a path to write to really names.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// Only a [`File`](Self::File) may be replaced. The others are written to where they stand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    /// `-`, or any name of the file or pipe behind standard output.
    StandardOutput,
    /// Any name of the file or pipe behind standard error.
    StandardError,
    /// A device, a pipe, or a file that the shell has opened, such as `/dev/fd/3`.
    Stream(PathBuf),
    /// A file, which need not exist, by its absolute path without links.
    File(PathBuf),
}

impl Destination {
    /// Fails if `path` names a folder, or its own folder does not exist.
    pub fn of(path: &Path) -> io::Result<Self> {
        if path == Path::new("-") || is_same_file(path, "/dev/stdout") {
            return Ok(Self::StandardOutput);
        }
        if is_same_file(path, "/dev/stderr") {
            return Ok(Self::StandardError);
        }
        let ends_in_slash = path.as_os_str().to_string_lossy().ends_with(std::path::is_separator);
        if ends_in_slash || path.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        if path.exists() && !path.is_file() {
            return Ok(Self::Stream(path.to_owned()));
        }
        follow_links(path)
    }
}

/// Follows one link at a time, as `fs::canonicalize` gives up on a link whose target is yet to be
/// made, and passes through `/dev/fd` unnoticed.
fn follow_links(path: &Path) -> io::Result<Destination> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return Err(io::ErrorKind::IsADirectory.into());
        };
        let folder = folder.canonicalize()?;
        let is_system_folder = folder.starts_with("/proc") || folder.starts_with("/dev");
        if is_system_folder && folder.ends_with("fd") {
            return Ok(Destination::Stream(path));
        }
        let entry = folder.join(name);
        match fs::read_link(&entry) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(Destination::File(entry)),
        }
    }
    Err(io::Error::other("its links form a loop"))
}

/// A terminal or `/dev/null` does not count, as nothing written there can be spoilt.
#[cfg(unix)]
fn is_same_file(path: &Path, other: &str) -> bool {
    use std::os::unix::fs::{FileTypeExt, MetadataExt};
    let (Ok(one), Ok(other)) = (fs::metadata(path), fs::metadata(other)) else {
        return false;
    };
    one.dev() == other.dev() && one.ino() == other.ino() && !one.file_type().is_char_device()
}

#[cfg(not(unix))]
fn is_same_file(_path: &Path, _other: &str) -> bool {
    false
}
