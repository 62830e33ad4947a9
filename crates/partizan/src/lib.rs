//! The values of positions in partizan games. A [`Ruleset`] is found by name and reads a
//! [`Position`], which lists its moves, finds its value and describes itself for drawing.
//!
//! ```
//! use hissho_job::Job;
//! use hissho_partizan::{Ruleset, Tables};
//! use hissho_values::{Calculator, Store};
//!
//! let job = Job::default();
//! let store = Store::new(&job)?;
//! let position = Ruleset::named("toppling-dominoes")?.parse("lrl")?;
//! let value = position.value(&mut Tables::default(), &store, &job)?;
//! assert_eq!(Calculator::new(&store, &job).text(value)?.to_string(), "1/2");
//! # Ok::<(), hissho_text::Fault>(())
//! ```
//!
//! This crate is internal to `hissho` and makes no promise of stability.

mod analysis;
mod any_game;
mod any_position;
mod arena;
mod board;
mod board_arena;
mod board_game;
mod cells;
mod cram_search;
mod diagram;
mod evaluator;
mod fingerprint;
mod game;
mod game_arena;
mod graph;
mod grid;
mod growing_table;
mod images;
mod listed;
mod lone_token;
mod margins;
mod on_grid;
mod outcome;
mod parts;
mod position;
mod rival;
mod ruleset;
mod rulesets;
mod search;
mod sum_outcome;
mod survey;
mod symmetry;
mod table;
mod tables;
mod threads;
mod value_proof;

pub use analysis::{Analysis, Choice, Rank, rank};
pub use board::Board;
pub use diagram::{CellGrid, Diagram, GraphDiagram, Look};
pub use listed::{Listed, Listing};
pub use outcome::{FirstMove, Search, Start, Term};
pub use parts::{Parts, Sum};
pub use position::Position;
pub use ruleset::Ruleset;
pub use search::{Play, proof_word};
pub use sum_outcome::sum_starts;
pub use survey::{Sizes, Survey};
pub use tables::Tables;
pub use value_proof::ValueSearch;
