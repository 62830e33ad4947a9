//! What the search asks of a game's symmetries, whichever they are.

use smallvec::{SmallVec, smallvec};

use crate::ids::{CodeId, Secrets};

/// One symmetry, as small numbers whose meaning is up to the [`Symmetries`] that made it.
pub(crate) type Renaming = SmallVec<[u8; 56]>;

/// The image of a set that stands for all sets that are symmetric to it.
pub(crate) struct StandardForm {
    pub(crate) secrets: Secrets,
    /// Maps the set to `secrets`.
    pub(crate) renaming: Renaming,
}

/// Permutations of the guesses that map secrets to secrets of the same weight, and the parts of each
/// guess to those of its image. Sets are in rising order. Overlooking a symmetry only costs time.
pub(crate) trait Symmetries: Sync + Send {
    /// An image of `secrets` that symmetric sets nearly always share.
    fn standard_form(&self, secrets: &[CodeId]) -> StandardForm;

    /// Symmetries that map `secrets` onto themselves, and are few enough for a proof to state.
    fn generators(&self, secrets: &[CodeId]) -> Vec<Renaming>;

    fn image(&self, renaming: &Renaming, guess: CodeId) -> CodeId;

    fn inverse(&self, renaming: &Renaming) -> Renaming;

    /// The text of `renaming` in a proof.
    fn text(&self, renaming: &Renaming) -> String;

    /// Whether guesses of different classes often split a set alike.
    fn leaves_twins(&self) -> bool {
        true
    }

    /// The image of a set under `renaming`, with that renaming.
    fn form(&self, renaming: Renaming, secrets: &[CodeId]) -> StandardForm {
        let mut image: Secrets = secrets.iter().map(|&id| self.image(&renaming, id)).collect();
        image.sort_unstable();
        StandardForm { secrets: image, renaming }
    }

    /// Whether `renaming` maps the set onto itself.
    fn keeps(&self, renaming: &Renaming, secrets: &[CodeId]) -> bool {
        secrets.iter().all(|&id| secrets.binary_search(&self.image(renaming, id)).is_ok())
    }

    /// Marks `guess`, and all that `generators` map it to, one after another.
    fn mark_class(&self, generators: &[Renaming], guess: CodeId, is_marked: &mut [bool]) {
        is_marked[usize::from(guess)] = true;
        let mut pending: SmallVec<[CodeId; 64]> = smallvec![guess];
        while let Some(guess) = pending.pop() {
            for renaming in generators {
                let image = self.image(renaming, guess);
                if !std::mem::replace(&mut is_marked[usize::from(image)], true) {
                    pending.push(image);
                }
            }
        }
    }
}

/// A digit in base 36 for each of `images`.
pub(super) fn digits(images: impl IntoIterator<Item = u8>) -> String {
    let digit = |image: u8| char::from(b"0123456789abcdefghijklmnopqrstuvwxyz"[usize::from(image)]);
    images.into_iter().map(digit).collect()
}

/// Which things the symmetries so far can map to one another. Each has the name of its orbit.
pub(super) struct Orbits(Vec<usize>);

impl Orbits {
    pub(super) fn new(things: usize) -> Self {
        Self((0..things).collect())
    }

    fn name(&mut self, mut thing: usize) -> usize {
        while self.0[thing] != thing {
            self.0[thing] = self.0[self.0[thing]];
            thing = self.0[thing];
        }
        thing
    }

    pub(super) fn are_joined(&mut self, one: usize, other: usize) -> bool {
        self.name(one) == self.name(other)
    }

    /// Takes in a symmetry, as the image of each thing. False if it joins no two orbits.
    pub(super) fn add(&mut self, images: impl IntoIterator<Item = usize>) -> bool {
        let mut has_joined = false;
        for (thing, image) in images.into_iter().enumerate() {
            let from = self.name(thing);
            let to = self.name(image);
            self.0[from] = to;
            has_joined |= from != to;
        }
        has_joined
    }
}
