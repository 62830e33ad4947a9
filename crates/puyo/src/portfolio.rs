//! Shares the time between the player's searches and the adversary's until one proves its case.
//! At most one side can, so the verdict does not depend on the order of work.

use std::time::{Duration, Instant};

use hissho_job::{Job, Stop};
use hissho_text::InputError;
use rayon::prelude::*;

use crate::adversary::Policy;
use crate::game::Game;
use crate::method::Method;
use crate::plan::{Options, Plan, Sequence, Sequences, rising_clutter};
use crate::player::Restraint;
use crate::proof::Proof;
use crate::search::{Attempt, Finding};

/// The threads meet after each slice, so slices grow with the time that the search has taken.
const SLICE: Duration = Duration::from_millis(2);
const LONGEST_SLICE: Duration = Duration::from_millis(32);
const SLICES_SO_FAR: u32 = 32;
const POLICIES_AT_ONCE: usize = 6;

/// Neither side's win was proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Open {
    /// What ended the search.
    pub stop: Stop,
    /// The player cannot stay at or below this height. That says nothing of greater heights.
    pub too_low: u32,
    /// The policies that the adversary cannot keep, each with the widest window tried.
    pub failed_policies: Vec<String>,
}

/// A sequence, and the method of it that is under way.
struct Runner {
    sequence: Sequence,
    method: Method,
    attempt: Box<dyn Attempt>,
    /// Its time so far, multiplied by its weight. The runner that has spent least goes next.
    spent: Duration,
    /// How its last slice ended, if that needs acting on.
    end: Option<Result<Finding, Stop>>,
}

impl Runner {
    fn is_policy(&self) -> bool {
        matches!(self.method, Method::Adversary(_))
    }
}

/// A search for either side's win that can be paused.
pub(crate) struct Portfolio {
    game: Game,
    runners: Vec<Runner>,
    /// The policies that have not been started.
    waiting: Sequences,
    /// The greatest height under which the player is shown to lose.
    too_low: usize,
    failed_policies: Vec<Policy>,
    /// What to report once no runner is left.
    limit: Stop,
    started: Instant,
}

/// Proves who wins. Unless the options say otherwise, the height of a player's win is the least.
pub fn solve(game: Game, options: &Options, job: &Job) -> Result<Result<Proof, Open>, InputError> {
    let mut portfolio = Portfolio::new(game, options.plan(game)?, job);
    job.stage("searching", None);
    let proof = job.run(|| {
        loop {
            if let Some(proof) = portfolio.advance(job)? {
                return Ok(proof);
            }
        }
    });
    Ok(proof.map_err(|stop| portfolio.open(stop)))
}

impl Portfolio {
    pub(crate) fn new(game: Game, Plan { player, adversary }: Plan, job: &Job) -> Self {
        let mut portfolio = Self {
            game,
            runners: Vec::new(),
            waiting: adversary,
            too_low: 0,
            failed_policies: Vec::new(),
            limit: Stop::Limit("every height and policy that the search may try has failed"),
            started: Instant::now(),
        };
        for sequence in player {
            portfolio.runners.extend(portfolio.begin(sequence, Duration::ZERO, job));
        }
        portfolio
    }

    pub(crate) fn open(&self, stop: Stop) -> Open {
        let failed_policies = self.failed_policies.iter().map(Policy::to_string).collect();
        Open { stop, too_low: self.too_low as u32, failed_policies }
    }

    /// Starts the next method of `sequence`, if it has one that fits the search.
    fn begin(&self, mut sequence: Sequence, spent: Duration, job: &Job) -> Option<Runner> {
        let method = sequence.methods.next()?;
        Some(Runner { attempt: method.start(self.game, job)?, method, sequence, spent, end: None })
    }

    /// Starts waiting policies until [`POLICIES_AT_ONCE`] run, each a little behind those before it.
    fn admit_policies(&mut self, job: &Job) {
        let least = self.runners.iter().map(|runner| runner.spent).min().unwrap_or_default();
        let running = self.runners.iter().filter(|runner| runner.is_policy()).count();
        for ahead in running..POLICIES_AT_ONCE {
            let Some(sequence) = self.waiting.next() else { return };
            let spent = least + SLICE * sequence.time_weight * ahead as u32;
            self.runners.extend(self.begin(sequence, spent, job));
        }
    }

