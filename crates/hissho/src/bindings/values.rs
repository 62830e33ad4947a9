//! Values that outlive any session. Each call works in a store of its own, so a stopped or wasteful
//! calculation leaves nothing behind.

use std::collections::HashMap;
use std::fmt::{self, Write};
use std::sync::Arc;

use hissho_job::Stop;
use hissho_partizan::{Choice, Position, Rank};
use hissho_text::InputError;
use hissho_values::{Calculator, Dyadic, Object, Outcome, Player, Portable, Store, Value};

use crate::cgt::{Notation, Session};
use crate::own::{Evaluator, Ruleset};
use crate::{Job, Result};

/// A value. Equal games are equal here too.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    form: Arc<Portable>,
    /// The number that it equals, as its numerator and denominator.
    pub ratio: Option<(i128, u64)>,
    /// The Nim heap that it equals.
    pub nimber: Option<i128>,
}

/// What an expression gave.
pub enum Answer {
    /// One game.
    Game(Game),
    /// A set of them.
    Games(Vec<Game>),
    /// The result of a test.
    Truth(bool),
    /// Who wins.
    Outcome(Outcome),
}

/// A value, and each player's moves with the value after them and whether they win and are best.
pub type Ranked<M> = (Game, [Vec<(M, Game, bool, bool)>; 2]);

/// The corners of a wall of a thermograph, each as a stop and a temperature.
pub type Wall = Vec<[(i128, u64); 2]>;

fn ratio(number: Dyadic) -> (i128, u64) {
    let (numerator, exponent) = number.parts();
    (numerator, 1 << exponent)
}

impl Game {
    fn export(value: Value, calculator: &mut Calculator<'_>) -> Result<Self> {
        let store = calculator.store();
        Ok(Self {
            form: Arc::new(calculator.export(value)?),
            ratio: store.to_number(value).map(ratio),
            nimber: store.is_nimber(value).then(|| calculator.birthday(value)).transpose()?,
        })
    }

    pub(super) fn with<T>(
        &self,
        job: &Job,
        work: impl FnOnce(Value, &mut Calculator<'_>) -> Result<T>,
    ) -> Result<T> {
        let store = Store::new(&job.0)?;
        let mut calculator = Calculator::new(&store, &job.0);
        work(calculator.import(&self.form)?, &mut calculator)
    }

    /// The game with these options for Left and Right.
    pub fn new(options: [&[Self]; 2], job: &Job) -> Result<Self> {
        let store = Store::new(&job.0)?;
        let mut calculator = Calculator::new(&store, &job.0);
        let [left, right] = options.map(|side| {
            let values = side.iter().map(|option| calculator.import(&option.form));
            values.collect::<std::result::Result<_, Stop>>()
        });
        Self::export(calculator.game([left?, right?])?, &mut calculator)
    }

    /// The usual notation, or its start and `...` if it has more than `most` characters.
    pub fn text(&self, most: Option<usize>, job: &Job) -> Result<String> {
        struct Watched<'a>(String, &'a Job);
        impl Write for Watched<'_> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.0 += text;
                self.1.0.check().or(Err(fmt::Error))
            }
        }
        let notation = self.with(job, |value, calculator| {
            Ok(Notation::of_object(&Object::Game(value), calculator)?)
        })?;
        if let Some(most) = most {
            return Ok(notation.abridged(most));
        }
        // Python makes a copy.
        let _memory = job.0.reserve(notation.length().saturating_mul(3))?;
        let mut text = Watched(String::new(), job);
        write!(text, "{notation}").or_else(|_| job.0.check())?;
        Ok(text.0)
    }

    /// An expression for it whose length is in proportion to its canonical form.
    pub fn statements(&self, job: &Job) -> Result<String> {
        self.with(job, |_, calculator| Ok(calculator.statements(&self.form)?))
    }

    /// Each player's wall of the thermograph.
    pub fn walls(&self, job: &Job) -> Result<[Wall; 2]> {
        let graph = self.with(job, |value, calculator| Ok(calculator.thermograph(value)?))?;
        let corner = |(stop, temperature)| [ratio(stop), ratio(temperature)];
        Ok(Player::BOTH.map(|player| graph.wall(player).into_iter().map(corner).collect()))
    }
}

