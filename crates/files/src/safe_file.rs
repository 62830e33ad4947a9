//! Files that are written whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::Destination;

/// A file that is being written. An older one stays until [`finish`](Self::finish) has put the new
/// one on disk, and dropping it before that leaves nothing behind.
pub struct SafeFile {
    out: BufWriter<Box<dyn Write + Send>>,
    /// `None` for a stream, whose bytes go straight to their destination.
    draft: Option<Draft>,
}

/// A temporary file in the folder of its target.
struct Draft {
    file: File,
    path: TempPath,
    target: PathBuf,
}

impl SafeFile {
    /// Fails now, before any work is done, if `path` could not be written later.
    pub fn check(path: &Path) -> io::Result<()> {
        match Destination::of(path)? {
            Destination::File(target) => Draft::beside(target).map(drop),
            // Opening a pipe would wait for its reader, and closing it would end the reading.
            _ => Ok(()),
        }
    }

    /// Begins to write `path`.
    pub fn create(path: &Path) -> io::Result<Self> {
        let mut draft = None;
        let out: Box<dyn Write + Send> = match Destination::of(path)? {
            Destination::StandardOutput => Box::new(io::stdout()),
            Destination::StandardError => Box::new(io::stderr()),
            Destination::Stream(path) => Box::new(File::options().append(true).open(path)?),
            Destination::File(target) => {
                Box::new(draft.insert(Draft::beside(target)?).file.try_clone()?)
            }
        };
        Ok(Self { out: BufWriter::new(out), draft })
    }

    /// Puts the file in place of any older one.
    pub fn finish(self) -> io::Result<()> {
        let Some(draft) = self.flushed()? else { return Ok(()) };
        if let Ok(older) = fs::metadata(&draft.target) {
            draft.file.set_permissions(older.permissions())?;
        }
        draft.file.sync_all()?;
        draft.path.persist(&draft.target)?;
        sync_folder_of(&draft.target)
    }

    /// Puts the file under the first of `names` that is free, in the same folder, and so replaces
    /// nothing. Gives its path, or `None` for a stream.
    pub fn finish_as_new(
        self,
        names: impl IntoIterator<Item = PathBuf>,
    ) -> io::Result<Option<PathBuf>> {
        let Some(draft) = self.flushed()? else { return Ok(None) };
        draft.file.sync_all()?;
        let mut temporary = draft.path;
        for name in names {
            let path = draft.target.with_file_name(name);
            match temporary.persist_noclobber(&path) {
                Ok(()) => return sync_folder_of(&path).map(|()| Some(path)),
                Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => {
                    temporary = taken.path;
                }
                Err(failure) => return Err(failure.error),
            }
        }
        Err(io::ErrorKind::AlreadyExists.into())
    }

    fn flushed(mut self) -> io::Result<Option<Draft>> {
        self.out.flush()?;
        Ok(self.draft)
    }
}

impl Write for SafeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl Draft {
    fn beside(target: PathBuf) -> io::Result<Self> {
        // Renaming would replace even a file that its owner has made read-only.
        if target.is_file() {
            File::options().write(true).open(&target)?;
        }
        let folder = target.parent().expect("the path of a destination is absolute");
        // Created as any other file is, so that the user's umask decides who may read it.
        let create = |path: &Path| File::create_new(path);
        let temporary = tempfile::Builder::new().prefix(".hissho-").make_in(folder, create)?;
        let (file, path) = temporary.into_parts();
        Ok(Self { file, path, target })
    }
}

/// Makes a new name last: until its folder is on disk, a power cut can take it back.
pub(crate) fn sync_folder_of(path: &Path) -> io::Result<()> {
    let path = path.canonicalize()?;
    // Windows opens no folder, and a folder may be writable without being readable.
    let Some(Ok(folder)) = path.parent().map(File::open) else { return Ok(()) };
    match folder.sync_all() {
        // Some network file systems have no such call.
        Err(error) if error.kind() == io::ErrorKind::InvalidInput => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::Unsupported => Ok(()),
        synced => synced,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn begun(path: &Path, text: &str) -> SafeFile {
        let mut file = SafeFile::create(path).unwrap();
        file.write_all(text.as_bytes()).unwrap();
        file
    }

    #[test]
    fn an_unfinished_write_keeps_the_older_file_and_leaves_nothing_behind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("proof");
        SafeFile::check(&path).unwrap();
        assert!(!path.exists());
        begun(&path, "older").finish().unwrap();
        drop(begun(&path, "newer"));
        assert_eq!(fs::read(&path).unwrap(), b"older");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_new_file_takes_the_first_free_name() {
        let folder = tempfile::tempdir().unwrap();
        let names = || ["a", "b"].map(PathBuf::from);
        let path = folder.path().join("a");
        for (text, name) in [("first", "a"), ("second", "b")] {
            let written = begun(&path, text).finish_as_new(names()).unwrap().unwrap();
            assert!(written.ends_with(name));
        }
        assert!(begun(&path, "third").finish_as_new(names()).is_err());
        assert_eq!(fs::read(&path).unwrap(), b"first");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_even_if_its_target_is_missing() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        std::os::unix::fs::symlink("target", &link).unwrap();
        for text in ["first", "second"] {
            begun(&link, text).finish().unwrap();
            assert!(link.is_symlink());
            assert_eq!(fs::read_to_string(folder.path().join("target")).unwrap(), text);
        }
        let circle = folder.path().join("circle");
        std::os::unix::fs::symlink("circle", &circle).unwrap();
        assert!(SafeFile::check(&circle).is_err());
    }

    #[test]
    fn unwritable_paths_are_refused_at_once() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["", "absent/proof", "new/"] {
            assert!(SafeFile::check(&folder.path().join(name)).is_err(), "{name}");
        }
    }
}
