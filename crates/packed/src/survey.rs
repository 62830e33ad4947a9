//! The longest wins and the zugzwangs of a table.

use std::collections::BTreeMap;

use hissho_job::Job;
use rayon::prelude::*;

use crate::directory::{Layer, StoredBlock};
use crate::fault::Fault;
use crate::rules::{Located, Rules, in_batch};
use crate::table::Table;
use crate::value::Value;

const EXAMPLES: usize = 5;

/// The positions of some kind.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Finding {
    /// How many there are, with symmetric ones counted apart.
    pub count: u64,
    /// The first few.
    pub examples: Vec<u128>,
}

/// What a table holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Survey {
    /// The positions whose win takes the most plies.
    pub longest_wins: Finding,
    /// The positions that the player to move loses, whoever that is.
    pub full_zugzwangs: Finding,
    /// The positions that the player to move loses, and that are drawn with the other to move.
    pub half_zugzwangs: Finding,
}

impl Finding {
    fn add(&mut self, rules: &dyn Rules, position: u128) {
        let mut images = rules.images(position);
        images.sort_unstable();
        images.dedup();
        self.count += images.len() as u64;
        if self.examples.len() < EXAMPLES {
            self.examples.push(position);
        }
    }
}

/// What one block adds to a survey.
#[derive(Default)]
struct Scanned {
    longest_wins: Vec<u128>,
    /// Each lost position that is not over, and where it is with the other player to move.
    lost: Vec<(u128, Located)>,
}

impl Table {
    /// Reads the whole table.
    pub fn survey(&self, rules: &dyn Rules, job: &Job) -> Result<Survey, Fault> {
        let wins = self.census().filter(|&(value, _)| value > Value::DRAW);
        let longest = wins.map(|(value, _)| value.plies()).max();
        let mut survey = Survey::default();
        job.stage("reading positions", Some(self.directory.stored()));
        job.run(|| {
            for layer in self.directory.layers.values() {
                self.survey_layer(layer, longest, rules, &mut survey, job)?;
            }
            Ok::<_, Fault>(())
        })?;
        Ok(survey)
    }

    fn scan(
        &self,
        block: &StoredBlock,
        longest: Option<u32>,
        rules: &dyn Rules,
    ) -> Result<Scanned, Fault> {
        let (keys, values) = self.store.reader().block(block)?;
        let mut scanned = Scanned::default();
        in_batch(rules, || {
            for (key, value) in keys.into_iter().zip(values) {
                if value > Value::DRAW && Some(value.plies()) == longest {
                    scanned.longest_wins.push(key);
                } else if value < Value::DRAW && value.plies() > 0 {
                    scanned
                        .lost
                        .extend(rules.passed(key).map(|passed| (key, rules.locate(passed))));
                }
            }
        });
        Ok(scanned)
    }

    fn survey_layer(
        &self,
        layer: &Layer,
        longest: Option<u32>,
        rules: &dyn Rules,
        survey: &mut Survey,
        job: &Job,
    ) -> Result<(), Fault> {
        let memory = job.empty_reservation();
        let scan = |block: &StoredBlock| {
            let scanned = self.scan(block, longest, rules)?;
            memory.grow(
                4 * (size_of_val(&scanned.lost[..]) + size_of_val(&scanned.longest_wins[..]))
                    as u64,
            )?;
            job.advance(block.count as u64)?;
            Ok(scanned)
        };
        let scanned: Vec<Scanned> =
            layer.blocks.par_iter().map(scan).collect::<Result<_, Fault>>()?;
        let mut lost_by_layer: BTreeMap<u32, Vec<(u128, u128)>> = BTreeMap::new();
        for Scanned { longest_wins, lost } in scanned {
            job.check()?;
            in_batch(rules, || {
                for position in longest_wins {
                    survey.longest_wins.add(rules, position);
                }
            });
            for (position, passed) in lost {
                lost_by_layer.entry(passed.layer).or_default().push((position, passed.key));
            }
        }
        for (number, lost) in lost_by_layer {
            let Some(other_layer) = self.directory.layers.get(&number) else { continue };
            let other = self.store.load::<u128>(other_layer, job)?;
            for some in lost.chunks(4096) {
                job.check()?;
                in_batch(rules, || {
                    for &(position, passed) in some {
                        let place = other.keys.binary_search(&passed).ok();
                        match place.and_then(|place| other.values.get(place)) {
                            Some(&Value::DRAW) => survey.half_zugzwangs.add(rules, position),
                            Some(&value) if value < Value::DRAW => {
                                survey.full_zugzwangs.add(rules, position)
                            }
                            _ => {}
                        }
                    }
                });
            }
        }
        Ok(())
    }
}
