//! From any options to the canonical form, which is the simplest form that a value has.
//!
//! Two steps make a form simpler and keep its value.
//!
//! 1. An option is *dominated* if its player likes another option at least as much. It is dropped.
//! 2. An option is *reversible* if the opponent has a reply to it that they like at least as much
//!    as the whole game. It is *bypassed*: replaced by the player's options from that reply.
//!
//! Take `G = {^, -1 | 0}`. Left likes `^` more than -1, which leaves `{^ | 0}`. If Left moves to
//! `^ = {0 | *}`, Right can reply to `*`, and `* <= G`. So `^` is replaced by Left's options from
//! `*`, and `G = {0 | 0} = *`.
//!
//! Numbers take a shorter way: the stops show that a form is a number, and which.

use std::ops::Bound;

use hashbrown::HashSet;
use hissho_job::Stop;
use smallvec::SmallVec;

use crate::calculator::{Calculator, NimberScan, SMALL_FORM};
use crate::dyadic::Dyadic;
use crate::order::Span;
use crate::player::Player;
use crate::simple::Simple;
use crate::store::{BestStop, Options, Value, require_listable};

/// The options of a nimber up to this are simply tried in turn.
const SMALL_NIMBER: u32 = 8;

/// The game that is being simplified. It is no number, and has no handle yet.
struct Form<'a> {
    options: [&'a [Value]; 2],
    span: Span<'a>,
}

/// An option with what decides its turn in [`Calculator::drop_dominated`]. The greatest goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RankedOption {
    /// The sum of both stops, as the player sees them.
    stop_sum: i128,
    /// The ups of a simple value, as the player sees them.
    ups: Option<i32>,
    value: Value,
}

type RankedOptions = SmallVec<[RankedOption; 32]>;

impl RankedOption {
    /// Two such values differ by a nimber, and so are confused with each other.
    fn differs_only_in_star(&self, other: &Self) -> bool {
        self.stop_sum == other.stop_sum && self.ups.is_some() && self.ups == other.ups
    }
}

/// The key of a form with few options, which must be sorted and distinct. The positions of a game
/// often have the same few values as their options, so such forms are cached.
#[inline]
fn small_form_key([left, right]: &[Options; 2]) -> Option<[u32; SMALL_FORM]> {
    // No handle has the top bit set, or is as large as `UNUSED` without it.
    const RIGHTS: u32 = 1 << 31;
    const UNUSED: u32 = u32::MAX - 1;
    if left.len() + right.len() > SMALL_FORM {
        return None;
    }
    let mut key = [UNUSED; SMALL_FORM];
    for (slot, option) in key.iter_mut().zip(left) {
        *slot = option.0;
    }
    for (slot, option) in key[left.len()..].iter_mut().zip(right) {
        *slot = option.0 | RIGHTS;
    }
    Some(key)
}

