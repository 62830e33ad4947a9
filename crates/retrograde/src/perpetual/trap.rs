//! Which endless positions the rule decides, and what holds the others.
//!
//! One player is the *checker*, who may be forced to check for ever, and the other is *checked*. An
//! *escape* is a move of the checker's to a position that the checked player is not known to win. A
//! *trap* is a set of positions in which:
//!
//! 1. every escape is a check that stays in the set, and
//! 2. the checked player can stay in the set, and can force the way to a quiet move that does.
//!
//! The checker loses everywhere in a trap. Level `n` finds the positions in which the loser has `n`
//! quiet moves left:
//!
//! 1. A position that has a move to a loss of level `n - 1`, and is not won yet, is won. It is not in
//!    check, or the last trap would have had it; so the loser has come to it by a quiet move.
//! 2. Those wins take escapes away, and the greatest trap that is left is decided. Each of its positions
//!    leads by checks to one that has just lost an escape, or level `n - 1` would have found it. So
//!    only that neighbourhood is searched.
//!
//! The greatest trap is found by *peeling*: [`Traps::confine`] finds what can be brought to the checker's
//! positions that are not in check, and those of them that can escape from it are dropped, again and
//! again. Once every trap is decided, peeling leaves nothing. The step at which a draw is dropped is
//! how many checks it may need, which is its witness.

use hissho_job::Stop;

use super::moves::Graph;
use super::sets::{Bits, List};
use super::{CONTRADICTED, Checks};
use crate::legend::Countdown;
use crate::{Game, Lanes};

/// What is known of some positions.
#[derive(Clone, Copy)]
pub(super) enum Fact {
    Won(Countdown),
    Lost(Countdown),
    /// They are drawn, and the player to move may need so many checks.
    MoverChecks(u32),
    /// They are drawn, and the other player may need so many checks.
    OpponentChecks(u32),
}

/// Lists of positions, each with what is known of it.
type Facts<S> = Vec<(Fact, List<S>)>;

/// The endless positions, with all that was found. One that no fact names is a draw in which neither
/// player needs a further check.
pub(super) struct Found<S: Lanes> {
    pub(super) endless: Bits<S>,
    pub(super) in_check: Bits<S>,
    pub(super) facts: Facts<S>,
}

impl<S: Lanes> Found<S> {
    /// This rank's wins and losses, as a census counts them.
    pub(super) fn decided(&self, game: &impl Game<Set = S>) -> [u64; 2] {
        let mut wins = 0;
        let mut losses = 0;
        for (fact, list) in &self.facts {
            let counts = list.chunks.iter().flatten().map(|&(group, set)| game.count(group, set));
            match fact {
                Fact::Won(_) => wins += counts.sum::<u64>(),
                Fact::Lost(_) => losses += counts.sum::<u64>(),
                Fact::MoverChecks(_) | Fact::OpponentChecks(_) => {}
            }
        }
        [wins, losses]
    }
}

/// Positions with the checker to move, in which every escape is a check.
struct Suspects<S> {
    /// The suspects that a quiet move leads to.
    after_quiet: List<S>,
    /// The suspects that a check leads to.
    in_check: List<S>,
}

/// The positions from which the checked player needs some number of checks before a quiet move.
struct Layer<S> {
    checkers: List<S>,
    checked: List<S>,
}

pub(super) struct Traps<'a, G: Game> {
    graph: &'a Graph<'a, G>,
    in_check: Bits<G::Set>,
    /// The endless positions that are not known to be won. A move to one of them is an escape.
    unwon: Bits<G::Set>,
    /// The endless positions that are not yet known to be won or lost.
    open: Bits<G::Set>,
    /// The positions under examination with the checker to move. It is empty between two searches.
    checkers: Bits<G::Set>,
    /// The positions under examination with the checked player to move. It too is empty between searches.
    checked: Bits<G::Set>,
}

impl<'a, G: Checks> Traps<'a, G> {
    pub(super) fn new(graph: &'a Graph<'a, G>, endless: List<G::Set>) -> Result<Self, Stop> {
        let Graph { game, places, job, .. } = *graph;
        let in_check = Bits::new(places, job)?;
        let find_checks = |block: usize| {
            for (group, place) in places.in_block(block) {
                game.in_check(group).store(in_check.shared(place));
            }
            job.check()
        };
        job.map(places.blocks.clone(), find_checks)?;

        let unwon = Bits::new(places, job)?;
        let open = Bits::new(places, job)?;
        unwon.insert(&endless, places);
        open.insert(&endless, places);
        drop(endless);
        let checkers = Bits::new(places, job)?;
        let checked = Bits::new(places, job)?;
        Ok(Self { graph, in_check, unwon, open, checkers, checked })
    }

