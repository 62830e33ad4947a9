//! The engines' errors as the library's.

use hissho_check::Refusal;
use hissho_files::CheckpointError;
use hissho_job::Stop;
use hissho_mastermind::ProofError;
use hissho_retrograde::TableError;
use hissho_text::{Fault, InputError};

use crate::error::{Error, ErrorKind};

impl From<InputError> for Error {
    fn from(InputError { message, place }: InputError) -> Self {
        Self::input(message).with_place(place)
    }
}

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

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Input(error) => error.into(),
            Fault::Stop(stop) => stop.into(),
        }
    }
}

impl From<ProofError> for Error {
    fn from(error: ProofError) -> Self {
        match error {
            ProofError::Input(error) => error.into(),
            ProofError::Stopped(stop) => stop.into(),
            ProofError::Unwritable(error) => error.into(),
            ProofError::Refuted => Self::new(ErrorKind::Invalid, error),
        }
    }
}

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
        Self::caused_by(kind, error)
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Wrong(reason) => Self::new(ErrorKind::Invalid, reason),
            Refusal::Unknown(reason) => Self::new(ErrorKind::Input, reason),
            Refusal::Unreadable(reason) => Self::new(ErrorKind::Io, reason),
            Refusal::Stop(stop) => stop.into(),
        }
    }
}
