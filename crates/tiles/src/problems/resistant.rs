//! Problems that the [splitting search](super::splitting) answers wrongly with some effort.
//!
//! Each candidate that has the wanted number of winning moves is put to that search. If it answers
//! rightly, the next candidate is a little larger. A right guess counts too, as the search often
//! refutes every losing move long before it can prove the winning one.

use hissho_job::{Job, Stop};
use hissho_partizan::{Parts, Play, Position, Search, Tables};
use hissho_values::{Calculator, Value};

use super::component::{Component, kind_of};
use super::game::Game;
use super::generator::Generator;
use super::problem::{Problem, WinningMove};
use super::settings::{COMPONENTS, Difficulty, Kind, usual_components};
use super::splitting;
use crate::construction::Blueprint;
use crate::letters::Letters;

const MOST_CANDIDATES: usize = 2000;
/// The search may answer so many candidates before the generator gives up.
const MOST_ANSWERED: usize = 40;
const SUMS_FROM_POOL: usize = 200;
const POOL: usize = 16;
/// Sums of values with longer text are slow to find and to prove.
const LONGEST_VALUE: u64 = 16;
/// A part that is built for a value of day 3 has at most so many tiles, and one for a value that
/// the user has chosen ten times as many.
const MOST_BUILT_TILES: u64 = 250;

const NOT_FOUND: Stop = Stop::Limit(
    "no such problem was found; ask for less effort, fewer winning moves, or other values or sizes",
);

impl Generator<'_> {
    /// A problem of the difficulty `Large`, `Built` or `Connected`.
    pub(super) fn resistant(&mut self, job: &Job) -> Result<Problem, Stop> {
        let mut answered = 0;
        for _ in 0..MOST_CANDIDATES {
            let candidate = match self.settings.difficulty {
                Difficulty::Connected => self.connected(answered, job)?,
                _ => self.sum_of_parts(answered, job)?,
            };
            let Some(problem) = candidate else { continue };
            let position = Position::parse(problem.game.name(), &problem.position);
            let position = position.expect("every letter is the ruleset's");
            let played = splitting::choose(&position, self.player, self.settings.effort, job)?;
            if problem.winning_moves.iter().all(|winning| Some(&winning.name) != played.as_ref()) {
                return Ok(problem);
            }
            answered += 1;
            if answered == MOST_ANSWERED {
                break;
            }
        }
        Err(NOT_FOUND)
    }

    /// One board whose winning moves come from the search for a winner.
    fn connected(&mut self, growth: usize, job: &Job) -> Result<Option<Problem>, Stop> {
        const SQUARES_FOR_A_TOKEN: usize = 7;
        let game = self.settings.game;
        let wanted = self.settings.winning_moves;
        let squares = game.connected_squares(self.settings.effort) + growth;
        let board = game.random_board(squares, squares / SQUARES_FOR_A_TOKEN, &mut self.random);
        let position = game.position(&board);
        let legal_moves = position.moves(self.player, job)?.len();
        if legal_moves < (3 * wanted).max(squares / 4)
            || Parts::new(&position, job)?.split(&position)?.len() != 1
        {
            return Ok(None);
        }
        let mut search = Search::new(&position, Play::Normal, None, self.calculator.store(), job)?;
        let winning = search.winning_moves(self.player, wanted)?.unwrap_or_default();
        let mut names = Vec::from_iter(winning.into_iter().map(|played| played.name));
        names.sort();
        Ok((names.len() == wanted).then(|| Problem {
            game,
            position: position.to_string(),
            player: self.player,
            legal_moves,
            parts: Vec::new(),
            total: None,
            winning_moves: names
                .into_iter()
                .map(|name| WinningMove { name, reason: None })
                .collect(),
        }))
    }

    /// Parts side by side, whose winning moves come from their values.
    fn sum_of_parts(&mut self, growth: usize, job: &Job) -> Result<Option<Problem>, Stop> {
        let usual = usual_components(self.settings.difficulty);
        let count = self.settings.components.unwrap_or((usual + growth).min(*COMPONENTS.end()));
        let mut pool = match self.settings.difficulty {
            Difficulty::Built => self.built_parts(job)?,
            _ => self.large_parts(job)?,
        };
        for _ in 0..SUMS_FROM_POOL {
            job.check()?;
            self.random.shuffle(&mut pool);
            let parts = pool.iter().cycle().take(count);
            let sum = Vec::from_iter(parts.map(|(kind, component)| (*kind, component)));
            if let Some((total, winning)) = self.solution(&sum)? {
                return self.describe(&sum, total, &winning).map(Some);
            }
        }
        Ok(None)
    }

    /// Random parts that have many moves but short values other than 0.
    fn large_parts(&mut self, job: &Job) -> Result<Vec<(Kind, Component)>, Stop> {
        let game = self.settings.game;
        let mut pool = Vec::new();
        while pool.len() < POOL {
            let squares = game.large_part() + self.random.below(3);
            let letters = game.random_board(squares, 2, &mut self.random);
            let position = game.position(&letters);
            let mut tables = Tables::default();
            let value = position.value(&mut tables, self.calculator.store(), job)?;
            if value != Value::ZERO && self.calculator.text(value)?.length() <= LONGEST_VALUE {
                let part = Component::analyzed(game, letters, tables, &mut self.calculator, job)?;
                pool.push((kind_of(value, self.calculator.store())?.unwrap_or(Kind::Mixed), part));
            }
        }
        Ok(pool)
    }

    /// The universal construction's boards for some values.
    fn built_parts(&mut self, job: &Job) -> Result<Vec<(Kind, Component)>, Stop> {
        let store = self.calculator.store();
        let mut values = self.values_to_build()?;
        self.random.shuffle(&mut values);
        let mut pool = Vec::new();
        for value in values.into_iter().take(POOL) {
            let blueprint = Blueprint::new(value, None, &mut self.calculator)?;
            let letters = Letters::of(&blueprint.build().ok_or(NOT_FOUND)?);
            let calculator = &mut self.calculator;
            let part =
                Component::analyzed(Game::Tiles, letters, Tables::default(), calculator, job)?;
            pool.push((kind_of(part.value, store)?.unwrap_or(Kind::Mixed), part));
        }
        Ok(pool)
    }

    /// The user's values, or else those of day 3 that are of the problem's kind. Each is listed often
    /// enough that a few values can make many different sums.
    fn values_to_build(&mut self) -> Result<Vec<Value>, Stop> {
        let calculator = &mut self.calculator;
        let mut values = Vec::new();
        for chosen in self.settings.values {
            let value = calculator.import(chosen)?;
            if tiles_for(value, calculator)? > 10 * MOST_BUILT_TILES {
                return Err(Stop::Limit("a part of a problem is limited to 2,500 tiles"));
            }
            values.push(value);
        }
        if values.is_empty() {
            for value in calculator.born_by(3)? {
                let kind = kind_of(value, calculator.store())?;
                let wanted = self.settings.kind;
                let fits = kind.is_some_and(|kind| wanted == kind || wanted == Kind::Mixed);
                if fits && tiles_for(value, calculator)? <= MOST_BUILT_TILES {
                    values.push(value);
                }
            }
        }
        Ok(values.repeat(POOL.div_ceil(values.len())))
    }
}

fn tiles_for(value: Value, calculator: &mut Calculator<'_>) -> Result<u64, Stop> {
    Ok(Blueprint::new(value, None, calculator)?.size().tiles)
}
