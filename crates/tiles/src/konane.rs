//! A board of Konane for any value, on the plan of the construction for Turning Tiles.
//!
//! A multiple jump along a line of enemy stones plays the part of a slide. Whoever stops early is
//! captured backwards, which ends the play there. *Batteries* release free moves along the way, so
//! that this ending is bad for the one who stopped. The *balance* is the free moves released so far
//! for Left, less those for Right, and t is the birthday of the whole value.
//!
//! For each of Left's options, the main line is:
//!
//! 1. Left jumps east along the *arm* to that option's column. The balance is now -t, and she
//!    threatens to take the *first catcher*.
//! 2. That catcher takes her stone and runs north up the *riser*. The balance is +t, and it
//!    threatens to take the *second catcher*.
//! 3. That one takes it, and crosses the *bridge* into the *core* of the option, which is built to
//!    be worth the option plus t. The balance is -t again.
//!
//! This argument is only a sketch. `docs/universal.md` says which boards have been evaluated.

use hissho_job::{Job, Stop};
use hissho_partizan::Board;
use hissho_text::MOST_CELLS;
use hissho_values::Player::{self, Left, Right};
use hissho_values::{Calculator, Value, with_stack};

use crate::construction::Size;
use crate::letters::Letters;

const TOO_LARGE: Stop =
    Stop::Limit("the board would have over 4,194,304 cells, which is the limit");

/// `[x, y]`, where y grows northwards.
type Point = [i64; 2];

const NORTH: Point = [0, 1];
const WEST: Point = [-1, 0];

#[derive(Default)]
struct Stones(Vec<(Point, Player)>);

impl Stones {
    fn put(&mut self, point: Point, owner: Player) {
        self.0.push((point, owner));
    }

    /// The least and the greatest of one coordinate, with the origin counted in.
    fn extent(&self, axis: usize) -> [i64; 2] {
        let along = self.0.iter().map(|(point, _)| point[axis]);
        [along.clone().fold(0, i64::min), along.fold(0, i64::max)]
    }

    /// The rows and columns of the board, which has an empty margin all round.
    fn size(&self) -> Result<[usize; 2], Stop> {
        let [rows, columns] = [1, 0].map(|axis| {
            let [least, greatest] = self.extent(axis);
            (greatest - least + 3) as usize
        });
        if rows.saturating_mul(columns) > MOST_CELLS { Err(TOO_LARGE) } else { Ok([rows, columns]) }
    }

    /// Stones that cannot move until the `anchor` goes, and then give `owner` so many free moves.
    fn battery(&mut self, anchor: (Point, Player), way: Point, owner: Player, moves: i64) {
        let ([x, y], anchor_owner) = anchor;
        let at = |distance: i64| [x + distance * way[0], y + distance * way[1]];
        if moves == 0 {
            return;
        }
        for pair in 0..moves {
            self.put(at(2 * pair + 1), !owner);
            self.put(at(2 * pair + 2), owner);
        }
        self.put(at(2 * moves + 1), owner);
        if anchor_owner == owner {
            self.put(at(-1), owner);
        }
    }

    /// Batteries on the arm that lower the balance by so much. Right needs two, as a backward
    /// capture lands on the square just cleared and locks its battery again.
    fn brake(&mut self, x: i64, moves: i64) {
        for (offset, owner) in [(0, Right), (2, Right), (6, Left)] {
            self.battery(([x + offset, 0], Right), NORTH, owner, moves);
        }
    }
}

struct Builder<'b, 's> {
    birthday: i64,
    calculator: &'b mut Calculator<'s>,
    job: &'b Job,
}

impl Builder<'_, '_> {
    /// Stones that are worth `value - balance` once a Left stone stands on the origin.
    fn core(&mut self, value: Value, balance: i64) -> Result<Stones, Stop> {
        self.job.check()?;
        let store = self.calculator.store();
        let mut stones = Stones::default();
        stones.put([1, 0], Right);
        if let Some(integer) = store.to_integer(value) {
            stones.put([-1, 0], Left);
            stones.battery(([1, 0], Right), NORTH, Left, integer - balance - 1);
            return Ok(stones);
        }
        stones.0.extend(self.wing(value, balance)?.0);
        let negative = self.calculator.negate(value)?;
        for ([x, y], owner) in self.wing(negative, -balance)?.0 {
            stones.put([1 - x, y], !owner);
        }
        Ok(stones)
    }

