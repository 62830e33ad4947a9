//! How often each secret counts in a total.

use std::cmp::Reverse;
use std::sync::Arc;

use hissho_text::InputError;

use crate::bounds::Total;
use crate::ids::{CodeId, Secrets};

/// The most that all weights add up to. No total then reaches 2⁵³, so JSON holds each exactly.
const MOST_WEIGHT: Total = 10_000_000_000_000;

/// The weight of each secret, by its number. By default each counts once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Weights(Option<Arc<[Total]>>);

impl Weights {
    /// A guess that is never the secret has the weight 0, and so may a secret.
    pub(crate) fn new(by_number: Vec<Total>) -> Result<Self, InputError> {
        match by_number.iter().copied().fold(0, Total::saturating_add) {
            0 => Err(InputError::new("every weight is 0, so all strategies are as good")),
            1..=MOST_WEIGHT => Ok(Self(Some(by_number.into()))),
            _ => Err(InputError::new(
                "the weights are limited to a sum of 10,000,000,000,000; divide them all by one number",
            )),
        }
    }

    #[inline]
    pub(crate) fn are_given(&self) -> bool {
        self.0.is_some()
    }

    #[inline]
    pub(crate) fn of(&self, secret: impl Into<usize>) -> Total {
        self.0.as_ref().map_or(1, |weights| weights[secret.into()])
    }

    #[inline]
    pub(crate) fn sum<T: Copy + Into<usize>>(&self, secrets: &[T]) -> Total {
        match &self.0 {
            None => secrets.len() as Total,
            Some(weights) => secrets.iter().map(|&secret| weights[secret.into()]).sum(),
        }
    }

    /// Secrets of equal weight keep their order.
    pub(crate) fn heaviest_first(&self, secrets: &[CodeId]) -> Secrets {
        let mut ordered = Secrets::from_slice(secrets);
        ordered.sort_by_key(|&secret| Reverse(self.of(secret)));
        ordered
    }
}
