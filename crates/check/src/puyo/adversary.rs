//! An adversary's win: a table of deals that holds the opening, never lets the player violate an
//! admissible policy, and that play never leaves. Then nothing ever vanishes.

use std::sync::Mutex;

use hashbrown::HashSet;
use hissho_files::Document;
use hissho_job::{Job, Reservation};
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

fn renamed((mut summary, mut queue): State) -> State {
    let runs =
        summary.tops.iter_mut().chain(summary.seams.iter_mut().flat_map(|seam| &mut seam.wall));
    rename(runs.map(|run| &mut run.color).filter(|color| **color != BLANK), &mut queue);
    (summary, queue)
}

fn normal(policy: &Policy, state: State) -> State {
    if [&policy.limits, &policy.thresholds].iter().any(|list| !list.iter().eq(list.iter().rev())) {
        return renamed(state);
    }
    let mut mirrored = state.clone();
    mirrored.0.mirror();
    renamed(state).min(renamed(mirrored))
}

/// Follows every placement and every reveal.
struct Walk<'a> {
    policy: &'a Policy,
    colors: Vec<Color>,
    table: &'a HashSet<State>,
    /// The states before a reveal that some row has taken on, each with the column of a puyo that is
    /// still to land; its colour is then doubled at the end of the queue. Many rows lead to each.
    taken: Mutex<HashSet<(State, Option<usize>)>>,
    memory: Reservation,
}

impl Walk<'_> {
    fn is_new(&self, state: &State, column: Option<usize>) -> bool {
        let (key, bytes) =
            ((renamed(state.clone()), column), 256 + 64 * state.0.seams.len() as u64);
        let mut taken = self.taken.lock().expect("no thread panics");
        let is_new = !taken.contains(&key);
        if is_new && self.memory.grow(bytes).is_ok() {
            taken.insert(key);
        }
        is_new
    }

    /// Lands a puyo, and then the one that is `pending`. Fails with what the player can do.
    fn land(
        &self,
        (summary, queue): State,
        (column, color): (usize, Color),
        pending: Option<(usize, Color)>,
    ) -> Result<(), &'static str> {
        let summary = summary.land(self.policy, column, color).ok_or("violate the policy")?;
        let mut revealed = Vec::new();
        if summary.due_reveal(self.policy).is_some() {
            let marked =
                queue.iter().copied().chain(pending.map(|(_, color)| [color; 2])).collect();
            if !self.is_new(&(summary.clone(), marked), pending.map(|(column, _)| column)) {
                return Ok(());
            }
        }
        summary.reveal(self.policy, &self.colors, &mut revealed);
        revealed.into_iter().try_for_each(|summary| match pending {
            Some(puyo) => self.land((summary, queue.clone()), puyo, None),
            None => self.arrive((summary, queue.clone())),
        })
    }

    fn arrive(&self, state: State) -> Result<(), &'static str> {
        self.table.contains(&normal(self.policy, state)).then_some(()).ok_or("leave the proof")
    }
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

    let walk = Walk {
        policy: &policy,
        colors: rules.all_colors().collect(),
        table: &table,
        taken: Mutex::default(),
        memory: job.empty_reservation(),
    };
    file.rows.par_iter().try_for_each(|row| {
        let (line, ((summary, mut queue), deal)) = (row.0, read(row)?);
        queue.push(deal);
        let followed = if queue.len() > rules.lookahead {
            let placements = rules.placements(queue.remove(0));
            placements.into_iter().try_for_each(|[first, second]| {
                walk.land((summary.clone(), queue.clone()), first, Some(second))
            })
        } else {
            walk.arrive((summary, queue))
        };
        followed.map_err(|feat| Refusal::Wrong(format!("line {line}: the player can {feat}")))?;
        Ok::<_, Refusal>(job.advance(1)?)
    })?;

    Ok(Checked {
        claim: format!(
            "{}: the adversary can keep anything from ever vanishing, so the player loses",
            rules.describe()
        ),
        trusted: LEMMAS.map(String::from).to_vec(),
    })
}
