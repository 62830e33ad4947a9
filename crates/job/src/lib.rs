//! What every engine runs under: a [`Job`] that limits, reports and cancels work, and what
//! gets the most from the processor.
//!
//! This crate is internal to `hissho` and makes no promise of stability.

mod job;
mod memory;
mod parallel;
mod prefetch;
mod simd;
mod stop;
mod system;
mod zeroed;

pub use job::{Job, Limits, Progress};
pub use memory::Reservation;
pub use prefetch::prefetch;
pub use simd::with_simd;
pub use stop::Stop;
pub use system::resident_bytes;
pub use zeroed::Zeroed;
