//! Gote's moves with the pieces of one kind, listed for each layout, and what they do to the lanes.
//!
//! A move renumbers pieces and may change an owner, so it maps the lanes after it to those before it.
//! Any such map is a few [`Term`]s: lanes that move by the same distance are shifted together.
//!
//! Take two golds, where bit 0 of a lane is set if Sente owns the first, and bit 1 for the second. If
//! Gote's first gold passes the second, they exchange numbers:
//!
//! ```text
//! the other gold is   lane before   lane after   term
//! Gote's              0             0            shift by 0, keep lane 0
//! Sente's             2             1            shift by 1, keep lane 2
//! ```

use std::ops::Range;

use hashbrown::HashMap;
use hissho_job::{Job, Reservation, Stop};
use hissho_retrograde::Lanes;

use super::Index;
use super::layouts::{Layouts, Standing, spot};
use super::numbering::Part;
use super::owners::Owners;
use super::placement::Placement;
use crate::board::{Bitboard, Side, Square, bit, squares};

/// Part of a map from the lanes after a move to the lanes before it.
#[derive(Clone, Copy)]
pub(super) struct Term<S> {
    /// A lane before the move less that lane after it.
    shift: i32,
    /// The lanes before the move that this term is for.
    mask: S,
}

impl<S: Lanes> Term<S> {
    /// The term that changes nothing.
    #[inline(always)]
    pub(super) fn identity() -> Self {
        Self { shift: 0, mask: !S::EMPTY }
    }

    /// The lanes that it keeps, if it moves none.
    pub(super) fn as_mask(self) -> Option<S> {
        (self.shift == 0).then_some(self.mask)
    }

    /// The lanes from which the move leads into `after`. A rotation shifts either way without a branch.
    #[inline(always)]
    pub(super) fn before(self, after: S) -> S {
        after.rotated(self.shift as u32) & self.mask
    }

    /// Adds to each set of `earlier` the lanes [`before`](Self::before) that of `later`. Wide registers
    /// take two shifts for a rotation, so here the branch is cheaper.
    #[inline(always)]
    pub(super) fn add_before(self, earlier: &mut [S], later: &[S]) {
        let pairs = earlier.iter_mut().zip(later);
        let distance = self.shift.unsigned_abs() % S::COUNT;
        match self.shift {
            0 => pairs.for_each(|(set, &after)| *set = *set | (after & self.mask)),
            1.. => pairs.for_each(|(set, &after)| *set = *set | ((after << distance) & self.mask)),
            _ => pairs.for_each(|(set, &after)| *set = *set | ((after >> distance) & self.mask)),
        }
    }

    /// The lanes into which the move leads from `before`.
    #[inline(always)]
    pub(super) fn after(self, before: S) -> S {
        (before & self.mask).rotated(-self.shift as u32)
    }

    /// Both terms at once. They must concern different kinds, so that neither disturbs the other.
    #[inline(always)]
    pub(super) fn and(self, other: Self) -> Self {
        Self { shift: self.shift + other.shift, mask: self.mask & other.mask }
    }
}

/// Two terms, which a loop applies in one pass. With two pieces of a kind, no capture has more.
#[derive(Clone, Copy)]
pub(super) struct Pair<S>(Term<S>, Term<S>);

impl<S: Lanes> Pair<S> {
    /// A term that is left over is paired with itself.
    #[inline(always)]
    pub(super) fn all(terms: &[Term<S>]) -> impl Iterator<Item = Self> {
        terms.chunks(2).map(|pair| Self(pair[0], pair[pair.len() - 1]))
    }

    #[inline(always)]
    pub(super) fn before(self, after: S) -> S {
        self.0.before(after) | self.1.before(after)
    }
}

/// The terms of `undo`, which must take each lane after a move to at most one lane before it.
fn terms_of<S: Lanes>(owners: &Owners<S>, undo: impl Fn(S) -> S) -> Vec<Term<S>> {
    let mut terms: Vec<Term<S>> = Vec::new();
    for after in owners.all.lanes() {
        let Some(before) = undo(S::single(after)).lanes().next() else { continue };
        let shift = before as i32 - after as i32;
        match terms.iter_mut().find(|term| term.shift == shift) {
            Some(term) => term.mask = term.mask | S::single(before),
            None => terms.push(Term { shift, mask: S::single(before) }),
        }
    }
    terms
}

