//! The values of large and sparse boards of Konane, from a list of every jump that can ever be made.
//!
//! On such a board, which squares a stone *might* reach says little: two stones seem to leapfrog
//! across all of it. So each jump is listed together with its causes, as a Petri net is unfolded.
//!
//! A *fact* says what one square holds, and which jump put it there, if any. A jump uses up three
//! facts and makes three:
//!
//! ```text
//! x o .    becomes    . . x
//! ```
//!
//! Three facts can hold at once just if the jumps that lead to them, taken together, use up no fact
//! twice and none of the three. So the list is exact, and a position is known by the set of jumps
//! that can still be made. Those that share no fact, even by way of others, are independent parts.

use hashbrown::HashMap;
use hissho_job::{Job, Reservation, Stop};
use hissho_values::{Player, Store, Value};
use smallvec::SmallVec;

use crate::board::Board;
use crate::cells::Cell;
use crate::evaluator::{Evaluator, Rules, Sign, Visit};
use crate::table::Key;

/// What a square holds is a player's index, or this.
const EMPTY: u8 = 2;
/// On a crowded board one jump has many histories, and bit planes are the better way.
const MOST_JUMPS_FOR_A_STONE: usize = 24;
const STEPS: [[isize; 2]; 4] = [[0, 1], [1, 0], [0, -1], [-1, 0]];

/// First one for each square of the board, and then three for each jump.
type Fact = u32;
/// A jump's causes all have lower numbers.
type JumpId = u32;

struct Jump {
    player: Player,
    /// An index into [`STEPS`].
    direction: usize,
    /// The squares that it leaves, passes and lands on.
    squares: [Cell; 3],
    /// The fact that it uses up on each.
    uses: [Fact; 3],
}

/// Every jump that can follow from one board.
struct Unfolding {
    squares: u32,
    jumps: Vec<Jump>,
    memory: Reservation,
}

/// The value of a board, unless it has too many jumps to list.
pub(super) fn value(board: &Board, store: &Store, job: &Job) -> Result<Option<Value>, Stop> {
    let Some(unfolding) = Lister::new(board, job)?.list()? else { return Ok(None) };
    let all = Remaining((0..unfolding.jumps.len() as JumpId).collect());
    Ok(Some(Evaluator::new(unfolding, job).values(&[all], store, job)?[0]))
}

impl Unfolding {
    /// The jump that makes a fact, unless it holds from the start.
    #[inline]
    fn maker(&self, fact: Fact) -> Option<JumpId> {
        fact.checked_sub(self.squares).map(|made| made / 3)
    }

    fn causes(&self, jump: JumpId) -> impl Iterator<Item = JumpId> {
        self.jumps[jump as usize].uses.into_iter().filter_map(|fact| self.maker(fact))
    }

    fn is_ready(&self, jump: JumpId, remaining: &Remaining) -> bool {
        self.causes(jump).all(|cause| remaining.0.binary_search(&cause).is_err())
    }

    /// What remains once `made` is made: no jump that needs one of its facts, or follows from such.
    fn after(&self, made: JumpId, remaining: &Remaining) -> Remaining {
        let used = self.jumps[made as usize].uses;
        let mut kept = Vec::with_capacity(remaining.0.len());
        let mut lost = Vec::new();
        for &jump in remaining.0.iter().filter(|&&jump| jump != made) {
            let is_lost = self.jumps[jump as usize].uses.iter().any(|fact| used.contains(fact))
                || self.causes(jump).any(|cause| lost.binary_search(&cause).is_ok());
            if is_lost { lost.push(jump) } else { kept.push(jump) }
        }
        Remaining(kept)
    }

    /// The jump by which the stone that has just made `last` can go straight on.
    fn sequel(&self, last: JumpId, remaining: &Remaining) -> Option<JumpId> {
        let landed = self.squares + 3 * last + 2;
        remaining.0.iter().copied().find(|&next| {
            let Jump { direction, uses, .. } = self.jumps[next as usize];
            uses[0] == landed
                && direction == self.jumps[last as usize].direction
                && self.is_ready(next, remaining)
        })
    }
}

