use serde_json::{Value, json};

use crate::mastermind::{Advice, Strategy};

/// More secrets than this are counted but not listed.
pub(crate) const FEW: usize = 12;

pub(crate) fn strategy(strategy: &Strategy) -> Value {
    json!({
        "total": strategy.total(),
        "worst": strategy.worst(),
        "secrets": strategy.secrets(),
        "first_guess": strategy.first_guess(),
        "optimal": strategy.is_optimal(),
    })
}

pub(crate) fn advice(advice: &Advice) -> Value {
    let few = Some(&advice.remaining).filter(|remaining| remaining.len() <= FEW);
    json!({
        "guess": advice.guess,
        "remaining": advice.remaining.len(),
        "optimal": advice.optimal,
        "solved": advice.solved,
        "may_be_secret": advice.ruled_out.is_none(),
        "ruled_out": advice.ruled_out,
        "total": advice.total,
        "worst": advice.worst,
        "secrets": few,
    })
}
