//! The review of a game, for a person.

use std::io::{self, Write};

use hissho::mastermind::{Objective, Turn};
use hissho_text::counted;

pub(super) fn write(turns: &[Turn], objective: Objective, out: &mut dyn Write) -> io::Result<()> {
    let measure = if objective == Objective::Worst { "at most" } else { "on average" };
    writeln!(out, "What each guess cost against the best, in guesses {measure}:")?;
    for (number, turn) in (1..).zip(turns) {
        let Turn { guess, answer, remaining, .. } = turn;
        let secrets = counted(*remaining, "secret", "secrets");
        writeln!(
            out,
            "{number}. {guess}={answer}, with {secrets} left: {}.",
            verdict(turn, objective)
        )?;
    }
    if turns.iter().any(|turn| turn.cost.is_none() && turn.fault.is_none()) {
        writeln!(out, "--think allows more time.")?;
    }
    Ok(())
}

fn verdict(turn: &Turn, objective: Objective) -> String {
    let shown = |figure: u64| match objective {
        Objective::Worst => figure.to_string(),
        _ => average(figure, turn.weight),
    };
    let better = turn.best_guess.as_deref().unwrap_or_default();
    match (&turn.fault, turn.played, turn.best) {
        (Some(fault), _, Some(best)) => format!("{fault}; {better} takes {}", shown(best)),
        (Some(fault), _, None) => fault.clone(),
        (None, Some(played), Some(best)) if played == best => {
            format!("nothing, as no guess takes less than its {}", shown(best))
        }
        (None, Some(played), Some(best)) => format!(
            "{}, as it takes {} and {better} takes {}",
            shown(played - best),
            shown(played),
            shown(best)
        ),
        _ if turn.cost_at_least > 0 => {
            format!("at least {}, against {better}", shown(turn.cost_at_least))
        }
        (None, Some(played), None) => format!("not known; it takes {}", shown(played)),
        (None, None, _) => "not known".to_owned(),
    }
}

/// A total for each unit of `weight`, with enough digits to show any cost in Wordle.
fn average(total: u64, weight: u64) -> String {
    format!("{:.4}", total as f64 / weight.max(1) as f64)
}
