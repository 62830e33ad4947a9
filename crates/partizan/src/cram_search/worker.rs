//! One thread's search for the nimber of a shape.
//!
//! A nimber is the least that no option has. So an option with nimber `n` excludes `n`, and if no
//! option has `n`, all above it are excluded. Either often settles a question long before the
//! nimbers of all options are known.
//!
//! Every thread sets out to do all of the work, but puts off an option that another is searching.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use hissho_job::{Job, Stop, with_simd};

use super::layout::Layout;
use super::nimbers::Nimbers;
use super::shape::{Shape, edges};
use super::table::{Entries, Table, hash};

const SHAPES_BETWEEN_CHORES: u64 = 256;
const BUSY_SLOTS: usize = 1 << 10;
/// Threads keep out of one another's way in shapes of at least this many squares.
const LEAST_SHARED_SQUARES: u32 = 16;
/// Up to this nimber, an option that has it is sought before the lower nimbers are excluded.
/// Higher ones are too rare and too costly to confirm.
const MOST_SOUGHT_FIRST: u32 = 3;

/// What all threads share, and one search leaves for the next.
pub(super) struct Shared {
    /// A key means the same graph only at the same stride.
    pub(super) stride: u32,
    table: Table,
    /// The hash of each large shape that some thread is searching. It is only a hint.
    busy: Vec<AtomicU64>,
}

impl Shared {
    pub(super) fn new(stride: u32, job: &Job) -> Result<Self, Stop> {
        let busy = (0..BUSY_SLOTS).map(|_| AtomicU64::new(0)).collect();
        Ok(Self { stride, table: Table::new(job)?, busy })
    }

    fn busy_slot(&self, key: Shape) -> &AtomicU64 {
        &self.busy[(hash(key) >> 32) as usize % BUSY_SLOTS]
    }
}

/// A connected shape, and what is known of it.
#[derive(Clone, Copy)]
struct Part {
    shape: Shape,
    key: Shape,
    possible: Nimbers,
}

/// An option: its largest part, and the nimber of all the rest.
#[derive(Clone, Copy)]
struct Candidate {
    part: Part,
    rest: u32,
    difficulty: u32,
}

/// Whether the shape with this key has this nimber.
struct Question {
    key: Shape,
    nimber: u32,
}

/// Why a thread leaves a question open.
enum Halt {
    Stopped(Stop),
    /// Another thread has settled the question at this depth.
    Overtaken {
        depth: usize,
        possible: Nimbers,
    },
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

pub(super) struct Worker<'a> {
    layout: Layout,
    shared: &'a Shared,
    entries: Arc<Entries>,
    has_company: bool,
    /// The questions on the way down from the root, and the options of their shapes.
    path: Vec<Question>,
    candidates: Vec<Candidate>,
    /// The shapes searched and the entries made since the last chores.
    searched: u64,
    written: u64,
    job: &'a Job,
}

impl<'a> Worker<'a> {
    pub(super) fn new(layout: Layout, shared: &'a Shared, job: &'a Job) -> Self {
        Self {
            layout,
            shared,
            entries: shared.table.entries(),
            has_company: job.threads() > 1,
            path: Vec::new(),
            candidates: Vec::new(),
            searched: 0,
            written: 0,
            job,
        }
    }

    /// The nimber of the position in which these squares are free.
    pub(super) fn evaluate(mut self, squares: u64) -> Result<u32, Stop> {
        let (mut shape, mut total) = Shape { squares, loops: 0 }.reduced(self.layout.stride);
        while shape.squares != 0 {
            match self.nimber(shape.take_part(self.layout.stride)) {
                Ok(nimber) => total ^= nimber,
                Err(Halt::Stopped(stop)) => return Err(stop),
                Err(Halt::Overtaken { .. }) => unreachable!("the question ends the unwinding"),
            }
        }
        self.report()?;
        Ok(total)
    }

    /// The nimber of a connected shape.
    fn nimber(&mut self, shape: Shape) -> Result<u32, Halt> {
        let key = self.layout.key(shape);
        let mut possible = self.entries.get(key);
        loop {
            if let Some(nimber) = possible.exact() {
                return Ok(nimber);
            }
            possible = self.settle(Part { shape, key, possible }, possible.least())?;
        }
    }

    /// Narrows the nimbers of a part until they say whether it has `nimber`.
    fn settle(&mut self, part: Part, nimber: u32) -> Result<Nimbers, Halt> {
        if part.shape.is_won_by_mirroring(self.layout.stride) {
            self.written += u64::from(self.entries.put(part.key, Nimbers::only(0)));
            return Ok(Nimbers::only(0));
        }
        let depth = self.path.len();
        let height = self.candidates.len();
        self.path.push(Question { key: part.key, nimber });
        self.set_busy(part.key, true);
        let answer = with_simd(
            #[inline(always)]
            || self.search(part, nimber),
        );
        self.set_busy(part.key, false);
        self.path.truncate(depth);
        self.candidates.truncate(height);
        match answer {
            Err(Halt::Overtaken { depth: settled, possible }) if settled == depth => Ok(possible),
            other => other,
        }
    }

