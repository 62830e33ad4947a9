//! What a search keeps in a checkpoint: its best strategy, and the bounds that took it long to find.
//! A search that starts from them passes quickly over the work that is done.
//!
//! A record is little-endian 16-bit words, the first of which is its kind. One of *bounds* has, for
//! any number of sets: the total in two words, the guess that attains it or 65535, the branching, the
//! guesses left, the number of secrets, and the secrets. A *strategy* has, for each of its guesses: the
//! least secret that is left, how many guesses came before, and the guess.
//!
//! *Wide bounds*, for weights and hard mode, put four words before each set's: the total's upper two,
//! and the green and the yellow hints. A record of *openers* has, for any number of first guesses: the
//! guess, 1 if its total is exact or 0 for a lower bound, and the total in four words.

use std::time::Duration;

use hashbrown::HashMap;
use hissho_files::Checkpoint;
use hissho_job::Stop;
use parking_lot::Mutex;

use super::cache::{Cache, Estimate, Key, NO_GUESS};
use super::context::{Node, Search};
use super::problem::Problem;
use crate::bounds::{IMPOSSIBLE, Total};
use crate::game::hints::Hints;
use crate::ids::CodeId;
use crate::partition::Partition;
use crate::tree::{MOST_GUESSES, Tree};

const BOUNDS: u16 = 0;
const STRATEGY: u16 = 1;
const OPENERS: u16 = 2;
const WIDE_BOUNDS: u16 = 3;
/// What stands for [`IMPOSSIBLE`] in two words.
const SHORT_IMPOSSIBLE: Total = u32::MAX as Total;
const RECORD_WORDS: usize = 1 << 19;
/// Quicker results are found again, which keeps the file to a few megabytes a minute.
pub(super) const WORTH_KEEPING: Duration = Duration::from_millis(if cfg!(test) { 0 } else { 2 });
/// The search of a smaller set is too quick to be worth timing.
pub(super) const TIMED_FROM: usize = 16;

pub(crate) struct Journal<'a> {
    file: &'a Checkpoint,
    /// The kind of record that holds this problem's bounds.
    bounds_kind: u16,
    unwritten: Mutex<Unwritten>,
}

/// The words of the next record of each kind, without the word that names the kind.
#[derive(Default)]
struct Unwritten {
    bounds: Vec<u16>,
    strategy: Vec<u16>,
    openers: Vec<u16>,
}

/// What is known of the least total after one first guess.
#[derive(Clone, Copy, Default)]
pub(super) struct OpenerBound {
    pub(super) total: Total,
    pub(super) is_exact: bool,
}

/// What a checkpoint holds beside the bounds of sets.
#[derive(Default)]
pub(super) struct Saved {
    pub(super) best: Option<Tree>,
    pub(super) openers: HashMap<CodeId, OpenerBound>,
}

impl<'a> Journal<'a> {
    pub(super) fn new(file: &'a Checkpoint, problem: &Problem<'_>) -> Self {
        let is_wide = problem.hard.is_some() || problem.answers.weights.are_given();
        let bounds_kind = if is_wide { WIDE_BOUNDS } else { BOUNDS };
        Self { file, bounds_kind, unwritten: Mutex::default() }
    }

    pub(super) fn note_bound(&self, key: &Key<'_>, found: Estimate) -> Result<(), Stop> {
        let bounds = &mut self.unwritten.lock().bounds;
        let is_wide = self.bounds_kind == WIDE_BOUNDS;
        let most = if is_wide { IMPOSSIBLE } else { SHORT_IMPOSSIBLE };
        let [first, second, third, fourth] = words_of(found.total.min(most));
        if is_wide {
            bounds.extend([third, fourth, key.hints.green, key.hints.yellow]);
        }
        bounds.extend([first, second, found.guess.unwrap_or(NO_GUESS)]);
        bounds.extend([found.branching as u16, key.depth, key.secrets.len() as u16]);
        bounds.extend(key.secrets);
        if bounds.len() >= RECORD_WORDS { self.write(self.bounds_kind, bounds) } else { Ok(()) }
    }

    /// Notes what a full search has found for a first guess, and saves if that is due.
    pub(super) fn note_opener(&self, guess: CodeId, found: OpenerBound) -> Result<(), Stop> {
        let mut unwritten = self.unwritten.lock();
        unwritten.openers.extend([guess, found.is_exact.into()]);
        unwritten.openers.extend(words_of(found.total.min(IMPOSSIBLE)));
        drop(unwritten);
        self.save_if_due()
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
        let Unwritten { bounds, strategy, openers } = &mut *self.unwritten.lock();
        self.write(self.bounds_kind, bounds)?;
        self.write(STRATEGY, strategy)?;
        self.write(OPENERS, openers)?;
        self.file.save()
    }

