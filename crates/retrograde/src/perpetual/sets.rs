//! Sets of one rank's endless positions. Most groups have none, so only the others take memory.

use std::ops::Range;

use hissho_job::{Job, Reservation, Stop, Zeroed};

use crate::Lanes;
use crate::game::BLOCK_GROUPS;

/// Groups in a [`Word`].
pub(super) const WORD_GROUPS: u64 = u64::BITS as u64;

/// Neighbouring groups.
#[derive(Clone, Copy, Default)]
struct Word {
    /// Which of them have endless positions.
    bits: u64,
    /// How many groups of all earlier words have.
    rank: usize,
}

/// Numbers the groups that have endless positions. Such a number is the group's *place*.
pub(super) struct Places {
    /// The blocks of this rank's share.
    pub(super) blocks: Range<usize>,
    words: Vec<Word>,
    count: usize,
    _memory: Reservation,
}

impl Places {
    /// Numbers the groups of `endless`, which lie in these `blocks`.
    pub(super) fn new<S: Lanes>(
        blocks: Range<usize>,
        endless: &List<S>,
        job: &Job,
    ) -> Result<Self, Stop> {
        let length = blocks.len() * (BLOCK_GROUPS / WORD_GROUPS) as usize;
        let _memory = job.reserve((length * size_of::<Word>()) as u64)?;
        let mut words = vec![Word::default(); length];
        for &(group, _) in endless.chunks.iter().flatten() {
            let offset = group - blocks.start as u64 * BLOCK_GROUPS;
            words[(offset / WORD_GROUPS) as usize].bits |= 1 << (offset % WORD_GROUPS);
        }
        let mut count = 0;
        for word in &mut words {
            word.rank = count;
            count += word.bits.count_ones() as usize;
        }
        Ok(Self { blocks, words, count, _memory })
    }

    #[inline]
    fn word(&self, group: u64) -> Option<Word> {
        let offset = group.wrapping_sub(self.blocks.start as u64 * BLOCK_GROUPS);
        self.words.get((offset / WORD_GROUPS) as usize).copied()
    }

    /// `None` for a group that has no endless position, or is another rank's.
    #[inline]
    pub(super) fn get(&self, group: u64) -> Option<usize> {
        let word = self.word(group)?;
        let bit = 1 << (group % WORD_GROUPS);
        if word.bits & bit == 0 {
            return None;
        }
        Some(word.rank + (word.bits & (bit - 1)).count_ones() as usize)
    }

    #[inline]
    fn of(&self, group: u64) -> usize {
        self.get(group).expect("a list has only this rank's endless positions")
    }

    /// Each group that has a place, with that place, in the word that starts at `first_group`.
    pub(super) fn in_word(&self, first_group: u64) -> impl Iterator<Item = (u64, usize)> {
        let word = self.word(first_group).unwrap_or_default();
        word.bits.lanes().map(move |offset| first_group + u64::from(offset)).zip(word.rank..)
    }

    /// As [`in_word`](Self::in_word), for a whole block.
    pub(super) fn in_block(&self, block: usize) -> impl Iterator<Item = (u64, usize)> {
        let first = block as u64 * BLOCK_GROUPS;
        let words = (first..first + BLOCK_GROUPS).step_by(WORD_GROUPS as usize);
        words.flat_map(|first_group| self.in_word(first_group))
    }
}

/// A set in which positions are looked up by their group's place.
pub(super) struct Bits<S: Lanes> {
    sets: Zeroed<S::Shared>,
    _memory: Reservation,
}

impl<S: Lanes> Bits<S> {
    /// The empty set.
    pub(super) fn new(places: &Places, job: &Job) -> Result<Self, Stop> {
        let _memory = job.reserve((places.count * size_of::<S::Shared>()) as u64)?;
        Ok(Self { sets: Zeroed::new(places.count as u64)?, _memory })
    }

    #[inline]
    pub(super) fn at(&self, place: usize) -> S {
        S::load(&self.sets.items()[place])
    }

