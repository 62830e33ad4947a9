//! Next-move problems: several small boards side by side, with few winning moves among many.

mod component;
mod field;
mod generator;
mod names;
mod players;
mod problem;
mod random;
mod reply;
mod settings;
mod wording;

pub use self::field::Field;
pub use self::generator::generate;
pub use self::players::Baseline;
pub use self::problem::{Part, Problem, WinningMove};
pub use self::reply::read_move;
pub use self::settings::{COMPONENTS, Difficulty, Kind, Settings, usual_components};
