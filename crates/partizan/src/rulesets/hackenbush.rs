//! Hackenbush: cut an edge of your colour or a green one. What is no longer joined to the ground
//! falls.
//!
//! | text | position |
//! | --- | --- |
//! | `lre` | a stalk, from the ground up |
//! | `lr.e`, `lr\|e.` | two stalks: each run of letters stands on the ground at its west end |
//! | `0-1l 1-2r 1-1e` | edges, where vertex 0 is the ground |
//! | `0` | the ground alone |
//! | `>>graph6<<Bw` | green edges in graph6. A stalk may look like that code, so it needs its header |

use std::fmt;

use hissho_job::Job;
use hissho_text::{InputError, to_narrow};
use hissho_values::Player::{self, Left, Right};

use crate::diagram::{Alphabet, CellGrid, Diagram, GraphDiagram, Look, Symbol};
use crate::evaluator::{Sign, Visit};
use crate::game::Game;
use crate::graph::text::{has_numbers, read_edges};
use crate::graph::{Edge, Graph, MOST_VERTICES, graph6};
use crate::ruleset::About;
use crate::survey::Sizes;

/// A colour is an index among the symbols, where each player's has that player's index.
const GREEN: u8 = 2;
const FALLEN: u8 = 3;
const LETTERS: [char; 3] = ['l', 'r', 'e'];

/// The labels of vertices. Folding sorts by label, which keeps the ground at 0.
const GROUND: u8 = 0;
const ALOFT: u8 = 1;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Hackenbush {
    Stalks(CellGrid),
    /// Every edge is joined to the ground, and the last vertex is the ground or has an edge.
    Graph(Graph),
}

/// The graph of those of some sorted edges that are joined to the ground.
fn standing(edges: impl IntoIterator<Item = Edge>) -> Graph {
    let mut graph = Graph { edges: edges.into_iter().collect(), ..Graph::default() };
    let vertices =
        |graph: &Graph| 1 + graph.edges.iter().fold(0, |last, edge| edge.ends()[1].max(last));
    graph.labels.resize(vertices(&graph), ALOFT);
    let roots = graph.roots(|_| true);
    graph.edges.retain(|edge| roots[edge.ends()[0]] == 0);
    graph.labels.truncate(vertices(&graph));
    graph.labels[0] = GROUND;
    graph
}

fn graph_of(stalks: &CellGrid) -> Graph {
    let mut edges = Vec::new();
    for row in stalks.indices().chunks(stalks.width()) {
        for stalk in row.split(|&color| color == FALLEN) {
            let mut below = 0;
            for &color in stalk {
                edges.push(Edge::new(below, edges.len() + 1, color));
                below = edges.len();
            }
        }
    }
    edges.sort_unstable();
    standing(edges)
}

fn negate(graph: &mut Graph) {
    for edge in graph.edges.iter_mut().filter(|edge| edge.color() != GREEN) {
        let [one, other] = edge.ends();
        *edge = Edge::new(one, other, edge.color() ^ 1);
    }
    graph.edges.sort_unstable();
}

fn edge_name(edge: Edge) -> String {
    let [one, other] = edge.ends();
    format!("{one}-{other}{}", LETTERS[usize::from(edge.color())])
}

fn read_graph(text: &str) -> Result<Graph, InputError> {
    let mut edges = Vec::new();
    for edge in read_edges(text, text, "0-1l")? {
        let color = match edge.suffix.to_ascii_lowercase().as_str() {
            "l" | "x" | "b" => Left as u8,
            "r" | "o" => Right as u8,
            "e" | "g" => GREEN,
            _ => {
                let message = "an edge ends in its colour: `l`, `r`, or `e` for either player's";
                return Err(InputError::new(message).at_part(text, edge.text));
            }
        };
        edges.push(Edge::new(edge.ends[0], edge.ends[1], color));
    }
    edges.sort_unstable();
    let graph = standing(edges);
    if graph.edges.is_empty() {
        return Err(InputError::new("no edge touches the ground, which is vertex 0"));
    }
    Ok(graph)
}

impl Game for Hackenbush {
    const ABOUT: About = About {
        name: "hackenbush",
        title: "Hackenbush",
        help: "Cut an edge of your colour or a green one, and all that is no longer joined to the \
               ground falls. Each run of edges is a stalk with the ground on its left. Left is blue \
               (L) and Right is red (R).",
        example: "lrrl|rel.",
    };
    const ALPHABET: Alphabet = Alphabet {
        symbols: &[
            Symbol::new("lxb", Look::Tile(Some(Left))),
            Symbol::new("ro", Look::Tile(Some(Right))),
            Symbol::new("eg", Look::Tile(None)),
            Symbol::new(".", Look::Empty),
        ],
        is_doubled: false,
    };
    const SIZES: Sizes = Sizes { unit: "edges", usual: 6 };

    /// The index of a square or of an edge.
    type Move = usize;

