//! The rules once more, square by square on letters, as the manual states them. Nothing here uses
//! the engine.

use hissho_values::Player;

/// `(row, column)`, which may be off the board.
type Square = (i32, i32);

const STRAIGHT: [Square; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const DIAGONAL: [Square; 4] = [(1, 1), (1, -1), (-1, -1), (-1, 1)];
const OFF_BOARD: char = ' ';

/// Rows of letters.
#[derive(Clone)]
struct Grid(Vec<Vec<char>>);

impl Grid {
    fn at(&self, (row, column): Square) -> char {
        let letter = self.0.get(row as usize).and_then(|letters| letters.get(column as usize));
        letter.copied().unwrap_or(OFF_BOARD)
    }

    fn set(&mut self, (row, column): Square, letter: char) {
        self.0[row as usize][column as usize] = letter;
    }

    fn with(&self, changes: &[(Square, char)]) -> Self {
        let mut next = self.clone();
        for &(square, letter) in changes {
            next.set(square, letter);
        }
        next
    }

    fn squares_with(&self, letter: char) -> Vec<Square> {
        let mut squares = Vec::new();
        for (row, letters) in (0..).zip(&self.0) {
            for (column, &other) in (0..).zip(letters) {
                if other == letter {
                    squares.push((row, column));
                }
            }
        }
        squares
    }
}

fn step((row, column): Square, (down, across): Square, count: i32) -> Square {
    (row + count * down, column + count * across)
}

/// For boards of up to 26 columns.
fn name((row, column): Square) -> String {
    format!("{}{}", char::from(b'a' + column as u8), row + 1)
}

fn from_to(from: Square, to: Square) -> String {
    format!("{}-{}", name(from), name(to))
}

/// The letter of `player`, and that of the opponent.
fn sides(player: Player, left: char, right: char) -> (char, char) {
    match player {
        Player::Left => (left, right),
        Player::Right => (right, left),
    }
}

type Moves = Vec<(String, Grid)>;

/// The rulesets that are written out here.
pub(crate) const RULESETS: [(&str, Rules); 12] = [
    ("tiles", Rules(tiles)),
    ("lattice", Rules(|grid, player| walks(grid, player, Walk::Lattice))),
    ("lattice-original", Rules(|grid, player| walks(grid, player, Walk::OriginalLattice))),
    ("door", Rules(|grid, player| walks(grid, player, Walk::Door))),
    ("konane", Rules(konane)),
    ("domineering", Rules(domineering)),
    ("amazons", Rules(amazons)),
    ("clobber", Rules(clobber)),
    ("toads-and-frogs", Rules(toads_and_frogs)),
    ("toppling-dominoes", Rules(toppling_dominoes)),
    ("nogo", Rules(nogo)),
    ("cram", Rules(cram)),
];

#[derive(Clone, Copy)]
pub(crate) struct Rules(fn(&Grid, Player) -> Moves);

impl Rules {
    /// Each move's name and the position after it, sorted.
    pub(crate) fn moves(self, position: &str, player: Player) -> Vec<(String, String)> {
        let grid = Grid(position.split('|').map(|row| row.chars().collect()).collect());
        let mut moves = Vec::new();
        for (name, Grid(rows)) in self.0(&grid, player) {
            let rows: Vec<String> = rows.iter().map(String::from_iter).collect();
            moves.push((name, rows.join("|")));
        }
        moves.sort();
        moves.dedup();
        moves
    }
}

fn tiles(grid: &Grid, player: Player) -> Moves {
    let (own, _) = sides(player, 'L', 'R');
    let mut moves = Moves::new();
    for from in grid.squares_with('o') {
        for direction in STRAIGHT {
            let mut turned = grid.with(&[(from, '.')]);
            let mut to = step(from, direction, 1);
            while grid.at(to) == own || grid.at(to) == 'G' {
                moves.push((from_to(from, to), turned.with(&[(to, 'o')])));
                turned.set(to, '.');
                to = step(to, direction, 1);
            }
        }
    }
    moves
}

#[derive(Clone, Copy, PartialEq)]
enum Walk {
    Lattice,
    OriginalLattice,
    Door,
}

fn walks(grid: &Grid, player: Player, game: Walk) -> Moves {
    let (own, enemy) = sides(player, 'L', 'R');
    let vertex = |(row, column): Square| (row / 2, column / 2);
    let mut moves = Moves::new();
    for from in grid.squares_with('o') {
        for direction in STRAIGHT {
            let heads_east_or_south = direction.0 + direction.1 > 0;
            let mut visited = grid.with(&[(from, '.')]);
            for distance in 1.. {
                let to = step(from, direction, 2 * distance);
                let is_open = match grid.at(step(to, direction, -1)) {
                    'D' => game == Walk::OriginalLattice && distance == 1,
                    'l' => heads_east_or_south == (player == Player::Left),
                    'r' => heads_east_or_south == (player == Player::Right),
                    edge => edge == own,
                };
                if !is_open || grid.at(to) != '+' {
                    break;
                }
                let mut next = visited.with(&[(to, 'o')]);
                for edge in STRAIGHT.map(|side| step(to, side, 1)) {
                    if game == Walk::Lattice && grid.at(edge) == 'D' {
                        next.set(edge, enemy);
                    }
                }
                moves.push((from_to(vertex(from), vertex(to)), next));
                visited.set(to, '.');
            }
        }
    }
    moves
}

fn konane(grid: &Grid, player: Player) -> Moves {
    let (own, enemy) = sides(player, 'x', 'o');
    let mut moves = Moves::new();
    for from in grid.squares_with(own) {
        for direction in STRAIGHT {
            let mut cleared = grid.with(&[(from, '.')]);
            for jumps in 1.. {
                let over = step(from, direction, 2 * jumps - 1);
                let to = step(from, direction, 2 * jumps);
                if grid.at(over) != enemy || grid.at(to) != '.' {
                    break;
                }
                cleared.set(over, '.');
                moves.push((from_to(from, to), cleared.with(&[(to, own)])));
            }
        }
    }
    moves
}

fn domineering(grid: &Grid, player: Player) -> Moves {
    let direction = if player == Player::Left { (1, 0) } else { (0, 1) };
    let mut moves = Moves::new();
    for first in grid.squares_with('.') {
        let second = step(first, direction, 1);
        if grid.at(second) == '.' {
            moves.push((from_to(first, second), grid.with(&[(first, '#'), (second, '#')])));
        }
    }
    moves
}

fn cram(grid: &Grid, _: Player) -> Moves {
    Player::BOTH.into_iter().flat_map(|way| domineering(grid, way)).collect()
}

fn has_liberty(grid: &Grid, stone: Square) -> bool {
    let mut group = vec![stone];
    let mut next = 0;
    while let Some(&square) = group.get(next) {
        next += 1;
        for neighbour in STRAIGHT.map(|direction| step(square, direction, 1)) {
            if grid.at(neighbour) == '.' {
                return true;
            }
            if grid.at(neighbour) == grid.at(stone) && !group.contains(&neighbour) {
                group.push(neighbour);
            }
        }
    }
    false
}

fn nogo(grid: &Grid, player: Player) -> Moves {
    let (own, _) = sides(player, 'x', 'o');
    let mut moves = Moves::new();
    for point in grid.squares_with('.') {
        let next = grid.with(&[(point, own)]);
        let stones = [next.squares_with('x'), next.squares_with('o')].concat();
        if stones.into_iter().all(|stone| has_liberty(&next, stone)) {
            moves.push((name(point), next));
        }
    }
    moves
}

fn queen_moves(grid: &Grid, from: Square) -> Vec<Square> {
    let mut squares = Vec::new();
    for direction in STRAIGHT.into_iter().chain(DIAGONAL) {
        let line = (1..).map(|distance| step(from, direction, distance));
        squares.extend(line.take_while(|&square| grid.at(square) == '.'));
    }
    squares
}

fn amazons(grid: &Grid, player: Player) -> Moves {
    let (own, _) = sides(player, 'x', 'o');
    let mut moves = Moves::new();
    for from in grid.squares_with(own) {
        for to in queen_moves(grid, from) {
            let moved = grid.with(&[(from, '.'), (to, own)]);
            for shot in queen_moves(&moved, to) {
                let name = format!("{}x{}", from_to(from, to), name(shot));
                moves.push((name, moved.with(&[(shot, '#')])));
            }
        }
    }
    moves
}

fn clobber(grid: &Grid, player: Player) -> Moves {
    let (own, enemy) = sides(player, 'x', 'o');
    let mut moves = Moves::new();
    for from in grid.squares_with(own) {
        for to in STRAIGHT.map(|direction| step(from, direction, 1)) {
            if grid.at(to) == enemy {
                moves.push((from_to(from, to), grid.with(&[(from, '.'), (to, own)])));
            }
        }
    }
    moves
}

fn toads_and_frogs(grid: &Grid, player: Player) -> Moves {
    let (own, enemy) = sides(player, 't', 'f');
    let heading = if player == Player::Left { (0, 1) } else { (0, -1) };
    let mut moves = Moves::new();
    for from in grid.squares_with(own) {
        let distance = if grid.at(step(from, heading, 1)) == enemy { 2 } else { 1 };
        let to = step(from, heading, distance);
        if grid.at(to) == '.' {
            moves.push((from_to(from, to), grid.with(&[(from, '.'), (to, own)])));
        }
    }
    moves
}

fn toppling_dominoes(grid: &Grid, player: Player) -> Moves {
    let (own, _) = sides(player, 'l', 'r');
    let mut moves = Moves::new();
    for pushed in [grid.squares_with(own), grid.squares_with('e')].concat() {
        for direction in [(0, -1), (0, 1)] {
            let mut next = grid.with(&[(pushed, '.')]);
            let mut last = pushed;
            while "lre".contains(grid.at(step(last, direction, 1))) {
                last = step(last, direction, 1);
                next.set(last, '.');
            }
            moves.push((from_to(pushed, last), next));
        }
    }
    moves
}
