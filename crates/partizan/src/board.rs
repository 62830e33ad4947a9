//! A position of any built-in game, read from text and written back.

use std::any::Any;
use std::fmt;

use hissho_job::{Job, Stop};
use hissho_text::{BoardText, InputError};
use hissho_values::{Player, Store, Value};

use crate::board_game::{BoardGame, Look, Move, OnGrid, Symbol};
use crate::cells::{Cell, Cells, Long};
use crate::evaluator::Evaluator;
use crate::grid::Grid;
use crate::rulesets::REGISTRY;

type ListMoves = fn(&Board, Player, &Job) -> Result<Vec<(Move, Board)>, Stop>;
type Evaluate = fn(&[Board], &mut Tables, &Store, &Job) -> Result<Vec<Value>, Stop>;

/// A [`BoardGame`] without its type.
pub(crate) struct Entry {
    pub(crate) name: &'static str,
    symbols: &'static [Symbol],
    doubled: bool,
    moves: ListMoves,
    live_part: fn(&Board) -> Board,
    values: Evaluate,
}

impl Entry {
    pub(crate) const fn of<G: BoardGame<PLANES>, const PLANES: usize>(name: &'static str) -> Self {
        Self {
            name,
            symbols: G::SYMBOLS,
            doubled: G::DOUBLED,
            moves: moves::<G, PLANES>,
            live_part: live_part::<G, PLANES>,
            values: values::<G, PLANES>,
        }
    }

    fn named(typed: &str) -> Result<&'static Self, InputError> {
        let name = hissho_text::to_narrow(typed);
        let letters = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
        let game = REGISTRY.iter().find(|entry| letters(entry.name) == letters(&name));
        game.ok_or_else(|| InputError::unknown("ruleset", name.trim(), crate::names()))
    }

    /// How many of a cell's row and column must be odd for it to have this look, if that matters.
    fn parity(&self, look: Look) -> Option<u8> {
        match look {
            Look::Vertex | Look::Token if self.doubled => Some(0),
            Look::Edge(_) | Look::Door(_) => Some(1),
            _ => None,
        }
    }

    fn symbol_for(&self, letter: char) -> Option<u8> {
        let find =
            |letter: char| self.symbols.iter().position(|symbol| symbol.letters.contains(letter));
        let found = [letter, letter.to_ascii_uppercase(), letter.to_ascii_lowercase()]
            .into_iter()
            .find_map(find);
        found.map(|symbol| symbol as u8)
    }
}

/// The table of positions from the last evaluation, which the next one reuses if it is of the same
/// game and size. It must always be used with the same [`Store`].
#[derive(Default)]
pub struct Tables(Option<Box<dyn Any + Send + Sync>>);

impl Tables {
    pub(crate) fn reused<T: Any + Send + Sync>(
        &mut self,
        fits: impl Fn(&T) -> bool,
        new: impl FnOnce() -> T,
    ) -> &T {
        // The old one goes first, so that its memory is free for the new.
        self.0.take_if(|earlier| !earlier.downcast_ref().is_some_and(fits));
        self.0
            .get_or_insert_with(|| Box::new(new()))
            .downcast_ref()
            .expect("it was just checked or made")
    }
}

/// A position of a built-in game.
#[derive(Clone)]
pub struct Board {
    game: &'static Entry,
    width: usize,
    /// For each cell, its place among the game's symbols.
    cells: Vec<u8>,
}

