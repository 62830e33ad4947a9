//! Showing that the attacker cannot win, which no budget can.
//!
//! A *fortress* is a set of positions, none of them won, that the defender can keep play in: it has
//! every move of the attacker's, and one move of the defender's. It is built outwards from the root.
//! Whenever a position turns out to be won, so are the attacker's positions that lead to it, and the
//! defender's must choose another move. If nothing is left to expand, the positions that are not won
//! are a fortress. No path comes into this, so repetition cannot mislead it.
//!
//! For example, let the attacker's only move from the root lead to `d`, where the defender may go to
//! `a` or to `b`:
//!
//! 1. The defender chooses `a`, and each of the attacker's moves from there is added.
//! 2. One of them leaves the defender no move. That position is won, and so is `a`.
//! 3. The defender chooses again at `d`, and takes `b`.
//! 4. The attacker's only move from `b` leads back to `d`.
//! 5. Nothing is left to expand, so the root, `d` and `b` are a fortress.

use std::collections::VecDeque;

use hashbrown::HashTable;
use hissho_job::{Reservation, Stop};

use super::key::{self, Key};
use super::ordering::Ordering;
use super::safe_moves::{Candidate, SafeMoves};
use super::{Goal, Search};
use crate::board::Side;
use crate::position::Position;

/// What an attempt to build a fortress showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Siege {
    /// The attacker cannot win.
    Withstood,
    /// There is no fortress, so the attacker wins.
    Fallen,
    /// The effort ran out.
    Unfinished,
}

/// Which moves the defender may make.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Defence {
    Any,
    /// It gives check only when it is in check, and so cannot lose by perpetual check. If such a
    /// fortress falls, that shows nothing.
    NoUnprovokedCheck,
}

const POLL_EVERY: u64 = 1024;

type NodeId = u32;
const ROOT: NodeId = 0;

struct Node {
    is_attack: bool,
    is_won: bool,
    /// The latest of the moves that lead here.
    last_edge: Option<u32>,
}

/// A move to some node, in that node's list.
struct Edge {
    from: NodeId,
    earlier: Option<u32>,
}

struct Builder<'a> {
    search: &'a Search<'a>,
    attacker: Side,
    defence: Defence,
    ordering: Ordering<'a>,
    nodes: Vec<Node>,
    /// The words of each node's key.
    keys: Vec<u64>,
    by_key: HashTable<NodeId>,
    edges: Vec<Edge>,
    to_expand: VecDeque<NodeId>,
    /// The positions looked at.
    effort: u64,
    most_effort: u64,
    /// The effort when the limits were last looked at.
    polled: u64,
    memory: Reservation,
}

impl Search<'_> {
    /// Tries to build a fortress by looking at about `effort` positions.
    pub(super) fn besiege(
        &self,
        attacker: Side,
        defence: Defence,
        effort: u64,
    ) -> Result<Siege, Stop> {
        let mut builder = Builder {
            search: self,
            attacker,
            defence,
            ordering: Ordering::new(self.rules),
            nodes: Vec::new(),
            keys: Vec::new(),
            by_key: HashTable::new(),
            edges: Vec::new(),
            to_expand: VecDeque::new(),
            effort: 0,
            most_effort: effort.clamp(POLL_EVERY, u64::from(NodeId::MAX / 2)),
            polled: 0,
            memory: self.job.empty_reservation(),
        };
        builder.build()
    }
}

