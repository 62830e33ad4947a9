use std::time::Duration;

use hissho_mastermind::Step;
use serde_json::{Value, json};

use super::{Call, Route};
use crate::cgt::problems::word;
use crate::mastermind::{self, Game, Objective, Options};
use crate::results::mastermind as results;
use crate::serve::reply;
use crate::serve::request::Fields;
use crate::{Result, pictures, typed};

pub(super) const ASSIST: Route = Route {
    path: "mastermind/assist",
    fields: &[
        "pegs",
        "colors",
        "no_repeats",
        "objective",
        "consistent",
        "max_guesses",
        "clues",
        "think",
    ],
    handler: assist,
};
pub(super) const SOLVE: Route = Route {
    path: "mastermind/solve",
    fields: &[
        "pegs",
        "colors",
        "no_repeats",
        "objective",
        "consistent",
        "max_guesses",
        "tree",
        "picture",
    ],
    handler: solve,
};

fn game(fields: &Fields) -> Result<(Game, Options)> {
    let game = Game::new(fields.required_number("pegs")?, fields.required_number("colors")?)?;
    let mut options = Options::default();
    options.objective =
        fields.one_of("objective", &[Objective::Total, Objective::Worst])?.unwrap_or_default();
    (options.consistent, options.max_guesses) =
        (fields.flag("consistent")?, fields.number("max_guesses")?);
    Ok((if fields.flag("no_repeats")? { game.without_repeats()? } else { game }, options))
}

fn assist(Call { fields, job, .. }: &Call<'_>) -> Result<Vec<u8>> {
    const THINK: Duration = Duration::from_secs(5);
    let ((game, options), clues) = (game(fields)?, fields.texts("clues")?);
    let think = fields.read("think", typed::duration)?.unwrap_or(THINK);
    let game = game.with_letters_of(&clues).map_or(game, |(named, _)| named);
    let advice = mastermind::assist(&game, &clues, &options, think, job)?;
    reply::written(&results::advice(&advice), job)
}

fn tree(Step { answer, guess, secrets, finds, next }: &Step) -> Value {
    let mut json =
        json!({ "answer": answer, "guess": guess, "secrets": secrets, "may_be_secret": finds });
    json["next"] = next.iter().map(tree).collect();
    json
}

fn solve(call: &Call<'_>) -> Result<Vec<u8>> {
    // For each secret: in the strategy, and in its steps and their JSON.
    const BYTES_KEPT: u64 = 128;
    const BYTES_SHOWN: u64 = 2 << 10;
    let ((game, options), wants_tree) = (game(&call.fields)?, call.fields.flag("tree")?);
    let strategy = call.shared.kept.get(format!("{game:?} {options:?}"), || {
        let strategy = mastermind::solve(&game, &options, call.job)?;
        let bytes = BYTES_KEPT * strategy.secrets();
        Ok((strategy, bytes))
    })?;
    let _memory = call.job.0.reserve(BYTES_SHOWN * strategy.secrets())?;
    let mut json = results::strategy(&strategy);
    json["objective"] = word(options.objective).into();
    if wants_tree {
        json["tree"] = tree(&strategy.steps());
    }
    call.reply(&json, || pictures::strategy::picture(&strategy.steps(), None))
}
