//! Any guessing game, given as the way in which each guess sorts the secrets.

use hashbrown::HashSet;
use hissho_job::{Job, Reservation, Stop};

use crate::answers::Answers;
use crate::bounds::Depth;
use crate::ids::CodeId;
use crate::objective::Objective;
use crate::search::{Opening, Outcome, Problem};
use crate::tree::Tree;

const TOO_LARGE: Stop = Stop::Limit(
    "a guessing game is limited to 65,535 secrets and guesses together, where guesses that sort the secrets alike count once",
);

/// The answers of a game whose secrets and guesses are numbered from 0.
pub struct Tabulated {
    secrets: usize,
    /// If the game lasts until the secret is guessed, guess `n` is the one that names secret `n`.
    is_named: bool,
    /// For each guess that is kept, a label for each secret.
    columns: Vec<Box<[u16]>>,
    seen: HashSet<Box<[u16]>>,
    memory: Reservation,
}

/// What to do with some secrets left.
pub struct Plan {
    /// The guess to make, unless the game is over.
    pub guess: Option<usize>,
    /// The secret with which the game ends here.
    pub found: Option<usize>,
    /// For each answer, the lowest secret that gives it, and what follows.
    pub branches: Vec<(usize, Plan)>,
}

/// A search that did not finish, with the least and the most that the objective's optimum can be.
pub struct Unfinished(pub Stop, pub [Option<u32>; 2]);

impl Tabulated {
    /// A game with at least one secret, and no guess yet.
    pub fn new(secrets: usize, is_named: bool, job: &Job) -> Result<Self, Stop> {
        Self::check_size(secrets)?;
        let memory = job.empty_reservation();
        Ok(Self { secrets, is_named, columns: Vec::new(), seen: HashSet::new(), memory })
    }

    /// Fails for more secrets than any game may have.
    pub fn check_size(secrets: usize) -> Result<(), Stop> {
        if secrets > CodeId::MAX.into() { Err(TOO_LARGE) } else { Ok(()) }
    }

    /// The search always has a guess that names each secret, and these come first.
    fn first_column(&self) -> usize {
        if self.is_named { 0 } else { self.secrets }
    }

    /// Adds a guess, with labels that count up from 0 in the order in which the secrets first give
    /// them. Returns false, and gives it no number, if it can never help.
    pub fn add_guess(&mut self, labels: Box<[u16]>) -> Result<bool, Stop> {
        const OVERHEAD_BYTES: usize = 128;
        let names_a_secret = self.is_named && self.columns.len() < self.secrets;
        if !names_a_secret
            && (labels.iter().all(|&label| label == 0) || !self.seen.insert(labels.clone()))
        {
            return Ok(false);
        }
        Self::check_size(self.first_column() + self.columns.len() + 1)?;
        self.memory.grow((2 * size_of_val(&*labels) + OVERHEAD_BYTES) as u64)?;
        self.columns.push(labels);
        Ok(true)
    }

    /// Two secrets that no strategy can tell apart.
    pub fn twins(&self, job: &Job) -> Result<Option<[usize; 2]>, Stop> {
        let mut alike = vec![Vec::from_iter(0..self.secrets)];
        alike.retain(|set| set.len() > 1 && !self.is_named);
        for column in &self.columns {
            job.check()?;
            alike.iter_mut().for_each(|set| set.sort_by_key(|&secret| column[secret]));
            let sets = alike.iter().flat_map(|set| set.chunk_by(|&a, &b| column[a] == column[b]));
            alike = sets.filter(|set| set.len() > 1).map(Vec::from).collect();
        }
        Ok(alike.first().map(|set| [set[0], set[1]]))
    }

    /// An optimal plan for a game without [twins](Self::twins), unless none keeps to `max_guesses`.
    pub fn solve(
        &self,
        objective: Objective,
        max_guesses: Option<u32>,
        job: &Job,
    ) -> Result<Option<Plan>, Unfinished> {
        if self.secrets == 1 && !self.is_named {
            return Ok(Some(Plan { guess: None, found: Some(0), branches: Vec::new() }));
        }
        let secrets = Vec::from_iter(0..self.secrets as CodeId);
        let first = self.first_column();
        let label = |secret: CodeId, guess: CodeId| {
            let column = usize::from(guess).checked_sub(first)?;
            Some(self.columns[column][usize::from(secret)])
        };
        let limit = max_guesses.unwrap_or(u32::MAX).saturating_add(u32::from(!self.is_named));
        let searched = job.run(|| {
            let mut answers = Answers::from_fn(&secrets, first + self.columns.len(), job, label)?;
            answers.first_question = (!self.is_named).then_some(first as CodeId);
            let problem = Problem {
                answers: &answers,
                symmetries: None,
                secrets: &secrets,
                objective,
                consistent: false,
                depth: Depth::try_from(limit).unwrap_or(Depth::MAX),
                opening: Opening::Any,
                deadline: None,
            };
            Ok((problem.solve(job), answers.surplus(objective)))
        });
        let (Outcome { best, at_least, stop }, surplus) =
            searched.map_err(|stop| Unfinished(stop, [None; 2]))?;
        let Some(stop) = stop else { return Ok(best.map(|tree| self.plan(&tree).1)) };
        let stated = |bound: u64| {
            let bound = u32::try_from(bound).ok().filter(|&bound| bound < u32::MAX)?;
            bound.checked_sub(surplus as u32).filter(|&bound| bound > 0)
        };
        Err(Unfinished(
            stop,
            [stated(at_least), best.and_then(|tree| stated(tree.value(objective)))],
        ))
    }

    /// With the lowest secret that it finds.
    fn plan(&self, tree: &Tree) -> (usize, Plan) {
        let mut branches = Vec::from_iter(tree.branches.iter().map(|branch| self.plan(branch)));
        branches.sort_by_key(|branch| branch.0);
        let found = tree.finds.then_some(tree.guess);
        let lowest = found.into_iter().chain(branches.first().map(|branch| branch.0)).min();
        let guess = tree.guess.checked_sub(self.first_column());
        (lowest.expect("every branch finds a secret"), Plan { guess, found, branches })
    }
}
