use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// A file that is written whole or not at all: an older one stays until the new one is on disk.
#[derive(Debug)]
pub struct SafeFile {
    path: PathBuf,
}

impl SafeFile {
    /// Fails now, before any work is done, if `path` cannot be written.
    pub fn prepare(path: &Path) -> io::Result<Self> {
        // Writing through a link replaces its target and keeps the link.
        let file = Self { path: fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()) };
        let names_a_folder = path.as_os_str().to_string_lossy().ends_with(std::path::is_separator);
        if names_a_folder || path.file_name().is_none() || file.path.is_dir() {
            return Err(io::Error::new(io::ErrorKind::IsADirectory, "it names a folder"));
        }
        if file.path.is_file() {
            File::options().write(true).open(&file.path)?;
        }
        if !file.is_device() {
            file.temporary()?;
        }
        Ok(file)
    }

    /// Runs `write` on a temporary file, and puts that in place if all went well.
    pub fn write<E: From<io::Error>>(
        &self,
        write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
    ) -> Result<(), E> {
        let fill = |file: &File| -> Result<(), E> {
            let mut buffered = BufWriter::new(file);
            write(&mut buffered)?;
            Ok(buffered.flush()?)
        };
        if self.is_device() {
            return fill(&File::options().write(true).open(&self.path)?);
        }
        let temporary = self.temporary()?;
        fill(temporary.as_file())?;
        if let Ok(older) = fs::metadata(&self.path) {
            temporary.as_file().set_permissions(older.permissions())?;
        }
        temporary.as_file().sync_all()?;
        temporary.persist(&self.path).map_err(|failure| failure.error)?;
        Ok(())
    }

    /// A device or a pipe must be written to, never replaced.
    fn is_device(&self) -> bool {
        self.path.exists() && !self.path.is_file()
    }

    fn temporary(&self) -> io::Result<tempfile::NamedTempFile> {
        let folder = self.path.parent().filter(|folder| !folder.as_os_str().is_empty());
        // Created as any other file is, so that the user's umask decides who may read it.
        let create = |path: &Path| File::create_new(path);
        tempfile::Builder::new()
            .prefix(".hissho-")
            .make_in(folder.unwrap_or(Path::new(".")), create)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_keeps_the_older_file_and_leaves_nothing_behind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("proof");
        let file = SafeFile::prepare(&path).unwrap();
        assert!(!path.exists());
        file.write(|out| out.write_all(b"older")).unwrap();
        let failed = file.write(|out| out.write_all(b"new").and(Err(io::Error::other("full"))));
        assert!(failed.is_err());
        assert_eq!(fs::read(&path).unwrap(), b"older");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn unwritable_paths_are_refused_at_once() {
        let folder = tempfile::tempdir().unwrap();
        for path in [
            folder.path().to_owned(),
            folder.path().join("absent/proof"),
            folder.path().join("new/"),
        ] {
            assert!(SafeFile::prepare(&path).is_err(), "{path:?}");
        }
    }
}
