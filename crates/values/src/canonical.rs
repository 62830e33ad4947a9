//! From any options to the canonical form: drop dominated options and bypass reversible ones.

use std::ops::Bound;

use hissho_job::Stop;
use smallvec::SmallVec;

use crate::order::Span;
use crate::simple::Simple;
use crate::{Calculator, Dyadic, Options, Player, Value};

/// The most options of a form whose value is remembered.
pub(crate) const SMALL_FORM: usize = 7;

/// A game that is no number and has no handle yet.
struct Form<'a> {
    options: [&'a [Value]; 2],
    stops: [Dyadic; 2],
    secures_stop: [bool; 2],
}

/// Comparisons with the one form that is being simplified.
#[derive(Default)]
pub(crate) struct Verdicts(hashbrown::HashMap<(Value, Player), bool>);

/// Sorts the options and drops repeats. If few are left, returns them as a key: positions of a game
/// often have the same few values as their options.
#[inline]
fn small_form(options: &mut [Options; 2]) -> Option<[u32; SMALL_FORM]> {
    for side in options.iter_mut() {
        side.sort_unstable();
        side.dedup();
    }
    let mut key = [u32::MAX - 1; SMALL_FORM];
    let [left, right] = options;
    (left.len() + right.len() <= SMALL_FORM).then(|| {
        key.iter_mut().zip(left.iter()).for_each(|(slot, option)| *slot = option.0);
        // No handle has the top bit set.
        key[left.len()..]
            .iter_mut()
            .zip(right.iter())
            .for_each(|(slot, option)| *slot = option.0 | 1 << 31);
        key
    })
}

impl<'s> Calculator<'s> {
    /// The value of `{left | right}`.
    pub fn game(&mut self, mut options: [Options; 2]) -> Result<Value, Stop> {
        let Some(key) = small_form(&mut options) else { return self.simplify(options) };
        if let Some(known) = self.forms.get(key) {
            return Ok(known);
        }
        let value = self.simplify(options)?;
        self.forms.put(key, value, self.job);
        Ok(value)
    }

    fn simplify(&mut self, mut options: [Options; 2]) -> Result<Value, Stop> {
        let [left, right] =
            Player::BOTH.map(|player| self.store.best_stop(player, &options[player as usize]));
        let (Some((high, left_attains)), Some((low, right_attains))) = (left, right) else {
            return self.simplest_number(left, right);
        };
        if high < low || (high == low && !left_attains && !right_attains) {
            return self.simplest_number(left, right);
        }
        for player in Player::BOTH {
            self.drop_dominated(player, &mut options[player as usize])?;
        }
        let form = Form {
            options: [&options[0], &options[1]],
            stops: [high, low],
            secures_stop: [!right_attains, !left_attains],
        };
        self.verdicts.0.clear();
        let bypassed = [
            self.bypass_reversible(Player::Left, &form)?,
            self.bypass_reversible(Player::Right, &form)?,
        ];
        for (options, bypassed) in options.iter_mut().zip(bypassed) {
            if let Some(bypassed) = bypassed {
                *options = bypassed;
            }
        }
        self.already_canonical(options, high == low)
    }

    /// The value of a form that is known to be canonical, and is no number.
    pub(crate) fn already_canonical(
        &self,
        mut options: [Options; 2],
        may_be_simple: bool,
    ) -> Result<Value, Stop> {
        if may_be_simple && let Some(simple) = self.simple_with(&options)? {
            return self.store.simple(simple);
        }
        options.iter_mut().for_each(|side| side.sort_unstable());
        self.store.general([&options[0], &options[1]])
    }

    fn simple_with(&self, options: &[Options; 2]) -> Result<Option<Simple>, Stop> {
        let mut simples = [SmallVec::<[Simple; 4]>::new(), SmallVec::new()];
        for (simples, side) in simples.iter_mut().zip(options) {
            for &option in side {
                let Some(simple) = self.store.node(option).simple() else { return Ok(None) };
                simples.push(simple);
            }
            simples.sort_unstable_by_key(|simple| simple.star);
        }
        Simple::with_options([&simples[0], &simples[1]])
    }

