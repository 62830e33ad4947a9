//! The files that `--proof` writes for who wins, and for values.

use std::io::Write;
use std::path::Path;

use hissho_files::DocumentWriter;
use hissho_job::Stop;
use hissho_partizan::{FirstMove, Play, Position, Search, Start, Term, ValueSearch, proof_word};
use hissho_values::{Calculator, Player, Store, Value};

use crate::cgt::problems::Problem;
use crate::cgt::{Construction, Session};
use crate::error::{Error, ErrorKind, Result};
use crate::files;
use crate::job::Job;

pub(super) fn write_outcome(
    out: &mut dyn Write,
    position: &Position,
    play: Play,
    starts: &[(Player, Start)],
    search: &Search<'_>,
) -> Result<()> {
    let mut writer = begin(out, position, play)?;
    for (starter, start) in starts {
        let key = if *starter == Player::Left { "left-starts" } else { "right-starts" };
        match start {
            Start::Loses => writer.field(key, "loses")?,
            Start::Wins(None) => writer.field(key, "wins")?,
            Start::Wins(Some(played)) => {
                writer.field(key, format!("wins {}", proof_word(&played.position)))?;
            }
        }
    }
    finish(writer, |sink| search.prove(starts, sink))
}

/// Proves that the first target of a problem that has just been made wins, as its id and `.proof`.
pub(super) fn save_answer(folder: &Path, problem: &Problem, job: &Job) -> Result<()> {
    let (posed, player, _) = problem.posed(job)?;
    let job = &job.engine;
    let position = posed.position();
    let mut moves = position.moves(player, job)?.into_iter();
    let (name, after) = moves.find(|(name, _)| *name == problem.target[0]).expect("it is legal");
    let store = Store::new(job)?;
    let whole = Term { position: position.clone(), is_negated: false };
    let search = Search::of_sum(&[whole], Value::ZERO, &store, job)?;
    if problem.metadata.components.len() > 1 {
        search.prefer_values();
    }
    let played = FirstMove { term: 0, name, position: after };
    if !search.is_winning(&played, player)? {
        let message = format!("a search shows that {} does not win {}", played.name, problem.id);
        return Err(Error::new(ErrorKind::Invalid, message));
    }
    let starts = [(player, Start::Wins(Some(played)))];
    files::save(&folder.join(format!("{}.proof", problem.id)), |out| {
        write_outcome(out, position, Play::Normal, &starts, &search)
    })
}

/// Proves the value of a position, and the value after each of its moves.
pub(super) fn save_analysis(
    path: &Path,
    position: Position,
    session: &mut Session,
    job: &Job,
) -> Result<()> {
    let calculator = &mut Calculator::new(&session.store, &job.engine);
    let analysis = position.analyze(&mut session.tables, calculator, &job.engine)?;
    let mut stated = vec![(position, analysis.value)];
    for choice in analysis.moves.into_iter().flatten() {
        stated.push((choice.position, choice.value));
    }
    save_values(path, &stated, "position and options", session, job)
}

/// Proves that a board has the value for which it was built.
pub(super) fn save_construction(
    path: &Path,
    construction: &Construction,
    session: &mut Session,
    job: &Job,
) -> Result<()> {
    let board = Position::parse(construction.ruleset, &construction.position)?;
    let value = session.game(&construction.value, job)?;
    save_values(path, &[(board, value)], "position", session, job)
}

fn save_values(
    path: &Path,
    stated: &[(Position, Value)],
    scope: &str,
    session: &mut Session,
    job: &Job,
) -> Result<()> {
    // The search needs the memory more than the evaluator does now.
    session.tables = Default::default();
    let search = ValueSearch::new(stated, &session.store, &job.engine)?;
    if let Some(index) = search.refuted()? {
        let (position, value) = &stated[index];
        let value = session.notation(*value, job)?.abridged(200);
        let message = format!("a search shows that the value of `{position}` is not {value}");
        return Err(Error::new(ErrorKind::Invalid, message));
    }
    files::save(path, |out| {
        let mut writer = begin(out, &stated[0].0, Play::Normal)?;
        writer.field("value-of", scope)?;
        finish(writer, |sink| search.prove(sink))
    })
}

fn begin<'a>(
    out: &'a mut dyn Write,
    position: &Position,
    play: Play,
) -> Result<DocumentWriter<'a>> {
    let position_text = position.to_string();
    require_short(&format!("# position: {position_text}"))?;
    let mut writer = DocumentWriter::new(out, "cgt-proof", 1)?;
    writer.field("ruleset", position.ruleset())?;
    writer.field("position", position_text)?;
    writer.field("play", play)?;
    Ok(writer)
}

type Sink<'a> = &'a mut dyn FnMut(&str) -> std::result::Result<(), Stop>;

/// Writes the rows that `prove` gives, and the checksum.
fn finish(
    mut writer: DocumentWriter<'_>,
    prove: impl FnOnce(Sink<'_>) -> std::result::Result<(), Stop>,
) -> Result<()> {
    // The search knows only that it was stopped, so the real reason is kept here.
    let mut failure = None;
    let proved = prove(&mut |row| {
        require_short(row)?;
        writer.row(row).map_err(|error| {
            failure = Some(error);
            Stop::Interrupted
        })
    });
    proved.map_err(|stop| failure.map_or_else(|| Error::from(stop), Error::from))?;
    Ok(writer.finish()?)
}

fn require_short(line: &str) -> std::result::Result<(), Stop> {
    if line.len() > hissho_files::LONGEST_LINE {
        return Err(Stop::Limit("a line of a proof is limited to 1 MiB"));
    }
    Ok(())
}
