//! Marks the positions that play can reach from the start. Play ends where a king can be captured.
//!
//! The groups are swept again and again, until a sweep finds nothing that is reached and not yet
//! expanded. As in [`forward`](super::forward), a group is turned, and then Gote moves in all its lanes
//! at once. Illegal moves are made too: they mark lanes that are no positions, and those are ignored.

use std::ops::Range;

use hissho_job::{Job, Reservation, Stop, Zeroed};
use hissho_retrograde::{Game, Lanes};

use super::Index;
use super::layouts::{Layouts, Standing};
use super::numbering::{KingPair, Kings, Part};
use super::placement::Placement;
use super::steps::{Meets, Step, Steps, Term};
use crate::board::{BySide, Side, bit, squares};

const CHUNK_GROUPS: u64 = 1 << 12;

/// Cuts the groups of one part, counted from its first, into pieces for the threads.
pub(super) fn chunks(groups_in_part: u64) -> impl Iterator<Item = Range<u64>> {
    (0..groups_in_part.div_ceil(CHUNK_GROUPS))
        .map(move |number| number * CHUNK_GROUPS..groups_in_part.min((number + 1) * CHUNK_GROUPS))
}

/// The lanes that moves from the start lead to.
pub(super) struct Reached<S: Lanes> {
    /// The index that `marks` go by. The positions in which play ends count too, so it has them.
    pub(super) index: Index<S>,
    marks: Zeroed<S::Shared>,
    _memory: Reservation,
}

impl<S: Lanes> Reached<S> {
    /// The start must be a position of `table_index`.
    pub(super) fn new(table_index: &Index<S>, job: &Job) -> Result<Self, Stop> {
        let rules = &table_index.rules;
        let has_endings = rules.win_by_capture || rules.goals != BySide::new(0, 0);
        let kings = if has_endings { Kings::Anywhere } else { Kings::InPlay };
        let index = Index::<S>::with_kings(rules, kings, job)?;
        let _memory = job.reserve(index.groups().saturating_mul(size_of::<S>() as u64))?;
        let reached = Self { marks: Zeroed::new(index.groups())?, index, _memory };

        let start = reached.index.locate(rules.start());
        for slot in [Some(start), reached.index.mirror_slot(start)].into_iter().flatten() {
            reached.mark(slot.group, S::single(slot.lane));
        }
        let _memory = job.reserve(table_index.groups() * size_of::<S>() as u64)?;
        let search = Search {
            reached: &reached,
            steps: Steps::new(&reached.index, job)?,
            table_index,
            unexpanded: Zeroed::new(table_index.groups())?,
            job,
        };
        job.stage("reaching positions", None);
        search.run()?;
        Ok(reached)
    }

    #[inline]
    pub(super) fn lanes(&self, group: u64) -> S {
        S::load(&self.marks.items()[group as usize])
    }

    #[inline(always)]
    fn mark(&self, group: u64, set: S) {
        // Reading is far cheaper than an atomic write, and most positions have been reached before.
        if !(set & !self.lanes(group)).is_empty() {
            set.merge_into(&self.marks.items()[group as usize]);
        }
    }
}

struct Search<'a, S: Lanes> {
    reached: &'a Reached<S>,
    steps: Steps<S>,
    table_index: &'a Index<S>,
    /// By `table_index`: the positions whose moves are not yet made.
    unexpanded: Zeroed<S::Shared>,
    job: &'a Job,
}

