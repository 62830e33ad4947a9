use std::sync::Arc;

use hissho_heaps::{Code, Misere, Sequence, parse_heaps, winning_moves, write_proof};
use hissho_job::Stop;
use hissho_text::{counted, grouped};
use hissho_values::Outcome;
use serde::{Deserialize, Serialize};

use crate::cgt::heaps::{Coverage, Genus, HeapMove, Heaps, NimValues};
use crate::checkpoint::explained;
use crate::error::{Error, Result};
use crate::files;
use crate::job::Job;
use crate::operations::file_name::FileName;
use crate::operations::operation::Operation;
use crate::operations::resuming::{self, Resuming};
use crate::operations::workspace::Workspace;
use crate::picture::Picture;
use crate::pictures;
use crate::solved::Solved;

const LAST_LISTED: u64 = 100_000_000_000;
const LISTED_UNASKED: u64 = 100;

/// Find the nim-values of a heap game until their period is proved, or play a sum of its heaps.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CgtHeaps {
    /// A take-and-break code such as `0.77`, a name such as `grundy`, or `subtraction:2,3,7`.
    pub code: String,
    /// List the values up to this heap, and go no further for a period.
    pub to: Option<u64>,
    /// Find who wins this sum of heaps, such as `4,5,9`, and how.
    pub position: Option<String>,
    /// A player who cannot move wins. This needs `position` or `to`.
    pub misere: bool,
    /// Write a proof of the period here, for `verify`. The work then goes on until there is one.
    pub proof: Option<FileName>,
    /// Write the values here as CSV: up to `to`, or else to the end of the first period.
    pub csv: Option<FileName>,
    /// Write the same values here as a b-file for the OEIS.
    pub b_file: Option<FileName>,
    /// The checkpoint.
    #[serde(flatten)]
    pub resuming: Resuming,
}

impl CgtHeaps {
    /// Like [`answer`](Operation::answer), but a search that is stopped says which heaps it covered.
    ///
    /// ```
    /// use hissho::operations::{CgtHeaps, Workspace};
    ///
    /// let mut request = CgtHeaps::default();
    /// request.code = "0.137".to_owned();
    /// let heaps = request.attempt(&mut Workspace::default(), &hissho::Job::default())?.exact()?;
    /// assert_eq!((heaps.period, heaps.preperiod), (Some(34), Some(52)));
    /// # Ok::<(), hissho::Error>(())
    /// ```
    pub fn attempt(&self, workspace: &mut Workspace, job: &Job) -> Result<Solved<Heaps, Coverage>> {
        self.prepare(workspace, job)?;
        let code: Code = self.code.parse()?;
        let position = self.position.as_deref().map(parse_heaps).transpose()?;
        let last = position.iter().flatten().copied().chain(self.to).max();
        if self.misere {
            Misere::require_small(&code, last.unwrap_or(0))?;
        }

        let work = || Ok(format!("cgt heaps\ncode: {}", code.in_digits()));
        let checkpoint = self.resuming.open(work, workspace)?;
        let file = checkpoint.as_ref().map(|open| &open.file);
        let mut sequence = Sequence::new(code, &job.engine);
        let extended = sequence.extend(last.filter(|_| self.proof.is_none()), file, &job.engine);
        let extended = extended.map_err(|stop| explained(stop.into(), checkpoint.as_ref()));
        resuming::close(checkpoint, extended.is_ok(), workspace);
        let computed = Coverage::of(&sequence);
        if let Err(error) = extended {
            return stopped(error, computed, &sequence);
        }

        let mut heaps = self.listing(Arc::new(sequence), computed);
        if self.misere {
            add_misere_play(&mut heaps, position.as_deref(), self.to, job)?;
        } else if let Some(position) = &position {
            let (value, found) = winning_moves(&heaps.values.sequence, position, &job.engine)?;
            add_position(&mut heaps, value, value == 0, found);
        }
        self.save(&heaps, workspace, job).map_err(|error| {
            match heaps.period.zip(heaps.preperiod) {
                Some((period, start)) => Error::new(
                    error.kind(),
                    format!("{error}; the period is {period}, from heap {start}"),
                ),
                None => error,
            }
        })?;
        Ok(Solved::Exact(heaps))
    }

    fn listing(&self, sequence: Arc<Sequence>, computed: Coverage) -> Heaps {
        let period = sequence.period();
        let count = match (self.to, period) {
            (Some(to), _) => to + 1,
            (None, Some(_)) => LISTED_UNASKED,
            (None, None) => LISTED_UNASKED.min(sequence.computed()),
        };
        Heaps {
            code: sequence.code().to_string(),
            period: period.map(|period| period.length),
            preperiod: period.map(|period| period.start),
            computed,
            values: NimValues { sequence, count },
            misere: self.misere,
            outcome: None,
            value: None,
            winning_moves: None,
            more_moves: None,
            genus: None,
            genera: Vec::new(),
        }
    }

