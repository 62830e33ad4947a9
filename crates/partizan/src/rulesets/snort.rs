//! Snort: colour a vertex that is not beside the other player's colour.

use hissho_values::Player;

use super::coloring::ColoringRule;
use crate::ruleset::About;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Snort;

impl ColoringRule for Snort {
    const ABOUT: About = About {
        name: "snort",
        title: "Snort",
        help: "Colour a square or vertex that is not beside the other player's colour.",
        example: "x...|....|..o#",
    };

    fn barred_by(mover: Player) -> Player {
        !mover
    }
}
