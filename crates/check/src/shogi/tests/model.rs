//! A table in a hash map, and a slow solver that fills it and can be given a bug.

use std::hash::{DefaultHasher, Hash, Hasher};

use hashbrown::HashMap;

use crate::refusal::Refusal;
use crate::shogi::listing::each_completion;
use crate::shogi::piece::{KING, Piece, Player};
use crate::shogi::position::Position;
use crate::shogi::table::listed;
use crate::shogi::{Counts, Kings, Listed, Moves, Rules, Slice, Slices, Standing, Table, Value};

/// Its probes follow the rules, so that only its values can give a bug away.
pub(super) struct Model<'a> {
    pub(super) rules: &'a Rules,
    pub(super) positions: Vec<Position>,
    pub(super) values: Vec<Value>,
    /// Where the moves of each position lead.
    pub(super) graph: Vec<Vec<Next>>,
    /// Each position's place in the lists, by its address.
    places: HashMap<u64, usize>,
}

/// A hash of the pieces of one kind. Hashes add up to an address as well as any index does.
fn term(kind: u8, pieces: &[Listed], held: u8) -> u64 {
    let mut of_kind: Vec<&Listed> = pieces.iter().filter(|piece| piece.1 == kind).collect();
    of_kind.sort_unstable();
    let mut hasher = DefaultHasher::new();
    (kind, of_kind, held).hash(&mut hasher);
    hasher.finish()
}

fn address(rules: &Rules, pieces: &[Listed], hand: &[u8]) -> u64 {
    let kinds = 0..rules.kinds.len() as u8;
    kinds.map(|kind| term(kind, pieces, hand[usize::from(kind)])).fold(0, u64::wrapping_add)
}

fn address_of(rules: &Rules, position: &Position) -> u64 {
    address(rules, listed(position, &mut Default::default()), &position.movers_hand)
}

/// Where one move leads.
pub(super) enum Next {
    Ending(Value),
    Stored(usize),
}

impl<'a> Model<'a> {
    pub(super) fn solved(rules: &'a Rules) -> Self {
        Self::solved_with(rules, |position| Moves::of(position, rules))
    }

    /// Solves the game in which `moves_of` gives the moves.
    pub(super) fn solved_with(rules: &'a Rules, moves_of: impl Fn(&Position) -> Moves) -> Self {
        let mut positions = Vec::new();
        for kings in Kings::all(rules) {
            let mut keep = |position: &Position| {
                if position.ending_value(rules).is_none() {
                    positions.push(*position);
                }
                Ok(())
            };
            each_completion(&kings.position(), rules, &mut keep).unwrap();
        }
        let places =
            positions.iter().map(|position| address_of(rules, position)).zip(0..).collect();
        let mut model = Self {
            rules,
            values: vec![Value::Draw; positions.len()],
            positions,
            graph: Vec::new(),
            places,
        };

        let mut graph: Vec<Vec<Next>> = Vec::new();
        let mut successors = Vec::new();
        for position in &model.positions {
            moves_of(position).play(position, rules, &mut successors);
            let next = |next: &Position| match next.ending_value(rules) {
                Some(value) => Next::Ending(value),
                None => Next::Stored(model.place_of(next).unwrap()),
            };
            graph.push(successors.iter().map(next).collect());
        }
        model.graph = graph;
        model.iterate();
        model
    }

    /// The value of the best move of the position at this place.
    pub(super) fn best(&self, place: usize) -> Value {
        let value_of = |next: &Next| match *next {
            Next::Ending(value) => value.before_move(),
            Next::Stored(place) => self.values[place].before_move(),
        };
        self.graph[place].iter().map(value_of).fold(Value::Loss(0), Value::better)
    }

    /// Gives each position its best move's value, until nothing changes.
    fn iterate(&mut self) {
        loop {
            let values = Vec::from_iter((0..self.values.len()).map(|place| self.best(place)));
            if values == self.values {
                return;
            }
            self.values = values;
        }
    }

    pub(super) fn place_of(&self, position: &Position) -> Option<usize> {
        self.places.get(&address_of(self.rules, position)).copied()
    }

    pub(super) fn counts(&self) -> Counts {
        let mut counts = Counts::default();
        for &value in &self.values {
            counts.record(value, 1);
        }
        counts
    }
}

impl Table for Model<'_> {
    fn stored_value(&self, pieces: &[Listed], movers_hand: &[u8]) -> Result<Value, Refusal> {
        Ok(self.values[self.places[&address(self.rules, pieces, movers_hand)]])
    }

    fn probe(
        &self,
        pieces: &[Listed],
        movers_hand: &[u8],
        opponents_hand: &[u8],
        moves: &mut Moves,
    ) -> Result<Value, Refusal> {
        let mut position: Position = Position::default();
        for &(square, kind, promoted, is_movers) in pieces {
            let owner = if is_movers { Player::Mover } else { Player::Opponent };
            position = position.with(Piece { square, kind, promoted, owner });
        }
        position.movers_hand.copy_from_slice(movers_hand);
        position.opponents_hand.copy_from_slice(opponents_hand);
        *moves = Moves::of(&position, self.rules);
        match position.ending_value(self.rules) {
            Some(value) => Ok(value),
            None => self.stored_value(pieces, movers_hand),
        }
    }
}

impl Slices for Model<'_> {
    fn slice(&self, kings: Kings) -> Result<Box<dyn Slice + '_>, Refusal> {
        let first_address = term(KING, listed(&kings.position(), &mut Default::default()), 0);
        let first_code = self.counts().decided.len() as u32 + 1;
        let standings = self.standings();
        Ok(Box::new(ModelSlice { model: self, first_address, first_code, standings }))
    }

    fn standings(&self) -> Vec<Standing> {
        let mut standings = Vec::new();
        for value in &self.values {
            if let Value::Endless(standing) = value
                && !standings.contains(standing)
            {
                standings.push(*standing);
            }
        }
        standings
    }
}

struct ModelSlice<'a> {
    model: &'a Model<'a>,
    first_address: u64,
    /// The code of the first of `standings`.
    first_code: u32,
    standings: Vec<Standing>,
}

impl Slice for ModelSlice<'_> {
    fn address(&self, kind: u8, pieces: &[Listed], held: u8) -> u64 {
        if kind == KING { 0 } else { term(kind, pieces, held) }
    }

    fn read(&self, addresses: &[u64], codes: &mut [u32]) -> Result<(), Refusal> {
        for (address, code) in addresses.iter().zip(codes) {
            let place = self.model.places[&self.first_address.wrapping_add(*address)];
            *code = match self.model.values[place] {
                Value::Endless(standing) => {
                    let listed = self.standings.iter().position(|&other| other == standing);
                    self.first_code + listed.unwrap() as u32
                }
                value => value.plies().map_or(0, |plies| plies as u32 + 1),
            };
        }
        Ok(())
    }

    fn probe(
        &self,
        pieces: &[Listed],
        movers_hand: &[u8],
        opponents_hand: &[u8],
        moves: &mut Moves,
    ) -> Result<Value, Refusal> {
        Table::probe(self.model, pieces, movers_hand, opponents_hand, moves)
    }
}
