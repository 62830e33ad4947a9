use std::time::Duration;

use super::{Call, Route};
use crate::pictures::puyo::{self as pictures, Panel};
use crate::puyo::{self, CycleOptions, Game, MapOptions, Match};
use crate::results::puyo as results;
use crate::{Result, typed};

pub(super) const MAP: Route = Route {
    path: "puyo/map",
    fields: &["lookahead", "widths", "colors", "think", "picture"],
    handler: map,
};
pub(super) const PLAY: Route = Route {
    path: "puyo/play",
    fields: &["width", "colors", "lookahead", "moves", "picture"],
    handler: play,
};
pub(super) const CYCLE: Route =
    Route { path: "puyo/cycle", fields: &["pairs", "width", "picture"], handler: cycle };

fn map(call: &Call<'_>) -> Result<Vec<u8>> {
    const THINK: Duration = Duration::from_secs(3);
    const LARGEST_MAP_BYTES: u64 = 64 << 10;
    let fields = &call.fields;
    let options = MapOptions {
        widths: fields.number("widths")?,
        colors: fields.number("colors")?,
        lookahead: fields.number("lookahead")?.unwrap_or(0),
        folder: None,
        budget: fields.read("think", typed::duration)?.or(Some(THINK)),
    };
    let search = || Ok((puyo::map(&options, call.job)?, LARGEST_MAP_BYTES));
    let map = call.shared.kept.get(format!("{options:?}"), search)?;
    call.reply(&*map, || Ok(pictures::map(&map)))
}

/// The server holds no matches: a request gives every move from the start.
fn play(call: &Call<'_>) -> Result<Vec<u8>> {
    let Call { fields, shared, job, .. } = call;
    let game = Game::new(fields.required_number("width")?, fields.required_number("colors")?)?
        .with_lookahead(fields.number("lookahead")?.unwrap_or(0))?;
    let moves = fields.texts("moves")?;
    let start = shared.kept.get(format!("{game:?}"), || {
        let start = Match::against_winner(&game, job)?;
        Ok((start, shared.workers.memory - job.0.free_memory()))
    })?;
    let (mut game, mut chain) = (Match::clone(&start), None);
    job.0.stage("playing the moves", Some(moves.len() as u64));
    for (number, typed) in (1..).zip(moves) {
        chain = game.play(typed, job).map_err(|error| error.within(format!("move {number}")))?;
        job.0.advance(1)?;
    }
    call.reply(&results::turn(&game, chain.as_ref()), || match &chain {
        Some(chain) => results::chain_picture(chain),
        None => pictures::fields(&[Panel { caption: String::new(), field: &game.field() }], false),
    })
}

fn cycle(call: &Call<'_>) -> Result<Vec<u8>> {
    const BYTES_IN_TURN: u64 = 1 << 10;
    let (pairs, width) = (call.fields.required_text("pairs")?, call.fields.number("width")?);
    let cycle = call.shared.kept.get(format!("{width:?} {pairs}"), || {
        let cycle = puyo::cycle(&pairs, width.unwrap_or(2), &CycleOptions::default(), call.job)?;
        let (lead_in, repeated) = cycle.turns();
        let bytes = pairs.len() as u64 + BYTES_IN_TURN * (lead_in.len() + repeated.len()) as u64;
        Ok((cycle, bytes))
    })?;
    call.reply(&results::cycle(&cycle), || {
        let (lead_in, repeated) = cycle.turns();
        pictures::fields(&results::loop_panels(&lead_in, &repeated), false)
    })
}