/// What a step may find on the square where it ends, of the pieces of other kinds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meets {
    /// No piece: it is a drop, it takes a piece of its own kind, or a capture would turn it over.
    Nothing,
    /// A piece to capture.
    Victim,
    Either,
}

/// A move or a drop, as far as the layout of the moving kind knows it.
#[derive(Clone)]
pub(super) struct Step {
    /// The squares that a slide passes, which must be empty.
    pub(super) path: Bitboard,
    /// The kind's layout afterwards.
    pub(super) layout: u32,
    /// Its place among the terms of all steps.
    terms: Range<u16>,
    pub(super) to: Square,
    pub(super) meets: Meets,
    /// It drops a piece that may not give mate so.
    pub(super) may_not_mate: bool,
}

impl Step {
    /// A layout's steps that are alike in this way are listed together.
    #[inline]
    pub(super) fn maps_lanes_like(&self, other: &Self) -> bool {
        self.terms.start == other.terms.start
    }
}

/// Where a step leads from one placement.
pub(super) struct Landing<'a> {
    pub(super) group: u64,
    /// The piece of another kind that it takes.
    pub(super) victim: Option<Standing<'a>>,
}

impl<S: Lanes> Index<S> {
    /// Where `step` leads from the `group` of `part` that has this `placement` on the squares `occupied`.
    /// `None` if a piece is in its way. A step that needs a victim and finds none is not ruled out.
    #[inline(always)]
    pub(super) fn landing(
        &self,
        part: &Part,
        group: u64,
        placement: &Placement,
        occupied: Bitboard,
        kind: &Layouts,
        step: &Step,
    ) -> Option<Landing<'_>> {
        let layout = placement.layout(kind);
        let others = occupied & !kind.occupied[layout as usize];
        if step.path & others != 0 {
            return None;
        }
        let group = part.changed(group, kind, layout, step.layout);
        if others & bit(step.to) == 0 {
            return Some(Landing { group, victim: None });
        }
        if step.meets == Meets::Nothing {
            return None;
        }
        let victim = self.piece_on(placement, step.to)?;
        Some(Landing { group: part.with_taken(group, victim, placement), victim: Some(victim) })
    }
}

/// How a step changes the numbers of its kind's pieces.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Renumbering {
    before: u8,
    after: u8,
    /// A captured piece of the same kind: its number on the board, and then in hand.
    victim: Option<(u8, u8)>,
}

/// The steps of every layout of every kind.
pub(super) struct Steps<S> {
    steps: Vec<Step>,
    /// Where the steps of each layout start, kind after kind, and where the last end.
    starts: Vec<usize>,
    terms: Vec<Term<S>>,
    /// For each piece: the terms of its capture by a piece of another kind.
    captures: Vec<Vec<Term<S>>>,
    _memory: Reservation,
}

impl<S: Lanes> Steps<S> {
    pub(super) fn new(index: &Index<S>, job: &Job) -> Result<Self, Stop> {
        let mut builder =
            Builder { index, steps: Vec::new(), terms: Vec::new(), known: HashMap::new() };
        let memory = job.empty_reservation();
        let mut starts = vec![0];
        let mut captures = Vec::new();
        for kind in &index.layouts {
            for layout in 0..=kind.all_in_hand() {
                let first = builder.steps.len();
                builder.add_layout(kind, layout);
                builder.steps[first..].sort_by_key(|step| step.terms.start);
                starts.push(builder.steps.len());
                memory.resize((builder.steps.capacity() * size_of::<Step>()) as u64)?;
            }
            for number in kind.hand_of(kind.all_in_hand()) {
                let undo = |after| index.owners.before_capture(after, number, kind.last());
                captures.push(terms_of(&index.owners, undo));
            }
        }
        Ok(Self { steps: builder.steps, starts, terms: builder.terms, captures, _memory: memory })
    }

    #[inline(always)]
    pub(super) fn of(&self, kind: &Layouts, layout: u32) -> &[Step] {
        let place = kind.base + layout as usize;
        &self.steps[self.starts[place]..self.starts[place + 1]]
    }

