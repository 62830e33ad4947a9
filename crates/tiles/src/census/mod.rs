//! The values of all connected boards with one token, each with a smallest board.

mod colorings;
mod outline;
mod shape;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use hashbrown::{HashMap, HashSet};
use hissho_job::{Job, Reservation, Stop};
use hissho_values::{Combiner, Sides, Store, Value};
use parking_lot::Mutex;

use self::colorings::{Branches, Colorer, Coloring};
use self::outline::{Links, Outline, Outliner, fingerprint};
pub use self::shape::{MOST_TILES, Shape};
use crate::letters::{TILES, TOKEN};

/// A value, and the first board that has it. Which that is does not depend on the threads.
pub struct Witness {
    /// The value.
    pub value: Value,
    /// The board.
    pub position: String,
    /// The token's tile counts.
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
    /// Which share of the outlines it takes, and of how many.
    share: [u64; 2],
    sides: Sides,
    branches: Branches,
    /// All shapes of the last size searched.
    shapes: Vec<Shape>,
    known: HashSet<Value>,
    memory: Reservation,
}

/// Shapes that threads take in order, each with the cells on which the token is tried.
struct Round<'a> {
    tasks: usize,
    task: &'a (dyn Fn(usize) -> (&'a Shape, Vec<u8>) + Sync),
    next: AtomicUsize,
    end: AtomicUsize,
    /// The earliest task so far with each outline.
    outlines: Mutex<HashMap<Box<[Links]>, usize>>,
    memory: Reservation,
}

impl Round<'_> {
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
            share: [0, 1],
            sides: Sides::new(job),
            branches: Branches::default(),
            shapes: Vec::new(),
            known: HashSet::new(),
            memory: job.empty_reservation(),
        }
    }

    /// Takes only one of `shares` parts of the boards. Between them the parts find every value, and
    /// its witness is the smallest and earliest of theirs.
    pub fn share(self, share: u64, shares: u64) -> Self {
        Self { share: [share, shares], ..self }
    }

    /// The values that boards of exactly `tiles` tiles add. Calls must be for rising sizes, up to
    /// [`MOST_TILES`].
    pub fn of_size(&mut self, tiles: usize) -> Result<Vec<Witness>, Stop> {
        let (job, mut shapes) = (self.job, std::mem::take(&mut self.shapes));
        if shapes.is_empty() {
            shapes.push(Shape::single());
        }
        while shapes[0].tiles() < tiles {
            job.stage(format!("listing shapes of {} tiles", shapes[0].tiles() + 1), None);
            shapes = job.run(|| shape::one_larger(&shapes, job))?;
            self.memory.grow(size_of_val(&shapes[..]) as u64)?;
        }
        job.stage(format!("shapes of {tiles} tiles"), Some(shapes.len() as u64));
        let found = self.search(shapes.len(), &|task| (&shapes[task], (0..tiles as u8).collect()));
        self.shapes = shapes;
        found
    }

    /// The values that one shape adds, with the token on any of `tokens`.
    pub fn of_shape(&mut self, shape: &Shape, tokens: &[u8]) -> Result<Vec<Witness>, Stop> {
        self.job.stage("places of the token", Some(tokens.len() as u64));
        self.search(tokens.len(), &|task| (shape, vec![tokens[task]]))
    }

    fn search<'t>(
        &mut self,
        tasks: usize,
        task: &'t (dyn Fn(usize) -> (&'t Shape, Vec<u8>) + Sync),
    ) -> Result<Vec<Witness>, Stop> {
        let round = Round {
            tasks,
            task,
            next: AtomicUsize::new(0),
            end: AtomicUsize::new(tasks),
            outlines: Mutex::default(),
            memory: self.job.empty_reservation(),
        };
        let work = |_: rayon::BroadcastContext<'_>| {
            self.work(&round).inspect_err(|_| round.end.store(0, Relaxed))
        };
        let found: Vec<Vec<Witness>> =
            self.job.run(|| rayon::broadcast(work).into_iter().collect::<Result<_, Stop>>())?;
        let mut found: Vec<Witness> = found.into_iter().flatten().collect();
        found.sort_by_key(|witness| witness.order.0);
        Ok(found.into_iter().filter(|witness| self.known.insert(witness.value)).collect())
    }

    /// A thread's tasks rise, so the first task with a value always reports it.
    fn work(&self, round: &Round<'_>) -> Result<Vec<Witness>, Stop> {
        const BYTES_IN_WITNESS: u64 = 256;
        let mut colorer = Colorer {
            combiner: Combiner::new(&self.sides, self.store, self.job),
            branches: &self.branches,
            largest_kept: (round.task)(round.tasks - 1).0.tiles().saturating_sub(3),
            spared_memory: self.job.free_memory() / 4 * 3,
            colors: self.colors,
            job: self.job,
        };
        let (mut seen, mut found) = (self.known.clone(), Vec::new());
        loop {
            let task = round.next.fetch_add(1, Relaxed);
            if task >= round.end.load(Relaxed) {
                return Ok(found);
            }
            let (shape, tokens) = (round.task)(task);
            let mut outliner = Outliner::new(shape);
            for token in tokens {
                let (outline, [share, shares]) = (outliner.with_token(token), self.share);
                let is_elsewhere = shares > 1 && fingerprint(&outline.links) % shares != share;
                if is_elsewhere || !round.is_first_with(&outline.links, task)? {
                    continue;
                }
                colorer.new_values(&outline.links, &mut seen, |value, coloring| {
                    if self.wanted == Some(value) {
                        round.end.fetch_min(task, Relaxed);
                    }
                    if self.wanted.is_none_or(|wanted| wanted == value) {
                        self.memory.grow(BYTES_IN_WITNESS)?;
                        found.push(witness(value, shape, &outline, coloring, (task, token)));
                    }
                    Ok(())
                })?;
            }
            self.job.advance(1)?;
        }
    }
}

fn witness(
    value: Value,
    shape: &Shape,
    outline: &Outline,
    coloring: Coloring,
    order: (usize, u8),
) -> Witness {
    let mut letters = vec![TOKEN; shape.tiles()];
    for (place, &cell) in outline.cells.iter().enumerate().skip(1) {
        letters[usize::from(cell)] = TILES[(coloring >> (2 * place) & 0b11) as usize];
    }
    Witness {
        value,
        position: shape.with_letters(&letters).to_string(),
        tiles: shape.tiles(),
        order,
    }
}
