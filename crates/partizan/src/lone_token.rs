//! Turning Tiles with one token on a large board, which is mostly black.
//!
//! Only the tiles are numbered, and a position keeps only those that are still connected to the
//! token. A long slide is a step and then a slide from there, so a position remembers its options
//! for each direction and needs only the four positions one step away.

use hashbrown::HashMap;
use hissho_job::{Job, Reservation, Stop};
use hissho_values::{Combiner, Form, Player, Side, Sides, Store, Value, with_stack};
use smallvec::SmallVec;

use crate::board::Board;
use crate::diagram::Look;
use crate::table::{Table, hash};
use crate::tables::Tables;

type Place = [usize; 2];

/// Clockwise from the east, so that the even ones are straight.
const AROUND: [[isize; 2]; 8] =
    [[0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1], [-1, 0], [-1, 1]];

#[derive(Clone, PartialEq, Eq, Hash)]
struct Position {
    token: u32,
    /// A bit for each tile. Words that would be 0 are left off both ends.
    first_word: u32,
    words: SmallVec<[u64; 7]>,
}

impl Position {
    #[inline]
    fn word(&self, tile: u32) -> usize {
        (tile / 64).wrapping_sub(self.first_word) as usize
    }

    #[inline]
    fn has(&self, tile: u32) -> bool {
        self.words.get(self.word(tile)).is_some_and(|word| word >> (tile % 64) & 1 == 1)
    }

    #[inline]
    fn toggle(&mut self, tile: u32) {
        let word = self.word(tile);
        self.words[word] ^= 1 << (tile % 64);
    }

    #[inline]
    fn trimmed(mut self) -> Self {
        let end = self.words.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
        self.words.truncate(end);
        match self.words.iter().position(|&word| word != 0) {
            Some(0) => self,
            Some(first) => Self {
                first_word: self.first_word + first as u32,
                words: SmallVec::from_slice(&self.words[first..]),
                ..self
            },
            None => Self { first_word: 0, ..self },
        }
    }

    fn heap_bytes(&self) -> usize {
        if self.words.spilled() { self.words.capacity() * size_of::<u64>() + 16 } else { 0 }
    }
}

/// Its value, and the options in each direction.
type Known = (Value, [Form; 4]);

/// The tiles of one board, and the positions met on them. Tile 0 stands for all that is black.
pub(crate) struct LoneToken {
    numbers: HashMap<Place, u32>,
    around: Vec<[u32; 8]>,
    looks: Vec<Look>,
    sides: Sides,
    table: Table<Position, Known>,
}

fn squares(board: &Board) -> impl Iterator<Item = (Place, Look)> {
    let rows = board.rows().enumerate();
    rows.flat_map(|(row, cells)| {
        cells.enumerate().map(move |(column, (_, look))| ([row, column], look))
    })
    .filter(|&(_, look)| look != Look::Filled)
}

fn around([row, column]: Place) -> [Place; 8] {
    AROUND.map(|[down, across]| [row.wrapping_add_signed(down), column.wrapping_add_signed(across)])
}

impl LoneToken {
    /// `None` unless every board has exactly one token.
    pub(crate) fn values(
        boards: &[&Board],
        tables: &mut Tables,
        store: &Store,
        job: &Job,
    ) -> Option<Result<Vec<Value>, Stop>> {
        let has_one_token =
            |board| squares(board).filter(|&(_, look)| look == Look::Token).count() == 1;
        let value = |board: &Board| {
            let tiles = tables
                .reused(|tiles: &Self| tiles.position(board).is_some(), || Self::new(board, job));
            tiles.value(&tiles.position(board).expect("the tiles are this board's"), store, job)
        };
        boards
            .iter()
            .copied()
            .all(has_one_token)
            .then(|| boards.iter().copied().map(value).collect())
    }

    /// Numbers go depth first from the token, so that what lies together is in a few words.
    fn new(board: &Board, job: &Job) -> Self {
        let mut pending: Vec<Place> = squares(board).map(|(place, _)| place).collect();
        pending.extend(
            squares(board).filter(|&(_, look)| look == Look::Token).map(|(place, _)| place),
        );
        let (mut unnumbered, mut order): (HashMap<_, _>, _) =
            (squares(board).collect(), Vec::new());
        while let Some(place) = pending.pop() {
            if let Some(look) = unnumbered.remove(&place) {
                order.push((place, look));
                pending.extend(around(place).into_iter().step_by(2));
            }
        }
        let numbers: HashMap<_, _> = order.iter().map(|&(place, _)| place).zip(1..).collect();
        let number = |place| numbers.get(&place).copied().unwrap_or(0);
        Self {
            around: [[0; 8]]
                .into_iter()
                .chain(order.iter().map(|&(place, _)| around(place).map(number)))
                .collect(),
            looks: [Look::Filled].into_iter().chain(order.iter().map(|&(_, look)| look)).collect(),
            numbers,
            sides: Sides::new(job),
            table: Table::new(job.free_memory() / 2, job),
        }
    }

    /// `None` if the board has a tile that is not among these.
    fn position(&self, board: &Board) -> Option<Position> {
        let mut position = Position {
            token: 0,
            first_word: 0,
            words: smallvec::smallvec![0; self.looks.len().div_ceil(64)],
        };
        for (place, look) in squares(board) {
            match *self.numbers.get(&place)? {
                tile if look == Look::Token => position.token = tile,
                tile if look == self.looks[tile as usize] => position.toggle(tile),
                _ => return None,
            }
        }
        Some(position.trimmed())
    }

