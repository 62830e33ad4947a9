//! The JSON and the pictures of results, which the command line and the explorer share.

pub(crate) mod cgt;
pub(crate) mod mastermind;
pub(crate) mod puyo;
pub(crate) mod shogi;

use serde_json::{Value, json};

use crate::Error;

/// `fields`, with the error and the bounds that it knows.
pub(crate) fn failure(error: &Error, mut fields: Value) -> Value {
    fields["error"] = json!({ "kind": error.kind(), "message": error.to_string() });
    for (name, bound) in error.known() {
        fields["known"][name] = bound.into();
    }
    fields
}
