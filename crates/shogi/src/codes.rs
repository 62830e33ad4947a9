//! Tachihara's code for a position: the turn, a square for each king, and for each other piece a
//! square and an owner. A piece in hand has its own king's square. A piece that can promote has one
//! bit more, which is clear in hand.
//!
//! Identical pieces have fields of their own, so a position has several codes.

use hissho_job::{Job, Stop};
use hissho_retrograde::{Outcome, TableError};
use rayon::prelude::*;

use crate::board::{BySide, KING, Piece, Side, Square, bit, squares};
use crate::position::Position;
use crate::rules::Rules;
use crate::tablebase::{Lookup, Tablebase};

/// Codes of more bits would take days to list.
const MOST_BITS: u32 = 44;

/// What the codes of a variant stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Codes {
    /// The length of a code.
    pub bits: u32,
    /// Codes with no two pieces on a square.
    pub without_overlap: u64,
    /// The different legal positions, with Sente to move, that have a code.
    pub positions: u64,
    /// Codes of legal positions: won by Sente, won by Gote, and drawn.
    pub legal: [u64; 3],
    /// As `legal`, for the positions in which at most one piece gives check.
    pub without_multiple_checks: [u64; 3],
}

/// The value of one piece's field.
#[derive(Clone, Copy)]
struct Field {
    square: Square,
    side: Side,
    promoted: bool,
}

struct Walk<'a> {
    table: &'a Lookup<'a>,
    rules: &'a Rules,
    /// The kind of each piece but the kings.
    kinds: &'a [u8],
    /// Every value of a field.
    fields: &'a [Field],
    job: &'a Job,
    codes: Codes,
}

/// Identical pieces are listed in the order of their fields only, and stand for their other orders.
#[derive(Clone, Copy)]
struct Orders {
    /// How many codes give the pieces that are placed so far.
    count: u64,
    last_field: usize,
    /// The pieces so far of the last one's kind, and those of them that share its field.
    of_kind: u64,
    in_field: u64,
}

impl Orders {
    const ONE: Self = Self { count: 1, last_field: 0, of_kind: 0, in_field: 0 };

    fn with(self, field: usize) -> Self {
        let in_field = if field == self.last_field { self.in_field + 1 } else { 1 };
        let of_kind = self.of_kind + 1;
        Self { count: self.count * of_kind / in_field, last_field: field, of_kind, in_field }
    }
}

impl Walk<'_> {
    /// Gives each piece from number `placed` on every value of its field, and counts the results.
    fn place(&mut self, placed: usize, at: &Position, orders: Orders) -> Result<(), TableError> {
        let Some(&kind) = self.kinds.get(placed) else { return self.count(at, orders.count) };
        if placed + 2 < self.kinds.len() {
            self.job.check()?;
        }
        let is_twin = placed > 0 && self.kinds[placed - 1] == kind;
        let orders = if is_twin { orders } else { Orders { count: orders.count, ..Orders::ONE } };
        for number in orders.last_field..self.fields.len() {
            let Field { square, side, promoted } = self.fields[number];
            let mut next = *at;
            if at.king(side) == bit(square) && !promoted {
                next.give(side, kind);
            } else if at.at(square).is_none() && (!promoted || self.rules.kind(kind).promotes()) {
                next.put(square, Piece { side, kind, promoted });
            } else {
                continue;
            }
            self.place(placed + 1, &next, orders.with(number))?;
        }
        Ok(())
    }

    /// Counts a whole position, which has so many `codes`.
    fn count(&mut self, at: &Position, codes: u64) -> Result<(), TableError> {
        let rules = self.rules;
        let turn = at.turn();
        self.codes.without_overlap += codes;
        let is_misplaced = |(square, piece)| {
            rules.reach(piece).allowed & bit(square) == 0 || at.doubles_pawn(rules, square, piece)
        };
        if at.in_check(rules, !turn) || at.pieces(at.occupied()).any(is_misplaced) {
            return Ok(());
        }
        let result = match self.table.outcome(at)? {
            Outcome::Win(_) => turn as usize,
            Outcome::Loss(_) => !turn as usize,
            Outcome::Draw => 2,
        };
        let gives_check = |&(from, piece): &(Square, Piece)| {
            rules.reach(piece).attacks(from, at.occupied()) & at.king(turn) != 0
        };
        self.codes.positions += u64::from(turn == Side::Sente);
        self.codes.legal[result] += codes;
        if at.pieces(at.owned(!turn)).filter(gives_check).count() <= 1 {
            self.codes.without_multiple_checks[result] += codes;
        }
        Ok(())
    }
}

impl Codes {
    /// Whether the code was meant for such rules: those of shogi itself.
    pub fn suit(rules: &Rules) -> bool {
        rules.drops && !rules.win_by_capture && rules.goals == BySide::new(0, 0)
    }

    /// Decodes every code, for rules that [suit](Self::suit) it, and looks the position up.
    pub fn of(table: &Tablebase, job: &Job) -> Result<Self, TableError> {
        let rules = table.rules();
        let copies = |kind| std::iter::repeat_n(kind, rules.kind(kind).count.into());
        let kinds: Vec<u8> = rules.capturable_kinds().flat_map(copies).collect();
        let board: Vec<Square> = squares(rules.shape.all()).collect();
        let square_bits = board.len().next_power_of_two().ilog2();
        let piece_bits = |&kind: &u8| square_bits + rules.kind(kind).forms() as u32;
        let bits = 1 + 2 * square_bits + kinds.iter().map(piece_bits).sum::<u32>();
        if bits > MOST_BITS {
            return Err(Stop::Limit("codes of more than 44 bits are too many to list").into());
        }

        let mut fields = Vec::new();
        let mut starts = Vec::new();
        for &square in &board {
            for side in Side::BOTH {
                fields.extend([false, true].map(|promoted| Field { square, side, promoted }));
            }
            for &other in board.iter().filter(|&&other| other != square) {
                for turn in Side::BOTH {
                    let mut kings = Position::empty(turn);
                    kings.put(square, Piece { side: Side::Sente, kind: KING, promoted: false });
                    kings.put(other, Piece { side: Side::Gote, kind: KING, promoted: false });
                    starts.push(kings);
                }
            }
        }
        let table = &table.load(job)?;
        job.stage("decoding", Some(starts.len() as u64));
        let none = || Self { bits, ..Self::default() };
        let count_from = |kings: &Position| {
            let mut walk =
                Walk { table, rules, kinds: &kinds, fields: &fields, job, codes: none() };
            walk.place(0, kings, Orders::ONE)?;
            job.advance(1)?;
            Ok(walk.codes)
        };
        job.run(|| {
            starts.par_iter().map(count_from).try_reduce(none, |one, other| Ok(one.and(other)))
        })
    }

    fn and(self, other: Self) -> Self {
        let sum = |one: [u64; 3], other: [u64; 3]| [0, 1, 2].map(|place| one[place] + other[place]);
        Self {
            bits: self.bits,
            without_overlap: self.without_overlap + other.without_overlap,
            positions: self.positions + other.positions,
            legal: sum(self.legal, other.legal),
            without_multiple_checks: sum(
                self.without_multiple_checks,
                other.without_multiple_checks,
            ),
        }
    }
}
