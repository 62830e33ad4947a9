//! Finds the positions that `outcome` can search instead of evaluating: those that reach its
//! argument by sums and negations alone. In `outcome(A - (B + 2*C))` they are `A`, and `B` negated.

use super::code::{Instruction, Operation, Operator};

/// How a result is used, if it goes straight into the sum of an `outcome`.
#[derive(Clone, Copy)]
struct Summand {
    /// The index of that call.
    call: usize,
    is_negated: bool,
}

/// Turns such positions into terms, and has their calls count them.
pub(super) fn set_aside(code: &mut [Instruction]) {
    // Read backwards, postfix code gives each operation before its operands, and the last of those
    // first. This has the use of each operand that is still to come.
    let mut uses: Vec<Option<Summand>> = Vec::new();
    for index in (0..code.len()).rev() {
        if matches!(code[index].operation, Operation::Discard) {
            continue;
        }
        let summand = uses.pop().flatten();
        let negated = summand.map(|used| Summand { is_negated: !used.is_negated, ..used });
        match &code[index].operation {
            Operation::Call(function) if function.usage == "outcome(G)" => {
                uses.push(Some(Summand { call: index, is_negated: false }));
            }
            Operation::Binary(Operator::Add) => uses.extend([summand, summand]),
            Operation::Binary(Operator::Subtract) => uses.extend([summand, negated]),
            Operation::Negate => uses.push(negated),
            Operation::Position(_) => {
                if let Some(summand) = summand {
                    make_term(code, index, summand);
                }
            }
            other => uses.resize(uses.len() + operand_count(other), None),
        }
    }
}

fn make_term(code: &mut [Instruction], index: usize, Summand { call, is_negated }: Summand) {
    let operation = &mut code[index].operation;
    if let Operation::Position(named) = std::mem::replace(operation, Operation::Discard) {
        *operation = Operation::Term { named, is_negated };
    }
    code[call].operation = match code[call].operation {
        Operation::Outcome(terms) => Operation::Outcome(terms + 1),
        _ => Operation::Outcome(1),
    };
}

fn operand_count(operation: &Operation) -> usize {
    match operation {
        Operation::Literal(_)
        | Operation::Load(_)
        | Operation::Position(_)
        | Operation::Term { .. } => 0,
        Operation::Assign(_)
        | Operation::Discard
        | Operation::Outcome(_)
        | Operation::Nimber
        | Operation::Negate
        | Operation::Switch => 1,
        Operation::Binary(_) => 2,
        Operation::Call(function) => function.arity(),
        Operation::Set(members) => *members,
        Operation::Braces(braces) => braces.lists.iter().sum(),
    }
}
