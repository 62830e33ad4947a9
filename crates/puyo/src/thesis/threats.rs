//! The proof of Property 3.1: how many colours can threaten a row of four at once.
//!
//! Four cells side by side hold a threat only if just one of them is empty and within reach, and then
//! for one colour. That depends on the columns' heights alone, so trying all heights bounds the
//! threats of every board. Painting the best heights then gives a board that attains the bound.

use hissho_job::{Job, Stop};
use hissho_text::Fault;
use serde::Serialize;

use super::adversaries::{reach, threats};
use crate::field::Field;
use crate::game::{Color, Game, MAX_COLORS};

const ROW: usize = 4;
/// The cells outside the threats take two colours in turn.
const FILLERS: usize = 2;
const MOST_PROFILES: u64 = 1 << 40;

/// The most threats on any board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MostThreats {
    /// No board has more than this many colours that could complete a row of four within reach.
    pub at_most: u32,
    /// How many colours could complete a row of four within reach on `field`.
    pub threats: u32,
    /// A board with the most threats that were found.
    pub field: String,
}

/// Each row of four that lacks one cell within reach: its first column, and its height.
fn open_rows(heights: &[usize], reach: usize) -> impl Iterator<Item = (usize, usize)> {
    heights.windows(ROW).enumerate().flat_map(move |(first, four)| {
        let lowest = four.iter().copied().min().unwrap_or(0);
        let lacks_one = move |&y: &usize| four.iter().filter(|&&height| height <= y).count() == 1;
        (lowest..lowest + reach).take_while(lacks_one).map(move |y| (first, y))
    })
}

/// A field of these heights with a colour for each open row. Rows at one height may share cells,
/// and then count as one threat.
fn painted(heights: &[usize], reach: usize) -> Field {
    let column = |(x, &height): (usize, &usize)| {
        (0..height).map(|y| ((x + y) % FILLERS) as Color).collect::<Vec<_>>()
    };
    let mut columns: Vec<Vec<Color>> = heights.iter().enumerate().map(column).collect();
    for ((first, y), color) in open_rows(heights, reach).zip(FILLERS..MAX_COLORS) {
        let cells = columns[first..first + ROW].iter_mut().filter_map(|column| column.get_mut(y));
        for cell in cells {
            *cell = color as Color;
        }
    }
    Field::new(columns)
}

/// Tries all heights of the columns. The game's number of colours plays no part.
pub fn most_threats(game: Game, job: &Job) -> Result<MostThreats, Fault> {
    let width = game.width;
    let reach = reach(game);
    // Closing a gap between two heights down to the reach changes no open row.
    let levels = (width - 1) * reach + 1;
    let profiles = (levels as u64).checked_pow(width as u32).filter(|&all| all <= MOST_PROFILES);
    job.stage(
        "trying heights",
        Some(profiles.ok_or(Stop::Limit("there are too many heights to try"))?),
    );
    let mut heights = vec![0; width];
    let mut at_most = 0;
    let mut best = (0, Field::empty(width));
    loop {
        let rows = open_rows(&heights, reach).count() as u32;
        at_most = at_most.max(rows);
        if rows > best.0 {
            let field = painted(&heights, reach);
            let found = threats(game, &field).count_ones();
            if found > best.0 {
                best = (found, field);
            }
        }
        let Some(rising) = heights.iter().position(|&height| height + 1 < levels) else { break };
        heights[..rising].fill(0);
        heights[rising] += 1;
        if rising >= 2 {
            job.advance((levels * levels) as u64)?;
        }
    }
    Ok(MostThreats { at_most, threats: best.0, field: best.1.to_string() })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn no_board_has_more_threats_than_open_rows(
            columns in prop::collection::vec(prop::collection::vec(0u8..2, 0..5), 6),
        ) {
            let game = Game::new(6, 2).unwrap();
            let heights = Vec::from_iter(columns.iter().map(Vec::len));
            let found = threats(game, &Field::new(columns)).count_ones() as usize;
            prop_assert!(found <= open_rows(&heights, reach(game)).count());
        }
    }
}
