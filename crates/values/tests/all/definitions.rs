//! Order, sums and canonical forms by their definitions alone, on bare trees and graphs.

use hashbrown::HashMap;
use hissho_values::{Calculator, Player, Store, Value};

/// A game as a bare tree: each player's options.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tree(pub(crate) [Vec<Tree>; 2]);

impl Tree {
    pub(crate) fn of(value: Value, store: &Store) -> Self {
        let options = store.canonical_options(value).unwrap();
        Self(options.map(|side| side.into_iter().map(|option| Self::of(option, store)).collect()))
    }

    pub(crate) fn value(&self, calculator: &mut Calculator) -> Value {
        let values =
            |side: &Vec<Self>| side.iter().map(|option| option.value(calculator)).collect();
        let options = self.0.each_ref().map(values);
        calculator.game(options).unwrap()
    }

    pub(crate) fn at_most(&self, other: &Self) -> bool {
        !self.0[Player::Left].iter().any(|left| other.at_most(left))
            && !other.0[Player::Right].iter().any(|right| right.at_most(self))
    }

    pub(crate) fn plus(&self, other: &Self) -> Self {
        Self(Player::BOTH.map(|player| {
            let in_this = self.0[player].iter().map(|option| option.plus(other));
            in_this.chain(other.0[player].iter().map(|option| self.plus(option))).collect()
        }))
    }

    pub(crate) fn height(&self) -> i128 {
        self.0.iter().flatten().map(|option| option.height() + 1).max().unwrap_or(0)
    }
}

/// Games that share their subpositions. A game is the number of its node.
#[derive(Default)]
pub(crate) struct Graph {
    options: Vec<[Vec<usize>; 2]>,
    nodes: HashMap<Value, usize>,
    comparisons: HashMap<(usize, usize), bool>,
}

impl Graph {
    pub(crate) fn push(&mut self, options: [Vec<usize>; 2]) -> usize {
        self.options.push(options);
        self.options.len() - 1
    }

    pub(crate) fn add_tree(&mut self, tree: &Tree) -> usize {
        let nodes = |side: &Vec<Tree>| side.iter().map(|option| self.add_tree(option)).collect();
        let options = tree.0.each_ref().map(nodes);
        self.push(options)
    }

    /// Adds the form that the store has for `value`.
    pub(crate) fn add(&mut self, value: Value, store: &Store) -> usize {
        if let Some(&node) = self.nodes.get(&value) {
            return node;
        }
        let options = store.canonical_options(value).unwrap();
        let options =
            options.map(|side| side.iter().map(|&option| self.add(option, store)).collect());
        let node = self.push(options);
        self.nodes.insert(value, node);
        node
    }

    pub(crate) fn at_most(&mut self, low: usize, high: usize) -> bool {
        if let Some(&known) = self.comparisons.get(&(low, high)) {
            return known;
        }
        let lefts = self.options[low][Player::Left].clone();
        let rights = self.options[high][Player::Right].clone();
        let holds = !lefts.into_iter().any(|left| self.at_most(high, left))
            && !rights.into_iter().any(|right| self.at_most(right, low));
        self.comparisons.insert((low, high), holds);
        holds
    }

    fn prefers(&mut self, player: Player, one: usize, other: usize) -> bool {
        match player {
            Player::Left => self.at_most(other, one),
            Player::Right => self.at_most(one, other),
        }
    }

    /// Panics unless the store's form of `value` equals the game `form` and cannot be simplified.
    pub(crate) fn assert_canonical(&mut self, form: usize, value: Value, store: &Store) {
        let canonical = self.add(value, store);
        assert!(self.at_most(form, canonical) && self.at_most(canonical, form));
        for node in Vec::from_iter(self.nodes.values().copied()) {
            for player in Player::BOTH {
                self.assert_simplified(node, player);
            }
        }
    }

    fn assert_simplified(&mut self, node: usize, player: Player) {
        let side = self.options[node][player].clone();
        for &option in &side {
            let as_good = side.iter().filter(|&&other| self.prefers(player, other, option));
            assert_eq!(as_good.count(), 1, "an option is dominated");
            for reply in self.options[option][!player].clone() {
                assert!(!self.prefers(!player, reply, node), "an option is reversible");
            }
        }
    }
}
