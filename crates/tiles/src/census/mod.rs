//! The values of all connected boards with one token, each with a smallest board.
//!
//! For each size in turn:
//!
//! 1. List the polyominoes (`shape`).
//! 2. With the token on each cell, reduce the shape to its outline, and skip it if an earlier shape
//!    had the same one (`outline`).
//! 3. Find the outline's values under all of its colourings at once (`colorings`).

mod colorings;
mod core_tables;
mod outline;
mod shape;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use hashbrown::{HashMap, HashSet};
use hissho_job::{Job, Reservation, Stop};
use hissho_values::{Combiner, Sides, Store, Value};
use parking_lot::Mutex;

use self::colorings::{BranchCache, Colorer};
use self::core_tables::Coloring;
use self::outline::{Links, Outline, Outliner, fingerprint};
pub use self::shape::{MOST_TILES, Shape};
use crate::letters::{TILES, TOKEN};

/// A value, and the first board that has it. Which that is does not depend on the threads.
pub struct Witness {
    /// The value.
    pub value: Value,
    /// The board.
    pub position: String,
    /// The number of tiles, with the one under the token.
    pub tiles: usize,
    /// The place of its shape and of its token among those of that size, in the order of the search.
    pub order: (usize, u8),
}

/// A search through boards, smallest first.
pub struct Census<'a> {
    store: &'a Store,
    job: &'a Job,
    colors: usize,
    /// The search may end as soon as this value has its witness.
    wanted: Option<Value>,
    /// It takes the outlines whose fingerprints leave the remainder `share` on division by `shares`.
    share: u64,
    shares: u64,
    sides: Sides,
    branch_cache: BranchCache,
    /// All shapes of the last size searched.
    shapes: Vec<Shape>,
    /// The values that have their witnesses.
    known: HashSet<Value>,
    memory: Reservation,
}

/// A shape, with the cells on which the token is tried.
struct Task<'a> {
    shape: &'a Shape,
    tokens: Vec<u8>,
}

/// Numbered tasks, which threads take in order.
struct Round<'a> {
    task_count: usize,
    task: &'a (dyn Fn(usize) -> Task<'a> + Sync),
    next: AtomicUsize,
    /// No task from this one on is started. It falls when the wanted value is found, or at a limit.
    end: AtomicUsize,
    /// The earliest task so far with each outline.
    outlines: Mutex<HashMap<Box<[Links]>, usize>>,
    memory: Reservation,
}

impl Round<'_> {
    /// Whether no task up to this one has had the outline yet. If a later task got there first, the
    /// outline is searched again, so that witnesses do not depend on the threads' timing.
    fn is_first_with(&self, links: &[Links], task: usize) -> Result<bool, Stop> {
        const OVERHEAD_BYTES: usize = 80;
        let mut outlines = self.outlines.lock();
        if outlines.get(links).is_some_and(|&earlier| earlier <= task) {
            return Ok(false);
        }
        self.memory.grow((OVERHEAD_BYTES + size_of_val(links)) as u64)?;
        outlines.insert(links.into(), task);
        Ok(true)
    }
}

impl<'a> Census<'a> {
    /// A search that has seen no board yet. With `wanted`, only that value is reported.
    pub fn new(green: bool, wanted: Option<Value>, store: &'a Store, job: &'a Job) -> Self {
        Self {
            store,
            job,
            colors: 2 + usize::from(green),
            wanted,
            share: 0,
            shares: 1,
            sides: Sides::new(job),
            branch_cache: BranchCache::default(),
            shapes: Vec::new(),
            known: HashSet::new(),
            memory: job.empty_reservation(),
        }
    }

    /// Takes only one of `shares` parts of the boards. Between them the parts find every value, and
    /// its witness is the smallest and earliest of theirs.
    pub fn share(self, share: u64, shares: u64) -> Self {
        Self { share, shares, ..self }
    }

