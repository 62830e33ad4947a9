//! Which methods to try for a game, in which order, and how much time each deserves.

use hissho_text::InputError;

use crate::adversary::Policy;
use crate::game::{Game, within};
use crate::method::Method;
use crate::player::planes::greatest_height;
use crate::player::{Palettes, Restraint, SINK_HEIGHT, Sinks};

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
    /// Leave out of the positions each column whose palette is one colour that its neighbours lack.
    pub sinks: bool,
    /// The adversary's run limits, a digit for each column.
    pub limits: Option<String>,
    /// The adversary's thresholds, a digit for each seam.
    pub thresholds: Option<String>,
    /// The cells of a wall that the adversary remembers.
    pub window: Option<u32>,
}

pub(crate) type Methods = Box<dyn Iterator<Item = Method> + Send>;
pub(crate) type Sequences = Box<dyn Iterator<Item = Sequence> + Send>;

/// Methods to try one after another, each when the last has failed.
pub(crate) struct Sequence {
    pub(crate) methods: Methods,
    /// Time on it counts this many times over, so that unlikely sequences get less of it.
    pub(crate) time_weight: u32,
    /// It starts afresh whenever the least height that is still possible rises.
    pub(crate) follows_height: bool,
}

pub(crate) struct Plan {
    pub(crate) player: Vec<Sequence>,
    /// Likeliest first; only a few run at a time.
    pub(crate) adversary: Sequences,
}

/// The time weight of the side that the numbers speak against. It still gets its turn.
const UNLIKELY_WEIGHT: u32 = 16;

/// Ever more clutter, up to where the restraint would bar next to nothing.
pub(crate) fn rising_clutter(game: Game, height: usize) -> Methods {
    let most = (3 * game.width * height / 2) as u32;
    Box::new(
        (4..most).map(move |most| Method::Player { height, restraint: Restraint::Clutter(most) }),
    )
}

impl Options {
    pub(crate) fn plan(&self, game: Game) -> Result<Plan, InputError> {
        let for_player = self.height.is_some()
            || self.clutter.is_some()
            || self.palettes.is_some()
            || self.sinks;
        let for_adversary =
            self.limits.is_some() || self.thresholds.is_some() || self.window.is_some();
        let seeks = |side: Side, has_options: bool, other_has_options: bool| match self.only {
            Some(only) => only == side,
            None => has_options || !other_has_options,
        };
        let seeks_player = seeks(Side::Player, for_player, for_adversary);
        let seeks_adversary = seeks(Side::Adversary, for_adversary, for_player);
        if (for_player && !seeks_player) || (for_adversary && !seeks_adversary) {
            return Err(InputError::new("options are given for the side that is left out"));
        }
        // Every known win of the player has at most three colours, or no more than columns.
        let favours_player = usize::from(game.colors) <= game.width.max(3);
        let time_weight = |is_favoured: bool| if is_favoured { 1 } else { UNLIKELY_WEIGHT };
        let mut plan = Plan { player: Vec::new(), adversary: Box::new(std::iter::empty()) };
        if seeks_player {
            plan.player = self.player_sequences(game, time_weight(favours_player))?;
        }
        if seeks_adversary {
            plan.adversary = self.adversary_sequences(game, time_weight(!favours_player))?;
        }
        Ok(plan)
    }

    /// For each policy, its windows from the narrowest.
    fn adversary_sequences(&self, game: Game, time_weight: u32) -> Result<Sequences, InputError> {
        let windows = Policy::windows(game, self.window)?;
        let policies =
            Policy::candidates(game.width, self.limits.as_deref(), self.thresholds.as_deref())?;
        Ok(Box::new(policies.into_iter().map(move |policy| {
            let method = move |window| Method::Adversary(Policy { window, ..policy.clone() });
            let methods = Box::new(windows.clone().into_iter().map(method));
            Sequence { methods, time_weight, follows_height: false }
        })))
    }

    /// Rising heights for the palettes that are given, or else for the narrowest layout.
    fn sink_methods(&self, game: Game) -> Result<Methods, InputError> {
        /// With the two rows that a pair may stick out, this is the real game's field.
        const USUAL_HEIGHT: usize = 10;
        const GREATEST_HEIGHT: usize = 60;
        let sinks = match &self.palettes {
            Some(typed) => Sinks::new(Palettes::parse(typed, game)?, game)?,
            None => Sinks::narrowest(game).ok_or_else(|| {
                InputError::new("no layout of sinks is known for so few columns; give its palettes")
            })?,
        };
        let heights = match self.height {
            Some(height) => {
                let height =
                    within("with sinks, the height", height, SINK_HEIGHT, GREATEST_HEIGHT)?;
                height..=height
            }
            None => SINK_HEIGHT..=USUAL_HEIGHT,
        };
        if sinks.bits_needed(*heights.start()) + 2 * game.lookahead >= u128::BITS as usize {
            return Err(InputError::new(
                "the columns that are not sinks are too many for this height",
            ));
        }
        let restraint = Restraint::Sinks(sinks, self.clutter);
        Ok(Box::new(
            heights.map(move |height| Method::Player { height, restraint: restraint.clone() }),
        ))
    }

    fn player_sequences(&self, game: Game, time_weight: u32) -> Result<Vec<Sequence>, InputError> {
        let sequence = |methods: Methods| Sequence { methods, time_weight, follows_height: false };
        if self.sinks {
            return Ok(vec![sequence(self.sink_methods(game)?)]);
        }
        let greatest = greatest_height::<u128>(game);
        let height = self.height.map(|height| within("the height", height, 1, greatest));
        let height = height.transpose()?;
        // The cap for a restraint that has to do without the search for the least height.
        let ample = height.unwrap_or(greatest_height::<u64>(game).clamp(6, 16).min(greatest));
        let restrained = move |restraint| Method::Player { height: ample, restraint };
        let palettes = self.palettes.as_deref().map(|typed| Palettes::parse(typed, game));
        let fixed_restraint = match (self.clutter, palettes.transpose()?) {
            (None, None) => None,
            (Some(most), None) => Some(Restraint::Clutter(most)),
            (None, Some(palettes)) => Some(Restraint::Palettes(palettes)),
            (Some(_), Some(_)) => {
                return Err(InputError::new("give clutter or palettes, not both"));
            }
        };
        if let Some(restraint) = fixed_restraint {
            return Ok(vec![sequence(Box::new(std::iter::once(restrained(restraint))))]);
        }

        let heights = height.map_or(1..=greatest, |height| height..=height);
        let by_clutter =
            Sequence { follows_height: true, ..sequence(rising_clutter(game, *heights.start())) };
        let exact = heights.map(|height| Method::Player { height, restraint: Restraint::None });
        let mut sequences = vec![sequence(Box::new(exact)), by_clutter];
        if self.any_height {
            // With fewer colours, the other searches soon find a narrower or a lower win.
            if game.colors >= 4
                && let Ok(methods) = self.sink_methods(game)
            {
                sequences.insert(0, sequence(methods));
            }
            let by_palettes = Palettes::candidates(game).map(Restraint::Palettes).map(restrained);
            sequences.push(sequence(Box::new(by_palettes)));
            if height.is_none() {
                sequences.push(sequence(rising_clutter(game, ample)));
            }
        }
        Ok(sequences)
    }
}
