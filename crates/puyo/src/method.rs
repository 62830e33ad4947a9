//! One attempt at a proof, and the search that carries it out.

use std::fmt;

use hissho_job::Job;

use crate::adversary::{AdversaryArena, LONGEST_KEY, Policy};
use crate::game::{Game, MAX_COLORS, MAX_WIDTH};
use crate::player::{PlayerArena, Restraint};
use crate::search::{Arena, Attempt, Search};

#[derive(Clone, Debug)]
pub(crate) enum Method {
    Player { height: usize, restraint: Restraint },
    Adversary(Policy),
}

impl Method {
    /// `None` if the method is past the limits of the search.
    pub(crate) fn start(&self, game: Game, job: &Job) -> Option<Box<dyn Attempt>> {
        fn boxed(arena: Option<impl Arena + 'static>, job: &Job) -> Option<Box<dyn Attempt>> {
            Some(Box::new(Search::new(arena?, job)))
        }
        // States are copied and compared all the time, so each search gets the smallest that fits.
        macro_rules! first_that_fits {
            ($arguments:tt, $($arena:ty),+) => { None$(.or_else(|| boxed(<$arena>::new $arguments, job)))+ };
        }
        match self {
            Self::Player { height, restraint } => first_that_fits!(
                (game, *height, restraint),
                PlayerArena<u32, 3>,
                PlayerArena<u64, 4>,
                PlayerArena<u64, 8>,
                PlayerArena<u128, 5>,
                PlayerArena<u128, MAX_COLORS>
            ),
            Self::Adversary(policy) => first_that_fits!(
                (game, policy, job),
                AdversaryArena<2, 24>,
                AdversaryArena<4, 32>,
                AdversaryArena<8, 48>,
                AdversaryArena<MAX_WIDTH, LONGEST_KEY>
            ),
        }
    }
}

/// In the words of the options that would repeat it.
impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Player { height, restraint } => match restraint {
                Restraint::None => write!(f, "height {height}"),
                Restraint::Clutter(most) => write!(f, "height {height}, clutter {most}"),
                Restraint::Palettes(palettes) => write!(f, "height {height}, palettes {palettes}"),
            },
            Self::Adversary(policy) => policy.fmt(f),
        }
    }
}
