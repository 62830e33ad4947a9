//! Why there is no exact answer.

use std::fmt;
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::sync::Arc;

use hissho_text::{InputError, Place, grouped};
use indexmap::IndexMap;
use serde::Serialize;

use crate::bounds::Bounds;

/// The result of anything that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// The class of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is wrong, or is a file of no known kind.
    Input,
    /// A file could not be read or written.
    Io,
    /// A table, proof or strategy is damaged or wrong.
    Invalid,
    /// It is proved that no strategy exists within the rules asked for.
    NoStrategy,
    /// The work does not fit in the memory limit.
    Memory,
    /// The time limit passed.
    Time,
    /// The work passes a fixed limit, which the message names.
    Limit,
    /// The job was cancelled.
    Interrupted,
    /// The rules of your own game failed, with the error that is this one's source.
    Rules,
}

/// Why there is no exact answer. It serialises as `--json` prints a failure.
///
/// ```
/// use std::error::Error as _;
///
/// let error = hissho::verify("absent.proof", &hissho::Job::default()).unwrap_err();
/// assert_eq!(error.kind(), hissho::ErrorKind::Io);
/// let cause = error.source().and_then(|source| source.downcast_ref::<std::io::Error>());
/// assert_eq!(cause.map(std::io::Error::kind), Some(std::io::ErrorKind::NotFound));
/// ```
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(into = "Failure")]
#[cfg_attr(feature = "schema", schemars(with = "Failure", inline))]
pub struct Error {
    kind: ErrorKind,
    message: String,
    place: Option<Box<Place>>,
    bounds: Vec<Bounds>,
    source: Option<Arc<dyn std::error::Error + Send + Sync>>,
}

// The source is only ever read, so a panic cannot leave it half changed.
impl UnwindSafe for Error {}
impl RefUnwindSafe for Error {}

impl Error {
    /// For a failure to write a proof, which must not hide a result that may have taken hours.
    pub(crate) fn without_proof_of(self, found: String) -> Self {
        Self::new(self.kind(), format!("{self}; {found}, but the proof is not written"))
    }

    /// Says how far the work had come, if it was stopped in a stage of a known length.
    pub(crate) fn with_progress(mut self, progress: &hissho_job::Progress) -> Self {
        let is_limit = matches!(self.kind, ErrorKind::Time | ErrorKind::Memory);
        if is_limit && let Some(total) = progress.total {
            let done = grouped(progress.done);
            let stage = &progress.stage;
            self.message =
                format!("{self}; it stopped while {stage}, with {done} of {} done", grouped(total));
        }
        self
    }

    /// An error with no source, place or bounds.
    pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string(), place: None, bounds: Vec::new(), source: None }
    }

    /// An error that says what `source` says, and gives it as its source.
    pub fn caused_by(
        kind: ErrorKind,
        source: impl Into<Box<dyn std::error::Error + Send + Sync>>,
    ) -> Self {
        let source = source.into();
        let error = Self::new(kind, &source);
        Self { source: Some(source.into()), ..error }
    }

    pub(crate) fn input(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn in_file(error: impl Into<Self>, path: &Path) -> Self {
        error.into().within(path.display())
    }

    /// Says where the trouble is, unless it is only that the job was stopped.
    #[must_use]
    pub fn within(self, context: impl fmt::Display) -> Self {
        match self.kind {
            ErrorKind::Interrupted | ErrorKind::Time => self,
            _ => self.prefixed(context),
        }
    }

    pub(crate) fn prefixed(self, context: impl fmt::Display) -> Self {
        Self { message: format!("{context}: {}", self.message), ..self }
    }

    /// For a step of some larger work, about which its bounds say nothing.
    #[must_use]
    pub fn without_bounds(self) -> Self {
        Self { bounds: Vec::new(), ..self }
    }

    pub(crate) fn with_place(self, place: Option<Box<Place>>) -> Self {
        Self { place, ..self }
    }

    /// Makes an error that points into `line` point into all of `text`, of which that is a slice.
    pub(crate) fn in_line_of(self, text: &str, line: &str) -> Self {
        let Some((_, span)) = self.place().filter(|&(shown, _)| shown == line) else { return self };
        let place = InputError::new("").at_part(text, &line[span]).place;
        self.with_place(place)
    }

    pub(crate) fn with_bounds(mut self, bounds: Bounds) -> Self {
        if bounds.at_least.is_some() || bounds.at_most.is_some() {
            self.bounds.push(bounds);
        }
        self
    }

    /// The same bounds, for another reason.
    pub(crate) fn because(self, reason: Self) -> Self {
        Self { bounds: self.bounds, ..reason }
    }

    /// Its class.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The input as it was read, and the bytes in it that are at fault.
    pub fn place(&self) -> Option<(&str, Range<usize>)> {
        self.place.as_ref().map(|place| (place.text.as_str(), place.span.clone()))
    }

    /// What was proved before the work stopped.
    pub fn bounds(&self) -> &[Bounds] {
        &self.bounds
    }

    /// The same [`bounds`](Self::bounds), with names such as `total_at_least`.
    pub fn known(&self) -> impl Iterator<Item = (&str, u64)> {
        let mut known = Vec::new();
        for bounds in &self.bounds {
            let [lower, upper] = bounds.quantity.bound_names();
            known.extend(bounds.at_least.map(|bound| (lower, bound)));
            known.extend(bounds.at_most.map(|bound| (upper, bound)));
        }
        known.into_iter()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.source.as_deref()?)
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::caused_by(ErrorKind::Io, error)
    }
}

/// An error as JSON.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(inline))]
struct Failure {
    error: Reason,
    /// The bounds that were proved before the work stopped.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    known: IndexMap<String, u64>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Reason {
    kind: ErrorKind,
    message: String,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let known = error.known().map(|(name, bound)| (name.to_owned(), bound)).collect();
        Self { error: Reason { kind: error.kind, message: error.message }, known }
    }
}
