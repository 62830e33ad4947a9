//! The numbering of positions, and moves made on whole groups of them.
//!
//! Sente is always to move; a position with Gote to move is turned round. A *placement* says where
//! the kings and the other pieces are, but not who owns those. It is one group, and each ownership
//! is a lane: bit `n` of the lane is set when Sente owns piece `n`. Pieces are numbered kind by
//! kind, and within a kind by square, with those in hand last and Sente's first among them.
//!
//! A group's number is a king pair and one digit for each kind, its *layout*. So a move changes
//! one digit and a capture two. The price is groups in which two kinds overlap; they stay empty.
//!
//! Without drops a captured piece still goes to a hand, where it is of no use.
//!
//! | file | content |
//! | --- | --- |
//! | [`layouts`], [`placement`], [`numbering`] | from squares to digits, and from digits to groups |
//! | [`owners`] | the lanes of a group |
//! | [`legality`] | which lanes are positions |
//! | [`checks`] | which lanes are in check, for the rule on perpetual check |
//! | [`symmetry`], [`locate`] | one group turned or mirrored; one position's slot |
//! | [`row`], [`forward`], [`backward`] | the solver's moves and unmoves; the last two have worked examples |
//! | [`steps`], [`sweep`] | the moves as tables, and made for all groups at once |
//! | [`survey`], [`reaching`], [`reachable`] | statistics of a finished table |

mod backward;
mod checks;
mod forward;
mod layouts;
mod legality;
mod locate;
mod numbering;
mod owners;
mod placement;
mod reachable;
mod reaching;
mod row;
mod steps;
mod survey;
mod sweep;
mod symmetry;

use std::ops::Range;

use hissho_job::{Job, Reservation, Stop, with_simd};
use hissho_retrograde::{Game, Lanes, Sweep, working_memory};

use self::layouts::{Layouts, MAX_LAYOUTS, MAX_PIECES, Standing};
pub(crate) use self::numbering::Slot;
use self::numbering::{Kings, Numbering};
use self::owners::Owners;
use self::placement::Placement;
pub use self::reachable::Reachable;
pub use self::survey::Survey;
use self::sweep::Sweeper;
use crate::board::{Bitboard, KING, Square};
use crate::rules::Rules;

/// Runs `$body` with `$lanes` as the narrowest type that holds every ownership of the pieces.
macro_rules! with_lanes {
    ($rules:expr, $lanes:ident => $body:expr) => {
        match crate::index::piece_count($rules) {
            0..=4 => {
                type $lanes = u16;
                $body
            }
            // Unit tests compile the solver again, so only `hissho`'s tests solve with the wider words.
            #[cfg(test)]
            _ => unimplemented!("a unit test has over four pieces"),
            #[cfg(not(test))]
            5..=6 => {
                type $lanes = u64;
                $body
            }
            #[cfg(not(test))]
            7..=8 => {
                type $lanes = hissho_retrograde::Wide<4>;
                $body
            }
            #[cfg(not(test))]
            _ => {
                type $lanes = hissho_retrograde::Wide<16>;
                $body
            }
        }
    };
}
pub(crate) use with_lanes;

/// The pieces besides the kings.
pub(crate) fn piece_count(rules: &Rules) -> usize {
    rules.capturable_kinds().map(|kind| usize::from(rules.kind(kind).count)).sum()
}

/// A variant as the retrograde solver sees it. `S` is a set of one group's lanes.
pub(crate) struct Index<S> {
    rules: Rules,
    /// For each kind but the king.
    layouts: Vec<Layouts>,
    numbering: Numbering,
    owners: Owners<S>,
    _memory: Reservation,
}

impl<S: Lanes> Index<S> {
    /// The groups of a variant, counted without building anything. Saturates.
    pub(crate) fn groups_of(rules: &Rules) -> u64 {
        Numbering::count(rules, Kings::InPlay)
    }

    /// The least memory that solving takes on each of so many ranks. Saturates.
    pub(crate) fn memory_to_solve(rules: &Rules, ranks: u64) -> u64 {
        working_memory(Self::groups_of(rules) / ranks, S::COUNT)
            .saturating_add(Self::own_memory(rules))
    }

    /// About the memory of the index itself. Saturates.
    fn own_memory(rules: &Rules) -> u64 {
        rules
            .capturable_kinds()
            .map(|kind| Layouts::bytes(rules, kind))
            .fold(0, u64::saturating_add)
    }

