//! One identity for all the symmetric images of a part.
//!
//! The evaluator's `symmetry::fold` may miss an image, to save time. The search cannot afford that:
//! it must see that `xoxo` is its own negative, and that `xxo` and `xoo` cancel.

use smallvec::SmallVec;

use crate::cells::Cells;
use crate::evaluator::Sign;
use crate::fingerprint::{Fingerprint, Identity, Seed};
use crate::grid::{Bounds, Grid};
use crate::symmetry::Symmetry;

/// The cells that are in any plane.
#[inline]
pub(crate) fn outline<B: Cells>(planes: &[B]) -> B {
    planes.iter().fold(B::default(), |cells, plane| cells.or(plane))
}

/// The symmetries of one game on boards of one size.
pub(crate) struct Images {
    symmetry: Symmetry,
    player_planes: Option<[usize; 2]>,
    seed: Seed,
}

/// The least image so far of a part, and of its negative.
struct Least<B, const PLANES: usize> {
    same: [B; PLANES],
    negative: Option<[B; PLANES]>,
}

impl<B: Cells, const PLANES: usize> Least<B, PLANES> {
    #[inline(always)]
    fn offer(&mut self, image: [B; PLANES], sign: Sign) {
        match (sign, &self.negative) {
            (Sign::Plus, _) if image < self.same => self.same = image,
            (Sign::Plus, _) => {}
            (Sign::Minus, Some(least)) if *least <= image => {}
            (Sign::Minus, _) => self.negative = Some(image),
        }
    }
}

impl Images {
    /// For parts in sets of the type `B`.
    pub(crate) fn new<B: Cells>(
        symmetry: Symmetry,
        player_planes: Option<[usize; 2]>,
        seed: Seed,
    ) -> Self {
        match B::WORD_BITS {
            Some(_) => Self { symmetry, player_planes, seed },
            // Large parts seldom recur turned, and turning them is slow.
            None => Self { symmetry: Symmetry::None, player_planes: None, seed },
        }
    }

    pub(crate) fn identity<B: Cells, const PLANES: usize>(
        &self,
        grid: &Grid<B>,
        part: &[B; PLANES],
    ) -> Identity {
        let bounds = grid.bounds(&outline(part));
        let cropped = part.each_ref().map(|plane| plane.lowered(bounds.corner));
        let least = self.least_images(grid, cropped, bounds);
        let same = self.fingerprint(&least.same);
        [same, least.negative.map_or_else(|| same.negated(), |image| self.fingerprint(&image))]
    }

    #[inline(always)]
    fn least_images<B: Cells, const PLANES: usize>(
        &self,
        grid: &Grid<B>,
        part: [B; PLANES],
        bounds: Bounds,
    ) -> Least<B, PLANES> {
        let mut least = Least { same: part.clone(), negative: None };
        // `new` gives long sets no symmetry. Repeating that here lets the compiler drop their other arms.
        let symmetry = if B::WORD_BITS.is_some() { self.symmetry } else { Symmetry::None };
        match symmetry {
            Symmetry::None => self.offer(&mut least, part, Sign::Plus),
            Symmetry::FacingSides => {
                let mut negative = part.map(|plane| grid.turned(&plane, bounds));
                if let Some([left, right]) = self.player_planes {
                    negative.swap(left, right);
                }
                least.negative = Some(negative);
            }
            Symmetry::Square(transposed_sign) => {
                let transpose_fits = bounds.rows <= grid.width && bounds.columns <= grid.height;
                // Where the two are the same game, a part and its transpose go by the wider one.
                let is_same_game = transposed_sign == Sign::Plus;
                let is_wanted = if is_same_game {
                    bounds.rows >= bounds.columns
                } else {
                    // Such a transpose has the other player to move, and so is seldom met in the
                    // same search, unless it is small or is near the start of the game.
                    let cells = part[0].count() as usize;
                    cells <= 16 || cells + 4 >= grid.width * grid.height
                };
                if transpose_fits && is_wanted {
                    let transposed = part.each_ref().map(|set| grid.transposed(set, bounds));
                    let turned = Bounds { columns: bounds.rows, rows: bounds.columns, ..bounds };
                    let is_wider = is_same_game && bounds.rows > bounds.columns;
                    if is_wider {
                        least.same = transposed.clone();
                    }
                    self.offer_mirror_images(&mut least, grid, transposed, turned, transposed_sign);
                    if is_wider {
                        return least;
                    }
                }
                self.offer_mirror_images(&mut least, grid, part, bounds, Sign::Plus);
            }
        }
        least
    }

    #[inline(always)]
    fn offer_mirror_images<B: Cells, const PLANES: usize>(
        &self,
        least: &mut Least<B, PLANES>,
        grid: &Grid<B>,
        part: [B; PLANES],
        bounds: Bounds,
        sign: Sign,
    ) {
        let turned = |image: &[B; PLANES]| image.each_ref().map(|set| grid.turned(set, bounds));
        if bounds.rows > 1 {
            let flipped = part.each_ref().map(|set| grid.flipped(set, bounds.rows));
            self.offer(least, turned(&flipped), sign);
            self.offer(least, flipped, sign);
        }
        self.offer(least, turned(&part), sign);
        self.offer(least, part, sign);
    }

    /// Offers an image as it is, and with the players exchanged.
    #[inline(always)]
    fn offer<B: Cells, const PLANES: usize>(
        &self,
        least: &mut Least<B, PLANES>,
        image: [B; PLANES],
        sign: Sign,
    ) {
        // The players' planes are always the first two.
        if PLANES > 1 && self.player_planes.is_some() {
            debug_assert_eq!(self.player_planes, Some([0, 1]));
            let mut exchanged = image.clone();
            exchanged.swap(0, 1);
            least.offer(exchanged, -sign);
        }
        least.offer(image, sign);
    }

    #[inline(always)]
    fn fingerprint<B: Cells, const PLANES: usize>(&self, part: &[B; PLANES]) -> Fingerprint {
        let mut words = SmallVec::<[u64; 12]>::new();
        for plane in part {
            if B::WORD_BITS.is_none() {
                words.push((plane.words().count() as u64).to_le());
            }
            for word in plane.words() {
                words.push(word.to_le());
            }
        }
        Fingerprint::of(bytemuck::cast_slice(&words), self.seed)
    }
}
