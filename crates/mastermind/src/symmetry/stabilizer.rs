//! Ogata and Kai's equivalence of guesses. Permuting the pegs and renaming the colours changes no
//! answer, so if such a symmetry fixes every earlier guess, it maps a guess to an equally good one.
//!
//! After the guess `1122` with six colours, for example, these generate the *stabilizer*: swapping the
//! first two pegs; swapping the last two; swapping both halves along with the colours 1 and 2; and
//! any swap among the unused colours 3 to 6.

use super::group::Group;
use super::permutation::Symmetry;
use crate::game::codes::{Code, Codes, MAX_COLORS};

/// In a symmetry that is being built, a colour that has no new name yet.
const UNSET: u8 = u8::MAX;

/// The symmetries that fix all of `guesses`.
pub(crate) fn stabilizer(codes: Codes, guesses: &[Code]) -> Group {
    let is_unused = |color: &u8| guesses.iter().all(|guess| !guess[..codes.pegs].contains(color));
    let unused: Vec<u8> = (0..codes.colors as u8).filter(is_unused).collect();
    let mut generators: Vec<Symmetry> =
        unused.windows(2).map(|pair| Symmetry::swapping_colors(pair[0], pair[1])).collect();

    // One symmetry for each way to move a peg while all earlier pegs stay generates the rest.
    let builder = Builder { pegs: codes.pegs, guesses };
    let mut earlier_stay = Symmetry { colors: [UNSET; MAX_COLORS], ..Symmetry::IDENTITY };
    for peg in 0..codes.pegs {
        for target in peg + 1..codes.pegs {
            if let Some(start) = builder.send_peg(earlier_stay, peg, target)
                && let Some(symmetry) = builder.complete(start, peg + 1)
            {
                generators.push(with_unset_colors_kept(symmetry));
            }
        }
        earlier_stay =
            builder.send_peg(earlier_stay, peg, peg).expect("the identity fixes every guess");
    }
    debug_assert!(
        generators.iter().all(|one| guesses.iter().all(|guess| one.image(codes, guess) == *guess))
    );
    Group { codes, generators }
}

fn with_unset_colors_kept(mut symmetry: Symmetry) -> Symmetry {
    for (color, name) in symmetry.colors.iter_mut().enumerate() {
        if *name == UNSET {
            *name = color as u8;
        }
    }
    symmetry
}

/// Builds a symmetry peg by peg. Where a peg goes decides what its colour in each guess must become.
struct Builder<'a> {
    pegs: usize,
    guesses: &'a [Code],
}

impl Builder<'_> {
    /// Also sends `peg` to `target`, if renaming colours can then still fix every guess.
    fn send_peg(&self, mut symmetry: Symmetry, peg: usize, target: usize) -> Option<Symmetry> {
        for guess in self.guesses {
            let color = usize::from(guess[peg]);
            let name = guess[target];
            if symmetry.colors[color] == name {
                continue;
            }
            if symmetry.colors[color] != UNSET || symmetry.colors.contains(&name) {
                return None;
            }
            symmetry.colors[color] = name;
        }
        symmetry.pegs[peg] = target as u8;
        Some(symmetry)
    }

    /// Finds targets for the pegs from `peg` on, by backtracking.
    fn complete(&self, symmetry: Symmetry, peg: usize) -> Option<Symmetry> {
        if peg == self.pegs {
            return Some(symmetry);
        }
        let is_free = |target: usize| !symmetry.pegs[..peg].contains(&(target as u8));
        for target in 0..self.pegs {
            // Of the free targets that look the same in every guess, trying the first is enough.
            let looks_alike =
                |other: usize| self.guesses.iter().all(|guess| guess[other] == guess[target]);
            if !is_free(target) || (0..target).any(|other| is_free(other) && looks_alike(other)) {
                continue;
            }
            if let Some(longer) = self.send_peg(symmetry, peg, target)
                && let Some(whole) = self.complete(longer, peg + 1)
            {
                return Some(whole);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn permutations(length: u8) -> Vec<Vec<u8>> {
        let game = Codes::new(length.into(), length.into(), false).unwrap();
        (0..game.count()).map(|rank| game.code(rank)[..length.into()].to_vec()).collect()
    }

    proptest! {
        #[test]
        fn classes_are_those_of_the_whole_group(ranks in prop::collection::vec(0usize..256, 0..3), code in 0usize..256) {
            let game = Codes::new(4, 4, true).unwrap();
            let guesses: Vec<Code> = ranks.iter().map(|&rank| game.code(rank)).collect();
            let mut expected = vec![false; 256];
            let permutations = permutations(4);
            for pegs in &permutations {
                for colors in &permutations {
                    let image = |code: &Code| -> Code {
                        let color_from = |&from: &u8| colors[usize::from(code[usize::from(from)])];
                        std::array::from_fn(|peg| pegs.get(peg).map_or(0, color_from))
                    };
                    if guesses.iter().all(|guess| image(guess) == *guess) {
                        expected[game.rank(&image(&game.code(code)))] = true;
                    }
                }
            }
            let mut marked = vec![false; 256];
            stabilizer(game, &guesses).mark_class(game.code(code), &mut marked);
            prop_assert_eq!(marked, expected);
        }
    }
}
