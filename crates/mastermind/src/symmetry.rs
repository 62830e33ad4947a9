//! Ogata and Kai's equivalence of guesses. Permuting the pegs and renaming the colours changes no
//! answer, so if such a symmetry fixes every earlier guess, it maps a guess to an equally good one.

use hissho_job::{Fault, Job, Stop};

use crate::codes::{Code, Game, MAX_COLORS, MAX_PEGS};

const UNSET: u8 = u8::MAX;

#[derive(Clone, Copy)]
struct Symmetry {
    /// Where each peg goes.
    pegs: [u8; MAX_PEGS],
    /// What each colour becomes; `UNSET` leaves it as it is.
    colors: [u8; MAX_COLORS],
}

/// Generators of the symmetries that fix some guesses.
pub(crate) struct Stabilizer {
    game: Game,
    generators: Vec<Symmetry>,
}

impl Stabilizer {
    pub(crate) fn new(game: Game, guesses: &[Code]) -> Self {
        let identity =
            Symmetry { pegs: std::array::from_fn(|peg| peg as u8), colors: [UNSET; MAX_COLORS] };
        let mut generators = Vec::new();

        let is_unused =
            |color: &u8| guesses.iter().all(|guess| !guess[..game.pegs].contains(color));
        let unused: Vec<u8> = (0..game.colors as u8).filter(is_unused).collect();
        for pair in unused.windows(2) {
            let mut swap = identity;
            (swap.colors[usize::from(pair[0])], swap.colors[usize::from(pair[1])]) =
                (pair[1], pair[0]);
            generators.push(swap);
        }

        // One symmetry for each way to move a peg while all earlier pegs stay generates them all.
        let builder = Builder { pegs: game.pegs, guesses };
        let mut fixed = identity;
        for peg in 0..game.pegs {
            let moved =
                (peg + 1..game.pegs).filter_map(|target| builder.sending(fixed, peg, target));
            generators.extend(moved.filter_map(|start| builder.completed(start, peg + 1)));
            fixed = builder.sending(fixed, peg, peg).expect("the identity fixes every guess");
        }
        Self { game, generators }
    }

    pub(crate) fn is_trivial(&self) -> bool {
        self.generators.is_empty()
    }

    /// Marks every code that is equivalent to `code`. False if `code` was marked already.
    pub(crate) fn mark_class(&self, code: usize, marked: &mut [bool]) -> bool {
        if std::mem::replace(&mut marked[code], true) {
            return false;
        }
        let mut pending = vec![self.game.code(code)];
        while let Some(code) = pending.pop() {
            for symmetry in &self.generators {
                let mut image = [0; MAX_PEGS];
                for (&color, &peg) in code[..self.game.pegs].iter().zip(&symmetry.pegs) {
                    let renamed = symmetry.colors[usize::from(color)];
                    image[usize::from(peg)] = if renamed == UNSET { color } else { renamed };
                }
                if !std::mem::replace(&mut marked[self.game.rank(&image)], true) {
                    pending.push(image);
                }
            }
        }
        true
    }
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

/// The lowest code of each class, under the symmetries that fix `guesses`.
pub fn classes(game: Game, guesses: &[&str], job: &Job) -> Result<Vec<String>, Fault> {
    const BYTES_EACH: u64 = 96;
    const MOST_CODES: usize = 1 << 24;
    let guesses: Vec<Code> =
        guesses.iter().map(|guess| game.parse(guess)).collect::<Result<_, _>>()?;
    if game.count() > MOST_CODES {
        return Err(Stop::Limit("listing classes is limited to 16,777,216 codes").into());
    }
    let _memory = job.reserve(game.count() as u64 * BYTES_EACH)?;
    let (stabilizer, mut marked) = (Stabilizer::new(game, &guesses), vec![false; game.count()]);
    let mut representatives = Vec::new();
    for code in (0..game.count()).filter(|&code| stabilizer.mark_class(code, &mut marked)) {
        job.check()?;
        representatives.push(game.text(&game.code(code)));
    }
    Ok(representatives)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn permutations(length: u8) -> Vec<Vec<u8>> {
        let game = Game::new(length.into(), length.into(), false).unwrap();
        (0..game.count()).map(|rank| game.code(rank)[..length.into()].to_vec()).collect()
    }

    proptest! {
        #[test]
        fn classes_are_those_of_the_whole_group(ranks in prop::collection::vec(0usize..256, 0..3), code in 0usize..256) {
            let game = Game::new(4, 4, true).unwrap();
            let guesses: Vec<Code> = ranks.iter().map(|&rank| game.code(rank)).collect();
            let mut expected = vec![false; 256];
            for (pegs, colors) in permutations(4).iter().flat_map(|pegs| permutations(4).into_iter().map(move |colors| (pegs, colors))) {
                let image = |code: &Code| -> Code {
                    std::array::from_fn(|peg| pegs.get(peg).map_or(0, |&from| colors[usize::from(code[usize::from(from)])]))
                };
                expected[game.rank(&image(&game.code(code)))] |= guesses.iter().all(|guess| image(guess) == *guess);
            }
            let mut marked = vec![false; 256];
            Stabilizer::new(game, &guesses).mark_class(code, &mut marked);
            prop_assert_eq!(marked, expected);
        }
    }
}
