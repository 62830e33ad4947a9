//! Rules of conduct under which no group of four can form.
//!
//! A *run* is a stretch of one colour in one column, and a *seam* the border of two columns.

/// What the adversary promises to keep true of the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Policy {
    /// For each column, the longest run allowed.
    pub(crate) limits: Vec<u8>,
    /// For each seam: runs of one colour may touch across it only if together they are shorter.
    pub(crate) thresholds: Vec<u8>,
    /// How many cells of a taller column are remembered above its neighbour.
    pub(crate) window: u8,
}

/// A seam that no colour may touch across. These cut the board into pieces.
const CUT: u8 = 2;

impl Policy {
    /// The policies worth trying at this width, likeliest first, each with a window of 1.
    pub(crate) fn candidates(width: usize) -> Vec<Self> {
        const PATTERNS: usize = 4;
        let mut patterns = threshold_patterns(width);
        patterns.retain(|pattern| pattern.iter().ge(pattern.iter().rev()));
        // Every cut costs colours, so only the patterns with the fewest are kept.
        let cuts =
            |pattern: &Vec<u8>| pattern.iter().filter(|&&threshold| threshold == CUT).count();
        patterns.retain(|pattern| cuts(pattern) == (width - 1) / 3);
        patterns.sort_by_key(|pattern| !is_palindrome(pattern));
        let with_limit = |limit: u8| {
            let policy = move |thresholds: &Vec<u8>| Self {
                limits: vec![limit; width],
                thresholds: thresholds.clone(),
                window: 1,
            };
            patterns.iter().take(PATTERNS).map(policy)
        };
        (1..=3).flat_map(with_limit).collect()
    }

    pub(crate) fn is_own_mirror_image(&self) -> bool {
        is_palindrome(&self.limits) && is_palindrome(&self.thresholds)
    }

    /// Moves on to the next window worth trying, if there is one. A window of 1 gives the smallest
    /// proofs; where it fails, the wall must be known about as far as the queue can reach.
    pub(crate) fn widen(&mut self, lookahead: usize) -> bool {
        let reach = 2 * lookahead as u8 + 2;
        self.window = (self.window + 1).max(reach - 1);
        self.window <= reach
    }

    /// Whether the seam could ever be violated. Nothing is remembered about the others.
    pub(crate) fn watches(&self, seam: usize) -> bool {
        self.thresholds
            .get(seam)
            .is_some_and(|&threshold| self.limits[seam] + self.limits[seam + 1] >= threshold)
    }
}

fn is_palindrome(list: &[u8]) -> bool {
    list.iter().eq(list.iter().rev())
}

/// Every way to cut `width` columns into pieces in which no group passes three cells.
fn threshold_patterns(width: usize) -> Vec<Vec<u8>> {
    const PIECES: [&[u8]; 3] = [&[3, 3], &[4], &[]];
    let starting_with = |piece: &[u8]| match width.checked_sub(piece.len() + 1) {
        None => Vec::new(),
        Some(0) => vec![piece.to_vec()],
        Some(rest) => {
            threshold_patterns(rest).iter().map(|rest| [piece, &[CUT], rest].concat()).collect()
        }
    };
    PIECES.into_iter().flat_map(starting_with).collect()
}
