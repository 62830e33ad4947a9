//! A game in the form that the search takes.

use hissho_job::{Job, Stop};

use crate::answers::Answers;
use crate::game::Game;
use crate::game::hints::{HardMode, Hints};
use crate::ids::CodeId;
use crate::objective::Objective;
use crate::options::Options;
use crate::search::{Opening, Problem};
use crate::symmetry::{PegwiseSymmetries, SetSymmetries, Symmetries};

/// The tables for some secrets of a game.
pub(crate) struct Prepared<'a> {
    options: &'a Options,
    secrets: Vec<CodeId>,
    answers: Answers,
    symmetries: Option<Box<dyn Symmetries>>,
    hard: Option<HardMode<'a>>,
}

impl<'a> Prepared<'a> {
    /// For `secrets` in rising order, in a game of a [fit size](Game::check_size).
    pub(crate) fn new(
        game: &'a Game,
        secrets: impl Iterator<Item = usize>,
        options: &'a Options,
        job: &Job,
    ) -> Result<Self, Stop> {
        let secrets: Vec<CodeId> = secrets.map(|secret| secret as CodeId).collect();
        let mut answers = game.answers(&secrets, job)?;
        // Weights do not change the worst case, and the bounds are sharper without them.
        if options.objective == Objective::Total {
            answers.weights = game.weights();
        }
        let symmetries: Option<Box<dyn Symmetries>> = match game.codes() {
            Some(codes) if codes.black_only && codes.repeats => {
                Some(Box::new(PegwiseSymmetries::new(codes)))
            }
            Some(codes) => Some(Box::new(SetSymmetries::new(codes))),
            None => None,
        };
        let hard = match game.words() {
            Some(words) if options.needs_hints() => Some(HardMode::new(words, &secrets, job)?),
            _ => None,
        };
        Ok(Self { options, secrets, answers, symmetries, hard })
    }

    /// The problem from the start of the game, with this first guess if it is fixed.
    pub(crate) fn problem(&self, first: Option<usize>) -> Problem<'_> {
        Problem {
            answers: &self.answers,
            symmetries: self.symmetries.as_deref(),
            secrets: &self.secrets,
            objective: self.options.objective,
            consistent: self.options.consistent,
            hard: self.hard.as_ref(),
            hints: Hints::default(),
            depth: self.options.depth(0),
            opening: first.map_or(Opening::Any, |guess| Opening::Fixed(guess as CodeId)),
            deadline: None,
        }
    }
}
