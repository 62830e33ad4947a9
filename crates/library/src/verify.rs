//! Tells what kind of file a table, proof or strategy is, and hands it to the checker.

use std::io::Read;
use std::path::Path;

use hissho_check::shogi::Receipt;
use hissho_check::{Statement, check_stream, check_text, is_streamed};
use hissho_text as text;

use crate::cgt::Session;
use crate::error::{Error, ErrorKind, Result};
use crate::files;
use crate::job::Job;
use crate::stated_rules::naming_variant;
use crate::table_check::{Method, TableCheck};
use crate::verified::Verified;

/// Enough for the title of any proof.
const HEAD_BYTES: u64 = 4096;

/// Checks a table, proof or strategy in full, with rules that no solver shares.
///
/// [`operations::Verify`](crate::operations::Verify) can also resume the check of a table, or divide it
/// into parts.
///
/// # Errors
///
/// [`ErrorKind::Invalid`] if the file is damaged or wrong, and [`ErrorKind::Input`] if it is of no
/// known kind.
pub fn verify(path: impl AsRef<Path>, job: &Job) -> Result<Verified> {
    verify_by(path.as_ref(), Method::default(), job)
}

/// As [`verify`], with a `method` for a table.
pub(crate) fn verify_by(path: &Path, method: Method<'_>, job: &Job) -> Result<Verified> {
    let check = || {
        // Looking for a table's title would use up the start of a pipe.
        if path.is_file()
            && let Some(table) = TableCheck::open(path, job)?
        {
            return Ok(table.values(method, job)?.0);
        }
        check_proof(path, job)
    };
    check().map_err(|error| Error::in_file(error, path))
}

/// Checks only `count` positions of a table, which `seed` draws at random, and reads only the blocks that
/// they need. That can show a table wrong, but never right.
pub fn verify_sample(path: impl AsRef<Path>, count: u64, seed: u64, job: &Job) -> Result<Verified> {
    if count == 0 {
        return Err(Error::input("a sample has at least 1 position"));
    }
    let checked = TableCheck::open(path.as_ref(), job).and_then(|table| match table {
        Some(table) => table.sample(count, seed, job),
        None => Err(Error::input("only a table can be sampled")),
    });
    checked.map_err(|error| Error::in_file(error, path.as_ref()))
}

fn check_proof(path: &Path, whole_job: &Job) -> Result<Verified> {
    let Job { engine: job, encoding } = whole_job;
    // The title says how the rest is to be read, and a pipe cannot be read twice.
    let mut rest = files::open(path)?;
    let mut head = Vec::new();
    rest.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    if is_receipt(&head) {
        return Err(Error::input(
            "a receipt is checked with its table: `verify TABLE --receipts ...`",
        ));
    }
    if head.starts_with(hissho_check::own::TABLE_TITLE) || head.starts_with(b"# hissho own-proof") {
        return Err(Error::input(hissho_check::own::NEEDS_RULES));
    }
    let mut source = head.as_slice().chain(rest);
    if is_streamed(&mut encoding.decoding(&mut head.as_slice())) {
        let verified = Verified::from(check_stream(&mut encoding.decoding(&mut source), job)?);
        return match verified.statement.clone() {
            Statement::ShogiWin { rules, .. } => naming_variant(verified, &rules, "proof"),
            Statement::CgtValue { value, .. } => Ok(naming_value(verified, &value, whole_job)),
            _ => Ok(verified),
        };
    }
    let bytes = files::read_rest(&mut source, job.free_memory())?;
    let text = encoding.decode(&bytes).map_err(|error| match &bytes {
        bytes if bytes.starts_with(b"# hissho table ") => {
            Error::input("a table must be a file, not a stream")
        }
        bytes if bytes.starts_with(b"# hissho ") => {
            Error::new(ErrorKind::Invalid, format!("it is damaged, or else {error}"))
        }
        _ => Error::input(hissho_files::DocumentError::Foreign),
    })?;
    Ok(check_text(&text::to_narrow(&text), job)?.into())
}

/// Adds the calculator's name for a value that the checker has written in plain braces, if it is shorter.
fn naming_value(mut verified: Verified, plain: &str, job: &Job) -> Verified {
    const LONGEST_NAME: usize = 200;
    let evaluation = Session::new(job).and_then(|mut session| session.eval(plain, job));
    // The claim is complete without the name, so a failure to find it is no error.
    if let Ok(evaluation) = evaluation {
        let name = evaluation.value.abridged(LONGEST_NAME);
        if name.len() < plain.len() && !name.ends_with("...") {
            verified.claim += &format!(". Hissho writes that value as {name}");
        }
    }
    verified
}

/// Whether the file that begins with `head` is the receipt for a part of a table.
pub(crate) fn is_receipt(head: &[u8]) -> bool {
    head.starts_with(format!("# hissho {} ", Receipt::KIND).as_bytes())
}
