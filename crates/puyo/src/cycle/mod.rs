//! Periodic input. Nobody opposes the player, so a win is a path from the empty board into a loop.

mod graph;
mod input;
mod meter;
mod refutation;
mod search;

use std::fmt::Display;
use std::io::{self, Write};

use hissho_files::DocumentWriter;
use hissho_job::{Job, Stop};
use hissho_text::{Fault, InputError};

use self::graph::{Graph, Play};
pub use self::input::Periodic;
use self::search::{Found, Searches};
use crate::field::{Chain, Field};
use crate::game::{MAX_COLORS, landings, letter, within};
use crate::portfolio::Open;
use crate::proof::VERSION_WITH_LOSSES;

/// Where the exact search ends unless it is given a height.
const MOST_POSITIONS: usize = 2_000_000;
const WIDEST_BEAM: u32 = 8192;
const NARROWEST_BEAM: usize = 128;
/// A beam tries at least this many heights above those that are too low.
const BEAM_HEIGHTS: usize = 4;
const HIGHEST: usize = 48;

/// How far to search for a loop.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct CycleOptions {
    /// Search exactly up to this height. By default, until a height has two million positions.
    pub exact_height: Option<u32>,
    /// Beyond it, keep at most this many boards after each pair: 8,192 by default, 0 for no search.
    pub beam: Option<u32>,
}

/// A way to place a periodic input for ever.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cycle {
    input: Periodic,
    /// The highest settled column.
    pub height: u32,
    /// No play keeps to a lower height than this.
    pub height_at_least: u32,
    /// Placements from the empty board.
    pub lead_in: Vec<u16>,
    /// The placements that then repeat.
    pub repeated: Vec<u16>,
}

fn searches(input: &Periodic, height: usize) -> Option<Box<dyn Searches + '_>> {
    fn boxed<'a>(graph: Option<impl Searches + 'a>) -> Option<Box<dyn Searches + 'a>> {
        Some(Box::new(graph?))
    }
    boxed(Graph::<u64, 4>::new(input, height))
        .or_else(|| boxed(Graph::<u64, 6>::new(input, height)))
        .or_else(|| boxed(Graph::<u64, 8>::new(input, height)))
        .or_else(|| boxed(Graph::<u128, 8>::new(input, height)))
        .or_else(|| boxed(Graph::<u128, MAX_COLORS>::new(input, height)))
}

/// What is established so far.
struct Progress<'a> {
    input: &'a Periodic,
    too_low: usize,
    best: Option<(usize, Play)>,
}

impl Progress<'_> {
    fn record(&mut self, play: Play, job: &Job) -> Result<(), Stop> {
        let fields = self.input.fields(&play.placements, job)?;
        self.best =
            Some((fields.iter().map(|(field, _)| field.height()).fold(1, usize::max), play));
        Ok(())
    }

    fn search_exactly(&mut self, exact_height: Option<usize>, job: &Job) -> Result<(), Stop> {
        let most = if exact_height.is_some() { usize::MAX } else { MOST_POSITIONS };
        for height in 1..=exact_height.unwrap_or(HIGHEST) {
            let Some(searches) = searches(self.input, height) else { break };
            job.stage(format!("searching height {height}"), None);
            match searches.exhaust(most, job) {
                Ok(Found::Loop(play)) => return self.record(play, job),
                Ok(Found::Nothing) => self.too_low = height,
                // A beam needs less memory.
                Ok(Found::TooMany) | Err(Stop::Memory { .. }) if exact_height.is_none() => break,
                other => return other.map(drop),
            }
        }
        Ok(())
    }

    /// Ever wider beams, each under rising caps. A tight cap weeds out boards that are hopeless.
    fn search_by_beam(&mut self, widest: usize, job: &Job) -> Result<(), Stop> {
        let pairs = 60 + 4 * self.input.pairs.len();
        let wider = |&width: &usize| (width < widest).then(|| widest.min(8 * width));
        for width in
            std::iter::successors((widest > 0).then_some(NARROWEST_BEAM.min(widest)), wider)
        {
            let roomy = (self.too_low + BEAM_HEIGHTS).max(HIGHEST / self.input.width);
            for cap in self.too_low + 1..=self.best.as_ref().map_or(roomy, |(height, _)| height - 1)
            {
                let Some(searches) = searches(self.input, cap) else { break };
                job.stage(format!("searching height {cap} with a beam of {width}"), None);
                if let Found::Loop(play) = searches.beam(width, pairs, job)? {
                    self.record(play, job)?;
                    break;
                }
            }
        }
        Ok(())
    }
}

