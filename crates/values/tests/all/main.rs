//! The tests of the calculator and its language, in one program so that they are linked once.

mod definitions;
mod expressions;
mod laws;

use hissho_text::Fault;
use hissho_values::{Outcome, Rulesets, Value};

/// What an interpreter is given that knows no ruleset, and so asks for none.
struct NoRulesets;

impl Rulesets for NoRulesets {
    fn names(&self) -> Vec<&'static str> {
        Vec::new()
    }

    fn value(&mut self, name: &str, _: &str) -> Result<Value, Fault> {
        unreachable!("{name} is not among the names")
    }

    fn push_term(&mut self, name: &str, _: &str, _: bool) -> Result<(), Fault> {
        unreachable!("{name} is not among the names")
    }

    fn outcome(&mut self, _: usize, _: Value) -> Result<Outcome, Fault> {
        unreachable!("no term was pushed")
    }
}
