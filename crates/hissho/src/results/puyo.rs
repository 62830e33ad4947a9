use hissho_draw::Picture;
use hissho_text::grouped;
use serde_json::{Value, json};

use crate::Result;
use crate::pictures::puyo::{Panel, fields};
use crate::puyo::{Chain, Cycle, Match, Turn};

/// A match after a move, which set off `chain`.
pub(crate) fn turn(game: &Match, chain: Option<&Chain>) -> Value {
    json!({
        "side": game.side(),
        "field": game.field(),
        "queue": game.queue(),
        "chain": chain.map_or(0, |chain| chain.chain),
        "steps": chain.map_or(&[][..], |chain| &chain.steps),
        "over": game.is_over(),
    })
}

pub(crate) fn cycle(cycle: &Cycle) -> Value {
    let (lead_in, repeated) = cycle.turns();
    let placements = |turns: &[Turn]| turns.iter().map(|turn| turn.placement).collect::<Vec<_>>();
    json!({
        "height": cycle.height(),
        "least": cycle.height() == cycle.height_at_least(),
        "height_at_least": cycle.height_at_least(),
        "lead_in": placements(&lead_in),
        "loop": placements(&repeated),
        "turns": lead_in.iter().chain(&repeated).collect::<Vec<_>>(),
    })
}

/// The field in which a loop begins, and the field after each of its pairs.
pub(crate) fn loop_panels<'a>(lead_in: &'a [Turn], repeated: &'a [Turn]) -> Vec<Panel<'a>> {
    let start = lead_in.last().unwrap_or(&repeated[repeated.len() - 1]);
    let turns =
        repeated.iter().map(|turn| Panel { caption: turn.pair.clone(), field: &turn.field });
    [Panel { caption: String::new(), field: &start.field }].into_iter().chain(turns).collect()
}

/// Each round that shows its field.
pub(crate) fn rounds(chain: &Chain) -> Vec<Panel<'_>> {
    let panels = chain.steps.iter().map_while(|step| {
        let caption = format!("round {}\n+{}", step.round, grouped(step.score));
        Some(Panel { caption, field: step.field.as_deref()? })
    });
    panels.collect()
}

pub(crate) fn chain_picture(chain: &Chain) -> Result<Picture> {
    let mut panels = rounds(chain);
    panels.push(Panel { caption: "settled".to_owned(), field: &chain.settled });
    fields(&panels, chain.real)
}