impl<S: Lanes> Search<'_, S> {
    fn run(&self) -> Result<(), Stop> {
        self.job.map(chunks(self.table_index.groups()), |groups| {
            for (group, positions) in self.table_index.list_positions(groups) {
                positions.store(&self.unexpanded.items()[group as usize]);
            }
            self.job.check()
        })?;
        let numbering = &self.table_index.numbering;
        loop {
            let mut expanded = 0;
            for part in numbering.parts() {
                let chunks = chunks(numbering.groups_in_part);
                expanded +=
                    self.job.map(chunks, |chunk| self.sweep(part, chunk))?.iter().sum::<u64>();
            }
            if expanded == 0 {
                return Ok(());
            }
        }
    }

    /// Expands what is reached of some groups of a part of the table, and returns how many groups had any.
    fn sweep(&self, part: &Part, chunk: Range<u64>) -> Result<u64, Stop> {
        let index = &self.reached.index;
        let first_marked = index.numbering.part(part.kings).first_group;
        let mut expanded = 0;
        for offset in chunk {
            let unexpanded = &self.unexpanded.items()[(part.first_group + offset) as usize];
            let fresh = S::load(unexpanded) & self.reached.lanes(first_marked + offset);
            if !fresh.is_empty() {
                (S::load(unexpanded) & !fresh).store(unexpanded);
                self.expand(index.numbering.placement(first_marked + offset), fresh);
                expanded += 1;
            }
        }
        self.job.advance(expanded)?;
        Ok(expanded)
    }

    /// Marks all that one move leads to from the lanes `set`.
    fn expand(&self, mut placement: Placement, set: S) {
        let index = &self.reached.index;
        let mut set = index.turn(&mut placement, set);
        if index.is_stored_mirrored(&placement) {
            set = index.mirror(&mut placement, set);
        }
        if !index.rules.drops {
            // Only the lanes in which Gote has taken every piece are in use.
            for number in index.layouts.iter().flat_map(|kind| placement.hand(kind)) {
                set = index.owners.given_to_gote(set, number);
            }
        }
        self.move_pieces(&placement, set);
        if self.move_king(&placement, set) {
            set = index.mirror(&mut placement, set);
            self.move_king(&placement, set);
        }
    }

    #[inline]
    fn move_pieces(&self, placement: &Placement, set: S) {
        let index = &self.reached.index;
        let part = index.numbering.part(placement.kings);
        let group = part.group(&index.layouts, placement);
        let occupied = index.occupied(placement);
        for kind in &index.layouts {
            for alike in self.steps.of(kind, placement.layout(kind)).chunk_by(Step::maps_lanes_like)
            {
                let moved = lanes_after(self.steps.terms(&alike[0]), set);
                if moved.is_empty() {
                    continue;
                }
                for step in alike {
                    let Some(landing) = index.landing(part, group, placement, occupied, kind, step)
                    else {
                        continue;
                    };
                    if step.may_not_mate {
                        let legal = self.without_mates(placement, kind, step, moved);
                        self.reached.mark(landing.group, legal);
                    } else if landing.victim.is_some() || step.meets != Meets::Victim {
                        self.reached.mark(landing.group, self.with_taken(moved, landing.victim));
                    }
                }
            }
        }
    }

    /// Makes the king's moves that lead to a stored pair. Returns whether the mirror image has any that
    /// these do not cover.
    #[inline]
    fn move_king(&self, placement: &Placement, set: S) -> bool {
        let index = &self.reached.index;
        let mut needs_image = false;
        for to in squares(index.rules.king_steps(Side::Gote, placement.kings[Side::Gote])) {
            let kings = BySide::new(placement.kings[Side::Sente], to);
            match index.numbering.pair(kings) {
                KingPair::Absent => {}
                KingPair::Mirrored => needs_image = true,
                KingPair::Stored(_) => {
                    let part = index.numbering.part(kings);
                    // A symmetric part holds both images, and nothing else would reach the second.
                    needs_image |= part.symmetric;
                    let mut group = part.group(&index.layouts, placement);
                    let victim = index.piece_on(placement, to);
                    if let Some(victim) = victim {
                        group = part.with_taken(group, victim, placement);
                    }
                    self.reached.mark(group, self.with_taken(set, victim));
                }
            }
        }
        needs_image
    }

    #[inline(always)]
    fn with_taken(&self, set: S, victim: Option<Standing<'_>>) -> S {
        victim.map_or(set, |victim| lanes_after(self.steps.capture(victim.number), set))
    }

    /// The `dropped` lanes in which the drop `step` from `placement` has not given mate.
    fn without_mates(&self, placement: &Placement, kind: &Layouts, step: &Step, dropped: S) -> S {
        let index = &self.reached.index;
        let occupied = index.occupied(placement);
        if index.banned_drop_squares(kind, Side::Gote, placement, occupied) & bit(step.to) == 0 {
            return dropped;
        }
        let mut later = *placement;
        *later.layout_mut(kind) = step.layout;
        let is_mate = |lane| !index.position(&later, lane).has_move(&index.rules);
        dropped & !(dropped & index.legal_owners(&later)).filter(is_mate)
    }
}

#[inline(always)]
fn lanes_after<S: Lanes>(terms: &[Term<S>], before: S) -> S {
    terms.iter().fold(S::EMPTY, |after, term| after | term.after(before))
}
