//! Every way to place the pieces of one kind, and what a move does to it.
//!
//! A *layout* is a position that has only these pieces, on the board or in the hands. It is known by
//! its place in the list. The layout after a move is the one that the opponent sees.

use hashbrown::HashMap;
use hissho_job::{Job, Reservation};

use crate::refusal::Refusal;
use crate::shogi::listing::each_layout;
use crate::shogi::moves::{Moves, is_legal_step};
use crate::shogi::piece::{Bitboard, KING, Piece, Player, bit, squares};
use crate::shogi::position::Position;
use crate::shogi::rules::Rules;

/// A move that would be legal with no other kind on the board, or with none but on its target.
#[derive(Clone, Copy)]
pub(super) struct Move {
    /// The squares that must be empty: those that it passes over, and its target if it may not capture.
    /// The path of a turning capture has its target too, which must be occupied instead.
    pub(super) path: Bitboard,
    /// The layout of its own kind afterwards.
    pub(super) after: u32,
    pub(super) to: u8,
    /// It drops a pawn, and the rules forbid that to give mate.
    pub(super) may_not_mate: bool,
}

/// The layouts of one kind.
pub(super) struct Layouts {
    pub(super) kind: u8,
    pub(super) positions: Vec<Position>,
    /// For each layout: the squares of its pieces.
    pub(super) occupied: Vec<Bitboard>,
    /// For each layout: the moves of its pieces.
    pub(super) moves: Vec<Vec<Move>>,
    /// For each layout, if this kind turns over when it captures: its moves that capture another kind.
    pub(super) turning_captures: Option<Vec<Vec<Move>>>,
    /// For each square and layout: the layout after a piece of another kind has come to the square. It is
    /// [`blocked`](Self::blocked) if the mover has a piece there.
    pub(super) after_arrival: Vec<Vec<u32>>,
    _memory: Reservation,
}

impl Layouts {
    /// The layouts of each kind but the king. Where kings are all there is, one empty layout stands in.
    pub(super) fn of_each_kind(rules: &Rules, job: &Job) -> Result<Vec<Self>, Refusal> {
        let bytes_each = (2 * size_of::<Position>() + rules.squares * size_of::<u32>()) as u64;
        let mut kinds = Vec::new();
        for kind in usize::from(KING) + 1..rules.kinds.len() {
            let memory = job.empty_reservation();
            let mut positions = Vec::new();
            each_layout(kind, rules, &mut |position| {
                job.check()?;
                memory.grow(bytes_each)?;
                positions.push(*position);
                Ok(())
            })?;
            kinds.push(Self::new(kind as u8, positions, memory, rules, job)?);
        }
        if kinds.is_empty() {
            let empty = vec![Position::default()];
            kinds.push(Self::new(KING, empty, job.empty_reservation(), rules, job)?);
        }
        Ok(kinds)
    }

    fn new(
        kind: u8,
        positions: Vec<Position>,
        memory: Reservation,
        rules: &Rules,
        job: &Job,
    ) -> Result<Self, Refusal> {
        let Ok(blocked) = u32::try_from(positions.len()) else {
            return Err(hissho_job::Stop::Limit("one kind of piece has too many layouts").into());
        };
        let places: HashMap<Key, u32> =
            positions.iter().map(|position| Key::of(position, kind)).zip(0..).collect();
        let place_of = |position: Position| places[&Key::of(&position, kind)];

        let mut moves = Vec::new();
        let mut turning_captures = rules.turns_on_capture(kind).then(Vec::new);
        let mut after_arrival = vec![Vec::new(); rules.squares];
        for position in &positions {
            job.check()?;
            let found = moves_of(position, kind, rules, place_of);
            memory.grow((found.capacity() * size_of::<Move>()) as u64)?;
            moves.push(found);
            if let Some(captures) = &mut turning_captures {
                let found = turning_captures_of(position, rules, place_of);
                memory.grow((found.capacity() * size_of::<Move>()) as u64)?;
                captures.push(found);
            }
            for (square, layouts) in (0..).zip(&mut after_arrival) {
                layouts.push(position.after_arrival(rules, square).map_or(blocked, place_of));
            }
        }
        let occupied = positions.iter().map(Position::occupied).collect();
        Ok(Self {
            kind,
            positions,
            occupied,
            moves,
            turning_captures,
            after_arrival,
            _memory: memory,
        })
    }

    pub(super) fn len(&self) -> usize {
        self.positions.len()
    }

    /// The number after the last layout's.
    pub(super) fn blocked(&self) -> u32 {
        self.len() as u32
    }
}

fn moves_of(
    layout: &Position,
    kind: u8,
    rules: &Rules,
    place_of: impl Fn(Position) -> u32,
) -> Vec<Move> {
    let legal = Moves::of(layout, rules);
    let mut moves = Vec::new();
    for (index, &piece) in layout.pieces().iter().enumerate() {
        for to in squares(legal.plain[index]) {
            let moved = Piece { square: to, ..piece };
            let must_be_quiet = if rules.turns_on_capture(kind) { bit(to) } else { 0 };
            moves.extend(steps(layout, index, moved, must_be_quiet, rules, &place_of));
        }
        for to in squares(legal.turning[index]) {
            moves.extend(steps(layout, index, piece.turned_over_on(to), 0, rules, &place_of));
        }
    }
    for dropped in legal.dropped_pieces(kind.into()) {
        let to = dropped.square;
        let after = place_of(layout.after_drop(rules, dropped));
        let may_not_mate = rules.is_pawn(dropped) && !rules.pawn_drop_mate;
        moves.push(Move { path: bit(to), after, to, may_not_mate });
    }
    moves
}

/// The moves by which a piece that turns over when it captures would take a piece of another kind.
fn turning_captures_of(
    layout: &Position,
    rules: &Rules,
    place_of: impl Fn(Position) -> u32,
) -> Vec<Move> {
    let mut captures = Vec::new();
    for (index, &piece) in layout.pieces().iter().enumerate() {
        if piece.owner != Player::Mover {
            continue;
        }
        for to in squares(rules.attacks(piece, layout.occupied()) & !layout.occupied()) {
            let turned = piece.turned_over_on(to);
            if is_legal_step(layout, rules, piece.square, turned) {
                captures.extend(steps(layout, index, turned, bit(to), rules, &place_of));
            }
        }
    }
    captures
}

/// The move by which the piece at `index` becomes `moved`, once for each way in which it gets there.
fn steps(
    layout: &Position,
    index: usize,
    moved: Piece,
    also_in_path: Bitboard,
    rules: &Rules,
    place_of: impl Fn(Position) -> u32,
) -> impl Iterator<Item = Move> {
    let to = moved.square;
    let after = place_of(layout.after_step(rules, index, moved));
    let paths = rules.paths(layout.pieces()[index], to).into_iter();
    paths.map(move |path| Move { path: path | also_in_path, after, to, may_not_mate: false })
}

/// All that tells two layouts of one kind apart.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    occupied: Bitboard,
    movers: Bitboard,
    promoted: Bitboard,
    held_by_mover: u8,
}

impl Key {
    fn of(layout: &Position, kind: u8) -> Self {
        let promoted = layout.pieces().iter().filter(|piece| piece.promoted);
        Self {
            occupied: layout.occupied(),
            movers: layout.squares_of(Player::Mover),
            promoted: promoted.map(|piece| bit(piece.square)).sum(),
            held_by_mover: layout.movers_hand[usize::from(kind)],
        }
    }
}
