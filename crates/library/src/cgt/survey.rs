//! The smallest positions of any built-in ruleset.

use hissho_partizan::{Sizes, Survey};

use super::census::{Census, CensusOptions, Witness};
use super::position::Ruleset;
use super::session::Session;
use super::tally::Tally;
use crate::bounds::{Bounds, Quantity};
use crate::error::{Error, ErrorKind, Result};
use crate::job::Job;

impl Ruleset {
    /// Whether it is Turning Tiles, which has a census of its own.
    pub(crate) fn is_tiles(self) -> bool {
        self.name() == "tiles"
    }

    fn require_survey(self, max_size: usize, options: &CensusOptions) -> Result<()> {
        if options.green {
            return Err(Error::input("only Turning Tiles has a choice of green"));
        }
        if !(1..=Sizes::MOST).contains(&max_size) {
            let unit = self.0.sizes().unit;
            let most = Sizes::MOST;
            return Err(Error::input(format!(
                "the most {unit} must be from 1 to {most}, not {max_size}"
            )));
        }
        Ok(())
    }
}

impl Session {
    /// The values of all positions of a ruleset up to a size, which the results have as `tiles`.
    ///
    /// | ruleset | positions | size |
    /// | --- | --- | --- |
    /// | Turning Tiles | those of [`census`](Self::census) | tiles |
    /// | Col, Snort | connected graphs, with any vertices reserved | vertices |
    /// | Hackenbush | all drawings | edges |
    /// | partizan subtraction | a heap with any two sets | counters |
    /// | Toads and Frogs, Toppling Dominoes | rows | cells |
    /// | the others | rectangles | cells |
    ///
    /// ```
    /// use hissho::{Job, cgt};
    ///
    /// let job = Job::default();
    /// let census = cgt::Session::new(&job)?.census_in("snort".parse()?, 3, &Default::default(), &job)?;
    /// assert_eq!(census.hottest[0].witness.value, "+-2");
    /// # Ok::<(), hissho::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// At a limit, [`Error::known`] has the count for the sizes that were finished.
    pub fn census_in(
        &mut self,
        ruleset: Ruleset,
        max_size: usize,
        options: &CensusOptions,
        job: &Job,
    ) -> Result<Census> {
        if ruleset.is_tiles() {
            return self.census(max_size, options, job);
        }
        ruleset.require_survey(max_size, options)?;
        let mut survey = Survey::new(ruleset.0, &self.store, &job.engine);
        let mut tally = Tally::new(&self.store, options.counts_only, job)?;
        for size in 1..=max_size {
            let added = survey.of_size(size, None).map_err(Error::from).and_then(|found| {
                let found = found.into_iter().map(|(value, witness)| (value, witness.to_string()));
                tally.add(size, found.collect())
            });
            added.map_err(|error| tally.stopped(error))?;
        }
        tally.finish()
    }

    /// A smallest of the positions of [`census_in`](Self::census_in) with the value of an expression.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Limit`] if there is none up to `max_size`. At any limit, [`Error::known`] has
    /// `tiles_at_least`.
    pub fn find_in(
        &mut self,
        ruleset: Ruleset,
        value: &str,
        max_size: usize,
        options: &CensusOptions,
        job: &Job,
    ) -> Result<Witness> {
        if ruleset.is_tiles() {
            return self.find(value, max_size, options, job);
        }
        ruleset.require_survey(max_size, options)?;
        let wanted = self.game(value, job)?;
        let at_least = |error: Error, size: usize| {
            error.with_bounds(Bounds::at_least(Quantity::Tiles, size as u64))
        };
        let mut survey = Survey::new(ruleset.0, &self.store, &job.engine);
        for size in 1..=max_size {
            let found = survey.of_size(size, Some(wanted));
            let found = found.map_err(|stop| at_least(stop.into(), size))?;
            if let Some((_, position)) = found.into_iter().find(|&(value, _)| value == wanted) {
                let value = self.notation(wanted, job)?.to_string();
                return Ok(Witness { value, position: position.to_string(), tiles: size });
            }
        }
        let unit = ruleset.0.sizes().unit;
        let message = format!("the census of {ruleset} up to {max_size} {unit} lacks this value");
        Err(at_least(Error::new(ErrorKind::Limit, message), max_size + 1))
    }
}
