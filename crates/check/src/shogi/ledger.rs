//! The pairs of kings that have passed, and what follows once all have.

use std::collections::BTreeMap;

use hissho_files::Checkpoint;
use hissho_job::Stop;
use hissho_text::{counted, grouped};
use parking_lot::Mutex;

use super::kings::{Kings, Part};
use super::rules::Rules;
use super::tally::Tally;
use super::value::Counts;
use crate::refusal::{Checked, Refusal, require};
use crate::statement::Statement;

/// The progress of the check of one table, or of one part of it.
pub struct Ledger<'a> {
    pub(super) rules: &'a Rules,
    /// The counts that the table states.
    pub(super) stated: &'a Counts,
    pub(super) part: Option<Part>,
    /// The pairs to be checked, in order.
    pairs: Vec<Kings>,
    pub(super) passed: Mutex<BTreeMap<Kings, Tally>>,
    checkpoint: Option<&'a Checkpoint>,
    /// How many pairs were taken from the checkpoint.
    resumed: usize,
}

impl<'a> Ledger<'a> {
    /// A ledger in which nothing has passed.
    pub fn new(rules: &'a Rules, stated: &'a Counts, part: Option<Part>) -> Self {
        let pairs = match part {
            Some(part) => part.pairs(rules),
            None => Kings::all(rules),
        };
        Self { rules, stated, part, pairs, passed: Mutex::default(), checkpoint: None, resumed: 0 }
    }

    /// Takes the pairs that `checkpoint` has as passed, and adds each later one to it.
    pub fn resume(&mut self, checkpoint: &'a Checkpoint) -> Result<(), Stop> {
        while let Some(record) = checkpoint.read()? {
            match str::from_utf8(&record).ok().and_then(Tally::parse) {
                Some((kings, tally)) if self.pairs.contains(&kings) => {
                    self.passed.get_mut().insert(kings, tally);
                }
                _ => return Err(checkpoint.malformed()),
            }
        }
        self.resumed = self.passed.get_mut().len();
        self.checkpoint = Some(checkpoint);
        Ok(())
    }

    /// The pairs that have not passed yet, in order.
    pub(super) fn remaining(&self) -> Vec<Kings> {
        let passed = self.passed.lock();
        self.pairs.iter().copied().filter(|kings| !passed.contains_key(kings)).collect()
    }

    /// Records that every position with these kings has passed.
    pub(super) fn enter(&self, kings: Kings, tally: Tally) -> Result<(), Refusal> {
        require!(
            tally.stored.decided.len() <= self.stated.decided.len(),
            "it has a longer game than it states"
        );
        if let Some(checkpoint) = self.checkpoint {
            checkpoint.add(tally.row(kings).as_bytes())?;
            if checkpoint.is_due() {
                checkpoint.save()?;
            }
        }
        self.passed.lock().insert(kings, tally);
        Ok(())
    }

    /// What has been established. Every pair must have passed.
    pub fn conclusion(&self) -> Result<Checked, Refusal> {
        require!(self.remaining().is_empty(), "some of its positions were not checked");
        let mut total = Tally::default();
        for tally in self.passed.lock().values() {
            total.add(tally);
        }
        let mut checked = match self.part {
            Some(part) => self.claim_of_part(part, &total),
            None => self.claim_of_table(&total)?,
        };
        if self.resumed > 0 {
            checked.trusted.push(format!(
                "the checkpoint's word that the positions of {} of kings had passed",
                counted(self.resumed, "pair", "pairs")
            ));
        }
        Ok(checked)
    }

    fn claim_of_table(&self, total: &Tally) -> Result<Checked, Refusal> {
        require!(
            total.stored == *self.stated,
            "the counts that it states are not those of its entries"
        );
        let start = self.rules.start.clone();
        let positions = total.stored.positions();
        let mut covered = format!("{} positions", grouped(positions));
        // No stored value rests on a probe, so a sample of those leaves nothing to be trusted.
        if total.is_sampled {
            covered += &format!(", and a sample of {},", counted(total.probes, "probe", "probes"));
        } else if total.probes > positions {
            covered += &format!(" and {}", counted(total.probes - positions, "ending", "endings"));
        }
        let mut claim = format!(
            "the result and distance of all {covered} of the variant that starts from {start}"
        );
        if self.rules.perpetual_check_loses {
            let decided = total.stored.perpetual_wins + total.stored.perpetual_losses;
            claim += &format!(", where the rule on perpetual check decides {}", grouped(decided));
        }
        let statement = Statement::ShogiTable { start, positions };
        Ok(Checked { claim, statement, trusted: Vec::new(), complete: true })
    }

    fn claim_of_part(&self, part: Part, total: &Tally) -> Checked {
        let start = self.rules.start.clone();
        let positions = total.stored.positions();
        let claim = format!(
            "part {part}, which has {}, agrees with the table's values after each move, in the variant that starts from {start}",
            counted(positions, "position", "positions")
        );
        let trusted = vec![
            "every other part: a part proves no result, not even its own".to_owned(),
            "the counts that the table states".to_owned(),
        ];
        let statement =
            Statement::ShogiPart { start, part: part.number, parts: part.count, positions };
        Checked { claim, statement, trusted, complete: false }
    }
}
