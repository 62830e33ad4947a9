//! Col and Snort: colour a vertex that is not beside your own colour (Col), or not beside the
//! other's (Snort).
//!
//! A board has stones. A graph, as in `L.#;0-1 1-2`, says instead who may play each vertex.

use hissho_job::{Job, Stop};

use super::{Flow, Ruleset, Visit, VisitPart};
use crate::cgt::graph::{Edge, Graph};
use crate::cgt::grid::{Cell, EAST, Grid, SOUTH, STRAIGHT};
use crate::cgt::player::Player;

pub(super) enum Coloring {
    Col,
    Snort,
}

/// An edge has no letter of its own.
const PLAIN: u8 = 0;

fn letter_of(left_may: bool, right_may: bool) -> u8 {
    match (left_may, right_may) {
        (true, true) => b'.',
        (true, false) => b'L',
        (false, true) => b'R',
        (false, false) => b'#',
    }
}

fn may_play(letter: u8, player: Player) -> bool {
    letter == b'.' || letter == player.pick(b'L', b'R')
}

/// It must read every graph that [`written`] gives, however large: any other text passes for a board.
fn read_graph(text: &str) -> Option<Graph> {
    let (letters, list) = text.split_once(';')?;
    let mut graph = Graph { vertices: letters.into(), edges: Vec::new() };
    for word in list.split([' ', ',']).filter(|word| !word.is_empty()) {
        let edge = Edge::read(word, PLAIN, letters.len())?;
        let [one, other] = edge.ends;
        if one == other {
            return None;
        }
        graph.edges.push(edge);
    }
    letters.bytes().all(|letter| b".LR#".contains(&letter)).then_some(graph)
}

fn written(graph: &Graph) -> Grid {
    let edges = graph.edges.iter().map(|Edge { ends: [one, other], .. }| format!("{one}-{other}"));
    let letters = String::from_utf8_lossy(&graph.vertices);
    Grid::of_text(&format!("{letters};{}", Vec::from_iter(edges).join(" ")))
}

impl Coloring {
    /// Who may not play beside the colour of `owner`.
    fn barred_by(&self, owner: Player) -> Player {
        match self {
            Self::Col => owner,
            Self::Snort => owner.opponent(),
        }
    }

    fn is_open(&self, board: &Grid, cell: Cell, player: Player) -> bool {
        let bars = |owner: Player| {
            self.barred_by(owner) == player
                && STRAIGHT.iter().any(|&step| board.at(cell + step) == owner.stone())
        };
        board.at(cell) == b'.' && !Player::BOTH.into_iter().any(bars)
    }

    fn graph_of(&self, grid: &Grid) -> Graph {
        if let Some(graph) = read_graph(grid.text()) {
            return graph;
        }
        let number = |cell: Cell| (cell.row * grid.width + cell.column) as usize;
        let mut graph = Graph::default();
        for cell in grid.cells() {
            let [left_may, right_may] = Player::BOTH.map(|player| self.is_open(grid, cell, player));
            graph.vertices.push(letter_of(left_may, right_may));
            for next in [cell + EAST, cell + SOUTH] {
                if grid.get(next).is_some() {
                    graph.edges.push(Edge { ends: [number(cell), number(next)], letter: PLAIN });
                }
            }
        }
        graph
    }

    fn after(&self, graph: &Graph, played: usize, mover: Player) -> Graph {
        let mut after = graph.clone();
        for edge in graph.edges.iter().filter(|edge| edge.ends.contains(&played)) {
            for end in edge.ends {
                let [left_may, right_may] = Player::BOTH.map(|player| {
                    player != self.barred_by(mover) && may_play(graph.vertices[end], player)
                });
                after.vertices[end] = letter_of(left_may, right_may);
            }
        }
        after.vertices[played] = b'#';
        after
    }
}

impl Ruleset for Coloring {
    fn name(&self) -> &'static str {
        match self {
            Self::Col => "col",
            Self::Snort => "snort",
        }
    }

    fn letters(&self) -> &'static [u8] {
        b"xo.#"
    }

    fn read(&self, text: &str) -> Option<Grid> {
        read_graph(text).map(|graph| written(&graph)).or_else(|| Grid::read(text, self.letters()))
    }

    fn moves(&self, grid: &Grid, player: Player, visit: Visit<'_>) -> Flow {
        if let Some(graph) = read_graph(grid.text()) {
            for (vertex, &letter) in graph.vertices.iter().enumerate() {
                if may_play(letter, player) {
                    visit(written(&self.after(&graph, vertex, player)))?;
                }
            }
            return Flow::Continue(());
        }
        for cell in grid.cells().filter(|&cell| self.is_open(grid, cell, player)) {
            visit(grid.with(&[(cell, player.stone())]))?;
        }
        Flow::Continue(())
    }

    /// An edge is dropped unless a move at one end can bar a player who may still play the other.
    fn split(&self, grid: &Grid, _: &Job, visit: VisitPart<'_>) -> Result<(), Stop> {
        let Graph { vertices, mut edges } = self.graph_of(grid);
        edges.retain(|&Edge { ends: [one, other], .. }| {
            Player::BOTH.into_iter().any(|mover| {
                may_play(vertices[one], mover) && may_play(vertices[other], self.barred_by(mover))
            })
        });
        Graph { vertices, edges }.components().iter().try_for_each(|part| visit(written(part)))
    }

    fn least(&self, part: &Grid, job: &Job) -> Result<Grid, Stop> {
        Ok(written(&self.graph_of(part).least(job)?))
    }

    fn negative(&self, grid: &Grid) -> Option<Grid> {
        Some(grid.exchanging(b'x', b'o').exchanging(b'L', b'R'))
    }
}
