//! A strategy as a tree of guesses, each known by its number.

use hissho_job::Stop;

use crate::bounds::Total;
use crate::objective::Objective;
use crate::weights::Weights;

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

    pub(crate) fn total(&self, weights: &Weights) -> Total {
        self.total_from(1, weights)
    }

    /// The total if this guess is number `turn` of the game.
    fn total_from(&self, turn: Total, weights: &Weights) -> Total {
        let here = if self.finds { turn * weights.of(self.guess) } else { 0 };
        here + self.branches.iter().map(|next| next.total_from(turn + 1, weights)).sum::<Total>()
    }

    pub(crate) fn worst(&self) -> u32 {
        1 + self.branches.iter().map(Self::worst).fold(0, u32::max)
    }

    pub(crate) fn value(&self, objective: Objective, weights: &Weights) -> Total {
        if objective == Objective::Total { self.total(weights) } else { self.worst().into() }
    }

    /// For each secret in order, the guesses that find it; the last is the secret.
    pub(crate) fn lines(&self) -> Vec<Vec<usize>> {
        fn collect(tree: &Tree, earlier: &[usize], lines: &mut Vec<Vec<usize>>) {
            let line = [earlier, &[tree.guess]].concat();
            for branch in &tree.branches {
                collect(branch, &line, lines);
            }
            if tree.finds {
                lines.push(line);
            }
        }
        let mut lines = Vec::new();
        collect(self, &[], &mut lines);
        lines.sort_unstable_by_key(|line| line.last().copied());
        lines
    }

    /// One of the secrets that it finds.
    pub(crate) fn some_secret(&self) -> usize {
        if self.finds { self.guess } else { self.branches[0].some_secret() }
    }
}