    /// Saves once more, and gives the reason why the work has `ended` unfinished, if it has.
    pub(super) fn close(journal: Option<&Self>, ended: Result<(), Stop>) -> Option<Stop> {
        match (ended, journal.map_or(Ok(()), Self::save)) {
            // Finished work is not thrown away for want of a checkpoint.
            (Ok(()), _) => None,
            (Err(_), Err(stop)) | (Err(stop), Ok(())) => Some(stop),
        }
    }

    fn write(&self, kind: u16, words: &mut Vec<u16>) -> Result<(), Stop> {
        if words.is_empty() {
            return Ok(());
        }
        let record = [kind].into_iter().chain(words.drain(..)).flat_map(u16::to_le_bytes);
        self.file.add(&Vec::from_iter(record))
    }

    /// Fills the cache of a `full` search with the saved bounds, and gives all else that was saved.
    pub(super) fn restore(&self, problem: &Problem<'_>, full: &Search<'_>) -> Result<Saved, Stop> {
        let mut saved = Saved::default();
        while let Some(record) = self.file.read()? {
            let (pairs, _) = record.as_chunks();
            let words: Vec<u16> = pairs.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
            let read = match &words[..] {
                [kind, bounds @ ..] if *kind == self.bounds_kind => {
                    read_bounds(bounds, *kind == WIDE_BOUNDS, problem, &full.cache)
                }
                [STRATEGY, guesses @ ..] => {
                    read_strategy(guesses, problem, full).map(|best| saved.best = Some(best))
                }
                [OPENERS, openers @ ..] => read_openers(openers, &mut saved.openers),
                _ => None,
            };
            read.ok_or_else(|| self.file.malformed())?;
        }
        Ok(saved)
    }
}

/// The lowest word first.
fn words_of(total: Total) -> [u16; 4] {
    [0, 16, 32, 48].map(|shift| (total >> shift) as u16)
}

fn total_of(words: [u16; 4]) -> Total {
    words.into_iter().rev().fold(0, |total, word| total << 16 | Total::from(word)).min(IMPOSSIBLE)
}

/// `None` if the record is malformed.
fn read_openers(words: &[u16], openers: &mut HashMap<CodeId, OpenerBound>) -> Option<()> {
    let (entries, rest) = words.as_chunks::<6>();
    for &[guess, is_exact, total @ ..] in entries {
        openers.insert(guess, OpenerBound { total: total_of(total), is_exact: is_exact == 1 });
    }
    rest.is_empty().then_some(())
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
fn read_strategy(words: &[u16], problem: &Problem<'_>, search: &Search<'_>) -> Option<Tree> {
    let mut guesses = HashMap::new();
    for &[least_secret, level, guess] in words.as_chunks().0 {
        guesses.insert(Point { least_secret, level }, guess);
    }
    rebuild(search, &guesses, problem.first_node(problem.depth))
}

fn rebuild(search: &Search<'_>, guesses: &HashMap<Point, CodeId>, node: Node<'_>) -> Option<Tree> {
    let guess = *guesses.get(&Point { least_secret: node.secrets[0], level: node.level })?;
    if usize::from(guess) >= search.answers.guesses {
        return None;
    }
    let finds = node.may_be_secret(guess);
    let hinted = search.hard.and_then(|hard| hard.allowed(node.hints, node.secrets[0]));
    let is_allowed = (finds || !search.consistent) && hinted.is_none_or(|set| set.contains(guess));
    if !is_allowed || node.depth == 0 || node.level > MOST_GUESSES + 2 {
        return None;
    }
    let partition = Partition::new(search.answers, node.secrets, guess);
    let branch = |part| rebuild(search, guesses, search.child(node, guess, part));
    let branches = partition.parts().map(branch).collect::<Option<_>>()?;
    Some(Tree { guess: guess.into(), finds, branches })
}

/// Puts a record of bounds into `cache`; `None` if it is malformed.
fn read_bounds(
    mut words: &[u16],
    is_wide: bool,
    problem: &Problem<'_>,
    cache: &Cache,
) -> Option<()> {
    while !words.is_empty() {
        let (&[third, fourth, green, yellow], rest) =
            if is_wide { words.split_first_chunk()? } else { (&[0; 4], words) };
        let (&[first, second, guess, branching, depth, length], rest) = rest.split_first_chunk()?;
        let (secrets, rest) = rest.split_at_checked(length.into())?;
        let total = match total_of([first, second, third, fourth]) {
            SHORT_IMPOSSIBLE if !is_wide => IMPOSSIBLE,
            total => total,
        };
        let guess = (guess != NO_GUESS).then_some(guess);
        if guess.is_some_and(|guess| usize::from(guess) >= problem.answers.guesses) {
            return None;
        }
        let key = Key::new(secrets, depth, Hints { green, yellow });
        cache.put(&key, Estimate { total, guess, branching: branching.into() });
        words = rest;
    }
    Some(())
}