    /// The terms of `step`, which keep only the lanes in which the moving piece is Gote's.
    #[inline]
    pub(super) fn terms(&self, step: &Step) -> &[Term<S>] {
        &self.terms[step.terms.start.into()..step.terms.end.into()]
    }

    /// The terms of the capture of the piece `number` by a piece of another kind.
    #[inline]
    pub(super) fn capture(&self, number: u8) -> &[Term<S>] {
        &self.captures[usize::from(number)]
    }
}

struct Builder<'a, S> {
    index: &'a Index<S>,
    steps: Vec<Step>,
    terms: Vec<Term<S>>,
    known: HashMap<Renumbering, Range<u16>>,
}

impl<S: Lanes> Builder<'_, S> {
    fn add_layout(&mut self, kind: &Layouts, layout: u32) {
        let rules = &self.index.rules;
        let occupied = kind.occupied[layout as usize];
        for piece in kind.standing(layout) {
            for (to, path) in rules.reach(piece.owned_by(Side::Gote)).paths(piece.square) {
                if path & occupied == 0 {
                    self.add_moves(piece, layout, to, path);
                }
            }
        }
        if !rules.drops || kind.hand_of(layout).is_empty() {
            return;
        }
        // If Gote holds any piece of a kind, it holds the last.
        for face in rules.dropped_faces(Side::Gote, kind.kind) {
            for to in squares(rules.reach(face).allowed & !occupied) {
                let dropped = kind.change(layout, kind.last(), spot(to, face.promoted));
                let terms = self.terms_for(Renumbering {
                    before: kind.last(),
                    after: dropped.number,
                    victim: None,
                });
                self.steps.push(Step {
                    path: 0,
                    layout: dropped.layout,
                    terms,
                    to,
                    meets: Meets::Nothing,
                    may_not_mate: kind.no_drop_mate && !face.promoted,
                });
            }
        }
    }

    /// Adds a step to `to` for each face with which `piece` may arrive there.
    fn add_moves(&mut self, piece: Standing<'_>, mut layout: u32, to: Square, path: Bitboard) {
        let rules = &self.index.rules;
        let kind = piece.kind;
        let moving = piece.owned_by(Side::Gote);
        let victim = kind.piece_on(layout, to);
        let mut number = piece.number;
        if let Some(victim) = victim {
            layout = victim.layout_when_taken(layout);
            number -= u8::from(victim.number < number);
        }

        let quietly = rules.turning_choices(moving, piece.square, 0);
        let capturing = rules.turning_choices(moving, piece.square, bit(to));
        let faces = [
            (piece.promoted, quietly.plain, capturing.plain),
            (!piece.promoted, quietly.turning, capturing.turning),
        ];
        for (promoted, quiet_targets, capture_targets) in faces {
            let may_be_quiet = victim.is_none() && quiet_targets & bit(to) != 0;
            let may_capture = capture_targets & bit(to) != 0;
            let meets = match (may_be_quiet, may_capture) {
                (false, false) => continue,
                (true, true) => Meets::Either,
                (false, true) if victim.is_none() => Meets::Victim,
                _ => Meets::Nothing,
            };
            let moved = kind.change(layout, number, spot(to, promoted));
            let terms = self.terms_for(Renumbering {
                before: number,
                after: moved.number,
                victim: victim.map(|victim| (victim.number, kind.last())),
            });
            let layout = moved.layout;
            self.steps.push(Step { path, layout, terms, to, meets, may_not_mate: false });
        }
    }

    fn terms_for(&mut self, renumbering: Renumbering) -> Range<u16> {
        let owners = &self.index.owners;
        let Renumbering { before, after, victim } = renumbering;
        let undo = |set: S| {
            let unmoved = owners.renumbered(set & owners.of(Side::Gote, after), after, before);
            match victim {
                Some((on_board, in_hand)) => owners.before_capture(unmoved, on_board, in_hand),
                None => unmoved,
            }
        };
        let place = self.known.entry(renumbering).or_insert_with(|| {
            let start = self.terms.len() as u16;
            self.terms.extend(terms_of(owners, undo));
            start..self.terms.len() as u16
        });
        place.clone()
    }
}
