//! Renumbers a graph's vertices so that isomorphic graphs become equal.
//!
//! Each vertex has a hash, which is *refined* in rounds by those of its neighbours. When a round
//! tells no more vertices apart, one of some that are tied is singled out, and refinement goes on.
//! The vertices are then numbered by their hashes.
//!
//! The result is always isomorphic to the graph, and values rest on nothing else. It is the same for
//! all isomorphic graphs if the tied vertices are images of one another, as they are in every tree
//! and nearly every small graph. Otherwise a table holds the graph in a few forms.

use super::{Edge, Graph};
use crate::evaluator::Sign;

/// Larger parts seldom recur in another order. The checker folds up to the same size.
const MOST_FOLDED: usize = 64;

type Hashes = [u32; MOST_FOLDED];

#[inline(always)]
fn mixed(hash: u32) -> u32 {
    let product = u64::from(hash ^ 0x5BD1_E995).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (product >> 32) as u32 ^ product as u32
}

/// A vertex with what it is sorted by: its label, and then its hash.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked(u64);

impl Ranked {
    #[inline(always)]
    fn new(vertex: usize, label: u8, hash: u32) -> Self {
        Self(u64::from(label) << 40 | u64::from(hash) << 8 | vertex as u64)
    }

    #[inline(always)]
    fn vertex(self) -> usize {
        self.0 as usize % MOST_FOLDED
    }

    #[inline(always)]
    fn ties_with(self, other: Self) -> bool {
        self.0 >> 8 == other.0 >> 8
    }
}

impl Graph {
    /// An isomorphic graph whose vertices are in the order of their labels, unless it is large.
    pub(crate) fn folded(mut self) -> Self {
        let count = self.labels.len();
        if !(2..=MOST_FOLDED).contains(&count) {
            return self;
        }
        let mut order = [Ranked(0); MOST_FOLDED];
        let order = &mut order[..count];
        self.sort_vertices(order);
        let mut numbers = [0_u8; MOST_FOLDED];
        for (number, ranked) in order.iter().enumerate() {
            numbers[ranked.vertex()] = number as u8;
        }
        self.labels.sort_unstable();
        for edge in &mut self.edges {
            let [one, other] = edge.ends().map(|end| usize::from(numbers[end % MOST_FOLDED]));
            *edge = Edge::new(one, other, edge.color());
        }
        self.edges.sort_unstable();
        self
    }

    /// The folded form of this graph or of its negative. `lead` tells which where it is not 0: it
    /// must be the same for isomorphic graphs, and change its sign when `negate` is applied.
    #[inline]
    pub(crate) fn folded_with_sign(mut self, lead: i64, negate: fn(&mut Self)) -> (Self, Sign) {
        if lead > 0 {
            return (self.folded(), Sign::Plus);
        }
        if lead < 0 {
            negate(&mut self);
            return (self.folded(), Sign::Minus);
        }
        let mut negative = self.clone();
        negate(&mut negative);
        if negative == self {
            return (self.folded(), Sign::Plus);
        }
        let positive = self.folded();
        let negative = negative.folded();
        if negative < positive { (negative, Sign::Minus) } else { (positive, Sign::Plus) }
    }

    #[inline]
    fn sort_vertices(&self, order: &mut [Ranked]) {
        let mut hashes: Hashes = [0; MOST_FOLDED];
        for (hash, &label) in hashes.iter_mut().zip(&self.labels) {
            *hash = mixed(label.into());
        }
        self.refine(&mut hashes);
        let inner = self.inner_vertices();
        let mut earlier_ties = usize::MAX;
        // Each vertex is told apart within two rounds of the last, unless hashes collide.
        for _ in 0..2 * order.len() {
            self.refine(&mut hashes);
            self.rank(&hashes, order);
            let mut ties = 0;
            let mut tied_inner = None;
            for pair in order.windows(2).filter(|pair| pair[0].ties_with(pair[1])) {
                ties += 1;
                if inner >> pair[0].vertex() & 1 == 1 {
                    tied_inner = Some(pair[0].vertex());
                }
            }
            match tied_inner {
                None if ties == 0 => return,
                None => break,
                Some(vertex) if ties == earlier_ties => hashes[vertex] = mixed(hashes[vertex]),
                Some(_) => {}
            }
            earlier_ties = ties;
        }
        // Leaves that are still tied after this hang on one vertex, so their order is no matter.
        self.refine(&mut hashes);
        self.rank(&hashes, order);
    }

    /// A bit for each vertex that is no leaf.
    #[inline(always)]
    fn inner_vertices(&self) -> u64 {
        let mut once = 0_u64;
        let mut twice = 0_u64;
        for end in self.edges.iter().flat_map(|edge| edge.ends()) {
            twice |= once & 1 << end;
            once |= 1 << end;
        }
        twice
    }

    #[inline(always)]
    fn refine(&self, hashes: &mut Hashes) {
        let mut sums: Hashes = [0; MOST_FOLDED];
        for edge in &self.edges {
            let [one, other] = edge.ends().map(|end| end % MOST_FOLDED);
            let weight = 0x0101_0193 * (2 * u32::from(edge.color()) + 1);
            sums[one] = sums[one].wrapping_add(hashes[other].wrapping_mul(weight));
            sums[other] = sums[other].wrapping_add(hashes[one].wrapping_mul(weight));
        }
        for (hash, sum) in hashes.iter_mut().zip(sums).take(self.labels.len()) {
            *hash = mixed(hash.wrapping_add(sum));
        }
    }

    #[inline(always)]
    fn rank(&self, hashes: &Hashes, order: &mut [Ranked]) {
        for (vertex, (ranked, &label)) in order.iter_mut().zip(&self.labels).enumerate() {
            *ranked = Ranked::new(vertex, label, hashes[vertex % MOST_FOLDED]);
        }
        order.sort_unstable();
    }
}
