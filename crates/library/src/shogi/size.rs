//! What a variant takes to solve.

use super::variant::Variant;
use crate::error::Result;
use crate::job::Job;

/// How many positions a variant has.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Positions {
    /// Exactly so many.
    Counted(u64),
    /// From random placements.
    Estimated {
        /// The estimate.
        about: f64,
        /// Twice its standard error.
        give_or_take: f64,
    },
}

/// What solving a variant would take.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Size {
    /// As [`Summary`](super::Summary) counts them.
    pub positions: Positions,
    /// The bytes that solving claims at once, or `u64::MAX` if that is more.
    pub least_memory: u64,
    /// An estimate of the bytes in use at its end.
    pub memory: f64,
    /// An estimate of the table file's bytes.
    pub disk: f64,
    /// An estimate of the CPU seconds that solving takes. It goes by a slow server, and may be off
    /// by a factor of three.
    pub seconds: f64,
    /// The fixed limit that rules out a table, if there is one.
    pub limit: Option<&'static str>,
}

impl Variant {
    /// Works out the size without claiming the memory to solve it. The positions are counted if that
    /// takes only seconds or if `must_count`, and otherwise estimated.
    pub fn size(&self, must_count: bool, job: &Job) -> Result<Size> {
        let hissho_shogi::Size {
            counted,
            estimated: [about, give_or_take],
            least_memory,
            memory,
            disk,
            seconds,
            limit,
        } = hissho_shogi::Size::of(&self.0, must_count, &job.engine)?;
        let positions =
            counted.map_or(Positions::Estimated { about, give_or_take }, Positions::Counted);
        Ok(Size { positions, least_memory, memory, disk, seconds, limit })
    }
}
