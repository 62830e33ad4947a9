//! The partial order of games. The stops settle most comparisons without looking at any option.

use std::cmp::Ordering;
use std::fmt;

use hissho_job::Stop;

use crate::simple::Simple;
use crate::store::Node;
use crate::{Calculator, Dyadic, Player, Store, Value};

/// Who wins a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Left, whoever starts.
    Left,
    /// Right, whoever starts.
    Right,
    /// The player who starts.
    Next,
    /// The player who does not start.
    Previous,
}

/// The usual letter: `L`, `R`, `N` or `P`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["L", "R", "N", "P"][*self as usize])
    }
}

impl Store {
    /// Whether `player` wins `value` when the opponent starts.
    pub fn wins_second(&self, value: Value, player: Player) -> bool {
        let node = self.node(value);
        (player.view(node.stops[!player as usize]), node.secures_stop[player as usize])
            >= (Dyadic::ZERO, true)
    }

    /// Who wins.
    pub fn outcome(&self, value: Value) -> Outcome {
        match Player::BOTH.map(|player| self.wins_second(value, player)) {
            [true, true] => Outcome::Previous,
            [true, false] => Outcome::Left,
            [false, true] => Outcome::Right,
            [false, false] => Outcome::Next,
        }
    }
}

/// Where a game lies among the numbers.
#[derive(Clone, Copy)]
pub(crate) struct Span<'a> {
    pub(crate) stops: &'a [Dyadic; 2],
    pub(crate) secures_stop: [bool; 2],
}

impl Node {
    #[inline]
    pub(crate) fn span(&self) -> Span<'_> {
        Span { stops: &self.stops, secures_stop: self.secures_stop }
    }
}

impl Span<'_> {
    /// Whether this game is at most `other`, where comparing both with numbers decides that.
    /// It always does if one of the two is a number.
    #[inline]
    pub(crate) fn at_most(self, other: Self) -> Option<bool> {
        // Each end is a stop, moved a hair up if the game is not at most that number, and a hair
        // down if it is not at least that number.
        let top = |span: Self| (span.stops[0], i8::from(!span.secures_stop[1]));
        let bottom = |span: Self| (span.stops[1], -i8::from(!span.secures_stop[0]));
        if top(self) > top(other) || bottom(self) > bottom(other) {
            return Some(false);
        }
        (top(self) <= bottom(other)).then_some(true)
    }
}

impl<'s> Calculator<'s> {
    /// Whether `low <= high`.
    #[inline]
    pub fn at_most(&mut self, low: Value, high: Value) -> Result<bool, Stop> {
        if low == high {
            return Ok(true);
        }
        let nodes = [self.store.node(low), self.store.node(high)];
        match nodes[0].span().at_most(nodes[1].span()) {
            Some(decided) => Ok(decided),
            None => self.at_most_by_options(low, high, nodes),
        }
    }

    /// Whether `player` likes `one` at least as much as `other`.
    #[inline]
    pub fn prefers(&mut self, player: Player, one: Value, other: Value) -> Result<bool, Stop> {
        let (low, high) = if player == Player::Left { (other, one) } else { (one, other) };
        self.at_most(low, high)
    }

    /// `None` if the two are confused.
    pub fn compare(&mut self, one: Value, other: Value) -> Result<Option<Ordering>, Stop> {
        Ok(match one == other {
            true => Some(Ordering::Equal),
            false if self.at_most(one, other)? => Some(Ordering::Less),
            false => self.at_most(other, one)?.then_some(Ordering::Greater),
        })
    }

    fn at_most_by_options(
        &mut self,
        low: Value,
        high: Value,
        nodes: [&'s Node; 2],
    ) -> Result<bool, Stop> {
        match nodes.map(Node::simple) {
            [Some(low), Some(high)] => {
                let ups = high.ups.saturating_sub(low.ups);
                return Ok(
                    Simple { ups, star: low.star ^ high.star, ..high }.secures_number(Player::Left)
                );
            }
            [Some(_), None]
                if let Some(near) = self.with_nearer_star(nodes[0], nodes[1].far_star)? =>
            {
                return self.at_most(near, high);
            }
            [None, Some(_)]
                if let Some(near) = self.with_nearer_star(nodes[1], nodes[0].far_star)? =>
            {
                return self.at_most(low, near);
            }
            _ => {}
        }
        if let Some(known) = self.comparisons.get([low.0, high.0]) {
            return Ok(known);
        }
        let ([low_lefts, _], [_, high_rights]) =
            (self.store.options(nodes[0])?, self.store.options(nodes[1])?);
        let result = self.descend(|this| {
            Ok(!this.any_preferred(Player::Left, low_lefts, high)?
                && !this.any_preferred(Player::Right, high_rights, low)?)
        })?;
        self.comparisons.put([low.0, high.0], result, self.job);
        Ok(result)
    }

    /// A game cannot tell apart the nimbers that are larger than all of its own, so in a
    /// comparison with it the least of them can stand in for a huge one.
    #[inline]
    fn with_nearer_star(&self, node: &Node, far_star: u32) -> Result<Option<Value>, Stop> {
        let remote = node.simple().filter(|simple| simple.star > far_star + 1);
        remote.map(|simple| self.store.simple(Simple { star: far_star, ..simple })).transpose()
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
