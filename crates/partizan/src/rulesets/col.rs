//! Col: colour a vertex that is not beside your own colour.

use hissho_values::Player;

use super::coloring::ColoringRule;
use crate::ruleset::About;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Col;

impl ColoringRule for Col {
    const ABOUT: About = About {
        name: "col",
        title: "Col",
        help: "Colour a square or vertex that is not beside your own colour.",
        example: "x...|....|..o#",
    };

    fn barred_by(mover: Player) -> Player {
        mover
    }
}
