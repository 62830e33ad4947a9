//! The symmetries of a game that lists some of them, as permutations of its guesses.
//!
//! Their products may be too many to go through, so the search works with a *pool* of them: all, if
//! they are few, and otherwise the conjugates of each listed one, if those are few. From one swap of
//! two coins and one rotation of twelve, that makes all 66 swaps.
//!
//! A [`Renaming`] is a series of *steps*: `2n` is listed symmetry `n`, and `2n + 1` its inverse.

use hashbrown::HashSet;
use hissho_job::{Job, Reservation, Stop};

use super::family::{Orbits, Renaming, StandardForm, Symmetries};
use super::profile::mix;
use crate::ids::{CodeId, Secrets};

/// A step is a byte.
pub(crate) const MOST_LISTED: usize = 128;
/// Every set is mapped by each member of the pool, so a larger one would cost more than it saves.
const MOST_IN_POOL: usize = 1024;
/// The most symmetries that a claim of a proof may state.
const MOST_GENERATORS: usize = 256;

/// A product of listed symmetries.
#[derive(Clone)]
struct Product {
    steps: Renaming,
    /// The image of each secret.
    images: Vec<CodeId>,
}

pub(crate) struct ListedSymmetries {
    /// The secrets are the guesses below this number.
    secrets: usize,
    /// For each step, the image of each guess.
    steps: Vec<Vec<CodeId>>,
    pool: Vec<Product>,
    _memory: Reservation,
}

impl ListedSymmetries {
    /// Each of `listed` has the image of every guess.
    pub(crate) fn new(listed: &[Vec<CodeId>], secrets: usize, job: &Job) -> Result<Self, Stop> {
        const BYTES_IN_PRODUCT: usize = 256;
        let mut steps = Vec::new();
        for images in listed {
            let mut inverse = images.clone();
            for (guess, &image) in images.iter().enumerate() {
                inverse[usize::from(image)] = guess as CodeId;
            }
            steps.extend([images.clone(), inverse]);
        }
        // The pool is held beside the products that may join it, and a set of those.
        let pool_bytes = 3 * (MOST_IN_POOL + steps.len()) * (2 * secrets + BYTES_IN_PRODUCT);
        let step_bytes: usize = steps.iter().map(|images| size_of_val(&images[..])).sum();
        let _memory = job.reserve((pool_bytes + step_bytes) as u64)?;
        let mut symmetries = Self { secrets, steps, pool: Vec::new(), _memory };
        symmetries.pool = symmetries.make_pool(job)?;
        Ok(symmetries)
    }

    /// For each step, the image of each guess.
    pub(crate) fn steps(&self) -> &[Vec<CodeId>] {
        &self.steps
    }

    fn make_pool(&self, job: &Job) -> Result<Vec<Product>, Stop> {
        let identity =
            Product { steps: Renaming::new(), images: (0..self.secrets as CodeId).collect() };
        let followed = |product: &Product, step| self.followed_by(product, step);
        if let Some(mut group) = self.closure(&identity, followed, MOST_IN_POOL, job)? {
            return Ok(group.split_off(1));
        }
        let mut pool: Vec<Product> = Vec::new();
        for step in (0..self.steps.len()).step_by(2) {
            let listed = self.followed_by(&identity, step as u8);
            if pool.iter().any(|product| product.images == listed.images) {
                continue;
            }
            let conjugate = |product: &Product, step| self.conjugate(product, step);
            let room = MOST_IN_POOL.saturating_sub(pool.len());
            pool.extend(self.closure(&listed, conjugate, room, job)?.unwrap_or(vec![listed]));
        }
        Ok(pool)
    }

    fn followed_by(&self, product: &Product, step: u8) -> Product {
        let by_step = &self.steps[usize::from(step)];
        let mut steps = product.steps.clone();
        steps.push(step);
        let images = product.images.iter().map(|&secret| by_step[usize::from(secret)]).collect();
        Product { steps, images }
    }

    /// Undoes `step`, applies `product`, and then takes `step`.
    fn conjugate(&self, product: &Product, step: u8) -> Product {
        let Product { mut steps, images } = self.followed_by(product, step);
        steps.insert(0, step ^ 1);
        let undone = &self.steps[usize::from(step ^ 1)][..self.secrets];
        Product {
            steps,
            images: undone.iter().map(|&secret| images[usize::from(secret)]).collect(),
        }
    }