    /// The fixed limit that rules out a table for this variant, if there is one.
    pub(crate) fn passed_limit(rules: &Rules) -> Option<&'static str> {
        let is_too_varied = |kind| Layouts::count_on(rules, kind, rules.shape.area()) > MAX_LAYOUTS;
        if piece_count(rules) > MAX_PIECES {
            Some("a table is limited to 10 pieces besides the kings")
        } else if rules.capturable_kinds().any(is_too_varied) {
            Some("one kind of piece has too many layouts to index")
        } else if Numbering::groups_in_part(rules) > u32::MAX.into() {
            Some("a table is limited to 2^32 placements for each position of the kings")
        } else {
            None
        }
    }

    pub(crate) fn new(rules: &Rules, job: &Job) -> Result<Self, Stop> {
        Self::with_kings(rules, Kings::InPlay, job)
    }

    fn with_kings(rules: &Rules, kings: Kings, job: &Job) -> Result<Self, Stop> {
        if let Some(limit) = Self::passed_limit(rules) {
            return Err(Stop::Limit(limit));
        }
        let _memory = job.reserve(Self::own_memory(rules))?;
        let mut layouts: Vec<Layouts> = Vec::new();
        for kind in rules.capturable_kinds() {
            layouts.push(Layouts::new(rules, kind, layouts.last(), job)?);
        }
        if layouts.is_empty() {
            layouts.push(Layouts::new(rules, KING, None, job)?);
        }
        let numbering = Numbering::new(rules, kings, &layouts);
        Ok(Self {
            rules: rules.clone(),
            layouts,
            numbering,
            owners: Owners::new(piece_count(rules) as u8),
            _memory,
        })
    }

    #[inline]
    fn occupied(&self, placement: &Placement) -> Bitboard {
        let mut occupied = placement.king_squares();
        for kind in &self.layouts {
            occupied |= kind.occupied[placement.layout(kind) as usize];
        }
        occupied
    }

    /// Whether pieces of two kinds are on one square, so that the placement has no positions.
    #[inline]
    fn overlaps(&self, placement: &Placement) -> bool {
        let mut occupied = 0;
        let mut shared = 0;
        for kind in &self.layouts {
            let squares = kind.occupied[placement.layout(kind) as usize];
            shared |= occupied & squares;
            occupied |= squares;
        }
        shared != 0
    }

    /// The piece on `square`, unless it is a king, as one to be captured.
    #[inline]
    fn piece_on(&self, placement: &Placement, square: Square) -> Option<Standing<'_>> {
        self.layouts.iter().find_map(|kind| kind.piece_on(placement.layout(kind), square))
    }

    /// The pieces on the board, besides the kings.
    #[inline]
    fn standing<'a>(&'a self, placement: &'a Placement) -> impl Iterator<Item = Standing<'a>> {
        self.layouts.iter().flat_map(|kind| kind.standing(placement.layout(kind)))
    }
}

impl<S: Lanes> Game for Index<S> {
    type Set = S;

    fn groups(&self) -> u64 {
        self.numbering.groups()
    }

    fn positions(&self, group: u64) -> S {
        self.legal_owners(&self.numbering.placement(group))
    }

    fn list_positions(&self, groups: Range<u64>) -> Vec<(u64, S)> {
        self.list_legal(groups)
    }

    fn count_all(&self, list: &[(u64, S)]) -> u64 {
        if !self.rules.drops {
            return list.iter().map(|&(group, set)| self.count(group, set)).sum();
        }
        let mut count = 0;
        let mut rest = list;
        while let Some(&(first, _)) = rest.first() {
            let end_of_part = (first + 1).next_multiple_of(self.numbering.groups_in_part);
            let (in_part, later) =
                rest.split_at(rest.partition_point(|&(group, _)| group < end_of_part));
            // Not every processor has an instruction that counts bits.
            let lanes: u64 = with_simd(
                #[inline(always)]
                || in_part.iter().map(|(_, set)| u64::from(set.count())).sum(),
            );
            count += lanes * self.numbering.images(first);
            rest = later;
        }
        count
    }

    fn count(&self, group: u64, set: S) -> u64 {
        u64::from(self.counted(group, set).count()) * self.numbering.images(group)
    }

    fn omits_wins(&self) -> bool {
        self.rules.win_by_capture
    }

    fn won_in_one(&self, group: u64, positions: S) -> S {
        positions & self.can_win_by_try(group)
    }

    fn keep_without_moves(&self, candidates: &mut Vec<(u64, S)>, open: impl Fn(u64) -> S) {
        self.keep_unable_to_move(candidates, open);
    }

    fn keep_without_escape(&self, candidates: &mut Vec<(u64, S)>, open: impl Fn(u64) -> S) {
        self.keep_trapped(candidates, forward::BannedDrops::Count, open);
    }

    fn predecessors(&self, decided: &[(u64, S)], plies: u32, visit: impl FnMut(u64, S)) {
        self.unmove(decided, plies == 0, visit);
    }

    fn sweep(&self, job: &Job) -> Result<Option<Box<dyn Sweep<S> + '_>>, Stop> {
        // A sweep rotates lanes, which is quick only within one machine word.
        if const { S::COUNT > u64::BITS } {
            return Ok(None);
        }
        let Some(sweeper) = Sweeper::new(self, job)? else { return Ok(None) };
        Ok(Some(Box::new(sweeper)))
    }
}

#[cfg(test)]
mod tests;
