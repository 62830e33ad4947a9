//! Every way to place the pieces of one kind, with the effect of each move and symmetry on it.

use arrayvec::ArrayVec;
use hashbrown::HashMap;
use hissho_job::{Job, Stop};

use super::MAX_PIECES;
use super::placement::Standing;
use crate::board::{Bitboard, KING, Square, bit};
use crate::rules::Rules;

/// Where a piece is: twice its square, plus one if promoted; or the kind's `hand`.
pub(super) type Spot = u8;

#[inline]
pub(super) fn spot(square: Square, promoted: bool) -> Spot {
    square * 2 + u8::from(promoted)
}

type Spots = ArrayVec<Spot, MAX_PIECES>;

/// A symmetry's effect on every layout.
#[derive(Default)]
pub(super) struct Images {
    pub(super) layouts: Vec<u32>,
    /// For each layout and piece: the later piece to swap numbers with, to restore their order.
    pub(super) swaps: Vec<u8>,
}

pub(super) struct Layouts {
    pub(super) kind: u8,
    /// The numbers of this kind's pieces.
    pub(super) first: u8,
    pub(super) count: u8,
    pub(super) hand: Spot,
    /// 2 if it promotes.
    pub(super) forms: u8,
    pub(super) slides: bool,
    pub(super) no_drop_mate: bool,
    /// Its place in a placement.
    pub(super) digit: usize,
    /// How many layouts the earlier kinds have.
    pub(super) base: usize,
    pub(super) occupied: Vec<Bitboard>,
    pub(super) turned: Images,
    pub(super) mirrored: Images,
    spots: Vec<Spot>,
    /// For each layout: how many of its pieces are on the board.
    placed: Vec<u8>,
    /// For each layout, piece and new spot: the new layout times 16, plus the piece's new number.
    changes: Vec<u32>,
}

impl Layouts {
    /// How many layouts a kind has on this many squares. Saturates.
    pub(super) fn count_on(rules: &Rules, kind: u8, squares: u8) -> u64 {
        let forms = rules.kind(kind).reach.len() as u64;
        let (mut total, mut exactly) = (1u64, 1u64);
        for placed in 0..rules.kind(kind).count.min(squares) {
            let Some(product) = exactly.checked_mul(u64::from(squares - placed) * forms) else {
                return u64::MAX;
            };
            exactly = product / u64::from(placed + 1);
            total = total.saturating_add(exactly);
        }
        total
    }

    /// About the memory of one kind's tables, with its share of the numbering. Saturates.
    pub(super) fn bytes(rules: &Rules, kind: u8) -> u64 {
        let area = u64::from(rules.shape.area());
        let each = u64::from(rules.kind(kind).count) * (area * 8 + 8) + area * area * 8 + 64;
        Self::count_on(rules, kind, rules.shape.area()).saturating_mul(each)
    }

    /// For the king, a kind without pieces: that is the low kind where kings are all there is.
    pub(super) fn new(
        rules: &Rules,
        kind: u8,
        previous: Option<&Self>,
        job: &Job,
    ) -> Result<Self, Stop> {
        let (shape, count) = (rules.shape, if kind == KING { 0 } else { rules.kind(kind).count });
        let (first, base) =
            previous.map_or((0, 0), |kind| (kind.first + kind.count, kind.base + kind.len()));
        let hand = spot(shape.area(), false);
        let all = enumerate(count.into(), hand, rules.kind(kind).reach.len() == 2);
        let numbers: HashMap<&Spots, u32> = all.iter().zip(0..).collect();

        let mut changes =
            Vec::with_capacity(all.len() * usize::from(count) * (usize::from(hand) + 1));
        for spots in &all {
            job.check()?;
            for (piece, to) in
                (0..spots.len()).flat_map(|piece| (0..=hand).map(move |to| (piece, to)))
            {
                let mut moved = spots.clone();
                moved.remove(piece);
                let place = moved.partition_point(|&other| other < to);
                moved.insert(place, to);
                changes.push(
                    numbers
                        .get(&moved)
                        .map_or(u32::MAX, |layout| layout << 4 | (place as u32 + u32::from(first))),
                );
            }
        }
        let images = |map: &dyn Fn(Square) -> Square, reverse_hand: bool| {
            let mut images = Images::default();
            for spots in &all {
                let image =
                    |&at: &Spot| if at == hand { hand } else { spot(map(at / 2), at % 2 == 1) };
                let sorted = sort_by_swaps(spots.iter().map(image), reverse_hand, |with| {
                    images.swaps.push(first + with)
                });
                images.layouts.push(numbers[&sorted]);
            }
            images
        };
        let on_board =
            |spots: &Spots| spots.iter().filter(|&&at| at != hand).map(|at| bit(at / 2)).sum();
        Ok(Self {
            kind,
            first,
            count,
            hand,
            forms: rules.kind(kind).reach.len() as u8,
            slides: rules.kind(kind).reach.iter().any(|reach| reach[0].slides()),
            no_drop_mate: rules.kind(kind).no_drop_mate,
            digit: previous.map_or(0, |kind| kind.digit + 1),
            base,
            placed: all.iter().map(|spots| spots.partition_point(|&at| at != hand) as u8).collect(),
            occupied: all.iter().map(on_board).collect(),
            // Turning exchanges the owners, so reversing the hand keeps Sente's pieces first.
            turned: images(&|square| shape.turned(square), true),
            mirrored: images(&|square| shape.mirrored(square), false),
            spots: all.iter().flatten().copied().collect(),
            changes,
        })
    }

