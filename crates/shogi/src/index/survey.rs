//! The remarkable positions of a table.

use hissho_job::Job;
use hissho_retrograde::{Game, Lanes, Outcome, Table, TableError};
use rayon::prelude::*;

use super::Index;
use crate::position::Position;

const EXAMPLES: usize = 5;
const CHUNK: u64 = 1 << 12;

/// Positions are counted as in a census; the examples are the first in the table.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// The positions whose win takes longest.
    pub longest_wins: (u64, Vec<Position>),
    /// Those that the player to move loses, whoever that is.
    pub full_zugzwangs: (u64, Vec<Position>),
    /// Those that the player to move loses, and that are drawn with the other to move.
    pub half_zugzwangs: (u64, Vec<Position>),
}

impl Survey {
    fn parts(&mut self) -> [&mut (u64, Vec<Position>); 3] {
        [&mut self.longest_wins, &mut self.full_zugzwangs, &mut self.half_zugzwangs]
    }

    pub(crate) fn of<S: Lanes>(
        index: &Index<S>,
        table: &Table,
        job: &Job,
    ) -> Result<Self, TableError> {
        let (groups, decided) = (index.groups(), &table.census().decided);
        let longest = (0..decided.len())
            .rfind(|plies| plies % 2 == 1)
            .map(|plies| Outcome::Win(plies as u32));
        job.stage("looking at positions", Some(groups.div_ceil(CHUNK)));
        let survey_chunk = |chunk: u64| {
            let mut survey = Self::default();
            for group in chunk * CHUNK..groups.min((chunk + 1) * CHUNK) {
                for (set, (count, examples)) in
                    index.remarkable(group, longest, table)?.into_iter().zip(survey.parts())
                {
                    let counted =
                        set.lanes().map(|lane| (lane, index.count(group, S::single(lane))));
                    for (lane, images) in counted.filter(|&(_, images)| images > 0) {
                        *count += images;
                        examples.extend(
                            (examples.len() < EXAMPLES)
                                .then(|| index.position(&index.numbering.placement(group), lane)),
                        );
                    }
                }
            }
            job.advance(1)?;
            Ok(survey)
        };
        let merge = |mut earlier: Self, mut later: Self| {
            for ((count, examples), (more, others)) in
                earlier.parts().into_iter().zip(later.parts())
            {
                *count += *more;
                examples.append(others);
                examples.truncate(EXAMPLES);
            }
            Ok(earlier)
        };
        job.run(|| {
            (0..groups.div_ceil(CHUNK))
                .into_par_iter()
                .map(survey_chunk)
                .try_reduce(Self::default, merge)
        })
    }
}

impl<S: Lanes> Index<S> {
    /// A group's lanes for each part of a survey.
    fn remarkable(
        &self,
        group: u64,
        longest: Option<Outcome>,
        table: &Table,
    ) -> Result<[S; 3], TableError> {
        let ([mut longest_wins, mut lost], mut zugzwangs) = ([S::EMPTY; 2], [S::EMPTY; 2]);
        for lane in self.positions(group).lanes() {
            match table.outcome(self, group, lane)? {
                Outcome::Loss(_) => lost = lost | S::single(lane),
                outcome if Some(outcome) == longest => {
                    longest_wins = longest_wins | S::single(lane)
                }
                _ => {}
            }
        }
        if !lost.is_empty() {
            let mut passed = self.numbering.placement(group);
            lost = self.turn(&mut passed, lost);
            let is_mirrored = self.is_stored_mirrored(&passed);
            if is_mirrored {
                lost = self.mirror(&mut passed, lost);
            }
            let other = self.numbering.part(passed.kings).group(&self.layouts, &passed);
            for lane in (lost & self.legal_owners(&passed)).lanes() {
                match table.outcome(self, other, lane)? {
                    Outcome::Loss(_) => zugzwangs[0] = zugzwangs[0] | S::single(lane),
                    Outcome::Draw => zugzwangs[1] = zugzwangs[1] | S::single(lane),
                    Outcome::Win(_) => {}
                }
            }
            zugzwangs = zugzwangs.map(|set| {
                let mut placement = passed;
                let set = if is_mirrored { self.mirror(&mut placement, set) } else { set };
                self.turn(&mut placement, set)
            });
        }
        Ok([longest_wins, zugzwangs[0], zugzwangs[1]])
    }
}