    #[inline]
    pub(super) fn shared(&self, place: usize) -> &S::Shared {
        &self.sets.items()[place]
    }

    pub(super) fn insert(&self, list: &List<S>, places: &Places) {
        for &(group, set) in list.chunks.iter().flatten() {
            let place = places.of(group);
            (self.at(place) | set).store(self.shared(place));
        }
    }

    pub(super) fn remove(&self, list: &List<S>, places: &Places) {
        for &(group, set) in list.chunks.iter().flatten() {
            let place = places.of(group);
            (self.at(place) & !set).store(self.shared(place));
        }
    }
}

/// A set as a function from a group's place to its lanes. It is not generic, so that a game's moves
/// are compiled only once for all sets.
pub(super) type Lookup<'a, S> = &'a (dyn Fn(usize) -> S + Sync);

/// Positions of one block, listed as a [`Game`](crate::Game) takes them.
pub(super) type Chunk<S> = Vec<(u64, S)>;

/// A set to go through. Its chunks are in no order, and share no position. None is empty.
pub(super) struct List<S> {
    pub(super) chunks: Vec<Chunk<S>>,
    memory: Reservation,
}

impl<S: Lanes> List<S> {
    pub(super) fn new(job: &Job) -> Self {
        Self { chunks: Vec::new(), memory: job.empty_reservation() }
    }

    /// The list of what `chunk_of` makes of each of `sources`, on the job's threads.
    pub(super) fn build(
        sources: Range<usize>,
        job: &Job,
        chunk_of: &(dyn Fn(usize) -> Chunk<S> + Sync),
    ) -> Result<Self, Stop> {
        let memory = job.empty_reservation();
        let claim = |mut chunk: Chunk<S>| -> Result<Chunk<S>, Stop> {
            chunk.shrink_to_fit();
            memory.grow(bytes_of(&chunk))?;
            job.advance(1)?;
            Ok(chunk)
        };
        let chunks = job.map(sources, |source| claim(chunk_of(source)))?;
        let mut list = Self { chunks, memory };
        list.tidy()?;
        Ok(list)
    }

    pub(super) fn copied(&self, job: &Job) -> Result<Self, Stop> {
        Self::build(0..self.chunks.len(), job, &|number| self.chunks[number].clone())
    }

    /// The positions that are among the `wanted`.
    pub(super) fn within(
        &self,
        places: &Places,
        job: &Job,
        wanted: Lookup<'_, S>,
    ) -> Result<Self, Stop> {
        Self::build(0..self.chunks.len(), job, &|number| {
            let chunk = &self.chunks[number];
            let narrowed =
                chunk.iter().map(|&(group, set)| (group, set & wanted(places.of(group))));
            narrowed.filter(|(_, set)| !set.is_empty()).collect()
        })
    }

    /// Takes over the positions of `other`, none of which may be here already.
    pub(super) fn append(&mut self, other: Self) -> Result<(), Stop> {
        let Self { chunks, memory } = other;
        let bytes = memory.bytes();
        drop(memory);
        self.chunks.extend(chunks);
        self.memory.grow(bytes)
    }

    /// Gives back the memory of what has been taken out of the chunks.
    pub(super) fn tidy(&mut self) -> Result<(), Stop> {
        self.chunks.retain(|chunk| !chunk.is_empty());
        self.chunks.shrink_to_fit();
        self.chunks.iter_mut().for_each(Vec::shrink_to_fit);
        self.memory.resize(self.chunks.iter().map(bytes_of).sum())
    }

    /// How many slots it has.
    pub(super) fn len(&self) -> u64 {
        self.chunks.iter().flatten().map(|(_, set)| u64::from(set.count())).sum()
    }
}

fn bytes_of<S>(chunk: &Chunk<S>) -> u64 {
    (size_of::<Chunk<S>>() + chunk.capacity() * size_of::<(u64, S)>()) as u64
}
