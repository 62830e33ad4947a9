//! Comparing probes with the rules, and with the values that the fast check reads.
//!
//! A probe costs many times as much as the test of a value, so only a small table has all of them made.

use rand_core::RngCore;
use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::scale::Scale;
use super::source::{Source, unstated_code};
use crate::refusal::Refusal;
use crate::shogi::kings::Kings;
use crate::shogi::listing::{each_completion, random_completion};
use crate::shogi::moves::Moves;
use crate::shogi::piece::KING;
use crate::shogi::position::Position;
use crate::shogi::probes::check_probe;
use crate::shogi::table::{Listed, Slice, Table};
use crate::shogi::tally::Tally;
use crate::shogi::value::Value;

/// A table with no more positions than this has every probe compared.
const SMALL_TABLE: u64 = 100_000;
/// A larger one has a draw for about this many positions.
const POSITIONS_FOR_EACH_DRAW: u64 = 1_000;

/// Compares probes of positions that have these kings, in a table of so many `positions` in all.
pub(super) fn check_probes(
    kings: Kings,
    positions: u64,
    slice: &dyn Slice,
    source: &Source<'_>,
) -> Result<Tally, Refusal> {
    let Source { rules, job, .. } = *source;
    let table = ByAddress { slice, scale: &source.scale, kinds: rules.kinds.len() as u8 };
    let check = |position: &Position| -> Result<(), Refusal> {
        check_probe(position, &Moves::of(position, rules), rules, &table)?;
        Ok(job.check()?)
    };

    let mut tally = Tally { is_sampled: positions > SMALL_TABLE, ..Tally::default() };
    if !tally.is_sampled {
        each_completion(&kings.position(), rules, &mut |position| {
            tally.probes += 1;
            check(position)
        })?;
    } else if rules.capture_wins || !kings.touch(rules) {
        let for_each_pair = positions / POSITIONS_FOR_EACH_DRAW / rules.squares.pow(2) as u64;
        let draws = (0..for_each_pair.clamp(64, 16_384)).into_par_iter().map(|number| {
            let mut random = Pcg64::new(number.into(), kings.squares().into());
            let random_below = |count: usize| (random.next_u64() % count as u64) as usize;
            match random_completion(&kings.position(), rules, random_below) {
                Some(position) => check(&position).map(|()| 1),
                None => Ok(0),
            }
        });
        tally.probes = draws.sum::<Result<u64, Refusal>>()?;
    }
    Ok(tally)
}

/// A slice whose stored values are found as the fast check finds them.
struct ByAddress<'a> {
    slice: &'a dyn Slice,
    scale: &'a Scale,
    kinds: u8,
}

impl Table for ByAddress<'_> {
    fn stored_value(&self, pieces: &[Listed], movers_hand: &[u8]) -> Result<Value, Refusal> {
        let mut address = 0_u64;
        for kind in KING + 1..self.kinds {
            let term = self.slice.address(kind, pieces, movers_hand[usize::from(kind)]);
            address = address.wrapping_add(term);
        }
        let mut code = [0];
        self.slice.read(&[address], &mut code)?;
        self.scale.value_of_code(code[0]).ok_or_else(unstated_code)
    }

    fn probe(
        &self,
        pieces: &[Listed],
        movers_hand: &[u8],
        opponents_hand: &[u8],
        moves: &mut Moves,
    ) -> Result<Value, Refusal> {
        self.slice.probe(pieces, movers_hand, opponents_hand, moves)
    }
}
