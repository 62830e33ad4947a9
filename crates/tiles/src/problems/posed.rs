//! A problem's board as graders and players see it, without the solution.

use hissho_job::{Job, Stop};
use hissho_partizan::Position;
use hissho_text::InputError;
use hissho_values::Player;

use super::field::Field;
use super::game::Game;
use super::reply::{Squares, read_move};
use super::settings::Difficulty;

const MOST_CELLS: usize = 1 << 18;

/// A board on which a move is to be found.
pub struct Posed {
    game: Game,
    pub(super) position: Position,
    /// The same board as bit sets, which small problems fit.
    pub(super) field: Option<Field>,
    squares: Squares,
}

impl Posed {
    /// Reads the board of a problem of this difficulty.
    pub fn parse(game: Game, difficulty: Difficulty, text: &str) -> Result<Self, InputError> {
        let position = Position::parse(game.name(), text)?;
        let board = position.as_board().expect("problems are set on boards");
        let is_small = game == Game::Tiles && !difficulty.resists_splitting();
        let field = if is_small { Some(Field::parse(text)?) } else { None };
        if !is_small && board.width() * board.height() > MOST_CELLS {
            return Err(InputError::new("a problem has at most 262,144 cells"));
        }
        let is_wide = board.width() > 26 || board.height() > 99;
        let squares = if is_wide && !is_small { Squares::Long } else { Squares::Short };
        Ok(Self { game, position, field, squares })
    }

    /// The whole board.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The names of the legal moves.
    pub fn moves(&self, player: Player, job: &Job) -> Result<Vec<String>, Stop> {
        match &self.field {
            Some(field) => Ok(field.moves(player)),
            None => {
                Ok(self.position.moves(player, job)?.into_iter().map(|(name, _)| name).collect())
            }
        }
    }

    /// The move that a reply gives. A domino is named as in `legal`, whichever end the reply has first.
    pub fn read_move(&self, reply: &str, legal: &[String]) -> Option<String> {
        let name = read_move(reply, self.squares)?;
        let (from, to) = name.split_once('-')?;
        let reversed = format!("{to}-{from}");
        Some(if self.game.places_dominoes() && legal.contains(&reversed) { reversed } else { name })
    }
}
