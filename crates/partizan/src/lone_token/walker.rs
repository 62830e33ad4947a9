//! One thread's recursion over the token's steps.

use hissho_job::{Job, Reservation, Stop};
use hissho_values::{Combiner, Form, Player, Side, Sides, Store, Value, with_stack};
use smallvec::SmallVec;

use super::position::{Position, Tile};
use super::tile_map::TileMap;
use crate::diagram::Look;
use crate::table::{Key, Table, hash};
use crate::threads::MoveOrder;

#[derive(Clone, Copy)]
pub(super) struct Solved {
    pub(super) value: Value,
    /// The options of a slide to the east, south, west and north.
    slides: [Form; 4],
}

pub(super) struct Walker<'a> {
    map: &'a TileMap,
    table: &'a Table<Position, Solved>,
    combiner: Combiner<'a>,
    order: MoveOrder,
    /// The stack of a flood fill, kept for its memory.
    pending: Vec<Tile>,
    job: &'a Job,
    _flood_memory: Reservation,
    stack_memory: Reservation,
    /// The work since the job's limits were last checked.
    words_handled: usize,
    positions_solved: u64,
}

/// One tile beside the token from each group that the ring of its eight neighbours joins. If there
/// is only one group, the token's leaving cannot cut the tiles in two.
///
/// ```text
/// L L .      North and west are joined through the corner between them,
/// R o L      but east is not joined to north: this gives two tiles.
/// . . .
/// ```
#[inline]
fn group_seeds(position: &Position, around: &[Tile; 8]) -> SmallVec<[Tile; 4]> {
    const STRAIGHT: u8 = 0b0101_0101;
    let mut present = 0_u8;
    for (way, &tile) in around.iter().enumerate() {
        present |= u8::from(position.has(tile)) << way;
    }
    let joined_to_next = present.rotate_right(1) & present.rotate_right(2);
    let last_of_group = present & STRAIGHT & !joined_to_next;
    (0..8).filter(|way| last_of_group >> way & 1 == 1).map(|way| around[way]).collect()
}

impl<'a> Walker<'a> {
    pub(super) fn new(
        map: &'a TileMap,
        sides: &'a Sides,
        table: &'a Table<Position, Solved>,
        order: MoveOrder,
        store: &'a Store,
        job: &'a Job,
    ) -> Result<Self, Stop> {
        Ok(Self {
            map,
            table,
            combiner: Combiner::new(sides, store, job),
            order,
            pending: Vec::new(),
            job,
            _flood_memory: job.reserve((map.looks.len() * size_of::<Tile>()) as u64)?,
            stack_memory: job.empty_reservation(),
            words_handled: 0,
            positions_solved: 0,
        })
    }

    /// `stack_bytes` is what the levels of the recursion above this one hold.
    pub(super) fn solve(&mut self, position: Position, stack_bytes: usize) -> Result<Solved, Stop> {
        const BYTES_IN_LEVEL: usize = 1 << 10;
        let hash = hash(&position);
        if let Some(solved) = self.table.get(&position, hash) {
            return Ok(solved);
        }
        let map = self.map;
        let around = &map.around[position.token as usize];
        let islands = self.islands(&position, group_seeds(&position, around));
        let stack_bytes =
            stack_bytes + BYTES_IN_LEVEL + (1 + islands.len()) * position.heap_bytes();
        self.keep_to_limits(&position, stack_bytes)?;

        let mut slides = [[Side::NONE; 2]; 4];
        let mut form = [Side::NONE; 2];
        let first_direction = self.order.start_among(4);
        for turn in 0..4 {
            let direction = (first_direction + turn) % 4;
            let tile = around[2 * direction];
            if !position.has(tile) {
                continue;
            }
            // After the step, the token can reach only the island that it is on.
            let mut next =
                islands.iter().find(|island| island.has(tile)).unwrap_or(&position).clone();
            next.token = tile;
            next.toggle(tile);
            let after_step = with_stack(|| self.solve(next.trimmed(), stack_bytes))?;
            for player in Player::BOTH {
                if map.looks[tile as usize] == Look::Tile(Some(!player)) {
                    continue;
                }
                let stopping = Side::only(after_step.value);
                let going_on = after_step.slides[direction][player];
                slides[direction][player] = self.combiner.union(player, stopping, going_on)?;
                form[player] =
                    self.combiner.union(player, form[player], slides[direction][player])?;
            }
        }
        let solved = Solved { value: self.combiner.value(form)?, slides };
        self.table.put(position, hash, solved);
        Ok(solved)
    }

    #[inline]
    fn keep_to_limits(&mut self, position: &Position, stack_bytes: usize) -> Result<(), Stop> {
        const CHECK_EVERY: usize = 1 << 10;
        self.positions_solved += 1;
        self.words_handled += 1 + position.word_count();
        if self.words_handled < CHECK_EVERY {
            return Ok(());
        }
        self.words_handled = 0;
        self.stack_memory.resize(stack_bytes as u64)?;
        self.job.advance(std::mem::take(&mut self.positions_solved))
    }

    /// The connected parts into which the tiles fall without the token's, or nothing if they plainly
    /// stay whole. Each part holds one of `seeds`.
    ///
    /// Usually one part is huge and the others are tiny. So floods are given up at a size that
    /// grows, and the last part is what the others leave: it is never flooded.
    #[inline]
    fn islands(&mut self, position: &Position, mut seeds: SmallVec<[Tile; 4]>) -> Vec<Position> {
        if seeds.len() < 2 {
            return Vec::new();
        }
        let mut islands = Vec::with_capacity(4);
        let mut rest = position.clone();
        let mut most_tiles = 12;
        while seeds.len() > 1 {
            match seeds.iter().find_map(|&seed| self.flood(seed, &rest, most_tiles)) {
                Some(island) => {
                    rest.toggle_all(&island);
                    seeds.retain(|seed| rest.has(*seed));
                    islands.push(island);
                }
                None => most_tiles *= 4,
            }
        }
        islands.push(rest);
        islands
    }

    /// The tiles of `position` that are connected to `seed`, unless there are over `most_tiles`.
    fn flood(&mut self, seed: Tile, position: &Position, most_tiles: usize) -> Option<Position> {
        let mut unreached = position.clone();
        let mut reach = unreached.remover();
        reach(seed);
        self.pending.clear();
        self.pending.push(seed);
        let mut count = 0;
        while let Some(tile) = self.pending.pop() {
            count += 1;
            if count > most_tiles {
                return None;
            }
            let [east, _, south, _, west, _, north, _] = self.map.around[tile as usize];
            for next in [east, south, west, north] {
                if reach(next) {
                    self.pending.push(next);
                }
            }
        }
        drop(reach);
        // The complement of what was not reached.
        unreached.toggle_all(position);
        Some(unreached)
    }
}
