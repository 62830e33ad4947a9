//! Sets of problems: making, saving and reading them.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::Path;

use hissho_text::InputError;
use hissho_tiles::problems::{
    self as engine, COMPONENTS, Difficulty, Game, Kind, Posed, Settings, USUAL_EFFORT,
};
use hissho_values::Player;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::cgt::universal::player_name;
use crate::cgt::value::Value;
use crate::error::{Error, Result};
use crate::files;
use crate::job::Job;

const FORMAT: &str = "hissho problem 1";
const BYTES_IN_PROBLEM: u64 = 8 << 10;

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
    /// `tiles` by default. Large and connected problems may also be of `domineering`, `cram` or `clobber`.
    pub ruleset: String,
    /// With this effort, [`Baseline::Splitting`](super::Baseline::Splitting) solves no large, built
    /// or connected problem.
    pub effort: u32,
    /// The parts of a built problem have some of these values. With none, they have its kind.
    pub values: Vec<Value>,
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
            ruleset: Game::Tiles.name().to_owned(),
            effort: USUAL_EFFORT,
            values: Vec::new(),
        }
    }
}

/// One problem. As a line of JSON it is a sample for Inspect.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Metadata {
    format: String,
    /// The board.
    pub position: String,
    /// `left` or `right`.
    #[cfg_attr(feature = "schema", schemars(with = "Player"))]
    pub to_move: String,
    /// The components' values.
    pub kind: Kind,
    /// The components' sizes.
    pub difficulty: Difficulty,
    /// How many moves there are to choose from.
    pub legal_moves: usize,
    /// The board's value, unless its text is over 200 characters.
    pub value: Option<String>,
    /// The independent parts of the board; none if it is connected.
    pub components: Vec<Component>,
    /// The answer in words.
    pub explanation: String,
    /// The ruleset, unless it is Turning Tiles.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ruleset: Option<String>,
    /// The effort at which the splitting search answers it wrongly, if it was selected for that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resists: Option<u32>,
}

/// A part of a problem's board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Component {
    /// The square of its first token, or else its first square.
    pub token: String,
    /// It alone.
    pub position: String,
    /// The kind of its value.
    pub kind: Kind,
    /// Its value.
    pub value: String,
}

impl Problem {
    fn new(
        made: engine::Problem,
        Settings { game, seed, kind, difficulty, effort, .. }: Settings<'_>,
        number: usize,
    ) -> Self {
        let input = made.prompt();
        let explanation = made.explanation();
        let component = |engine::Part { token, position, kind, value }| Component {
            token,
            position,
            kind,
            value,
        };
        let ruleset = (game != Game::Tiles).then(|| game.name().to_owned());
        // Outside Turning Tiles the kind is always `mixed`, so the ruleset tells more.
        let subject = ruleset.clone().unwrap_or_else(|| kind.to_string());
        Self {
            id: format!("{subject}-{difficulty}-{seed}-{}", number + 1),
            input,
            target: made.winning_moves.into_iter().map(|winning| winning.name).collect(),
            metadata: Metadata {
                format: FORMAT.to_owned(),
                position: made.position,
                to_move: player_name(made.player).to_owned(),
                kind,
                difficulty,
                legal_moves: made.legal_moves,
                value: made.total,
                components: made.parts.into_iter().map(component).collect(),
                explanation,
                ruleset,
                resists: difficulty.resists_splitting().then_some(effort),
            },
        }
    }

    /// Writes it as a line of JSON.
    pub(crate) fn write_line(&self, out: &mut dyn Write) -> io::Result<()> {
        serde_json::to_writer(&mut *out, self)?;
        writeln!(out)
    }

    /// Its board, the player to move, and their legal moves.
    pub(crate) fn posed(&self, job: &Job) -> Result<(Posed, Player, Vec<String>)> {
        let Metadata { position, to_move, difficulty, ruleset, .. } = &self.metadata;
        let player = Player::BOTH.into_iter().find(|&player| player_name(player) == to_move);
        let player = player
            .ok_or_else(|| InputError::unknown("player", to_move, Player::BOTH.map(player_name)))?;
        let game = ruleset.as_deref().map_or(Ok(Game::Tiles), Game::named)?;
        let posed = Posed::parse(game, *difficulty, position)?;
        let legal = posed.moves(player, &job.engine)?;
        match self.target.iter().find(|target| !legal.contains(target)) {
            Some(target) => {
                Err(InputError::new(format!("its target {target} is not a legal move")).into())
            }
            None => Ok((posed, player, legal)),
        }
    }
}

/// Makes `count` problems.
///
/// # Errors
///
/// [`ErrorKind::Limit`](crate::ErrorKind::Limit) if so many winning moves are too rare to find.
pub fn generate(count: usize, options: &Options, job: &Job) -> Result<Vec<Problem>> {
    options.check(count)?;
    let _memory = job.reserve(BYTES_IN_PROBLEM.saturating_mul(count as u64))?;
    let mut problems = Vec::new();
    generate_each(count, options, job, |problem| {
        problems.push(problem);
        Ok::<(), Error>(())
    })?;
    Ok(problems)
}

