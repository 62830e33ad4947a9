//! Scores, and the baseline players to set them beside.

use std::collections::BTreeMap;

use hissho_text::InputError;
use hissho_tiles::problems::{self as engine, Difficulty, Kind};
use rayon::prelude::*;
use serde::Serialize;

use super::set::Problem;
use crate::error::Result;
use crate::job::Job;

/// A player that knows nothing of values. All but the last break ties at random.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Baseline {
    /// Any legal move.
    Random,
    /// The move that leaves it the most moves more than its opponent.
    Greedy,
    /// Alpha-beta search of so many plies, which then counts moves as `Greedy` does.
    Search(u32),
    /// Monte Carlo tree search (UCT) with so many random playouts.
    MonteCarlo(u32),
    /// An exact search over the independent parts of the board, which looks at so many moves. If that
    /// settles nothing, it plays the likeliest move that it has not refuted.
    Splitting(u32),
}

/// What one reply is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Grade {
    /// A winning move.
    Right,
    /// A legal move that loses.
    Losing,
    /// A move that the rules do not allow.
    Illegal,
    /// Neither a bare move nor a text with an answer line.
    Unreadable,
    /// There is no reply.
    Missing,
}

/// One problem's reply, as it was read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Graded {
    /// The problem.
    pub id: String,
    /// The move, if one could be read.
    #[serde(rename = "move")]
    pub name: Option<String>,
    /// What it is worth.
    pub grade: Grade,
    /// The epoch that it belongs to, from 1.
    pub epoch: usize,
}

/// How many replies got each [`Grade`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "GradeScore"))]
#[non_exhaustive]
pub struct Score {
    /// The problems. Each gets one grade in each epoch.
    pub problems: usize,
    /// The share that is right of all problems, in all epochs. An unreadable or missing reply is not right.
    pub share: f64,
    /// Wilson's 95% confidence interval for `share`. Further epochs do not narrow it, as a problem's
    /// replies are not independent.
    pub share_interval: [f64; 2],
    /// See [`Grade::Right`].
    pub right: usize,
    /// See [`Grade::Losing`].
    pub losing: usize,
    /// See [`Grade::Illegal`].
    pub illegal: usize,
    /// See [`Grade::Unreadable`].
    pub unreadable: usize,
    /// See [`Grade::Missing`].
    pub missing: usize,
    /// The share that is right of the replies in which a move could be read; `None` if there are none.
    pub accuracy: Option<f64>,
    /// Wilson's 95% confidence interval for `accuracy`.
    pub interval: Option<[f64; 2]>,
}

/// The score on the problems of one kind, one difficulty, or both.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Group {
    /// `None` for all kinds.
    pub kind: Option<Kind>,
    /// `None` for all difficulties.
    pub difficulty: Option<Difficulty>,
    /// The score.
    #[serde(flatten)]
    pub score: Score,
}

/// The grades of a set of replies.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Report {
    /// On all problems.
    #[serde(flatten)]
    pub all: Score,
    /// By difficulty, by kind, and by both.
    pub groups: Vec<Group>,
    /// How many times over the problems were answered.
    pub epochs: usize,
    /// Epoch by epoch, in the order of the problems.
    pub answers: Vec<Graded>,
}

impl Score {
    fn new(grades: &[Grade], epochs: usize) -> Self {
        let count = |grade: Grade| grades.iter().filter(|&&other| other == grade).count();
        let right = count(Grade::Right);
        let losing = count(Grade::Losing);
        let illegal = count(Grade::Illegal);
        let read = right + losing + illegal;
        let problems = grades.len() / epochs;
        let share = right as f64 / grades.len().max(1) as f64;
        let accuracy = (read > 0).then(|| right as f64 / read as f64);
        Self {
            problems,
            share,
            share_interval: wilson_interval(share, problems as f64),
            right,
            losing,
            illegal,
            unreadable: count(Grade::Unreadable),
            missing: count(Grade::Missing),
            accuracy,
            interval: accuracy.map(|share| wilson_interval(share, read as f64 / epochs as f64)),
        }
    }
}

