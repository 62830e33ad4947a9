//! Counts a puzzle's solutions, depth first, and then lists the first few.
//!
//! A line ends where it meets the goal. Where the longest chain is sought, lines that cannot equal the
//! longest so far are cut, so a stored tally may be too low. That happens only below the final length, as no
//! line that reaches it is ever cut, and so the count for that length is exact.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use hissho_job::{Job, Reservation, Stop, with_simd};
use parking_lot::Mutex;
use rayon::prelude::*;

use super::goal::Goal;
use super::places::{self, PLACEMENTS, Places, members};
use super::rules::{Node, Rules};
use super::solution::Solutions;
use super::statement::Puzzle;
use super::table::{Key, Table, Tally};
use super::triggers::triggers;

/// With so many pairs left, a position's placements are shared among the threads.
const PAIRS_TO_SHARE: usize = 5;
/// With fewer pairs left, searching a position again costs about as much as looking it up.
const PAIRS_TO_STORE: usize = 2;
const PLAYS_BETWEEN_CHECKS: u64 = 1 << 14;
/// About what one pair of a listed solution takes, with its fields and its share of the URL.
const BYTES_IN_TURN: u64 = 1 << 9;

/// A search that was stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsolved {
    /// What ended it.
    pub stop: Stop,
    /// The placements of a solution that it found, or of its longest chain.
    pub best_moves: Option<String>,
    /// Where the longest chain was sought, the longest that it found.
    pub chain_at_least: Option<u32>,
}

struct Search<'a> {
    rules: Rules,
    table: Table,
    /// The best score so far, and the first line that had it.
    best_score: AtomicU8,
    best_line: Mutex<Vec<usize>>,
    listing_memory: Reservation,
    job: &'a Job,
}

impl Puzzle {
    /// Counts the solutions, and lists the first `listed` of them in the order of their placements.
    pub fn solve(&self, listed: usize, job: &Job) -> Result<Solutions, Unsolved> {
        let stopped = |stop| Unsolved { stop, best_moves: None, chain_at_least: None };
        let rules = Rules::new(self);
        let stored_turns = rules.turns.len().saturating_sub(PAIRS_TO_STORE);
        let positions = (PLACEMENTS as u64).saturating_pow(stored_turns as u32);
        let table = Table::new(positions, job).map_err(stopped)?;
        let search = Search {
            rules,
            table,
            best_score: 0.into(),
            best_line: Mutex::default(),
            listing_memory: job.empty_reservation(),
            job,
        };
        job.stage("playing placements", None);
        let solved = job.run(|| {
            let (tally, lines) = search.count_and_list(listed)?;
            Solutions::new(self, tally, &lines, job)
        });
        solved.map_err(|stop| {
            let line = search.best_line.into_inner();
            let names: Vec<String> = line.iter().copied().map(places::name).collect();
            let score = search.best_score.into_inner();
            Unsolved {
                stop,
                best_moves: (score > 0).then(|| names.join(" ")),
                chain_at_least: (self.goal == Goal::Longest).then_some(score.into()),
            }
        })
    }
}

