//! Scores, and the baseline players to set them beside.

use std::collections::BTreeMap;

use hissho_text::InputError;
use hissho_tiles::problems::{self as engine, read_move};
use rayon::prelude::*;
use serde::Serialize;

use super::{Difficulty, Kind, Problem};
use crate::{Job, Result};

/// A player that knows nothing of values. Each breaks ties at random.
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
}

/// What one reply is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Grade {
    /// A winning move.
    Right,
    /// A legal move that loses.
    Losing,
    /// A move that the rules do not allow.
    Illegal,
    /// No move, or several with nothing to tell which is meant.
    Unreadable,
    /// There is no reply.
    Missing,
}

/// One problem's reply, as it was read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Graded {
    /// The problem.
    pub id: String,
    /// The move, if one could be read.
    #[serde(rename = "move")]
    pub name: Option<String>,
    /// What it is worth.
    pub grade: Grade,
}

/// How many replies got each [`Grade`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// All of them.
    pub problems: usize,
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
    /// Wilson's 95% confidence interval for that share.
    pub interval: Option<[f64; 2]>,
}

/// The score on the problems of one kind, one difficulty, or both.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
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
#[non_exhaustive]
pub struct Report {
    /// On all problems.
    #[serde(flatten)]
    pub all: Score,
    /// By difficulty, by kind, and by both.
    pub groups: Vec<Group>,
    /// In the order of the problems.
    pub answers: Vec<Graded>,
}

impl Score {
    fn new(grades: &[Grade]) -> Self {
        let [right, losing, illegal, unreadable, missing] =
            [Grade::Right, Grade::Losing, Grade::Illegal, Grade::Unreadable, Grade::Missing]
                .map(|grade| grades.iter().filter(|&&other| other == grade).count());
        let read = Some(right + losing + illegal).filter(|&read| read > 0).map(|read| read as f64);
        let accuracy = read.map(|read| right as f64 / read);
        let interval = accuracy.zip(read).map(|(share, count)| wilson_interval(share, count));
        Self {
            problems: grades.len(),
            right,
            losing,
            illegal,
            unreadable,
            missing,
            accuracy,
            interval,
        }
    }
}

fn wilson_interval(share: f64, count: f64) -> [f64; 2] {
    const DEVIATIONS: f64 = 1.959_963_984_540_054;
    let pull = DEVIATIONS * DEVIATIONS / count;
    let reach = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt();
    [-reach, reach].map(|reach| ((share + pull / 2.0 + reach) / (1.0 + pull)).clamp(0.0, 1.0))
}

/// Grades a reply, or the lack of one, for each problem. A reply may be a bare move or a long text
/// that settles on one.
pub fn grade(problems: &[Problem], replies: &[Option<String>]) -> Result<Report> {
    if problems.len() != replies.len() {
        let message =
            format!("there are {} replies for {} problems", replies.len(), problems.len());
        return Err(InputError::new(message).into());
    }
    let (mut answers, mut groups) = (Vec::new(), BTreeMap::<_, Vec<Grade>>::new());
    for (problem, reply) in problems.iter().zip(replies) {
        let ((field, player), name) = (problem.field()?, reply.as_deref().and_then(read_move));
        let grade = match &name {
            Some(name) if problem.target.contains(name) => Grade::Right,
            Some(name) if field.moves(player).contains(name) => Grade::Losing,
            Some(_) => Grade::Illegal,
            None if reply.is_some() => Grade::Unreadable,
            None => Grade::Missing,
        };
        let (kind, difficulty) = (Some(problem.metadata.kind), Some(problem.metadata.difficulty));
        for key in [(None, difficulty), (kind, None), (kind, difficulty)] {
            groups.entry(key).or_default().push(grade);
        }
        answers.push(Graded { id: problem.id.clone(), name, grade });
    }
    let group = |((kind, difficulty), grades): (_, Vec<Grade>)| Group {
        kind,
        difficulty,
        score: Score::new(&grades),
    };
    let all = Score::new(&answers.iter().map(|answer| answer.grade).collect::<Vec<_>>());
    Ok(Report { all, groups: groups.into_iter().map(group).collect(), answers })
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
    };
    job.0.stage("answering problems", Some(problems.len() as u64));
    let reply = |(number, problem): (usize, &Problem)| {
        let (field, player) = problem.field()?;
        job.0.advance(1)?;
        Ok(baseline.choose(&field, player, [seed, number as u64], &job.0)?)
    };
    job.0.run(|| problems.par_iter().enumerate().map(reply).collect())
}
