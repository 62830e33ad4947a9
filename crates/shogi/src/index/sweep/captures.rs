//! The captures of low pieces by the king and the high pieces.
//!
//! After such a capture a low piece is in hand, which few places of a row have. So the later lanes of
//! just those places are collected for each square, whichever piece goes there. Each group then looks up
//! the squares of its own low pieces.

use hissho_retrograde::Lanes;

use super::Digit;
use crate::board::Square;
use crate::index::Index;
use crate::index::numbering::Part;
use crate::index::steps::{Pair, Steps};

/// The places of `part` that have a low piece in hand, in rising order.
pub(super) fn places_with_hand<S: Lanes>(index: &Index<S>, part: &Part) -> Vec<Digit> {
    let mut places = Vec::new();
    for (place, &layout) in (0..).zip(index.numbering.low_layouts(part)) {
        if !index.low().hand_of(layout).is_empty() {
            places.push(place);
        }
    }
    places
}

/// What one row's moves to each square would reach, if they took a low piece there.
pub(super) struct Captures<S> {
    /// For each square, a set for each of the places with a hand. One more set is always empty.
    sets: Vec<S>,
    places_with_hand: usize,
}

impl<S: Lanes> Captures<S> {
    pub(super) fn new(squares: u8, places_with_hand: usize) -> Self {
        Self { sets: vec![S::EMPTY; usize::from(squares) * places_with_hand + 1], places_with_hand }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.sets.fill(S::EMPTY);
    }

    /// A set for each of the places with a hand.
    #[inline(always)]
    pub(super) fn on(&mut self, square: Square) -> &mut [S] {
        &mut self.sets[usize::from(square) * self.places_with_hand..][..self.places_with_hand]
    }

    /// Adds to the set of each of `places` the lanes in which a capture of a low piece reaches a target.
    pub(super) fn add_to(
        &self,
        sets: &mut [S],
        places: &[Digit],
        victims: &Victims,
        steps: &Steps<S>,
    ) {
        for (number, lookups) in (0..).zip(&victims.0) {
            if let &[term] = steps.capture(number) {
                add_looked_up(sets, places, lookups, &self.sets, move |set| term.before(set));
                continue;
            }
            for pair in Pair::all(steps.capture(number)) {
                add_looked_up(sets, places, lookups, &self.sets, move |set| pair.before(set));
            }
        }
    }
}

#[inline(never)]
fn add_looked_up<S: Lanes>(
    sets: &mut [S],
    places: &[Digit],
    lookups: &[u32],
    captured: &[S],
    before: impl Fn(S) -> S,
) {
    for (set, &place) in sets.iter_mut().zip(places) {
        *set = *set | before(captured[lookups[usize::from(place)] as usize]);
    }
}

/// For each low piece and place: which set of the [`Captures`] its capture leads to.
pub(super) struct Victims(Vec<Vec<u32>>);

impl Victims {
    /// `layouts` has the low layout of each place.
    pub(super) fn new<S: Lanes>(index: &Index<S>, layouts: &[u32]) -> Self {
        let low = index.low();
        let with_hand = layouts.iter().copied().filter(|&layout| !low.hand_of(layout).is_empty());
        let ranks: hashbrown::HashMap<u32, u32> = with_hand.zip(0..).collect();
        let on_square = |square: Square| u32::from(square) * ranks.len() as u32;
        let always_empty = on_square(index.rules.shape.area());

        let pieces = low.hand_of(low.all_in_hand()).len();
        let mut lookups = vec![vec![always_empty; layouts.len()]; pieces];
        for (place, &layout) in layouts.iter().enumerate() {
            for victim in low.standing(layout) {
                lookups[usize::from(victim.number)][place] =
                    on_square(victim.square) + ranks[&victim.layout_when_taken(layout)];
            }
        }
        Self(lookups)
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.iter().map(|lookups| size_of_val(&lookups[..])).sum()
    }
}
