//! Any guessing game, given as the way in which each guess sorts the secrets.

mod proof;
mod symmetries;

use hashbrown::HashMap;
use hissho_job::{Job, Reservation, Stop};
use hissho_text::InputError;

pub use self::proof::Names;
pub use self::symmetries::NoSymmetry;
use crate::answers::Answers;
use crate::bounds::{Depth, IMPOSSIBLE, Total};
use crate::game::hints::Hints;
use crate::ids::CodeId;
use crate::objective::Objective;
use crate::search::{Opening, Outcome, Problem};
use crate::symmetry::{ListedSymmetries, Symmetries};
use crate::tree::Tree;
use crate::weights::Weights;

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
    /// The place among `columns` of each one that names no secret.
    places: HashMap<Box<[u16]>, usize>,
    weights: Weights,
    /// For each symmetry, the image of every guess as the search numbers them.
    symmetries: Vec<Vec<CodeId>>,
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

/// An optimal strategy as the search has it, in which every secret is named.
pub struct Solution(Tree);

/// A search that did not finish, with the least and the most that the objective's optimum can be.
pub struct Unfinished(pub Stop, pub [Option<u64>; 2]);

impl Tabulated {
    /// A game with at least one secret, and no guess yet.
    pub fn new(secrets: usize, is_named: bool, job: &Job) -> Result<Self, Stop> {
        Self::check_size(secrets)?;
        Ok(Self {
            secrets,
            is_named,
            columns: Vec::new(),
            places: HashMap::new(),
            weights: Weights::default(),
            symmetries: Vec::new(),
            memory: job.empty_reservation(),
        })
    }

    /// Gives each secret its weight, before any symmetry is added.
    pub fn weigh(&mut self, weights: Vec<u64>) -> Result<(), InputError> {
        debug_assert!(weights.len() == self.secrets && self.symmetries.is_empty());
        if weights.iter().any(|&weight| weight != 1) {
            self.weights = Weights::new(weights)?;
        }
        Ok(())
    }

    /// How often a secret counts in a total.
    pub fn weight(&self, secret: usize) -> u64 {
        self.weights.of(secret)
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
            && (labels.iter().all(|&label| label == 0) || self.places.contains_key(&labels))
        {
            return Ok(false);
        }
        Self::check_size(self.first_column() + self.columns.len() + 1)?;
        self.memory.grow((2 * size_of_val(&*labels) + OVERHEAD_BYTES) as u64)?;
        if !names_a_secret {
            self.places.insert(labels.clone(), self.columns.len());
        }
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

    /// An optimal strategy for a game without [twins](Self::twins), unless none keeps to `max_guesses`.
    pub fn solve(
        &self,
        objective: Objective,
        max_guesses: Option<u32>,
        job: &Job,
    ) -> Result<Option<Solution>, Unfinished> {
        if self.secrets == 1 && !self.is_named {
            return Ok(Some(Solution(Tree { guess: 0, finds: true, branches: Vec::new() })));
        }
        let searched = job.run(|| {
            let tables = self.tables(objective, job)?;
            let problem = tables.problem(objective, max_guesses);
            Ok((problem.solve(job), tables.answers.surplus(objective)))
        });
        let (Outcome { best, at_least, stop }, surplus) =
            searched.map_err(|stop| Unfinished(stop, [None; 2]))?;
        let Some(stop) = stop else { return Ok(best.map(Solution)) };
        let stated =
            |bound: Total| (surplus + 1..IMPOSSIBLE).contains(&bound).then(|| bound - surplus);
        let at_most = best.and_then(|tree| stated(tree.value(objective, &self.weights)));
        Err(Unfinished(stop, [stated(at_least), at_most]))
    }

    fn tables(&self, objective: Objective, job: &Job) -> Result<Tables, Stop> {
        let secrets = Vec::from_iter(0..self.secrets as CodeId);
        let first = self.first_column();
        let label = |secret: CodeId, guess: CodeId| {
            let column = usize::from(guess).checked_sub(first)?;
            Some(self.columns[column][usize::from(secret)])
        };
        let mut answers = Answers::from_fn(&secrets, first + self.columns.len(), job, label)?;
        answers.first_question = (!self.is_named).then_some(first as CodeId);
        if objective == Objective::Total {
            answers.weights = self.weights.clone();
        }
        let mut symmetries = None;
        if !self.symmetries.is_empty() {
            symmetries = Some(ListedSymmetries::new(&self.symmetries, self.secrets, job)?);
        }
        Ok(Tables { secrets, answers, symmetries })
    }

    /// What to do from the start.
    pub fn plan(&self, solution: &Solution) -> Plan {
        self.plan_of(&solution.0).1
    }

    /// With the lowest secret that it finds.
    fn plan_of(&self, tree: &Tree) -> (usize, Plan) {
        let mut branches = Vec::from_iter(tree.branches.iter().map(|branch| self.plan_of(branch)));
        branches.sort_by_key(|branch| branch.0);
        let found = tree.finds.then_some(tree.guess);
        let lowest = found.into_iter().chain(branches.first().map(|branch| branch.0)).min();
        let guess = tree.guess.checked_sub(self.first_column());
        (lowest.expect("every branch finds a secret"), Plan { guess, found, branches })
    }
}

/// A game in the form that the search takes.
struct Tables {
    secrets: Vec<CodeId>,
    answers: Answers,
    symmetries: Option<ListedSymmetries>,
}

impl Tables {
    fn problem(&self, objective: Objective, max_guesses: Option<u32>) -> Problem<'_> {
        let naming = u32::from(self.answers.first_question.is_some());
        let limit = max_guesses.unwrap_or(u32::MAX).saturating_add(naming);
        Problem {
            answers: &self.answers,
            symmetries: self.symmetries.as_ref().map(|listed| listed as &dyn Symmetries),
            secrets: &self.secrets,
            objective,
            consistent: false,
            hard: None,
            hints: Hints::default(),
            depth: Depth::try_from(limit).unwrap_or(Depth::MAX),
            opening: Opening::Any,
            deadline: None,
        }
    }
}
