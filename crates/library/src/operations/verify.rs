use std::fs::File;
use std::io::Read;
use std::path::Path;

use hissho_check::Statement;
use hissho_check::shogi::Part;
use serde::{Deserialize, Serialize};

use super::file_name::FileName;
use super::mastermind::{GuessingRules, GuessingSetup};
use super::operation::Operation;
use super::resuming::{self, Resuming};
use super::workspace::Workspace;
use crate::checkpoint::explained;
use crate::error::{Error, ErrorKind, Result};
use crate::files;
use crate::job::Job;
use crate::mastermind::{Objective, verify_listing};
use crate::table_check::{Method, TableCheck};
use crate::verified::Verified;
use crate::verify::{is_receipt, verify_by, verify_sample};

/// Check a table, proof or strategy with rules that no solver shares.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Verify {
    /// A file that Hissho wrote or, with a game, any strategy that has a line for each secret.
    pub file: FileName,
    /// Check only this many positions of a table, drawn at random, which never proves it right.
    pub sample: Option<u64>,
    /// Decides which positions those are.
    pub seed: u64,
    /// Check a table one position at a time, and compare every probe. This is much slower.
    pub plain: bool,
    /// Check only this part of a table, counted from 1.
    pub part: Option<u32>,
    /// How many parts the table is divided into.
    pub parts: Option<u32>,
    /// Write the part's receipt here.
    pub output: Option<FileName>,
    /// Check only that the parts with these receipts cover the table.
    pub receipts: Vec<FileName>,
    /// The checkpoint for the check of a table, or of one part.
    #[serde(flatten)]
    pub resuming: Resuming,
    /// The game that another program's strategy is for.
    #[serde(flatten)]
    pub game: GuessingSetup,
    /// What that strategy must keep to.
    #[serde(flatten)]
    pub rules: GuessingRules,
}

/// What a sound file establishes.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Verification {
    /// Always true, as a file that is damaged or wrong gives an error.
    pub valid: bool,
    /// The claim, for a person.
    pub claim: String,
    /// The claim, for a program.
    pub statement: Statement,
    /// What the claim still rests on that was not checked.
    pub trusted: Vec<String>,
    /// Whether nothing in the claim rests on a solver's search.
    pub complete: bool,
    /// For a shogi variant that is not built in: the rules for which the claim holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<String>,
}

impl Operation for Verify {
    const NAME: &'static str = "verify";
    const REQUIRED: &'static [&'static str] = &["file"];
    type Answer = Verification;

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<Verification> {
        let Verified { claim, statement, trusted, complete, rules } = self.check(workspace, job)?;
        Ok(Verification { valid: true, claim, statement, trusted, complete, rules })
    }
}

impl Verify {
    fn check(&self, workspace: &mut Workspace, job: &Job) -> Result<Verified> {
        let path = workspace.path(&self.file)?;
        let part = self.checked_part()?;
        let is_listing =
            self.game != GuessingSetup::default() || self.rules != GuessingRules::default();
        let has_method = self.plain || part.is_some() || self.resuming.checkpoint.is_some();
        let has_receipts = !self.receipts.is_empty();
        if is_listing && self.sample.is_some() {
            return Err(Error::input("only a table can be sampled"));
        }
        let ways = [is_listing, self.sample.is_some(), has_receipts, has_method];
        if ways.into_iter().filter(|&is_asked| is_asked).count() > 1 {
            return Err(Error::input(
                "a game, `sample` and `receipts` go neither with each other, nor with `part`, `plain` or `checkpoint`",
            ));
        }

        if is_listing {
            let game = self.game.game(workspace, job)?;
            verify_listing(path, &game, &self.rules.options(Objective::Total), job)
        } else if let Some(count) = self.sample {
            verify_sample(path, count, self.seed, job)
        } else if has_receipts {
            self.check_receipts(path, workspace, job)
        } else if has_method {
            self.check_values(path, part, workspace, job)
        } else {
            let listener = |note: &str| workspace.note(note);
            verify_by(path, Method { listener: Some(&listener), ..Method::default() }, job)
        }
    }

    fn checked_part(&self) -> Result<Option<Part>> {
        match (self.part, self.parts) {
            (Some(part), Some(parts)) => match Part::new(part, parts) {
                None => Err(Error::input(format!(
                    "there is no part {part} of {parts}: parts are counted from 1"
                ))),
                part => Ok(part),
            },
            (None, None) if self.output.is_some() => {
                Err(Error::input("only the check of a part writes a receipt"))
            }
            (None, None) => Ok(None),
            _ => Err(Error::input("give both `part` and `parts`")),
        }
    }

    fn check_values(
        &self,
        path: &Path,
        part: Option<Part>,
        workspace: &Workspace,
        job: &Job,
    ) -> Result<Verified> {
        let output = workspace.output(self.output.as_ref())?;
        if let Some(output) = output {
            refuse_to_replace(output)?;
        }
        let table = open_table(path, job)?;
        let mut digest = String::new();
        if output.is_some() || self.resuming.checkpoint.is_some() {
            digest = table.digest(job).map_err(|error| Error::in_file(error, path))?;
        }
        let work = || {
            let part = part.map_or("all".to_owned(), |part| part.to_string());
            Ok(format!("table check\npart: {part}\nplain: {}\nsha256: {digest}", self.plain))
        };
        let open = self.resuming.open(work, workspace)?;

        let listener = |note: &str| workspace.note(note);
        let checkpoint = open.as_ref().map(|open| &open.file);
        let method = Method { plain: self.plain, part, checkpoint, listener: Some(&listener) };
        let checked = table.values(method, job);
        let checked = checked.map_err(|error| match error.kind() {
            ErrorKind::Invalid => Error::in_file(error, path),
            _ => explained(Error::in_file(error, path), open.as_ref()),
        });
        let is_stopped = checked.as_ref().is_err_and(|error| error.kind() != ErrorKind::Invalid);
        resuming::close(open, !is_stopped, workspace);

        let (verified, receipt) = checked?;
        if let Some((output, receipt)) = output.zip(receipt) {
            files::save(output, |out| receipt.write(&digest, out))?;
        }
        Ok(verified)
    }

    fn check_receipts(&self, path: &Path, workspace: &Workspace, job: &Job) -> Result<Verified> {
        let table = open_table(path, job)?;
        let digest = table.digest(job).map_err(|error| Error::in_file(error, path))?;
        let mut receipts = Vec::new();
        for name in &self.receipts {
            receipts.push(table.read_receipt(workspace.path(name)?, &digest, job)?);
        }
        table.receipts(receipts).map_err(|error| Error::in_file(error, path))
    }
}

fn open_table(path: &Path, job: &Job) -> Result<TableCheck> {
    let table = TableCheck::open(path, job).and_then(|table| {
        table.ok_or_else(|| {
            Error::input("it is no table, and only a table has parts, receipts, a checkpoint or a plain check")
        })
    });
    table.map_err(|error| Error::in_file(error, path))
}

/// A receipt replaces only a receipt: a slip of the hand must not cost a table.
fn refuse_to_replace(output: &Path) -> Result<()> {
    const TITLE_BYTES: u64 = 64;
    if !files::would_replace(output) {
        return Ok(());
    }
    let mut head = Vec::new();
    let read = File::open(output).and_then(|file| file.take(TITLE_BYTES).read_to_end(&mut head));
    if read.is_ok() && is_receipt(&head) {
        return Ok(());
    }
    Err(Error::in_file(Error::input("it exists and is no receipt, so it is left as it is"), output))
}
