//! The proofs that are checked as they are read.

use std::io::Read;

use hissho_files::{DocumentStream, Title};
use hissho_job::Job;

use crate::cgt;
use crate::refusal::{Checked, Refusal, require};

/// Checks one kind of proof, and reads all of its rows.
type Checker = fn(&mut DocumentStream<'_>, &Job) -> Result<Checked, Refusal>;

/// Each kind, with a version of its format and the checker for that.
const CHECKERS: &[(&str, u32, Checker)] = &[
    ("shogi-win", 1, crate::shogi::win::check),
    ("cgt-proof", 1, cgt::check),
    ("heaps-proof", 1, crate::heaps::check),
    ("mastermind-proof", 1, crate::mastermind::proof::check),
];

/// Whether the text that begins with `head` is for [`check_stream`].
pub fn is_streamed(head: &mut (dyn Read + Send)) -> bool {
    Title::read(head).is_ok_and(|title| CHECKERS.iter().any(|&(kind, ..)| kind == title.kind))
}

/// Checks a proof without holding its text, which is in UTF-8.
pub fn check_stream(source: &mut (dyn Read + Send), job: &Job) -> Result<Checked, Refusal> {
    let mut proof = DocumentStream::open(source)?;
    job.stage("checking", None);
    let Title { kind, version } = proof.title.clone();
    let result = match CHECKERS.iter().find(|entry| entry.0 == kind && entry.1 == version) {
        Some((_, _, check)) => job.run(|| check(&mut proof, job)),
        None => Err(Refusal::unknown_format(&kind, version)),
    };
    match result {
        // No claim is given out before the checksum has matched.
        Ok(_) => {
            require!(proof.next_row()?.is_none(), "it goes on after its claim is proved");
        }
        // A file that was damaged is reported as that, and not as the fault that the damage made.
        Err(Refusal::Wrong(_) | Refusal::Unknown(_)) => {
            while proof.next_row()?.is_some() {
                job.check()?;
            }
        }
        Err(Refusal::Unreadable(_) | Refusal::Stop(_)) => {}
    }
    result
}