    pub(super) fn solve(self) -> Result<Found<G::Set>, Stop> {
        self.graph.job.stage("applying the rule on perpetual check", None);
        let mut facts = self.decide()?;
        facts.extend(self.witness()?);
        for (fact, list) in &facts {
            if let Fact::Won(_) = fact {
                self.unwon.insert(list, self.graph.places);
            }
        }
        Ok(Found { endless: self.unwon, in_check: self.in_check, facts })
    }

    /// Finds the wins and the losses, level by level.
    fn decide(&self) -> Result<Facts<G::Set>, Stop> {
        let Graph { places, job, .. } = *self.graph;
        let open = &self.open;
        let mut facts = Vec::new();
        let mut suspects = self.all_suspects()?;
        for quiet_moves in 0.. {
            job.describe(format!("applying the rule on perpetual check: level {quiet_moves}"));
            let layers = self.greatest_trap(suspects)?;
            for layer in &layers {
                open.remove(&layer.checkers, places);
                self.close_as_won(&layer.checked);
            }
            let mut won = List::new(job);
            for (checks, Layer { checkers, checked }) in (0..).zip(layers) {
                let more = self.graph.before(&checkers, &|place| open.at(place))?;
                self.close_as_won(&more);
                won.append(more)?;
                facts.push((Fact::Lost(Countdown { quiet_moves, checks }), checkers));
                facts.push((Fact::Won(Countdown { quiet_moves, checks }), checked));
            }
            if self.graph.count(&won)? == 0 {
                break;
            }
            suspects = self.suspects_near(&won)?;
            facts.push((Fact::Won(Countdown { quiet_moves: quiet_moves + 1, checks: 0 }), won));
        }
        Ok(facts)
    }

    fn close_as_won(&self, won: &List<G::Set>) {
        self.unwon.remove(won, self.graph.places);
        self.open.remove(won, self.graph.places);
    }

    fn keep_without_quiet_escape(&self, list: &mut List<G::Set>) -> Result<(), Stop> {
        let Self { unwon, in_check, .. } = self;
        self.graph.keep_without_escape(list, &|place| unwon.at(place) & !in_check.at(place))
    }

    /// Keeps the positions whose every escape leads into `self.checked`.
    fn keep_confined(&self, list: &mut List<G::Set>) -> Result<(), Stop> {
        let Self { unwon, checked, .. } = self;
        self.graph.keep_without_escape(list, &|place| unwon.at(place) & !checked.at(place))
    }

    /// Adds to `self.checked` the open positions in check that have a move to `checkers`, and lists them.
    fn add_checked_before(&self, checkers: &List<G::Set>) -> Result<List<G::Set>, Stop> {
        let Self { open, in_check, checked, .. } = self;
        let added = self
            .graph
            .before(checkers, &|place| open.at(place) & in_check.at(place) & !checked.at(place))?;
        checked.insert(&added, self.graph.places);
        Ok(added)
    }

    fn suspects_among(&self, list: &List<G::Set>) -> Result<Suspects<G::Set>, Stop> {
        let Graph { places, job, .. } = *self.graph;
        let in_check = &self.in_check;
        Ok(Suspects {
            after_quiet: list.within(places, job, &|place| !in_check.at(place))?,
            in_check: list.within(places, job, &|place| in_check.at(place))?,
        })
    }

    /// Every open position that has no quiet escape.
    fn all_suspects(&self) -> Result<Suspects<G::Set>, Stop> {
        // Few positions are kept, so the rest are never all listed at once.
        const STEP_BLOCKS: usize = 256;
        let Graph { places, job, .. } = *self.graph;
        let open = &self.open;
        let mut all = List::new(job);
        for step in self.graph.steps(places.blocks.len(), STEP_BLOCKS)? {
            let mut list = List::build(step, job, &|block| {
                let groups = places.in_block(places.blocks.start + block);
                let sets = groups.map(|(group, place)| (group, open.at(place)));
                sets.filter(|(_, set)| !set.is_empty()).collect()
            })?;
            self.keep_without_quiet_escape(&mut list)?;
            all.append(list)?;
        }
        self.suspects_among(&all)
    }

