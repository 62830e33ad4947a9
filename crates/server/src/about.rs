//! `GET /api`: the rulesets and tables on offer, with all that it takes to draw them, and the limits.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use hissho::cgt::{self, Symbol};
use hissho::shogi::PieceKind;
use serde::Serialize;

use crate::shared::{MOST_REPLY_BYTES, MOST_REQUEST_BYTES, Shared};
use crate::workers::SEATS;

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct About {
    version: &'static str,
    rulesets: Vec<Ruleset>,
    tables: Vec<Table>,
    /// The name of the user's game, if its table is on offer.
    own_table: Option<String>,
    limits: Limits,
    /// The requests that are being worked on.
    running: usize,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Ruleset {
    name: &'static str,
    title: &'static str,
    help: &'static str,
    example: &'static str,
    symbols: Vec<Symbol>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Table {
    name: String,
    start: String,
    pieces: Vec<PieceKind>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Limits {
    request_bytes: usize,
    reply_bytes: usize,
    memory: u64,
    seconds: f64,
    running: usize,
}

pub(crate) async fn about(State(shared): State<Arc<Shared>>) -> Json<About> {
    let ruleset = |ruleset: cgt::Ruleset| Ruleset {
        name: ruleset.name(),
        title: ruleset.title(),
        help: ruleset.help(),
        example: ruleset.example(),
        symbols: ruleset.symbols(),
    };
    let tables = shared.service.tables().map(|(name, variant)| Table {
        name: name.to_owned(),
        start: variant.start().to_string(),
        pieces: variant.pieces(),
    });
    Json(About {
        version: env!("CARGO_PKG_VERSION"),
        rulesets: cgt::Ruleset::all().map(ruleset).collect(),
        tables: tables.collect(),
        own_table: shared.service.own_table.as_ref().map(|table| table.name.clone()),
        limits: Limits {
            request_bytes: MOST_REQUEST_BYTES,
            reply_bytes: MOST_REPLY_BYTES,
            memory: shared.workers.memory,
            seconds: shared.workers.time.as_secs_f64(),
            running: SEATS,
        },
        running: shared.workers.running(),
    })
}
