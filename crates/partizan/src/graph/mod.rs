//! The graphs on which Col, Snort and Hackenbush are played. A ruleset gives its own meaning to
//! the label of a vertex and the colour of an edge.

mod fold;
pub(crate) mod graph6;
pub(crate) mod text;

use hashbrown::HashSet;
use hissho_job::{Job, Stop};
use smallvec::SmallVec;

use crate::evaluator::Visit;

pub(crate) const MOST_VERTICES: usize = 1 << 15;
const MOST_EDGES: usize = 1 << 18;

/// The lesser end, the greater end and a colour below 4. Edges sort in that order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Edge(u32);

impl Edge {
    #[inline]
    pub(crate) fn new(one: usize, other: usize, color: u8) -> Self {
        debug_assert!(one.max(other) < MOST_VERTICES && color < 4);
        Self((one.min(other) << 17 | one.max(other) << 2) as u32 | u32::from(color))
    }

    #[inline]
    pub(crate) fn ends(self) -> [usize; 2] {
        [self.0 as usize >> 17, (self.0 as usize >> 2) % MOST_VERTICES]
    }

    #[inline]
    pub(crate) fn color(self) -> u8 {
        self.0 as u8 & 3
    }
}

/// Graphs that can be solved are small, and mostly need no allocation.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Graph {
    /// One for each vertex.
    pub(crate) labels: SmallVec<[u8; 24]>,
    /// Sorted.
    pub(crate) edges: SmallVec<[Edge; 22]>,
}

/// For each vertex, the least one of its component.
pub(crate) type Roots = SmallVec<[u16; 64]>;

impl Graph {
    pub(crate) fn heap_bytes(&self) -> usize {
        let labels = if self.labels.spilled() { self.labels.capacity() } else { 0 };
        let edges = if self.edges.spilled() { self.edges.capacity() } else { 0 };
        labels + edges * size_of::<Edge>()
    }

    /// The components that these edges make.
    #[inline]
    pub(crate) fn roots(&self, joins: impl Fn(Edge) -> bool) -> Roots {
        let mut roots: Roots = (0..self.labels.len()).map(|vertex| vertex as u16).collect();
        let parents = &mut roots[..];
        for edge in self.edges.iter().filter(|&&edge| joins(edge)) {
            let [one, other] = edge.ends().map(|mut vertex| {
                while usize::from(parents[vertex]) != vertex {
                    parents[vertex] = parents[usize::from(parents[vertex])];
                    vertex = parents[vertex].into();
                }
                vertex
            });
            parents[one.max(other)] = one.min(other) as u16;
        }
        // A parent comes before its children, so one pass reaches every root.
        for vertex in 0..parents.len() {
            parents[vertex] = parents[usize::from(parents[vertex])];
        }
        roots
    }

    /// The components among the vertices whose label is not 0, by the edges that `join`. Those must
    /// have no other ends, but for the first `shared` vertices: these are in every component, and
    /// connect nothing. Vertices keep their order.
    #[inline]
    pub(crate) fn components(
        &self,
        shared: usize,
        joins: impl Fn(Edge) -> bool,
    ) -> SmallVec<[Self; 4]> {
        let roots = self.roots(|edge| edge.ends()[0] >= shared && joins(edge));
        let mut components = SmallVec::<[Self; 4]>::new();
        // For each vertex, its component and its number there.
        let mut places = SmallVec::<[[u16; 2]; 64]>::with_capacity(self.labels.len());
        for (vertex, &label) in self.labels.iter().enumerate() {
            if vertex < shared || label == 0 {
                places.push([0, vertex as u16]);
                continue;
            }
            let root = usize::from(roots[vertex]);
            let index = if root == vertex { components.len() } else { places[root][0].into() };
            if root == vertex {
                let labels = SmallVec::from_slice(&self.labels[..shared]);
                components.push(Self { labels, edges: SmallVec::new() });
            }
            places.push([index as u16, components[index].labels.len() as u16]);
            components[index].labels.push(label);
        }
        for &edge in self.edges.iter().filter(|&&edge| edge.ends()[1] >= shared && joins(edge)) {
            let [[_, low], [index, high]] = edge.ends().map(|end| places[end].map(usize::from));
            components[index].edges.push(Edge::new(low, high, edge.color()));
        }
        components
    }

    /// Every graph that `steps` rounds of `extend` make of this one, once up to isomorphism as far
    /// as folding finds it. `visit` is given them in order.
    pub(crate) fn each_extension(
        self,
        steps: usize,
        job: &Job,
        extend: impl Fn(&Self, &mut dyn FnMut(Self) -> Visit) -> Visit,
        visit: impl FnMut(Self) -> Visit,
    ) -> Result<(), Stop> {
        let memory = job.empty_reservation();
        let mut graphs = vec![self];
        for _ in 0..steps {
            let mut larger = HashSet::new();
            for graph in &graphs {
                extend(graph, &mut |mut extended| {
                    extended.edges.sort_unstable();
                    let bytes = 4 * size_of::<Self>() + extended.heap_bytes();
                    if larger.insert(extended.folded()) {
                        memory.grow(bytes as u64)?;
                    }
                    job.check()
                })?;
            }
            graphs = Vec::from_iter(larger);
            graphs.sort_unstable_by(|one, other| {
                (one.edges.len(), one).cmp(&(other.edges.len(), other))
            });
        }
        graphs.into_iter().try_for_each(visit)
    }
}
