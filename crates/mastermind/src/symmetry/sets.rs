//! The symmetries of a set of secrets, however it was reached. They include those that fix the
//! guesses that led to it, and are often more. A few may be missed where many colours look alike.
//!
//! Hashes only propose symmetries. Any symmetry maps a set to one with the same least total, and
//! one that is to keep a set is tested on every secret, so a collision can only cost time.

use arrayvec::ArrayVec;

use super::family::{Renaming, StandardForm, Symmetries, digits};
use super::group::Group;
use super::permutation::Symmetry;
use super::profile::{HashedColors, Profile};
use crate::game::codes::{Code, Codes, MAX_PEGS};
use crate::ids::{CodeId, Secrets};

/// The arrangements of pegs that are tried for one set.
const MOST_ATTEMPTS: u32 = 2000;

/// Some pegs, by their numbers.
type Pegs = ArrayVec<u8, MAX_PEGS>;

/// Finds the symmetries of sets of secrets in one game.
pub(crate) struct SetSymmetries {
    codes: Codes,
    /// Every code, by its number.
    all: Vec<Code>,
}

impl SetSymmetries {
    pub(crate) fn new(codes: Codes) -> Self {
        Self { codes, all: (0..codes.count()).map(|rank| codes.code(rank)).collect() }
    }

    /// The number of guesses in the game.
    fn guesses(&self) -> usize {
        self.all.len()
    }

    #[inline]
    fn code(&self, id: CodeId) -> Code {
        self.all[usize::from(id)]
    }

    #[inline]
    fn moved(&self, symmetry: &Symmetry, id: CodeId) -> CodeId {
        self.codes.rank(&symmetry.image(self.codes, &self.code(id))) as CodeId
    }

    /// Puts the pegs in the order of their hashes, and then the colours in the order of theirs.
    /// Symmetric sets thus get the same form, unless equal hashes leave an order open.
    fn ordering(&self, secrets: &[CodeId]) -> Symmetry {
        let profile = Profile::new(self.codes, &self.all, secrets);
        let hash_then_peg = |peg: usize| u64::from(profile.peg_hash(peg)) << 8 | peg as u64;
        let mut keys: ArrayVec<u64, MAX_PEGS> = (0..self.codes.pegs).map(hash_then_peg).collect();
        keys.sort_unstable();
        let pegs: Pegs = keys.iter().map(|&key| key as u8).collect();

        let mut symmetry = Symmetry::IDENTITY;
        for (place, &peg) in pegs.iter().enumerate() {
            symmetry.pegs[usize::from(peg)] = place as u8;
        }
        for (name, hashed) in profile.sorted_colors(&pegs).iter().enumerate() {
            symmetry.colors[usize::from(hashed.color)] = name as u8;
        }
        symmetry
    }

    /// Symmetries that map `secrets`, which are in rising order, onto themselves.
    fn group(&self, secrets: &[CodeId]) -> Group {
        debug_assert!(secrets.is_sorted());
        let profile = Profile::new(self.codes, &self.all, secrets);
        let mut finder = Finder { symmetries: self, secrets, profile, attempts: 0 };
        let mut generators = finder.color_swaps();
        #[cfg(test)]
        if crate::planted::Bug::FalseSymmetry.is_planted() {
            generators.extend(
                (1..self.codes.colors as u8).map(|color| Symmetry::swapping_colors(0, color)),
            );
        }
        // One symmetry for each way to move a peg while all earlier pegs stay generates the rest.
        let pegs = self.codes.pegs as u8;
        for peg in 0..pegs {
            for target in peg + 1..pegs {
                let staying: Pegs = (0..peg).collect();
                generators.extend(finder.find(staying, target));
            }
        }
        Group { codes: self.codes, generators }
    }
}

impl Symmetries for SetSymmetries {
    fn standard_form(&self, secrets: &[CodeId]) -> StandardForm {
        let symmetry = self.ordering(secrets);
        let mut image: Secrets = secrets.iter().map(|&id| self.moved(&symmetry, id)).collect();
        image.sort_unstable();
        StandardForm { secrets: image, renaming: symmetry.to_renaming() }
    }

