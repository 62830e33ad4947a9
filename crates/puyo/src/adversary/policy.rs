//! Rules of conduct under which no group of four can form.
//!
//! A *run* is a stretch of one colour in one column, and a *seam* the border of two columns. Two
//! runs *touch* if they have one colour and share a row across a seam.
//!
//! With the limits 22 and the threshold 4, for example, no run is longer than two, and no two runs of
//! two touch. The largest group that is left is a run of two with one cell beside it.

use std::fmt;
use std::ops::RangeInclusive;

use hissho_text as text;
use hissho_text::InputError;

use crate::game::{Game, MAX_LOOKAHEAD, within};

/// The largest window: every puyo in the queue could land beside the same wall.
pub(crate) const MAX_WINDOW: usize = 2 * MAX_LOOKAHEAD + 2;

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
/// The thresholds of a piece in which no group passes three cells.
const PIECES: [&[u8]; 4] = [&[3, 3], &[4], &[], &[3]];
const LIMITS: RangeInclusive<u8> = 1..=3;
/// Up to this width, policies are tried whose columns have different limits.
const WIDEST_MIXED: usize = 4;

pub(crate) fn digits(list: &[u8]) -> String {
    list.iter().map(u8::to_string).collect()
}

fn read_digits(
    name: &str,
    typed: &str,
    count: usize,
    range: RangeInclusive<u8>,
) -> Result<Vec<u8>, InputError> {
    let typed = text::to_narrow(typed);
    let list: Vec<u8> = typed
        .bytes()
        .filter(|byte| !b", ".contains(byte))
        .map(|digit| digit.wrapping_sub(b'0'))
        .collect();
    if list.len() == count && list.iter().all(|digit| range.contains(digit)) {
        return Ok(list);
    }
    let count = text::counted(count, "digit", "digits");
    let (least, most) = range.into_inner();
    Err(InputError::new(format!(
        "the {name} must be {count} from {least} to {most}, not `{typed}`"
    )))
}

fn read_thresholds(typed: &str, width: usize) -> Result<Vec<u8>, InputError> {
    let thresholds = read_digits("thresholds", typed, width - 1, CUT..=4)?;
    if thresholds.split(|&threshold| threshold == CUT).all(|piece| PIECES.contains(&piece)) {
        return Ok(thresholds);
    }
    Err(InputError::new(
        "those thresholds would allow a group of four: between 2s, only 3, 4 or 33 may stand",
    ))
}

impl Policy {
    pub(crate) fn parse(
        width: usize,
        limits: &str,
        thresholds: &str,
        window: u32,
    ) -> Result<Self, InputError> {
        Ok(Self {
            limits: read_digits("limits", limits, width, LIMITS)?,
            thresholds: read_thresholds(thresholds, width)?,
            window: within("the window", window, 1, MAX_WINDOW)? as u8,
        })
    }

    /// The policies worth trying that agree with what is fixed, likeliest first, each with a
    /// window of 1.
    pub(crate) fn candidates(
        width: usize,
        limits: Option<&str>,
        thresholds: Option<&str>,
    ) -> Result<Vec<Self>, InputError> {
        const MOST_PATTERNS: usize = 4;
        // A policy and its mirror image fare alike, so unless a part is fixed, only one is tried.
        let skips_mirror_images = limits.is_none() && thresholds.is_none();
        let mut patterns = match thresholds {
            Some(typed) => vec![read_thresholds(typed, width)?],
            None => threshold_patterns(width),
        };
        // Every cut costs colours, so on a wide board only the patterns with the fewest are kept.
        patterns.sort_by_key(|pattern| (cuts(pattern), !is_palindrome(pattern)));
        let fewest_cuts = cuts(&patterns[0]);
        let most_cuts = if width <= WIDEST_MIXED { fewest_cuts + 1 } else { fewest_cuts };
        patterns.retain(|pattern| {
            cuts(pattern) <= most_cuts && !(skips_mirror_images && is_below_its_reverse(pattern))
        });
        patterns.truncate(MOST_PATTERNS);

        let all_limits = match limits {
            Some(typed) => vec![read_digits("limits", typed, width, LIMITS)?],
            None => limit_patterns(width),
        };
        let mut policies = Vec::new();
        for limits in &all_limits {
            for thresholds in &patterns {
                if skips_mirror_images && is_palindrome(thresholds) && is_below_its_reverse(limits)
                {
                    continue;
                }
                policies.push(Self {
                    limits: limits.clone(),
                    thresholds: thresholds.clone(),
                    window: 1,
                });
            }
        }
        policies.sort_by_key(|Self { limits, thresholds, .. }| {
            let is_mixed = limits.iter().any(|&limit| limit != limits[0]);
            let is_unusual = is_mixed || cuts(thresholds) > fewest_cuts;
            (is_unusual, limits.iter().sum::<u8>())
        });
        Ok(policies)
    }