impl Calculator<'_> {
    /// The value of `{left | right}`.
    ///
    /// ```
    /// use hissho_values::{Calculator, Options, Store, Value};
    ///
    /// let job = hissho_job::Job::default();
    /// let store = Store::new(&job)?;
    /// let zero = Options::from_slice(&[Value::ZERO]);
    /// assert_eq!(Calculator::new(&store, &job).game([zero.clone(), zero])?, store.nimber(1)?);
    /// # Ok::<(), hissho_job::Stop>(())
    /// ```
    pub fn game(&mut self, mut options: [Options; 2]) -> Result<Value, Stop> {
        for side in &mut options {
            side.sort_unstable();
            side.dedup();
        }
        let Some(key) = small_form_key(&options) else { return self.simplify(options) };
        if let Some(known) = self.forms.get(key) {
            return Ok(known);
        }
        let value = self.simplify(options)?;
        self.forms.put(key, value, self.job);
        Ok(value)
    }

    fn simplify(&mut self, mut options: [Options; 2]) -> Result<Value, Stop> {
        let left_best = self.store.best_stop(Player::Left, &options[Player::Left]);
        let right_best = self.store.best_stop(Player::Right, &options[Player::Right]);
        let (left, right) = match (left_best, right_best) {
            (Some(left), Some(right)) if !a_number_fits_between(left, right) => (left, right),
            _ => return self.simplest_number(left_best, right_best),
        };

        for player in Player::BOTH {
            self.drop_dominated(player, &mut options[player])?;
        }

        // Both sides are tested against the same form, as bypassing does not change its value.
        let form = Form {
            options: [&options[Player::Left], &options[Player::Right]],
            span: Span {
                stops: &[left.stop, right.stop],
                secures_stop: [!right.is_attained, !left.is_attained],
            },
        };
        self.form_comparisons.clear();
        self.nimber_scans.clear();
        let new_left = self.bypass_reversible(Player::Left, &form)?;
        let new_right = self.bypass_reversible(Player::Right, &form)?;
        if let Some(new_left) = new_left {
            options[Player::Left] = new_left;
        }
        if let Some(new_right) = new_right {
            options[Player::Right] = new_right;
        }

        // Only a game that is infinitesimally close to a number can be simple.
        if left.stop == right.stop
            && let Some(simple) = self.simple_with(&options)?
        {
            return self.store.simple(simple);
        }
        self.already_canonical(options)
    }

    /// The value of a form that is known to be canonical, and is not simple.
    pub(crate) fn already_canonical(&self, mut options: [Options; 2]) -> Result<Value, Stop> {
        debug_assert!(!matches!(self.simple_with(&options), Ok(Some(_))));
        for side in &mut options {
            side.sort_unstable();
        }
        self.store.general([&options[Player::Left], &options[Player::Right]])
    }

    /// The simple value that has exactly these canonical options, if there is one.
    fn simple_with(&self, options: &[Options; 2]) -> Result<Option<Simple>, Stop> {
        let mut simples = [SmallVec::<[Simple; 4]>::new(), SmallVec::new()];
        for player in Player::BOTH {
            for &option in &options[player] {
                let Some(simple) = self.store.node(option).simple() else { return Ok(None) };
                simples[player].push(simple);
            }
            simples[player].sort_unstable_by_key(|simple| simple.star);
        }
        Simple::with_options([&simples[Player::Left], &simples[Player::Right]])
    }

    /// The simplest number that no Left option is at least, and no Right option is at most.
    /// `None` stands for a player who has no options.
    fn simplest_number(
        &self,
        left: Option<BestStop>,
        right: Option<BestStop>,
    ) -> Result<Value, Stop> {
        let bound = |best: Option<BestStop>| match best {
            Some(best) if best.is_attained => Bound::Excluded(best.stop),
            Some(best) => Bound::Included(best.stop),
            None => Bound::Unbounded,
        };
        self.store.number(Dyadic::simplest(bound(left), bound(right))?)
    }

    /// Drops the options whose stops alone show that the one with the best stops dominates them.
    /// Most options of a position are such, and so need not be sorted.
    fn drop_plainly_dominated(&self, player: Player, options: &mut RankedOptions) {
        let Some(best) = options.iter().max_by_key(|option| option.stop_sum) else { return };
        let best = best.value;
        let best_span = self.store.node(best).span();
        options.retain(|option| {
            let span = self.store.node(option.value).span();
            let is_dominated = match player {
                Player::Left => span.at_most(best_span),
                Player::Right => best_span.at_most(span),
            };
            option.value == best || is_dominated != Some(true)
        });
    }

    /// Drops each option that `player` likes no more than another, and all repeats.
    ///
    /// Options are taken with the best stops first, so that the survivors come early and most tests
    /// end at the first of them. An option can then dominate only those survivors that have the
    /// same stops as itself.
    pub(crate) fn drop_dominated(
        &mut self,
        player: Player,
        options: &mut Options,
    ) -> Result<(), Stop> {
        if options.len() < 2 {
            return Ok(());
        }
        let mut ranked: RankedOptions =
            options.iter().map(|&option| self.ranked(player, option)).collect();
        self.drop_plainly_dominated(player, &mut ranked);
        ranked.sort_unstable_by(|one, other| other.cmp(one));
        ranked.dedup();

        let survivors = options;
        survivors.clear();
        for same_stops in ranked.chunk_by(|one, other| one.stop_sum == other.stop_sum) {
            let first_with_same_stops = survivors.len();
            // Within a family, such as `*, *2, *3`, nothing needs to be compared.
            for family in same_stops.chunk_by(RankedOption::differs_only_in_star) {
                let mut first_in_family = survivors.len();
                for option in family {
                    if self.any_preferred(player, &survivors[..first_in_family], option.value)? {
                        continue;
                    }
                    for place in (first_with_same_stops..first_in_family).rev() {
                        if self.prefers(player, option.value, survivors[place])? {
                            survivors.remove(place);
                            first_in_family -= 1;
                        }
                    }
                    survivors.push(option.value);
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn ranked(&self, player: Player, value: Value) -> RankedOption {
        let node = self.store.node(value);
        let [left_stop, right_stop] = node.stops;
        RankedOption {
            stop_sum: player.view(left_stop).scaled() + player.view(right_stop).scaled(),
            ups: node.simple().map(|simple| simple.ups_for(player)),
            value,
        }
    }

    /// The options of `player` once the reversible ones are bypassed, or `None` if there are none.
    ///
    /// A number counts as having no options. So it is never bypassed, and leaves nothing when it is
    /// the reply. Whatever its real options would add is dominated.
    fn bypass_reversible(
        &mut self,
        player: Player,
        form: &Form<'_>,
    ) -> Result<Option<Options>, Stop> {
        let store = self.store;
        let mut untested = Options::from_slice(form.options[player]);
        let mut kept = Options::new();
        let mut used_replies = HashSet::new();
        while let Some(option) = untested.pop() {
            match self.first_option_as_good_as(!player, option, form)? {
                None => kept.push(option),
                Some(reply) => {
                    // The options that take its place may be reversible in their turn.
                    if used_replies.insert(reply) {
                        untested.extend_from_slice(store.options(store.node(reply))?[player]);
                    }
                }
            }
        }
        if used_replies.is_empty() {
            return Ok(None);
        }
        self.drop_dominated(player, &mut kept)?;
        Ok(Some(kept))
    }

    /// The first of `player`'s options from `value` that they like at least as much as the form.
    #[inline]
    fn first_option_as_good_as(
        &mut self,
        player: Player,
        value: Value,
        form: &Form<'_>,
    ) -> Result<Option<Value>, Stop> {
        let store = self.store;
        let node = store.node(value);
        if let Some(simple) = node.simple() {
            // All options of a simple value have its stops, which may rule them out unseen.
            if player.view(simple.number) < player.view(form.span.stops[player]) {
                return Ok(None);
            }
            if simple.ups == 0 && simple.star > SMALL_NIMBER {
                return self.first_nimber_as_good_as(player, simple, form);
            }
        }
        for &option in store.options(node)?[player] {
            if self.prefers_to_form(player, option, form)? {
                return Ok(Some(option));
            }
        }
        Ok(None)
    }

    /// [`first_option_as_good_as`](Self::first_option_as_good_as) for `x + *n`.
    ///
    /// Its options are `x + *k` for all `k < n`. So one scan upwards through `k` serves every `n`,
    /// and a form with `n` nimbers as options takes `n` steps and not `n^3`.
    #[cold]
    fn first_nimber_as_good_as(
        &mut self,
        player: Player,
        nimber: Simple,
        form: &Form<'_>,
    ) -> Result<Option<Value>, Stop> {
        require_listable(nimber.star)?;
        let key = (nimber.number, player);
        let mut scan = match self.nimber_scans.get(&key) {
            Some(&scan) => scan,
            // A player never likes one of their own options as much as the game: the mex rule.
            None => NimberScan::NoneBelow(self.mex(nimber.number, form.options[player])),
        };
        loop {
            // The tests below ask about smaller nimbers, and must see how far this scan has come.
            self.nimber_scans.insert(key, scan);
            let star = match scan {
                NimberScan::NoneBelow(star) | NimberScan::First(star) => star,
            };
            if star >= nimber.star {
                return Ok(None);
            }
            let candidate = self.store.simple(Simple { star, ..nimber })?;
            if let NimberScan::First(_) = scan {
                return Ok(Some(candidate));
            }
            scan = if self.first_option_as_good_as(!player, candidate, form)?.is_some() {
                // The opponent has that same reply to every larger nimber.
                NimberScan::NoneBelow(u32::MAX)
            } else if self.prefers_to_form(player, candidate, form)? {
                NimberScan::First(star)
            } else {
                NimberScan::NoneBelow(star + 1)
            };
        }
    }

    /// The least `k` for which `number + *k` is not among `options`, which are distinct.
    fn mex(&self, number: Dyadic, options: &[Value]) -> u32 {
        let mut is_present = vec![false; options.len()];
        for &option in options {
            if let Some(simple) = self.store.node(option).simple()
                && simple.number == number
                && simple.ups == 0
                && let Some(slot) = is_present.get_mut(simple.star as usize)
            {
                *slot = true;
            }
        }
        is_present.iter().take_while(|&&is_present| is_present).count() as u32
    }

    /// Whether `player` likes `value` at least as much as the form.
    #[inline]
    fn prefers_to_form(
        &mut self,
        player: Player,
        value: Value,
        form: &Form<'_>,
    ) -> Result<bool, Stop> {
        let span = self.store.node(value).span();
        let by_stops = match player {
            Player::Left => form.span.at_most(span),
            Player::Right => span.at_most(form.span),
        };
        match by_stops {
            Some(decided) => Ok(decided),
            None => self.prefers_to_form_by_options(player, value, form),
        }
    }

    /// The definition of the order: `player` likes `value` at least as much as the form unless they
    /// have as good a move in the form, or the opponent has as good a move in `value`.
    fn prefers_to_form_by_options(
        &mut self,
        player: Player,
        value: Value,
        form: &Form<'_>,
    ) -> Result<bool, Stop> {
        if self.any_preferred(player, form.options[player], value)? {
            return Ok(false);
        }
        if let Some(&known) = self.form_comparisons.get(&(value, player)) {
            return Ok(known);
        }
        let refutation = self.descend(|this| this.first_option_as_good_as(!player, value, form))?;
        self.form_comparisons.insert((value, player), refutation.is_none());
        Ok(refutation.is_none())
    }
}

/// Whether a form with these best stops is a number. In `{0 | 1}` there is room between the stops.
/// In `{* | *}` both are 0, but neither `*` is as good for its player as 0, so 0 itself fits.
#[inline]
fn a_number_fits_between(left: BestStop, right: BestStop) -> bool {
    left.stop < right.stop || (left.stop == right.stop && !left.is_attained && !right.is_attained)
}
