//! Lists of edges as people type them: `0-1 1-2`, or with a letter after each, `0-1l 1-2r`. Spaces,
//! commas and line ends set them apart.

use hissho_text::InputError;

use super::{MOST_EDGES, MOST_VERTICES};

/// An edge as it is written.
pub(crate) struct Written<'t> {
    pub(crate) ends: [usize; 2],
    /// What follows the second end.
    pub(crate) suffix: &'t str,
    /// All of it, for a message to point at.
    pub(crate) text: &'t str,
}

pub(crate) fn too_many_vertices() -> InputError {
    InputError::new("a graph is limited to 32,768 vertices, which are numbered from 0")
}

pub(super) fn too_many_edges() -> InputError {
    InputError::new("a graph is limited to 262,144 edges")
}

/// Whether `text` has numbers, as no board does.
pub(crate) fn has_numbers(text: &str) -> bool {
    text.contains(|symbol: char| symbol.is_ascii_digit())
}

fn is_separator(symbol: char) -> bool {
    matches!(symbol, ' ' | ',' | '\n')
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|symbol: char| !symbol.is_ascii_digit()).unwrap_or(text.len()))
}

/// Reads `list`, which is a slice of `whole`. `example` is an edge, for messages.
pub(crate) fn read_edges<'t>(
    whole: &str,
    list: &'t str,
    example: &str,
) -> Result<Vec<Written<'t>>, InputError> {
    if list.trim_start().starts_with([':', '&']) || list.contains(">>") {
        return Err(InputError::new("of the codes for graphs, only graph6 is read"));
    }
    let mut edges = Vec::new();
    let mut rest = list.trim_start_matches(is_separator);
    while !rest.is_empty() {
        if edges.len() == MOST_EDGES {
            return Err(too_many_edges());
        }
        let (first, after_first) = split_digits(rest);
        let after_dash = after_first.trim_start_matches(' ').strip_prefix('-').unwrap_or("");
        let (second, after_second) = split_digits(after_dash.trim_start_matches(' '));
        if first.is_empty() || second.is_empty() {
            let word = rest.split(is_separator).next().unwrap_or(rest);
            let message = format!("expected an edge, as in `{example}`");
            return Err(InputError::new(message).at_part(whole, word));
        }
        let suffix = after_second.split(is_separator).next().unwrap_or("");
        let (text, after) = rest.split_at(rest.len() - after_second.len() + suffix.len());
        let vertex = |digits: &str| match digits.parse() {
            Ok(vertex @ ..MOST_VERTICES) => Ok(vertex),
            _ => Err(too_many_vertices().at_part(whole, digits)),
        };
        edges.push(Written { ends: [vertex(first)?, vertex(second)?], suffix, text });
        rest = after.trim_start_matches(is_separator);
    }
    Ok(edges)
}
