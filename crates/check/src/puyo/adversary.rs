//! An adversary's win: a table of deals that holds the opening, never lets the player violate an
//! admissible policy, and that play never leaves. Then nothing ever vanishes.

use hashbrown::HashSet;
use hissho_job::{Document, Job};
use rayon::prelude::*;

use super::summary::{BLANK, Policy, Run, Seam, Summary};
use super::{Color, Pair, Rules, rename};
use crate::{Checked, Refusal, malformed, require};

const LEMMAS: [&str; 2] = [
    "that a board which obeys an admissible policy has no group of four (proved in the manual, not by machine)",
    "that the step on summaries covers the step on real boards (proved in the manual, not by machine)",
];

type State = (Summary, Vec<Pair>);

fn read_policy(file: &Document<'_>, rules: &Rules) -> Result<Policy, Refusal> {
    let digits = |key: &str| {
        file.field::<String>(key)
            .map(|text| text.bytes().map(|digit| digit.wrapping_sub(b'0')).collect())
    };
    let policy = Policy {
        limits: digits("limits")?,
        thresholds: digits("thresholds")?,
        window: file.field("window")?,
    };
    require!(
        policy.limits.len() == rules.width && policy.thresholds.len() == rules.width - 1,
        "its policy does not fit the width"
    );
    let mut pieces = policy.thresholds.split(|&threshold| threshold == 2);
    let admissible = policy.limits.iter().all(|limit| (1..=3).contains(limit))
        && pieces.all(|piece| matches!(piece, [] | [3] | [4] | [3, 3]))
        && policy.window >= 1;
    require!(admissible, "its policy is not admissible: it would not prevent a group of four");
    Ok(policy)
}

/// A letter and a length for each run, as in `A2?1`.
fn read_runs(rules: &Rules, word: &str) -> Option<Vec<Run>> {
    let run = |text: &[u8]| match *text {
        [color, length @ b'0'..=b'3'] if color == BLANK || rules.all_colors().contains(&color) => {
            Some(Run { color, length: length - b'0' })
        }
        _ => None,
    };
    word.as_bytes().chunks(2).map(run).collect()
}

/// `TALLER,STANDING,WALL,COVERED,HIDDEN,LEFT CONTACT,RIGHT CONTACT,TOPS TOUCH`
fn read_seam(rules: &Rules, policy: &Policy, word: &str, tops: &[Run]) -> Option<Seam> {
    let [taller, standing, wall, covered, hidden, left, right, touch] =
        word.split(',').collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let number = |text: &str, most: u8| text.parse().ok().filter(|&number| number <= most);
    let taller = ["L", "R", "="].iter().position(|&side| side == taller)?;
    let wall = read_runs(rules, wall).filter(|wall| wall.iter().all(|run| run.length > 0))?;
    let seam = Seam {
        taller: (taller < 2).then_some(taller as u8),
        standing: number(standing, tops.get(taller).map_or(0, |top| top.length))?,
        covered: number(covered, wall.first().map_or(0, |run| run.length - 1))?,
        hidden: number(hidden, 1)? == 1,
        contacts: [number(left, 3)?, number(right, 3)?],
        tops_touch: number(touch, 1)? == 1,
        wall,
    };
    let shown = seam.wall.iter().map(|run| usize::from(run.length)).sum::<usize>()
        - usize::from(seam.covered);
    let possible = match seam.taller {
        None => seam.wall.is_empty() && !seam.hidden,
        Some(side) => {
            seam.standing > 0
                && (seam.wall.is_empty() || seam.standing == tops[usize::from(side)].length)
        }
    };
    (possible && (!seam.hidden || shown >= policy.window.into())).then_some(seam)
}

