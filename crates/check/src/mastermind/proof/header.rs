//! What a proof sets out to show.

use std::collections::HashSet;

use hissho_files::Fields;
use hissho_text::{counted, grouped};

use super::bounds::INFINITE;
use super::goals::Goal;
use super::guesses::Guesses;
use crate::mastermind::game::{Codes, Game, Words};
use crate::mastermind::replay::Cost;
use crate::mastermind::rules::Rules;
use crate::mastermind::table::Table;
use crate::refusal::{Checked, Refusal, require};
use crate::statement::Statement;

const KEYS: [&str; 6] = ["game", "consistent", "max-guesses", "first-guess", "objective", "least"];
const CODE_KEYS: [&str; 4] = ["pegs", "letters", "repeats", "black-only"];
const WORD_KEYS: [&str; 3] = ["same-letters", "weighted", "hard"];
const TABLE_KEYS: [&str; 1] = ["winning-guesses"];

/// The most pegs and the most colours, as a renaming has one digit or letter for each.
pub(super) const MOST_SYMBOLS: usize = 36;

#[derive(Clone, Copy)]
enum Objective {
    Total,
    Worst,
}

impl Objective {
    fn in_words(self) -> &'static str {
        match self {
            Self::Total => "total",
            Self::Worst => "worst case",
        }
    }
}

pub(super) struct Header {
    /// A game of words, or a table, is empty until its rows are read.
    pub(super) rules: Rules,
    /// Whether the row of each secret word has its weight.
    pub(super) is_weighted: bool,
    objective: Objective,
    /// The optimum, or `None` if no strategy keeps to the rules.
    pub(super) least: Option<usize>,
}

impl Header {
    pub(super) fn read(fields: &Fields) -> Result<Self, Refusal> {
        let rules = Rules {
            game: read_game(fields)?,
            consistent: fields.required("consistent")?,
            hard: fields.optional("hard")?.unwrap_or(false),
            max_guesses: fields.optional("max-guesses")?,
            first_guess: fields.optional("first-guess")?,
        };
        let objective = match fields.required::<String>("objective")?.as_str() {
            "total" => Objective::Total,
            "worst" => Objective::Worst,
            other => return Err(unknown("objective", other)),
        };
        let least = match fields.required::<String>("least")?.as_str() {
            "none" => None,
            _ => Some(fields.required("least")?),
        };
        let has_own_rule = rules.consistent || rules.first_guess.is_some();
        require!(
            !matches!(rules.game, Game::Table(_)) || !has_own_rule,
            "in a table, any guess may be made at any time"
        );
        let is_weighted = fields.optional("weighted")?.unwrap_or(false);
        Ok(Self { rules, is_weighted, objective, least })
    }

    /// Fails unless a strategy of this cost has the stated optimum.
    pub(super) fn require_attained(&self, cost: &Cost) -> Result<(), Refusal> {
        let name = self.objective.in_words();
        let attained = match self.objective {
            Objective::Total => cost.total,
            Objective::Worst => cost.worst,
        };
        require!(
            self.least == Some(attained),
            "its strategy has a {name} of {attained}, not the least that it states"
        );
        Ok(())
    }

    /// The goal which says that no strategy is better. The optimum has been attained.
    pub(super) fn first_goal(&self, guesses: &Guesses) -> Goal {
        // Goals count the naming of the secret as a guess, even where the game does not.
        let naming = usize::from(self.rules.game.is_deduction());
        let allowed = self.rules.max_guesses.unwrap_or(usize::MAX).saturating_add(naming);
        let (depth, bound) = match (self.least, self.objective) {
            (None, _) => (allowed, INFINITE),
            (Some(total), Objective::Total) => {
                let all_namings = naming as u64 * guesses.weight(&guesses.secrets);
                (allowed, (total as u64).saturating_add(all_namings))
            }
            (Some(worst), Objective::Worst) => (worst + naming - 1, INFINITE),
        };
        Goal { secrets: guesses.secrets.clone(), depth, hints: Vec::new(), bound }
    }

    pub(super) fn checked(self, guesses: &Guesses) -> Checked {
        let secrets = guesses.secrets.len();
        let all = counted(secrets, "secret", "secrets");
        let result = match self.least {
            Some(least) => format!(
                "the least {} for the {all} is {}: a strategy has it, and none is better",
                self.objective.in_words(),
                grouped(least as u64)
            ),
            None => format!("no strategy finds each of the {all}"),
        };
        let claim = format!("{}: {result}", self.rules.describe());
        let objective = match self.objective {
            Objective::Total => "total",
            Objective::Worst => "worst",
        };
        let codes = match &self.rules.game {
            Game::Codes(codes) => Some(codes),
            Game::Words(_) | Game::Table(_) => None,
        };
        let guess_count = match &self.rules.game {
            Game::Table(table) => table.columns.len(),
            _ => guesses.count(),
        };
        let statement = Statement::MastermindOptimum {
            pegs: codes.map(|codes| codes.pegs),
            colors: codes.map(|codes| codes.colors.chars().count()),
            repeats: codes.map(|codes| codes.repeats),
            secrets,
            guesses: guess_count,
            consistent: self.rules.consistent,
            hard: self.rules.hard,
            weighted: self.rules.game.sum_of_weights().is_some(),
            black_only: codes.is_some_and(|codes| codes.black_only),
            max_guesses: self.rules.max_guesses,
            first_guess: self.rules.first_guess,
            objective: objective.to_owned(),
            least: self.least,
        };
        Checked { claim, statement, trusted: Vec::new(), complete: true }
    }
}

fn read_game(fields: &Fields) -> Result<Game, Refusal> {
    match fields.required::<String>("game")?.as_str() {
        "codes" => {
            refuse_other_keys(fields, &CODE_KEYS)?;
            let pegs = fields.required("pegs")?;
            let colors: String = fields.required("letters")?;
            let different: HashSet<char> = colors.chars().collect();
            require!(different.len() == colors.chars().count(), "it has a letter twice");
            let possible = 1..=MOST_SYMBOLS;
            require!(
                possible.contains(&pegs) && possible.contains(&different.len()),
                "its game is impossible"
            );
            let black_only = fields.optional("black-only")?.unwrap_or(false);
            Ok(Game::Codes(Codes {
                pegs,
                colors,
                repeats: fields.required("repeats")?,
                black_only,
            }))
        }
        "words" => {
            refuse_other_keys(fields, &WORD_KEYS)?;
            let groups: String = fields.optional("same-letters")?.unwrap_or_default();
            let same_letters = groups.split_whitespace().map(String::from).collect();
            Ok(Game::Words(Words { same_letters, ..Words::default() }))
        }
        "table" => {
            refuse_other_keys(fields, &TABLE_KEYS)?;
            let has_winning_guesses = fields.required("winning-guesses")?;
            Ok(Game::Table(Table { has_winning_guesses, weights: Vec::new(), columns: Vec::new() }))
        }
        other => Err(unknown("game", other)),
    }
}

/// A key that is not known may be a rule, which a reader would take to have been checked.
fn refuse_other_keys(fields: &Fields, game_keys: &[&str]) -> Result<(), Refusal> {
    match fields.keys().find(|key| !KEYS.contains(key) && !game_keys.contains(key)) {
        Some(key) => Err(unknown("field", key)),
        None => Ok(()),
    }
}

fn unknown(what: &str, name: &str) -> Refusal {
    Refusal::Unknown(format!(
        "its {what} `{name:.40}` is unknown to this release of Hissho; a later one may read it"
    ))
}
