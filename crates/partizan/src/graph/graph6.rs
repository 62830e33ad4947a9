//! Brendan McKay's graph6: the number of vertices and then the upper triangle of the adjacency
//! matrix, column by column, with six bits in each of the characters from `?` to `~`.

use hissho_text::InputError;

use super::text::{too_many_edges, too_many_vertices};
use super::{Edge, Graph, MOST_EDGES, MOST_VERTICES};

/// It may stand before a graph.
pub(crate) const HEADER: &str = ">>graph6<<";

/// The graph, with this label on every vertex and this colour on every edge.
pub(crate) fn read(text: &str, label: u8, color: u8) -> Result<Graph, InputError> {
    let code = text.strip_prefix(HEADER).unwrap_or(text).trim();
    if let Some(stray) = code.chars().find(|symbol| !('?'..='~').contains(symbol)) {
        return Err(InputError::new(match stray {
            '\n' => "graph6 has one graph a line; several are read as a batch or a list".to_owned(),
            _ => format!("graph6 has only the characters from `?` to `~`, and not `{stray}`"),
        }));
    }
    let digits = Vec::from_iter(code.bytes().map(|byte| byte - b'?'));
    let (count, matrix) = match digits[..] {
        [63, high, middle, low, ref matrix @ ..] => {
            (usize::from(high) << 12 | usize::from(middle) << 6 | usize::from(low), matrix)
        }
        [count @ ..63, ref matrix @ ..] => (count.into(), matrix),
        _ => return Err(InputError::new("this graph6 ends before its number of vertices")),
    };
    if count > MOST_VERTICES {
        return Err(too_many_vertices());
    }
    let pairs = count * count.saturating_sub(1) / 2;
    if matrix.len() != pairs.div_ceil(6) {
        return Err(InputError::new(format!(
            "graph6 for {count} vertices has {} characters after that number, not {}",
            pairs.div_ceil(6),
            matrix.len()
        )));
    }
    if matrix.iter().map(|digit| digit.count_ones() as usize).sum::<usize>() > MOST_EDGES {
        return Err(too_many_edges());
    }
    let mut bits = matrix.iter().flat_map(|digit| (0..6).rev().map(move |bit| digit >> bit & 1));
    let mut graph = Graph { labels: smallvec::smallvec![label; count], ..Graph::default() };
    for high in 1..count {
        for low in 0..high {
            if bits.next() == Some(1) {
                graph.edges.push(Edge::new(low, high, color));
            }
        }
    }
    if bits.any(|bit| bit == 1) {
        return Err(InputError::new("this graph6 has an edge past its last vertex"));
    }
    graph.edges.sort_unstable();
    Ok(graph)
}
