//! Misère play, in which a player who cannot move wins.
//!
//! Nim-values no longer add, so every sum that play can reach is searched. Three facts keep those few:
//!
//! 1. A heap whose options are all nim-heaps, one of them 0 or \*1, equals the nim-heap of their mex.
//! 2. \*1 + \*1 = 0, an odd nim-heap is the even one below it plus \*1, and adding \*1 flips the lowest
//!    bit of every term of a genus.
//! 3. Adding \*2 drops the first term of a genus.

use hashbrown::HashMap;
use hissho_job::{Job, Reservation, Stop};
use smallvec::SmallVec;

use crate::code::Code;
use crate::genus::{Genus, mex};
use crate::moves::visit_moves;
use crate::sequence::Sequence;
use crate::sums::{WinningMoves, collect};

/// Each smaller heap is looked at first.
const LARGEST_HEAP: u64 = 100_000;
/// What a map spends on an entry beside its key and value, with its room to grow.
const ENTRY_BYTES: usize = 128;

/// A summand that the three facts do not remove.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Part {
    /// An even nim-heap of 4 or more.
    Nim(u32),
    /// The game with these [`Misere::options`].
    Other(u32),
}

/// Sorted.
type Parts = SmallVec<[Part; 4]>;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Sum {
    parts: Parts,
    twos: usize,
    has_one: bool,
}

impl Sum {
    fn nim(heap: u32) -> Self {
        let mut sum = Self { has_one: heap % 2 == 1, ..Self::default() };
        match heap & !1 {
            0 => {}
            2 => sum.twos = 1,
            even => sum.parts.push(Part::Nim(even)),
        }
        sum
    }

    /// The size of the one nim-heap that this is, if it is one.
    fn as_nim(&self) -> Option<u32> {
        let even = match (&self.parts[..], self.twos) {
            ([], 0) => 0,
            ([], 1) => 2,
            ([Part::Nim(even)], 0) => *even,
            _ => return None,
        };
        Some(even + u32::from(self.has_one))
    }

    fn add(&mut self, other: &Self) {
        for &part in &other.parts {
            self.parts.insert(self.parts.partition_point(|&earlier| earlier < part), part);
        }
        self.twos += other.twos;
        self.has_one ^= other.has_one;
    }
}

/// The misère play of one game. It keeps what it has searched.
pub struct Misere<'a> {
    sequence: &'a Sequence,
    /// What each heap equals, as far as that was needed.
    heaps: Vec<Sum>,
    /// The options of each [`Part::Other`].
    options: Vec<Vec<Sum>>,
    /// The part that has each list of options, so that heaps with the same options are one part.
    parts: HashMap<Vec<Sum>, Part>,
    genera: HashMap<Parts, Genus>,
    memory: Reservation,
    job: &'a Job,
}

impl<'a> Misere<'a> {
    /// `sequence` knows every heap that will be asked about.
    pub fn new(sequence: &'a Sequence, job: &'a Job) -> Self {
        job.stage("misère positions", None);
        Self {
            sequence,
            heaps: Vec::new(),
            options: Vec::new(),
            parts: HashMap::new(),
            genera: HashMap::new(),
            memory: job.empty_reservation(),
            job,
        }
    }

    /// Refuses a heap that is too large, before any work is done.
    pub fn require_small(code: &Code, heap: u64) -> Result<(), Stop> {
        if heap > LARGEST_HEAP && !code.is_subtraction() {
            return Err(Stop::Limit("in misère play, a heap is limited to 100,000 tokens"));
        }
        Ok(())
    }

    /// The genus of a sum of heaps.
    pub fn genus(&mut self, heaps: &[u64]) -> Result<Genus, Stop> {
        let sum = self.sum(heaps)?;
        self.search(&sum.parts)?;
        Ok(self.known_genus(&sum).expect("the sum was searched"))
    }

    /// The moves that win a sum of heaps.
    pub fn winning_moves(&mut self, heaps: &[u64]) -> Result<WinningMoves, Stop> {
        let sequence = self.sequence;
        let job = self.job;
        let mut wins = |heap: u64, leaves: &[u64]| {
            let mut after = heaps.to_vec();
            after.swap_remove(heaps.iter().position(|&other| other == heap).unwrap_or_default());
            after.extend(leaves);
            Ok(self.genus(&after)?.is_loss())
        };
        collect(sequence.code(), heaps, None, &mut wins, job)
    }