impl Board {
    /// Reads a position of the game with this name.
    pub fn parse(ruleset: &str, typed: &str) -> Result<Self, InputError> {
        let game = Entry::named(ruleset)?;
        let text = BoardText::parse(typed)?;
        let (width, height) = (text.width(), text.rows().len());
        if game.doubled && (width % 2 == 0 || height % 2 == 0) {
            return Err(InputError::new(format!(
                "vertices alternate with edges, so the numbers of rows and columns must be odd, not {height} and {width}"
            )));
        }
        let read = |(place, &cell): (usize, &hissho_text::Cell)| {
            let odd = (place / width % 2 + place % width % 2) as u8;
            let fits = |symbol: &Symbol| game.parity(symbol.look).is_none_or(|only| only == odd);
            game.symbol_for(cell.symbol)
                .filter(|&symbol| fits(&game.symbols[usize::from(symbol)]))
                .ok_or_else(|| {
                    let allowed: Vec<String> = game
                        .symbols
                        .iter()
                        .filter(|symbol| fits(symbol))
                        .map(|symbol| format!("`{}`", &symbol.letters[..1]))
                        .collect();
                    let (row, column) = (place / width + 1, place % width + 1);
                    let message = format!(
                        "`{}` cannot stand in row {row}, column {column}: {} has {} there",
                        cell.symbol,
                        game.name,
                        allowed.join(", ")
                    );
                    text.fault(cell, message)
                })
        };
        Ok(Self {
            game,
            width,
            cells: text.rows().flatten().enumerate().map(read).collect::<Result<_, _>>()?,
        })
    }

    /// The usual spelling of a game's name.
    pub fn ruleset_name(typed: &str) -> Result<&'static str, InputError> {
        Ok(Entry::named(typed)?.name)
    }

    /// Each letter that a game prints, with its look and the only cells that can hold it, if there
    /// are such: 0 for the vertices of a doubled grid, and 1 for its edges.
    pub fn legend(ruleset: &str) -> Result<Vec<(char, Look, Option<u8>)>, InputError> {
        let game = Entry::named(ruleset)?;
        let entry = |&Symbol { letters, look, .. }: &Symbol| {
            (char::from(letters.as_bytes()[0]), look, game.parity(look))
        };
        Ok(game.symbols.iter().map(entry).collect())
    }

    /// The same position with the cells that can never matter blanked, if the game has a blank.
    pub fn without_dead_cells(&self) -> Self {
        let has_blank = self.game.symbols.iter().any(|symbol| symbol.planes == 0);
        if has_blank { (self.game.live_part)(self) } else { self.clone() }
    }

    /// Whether its cells alternate between vertices and edges.
    pub fn is_doubled(&self) -> bool {
        self.game.doubled
    }

    /// Each row from the top, with each cell's letter and look.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = (char, Look)>> {
        let cell = |&symbol: &u8| {
            let Symbol { letters, look, .. } = self.game.symbols[usize::from(symbol)];
            (char::from(letters.as_bytes()[0]), look)
        };
        self.cells.chunks(self.width).map(move |row| row.iter().map(cell))
    }

    /// `a` to `z`, then `aa` and so on.
    pub fn column_name(column: usize) -> String {
        let earlier = (column / 26).checked_sub(1).map_or(String::new(), Self::column_name);
        format!("{earlier}{}", char::from(b'a' + (column % 26) as u8))
    }

    fn cell_name(&self, cell: Cell) -> String {
        let spacing = 1 + usize::from(self.game.doubled);
        format!(
            "{}{}",
            Self::column_name(cell % self.width / spacing),
            cell / self.width / spacing + 1
        )
    }

    /// Each move of `player` by name, with the position after it.
    pub fn moves(&self, player: Player, job: &Job) -> Result<Vec<(String, Self)>, Stop> {
        let name = |Move { from, to, shot }| {
            let shot = shot.map_or(String::new(), |cell| format!("x{}", self.cell_name(cell)));
            format!("{}-{}{shot}", self.cell_name(from), self.cell_name(to))
        };
        Ok((self.game.moves)(self, player, job)?
            .into_iter()
            .map(|(played, next)| (name(played), next))
            .collect())
    }

    /// The value of this position.
    pub fn value(&self, tables: &mut Tables, store: &Store, job: &Job) -> Result<Value, Stop> {
        Ok(Self::values(std::slice::from_ref(self), tables, store, job)?[0])
    }

    /// The values of some positions of one game and one size.
    pub(crate) fn values(
        boards: &[Self],
        tables: &mut Tables,
        store: &Store,
        job: &Job,
    ) -> Result<Vec<Value>, Stop> {
        (boards[0].game.values)(boards, tables, store, job)
    }

    fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    fn planes<B: Cells, const PLANES: usize>(&self) -> [B; PLANES] {
        std::array::from_fn(|plane| {
            let mut set = B::default();
            let holds = |&(_, &symbol): &(Cell, &u8)| {
                self.game.symbols[usize::from(symbol)].planes >> plane & 1 == 1
            };
            self.cells.iter().enumerate().filter(holds).for_each(|(cell, _)| set.toggle(cell));
            set
        })
    }

    fn with_planes<B: Cells>(&self, planes: &[B]) -> Self {
        let symbol = |cell: Cell| {
            let bits =
                planes.iter().rev().fold(0, |bits, plane| bits << 1 | u8::from(plane.has(cell)));
            self.game
                .symbols
                .iter()
                .position(|symbol| symbol.planes == bits)
                .expect("every cell has a symbol") as u8
        };
        Self { cells: (0..self.cells.len()).map(symbol).collect(), ..*self }
    }
}