    /// As in the general evaluator, every thread does all of the work in its own order.
    fn value(&self, position: &Position, store: &Store, job: &Job) -> Result<Value, Stop> {
        crate::evaluator::on_every_thread(job, |thread| {
            let mut walker = Walker {
                tiles: self,
                combiner: Combiner::new(&self.sides, store, job),
                job,
                shuffle: thread as u64,
                pending: Vec::new(),
                work_done: 0,
                evaluated: 0,
                stack_memory: job.empty_reservation(),
            };
            walker.known(position.clone(), 0).map(|(value, _)| value)
        })
    }
}

struct Walker<'a> {
    tiles: &'a LoneToken,
    combiner: Combiner<'a>,
    job: &'a Job,
    shuffle: u64,
    pending: Vec<u32>,
    /// Words handled, and positions, since the job's limits were last checked.
    work_done: usize,
    evaluated: u64,
    stack_memory: Reservation,
}

impl Walker<'_> {
    fn known(&mut self, position: Position, stack_bytes: usize) -> Result<Known, Stop> {
        const CHECK_EVERY: usize = 1 << 10;
        const BYTES_IN_LEVEL: usize = 1 << 10;
        let (tiles, hash) = (self.tiles, hash(&position));
        if let Some(known) = tiles.table.get(&position, hash) {
            return Ok(known);
        }
        let stack_bytes = stack_bytes + BYTES_IN_LEVEL + position.heap_bytes();
        (self.work_done, self.evaluated) =
            (self.work_done + 1 + position.words.len(), self.evaluated + 1);
        if self.work_done >= CHECK_EVERY {
            self.work_done = 0;
            self.stack_memory.resize(stack_bytes as u64)?;
            self.job.advance(std::mem::take(&mut self.evaluated))?;
        }
        let around = &tiles.around[position.token as usize];
        let present =
            (0..8).fold(0_u8, |set, way| set | u8::from(position.has(around[way])) << way);
        let straight = present & 0b0101_0101;
        let joined_to_next = straight & present.rotate_right(1) & present.rotate_right(2);
        let apart = (0..8)
            .filter(|way| (straight & !joined_to_next) >> way & 1 == 1)
            .map(|way| around[way]);
        let islands = self.islands(&position, apart.collect());
        self.shuffle = self.shuffle.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let (first, mut rays, mut form) =
            ((self.shuffle >> 62) as usize, [[Side::NONE; 2]; 4], [Side::NONE; 2]);
        for direction in (first..first + 4)
            .map(|direction| direction % 4)
            .filter(|direction| straight >> (2 * direction) & 1 == 1)
        {
            let tile = around[2 * direction];
            let mut next =
                islands.iter().find(|island| island.has(tile)).unwrap_or(&position).clone();
            next.token = tile;
            next.toggle(tile);
            let (value, further) = with_stack(|| self.known(next.trimmed(), stack_bytes))?;
            for player in Player::BOTH
                .into_iter()
                .filter(|&player| tiles.looks[tile as usize] != Look::Tile(Some(!player)))
            {
                let side = player as usize;
                rays[direction][side] =
                    self.combiner.union(player, Side::only(value), further[direction][side])?;
                form[side] = self.combiner.union(player, form[side], rays[direction][side])?;
            }
        }
        let known = (self.combiner.value(form)?, rays);
        tiles.table.put(position, hash, known, Position::heap_bytes);
        Ok(known)
    }

    /// The parts into which the tiles fall without the token's, or nothing if they plainly stay whole.
    /// Each part holds one of `seeds`. The largest is what the others leave, so it is never flooded.
    #[inline]
    fn islands(&mut self, position: &Position, mut seeds: SmallVec<[u32; 4]>) -> Vec<Position> {
        if seeds.len() < 2 {
            return Vec::new();
        }
        let (mut islands, mut rest, mut most_tiles) = (Vec::with_capacity(4), position.clone(), 12);
        while seeds.len() > 1 {
            match seeds.iter().find_map(|&seed| self.connected_to(seed, &rest, most_tiles)) {
                Some(island) => {
                    rest.words.iter_mut().zip(&island.words).for_each(|(word, part)| *word ^= part);
                    seeds.retain(|seed| rest.has(*seed));
                    islands.push(island);
                }
                None => most_tiles *= 4,
            }
        }
        islands.push(rest);
        islands
    }

    fn connected_to(
        &mut self,
        first: u32,
        position: &Position,
        mut most_tiles: usize,
    ) -> Option<Position> {
        let mut unseen = position.clone();
        let (first_word, words) = (position.first_word, &mut unseen.words[..]);
        let mut take =
            |tile: u32| match words.get_mut((tile / 64).wrapping_sub(first_word) as usize) {
                Some(word) => std::mem::replace(word, *word & !(1 << (tile % 64))) != *word,
                None => false,
            };
        take(first);
        self.pending.clear();
        self.pending.push(first);
        while let Some(tile) = self.pending.pop() {
            most_tiles = most_tiles.checked_sub(1)?;
            for next in [0, 2, 4, 6].map(|way| self.tiles.around[tile as usize][way]) {
                if take(next) {
                    self.pending.push(next);
                }
            }
        }
        unseen.words.iter_mut().zip(&position.words).for_each(|(word, all)| *word ^= all);
        Some(unseen)
    }
}
