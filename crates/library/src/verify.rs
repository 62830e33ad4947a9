use std::io::Read;
use std::path::Path;

use hissho_check::shogi::{self as plain, Counts, Value};
use hissho_check::{Refusal, Statement, check_stream, check_text, is_streamed};
use hissho_retrograde::{Outcome, TableError};
use hissho_shogi::{BUILT_IN, ListedMoves, LoadedTablebase, Rules, Tablebase};
use hissho_text as text;

use crate::error::{Error, ErrorKind, Result};
use crate::files;
use crate::job::Job;
use crate::verified::Verified;

/// Enough for the title of any proof.
const HEAD_BYTES: u64 = 4096;

/// Checks a table, proof or strategy in full, with rules that no solver shares.
///
/// # Errors
///
/// [`ErrorKind::Invalid`] if the file is damaged or wrong, and [`ErrorKind::Input`] if it is of no
/// known kind.
pub fn verify(path: impl AsRef<Path>, job: &Job) -> Result<Verified> {
    let path = path.as_ref();
    check(path, job).map_err(|error| Error::in_file(error, path))
}

/// Checks the checksums of a whole table, but the values of only `count` positions that `seed` draws at
/// random. That can show a table wrong, but never right.
pub fn verify_sample(path: impl AsRef<Path>, count: u64, seed: u64, job: &Job) -> Result<Verified> {
    if count == 0 {
        return Err(Error::input("a sample has at least 1 position"));
    }
    let checked = match Tablebase::open(path.as_ref(), &job.engine) {
        Err(TableError::Foreign) => Err(Error::input("only a table can be sampled")),
        table => table
            .map_err(Error::from)
            .and_then(|table| check_table(&table, Some([count, seed]), &job.engine)),
    };
    checked.map_err(|error| Error::in_file(error, path.as_ref()))
}

fn check(path: &Path, Job { engine: job, encoding }: &Job) -> Result<Verified> {
    // Looking for a table's title would use up the start of a pipe.
    match path.is_file().then(|| Tablebase::open(path, job)) {
        None | Some(Err(TableError::Foreign)) => {}
        Some(table) => return check_table(&table?, None, job),
    }
    // The title says how the rest is to be read, and a pipe cannot be read twice.
    let mut rest = files::open(path)?;
    let mut head = Vec::new();
    rest.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    let mut source = head.as_slice().chain(rest);
    if is_streamed(&mut encoding.decoding(&mut head.as_slice())) {
        let verified = Verified::from(check_stream(&mut encoding.decoding(&mut source), job)?);
        let Statement::ShogiWin { rules, .. } = verified.statement.clone() else {
            return Ok(verified);
        };
        return naming_variant(verified, &rules, "proof");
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

/// Nothing here is trusted: a slip in translating positions could only make a sound table fail.
fn check_table(
    table: &Tablebase,
    sample: Option<[u64; 2]>,
    job: &hissho_job::Job,
) -> Result<Verified> {
    let rules = plain::Rules::parse(table.stated_rules())?;
    let has_same_kinds =
        rules.letters().zip(0..).all(|(letter, kind)| table.rules().kind_of(letter) == Some(kind));
    if !has_same_kinds || table.rules().spelled_out() != table.stated_rules() {
        return Err(Error::new(ErrorKind::Invalid, "its rules are not spelled out in full"));
    }
    let loaded = Untrusted(table.load(job)?);
    let stated = Counts { decided: table.census().decided.clone(), draws: table.census().draws };
    let verified = Verified::from(match sample {
        Some(sample) => plain::check_sample(&rules, sample, &loaded, job)?,
        None => plain::check(&rules, &stated, &loaded, job)?,
    });
    naming_variant(verified, table.stated_rules(), "table")
}

/// Adds the variant's name to a claim, or else its rules: a start says nothing of how the pieces move.
fn naming_variant(mut verified: Verified, stated: &str, file: &str) -> Result<Verified> {
    let is_same = |text| {
        Rules::parse(text)
            .is_ok_and(|rules| rules.spelled_out().split_whitespace().eq(stated.split_whitespace()))
    };
    // The checker ignores a key that it does not know, which a reader would take to apply.
    if !is_same(stated) {
        return Err(Error::new(ErrorKind::Invalid, "its rules are not spelled out in full"));
    }
    match BUILT_IN.iter().find(|(_, text)| is_same(text)) {
        Some((name, _)) => verified.claim += &format!(", which is `{name}`"),
        None => {
            verified.claim += &format!(", under the rules that the {file} states");
            verified.rules = Some(stated.to_owned());
        }
    }
    Ok(verified)
}

/// A table as the checker questions it.
struct Untrusted<'a>(LoadedTablebase<'a>);

impl plain::Table for Untrusted<'_> {
    fn stored_value(
        &self,
        pieces: &[plain::Listed],
        movers_hand: &[u8],
    ) -> std::result::Result<Value, Refusal> {
        value(self.0.stored_outcome(pieces, movers_hand))
    }

    fn probe(
        &self,
        pieces: &[plain::Listed],
        movers_hand: &[u8],
        opponents_hand: &[u8],
        plain::Moves { plain, promoting, drops }: &mut plain::Moves,
    ) -> std::result::Result<Value, Refusal> {
        let moves = ListedMoves { plain, promoting, drops };
        value(self.0.probe(pieces, movers_hand, opponents_hand, moves))
    }
}

fn value(outcome: std::result::Result<Outcome, TableError>) -> std::result::Result<Value, Refusal> {
    match outcome {
        Ok(Outcome::Win(plies)) => Ok(Value::Win(plies)),
        Ok(Outcome::Loss(plies)) => Ok(Value::Loss(plies)),
        Ok(Outcome::Draw) => Ok(Value::Draw),
        Err(error) => Err(Refusal::Wrong(error.to_string())),
    }
}
