//! The symmetries of a set of secrets, however it was reached. They include those that fix the
//! guesses that led to it, and are often more. A few may be missed where many colours look alike.
//!
//! Hashes only propose symmetries. Any symmetry maps a set to one with the same least total, and
//! one that is to keep a set is tested on every secret, so a collision can only cost time.

use arrayvec::ArrayVec;

use super::{Group, Symmetry};
use crate::CodeId;
use crate::game::codes::{Code, Codes, MAX_COLORS, MAX_PEGS};
use crate::search::Secrets;

/// The arrangements of pegs that are tried for one set.
const MOST_ATTEMPTS: u32 = 2000;

pub(crate) struct SetSymmetries {
    game: Codes,
    codes: Vec<Code>,
}

/// For each peg and colour, a hash of the secrets that have that colour there. A symmetry moves
/// these hashes about and changes none.
struct Profile {
    game: Codes,
    cells: [u32; MOST_CELLS],
}

/// Pegs times colours, in a game whose codes all have a [`CodeId`].
const MOST_CELLS: usize = 128;

/// Each colour after a hash of it.
type Colors = ArrayVec<(u32, u8), MAX_COLORS>;

#[inline]
fn mix(value: u32) -> u32 {
    let value = (value ^ 0x5bd1_e995).wrapping_mul(0x9e37_79b1);
    (value ^ value >> 15).wrapping_mul(0x85eb_ca6b)
}

impl Profile {
    #[inline]
    fn cell(&self, peg: usize, color: usize) -> u32 {
        self.cells[(peg * self.game.colors + color) % MOST_CELLS]
    }

    #[inline]
    fn of_peg(&self, peg: usize) -> u32 {
        (0..self.game.colors).map(|color| mix(self.cell(peg, color))).fold(0, u32::wrapping_add)
    }

    /// Each colour with a hash of its cells at `pegs`, in the order of those hashes.
    #[inline]
    fn sorted_colors(&self, pegs: &[u8]) -> Colors {
        let hash = |color: usize| {
            let cells = pegs.iter().map(|&peg| self.cell(peg.into(), color));
            cells.fold(0u32, |hash, cell| hash.wrapping_mul(0x9e37_79b1).wrapping_add(cell))
        };
        let mut colors: Colors =
            (0..self.game.colors).map(|color| (hash(color), color as u8)).collect();
        colors.sort_unstable_by_key(|&(hash, color)| u64::from(hash) << 8 | u64::from(color));
        colors
    }
}

impl SetSymmetries {
    pub(crate) fn new(game: Codes) -> Self {
        Self { game, codes: (0..game.count()).map(|rank| game.code(rank)).collect() }
    }

    #[inline]
    pub(crate) fn code(&self, id: CodeId) -> Code {
        self.codes[usize::from(id)]
    }

    #[inline]
    pub(crate) fn image(&self, symmetry: &Symmetry, id: CodeId) -> CodeId {
        self.game.rank(&symmetry.image(self.game, &self.code(id))) as CodeId
    }

    #[inline]
    fn profile(&self, secrets: &[CodeId]) -> Profile {
        let Codes { pegs, colors, .. } = self.game;
        let places = |secret: CodeId| {
            let code = self.codes[usize::from(secret)][..pegs].iter().enumerate();
            code.map(move |(peg, &color)| (peg * colors + usize::from(color)) % MOST_CELLS)
        };
        let mut counts = [0u32; MOST_CELLS];
        secrets.iter().for_each(|&secret| places(secret).for_each(|place| counts[place] += 1));
        for color in 0..colors {
            let column = || (0..pegs).map(|peg| (peg * colors + color) % MOST_CELLS);
            let uses: u32 = column().map(|place| counts[place]).sum();
            column().for_each(|place| counts[place] = mix(counts[place] ^ uses << 16));
        }
        let mut cells = counts;
        for &secret in secrets {
            let weight = mix(places(secret).map(|place| counts[place]).fold(0, u32::wrapping_add));
            places(secret).for_each(|place| cells[place] = cells[place].wrapping_add(weight));
        }
        Profile { game: self.game, cells }
    }

    /// An image of `secrets` that is nearly always the same for symmetric sets, and the way there.
    pub(crate) fn standard_form(&self, secrets: &[CodeId]) -> (Secrets, Symmetry) {
        let (profile, mut symmetry) = (self.profile(secrets), Symmetry::IDENTITY);
        let mut pegs: ArrayVec<u64, MAX_PEGS> = (0..self.game.pegs)
            .map(|peg| u64::from(profile.of_peg(peg)) << 8 | peg as u64)
            .collect();
        pegs.sort_unstable();
        let pegs: ArrayVec<u8, MAX_PEGS> = pegs.iter().map(|&peg| peg as u8).collect();
        (0..).zip(&pegs).for_each(|(to, &peg)| symmetry.pegs[usize::from(peg)] = to);
        for (to, &(_, color)) in (0..).zip(&profile.sorted_colors(&pegs)) {
            symmetry.colors[usize::from(color)] = to;
        }
        let mut form: Secrets = secrets.iter().map(|&id| self.image(&symmetry, id)).collect();
        form.sort_unstable();
        (form, symmetry)
    }

