//! Winning moves in a sum of heaps.

use hissho_job::{Job, Stop};

use crate::code::Code;
use crate::moves::visit_moves;
use crate::period::Period;
use crate::sequence::Sequence;

/// A large heap can have winning moves without end.
const MOST_MOVES: usize = 100;

/// A move in one heap of a sum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// The heap's size.
    pub heap: u64,
    /// The heaps that are left of it, smallest first.
    pub leaves: Vec<u64>,
}

/// The first hundred winning moves of a sum. Equal heaps have theirs listed once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WinningMoves {
    /// By heap as they were given, and then by the tokens taken.
    pub moves: Vec<Move>,
    /// There are more than these.
    pub has_more: bool,
}

/// The nim-value of a sum in normal play, and its winning moves. `sequence` knows every heap of it.
pub fn winning_moves(
    sequence: &Sequence,
    heaps: &[u64],
    job: &Job,
) -> Result<(u32, WinningMoves), Stop> {
    let value = sequence.value_of_sum(heaps);
    if value == 0 {
        return Ok((0, WinningMoves::default()));
    }
    let mut wins = |heap: u64, leaves: &[u64]| {
        Ok(value ^ sequence.value_of_sum(&[heap]) == sequence.value_of_sum(leaves))
    };
    Ok((value, collect(sequence.code(), heaps, sequence.period(), &mut wins, job)?))
}

/// Says whether the move wins that turns a heap into some others.
pub(crate) type Judge<'a> = &'a mut dyn FnMut(u64, &[u64]) -> Result<bool, Stop>;

/// Why no more moves are visited.
enum Halt {
    Enough,
    Stopped(Stop),
}

/// The moves that win. With a `period`, only the nim-values of what a move leaves decide that.
pub(crate) fn collect(
    code: &Code,
    heaps: &[u64],
    period: Option<Period>,
    wins: Judge<'_>,
    job: &Job,
) -> Result<WinningMoves, Stop> {
    let mut moves = Vec::new();
    let mut done = hashbrown::HashSet::new();
    let mut visited = 0_u64;
    for &heap in heaps {
        if !done.insert(heap) {
            continue;
        }
        let ended = visit_moves(code, heap, period, &mut |leaves| {
            visited += 1;
            if visited.is_multiple_of(1024) {
                job.check().map_err(Halt::Stopped)?;
            }
            if !wins(heap, leaves).map_err(Halt::Stopped)? {
                return Ok(false);
            }
            if moves.len() == MOST_MOVES {
                return Err(Halt::Enough);
            }
            moves.push(Move { heap, leaves: leaves.to_vec() });
            Ok(true)
        });
        match ended {
            Ok(()) => {}
            Err(Halt::Enough) => return Ok(WinningMoves { moves, has_more: true }),
            Err(Halt::Stopped(stop)) => return Err(stop),
        }
    }
    Ok(WinningMoves { moves, has_more: false })
}
