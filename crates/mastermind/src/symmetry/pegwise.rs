//! The symmetries of black pegs alone. No answer compares one peg with another, so each peg's colours
//! may be renamed by themselves: 4 pegs with 6 colours have 4! × 6!⁴ symmetries, and not 4! × 6!.
//!
//! A *cell* is one colour at one peg, and a [`Renaming`] gives the image of each cell. Cells of one
//! peg are *twins* if swapping them keeps a set. The rest is done as programs for graph isomorphism
//! do it: hashes of the cells are *refined* by the secrets that have them, and where that leaves a
//! tie, one cell is *singled out*, with its twins.
//!
//! Hashes only propose symmetries. One that is to keep a set is tested on every secret.

use arrayvec::ArrayVec;

use super::family::{Orbits, Renaming, StandardForm, Symmetries, digits};
use super::profile::{MOST_CELLS, mix};
use crate::game::codes::{Codes, MAX_COLORS, MAX_PEGS};
use crate::ids::CodeId;

/// A hash for each cell.
type Hashes = [u32; MOST_CELLS];
/// Some cells, by their numbers.
type Cells = ArrayVec<u8, MOST_CELLS>;

/// For a game with repeats, whose codes all have a [`CodeId`].
pub(crate) struct PegwiseSymmetries {
    pegs: usize,
    colors: usize,
    /// The cells of every code, by its number.
    cells: Vec<[u8; MAX_PEGS]>,
    /// What each cell adds to the number of a code.
    values: [CodeId; MOST_CELLS],
}

impl PegwiseSymmetries {
    pub(crate) fn new(codes: Codes) -> Self {
        let Codes { pegs, colors, .. } = codes;
        debug_assert!(codes.repeats && codes.black_only && pegs * colors <= MOST_CELLS);
        let cells_of = |rank: usize| {
            let mut cells = codes.code(rank);
            for (peg, cell) in cells[..pegs].iter_mut().enumerate() {
                *cell += (peg * colors) as u8;
            }
            cells
        };
        let mut values = [0; MOST_CELLS];
        for (cell, value) in values[..pegs * colors].iter_mut().enumerate() {
            *value = (cell % colors * colors.pow((pegs - 1 - cell / colors) as u32)) as CodeId;
        }
        Self { pegs, colors, cells: (0..codes.count()).map(cells_of).collect(), values }
    }

    #[inline]
    fn cells_of(&self, code: CodeId) -> impl Iterator<Item = usize> {
        // `% MOST_CELLS` changes no cell, and spares a bounds check.
        let cells = &self.cells[usize::from(code)][..self.pegs];
        cells.iter().map(|&cell| usize::from(cell) % MOST_CELLS)
    }

    fn count(&self) -> usize {
        self.pegs * self.colors
    }

    fn peg_hash(&self, hashes: &Hashes, peg: usize) -> u32 {
        let cells = &hashes[peg * self.colors..][..self.colors];
        cells.iter().map(|&hash| mix(hash)).fold(0, u32::wrapping_add)
    }

    /// Puts the pegs in the order of their hashes, and each peg's colours in the order of theirs.
    fn ordering(&self, hashes: &Hashes) -> Renaming {
        let keyed = |hash: u32, index: usize| u64::from(hash) << 8 | index as u64;
        let mut pegs: ArrayVec<u64, MAX_PEGS> =
            (0..self.pegs).map(|peg| keyed(self.peg_hash(hashes, peg), peg)).collect();
        pegs.sort_unstable();
        let mut renaming = Renaming::from_elem(0, self.count());
        for (place, &peg) in pegs.iter().enumerate() {
            let first = usize::from(peg as u8) * self.colors;
            let mut cells: ArrayVec<u64, MAX_COLORS> =
                (first..first + self.colors).map(|cell| keyed(hashes[cell], cell)).collect();
            cells.sort_unstable();
            for (color, &cell) in cells.iter().enumerate() {
                renaming[usize::from(cell as u8)] = (place * self.colors + color) as u8;
            }
        }
        renaming
    }
}

