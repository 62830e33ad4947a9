//! From Turning Tiles to the games on a doubled grid, and whether that keeps the game tree.

use std::collections::VecDeque;

use hashbrown::{HashMap, HashSet};
use hissho_job::{Job, Stop};
use hissho_partizan::{Board, Ruleset};
use hissho_text::{Fault, InputError, MOST_CELLS};
use hissho_values::Player;

use crate::letters::{self, BLACK, Letters, Place, TOKEN};

/// A game to which Turning Tiles reduces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// Go on Lattice as corrected.
    Lattice,
    /// Go on Lattice as first published.
    LatticeOriginal,
    /// Beyond the Door.
    Door,
}

impl Target {
    const ALL: [Self; 3] = [Self::Lattice, Self::LatticeOriginal, Self::Door];

    /// The target with this ruleset's name, or `None` for Turning Tiles itself.
    pub fn named(typed: &str) -> Result<Option<Self>, InputError> {
        let name = Ruleset::named(typed)?.name();
        match Self::ALL.into_iter().find(|target| target.name() == name) {
            None if name != "tiles" => Err(InputError::new(format!(
                "the construction and its reductions cover tiles, {}, but not {name}",
                Self::ALL.map(Self::name).join(", ")
            ))),
            target => Ok(target),
        }
    }

    /// Its ruleset's name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Lattice => "lattice",
            Self::LatticeOriginal => "lattice-original",
            Self::Door => "door",
        }
    }

    /// The edge or door between a blue and a red tile, by the eastern or southern one.
    pub(crate) fn border(self, later: u8) -> u8 {
        if self == Self::Door { later.to_ascii_lowercase() } else { b'D' }
    }
}

/// The doubled grid of a board of Turning Tiles: a vertex for each tile, and an edge between
/// neighbours. `oLLR` becomes `oL+L+?+`, where `border` decides the `?`.
///
/// `border` gives the edge between a blue and a red tile, of which the second is further east or south.
pub(crate) fn doubled(tiles: &Letters, border: impl Fn([Place; 2]) -> u8) -> Letters {
    let mut doubled = Letters::black(tiles.size().map(|length| 2 * length - 1));
    for (place, tile) in tiles.tiles() {
        let [row, column] = place;
        doubled[[2 * row, 2 * column]] = if tile == TOKEN { TOKEN } else { b'+' };
        for [down, across] in [[0, 1], [1, 0]] {
            let next = [row + down, column + across];
            doubled[[2 * row + down, 2 * column + across]] = match (tile, tiles.get(next)) {
                (_, BLACK) | (TOKEN, TOKEN) => continue,
                (TOKEN, color) | (color, TOKEN) => color,
                (_, other) if other == tile => tile,
                _ => border([place, next]),
            };
        }
    }
    doubled
}

/// The position of `target` that the papers make of a position of Turning Tiles.
pub fn reduce(board: &Board, target: Target) -> Result<Board, Fault> {
    let tiles = Letters::of(board);
    if let Some((place, _)) = tiles.tiles().find(|&(_, tile)| tile == b'G') {
        let place = letters::name(place);
        return Err(InputError::new(format!(
            "{place} is green, which neither reduction covers: no edge or door lets both players pass"
        ))
        .into());
    }
    if tiles.size().map(|length| 2 * length - 1).iter().product::<usize>() > MOST_CELLS {
        return Err(Stop::Limit("the doubled grid would pass the limit of 4,194,304 cells").into());
    }
    let image = doubled(&tiles, |[_, later]| target.border(tiles[later]));
    Ok(image.board(target.name()))
}

/// A move that only one of two games has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The moves that lead to it, which need not alternate.
    pub after: Vec<(Player, String)>,
    /// Who has it.
    pub player: Player,
    /// Its name.
    pub name: String,
    /// Which of the two games has it.
    pub game: usize,
}

/// A position in each of the two games, with the moves that lead to both.
struct Pair {
    boards: [Board; 2],
    after: Vec<(Player, String)>,
}

/// The number of its cells, each of which takes a byte.
fn cells(board: &Board) -> usize {
    board.width() * board.height()
}

/// Plays every sequence of moves in both games, shortest first, and compares the moves by name.
pub fn first_difference(games: [&Board; 2], job: &Job) -> Result<Option<Difference>, Stop> {
    // A pair of boards is in the queue and among those seen.
    const COPIES: usize = 2;
    const BYTES_IN_MOVE: usize = 256;
    job.stage("comparing positions", None);
    let pair_bytes = cells(games[0]) + cells(games[1]);
    let memory = job.reserve((COPIES * pair_bytes) as u64)?;
    let mut seen = HashSet::new();
    let mut pending = VecDeque::from([Pair { boards: games.map(Board::clone), after: Vec::new() }]);
    while let Some(Pair { boards, after }) = pending.pop_front() {
        job.advance(1)?;
        for player in Player::BOTH {
            let first_moves = boards[0].moves(player, job)?;
            let moves_memory = job.reserve((first_moves.len() * cells(games[0])) as u64)?;
            let second_moves = boards[1].moves(player, job)?;
            moves_memory.grow((second_moves.len() * cells(games[1])) as u64)?;

            let mut unmatched: HashMap<&str, &Board> =
                second_moves.iter().map(|(name, next)| (name.as_str(), next)).collect();
            for (name, first_next) in &first_moves {
                let Some(second_next) = unmatched.remove(name.as_str()) else {
                    return Ok(Some(Difference { after, player, name: name.clone(), game: 0 }));
                };
                // Tiles that no token can reach any more would make equal positions look different.
                let boards =
                    [first_next.without_dead_cells(job)?, second_next.without_dead_cells(job)?];
                if seen.contains(&boards) {
                    continue;
                }
                memory.grow((COPIES * pair_bytes + BYTES_IN_MOVE * (after.len() + 2)) as u64)?;
                seen.insert(boards.clone());
                let mut after = after.clone();
                after.push((player, name.clone()));
                pending.push_back(Pair { boards, after });
            }
            for (name, _) in &second_moves {
                if unmatched.contains_key(name.as_str()) {
                    return Ok(Some(Difference { after, player, name: name.clone(), game: 1 }));
                }
            }
        }
    }
    Ok(None)
}
