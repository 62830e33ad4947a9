//! One call of the API, from its body to its reply.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::header::{ACCEPT, CONTENT_TYPE};
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use hissho_text::InputError;
use serde_json::json;
use tokio::time::timeout;

use super::api::{ROUTES, Route};
use super::reply::{self, refusal};
use super::{PATIENCE, Shared};
use crate::{Job, Progress, Result};

pub(super) const MOST_REQUEST_BYTES: usize = 256 << 10;
const LINES: &str = "application/x-ndjson";
const PROGRESS_EVERY: Duration = Duration::from_millis(250);

pub(super) async fn answer(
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
    let (worked_on, inner) = (job.clone(), Arc::clone(&shared));
    let work = async move {
        shared.workers.run(worked_on, move |job| route.answer(&body, &inner, job)).await
    };
    if header(ACCEPT).contains(LINES) {
        return with_progress(work, job);
    }
    work.await
        .map_or_else(|error| reply::failed(&error), |body| reply::with_status(StatusCode::OK, body))
}

/// A line of progress now and then, and at last the result or the failure.
fn with_progress(
    work: impl Future<Output = Result<Vec<u8>>> + Send + 'static,
    job: Job,
) -> Response {
    let lines = futures_util::stream::unfold(Some((Box::pin(work), job)), |state| async move {
        let (mut work, job) = state?;
        let (line, state) = match timeout(PROGRESS_EVERY, &mut work).await {
            Ok(ended) => (ended.unwrap_or_else(|error| reply::failure(&error)), None),
            Err(_) => {
                let Progress { stage, done, total, .. } = job.progress();
                let progress =
                    json!({ "progress": { "stage": stage, "done": done, "total": total } });
                (reply::line(&progress), Some((work, job)))
            }
        };
        Some((Ok::<_, Infallible>(line), state))
    });
    ([(CONTENT_TYPE, LINES)], Body::from_stream(lines)).into_response()
}

pub(super) async fn unknown_path(uri: Uri) -> Response {
    let reason = match uri.path().strip_prefix("/api/") {
        Some(path) => {
            InputError::unknown("route", path, ROUTES.iter().map(|route| route.path)).message
        }
        None => "there is no such page".to_owned(),
    };
    refusal(StatusCode::NOT_FOUND, &reason)
}

pub(super) async fn wrong_method() -> Response {
    refusal(
        StatusCode::METHOD_NOT_ALLOWED,
        "use POST for the routes below /api/, and GET for the rest",
    )
}