    /// A stop itself is between the options only if none of them is as good as it.
    fn simplest_number(
        &self,
        left: Option<(Dyadic, bool)>,
        right: Option<(Dyadic, bool)>,
    ) -> Result<Value, Stop> {
        let bound = |stop: Option<(Dyadic, bool)>| match stop {
            Some((stop, true)) => Bound::Excluded(stop),
            Some((stop, false)) => Bound::Included(stop),
            None => Bound::Unbounded,
        };
        self.store.number(Dyadic::simplest(bound(left), bound(right))?)
    }

    /// Keeps the options that `player` likes no other at least as much as.
    pub(crate) fn drop_dominated(
        &mut self,
        player: Player,
        options: &mut Options,
    ) -> Result<(), Stop> {
        if options.len() < 2 {
            return Ok(());
        }
        // With the best stops first, the survivors come early and most tests end at the first of them.
        let rank = |&option: &Value| {
            let stops = self.store.node(option).stops.map(|stop| player.view(stop).rank());
            std::cmp::Reverse((stops[0] + stops[1], option))
        };
        let mut ranked: SmallVec<[_; 32]> = options.iter().map(rank).collect();
        ranked.sort_unstable();
        options.clear();
        for alike in ranked.chunk_by(|one, other| one.0.0 == other.0.0) {
            let earlier = options.len();
            for &std::cmp::Reverse((_, option)) in alike {
                if self.any_preferred(player, options, option)? {
                    continue;
                }
                for place in (earlier..options.len()).rev() {
                    if self.prefers(player, option, options[place])? {
                        options.swap_remove(place);
                    }
                }
                options.push(option);
            }
        }
        Ok(())
    }

    /// `None` if no option of `player` is reversible. A number is never bypassed and leaves no
    /// options when it is the reply: whatever that would change is dominated.
    fn bypass_reversible(
        &mut self,
        player: Player,
        form: &Form<'_>,
    ) -> Result<Option<Options>, Stop> {
        let store = self.store;
        let (mut pending, mut kept) =
            (Options::from_slice(form.options[player as usize]), Options::new());
        let mut bypassed = hashbrown::HashSet::new();
        'options: while let Some(option) = pending.pop() {
            for &reply in self.possible_replies(!player, option, form)? {
                if self.prefers_to_form(!player, reply, form)? {
                    if bypassed.insert(reply) {
                        pending
                            .extend_from_slice(store.options(store.node(reply))?[player as usize]);
                    }
                    continue 'options;
                }
            }
            kept.push(option);
        }
        if bypassed.is_empty() {
            return Ok(None);
        }
        self.drop_dominated(player, &mut kept)?;
        Ok(Some(kept))
    }

    /// The options of `value` among which `player` may find one as good as the form. Those of a
    /// nimber all have its stops, so a huge one need not be listed where the stops rule them out.
    #[inline]
    fn possible_replies(
        &self,
        player: Player,
        value: Value,
        form: &Form<'_>,
    ) -> Result<&'s [Value], Stop> {
        let node = self.store.node(value);
        let falls_short =
            |simple: Simple| player.view(simple.number) < player.view(form.stops[player as usize]);
        if node.simple().is_some_and(falls_short) {
            return Ok(&[]);
        }
        Ok(self.store.options(node)?[player as usize])
    }

    /// Whether `player` likes `value` at least as much as the form.
    #[inline]
    fn prefers_to_form(
        &mut self,
        player: Player,
        value: Value,
        form: &Form<'_>,
    ) -> Result<bool, Stop> {
        let (own, other) = (
            self.store.node(value).span(),
            Span { stops: &form.stops, secures_stop: form.secures_stop },
        );
        match if player == Player::Left { other.at_most(own) } else { own.at_most(other) } {
            Some(decided) => Ok(decided),
            None => self.prefers_to_form_by_options(player, value, form),
        }
    }

    fn prefers_to_form_by_options(
        &mut self,
        player: Player,
        value: Value,
        form: &Form<'_>,
    ) -> Result<bool, Stop> {
        if self.any_preferred(player, form.options[player as usize], value)? {
            return Ok(false);
        }
        if let Some(&known) = self.verdicts.0.get(&(value, player)) {
            return Ok(known);
        }
        let replies = self.possible_replies(!player, value, form)?;
        let result = self.descend(|this| {
            for &reply in replies {
                if this.prefers_to_form(!player, reply, form)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })?;
        self.verdicts.0.insert((value, player), result);
        Ok(result)
    }
}