    fn generators(&self, secrets: &[CodeId]) -> Vec<Renaming> {
        self.group(secrets).generators.into_iter().map(Symmetry::to_renaming).collect()
    }

    #[inline]
    fn image(&self, renaming: &Renaming, guess: CodeId) -> CodeId {
        self.moved(&Symmetry::of_renaming(renaming), guess)
    }

    fn inverse(&self, renaming: &Renaming) -> Renaming {
        Symmetry::of_renaming(renaming).inverse().to_renaming()
    }

    fn text(&self, renaming: &Renaming) -> String {
        let Symmetry { pegs, colors } = Symmetry::of_renaming(renaming);
        let pegs = digits(pegs.into_iter().take(self.codes.pegs));
        format!("{pegs}/{}", digits(colors.into_iter().take(self.codes.colors)))
    }

    fn leaves_twins(&self) -> bool {
        self.codes.black_only
    }
}

/// A backtracking search for the symmetries of one set.
struct Finder<'a> {
    symmetries: &'a SetSymmetries,
    secrets: &'a [CodeId],
    profile: Profile,
    attempts: u32,
}

impl Finder<'_> {
    /// The first `count` pegs, in their own order.
    fn unmoved(count: usize) -> &'static [u8] {
        &Symmetry::IDENTITY.pegs[..count]
    }

    /// Whether `symmetry` maps the set onto itself.
    fn keeps_set(&self, symmetry: &Symmetry) -> bool {
        let stays =
            |&id: &CodeId| self.secrets.binary_search(&self.symmetries.moved(symmetry, id)).is_ok();
        self.secrets.len() == self.symmetries.guesses() || self.secrets.iter().all(stays)
    }

    /// For each colour, a swap with an earlier colour that keeps the set, if there is one.
    fn color_swaps(&self) -> Vec<Symmetry> {
        let mut swaps = Vec::new();
        let colors = self.profile.sorted_colors(Self::unmoved(self.symmetries.codes.pegs));
        for alike in colors.chunk_by(|one, other| one.hash == other.hash) {
            for (index, later) in alike.iter().enumerate() {
                for earlier in &alike[..index] {
                    let swap = Symmetry::swapping_colors(earlier.color, later.color);
                    if self.keeps_set(&swap) {
                        swaps.push(swap);
                        break;
                    }
                }
            }
        }
        swaps
    }

    /// A symmetry of the set that sends the first pegs to `targets`, and the next one to `next`.
    fn find(&mut self, mut targets: Pegs, next: u8) -> Option<Symmetry> {
        self.attempts += 1;
        if self.attempts > MOST_ATTEMPTS
            || self.profile.peg_hash(targets.len()) != self.profile.peg_hash(next.into())
        {
            return None;
        }
        targets.push(next);
        // Some renaming must make the colours at these pegs look like those at their targets.
        let from = self.profile.sorted_colors(Self::unmoved(targets.len()));
        let to = self.profile.sorted_colors(&targets);
        if from.iter().zip(&to).any(|(from, to)| from.hash != to.hash) {
            return None;
        }
        let pegs = self.symmetries.codes.pegs;
        if targets.len() == pegs {
            return self.find_renaming(&targets, &from, &to);
        }
        let mut free = (0..pegs as u8).filter(|peg| !targets.contains(peg));
        free.find_map(|next| self.find(targets.clone(), next))
    }

    /// A symmetry of the set that sends the pegs to `targets`, and each colour of `from` to one of
    /// `to` with the same hash.
    fn find_renaming(
        &self,
        targets: &[u8],
        from: &HashedColors,
        to: &HashedColors,
    ) -> Option<Symmetry> {
        let in_order = pairing(targets, from, to);
        if self.keeps_set(&in_order) {
            return Some(in_order);
        }
        // Colours that look alike are told apart by trying each image for the first secret.
        let from = self.ties_broken(from, self.secrets[0], Self::unmoved(targets.len()));
        for &image in self.secrets.iter().take(MOST_ATTEMPTS as usize) {
            let symmetry = pairing(targets, &from, &self.ties_broken(to, image, targets));
            if self.keeps_set(&symmetry) {
                return Some(symmetry);
            }
        }
        None
    }

    /// Orders the colours of equal hash by the first of `pegs` at which `secret` has them.
    fn ties_broken(&self, colors: &HashedColors, secret: CodeId, pegs: &[u8]) -> HashedColors {
        let code = self.symmetries.code(secret);
        let first_place = |color| pegs.iter().position(|&peg| code[usize::from(peg)] == color);
        let mut colors = colors.clone();
        colors.sort_by_key(|hashed| (hashed.hash, first_place(hashed.color)));
        colors
    }
}

