//! The postfix code that the parser writes and the machine runs.

use std::ops::Range;

use super::functions::Function;
use super::literal::Literal;

pub(super) struct Instruction {
    pub(super) operation: Operation,
    /// The text to point at if it fails.
    pub(super) span: Range<usize>,
}

pub(super) enum Operation {
    Literal(Literal),
    Load(String),
    /// Names the top of the stack, and leaves it there.
    Assign(String),
    /// Ends a statement that another follows.
    Discard,
    Position {
        ruleset: &'static str,
        position: String,
    },
    /// Replaces a count by that nimber.
    Nimber,
    Negate,
    Switch,
    Binary(Operator),
    Call(&'static Function),
    Set(usize),
    /// The number of items in each comma list, and the length of each run of slashes between them.
    Braces {
        lists: Vec<usize>,
        runs: Vec<usize>,
        reduce: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    OrdinalSum,
    /// Whether it holds when the first is less, equal, greater, or confused with the second.
    Compare([bool; 4]),
}
