//! The moves of the low pieces, for several rows at once.
//!
//! A *tile* is those rows written as columns, so that the sets of one place lie side by side:
//!
//! ```text
//!           row a   row b   row c
//! place 0   a[0]    b[0]    c[0]
//! place 1   a[1]    b[1]    c[1]
//! ```
//!
//! A move from place 0 to place 1 then ORs one line into another, whatever the high pieces are.
//!
//! A place in which a low piece overlaps a high one has no positions. The tile fills it with the
//! positions in which the high piece has been taken, so a capture is a move like any other.

use hissho_retrograde::Lanes;

use super::mix::{Line, line_length};
use super::plan::Plan;
use super::view::ViewRow;
use super::{Digit, Sweeper};
use crate::board::Bitboard;
use crate::index::steps::Pair;

/// What a low piece's move asks of the high pieces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Gate {
    pub(super) empty: Bitboard,
    pub(super) occupied: Bitboard,
}

pub(super) struct Tile<S> {
    /// The row that is becoming a column.
    row: Vec<S>,
    /// The targets, with the captures in the overlaps.
    later: Vec<S>,
    /// The lanes in which a low piece has a move to `later`.
    reached: Vec<S>,
    /// For each column: the squares of its kings and high pieces.
    occupied: Vec<Bitboard>,
    /// For each gate of the plan, a line with all lanes or none in each column.
    gates: Vec<S>,
}

impl<S: Lanes> Tile<S> {
    pub(super) const ROWS: usize = line_length::<S>();

    pub(super) fn new(row_length: usize) -> Self {
        Self {
            row: vec![S::EMPTY; row_length],
            later: vec![S::EMPTY; row_length * Self::ROWS],
            reached: vec![S::EMPTY; row_length * Self::ROWS],
            occupied: vec![0; Self::ROWS],
            gates: Vec::new(),
        }
    }

    /// Makes the `targets` of `row` one of the columns.
    #[inline(never)]
    pub(super) fn fill(
        &mut self,
        column: usize,
        sweeper: &Sweeper<'_, S>,
        plan: &Plan<'_, S>,
        row: &ViewRow,
        targets: &[S],
    ) {
        // The overlaps are filled while the row is still in one piece, which is kinder to the cache.
        let length = self.row.len();
        self.row.copy_from_slice(&targets[row.start as usize..][..length]);
        for kind in sweeper.index.high_kinds() {
            for victim in kind.standing(row.placement.layout(kind)) {
                let start = plan.part.with_taken(row.start, victim, &row.placement);
                let later = &targets[start as usize..][..length];
                let overlaps = &plan.places_covering[usize::from(victim.square)];
                if let &[term] = sweeper.steps.capture(victim.number) {
                    add_at(&mut self.row, overlaps, later, move |set| term.before(set));
                    continue;
                }
                for pair in Pair::all(sweeper.steps.capture(victim.number)) {
                    add_at(&mut self.row, overlaps, later, move |set| pair.before(set));
                }
            }
        }
        for (line, &set) in self.later.chunks_exact_mut(Self::ROWS).zip(&self.row) {
            line[column % Self::ROWS] = set;
        }
        self.occupied[column] = row.occupied;
    }

    #[inline(always)]
    pub(super) fn move_low_pieces(&mut self, plan: &Plan<'_, S>) {
        self.gates.clear();
        for gate in &plan.gates {
            self.gates.extend(self.occupied.iter().map(|&occupied| {
                let is_open = occupied & (gate.empty | gate.occupied) == gate.occupied;
                if is_open { !S::EMPTY } else { S::EMPTY }
            }));
        }
        for (line, moves) in self.reached.chunks_exact_mut(Self::ROWS).zip(&plan.low_moves) {
            let mut reached: Line<S> = [S::EMPTY; _];
            for low_move in moves {
                let later = &self.later[usize::from(low_move.after) * Self::ROWS..][..Self::ROWS];
                let gate = &self.gates[usize::from(low_move.gate) * Self::ROWS..][..Self::ROWS];
                let mut allowed: Line<S> = [S::EMPTY; _];
                for ((set, &after), &open) in allowed.iter_mut().zip(later).zip(gate) {
                    *set = after & open;
                }
                low_move.term.add_before(&mut reached[..Self::ROWS], &allowed[..Self::ROWS]);
            }
            line.copy_from_slice(&reached[..Self::ROWS]);
        }
    }

    /// Fills `sets` with the lanes in which a low piece has a move, at each of the `places` of one
    /// column, and those that `more` has there.
    #[inline(never)]
    pub(super) fn read(&self, column: usize, places: &[Digit], more: &[S], sets: &mut [S]) {
        let reached = &self.reached[column..];
        for (set, &place) in sets.iter_mut().zip(places) {
            *set = reached[usize::from(place) * Self::ROWS] | more[usize::from(place)];
        }
    }
}

/// Adds to `row`, at each of `places`, the lanes `before` those of `later`.
#[inline(never)]
fn add_at<S: Lanes>(row: &mut [S], places: &[Digit], later: &[S], before: impl Fn(S) -> S) {
    let later = &later[..row.len()];
    for place in places.iter().copied().map(usize::from) {
        row[place] = row[place] | before(later[place]);
    }
}
