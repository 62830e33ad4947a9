use clap::ValueEnum;
use hissho_job::Reservation;
use hissho_partizan::Position;

use super::{Call, Route};
use crate::cgt::problems::{self, Options};
use crate::cgt::{Analysis, Notation, Session};
use crate::results::cgt::{Built, Kind, Subject, picture};
use crate::serve::reply;
use crate::{Result, pictures, typed};

pub(super) const ANALYZE: Route = Route {
    path: "cgt/analyze",
    fields: &["ruleset", "position", "abridge", "picture", "draw"],
    handler: analyze,
};
pub(super) const CONSTRUCT: Route = Route {
    path: "cgt/construct",
    fields: &["value", "ruleset", "check", "picture"],
    handler: construct,
};
pub(super) const PROBLEMS: Route =
    Route { path: "cgt/problems", fields: &["seed", "kind", "difficulty"], handler: problem };

/// Claims the memory to draw a board, if the request asks for a picture.
fn memory_to_draw(position: &str, call: &Call<'_>) -> Result<Reservation> {
    // Its shapes, and a few copies of their text.
    const BYTES_IN_CELL: u64 = 2 << 10;
    Ok(call.job.0.reserve(call.format.map_or(0, |_| BYTES_IN_CELL * position.len() as u64))?)
}

fn abridge(Analysis { value, moves, .. }: &mut Analysis, most: u32) {
    let most = (most as usize).min(reply::MOST_REPLY_BYTES);
    let options = moves.left.iter_mut().chain(&mut moves.right).map(|choice| &mut choice.value);
    let mut room = reply::MOST_REPLY_BYTES;
    for value in options.chain([value]).filter(|value| value.length() > most as u64) {
        // Past this the reply is refused anyway.
        let Some(left) = room.checked_sub(most) else { return };
        (*value, room) = (Notation::plain(value.abridged(most)), left);
    }
}

fn analyze(call: &Call<'_>) -> Result<Vec<u8>> {
    let Call { fields, job, .. } = call;
    let (ruleset, position) = (fields.required_text("ruleset")?, fields.required_text("position")?);
    let (most, kind) = (fields.number("abridge")?, fields.one_of("draw", Kind::value_variants())?);
    let (board, mut session) = (Position::parse(&ruleset, &position)?, Session::new(job)?);
    let mut analysis = session.analyze(&ruleset, &position, job)?;
    most.into_iter().for_each(|most| abridge(&mut analysis, most));
    let _memory = match kind {
        Some(Kind::Thermograph) => None,
        None | Some(Kind::Board) => Some(memory_to_draw(&analysis.position, call)?),
        Some(Kind::Tree) => {
            // A tree has the position's moves, and only more while that makes a few dozen boards.
            let boards = 40.max(1 + analysis.moves.left.len() + analysis.moves.right.len());
            let memory = memory_to_draw(&analysis.position, call)?;
            memory.resize(memory.bytes() * boards as u64).map(|()| Some(memory))?
        }
    };
    call.reply(&analysis, || picture(Subject::Position(&board), kind, None, &mut session, &job.0))
}

fn construct(call: &Call<'_>) -> Result<Vec<u8>> {
    let Call { fields, job, .. } = call;
    let (value, ruleset) = (fields.required_text("value")?, fields.text("ruleset")?);
    let (checked, mut session) = (fields.flag("check")?, Session::new(job)?);
    let construction = session.construct(&value, ruleset.as_deref().unwrap_or("tiles"), job)?;
    if checked {
        session.check(&construction, job)?;
    }
    let _memory = memory_to_draw(&construction.position, call)?;
    call.reply(&Built { construction: &construction, checked, notes: &session.notes }, || {
        let board = Position::parse(construction.ruleset, &construction.position)?;
        pictures::board::named(&board)
    })
}

fn problem(Call { fields, job, .. }: &Call<'_>) -> Result<Vec<u8>> {
    let seed = fields.read("seed", typed::seed)?.unwrap_or_default();
    let mut options = Options { seed, ..Options::default() };
    if let Some(kind) = fields.one_of("kind", &options.kinds)? {
        options.kinds = vec![kind];
    }
    if let Some(difficulty) = fields.one_of("difficulty", &typed::DIFFICULTIES)? {
        options.difficulties = vec![difficulty];
    }
    reply::written(&problems::generate(1, &options, job)?[0], job)
}
