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

use super::cache::{Cache, Estimate, Key, NO_GUESS};
use super::problem::Problem;
use crate::bounds::{IMPOSSIBLE, Total};
use crate::ids::CodeId;
use crate::partition::Partition;
use crate::tree::{MOST_GUESSES, Tree};

const BOUNDS: u16 = 0;
const STRATEGY: u16 = 1;
const RECORD_WORDS: usize = 1 << 19;
/// Quicker results are found again, which keeps the file to a few megabytes a minute.
pub(super) const WORTH_KEEPING: Duration = Duration::from_millis(if cfg!(test) { 0 } else { 2 });
/// The search of a smaller set is too quick to be worth timing.
pub(super) const TIMED_FROM: usize = 16;

pub(crate) struct Journal<'a> {
    file: &'a Checkpoint,
    unwritten: Mutex<Unwritten>,
}

/// The words of the next record of each kind, without the word that names the kind.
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
        let bounds = &mut self.unwritten.lock().bounds;
        let total = found.total.min(IMPOSSIBLE);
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
            let (pairs, _) = record.as_chunks();
            let words: Vec<u16> = pairs.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
            let malformed = || self.file.malformed();
            match &words[..] {
                [BOUNDS, bounds @ ..] => {
                    read_bounds(bounds, problem, cache).ok_or_else(malformed)?
                }
                [STRATEGY, guesses @ ..] => {
                    best = Some(read_strategy(guesses, problem).ok_or_else(malformed)?)
                }
                _ => return Err(malformed()),
            }
        }
        Ok(best)
    }
}

/// Appends the words for each guess of `tree`, and returns the least secret that it finds.
fn list_guesses(tree: &Tree, level: u16, words: &mut Vec<u16>) -> CodeId {
    let guess = tree.guess as CodeId;
    let mut least_secret = if tree.finds { guess } else { CodeId::MAX };
    for branch in &tree.branches {
        least_secret = least_secret.min(list_guesses(branch, level + 1, words));
    }
    words.extend([least_secret, level, guess]);
    least_secret
}

/// Names a point of a strategy. The sets at one level do not overlap, so one secret tells them apart.
#[derive(PartialEq, Eq, Hash)]
struct Point {
    least_secret: CodeId,
    level: u16,
}

/// `None` unless the words are a strategy for `problem`.
fn read_strategy(words: &[u16], problem: &Problem<'_>) -> Option<Tree> {
    let mut guesses = HashMap::new();
    for &[least_secret, level, guess] in words.as_chunks().0 {
        guesses.insert(Point { least_secret, level }, guess);
    }
    rebuild(problem, &guesses, problem.secrets, 0)
}

fn rebuild(
    problem: &Problem<'_>,
    guesses: &HashMap<Point, CodeId>,
    secrets: &[CodeId],
    level: u16,
) -> Option<Tree> {
    let guess = *guesses.get(&Point { least_secret: secrets[0], level })?;
    let finds = secrets.binary_search(&guess).is_ok();
    let is_allowed = usize::from(guess) < problem.answers.guesses && (finds || !problem.consistent);
    if !is_allowed || level >= problem.depth || level > MOST_GUESSES + 2 {
        return None;
    }
    let partition = Partition::new(problem.answers, secrets, guess);
    let branches = partition.parts().map(|part| rebuild(problem, guesses, part, level + 1));
    Some(Tree { guess: guess.into(), finds, branches: branches.collect::<Option<_>>()? })
}

/// Puts a record of bounds into `cache`; `None` if it is malformed.
fn read_bounds(mut words: &[u16], problem: &Problem<'_>, cache: &Cache) -> Option<()> {
    while let Some((&[low, high, guess, branching, depth, length], rest)) =
        words.split_first_chunk()
    {
        let (secrets, rest) = rest.split_at_checked(length.into())?;
        let total = Total::from(high) << 16 | Total::from(low);
        let guess = (guess != NO_GUESS).then_some(guess);
        if guess.is_some_and(|guess| usize::from(guess) >= problem.answers.guesses) {
            return None;
        }
        cache
            .put(&Key::new(secrets, depth), Estimate { total, guess, branching: branching.into() });
        words = rest;
    }
    words.is_empty().then_some(())
}
