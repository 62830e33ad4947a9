//! `GET /api`: the rulesets and tables on offer, with all that it takes to draw them, and the limits.

use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use hissho_partizan::{Look, Ruleset};
use hissho_values::Player;
use serde_json::{Value, json};

use super::Shared;
use super::exchange::MOST_REQUEST_BYTES;
use super::reply::{self, MOST_REPLY_BYTES};
use super::tables::Offer;
use super::workers::SEATS;
use crate::cgt::problems::word;

pub(super) async fn about(State(shared): State<Arc<Shared>>) -> Response {
    let Shared { workers, tables, .. } = &*shared;
    let about = json!({
        "version": env!("CARGO_PKG_VERSION"),
        "rulesets": Ruleset::all().iter().map(ruleset).collect::<Value>(),
        "tables": tables.0.iter().map(table).collect::<Value>(),
        "limits": {
            "request_bytes": MOST_REQUEST_BYTES,
            "reply_bytes": MOST_REPLY_BYTES,
            "memory": workers.memory,
            "seconds": workers.time.as_secs_f64(),
            "running": SEATS,
        },
        "running": workers.running(),
    });
    reply::with_status(StatusCode::OK, reply::line(&about))
}

fn ruleset(ruleset: &Ruleset) -> Value {
    let symbol = |(letter, look, only): (char, Look, Option<u8>)| {
        let (look, owners): (_, Vec<Player>) = match look {
            Look::Empty => ("empty", vec![]),
            Look::Filled => ("filled", vec![]),
            Look::Tile(owner) => ("tile", owner.into_iter().collect()),
            Look::Stone(owner) => ("stone", vec![owner]),
            Look::Token => ("token", vec![]),
            Look::Gap => ("gap", vec![]),
            Look::Vertex => ("vertex", vec![]),
            Look::Edge(owner) => ("edge", owner.into_iter().collect()),
            Look::Door(faces) => ("door", faces.into()),
        };
        let owners: Value = owners.into_iter().map(word).collect();
        let only = only.map(|parity| ["vertex", "edge"][usize::from(parity)]);
        json!({ "letter": letter, "look": look, "owners": owners, "only": only })
    };
    json!({
        "name": ruleset.name(),
        "title": ruleset.title(),
        "help": ruleset.help(),
        "example": ruleset.example(),
        "symbols": ruleset.legend().into_iter().map(symbol).collect::<Value>(),
    })
}

fn table(Offer { name, variant, .. }: &Offer) -> Value {
    let rules = variant.rules();
    let pieces = rules.legend().map(|(letter, name, kanji, promoted)| {
        json!({ "letter": letter, "name": name, "kanji": kanji, "promoted": promoted })
    });
    json!({ "name": name, "start": rules.start().sfen(rules), "pieces": pieces.collect::<Value>() })
}
