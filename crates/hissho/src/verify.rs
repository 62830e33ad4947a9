use std::path::Path;

use hissho_check::shogi::{self as plain, Counts, Value};
use hissho_check::{Checked, Refusal, check_text};
use hissho_job::text;
use hissho_retrograde::{Outcome, TableError};
use hissho_shogi::{Piece, Position, Side, Tablebase};
use serde::Serialize;

use crate::{Error, ErrorKind, Job, Result, files};

/// What a sound file establishes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verified {
    /// The claim, for a person.
    pub claim: String,
    /// What the claim still rests on that was not checked; empty if nothing.
    pub trusted: Vec<String>,
}

/// Checks a table, proof or strategy in full, with rules that no solver shares.
///
/// # Errors
///
/// [`ErrorKind::Invalid`] if the file is damaged or wrong, and [`ErrorKind::Input`] if it is of no
/// known kind.
pub fn verify(path: impl AsRef<Path>, job: &Job) -> Result<Verified> {
    let path = path.as_ref();
    let Checked { claim, trusted } =
        check(path, &job.0).map_err(|error| Error::in_file(error, path))?;
    Ok(Verified { claim, trusted })
}

fn check(path: &Path, job: &hissho_job::Job) -> Result<Checked> {
    // Looking for a table's title would use up the start of a pipe.
    match path.is_file().then(|| Tablebase::open(path, job)) {
        None | Some(Err(TableError::Foreign)) => {}
        Some(table) => return check_table(&table?, job),
    }
    let bytes = files::read_bytes(path, job.free_memory())?;
    let text = text::decode(&bytes).map_err(|_| match &bytes {
        bytes if bytes.starts_with(b"# hissho table ") => {
            Error::new(ErrorKind::Input, "a table must be a file, not a stream")
        }
        bytes if bytes.starts_with(b"# hissho ") => {
            Error::new(ErrorKind::Invalid, "it is damaged: it is no longer text")
        }
        _ => Error::new(ErrorKind::Input, hissho_job::DocumentError::Foreign),
    })?;
    Ok(check_text(&text::to_narrow(&text), job)?)
}

/// Nothing here is trusted: a slip in translating positions could only make a sound table fail.
fn check_table(table: &Tablebase, job: &hissho_job::Job) -> Result<Checked> {
    let rules = plain::Rules::parse(table.stated_rules())?;
    let kinds: Option<Vec<u8>> =
        rules.letters().map(|letter| table.rules().kind_of(letter)).collect();
    let kinds = kinds.filter(|_| table.rules().spelled_out() == table.stated_rules());
    let kinds = kinds
        .ok_or_else(|| Error::new(ErrorKind::Invalid, "its rules are not spelled out in full"))?;
    let _memory = table.load(job)?;
    let side = |movers: bool| if movers { Side::Sente } else { Side::Gote };
    let look_up = |seen: &plain::Position| {
        let mut position = Position::empty(Side::Sente);
        for (square, piece) in (0..).zip(&seen.board[..rules.squares()]) {
            if let Some(plain::Piece { kind, promoted, movers }) = *piece {
                position.put(
                    square,
                    Piece { side: side(movers), kind: kinds[usize::from(kind)], promoted },
                );
            }
        }
        for (hand, movers) in seen.hands.iter().zip([true, false]) {
            for (&kind, &count) in kinds.iter().zip(hand) {
                (0..count).for_each(|_| position.give(side(movers), kind));
            }
        }
        Ok(match table.outcome(&position).map_err(|error| Refusal::Wrong(error.to_string()))? {
            Outcome::Win(plies) => Value::Win(plies),
            Outcome::Loss(plies) => Value::Loss(plies),
            Outcome::Draw => Value::Draw,
        })
    };
    let stated = Counts { decided: table.census().decided.clone(), draws: table.census().draws };
    Ok(plain::check(&rules, &stated, look_up, job)?)
}