    /// Symmetries that map `secrets`, which are in rising order, onto themselves.
    pub(crate) fn group(&self, secrets: &[CodeId]) -> Group {
        let profile = self.profile(secrets);
        let mut finder = Finder { all: self, secrets, profile, attempts: 0 };
        let (mut generators, pegs) = (Vec::new(), &Symmetry::IDENTITY.pegs[..self.game.pegs]);
        for alike in finder.profile.sorted_colors(pegs).chunk_by(|one, other| one.0 == other.0) {
            for (later, &(_, color)) in alike.iter().enumerate() {
                let mut swaps = (alike[..later].iter())
                    .map(|&(_, earlier)| Symmetry::swapping_colors(earlier, color));
                generators.extend(swaps.find(|swap| finder.keeps(swap)));
            }
        }
        // One symmetry for each way to move a peg while all earlier pegs stay generates the rest.
        for peg in 0..pegs.len() {
            for &target in &pegs[peg + 1..] {
                generators.extend(finder.completed(pegs[..peg].iter().copied().collect(), target));
            }
        }
        Group { game: self.game, generators }
    }
}

struct Finder<'a> {
    all: &'a SetSymmetries,
    secrets: &'a [CodeId],
    profile: Profile,
    attempts: u32,
}

impl Finder<'_> {
    fn keeps(&self, symmetry: &Symmetry) -> bool {
        let stays =
            |&id: &CodeId| self.secrets.binary_search(&self.all.image(symmetry, id)).is_ok();
        self.secrets.len() == self.all.codes.len() || self.secrets.iter().all(stays)
    }

    /// A symmetry of the set that sends the first pegs to `targets`, and the next one to `next`.
    fn completed(&mut self, mut targets: ArrayVec<u8, MAX_PEGS>, next: u8) -> Option<Symmetry> {
        self.attempts += 1;
        if self.attempts > MOST_ATTEMPTS
            || self.profile.of_peg(targets.len()) != self.profile.of_peg(next.into())
        {
            return None;
        }
        targets.push(next);
        let from = self.profile.sorted_colors(&Symmetry::IDENTITY.pegs[..targets.len()]);
        let to = self.profile.sorted_colors(&targets);
        if from.iter().zip(&to).any(|(from, to)| from.0 != to.0) {
            return None;
        }
        let pegs = self.all.game.pegs;
        if targets.len() < pegs {
            let mut free = (0..pegs as u8).filter(|peg| !targets.contains(peg));
            return free.find_map(|next| self.completed(targets.clone(), next));
        }
        let mut symmetry = Symmetry::IDENTITY;
        symmetry.pegs[..pegs].copy_from_slice(&targets);
        let matching = |from: &Colors, to: &Colors| {
            let mut symmetry = symmetry;
            from.iter().zip(to).for_each(|(from, to)| symmetry.colors[usize::from(from.1)] = to.1);
            self.keeps(&symmetry).then_some(symmetry)
        };
        // Colours that look alike are told apart by where one secret goes.
        let told_apart = |colors: &Colors, secret: CodeId, pegs: &[u8]| {
            let (mut colors, code) = (colors.clone(), self.all.code(secret));
            let place = |color| pegs.iter().position(|&peg| code[usize::from(peg)] == color);
            colors.sort_by_key(|&(hash, color)| (hash, place(color)));
            colors
        };
        matching(&from, &to).or_else(|| {
            let from = told_apart(&from, self.secrets[0], &Symmetry::IDENTITY.pegs[..pegs]);
            let mut images = self.secrets.iter().take(MOST_ATTEMPTS as usize);
            images.find_map(|&image| matching(&from, &told_apart(&to, image, &targets)))
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Game;
    use crate::symmetry::stabilizer;

    /// The secrets of `game` that answer every guess of `history` as `secret` does.
    fn left_after(game: &Game, history: &[usize], secret: usize) -> Vec<CodeId> {
        let reply = |secret, guess| game.reply(&game.letters(secret), &game.letters(guess));
        let fits = |&other: &usize| {
            history.iter().all(|&guess| reply(other, guess) == reply(secret, guess))
        };
        game.secrets().filter(fits).map(|secret| secret as CodeId).collect()
    }

    proptest! {
        #[test]
        fn a_sets_symmetries_keep_it_and_its_form_is_an_image(
            history in prop::collection::vec(0usize..625, 1..3),
            secret in 0usize..625,
        ) {
            let game = Game::new(4, 5, true).unwrap();
            let (all, secrets) = (SetSymmetries::new(game.codes().unwrap()), left_after(&game, &history, secret));
            let image = |symmetry| {
                let mut image = Secrets::from_iter(secrets.iter().map(|&id| all.image(symmetry, id)));
                image.sort_unstable();
                image
            };
            let (group, (form, way)) = (all.group(&secrets), all.standard_form(&secrets));
            prop_assert_eq!(image(&way), form);
            prop_assert!(group.generators.iter().all(|symmetry| image(symmetry)[..] == secrets));
        }
    }

    /// A missed symmetry costs only time, so a few are allowed.
    #[test]
    fn a_sets_symmetries_nearly_always_include_those_of_its_history() {
        let game = Game::new(4, 5, true).unwrap();
        let all = SetSymmetries::new(game.codes().unwrap());
        let misses_one = |&(history, secret): &([usize; 2], usize)| {
            let guesses = history.map(|guess| all.game.code(guess));
            let classes = Vec::from_iter(stabilizer(all.game, &guesses).representatives());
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
            all.standard_form(&set("1123 1244 2345")).0,
            all.standard_form(&set("2345 3356 4566")).0
        );
        // All that 1122=0,0 and 3344=0,0 leave: the pegs are then all alike, as are 1 to 4.
        let secrets = Vec::from_iter(
            (0..1296).filter(|&id| all.code(id)[..4].iter().all(|&color| color >= 4)),
        );
        let history = ["1122", "3344"].map(|guess| all.code(set(guess)[0]));
        assert!(
            all.group(&secrets).representatives().count() * 2
                < stabilizer(all.game, &history).representatives().count()
        );
    }
}
