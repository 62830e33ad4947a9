use std::fmt;
use std::ops::{Bound, Neg};

use hissho_job::Stop;

const FRACTION_BITS: u32 = 62;
/// Magnitudes stay below this, so that no single sum can overflow.
const LIMIT: i128 = 1 << (63 + FRACTION_BITS);

pub(crate) const OUT_OF_RANGE: Stop = Stop::Limit(
    "a number is past the supported range: its size must be below 2^63, and its denominator at most 2^62",
);

/// An exact number whose denominator is a power of two, in fixed point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Dyadic(i128);

impl Dyadic {
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1.
    pub const ONE: Self = Self(1 << FRACTION_BITS);

    fn checked(scaled: i128) -> Result<Self, Stop> {
        if scaled.unsigned_abs() < LIMIT as u128 { Ok(Self(scaled)) } else { Err(OUT_OF_RANGE) }
    }

    /// `numerator / 2^exponent`, for a fraction in lowest terms.
    pub fn new(numerator: i128, exponent: u32) -> Result<Self, Stop> {
        let scale = FRACTION_BITS.checked_sub(exponent).ok_or(OUT_OF_RANGE)?;
        Self::checked(numerator.checked_mul(1 << scale).ok_or(OUT_OF_RANGE)?)
    }

    /// The numerator and the denominator's exponent, in lowest terms.
    pub fn parts(self) -> (i128, u32) {
        let spare = self.0.trailing_zeros().min(FRACTION_BITS);
        (self.0 >> spare, FRACTION_BITS - spare)
    }

    /// The number as an integer, if it is one.
    pub fn to_integer(self) -> Option<i64> {
        let (numerator, exponent) = self.parts();
        (exponent == 0).then_some(numerator as i64)
    }

    /// `other - self` as the nearest floating-point number, for drawing.
    pub fn distance_to(self, other: Self) -> f64 {
        (other.0 - self.0) as f64 / Self::ONE.0 as f64
    }

    #[inline]
    pub(crate) fn plus(self, other: Self) -> Result<Self, Stop> {
        Self::checked(self.0 + other.0)
    }

    pub(crate) fn minus(self, other: Self) -> Result<Self, Stop> {
        self.plus(-other)
    }

    pub(crate) fn half(self) -> Result<Self, Stop> {
        if self.0 % 2 == 0 { Ok(Self(self.0 / 2)) } else { Err(OUT_OF_RANGE) }
    }

    /// The number times 2^62. Two of these can be added without overflow.
    #[inline]
    pub(crate) fn scaled(self) -> i128 {
        self.0
    }

    /// One over the denominator.
    pub(crate) fn unit(self) -> Self {
        Self(Self::ONE.0 >> self.parts().1)
    }

    /// The number born first between two bounds that leave room for one.
    pub(crate) fn simplest(low: Bound<Self>, high: Bound<Self>) -> Result<Self, Stop> {
        let closed = |bound: Bound<Self>, inwards: i128| match bound {
            Bound::Included(end) => end.0,
            Bound::Excluded(end) => end.0 + inwards,
            Bound::Unbounded => -inwards * LIMIT,
        };
        match (closed(low, 1), closed(high, -1)) {
            (low, high) if low > high => Err(OUT_OF_RANGE),
            (low @ 1.., high) => Self::simplest_positive(low, high),
            (low, high @ ..0) => Self::simplest_positive(-high, -low).map(Neg::neg),
            _ => Ok(Self::ZERO),
        }
    }

    fn simplest_positive(low: i128, high: i128) -> Result<Self, Stop> {
        // The first bit in which the ends differ is the coarsest grid with a point between them.
        let grid = ((low - 1) ^ high).ilog2().min(FRACTION_BITS);
        Self::checked((((low - 1) >> grid) + 1) << grid)
    }
}

impl Neg for Dyadic {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl From<i32> for Dyadic {
    fn from(integer: i32) -> Self {
        Self(i128::from(integer) << FRACTION_BITS)
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.parts() {
            (integer, 0) => write!(f, "{integer}"),
            (numerator, exponent) => write!(f, "{numerator}/{}", 1u64 << exponent),
        }
    }
}
