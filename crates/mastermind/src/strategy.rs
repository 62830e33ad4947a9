//! A strategy, and its figures.

use crate::export::{self, Step};
use crate::game::Game;
use crate::options::Options;
use crate::own_strategy::{self, OwnLine};
use crate::tree::Tree;

/// A way to find every secret of a game.
#[derive(Clone, Debug)]
pub struct Strategy {
    pub(crate) play: Play,
    pub(crate) options: Options,
    pub(crate) optimality: Optimality,
}

#[derive(Clone, Debug)]
pub(crate) enum Play {
    /// For Mastermind or Wordle.
    BuiltIn { game: Game, tree: Tree },
    /// For a user's game. There is at least one line.
    Own(Vec<OwnLine>),
}

/// What is known of whether a strategy is the best for its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Optimality {
    Unknown,
    /// Its file says so, which no check of the file can confirm.
    Stated,
    /// The search that found it has ruled out any better one.
    Proved,
}

impl Strategy {
    pub(crate) fn new(game: &Game, options: &Options, tree: Tree, is_proved: bool) -> Self {
        let optimality = if is_proved { Optimality::Proved } else { Optimality::Unknown };
        let play = Play::BuiltIn { game: game.clone(), tree };
        Self { play, options: options.clone(), optimality }
    }

    /// The sum of the guesses over all secrets, each by its weight.
    pub fn total(&self) -> u64 {
        match &self.play {
            Play::BuiltIn { game, tree } => tree.total(&game.weights()),
            Play::Own(lines) => {
                let totals =
                    lines.iter().map(|line| line.weight.saturating_mul(line.guesses() as u64));
                totals.fold(0, u64::saturating_add)
            }
        }
    }

    /// The most guesses that a secret takes.
    pub fn worst(&self) -> u32 {
        match &self.play {
            Play::BuiltIn { tree, .. } => tree.worst(),
            Play::Own(lines) => lines.iter().map(|line| line.guesses() as u32).fold(0, u32::max),
        }
    }

    /// The number of secrets.
    pub fn secrets(&self) -> u64 {
        match &self.play {
            Play::BuiltIn { tree, .. } => tree.secrets(),
            Play::Own(lines) => lines.len() as u64,
        }
    }

    /// The sum of the secrets' weights, or else their number.
    pub fn weight(&self) -> u64 {
        match &self.play {
            Play::BuiltIn { game, .. } => game.weight(),
            Play::Own(lines) => lines.iter().map(|line| line.weight).fold(0, u64::saturating_add),
        }
    }

    /// The guess that every game starts with. It is empty if a game needs none.
    pub fn first_guess(&self) -> String {
        match &self.play {
            Play::BuiltIn { game, tree } => game.text(tree.guess),
            Play::Own(lines) => lines[0].turns.first().cloned().unwrap_or_default(),
        }
    }

    /// Whether it is proved best for its options, or its file says so.
    pub fn is_optimal(&self) -> bool {
        self.optimality != Optimality::Unknown
    }

    /// Whether the search that gave this value proved it best.
    pub fn is_proved(&self) -> bool {
        self.optimality == Optimality::Proved
    }

    /// For each secret in order, the guesses that find it; the last is the secret.
    pub fn lines(&self) -> Box<dyn Iterator<Item = Vec<String>> + Send + Sync + '_> {
        match &self.play {
            Play::BuiltIn { game, tree } => {
                let spelled =
                    |line: Vec<usize>| line.into_iter().map(|guess| game.text(guess)).collect();
                Box::new(tree.lines().into_iter().map(spelled))
            }
            Play::Own(lines) => Box::new(lines.iter().map(OwnLine::guesses_to_secret)),
        }
    }

    /// The first guess, with all that follows it.
    pub fn steps(&self) -> Step {
        match &self.play {
            Play::BuiltIn { game, tree } => export::step(game, tree, String::new()),
            Play::Own(lines) => own_strategy::step(&Vec::from_iter(lines), 0, ""),
        }
    }

    /// The notation of Knuth's "The Computer as Master Mind".
    pub fn knuth(&self) -> String {
        let codes = match &self.play {
            Play::BuiltIn { game, .. } => game.codes().filter(|codes| !codes.black_only),
            Play::Own(_) => None,
        };
        self.steps().knuth(codes.map(|codes| codes.pegs), true) + "\n"
    }

    /// A Graphviz graph of the first `guesses` guesses, and at least of the first.
    pub fn dot(&self, guesses: u32) -> String {
        let mut out =
            "digraph strategy {\n  rankdir=LR;\n  node [shape=box, fontname=monospace];\n"
                .to_owned();
        self.steps().dot(guesses.saturating_sub(1), &mut 0, &mut out);
        out + "}\n"
    }
}