    pub(super) fn len(&self) -> usize {
        self.occupied.len()
    }

    /// The number of this kind's last piece.
    #[inline]
    pub(super) fn last(&self) -> u8 {
        (self.first + self.count).saturating_sub(1)
    }

    pub(super) fn all_in_hand(&self) -> u32 {
        self.len() as u32 - 1
    }

    /// Where each piece is, in rising order.
    #[inline]
    pub(super) fn spots(&self, layout: u32) -> &[Spot] {
        &self.spots[layout as usize * usize::from(self.count)..][..self.count.into()]
    }

    #[inline]
    pub(super) fn standing(&self, layout: u32) -> impl Iterator<Item = Standing<'_>> {
        let on_board = (self.first..self.hand_of(layout).start).zip(self.spots(layout));
        on_board.map(|(number, at)| Standing {
            kind: self,
            number,
            square: at / 2,
            promoted: at % 2 == 1,
        })
    }

    /// The numbers of the pieces in hand.
    #[inline]
    pub(super) fn hand_of(&self, layout: u32) -> std::ops::Range<u8> {
        self.first + self.placed[layout as usize]..self.first + self.count
    }

    /// As a piece to capture, which loses its promotion, so its form is left out.
    #[inline]
    pub(super) fn piece_on(&self, layout: u32, square: Square) -> Option<Standing<'_>> {
        let occupied = self.occupied[layout as usize];
        (occupied & bit(square) != 0).then(|| {
            let earlier = (occupied & (bit(square) - 1)).count_ones() as u8;
            Standing { kind: self, number: self.first + earlier, square, promoted: false }
        })
    }

    /// The pairs of pieces whose numbers one of its symmetries exchanges, in turn.
    #[inline]
    pub(super) fn swaps(&self, images: &Images, layout: u32) -> impl Iterator<Item = (u8, u8)> {
        (self.first..self.last())
            .zip(images.swaps[layout as usize * usize::from(self.count)..].iter().copied())
    }

    /// The layout after `piece` goes to the free spot `to`, and that piece's new number.
    /// A piece that goes to the hand comes first there.
    #[inline]
    pub(super) fn change(&self, layout: u32, piece: u8, to: Spot) -> (u32, u8) {
        let row = layout as usize * usize::from(self.count) + usize::from(piece - self.first);
        let change = self.changes[row * (usize::from(self.hand) + 1) + usize::from(to)];
        (change >> 4, change as u8 % 16)
    }
}

/// All layouts in dictionary order, which the table format fixes.
fn enumerate(count: usize, hand: Spot, promotes: bool) -> Vec<Spots> {
    let extended = |start: Spots| {
        let lowest = start.last().map_or(0, |&last| hand.min(spot(last / 2 + 1, false)));
        let spots = (lowest..=hand).filter(move |at| promotes || at % 2 == 0);
        spots.map(move |at| start.iter().copied().chain([at]).collect())
    };
    (0..count)
        .fold(vec![Spots::new()], |shorter, _| shorter.into_iter().flat_map(extended).collect())
}

/// Selection sort that reports, for each place, the place that it was swapped with.
fn sort_by_swaps(
    spots: impl Iterator<Item = Spot>,
    reverse_ties: bool,
    mut swapped: impl FnMut(u8),
) -> Spots {
    let tie_order = |place: i8| if reverse_ties { -place } else { place };
    let mut keys: Vec<(Spot, i8)> = spots.zip((0..).map(tie_order)).collect();
    for place in 0..keys.len() {
        let least = (place..keys.len()).min_by_key(|&other| keys[other]).unwrap_or(place);
        keys.swap(place, least);
        swapped(least as u8);
    }
    keys.into_iter().map(|(spot, _)| spot).collect()
}
