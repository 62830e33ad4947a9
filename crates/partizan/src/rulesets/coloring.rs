//! What Col and Snort share: a move colours a vertex, and bars one player from its neighbours.
//!
//! All that matters of a vertex is who may still play it. So the board `x..|...` of Snort is the
//! graph `#L.L..;0-1 0-3 1-2 1-4 2-5 3-4 4-5`, and each part of a position is such a graph.

use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;

use hissho_job::Job;
use hissho_text::InputError;
use hissho_values::Player::{self, Left, Right};

use super::coloring_text::{self as text, BOTH, NOBODY, only};
use crate::diagram::{Alphabet, CellGrid, Diagram, GraphDiagram, Look, Symbol};
use crate::evaluator::{Sign, Visit};
use crate::game::Game;
use crate::graph::{Edge, Graph};
use crate::ruleset::About;
use crate::survey::Sizes;

pub(crate) trait ColoringRule: Clone + Eq + Hash + Send + Sync + 'static {
    const ABOUT: About;

    /// Who may no longer play beside a vertex that `mover` has coloured.
    fn barred_by(mover: Player) -> Player;
}

/// The index of the empty square among the symbols. Each player's stone has that player's index.
const EMPTY: u8 = 2;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Form {
    Board(CellGrid),
    /// A vertex's label has a bit for each player who may play it.
    Graph(Graph),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Coloring<R>(Form, PhantomData<R>);

#[derive(Clone, Copy)]
pub(crate) struct Move {
    mover: Player,
    vertex: usize,
}

fn exchanged(label: u8) -> u8 {
    label >> 1 | (label & 1) << 1
}

fn negate(graph: &mut Graph) {
    for label in &mut graph.labels {
        *label = exchanged(*label);
    }
}

/// A count that grows with what is reserved for Left, and falls with what is for Right.
fn lead(graph: &Graph) -> i64 {
    let of_vertex = |vertex: usize| [0, 1, -1, 0][usize::from(graph.labels[vertex] & BOTH)];
    let vertices: i64 = (0..graph.labels.len()).map(of_vertex).sum();
    let ends: i64 = graph.edges.iter().flat_map(|edge| edge.ends()).map(of_vertex).sum();
    64 * vertices + ends
}

impl<R: ColoringRule> Coloring<R> {
    fn of_graph(graph: Graph) -> Self {
        Self(Form::Graph(graph), PhantomData)
    }

    /// Who may play a square.
    fn label_of_square(board: &CellGrid, square: usize) -> u8 {
        let mut label = if board.indices()[square] == EMPTY { BOTH } else { NOBODY };
        for neighbor in board.neighbors(square) {
            if let Some(&owner) = Player::BOTH.get(usize::from(board.indices()[neighbor])) {
                label &= !only(R::barred_by(owner));
            }
        }
        label
    }

    fn graph_of(board: &CellGrid) -> Graph {
        let mut graph = Graph::default();
        for square in 0..board.indices().len() {
            graph.labels.push(Self::label_of_square(board, square));
            let later = board.neighbors(square).filter(|&neighbor| neighbor > square);
            graph.edges.extend(later.map(|neighbor| Edge::new(square, neighbor, 0)));
        }
        graph
    }

    /// Whether a move at one end can take the other end from a player. Labels only lose bits, so
    /// once that is not so, it never is again.
    #[inline]
    fn matters(graph: &Graph, edge: Edge) -> bool {
        let [one, other] = edge.ends().map(|end| graph.labels[end]);
        let barred = if R::barred_by(Left) == Left { one } else { exchanged(one) };
        barred & other != 0
    }

    /// Every connected graph, with each vertex open to both players or reserved for one.
    fn each_graph(vertices: usize, job: &Job, visit: &mut dyn FnMut(Self) -> Visit) -> Visit {
        // A connected graph has a vertex without which it is still connected.
        let add_vertex = |graph: &Graph, visit: &mut dyn FnMut(Graph) -> Visit| {
            let new = graph.labels.len();
            for neighbors in 1..1_u64 << new {
                let mut larger = graph.clone();
                larger.labels.push(BOTH);
                let ends = (0..new).filter(|&old| neighbors >> old & 1 == 1);
                larger.edges.extend(ends.map(|old| Edge::new(old, new, 0)));
                visit(larger)?;
            }
            Ok(())
        };
        let single = Graph { labels: smallvec::smallvec![BOTH], ..Graph::default() };
        single.each_extension(vertices - 1, job, add_vertex, |mut graph| {
            loop {
                visit(Self::of_graph(graph.clone()))?;
                // The labels count down as the digits of a number.
                let Some(place) = graph.labels.iter().position(|&label| label > 1) else {
                    return Ok(());
                };
                graph.labels[place] -= 1;
                graph.labels[..place].fill(BOTH);
            }
        })
    }
}

impl<R: ColoringRule> Game for Coloring<R> {
    const ABOUT: About = R::ABOUT;
    const ALPHABET: Alphabet = Alphabet {
        symbols: &[
            Symbol::new("xL", Look::Stone(Left)),
            Symbol::new("oR", Look::Stone(Right)),
            Symbol::new(".", Look::Empty),
            Symbol::new("#", Look::Filled),
        ],
        is_doubled: false,
    };
    const SIZES: Sizes = Sizes { unit: "vertices", usual: 7 };

    type Move = Move;

    fn parse(typed: &str) -> Result<Self, InputError> {
        Ok(Self(text::read(R::ABOUT.name, Self::ALPHABET, typed)?, PhantomData))
    }

    fn each_of_size(size: usize, job: &Job, visit: &mut dyn FnMut(Self) -> Visit) -> Visit {
        Self::each_graph(size, job, visit)
    }

    #[inline]
    fn moves(&self, mover: Player) -> impl Iterator<Item = Move> {
        let count = match &self.0 {
            Form::Board(board) => board.indices().len(),
            Form::Graph(graph) => graph.labels.len(),
        };
        let label = |vertex: usize| match &self.0 {
            Form::Board(board) => Self::label_of_square(board, vertex),
            Form::Graph(graph) => graph.labels[vertex],
        };
        (0..count)
            .filter(move |&vertex| label(vertex) & only(mover) != 0)
            .map(move |vertex| Move { mover, vertex })
    }

    #[inline]
    fn play(&self, Move { mover, vertex }: Move) -> Self {
        let mut next = self.clone();
        match &mut next.0 {
            Form::Board(board) => board.indices_mut()[vertex] = mover as u8,
            Form::Graph(Graph { labels, edges }) => {
                for ends in edges.iter().map(|edge| edge.ends()) {
                    if ends.contains(&vertex) {
                        labels[ends[0] + ends[1] - vertex] &= !only(R::barred_by(mover));
                    }
                }
                labels[vertex] = NOBODY;
            }
        }
        next
    }

    fn move_name(&self, Move { vertex, .. }: Move) -> String {
        match &self.0 {
            Form::Board(board) => board.name_of(vertex),
            Form::Graph(_) => vertex.to_string(),
        }
    }

    fn diagram(&self) -> Diagram {
        let graph = match &self.0 {
            Form::Board(board) => return Diagram::Cells(board.clone()),
            Form::Graph(graph) => graph,
        };
        let looks = [Look::Filled, Look::Tile(Some(Left)), Look::Tile(Some(Right)), Look::Empty];
        Diagram::Graph(GraphDiagram {
            vertices: graph.labels.iter().map(|&label| looks[usize::from(label)]).collect(),
            edges: graph.edges.iter().map(|edge| (edge.ends(), None)).collect(),
            has_ground: false,
        })
    }

    /// A component, all that are isomorphic to it and their negatives share one table entry.
    #[inline]
    fn parts(self, mut visit: impl FnMut(Self, Sign) -> Visit) -> Visit {
        let graph = match self.0 {
            Form::Board(board) => Self::graph_of(&board),
            Form::Graph(graph) => graph,
        };
        for component in graph.components(0, |edge| Self::matters(&graph, edge)) {
            let lead = lead(&component);
            let (part, sign) = component.folded_with_sign(lead, negate);
            visit(Self::of_graph(part), sign)?;
        }
        Ok(())
    }

    fn is_small(&self) -> bool {
        // The values of Col are all numbers, or numbers plus star, so they are cheap to add.
        let most = if R::barred_by(Left) == Left { 10 } else { 6 };
        matches!(&self.0, Form::Graph(graph) if graph.labels.len() <= most)
    }

    fn heap_bytes(&self) -> usize {
        match &self.0 {
            Form::Board(board) => board.indices().len(),
            Form::Graph(graph) => graph.heap_bytes(),
        }
    }
}

impl<R> fmt::Display for Coloring<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Form::Board(board) => board.fmt(f),
            Form::Graph(graph) => text::write(graph, f),
        }
    }
}
