//! Which methods to try for a game, in which order, and how much time each deserves.

use hissho_text::InputError;

use crate::adversary::Policy;
use crate::game::{Game, within};
use crate::method::Method;
use crate::player::planes::greatest_height;
use crate::player::{Palettes, Restraint};

/// One of the two opponents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// It places the pairs.
    Player,
    /// It deals them.
    Adversary,
}

/// Narrows the search. If only one side's options are set, only that side's win is sought.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// Seek only this side's win.
    pub only: Option<Side>,
    /// Accept a win for the player without proof that its height is the least. That brings wider
    /// boards within reach.
    pub any_height: bool,
    /// The player's height cap.
    pub height: Option<u32>,
    /// The player keeps to boards on which twice the puyos, less the pairs of neighbours of one
    /// colour, come to no more than this.
    pub clutter: Option<u32>,
    /// The player keeps each column to its own colours, as in `A,B,CD`.
    pub palettes: Option<String>,
    /// The adversary's run limits, a digit for each column.
    pub limits: Option<String>,
    /// The adversary's thresholds, a digit for each seam.
    pub thresholds: Option<String>,
    /// The cells of a wall that the adversary remembers.
    pub window: Option<u32>,
}

pub(crate) type Methods = Box<dyn Iterator<Item = Method> + Send>;

/// Methods to try one after another, each when the last has failed.
pub(crate) struct Course {
    pub(crate) methods: Methods,
    /// Time on it counts this many times over, so that unlikely courses get less of it.
    pub(crate) price: u32,
    /// It starts afresh whenever the least height that is still possible rises.
    pub(crate) follows_height: bool,
}

pub(crate) struct Plan {
    pub(crate) player: Vec<Course>,
    /// Likeliest first; only a few run at a time.
    pub(crate) adversary: Box<dyn Iterator<Item = Course> + Send>,
}

/// The price of the side that the numbers speak against. It still gets its turn.
const OUTSIDER: u32 = 16;

/// Ever more clutter, up to where the restraint would bar next to nothing.
pub(crate) fn rising_clutter(game: Game, height: usize) -> Methods {
    let most = (3 * game.width * height / 2) as u32;
    Box::new(
        (4..most).map(move |most| Method::Player { height, restraint: Restraint::Clutter(most) }),
    )
}

impl Options {
    pub(crate) fn plan(&self, game: Game) -> Result<Plan, InputError> {
        let for_player = self.height.is_some() || self.clutter.is_some() || self.palettes.is_some();
        let for_adversary =
            self.limits.is_some() || self.thresholds.is_some() || self.window.is_some();
        let (player, adversary) = match self.only {
            None => (for_player || !for_adversary, for_adversary || !for_player),
            Some(Side::Player) if !for_adversary => (true, false),
            Some(Side::Adversary) if !for_player => (false, true),
            Some(_) => {
                return Err(InputError::new("options are given for the side that is left out"));
            }
        };
        // Every known win of the player has at most three colours, or no more than columns.
        let prices = if usize::from(game.colors) <= game.width.max(3) {
            [1, OUTSIDER]
        } else {
            [OUTSIDER, 1]
        };
        let mut plan = Plan { player: Vec::new(), adversary: Box::new(std::iter::empty()) };
        if player {
            plan.player = self.player_courses(game, prices[0])?;
        }
        if adversary {
            let windows = Policy::windows(game, self.window)?;
            let course = move |policy: Policy| {
                let method = move |window| Method::Adversary(Policy { window, ..policy.clone() });
                let methods = Box::new(windows.clone().into_iter().map(method));
                Course { methods, price: prices[1], follows_height: false }
            };
            let policies =
                Policy::candidates(game.width, self.limits.as_deref(), self.thresholds.as_deref())?;
            plan.adversary = Box::new(policies.into_iter().map(course));
        }
        Ok(plan)
    }

    fn player_courses(&self, game: Game, price: u32) -> Result<Vec<Course>, InputError> {
        let course = |methods: Methods| Course { methods, price, follows_height: false };
        let greatest = greatest_height::<u128>(game);
        let height = self.height.map(|height| within("the height", height, 1, greatest));
        let height = height.transpose()?;
        let roomy = height.unwrap_or(greatest_height::<u64>(game).clamp(6, 16).min(greatest));
        let restrained = move |restraint| Method::Player { height: roomy, restraint };
        let palettes = self.palettes.as_deref().map(|typed| Palettes::parse(typed, game));
        match (self.clutter.map(Restraint::Clutter), palettes.transpose()?.map(Restraint::Palettes))
        {
            (None, None) => {}
            (Some(restraint), None) | (None, Some(restraint)) => {
                return Ok(vec![course(Box::new([restrained(restraint)].into_iter()))]);
            }
            _ => return Err(InputError::new("give clutter or palettes, not both")),
        }
        let heights = height.map_or(1..=greatest, |height| height..=height);
        let tidy =
            Course { follows_height: true, ..course(rising_clutter(game, *heights.start())) };
        let exact = heights.map(|height| Method::Player { height, restraint: Restraint::None });
        let mut courses = vec![course(Box::new(exact)), tidy];
        if self.any_height {
            let palettes = Palettes::candidates(game).map(Restraint::Palettes).map(restrained);
            courses.push(course(Box::new(palettes)));
            courses.extend(height.is_none().then(|| course(rising_clutter(game, roomy))));
        }
        Ok(courses)
    }
}
