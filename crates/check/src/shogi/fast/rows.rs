//! Listing the positions of one pair of kings in which the opponent is not in check.
//!
//! Such a position is a layout for each kind, with no two pieces on a square. A *threat* is a path by
//! which a piece of the mover's would reach the opponent's king, so every threat must be blocked.

use hissho_job::{Job, Reservation};
use rayon::prelude::*;

use super::layouts::Layouts;
use crate::refusal::Refusal;
use crate::shogi::kings::Kings;
use crate::shogi::piece::{Bitboard, MAX_KINDS, Player};
use crate::shogi::rules::Rules;
use crate::shogi::table::{Slice, listed};

/// The rows in one task for a thread. The job's limits are checked between tasks.
pub(super) const ROWS_IN_TASK: usize = 32;

/// Some of a position's pieces.
#[derive(Default)]
struct Pieces {
    occupied: Bitboard,
    threats: Vec<Bitboard>,
    /// Their share of the position's address in the table.
    address: u64,
}

/// The kings and a layout for each high kind. Its positions differ only in the low kind.
#[derive(Clone, Copy)]
pub(super) struct Row {
    /// The layout of each high kind.
    pub(super) layouts: [u32; MAX_KINDS],
    /// The squares of the kings and the high pieces.
    pub(super) occupied: Bitboard,
}

/// The rows of one pair of kings.
pub(super) struct Rows {
    rows: Vec<(Row, Pieces)>,
    /// The layouts of the low kind that these kings allow.
    low: Vec<(u32, Pieces)>,
    /// Whether any of those has a threat. Only a piece that slides can.
    low_has_threats: bool,
    _memory: Reservation,
}

impl Rows {
    /// The `kings` must not touch. The first of the `kinds` is the low one.
    pub(super) fn new(
        kings: Kings,
        kinds: &[Layouts],
        rules: &Rules,
        slice: &dyn Slice,
        job: &Job,
    ) -> Result<Self, Refusal> {
        // A growing list may take twice the room of its items.
        const ROW_BYTES: u64 = 2 * size_of::<(Row, Pieces)>() as u64;
        let memory = job.empty_reservation();
        let only_kings = Row { layouts: [0; MAX_KINDS], occupied: kings.squares() };
        let mut rows =
            vec![(only_kings, Pieces { occupied: kings.squares(), ..Pieces::default() })];
        // The lowest kinds are added last, so that neighbouring rows are near each other in a table.
        for (digit, kind) in kinds[1..].iter().enumerate().rev() {
            let choices = choices(kings, kind, rules, slice);
            for (mut row, pieces) in std::mem::take(&mut rows) {
                job.check()?;
                for (layout, more) in &choices {
                    if pieces.occupied & more.occupied != 0 {
                        continue;
                    }
                    row.layouts[digit] = *layout;
                    row.occupied = pieces.occupied | more.occupied;
                    let threats = [&pieces.threats[..], &more.threats].concat();
                    let address = pieces.address.wrapping_add(more.address);
                    memory.grow(ROW_BYTES)?;
                    rows.push((row, Pieces { occupied: row.occupied, threats, address }));
                }
            }
        }
        let low = choices(kings, &kinds[0], rules, slice);
        let low_has_threats = low.iter().any(|(_, pieces)| !pieces.threats.is_empty());
        Ok(Self { rows, low, low_has_threats, _memory: memory })
    }

    /// Gives `work` each row, with the low layout and the address of each of its positions.
    pub(super) fn map<T: Send>(
        &self,
        job: &Job,
        work: impl Fn(&Row, &[u32], &[u64]) -> Result<T, Refusal> + Sync,
    ) -> Result<Vec<T>, Refusal> {
        let task = |rows: &[(Row, Pieces)]| -> Result<Vec<T>, Refusal> {
            job.check()?;
            let mut places = Vec::new();
            let mut layouts = Vec::new();
            let mut addresses = Vec::new();
            let mut results = Vec::with_capacity(rows.len());
            for (row, high) in rows {
                self.find_positions(high, &mut places);
                let lows = places.iter().map(|&place| &self.low[place]);
                layouts.clear();
                layouts.extend(lows.clone().map(|(layout, _)| layout));
                addresses.clear();
                addresses.extend(lows.map(|(_, low)| high.address.wrapping_add(low.address)));
                results.push(work(row, &layouts, &addresses)?);
            }
            Ok(results)
        };
        let tasks: Result<Vec<Vec<T>>, Refusal> =
            self.rows.par_chunks(ROWS_IN_TASK).map(task).collect();
        Ok(tasks?.into_iter().flatten().collect())
    }

    /// Fills `places` with those in `self.low` of the layouts that make a position with the `high` pieces.
    fn find_positions(&self, high: &Pieces, places: &mut Vec<usize>) {
        // Every place is written and only the right ones are counted, which needs no branch.
        places.resize(self.low.len(), 0);
        let mut count = 0;
        for (place, (_, low)) in self.low.iter().enumerate() {
            places[count] = place;
            count += usize::from(low.occupied & high.occupied == 0);
        }
        places.truncate(count);

        if self.low_has_threats || !high.threats.is_empty() {
            places.retain(|&place| {
                let (_, low) = &self.low[place];
                let occupied = high.occupied | low.occupied;
                high.threats.iter().chain(&low.threats).all(|path| path & occupied != 0)
            });
        }
    }
}

/// The layouts of one kind that keep off the kings' squares, and have no threat that nothing could block.
fn choices(kings: Kings, kind: &Layouts, rules: &Rules, slice: &dyn Slice) -> Vec<(u32, Pieces)> {
    let mut choices = Vec::new();
    let mut buffer = Default::default();
    for (layout, position) in (0..).zip(&kind.positions) {
        if position.occupied() & kings.squares() != 0 {
            continue;
        }
        let mut threats = Vec::new();
        for &piece in position.pieces() {
            if piece.owner == Player::Mover {
                threats.extend(rules.paths(piece, kings.opponents));
            }
        }
        if threats.contains(&0) {
            continue;
        }
        let held = position.movers_hand[usize::from(kind.kind)];
        let address = slice.address(kind.kind, listed(position, &mut buffer), held);
        choices.push((layout, Pieces { occupied: position.occupied(), threats, address }));
    }
    choices
}
