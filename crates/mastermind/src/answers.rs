//! The table of answers, which is all that the search knows of a game's rules.

use std::hash::Hash;

use hashbrown::HashMap;
use hissho_job::{Job, Reservation, Stop};
use memmap2::MmapMut;
use rayon::prelude::*;

use crate::ids::CodeId;
use crate::objective::Objective;
use crate::weights::Weights;

/// Guesses that are rated together: one cache line of a row.
pub(crate) const LANES: usize = 64;

/// A label that only needs to tell the answers to one guess apart.
pub(crate) type Answer = u16;

/// The answer when the guess is the secret, and at no other time.
pub(crate) const WIN: Answer = 0;

/// The answer for each of some secrets and every guess. A secret is named by its number as a guess.
pub(crate) struct Answers {
    pub(crate) guesses: usize,
    /// Every answer is below this.
    pub(crate) kinds: usize,
    /// The length of a row's low bytes. Its high bytes follow, if any answer needs them.
    /// The padding repeats the answers to guess 0.
    pub(crate) stride: usize,
    /// In a game that ends once a single secret is left, the first guess that names no secret.
    pub(crate) first_question: Option<CodeId>,
    pub(crate) weights: Weights,
    /// Where each secret's row starts.
    starts: Vec<usize>,
    table: MmapMut,
    _memory: Reservation,
}

impl Answers {
    /// `fill` writes one secret's answers to all guesses.
    pub(crate) fn from_rows(
        secrets: &[CodeId],
        guesses: usize,
        kinds: usize,
        job: &Job,
        fill: impl Fn(CodeId, &mut [Answer]) + Sync,
    ) -> Result<Self, Stop> {
        Self::from_bytes(secrets, guesses, kinds, job, |secret, low, high| {
            let mut answers = vec![WIN; guesses];
            fill(secret, &mut answers);
            for (byte, &answer) in low.iter_mut().zip(&answers) {
                *byte = answer as u8;
            }
            for (byte, &answer) in high.iter_mut().zip(&answers) {
                *byte = (answer >> 8) as u8;
            }
        })
    }

    /// `fill` writes the low bytes of one secret's answers, and the high bytes if there are any.
    pub(crate) fn from_bytes(
        secrets: &[CodeId],
        guesses: usize,
        kinds: usize,
        job: &Job,
        fill: impl Fn(CodeId, &mut [u8], &mut [u8]) + Sync,
    ) -> Result<Self, Stop> {
        // With an odd number of cache lines in a row, a column spreads over the whole cache.
        let stride = (guesses.div_ceil(LANES) | 1) * LANES;
        let row_bytes = stride * if kinds > 256 { 2 } else { 1 };
        let _memory = job.reserve(secrets.len() as u64 * row_bytes as u64)?;
        let table = secrets.len().checked_mul(row_bytes).map(MmapMut::map_anon);
        let mut table = (table.and_then(Result::ok))
            .ok_or(Stop::Limit("the system refused the memory for the table of answers"))?;
        #[cfg(target_os = "linux")]
        let _only_a_hint = table.advise(memmap2::Advice::HugePage);

        job.stage("scoring every guess", Some(secrets.len() as u64));
        table.par_chunks_mut(row_bytes).zip(secrets).try_for_each(|(row, &secret)| {
            let (low, high) = row.split_at_mut(stride);
            fill(secret, &mut low[..guesses], high.get_mut(..guesses).unwrap_or_default());
            for bytes in row.chunks_mut(stride) {
                let first = bytes[0];
                bytes[guesses..].fill(first);
            }
            job.advance(1)
        })?;
        let mut starts = vec![usize::MAX; guesses];
        for (row, &secret) in secrets.iter().enumerate() {
            starts[usize::from(secret)] = row * row_bytes;
        }
        let weights = Weights::default();
        Ok(Self { guesses, kinds, stride, first_question: None, weights, starts, table, _memory })
    }

    /// For answers of any type. `answer` takes a secret and a guess; `secrets` are in rising order.
    pub(crate) fn from_fn<T: Hash + Eq>(
        secrets: &[CodeId],
        guesses: usize,
        job: &Job,
        answer: impl Fn(CodeId, CodeId) -> T + Sync,
    ) -> Result<Self, Stop> {
        let _memory = job.reserve(2 * secrets.len() as u64 * guesses as u64)?;
        let mut columns = vec![WIN; secrets.len() * guesses];
        job.stage("labelling the answers", Some(guesses as u64));
        columns.par_chunks_mut(secrets.len()).enumerate().try_for_each(|(guess, column)| {
            let guess = guess as CodeId;
            let mut labels = HashMap::new();
            for (label, &secret) in column.iter_mut().zip(secrets).filter(|pair| *pair.1 != guess) {
                let next = labels.len() as Answer + 1;
                *label = *labels.entry(answer(secret, guess)).or_insert(next);
            }
            job.advance(1)
        })?;
        let kinds = usize::from(columns.iter().copied().fold(WIN, Answer::max)) + 1;
        Self::from_rows(secrets, guesses, kinds, job, |secret, row| {
            let across = columns[secrets.partition_point(|&other| other < secret)..].iter();
            row.iter_mut().zip(across.step_by(secrets.len())).for_each(|(to, &from)| *to = from);
        })
    }

    /// What the search adds to the objective by naming secrets that need no naming.
    pub(crate) fn surplus(&self, objective: Objective) -> u64 {
        let Some(secrets) = self.first_question else { return 0 };
        match objective {
            Objective::Total => (0..secrets).map(|secret| self.weights.of(secret)).sum(),
            Objective::Worst => 1,
        }
    }

    /// Whether each answer is a single byte.
    #[inline]
    pub(crate) fn is_narrow(&self) -> bool {
        self.kinds <= 256
    }

    /// The low bytes of the answers for `secret`.
    #[inline]
    pub(crate) fn row(&self, secret: CodeId) -> &[u8] {
        &self.table[self.starts[usize::from(secret)]..][..self.stride]
    }

    #[inline]
    pub(crate) fn get(&self, secret: CodeId, guess: CodeId) -> Answer {
        let at = self.starts[usize::from(secret)] + usize::from(guess);
        let high = if self.is_narrow() { 0 } else { self.table[at + self.stride] };
        Answer::from_le_bytes([self.table[at], high])
    }
}
