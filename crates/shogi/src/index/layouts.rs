//! Every way to place the pieces of one kind, with the effect of each move and symmetry on it.
//!
//! A *layout* is a rising list of spots, one for each piece, and is known by its place in dictionary
//! order. A piece's *number* follows from its place in the list. So when the first of two golds on the
//! squares 3 and 5 goes to square 7, the layout becomes (5, 7), and that gold becomes the second.

use std::ops::Range;

use arrayvec::ArrayVec;
use hashbrown::HashMap;
use hissho_job::{Job, Stop};

use crate::board::{Bitboard, KING, Piece, Side, Square, bit};
use crate::rules::Rules;

/// The most pieces besides the kings: each one doubles the lanes.
pub(super) const MAX_PIECES: usize = 10;

/// A [`Change`] is packed into one word, with the piece's number in so many low bits.
const NUMBER_BITS: u32 = 4;
/// The most layouts of one kind, so that they fit in the rest of that word.
pub(super) const MAX_LAYOUTS: u64 = (1 << (u32::BITS - NUMBER_BITS)) - 1;
/// The packed change for a move onto another piece of the same kind.
const IMPOSSIBLE: u32 = u32::MAX;

/// Where a piece is: twice its square, plus one if promoted. The hand counts as one more square.
pub(super) type Spot = u8;

#[inline]
pub(super) fn spot(square: Square, promoted: bool) -> Spot {
    square * 2 + u8::from(promoted)
}

#[inline]
fn square_of(spot: Spot) -> Square {
    spot / 2
}

#[inline]
fn is_promoted(spot: Spot) -> bool {
    spot % 2 == 1
}

type Spots = ArrayVec<Spot, MAX_PIECES>;

/// A piece of a layout that stands on the board.
#[derive(Clone, Copy)]
pub(super) struct Standing<'a> {
    pub(super) kind: &'a Layouts,
    pub(super) number: u8,
    pub(super) square: Square,
    pub(super) promoted: bool,
}

impl Standing<'_> {
    #[inline]
    pub(super) fn owned_by(self, side: Side) -> Piece {
        Piece { side, kind: self.kind.kind, promoted: self.promoted }
    }

    /// What becomes of its kind's `layout` when this piece goes to a hand.
    #[inline]
    pub(super) fn layout_when_taken(self, layout: u32) -> u32 {
        self.kind.change(layout, self.number, self.kind.hand).layout
    }
}

/// The result of moving one piece to another spot.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub(super) layout: u32,
    /// The moved piece's new number.
    pub(super) number: u8,
}

/// A symmetry's effect on every layout.
#[derive(Default)]
pub(super) struct Images {
    /// The image of each layout.
    pub(super) layouts: Vec<u32>,
    /// For each layout and piece: the later piece to swap numbers with, to restore their order.
    swaps: Vec<u8>,
}

/// The layouts of one kind.
pub(super) struct Layouts {
    pub(super) kind: u8,
    /// The number of this kind's first piece.
    first: u8,
    /// How many pieces it has.
    count: u8,
    /// The spot of a piece in hand, which is the highest.
    pub(super) hand: Spot,
    /// 2 if the kind promotes, and otherwise 1.
    pub(super) forms: u8,
    pub(super) slides: bool,
    pub(super) no_drop_mate: bool,
    /// The kind's place in a placement.
    pub(super) digit: usize,
    /// How many layouts the earlier kinds have.
    pub(super) base: usize,
    /// For each layout: the squares of its pieces.
    pub(super) occupied: Vec<Bitboard>,
    pub(super) turned: Images,
    pub(super) mirrored: Images,
    /// The spots of each layout, one layout after another.
    spots: Vec<Spot>,
    /// For each layout: how many of its pieces are on the board.
    placed: Vec<u8>,
    /// For each layout, piece and new spot: a packed [`Change`].
    changes: Vec<u32>,
}

