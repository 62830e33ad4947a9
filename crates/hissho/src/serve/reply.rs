//! Results and failures as the bodies of replies: one line of JSON.

use std::io::{self, Write};

use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use hissho_job::{Reservation, Stop};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{Error, ErrorKind, Job, Result, results};

pub(super) const MOST_REPLY_BYTES: usize = 16 << 20;
const TOO_LONG: Stop =
    Stop::Limit("a reply is limited to 16 MiB; the command line has no such limit");

/// The text of a value can be longer than any memory.
struct Bounded<'a> {
    bytes: Vec<u8>,
    memory: Reservation,
    job: &'a Job,
    stop: Option<Stop>,
}

impl Bounded<'_> {
    fn make_room(&mut self, length: usize) -> std::result::Result<(), Stop> {
        if length > MOST_REPLY_BYTES {
            return Err(TOO_LONG);
        } else if length > self.bytes.capacity() {
            let capacity = length.next_power_of_two();
            self.job.0.check()?;
            self.memory.resize(capacity as u64)?;
            self.bytes.reserve_exact(capacity - self.bytes.len());
        }
        Ok(())
    }
}

impl Write for Bounded<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stop = self.make_room(self.bytes.len() + bytes.len()).err();
        self.stop.map_or_else(|| self.bytes.write(bytes), |stop| Err(io::Error::other(stop)))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) fn written(result: &impl Serialize, job: &Job) -> Result<Vec<u8>> {
    let mut out = Bounded { bytes: Vec::new(), memory: job.0.empty_reservation(), job, stop: None };
    let ended = serde_json::to_writer(&mut out, result).map_err(io::Error::from);
    match (ended.and_then(|()| writeln!(out)), out.stop) {
        (_, Some(stop)) => Err(stop.into()),
        (ended, None) => Ok(ended.map(|()| out.bytes)?),
    }
}

pub(super) fn line(value: &Value) -> Vec<u8> {
    format!("{value}\n").into_bytes()
}

/// As `--json` gives it, with the place that the command line shows on standard error.
pub(super) fn failure(error: &Error) -> Vec<u8> {
    let mut json = results::failure(error, json!({}));
    if let Some((text, span)) = error.place() {
        let [before, at, after] =
            [0..span.start, span.clone(), span.end..text.len()].map(|part| text.get(part));
        json["place"] = json!({ "before": before, "at": at, "after": after });
    }
    line(&json)
}

pub(super) fn with_status(status: StatusCode, body: Vec<u8>) -> Response {
    (status, [(CONTENT_TYPE, "application/json")], body).into_response()
}

pub(super) fn failed(error: &Error) -> Response {
    let status = match error.kind() {
        ErrorKind::Input => StatusCode::BAD_REQUEST,
        ErrorKind::Io | ErrorKind::Invalid => StatusCode::INTERNAL_SERVER_ERROR,
        _ => StatusCode::UNPROCESSABLE_ENTITY,
    };
    with_status(status, failure(error))
}

/// For a request that is not even read.
pub(super) fn refusal(status: StatusCode, reason: &str) -> Response {
    with_status(status, failure(&Error::new(ErrorKind::Input, reason)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    #[test]
    fn a_reply_stops_at_its_limit_or_the_memory() {
        let text = "a".repeat(1 << 16);
        let kind = |copies: usize, memory| {
            let job = Job::new(Limits { memory: Some(memory), ..Limits::default() });
            written(&vec![&text; copies], &job).err().map(|error| error.kind())
        };
        assert_eq!(kind(2, 1 << 20), None);
        assert_eq!(kind(20, 1 << 20), Some(ErrorKind::Memory));
        assert_eq!(kind(MOST_REPLY_BYTES >> 16, 1 << 30), Some(ErrorKind::Limit));
    }
}
