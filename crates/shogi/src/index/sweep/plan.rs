//! What is the same for all rows of one part: where each place of a row leads.

use arrayvec::ArrayVec;
use hissho_retrograde::Lanes;

use super::Digit;
use super::captures::places_with_hand;
use super::tile::Gate;
use super::view::{View, view_layout};
use crate::board::{Square, bit};
use crate::index::Index;
use crate::index::numbering::{KingPair, Part};
use crate::index::steps::{Meets, Steps, Term};

/// A move of a low piece from some place.
pub(super) struct LowMove<S> {
    pub(super) term: Term<S>,
    pub(super) after: Digit,
    /// Its number among the plan's gates.
    pub(super) gate: u16,
}

/// All places here are those of `part`, in a mirrored view too.
pub(super) struct Plan<'a, S> {
    /// The part that has the turned positions, in which the pieces move.
    pub(super) part: &'a Part,
    /// The view of `part`, and its mirror image if some moves of the king are stored only so.
    pub(super) views: ArrayVec<View<'a, S>, 2>,
    /// The place of each group of a row that is not yet turned.
    pub(super) places: Vec<Digit>,
    /// For each square and place: all lanes if a low piece is on the square, and otherwise none.
    pub(super) covering: Vec<Vec<S>>,
    /// For each square: the places that have a low piece there.
    pub(super) places_covering: Vec<Vec<Digit>>,
    /// The places that have a low piece in hand.
    pub(super) places_with_hand: Vec<Digit>,
    /// For each place: the moves and drops of its low pieces.
    pub(super) low_moves: Vec<Vec<LowMove<S>>>,
    pub(super) gates: Vec<Gate>,
}

impl<'a, S: Lanes> Plan<'a, S> {
    /// The plan for the moves from `unturned`.
    pub(super) fn new(index: &'a Index<S>, steps: &Steps<S>, unturned: &Part) -> Self {
        let shape = index.rules.shape;
        let numbering = &index.numbering;
        let low = index.low();
        let turned = unturned.kings.exchanged().map(|king| shape.turned(king));
        let is_mirrored = numbering.pair(turned) == KingPair::Mirrored;
        let kings = if is_mirrored { turned.map(|king| shape.mirrored(king)) } else { turned };
        let part = numbering.part(kings);
        let layouts = numbering.low_layouts(part);

        // For each place of `part`: the low layout before the board was turned.
        let mut unturned_layouts = vec![0; layouts.len()];
        let mut places = Vec::new();
        for &layout in numbering.low_layouts(unturned) {
            let place = part.low_offset(view_layout(low, layout, is_mirrored, |_, _| {}));
            unturned_layouts[place as usize] = layout;
            places.push(place as Digit);
        }

        let mut plan = Self {
            part,
            views: View::both(index, kings, is_mirrored, &unturned_layouts),
            places,
            covering: Vec::new(),
            places_covering: Vec::new(),
            places_with_hand: places_with_hand(index, part),
            low_moves: Vec::new(),
            gates: Vec::new(),
        };
        for square in 0..shape.area() {
            plan.add_square(index, square);
        }
        for &layout in layouts {
            plan.add_low_moves(index, steps, layout);
        }
        plan
    }

    fn add_square(&mut self, index: &Index<S>, square: Square) {
        let mut covering = Vec::new();
        let mut places = Vec::new();
        for (place, &layout) in (0..).zip(index.numbering.low_layouts(self.part)) {
            if index.low().occupied[layout as usize] & bit(square) == 0 {
                covering.push(S::EMPTY);
            } else {
                covering.push(!S::EMPTY);
                places.push(place);
            }
        }
        self.covering.push(covering);
        self.places_covering.push(places);
    }

    fn add_low_moves(&mut self, index: &Index<S>, steps: &Steps<S>, layout: u32) {
        let mut moves = Vec::new();
        for step in steps.of(index.low(), layout) {
            if (step.path | bit(step.to)) & self.part.king_squares() != 0 {
                continue;
            }
            let gate = self.number_of(match step.meets {
                Meets::Nothing => Gate { empty: step.path | bit(step.to), occupied: 0 },
                Meets::Victim => Gate { empty: step.path, occupied: bit(step.to) },
                Meets::Either => Gate { empty: step.path, occupied: 0 },
            });
            let after = self.part.low_offset(step.layout) as Digit;
            moves.extend(steps.terms(step).iter().map(|&term| LowMove { term, after, gate }));
        }
        // The branch on the shift is easier to predict with those that have none first.
        moves.sort_by_key(|low_move| low_move.term.as_mask().is_none());
        moves.shrink_to_fit();
        self.low_moves.push(moves);
    }

    /// The number of `gate`, which is added if it is new.
    fn number_of(&mut self, gate: Gate) -> u16 {
        let known = self.gates.iter().position(|&other| other == gate);
        let number = known.unwrap_or_else(|| {
            self.gates.push(gate);
            self.gates.len() - 1
        });
        number as u16
    }

    /// About its memory.
    pub(super) fn bytes(&self) -> u64 {
        let views: usize = self.views.iter().map(View::bytes).sum();
        let lists =
            bytes_of(&self.covering) + bytes_of(&self.places_covering) + bytes_of(&self.low_moves);
        (views + lists) as u64
    }
}

fn bytes_of<T>(lists: &[Vec<T>]) -> usize {
    lists.iter().map(|list| size_of_val(list) + list.capacity() * size_of::<T>()).sum()
}
