//! Positions in memory, and numbers in files.

use std::hash::Hash;

use unsigned_varint::{decode, encode};

use crate::fault::Fault;
use crate::value::Value;

/// A position in as few bits as its game needs.
pub(crate) trait Word:
    Copy
    + Default
    + Ord
    + Hash
    + Send
    + Sync
    + Into<u128>
    + radsort::Key
    + std::ops::Sub<Output = Self>
    + 'static
{
    fn truncated(wide: u128) -> Self;

    fn add_checked(self, other: Self) -> Option<Self>;
}

/// Its high bits depend on every bit of the key.
#[inline]
pub(crate) fn hash(key: u128) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let folded = key as u64 ^ ((key >> 64) as u64).wrapping_mul(ODD).rotate_left(32);
    let product = u128::from(folded) * u128::from(ODD);
    (product as u64 ^ (product >> 64) as u64).wrapping_mul(ODD)
}

macro_rules! word {
    ($type:ty) => {
        impl Word for $type {
            #[inline]
            fn truncated(wide: u128) -> Self {
                wide as Self
            }

            #[inline]
            fn add_checked(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }
        }
    };
}
word!(u64);
word!(u128);

/// Appends a number in LEB128.
#[inline]
pub(crate) fn put(bytes: &mut Vec<u8>, number: impl Into<u128>) {
    match number.into() {
        small @ ..0x80 => bytes.push(small as u8),
        small @ ..0x4000 => bytes.extend_from_slice(&[small as u8 | 0x80, (small >> 7) as u8]),
        large => bytes.extend_from_slice(encode::u128(large, &mut encode::u128_buffer())),
    }
}

/// Twice its score, less 1 and negated if that is negative, and then its plies.
#[inline]
pub(crate) fn put_value(bytes: &mut Vec<u8>, value: Value) {
    let score = value.score();
    put(bytes, (score << 1 ^ score >> 31) as u32);
    put(bytes, value.plies());
}

/// The gap from each of some rising keys to the next.
pub(crate) fn gaps<W: Word>(keys: &[W]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(2 * keys.len());
    for pair in keys.windows(2) {
        put(&mut bytes, pair[1] - pair[0]);
    }
    bytes
}

#[inline(never)]
fn long_number(bytes: &[u8]) -> Option<(u128, &[u8])> {
    decode::u128(bytes).ok()
}

/// Reads what [`put`] wrote.
pub(crate) struct Reader<'a>(pub(crate) &'a [u8]);

impl<'a> Reader<'a> {
    #[inline(always)]
    fn wide(&mut self) -> Option<u128> {
        let (number, rest) = match *self.0 {
            [small @ ..0x80, ref rest @ ..] => (small.into(), rest),
            [low, high @ ..0x80, ref rest @ ..] => {
                (u128::from(high) << 7 | u128::from(low & 0x7f), rest)
            }
            _ => long_number(self.0)?,
        };
        self.0 = rest;
        Some(number)
    }

    #[inline]
    pub(crate) fn number<T: TryFrom<u128>>(&mut self) -> Result<T, Fault> {
        match self.wide().map(T::try_from) {
            Some(Ok(number)) => Ok(number),
            _ => Err(Fault::Damaged),
        }
    }

    #[inline]
    pub(crate) fn value(&mut self) -> Result<Value, Fault> {
        let score = i32::from(self.number::<u16>()?);
        match Value::new(score >> 1 ^ -(score & 1), self.number()?) {
            Some(value) => Ok(value),
            None => Err(Fault::Damaged),
        }
    }

    /// A count, and then so many items.
    pub(crate) fn list<T>(
        &mut self,
        item: impl Fn(&mut Self) -> Result<T, Fault>,
    ) -> Result<Vec<T>, Fault> {
        let mut items = Vec::new();
        for _ in 0..self.number::<u64>()? {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Fills `keys` from `first` on, by their [`gaps`].
    #[inline]
    pub(crate) fn keys<W: Word>(mut self, first: W, keys: &mut [W]) -> Result<(), Fault> {
        let Some((slot, later)) = keys.split_first_mut() else { return Ok(()) };
        *slot = first;
        let mut key = first;
        for slot in later {
            let Some(next) = self.wide().and_then(|gap| key.add_checked(W::truncated(gap))) else {
                return Err(Fault::Damaged);
            };
            key = next;
            *slot = key;
        }
        Ok(())
    }
}