impl Search<'_> {
    fn count_and_list(&self, listed: usize) -> Result<(Tally, Vec<Vec<usize>>), Stop> {
        let mut start = self.rules.start;
        let places = self.rules.begin_turn(&mut start);
        let mut plays = 0;
        let tally = self.tally(&start, places, &mut plays)?;
        self.job.advance(plays)?;
        let mut lines = Vec::new();
        let wanted = tally.lines.min(listed as u128) as usize;
        self.listing_memory.resize((wanted * self.rules.turns.len()) as u64 * BYTES_IN_TURN)?;
        self.list(&start, places, tally.score, wanted, &mut lines)?;
        Ok((tally, lines))
    }

    /// Adds the lines from `node` that have `score`, until there are as many as are wanted.
    fn list(
        &self,
        node: &Node,
        places: Places,
        score: u8,
        wanted: usize,
        lines: &mut Vec<Vec<usize>>,
    ) -> Result<(), Stop> {
        for placement in members(places) {
            if lines.len() >= wanted {
                break;
            }
            self.job.check()?;
            let (mut next, own_score) = self.rules.play(node, placement);
            if own_score == score {
                lines.push(next.line.placements(next.turn));
            } else if self.after(node, placement, &mut 0)?.score == score {
                let places = self.rules.begin_turn(&mut next);
                self.list(&next, places, score, wanted, lines)?;
            }
        }
        Ok(())
    }

    /// The lines from a position whose turn has begun. `plays` counts those not yet told to the job.
    fn tally(&self, node: &Node, places: Places, plays: &mut u64) -> Result<Tally, Stop> {
        let pairs_left = self.rules.turns.len() - node.turn;
        let key = (pairs_left >= PAIRS_TO_STORE).then(|| Key::of(node));
        if let Some(tally) = key.and_then(|key| self.table.get(&key)) {
            return Ok(tally);
        }
        let mut tally = Tally::default();
        if pairs_left >= PAIRS_TO_SHARE {
            let placements: Vec<usize> = members(places).collect();
            let tally_after = |placement| -> Result<Tally, Stop> {
                let mut plays = 0;
                let tally = self.after(node, placement, &mut plays)?;
                self.job.advance(plays)?;
                Ok(tally)
            };
            let parts: Vec<Tally> =
                placements.into_par_iter().map(tally_after).collect::<Result<_, _>>()?;
            for part in parts {
                tally.add(part);
            }
        } else {
            with_simd(
                #[inline(always)]
                || -> Result<(), Stop> {
                    for placement in members(places) {
                        tally.add(self.after(node, placement, plays)?);
                    }
                    Ok(())
                },
            )?;
        }
        if *plays >= PLAYS_BETWEEN_CHECKS {
            self.job.advance(std::mem::take(plays))?;
        }
        if let Some(key) = key {
            self.table.insert(key, tally);
        }
        Ok(tally)
    }

    /// The lines from `node` that begin with `placement`.
    #[inline(always)]
    fn after(&self, node: &Node, placement: usize, plays: &mut u64) -> Result<Tally, Stop> {
        let (mut next, own) = self.play(node, placement, plays);
        let pairs_left = self.rules.turns.len() - next.turn;
        if pairs_left == 0 || (own.score > 0 && self.rules.goal != Goal::Longest) {
            return Ok(own);
        }
        let places = self.rules.begin_turn(&mut next);
        if places == 0 || !self.rules.has_hope(&next, self.best_score.load(Relaxed)) {
            return Ok(own);
        }
        let later = match pairs_left {
            1 => self.last_pair(&next, places, plays),
            _ => self.tally(&next, places, plays)?,
        };
        Ok(if later.score > own.score { later } else { own })
    }

    /// The field is settled, and the goal was not met by the pair before.
    #[inline(always)]
    fn last_pair(&self, node: &Node, mut places: Places, plays: &mut u64) -> Tally {
        let turn = &self.rules.turns[node.turn];
        if !turn.is_double {
            places &= triggers(&node.field, &turn.pair);
        }
        let mut tally = Tally::default();
        for placement in members(places) {
            tally.add(self.play(node, placement, plays).1);
        }
        tally
    }

    #[inline(always)]
    fn play(&self, node: &Node, placement: usize, plays: &mut u64) -> (Node, Tally) {
        *plays += 1;
        let (next, score) = self.rules.play(node, placement);
        if score > self.best_score.load(Relaxed) {
            self.note_best(score, node, placement);
        }
        (next, Tally::of_line(score))
    }

    #[cold]
    fn note_best(&self, score: u8, node: &Node, placement: usize) {
        let mut line = self.best_line.lock();
        if self.best_score.fetch_max(score, Relaxed) < score {
            *line = node.line.placements(node.turn);
            line.push(placement);
        }
    }
}
