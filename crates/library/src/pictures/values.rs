//! Which picture shows a position or a value, and the labels of their trees.

use hissho_partizan::Tables;
use hissho_values::{Calculator, Object, Player};

use super::{board, thermograph, tree};
use crate::cgt::notation::Notation;
use crate::cgt::position::Position;
use crate::cgt::session::{Evaluation, Session};
use crate::cgt::value::{Handle, Value};
use crate::error::{Error, Result};
use crate::job::Job;
use crate::picture::Picture;

const LONGEST_LABEL: usize = 28;
/// What drawing a cell takes: its shapes, and a few copies of their text.
const BYTES_IN_CELL: u64 = 2 << 10;

impl Value {
    /// The thermograph.
    pub fn thermograph_picture(&self, job: &Job) -> Result<Picture> {
        self.inspect(job, thermograph_of)
    }

    /// The tree of the canonical form, down to `depth` moves or as deep as fits a page.
    pub fn tree_picture(&self, depth: Option<u32>, job: &Job) -> Result<Picture> {
        self.inspect(job, |value, calculator| canonical_tree(value, depth, calculator, job))
    }
}

impl Position {
    /// The board or graph, with the names of its rows and columns or of its vertices.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Limit`](crate::ErrorKind::Limit) for a board of over 262,144 cells, or a graph of
    /// over 200 vertices.
    pub fn picture(&self, job: &Job) -> Result<Picture> {
        let _memory = job.reserve(BYTES_IN_CELL * board::cells_to_draw(&self.0)?)?;
        Ok(Picture(board::picture(&self.0, true)))
    }
}

impl Session {
    /// The game that a result of this session stands for.
    pub(crate) fn game_to_draw(&self, result: &Evaluation) -> Result<Handle> {
        match *self.object_of(result)? {
            Object::Game(value) | Object::Form(value, _) | Object::Thermograph(value) => Ok(value),
            _ => Err(Error::input("only a game can be drawn")),
        }
    }
}

pub(crate) fn thermograph_of(value: Handle, calculator: &mut Calculator<'_>) -> Result<Picture> {
    Ok(Picture(thermograph::picture(&*calculator.thermograph(value)?)))
}

fn label(value: Handle, calculator: &mut Calculator<'_>) -> Result<String> {
    Ok(Notation::of_object(&Object::Game(value), calculator)?.abridged(LONGEST_LABEL))
}

pub(crate) fn canonical_tree(
    value: Handle,
    depth: Option<u32>,
    calculator: &mut Calculator<'_>,
    job: &Job,
) -> Result<Picture> {
    let store = calculator.store();
    let options = |&value: &Handle| {
        let mut options = store.canonical_options(value)?;
        for side in &mut options {
            calculator.sort_for_printing(side)?;
        }
        Ok(options)
    };
    let mut writer = Calculator::new(store, &job.engine);
    let node = |&value: &Handle| Ok(tree::label(None, &label(value, &mut writer)?));
    tree::picture(value, depth.map(|depth| depth as usize), options, node).map(Picture)
}

/// The tree of a position's moves, with each board and its value.
pub(crate) fn move_tree(
    Position(root): &Position,
    depth: Option<u32>,
    tables: &mut Tables,
    calculator: &mut Calculator<'_>,
    job: &Job,
) -> Result<Picture> {
    let job = &job.engine;
    let options = |position: &hissho_partizan::Position| {
        let after = |player: Player| -> Result<Vec<_>> {
            Ok(position.moves(player, job)?.into_iter().map(|(_, next)| next).collect())
        };
        Ok([after(Player::Left)?, after(Player::Right)?])
    };
    let memory = job.empty_reservation();
    let node = |position: &hissho_partizan::Position| {
        memory.grow(BYTES_IN_CELL * board::cells_to_draw(position)?)?;
        let value = position.value(tables, calculator.store(), job)?;
        Ok(tree::label(Some(&board::picture(position, false)), &label(value, calculator)?))
    };
    tree::picture(root.clone(), depth.map(|depth| depth as usize), options, node).map(Picture)
}
