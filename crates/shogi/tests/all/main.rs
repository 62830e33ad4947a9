//! The tests of the rules and of a whole solve, in one program so that they are linked once.

mod dobutsu;
mod fairy_stockfish;
mod rules;

use hissho_shogi::{BUILT_IN, Rules};

/// A built-in variant by its name, or any variant by its text.
fn rules(name_or_text: &str) -> Rules {
    let built_in = BUILT_IN.iter().find(|(name, _)| *name == name_or_text);
    Rules::parse(built_in.map_or(name_or_text, |(_, text)| text)).unwrap()
}
