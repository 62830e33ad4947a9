//! Game trees by plain recursion, with no lemma. Two trees have one number if they are the same.

use hashbrown::HashMap;

use crate::cgt::context::Context;
use crate::cgt::grid::Grid;
use crate::cgt::normal_form::{Base, NormalForm, Sign};
use crate::cgt::player::{Play, Player};
use crate::cgt::rulesets::{Flow, Ruleset};
use crate::cgt::term::{Term, Turn};

pub(super) type Tree = usize;

/// The game with no moves.
pub(super) const ZERO: Tree = 0;

/// Each player's options, sorted and without repeats.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Node {
    left: Vec<Tree>,
    right: Vec<Tree>,
}

/// Who wins moving first.
#[derive(Clone, Copy)]
struct Starts {
    left: bool,
    right: bool,
}

pub(super) struct Trees {
    ruleset: &'static dyn Ruleset,
    play: Play,
    nodes: Vec<Node>,
    starts: Vec<Starts>,
    numbers: HashMap<Node, Tree>,
    positions: HashMap<Grid, Tree>,
    negatives: HashMap<Tree, Tree>,
    sums: HashMap<(Tree, Tree), Tree>,
}

pub(super) fn options(ruleset: &dyn Ruleset, grid: &Grid, player: Player) -> Vec<Grid> {
    let mut options = Vec::new();
    let _ = ruleset.moves(grid, player, &mut |option| {
        options.push(option);
        Flow::Continue(())
    });
    options
}

impl Trees {
    pub(super) fn new(ruleset: &'static dyn Ruleset, play: Play) -> Self {
        let mut trees = Self {
            ruleset,
            play,
            nodes: Vec::new(),
            starts: Vec::new(),
            numbers: HashMap::new(),
            positions: HashMap::new(),
            negatives: HashMap::new(),
            sums: HashMap::new(),
        };
        trees.with_options(|_, _| Vec::new());
        trees
    }

    fn with_options(&mut self, mut options: impl FnMut(&mut Self, Player) -> Vec<Tree>) -> Tree {
        let [left, right] = Player::BOTH.map(|player| {
            let mut options = options(self, player);
            options.sort_unstable();
            options.dedup();
            options
        });
        let node = Node { left, right };
        if let Some(&tree) = self.numbers.get(&node) {
            return tree;
        }
        let wins = |options: &[Tree], opponent| {
            (options.is_empty() && self.play == Play::Misere)
                || options.iter().any(|&option| !self.wins_first(option, opponent))
        };
        let left = wins(&node.left, Player::Right);
        let right = wins(&node.right, Player::Left);
        self.starts.push(Starts { left, right });
        self.numbers.insert(node.clone(), self.nodes.len());
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    fn children(&self, tree: Tree, player: Player) -> Vec<Tree> {
        player.pick(&self.nodes[tree].left, &self.nodes[tree].right).clone()
    }

    pub(super) fn wins_first(&self, tree: Tree, player: Player) -> bool {
        player.pick(self.starts[tree].left, self.starts[tree].right)
    }

    pub(super) fn left_wins(&self, tree: Tree, turn: Turn) -> bool {
        match turn {
            Turn::First => self.wins_first(tree, Player::Left),
            Turn::Second => !self.wins_first(tree, Player::Right),
        }
    }

    pub(super) fn position(&mut self, grid: &Grid) -> Tree {
        if let Some(&tree) = self.positions.get(grid) {
            return tree;
        }
        let tree = self.with_options(|trees, player| {
            let options = options(trees.ruleset, grid, player);
            options.iter().map(|option| trees.position(option)).collect()
        });
        self.positions.insert(grid.clone(), tree);
        tree
    }

    pub(super) fn negative(&mut self, tree: Tree) -> Tree {
        if let Some(&negative) = self.negatives.get(&tree) {
            return negative;
        }
        let negative = self.with_options(|trees, player| {
            let children = trees.children(tree, player.opponent());
            children.into_iter().map(|child| trees.negative(child)).collect()
        });
        self.negatives.insert(tree, negative);
        negative
    }

    pub(super) fn add(&mut self, one: Tree, other: Tree) -> Tree {
        if let Some(&sum) = self.sums.get(&(one, other)) {
            return sum;
        }
        let sum = self.with_options(|trees, player| {
            let mut options = Vec::new();
            for child in trees.children(one, player) {
                options.push(trees.add(child, other));
            }
            for child in trees.children(other, player) {
                options.push(trees.add(one, child));
            }
            options
        });
        self.sums.insert((one, other), sum);
        sum
    }

    /// The sum of the parts of a position's normal form.
    pub(super) fn sum_of(&mut self, form: &NormalForm) -> Tree {
        let mut sum = ZERO;
        for summand in &form.summands {
            let Base::Part(part) = &summand.base else { panic!("a position has a game") };
            let plus = self.position(part);
            let minus = self.negative(plus);
            assert!(summand.sign != Sign::Either || plus == minus, "{part}");
            sum = self.add(sum, if summand.sign == Sign::Minus { minus } else { plus });
        }
        sum
    }

    pub(super) fn term(&mut self, term: &Term, context: &Context<'_>) -> Tree {
        match *term {
            Term::Integer(integer) => self.with_options(|trees, player| {
                let step = player.pick(1, -1);
                if integer.signum() != step {
                    return Vec::new();
                }
                vec![trees.term(&Term::Integer(integer - step), context)]
            }),
            Term::Game(index) => self.with_options(|trees, player| {
                let options = context.games.options(index, player);
                options.iter().map(|option| trees.term(option, context)).collect()
            }),
            Term::Position { ref grid, role } => {
                let tree = self.position(grid);
                if role == Player::Left { tree } else { self.negative(tree) }
            }
        }
    }
}
