//! Next-move problems: a board with few winning moves among many.

mod component;
mod field;
mod game;
mod generator;
mod names;
mod players;
mod posed;
mod problem;
mod random;
mod reply;
mod resistant;
mod settings;
mod splitting;
mod wording;

pub use self::game::Game;
pub use self::generator::generate;
pub use self::players::Baseline;
pub use self::posed::Posed;
pub use self::problem::{Part, Problem, Reason, WinningMove};
pub use self::settings::{COMPONENTS, Difficulty, Kind, Settings, USUAL_EFFORT};
