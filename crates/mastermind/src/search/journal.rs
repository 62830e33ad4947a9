//! What a search keeps in a checkpoint: its best strategy, and the bounds that took it long to find.
//! A search that starts from them passes quickly over the work that is done.
//!
//! A record is little-endian 16-bit words, the first of which is its kind. One of *bounds* has, for
//! any number of sets: the total in two words, the guess that attains it or 65535, the branching, the
//! guesses left, the number of secrets, and the secrets. A *strategy* has, for each of its guesses: the
//! least secret that is left, how many guesses came before, and the guess.

use std::time::Duration;

use hashbrown::HashMap;
use hissho_files::Checkpoint;
use hissho_job::Stop;
use parking_lot::Mutex;

use super::cache::{Estimate, Key, NO_GUESS};
use super::{Cache, IMPOSSIBLE, Partition, Problem, Total};
use crate::CodeId;
use crate::tree::{MOST_GUESSES, Tree};

const BOUNDS: u16 = 0;
const STRATEGY: u16 = 1;
const RECORD_WORDS: usize = 1 << 19;
/// Quicker results are found again, which keeps the file to a few megabytes a minute.
pub(super) const WORTH_KEEPING: Duration = Duration::from_millis(if cfg!(test) { 0 } else { 2 });
/// Smaller sets are not even timed.
pub(super) const TIMED_FROM: usize = 16;

pub(super) struct Journal<'a> {
    file: &'a Checkpoint,
    unwritten: Mutex<Unwritten>,
}

/// Records without their kinds.
#[derive(Default)]
struct Unwritten {
    bounds: Vec<u16>,
    strategy: Vec<u16>,
}

impl<'a> Journal<'a> {
    pub(super) fn new(file: &'a Checkpoint) -> Self {
        Self { file, unwritten: Mutex::default() }
    }

    pub(super) fn note_bound(&self, key: &Key<'_>, found: Estimate) -> Result<(), Stop> {
        let (bounds, total) = (&mut self.unwritten.lock().bounds, found.total.min(IMPOSSIBLE));
        bounds.extend([total as u16, (total >> 16) as u16, found.guess.unwrap_or(NO_GUESS)]);
        bounds.extend([found.branching as u16, key.depth, key.secrets.len() as u16]);
        bounds.extend(key.secrets);
        if bounds.len() >= RECORD_WORDS { self.write(BOUNDS, bounds) } else { Ok(()) }
    }

    /// Replaces any strategy that is not yet written.
    pub(super) fn note_strategy(&self, tree: &Tree) {
        let mut words = Vec::new();
        list_guesses(tree, 0, &mut words);
        self.unwritten.lock().strategy = words;
    }

    pub(super) fn save_if_due(&self) -> Result<(), Stop> {
        if self.file.is_due() { self.save() } else { Ok(()) }
    }

    pub(super) fn save(&self) -> Result<(), Stop> {
        let Unwritten { bounds, strategy } = &mut *self.unwritten.lock();
        self.write(BOUNDS, bounds)?;
        self.write(STRATEGY, strategy)?;
        self.file.save()
    }

    fn write(&self, kind: u16, words: &mut Vec<u16>) -> Result<(), Stop> {
        if words.is_empty() {
            return Ok(());
        }
        let record = [kind].into_iter().chain(words.drain(..)).flat_map(u16::to_le_bytes);
        self.file.add(&Vec::from_iter(record))
    }

    /// Fills `cache` with the saved bounds, and gives the last saved strategy.
    pub(super) fn restore(
        &self,
        problem: &Problem<'_>,
        cache: &Cache,
    ) -> Result<Option<Tree>, Stop> {
        let mut best = None;
        while let Some(record) = self.file.read()? {
            let words =
                Vec::from_iter(record.as_chunks().0.iter().map(|&word| u16::from_le_bytes(word)));
            let read = match &words[..] {
                [BOUNDS, bounds @ ..] => read_bounds(bounds, problem, cache),
                [STRATEGY, guesses @ ..] => {
                    let guesses = guesses.as_chunks().0.iter();
                    let guesses = guesses.map(|&[secret, level, guess]| ((secret, level), guess));
                    rebuild(problem, &guesses.collect(), problem.secrets, 0)
                        .map(|tree| best = Some(tree))
                }
                _ => None,
            };
            read.ok_or_else(|| self.file.malformed())?;
        }
        Ok(best)
    }
}

/// Returns the least secret that `tree` finds.
fn list_guesses(tree: &Tree, level: u16, words: &mut Vec<u16>) -> CodeId {
    let guess = tree.guess as CodeId;
    let below = tree.branches.iter().map(|branch| list_guesses(branch, level + 1, words));
    let least = below.fold(if tree.finds { guess } else { CodeId::MAX }, CodeId::min);
    words.extend([least, level, guess]);
    least
}

fn rebuild(
    problem: &Problem<'_>,
    guesses: &HashMap<(CodeId, u16), CodeId>,
    secrets: &[CodeId],
    level: u16,
) -> Option<Tree> {
    let guess = *guesses.get(&(secrets[0], level))?;
    let finds = secrets.binary_search(&guess).is_ok();
    let is_allowed = usize::from(guess) < problem.answers.guesses && (finds || !problem.consistent);
    if !is_allowed || level >= problem.depth || level > MOST_GUESSES + 2 {
        return None;
    }
    let partition = Partition::new(problem.answers, secrets, guess);
    let branches = partition.parts().map(|part| rebuild(problem, guesses, part, level + 1));
    Some(Tree { guess: guess.into(), finds, branches: branches.collect::<Option<_>>()? })
}

fn read_bounds(mut words: &[u16], problem: &Problem<'_>, cache: &Cache) -> Option<()> {
    while let Some((&[low, high, guess, branching, depth, length], rest)) =
        words.split_first_chunk()
    {
        let (secrets, rest) = rest.split_at_checked(length.into())?;
        let (total, guess) = (
            Total::from(high) << 16 | Total::from(low),
            Some(guess).filter(|&guess| guess != NO_GUESS),
        );
        if guess.is_some_and(|guess| usize::from(guess) >= problem.answers.guesses) {
            return None;
        }
        cache
            .put(&Key::new(secrets, depth), Estimate { total, guess, branching: branching.into() });
        words = rest;
    }
    words.is_empty().then_some(())
}