impl Layouts {
    /// How many layouts a kind has on this many squares. Saturates.
    pub(super) fn count_on(rules: &Rules, kind: u8, squares: u8) -> u64 {
        let forms = rules.kind(kind).forms() as u64;
        // With `n` pieces on the board there are C(squares, n) × forms^n layouts.
        let mut with_so_many = 1_u64;
        let mut total = 1_u64;
        for placed in 0..rules.kind(kind).count.min(squares) {
            let Some(product) = with_so_many.checked_mul(u64::from(squares - placed) * forms)
            else {
                return u64::MAX;
            };
            with_so_many = product / u64::from(placed + 1);
            total = total.saturating_add(with_so_many);
        }
        total
    }

    /// About the memory of one kind's tables, with its share of the numbering. Saturates.
    pub(super) fn bytes(rules: &Rules, kind: u8) -> u64 {
        let area = u64::from(rules.shape.area());
        let for_changes = u64::from(rules.kind(kind).count) * (area * 8 + 8);
        let for_king_pairs = area * area * 8;
        let for_each_layout = for_changes + for_king_pairs + 64;
        Self::count_on(rules, kind, rules.shape.area()).saturating_mul(for_each_layout)
    }

    /// The layouts of the kind after `previous`. For the king, this is a kind without pieces: that
    /// serves as the low kind where kings are all there is.
    pub(super) fn new(
        rules: &Rules,
        kind: u8,
        previous: Option<&Self>,
        job: &Job,
    ) -> Result<Self, Stop> {
        let shape = rules.shape;
        let entry = rules.kind(kind);
        let count = if kind == KING { 0 } else { entry.count };
        let first = previous.map_or(0, |previous| previous.first + previous.count);
        let hand = spot(shape.area(), false);
        let all = all_layouts(count, hand, entry.promotes());
        let builder = Builder { all: &all, places: all.iter().zip(0..).collect(), first, hand };

        let mut placed = Vec::with_capacity(all.len());
        let mut occupied = Vec::with_capacity(all.len());
        for spots in &all {
            let on_board = &spots[..spots.partition_point(|&spot| spot != hand)];
            placed.push(on_board.len() as u8);
            occupied.push(on_board.iter().map(|&spot| bit(square_of(spot))).sum());
        }
        Ok(Self {
            kind,
            first,
            count,
            hand,
            forms: entry.forms() as u8,
            slides: entry.reach.iter().any(|reach| reach[Side::Sente].slides()),
            no_drop_mate: entry.no_drop_mate,
            digit: previous.map_or(0, |previous| previous.digit + 1),
            base: previous.map_or(0, |previous| previous.base + previous.len()),
            changes: builder.changes(count, job)?,
            // Turning exchanges the owners, so reversing the hand keeps Sente's pieces first.
            turned: builder.images(|square| shape.turned(square), HandOrder::Reversed),
            mirrored: builder.images(|square| shape.mirrored(square), HandOrder::Kept),
            spots: all.iter().flatten().copied().collect(),
            placed,
            occupied,
        })
    }

    fn len(&self) -> usize {
        self.occupied.len()
    }

    /// The number of this kind's last piece.
    #[inline]
    pub(super) fn last(&self) -> u8 {
        (self.first + self.count).saturating_sub(1)
    }

    /// The layout with no piece on the board.
    pub(super) fn all_in_hand(&self) -> u32 {
        self.len() as u32 - 1
    }

    /// The pieces on the board.
    #[inline]
    pub(super) fn standing(&self, layout: u32) -> impl Iterator<Item = Standing<'_>> {
        let numbers = self.first..self.hand_of(layout).start;
        let count = usize::from(self.count);
        let spots = &self.spots[layout as usize * count..][..count];
        numbers.zip(spots).map(|(number, &spot)| Standing {
            kind: self,
            number,
            square: square_of(spot),
            promoted: is_promoted(spot),
        })
    }

    /// The numbers of the pieces in hand.
    #[inline]
    pub(super) fn hand_of(&self, layout: u32) -> Range<u8> {
        self.first + self.placed[layout as usize]..self.first + self.count
    }

    /// The piece on `square`, as one to be captured. That loses its promotion, so it is given as
    /// unpromoted.
    #[inline]
    pub(super) fn piece_on(&self, layout: u32, square: Square) -> Option<Standing<'_>> {
        let occupied = self.occupied[layout as usize];
        if occupied & bit(square) == 0 {
            return None;
        }
        let on_earlier_squares = (occupied & (bit(square) - 1)).count_ones() as u8;
        Some(Standing {
            kind: self,
            number: self.first + on_earlier_squares,
            square,
            promoted: false,
        })
    }

    /// The pairs of pieces whose numbers a symmetry exchanges, in turn.
    #[inline]
    pub(super) fn swaps(&self, images: &Images, layout: u32) -> impl Iterator<Item = (u8, u8)> {
        let partners = &images.swaps[layout as usize * usize::from(self.count)..];
        (self.first..self.last()).zip(partners.iter().copied())
    }

    /// Moves `piece` to the free spot `to`. A piece that goes to the hand comes first there.
    #[inline]
    pub(super) fn change(&self, layout: u32, piece: u8, to: Spot) -> Change {
        let row = layout as usize * usize::from(self.count) + usize::from(piece - self.first);
        let packed = self.changes[row * (usize::from(self.hand) + 1) + usize::from(to)];
        debug_assert_ne!(packed, IMPOSSIBLE);
        Change { layout: packed >> NUMBER_BITS, number: packed as u8 % (1 << NUMBER_BITS) }
    }
}

