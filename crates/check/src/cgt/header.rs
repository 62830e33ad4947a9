//! What a proof sets out to show: who wins a position, or its value.

use std::collections::BTreeMap;

use hissho_files::Fields;
use hissho_job::Job;

use super::claims::{Claims, WORKING_BYTES};
use super::grid::Grid;
use super::notation::Notation;
use super::player::{Play, Player};
use super::row::read_board;
use super::rulesets::{self, Ruleset, find_move};
use super::starts::Starts;
use super::values::{Proved, Values};
use crate::refusal::{Checked, Refusal, require};
use crate::statement::Statement;

/// A sentence has no room for more of a position or a value. The statement has all of it.
const LONGEST_QUOTE: usize = 200;

enum Goal {
    Starts(Starts),
    Value { with_options: bool },
}

pub(super) struct Header {
    pub(super) ruleset: &'static dyn Ruleset,
    pub(super) play: Play,
    position: Grid,
    goal: Goal,
}

impl Header {
    pub(super) fn read(fields: &Fields) -> Result<Self, Refusal> {
        let name: String = fields.required("ruleset")?;
        let Some(ruleset) = rulesets::named(&name) else {
            return Err(Refusal::Unknown(format!(
                "its ruleset, `{name}`, is unknown to this release of Hissho; a later one may have it"
            )));
        };
        let play = match fields.required::<String>("play")?.as_str() {
            "normal" => Play::Normal,
            "misere" => Play::Misere,
            other => return Err(Refusal::Wrong(format!("`{other}` is not a valid `play`"))),
        };
        let position = read_board(fields.text("position")?, ruleset)?;
        let goal = read_goal(fields, ruleset)?;
        Ok(Self { ruleset, play, position, goal })
    }

    /// Checks that the header follows from the rows, and says what it shows.
    pub(super) fn conclude(
        &self,
        claims: &Claims<'_>,
        values: &Values,
        job: &Job,
    ) -> Result<Checked, Refusal> {
        let _memory = job.reserve(WORKING_BYTES * self.position.area() as u64)?;
        require!(
            self.ruleset.is_legal(&self.position),
            "`{}` is not a legal position of {}",
            self.position,
            self.ruleset.name()
        );
        match &self.goal {
            Goal::Starts(starts) => starts.conclude(&self.position, claims),
            Goal::Value { with_options } => {
                let notation = Notation::new(&claims.context.games, job)?;
                self.conclude_value(*with_options, values, &notation, job)
            }
        }
    }

    fn conclude_value(
        &self,
        with_options: bool,
        values: &Values,
        notation: &Notation<'_>,
        job: &Job,
    ) -> Result<Checked, Refusal> {
        let Proved { value, outcome } = values.of(&self.position)?;
        let value = notation.text(value)?;
        let ruleset = self.ruleset.name().to_owned();
        let position = self.position.to_string();
        let mut claim = format!(
            "{ruleset} `{}` has the value {}, so the outcome is {outcome}",
            quoted(&position),
            quoted(&value)
        );
        let mut options = BTreeMap::new();
        if with_options {
            let memory = job.empty_reservation();
            let mut boards = Vec::new();
            for player in Player::BOTH {
                find_move(self.ruleset, &self.position, player, |board| {
                    memory.grow(4 * (size_of::<Grid>() + board.area()) as u64)?;
                    boards.push(board);
                    job.check().map(|()| false)
                })?;
            }
            for board in boards {
                options.insert(board.to_string(), notation.text(&values.of(&board)?.value)?);
            }
            claim += "; the value after each move is proved too";
        }
        let statement =
            Statement::CgtValue { ruleset, position, value, outcome: *outcome, options };
        Ok(Checked { claim, statement, trusted: Vec::new(), complete: true })
    }
}

fn read_goal(fields: &Fields, ruleset: &dyn Ruleset) -> Result<Goal, Refusal> {
    let starts = Starts::read(fields, ruleset)?;
    let scope: Option<String> = fields.optional("value-of")?;
    let scope: Option<Vec<&str>> = scope.as_ref().map(|scope| scope.split_whitespace().collect());
    let wrong = |reason: &str| Err(Refusal::Wrong(reason.to_owned()));
    match (starts, scope.as_deref()) {
        (Some(starts), None) => Ok(Goal::Starts(starts)),
        (None, Some(["position"])) => Ok(Goal::Value { with_options: false }),
        (None, Some(["position", "and", "options"])) => Ok(Goal::Value { with_options: true }),
        (None, Some(_)) => wrong("`value-of` is `position` or `position and options`"),
        (None, None) => wrong("it states neither `left-starts` nor `right-starts` nor `value-of`"),
        (Some(_), Some(_)) => wrong("it states both a start and `value-of`"),
    }
}

/// `text` is in ASCII.
fn quoted(text: &str) -> String {
    if text.len() <= LONGEST_QUOTE {
        text.to_owned()
    } else {
        format!("{}...", &text[..LONGEST_QUOTE])
    }
}
