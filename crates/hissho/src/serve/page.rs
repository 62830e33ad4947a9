//! The files of the page, which are built into the program.

use std::sync::Arc;

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

use super::Shared;

macro_rules! files {
    ($($path:literal,)*) => { &[$(($path, include_str!(concat!("../../web/", $path))),)*] };
}

const FILES: &[(&str, &str)] = files![
    "common/address.js",
    "common/api.js",
    "common/controls.js",
    "common/dom.js",
    "common/grid.js",
    "common/results.js",
    "common/task.js",
    "common/words.js",
    "icon.svg",
    "index.html",
    "main.js",
    "mastermind/assist.js",
    "mastermind/entry.js",
    "mastermind/game.js",
    "mastermind/pegs.js",
    "mastermind/strategy.js",
    "puyo/aim.js",
    "puyo/dealer.js",
    "puyo/field.js",
    "puyo/loop.js",
    "puyo/map.js",
    "puyo/match.js",
    "shogi/board.js",
    "shogi/game.js",
    "shogi/mover.js",
    "shogi/piece.js",
    "shogi/setup.js",
    "shogi/sfen.js",
    "shogi/statistics.js",
    "shogi/tables.js",
    "style/controls.css",
    "style/mastermind.css",
    "style/page.css",
    "style/puyo.css",
    "style/results.css",
    "style/shogi.css",
    "style/values.css",
    "values/analysis.js",
    "values/board.js",
    "values/brush.js",
    "values/build.js",
    "values/paint.js",
    "values/picker.js",
    "values/play.js",
    "values/problems.js",
    "values/rulesets.js",
];

pub(super) fn routes() -> Router<Arc<Shared>> {
    FILES.iter().fold(Router::new(), |router, &(path, text)| {
        let kind = match path.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        };
        let path = format!("/{}", path.trim_end_matches("index.html"));
        router.route(&path, get(move || async move { ([(CONTENT_TYPE, kind)], text) }))
    })
}
