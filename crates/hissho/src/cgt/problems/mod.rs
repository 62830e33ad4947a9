//! Next-move problems in Turning Tiles whose answers are known from game values, for testing game AIs.
//!
//! ```
//! use hissho::Job;
//! use hissho::cgt::problems;
//!
//! let set = problems::generate(5, &problems::Options::default(), &Job::default())?;
//! let replies: Vec<_> = set.iter().map(|problem| Some(format!("I play {}.", problem.target[0]))).collect();
//! assert_eq!(problems::grade(&set, &replies)?.all.right, 5);
//! # Ok::<(), hissho::Error>(())
//! ```

mod answers;
mod grading;
mod inspect;

use std::collections::HashSet;
use std::path::Path;

use hissho_job::Stop;
use hissho_text::InputError;
use hissho_tiles::problems::{self as engine, COMPONENTS, Field, Settings};
pub use hissho_tiles::problems::{Difficulty, Kind};
use hissho_values::Player;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::answers::{load_answers, load_epochs};
pub use self::grading::{Baseline, Grade, Graded, Group, Report, Score, grade, grade_epochs, play};
use super::universal::PLAYERS;
use crate::{Error, Job, Result, files};

const FORMAT: &str = "hissho problem 1";

/// What to generate. The same options give the same problems, and a longer set starts with a shorter one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Decides all random choices.
    pub seed: u64,
    /// Problems take these in turn. All five by default.
    pub kinds: Vec<Kind>,
    /// Each round of the kinds takes the next of these. Medium by default.
    pub difficulties: Vec<Difficulty>,
    /// From 2 to 10, or as many as go with the difficulty.
    pub components: Option<usize>,
    /// Exactly so many moves win, of at least three times as many. One by default.
    pub winning_moves: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seed: 0,
            kinds: vec![
                Kind::Numbers,
                Kind::Switches,
                Kind::Infinitesimals,
                Kind::Nimbers,
                Kind::Mixed,
            ],
            difficulties: vec![Difficulty::Medium],
            components: None,
            winning_moves: 1,
        }
    }
}

/// One problem. As a line of JSON it is a sample for Inspect.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Problem {
    /// Its name within the set.
    pub id: String,
    /// The rules, the board and the question.
    pub input: String,
    /// Every winning move.
    pub target: Vec<String>,
    /// What a solver should not see.
    pub metadata: Metadata,
}

/// A problem's position, and why its answer is right.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Metadata {
    format: String,
    /// The board.
    pub position: String,
    /// `left` or `right`.
    pub to_move: String,
    /// The components' values.
    pub kind: Kind,
    /// The components' sizes.
    pub difficulty: Difficulty,
    /// How many moves there are to choose from.
    pub legal_moves: usize,
    /// The board's value, unless its text is over 200 characters.
    pub value: Option<String>,
    /// The independent parts of the board.
    pub components: Vec<Component>,
    /// The answer in words.
    pub explanation: String,
}

/// A part of a problem's board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Component {
    /// The square of its token.
    pub token: String,
    /// It alone.
    pub position: String,
    /// The kind of its value.
    pub kind: Kind,
    /// Its value.
    pub value: String,
}

/// The word for a kind or a difficulty.
pub(crate) fn word(variant: impl std::fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}

impl Problem {
    fn new(
        made: engine::Problem,
        Settings { seed, kind, difficulty, .. }: Settings,
        number: usize,
    ) -> Self {
        let (input, explanation) = (made.prompt(), made.explanation());
        let component = |engine::Part { token, position, kind, value }| Component {
            token,
            position,
            kind,
            value,
        };
        Self {
            id: format!("{}-{}-{seed}-{}", word(kind), word(difficulty), number + 1),
            input,
            target: made.winning_moves.into_iter().map(|winning| winning.name).collect(),
            metadata: Metadata {
                format: FORMAT.to_owned(),
                position: made.position,
                to_move: PLAYERS[made.player as usize].to_owned(),
                kind,
                difficulty,
                legal_moves: made.legal_moves,
                value: made.total,
                components: made.parts.into_iter().map(component).collect(),
                explanation,
            },
        }
    }

