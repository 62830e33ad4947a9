use rand_core::RngCore;
use rand_pcg::Pcg64;

/// Random choices that are the same on every machine and in every release.
pub(super) struct Random(Pcg64);

impl Random {
    /// Each stream of a seed is independent of the others.
    pub(super) fn new(seed: u64, stream: u64) -> Self {
        let mut mixer = Pcg64::new(seed.into(), stream.into());
        Self(Pcg64::new(mixer.next_u64().into(), mixer.next_u64().into()))
    }

    pub(super) fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u64()) * count as u128) >> u64::BITS) as usize
    }

    pub(super) fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }
}