/// The jumps that can still be made, in rising order.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Remaining(Vec<JumpId>);

impl Key for Remaining {
    fn heap_bytes(&self) -> usize {
        self.0.capacity() * size_of::<JumpId>() + 16
    }
}

impl Rules for Unfolding {
    type Position = Remaining;

    fn moves(
        &self,
        remaining: &Remaining,
        player: Player,
        mut visit: impl FnMut(Remaining) -> Visit,
    ) -> Visit {
        for &first in &remaining.0 {
            if self.jumps[first as usize].player != player || !self.is_ready(first, remaining) {
                continue;
            }
            let mut last = first;
            let mut next = self.after(first, remaining);
            while let Some(sequel) = self.sequel(last, &next) {
                let further = self.after(sequel, &next);
                visit(std::mem::replace(&mut next, further))?;
                last = sequel;
            }
            visit(next)?;
        }
        Ok(())
    }

    fn parts(
        &self,
        Remaining(jumps): Remaining,
        mut visit: impl FnMut(Remaining, Sign) -> Visit,
    ) -> Result<i64, Stop> {
        let mut groups = Groups((0..jumps.len()).collect());
        let mut first_users = HashMap::with_capacity(2 * jumps.len());
        for (place, &jump) in jumps.iter().enumerate() {
            for fact in self.jumps[jump as usize].uses {
                groups.join(place, *first_users.entry(fact).or_insert(place));
            }
            for cause in self.causes(jump).filter_map(|cause| jumps.binary_search(&cause).ok()) {
                groups.join(place, cause);
            }
        }
        let mut parts = vec![Vec::new(); jumps.len()];
        for (place, &jump) in jumps.iter().enumerate() {
            parts[groups.root(place)].push(jump);
        }
        for part in parts.into_iter().filter(|part| !part.is_empty()) {
            visit(Remaining(part), Sign::Plus)?;
        }
        Ok(0)
    }
}

/// Disjoint sets, as each member's parent.
struct Groups(Vec<usize>);

impl Groups {
    fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    fn join(&mut self, one: usize, other: usize) {
        let one = self.root(one);
        let other = self.root(other);
        self.0[one.max(other)] = one.min(other);
    }
}

/// Makes an [`Unfolding`]. Each fact in turn is tried with all earlier ones, so no jump is listed twice.
struct Lister<'a> {
    board: &'a Board,
    unfolding: Unfolding,
    /// The facts so far that jumps have made, by their square and what it holds.
    made: HashMap<(Cell, u8), SmallVec<[Fact; 4]>>,
    /// The latest test that has met each fact, and each jump.
    fact_stamps: Vec<u64>,
    jump_stamps: Vec<u64>,
    tests: u64,
    job: &'a Job,
}

impl<'a> Lister<'a> {
    fn new(board: &'a Board, job: &'a Job) -> Result<Self, Stop> {
        let squares = board.indices().len();
        let memory = job.reserve((squares * 2 * size_of::<u64>()) as u64)?;
        Ok(Self {
            board,
            unfolding: Unfolding { squares: squares as u32, jumps: Vec::new(), memory },
            made: HashMap::new(),
            fact_stamps: vec![0; squares],
            jump_stamps: Vec::new(),
            tests: 0,
            job,
        })
    }

