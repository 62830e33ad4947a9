use std::sync::Arc;

use super::{Call, Route};
use crate::shogi::Table;
use crate::{Result, pictures, results};

pub(super) const PROBE: Route =
    Route { path: "shogi/probe", fields: &["table", "sfen", "line", "picture"], handler: probe };
pub(super) const STATS: Route =
    Route { path: "shogi/stats", fields: &["table", "reachable", "picture"], handler: stats };

fn table(Call { fields, shared, job, .. }: &Call<'_>) -> Result<Arc<Table>> {
    shared.tables.open(fields.text("table")?.as_deref(), &shared.kept, job)
}

fn probe(call: &Call<'_>) -> Result<Vec<u8>> {
    let (sfen, wants_line) = (call.fields.required_text("sfen")?, call.fields.flag("line")?);
    let table = table(call)?;
    let probe = table.probe(&sfen)?;
    let line = wants_line.then(|| table.best_line(&sfen)).transpose()?;
    call.reply(&results::shogi::probe(&probe, line.as_deref()), || {
        Ok(pictures::shogi::position(&table.look(&probe)))
    })
}

fn stats(call: &Call<'_>) -> Result<Vec<u8>> {
    let (wants_reachable, table) = (call.fields.flag("reachable")?, table(call)?);
    let stats = table.stats(call.job)?;
    let reachable = wants_reachable.then(|| table.reachable(call.job)).transpose()?;
    call.reply(&results::shogi::stats(&stats, reachable), || {
        Ok(pictures::shogi::histogram(&stats.histogram))
    })
}
