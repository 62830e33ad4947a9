//! What is found of a heap game.

use std::collections::BTreeSet;
use std::fmt;

use hissho_heaps::Sequence;
use hissho_text::{counted, grouped};
use hissho_values::Outcome;
use serde::Serialize;

use super::values::NimValues;

/// The nim-values of a heap game, and what else was asked of it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Heaps {
    /// The game's code in plain form.
    pub code: String,
    /// The least period of the nim-values, if one is proved.
    pub period: Option<u64>,
    /// The least heap from which that period holds.
    pub preperiod: Option<u64>,
    /// The heaps that were computed.
    pub computed: Coverage,
    /// The nim-values from heap 0: up to `to`, or else the first hundred at most.
    #[cfg_attr(feature = "schema", schemars(with = "Vec<u32>"))]
    pub values: NimValues,
    /// Whether `outcome` and `winning_moves` are for misère play.
    pub misere: bool,
    /// Who wins the position: the next player (`N`) or the previous one (`P`).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    /// The position's nim-value in normal play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<u32>,
    /// The position's winning moves, or the first hundred of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winning_moves: Option<Vec<HeapMove>>,
    /// Whether the position has more winning moves than are listed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub more_moves: Option<bool>,
    /// In misère play, the position's genus.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub genus: Option<Genus>,
    /// In misère play, the genus of each heap up to `to`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub genera: Vec<Genus>,
}

/// The heaps of a game whose nim-values were computed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Coverage {
    /// The number of heaps, from heap 0. With a period, they are just those that prove it.
    pub heaps: u64,
    /// The largest nim-value of any computed heap.
    pub largest: u32,
    /// The first heap that has the largest value.
    pub largest_at: u64,
    /// The heaps with rare values, if the game is octal and can split a heap.
    pub rare: Option<RareHeaps>,
}

/// The heaps whose values lie in a game's sparse space.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RareHeaps {
    /// A value is rare if it has an even number of these bits.
    pub mask: u16,
    /// For heaps with this remainder by 2, an odd number of those bits is rare instead.
    pub swapped: Option<u8>,
    /// How many heaps from 1 on are rare.
    pub count: u64,
    /// The largest rare heap.
    pub last: Option<u64>,
    /// The values of the rare heaps, each once.
    pub values: Vec<u32>,
}

/// A move in one heap of a sum.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct HeapMove {
    /// The heap's size.
    pub heap: u64,
    /// The tokens that are taken.
    pub take: u64,
    /// The heaps that are left of it, smallest first.
    pub leaves: Vec<u64>,
}

/// How a game behaves in misère sums with nim-heaps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Genus {
    /// The misère nim-values of G, of G + *2, of G + *2 + *2 and so on, eight in all.
    pub terms: Vec<u32>,
    /// Conway's symbol, as in `4^146`: the normal nim-value, then the terms up to the two that alternate for ever.
    pub text: String,
}

impl Coverage {
    pub(crate) fn of(sequence: &Sequence) -> Self {
        let (largest, largest_at) = sequence.largest().unwrap_or_default();
        let rare = sequence.rare_heaps().map(|(space, heaps)| {
            let mut count = 0;
            let mut last = None;
            let mut values = BTreeSet::new();
            for heap in heaps {
                count += 1;
                last = Some(heap);
                values.extend(sequence.value(heap));
            }
            RareHeaps {
                mask: space.mask,
                swapped: space.swapped,
                count,
                last,
                values: Vec::from_iter(values),
            }
        });
        Self { heaps: sequence.computed(), largest, largest_at, rare }
    }
}

/// As in `the largest value is 8, first at heap 27; 13 heaps are rare, the last 70`.
impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let largest = grouped(self.largest.into());
        write!(f, "the largest value is {largest}, first at heap {}", grouped(self.largest_at))?;
        if let Some(RareHeaps { count, last: Some(last), .. }) = self.rare {
            write!(
                f,
                "; {} rare, the last {}",
                counted(count, "heap is", "heaps are"),
                grouped(last)
            )?;
        }
        Ok(())
    }
}

impl From<hissho_heaps::Move> for HeapMove {
    fn from(hissho_heaps::Move { heap, leaves }: hissho_heaps::Move) -> Self {
        Self { heap, take: heap - leaves.iter().sum::<u64>(), leaves }
    }
}

impl Genus {
    /// `value` is the game's nim-value in normal play.
    pub(crate) fn new(value: u32, genus: &hissho_heaps::Genus) -> Self {
        const TERMS: usize = 8;
        let leading: Vec<String> = genus.leading_terms().iter().map(u32::to_string).collect();
        let text = if leading.iter().all(|term| term.len() == 1) {
            format!("{value}^{}", leading.concat())
        } else {
            format!("{value}^({})", leading.join(","))
        };
        Self { terms: (0..TERMS).map(|twos| genus.term(twos)).collect(), text }
    }
}
