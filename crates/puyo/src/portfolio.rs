//! Shares the threads between the player's search and the adversary's policies until one proves
//! its case. At most one side can, so the verdict does not depend on the order of work.

use std::time::{Duration, Instant};

use hissho_job::{Job, Stop};
use parking_lot::Mutex;

use crate::adversary::AdversaryArena;
use crate::game::{Game, MAX_COLORS, MAX_WIDTH};
use crate::player::PlayerArena;
use crate::policy::Policy;
use crate::proof::{Method, Proof};
use crate::search::{Arena, Finding, Search};
use crate::summary_key::LONGEST_KEY;

const SLICE: Duration = Duration::from_millis(2);

/// Neither side's win was proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Open {
    /// What ended the search.
    pub stop: Stop,
    /// The player cannot stay at or below this height. That says nothing of greater heights.
    pub too_low: u32,
}

/// A search of either side.
trait Attempt: Send {
    fn advance(&mut self) -> Result<Option<Finding>, Stop>;
    fn states(&self) -> usize;
    fn rows(&mut self, job: &Job) -> Result<Vec<String>, Stop>;
}

impl<A: Arena> Attempt for Search<A> {
    fn advance(&mut self) -> Result<Option<Finding>, Stop> {
        Search::advance(self, Instant::now() + SLICE)
    }

    fn states(&self) -> usize {
        Search::states(self)
    }

    fn rows(&mut self, job: &Job) -> Result<Vec<String>, Stop> {
        Search::rows(self, job)
    }
}

/// One line of attack: rising heights, or one policy with rising windows.
struct Line {
    method: Method,
    attempt: Box<dyn Attempt>,
    /// Time on this line counts this many times over, so that unlikely lines get less of it.
    price: u32,
    spent: Duration,
}

#[derive(Default)]
struct Desk {
    waiting: Vec<Line>,
    too_low: usize,
    /// The limit at which a line was last given up.
    limit: Option<Stop>,
    end: Option<Result<Proof, Stop>>,
}

/// Proves who wins. The height of a player's win is the least possible.
pub fn solve(game: Game, job: &Job) -> Result<Proof, Open> {
    let policies = Policy::candidates(game.width).into_iter().map(Method::Policy);
    let methods =
        [(Method::HeightCap(1), 1)].into_iter().chain(policies.zip((1..).map(|rank| rank * rank)));
    let line = |(method, price)| {
        Some(Line { attempt: start(game, &method, job)?, method, price, spent: Duration::ZERO })
    };
    let desk = Mutex::new(Desk { waiting: methods.filter_map(line).collect(), ..Desk::default() });

    job.stage("searching", None);
    let started = job.run(|| Ok(rayon::broadcast(|_| work(game, &desk, job))));
    let Desk { too_low, limit, end, .. } = desk.into_inner();
    let exhausted = Stop::Limit("every height and policy within the search's limits was tried");
    started
        .and(end.unwrap_or(Err(limit.unwrap_or(exhausted))))
        .map_err(|stop| Open { stop, too_low: too_low as u32 })
}

/// `None` if the method is past the limits of the search.
fn start(game: Game, method: &Method, job: &Job) -> Option<Box<dyn Attempt>> {
    fn boxed(arena: Option<impl Arena + 'static>, job: &Job) -> Option<Box<dyn Attempt>> {
        Some(Box::new(Search::new(arena?, job)))
    }
    // States are copied and compared all the time, so each search gets the smallest that fits.
    match method {
        &Method::HeightCap(height) => boxed(PlayerArena::<u32, 3>::new(game, height), job)
            .or_else(|| boxed(PlayerArena::<u64, 4>::new(game, height), job))
            .or_else(|| boxed(PlayerArena::<u64, 8>::new(game, height), job))
            .or_else(|| boxed(PlayerArena::<u64, 16>::new(game, height), job))
            .or_else(|| boxed(PlayerArena::<u128, 4>::new(game, height), job))
            .or_else(|| boxed(PlayerArena::<u128, MAX_COLORS>::new(game, height), job)),
        Method::Policy(policy) => boxed(AdversaryArena::<2, 32>::new(game, policy), job)
            .or_else(|| boxed(AdversaryArena::<4, 32>::new(game, policy), job))
            .or_else(|| boxed(AdversaryArena::<8, 32>::new(game, policy), job))
            .or_else(|| boxed(AdversaryArena::<MAX_WIDTH, LONGEST_KEY>::new(game, policy), job)),
    }
}

fn work(game: Game, desk: &Mutex<Desk>, job: &Job) {
    while let Some(mut line) = take_line(desk) {
        let (began, states) = (Instant::now(), line.attempt.states());
        let finding = line.attempt.advance();
        line.spent += began.elapsed() * line.price;
        match (job.advance((line.attempt.states() - states) as u64), finding) {
            (Err(stop), _) => drop(desk.lock().end.get_or_insert(Err(stop))),
            (_, Err(limit)) => desk.lock().limit = Some(limit),
            (_, Ok(None)) => desk.lock().waiting.push(line),
            (_, Ok(Some(Finding::Safe))) => {
                // Stops the other threads, whose work can no longer succeed or is no longer needed.
                desk.lock().waiting.clear();
                let proof =
                    line.attempt.rows(job).map(|rows| Proof { game, method: line.method, rows });
                desk.lock().end.get_or_insert(proof);
            }
            (_, Ok(Some(Finding::Lost))) => {
                match &mut line.method {
                    Method::HeightCap(height) => {
                        desk.lock().too_low = *height;
                        job.describe(format!("searching; height {height} is too low"));
                        *height += 1;
                    }
                    Method::Policy(policy) => {
                        if !policy.widen(game.lookahead) {
                            continue;
                        }
                    }
                }
                if let Some(attempt) = start(game, &line.method, job) {
                    desk.lock().waiting.push(Line { attempt, ..line });
                }
            }
        }
    }
}

fn take_line(desk: &Mutex<Desk>) -> Option<Line> {
    let mut desk = desk.lock();
    let least_served = (0..desk.waiting.len()).min_by_key(|&index| desk.waiting[index].spent);
    least_served.filter(|_| desk.end.is_none()).map(|index| desk.waiting.remove(index))
}
