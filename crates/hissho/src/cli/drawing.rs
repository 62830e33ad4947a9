//! The pictures of a position or a value.

use clap::{Args, ValueEnum};
use hissho_draw::Picture;
use hissho_job::InputError;
use hissho_partizan::Board;
use hissho_values::{Calculator, Object, Player, Value};

use super::picture_files::PictureFiles;
use crate::cgt::{Notation, Session};
use crate::pictures::{board, thermograph, tree};
use crate::{Job, Result};

const LONGEST_LABEL: usize = 28;

#[derive(Args)]
#[command(next_help_heading = "Pictures", mut_group("picture", |group| group.conflicts_with("batch")))]
pub(super) struct Drawing {
    #[command(flatten)]
    files: PictureFiles,
    /// What to draw [default: a position's board, or a value's thermograph]
    #[arg(long, value_enum, ignore_case = true, requires = "picture")]
    draw: Option<Kind>,
    /// The moves down to which a tree is drawn [default: as many as fit a page]
    #[arg(long, value_name = "N", value_parser = super::number, requires = "draw")]
    depth: Option<u32>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// The position
    Board,
    /// The value's thermograph
    Thermograph,
    /// A position's moves, or a value's canonical form
    Tree,
}

pub(super) enum Subject<'a> {
    Position(&'a Board),
    Result(&'a Object),
}

impl Drawing {
    pub(super) fn prepare(&self) -> Result<()> {
        self.files.prepare()
    }

    pub(super) fn require_none(&self) -> Result<()> {
        if self.files.are_wanted() {
            Err(InputError::new("a picture needs an expression or --file").into())
        } else {
            Ok(())
        }
    }

    pub(super) fn save(
        &self,
        subject: Subject<'_>,
        session: &mut Session,
        job: &Job,
    ) -> Result<()> {
        self.files.save(|| self.picture(subject, session, &job.0))
    }

    fn picture(
        &self,
        subject: Subject<'_>,
        Session { store, tables, .. }: &mut Session,
        job: &hissho_job::Job,
    ) -> Result<Picture> {
        let (store, depth) = (&*store, self.depth.map(|depth| depth as usize));
        let text = |value: Value| {
            Notation::of_object(&Object::Game(value), &mut Calculator::new(store, job))
                .map(|text| text.abridged(LONGEST_LABEL))
        };
        let value = match (subject, self.draw) {
            (Subject::Position(position), None | Some(Kind::Board)) => {
                return Ok(board::picture(position, true));
            }
            (Subject::Position(position), Some(Kind::Thermograph)) => {
                position.value(tables, store, job)?
            }
            (Subject::Position(position), Some(Kind::Tree)) => {
                let options = |position: &Board| {
                    let boards = |player| {
                        position
                            .moves(player, job)
                            .map(|moves| moves.into_iter().map(|(_, next)| next).collect())
                    };
                    Ok([boards(Player::Left)?, boards(Player::Right)?])
                };
                let label = |position: &Board| {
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
        let Some(Kind::Tree) = self.draw else {
            return Ok(thermograph::picture(&*calculator.thermograph(value)?));
        };
        let options = |&value: &Value| {
            let mut options = store.canonical_options(value)?;
            options.iter_mut().try_for_each(|side| calculator.sort_for_printing(side))?;
            Ok(options)
        };
        tree::picture(value, depth, options, |&value| Ok(tree::label(None, &text(value)?)))
    }
}
