//! The nim-values of a heap game, and their files.

use std::io::Write;
use std::sync::Arc;

use hissho_heaps::Sequence;
use serde::{Serialize, Serializer};

use super::answer::Genus;
use crate::error::Result;
use crate::job::Job;

/// The nim-values of a game's heaps, from heap 0. They serialise as a list.
///
/// ```
/// use hissho::operations::{CgtHeaps, Operation};
///
/// let mut request = CgtHeaps::default();
/// request.code = "kayles".to_owned();
/// request.to = Some(5);
/// let values = request.run(&hissho::Job::default())?.values;
/// assert_eq!(Vec::from_iter(values.iter()), [0, 1, 2, 3, 1, 4]);
/// # Ok::<(), hissho::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct NimValues {
    pub(crate) sequence: Arc<Sequence>,
    /// How many are listed. All of those are known.
    pub(crate) count: u64,
}

impl NimValues {
    /// The values that are listed.
    pub fn iter(&self) -> impl Iterator<Item = u32> {
        (0..self.count).filter_map(|heap| self.get(heap))
    }

    /// The value of a heap, listed or not, if it is known. With a period, every heap's is.
    pub fn get(&self, heap: u64) -> Option<u32> {
        self.sequence.value(heap)
    }

    /// Lists the values up to the end of the first period, or all that are known if there is none.
    pub(crate) fn through_first_period(&self) -> Self {
        let period = self.sequence.period();
        let count = period.map_or(self.sequence.computed(), |period| period.start + period.length);
        Self { count, ..self.clone() }
    }

    /// Gives each listed heap and its value to `visit`, within the job's time.
    pub(crate) fn for_each(
        &self,
        job: &Job,
        mut visit: impl FnMut(u64, u32) -> Result<()>,
    ) -> Result<()> {
        for (heap, value) in (0_u64..).zip(self.iter()) {
            if heap % (1 << 16) == (1 << 16) - 1 {
                job.check()?;
            }
            visit(heap, value)?;
        }
        Ok(())
    }

    /// `genera` is empty, or has one for each heap.
    pub(crate) fn write_csv(&self, out: &mut dyn Write, genera: &[Genus], job: &Job) -> Result<()> {
        writeln!(out, "heap,value{}", if genera.is_empty() { "" } else { ",misere_value,genus" })?;
        self.for_each(job, |heap, value| {
            write!(out, "{heap},{value}")?;
            if let Some(genus) = genera.get(heap as usize) {
                // A genus with commas is in brackets, and never has a quote.
                write!(out, ",{},\"{}\"", genus.terms[0], genus.text)?;
            }
            Ok(writeln!(out)?)
        })
    }

    /// The format of the On-Line Encyclopedia of Integer Sequences.
    pub(crate) fn write_b_file(&self, out: &mut dyn Write, job: &Job) -> Result<()> {
        self.for_each(job, |heap, value| Ok(writeln!(out, "{heap} {value}")?))
    }
}

impl Serialize for NimValues {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