    /// Gives a slice of time to the runner that has spent least. If its search has one thread, the
    /// other threads go to the next such runners.
    fn run_slice(&mut self, job: &Job) {
        let weights = time_weights(&self.runners);
        let mut chosen: Vec<(&mut Runner, u32)> = self.runners.iter_mut().zip(weights).collect();
        chosen.sort_by_key(|(runner, _)| runner.spent);
        let is_parallel = chosen[0].0.attempt.is_parallel();
        chosen.retain(|(runner, _)| runner.attempt.is_parallel() == is_parallel);
        chosen.truncate(if is_parallel { 1 } else { job.threads() });
        let slice = (self.started.elapsed() / SLICES_SO_FAR).clamp(SLICE, LONGEST_SLICE);
        chosen.into_par_iter().for_each(|(runner, weight)| {
            let began = Instant::now();
            let states_before = runner.attempt.states();
            runner.end = runner.attempt.advance(began + slice).transpose();
            runner.spent += began.elapsed() * weight;
            let _checked_by_the_caller =
                job.advance((runner.attempt.states() - states_before) as u64);
        });
    }

    /// Works for a moment, on the job's threads.
    pub(crate) fn advance(&mut self, job: &Job) -> Result<Option<Proof>, Stop> {
        job.check()?;
        self.admit_policies(job);
        if self.runners.is_empty() {
            return Err(self.limit);
        }
        self.run_slice(job);
        while let Some((index, end)) = self.take_end() {
            match end {
                Ok(Finding::Safe) => {
                    let Runner { method, attempt, .. } = self.runners.swap_remove(index);
                    // The others' memory is freed before the rows are written.
                    self.runners.clear();
                    let rows = attempt.rows(job)?;
                    return Ok(Some(Proof::new(self.game, method, rows, self.too_low)));
                }
                Ok(Finding::Lost) => self.start_next_method(index, job),
                Err(limit) => self.drop_a_runner(index, limit),
            }
        }
        Ok(None)
    }

    /// The first runner whose slice ended in a way that needs acting on.
    fn take_end(&mut self) -> Option<(usize, Result<Finding, Stop>)> {
        let index = self.runners.iter().position(|runner| runner.end.is_some())?;
        Some((index, self.runners[index].end.take()?))
    }

    /// Ends the runner at `index`, which has met a limit. If memory is what it lacks, the runner that
    /// ends is instead the one whose memory, multiplied by its weight, is greatest.
    fn drop_a_runner(&mut self, mut index: usize, limit: Stop) {
        if let Stop::Memory { .. } = limit {
            let weights = time_weights(&self.runners);
            let weighted_bytes =
                |&index: &usize| self.runners[index].attempt.bytes() * u64::from(weights[index]);
            index = (0..self.runners.len()).max_by_key(weighted_bytes).unwrap_or(index);
        }
        self.runners.remove(index);
        self.limit = limit;
    }

    /// Notes that the method of the runner at `index` has failed, and starts the next of its sequence.
    fn start_next_method(&mut self, index: usize, job: &Job) {
        let Runner { sequence, method, spent, .. } = self.runners.remove(index);
        let time_weight = sequence.time_weight;
        let next = self.begin(sequence, spent, job);
        let has_next = next.is_some();
        if let Some(next) = next {
            self.runners.insert(index, next);
        }
        match method {
            Method::Player { height, restraint: Restraint::None } => {
                self.too_low = height;
                job.describe(format!("searching; height {height} is too low"));
                // No restraint can win under a cap that is too low, so that search moves up too.
                self.runners.retain(|runner| !runner.sequence.follows_height);
                let methods = rising_clutter(self.game, height + 1);
                let by_clutter = Sequence { methods, time_weight, follows_height: true };
                if has_next && let Some(runner) = self.begin(by_clutter, spent, job) {
                    self.runners.insert(0, runner);
                }
            }
            Method::Player { .. } => {}
            Method::Adversary(policy) => {
                self.failed_policies.retain(|narrower| !narrower.has_rules_of(&policy));
                self.failed_policies.push(policy);
            }
        }
    }
}

/// The weight of each runner's time. Policies come likeliest first, so the time of the `n`th that is
/// still running counts `n²` times more.
fn time_weights(runners: &[Runner]) -> Vec<u32> {
    let mut policies = 0;
    let mut weights = Vec::new();
    for runner in runners {
        policies += u32::from(runner.is_policy());
        weights.push(runner.sequence.time_weight * policies.max(1).pow(2));
    }
    weights
}
