//! Rules of conduct under which no group of four can form.
//!
//! A *run* is a stretch of one colour in one column, and a *seam* the border of two columns.

use std::fmt;
use std::ops::RangeInclusive;

use hissho_text as text;
use hissho_text::InputError;

use super::summary::MAX_WINDOW;
use crate::game::{Game, within};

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
    let (count, least, most) =
        (text::counted(count, "digit", "digits"), range.start(), range.end());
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
        const WIDEST_MIXED: usize = 4;
        let may_mirror = limits.is_none() && thresholds.is_none();
        let mut patterns = match thresholds {
            Some(typed) => vec![read_thresholds(typed, width)?],
            None => threshold_patterns(width),
        };
        // Every cut costs colours, so on a wide board only the patterns with the fewest are kept.
        let cuts = |pattern: &[u8]| pattern.iter().filter(|&&threshold| threshold == CUT).count();
        patterns.sort_by_key(|pattern| (cuts(pattern), !is_palindrome(pattern)));
        let fewest = cuts(&patterns[0]);
        patterns.retain(|pattern| !may_mirror || pattern.iter().ge(pattern.iter().rev()));
        patterns.retain(|pattern| cuts(pattern) <= fewest + usize::from(width <= WIDEST_MIXED));
        patterns.truncate(MOST_PATTERNS);

        let all_limits = match limits {
            Some(typed) => vec![read_digits("limits", typed, width, LIMITS)?],
            None if width > WIDEST_MIXED => LIMITS.map(|limit| vec![limit; width]).collect(),
            None => (0..width).fold(vec![Vec::new()], |starts, _| {
                starts
                    .iter()
                    .flat_map(|start| LIMITS.map(|limit| [start, &[limit][..]].concat()))
                    .collect()
            }),
        };
        let mut policies = Vec::new();
        for (limits, thresholds) in all_limits
            .iter()
            .flat_map(|limits| patterns.iter().map(move |pattern| (limits, pattern)))
        {
            if !(may_mirror && is_palindrome(thresholds) && limits.iter().lt(limits.iter().rev())) {
                policies.push(Self {
                    limits: limits.clone(),
                    thresholds: thresholds.clone(),
                    window: 1,
                });
            }
        }
        policies.sort_by_key(|Self { limits, thresholds, .. }| {
            let is_mixed = limits.iter().any(|&limit| limit != limits[0]);
            (is_mixed || cuts(thresholds) > fewest, limits.iter().sum::<u8>())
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

/// Every way to cut `width` columns into pieces. The piece `3` is left out, as it is a stricter `4`.
fn threshold_patterns(width: usize) -> Vec<Vec<u8>> {
    let starting_with = |piece: &&[u8]| match width.checked_sub(piece.len() + 1) {
        None => Vec::new(),
        Some(0) => vec![piece.to_vec()],
        Some(rest) => {
            threshold_patterns(rest).iter().map(|rest| [piece, &[CUT][..], rest].concat()).collect()
        }
    };
    PIECES[..3].iter().flat_map(starting_with).collect()
}
