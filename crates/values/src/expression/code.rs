//! The postfix code that the parser writes and the machine runs.

use std::cmp::Ordering;
use std::ops::Range;

use super::functions::Function;
use super::literal::Literal;

/// A compiled expression.
#[derive(Default)]
pub(super) struct Program {
    pub(super) code: Vec<Instruction>,
    /// Each distinct literal once. They are large, and a long expression repeats them.
    pub(super) literals: Vec<Literal>,
    /// How text was read that could be read as another value.
    pub(super) notes: Vec<String>,
}

pub(super) struct Instruction {
    pub(super) operation: Operation,
    /// The text to point at if it fails.
    pub(super) span: Range<usize>,
}

pub(super) enum Operation {
    /// An index into [`Program::literals`].
    Literal(usize),
    Load(String),
    /// Names the top of the stack, and leaves it there.
    Assign(String),
    /// Ends a statement that another follows.
    Discard,
    Position(Box<NamedPosition>),
    /// A position that is only added into the argument of `outcome`, and so needs no value. It
    /// leaves 0 in its place.
    Term {
        named: Box<NamedPosition>,
        is_negated: bool,
    },
    /// `outcome` of the top of the stack plus so many of the latest such terms.
    Outcome(usize),
    /// Replaces a count by that nimber.
    Nimber,
    Negate,
    Switch,
    Binary(Operator),
    Call(&'static Function),
    Set(usize),
    Braces(Box<Braces>),
}

/// As in `tiles("LoRL")`.
pub(super) struct NamedPosition {
    pub(super) ruleset: &'static str,
    pub(super) position: String,
}

/// A game that is given by its options. `{3||2,*|1}` has the lists `[1, 2, 1]` and the runs `[2, 1]`.
pub(super) struct Braces {
    /// The number of items in each comma list.
    pub(super) lists: Vec<usize>,
    /// The length of each run of slashes between the lists.
    pub(super) runs: Vec<usize>,
    /// A quoted form keeps its options as they are written.
    pub(super) is_quoted: bool,
}

impl Operation {
    /// Roughly the memory that it holds beyond its own size.
    pub(super) fn heap_bytes(&self) -> usize {
        const BYTES_IN_ALLOCATION: usize = 48;
        match self {
            Self::Load(name) | Self::Assign(name) => BYTES_IN_ALLOCATION + name.len(),
            Self::Position(named) => 2 * BYTES_IN_ALLOCATION + named.position.len(),
            Self::Braces(braces) => 3 * BYTES_IN_ALLOCATION + 4 * size_of_val(&braces.runs[..]),
            _ => 0,
        }
    }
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
    Compare(Relation),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Relation {
    Equal,
    NotEqual,
    AtMost,
    AtLeast,
    Confused,
    LessOrConfused,
    GreaterOrConfused,
    Less,
    Greater,
}

impl Relation {
    /// Whether it holds of two things in this order. `None` is for two that are confused.
    pub(super) fn holds(self, order: Option<Ordering>) -> bool {
        use Ordering::{Equal, Greater, Less};
        match self {
            Self::Equal => order == Some(Equal),
            Self::NotEqual => order != Some(Equal),
            Self::AtMost => matches!(order, Some(Less | Equal)),
            Self::AtLeast => matches!(order, Some(Greater | Equal)),
            Self::Confused => order.is_none(),
            Self::LessOrConfused => matches!(order, Some(Less) | None),
            Self::GreaterOrConfused => matches!(order, Some(Greater) | None),
            Self::Less => order == Some(Less),
            Self::Greater => order == Some(Greater),
        }
    }
}
