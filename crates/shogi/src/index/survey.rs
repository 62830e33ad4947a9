//! One pass over a table, which counts its entries and finds its remarkable positions.

use hissho_job::Job;
use hissho_retrograde::{Census, Game, Lanes, LoadedTable, Outcome, TableError};
use rayon::prelude::*;

use super::Index;
use crate::position::Position;

const EXAMPLES: usize = 5;
const CHUNK_GROUPS: u64 = 1 << 12;

/// How many positions are of some kind, and the first few of them in the table.
type Finding = (u64, Vec<Position>);

/// Positions are counted as in a census; the examples are the first in the table.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// The positions whose win takes longest.
    pub longest_wins: Finding,
    /// The positions that the player to move loses, whoever that is.
    pub full_zugzwangs: Finding,
    /// The positions that the player to move loses, and that are drawn with the other to move.
    pub half_zugzwangs: Finding,
}

impl Survey {
    /// Fails unless the entries add up to the `stated` counts.
    pub(crate) fn of<S: Lanes>(
        index: &Index<S>,
        table: &LoadedTable,
        stated: &Census,
        job: &Job,
    ) -> Result<Self, TableError> {
        let longest_win = (0..stated.decided.len()).rfind(|plies| plies % 2 == 1);
        let surveyor = Surveyor {
            index,
            table,
            longest_win: longest_win.map(|plies| Outcome::Win(plies as u32)),
        };
        let nothing = || Found {
            survey: Self::default(),
            census: Census { decided: vec![0; stated.decided.len()], ..Census::default() },
        };
        let survey_chunk = |chunk: u64| -> Result<Found, TableError> {
            let mut found = nothing();
            let first = chunk * CHUNK_GROUPS;
            for group in first..index.groups().min(first + CHUNK_GROUPS) {
                surveyor.survey_group(group, &mut found)?;
            }
            job.advance(1)?;
            Ok(found)
        };

        let chunks = index.groups().div_ceil(CHUNK_GROUPS);
        job.stage("looking at positions", Some(chunks));
        let found = job.run(|| {
            let parts = (0..chunks).into_par_iter().map(survey_chunk);
            parts.try_reduce(nothing, |earlier, later| Ok(earlier.followed_by(later)))
        })?;
        let overstates_longest = stated.decided.last() == Some(&0);
        if found.census != *stated || overstates_longest {
            return Err(miscounted());
        }
        Ok(found.survey)
    }
}

fn miscounted() -> TableError {
    TableError::Damaged("the counts that it states are not those of its entries".into())
}

/// What a stretch of the table holds.
struct Found {
    survey: Survey,
    census: Census,
}

impl Found {
    fn followed_by(mut self, later: Self) -> Self {
        append(&mut self.survey.longest_wins, later.survey.longest_wins);
        append(&mut self.survey.full_zugzwangs, later.survey.full_zugzwangs);
        append(&mut self.survey.half_zugzwangs, later.survey.half_zugzwangs);
        for (count, more) in self.census.decided.iter_mut().zip(later.census.decided) {
            *count += more;
        }
        self.census.draws += later.census.draws;
        self.census.perpetual_wins += later.census.perpetual_wins;
        self.census.perpetual_losses += later.census.perpetual_losses;
        self
    }
}

fn append((count, examples): &mut Finding, (later_count, later_examples): Finding) {
    *count += later_count;
    examples.extend(later_examples);
    examples.truncate(EXAMPLES);
}

struct Surveyor<'a, S> {
    index: &'a Index<S>,
    table: &'a LoadedTable,
    longest_win: Option<Outcome>,
}

/// The lanes of a group that are mutual zugzwangs.
struct Zugzwangs<S> {
    full: S,
    half: S,
}

impl<S: Lanes> Surveyor<'_, S> {
    fn survey_group(&self, group: u64, found: &mut Found) -> Result<(), TableError> {
        let counted = self.index.counted(group, self.index.positions(group));
        if counted.is_empty() {
            return Ok(());
        }
        let images = self.index.numbering.images(group);
        let mut lost = S::EMPTY;
        let mut longest_wins = S::EMPTY;
        for lane in counted.lanes() {
            let outcome = self.table.outcome(group, lane)?;
            let count = match outcome {
                Outcome::Win(Outcome::ENDLESS) => &mut found.census.perpetual_wins,
                Outcome::Loss(Outcome::ENDLESS) => &mut found.census.perpetual_losses,
                Outcome::Win(plies) | Outcome::Loss(plies) => {
                    found.census.decided.get_mut(plies as usize).ok_or_else(miscounted)?
                }
                Outcome::Draw => &mut found.census.draws,
            };
            *count += images;
            if let Outcome::Loss(_) = outcome {
                lost = lost | S::single(lane);
            } else if Some(outcome) == self.longest_win {
                longest_wins = longest_wins | S::single(lane);
            }
        }
        self.record(group, longest_wins, &mut found.survey.longest_wins);
        if !lost.is_empty() {
            let zugzwangs = self.zugzwangs(group, lost)?;
            self.record(group, zugzwangs.full, &mut found.survey.full_zugzwangs);
            self.record(group, zugzwangs.half, &mut found.survey.half_zugzwangs);
        }
        Ok(())
    }

    fn record(&self, group: u64, set: S, (count, examples): &mut Finding) {
        let numbering = &self.index.numbering;
        for lane in set.lanes() {
            *count += numbering.images(group);
            if examples.len() < EXAMPLES {
                examples.push(self.index.position(&numbering.placement(group), lane));
            }
        }
    }

    /// Looks up the `lost` lanes of a group as they would be if the player to move could pass.
    fn zugzwangs(&self, group: u64, lost: S) -> Result<Zugzwangs<S>, TableError> {
        let index = self.index;
        let mut passed = index.numbering.placement(group);
        let mut lanes = index.turn(&mut passed, lost);
        let is_mirrored = index.is_stored_mirrored(&passed);
        if is_mirrored {
            lanes = index.mirror(&mut passed, lanes);
        }
        let passed_group = index.numbering.part(passed.kings).group(&index.layouts, &passed);

        let mut full = S::EMPTY;
        let mut half = S::EMPTY;
        for lane in (lanes & index.legal_owners(&passed)).lanes() {
            match self.table.outcome(passed_group, lane)? {
                Outcome::Loss(_) => full = full | S::single(lane),
                Outcome::Draw => half = half | S::single(lane),
                Outcome::Win(_) => {}
            }
        }

        let before_passing = |mut set: S| {
            let mut placement = passed;
            if is_mirrored {
                set = index.mirror(&mut placement, set);
            }
            index.turn(&mut placement, set)
        };
        Ok(Zugzwangs { full: before_passing(full), half: before_passing(half) })
    }
}
