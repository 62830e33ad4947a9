//! The partial order of games.
//!
//! By definition `G <= H` unless Left has an option of `G` that is at least `H`, or Right has an
//! option of `H` that is at most `G`. That recursion is the last resort. Most comparisons are
//! settled by where the two games lie among the numbers, without a look at any option.

use std::cmp::Ordering;
use std::fmt;

use hissho_job::Stop;

use crate::calculator::Calculator;
use crate::dyadic::Dyadic;
use crate::player::Player;
use crate::simple::Simple;
use crate::store::{Node, Store, Value};

/// Who wins a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "OutcomeClass"))]
pub enum Outcome {
    /// Left, whoever starts.
    #[serde(rename = "L")]
    Left,
    /// Right, whoever starts.
    #[serde(rename = "R")]
    Right,
    /// The player who starts.
    #[serde(rename = "N")]
    Next,
    /// The player who does not start.
    #[serde(rename = "P")]
    Previous,
}

/// The usual letter: `L`, `R`, `N` or `P`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Left => "L",
            Self::Right => "R",
            Self::Next => "N",
            Self::Previous => "P",
        })
    }
}

/// The outcome of a game, from whether each player wins it by starting.
pub fn outcome_of_starts(left_wins: bool, right_wins: bool) -> Outcome {
    match (left_wins, right_wins) {
        (true, true) => Outcome::Next,
        (true, false) => Outcome::Left,
        (false, true) => Outcome::Right,
        (false, false) => Outcome::Previous,
    }
}

impl Store {
    /// Whether `player` wins `value` when the opponent starts.
    pub fn wins_second(&self, value: Value, player: Player) -> bool {
        let node = self.node(value);
        match player.view(node.stops[!player]).cmp(&Dyadic::ZERO) {
            Ordering::Greater => true,
            Ordering::Equal => node.secures_stop[player],
            Ordering::Less => false,
        }
    }

    /// Who wins.
    pub fn outcome(&self, value: Value) -> Outcome {
        outcome_of_starts(
            !self.wins_second(value, Player::Right),
            !self.wins_second(value, Player::Left),
        )
    }
}

/// Where a game lies among the numbers: its *confusion interval*, from Right's stop up to Left's.
///
/// The game is greater than every number below the interval and less than every number above it.
/// At a stop itself either can hold, so an end may be nudged a hair outwards:
///
/// | game | bottom | top | because |
/// | --- | --- | --- | --- |
/// | `0` | 0 | 0 | |
/// | `^` | 0 | just above 0 | `^ >= 0`, but not `^ <= 0` |
/// | `*` | just below 0 | just above 0 | `*` is confused with 0 |
/// | `{2\|1}` | just below 1 | just above 2 | it is confused with 1 and with 2 |
#[derive(Clone, Copy)]
pub(crate) struct Span<'a> {
    pub(crate) stops: &'a [Dyadic; 2],
    /// See [`Node::secures_stop`].
    pub(crate) secures_stop: [bool; 2],
}

/// An end of a [`Span`].
#[derive(PartialEq, PartialOrd)]
struct End {
    stop: Dyadic,
    /// -1 for a hair below the stop, and 1 for a hair above it.
    nudge: i8,
}

impl Node {
    #[inline]
    pub(crate) fn span(&self) -> Span<'_> {
        Span { stops: &self.stops, secures_stop: self.secures_stop }
    }
}

impl Span<'_> {
    #[inline]
    fn top(self) -> End {
        End { stop: self.stops[Player::Left], nudge: i8::from(!self.secures_stop[Player::Right]) }
    }

    #[inline]
    fn bottom(self) -> End {
        End { stop: self.stops[Player::Right], nudge: -i8::from(!self.secures_stop[Player::Left]) }
    }

    /// Whether this game is at most `other`, where comparing both with numbers decides that.
    /// It always does if one of the two is a number.
    #[inline]
    pub(crate) fn at_most(self, other: Self) -> Option<bool> {
        if self.top() > other.top() || self.bottom() > other.bottom() {
            Some(false)
        } else if self.top() <= other.bottom() {
            Some(true)
        } else {
            None
        }
    }
}

impl<'s> Calculator<'s> {
    /// Whether `low <= high`.
    #[inline]
    pub fn at_most(&mut self, low: Value, high: Value) -> Result<bool, Stop> {
        if low == high {
            return Ok(true);
        }
        let low_node = self.store.node(low);
        let high_node = self.store.node(high);
        match low_node.span().at_most(high_node.span()) {
            Some(decided) => Ok(decided),
            None => self.at_most_by_options(low, low_node, high, high_node),
        }
    }

    /// Whether `player` likes `one` at least as much as `other`.
    #[inline]
    pub fn prefers(&mut self, player: Player, one: Value, other: Value) -> Result<bool, Stop> {
        let (low, high) = match player {
            Player::Left => (other, one),
            Player::Right => (one, other),
        };
        self.at_most(low, high)
    }

    /// `None` if the two are confused.
    ///
    /// ```
    /// use hissho_values::{Calculator, Store, Value};
    ///
    /// let job = hissho_job::Job::default();
    /// let store = Store::new(&job)?;
    /// assert_eq!(Calculator::new(&store, &job).compare(store.nimber(1)?, Value::ZERO)?, None);
    /// # Ok::<(), hissho_job::Stop>(())
    /// ```
    pub fn compare(&mut self, one: Value, other: Value) -> Result<Option<Ordering>, Stop> {
        if one == other {
            Ok(Some(Ordering::Equal))
        } else if self.at_most(one, other)? {
            Ok(Some(Ordering::Less))
        } else if self.at_most(other, one)? {
            Ok(Some(Ordering::Greater))
        } else {
            Ok(None)
        }
    }

    /// Whether `low <= high`, for two games whose spans do not decide it.
    fn at_most_by_options(
        &mut self,
        low: Value,
        low_node: &'s Node,
        high: Value,
        high_node: &'s Node,
    ) -> Result<bool, Stop> {
        debug_assert!(low_node.number().is_none() && high_node.number().is_none());
        match (low_node.simple(), high_node.simple()) {
            (Some(low), Some(high)) => {
                debug_assert_eq!(low.number, high.number);
                let difference = Simple {
                    number: Dyadic::ZERO,
                    ups: high.ups.saturating_sub(low.ups),
                    star: low.star ^ high.star,
                };
                return Ok(difference.secures_number(Player::Left));
            }
            (Some(low), None) if let Some(low) = low.with_nearer_star(high_node.far_star) => {
                return self.at_most(self.store.simple(low)?, high);
            }
            (None, Some(high)) if let Some(high) = high.with_nearer_star(low_node.far_star) => {
                return self.at_most(low, self.store.simple(high)?);
            }
            _ => {}
        }
        if let Some(known) = self.comparisons.get([low.0, high.0]) {
            return Ok(known);
        }
        let left_options_of_low = self.store.options(low_node)?[Player::Left];
        let right_options_of_high = self.store.options(high_node)?[Player::Right];
        let is_refuted = self.descend(|this| {
            Ok(this.any_preferred(Player::Left, left_options_of_low, high)?
                || this.any_preferred(Player::Right, right_options_of_high, low)?)
        })?;
        self.comparisons.put([low.0, high.0], !is_refuted, self.job);
        Ok(!is_refuted)
    }

    /// Whether `player` likes one of `options` at least as much as `other`.
    #[inline]
    pub(crate) fn any_preferred(
        &mut self,
        player: Player,
        options: &[Value],
        other: Value,
    ) -> Result<bool, Stop> {
        self.count_steps(options.len())?;
        for &option in options {
            if self.prefers(player, option, other)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
