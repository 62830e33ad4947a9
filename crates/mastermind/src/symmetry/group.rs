//! A group of symmetries, and the classes into which it sorts the codes.

use smallvec::{SmallVec, smallvec};

use super::permutation::Symmetry;
use crate::game::codes::{Code, Codes};

/// Some symmetries, and all that they generate.
pub(crate) struct Group {
    pub(super) codes: Codes,
    pub(crate) generators: Vec<Symmetry>,
}

impl Group {
    /// Marks, by rank, every code that the group maps `code` to. False if it was marked already.
    pub(crate) fn mark_class(&self, code: Code, is_marked: &mut [bool]) -> bool {
        let rank = self.codes.rank(&code);
        if is_marked[rank] {
            return false;
        }
        is_marked[rank] = true;
        let mut pending: SmallVec<[Code; 16]> = smallvec![code];
        while let Some(code) = pending.pop() {
            for symmetry in &self.generators {
                let image = symmetry.image(self.codes, &code);
                let rank = self.codes.rank(&image);
                if !is_marked[rank] {
                    is_marked[rank] = true;
                    pending.push(image);
                }
            }
        }
        true
    }

    /// The rank of the lowest code of each class, in rising order.
    pub(crate) fn representatives(&self) -> impl Iterator<Item = usize> {
        let mut is_marked = vec![false; self.codes.count()];
        (0..is_marked.len()).filter(move |&rank| {
            !is_marked[rank] && self.mark_class(self.codes.code(rank), &mut is_marked)
        })
    }
}