fn wilson_interval(share: f64, count: f64) -> [f64; 2] {
    const DEVIATIONS: f64 = 1.959_963_984_540_054;
    if count == 0.0 {
        return [0.0, 1.0];
    }
    let pull = DEVIATIONS * DEVIATIONS / count;
    let reach = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt();
    [-reach, reach].map(|reach| ((share + pull / 2.0 + reach) / (1.0 + pull)).clamp(0.0, 1.0))
}

/// Grades a reply, or the lack of one, for each problem. A reply is a bare move, or a text with a line
/// such as `ANSWER: b2-d2`.
pub fn grade(problems: &[Problem], replies: &[Option<String>]) -> Result<Report> {
    grade_epochs(problems, &[replies])
}

/// As [`grade`], for one or more epochs that each have a reply, or none, for every problem.
pub fn grade_epochs(
    problems: &[Problem],
    epochs: &[impl AsRef<[Option<String>]>],
) -> Result<Report> {
    if epochs.is_empty() {
        return Err(InputError::new("there must be at least one epoch").into());
    }
    let job = Job::unlimited();
    let mut answers = Vec::new();
    let mut grades_by_group = BTreeMap::<_, Vec<Grade>>::new();
    for (epoch, replies) in (1..).zip(epochs) {
        let replies = replies.as_ref();
        if problems.len() != replies.len() {
            let message =
                format!("there are {} replies for {} problems", replies.len(), problems.len());
            return Err(InputError::new(message).into());
        }
        for (problem, reply) in problems.iter().zip(replies) {
            let graded = grade_reply(problem, reply.as_deref(), epoch, &job)?;
            let kind = Some(problem.metadata.kind);
            let difficulty = Some(problem.metadata.difficulty);
            for group in [(None, difficulty), (kind, None), (kind, difficulty)] {
                grades_by_group.entry(group).or_default().push(graded.grade);
            }
            answers.push(graded);
        }
    }

    let epochs = epochs.len();
    let mut groups = Vec::new();
    for ((kind, difficulty), grades) in grades_by_group {
        groups.push(Group { kind, difficulty, score: Score::new(&grades, epochs) });
    }
    let all_grades: Vec<Grade> = answers.iter().map(|answer| answer.grade).collect();
    Ok(Report { all: Score::new(&all_grades, epochs), groups, epochs, answers })
}

fn grade_reply(problem: &Problem, reply: Option<&str>, epoch: usize, job: &Job) -> Result<Graded> {
    let (posed, _, legal) = problem.posed(job)?;
    let name = reply.and_then(|reply| posed.read_move(reply, &legal));
    let grade = match &name {
        Some(name) if problem.target.contains(name) => Grade::Right,
        Some(name) if legal.contains(name) => Grade::Losing,
        Some(_) => Grade::Illegal,
        None if reply.is_some() => Grade::Unreadable,
        None => Grade::Missing,
    };
    Ok(Graded { id: problem.id.clone(), name, grade, epoch })
}

/// A baseline's reply to each problem. The same seed gives the same replies.
pub fn play(
    problems: &[Problem],
    baseline: Baseline,
    seed: u64,
    job: &Job,
) -> Result<Vec<Option<String>>> {
    let baseline = match baseline {
        Baseline::Search(0) | Baseline::MonteCarlo(0) => {
            return Err(InputError::new("a baseline needs at least one ply or playout").into());
        }
        Baseline::Random => engine::Baseline::Random,
        Baseline::Greedy => engine::Baseline::Search(1),
        Baseline::Search(plies) => engine::Baseline::Search(plies),
        Baseline::MonteCarlo(playouts) => engine::Baseline::MonteCarlo(playouts),
        Baseline::Splitting(effort) => engine::Baseline::Splitting(effort),
    };
    job.engine.stage("answering problems", Some(problems.len() as u64));
    let reply = |(number, problem): (usize, &Problem)| {
        let (posed, player, _) = problem.posed(job)?;
        job.engine.advance(1)?;
        Ok(baseline.choose(&posed, player, [seed, number as u64], &job.engine)?)
    };
    job.engine.run(|| problems.par_iter().enumerate().map(reply).collect())
}
