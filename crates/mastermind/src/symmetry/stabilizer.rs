//! Ogata and Kai's equivalence of guesses. Permuting the pegs and renaming the colours changes no
//! answer, so if such a symmetry fixes every earlier guess, it maps a guess to an equally good one.

use super::{Group, Symmetry};
use crate::game::codes::{Code, Codes, MAX_COLORS};

/// A colour that is not renamed yet.
const UNSET: u8 = u8::MAX;

/// The symmetries that fix all of `guesses`.
pub(crate) fn stabilizer(game: Codes, guesses: &[Code]) -> Group {
    let is_unused = |color: &u8| guesses.iter().all(|guess| !guess[..game.pegs].contains(color));
    let unused: Vec<u8> = (0..game.colors as u8).filter(is_unused).collect();
    let mut generators: Vec<Symmetry> =
        unused.windows(2).map(|pair| Symmetry::swapping_colors(pair[0], pair[1])).collect();

    // One symmetry for each way to move a peg while all earlier pegs stay generates them all.
    let builder = Builder { pegs: game.pegs, guesses };
    let mut fixed = Symmetry { colors: [UNSET; MAX_COLORS], ..Symmetry::IDENTITY };
    for peg in 0..game.pegs {
        let moved = (peg + 1..game.pegs).filter_map(|target| builder.sending(fixed, peg, target));
        for mut symmetry in moved.filter_map(|start| builder.completed(start, peg + 1)) {
            let renamed = (0..).zip(&mut symmetry.colors);
            renamed.filter(|(_, to)| **to == UNSET).for_each(|(color, to)| *to = color);
            generators.push(symmetry);
        }
        fixed = builder.sending(fixed, peg, peg).expect("the identity fixes every guess");
    }
    Group { game, generators }
}

struct Builder<'a> {
    pegs: usize,
    guesses: &'a [Code],
}

impl Builder<'_> {
    /// Also sends `peg` to `target`, if renaming colours can then still fix every guess.
    fn sending(&self, mut symmetry: Symmetry, peg: usize, target: usize) -> Option<Symmetry> {
        for guess in self.guesses {
            let (from, to) = (usize::from(guess[peg]), guess[target]);
            if symmetry.colors[from] != to
                && (symmetry.colors[from] != UNSET || symmetry.colors.contains(&to))
            {
                return None;
            }
            symmetry.colors[from] = to;
        }
        symmetry.pegs[peg] = target as u8;
        Some(symmetry)
    }

    /// Finds places for the pegs from `peg` on.
    fn completed(&self, symmetry: Symmetry, peg: usize) -> Option<Symmetry> {
        if peg == self.pegs {
            return Some(symmetry);
        }
        let is_free = |target: &usize| !symmetry.pegs[..peg].contains(&(*target as u8));
        // Of the places that look the same in every guess, trying one is enough.
        let is_first_alike = |target: &usize| {
            !(0..*target)
                .filter(is_free)
                .any(|earlier| self.guesses.iter().all(|guess| guess[earlier] == guess[*target]))
        };
        let targets = (0..self.pegs).filter(is_free).filter(is_first_alike);
        targets
            .filter_map(|target| self.sending(symmetry, peg, target))
            .find_map(|next| self.completed(next, peg + 1))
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
            for (pegs, colors) in permutations(4).iter().flat_map(|pegs| permutations(4).into_iter().map(move |colors| (pegs, colors))) {
                let image = |code: &Code| -> Code {
                    std::array::from_fn(|peg| pegs.get(peg).map_or(0, |&from| colors[usize::from(code[usize::from(from)])]))
                };
                expected[game.rank(&image(&game.code(code)))] |= guesses.iter().all(|guess| image(guess) == *guess);
            }
            let mut marked = vec![false; 256];
            stabilizer(game, &guesses).mark_class(game.code(code), &mut marked);
            prop_assert_eq!(marked, expected);
        }
    }
}