/// One set, with the twins among its cells.
struct Refiner<'a> {
    game: &'a PegwiseSymmetries,
    secrets: &'a [CodeId],
    /// The lowest twin of each cell.
    leader_of: Cells,
    /// The cells that are their own lowest twin.
    leaders: Cells,
    /// How many secrets have each cell.
    counts: Hashes,
}

impl<'a> Refiner<'a> {
    fn new(game: &'a PegwiseSymmetries, secrets: &'a [CodeId]) -> Self {
        // Twins occur with the same colours at the other pegs.
        let mut company = [0u32; MOST_CELLS];
        let mut counts = [0u32; MOST_CELLS];
        for &secret in secrets {
            for cell in game.cells_of(secret) {
                let others = mix(mix(u32::from(secret - game.values[cell])));
                company[cell] = company[cell].wrapping_add(others);
                counts[cell] += 1;
            }
        }
        let mut leader_of = Cells::new();
        let mut leaders = Cells::new();
        for first in (0..game.count()).step_by(game.colors) {
            for cell in first..first + game.colors {
                let twin = (first..cell).find(|&earlier| company[earlier] == company[cell]);
                leader_of.push(twin.unwrap_or(cell) as u8);
                if twin.is_none() {
                    leaders.push(cell as u8);
                }
            }
        }
        Self { game, secrets, leader_of, leaders, counts }
    }

    /// Mixes into each cell's hash those of its peg and of its secrets.
    fn spread(&self, hashes: &mut Hashes) {
        let game = self.game;
        for peg in 0..game.pegs {
            let peg_hash = game.peg_hash(hashes, peg);
            for hash in &mut hashes[peg * game.colors..][..game.colors] {
                *hash = mix(hash.wrapping_add(peg_hash));
            }
        }
        let before = *hashes;
        for &secret in self.secrets {
            let sum = game.cells_of(secret).map(|cell| before[cell]).fold(0, u32::wrapping_add);
            let secret_hash = mix(sum);
            for cell in game.cells_of(secret) {
                hashes[cell] = hashes[cell].wrapping_add(secret_hash);
            }
        }
    }

    /// Spreads the hashes for as long as that tells more cells apart. Returns the leaders that still
    /// share a hash, for the lowest such hash.
    fn refine(&self, hashes: &mut Hashes) -> Cells {
        let mut ties_before = usize::MAX;
        loop {
            self.spread(hashes);
            let keyed = |&cell: &u8| u64::from(hashes[usize::from(cell)]) << 8 | u64::from(cell);
            let mut keys: ArrayVec<u64, MOST_CELLS> = self.leaders.iter().map(keyed).collect();
            keys.sort_unstable();
            let mut alike = keys.chunk_by(|one, other| one >> 8 == other >> 8);
            let ties = keys.len() - alike.clone().count();
            if ties == 0 || ties >= ties_before {
                let tied = alike.find(|keys| keys.len() > 1).unwrap_or_default();
                return tied.iter().map(|&key| key as u8).collect();
            }
            ties_before = ties;
        }
    }

    fn single_out(&self, hashes: &mut Hashes, leader: u8) {
        for (hash, &own_leader) in hashes.iter_mut().zip(&self.leader_of) {
            if own_leader == leader {
                *hash = mix(!*hash);
            }
        }
    }

    /// Breaks every tie in favour of its first cell. `visit` sees each tie before it is broken.
    fn finish(&self, mut hashes: Hashes, mut visit: impl FnMut(&Hashes, &Cells)) -> Renaming {
        for _ in &self.leaders {
            let tied = self.refine(&mut hashes);
            let Some(&first) = tied.first() else { break };
            visit(&hashes, &tied);
            self.single_out(&mut hashes, first);
        }
        self.game.ordering(&hashes)
    }
}

impl Symmetries for PegwiseSymmetries {
    fn standard_form(&self, secrets: &[CodeId]) -> StandardForm {
        let refiner = Refiner::new(self, secrets);
        self.form(refiner.finish(refiner.counts, |_, _| {}), secrets)
    }

