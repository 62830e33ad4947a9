//! From Turning Tiles to the games on a doubled grid, and whether that keeps the game tree.

use std::collections::VecDeque;

use hashbrown::HashSet;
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
    const NAMES: [&str; 3] = ["lattice", "lattice-original", "door"];

    /// The target with this ruleset's name, or `None` for Turning Tiles itself.
    pub fn named(typed: &str) -> Result<Option<Self>, InputError> {
        let name = Ruleset::named(typed)?.name();
        match Self::NAMES.iter().position(|&known| known == name) {
            Some(place) => Ok(Some([Self::Lattice, Self::LatticeOriginal, Self::Door][place])),
            None if name == "tiles" => Ok(None),
            None => Err(InputError::new(format!(
                "the construction and its reductions cover tiles, {}, but not {name}",
                Self::NAMES.join(", ")
            ))),
        }
    }

    /// Its ruleset's name.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The edge or door between a blue and a red tile, by the eastern or southern one.
    pub(crate) fn border(self, later: u8) -> u8 {
        if self == Self::Door { later.to_ascii_lowercase() } else { b'D' }
    }
}

/// `border` gives the edge between a blue and a red tile, of which the second is further east or south.
pub(crate) fn doubled(tiles: &Letters, border: impl Fn([Place; 2]) -> u8) -> Letters {
    let mut doubled = Letters::black(tiles.size().map(|length| 2 * length - 1));
    for (place @ [row, column], tile) in tiles.tiles() {
        doubled.rows[2 * row][2 * column] = if tile == TOKEN { TOKEN } else { b'+' };
        for next @ [next_row, next_column] in
            [0, 1].map(|direction| letters::step(place, direction))
        {
            let Some(&other) = tiles.rows.get(next_row).and_then(|row| row.get(next_column)) else {
                continue;
            };
            doubled.rows[row + next_row][column + next_column] = match (tile, other) {
                (_, BLACK) | (TOKEN, TOKEN) => BLACK,
                (TOKEN, color) | (color, TOKEN) => color,
                _ if tile == other => tile,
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
    Ok(doubled(&tiles, |[_, [row, column]]| target.border(tiles.rows[row][column]))
        .board(target.name()))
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

/// Plays every sequence of moves in both games, shortest first, and compares the moves by name.
pub fn first_difference(games: [&Board; 2], job: &Job) -> Result<Option<Difference>, Stop> {
    const COPIES: usize = 2;
    const OVERHEAD_BYTES: usize = 256;
    job.stage("comparing positions", None);
    let (memory, mut seen) = (job.empty_reservation(), HashSet::new());
    let mut pending = VecDeque::from([(games.map(Board::clone), Vec::new())]);
    while let Some((boards, after)) = pending.pop_front() {
        job.advance(1)?;
        for player in Player::BOTH {
            let moves = [boards[0].moves(player, job)?, boards[1].moves(player, job)?];
            let reply = |game: usize, name: &String| {
                moves[1 - game].iter().find(|(other, _)| other == name)
            };
            for (game, (name, next)) in
                (0..2).flat_map(|game| moves[game].iter().map(move |one| (game, one)))
            {
                let Some((_, other)) = reply(game, name) else {
                    return Ok(Some(Difference { after, player, name: name.clone(), game }));
                };
                if game == 1 {
                    continue;
                }
                // Tiles that no token can reach any more would make equal positions look different.
                let pair = [next, other].map(Board::without_dead_cells);
                let key = format!("{} {}", pair[0], pair[1]);
                let bytes = COPIES * key.len() + OVERHEAD_BYTES * (after.len() + 1);
                if seen.insert(key) {
                    memory.grow(bytes as u64)?;
                    pending.push_back((pair, [&after[..], &[(player, name.clone())]].concat()));
                }
            }
        }
    }
    Ok(None)
}