/// Runs an expression in which the `operands` are `a`, `b` and `c`. With `wants_game`, any other
/// result is an error.
pub fn calculate(
    expression: &str,
    operands: &[Game],
    wants_game: bool,
    job: &Job,
) -> Result<Answer> {
    let mut session = Session::new(job)?;
    let mut calculator = Calculator::new(&session.store, &job.0);
    for (name, operand) in ["a", "b", "c"].into_iter().zip(operands) {
        session.interpreter.assign(name, Object::Game(calculator.import(&operand.form)?));
    }
    let answer = crate::cgt::interpret(
        expression,
        (&mut session.interpreter, &mut session.tables),
        &mut calculator,
        job,
    )?;
    let mut export = |value| Game::export(value, &mut calculator);
    Ok(match answer.ok_or_else(|| InputError::new("the expression is empty"))?.object {
        Object::Set(all) if !wants_game => {
            Answer::Games(all.into_iter().map(export).collect::<Result<_>>()?)
        }
        Object::Truth(truth) if !wants_game => Answer::Truth(truth),
        Object::Outcome(outcome) if !wants_game => Answer::Outcome(outcome),
        other => Answer::Game(export(other.game()?)?),
    })
}

fn export_all<M>(
    (value, moves): (Value, [Vec<(M, Rank)>; 2]),
    calculator: &mut Calculator<'_>,
) -> Result<Ranked<M>> {
    let mut games = HashMap::from([(value, Game::export(value, calculator)?)]);
    for (_, rank) in moves.iter().flatten() {
        if let std::collections::hash_map::Entry::Vacant(slot) = games.entry(rank.value) {
            slot.insert(Game::export(rank.value, calculator)?);
        }
    }
    let exported =
        |(played, rank): (M, Rank)| (played, games[&rank.value].clone(), rank.winning, rank.best);
    Ok((games[&value].clone(), moves.map(|side| side.into_iter().map(exported).collect())))
}

/// The value of a position of a built-in ruleset.
pub fn board_value(board: &Position, job: &Job) -> Result<Game> {
    let Session { store, mut tables, .. } = Session::new(job)?;
    Game::export(board.value(&mut tables, &store, &job.0)?, &mut Calculator::new(&store, &job.0))
}

/// The same with its moves, each of which is a name and a position.
pub fn analyze(board: &Position, job: &Job) -> Result<Ranked<(String, String)>> {
    let Session { store, mut tables, .. } = Session::new(job)?;
    let mut calculator = Calculator::new(&store, &job.0);
    let analysis = board.analyze(&mut tables, &mut calculator, &job.0)?;
    let ranked = |Choice { name, position, value, winning, best }| {
        ((name, position.to_string()), Rank { value, winning, best })
    };
    let moves = analysis.moves.map(|side| side.into_iter().map(ranked).collect());
    export_all((analysis.value, moves), &mut calculator)
}

#[doc(hidden)]
impl<R: Ruleset> Evaluator<R> {
    /// The rules, whose moves must stay the same.
    pub fn ruleset_mut(&mut self) -> &mut R {
        &mut self.ruleset
    }

    /// As [`value`](Self::value).
    pub fn portable_value(&mut self, position: &R::Position, job: &Job) -> Result<Game> {
        let value = self.values([position], job)?[0];
        Game::export(value, &mut Calculator::new(&self.store, &job.0))
    }

    /// As [`analyze`](Self::analyze).
    pub fn portable_analysis(
        &mut self,
        position: &R::Position,
        job: &Job,
    ) -> Result<Ranked<R::Position>> {
        export_all(self.ranked(position, job)?, &mut Calculator::new(&self.store, &job.0))
    }
}
