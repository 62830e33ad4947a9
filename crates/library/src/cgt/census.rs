//! What a census gives, and the smallest boards of Turning Tiles.

use hissho_text::InputError;
use hissho_tiles::census::{self, MOST_TILES, Shape};
use hissho_values::{Calculator, Store, Value};
use serde::Serialize;

use super::session::Session;
use super::tally::{Tally, written};
use crate::bounds::{Bounds, Quantity};
use crate::error::{Error, ErrorKind, Result};
use crate::job::Job;

/// Which boards a census or a search covers, and what it gives.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct CensusOptions {
    /// In Turning Tiles, tiles may be green, as well as blue or red.
    pub green: bool,
    /// Leave the witnesses out, which may be millions.
    pub counts_only: bool,
}

/// The values of some boards.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Census {
    /// The number of different values.
    pub values: usize,
    /// The number of values up to each size of board.
    pub sizes: Vec<Count>,
    /// A smallest board for each value, smallest first.
    pub witnesses: Vec<Witness>,
    /// The values that do not occur, among the 22 born by day 2.
    pub missing: Vec<String>,
    /// Up to five witnesses with the highest temperatures, hottest first.
    pub hottest: Vec<Hot>,
}

/// The values of the boards up to one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Count {
    /// The largest size: in Turning Tiles, the tiles with the token's.
    pub tiles: usize,
    /// The number of different values up to that size.
    pub values: usize,
    /// How many of the 1474 values born by day 3 occur up to that size.
    pub by_day_3: usize,
}

/// A value and a smallest board that has it. Which board it is does not depend on the threads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Witness {
    /// The value.
    pub value: String,
    /// The board.
    pub position: String,
    /// The board's size: in Turning Tiles, the tiles with the token's.
    pub tiles: usize,
}

/// A hot value, with a smallest position that has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Hot {
    /// The value and the position.
    #[serde(flatten)]
    pub witness: Witness,
    /// The value's temperature, which is above 0.
    pub temperature: String,
}

fn positions(found: Vec<census::Witness>) -> Vec<(Value, String)> {
    found.into_iter().map(|witness| (witness.value, witness.position)).collect()
}

fn require_size(tiles: usize) -> Result<()> {
    match tiles {
        1..=MOST_TILES => Ok(()),
        _ => Err(InputError::new(format!(
            "the most tiles must be from 1 to {MOST_TILES}, not {tiles}"
        ))
        .into()),
    }
}

/// A smallest board with some value in one share of a census.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Sighting {
    /// The value and the board.
    #[serde(flatten)]
    pub witness: Witness,
    /// The board's place in the search among those of its size.
    pub order: [usize; 2],
}

/// One of several shares of a census.
pub(crate) fn census_share(
    max_tiles: usize,
    green: bool,
    [share, shares]: [u64; 2],
    job: &Job,
) -> Result<Vec<Sighting>> {
    require_size(max_tiles)?;
    let store = Store::new(&job.engine)?;
    let memory = job.engine.empty_reservation();
    let mut search = census::Census::new(green, None, &store, &job.engine).share(share, shares);
    let mut calculator = Calculator::new(&store, &job.engine);
    let mut sightings = Vec::new();
    for tiles in 1..=max_tiles {
        for census::Witness { value, position, order, .. } in search.of_size(tiles)? {
            let value = written(value, &mut calculator, &memory)?;
            let witness = Witness { value, position, tiles };
            sightings.push(Sighting { witness, order: [order.0, order.1.into()] });
            job.check()?;
        }
    }
    Ok(sightings)
}

impl Session {
    /// The values of all boards of at most so many tiles, with the token's. Each tile more takes 7
    /// times as long, or 13 times with green.
    ///
    /// # Errors
    ///
    /// At a limit, [`Error::known`] has the count for the sizes that were finished.
    pub fn census(
        &mut self,
        max_tiles: usize,
        options: &CensusOptions,
        job: &Job,
    ) -> Result<Census> {
        require_size(max_tiles)?;
        let mut search = census::Census::new(options.green, None, &self.store, &job.engine);
        let mut tally = Tally::new(&self.store, options.counts_only, job)?;
        for tiles in 1..=max_tiles {
            let added = search
                .of_size(tiles)
                .map_err(Error::from)
                .and_then(|found| tally.add(tiles, positions(found)));
            added.map_err(|error| tally.stopped(error))?;
        }
        tally.finish()
    }

    /// The values of all boards of one shape, such as `####|#...`. The token stands on a tile marked
    /// `o`, or on any tile if none is.
    pub fn census_of_shape(
        &mut self,
        shape: &str,
        options: &CensusOptions,
        job: &Job,
    ) -> Result<Census> {
        let (shape, tokens) = Shape::parse(shape)?;
        let mut tally = Tally::new(&self.store, options.counts_only, job)?;
        let found = census::Census::new(options.green, None, &self.store, &job.engine)
            .of_shape(&shape, &tokens)?;
        tally.add(shape.tiles(), positions(found))?;
        tally.finish()
    }

    /// A smallest board with the value of an expression.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Limit`] if there is none of at most `max_tiles`. At any limit, [`Error::known`]
    /// has `tiles_at_least`.
    pub fn find(
        &mut self,
        value: &str,
        max_tiles: usize,
        options: &CensusOptions,
        job: &Job,
    ) -> Result<Witness> {
        require_size(max_tiles)?;
        let value = self.game(value, job)?;
        let mut calculator = Calculator::new(&self.store, &job.engine);
        // Each move turns a tile, so a board has more tiles than its value's birthday.
        let least = usize::try_from(calculator.birthday(value)? + 1).unwrap_or(usize::MAX);
        let at_least = |error: Error, tiles: usize| {
            error.with_bounds(Bounds::at_least(Quantity::Tiles, tiles as u64))
        };
        let mut witness = |position: String, tiles: usize| {
            Ok(Witness { value: calculator.text(value)?.to_string(), position, tiles })
        };
        let integer = self.store.to_number(value).and_then(hissho_values::Dyadic::to_integer);
        if let Some(integer) = integer.filter(|_| least <= max_tiles) {
            return witness(
                format!("o{}", if integer > 0 { "L" } else { "R" }.repeat(least - 1)),
                least,
            );
        }
        let mut search = census::Census::new(options.green, Some(value), &self.store, &job.engine);
        for tiles in least..=max_tiles {
            if let Some(found) =
                search.of_size(tiles).map_err(|stop| at_least(stop.into(), tiles))?.pop()
            {
                return witness(found.position, tiles);
            }
        }
        let message = format!(
            "no board of at most {max_tiles} tiles has this value; the construction gives a larger one"
        );
        Err(at_least(Error::new(ErrorKind::Limit, message), least.max(max_tiles + 1)))
    }
}
