//! Shares the time between the player's searches and the adversary's until one proves its case.
//! At most one side can, so the verdict does not depend on the order of work.

use std::time::{Duration, Instant};

use hissho_job::{Job, Stop};
use hissho_text::InputError;
use rayon::prelude::*;

use crate::adversary::Policy;
use crate::game::Game;
use crate::method::Method;
use crate::plan::{Course, Options, Plan, rising_clutter};
use crate::player::Restraint;
use crate::proof::Proof;
use crate::search::{Attempt, Finding};

const SLICE: Duration = Duration::from_millis(2);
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

/// A course, and the method of it that is under way.
struct Line {
    course: Course,
    method: Method,
    attempt: Box<dyn Attempt>,
    /// Its time so far, at its price.
    spent: Duration,
    /// How its last slice ended, if that needs acting on.
    end: Option<Result<Finding, Stop>>,
}

impl Line {
    fn is_policy(&self) -> bool {
        matches!(self.method, Method::Adversary(_))
    }
}

/// A search for either side's win that can be paused.
pub(crate) struct Portfolio {
    game: Game,
    lines: Vec<Line>,
    waiting: Box<dyn Iterator<Item = Course> + Send>,
    too_low: usize,
    failed_policies: Vec<Policy>,
    /// Why the last line will have ended.
    limit: Stop,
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
            lines: Vec::new(),
            waiting: adversary,
            too_low: 0,
            failed_policies: Vec::new(),
            limit: Stop::Limit("every height and policy that the search may try has failed"),
        };
        for course in player {
            portfolio.lines.extend(portfolio.begin(course, Duration::ZERO, job));
        }
        portfolio
    }

    pub(crate) fn open(&self, stop: Stop) -> Open {
        let failed_policies = self.failed_policies.iter().map(Policy::to_string).collect();
        Open { stop, too_low: self.too_low as u32, failed_policies }
    }

    fn begin(&self, mut course: Course, spent: Duration, job: &Job) -> Option<Line> {
        let method = course.methods.next()?;
        Some(Line { attempt: method.start(self.game, job)?, method, course, spent, end: None })
    }

    fn admit_policies(&mut self, job: &Job) {
        let least = self.lines.iter().map(|line| line.spent).min().unwrap_or_default();
        let running = self.lines.iter().filter(|line| line.is_policy()).count();
        for ahead in running..POLICIES_AT_ONCE {
            let Some(course) = self.waiting.next() else { return };
            let spent = least + SLICE * course.price * ahead as u32;
            self.lines.extend(self.begin(course, spent, job));
        }
    }

    /// Gives the least served line a slice of time. If it leaves threads idle, the next least
    /// served of its kind get those.
    fn serve(&mut self, job: &Job) {
        let mut lines: Vec<_> = prices(&self.lines).into_iter().zip(&mut self.lines).collect();
        lines.sort_by_key(|(_, line)| line.spent);
        let is_parallel = lines[0].1.attempt.is_parallel();
        lines.retain(|(_, line)| line.attempt.is_parallel() == is_parallel);
        lines.truncate(if is_parallel { 1 } else { job.threads() });
        lines.into_par_iter().for_each(|(price, line)| {
            let (began, states) = (Instant::now(), line.attempt.states());
            line.end = line.attempt.advance(began + SLICE).transpose();
            line.spent += began.elapsed() * price;
            let _checked_by_the_caller = job.advance((line.attempt.states() - states) as u64);
        });
    }

    /// Works for a moment, on the job's threads.
    pub(crate) fn advance(&mut self, job: &Job) -> Result<Option<Proof>, Stop> {
        job.check()?;
        self.admit_policies(job);
        if self.lines.is_empty() {
            return Err(self.limit);
        }
        self.serve(job);
        let take_end = |(index, line): (usize, &mut Line)| Some((index, line.end.take()?));
        while let Some((index, end)) = self.lines.iter_mut().enumerate().find_map(take_end) {
            match end {
                Ok(Finding::Safe) => {
                    let Line { method, attempt, .. } = self.lines.swap_remove(index);
                    self.lines.clear();
                    let rows = attempt.rows(job)?;
                    return Ok(Some(Proof::new(self.game, method, rows, self.too_low)));
                }
                Ok(Finding::Lost) => self.move_on(index, job),
                Err(limit) => self.give_up(index, limit),
            }
        }
        Ok(None)
    }

    /// For lack of memory, it is the line that least deserves what it holds that ends.
    fn give_up(&mut self, index: usize, limit: Stop) {
        let prices = prices(&self.lines);
        let burden = |&index: &usize| self.lines[index].attempt.bytes() * u64::from(prices[index]);
        let heaviest = (0..self.lines.len()).max_by_key(burden);
        self.lines
            .remove(heaviest.filter(|_| matches!(limit, Stop::Memory { .. })).unwrap_or(index));
        self.limit = limit;
    }

    fn move_on(&mut self, index: usize, job: &Job) {
        let Line { course, method, spent, .. } = self.lines.remove(index);
        let price = course.price;
        let next = self.begin(course, spent, job);
        let goes_on = next.is_some();
        self.lines.splice(index..index, next);
        match &method {
            &Method::Player { height, restraint: Restraint::None } => {
                self.too_low = height;
                job.describe(format!("searching; height {height} is too low"));
                self.lines.retain(|line| !line.course.follows_height);
                let methods = rising_clutter(self.game, height + 1);
                let tidy = Course { methods, price, follows_height: true };
                self.lines.splice(..0, self.begin(tidy, spent, job).filter(|_| goes_on));
            }
            Method::Player { .. } => {}
            Method::Adversary(policy) => {
                self.failed_policies.retain(|narrower| !narrower.has_rules_of(policy));
                self.failed_policies.push(policy.clone());
            }
        }
    }
}

/// Each policy that is still in the running makes those behind it dearer.
fn prices(lines: &[Line]) -> Vec<u32> {
    let mut policies = 0;
    let price = |line: &Line| {
        policies += u32::from(line.is_policy());
        line.course.price * policies.max(1).pow(2)
    };
    lines.iter().map(price).collect()
}