    #[inline(always)]
    fn search(&mut self, part: Part, nimber: u32) -> Result<Nimbers, Halt> {
        self.searched += 1;
        if self.searched == SHAPES_BETWEEN_CHORES {
            self.do_chores()?;
        }
        let mut possible = part.possible;
        let first = self.candidates.len();
        self.push_options(part.shape, &mut possible)?;
        self.look_up_options(first, nimber, &mut possible);
        if !possible.settles(nimber) {
            let options = first..self.candidates.len();
            self.candidates[options.clone()].sort_unstable_by_key(|option| option.difficulty);
            let mut sought = if nimber <= MOST_SOUGHT_FIRST { nimber } else { possible.least() };
            while !possible.settles(nimber) {
                if self.has_option(options.clone(), sought)? {
                    possible.exclude(sought);
                } else {
                    possible.exclude_above(sought);
                }
                sought = possible.least();
            }
        }
        debug_assert!(possible.0 != 0, "every position has a nimber");
        self.written += u64::from(self.entries.put(part.key, possible));
        Ok(possible)
    }

    /// Pushes the options of a shape. One that is reduced to nothing only excludes its nimber.
    #[inline(always)]
    fn push_options(&mut self, shape: Shape, possible: &mut Nimbers) -> Result<(), Halt> {
        let stride = self.layout.stride;
        let across = (edges(shape.squares, 1), 0b11);
        let down = (edges(shape.squares, stride), 1 << stride | 1);
        for (mut firsts, taken) in [across, down, (shape.loops, 1_u64)] {
            while firsts != 0 {
                let next = shape.within(!(taken << firsts.trailing_zeros()));
                firsts &= firsts - 1;
                let (mut others, mut rest) = next.reduced(stride);
                if others.squares == 0 {
                    possible.exclude(rest);
                    continue;
                }
                let mut largest = others.take_part(stride);
                while others.squares != 0 {
                    let mut other = others.take_part(stride);
                    if other.squares.count_ones() > largest.squares.count_ones() {
                        std::mem::swap(&mut other, &mut largest);
                    }
                    rest ^= self.nimber(other)?;
                }
                let key = self.layout.key(largest);
                self.entries.prefetch(key);
                let part = Part { shape: largest, key, possible: Nimbers::ALL };
                self.candidates.push(Candidate { part, rest, difficulty: 0 });
            }
        }
        Ok(())
    }

    /// Excludes what the table's knowledge of the options from `first` on allows, and keeps the
    /// options whose nimbers are still open.
    #[inline(always)]
    fn look_up_options(&mut self, first: usize, nimber: u32, possible: &mut Nimbers) {
        let stride = self.layout.stride;
        let mut height = first;
        for index in first..self.candidates.len() {
            let mut option = self.candidates[index];
            option.part.possible = self.entries.get(option.part.key);
            if let Some(known) = option.part.possible.exact() {
                possible.exclude(known ^ option.rest);
            } else if option.part.shape.is_won_by_mirroring(stride) {
                possible.exclude(option.rest);
            } else {
                option.difficulty = option.part.shape.difficulty(stride);
                self.candidates[height] = option;
                height += 1;
            }
        }
        self.candidates.truncate(height);
        for sought in 0..=nimber {
            let may_have = |option: &Candidate| option.part.possible.has(sought ^ option.rest);
            if possible.has(sought) && !self.candidates[first..].iter().any(may_have) {
                possible.exclude_above(sought);
            }
        }
    }

    /// Whether one of these options has the nimber `sought`.
    #[inline(always)]
    fn has_option(&mut self, options: Range<usize>, sought: u32) -> Result<bool, Halt> {
        for may_put_off in [true, false] {
            for index in options.clone() {
                let Candidate { mut part, rest, .. } = self.candidates[index];
                let nimber = sought ^ rest;
                if !part.possible.settles(nimber) {
                    part.possible.0 &= self.entries.get(part.key).0;
                }
                if !part.possible.settles(nimber) {
                    if may_put_off && self.is_busy(part.key) {
                        continue;
                    }
                    part.possible = self.settle(part, nimber)?;
                }
                self.candidates[index].part.possible = part.possible;
                if part.possible.has(nimber) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    #[inline(always)]
    fn is_shared(&self, key: Shape) -> bool {
        self.has_company && key.squares.count_ones() >= LEAST_SHARED_SQUARES
    }

    #[inline(always)]
    fn is_busy(&self, key: Shape) -> bool {
        self.is_shared(key) && self.shared.busy_slot(key).load(Relaxed) == hash(key)
    }

    #[inline(always)]
    fn set_busy(&self, key: Shape, is_busy: bool) {
        if self.is_shared(key) {
            self.shared.busy_slot(key).store(if is_busy { hash(key) } else { 0 }, Relaxed);
        }
    }

    #[cold]
    fn do_chores(&mut self) -> Result<(), Halt> {
        self.report()?;
        self.entries = self.shared.table.entries();
        if self.has_company {
            for (depth, question) in self.path.iter().enumerate() {
                let possible = self.entries.get(question.key);
                if possible.settles(question.nimber) {
                    return Err(Halt::Overtaken { depth, possible });
                }
            }
        }
        Ok(())
    }

    /// Passes the counts on to the job and the table.
    fn report(&mut self) -> Result<(), Stop> {
        self.job.advance(std::mem::take(&mut self.searched))?;
        self.shared.table.count_written(std::mem::take(&mut self.written), self.job)
    }
}