/// `TOPS SEAM... QUEUE DEAL`
fn read_row(rules: &Rules, policy: &Policy, row: &str) -> Option<(State, Pair)> {
    let row = row.to_uppercase();
    let [tops, ref seams @ .., queue, deal] = row.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let tops = read_runs(rules, tops)
        .filter(|tops| tops.len() == rules.width && seams.len() == rules.width - 1)?;
    let seams = seams
        .iter()
        .zip(tops.windows(2))
        .map(|(word, tops)| read_seam(rules, policy, word, tops))
        .collect::<Option<_>>()?;
    let queue = rules.read_pairs(queue).filter(|queue| queue.len() <= rules.lookahead)?;
    let [deal] = rules.read_pairs(deal)?[..] else { return None };
    Some(((Summary { tops, seams }, queue), deal))
}

fn normal(policy: &Policy, state: State) -> State {
    let renamed = |(mut summary, mut queue): State| {
        let runs =
            summary.tops.iter_mut().chain(summary.seams.iter_mut().flat_map(|seam| &mut seam.wall));
        rename(runs.map(|run| &mut run.color).filter(|color| **color != BLANK), &mut queue);
        (summary, queue)
    };
    if [&policy.limits, &policy.thresholds].iter().any(|list| !list.iter().eq(list.iter().rev())) {
        return renamed(state);
    }
    let mut mirrored = state.clone();
    mirrored.0.mirror();
    renamed(state).min(renamed(mirrored))
}

/// Every summary after any placement and any reveals; `None` if some of those violate the policy.
fn outcomes(
    rules: &Rules,
    policy: &Policy,
    summary: &Summary,
    falling: Pair,
) -> Option<Vec<Summary>> {
    let colors: Vec<Color> = rules.all_colors().collect();
    // A set, as the second puyo often covers what the first one revealed.
    let (mut landed, mut outcomes) = (HashSet::new(), Vec::new());
    for [(column, color), (next_column, next_color)] in rules.placements(falling) {
        let mut halfway = Vec::new();
        summary.clone().land(policy, column, color)?.reveal(policy, &colors, &mut halfway);
        for summary in halfway {
            landed.insert(summary.land(policy, next_column, next_color)?);
        }
    }
    landed.into_iter().for_each(|summary| summary.reveal(policy, &colors, &mut outcomes));
    Some(outcomes)
}

pub(crate) fn check(file: &Document<'_>, job: &Job) -> Result<Checked, Refusal> {
    let rules = Rules::read(file)?;
    let (policy, _memory) = (read_policy(file, &rules)?, rules.reserve(file, job)?);
    let read = |&(line, row): &(usize, &str)| {
        read_row(&rules, &policy, row).ok_or_else(|| malformed(line))
    };
    let key = |row| {
        job.check().map_err(Refusal::from).and(read(row)).map(|(state, _)| normal(&policy, state))
    };
    let table: HashSet<State> =
        HashSet::from_iter(file.rows.par_iter().map(key).collect::<Result<Vec<_>, _>>()?);

    let empty = Summary {
        tops: vec![Run { color: BLANK, length: 0 }; rules.width],
        seams: vec![Seam::default(); rules.width - 1],
    };
    require!(table.contains(&(empty, Vec::new())), "the opening is missing");

    file.rows.par_iter().try_for_each(|row| {
        let (line, ((summary, mut queue), deal)) = (row.0, read(row)?);
        queue.push(deal);
        let next = if queue.len() > rules.lookahead {
            outcomes(&rules, &policy, &summary, queue.remove(0))
        } else {
            Some(vec![summary])
        };
        require!(next.is_some(), "line {line}: the player can violate the policy");
        for summary in next.into_iter().flatten() {
            require!(
                table.contains(&normal(&policy, (summary, queue.clone()))),
                "line {line}: the player can leave the proof"
            );
        }
        Ok(job.advance(1)?)
    })?;

    Ok(Checked {
        claim: format!(
            "{}: the adversary can keep anything from ever vanishing, so the player loses",
            rules.describe()
        ),
        trusted: LEMMAS.map(String::from).to_vec(),
    })
}
