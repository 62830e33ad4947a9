//! All that play can tell of a shape with a token, so that one search serves many shapes.
//!
//! A *bridge* is a pair of neighbours with no other path between them. A token that crosses one
//! never returns, so the *branch* beyond it may be bent or mirrored at will.

use std::rc::Rc;

use super::shape::{Shape, reach};
use crate::letters::Neighbors;

/// What lies one step from a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Link {
    None,
    /// A cell of the same core.
    Cell(u8),
    /// A branch of so many cells.
    Branch(u8),
}

/// A cell's links: ahead, to one side, back, and to the other.
pub(super) type Links = [Link; 4];

/// A hash on which all machines of a cluster agree.
pub(super) fn fingerprint(links: &[Links]) -> u64 {
    let code = |link: &Link| match *link {
        Link::None => 0,
        Link::Cell(cell) => 0x100 + u64::from(cell),
        Link::Branch(cells) => 0x200 + u64::from(cells),
    };
    let mix =
        |hash: u64, code: u64| (hash.rotate_left(23) ^ code).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    links.iter().flatten().map(code).fold(0, mix) >> 32
}

/// First comes the *core*: the first cell, and all that it reaches without a bridge. The outlines of
/// its branches follow in the order of their links. A branch is entered heading ahead.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Outline {
    pub(super) links: Vec<Links>,
    /// For each of those, its cell in the shape.
    pub(super) cells: Vec<u8>,
}

/// Makes the outlines of one shape.
pub(super) struct Outliner {
    neighbors: Neighbors,
    is_bridge: Vec<[bool; 4]>,
    branches: Vec<[Option<Rc<Outline>>; 4]>,
}

impl Outliner {
    pub(super) fn new(shape: &Shape) -> Self {
        let neighbors = shape.neighbors();
        let mut is_bridge = vec![[false; 4]; neighbors.len()];
        for (cell, direction) in (0..neighbors.len() as u8).flat_map(|cell| [(cell, 0), (cell, 1)])
        {
            if let Some(next) = neighbors[usize::from(cell)][direction] {
                let other_ways = |from: u8, way: usize| {
                    neighbors[usize::from(from)][way].filter(|_| (from, way) != (cell, direction))
                };
                let is_only_way = reach(cell, other_ways) >> next & 1 == 0;
                is_bridge[usize::from(cell)][direction] = is_only_way;
                is_bridge[usize::from(next)][direction + 2] = is_only_way;
            }
        }
        Self { branches: vec![Default::default(); neighbors.len()], neighbors, is_bridge }
    }

    /// The same for any shapes that differ only by a symmetry, or in how their branches are mirrored.
    pub(super) fn with_token(&mut self, token: u8) -> Outline {
        let frames = (0..4).flat_map(|ahead| [(ahead, 1), (ahead, 3)]);
        // Without a core, directions mean nothing at the token, and every frame gives the same.
        let is_alone = (0..4).all(|direction| {
            self.neighbors[usize::from(token)][direction].is_none()
                || self.is_bridge[usize::from(token)][direction]
        });
        if is_alone {
            let mut branches: Vec<Rc<Outline>> =
                (0..4).filter_map(|direction| self.branch(token, direction)).collect();
            branches.sort();
            let link =
                |place: usize| branches.get(place).map_or(Link::None, |branch| branch.link());
            return Outline { links: vec![[0, 1, 2, 3].map(link)], cells: vec![token] }
                .with(&branches);
        }
        frames
            .map(|(ahead, turn)| self.seen_from(token, ahead, turn, false))
            .min()
            .expect("there are frames")
    }

    fn branch(&mut self, from: u8, direction: usize) -> Option<Rc<Outline>> {
        let (from, first) = (usize::from(from), self.neighbors[usize::from(from)][direction]?);
        if self.branches[from][direction].is_none() {
            let [one, other] = [1, 3].map(|turn| self.seen_from(first, direction, turn, true));
            self.branches[from][direction] = Some(Rc::new(one.min(other)));
        }
        self.branches[from][direction].clone()
    }

    /// `turn` is the quarter turns from one link to the next.
    fn seen_from(&mut self, first: u8, ahead: usize, turn: usize, is_branch: bool) -> Outline {
        let (mut core, mut branches) =
            (Outline { links: Vec::new(), cells: vec![first] }, Vec::new());
        while let Some(&cell) = core.cells.get(core.links.len()) {
            let links = [0, 1, 2, 3].map(|way| {
                let direction = (ahead + way * turn) % 4;
                let leads_back = is_branch && cell == first && way == 2;
                let Some(next) =
                    self.neighbors[usize::from(cell)][direction].filter(|_| !leads_back)
                else {
                    return Link::None;
                };
                if self.is_bridge[usize::from(cell)][direction] {
                    branches.extend(self.branch(cell, direction));
                    return branches[branches.len() - 1].link();
                }
                let place =
                    core.cells.iter().position(|&known| known == next).unwrap_or_else(|| {
                        core.cells.push(next);
                        core.cells.len() - 1
                    });
                Link::Cell(place as u8)
            });
            core.links.push(links);
        }
        core.with(&branches)
    }
}

impl Outline {
    fn link(&self) -> Link {
        Link::Branch(self.links.len() as u8)
    }

    fn with(mut self, branches: &[Rc<Self>]) -> Self {
        for branch in branches {
            self.links.extend(&branch.links);
            self.cells.extend(&branch.cells);
        }
        self
    }
}
