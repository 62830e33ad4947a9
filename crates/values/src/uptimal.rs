//! Uptimals: a number, a nimber, and a sum of multiples of up, up-second, up-third and so on.

use crate::dyadic::Dyadic;

/// The fields are in the order in which uptimals are sorted for printing.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Uptimal {
    pub(crate) number: Dyadic,
    /// The multiple of each power of up; the last is not 0.
    pub(crate) digits: Vec<i64>,
    pub(crate) star: u32,
}

impl Uptimal {
    /// Adds star and `sign` times each of the first `length` powers.
    pub(crate) fn shifted(&self, length: usize, sign: i64) -> Self {
        let digit =
            |place: usize| self.digits.get(place).unwrap_or(&0) + sign * i64::from(place < length);
        let mut digits: Vec<i64> = (0..length.max(self.digits.len())).map(digit).collect();
        while digits.pop_if(|digit| *digit == 0).is_some() {}
        Self { digits, star: self.star ^ 1, ..*self }
    }
}