    /// The windows worth trying. A window of 1 gives the smallest proofs; where it fails, the wall
    /// must be known about as far as the queue can reach.
    pub(crate) fn windows(game: Game, fixed: Option<u32>) -> Result<Vec<u8>, InputError> {
        let reach = 2 * game.lookahead as u8 + 2;
        let mut windows = match fixed {
            Some(window) => vec![within("the window", window, 1, MAX_WINDOW)? as u8],
            None => vec![1, reach - 1, reach],
        };
        windows.dedup();
        Ok(windows)
    }

    /// Whether the two differ at most in their windows.
    pub(crate) fn has_rules_of(&self, other: &Self) -> bool {
        self.limits == other.limits && self.thresholds == other.thresholds
    }

    pub(crate) fn is_own_mirror_image(&self) -> bool {
        is_palindrome(&self.limits) && is_palindrome(&self.thresholds)
    }

    /// Whether the seam could ever be violated. Nothing is remembered about the others.
    pub(crate) fn watches(&self, seam: usize) -> bool {
        self.thresholds
            .get(seam)
            .is_some_and(|&threshold| self.limits[seam] + self.limits[seam + 1] >= threshold)
    }

    /// Whether a run of this length could violate `seam` with some run of the column `neighbour`.
    #[inline]
    pub(super) fn run_matters(&self, seam: usize, neighbour: usize, length: u8) -> bool {
        length + self.limits[neighbour] >= self.thresholds[seam]
    }
}

impl fmt::Display for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "limits {}, ", digits(&self.limits))?;
        if !self.thresholds.is_empty() {
            write!(f, "thresholds {}, ", digits(&self.thresholds))?;
        }
        write!(f, "window {}", self.window)
    }
}

fn is_palindrome(list: &[u8]) -> bool {
    list.iter().eq(list.iter().rev())
}

fn is_below_its_reverse(list: &[u8]) -> bool {
    list.iter().lt(list.iter().rev())
}

fn cuts(thresholds: &[u8]) -> usize {
    thresholds.iter().filter(|&&threshold| threshold == CUT).count()
}

/// The limits worth trying: every list on a narrow board, and one limit for all on a wide one.
fn limit_patterns(width: usize) -> Vec<Vec<u8>> {
    if width > WIDEST_MIXED {
        return LIMITS.map(|limit| vec![limit; width]).collect();
    }
    let mut patterns = vec![Vec::new()];
    for _ in 0..width {
        let mut longer = Vec::new();
        for start in &patterns {
            for limit in LIMITS {
                longer.push([start, &[limit][..]].concat());
            }
        }
        patterns = longer;
    }
    patterns
}

/// Every way to cut `width` columns into pieces. The piece `3` is left out, as it is a stricter `4`.
fn threshold_patterns(width: usize) -> Vec<Vec<u8>> {
    let mut patterns = Vec::new();
    for &piece in &PIECES[..3] {
        let columns = piece.len() + 1;
        if columns == width {
            patterns.push(piece.to_vec());
        } else if columns < width {
            for rest in threshold_patterns(width - columns) {
                patterns.push([piece, &[CUT], &rest].concat());
            }
        }
    }
    patterns
}
