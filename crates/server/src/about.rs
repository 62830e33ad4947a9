//! `GET /api`: the rulesets and tables on offer, with all that it takes to draw them, and the limits.

use std::sync::Arc;
use std::time::UNIX_EPOCH;

use axum::Json;
use axum::extract::State;
use hissho::cgt::{self, Symbol};
use hissho::operations::OfferedTable;
use hissho::shogi::{self, Counts, PieceKind};
use serde::Serialize;

use crate::shared::{MOST_REPLY_BYTES, MOST_REQUEST_BYTES, Shared};
use crate::workers::SEATS;

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct About {
    version: &'static str,
    rulesets: Vec<Ruleset>,
    tables: Vec<Table>,
    /// The built-in variants of shogi, which can be searched.
    variants: Vec<Variant>,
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
struct Variant {
    name: String,
    start: String,
    /// The king is the first.
    pieces: Vec<PieceKind>,
}

impl Variant {
    fn new(name: &str, variant: &shogi::Variant) -> Self {
        Self { name: name.to_owned(), start: variant.start().to_string(), pieces: variant.pieces() }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Table {
    #[serde(flatten)]
    variant: Variant,
    /// What its file states. A table that the server solves has none.
    counts: Option<Counts>,
    /// When its file was written, in seconds since 1970.
    modified: Option<f64>,
}

impl From<OfferedTable> for Table {
    fn from(table: OfferedTable) -> Self {
        let age = table.modified.and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Self {
            variant: Variant::new(&table.name, &table.variant),
            counts: table.counts,
            modified: age.map(|age| age.as_secs_f64()),
        }
    }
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
    let job = shared.workers.new_job();
    let tables = shared.service.tables_now(&job);
    let variant = |name| Some(Variant::new(name, &shogi::Variant::open(name, &job).ok()?));
    Json(About {
        version: env!("CARGO_PKG_VERSION"),
        rulesets: cgt::Ruleset::all().map(ruleset).collect(),
        tables: tables.into_iter().map(Table::from).collect(),
        variants: shogi::Variant::built_in().filter_map(variant).collect(),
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
