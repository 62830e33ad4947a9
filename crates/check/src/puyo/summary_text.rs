//! Reading the policy and the summaries of an adversary's proof.

use hissho_files::Document;

use super::rules::Rules;
use super::summary::{BLANK, Contacts, Policy, Run, Seam, Side, Summary};
use crate::refusal::{Refusal, require};

/// No admissible policy allows a longer run.
const LONGEST_RUN: u8 = 3;

pub(super) fn read_policy(file: &Document<'_>, rules: &Rules) -> Result<Policy, Refusal> {
    // A sign that is no digit gives a number that no admissible policy has.
    let digits = |text: String| text.bytes().map(|digit| digit.wrapping_sub(b'0')).collect();
    let policy = Policy {
        limits: digits(file.field("limits")?),
        thresholds: digits(file.field("thresholds")?),
        window: file.field("window")?,
    };
    require!(
        policy.limits.len() == rules.width && policy.thresholds.len() == rules.width - 1,
        "its policy does not fit the width"
    );
    require!(
        policy.is_admissible(),
        "its policy is not admissible: it would not prevent a group of four"
    );
    Ok(policy)
}

/// Reads a word for the tops and one for each seam, as in `A1B1 L,1,?1,0,0,0,0,0`.
pub(super) fn read_summary(words: &[&str], rules: &Rules, policy: &Policy) -> Option<Summary> {
    let (tops, seam_words) = words.split_first()?;
    let tops = read_runs(tops, rules)?;
    if tops.len() != rules.width || seam_words.len() != rules.width - 1 {
        return None;
    }
    let mut seams = Vec::new();
    for (index, word) in seam_words.iter().enumerate() {
        let seam = read_seam(word, rules)?;
        let taller_top = seam.taller.map(|side| tops[side.column(index)]);
        if !is_possible(&seam, taller_top, policy) {
            return None;
        }
        seams.push(seam);
    }
    Some(Summary { tops, seams })
}

/// Reads a letter and a length for each run, as in `A2?1`.
fn read_runs(word: &str, rules: &Rules) -> Option<Vec<Run>> {
    let mut runs = Vec::new();
    for text in word.as_bytes().chunks(2) {
        let [color, digit] = *text else { return None };
        let length = digit.wrapping_sub(b'0');
        let is_color = color == BLANK || rules.all_colors().contains(&color);
        if !is_color || length > LONGEST_RUN {
            return None;
        }
        runs.push(Run { color, length });
    }
    Some(runs)
}

/// Reads the fields of a [`Seam`] in their order, with commas between them.
fn read_seam(word: &str, rules: &Rules) -> Option<Seam> {
    let fields: Vec<&str> = word.split(',').collect();
    let [taller, standing, wall, covered, hidden, left, right, tops_touch] = fields[..] else {
        return None;
    };
    let at_most = |most: u8, text: &str| text.parse::<u8>().ok().filter(|&number| number <= most);
    Some(Seam {
        taller: match taller {
            "L" => Some(Side::Left),
            "R" => Some(Side::Right),
            "=" => None,
            _ => return None,
        },
        standing: at_most(LONGEST_RUN, standing)?,
        wall: read_runs(wall, rules)?,
        covered: at_most(LONGEST_RUN, covered)?,
        hidden: at_most(1, hidden)? == 1,
        contacts: Contacts {
            left: at_most(LONGEST_RUN, left)?,
            right: at_most(LONGEST_RUN, right)?,
        },
        tops_touch: at_most(1, tops_touch)? == 1,
    })
}

/// Whether the fields of a seam fit each other, as the step on summaries takes for granted.
fn is_possible(seam: &Seam, taller_top: Option<Run>, policy: &Policy) -> bool {
    let Some(top) = taller_top else {
        return seam.standing == 0 && seam.wall.is_empty() && seam.covered == 0 && !seam.hidden;
    };
    if seam.standing == 0 || seam.wall.iter().any(|run| run.length == 0) {
        return false;
    }
    let heights_fit = match seam.wall.first() {
        // All of the top is above the wall, and some of the wall's first run is above the lower column.
        Some(first) => seam.standing == top.length && seam.covered < first.length,
        None => seam.standing <= top.length && seam.covered == 0,
    };
    heights_fit && (!seam.hidden || seam.fills_window(policy))
}
