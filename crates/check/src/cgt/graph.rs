//! Graphs with a letter on each vertex and each edge, and the least of their renumberings.

use hissho_job::{Job, Stop};

/// A larger graph is left in its order.
const MOST_RENUMBERED: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edge {
    pub(super) ends: [usize; 2],
    pub(super) letter: u8,
}

impl Edge {
    /// Reads `3-4`, and gives it this letter. Each end must be one of so many `vertices`.
    pub(super) fn read(text: &str, letter: u8, vertices: usize) -> Option<Self> {
        let (one, other) = text.split_once('-')?;
        let vertex = |digits: &str| digits.parse().ok().filter(|&vertex| vertex < vertices);
        Some(Self { ends: [vertex(one)?, vertex(other)?], letter })
    }

    /// With each end `vertex` renamed `numbers[vertex]`, and the lesser first.
    fn renumbered(self, numbers: &[usize]) -> Self {
        let [one, other] = self.ends.map(|end| numbers[end]);
        Self { ends: [one.min(other), one.max(other)], ..self }
    }
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Graph {
    /// The letter of each vertex.
    pub(super) vertices: Vec<u8>,
    pub(super) edges: Vec<Edge>,
}

/// For each vertex, how many vertices are known to come before it. Where all differ, it is a numbering.
type Ranks = Vec<usize>;

fn ranks_by<T: Ord>(keys: &[T]) -> Ranks {
    let mut sorted = Vec::from_iter(keys);
    sorted.sort_unstable();
    keys.iter().map(|key| sorted.partition_point(|&other| other < key)).collect()
}

/// The vertices that share the least rank that is shared.
fn first_tie(ranks: &Ranks) -> Vec<usize> {
    let with_rank = |rank| (0..ranks.len()).filter(move |&vertex| ranks[vertex] == rank);
    let shared = (0..ranks.len()).find(|&rank| with_rank(rank).count() > 1);
    shared.map_or(Vec::new(), |rank| with_rank(rank).collect())
}

impl Graph {
    /// For each vertex, the least vertex to which it is connected.
    pub(super) fn roots(&self) -> Vec<usize> {
        let neighbours = self.neighbours();
        let mut roots = vec![usize::MAX; self.vertices.len()];
        for root in 0..roots.len() {
            let mut pending = vec![root];
            while let Some(vertex) = pending.pop() {
                if roots[vertex] == usize::MAX {
                    roots[vertex] = root;
                    pending.extend(neighbours[vertex].iter().map(|&(neighbour, _)| neighbour));
                }
            }
        }
        roots
    }

    /// The connected components. Their vertices keep their order.
    pub(super) fn components(&self) -> Vec<Self> {
        let roots = self.roots();
        let mut components = vec![Self::default(); roots.len()];
        let mut numbers = Vec::new();
        for (&letter, &root) in self.vertices.iter().zip(&roots) {
            numbers.push(components[root].vertices.len());
            components[root].vertices.push(letter);
        }
        for edge in &self.edges {
            components[roots[edge.ends[0]]].edges.push(edge.renumbered(&numbers));
        }
        components.retain(|component| !component.vertices.is_empty());
        components
    }

    /// For each vertex, the other end and the letter of each of its edges.
    fn neighbours(&self) -> Vec<Vec<(usize, u8)>> {
        let mut neighbours = vec![Vec::new(); self.vertices.len()];
        for &Edge { ends: [one, other], letter } in &self.edges {
            neighbours[one].push((other, letter));
            neighbours[other].push((one, letter));
        }
        neighbours
    }

    /// The same graph with sorted edges, in which `vertex` is called `numbers[vertex]`.
    fn renumbered(&self, numbers: &[usize]) -> Self {
        let mut vertices = vec![None; numbers.len()];
        for (&letter, &number) in self.vertices.iter().zip(numbers) {
            vertices[number] = Some(letter);
        }
        // Soundness needs only this. How the numbers were chosen decides which proofs pass.
        let vertices =
            vertices.into_iter().collect::<Option<_>>().expect("no number is used twice");
        let mut edges = Vec::from_iter(self.edges.iter().map(|edge| edge.renumbered(numbers)));
        edges.sort_unstable();
        Self { vertices, edges }
    }

    /// An isomorphic graph, which is the same for all isomorphic graphs of up to 64 vertices. A
    /// vertex 0 whose letter is less than all others keeps its number.
    pub(super) fn least(&self, job: &Job) -> Result<Self, Stop> {
        let sorted = self.renumbered(&Vec::from_iter(0..self.vertices.len()));
        if self.vertices.len() > MOST_RENUMBERED {
            return Ok(sorted);
        }
        let search = Search { neighbours: sorted.neighbours(), graph: sorted, job };
        search.least(&search.refined(ranks_by(&self.vertices)))
    }
}

/// Ranks the vertices by their letters and their neighbours' ranks. Where that leaves a tie, each of
/// the tied vertices in turn is put first. The least graph that results is the answer.
struct Search<'a> {
    graph: Graph,
    neighbours: Vec<Vec<(usize, u8)>>,
    job: &'a Job,
}

impl Search<'_> {
    fn refined(&self, mut ranks: Ranks) -> Ranks {
        loop {
            let mut keys = Vec::new();
            for (vertex, neighbours) in self.neighbours.iter().enumerate() {
                let ranked = neighbours.iter().map(|&(other, letter)| (ranks[other], letter));
                let mut around = Vec::from_iter(ranked);
                around.sort_unstable();
                keys.push((ranks[vertex], around));
            }
            let finer = ranks_by(&keys);
            if finer == ranks {
                return ranks;
            }
            ranks = finer;
        }
    }

    fn with_first(&self, ranks: &Ranks, first: usize) -> Ranks {
        let keys = Vec::from_iter((0..ranks.len()).map(|vertex| (ranks[vertex], vertex != first)));
        self.refined(ranks_by(&keys))
    }

    fn least(&self, ranks: &Ranks) -> Result<Graph, Stop> {
        self.job.check()?;
        // Two choices that a symmetry of the graph exchanges give the same graphs, so one will do.
        let mut choices: Vec<usize> = Vec::new();
        for vertex in first_tie(ranks) {
            if !choices.iter().any(|&earlier| self.are_twins(earlier, vertex)) {
                choices.push(vertex);
            }
        }
        if let [only] = choices[..] {
            return self.least(&self.with_first(ranks, only));
        }
        let mut samples = Vec::new();
        let mut found = Vec::new();
        for vertex in choices {
            let next = self.with_first(ranks, vertex);
            // Two numberings that give one graph show such a symmetry.
            let sample = self.sample(next.clone())?;
            if !samples.contains(&sample) {
                samples.push(sample);
                found.push(self.least(&next)?);
            }
        }
        Ok(found.into_iter().min().unwrap_or_else(|| self.graph.renumbered(ranks)))
    }

    /// Whether to exchange two vertices, and no others, leaves the graph as it is.
    fn are_twins(&self, one: usize, other: usize) -> bool {
        let mut numbers = Vec::from_iter(0..self.neighbours.len());
        numbers.swap(one, other);
        self.graph.renumbered(&numbers) == self.graph
    }

    /// One of the graphs that result from `ranks`.
    fn sample(&self, mut ranks: Ranks) -> Result<Graph, Stop> {
        while let Some(&vertex) = first_tie(&ranks).first() {
            self.job.check()?;
            ranks = self.with_first(&ranks, vertex);
        }
        Ok(self.graph.renumbered(&ranks))
    }
}
