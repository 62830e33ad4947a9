//! One call of the API, from its body to its reply. Every route has this one handler.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::header::{ACCEPT, CONTENT_TYPE};
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use hissho::operations::Workspace;
use hissho::{Encoding, Error, ErrorKind, Job, Result};
use hissho_text::InputError;
use serde::Serialize;
use serde_json::{Map, Value, json};
use tokio::time::timeout;

use crate::reply::{self, Failure, refusal};
use crate::routes::{ROUTES, Route};
use crate::shared::{MOST_REPLY_BYTES, MOST_REQUEST_BYTES, PATIENCE, Shared};

const LINES: &str = "application/x-ndjson";
const PROGRESS_EVERY: Duration = Duration::from_millis(250);

/// How far the work on a request has come.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct Progress {
    stage: String,
    done: u64,
    total: Option<u64>,
}

pub(crate) async fn answer(
    route: &'static Route,
    State(shared): State<Arc<Shared>>,
    request: Request,
) -> Response {
    let (head, body) = request.into_parts();
    let header = |name| {
        head.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or("").to_lowercase()
    };
    let body = match timeout(PATIENCE, to_bytes(body, MOST_REQUEST_BYTES)).await {
        Ok(Ok(body)) => body,
        Ok(Err(_)) => {
            return refusal(StatusCode::PAYLOAD_TOO_LARGE, "a request is limited to 256 KiB");
        }
        Err(_) => {
            return refusal(StatusCode::REQUEST_TIMEOUT, "the request did not arrive in time");
        }
    };
    // No form can send this type, so it also keeps out other sites in browsers that name no origin.
    if header(CONTENT_TYPE).split(';').next().map(str::trim) != Some("application/json") {
        return refusal(
            StatusCode::UNSUPPORTED_MEDIA_TYPE,
            "send `Content-Type: application/json`",
        );
    }
    let job = shared.workers.new_job();
    let work = call(route, body.into(), shared, job.clone());
    if header(ACCEPT).contains(LINES) {
        return with_progress(work, job);
    }
    match work.await {
        Ok(answer) => ([(CONTENT_TYPE, "application/json")], answer + "\n").into_response(),
        Err(error) => reply::failed(&error),
    }
}

async fn call(
    route: &'static Route,
    body: Vec<u8>,
    shared: Arc<Shared>,
    job: Job,
) -> Result<String> {
    let mut fields = fields(&body)?;
    for &(name, default) in route.defaults {
        if fields.get(name).is_none_or(Value::is_null) {
            fields.insert(name.to_owned(), default.into());
        }
    }
    let mut workspace = Workspace::serving(Arc::clone(&shared.service));
    let work = move |job: &Job| route.endpoint.call(fields, MOST_REPLY_BYTES, &mut workspace, job);
    shared.workers.run(job, work).await
}

/// An empty body has no fields.
fn fields(body: &[u8]) -> Result<Map<String, Value>> {
    let refuse = |reason: String| {
        Error::new(ErrorKind::Input, format!("the request is not a JSON object: {reason}"))
    };
    let text =
        Encoding::default().decode(body).map_err(|_| refuse("it is not UTF-8".to_owned()))?;
    if text.trim().is_empty() {
        return Ok(Map::new());
    }
    serde_json::from_str(&text).map_err(|error| refuse(error.to_string()))
}

/// A line of progress now and then, and at last the result or the failure.
fn with_progress(
    work: impl Future<Output = Result<String>> + Send + 'static,
    job: Job,
) -> Response {
    let lines = futures_util::stream::unfold(Some((Box::pin(work), job)), |state| async move {
        let (mut work, job) = state?;
        let (line, state) = match timeout(PROGRESS_EVERY, &mut work).await {
            Ok(Ok(answer)) => (answer, None),
            Ok(Err(error)) => (json!(Failure::of(&error)).to_string(), None),
            Err(_) => {
                let hissho::Progress { stage, done, total, .. } = job.progress();
                let progress = json!({ "progress": Progress { stage, done, total } });
                (progress.to_string(), Some((work, job)))
            }
        };
        Some((Ok::<_, Infallible>(line + "\n"), state))
    });
    ([(CONTENT_TYPE, LINES)], Body::from_stream(lines)).into_response()
}

pub(crate) async fn unknown_path(uri: Uri) -> Response {
    let reason = match uri.path().strip_prefix("/api/") {
        Some(path) => {
            InputError::unknown("route", path, ROUTES.iter().map(|route| route.path)).message
        }
        None => "there is no such page".to_owned(),
    };
    refusal(StatusCode::NOT_FOUND, &reason)
}

pub(crate) async fn wrong_method() -> Response {
    refusal(
        StatusCode::METHOD_NOT_ALLOWED,
        "use POST for the routes below /api/, and GET for the rest",
    )
}