/// The symmetry that sends the pegs to `targets`, and the colours of `from` to those of `to` in order.
fn pairing(targets: &[u8], from: &HashedColors, to: &HashedColors) -> Symmetry {
    let mut symmetry = Symmetry::IDENTITY;
    symmetry.pegs[..targets.len()].copy_from_slice(targets);
    for (from, to) in from.iter().zip(to) {
        symmetry.colors[usize::from(from.color)] = to.color;
    }
    symmetry
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::Game;
    use crate::symmetry::left_after;
    use crate::symmetry::stabilizer::stabilizer;

    proptest! {
        #[test]
        fn a_sets_symmetries_keep_it_and_its_form_is_an_image(
            history in prop::collection::vec(0usize..625, 1..3),
            secret in 0usize..625,
        ) {
            let game = Game::new(4, 5, true).unwrap();
            let all = SetSymmetries::new(game.codes().unwrap());
            let secrets = left_after(&game, &history, secret);
            let image = |symmetry: &Symmetry| {
                let mut image = Secrets::from_iter(secrets.iter().map(|&id| all.moved(symmetry, id)));
                image.sort_unstable();
                image
            };
            let group = all.group(&secrets);
            let form = all.standard_form(&secrets);
            prop_assert_eq!(&image(&Symmetry::of_renaming(&form.renaming)), &form.secrets);
            prop_assert!(group.generators.iter().all(|symmetry| image(symmetry)[..] == secrets));
        }
    }

    /// A missed symmetry costs only time, so a few are allowed.
    #[test]
    fn a_sets_symmetries_nearly_always_include_those_of_its_history() {
        let game = Game::new(4, 5, true).unwrap();
        let all = SetSymmetries::new(game.codes().unwrap());
        let misses_one = |&(history, secret): &([usize; 2], usize)| {
            let guesses = history.map(|guess| all.codes.code(guess));
            let classes = Vec::from_iter(stabilizer(all.codes, &guesses).representatives());
            let group = all.group(&left_after(&game, &history, secret));
            !group.representatives().all(|guess| classes.contains(&guess))
        };
        let games = (0..2000).map(|step| ([step * 7 % 625, step * 11 % 619], step * 13 % 617));
        let missed = games.filter(misses_one).count();
        assert!(missed <= 4, "{missed} of 2000 sets lost a symmetry");
    }

    #[test]
    fn symmetric_sets_share_a_form_and_a_set_may_have_more_symmetry_than_its_history() {
        let game = Game::new(4, 6, true).unwrap();
        let all = SetSymmetries::new(game.codes().unwrap());
        let set = |codes: &str| {
            Vec::from_iter(codes.split(' ').map(|code| game.parse(code).unwrap() as CodeId))
        };
        assert_eq!(
            all.standard_form(&set("1123 1244 2345")).secrets,
            all.standard_form(&set("2345 3356 4566")).secrets
        );
        // All that 1122=0,0 and 3344=0,0 leave: the pegs are then all alike, as are 1 to 4.
        let secrets = Vec::from_iter(
            (0..1296).filter(|&id| all.code(id)[..4].iter().all(|&color| color >= 4)),
        );
        let history = ["1122", "3344"].map(|guess| all.code(set(guess)[0]));
        assert!(
            all.group(&secrets).representatives().count() * 2
                < stabilizer(all.codes, &history).representatives().count()
        );
    }
}
