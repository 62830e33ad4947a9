//! Families of positions, with a member for each `n`, or for each `m` and `n`.
//!
//! A family has a name, or is a *pattern*: a position in which `{n}` stands for that number, and
//! `(text)^n` or `t^n` for so many copies. With n = 2, `t^n.(.f)^n` is `tt..f.f`.

use hissho_text::{MOST_CELLS, to_narrow};

use super::position::Ruleset;
use crate::error::{Error, ErrorKind, Result};

/// The most vertices of a named graph. A complete one has half their square as edges.
const MOST_VERTICES: usize = 700;

/// The positions that a table runs through.
pub(crate) enum Family {
    /// An empty board of `m` rows and `n` columns.
    Board,
    /// A board of `m` rows and `n` columns, full of alternating stones.
    Checkerboard,
    Path,
    Cycle,
    /// A star with `n` leaves.
    Star,
    /// A wheel with `n` vertices on its rim.
    Wheel,
    Complete,
    /// The complete bipartite graph on `m` and `n` vertices.
    Bipartite,
    Pattern(String),
}

/// A position with the name that it has in a table.
pub(crate) struct Member {
    pub(crate) name: String,
    pub(crate) position: String,
}

fn too_large() -> Error {
    Error::new(ErrorKind::Limit, "a member of a family is limited to 4,194,304 characters")
}

impl Family {
    pub(crate) fn parse(typed: &str, ruleset: Ruleset) -> Result<Self> {
        let text = to_narrow(typed).trim().to_owned();
        let family = match text.to_lowercase().as_str() {
            "board" => return Ok(Self::Board),
            "checkerboard" => return Ok(Self::Checkerboard),
            "path" => Self::Path,
            "cycle" => Self::Cycle,
            "star" => Self::Star,
            "wheel" => Self::Wheel,
            "complete" => Self::Complete,
            "bipartite" => Self::Bipartite,
            _ if mentions(&text, 'n') => return Ok(Self::Pattern(text)),
            _ => {
                return Err(Error::input(format!(
                    "unknown family `{text}`; give board, checkerboard, path, cycle, star, wheel, complete or bipartite, or a pattern with `{{n}}` or `^n`"
                )));
            }
        };
        if !["col", "snort"].contains(&ruleset.name()) {
            return Err(Error::input(format!("`{text}` is a family of col and snort")));
        }
        Ok(family)
    }

    /// Without `m`, a board is square and a bipartite graph has equal sides.
    pub(crate) fn member(&self, m: Option<u32>, n: u32) -> Result<Member> {
        let takes_m = match self {
            Self::Board | Self::Checkerboard | Self::Bipartite => m.is_some(),
            Self::Pattern(pattern) => mentions(pattern, 'm'),
            _ => false,
        };
        if takes_m != m.is_some() {
            let message =
                if takes_m { "this family needs `m` too" } else { "this family has no `m`" };
            return Err(Error::input(message));
        }
        let m = m.unwrap_or(n) as usize;
        let n = n as usize;
        match self {
            Self::Board => board(m, n, |_| '.'),
            Self::Checkerboard => board(m, n, |parity| ['x', 'o'][parity % 2]),
            Self::Path => graph(format!("path({n})"), n, |low, high| high == low + 1),
            Self::Cycle | Self::Wheel if n < 3 => {
                Err(Error::input("a cycle has at least 3 vertices"))
            }
            Self::Cycle => {
                graph(format!("cycle({n})"), n, |low, high| [1, n - 1].contains(&(high - low)))
            }
            Self::Star => graph(format!("star({n})"), n + 1, |low, _| low == 0),
            Self::Wheel => graph(format!("wheel({n})"), n + 1, |low, high| {
                low == 0 || [1, n - 1].contains(&(high - low))
            }),
            Self::Complete => graph(format!("complete({n})"), n, |_, _| true),
            Self::Bipartite => {
                graph(format!("bipartite({m},{n})"), m + n, |low, high| low < m && m <= high)
            }
            Self::Pattern(pattern) => {
                let position = expanded(pattern, m, n)?;
                Ok(Member { name: position.clone(), position })
            }
        }
    }
}

fn mentions(pattern: &str, variable: char) -> bool {
    pattern.contains(&format!("{{{variable}}}")) || pattern.contains(&format!("^{variable}"))
}

/// `letter` is given the sum of a square's row and column.
fn board(rows: usize, columns: usize, letter: impl Fn(usize) -> char) -> Result<Member> {
    if rows == 0 || columns == 0 {
        return Err(Error::input("a board has at least one row and one column"));
    }
    if rows.saturating_mul(columns + 1) > MOST_CELLS {
        return Err(too_large());
    }
    let row = |row: usize| String::from_iter((0..columns).map(|column| letter(row + column)));
    let position = Vec::from_iter((0..rows).map(row)).join("|");
    Ok(Member { name: format!("{rows}x{columns}"), position })
}

fn graph(name: String, vertices: usize, joins: impl Fn(usize, usize) -> bool) -> Result<Member> {
    if vertices > MOST_VERTICES {
        return Err(Error::new(ErrorKind::Limit, "a named graph is limited to 700 vertices"));
    }
    let mut position = ".".repeat(vertices) + ";";
    for low in 0..vertices {
        for high in (low + 1..vertices).filter(|&high| joins(low, high)) {
            position += &format!(" {low}-{high}");
        }
    }
    Ok(Member { name, position })
}

fn expanded(pattern: &str, m: usize, n: usize) -> Result<String> {
    let pattern = pattern.replace("{m}", &m.to_string()).replace("{n}", &n.to_string());
    let mut text = String::new();
    // Where in `text` each open bracket starts, and where the latest letter or bracket does.
    let mut open = Vec::new();
    let mut latest = None;
    let mut symbols = pattern.chars();
    while let Some(symbol) = symbols.next() {
        match symbol {
            '(' => {
                open.push(text.len());
                latest = None;
            }
            ')' => latest = Some(open.pop().ok_or_else(|| Error::input("a `)` closes nothing"))?),
            '^' => {
                let (Some(start), Some(variable @ ('m' | 'n'))) = (latest.take(), symbols.next())
                else {
                    return Err(Error::input("`^` repeats a letter or brackets, as in `(xo)^n`"));
                };
                let copies = if variable == 'm' { m } else { n };
                let piece = text.split_off(start);
                if piece.len().saturating_mul(copies).saturating_add(start) > MOST_CELLS {
                    return Err(too_large());
                }
                text += &piece.repeat(copies);
            }
            _ => {
                latest = Some(text.len());
                text.push(symbol);
            }
        }
    }
    if open.is_empty() { Ok(text) } else { Err(Error::input("a `(` is not closed")) }
}