    fn field(&self) -> Result<(Field, Player)> {
        let Metadata { position, to_move, .. } = &self.metadata;
        let player = PLAYERS.iter().position(|name| name == to_move);
        let player =
            Player::BOTH[player.ok_or_else(|| InputError::unknown("player", to_move, PLAYERS))?];
        let field = Field::parse(position)?;
        let legal = field.moves(player);
        match self.target.iter().find(|target| !legal.contains(target)) {
            Some(target) => {
                Err(InputError::new(format!("its target {target} is not a legal move")).into())
            }
            None => Ok((field, player)),
        }
    }
}

/// Makes `count` problems.
///
/// # Errors
///
/// [`ErrorKind::Limit`](crate::ErrorKind::Limit) if so many winning moves are too rare to find.
pub fn generate(count: usize, options: &Options, job: &Job) -> Result<Vec<Problem>> {
    const BYTES_IN_PROBLEM: u64 = 8 << 10;
    let &Options { seed, ref kinds, ref difficulties, components, winning_moves } = options;
    let (fewest, most) = COMPONENTS.into_inner();
    let faults = [
        (count == 0, "the count must be at least 1".to_owned()),
        (
            kinds.is_empty() || difficulties.is_empty(),
            "problems need a kind and a difficulty".to_owned(),
        ),
        (
            components.is_some_and(|count| !COMPONENTS.contains(&count)),
            format!("a problem has {fewest} to {most} components"),
        ),
        (!(1..=most).contains(&winning_moves), format!("a problem has 1 to {most} winning moves")),
    ];
    if let Some((_, message)) = faults.into_iter().find(|&(is_so, _)| is_so) {
        return Err(InputError::new(message).into());
    }
    let _memory = job.0.reserve(BYTES_IN_PROBLEM.saturating_mul(count as u64))?;
    job.0.stage("making problems", Some(count as u64));
    let make = |number: usize| -> std::result::Result<Problem, Stop> {
        let (kind, difficulty) =
            (kinds[number % kinds.len()], difficulties[number / kinds.len() % difficulties.len()]);
        let components = components.unwrap_or(engine::usual_components(difficulty));
        let settings = Settings { seed, kind, difficulty, components, winning_moves };
        let made = engine::generate(&settings, number as u64, &job.0)?;
        job.0.advance(1).map(|()| Problem::new(made, settings, number))
    };
    Ok(job.0.run(|| (0..count).into_par_iter().map(make).collect::<std::result::Result<_, _>>())?)
}

/// Writes a problem a line, as JSON.
pub fn save(problems: &[Problem], path: impl AsRef<Path>) -> Result<()> {
    files::save(path.as_ref(), |out| {
        problems.iter().try_for_each(|problem| {
            serde_json::to_writer(&mut *out, problem)?;
            writeln!(out)
        })
    })
}

/// Reads what [`save`] wrote.
pub fn load(path: impl AsRef<Path>, job: &Job) -> Result<Vec<Problem>> {
    let text = files::read_text(path.as_ref(), job)?;
    parse(&text).map_err(|error| Error::in_file(error, path.as_ref()))
}

fn parse(text: &str) -> Result<Vec<Problem>> {
    let (mut problems, mut ids) = (Vec::new(), HashSet::new());
    for problem in serde_json::Deserializer::from_str(text).into_iter::<Problem>() {
        let problem = problem
            .map_err(|error| InputError::new(format!("this is not a set of problems: {error}")))?;
        let fault = |message: String| Error::from(InputError::new(message));
        let checked = match &problem.metadata.format {
            format if format != FORMAT => {
                Err(fault(format!("its format, `{format}`, is unknown to this release of Hissho")))
            }
            _ if !ids.insert(problem.id.clone()) => {
                Err(fault("an earlier problem has the same id".to_owned()))
            }
            _ => problem.field(),
        };
        checked.map_err(|error| error.within(format!("problem {}", problem.id)))?;
        problems.push(problem);
    }
    if problems.is_empty() {
        Err(InputError::new("it has no problems").into())
    } else {
        Ok(problems)
    }
}
