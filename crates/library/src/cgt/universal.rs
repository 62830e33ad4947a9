//! A board for any value, and the reductions from Turning Tiles.

use hissho_partizan::Board;
use hissho_text::{InputError, MOST_CELLS, grouped};
use hissho_tiles::{Blueprint, Size, Target, konane_board};
use hissho_values::{Calculator, Player};
use serde::Serialize;

use super::position::Ruleset;
use super::session::Session;
use crate::error::{Error, ErrorKind, Result};
use crate::job::Job;

/// A board that was built to have a value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Construction {
    /// The value.
    pub value: String,
    /// The game that the board is of.
    pub ruleset: &'static str,
    /// The board.
    pub position: String,
    /// Its tiles, vertices or rooms, with the token's; in Konane, its stones.
    pub tiles: u64,
    /// The rows of `position`.
    pub rows: u64,
    /// The columns of `position`.
    pub columns: u64,
}

/// A move that a position of Turning Tiles has and its image lacks, or the reverse.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Difference {
    /// The fewest moves that lead to it. The players need not alternate.
    pub after: Vec<Play>,
    /// The move.
    #[serde(flatten)]
    pub play: Play,
    /// The ruleset that has it.
    pub only_in: &'static str,
}

/// A move and who makes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Play {
    /// `left` or `right`.
    pub player: &'static str,
    /// As in `b2-d2`.
    #[serde(rename = "move")]
    pub name: String,
}

/// A player in JSON.
pub(super) fn player_name(player: Player) -> &'static str {
    match player {
        Player::Left => "left",
        Player::Right => "right",
    }
}

/// Which construction a ruleset's boards come from.
pub(crate) enum Method {
    /// The construction for Turning Tiles, and then perhaps a reduction.
    Tiles(Option<Target>),
    Konane,
}

impl Method {
    pub(crate) fn of(ruleset: &str) -> Result<Self> {
        match ruleset.parse::<Ruleset>()?.name() {
            "konane" => Ok(Self::Konane),
            name => Target::named(name).map(Self::Tiles).map_err(|_| {
                Error::input(format!(
                    "the constructions cover tiles, lattice, lattice-original, door and konane, but not {name}"
                ))
            }),
        }
    }
}

impl Session {
    /// Builds a board of `tiles`, `lattice`, `lattice-original`, `door` or `konane` for the value of
    /// the expression. The construction for Konane is tested but not proved, so [`check`](Self::check)
    /// a board that matters.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Limit`], before anything is built, if it would have over 4,194,304 cells.
    pub fn construct(&mut self, value: &str, ruleset: &str, job: &Job) -> Result<Construction> {
        // The board's letters, its text and what reading that text takes.
        const BYTES_IN_CELL: u64 = 32;
        let method = Method::of(ruleset)?;
        let value = self.game(value, job)?;
        let mut calculator = Calculator::new(&self.store, &job.engine);
        let Method::Tiles(target) = method else {
            let (board, Size { tiles, rows, columns }) =
                konane_board(value, &mut calculator, &job.engine)?;
            let value = calculator.text(value)?.to_string();
            let position = board.to_string();
            return Ok(Construction { value, ruleset: "konane", position, tiles, rows, columns });
        };
        let blueprint = Blueprint::new(value, target, &mut calculator)?;
        let Size { tiles, rows, columns } = blueprint.size();
        let cells = rows.saturating_mul(columns);
        let too_large = || {
            let [tiles, rows, columns, limit] =
                [tiles, rows, columns, MOST_CELLS as u64].map(grouped);
            let size = format!("{tiles} tiles in {rows} rows and {columns} columns");
            let message = format!("the board would have {size}, and the limit is {limit} cells");
            Error::new(ErrorKind::Limit, message)
        };
        if cells > MOST_CELLS as u64 {
            return Err(too_large());
        }
        let _memory = job.reserve(BYTES_IN_CELL * cells)?;
        let board = blueprint.build().ok_or_else(too_large)?;
        Ok(Construction {
            value: calculator.text(value)?.to_string(),
            ruleset: target.map_or("tiles", Target::name),
            position: board.to_string(),
            tiles,
            rows,
            columns,
        })
    }

    /// A letter for the job of each tile, in a board of Turning Tiles that has been constructed.
    pub(crate) fn regions(&mut self, value: &str, job: &Job) -> Result<String> {
        let value = self.game(value, job)?;
        Ok(Blueprint::new(value, None, &mut Calculator::new(&self.store, &job.engine))?.regions())
    }

    /// Evaluates a construction's board as any other position would be.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Invalid`] if its value is not the stated one.
    pub fn check(&mut self, construction: &Construction, job: &Job) -> Result<()> {
        let stated = self.game(&construction.value, job)?;
        let board = Board::parse(construction.ruleset, &construction.position)?;
        let found = board.value(&mut self.tables, &self.store, &job.engine)?;
        if found == stated {
            return Ok(());
        }
        let found = self.notation(found, job)?.abridged(200);
        Err(Error::new(
            ErrorKind::Invalid,
            format!("the board's value is {found}, not {}", construction.value),
        ))
    }

    /// Every value born by a day up to 3, the earlier ones first.
    pub fn born_by(&mut self, day: u32, job: &Job) -> Result<Vec<String>> {
        let mut calculator = Calculator::new(&self.store, &job.engine);
        let values = calculator.born_by(day)?;
        values.into_iter().map(|value| Ok(calculator.text(value)?.to_string())).collect()
    }
}

fn reduced(position: &str, to: &str) -> Result<([Board; 2], Target)> {
    let target = Target::named(to)?.ok_or_else(|| {
        InputError::new("Turning Tiles reduces to lattice, lattice-original or door")
    })?;
    let board = Board::parse("tiles", position)?;
    let image = hissho_tiles::reduce(&board, target)?;
    Ok(([board, image], target))
}

/// The position of `lattice`, `lattice-original` or `door` to which Suetsugu reduces a position of
/// Turning Tiles without green. The one for `lattice-original` may be another game: see
/// [`first_difference`].
///
/// ```
/// assert_eq!(hissho::cgt::reduce("LoRL", "door")?, "+LoR+l+");
/// # Ok::<(), hissho::Error>(())
/// ```
pub fn reduce(position: &str, to: &str) -> Result<String> {
    let ([_, image], _) = reduced(position, to)?;
    Ok(image.to_string())
}

/// Compares the game trees of a position and of what [`reduce`] makes of it. `None` if they are the same.
pub fn first_difference(position: &str, to: &str, job: &Job) -> Result<Option<Difference>> {
    let (boards, target) = reduced(position, to)?;
    let play = |(player, name): (Player, String)| Play { player: player_name(player), name };
    Ok(hissho_tiles::first_difference(boards.each_ref(), &job.engine)?.map(|found| Difference {
        after: found.after.into_iter().map(play).collect(),
        play: play((found.player, found.name)),
        only_in: ["tiles", target.name()][found.game],
    }))
}
