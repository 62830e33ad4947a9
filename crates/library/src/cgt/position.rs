//! The built-in rulesets, their positions and their moves.

use std::fmt;
use std::str::FromStr;

use hissho_partizan::{CellGrid, Choice, Diagram, Rank, Tables};
use hissho_values::Player;

use super::ranking::Ranking;
use super::symbol::Symbol;
use super::value::{Value, calculate};
use crate::error::{Error, Result};
use crate::job::Job;

/// The names of the built-in rulesets.
pub fn rulesets() -> impl Iterator<Item = &'static str> {
    Ruleset::all().map(Ruleset::name)
}

/// A built-in ruleset. It is read from its name.
#[derive(Clone, Copy)]
pub struct Ruleset(pub(crate) &'static hissho_partizan::Ruleset);

impl Ruleset {
    /// Every built-in ruleset.
    pub fn all() -> impl Iterator<Item = Self> {
        hissho_partizan::Ruleset::all().iter().map(Self)
    }

    /// The name by which it is typed, as in `toads-and-frogs`.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// The name for a person, as in `Toads and Frogs`.
    pub fn title(self) -> &'static str {
        self.0.title()
    }

    /// The rules, in a sentence or two.
    pub fn help(self) -> &'static str {
        self.0.help()
    }

    /// The text of a small position.
    pub fn example(self) -> &'static str {
        self.0.example()
    }

    /// The symbols with which its positions are written.
    pub fn symbols(self) -> Vec<Symbol> {
        let symbol = |(letter, look, parity)| Symbol::new(letter, look, parity);
        self.0.legend().into_iter().map(symbol).collect()
    }

    /// Reads a position.
    pub fn position(self, text: &str) -> Result<Position> {
        Ok(Position(self.0.parse(text)?))
    }
}

impl FromStr for Ruleset {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Ok(Self(hissho_partizan::Ruleset::named(name)?))
    }
}

impl fmt::Display for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl PartialEq for Ruleset {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Ruleset {}

/// A position of a built-in ruleset. It is displayed in plain form, without its ruleset.
///
/// ```
/// use hissho::Job;
/// use hissho::cgt::{Player, Position};
///
/// let job = Job::default();
/// let position = Position::new("domineering", "...|...")?;
/// assert_eq!(position.value(&job)?, "{2|-1/2}".parse()?);
/// assert_eq!(position.moves(Player::Left, &job)?.len(), 3);
///
/// let best = &position.ranking(&job)?.left[0].played;
/// assert_eq!(best.to_string(), "b1-b2");
/// assert_eq!(best.after().to_string(), ".#.|.#.");
/// # Ok::<(), hissho::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position(pub(crate) hissho_partizan::Position);

/// A move in a [`Position`]. It is displayed by its name, such as `b2-d2`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LegalMove {
    name: String,
    after: Position,
}

/// A position laid out for a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// The name of each column; empty for one that lies between two squares.
    pub column_names: Vec<String>,
    /// The name of each row; empty for one that lies between two squares.
    pub row_names: Vec<String>,
    /// The rows from the top.
    pub rows: Vec<Vec<Symbol>>,
}

impl Position {
    /// Reads a position of the ruleset with this name.
    pub fn new(ruleset: &str, text: &str) -> Result<Self> {
        ruleset.parse::<Ruleset>()?.position(text)
    }

    /// The game that it is a position of.
    pub fn ruleset(&self) -> Ruleset {
        Ruleset(self.0.ruleset())
    }

    /// Every move of `player`.
    pub fn moves(&self, player: Player, job: &Job) -> Result<Vec<LegalMove>> {
        let moves = self.0.moves(player, &job.engine)?.into_iter();
        Ok(moves.map(|(name, after)| LegalMove { name, after: Self(after) }).collect())
    }

    /// The canonical value. A [`Session`](super::Session) reuses its work from one position to the next.
    pub fn value(&self, job: &Job) -> Result<Value> {
        calculate(job, |calculator| {
            let value = self.0.value(&mut Tables::default(), calculator.store(), &job.engine)?;
            Value::export(value, calculator)
        })
    }

    /// The value, and every move with its own.
    pub fn ranking(&self, job: &Job) -> Result<Ranking<LegalMove>> {
        let ranked = |Choice { name, position, value, winning, best }| {
            (LegalMove { name, after: Self(position) }, Rank { value, winning, best })
        };
        calculate(job, |calculator| {
            let analysis = self.0.analyze(&mut Tables::default(), calculator, &job.engine)?;
            let moves = analysis.moves.map(|side| side.into_iter().map(ranked).collect());
            Ranking::export(analysis.value, moves, calculator)
        })
    }

    /// Its cells with the names of their rows and columns, unless it is too large for a screen, or is
    /// a graph or a heap.
    pub fn layout(&self) -> Option<Layout> {
        const MOST_COLUMNS: usize = 200;
        const MOST_ROWS: usize = 2000;
        let Diagram::Cells(grid) = self.0.diagram() else { return None };
        if grid.width() > MOST_COLUMNS || grid.height() > MOST_ROWS {
            return None;
        }
        let spacing = if grid.is_doubled() { 2 } else { 1 };
        let names = |count: usize, name: fn(usize) -> String| -> Vec<String> {
            let name_of = |place: usize| match place % spacing {
                0 => name(place / spacing),
                _ => String::new(),
            };
            (0..count).map(name_of).collect()
        };
        let symbol = |(letter, look)| Symbol::new(letter, look, None);
        Some(Layout {
            column_names: names(grid.width(), CellGrid::column_name),
            row_names: names(grid.height(), |row| (row + 1).to_string()),
            rows: grid.rows().map(|row| row.map(symbol).collect()).collect(),
        })
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl LegalMove {
    /// The position that it leads to.
    pub fn after(&self) -> &Position {
        &self.after
    }
}

impl fmt::Display for LegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}
