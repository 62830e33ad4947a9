//! The moves and drops of the high pieces of one row.

use hissho_retrograde::Lanes;

use super::Sweeper;
use super::mix::{Mix, add_all};
use super::plan::Plan;
use super::view::ViewRow;
use crate::board::{Bitboard, squares};
use crate::index::layouts::Layouts;
use crate::index::steps::{Landing, Meets, Step, Term};

/// Where the high pieces' moves lead from one row.
pub(super) struct HighMoves<'a, S> {
    /// The moves that pass no square and take no low piece.
    pub(super) mix: Mix<S>,
    /// The moves in `mix` that take a high piece. They come last, so as not to cut a batch in two.
    taking_high: Vec<(&'a Step, Landing<'a>)>,
    /// The steps that may take a low piece, each with the first group of its later row.
    pub(super) taking: Vec<(&'a Step, usize)>,
    pub(super) has_slides: bool,
}

impl<'a, S: Lanes> HighMoves<'a, S> {
    pub(super) fn new() -> Self {
        Self { mix: Mix::new(), taking_high: Vec::new(), taking: Vec::new(), has_slides: false }
    }

    #[inline(always)]
    pub(super) fn list(&mut self, sweeper: &'a Sweeper<'_, S>, plan: &Plan<'_, S>, row: &ViewRow) {
        self.mix.clear();
        self.taking.clear();
        self.has_slides = false;
        for kind in sweeper.index.high_kinds() {
            let steps = sweeper.steps.of(kind, row.placement.layout(kind));
            for alike in steps.chunk_by(Step::maps_lanes_like) {
                for step in alike {
                    let Some(landing) = sweeper.landing(plan, row, kind, step) else { continue };
                    if landing.victim.is_none() && step.meets != Meets::Nothing {
                        self.taking.push((step, landing.group as usize));
                    }
                    if step.path != 0 {
                        self.has_slides = true;
                    } else if landing.victim.is_some() {
                        self.taking_high.push((step, landing));
                    } else if step.meets != Meets::Victim {
                        // Where a low piece is on the square, the later group has an overlap, and so is empty.
                        self.mix.add_row(landing.group);
                    }
                }
                self.mix.end_batch(sweeper.steps.terms(&alike[0]), &[Term::identity()]);
            }
        }
        for (step, landing) in self.taking_high.drain(..) {
            sweeper.add_batch(step, landing, &mut self.mix);
        }
    }
}

impl<S: Lanes> Sweeper<'_, S> {
    /// Adds to `reached` the lanes in which a high piece slides to one of `targets`. Each slide is
    /// worked out apart, in `spare`, since low pieces block it in some places only.
    pub(super) fn add_slides(
        &self,
        plan: &Plan<'_, S>,
        row: &ViewRow,
        targets: &[S],
        mix: &mut Mix<S>,
        reached: &mut [S],
        spare: &mut [S],
    ) {
        for kind in self.index.high_kinds() {
            let steps = self.steps.of(kind, row.placement.layout(kind));
            for step in steps.iter().filter(|step| step.path != 0) {
                let Some(landing) = self.landing(plan, row, kind, step) else { continue };
                mix.clear();
                self.add_batch(step, landing, mix);
                mix.unite(targets, spare);
                add_unblocked(reached, spare, step.path, plan);
            }
        }
    }

    /// Where a step of a high piece leads from `row`, if no low piece is in its way.
    #[inline(always)]
    fn landing(
        &self,
        plan: &Plan<'_, S>,
        row: &ViewRow,
        kind: &Layouts,
        step: &Step,
    ) -> Option<Landing<'_>> {
        self.index.landing(plan.part, row.start, &row.placement, row.occupied, kind, step)
    }

    /// Adds a step to `mix` as a batch of its own, unless it can only take a low piece.
    #[inline(always)]
    fn add_batch(&self, step: &Step, landing: Landing<'_>, mix: &mut Mix<S>) {
        let terms = self.steps.terms(step);
        if let Some(victim) = landing.victim {
            mix.add_row(landing.group);
            mix.end_batch(terms, self.steps.capture(victim.number));
        } else if step.meets != Meets::Victim {
            mix.add_row(landing.group);
            mix.end_batch(terms, &[Term::identity()]);
        }
    }

    /// Adds to `captured` what `step` reaches in the row `later` if it takes a low piece.
    #[inline(never)]
    pub(super) fn take_low_pieces(
        &self,
        plan: &Plan<'_, S>,
        step: &Step,
        later: &[S],
        captured: &mut [S],
    ) {
        let layouts = self.index.numbering.low_layouts(plan.part);
        let occupied = &self.index.low().occupied;
        let path = step.path;
        for &term in self.steps.terms(step) {
            for (set, &place) in captured.iter_mut().zip(&plan.places_with_hand) {
                let place = usize::from(place);
                let is_blocked = path != 0 && occupied[layouts[place] as usize] & path != 0;
                *set = *set | term.before(if is_blocked { S::EMPTY } else { later[place] });
            }
        }
    }
}

/// Adds `slid` to `reached`, in the places that have no low piece on `path`.
#[inline(always)]
fn add_unblocked<S: Lanes>(reached: &mut [S], slid: &mut [S], path: Bitboard, plan: &Plan<'_, S>) {
    for square in squares(path) {
        for (set, &covered) in slid.iter_mut().zip(&plan.covering[usize::from(square)]) {
            *set = *set & !covered;
        }
    }
    add_all(reached, slid);
}
