//! The nim-values of a heap game, which may be too many for JSON.

use std::path::PathBuf;

use hissho::operations::{CgtHeaps, Operation};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::convert::Whole;
use crate::watch::run;

/// The values of heaps 0 to `to`, as the machine's own 32-bit numbers.
#[pyfunction]
pub(crate) fn nim_values<'py>(
    py: Python<'py>,
    code: String,
    to: Whole<u64>,
    checkpoint: Option<PathBuf>,
) -> PyResult<Bound<'py, PyBytes>> {
    // The bytes here, Python's copy of them, and the array that is made of that.
    const COPIES: u64 = 3;
    let Whole(to) = to;
    let mut request = CgtHeaps::default();
    request.code = code;
    request.to = Some(to);
    request.resuming.checkpoint = checkpoint.map(Into::into);
    let bytes = run(py, |job| {
        let length = to.saturating_add(1).saturating_mul(size_of::<u32>() as u64);
        let _memory = job.reserve(length.saturating_mul(COPIES))?;
        let values = request.run(job)?.values;
        let mut bytes = Vec::with_capacity(length as usize);
        for value in values.iter() {
            bytes.extend_from_slice(&value.to_ne_bytes());
        }
        Ok(bytes)
    })?;
    Ok(PyBytes::new(py, &bytes))
}
