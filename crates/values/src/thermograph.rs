//! Thermographs from temperature 0 upwards, and the mean and temperature that they give.
//!
//! Taxing each move by `t` turns `{4|0}` into `{4-t | t}`. Its stops, the *walls*, meet at the
//! temperature `t = 2`, in the mean 2. Above that the game is a number, the *mast*.
//!
//! ```text
//! t = 3        |
//!     2        ^
//!     1      /   \
//!     0    4   2   0
//! ```

use std::sync::Arc;

use hissho_job::Stop;

use crate::dyadic::Dyadic;
use crate::player::Player;

/// A piecewise linear function of the temperature that is either level or has slope 1. The last
/// piece has no end.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Trajectory(Vec<Piece>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Piece {
    /// The temperature at which it begins.
    from: Dyadic,
    /// The trajectory's height there.
    start: Dyadic,
    rising: bool,
}

/// A range of temperatures on which two trajectories are both straight.
struct Stretch {
    /// Each trajectory from the start of the range.
    pieces: [Piece; 2],
    /// `None` for the last stretch, which has no end.
    length: Option<Dyadic>,
}

impl Piece {
    /// The rest of this piece from temperature `from`.
    fn resumed(self, from: Dyadic) -> Result<Self, Stop> {
        let start = if self.rising { self.start.plus(from.minus(self.from)?)? } else { self.start };
        Ok(Self { from, start, ..self })
    }
}

impl Trajectory {
    fn push(&mut self, piece: Piece) {
        self.0.pop_if(|last| last.from == piece.from);
        if self.0.last().is_none_or(|last| last.rising != piece.rising) {
            self.0.push(piece);
        }
    }

    /// The stretches on which both are straight.
    fn stretches(&self, other: &Self) -> Result<Vec<Stretch>, Stop> {
        let mut corners: Vec<Dyadic> =
            self.0.iter().chain(&other.0).map(|piece| piece.from).collect();
        corners.sort_unstable();
        corners.dedup();
        let mut stretches = Vec::with_capacity(corners.len());
        for (index, &from) in corners.iter().enumerate() {
            let pieces = [self.piece_from(from)?, other.piece_from(from)?];
            let length = corners.get(index + 1).map(|end| end.minus(from)).transpose()?;
            stretches.push(Stretch { pieces, length });
        }
        Ok(stretches)
    }

    /// The rest of the piece in which this temperature lies.
    fn piece_from(&self, temperature: Dyadic) -> Result<Piece, Stop> {
        let started = self.0.partition_point(|piece| piece.from <= temperature);
        self.0[started - 1].resumed(temperature)
    }

    /// The greater of the two at each temperature.
    fn higher(&self, other: &Self) -> Result<Self, Stop> {
        let mut higher = Self(Vec::new());
        for Stretch { mut pieces, length } in self.stretches(other)? {
            pieces.sort_by_key(|piece| (piece.start, piece.rising));
            let [under, over] = pieces;
            higher.push(over);
            let gap = over.start.minus(under.start)?;
            if under.rising && !over.rising && length.is_none_or(|length| gap < length) {
                higher.push(under.resumed(under.from.plus(gap)?)?);
            }
        }
        Ok(higher)
    }
}

/// How a game's stops change as every move is taxed by a rising temperature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thermograph {
    /// The tax at which neither player wants to move. It is below 0 for a number.
    pub temperature: Dyadic,
    /// Where the stops meet.
    pub mean: Dyadic,
    /// Each player's stop as the opponent sees it, which rises with the temperature.
    walls: [Trajectory; 2],
}

impl Thermograph {
    /// The corners of a player's wall as (value, temperature), from 0 up to where it joins the mast.
    pub fn wall(&self, player: Player) -> Vec<(Dyadic, Dyadic)> {
        self.walls[player].0.iter().map(|piece| ((!player).view(piece.start), piece.from)).collect()
    }

    /// The thermograph of a game whose stops are both `mean`.
    pub(crate) fn of_mast(mean: Dyadic, temperature: Dyadic) -> Self {
        let wall = |player: Player| {
            Trajectory(vec![Piece {
                from: Dyadic::ZERO,
                start: (!player).view(mean),
                rising: false,
            }])
        };
        Self { temperature, mean, walls: Player::BOTH.map(wall) }
    }

    /// The thermograph of a hot game, from those of each player's options.
    pub(crate) fn from_options(options: [&[Arc<Self>]; 2]) -> Result<Self, Stop> {
        let best_replies = |player: Player| {
            let (first, rest) = options[player].split_first().expect("only numbers lack options");
            let mut best = first.walls[!player].clone();
            for option in rest {
                best = best.higher(&option.walls[!player])?;
            }
            Ok(best)
        };
        Self::from_best_replies([best_replies(Player::Left)?, best_replies(Player::Right)?])
    }

    /// The memory that it holds beyond its own size.
    pub(crate) fn heap_bytes(&self) -> usize {
        self.walls.iter().map(|wall| wall.0.capacity() * size_of::<Piece>()).sum()
    }

    /// `best` is, for each player, the best that the opponent's walls of their options offer them.
    ///
    /// In `{4|0}` those are level, at 4 for Left and at 0 for Right. Taxed, and as the opponent sees
    /// them, they are the walls `t - 4` and `t`. Walls meet where they add up to 0: here at `t = 2`.
    fn from_best_replies(best: [Trajectory; 2]) -> Result<Self, Stop> {
        // Paying the tax and changing the point of view turns level pieces into rising ones.
        let taxed = |piece: &Piece| {
            Ok(Piece { start: piece.from.minus(piece.start)?, rising: !piece.rising, ..*piece })
        };
        let [left, right] =
            best.map(|line| line.0.iter().map(taxed).collect::<Result<_, Stop>>().map(Trajectory));
        let mut walls = [left?, right?];
        for Stretch { pieces: [left, right], length } in
            walls[Player::Left].stretches(&walls[Player::Right])?
        {
            let gap = -left.start.plus(right.start)?;
            let wait = match (left.rising, right.rising) {
                _ if gap == Dyadic::ZERO => gap,
                (false, false) => continue,
                (true, true) => gap.half()?,
                _ => gap,
            };
            if length.is_some_and(|length| wait > length) {
                continue;
            }
            let temperature = left.from.plus(wait)?;
            for (wall, piece) in walls.iter_mut().zip([left, right]) {
                wall.0.retain(|piece| piece.from < temperature);
                wall.push(Piece { rising: false, ..piece.resumed(temperature)? });
            }
            return Ok(Self { temperature, mean: right.resumed(temperature)?.start, walls });
        }
        unreachable!("both walls rise for ever once every option has frozen")
    }
}
