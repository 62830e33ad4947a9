use hissho_job::Stop;

use crate::objective::Objective;

/// Keeps every recursion over guesses within the stack.
pub(crate) const MOST_GUESSES: u16 = 200;
pub(crate) const TOO_DEEP: Stop =
    Stop::Limit("a strategy is limited to 200 guesses for one secret");

/// A guess, and what follows each answer to it.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    pub(crate) guess: usize,
    /// Whether the guess may be the secret.
    pub(crate) finds: bool,
    pub(crate) branches: Vec<Tree>,
}

impl Tree {
    pub(crate) fn secrets(&self) -> u64 {
        u64::from(self.finds) + self.branches.iter().map(Self::secrets).sum::<u64>()
    }

    pub(crate) fn total(&self) -> u64 {
        self.secrets() + self.branches.iter().map(Self::total).sum::<u64>()
    }

    pub(crate) fn worst(&self) -> u32 {
        1 + self.branches.iter().map(Self::worst).fold(0, u32::max)
    }

    pub(crate) fn value(&self, objective: Objective) -> u64 {
        if objective == Objective::Total { self.total() } else { self.worst().into() }
    }

    /// One of the secrets that it finds.
    pub(crate) fn some_secret(&self) -> usize {
        if self.finds { self.guess } else { self.branches[0].some_secret() }
    }
}