    /// `start` and all that `next` leads to from it, unless that is more than `most`.
    fn closure(
        &self,
        start: &Product,
        next: impl Fn(&Product, u8) -> Product,
        most: usize,
        job: &Job,
    ) -> Result<Option<Vec<Product>>, Stop> {
        let mut found = vec![start.clone()];
        let mut seen = HashSet::new();
        seen.insert(start.images.clone());
        let mut done = 0;
        while done < found.len() {
            for step in 0..self.steps.len() {
                job.check()?;
                let product = next(&found[done], step as u8);
                if seen.insert(product.images.clone()) {
                    found.push(product);
                }
                if found.len() > most {
                    return Ok(None);
                }
            }
            done += 1;
        }
        Ok(Some(found))
    }
}

/// What a standard form makes least. Low secrets cost less, and a hash breaks the ties.
fn cost(secrets: impl Iterator<Item = CodeId>) -> u64 {
    let one = |secret: CodeId| u64::from(secret).pow(2) << 16 | u64::from(mix(secret.into()) >> 16);
    secrets.map(one).sum()
}

impl Symmetries for ListedSymmetries {
    /// Applies the member of the pool that lowers the set most, for as long as one does.
    fn standard_form(&self, secrets: &[CodeId]) -> StandardForm {
        const MOST_ROUNDS: usize = 64;
        let mut image = Secrets::from_slice(secrets);
        let mut renaming = Renaming::new();
        for _ in 0..MOST_ROUNDS {
            let cost_after = |product: &&Product| {
                cost(image.iter().map(|&secret| product.images[usize::from(secret)]))
            };
            let Some(best) = self.pool.iter().min_by_key(cost_after) else { break };
            if cost_after(&best) >= cost(image.iter().copied()) {
                break;
            }
            for secret in &mut image {
                *secret = best.images[usize::from(*secret)];
            }
            renaming.extend_from_slice(&best.steps);
        }
        image.sort_unstable();
        StandardForm { secrets: image, renaming }
    }

    fn generators(&self, secrets: &[CodeId]) -> Vec<Renaming> {
        let mut orbits = Orbits::new(self.secrets);
        let mut generators = Vec::new();
        for Product { steps, images } in &self.pool {
            let stays =
                |&secret: &CodeId| secrets.binary_search(&images[usize::from(secret)]).is_ok();
            if secrets.iter().all(stays) && orbits.add(images.iter().map(|&image| image.into())) {
                generators.push(steps.clone());
            }
        }
        generators.truncate(MOST_GENERATORS);
        generators
    }

    fn image(&self, renaming: &Renaming, guess: CodeId) -> CodeId {
        renaming
            .iter()
            .fold(guess, |guess, &step| self.steps[usize::from(step)][usize::from(guess)])
    }

    fn inverse(&self, renaming: &Renaming) -> Renaming {
        renaming.iter().rev().map(|step| step ^ 1).collect()
    }

    fn text(&self, renaming: &Renaming) -> String {
        Vec::from_iter(renaming.iter().map(u8::to_string)).join(".")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_swap_and_a_rotation_give_all_sets_of_one_size_the_same_form() {
        // Five things have few enough permutations for the pool, and twelve do not.
        for things in [5, 12] {
            let swap = [1, 0].into_iter().chain(2..things).collect();
            let rotation = (1..things).chain([0]).collect();
            let job = Job::with_threads(1);
            let all = ListedSymmetries::new(&[swap, rotation], things.into(), &job).unwrap();
            for set in [[1, 3, 4], [0, 2, 4], [2, 3, 4]] {
                let form = all.standard_form(&set);
                assert_eq!(form.secrets[..], [0, 1, 2]);
                assert_eq!(all.form(form.renaming.clone(), &set).secrets, form.secrets);
                assert_eq!(all.form(all.inverse(&form.renaming), &form.secrets).secrets[..], set);
                let mut is_marked = vec![false; things.into()];
                all.mark_class(&all.generators(&set), set[0], &mut is_marked);
                assert_eq!(
                    Vec::from_iter((0..things).filter(|&id| is_marked[usize::from(id)])),
                    set
                );
            }
        }
    }
}