    /// The values that boards of exactly `tiles` tiles add. Calls must be for rising sizes, up to
    /// [`MOST_TILES`].
    pub fn of_size(&mut self, tiles: usize) -> Result<Vec<Witness>, Stop> {
        let job = self.job;
        let mut shapes = std::mem::take(&mut self.shapes);
        if shapes.is_empty() {
            shapes.push(Shape::single());
        }
        while shapes[0].tiles() < tiles {
            job.stage(format!("listing shapes of {} tiles", shapes[0].tiles() + 1), None);
            shapes = job.run(|| shape::one_larger(&shapes, job))?;
            self.memory.grow(size_of_val(&shapes[..]) as u64)?;
        }
        job.stage(format!("shapes of {tiles} tiles"), Some(shapes.len() as u64));
        let found = self.search(shapes.len(), &|index| Task {
            shape: &shapes[index],
            tokens: (0..tiles as u8).collect(),
        });
        self.shapes = shapes;
        found
    }

    /// The values that one shape adds, with the token on any of `tokens`.
    pub fn of_shape(&mut self, shape: &Shape, tokens: &[u8]) -> Result<Vec<Witness>, Stop> {
        self.job.stage("places of the token", Some(tokens.len() as u64));
        self.search(tokens.len(), &|index| Task { shape, tokens: vec![tokens[index]] })
    }

    fn search<'t>(
        &mut self,
        task_count: usize,
        task: &'t (dyn Fn(usize) -> Task<'t> + Sync),
    ) -> Result<Vec<Witness>, Stop> {
        let round = Round {
            task_count,
            task,
            next: AtomicUsize::new(0),
            end: AtomicUsize::new(task_count),
            outlines: Mutex::default(),
            memory: self.job.empty_reservation(),
        };
        let work = |_: rayon::BroadcastContext<'_>| {
            self.work(&round).inspect_err(|_| round.end.store(0, Relaxed))
        };
        let by_thread: Vec<Vec<Witness>> =
            self.job.run(|| rayon::broadcast(work).into_iter().collect::<Result<_, Stop>>())?;

        // Several threads may have found a value. The witness from the earliest task is kept.
        let mut found: Vec<Witness> = by_thread.into_iter().flatten().collect();
        found.sort_by_key(|witness| witness.order.0);
        let mut new = Vec::new();
        for witness in found {
            if self.known.insert(witness.value) {
                new.push(witness);
            }
        }
        Ok(new)
    }

    /// One thread's part of a round. Its tasks rise, so the first task with a value always reports it.
    fn work(&self, round: &Round<'_>) -> Result<Vec<Witness>, Stop> {
        const BYTES_IN_WITNESS: u64 = 256;
        let last_task = (round.task)(round.task_count - 1);
        let mut colorer = Colorer {
            combiner: Combiner::new(&self.sides, self.store, self.job),
            branch_cache: &self.branch_cache,
            largest_cached: last_task.shape.tiles().saturating_sub(3),
            least_free_memory: self.job.free_memory() / 4 * 3,
            colors: self.colors,
            job: self.job,
        };
        let mut seen = self.known.clone();
        let mut found = Vec::new();
        loop {
            let index = round.next.fetch_add(1, Relaxed);
            if index >= round.end.load(Relaxed) {
                return Ok(found);
            }
            let Task { shape, tokens } = (round.task)(index);
            let mut outliner = Outliner::new(shape);
            for token in tokens {
                let outline = outliner.with_token(token);
                if !self.is_in_share(&outline) || !round.is_first_with(&outline.links, index)? {
                    continue;
                }
                colorer.new_values(&outline.links, &mut seen, |value, coloring| {
                    match self.wanted {
                        Some(wanted) if wanted != value => return Ok(()),
                        Some(_) => _ = round.end.fetch_min(index, Relaxed),
                        None => {}
                    }
                    self.memory.grow(BYTES_IN_WITNESS)?;
                    let position = colored_board(shape, &outline, coloring);
                    found.push(Witness {
                        value,
                        position,
                        tiles: shape.tiles(),
                        order: (index, token),
                    });
                    Ok(())
                })?;
            }
            self.job.advance(1)?;
        }
    }

    fn is_in_share(&self, outline: &Outline) -> bool {
        self.shares <= 1 || fingerprint(&outline.links) % self.shares == self.share
    }
}

/// The shape with the token on the outline's first cell, and the other cells coloured.
fn colored_board(shape: &Shape, outline: &Outline, coloring: Coloring) -> String {
    let mut letters = vec![TOKEN; shape.tiles()];
    for (index, &cell) in outline.cells.iter().enumerate().skip(1) {
        let color = coloring >> (2 * index) & 0b11;
        letters[usize::from(cell)] = TILES[color as usize];
    }
    shape.with_letters(&letters).to_string()
}