    fn list(mut self) -> Result<Option<Unfolding>, Stop> {
        let start = self.board.indices();
        let stones = start.iter().filter(|&&content| content != EMPTY).count();
        // A jump that has no cause is found from its stone.
        for (square, &content) in start.iter().enumerate().filter(|(_, content)| **content != EMPTY)
        {
            self.list_jumps_with(square as Fact, square, Player::BOTH[usize::from(content)], 0)?;
        }
        let mut next = 0;
        while let Some(&Jump { player, squares, .. }) = self.unfolding.jumps.get(next) {
            if self.unfolding.jumps.len() > MOST_JUMPS_FOR_A_STONE * stones {
                return Ok(None);
            }
            for (role, square) in squares.into_iter().enumerate() {
                let fact = self.unfolding.squares + (3 * next + role) as Fact;
                let (content, uses) = match role {
                    2 => (player as u8, [(player, 0), (!player, 1)]),
                    _ => (EMPTY, [(Player::Left, 2), (Player::Right, 2)]),
                };
                for (jumper, place) in uses {
                    self.list_jumps_with(fact, square, jumper, place)?;
                }
                self.made.entry((square, content)).or_default().push(fact);
            }
            next += 1;
        }
        Ok(Some(self.unfolding))
    }

    /// Lists the jumps of `player` that have `fact`, about `square`, at this place among their three.
    fn list_jumps_with(&mut self, fact: Fact, square: Cell, player: Player, place: usize) -> Visit {
        const BYTES_IN_JUMP: u64 = 512;
        let contents = [player as u8, !player as u8, EMPTY];
        let [second, third] = [(place + 1) % 3, (place + 2) % 3];
        for direction in 0..STEPS.len() {
            let Some(squares) = self.line(square, direction, place) else { continue };
            let thirds = self.facts(squares[third], contents[third]);
            if thirds.is_empty() {
                continue;
            }
            for second_fact in self.facts(squares[second], contents[second]) {
                if !self.can_hold_at_once(&[fact, second_fact])? {
                    continue;
                }
                for &third_fact in &thirds {
                    let mut uses = [fact; 3];
                    uses[second] = second_fact;
                    uses[third] = third_fact;
                    if self.can_hold_at_once(&uses)? {
                        self.unfolding.memory.grow(BYTES_IN_JUMP)?;
                        self.unfolding.jumps.push(Jump { player, direction, squares, uses });
                        self.fact_stamps.extend([0; 3]);
                        self.jump_stamps.push(0);
                    }
                }
            }
        }
        Ok(())
    }

    /// Three squares in this direction, with `square` at this place among them.
    fn line(&self, square: Cell, direction: usize, place: usize) -> Option<[Cell; 3]> {
        let width = self.board.width();
        let [down, across] = STEPS[direction];
        let at = |index: isize| {
            let row = (square / width).checked_add_signed(down * (index - place as isize))?;
            let column = (square % width).checked_add_signed(across * (index - place as isize))?;
            (row < self.board.height() && column < width).then_some(row * width + column)
        };
        Some([at(0)?, at(1)?, at(2)?])
    }

    /// The facts so far that say that a square has this content.
    fn facts(&self, square: Cell, content: u8) -> SmallVec<[Fact; 4]> {
        let mut facts = self.made.get(&(square, content)).cloned().unwrap_or_default();
        if self.board.indices()[square] == content {
            facts.push(square as Fact);
        }
        facts
    }

    /// Goes back through all that leads to `facts`, and fails on meeting any fact twice.
    fn can_hold_at_once(&mut self, facts: &[Fact]) -> Result<bool, Stop> {
        self.tests += 1;
        if self.tests.is_multiple_of(256) {
            self.job.check()?;
        }
        let mut pending = SmallVec::<[Fact; 64]>::from_slice(facts);
        while let Some(fact) = pending.pop() {
            if std::mem::replace(&mut self.fact_stamps[fact as usize], self.tests) == self.tests {
                return Ok(false);
            }
            if let Some(maker) = self.unfolding.maker(fact)
                && std::mem::replace(&mut self.jump_stamps[maker as usize], self.tests)
                    != self.tests
            {
                pending.extend(self.unfolding.jumps[maker as usize].uses);
            }
        }
        Ok(true)
    }
}
