use std::fmt;
use std::ops::Range;
use std::path::Path;

use hissho_check::Refusal;
use hissho_files::CheckpointError;
use hissho_job::Stop;
use hissho_retrograde::TableError;
use hissho_text::{Fault, InputError, Place};
use serde::Serialize;

/// The class of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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
}

/// Why there is no exact answer.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    place: Option<Box<Place>>,
    known: Vec<(&'static str, u64)>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl ToString) -> Self {
        Self { kind, message: message.to_string(), place: None, known: Vec::new() }
    }

    /// Says where the trouble is, unless it is only that the job was stopped.
    pub(crate) fn within(mut self, context: impl fmt::Display) -> Self {
        if !matches!(self.kind, ErrorKind::Interrupted | ErrorKind::Time) {
            self.message = format!("{context}: {}", self.message);
        }
        self
    }

    pub(crate) fn in_file(error: impl Into<Self>, path: &Path) -> Self {
        error.into().within(path.display())
    }

    pub(crate) fn with_bound(mut self, name: &'static str, bound: Option<u32>) -> Self {
        self.known.extend(bound.map(|bound| (name, bound.into())));
        self
    }

    /// The same bounds, for another reason.
    pub(crate) fn because(self, reason: Self) -> Self {
        Self { known: self.known, ..reason }
    }

    /// For a step of some larger work, about which its bounds say nothing.
    pub(crate) fn without_bounds(self) -> Self {
        Self { known: Vec::new(), ..self }
    }

    /// Its class.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The input as it was read, and the bytes in it that are at fault.
    pub fn place(&self) -> Option<(&str, Range<usize>)> {
        self.place.as_ref().map(|place| (place.text.as_str(), place.span.clone()))
    }

    /// The bounds that were proved before the work stopped, with names such as `total_at_least`.
    pub fn known(&self) -> impl Iterator<Item = (&str, u64)> {
        self.known.iter().copied()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

#[doc(hidden)]
impl From<InputError> for Error {
    fn from(InputError { message, place }: InputError) -> Self {
        Self { place, ..Self::new(ErrorKind::Input, message) }
    }
}

#[doc(hidden)]
impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        let kind = match stop {
            Stop::Interrupted => ErrorKind::Interrupted,
            Stop::Time(_) => ErrorKind::Time,
            Stop::Memory { .. } => ErrorKind::Memory,
            Stop::Limit(_) => ErrorKind::Limit,
        };
        Self::new(kind, stop)
    }
}

#[doc(hidden)]
impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Input(error) => error.into(),
            Fault::Stop(stop) => stop.into(),
        }
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::new(ErrorKind::Io, error)
    }
}

#[doc(hidden)]
impl From<TableError> for Error {
    fn from(error: TableError) -> Self {
        match error {
            TableError::Foreign | TableError::UnknownVersion | TableError::OwnGame => {
                Self::new(ErrorKind::Input, error)
            }
            TableError::Damaged(_) => Self::new(ErrorKind::Invalid, error),
            TableError::Io(error) => error.into(),
            TableError::Stop(stop) => stop.into(),
        }
    }
}

#[doc(hidden)]
impl From<CheckpointError> for Error {
    fn from(error: CheckpointError) -> Self {
        let kind = match error {
            CheckpointError::Damaged(_) => ErrorKind::Invalid,
            CheckpointError::InUse | CheckpointError::Io(_) | CheckpointError::Unsaved(_) => {
                ErrorKind::Io
            }
            CheckpointError::Foreign
            | CheckpointError::UnknownVersion
            | CheckpointError::OtherRules(_) => ErrorKind::Input,
        };
        Self::new(kind, error)
    }
}

#[doc(hidden)]
impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Wrong(reason) => Self::new(ErrorKind::Invalid, reason),
            Refusal::Unknown(reason) => Self::new(ErrorKind::Input, reason),
            Refusal::Stop(stop) => stop.into(),
        }
    }
}
