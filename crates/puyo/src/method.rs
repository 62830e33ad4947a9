//! One attempt at a proof, and the search that carries it out.

use std::fmt;

use hissho_job::{Job, Stop};

use crate::adversary::{AdversaryArena, LONGEST_KEY, Policy};
use crate::game::{Game, MAX_COLORS, MAX_WIDTH};
use crate::player::{PlayerArena, Restraint, Sinks};
use crate::search::{Arena, Attempt, Refutable, Rows, Search};

#[derive(Clone, Debug)]
pub(crate) enum Method {
    Player { height: usize, restraint: Restraint },
    Adversary(Policy),
}

/// States are copied and compared all the time, so each search gets the smallest arena that fits.
/// This gives that arena to `$use`, and is `None` if none fits.
macro_rules! first_that_fits {
    ($use:ident, $job:expr, $arguments:tt, $($arena:ty),+) => {
        None$(.or_else(|| Some($use(<$arena>::new $arguments?, $job))))+
    };
}

macro_rules! in_player_arena {
    ($use:ident, $job:expr, $arguments:tt) => {
        first_that_fits!(
            $use,
            $job,
            $arguments,
            PlayerArena<u32, 3>,
            PlayerArena<u64, 4>,
            PlayerArena<u64, 8>,
            PlayerArena<u128, 5>,
            PlayerArena<u128, MAX_COLORS>
        )
    };
}

/// The `lost` rows for a height that a search has shown to be too low.
pub(crate) fn refute(game: Game, too_low: usize, job: &Job) -> Result<Rows, Stop> {
    fn rows(arena: impl Refutable, job: &Job) -> Result<Rows, Stop> {
        Search::refute(arena, job)
    }
    in_player_arena!(rows, job, (game, too_low, &Restraint::None)).expect("it fitted before")
}

impl Method {
    pub(crate) fn sinks(&self) -> Option<&Sinks> {
        match self {
            Self::Player { restraint: Restraint::Sinks(sinks, _), .. } => Some(sinks),
            _ => None,
        }
    }

    /// `None` if the method is past the limits of the search.
    pub(crate) fn start(&self, game: Game, job: &Job) -> Option<Box<dyn Attempt>> {
        fn boxed(arena: impl Arena + 'static, job: &Job) -> Box<dyn Attempt> {
            Box::new(Search::new(arena, job))
        }
        match self {
            Self::Player { height, restraint } => {
                in_player_arena!(boxed, job, (game, *height, restraint))
            }
            Self::Adversary(policy) => first_that_fits!(
                boxed,
                job,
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
                Restraint::Sinks(sinks, most) => {
                    write!(f, "height {height}, palettes {}, sinks", sinks.palettes)?;
                    most.map_or(Ok(()), |most| write!(f, ", clutter {most}"))
                }
            },
            Self::Adversary(policy) => policy.fmt(f),
        }
    }
}
