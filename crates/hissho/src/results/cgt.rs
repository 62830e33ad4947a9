use clap::ValueEnum;
use hissho_draw::Picture;
use hissho_partizan::Position;
use hissho_text::InputError;
use hissho_values::{Calculator, Object, Player, Value};
use serde::Serialize;

use crate::Result;
use crate::cgt::{Construction, Notation, Session};
use crate::pictures::{board, thermograph, tree};

const LONGEST_LABEL: usize = 28;

#[derive(Serialize)]
pub(crate) struct Built<'a> {
    #[serde(flatten)]
    pub(crate) construction: &'a Construction,
    pub(crate) checked: bool,
    #[serde(skip_serializing_if = "<[String]>::is_empty")]
    pub(crate) notes: &'a [String],
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum Kind {
    /// The position
    Board,
    /// The value's thermograph
    Thermograph,
    /// A position's moves, or a value's canonical form
    Tree,
}

pub(crate) enum Subject<'a> {
    Position(&'a Position),
    Result(&'a Object),
}

/// Without a `kind`, a position's board or a value's thermograph. `depth` is for a tree.
pub(crate) fn picture(
    subject: Subject<'_>,
    kind: Option<Kind>,
    depth: Option<u32>,
    Session { store, tables, .. }: &mut Session,
    job: &hissho_job::Job,
) -> Result<Picture> {
    let (store, depth) = (&*store, depth.map(|depth| depth as usize));
    let text = |value: Value| {
        Notation::of_object(&Object::Game(value), &mut Calculator::new(store, job))
            .map(|text| text.abridged(LONGEST_LABEL))
    };
    let value = match (subject, kind) {
        (Subject::Position(position), None | Some(Kind::Board)) => {
            return board::named(position);
        }
        (Subject::Position(position), Some(Kind::Thermograph)) => {
            position.value(tables, store, job)?
        }
        (Subject::Position(position), Some(Kind::Tree)) => {
            let options = |position: &Position| {
                let boards = |player| {
                    position
                        .moves(player, job)
                        .map(|moves| moves.into_iter().map(|(_, next)| next).collect())
                };
                Ok([boards(Player::Left)?, boards(Player::Right)?])
            };
            let label = |position: &Position| {
                Ok(tree::label(
                    Some(&board::picture(position, false)),
                    &text(position.value(tables, store, job)?)?,
                ))
            };
            return tree::picture(position.clone(), depth, options, label);
        }
        (_, Some(Kind::Board)) => {
            return Err(
                InputError::new("a value has no board; `cgt analyze` draws positions").into()
            );
        }
        (
            Subject::Result(
                &(Object::Game(value) | Object::Form(value, _) | Object::Thermograph(value)),
            ),
            _,
        ) => value,
        (Subject::Result(_), _) => {
            return Err(InputError::new("only a game can be drawn").into());
        }
    };
    let mut calculator = Calculator::new(store, job);
    let Some(Kind::Tree) = kind else {
        return Ok(thermograph::picture(&*calculator.thermograph(value)?));
    };
    let options = |&value: &Value| {
        let mut options = store.canonical_options(value)?;
        options.iter_mut().try_for_each(|side| calculator.sort_for_printing(side))?;
        Ok(options)
    };
    tree::picture(value, depth, options, |&value| Ok(tree::label(None, &text(value)?)))
}
