//! Game trees. As is the custom, Left's moves go down to the left and Right's down to the right.

use hissho_draw::{Anchor, Picture, Stroke};
use hissho_job::Stop;
use hissho_values::Player;

use super::style::{INK, TEXT, color};
use crate::error::Result;

/// A tree is drawn as deep as this many positions allow, unless a depth is asked for.
const COMFORTABLE: usize = 40;
const MOST_POSITIONS: usize = 5000;
const GAP: f64 = 6.0;
const DROP: f64 = 36.0;

struct Node<P> {
    position: P,
    /// Each player's children, by their place in the next level.
    children: [std::ops::Range<usize>; 2],
    /// Whether the position has moves that are not drawn.
    has_more: bool,
}

/// A drawn subtree, with its root's middle at x = 0 and its top at y = 0.
struct Branch {
    picture: Picture,
    left: f64,
    right: f64,
}

/// `options` gives each player's moves, and `label` draws one position.
pub(crate) fn picture<P>(
    root: P,
    depth: Option<usize>,
    mut options: impl FnMut(&P) -> Result<[Vec<P>; 2]>,
    mut label: impl FnMut(&P) -> Result<Picture>,
) -> Result<Picture> {
    let leaf = |position| Node { position, children: [0..0, 0..0], has_more: false };
    let mut levels = vec![vec![leaf(root)]];
    let mut count = 1;
    loop {
        let is_first = levels.len() == 1;
        let at_depth = depth == Some(levels.len() - 1);
        let level = levels.last_mut().expect("the root is a level");
        let mut next = Vec::new();
        let mut ranges = Vec::new();
        for node in level.iter_mut() {
            let sides = options(&node.position)?;
            node.has_more = sides.iter().any(|side| !side.is_empty());
            let mut children = [0..0, 0..0];
            for (range, side) in children.iter_mut().zip(sides) {
                let start = next.len();
                let fits = !at_depth && count <= MOST_POSITIONS;
                count += side.len();
                if fits {
                    next.extend(side.into_iter().map(leaf));
                }
                *range = start..next.len();
            }
            ranges.push(children);
        }
        if next.is_empty() || (depth.is_none() && !is_first && count > COMFORTABLE) {
            break;
        }
        if count > MOST_POSITIONS {
            return Err(Stop::Limit(
                "a drawn tree is limited to 5,000 positions; ask for a smaller --depth",
            )
            .into());
        }
        for (node, children) in level.iter_mut().zip(ranges) {
            node.children = children;
            node.has_more = false;
        }
        levels.push(next);
    }
    let mut below: Vec<Branch> = Vec::new();
    for level in levels.iter().rev() {
        below = level
            .iter()
            .map(|node| Ok(branch(&label(&node.position)?, node, &below)))
            .collect::<Result<_>>()?;
    }
    Ok(below.remove(0).picture)
}

fn branch<P>(label: &Picture, node: &Node<P>, below: &[Branch]) -> Branch {
    let [[left, top], [right, bottom]] = label.bounds();
    let half = (right - left) / 2.0;
    let height = bottom - top;
    let mut branch = Branch { picture: Picture::default(), left: -half, right: half };
    branch.picture.place(label, 1.0, [-left - half, -top]);
    if node.has_more {
        branch.picture.text([0.0, height + 2.0], Anchor::Middle, TEXT, INK, "...");
    }
    let sides = node.children.clone().map(|children| &below[children]);
    let width =
        |side: &[Branch]| side.iter().map(|child| child.right - child.left + GAP).sum::<f64>();
    let drop = DROP.max(width(sides[0]).max(width(sides[1])) / 8.0);
    for (player, side) in Player::BOTH.into_iter().zip(sides) {
        let mut edge = if player == Player::Left { -width(side) } else { GAP };
        for child in side {
            let x = edge - child.left;
            let stroke =
                Stroke { dashed: player == Player::Right, ..Stroke::solid(color(player), 1.0) };
            branch.picture.line(&[[0.0, height], [x, height + drop]], stroke);
            branch.picture.place(&child.picture, 1.0, [x, height + drop]);
            branch.left = branch.left.min(edge);
            branch.right = branch.right.max(x + child.right);
            edge = x + child.right + GAP;
        }
    }
    branch
}

/// A value, under its board if it has one.
pub(crate) fn label(board: Option<&Picture>, value: &str) -> Picture {
    let mut label = Picture::default();
    let mut at = [0.0, 0.0];
    if let Some(board) = board {
        label.place(board, 0.5, [0.0, 0.0]);
        let [[left, _], [right, bottom]] = label.bounds();
        at = [(left + right) / 2.0, bottom + TEXT / 2.0];
    }
    label.text(at, Anchor::Middle, TEXT, INK, value);
    label
}
