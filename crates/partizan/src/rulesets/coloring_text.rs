//! The positions of Col and Snort as text.
//!
//! | text | position |
//! | --- | --- |
//! | `x..\|..o` | a board, with Left's and Right's stones |
//! | `L.R;0-1 1-2` | a graph: who may play each vertex, and then the edges |
//! | `0-1 1-2` | the same, with every vertex open to both |
//! | `Bg`, `>>graph6<<Bg` | that graph in graph6 |

use std::fmt::{self, Write};

use hissho_text::{InputError, to_narrow};
use hissho_values::Player;

use super::coloring::Form;
use crate::diagram::{Alphabet, CellGrid};
use crate::graph::text::{has_numbers, read_edges, too_many_vertices};
use crate::graph::{Edge, Graph, MOST_VERTICES, graph6};

pub(super) const NOBODY: u8 = 0;
pub(super) const BOTH: u8 = 3;
/// The letter for each label.
const LETTERS: [char; 4] = ['#', 'L', 'R', '.'];

/// The label of a vertex that only this player may play.
#[inline]
pub(super) fn only(player: Player) -> u8 {
    1 << player as u8
}

pub(super) fn read(ruleset: &str, alphabet: Alphabet, typed: &str) -> Result<Form, InputError> {
    let narrow = to_narrow(typed);
    let text = narrow.trim();
    if text.starts_with(graph6::HEADER) {
        return Ok(Form::Graph(graph6::read(text, BOTH, 0)?));
    }
    let has_no_edges = text.strip_suffix(';').is_some_and(|letters| !letters.contains(';'));
    if has_numbers(text) || has_no_edges || text.starts_with([':', '&']) {
        return read_graph(text).map(Form::Graph);
    }
    let board = CellGrid::parse(ruleset, alphabet, typed);
    if text.is_empty() || text.contains(['.', '#']) {
        return board.and_then(limited);
    }
    match (board, graph6::read(text, BOTH, 0)) {
        (Ok(_), Ok(_)) => Err(InputError::new(format!(
            "this may be a full board or graph6; for the graph, put `{}` before it",
            graph6::HEADER
        ))),
        (Ok(board), Err(_)) => limited(board),
        (Err(_), Ok(graph)) => Ok(Form::Graph(graph)),
        (Err(mut as_board), Err(as_graph)) => {
            as_board.message += &format!("; nor is it a graph, as {as_graph}");
            Err(as_board)
        }
    }
}

fn limited(board: CellGrid) -> Result<Form, InputError> {
    if board.indices().len() > MOST_VERTICES {
        return Err(InputError::new("this game is limited to boards of 32,768 cells"));
    }
    Ok(Form::Board(board))
}

fn read_graph(text: &str) -> Result<Graph, InputError> {
    let (letters, list) = match text.split_once(';') {
        Some((letters, list)) if !has_numbers(letters) => (Some(letters), list),
        _ => (None, text),
    };
    let edges = read_edges(text, list, "0-1")?;
    let mut graph = Graph::default();
    match letters {
        Some(letters) => graph.labels.extend(read_labels(text, letters)?),
        None => {
            let last = edges.iter().flat_map(|edge| edge.ends).max();
            graph.labels.resize(last.map_or(0, |last| last + 1), BOTH);
        }
    }
    let count = graph.labels.len();
    for edge in edges {
        let [one, other] = edge.ends;
        let fault = if !edge.suffix.is_empty() {
            "an edge is two numbers and no more, as in `0-1`".to_owned()
        } else if one == other {
            "an edge must join two different vertices".to_owned()
        } else if one.max(other) >= count {
            format!("the letters before `;` give {count} vertices, which are numbered from 0")
        } else {
            graph.edges.push(Edge::new(one, other, 0));
            continue;
        };
        return Err(InputError::new(fault).at_part(text, edge.text));
    }
    graph.edges.sort_unstable();
    graph.edges.dedup();
    Ok(graph)
}

/// `letters` is the start of `text`.
fn read_labels(text: &str, letters: &str) -> Result<Vec<u8>, InputError> {
    let mut labels = Vec::new();
    for (offset, letter) in letters.char_indices() {
        labels.push(match letter.to_ascii_lowercase() {
            '.' => BOTH,
            'l' | 'x' => only(Player::Left),
            'r' | 'o' => only(Player::Right),
            '#' => NOBODY,
            ' ' | '\n' if letters[offset..].trim().is_empty() => break,
            _ => {
                let message = "a vertex is `.` if both may play it, `L` or `R` if one may, or `#`";
                return Err(InputError::new(message).at(text, offset..offset + 1));
            }
        });
        if labels.len() > MOST_VERTICES {
            return Err(too_many_vertices());
        }
    }
    Ok(labels)
}

pub(super) fn write(graph: &Graph, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    for &label in &graph.labels {
        f.write_char(LETTERS[usize::from(label)])?;
    }
    f.write_char(';')?;
    for (place, edge) in graph.edges.iter().enumerate() {
        let [one, other] = edge.ends();
        write!(f, "{}{one}-{other}", if place == 0 { "" } else { " " })?;
    }
    Ok(())
}
