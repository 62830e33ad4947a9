use serde_json::{Value, json};

use crate::shogi::{Counts, Finding, Outcome, Probe, RankedMove, Reachable, Stats, Summary};

/// The `result` and its `plies`.
pub fn outcome(outcome: Outcome) -> Value {
    let result = match outcome {
        Outcome::Win(_) => "win",
        Outcome::Loss(_) => "loss",
        Outcome::Draw => "draw",
    };
    json!({ "result": result, "plies": outcome.plies() })
}

/// What `shogi solve` prints.
pub fn summary(&Summary { positions, wins, losses, draws, longest, start }: &Summary) -> Value {
    json!({
        "positions": positions, "wins": wins, "losses": losses, "draws": draws,
        "longest": longest, "start": outcome(start),
    })
}

pub(crate) fn probe(probe: &Probe, best_line: Option<&[String]>) -> Value {
    let move_json = |ranked: &RankedMove| {
        let outcome = outcome(ranked.outcome);
        json!({ "move": ranked.usi, "result": outcome["result"], "plies": outcome["plies"] })
    };
    let mut json = outcome(probe.outcome);
    json["sfen"] = probe.sfen.as_str().into();
    json["moves"] = probe.moves.iter().map(move_json).collect();
    if let Some(line) = best_line {
        json["best_line"] = json!(line);
    }
    json
}

pub(crate) fn stats(stats: &Stats, reachable: Option<Reachable>) -> Value {
    let found =
        |Finding { count, examples }: &Finding| json!({ "count": count, "examples": examples });
    let mut json = json!(counts(stats));
    (json["longest"], json["histogram"]) =
        (stats.histogram.len().saturating_sub(1).into(), json!(stats.histogram));
    json["longest_wins"] = found(&stats.longest_wins);
    json["longest_wins"]["plies"] = longest_win(stats).into();
    (json["full_zugzwangs"], json["half_zugzwangs"]) =
        (found(&stats.full_zugzwangs), found(&stats.half_zugzwangs));
    if let Some(reachable) = reachable {
        json["reachable"] = json!(reachable);
    }
    json
}

pub(crate) fn counts(stats: &Stats) -> Counts {
    let by_parity = |first: usize| stats.histogram.iter().skip(first).step_by(2).sum::<u64>();
    Counts::new([by_parity(1), by_parity(0), stats.draws])
}

pub(crate) fn longest_win(stats: &Stats) -> Option<usize> {
    (0..stats.histogram.len()).rfind(|plies| plies % 2 == 1)
}
