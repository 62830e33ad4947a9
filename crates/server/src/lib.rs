//! The explorer: a page that is built into the program, and the JSON API that it calls.
//!
//! This crate is internal to `hissho` and makes no promise of stability.

mod about;
mod exchange;
mod guard;
mod page;
mod reply;
mod routes;
mod server;
mod shared;
mod workers;

pub use self::routes::{ROUTES, Route};
pub use self::server::{Server, Settings};

/// Adds what the server sends beside the answers of its routes.
#[cfg(feature = "schema")]
pub fn add_types(schema: &mut hissho::operations::Schema) {
    use hissho::operations::{CgtPosition, MastermindWords, OwnProbe, ShogiPosition};

    schema.add_operation::<CgtPosition>();
    schema.add_operation::<ShogiPosition>();
    schema.add_operation::<MastermindWords>();
    schema.add_operation::<OwnProbe>();
    schema.add_type::<about::About>();
    schema.add_type::<exchange::Progress>();
    schema.add_type::<reply::Failure>();
}
