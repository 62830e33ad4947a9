//! The text of a proof's rows.

use hissho_files::DocumentStream;
use hissho_job::{Job, Reservation};
use hissho_text::lowered;

use super::bounds::INFINITE;
use super::goals::Goal;
use super::guesses::Number;
use super::renaming::Renaming;
use crate::mastermind::game::Mark;
use crate::refusal::{Refusal, malformed};

pub(super) enum Row {
    /// `secret WORD [WEIGHT]`, or `word WORD` for one that may only be guessed.
    Word { spelling: String, is_secret: bool, weight: Option<u64> },
    /// `item WEIGHT : NAME`: a secret of a table. Names are only for a reader.
    Item(u64),
    /// `column LABEL… : NAME`: each secret's answer to one guess of a table.
    Column(Vec<u16>),
    /// `map GUESS…`: a symmetry of a table, as the image of each guess.
    Map(Vec<Number>),
    /// `play GUESS…`: the guesses that find one secret.
    Play(Vec<Number>),
    /// `claim BOUND DEPTH BRANCHING [HINTS] : SECRET…`
    Claim { goal: Goal, branching: usize },
    /// `symmetry RENAMING`
    Symmetry(Renaming),
    /// `guess GUESS PART…`
    Guess(Case),
}

/// A guess that a claim lists, with the bounds that it takes for some of the guess's parts.
pub(super) struct Case {
    pub(super) guess: Number,
    pub(super) parts: Vec<PartBound>,
}

/// `SECRET>=BOUND`, or `SECRET>=BOUND@RENAMING`.
pub(super) struct PartBound {
    /// The part's lowest secret.
    pub(super) secret: Number,
    pub(super) bound: u64,
    /// Maps the part to the set for which the bound will be claimed.
    pub(super) renaming: Option<Renaming>,
}

/// The rows of a file, read one ahead.
pub(super) struct Rows<'a, 'f> {
    file: &'a mut DocumentStream<'f>,
    /// The next row, with its line.
    ahead: Option<(usize, Row)>,
    job: &'a Job,
    memory: Reservation,
}

impl<'a, 'f> Rows<'a, 'f> {
    pub(super) fn open(file: &'a mut DocumentStream<'f>, job: &'a Job) -> Result<Self, Refusal> {
        let mut rows = Self { file, ahead: None, job, memory: job.empty_reservation() };
        rows.next()?;
        Ok(rows)
    }

    /// The next row, with its line.
    pub(super) fn next(&mut self) -> Result<Option<(usize, Row)>, Refusal> {
        /// What two parsed rows take at most, for each byte of the longer.
        const GROWTH: u64 = 64;
        self.job.check()?;
        let Some(row) = self.file.next_row()? else { return Ok(self.ahead.take()) };
        self.memory.resize(self.memory.bytes().max(GROWTH * row.text.len() as u64))?;
        let parsed = parse(row.text).ok_or_else(|| malformed(row.line))?;
        Ok(self.ahead.replace((row.line, parsed)))
    }

    /// Takes the next row if it is wanted, and otherwise leaves it.
    pub(super) fn next_if(
        &mut self,
        is_wanted: impl Fn(&Row) -> bool,
    ) -> Result<Option<(usize, Row)>, Refusal> {
        match &self.ahead {
            Some((_, row)) if is_wanted(row) => self.next(),
            _ => Ok(None),
        }
    }
}

/// Adds the line to the reason for a refusal.
pub(super) fn at_line(line: usize) -> impl Fn(Refusal) -> Refusal {
    move |refusal| match refusal {
        Refusal::Wrong(reason) => Refusal::Wrong(format!("line {line}: {reason}")),
        other => other,
    }
}

fn parse(text: &str) -> Option<Row> {
    let mut words = text.split_ascii_whitespace();
    let row = match words.next()? {
        kind @ ("secret" | "word") => {
            let spelling = lowered(words.next()?);
            let weight = words.next().map(str::parse).transpose().ok()?;
            Row::Word { spelling, is_secret: kind == "secret", weight }
        }
        "item" => {
            let weight = words.next()?.parse().ok()?;
            return (words.next()? == ":").then_some(Row::Item(weight));
        }
        "column" => return numbers(words.take_while(|&word| word != ":")).map(Row::Column),
        "map" => Row::Map(numbers(&mut words)?),
        "play" => Row::Play(numbers(&mut words)?),
        "claim" => {
            let bound = bound(words.next()?)?;
            let depth = words.next()?.parse().ok()?;
            let branching: Number = words.next()?.parse().ok()?;
            let mut hints = Vec::new();
            if let Some(marks) = words.next().filter(|&word| word != ":") {
                hints = marks.chars().map(mark).collect::<Option<_>>()?;
                if words.next()? != ":" {
                    return None;
                }
            }
            let goal = Goal { secrets: numbers(&mut words)?, depth, hints, bound };
            Row::Claim { goal, branching: branching.into() }
        }
        "symmetry" => Row::Symmetry(Renaming::parse(words.next()?)?),
        "guess" => {
            let guess = words.next()?.parse().ok()?;
            let parts = words.by_ref().map(part_bound).collect::<Option<_>>()?;
            Row::Guess(Case { guess, parts })
        }
        _ => return None,
    };
    words.next().is_none().then_some(row)
}

/// One number or more.
fn numbers<'a>(words: impl Iterator<Item = &'a str>) -> Option<Vec<Number>> {
    let numbers: Vec<Number> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    (!numbers.is_empty()).then_some(numbers)
}

fn mark(symbol: char) -> Option<Mark> {
    match symbol {
        'g' => Some(Mark::InPlace),
        'y' => Some(Mark::Elsewhere),
        'b' => Some(Mark::Absent),
        _ => None,
    }
}

/// Any integer will do. Finite totals are far below [`INFINITE`], so true bounds add up to that only
/// if one of the totals is infinite.
fn bound(word: &str) -> Option<u64> {
    if word == "inf" { Some(INFINITE) } else { word.parse().ok() }
}

fn part_bound(word: &str) -> Option<PartBound> {
    let (secret, rest) = word.split_once('>')?;
    let rest = rest.strip_prefix('=')?;
    let (stated, renaming) = match rest.split_once('@') {
        Some((stated, renaming)) => (stated, Some(Renaming::parse(renaming)?)),
        None => (rest, None),
    };
    Some(PartBound { secret: secret.parse().ok()?, bound: bound(stated)?, renaming })
}