    /// The values that go into a file or a picture.
    fn exported(&self, heaps: &Heaps) -> NimValues {
        if self.to.is_some() { heaps.values.clone() } else { heaps.values.through_first_period() }
    }

    fn save(&self, heaps: &Heaps, workspace: &Workspace, job: &Job) -> Result<()> {
        let sequence = &heaps.values.sequence;
        if let Some((proof, period)) = self.proof.as_ref().zip(sequence.period()) {
            files::save(workspace.path(proof)?, |out| write_proof(out, sequence, period))?;
        }
        let values = self.exported(heaps);
        if let Some(csv) = &self.csv {
            files::save(workspace.path(csv)?, |out| values.write_csv(out, &heaps.genera, job))?;
        }
        if let Some(b_file) = &self.b_file {
            files::save(workspace.path(b_file)?, |out| values.write_b_file(out, job))?;
        }
        Ok(())
    }
}

fn stopped(error: Error, so_far: Coverage, sequence: &Sequence) -> Result<Solved<Heaps, Coverage>> {
    use crate::ErrorKind::{Interrupted, Limit, Memory, Time};
    if so_far.heaps == 0 || !matches!(error.kind(), Interrupted | Limit | Memory | Time) {
        return Err(error);
    }
    let covered = counted(so_far.heaps, "heap", "heaps");
    let message =
        format!("{error}; {} has no proved period after {covered}; {so_far}", sequence.code());
    Ok(Solved::Stopped { so_far, reason: Error::new(error.kind(), message) })
}

fn add_position(heaps: &mut Heaps, value: u32, is_loss: bool, found: hissho_heaps::WinningMoves) {
    heaps.outcome = Some(if is_loss { Outcome::Previous } else { Outcome::Next });
    heaps.value = Some(value);
    heaps.winning_moves = Some(found.moves.into_iter().map(HeapMove::from).collect());
    heaps.more_moves = Some(found.has_more);
}

fn add_misere_play(
    heaps: &mut Heaps,
    position: Option<&[u64]>,
    to: Option<u64>,
    job: &Job,
) -> Result<()> {
    const GENUS_BYTES: u64 = 192;
    let sequence = Arc::clone(&heaps.values.sequence);
    let mut misere = Misere::new(&sequence, &job.engine);
    if let Some(position) = position {
        let value = sequence.value_of_sum(position);
        let genus = misere.genus(position)?;
        add_position(heaps, value, genus.is_loss(), misere.winning_moves(position)?);
        heaps.genus = Some(Genus::new(value, &genus));
    }
    let Some(to) = to else { return Ok(()) };
    let _memory = job.engine.reserve(GENUS_BYTES * (to + 1))?;
    for heap in 0..=to {
        let genus = job.engine.check().and_then(|()| misere.genus(&[heap])).map_err(|stop| {
            let message =
                format!("{stop}; the genus was found for every heap below {}", grouped(heap));
            Error::new(Error::from(stop).kind(), message)
        })?;
        heaps.genera.push(Genus::new(sequence.value_of_sum(&[heap]), &genus));
    }
    Ok(())
}

impl Operation for CgtHeaps {
    const NAME: &'static str = "cgt/heaps";
    const REQUIRED: &'static [&'static str] = &["code"];
    const WRITES_PROOF: bool = true;
    type Answer = Heaps;

    fn prepare(&self, workspace: &mut Workspace, _: &Job) -> Result<()> {
        self.code.parse::<Code>()?;
        if self.misere && self.position.is_none() && self.to.is_none() {
            return Err(Error::input(
                "misère play has no period to prove: give `position` or `to`",
            ));
        }
        if self.misere && (self.proof.is_some() || self.b_file.is_some()) {
            return Err(Error::input("a proof and a b-file are for normal play"));
        }
        if self.misere && self.csv.is_some() && self.to.is_none() {
            return Err(Error::input("in misère play, a CSV file needs `to`"));
        }
        if self.to.is_some_and(|to| to > LAST_LISTED) {
            return Err(Stop::Limit(
                "values are listed up to heap 10^11; `position` takes larger heaps",
            )
            .into());
        }
        for file in [&self.proof, &self.csv, &self.b_file] {
            workspace.output(file.as_ref())?;
        }
        Ok(())
    }

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<Heaps> {
        self.attempt(workspace, job)?.exact()
    }

    fn picture(&self, heaps: &Heaps, _: &mut Workspace, job: &Job) -> Result<Picture> {
        let mut values = self.exported(heaps);
        // A second period shows that the values repeat.
        if self.to.is_none() {
            values.count += heaps.period.unwrap_or(0);
        }
        pictures::heaps::plot(&values, job).map(Picture)
    }
}
