//! The files of the page, which are built into the program.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "web"]
struct Files;

pub(crate) fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let mut router = Router::new();
    for name in Files::iter() {
        // What has no type here, such as the page's type declarations, is not served.
        let kind = match name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => continue,
        };
        let Some(file) = Files::get(&name) else { continue };
        let path = format!("/{}", name.trim_end_matches("index.html"));
        router = router.route(&path, get(async move || ([(CONTENT_TYPE, kind)], file.data)));
    }
    router
}