    fn sum(&mut self, heaps: &[u64]) -> Result<Sum, Stop> {
        let code = self.sequence.code();
        let mut sum = Sum::default();
        for &heap in heaps {
            // By Ferguson's pairing, a heap of a subtraction game that has a move has one to the
            // value 0 or 1. So the first fact holds for every heap.
            if code.is_subtraction() {
                sum.add(&Sum::nim(self.sequence.value_of_sum(&[heap])));
                continue;
            }
            Self::require_small(code, heap)?;
            while self.heaps.len() as u64 <= heap {
                let next = self.next_heap()?;
                self.heaps.push(next);
            }
            sum.add(&self.heaps[heap as usize]);
        }
        Ok(sum)
    }

    fn next_heap(&mut self) -> Result<Sum, Stop> {
        let mut options = Vec::new();
        let listed = self.job.empty_reservation();
        visit_moves(self.sequence.code(), self.heaps.len() as u64, None, &mut |leaves| {
            self.job.check()?;
            listed.grow(2 * size_of::<Sum>() as u64)?;
            let mut option = Sum::default();
            for &heap in leaves {
                option.add(&self.heaps[heap as usize]);
            }
            options.push(option);
            Ok::<_, Stop>(false)
        })?;
        options.sort_unstable();
        options.dedup();

        if let Some(mut sizes) = options.iter().map(Sum::as_nim).collect::<Option<Vec<u32>>>()
            && sizes.iter().min().is_none_or(|&least| least <= 1)
        {
            return Ok(Sum::nim(mex(&mut sizes)));
        }
        let part = match self.parts.get(&options) {
            Some(&part) => part,
            None => {
                self.memory.grow((2 * size_of_val(&options[..]) + ENTRY_BYTES) as u64)?;
                let part = Part::Other(self.options.len() as u32);
                options.shrink_to_fit();
                self.options.push(options.clone());
                self.parts.insert(options, part);
                part
            }
        };
        Ok(Sum { parts: Parts::from_slice(&[part]), ..Sum::default() })
    }

    fn known_genus(&self, sum: &Sum) -> Option<Genus> {
        let mut nim_sum = 0;
        for part in &sum.parts {
            match part {
                Part::Nim(heap) => nim_sum ^= heap,
                Part::Other(_) => {
                    return Some(self.genera.get(&sum.parts)?.plus(sum.twos, sum.has_one));
                }
            }
        }
        let genus = if sum.parts.is_empty() { Genus::of_ending() } else { Genus::of_nim(nim_sum) };
        Some(genus.plus(sum.twos, sum.has_one))
    }

    /// Finds the genus of `parts`. Play can be as long as a heap is large, so the stack is its own.
    fn search(&mut self, parts: &Parts) -> Result<(), Stop> {
        let mut stack = vec![Sum { parts: parts.clone(), ..Sum::default() }];
        let stack_memory = self.job.empty_reservation();
        let mut genera = Vec::new();
        while let Some(sum) = stack.pop() {
            if self.known_genus(&sum).is_some() {
                continue;
            }
            let parts = sum.parts.clone();
            stack.push(sum);
            let height = stack.len();
            genera.clear();
            self.visit_options(&parts, &mut |option| match self.known_genus(&option) {
                Some(genus) => genera.push(genus),
                None => stack.push(option),
            });
            let sum_bytes = 2 * size_of::<Sum>() + size_of_val(&parts[..]);
            stack_memory.resize((stack.len() * sum_bytes) as u64)?;
            if stack.len() > height {
                self.job.check()?;
                continue;
            }
            self.memory.grow((sum_bytes + ENTRY_BYTES) as u64)?;
            self.genera.insert(parts, Genus::of_options(&genera));
            self.job.advance(1)?;
        }
        Ok(())
    }

    fn visit_options(&self, parts: &Parts, visit: &mut dyn FnMut(Sum)) {
        for (place, &part) in parts.iter().enumerate() {
            if place > 0 && parts[place - 1] == part {
                continue;
            }
            let mut others = Sum { parts: parts.clone(), ..Sum::default() };
            others.parts.remove(place);
            let mut visit_with = |option: &Sum| {
                let mut after = others.clone();
                after.add(option);
                visit(after);
            };
            match part {
                Part::Nim(heap) => (0..heap).for_each(|smaller| visit_with(&Sum::nim(smaller))),
                Part::Other(index) => self.options[index as usize].iter().for_each(visit_with),
            }
        }
    }
}
