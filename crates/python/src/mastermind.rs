//! Mastermind and Wordle.

use std::path::PathBuf;

use hissho::bindings::{self, svg};
use hissho::mastermind::{self, Game, Heuristic, Options};
use pyo3::prelude::*;
use serde_json::json;

use crate::convert::{Whole, chosen, exception, objective, seconds};
use crate::watch::run;

/// The objective, whether guesses must be consistent, the most guesses, and the first.
type Given = (String, bool, Option<Whole<u32>>, Option<String>);

fn read((name, consistent, max_guesses, first_guess): Given) -> PyResult<Options> {
    let mut options = Options::default();
    (options.objective, options.consistent) = (objective(&name)?, consistent);
    (options.max_guesses, options.first_guess) = (max_guesses.map(|most| most.0), first_guess);
    Ok(options)
}

fn borrowed(words: &[String]) -> Vec<&str> {
    words.iter().map(String::as_str).collect()
}

#[pyclass(frozen, module = "hissho._native")]
pub(crate) struct Mastermind(Game);

#[pymethods]
impl Mastermind {
    #[staticmethod]
    fn of_codes(
        pegs: Whole<u32>,
        colors: Whole<u32>,
        repeats: bool,
        letters: Option<&str>,
    ) -> PyResult<Self> {
        let game = Game::new(pegs.0, colors.0)
            .and_then(|game| if repeats { Ok(game) } else { game.without_repeats() })
            .and_then(|game| letters.into_iter().try_fold(game, Game::with_letters));
        game.map(Self).map_err(exception)
    }

    #[staticmethod]
    fn of_words(secrets: Vec<String>, guesses: Vec<String>) -> PyResult<Self> {
        Game::of_words(&borrowed(&secrets), &borrowed(&guesses)).map(Self).map_err(exception)
    }

    fn solve(&self, py: Python<'_>, options: Given) -> PyResult<Strategy> {
        let options = read(options)?;
        run(py, |job| mastermind::solve(&self.0, &options, job)).map(Strategy)
    }

    fn follow(&self, py: Python<'_>, heuristic: &str, options: Given) -> PyResult<Strategy> {
        const HEURISTICS: [(&str, Heuristic); 5] = [
            ("knuth", Heuristic::Knuth),
            ("expected-size", Heuristic::ExpectedSize),
            ("entropy", Heuristic::Entropy),
            ("most-parts", Heuristic::MostParts),
            ("first", Heuristic::First),
        ];
        let (heuristic, options) = (chosen("heuristic", heuristic, &HEURISTICS)?, read(options)?);
        run(py, |job| mastermind::follow(&self.0, heuristic, &options, job)).map(Strategy)
    }

    fn assist(
        &self,
        py: Python<'_>,
        clues: Vec<String>,
        options: Given,
        patience: f64,
    ) -> PyResult<String> {
        let (clues, options) = (borrowed(&clues), read(options)?);
        let patience = seconds("patience", patience)?;
        let advice = run(py, |job| mastermind::assist(&self.0, &clues, &options, patience, job))?;
        let record = json!({
            "guess": advice.guess, "remaining": advice.remaining,
            "optimal": advice.optimal, "solved": advice.solved,
        });
        Ok(record.to_string())
    }

    fn classes(&self, py: Python<'_>, guesses: Vec<String>) -> PyResult<Vec<String>> {
        run(py, |job| mastermind::classes(&self.0, &borrowed(&guesses), job))
    }
}

#[pyclass(frozen, module = "hissho._native")]
pub(crate) struct Strategy(mastermind::Strategy);

#[pymethods]
impl Strategy {
    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        run(py, |job| mastermind::Strategy::open(path, job)).map(Self)
    }

    #[staticmethod]
    fn parse(py: Python<'_>, file: &str) -> PyResult<Self> {
        run(py, |job| bindings::read_strategy(file, job)).map(Self)
    }

    fn figures(&self) -> (u64, u32, u64, String, bool) {
        let Self(found) = self;
        (found.total(), found.worst(), found.secrets(), found.first_guess(), found.is_optimal())
    }

    fn lines(&self, py: Python<'_>) -> Vec<Vec<String>> {
        py.detach(|| self.0.lines().collect())
    }

    fn file(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| bindings::strategy_file(&self.0)).map_err(exception)
    }

    fn svg(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| svg::strategy(&self.0)).map_err(exception)
    }
}

#[pyfunction]
pub(crate) fn score(secret: &str, guess: &str) -> PyResult<(usize, usize)> {
    mastermind::score(secret, guess).map(|score| (score.black, score.white)).map_err(exception)
}

#[pyfunction]
pub(crate) fn pattern(secret: &str, guess: &str) -> PyResult<String> {
    mastermind::pattern(secret, guess).map_err(exception)
}
