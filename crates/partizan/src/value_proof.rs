//! Proves values. A position equals a value if the second player wins their difference, so the
//! search for a winner does the work, and is a second opinion on the evaluator.

use hissho_job::{Job, Stop};
use hissho_values::{Calculator, Player, Store, Value};

use crate::evaluator::Sign;
use crate::position::Position;
use crate::search::{Play, ProofSink, Root, Team};

/// A search for the proof that some positions have their stated values.
pub struct ValueSearch<'a> {
    /// Each position, with the negative of its value.
    differences: Vec<Root>,
    team: Team<'a>,
    job: &'a Job,
}

impl<'a> ValueSearch<'a> {
    /// `stated` has a position, and then any that follow from it.
    pub fn new(stated: &[(Position, Value)], store: &'a Store, job: &'a Job) -> Result<Self, Stop> {
        let mut calculator = Calculator::new(store, job);
        let mut differences = Vec::with_capacity(stated.len());
        for (position, value) in stated {
            let positions = vec![(position.shared(), Sign::Plus)];
            differences.push(Root { positions, value: calculator.negate(*value)? });
        }
        let team = Team::new(&differences[0], Play::Normal, None, store, job)?;
        team.prepare_for_values();
        Ok(Self { differences, team, job })
    }

    /// The index of a position that does not have its stated value, if there is one.
    pub fn refuted(&self) -> Result<Option<usize>, Stop> {
        self.job.stage("searching for the proof", None);
        for (index, difference) in self.differences.iter().enumerate() {
            for starter in Player::BOTH {
                if self.team.wins(difference, starter)? {
                    return Ok(Some(index));
                }
            }
        }
        Ok(None)
    }

    /// Gives `sink` the lines of the proof. None of the values may be [`refuted`](Self::refuted).
    pub fn prove(&self, sink: ProofSink<'_>) -> Result<(), Stop> {
        self.team.prove_values(&self.differences, sink)
    }
}