/// The rows from the top, joined by `|`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows: Vec<String> =
            self.rows().map(|row| row.map(|(letter, _)| letter).collect()).collect();
        f.write_str(&rows.join("|"))
    }
}

fn moves<G: BoardGame<PLANES>, const PLANES: usize>(
    board: &Board,
    player: Player,
    job: &Job,
) -> Result<Vec<(Move, Board)>, Stop> {
    // The board, its planes and its text.
    const COPIES: u64 = 4;
    require_fit::<G, PLANES>(board)?;
    let (grid, memory) = (Grid::<Long>::new(board.width, board.height()), job.empty_reservation());
    let mut moves = Ok(Vec::new());
    G::moves(&grid, &board.planes(), player, |played, next| {
        if let Ok(list) = &mut moves {
            match job.check().and_then(|()| memory.grow(COPIES * board.cells.len() as u64)) {
                Ok(()) => list.push((played, board.with_planes(&next))),
                Err(stop) => moves = Err(stop),
            }
        }
    });
    moves
}

/// The listing of one position's moves cannot be stopped, and on a huge board it may take hours.
fn require_fit<G: BoardGame<PLANES>, const PLANES: usize>(board: &Board) -> Result<(), Stop> {
    match G::IS_UNIVERSAL || board.width * board.height() <= 1 << 16 {
        true => Ok(()),
        false => Err(Stop::Limit("this game is limited to boards of 65,536 cells")),
    }
}

fn live_part<G: BoardGame<PLANES>, const PLANES: usize>(board: &Board) -> Board {
    let (planes, mut live) = (board.planes(), Long::default());
    G::regions(&Grid::new(board.width, board.height()), &planes, |region| live = live.or(&region));
    board.with_planes(&planes.map(|plane| plane.and(&live)))
}

fn values<G: BoardGame<PLANES>, const PLANES: usize>(
    boards: &[Board],
    tables: &mut Tables,
    store: &Store,
    job: &Job,
) -> Result<Vec<Value>, Stop> {
    require_fit::<G, PLANES>(&boards[0])?;
    let evaluate = match (boards[0].width, boards[0].height()) {
        (width, height) if Grid::<u64>::fits(width, height) => values_in::<G, u64, PLANES>,
        (width, height) if Grid::<u128>::fits(width, height) => values_in::<G, u128, PLANES>,
        _ if let Some(values) = G::large_values(boards, tables, store, job) => return values,
        _ => values_in::<G, Long, PLANES>,
    };
    evaluate(boards, tables, store, job)
}

fn values_in<G: BoardGame<PLANES>, B: Cells, const PLANES: usize>(
    boards: &[Board],
    tables: &mut Tables,
    store: &Store,
    job: &Job,
) -> Result<Vec<Value>, Stop> {
    let size = (boards[0].width, boards[0].height());
    let fits = |earlier: &Evaluator<OnGrid<G, B, PLANES>>| {
        (earlier.ruleset.grid.width, earlier.ruleset.grid.height) == size
    };
    let evaluator = tables.reused(fits, || Evaluator::new(OnGrid::new(size.0, size.1), job));
    evaluator.values(&boards.iter().map(Board::planes).collect::<Vec<_>>(), store, job)
}
