//! When a claim holds: after every allowed guess, the weight of its set and the bounds on the guess's
//! parts add up to its bound.

use hissho_job::{Job, Reservation};

use super::allowed::{hints_after, is_allowed};
use super::bounds::{by_separation, counted};
use super::goals::{Goal, Goals};
use super::guesses::{Guesses, Number};
use super::partition::Partition;
use super::renaming::Renaming;
use super::row::{Case, PartBound};
use super::screen::unsettled_guesses;
use crate::refusal::{Refusal, require};

/// Far more than it takes to generate any group of renamings.
const MOST_SYMMETRIES: usize = 256;

pub(super) struct Claim {
    pub(super) line: usize,
    goal: Goal,
    /// No allowed guess splits the set into more parts.
    branching: usize,
    /// Renamings that map the set onto itself.
    symmetries: Vec<Renaming>,
    /// The guesses that have been checked with a row of their own.
    listed: Vec<Number>,
    memory: Reservation,
}

impl Claim {
    pub(super) fn new(
        goal: Goal,
        branching: usize,
        line: usize,
        job: &Job,
    ) -> Result<Self, Refusal> {
        let memory = job.reserve(2 * size_of_val(&goal.secrets[..]) as u64)?;
        Ok(Self { line, goal, branching, symmetries: Vec::new(), listed: Vec::new(), memory })
    }

    pub(super) fn add_symmetry(
        &mut self,
        renaming: Renaming,
        guesses: &Guesses,
    ) -> Result<(), Refusal> {
        require!(self.symmetries.len() < MOST_SYMMETRIES, "the claim has too many symmetries");
        let image = renaming.image_of_set(&self.goal.secrets, guesses)?;
        require!(image == self.goal.secrets, "the symmetry does not map the set onto itself");
        self.memory.grow(renaming.bytes())?;
        self.symmetries.push(renaming);
        Ok(())
    }

    /// Checks a listed guess, and makes a goal of each bound that it states.
    pub(super) fn add_case(
        &mut self,
        case: &Case,
        partition: &mut Partition<'_>,
        goals: &mut Goals,
    ) -> Result<(), Refusal> {
        let guesses = partition.answers.guesses;
        guesses.spelling(case.guess)?;
        let Some(depth) = self.goal.depth.checked_sub(1) else {
            require!(case.parts.is_empty(), "no guess is left, so there are no parts");
            return Ok(());
        };
        partition.split(&self.goal.secrets, case.guess);

        // The stated parts come in the partition's order, so none can be stated twice.
        let mut parts = partition.parts();
        for PartBound { secret, bound, renaming } in &case.parts {
            let Some(part) = parts.find(|part| part[0] == *secret) else {
                return Err(Refusal::Wrong(format!("no further part starts with {secret}")));
            };
            let secrets = match renaming {
                Some(renaming) => renaming.image_of_set(part, guesses)?,
                None => part.to_vec(),
            };
            let hints = hints_after(case.guess, part[0], guesses);
            goals.add(Goal { secrets, depth, hints, bound: *bound })?;
        }
        self.check_guess(case.guess, &case.parts, partition)?;
        self.memory.grow(2 * size_of::<Number>() as u64)?;
        self.listed.push(case.guess);
        Ok(())
    }

    /// Checks every allowed guess that no symmetries map a checked guess to.
    pub(super) fn check_unlisted(
        &self,
        consistent: bool,
        partition: &mut Partition<'_>,
        job: &Job,
    ) -> Result<(), Refusal> {
        let Goal { secrets, depth, .. } = &self.goal;
        if *depth == 0 {
            return Ok(());
        }
        let answers = partition.answers;
        let mut is_covered = vec![false; answers.guesses.count()];
        for &guess in &self.listed {
            if !is_covered[usize::from(guess)] {
                self.cover_class(guess, &mut is_covered, answers.guesses);
            }
        }
        let remaining = if consistent {
            secrets.clone()
        } else {
            unsettled_guesses(&self.goal, self.branching, answers)
        };
        for (turn, guess) in remaining.into_iter().enumerate() {
            if turn % 64 == 63 {
                job.check()?;
            }
            if is_covered[usize::from(guess)] || !is_allowed(guess, &self.goal, answers.guesses) {
                continue;
            }
            partition.split(secrets, guess);
            let is_useless = partition.parts().any(|part| part.len() == secrets.len());
            if !is_useless {
                self.check_guess(guess, &[], partition)?;
            }
            self.cover_class(guess, &mut is_covered, answers.guesses);
        }
        Ok(())
    }

    /// Checks that the guess which made `partition` keeps to the branching and reaches the bound.
    /// Each part counts for its `stated` bound if it has one, or else for what the lemmas give.
    fn check_guess(
        &self,
        guess: Number,
        stated: &[PartBound],
        partition: &Partition<'_>,
    ) -> Result<(), Refusal> {
        let Goal { secrets, depth, bound, .. } = &self.goal;
        let guesses = partition.answers.guesses;
        let parts = partition.parts().len();
        require!(parts <= self.branching, "guess {guess} makes {parts} parts, above the branching");
        let stated_for = |part: &[Number]| stated.iter().find(|one| one.secret == part[0]);
        let counted = |part: &[Number]| counted(part, self.branching, depth - 1, guesses);

        let mut total = guesses.weight(secrets);
        for part in partition.parts() {
            let part_bound = stated_for(part).map_or_else(|| counted(part), |one| one.bound);
            total = total.saturating_add(part_bound);
        }
        // Separation takes longer to test, so it is tested only while the total falls short.
        for part in partition.parts() {
            if total < *bound && part.len() > 2 && stated_for(part).is_none() {
                let before = counted(part);
                total =
                    total.saturating_add(by_separation(part, before, partition.answers) - before);
            }
        }
        require!(total >= *bound, "guess {guess} is shown only to need a total of {total}");
        Ok(())
    }

    /// Marks `guess`, and all that the symmetries map it to, one after another.
    fn cover_class(&self, guess: Number, is_covered: &mut [bool], guesses: &Guesses) {
        is_covered[usize::from(guess)] = true;
        let mut pending = vec![guess];
        while let Some(guess) = pending.pop() {
            for symmetry in &self.symmetries {
                let image = symmetry.image(guess, guesses);
                if !is_covered[usize::from(image)] {
                    is_covered[usize::from(image)] = true;
                    pending.push(image);
                }
            }
        }
    }
}