    /// Left's arm, with a column and a core for each of her options.
    fn wing(&mut self, value: Value, balance: i64) -> Result<Stones, Stop> {
        let t = self.birthday;
        let mut options = self.calculator.store().options_of(value, Left)?;
        self.calculator.sort_for_printing(&mut options)?;
        let mut stones = Stones::default();
        let mut columns = Vec::new();
        let mut edge = 9;
        for option in options {
            let mut core = with_stack(|| self.core(option, -t))?;
            for (point, _) in &mut core.0 {
                *point = [point[1], -point[0]];
            }
            let [_, east] = core.extent(0);
            let [south, _] = core.extent(1);
            let column = (edge + 4 * t + 6) & !1;
            let height = (4 * t + 5 - south) | 1;
            edge = (column + 9).max(column + 5 + east);
            for ([x, y], owner) in core.0 {
                stones.put([x + column + 5, y + height], owner);
            }
            self.connect(&mut stones, column, height);
            stones.size()?;
            columns.push(column);
        }
        let last = columns.pop().expect("only an integer lacks options");
        for x in (3..last).step_by(2) {
            stones.put([x, 0], Right);
        }
        stones.brake(3, balance + t);
        // These punish Right for capturing backwards on a column that Left has stopped at.
        for column in columns {
            stones.battery(([column + 1, 0], Right), NORTH, Left, 2 * t);
            stones.brake(column + 3, 2 * t);
        }
        Ok(stones)
    }

    /// The riser, the bridge and the two catchers of one option.
    fn connect(&self, stones: &mut Stones, column: i64, height: i64) {
        let t = self.birthday;
        for y in (2..height).step_by(2) {
            stones.put([column, y], Left);
        }
        stones.put([column + 2, height], Right);
        stones.put([column + 4, height], Right);
        stones.put([column, -1], Right);
        stones.battery(([column, -1], Right), WEST, Left, 2 * t);
        // Two plugs keep that battery's end and the arm from jumping each other.
        stones.put([column - 4 * t - 1, 1], Right);
        stones.put([column - 4 * t - 1, -2], Left);
        stones.put([column - 1, height], Left);
        stones.battery(([column - 1, height], Left), NORTH, Right, 2 * t);
    }
}

/// A board of Konane that is built to have this value, with its stones as its `tiles`.
pub fn konane_board(
    value: Value,
    calculator: &mut Calculator<'_>,
    job: &Job,
) -> Result<(Board, Size), Stop> {
    // A stone in a few lists, or a cell in a few forms.
    const BYTES_IN_STONE: u64 = 96;
    const BYTES_IN_CELL: u64 = 32;
    let store = calculator.store();
    let integer = store.to_integer(value);
    // An integer takes two rows for each move. Any other board is over 4t high and 8t wide.
    let latest = if integer.is_some() { MOST_CELLS / 10 } else { (MOST_CELLS / 32).isqrt() };
    let birthday = calculator.birthday(value)?;
    if birthday > latest as i128 {
        return Err(TOO_LARGE);
    }
    let memory = job.reserve(BYTES_IN_STONE * birthday as u64)?;
    let is_negated = integer.is_some_and(|integer| integer < 0);
    let mut stones = Stones::default();
    if value != Value::ZERO {
        let built = if is_negated { calculator.negate(value)? } else { value };
        stones = Builder { birthday: birthday as i64, calculator, job }.core(built, 0)?;
        stones.put([0, 0], Left);
    }
    let [rows, columns] = stones.size()?;
    memory.grow(BYTES_IN_CELL * (rows * columns) as u64)?;
    let [west, _] = stones.extent(0);
    let [_, north] = stones.extent(1);
    let mut letters = Letters::black([rows, columns]);
    for &([x, y], owner) in &stones.0 {
        let letter = if (owner == Left) != is_negated { b'x' } else { b'o' };
        letters[[(north - y + 1) as usize, (x - west + 1) as usize]] = letter;
    }
    debug_assert_eq!(letters.tiles().count(), stones.0.len(), "two stones share a square");
    let size = Size { tiles: stones.0.len() as u64, rows: rows as u64, columns: columns as u64 };
    Ok((letters.board("konane"), size))
}
