//! Files that hold a position or a game, some of which fix their own encoding.

use std::path::Path;

use hissho_job::Stop;
use hissho_text::Encoding;

use crate::error::{Error, ErrorKind, Result};
use crate::files;
use crate::job::Job;

/// Enough to parse 1 MiB of text.
const RECORD_MEMORY: u64 = 8 << 20;
const TOO_LONG: Stop = Stop::Limit("a KIF, BOD or CSA file is limited to 1 MiB");

/// The text of a file that holds a position or a game, for [`Variant::position`](super::Variant::position)
/// or [`Table::review`](super::Table::review).
///
/// KIF and CSA may declare their encoding in the first line. If they do not, a `.kif` file is Shift_JIS,
/// a `.kifu` file is UTF-8, and any other is in the [encoding](Job::with_encoding) of `job`.
pub fn read_record(path: impl AsRef<Path>, job: &Job) -> Result<String> {
    let path = path.as_ref();
    read(path, job).map_err(|error| Error::in_file(error, path))
}

fn read(path: &Path, job: &Job) -> Result<String> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let bytes = if ["kif", "kifu", "bod", "csa"].contains(&extension.as_str()) {
        files::read_bytes(path, RECORD_MEMORY).map_err(|error| {
            if error.kind() == ErrorKind::Memory { TOO_LONG.into() } else { error }
        })?
    } else {
        files::read_bytes(path, job.engine.free_memory())?
    };
    let (label, reason) = match (declared_encoding(&bytes), extension.as_str()) {
        (Some(label), _) => (label, "which its first line declares"),
        (None, "kif") => {
            ("shift_jis", "as a .kif file is; if it is UTF-8, give it the ending .kifu")
        }
        (None, "kifu") => {
            ("utf-8", "as a .kifu file is; if it is Shift_JIS, give it the ending .kif")
        }
        (None, _) => return Ok(job.encoding.decode(&bytes)?),
    };
    let encoding: Encoding = label.parse()?;
    encoding
        .decode(&bytes)
        .map_err(|_| Error::input(format!("this is not text in {encoding}, {reason}")))
}

/// The label in a first line such as `#KIF version=2.0 encoding=UTF-8` or `'CSA encoding=SHIFT_JIS`.
fn declared_encoding(bytes: &[u8]) -> Option<&str> {
    let first_line = bytes.trim_ascii_start().split(|byte| b"\r\n".contains(byte)).next()?;
    let mut words = str::from_utf8(first_line).ok()?.split_whitespace();
    if !["#KIF", "'CSA"].contains(&words.next()?) {
        return None;
    }
    words.find_map(|word| word.strip_prefix("encoding="))
}
