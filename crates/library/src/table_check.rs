//! The ways to check a shogi table: in full, in parts, by the parts' receipts, or by a sample.

use std::path::Path;

use hissho_check::shogi::{self as checker, Counts, Ledger, Part, Receipt};
use hissho_check::{Checked, Refusal};
use hissho_files::Checkpoint;
use hissho_job::Stop;
use hissho_retrograde::TableError;
use hissho_shogi::Tablebase;
use sha2::{Digest, Sha256};

use crate::error::{Error, ErrorKind, Result};
use crate::files;
use crate::job::Job;
use crate::stated_rules::naming_variant;
use crate::untrusted::{ByKings, ByPosition};
use crate::verified::Verified;

/// How the values of a table are checked.
#[derive(Clone, Copy, Default)]
pub(crate) struct Method<'a> {
    /// Use the plain checker, which also compares every probe.
    pub(crate) plain: bool,
    pub(crate) part: Option<Part>,
    pub(crate) checkpoint: Option<&'a Checkpoint>,
    /// Is told if the plain checker has to take over from the fast one.
    pub(crate) listener: Option<&'a dyn Fn(&str)>,
}

/// An open table, with its rules and counts as the checker reads them.
pub(crate) struct TableCheck {
    table: Tablebase,
    rules: checker::Rules,
    stated: Counts,
}

impl TableCheck {
    /// `None` if the file is no table.
    pub(crate) fn open(path: &Path, job: &Job) -> Result<Option<Self>> {
        let table = match Tablebase::open(path, &job.engine) {
            Err(TableError::Foreign) => return Ok(None),
            table => table?,
        };
        let rules = checker::Rules::parse(table.stated_rules())?;
        let has_same_kinds = rules
            .letters()
            .zip(0..)
            .all(|(letter, kind)| table.rules().kind_of(letter) == Some(kind));
        if !has_same_kinds || table.rules().spelled_out() != table.stated_rules() {
            return Err(Error::new(ErrorKind::Invalid, "its rules are not spelled out in full"));
        }
        let census = table.census();
        let stated = Counts {
            decided: census.decided.clone(),
            draws: census.draws,
            perpetual_wins: census.perpetual_wins,
            perpetual_losses: census.perpetual_losses,
        };
        Ok(Some(Self { table, rules, stated }))
    }

    /// The SHA-256 of the file, as `sha256sum` prints it.
    pub(crate) fn digest(&self, job: &Job) -> Result<String> {
        let mut hasher = Sha256::new();
        self.table.read_bytes(&job.engine, |bytes| hasher.update(bytes))?;
        Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
    }

    /// Checks every value, or those of one part. A part also gives its receipt.
    pub(crate) fn values(
        &self,
        method: Method<'_>,
        job: &Job,
    ) -> Result<(Verified, Option<Receipt>)> {
        let mut ledger = Ledger::new(&self.rules, &self.stated, method.part);
        if let Some(checkpoint) = method.checkpoint {
            ledger.resume(checkpoint)?;
        }
        let filled = self.fill(&ledger, method, &job.engine);
        let saved = method.checkpoint.map_or(Ok(()), Checkpoint::save);
        // A finished check stands though its last save fails. The checkpoint keeps that failure.
        if let Err(error) = filled {
            return Err(match saved {
                Err(stop) if error.kind() != ErrorKind::Invalid => stop.into(),
                _ => error,
            });
        }
        Ok((self.named(ledger.conclusion()?)?, Receipt::of(ledger)))
    }

    fn fill(&self, ledger: &Ledger<'_>, method: Method<'_>, job: &hissho_job::Job) -> Result<()> {
        if !method.plain {
            let stop = match checker::check_fast(ledger, &ByKings { table: &self.table, job }, job)
            {
                Err(Refusal::Stop(stop)) => stop,
                result => return Ok(result?),
            };
            // Where one kind has nearly all the pieces, its layouts can outgrow the table itself.
            let is_too_large = matches!(stop, Stop::Memory { .. } | Stop::Limit(_));
            let can_save = method.checkpoint.is_none_or(Checkpoint::is_sound);
            if !is_too_large || !can_save || self.table.loaded_bytes() > job.free_memory() {
                return Err(stop.into());
            }
            if let Some(listener) = method.listener {
                listener(&format!("{stop}; going on with the plain check, which is much slower"));
            }
        }
        Ok(checker::check_plain(ledger, &ByPosition(&self.table.load(job)?), job)?)
    }

    /// Checks `count` positions that `seed` draws, and reads only the blocks that they need.
    pub(crate) fn sample(&self, count: u64, seed: u64, job: &Job) -> Result<Verified> {
        let lookup = self.table.on_demand();
        let table = ByPosition(&lookup);
        self.named(checker::check_sample(&self.rules, [count, seed], &table, &job.engine)?)
    }

    /// Reads a receipt, which must be for this table. Its SHA-256 is `digest`.
    pub(crate) fn read_receipt(&self, path: &Path, digest: &str, job: &Job) -> Result<Receipt> {
        let text = files::read_narrow(path, job)?;
        Receipt::parse(&text, digest, &self.rules).map_err(|error| Error::in_file(error, path))
    }

    /// Tests that the parts that `receipts` are for cover the table.
    pub(crate) fn receipts(&self, receipts: Vec<Receipt>) -> Result<Verified> {
        self.named(checker::check_receipts(&self.rules, &self.stated, receipts)?)
    }

    fn named(&self, checked: Checked) -> Result<Verified> {
        naming_variant(checked.into(), self.table.stated_rules(), "table")
    }
}