/// All layouts in dictionary order, which the table format fixes.
fn all_layouts(pieces: u8, hand: Spot, promotes: bool) -> Vec<Spots> {
    let mut layouts = vec![Spots::new()];
    for _ in 0..pieces {
        let mut longer_layouts = Vec::new();
        for layout in layouts {
            // The next piece is on a later square, or in the hand, which has room for any number.
            let lowest =
                layout.last().map_or(0, |&last| hand.min(spot(square_of(last) + 1, false)));
            for next in (lowest..=hand).filter(|&spot| promotes || !is_promoted(spot)) {
                let mut longer = layout.clone();
                longer.push(next);
                longer_layouts.push(longer);
            }
        }
        layouts = longer_layouts;
    }
    layouts
}

/// What a symmetry does to the order of the pieces in hand.
#[derive(Clone, Copy)]
enum HandOrder {
    Kept,
    Reversed,
}

/// Works out the tables of one kind.
struct Builder<'a> {
    all: &'a [Spots],
    /// Each layout's place in `all`.
    places: HashMap<&'a Spots, u32>,
    /// The number of the kind's first piece.
    first: u8,
    hand: Spot,
}

impl Builder<'_> {
    fn changes(&self, pieces: u8, job: &Job) -> Result<Vec<u32>, Stop> {
        let pieces = usize::from(pieces);
        let mut changes =
            Vec::with_capacity(self.all.len() * pieces * (usize::from(self.hand) + 1));
        for spots in self.all {
            job.check()?;
            for piece in 0..pieces {
                for to in 0..=self.hand {
                    let mut moved = spots.clone();
                    moved.remove(piece);
                    let place = moved.partition_point(|&other| other < to);
                    moved.insert(place, to);
                    let number = u32::from(self.first) + place as u32;
                    changes.push(match self.places.get(&moved) {
                        Some(layout) => layout << NUMBER_BITS | number,
                        None => IMPOSSIBLE,
                    });
                }
            }
        }
        Ok(changes)
    }

    /// The effect of the symmetry that takes each square to `image_of` it.
    fn images(&self, image_of: impl Fn(Square) -> Square, hand_order: HandOrder) -> Images {
        let mut images = Images::default();
        for spots in self.all {
            // Each piece's new spot, and a key that orders the pieces in hand.
            let mut pieces: Vec<(Spot, i8)> = Vec::new();
            for (place, &old) in (0..).zip(spots) {
                let new = if old == self.hand {
                    old
                } else {
                    spot(image_of(square_of(old)), is_promoted(old))
                };
                pieces.push(match hand_order {
                    HandOrder::Kept => (new, place),
                    HandOrder::Reversed => (new, -place),
                });
            }
            // A selection sort makes one swap for each piece, and those are what is recorded.
            for place in 0..pieces.len() {
                let least =
                    (place..pieces.len()).min_by_key(|&other| pieces[other]).unwrap_or(place);
                pieces.swap(place, least);
                images.swaps.push(self.first + least as u8);
            }
            let sorted: Spots = pieces.into_iter().map(|(spot, _)| spot).collect();
            images.layouts.push(self.places[&sorted]);
        }
        images
    }
}