impl Builder<'_> {
    fn build(&mut self) -> Result<Siege, Stop> {
        let root = self.search.root;
        self.node_of(&root);
        while let Some(node) = self.to_expand.pop_front() {
            if self.effort > self.most_effort {
                return Ok(Siege::Unfinished);
            }
            if !self.expand(node)? {
                self.mark_won(node);
            }
            if self.nodes[ROOT as usize].is_won {
                return Ok(Siege::Fallen);
            }
        }
        Ok(Siege::Withstood)
    }

    /// Links a node to the positions that its safety depends on. Gives false if it is won.
    fn expand(&mut self, node: NodeId) -> Result<bool, Stop> {
        let position = self.search.packing.position(self.key_words(node));
        if position.turn == self.attacker {
            for next in self.attacks(&position)? {
                if next.ending(self.search.rules).is_some() || self.is_won(&next) {
                    return Ok(false);
                }
                self.link(node, &next);
            }
            return Ok(true);
        }
        if SafeMoves::of(&position, self.search.rules).winning_try().is_some() {
            return Ok(true);
        }
        let mut defences = self.defences(&position)?;
        defences.retain(|next| !self.is_won(next));
        let rules = self.search.rules;
        if self.defence == Defence::NoUnprovokedCheck && !position.in_check(rules, position.turn) {
            defences.retain(|next| !next.in_check(rules, next.turn));
        }
        let Some(next) = self.most_confining(&defences)? else { return Ok(false) };
        self.link(node, &next);
        Ok(true)
    }

    /// The position after each move that the attacker may make.
    fn attacks(&mut self, position: &Position) -> Result<Vec<Position>, Stop> {
        let mut list = Vec::new();
        SafeMoves::of(position, self.search.rules)
            .list(self.search.goal == Goal::WinByChecks, &mut list);
        self.play(position, &list)
    }

    /// The position after each safe move of the defender's, the most promising first.
    fn defences(&mut self, position: &Position) -> Result<Vec<Position>, Stop> {
        let moves = SafeMoves::of(position, self.search.rules);
        let mut list = Vec::new();
        moves.list(false, &mut list);
        let hint = self.search.table.get(&self.key(position)).best;
        self.ordering.sort(position, moves.attacked, hint, 0, &mut list);
        self.play(position, &list)
    }

    fn play(&mut self, position: &Position, list: &[Candidate]) -> Result<Vec<Position>, Stop> {
        self.effort += 1 + list.len() as u64;
        if self.effort >= self.polled + POLL_EVERY {
            self.search.job.advance(self.effort - self.polled)?;
            self.polled = self.effort;
            self.memory.resize(self.bytes())?;
        }
        Ok(list.iter().map(|one| position.after(self.search.rules, one.played)).collect())
    }

    /// Guesses which defence keeps the fortress smallest. Any choice is sound.
    fn most_confining(&mut self, defences: &[Position]) -> Result<Option<Position>, Stop> {
        const MOST_CHECKS_AHEAD: u32 = 7;
        if self.search.goal == Goal::WinByChecks && defences.len() > 1 {
            for checks in 0..MOST_CHECKS_AHEAD.min(self.most_effort.ilog2() / 3) {
                for next in defences {
                    if self.runs_out(next, checks)? {
                        return Ok(Some(*next));
                    }
                }
            }
        }
        let mut best = None;
        let mut least = usize::MAX;
        for (place, next) in defences.iter().enumerate() {
            let held: usize =
                next.hands[self.attacker].iter().map(|&count| usize::from(count)).sum();
            let material = next.owned(self.attacker).count_ones() as usize + 2 * held;
            let is_new = self.find(&self.key(next)).is_none();
            let size =
                place + 4 * self.attacks(next)?.len() + 20 * (material + usize::from(is_new));
            if size < least {
                least = size;
                best = Some(*next);
            }
        }
        Ok(best)
    }

    /// Whether the defender can make the attacker run out of checks, or come back into the fortress,
    /// after at most so many more `checks`. This only guides the choice of a defence.
    fn runs_out(&mut self, position: &Position, checks: u32) -> Result<bool, Stop> {
        if let Some(node) = self.find(&self.key(position)) {
            return Ok(!self.nodes[node as usize].is_won);
        }
        let attacks = self.attacks(position)?;
        if checks == 0 || self.effort > self.most_effort {
            return Ok(attacks.is_empty());
        }
        'attacks: for attack in attacks {
            for defence in self.defences(&attack)? {
                if self.runs_out(&defence, checks - 1)? {
                    continue 'attacks;
                }
            }
            return Ok(false);
        }
        Ok(true)
    }

    fn mark_won(&mut self, node: NodeId) {
        let mut fallen = vec![node];
        while let Some(node) = fallen.pop() {
            let node = &mut self.nodes[node as usize];
            node.is_won = true;
            let mut edge = node.last_edge.take();
            while let Some(index) = edge {
                let Edge { from, earlier } = self.edges[index as usize];
                if self.nodes[from as usize].is_attack {
                    fallen.push(from);
                } else {
                    self.to_expand.push_front(from);
                }
                edge = earlier;
            }
        }
    }

    fn link(&mut self, from: NodeId, next: &Position) {
        let to = self.node_of(next);
        let earlier = self.nodes[to as usize].last_edge.replace(self.edges.len() as u32);
        self.edges.push(Edge { from, earlier });
    }

    fn is_won(&self, position: &Position) -> bool {
        let key = &self.key(position);
        match self.find(key) {
            Some(node) => self.nodes[node as usize].is_won,
            None => self.search.table.get(key).won_in.is_some(),
        }
    }

    fn find(&self, key: &Key) -> Option<NodeId> {
        self.by_key.find(key.hash, |&node| self.key_words(node) == key.words()).copied()
    }

    /// The node of a position. A new one is to be expanded.
    fn node_of(&mut self, position: &Position) -> NodeId {
        let key = &self.key(position);
        if let Some(node) = self.find(key) {
            return node;
        }
        let node = self.nodes.len() as NodeId;
        self.nodes.push(Node {
            is_attack: position.turn == self.attacker,
            is_won: false,
            last_edge: None,
        });
        self.keys.extend(key.words());
        let length = key.words().len();
        let hash_of = |&node: &NodeId| key::hash(&self.keys[node as usize * length..][..length]);
        self.by_key.insert_unique(key.hash, node, hash_of);
        self.to_expand.push_back(node);
        node
    }

    fn key(&self, position: &Position) -> Key {
        self.search.packing.key(position, self.attacker)
    }

    fn key_words(&self, node: NodeId) -> &[u64] {
        let length = self.search.packing.words;
        &self.keys[node as usize * length..][..length]
    }

    /// Twice what is allocated, as any of the lists may double before this is asked again.
    fn bytes(&self) -> u64 {
        let allocated = self.nodes.capacity() * size_of::<Node>()
            + self.keys.capacity() * size_of::<u64>()
            + self.by_key.allocation_size()
            + self.edges.capacity() * size_of::<Edge>()
            + self.to_expand.capacity() * size_of::<NodeId>();
        2 * allocated as u64
    }
}
