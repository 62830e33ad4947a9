//! Uptimals: a number, a nimber, and a sum of multiples of up, up-second, up-third and so on.

use std::fmt;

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

/// The expansion as CGSuite writes it: the number and the nimber, a point, and a digit for each
/// power of up, with `-` after a negative one. So `1*.12-` is `1 + * + ^ - 2 * ^<2>`.
impl fmt::Display for Uptimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.star == 0 || self.number != Dyadic::ZERO {
            write!(f, "{}", self.number)?;
        }
        match self.star {
            0 => {}
            1 => f.write_str("*")?,
            star => write!(f, "*{star}")?,
        }
        f.write_str(if self.digits.is_empty() { ".0" } else { "." })?;
        for digit in &self.digits {
            let size = digit.unsigned_abs();
            match u32::try_from(size).ok().and_then(|size| char::from_digit(size, 36)) {
                Some(letter) => write!(f, "{}", letter.to_ascii_uppercase())?,
                None => write!(f, "({size})")?,
            }
            if *digit < 0 {
                f.write_str("-")?;
            }
        }
        Ok(())
    }
}
