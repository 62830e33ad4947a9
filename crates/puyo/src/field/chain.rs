//! A chain, round by round.

use hissho_job::{Job, Stop};
use hissho_text::Fault;
use serde::Serialize;

use super::packed::Packed;
use super::plain::{Field, NUISANCE, joined};
use super::url;

/// The steps of one chain show their fields until they have shown this many cells.
const MOST_CELLS_SHOWN: usize = 1 << 20;

/// How a field settled.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Chain {
    /// The number of rounds in which something vanished. Where a URL goes on to place pairs, this is
    /// the longest of their chains.
    pub chain: u64,
    /// The field at the end.
    pub settled: String,
    /// The points of Puyo Puyo Tsu for two players, without the bonus for an empty field.
    pub score: u64,
    /// Whether it is the real game's field, whose 13th row is hidden.
    pub real: bool,
    /// Every round.
    pub steps: Vec<Step>,
    /// What a URL has that was not played, such as a pair without a place, or a puzzle's goal.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// One round of a chain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "Round"))]
#[non_exhaustive]
pub struct Step {
    /// Its place in its chain, from 1.
    pub round: u64,
    /// The field before it. What vanishes is in lower case, or `+` if it is nuisance. A chain on a
    /// huge field shows only its first rounds.
    pub field: Option<String>,
    /// The coloured puyos that vanish.
    pub cleared: u64,
    /// The points for this round.
    pub score: u64,
}

/// Lets a typed field settle, or the field of a URL and then all that the URL drops on it.
pub fn simulate(typed: &str, is_real: bool, job: &Job) -> Result<Chain, Fault> {
    let Some(record) = url::read(typed)? else {
        return Ok(Field::parse(typed, is_real)?.settle(job)?);
    };
    let mut field = record.field.clone();
    let mut chain = Chain { notes: record.notes(), ..Chain::default() };
    field.extend_chain(&mut chain, job)?;
    for landings in record.turns() {
        field.land(landings);
        field.extend_chain(&mut chain, job)?;
    }
    Ok(chain)
}

impl Field {
    /// Lets groups vanish until none is left.
    pub(crate) fn settle(&mut self, job: &Job) -> Result<Chain, Stop> {
        let mut chain = Chain::default();
        self.extend_chain(&mut chain, job)?;
        Ok(chain)
    }

    /// Whether something would vanish.
    pub(crate) fn has_group(&self) -> bool {
        match Packed::new(self) {
            Some(packed) => packed.has_group(),
            None => self.vanishing().is_some(),
        }
    }

    /// Settles the field, and adds its rounds to `chain`.
    fn extend_chain(&mut self, chain: &mut Chain, job: &Job) -> Result<(), Stop> {
        let area = self.columns.len() * self.height();
        for round in 1.. {
            job.check()?;
            let vanishing = match Packed::new(self) {
                Some(packed) => packed.vanishing(),
                None => self.vanishing(),
            };
            let Some((cleared, places)) = vanishing else { break };
            let is_shown = (chain.steps.len() + 1) * area <= MOST_CELLS_SHOWN;
            let field = is_shown.then(|| self.with_marks(&places));
            let score = cleared.score(round);
            chain.steps.push(Step { round, field, cleared: cleared.puyos, score });
            chain.chain = chain.chain.max(round);
            chain.score += score;
            self.remove(&places);
        }
        chain.settled = self.to_string();
        chain.real = self.is_real;
        Ok(())
    }

    /// The field as text, with the puyos at `places` in lower case, or as `+` if they are nuisance.
    fn with_marks(&self, places: &[(usize, usize)]) -> String {
        let mut rows = self.rows();
        let top_row = self.height() - 1;
        for &(x, y) in places {
            let cell = &mut rows[top_row - y][x];
            *cell = if self.columns[x][y] == NUISANCE { '+' } else { cell.to_ascii_lowercase() };
        }
        joined(&rows)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_settle_and_score() {
        let tower = |top: &str| format!("{top}|{}", ["G.....|Y....."; 4].join("|"));
        let hidden = tower("R.....|R.....|R.....|R.....|B.....");
        let cases = [
            ("a.a|...|a.a", false, 0, 0, "A.A|A.A"),
            ("AAAA", false, 1, 40, "...."),
            ("AAAAA", false, 1, 100, "....."),
            ("AABB|AABB", false, 1, 240, "...."),
            ("B...|AB..|AB..|AAB.", false, 2, 360, "...."),
            ("E|E|E|D|D|D|C|C|C|B|B|B|A|A|A|A|B|C|D|E|Z", false, 5, 4840, "Z"),
            ("####..|RRRR#O", true, 1, 40, ".....#"),
            ("####..", true, 0, 0, "####.."),
            (&hidden, true, 0, 0, &hidden),
            (&hidden, false, 1, 40, &tower("B.....")),
        ];
        for (start, is_real, length, score, settled) in cases {
            let chain = simulate(start, is_real, &Job::default()).unwrap();
            assert_eq!(
                (chain.chain, chain.score, chain.settled.as_str()),
                (length, score, settled),
                "{start}"
            );
        }
    }

    #[test]
    fn a_step_marks_what_vanishes() {
        let chain = simulate("G#....|RRRR.#", true, &Job::default()).unwrap();
        assert_eq!(chain.steps[0].field.as_deref(), Some("G+....|rrrr.#"));
    }
}
