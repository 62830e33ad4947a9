//! Permuting the pegs and renaming the colours changes no answer.

mod sets;
mod stabilizer;

use hissho_job::{Job, Stop};
use hissho_text::{Fault, InputError};
pub(crate) use sets::SetSymmetries;
use smallvec::SmallVec;
pub(crate) use stabilizer::stabilizer;

use crate::Game;
use crate::game::codes::{Code, Codes, MAX_COLORS, MAX_PEGS};
use crate::game::{Kind, parse_code};

#[derive(Clone, Copy)]
pub(crate) struct Symmetry {
    /// Where each peg goes.
    pegs: [u8; MAX_PEGS],
    /// What each colour becomes.
    colors: [u8; MAX_COLORS],
}

const fn unmoved<const N: usize>() -> [u8; N] {
    let (mut places, mut place) = ([0; N], 0);
    while place < N {
        places[place] = place as u8;
        place += 1;
    }
    places
}

fn inverted<const N: usize>(permutation: [u8; N]) -> [u8; N] {
    let mut inverse = [0; N];
    (0..).zip(permutation).for_each(|(from, to)| inverse[usize::from(to)] = from);
    inverse
}

impl Symmetry {
    const IDENTITY: Self = Self { pegs: unmoved(), colors: unmoved() };

    fn swapping_colors(one: u8, other: u8) -> Self {
        let mut swap = Self::IDENTITY;
        swap.colors.swap(one.into(), other.into());
        swap
    }

    pub(crate) fn inverse(&self) -> Self {
        Self { pegs: inverted(self.pegs), colors: inverted(self.colors) }
    }

    #[inline]
    fn image(&self, game: Codes, code: &Code) -> Code {
        let mut image = [0; MAX_PEGS];
        for (&color, &peg) in code[..game.pegs].iter().zip(&self.pegs) {
            image[usize::from(peg)] = self.colors[usize::from(color)];
        }
        image
    }
}

/// Some symmetries, and all that they generate.
pub(crate) struct Group {
    game: Codes,
    generators: Vec<Symmetry>,
}

impl Group {
    pub(crate) fn is_trivial(&self) -> bool {
        self.generators.is_empty()
    }

    /// Marks, by rank, every code that is equivalent to `code`. False if it was marked already.
    pub(crate) fn mark_class(&self, code: Code, marked: &mut [bool]) -> bool {
        if std::mem::replace(&mut marked[self.game.rank(&code)], true) {
            return false;
        }
        let mut pending: SmallVec<[Code; 16]> = smallvec::smallvec![code];
        while let Some(code) = pending.pop() {
            for symmetry in &self.generators {
                let image = symmetry.image(self.game, &code);
                if !std::mem::replace(&mut marked[self.game.rank(&image)], true) {
                    pending.push(image);
                }
            }
        }
        true
    }

    /// The rank of the lowest code of each class.
    pub(crate) fn representatives(&self) -> impl Iterator<Item = usize> {
        let mut marked = vec![false; self.game.count()];
        (0..marked.len()).filter(move |&rank| {
            !marked[rank] && self.mark_class(self.game.code(rank), &mut marked)
        })
    }
}

/// The lowest code of each class, under the symmetries that fix `guesses`.
pub fn classes(game: &Game, guesses: &[&str], job: &Job) -> Result<Vec<String>, Fault> {
    const BYTES_EACH: u64 = 96;
    const MOST_CODES: usize = 1 << 24;
    let Kind::Codes(codes, letters) = &game.0 else {
        return Err(InputError::new("words have no symmetries, so no classes to list").into());
    };
    let guesses: Vec<Code> =
        guesses.iter().map(|guess| parse_code(*codes, letters, guess)).collect::<Result<_, _>>()?;
    if codes.count() > MOST_CODES {
        return Err(Stop::Limit("listing classes is limited to 16,777,216 codes").into());
    }
    let _memory = job.reserve(codes.count() as u64 * BYTES_EACH)?;
    let text = |rank| Ok(job.check().map(|()| game.text(rank))?);
    stabilizer(*codes, &guesses).representatives().map(text).collect()
}