    fn parse(typed: &str) -> Result<Self, InputError> {
        let narrow = to_narrow(typed);
        let text = narrow.trim();
        if text == "0" {
            return Ok(Self::Graph(standing([])));
        }
        if text.starts_with(graph6::HEADER) {
            return Ok(Self::Graph(standing(graph6::read(text, ALOFT, GREEN)?.edges)));
        }
        if has_numbers(text) {
            return read_graph(text).map(Self::Graph);
        }
        let stalks = CellGrid::parse(Self::ABOUT.name, Self::ALPHABET, typed)?;
        // `l r` could be one stalk or two.
        if text.contains(' ') && !text.contains(['\n', '|', '/', '.', ',', ';']) {
            return Err(InputError::new("a stalk has no spaces; put `.` between two stalks"));
        }
        if stalks.indices().len() >= MOST_VERTICES {
            return Err(InputError::new("this game is limited to stalks of 32,767 cells in all"));
        }
        Ok(Self::Stalks(stalks))
    }

    /// Every drawing, with loops and parallel edges. Each has an edge without which the rest stands.
    fn each_of_size(size: usize, job: &Job, visit: &mut dyn FnMut(Self) -> Visit) -> Visit {
        let add_edge = |graph: &Graph, visit: &mut dyn FnMut(Graph) -> Visit| {
            let count = graph.labels.len();
            for low in 0..count {
                for high in low..=count {
                    for color in 0..=GREEN {
                        let mut larger = graph.clone();
                        larger.labels.resize(count.max(high + 1), ALOFT);
                        larger.edges.push(Edge::new(low, high, color));
                        visit(larger)?;
                    }
                }
            }
            Ok(())
        };
        standing([]).each_extension(size, job, add_edge, |graph| visit(Self::Graph(graph)))
    }

    fn moves(&self, player: Player) -> impl Iterator<Item = usize> {
        let count = match self {
            Self::Stalks(stalks) => stalks.indices().len(),
            Self::Graph(graph) => graph.edges.len(),
        };
        let may_cut = move |color: u8| color == player as u8 || color == GREEN;
        (0..count).filter(move |&index| match self {
            Self::Stalks(stalks) => may_cut(stalks.indices()[index]),
            // To cut one of two equal edges is one move.
            Self::Graph(Graph { edges, .. }) => {
                may_cut(edges[index].color()) && edges.get(index + 1) != Some(&edges[index])
            }
        })
    }

    fn play(&self, cut: usize) -> Self {
        match self {
            Self::Stalks(stalks) => {
                let row_end = (cut / stalks.width() + 1) * stalks.width();
                let mut next = stalks.clone();
                let above = next.indices_mut()[cut..row_end].iter_mut();
                for square in above.take_while(|color| **color != FALLEN) {
                    *square = FALLEN;
                }
                Self::Stalks(next)
            }
            Self::Graph(Graph { edges, .. }) => {
                Self::Graph(standing(edges[..cut].iter().chain(&edges[cut + 1..]).copied()))
            }
        }
    }

    fn move_name(&self, cut: usize) -> String {
        match self {
            Self::Stalks(stalks) => stalks.name_of(cut),
            Self::Graph(graph) => edge_name(graph.edges[cut]),
        }
    }

    fn diagram(&self) -> Diagram {
        let graph = match self {
            Self::Stalks(stalks) => return Diagram::Cells(stalks.clone()),
            Self::Graph(graph) => graph,
        };
        let owner = |edge: &Edge| Player::BOTH.get(usize::from(edge.color())).copied();
        Diagram::Graph(GraphDiagram {
            vertices: vec![Look::Vertex; graph.labels.len()],
            edges: graph.edges.iter().map(|edge| (edge.ends(), owner(edge))).collect(),
            has_ground: true,
        })
    }

    /// The ground joins nothing: whatever stands apart on it is a part, and so is each loop on it.
    fn parts(self, mut visit: impl FnMut(Self, Sign) -> Visit) -> Visit {
        let graph = match self {
            Self::Stalks(stalks) => graph_of(&stalks),
            Self::Graph(graph) => graph,
        };
        let loops = graph.edges.iter().take_while(|edge| edge.ends() == [0, 0]);
        let loops = loops.map(|&edge| standing([edge]));
        let components = graph.components(1, |_| true).into_iter();
        for component in loops.chain(components.filter(|part| !part.edges.is_empty())) {
            let colors = component.edges.iter().map(|edge| usize::from(edge.color()));
            let lead = colors.map(|color| [1, -1, 0][color]).sum();
            let (part, sign) = component.folded_with_sign(lead, negate);
            visit(Self::Graph(part), sign)?;
        }
        Ok(())
    }

    fn is_small(&self) -> bool {
        matches!(self, Self::Graph(graph) if graph.edges.len() <= 10)
    }

    fn heap_bytes(&self) -> usize {
        match self {
            Self::Stalks(stalks) => stalks.indices().len(),
            Self::Graph(graph) => graph.heap_bytes(),
        }
    }
}

impl fmt::Display for Hackenbush {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stalks(stalks) => stalks.fmt(f),
            Self::Graph(graph) if graph.edges.is_empty() => f.write_str("0"),
            Self::Graph(graph) => {
                f.write_str(&Vec::from_iter(graph.edges.iter().copied().map(edge_name)).join(" "))
            }
        }
    }
}
