//! All that play can tell of a shape with a token, so that one search serves many shapes.
//!
//! A *bridge* is a pair of neighbours with no other path between them. A token that crosses one
//! never returns, so the *branch* beyond it may be mirrored at will. The *core* is what the token
//! reaches without crossing a bridge. These two shapes have one outline, a core of four cells with
//! a branch of three, although they are not congruent:
//!
//! ```text
//! o # . .      o # . c
//! # # a b      # # a b     a, b, c: the branch
//! . . . c
//! ```

use std::rc::Rc;

use super::shape::{Shape, reach};
use crate::letters::Neighbors;

/// What lies one step from a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Link {
    None,
    /// A cell of the same core, by its index in the outline.
    Cell(u8),
    /// A branch of so many cells.
    Branch(u8),
}

impl Link {
    /// The number of cells in the branch, or 0 if it is no branch.
    pub(super) fn branch_length(self) -> usize {
        match self {
            Self::Branch(length) => usize::from(length),
            Self::None | Self::Cell(_) => 0,
        }
    }
}

/// A cell's links in four *ways*: ahead, to one side, back, and to the other side.
pub(super) type Links = [Link; 4];

const BACK: usize = 2;

/// A hash on which all machines of a cluster agree.
pub(super) fn fingerprint(links: &[Links]) -> u64 {
    let mut hash = 0_u64;
    for &link in links.iter().flatten() {
        let code = match link {
            Link::None => 0,
            Link::Cell(cell) => 0x100 + u64::from(cell),
            Link::Branch(cells) => 0x200 + u64::from(cells),
        };
        hash = (hash.rotate_left(23) ^ code).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    }
    hash >> 32
}

/// First come the cells of the core, breadth first. The outlines of its branches follow in the
/// order of their links. A branch is entered heading ahead.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Outline {
    pub(super) links: Vec<Links>,
    /// For each entry of `links`, its cell in the shape.
    pub(super) cells: Vec<u8>,
}

impl Outline {
    /// The link that leads to this outline as a branch.
    fn as_link(&self) -> Link {
        Link::Branch(self.links.len() as u8)
    }

    fn followed_by(mut self, branches: &[Rc<Self>]) -> Self {
        for branch in branches {
            self.links.extend(&branch.links);
            self.cells.extend(&branch.cells);
        }
        self
    }

    /// The index of a cell of the shape, which is added if it is new.
    fn index_of(&mut self, cell: u8) -> u8 {
        let index = self.cells.iter().position(|&known| known == cell).unwrap_or(self.cells.len());
        if index == self.cells.len() {
            self.cells.push(cell);
        }
        index as u8
    }
}

/// One of the eight ways to look at a shape.
#[derive(Clone, Copy)]
struct View {
    /// The direction on the board that is ahead.
    ahead: usize,
    is_mirrored: bool,
}

impl View {
    fn both_hands(ahead: usize) -> [Self; 2] {
        [false, true].map(|is_mirrored| Self { ahead, is_mirrored })
    }

    /// The direction on the board of a cell's link.
    fn direction(self, way: usize) -> usize {
        let quarter_turns = if self.is_mirrored { 3 * way } else { way };
        (self.ahead + quarter_turns) % 4
    }
}

/// Makes the outlines of one shape.
pub(super) struct Outliner {
    neighbors: Neighbors,
    /// By cell and direction.
    is_bridge: Vec<[bool; 4]>,
    /// The outlines of the branches made so far, by the cell and direction that lead into them.
    branches: Vec<[Option<Rc<Outline>>; 4]>,
}

impl Outliner {
    pub(super) fn new(shape: &Shape) -> Self {
        let neighbors = shape.neighbors();
        let mut is_bridge = vec![[false; 4]; neighbors.len()];
        for cell in 0..neighbors.len() as u8 {
            // East and south cover each pair once.
            for direction in 0..2 {
                let Some(next) = neighbors[usize::from(cell)][direction] else { continue };
                let other_steps = |from: u8, way: usize| {
                    let is_this_step = from == cell && way == direction;
                    if is_this_step { None } else { neighbors[usize::from(from)][way] }
                };
                let is_only_path = reach(cell, other_steps) >> next & 1 == 0;
                is_bridge[usize::from(cell)][direction] = is_only_path;
                is_bridge[usize::from(next)][direction + 2] = is_only_path;
            }
        }
        Self { branches: vec![Default::default(); neighbors.len()], neighbors, is_bridge }
    }

    /// One outline for all shapes that differ only by a symmetry, or in how their branches are mirrored.
    pub(super) fn with_token(&mut self, token: u8) -> Outline {
        let is_in_core = |direction: usize| {
            self.neighbors[usize::from(token)][direction].is_some()
                && !self.is_bridge[usize::from(token)][direction]
        };
        let outline = if (0..4).any(is_in_core) {
            let views = (0..4).flat_map(View::both_hands);
            views.map(|view| self.seen_from(token, view, false)).min().expect("there are views")
        } else {
            self.of_lone_token(token)
        };
        debug_assert_eq!(outline.cells.len(), self.neighbors.len());
        outline
    }

    /// With nothing else in the core, directions mean nothing at the token, and its branches can
    /// simply be sorted.
    fn of_lone_token(&mut self, token: u8) -> Outline {
        let mut branches: Vec<Rc<Outline>> =
            (0..4).filter_map(|direction| self.branch(token, direction)).collect();
        branches.sort();
        let mut links = [Link::None; 4];
        for (link, branch) in links.iter_mut().zip(&branches) {
            *link = branch.as_link();
        }
        Outline { links: vec![links], cells: vec![token] }.followed_by(&branches)
    }

    /// The lesser mirror image of the branch beyond a bridge. `None` if there is no cell that way.
    fn branch(&mut self, from: u8, direction: usize) -> Option<Rc<Outline>> {
        let from = usize::from(from);
        let first = self.neighbors[from][direction]?;
        debug_assert!(self.is_bridge[from][direction]);
        if self.branches[from][direction].is_none() {
            let [straight, mirrored] =
                View::both_hands(direction).map(|view| self.seen_from(first, view, true));
            self.branches[from][direction] = Some(Rc::new(straight.min(mirrored)));
        }
        self.branches[from][direction].clone()
    }

    /// The outline that starts at the cell `first`. That of a branch leaves out the way back.
    fn seen_from(&mut self, first: u8, view: View, is_branch: bool) -> Outline {
        let mut core = Outline { links: Vec::new(), cells: vec![first] };
        let mut branches = Vec::new();
        // `core.cells` is the queue of the search: the cells without links are still to be seen.
        while let Some(&cell) = core.cells.get(core.links.len()) {
            let mut links = [Link::None; 4];
            for (way, link) in links.iter_mut().enumerate() {
                let direction = view.direction(way);
                let Some(next) = self.neighbors[usize::from(cell)][direction] else { continue };
                if is_branch && cell == first && way == BACK {
                    continue;
                }
                if !self.is_bridge[usize::from(cell)][direction] {
                    *link = Link::Cell(core.index_of(next));
                } else if let Some(branch) = self.branch(cell, direction) {
                    *link = branch.as_link();
                    branches.push(branch);
                }
            }
            core.links.push(links);
        }
        core.followed_by(&branches)
    }
}

#[test]
fn a_mirrored_branch_leaves_the_outline_the_same() {
    let links = |typed| {
        let (shape, tokens) = Shape::parse(typed).unwrap();
        Outliner::new(&shape).with_token(tokens[0]).links
    };
    assert_eq!(links("o#..|####|...#"), links("o#.#|####"));
    assert_ne!(links("o#..|####|...#"), links("o#...|#####"));
}