    /// The open positions that have no quiet escape, and lead by checks to one with a move to `won`.
    fn suspects_near(&self, won: &List<G::Set>) -> Result<Suspects<G::Set>, Stop> {
        let Graph { places, job, .. } = *self.graph;
        let Self { open, checkers, .. } = self;
        let mut all = List::new(job);
        let mut all_checked = List::new(job);
        let mut found = self.graph.before(won, &|place| open.at(place))?;
        loop {
            self.keep_without_quiet_escape(&mut found)?;
            if self.graph.count(&found)? == 0 {
                break;
            }
            checkers.insert(&found, places);
            let checked = self.add_checked_before(&found)?;
            all.append(found)?;
            found = self.graph.before(&checked, &|place| open.at(place) & !checkers.at(place))?;
            all_checked.append(checked)?;
        }
        checkers.remove(&all, places);
        self.checked.remove(&all_checked, places);
        self.suspects_among(&all)
    }

    /// The positions from which the checked player can force a quiet move to `after_quiet`, while
    /// the checker gives nothing but checks. Layer `n` has those where that takes `n` checks, and the
    /// first has `after_quiet` itself. They are left in `self.checkers` and `self.checked`.
    fn confine(&self, suspects: Suspects<G::Set>) -> Result<Vec<Layer<G::Set>>, Stop> {
        let Graph { places, job, .. } = *self.graph;
        let confined = &self.checkers;
        let mut layers = Vec::new();
        let mut checkers = suspects.after_quiet;
        loop {
            confined.insert(&checkers, places);
            let checked = self.add_checked_before(&checkers)?;
            layers.push(Layer { checkers, checked });
            checkers = suspects.in_check.within(places, job, &|place| !confined.at(place))?;
            self.keep_confined(&mut checkers)?;
            if self.graph.count(&checkers)? == 0 {
                return Ok(layers);
            }
        }
    }

    /// The suspects that are left once those that can escape from `layers` are dropped. It empties
    /// what [`confine`](Self::confine) has filled.
    fn peel(&self, layers: &[Layer<G::Set>]) -> Result<Suspects<G::Set>, Stop> {
        let Graph { places, job, .. } = *self.graph;
        let mut after_quiet = layers[0].checkers.copied(job)?;
        self.keep_confined(&mut after_quiet)?;
        let mut in_check = List::new(job);
        for layer in &layers[1..] {
            in_check.append(layer.checkers.copied(job)?)?;
        }
        for layer in layers {
            self.checkers.remove(&layer.checkers, places);
            self.checked.remove(&layer.checked, places);
        }
        Ok(Suspects { after_quiet, in_check })
    }

    /// Whether peeling has dropped nothing from `layers`, which makes them a trap.
    fn is_trap(&self, layers: &[Layer<G::Set>], left: &Suspects<G::Set>) -> Result<bool, Stop> {
        Ok(self.graph.count(&layers[0].checkers)? == self.graph.count(&left.after_quiet)?)
    }

    fn greatest_trap(&self, mut suspects: Suspects<G::Set>) -> Result<Vec<Layer<G::Set>>, Stop> {
        loop {
            let layers = self.confine(suspects)?;
            suspects = self.peel(&layers)?;
            if self.is_trap(&layers, &suspects)? {
                return Ok(layers);
            }
        }
    }

    /// Finds the witnesses of the draws, by peeling them to nothing.
    fn witness(&self) -> Result<Facts<G::Set>, Stop> {
        let Graph { places, job, .. } = *self.graph;
        let Self { checkers, checked, .. } = self;
        let mut facts = Vec::new();
        let mut suspects = self.all_suspects()?;
        let mut earlier: Vec<Layer<G::Set>> = Vec::new();
        for checks in 0.. {
            job.describe(format!("finding how to hold the draws: {checks} checks"));
            let layers = self.confine(suspects)?;
            for layer in earlier {
                let dropped = layer.checkers.within(places, job, &|place| !checkers.at(place))?;
                facts.push((Fact::MoverChecks(checks), dropped));
                let dropped = layer.checked.within(places, job, &|place| !checked.at(place))?;
                facts.push((Fact::OpponentChecks(checks + 1), dropped));
            }
            if layers.len() == 1 && self.graph.count(&layers[0].checkers)? == 0 {
                break;
            }
            suspects = self.peel(&layers)?;
            if self.is_trap(&layers, &suspects)? {
                return Err(CONTRADICTED);
            }
            earlier = layers;
        }
        Ok(facts)
    }
}