impl Periodic {
    /// Finds a loop, as low as it can. At a limit of time or memory, the best so far is returned.
    pub fn solve(
        &self,
        options: &CycleOptions,
        job: &Job,
    ) -> Result<Result<Cycle, Open>, InputError> {
        let exact_height = options
            .exact_height
            .map(|height| within("the exact height", height, 0, HIGHEST))
            .transpose()?;
        let mut progress = Progress { input: self, too_low: 0, best: None };
        let ended = progress.search_exactly(exact_height, job).and_then(|()| {
            progress.search_by_beam(options.beam.unwrap_or(WIDEST_BEAM) as usize, job)
        });
        let too_low = progress.too_low as u32;
        let Some((height, Play { mut placements, lead_in })) =
            progress.best.filter(|_| ended != Err(Stop::Interrupted))
        else {
            let stop = ended
                .err()
                .unwrap_or(Stop::Limit("no loop was found within the exact height and the beam"));
            return Ok(Err(Open { stop, too_low, failed_policies: Vec::new() }));
        };
        let repeated = placements.split_off(lead_in);
        Ok(Ok(Cycle {
            input: self.clone(),
            height: height as u32,
            height_at_least: too_low + 1,
            lead_in: placements,
            repeated,
        }))
    }

    /// The field of some play of this many pairs that leaves just the puyos with these letters, or
    /// with others that the input treats alike; `None` if no play does.
    pub fn leaving(&self, pairs: u32, puyos: &str, job: &Job) -> Result<Option<Field>, Fault> {
        let pairs = within("the number of pairs", pairs, 1, HIGHEST)?;
        let puyos = Field::parse(&format!(".{puyos}"), false)?.columns.concat();
        // No play reaches this cap, or comes near enough to be given up.
        let searches = searches(self, 2 * pairs + 8 * self.pairs.len());
        let searches =
            searches.ok_or(Stop::Limit("so many pairs do not fit the search's boards"))?;
        let Some(play) = searches.leaving(pairs, &puyos, job)? else { return Ok(None) };
        Ok(self.fields(&play.placements, job)?.pop().map(|(field, _)| field))
    }

    /// The settled field after each placement, and how it settled.
    fn fields(&self, placements: &[u16], job: &Job) -> Result<Vec<(Field, Chain)>, Stop> {
        let mut field = Field::empty(self.width);
        let mut fields = Vec::with_capacity(placements.len());
        for (turn, &placement) in placements.iter().enumerate() {
            field.land(landings(self.pair(turn), placement));
            let chain = field.settle(job)?;
            fields.push((field.clone(), chain));
        }
        Ok(fields)
    }
}

impl Cycle {
    /// Each pair as spelled, its placement, and how the field then settles.
    pub fn turns(&self) -> Vec<(String, u16, Chain)> {
        let placements = [&self.lead_in[..], &self.repeated].concat();
        let fields = self.input.fields(&placements, &Job::default()).expect("the job has no limit");
        let turn = |(turn, (_, chain))| {
            (String::from_iter(self.input.pair(turn).map(letter)), placements[turn], chain)
        };
        fields.into_iter().enumerate().map(turn).collect()
    }

    /// Writes the file of the loop alone.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_loop(1, ("least", &(self.height == self.height_at_least)), out)?.finish()
    }

    /// Writes the file of the loop, and of the positions that are lost at the height that is too low.
    pub fn write_with_losses(
        &self,
        out: &mut dyn Write,
        job: &Job,
    ) -> io::Result<Result<(), Stop>> {
        let bound = ("height-at-least", &self.height_at_least as &dyn Display);
        let mut file = self.write_loop(VERSION_WITH_LOSSES, bound, out)?;
        let too_low = self.height_at_least as usize - 1;
        if too_low > 0 {
            job.stage(format!("proving that height {too_low} is too low"), None);
            let searches = searches(&self.input, too_low).expect("it fitted before");
            let mut written = Ok(());
            let mut write = |field: String, turn: usize| {
                written = file.row(&format!("lost {field} {}", turn % self.input.pairs.len()));
                if written.is_ok() { Ok(()) } else { Err(Stop::Interrupted) }
            };
            let listed = searches.refute(&mut write, job);
            written?;
            if listed.is_err() {
                return Ok(listed);
            }
        }
        file.finish().map(Ok)
    }

    /// `bound` is the field that speaks of lower heights.
    fn write_loop<'a>(
        &self,
        version: u32,
        (key, bound): (&str, &dyn Display),
        out: &'a mut dyn Write,
    ) -> io::Result<DocumentWriter<'a>> {
        let mut file = DocumentWriter::new(out, "puyo-cycle", version)?;
        file.field("width", self.input.width)?;
        file.field("pairs", &self.input)?;
        file.field("height", self.height)?;
        file.field(key, bound)?;
        file.field("lead-in", self.lead_in.len())?;
        for (pair, placement, _) in self.turns() {
            file.row(&format!("{pair} {placement}"))?;
        }
        Ok(file)
    }
}
