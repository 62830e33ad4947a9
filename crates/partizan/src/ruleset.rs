//! An entry of the registry.

use std::fmt;
use std::hash::{Hash, Hasher};

use hissho_text::InputError;

use crate::any_position::SharedPosition;
use crate::diagram::{Alphabet, Look};
use crate::survey::{EachOfSize, Sizes};

/// What a ruleset says about itself. [`Ruleset`]'s methods of the same names describe the fields.
#[derive(Clone, Copy)]
pub(crate) struct About {
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    pub(crate) help: &'static str,
    pub(crate) example: &'static str,
}

/// A built-in ruleset, whether it is played on a grid, a row, a graph or heaps.
///
/// ```
/// let ruleset = hissho_partizan::Ruleset::named("Toads and frogs")?;
/// assert_eq!(ruleset.name(), "toads-and-frogs");
/// assert_eq!(ruleset.parse("T . F")?.to_string(), "t.f");
/// # Ok::<(), hissho_text::InputError>(())
/// ```
pub struct Ruleset {
    pub(crate) about: About,
    pub(crate) alphabet: Alphabet,
    pub(crate) read: fn(&str) -> Result<SharedPosition, InputError>,
    pub(crate) sizes: Sizes,
    pub(crate) each_of_size: EachOfSize,
}

impl Ruleset {
    /// The name by which it is asked for, such as `toads-and-frogs`.
    pub fn name(&self) -> &'static str {
        self.about.name
    }

    /// Its name in a heading, such as "Toads and Frogs".
    pub fn title(&self) -> &'static str {
        self.about.title
    }

    /// What a move is, in a sentence or two.
    pub fn help(&self) -> &'static str {
        self.about.help
    }

    /// A position in plain form that is evaluated at once, and in which both players can move.
    pub fn example(&self) -> &'static str {
        self.about.example
    }

    /// How a survey measures its positions.
    pub fn sizes(&self) -> Sizes {
        self.sizes
    }

    /// Each letter that it prints in a cell, with its look and the only cells that can hold it, if
    /// there are such: 0 for the vertices of a doubled grid, and 1 for its edges. It is empty if
    /// the positions are not made of cells.
    pub fn legend(&self) -> Vec<(char, Look, Option<u8>)> {
        self.alphabet.legend()
    }
}

impl PartialEq for Ruleset {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Ruleset {}

impl Hash for Ruleset {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl fmt::Debug for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Ruleset").field(&self.name()).finish()
    }
}

/// Its name.
impl fmt::Display for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
