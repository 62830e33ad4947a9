//! Tests one of the thesis's adversaries against every way to play a number of pairs.

use std::collections::BTreeSet;

use hashbrown::HashMap;
use hissho_job::{Job, Reservation, Stop};
use hissho_text::Fault;
use serde::Serialize;

use super::adversaries::{Adversary, needs_third_rule, threats, wall};
use crate::adversary::{MAX_WINDOW, Policy, summarise};
use crate::field::Field;
use crate::game::{Color, Game, Pair, landings, letter, within, write_pairs};
use crate::naming::normal;

const MOST_PAIRS: usize = 200;
/// Nothing that lands can join a group that lies wholly this far below the lowest top.
const BURIED: usize = 3;

/// What came of trying every placement against every pair that an adversary's rules allow.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Trial {
    /// The first failure that was met, if any. The trial ends there.
    pub failure: Option<Failure>,
    /// The positions met, without regard to the names of colours or to cells that cannot matter.
    pub positions: u64,
    /// The longest vertical run.
    pub longest_run: u32,
    /// The most colours that could complete a row of four within reach.
    pub most_threats: u32,
    /// The walls at which the third rule was needed, from the lower column's top upwards: the
    /// falling colours are `B` and `C`, and any other is `?`.
    pub third_rule_walls: BTreeSet<String>,
}

/// A position in which an adversary has failed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "AdversaryFailure"))]
#[non_exhaustive]
pub struct Failure {
    /// It has no pair to deal. Otherwise, a group is about to vanish.
    pub out_of_colors: bool,
    /// The field.
    pub field: String,
    /// The known pairs, or `-`.
    pub queue: String,
}

struct Examiner<'a> {
    adversary: Adversary,
    game: Game,
    job: &'a Job,
    /// The most pairs that were still to place when each position was examined.
    seen: HashMap<String, usize>,
    memory: Reservation,
    trial: Trial,
}

/// Places up to `pairs` pairs in every way.
pub fn trial(adversary: Adversary, game: Game, pairs: u32, job: &Job) -> Result<Trial, Fault> {
    adversary.check(game)?;
    let pairs = within("the number of pairs", pairs, 1, MOST_PAIRS)?;
    let mut examiner = Examiner {
        adversary,
        game,
        job,
        seen: HashMap::new(),
        memory: job.empty_reservation(),
        trial: Trial::default(),
    };
    job.stage("playing", None);
    let failure = examiner.examine(&Field::empty(game.width), &[], pairs)?;
    Ok(Trial { failure, positions: examiner.seen.len() as u64, ..examiner.trial })
}

fn failure(out_of_colors: bool, field: &Field, pairs: &[Pair]) -> Option<Failure> {
    let mut queue = String::new();
    write_pairs(pairs, &mut queue);
    Some(Failure { out_of_colors, field: field.to_string(), queue })
}

/// A text that two positions share only if they have the same future under this adversary.
fn key(adversary: Adversary, field: &Field, queue: &[Pair]) -> String {
    let mut board = String::new();
    // While no run passes two, single cells of a wall matter neither to the three rules nor to
    // any group. A summary leaves them out.
    let summary = (adversary == Adversary::ThreeRules).then(|| {
        let policy = Policy { limits: vec![2, 2], thresholds: vec![4], window: MAX_WINDOW as u8 };
        summarise::<2>(&policy, &field.columns)
    });
    match summary.flatten().filter(|summary| !summary.has_hidden_runs()) {
        Some(summary) => summary.write(2, &mut board),
        None => {
            let floor =
                field.columns.iter().map(Vec::len).min().unwrap_or(0).saturating_sub(BURIED);
            for column in &field.columns {
                board.extend(column[floor..].iter().copied().map(letter).chain(['|']));
            }
        }
    }
    normal(&board, queue).0
}

impl Examiner<'_> {
    fn examine(
        &mut self,
        field: &Field,
        queue: &[Pair],
        left: usize,
    ) -> Result<Option<Failure>, Stop> {
        let key = key(self.adversary, field, queue);
        let bytes = (key.capacity() + 128) as u64;
        let most_left = self.seen.entry(key).or_insert(usize::MAX);
        match *most_left {
            usize::MAX => self.memory.grow(bytes)?,
            most if most >= left => return Ok(None),
            _ => {}
        }
        *most_left = left;
        self.job.advance(1)?;
        self.observe(field, queue);
        let mut deals = self.adversary.deals(self.game, field, queue);
        if deals.is_empty() {
            return Ok(failure(true, field, queue));
        } else if left == 0 {
            return Ok(None);
        }
        // Colours that have not appeared are all alike. They come first, as they leave the fewest.
        let appeared = field.columns.iter().flatten().chain(queue.as_flattened()).max();
        let fresh = appeared.map_or(0, |highest| highest + 1);
        deals.retain(|&[low, high]| high <= fresh || [low, high] == [fresh, fresh + 1]);
        for deal in deals.into_iter().rev() {
            let queue = [queue, &[deal]].concat();
            let failure = if queue.len() > self.game.lookahead {
                self.place(field, &queue, left)?
            } else {
                self.examine(field, &queue, left)?
            };
            if failure.is_some() {
                return Ok(failure);
            }
        }
        Ok(None)
    }

    fn place(
        &mut self,
        field: &Field,
        queue: &[Pair],
        left: usize,
    ) -> Result<Option<Failure>, Stop> {
        let mut fields = Vec::new();
        for placement in self.game.placements(queue[0]) {
            let next = fields.push_mut(field.clone());
            next.land(landings(queue[0], placement));
            if next.has_group() {
                return Ok(failure(false, next, &queue[1..]));
            }
        }
        // A failure is soonest met where the adversary has the least choice.
        if left > 1 && self.adversary != Adversary::ThreeRules {
            fields.sort_by_cached_key(|field| {
                self.adversary.deals(self.game, field, &queue[1..]).len()
            });
        }
        for field in &fields {
            if let Some(failure) = self.examine(field, &queue[1..], left - 1)? {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    fn observe(&mut self, field: &Field, queue: &[Pair]) {
        let Self { game, trial, .. } = self;
        let runs =
            field.columns.iter().flat_map(|column| column.chunk_by(|one, other| one == other));
        trial.longest_run = runs.map(|run| run.len() as u32).fold(trial.longest_run, u32::max);
        trial.most_threats = trial.most_threats.max(threats(*game, field).count_ones());
        if self.adversary == Adversary::ThreeRules && needs_third_rule(*game, field, queue) {
            let wall = wall(*game, field, 0);
            let first = wall.iter().find(|color| queue[0].contains(color));
            let name = |color: &Color| match queue[0].contains(color) {
                true => letter(if Some(color) == first { 1 } else { 2 }),
                false => '?',
            };
            trial.third_rule_walls.insert(wall.iter().map(name).collect());
        }
    }
}