    fn generators(&self, secrets: &[CodeId]) -> Vec<Renaming> {
        let refiner = Refiner::new(self, secrets);
        let mut generators = Vec::new();
        for (cell, &leader) in refiner.leader_of.iter().enumerate() {
            let mut swap: Renaming = (0..self.count() as u8).collect();
            swap.swap(cell, leader.into());
            if cell != usize::from(leader) && self.keeps(&swap, secrets) {
                generators.push(swap);
            }
        }
        // If breaking a tie in another way gives the same image, the two ways differ by a symmetry.
        let mut ties = Vec::new();
        let standard = refiner.finish(refiner.counts, |hashes, tied| {
            ties.push((*hashes, tied.clone()));
        });
        let back = self.inverse(&standard);
        let mut orbits = Orbits::new(self.count());
        for (hashes, tied) in ties.iter().rev() {
            for &other in &tied[1..] {
                if orbits.are_joined(tied[0].into(), other.into()) {
                    continue;
                }
                let mut hashes = *hashes;
                refiner.single_out(&mut hashes, other);
                let there = refiner.finish(hashes, |_, _| {});
                let renaming: Renaming = there.iter().map(|&to| back[usize::from(to)]).collect();
                if self.keeps(&renaming, secrets)
                    && orbits.add(renaming.iter().map(|&cell| cell.into()))
                {
                    generators.push(renaming);
                }
            }
        }
        generators
    }

    #[inline]
    fn image(&self, renaming: &Renaming, guess: CodeId) -> CodeId {
        let images = &renaming[..];
        self.cells_of(guess).map(|cell| self.values[usize::from(images[cell]) % MOST_CELLS]).sum()
    }

    fn inverse(&self, renaming: &Renaming) -> Renaming {
        let mut inverse = renaming.clone();
        for (cell, &image) in renaming.iter().enumerate() {
            inverse[usize::from(image)] = cell as u8;
        }
        inverse
    }

    fn text(&self, renaming: &Renaming) -> String {
        let colors = self.colors as u8;
        let mut text = digits(renaming.chunks(self.colors).map(|peg| peg[0] / colors));
        for peg in renaming.chunks(self.colors) {
            text.push('/');
            text += &digits(peg.iter().map(|cell| cell % colors));
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::Game;
    use crate::symmetry::left_after;

    proptest! {
        #[test]
        fn renamings_change_no_answer_and_generators_keep_their_set(
            history in prop::collection::vec(0usize..64, 0..4),
            secret in 0usize..64,
        ) {
            let game = Game::new(3, 4, true).and_then(Game::black_only).unwrap();
            let all = PegwiseSymmetries::new(game.codes().unwrap());
            let reply = |secret, guess| game.reply(&game.letters(secret), &game.letters(guess));
            let secrets = left_after(&game, &history, secret);

            let form = all.standard_form(&secrets);
            prop_assert_eq!(&all.form(all.inverse(&form.renaming), &form.secrets).secrets[..], &secrets[..]);
            let mut renamings = all.generators(&secrets);
            for renaming in &renamings {
                prop_assert_eq!(&all.form(renaming.clone(), &secrets).secrets[..], &secrets[..]);
            }
            renamings.push(form.renaming);
            for renaming in &renamings {
                let image = |code: usize| usize::from(all.image(renaming, code as CodeId));
                for guess in 0..64 {
                    prop_assert_eq!(reply(image(secret), image(guess)), reply(secret, guess));
                }
            }
        }
    }

    #[test]
    fn all_first_guesses_are_alike_and_leave_the_same_forms() {
        let game = Game::new(4, 6, true).and_then(Game::black_only).unwrap();
        let all = PegwiseSymmetries::new(game.codes().unwrap());
        let mut is_marked = vec![false; 1296];
        all.mark_class(&all.generators(&Vec::from_iter(0..1296)), 0, &mut is_marked);
        assert!(!is_marked.contains(&false));

        let form_after = |guess: usize| {
            let answer =
                |secret: CodeId| game.reply(&game.letters(secret.into()), &game.letters(guess));
            let part = Vec::from_iter((0..1296).filter(|&id| answer(id).to_string() == "1"));
            all.standard_form(&part).secrets
        };
        assert_eq!(form_after(0), form_after(game.parse("1234").unwrap()));
    }
}
