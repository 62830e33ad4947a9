//! What best play makes of a position.

use hissho_job::Stop;

const PLY_BITS: u32 = 20;
const MOST_PLIES: u32 = (1 << PLY_BITS) - 1;

/// The final score for the player to move, and the plies until it. Greater is better: whoever scores above 0
/// hurries and the other delays. A score of 0, which endless play has too, has no plies.
///
/// Its size is the score times 2^20, less the plies. So each ply moves it one step towards 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(i32);

impl Value {
    /// No ending may score more, or less than its negative.
    const LARGEST_SCORE: i32 = 1000;
    pub(crate) const DRAW: Self = Self(0);
    /// Worse than any value, for a position of which no move is rated yet.
    pub(crate) const UNRATED: Self = Self(i32::MIN);

    /// `None` if no position can have it.
    #[inline]
    pub(crate) fn new(score: i32, plies: u32) -> Option<Self> {
        let fits = score.unsigned_abs() <= Self::LARGEST_SCORE as u32 && plies < MOST_PLIES;
        fits.then(|| Self((score << PLY_BITS) - score.signum() * plies as i32))
    }

    /// The final score.
    #[inline]
    pub fn score(self) -> i32 {
        self.0.signum() * self.size().div_ceil(1 << PLY_BITS) as i32
    }

    /// The plies until the end, or 0 if the score is.
    #[inline]
    pub fn plies(self) -> u32 {
        self.size().wrapping_neg() & MOST_PLIES
    }

    /// The value for the player who moves to a position with this one, and who may be to move `again` there.
    #[inline]
    pub(crate) fn before_move(self, again: bool) -> Self {
        let later = self.0 - self.0.signum();
        Self(if again { later } else { -later })
    }

    /// As a number other than 0.
    #[inline]
    pub(crate) fn to_entry(self) -> u32 {
        (self.0 ^ i32::MIN) as u32
    }

    #[inline]
    pub(crate) fn of_entry(entry: u32) -> Self {
        Self(entry as i32 ^ i32::MIN)
    }

    /// A value follows from greater ones alone.
    #[inline]
    pub(crate) fn size(self) -> u32 {
        self.0.unsigned_abs()
    }

    /// Fails if one more ply would spill into the score.
    #[inline]
    pub(crate) fn within_limit(self) -> Result<Self, Stop> {
        if self.plies() == MOST_PLIES {
            return Err(Stop::Limit("a win is limited to 1,048,574 plies"));
        }
        Ok(self)
    }
}
