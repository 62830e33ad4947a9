//! The file that `cgt outcome --proof` writes.

use std::io::Write;

use hissho_files::DocumentWriter;
use hissho_job::Stop;
use hissho_partizan::{Play, Position, Search, Start};
use hissho_values::Player;

use crate::error::{Error, Result};

pub(super) fn write(
    out: &mut dyn Write,
    position: &Position,
    play: Play,
    starts: &[(Player, Start)],
    search: &Search<'_>,
) -> Result<()> {
    let mut writer = DocumentWriter::new(out, "cgt-proof", 1)?;
    writer.field("ruleset", position.ruleset())?;
    writer.field("position", position)?;
    writer.field("play", play)?;
    for (starter, start) in starts {
        let key = if *starter == Player::Left { "left-starts" } else { "right-starts" };
        match start {
            Start::Loses => writer.field(key, "loses")?,
            Start::Wins(None) => writer.field(key, "wins")?,
            Start::Wins(Some(played)) => writer.field(key, format!("wins {}", played.position))?,
        }
    }
    // The search knows only that it was stopped, so the real reason is kept here.
    let mut failure = None;
    let proved = search.prove(starts, &mut |row| {
        if row.len() > hissho_files::LONGEST_LINE {
            return Err(Stop::Limit("a line of a proof is limited to 1 MiB"));
        }
        writer.row(row).map_err(|error| {
            failure = Some(error);
            Stop::Interrupted
        })
    });
    proved.map_err(|stop| failure.map_or_else(|| Error::from(stop), Error::from))?;
    Ok(writer.finish()?)
}
