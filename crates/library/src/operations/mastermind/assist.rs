use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::setup::{GuessingRules, GuessingSetup, borrowed};
use crate::error::Result;
use crate::job::Job;
use crate::mastermind::{self, Advice, Objective, Turn};
use crate::operations::operation::Operation;
use crate::operations::seconds;
use crate::operations::workspace::Workspace;

/// More secrets than this are counted, and listed only if that is asked for.
const FEW: usize = 12;

/// Suggest the next guess in a game that is under way, or review one that is finished.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MastermindAssist {
    /// The game so far: `1122=1,0` for one black peg and no white, or `crane=BYBBG` for words.
    pub clues: Vec<String>,
    /// The game.
    #[serde(flatten)]
    pub game: GuessingSetup,
    /// What the strategy must keep to.
    #[serde(flatten)]
    pub rules: GuessingRules,
    /// What to make least.
    pub objective: Objective,
    /// How long to try for a proof, before giving the best guess so far.
    #[serde(with = "seconds")]
    #[cfg_attr(feature = "schema", schemars(with = "seconds::Time"))]
    pub think: Duration,
    /// List the secrets that remain, however many they are.
    pub list: bool,
    /// Whether to say what each guess cost against the best; by default, once the secret is found.
    pub review: Option<bool>,
}

impl Default for MastermindAssist {
    fn default() -> Self {
        Self {
            clues: Vec::new(),
            game: GuessingSetup::default(),
            rules: GuessingRules::default(),
            objective: Objective::default(),
            think: Duration::from_secs(5),
            list: false,
            review: None,
        }
    }
}

/// What to guess next.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Assistance {
    /// The guess.
    pub guess: String,
    /// How many secrets fit the answers so far.
    pub remaining: usize,
    /// Whether it is proved that no guess is better.
    pub optimal: bool,
    /// Whether the guess has been made already, and was right.
    pub solved: bool,
    /// Whether the guess fits the answers so far.
    pub may_be_secret: bool,
    /// Why it does not, if it does not.
    pub ruled_out: Option<String>,
    /// The guesses from here on, summed over the remaining secrets, if a whole strategy was found.
    pub total: Option<u64>,
    /// The sum of the remaining secrets' weights, if that is not their number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<u64>,
    /// The most guesses from here on in that strategy.
    pub worst: Option<u32>,
    /// The remaining secrets in dictionary order, if they are few or were asked for.
    pub secrets: Option<Vec<String>>,
    /// Each guess so far beside the best, if the game is reviewed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub review: Option<Vec<Turn>>,
    /// All of this and more, for a Rust program.
    #[serde(skip)]
    pub advice: Advice,
}

impl Operation for MastermindAssist {
    const NAME: &'static str = "mastermind/assist";
    type Answer = Assistance;

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<Assistance> {
        let game = self.game.game(workspace, job)?;
        let clues = borrowed(&self.clues);
        let renamed = game.with_letters_of(&clues);
        let (game, unnamed) = match &renamed {
            Some((renamed, unnamed)) => (renamed, unnamed.as_str()),
            None => (&*game, ""),
        };
        let options = self.rules.options(self.objective);
        let advice = mastermind::assist(game, &clues, &options, self.think, job)?;
        let mut review = None;
        if self.review.unwrap_or(advice.solved) {
            review = Some(mastermind::review(game, &clues, &options, self.think, job)?);
        }
        let is_listed = self.list || advice.remaining.len() <= FEW;
        let secrets = is_listed.then(|| advice.remaining.clone());
        let has_unnamed = |code: &String| code.contains(|symbol| unnamed.contains(symbol));
        let better = review.iter().flatten().filter_map(|turn| turn.best_guess.as_ref());
        if has_unnamed(&advice.guess) || secrets.iter().flatten().chain(better).any(has_unnamed) {
            workspace.note(&format!(
                "the symbols {unnamed} stand for colours that you have not used yet; --letters names them all"
            ));
        }
        Ok(Assistance {
            guess: advice.guess.clone(),
            remaining: advice.remaining.len(),
            optimal: advice.optimal,
            solved: advice.solved,
            may_be_secret: advice.ruled_out.is_none(),
            ruled_out: advice.ruled_out.clone(),
            total: advice.total,
            weight: (advice.weight != advice.remaining.len() as u64).then_some(advice.weight),
            worst: advice.worst,
            secrets,
            review,
            advice,
        })
    }
}
