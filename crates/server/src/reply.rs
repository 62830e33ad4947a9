//! Failures as replies.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use hissho::{Error, ErrorKind};
use serde::Serialize;

/// As `--json` gives it, with the place that the command line shows on standard error.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct Failure<'a> {
    #[serde(flatten)]
    error: &'a Error,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<Place<'a>>,
}

/// The input, cut around its fault.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Place<'a> {
    before: &'a str,
    at: &'a str,
    after: &'a str,
}

impl<'a> Failure<'a> {
    pub(crate) fn of(error: &'a Error) -> Self {
        let place = error.place().and_then(|(text, span)| {
            let before = text.get(..span.start)?;
            let after = text.get(span.end..)?;
            Some(Place { before, at: text.get(span)?, after })
        });
        Self { error, place }
    }
}

pub(crate) fn failed(error: &Error) -> Response {
    let status = match error.kind() {
        ErrorKind::Input => StatusCode::BAD_REQUEST,
        ErrorKind::Io | ErrorKind::Invalid => StatusCode::INTERNAL_SERVER_ERROR,
        _ => StatusCode::UNPROCESSABLE_ENTITY,
    };
    (status, Json(Failure::of(error))).into_response()
}

/// For a request that is not even read.
pub(crate) fn refusal(status: StatusCode, reason: &str) -> Response {
    (status, Json(Failure::of(&Error::new(ErrorKind::Input, reason)))).into_response()
}