/// Gives each problem to `visit`, in order. They are made a few at a time, so that they come as a stream.
pub(crate) fn generate_each<E: From<Error>>(
    count: usize,
    options: &Options,
    job: &Job,
    mut visit: impl FnMut(Problem) -> std::result::Result<(), E>,
) -> std::result::Result<(), E> {
    const FOR_EACH_THREAD: usize = 32;
    options.check(count)?;
    if options.difficulties.iter().any(|difficulty| difficulty.resists_splitting()) {
        // The searches for one such problem take all threads, and seconds.
        for number in 0..count {
            visit(options.make(number, job)?)?;
        }
        return Ok(());
    }
    let at_once = count.min(FOR_EACH_THREAD * job.threads());
    let _memory = job.reserve(BYTES_IN_PROBLEM * at_once as u64)?;
    job.engine.stage("making problems", Some(count as u64));
    for first in (0..count).step_by(at_once) {
        let numbers = (first..count.min(first + at_once)).into_par_iter();
        let made: Vec<_> = job
            .engine
            .run(|| Ok::<_, Error>(numbers.map(|number| options.make(number, job)).collect()))?;
        for problem in made {
            visit(problem?)?;
        }
    }
    Ok(())
}

impl Options {
    fn check(&self, count: usize) -> Result<()> {
        let (fewest, most) = COMPONENTS.into_inner();
        if count == 0 {
            return Err(Error::input("the count must be at least 1"));
        }
        if self.kinds.is_empty() || self.difficulties.is_empty() {
            return Err(Error::input("problems need a kind and a difficulty"));
        }
        if self.components.is_some_and(|count| !COMPONENTS.contains(&count)) {
            return Err(Error::input(format!("a problem has {fewest} to {most} components")));
        }
        if !(1..=most).contains(&self.winning_moves) {
            return Err(Error::input(format!("a problem has 1 to {most} winning moves")));
        }
        self.difficulties.iter().try_for_each(|&difficulty| self.check_difficulty(difficulty))
    }

    /// Refuses an option that would have no effect at this difficulty.
    fn check_difficulty(&self, difficulty: Difficulty) -> Result<()> {
        let is_random = matches!(difficulty, Difficulty::Large | Difficulty::Connected);
        let has_kinds = self.kinds != Self::default().kinds && self.kinds != [Kind::Mixed];
        let fault = if Game::named(&self.ruleset)? != Game::Tiles && !is_random {
            "outside Turning Tiles, the difficulty is `large` or `connected`"
        } else if has_kinds && (is_random || !self.values.is_empty()) {
            "large and connected problems, and those with chosen values, are of the kind `mixed`"
        } else if !self.values.is_empty() && difficulty != Difficulty::Built {
            "values are chosen only for the difficulty `built`"
        } else if self.components.is_some() && difficulty == Difficulty::Connected {
            "a connected problem has one component"
        } else {
            return Ok(());
        };
        Err(Error::input(fault))
    }

    /// The problem with this place in the set, counting from 0.
    fn make(&self, number: usize, job: &Job) -> Result<Problem> {
        let &Self { seed, ref kinds, ref difficulties, components, winning_moves, effort, .. } =
            self;
        let difficulty = difficulties[number / kinds.len() % difficulties.len()];
        let is_mixed = matches!(difficulty, Difficulty::Large | Difficulty::Connected)
            || !self.values.is_empty();
        let settings = Settings {
            game: Game::named(&self.ruleset)?,
            seed,
            kind: if is_mixed { Kind::Mixed } else { kinds[number % kinds.len()] },
            difficulty,
            components,
            winning_moves,
            effort,
            values: &Vec::from_iter(self.values.iter().map(Value::form)),
        };
        job.check()?;
        let made = engine::generate(&settings, number as u64, &job.engine)?;
        job.engine.advance(1)?;
        Ok(Problem::new(made, settings, number))
    }
}

/// Writes a problem a line, as JSON.
pub fn save(problems: &[Problem], path: impl AsRef<Path>) -> Result<()> {
    files::save(path.as_ref(), |out| {
        problems.iter().try_for_each(|problem| problem.write_line(out))
    })
}

/// Reads what [`save`] wrote.
pub fn load(path: impl AsRef<Path>, job: &Job) -> Result<Vec<Problem>> {
    let text = files::read_text(path.as_ref(), job)?;
    parse(&text, job).map_err(|error| Error::in_file(error, path.as_ref()))
}

fn parse(text: &str, job: &Job) -> Result<Vec<Problem>> {
    let problems: serde_json::Result<Vec<Problem>> = if text.trim_start().starts_with('[') {
        serde_json::from_str(text)
    } else {
        serde_json::Deserializer::from_str(text).into_iter().collect()
    };
    let problems = problems
        .map_err(|error| InputError::new(format!("this is not a set of problems: {error}")))?;
    let mut ids = HashSet::new();
    for problem in &problems {
        let fault = |message: String| Error::from(InputError::new(message));
        let checked = match &problem.metadata.format {
            format if format != FORMAT => {
                Err(fault(format!("its format, `{format}`, is unknown to this release of Hissho")))
            }
            _ if !ids.insert(problem.id.clone()) => {
                Err(fault("an earlier problem has the same id".to_owned()))
            }
            _ => problem.posed(job),
        };
        checked.map_err(|error| error.within(format!("problem {}", problem.id)))?;
    }
    if problems.is_empty() {
        Err(InputError::new("it has no problems").into())
    } else {
        Ok(problems)
    }
}
