//! Runs postfix code on a stack.

use hashbrown::HashMap;
use hissho_job::Stop;
use hissho_text::{Fault, InputError};

use super::code::{Braces, Instruction, Operation, Operator, Program};
use super::functions::{self, power_of};
use super::literal::{Arrows, Literal};
use super::object::Object;
use super::operators;
use crate::calculator::Calculator;
use crate::dyadic::Dyadic;
use crate::order::Outcome;
use crate::simple::Simple;
use crate::stack::with_stack;
use crate::store::{Options, Value};
use crate::sums::RunningSum;

/// The games that an expression may name, as in `tiles("LoRL")`.
pub trait Rulesets {
    /// Their names.
    fn names(&self) -> Vec<&'static str>;
    /// The value of a position of the game with one of those names.
    fn value(&mut self, name: &str, position: &str) -> Result<Value, Fault>;
    /// Keeps such a position as a term of a sum whose [`outcome`](Self::outcome) will be asked.
    fn push_term(&mut self, name: &str, position: &str, is_negated: bool) -> Result<(), Fault>;
    /// Who wins the sum of `value` and the latest `count` terms, which are then dropped.
    fn outcome(&mut self, count: usize, value: Value) -> Result<Outcome, Fault>;
}

/// What the stack holds.
enum Operand {
    Object(Object),
    /// The terms so far of a sum of games. It becomes a game when anything but a term is done to it.
    Sum(RunningSum),
}

struct Machine<'m, 's> {
    literals: &'m [Literal],
    stack: Vec<Operand>,
    variables: &'m mut HashMap<String, Object>,
    calculator: &'m mut Calculator<'s>,
    rulesets: &'m mut dyn Rulesets,
}

/// What the last statement gives, if there is one. `text` is for errors to point into.
pub(super) fn run(
    program: &Program,
    text: &str,
    variables: &mut HashMap<String, Object>,
    calculator: &mut Calculator<'_>,
    rulesets: &mut dyn Rulesets,
) -> Result<Option<Object>, Fault> {
    let job = calculator.job;
    let stack_memory = job.empty_reservation();
    let literals = &program.literals;
    let mut machine = Machine { literals, stack: Vec::new(), variables, calculator, rulesets };
    for Instruction { operation, span } in &program.code {
        job.check()?;
        if machine.stack.len() == machine.stack.capacity() {
            // It is about to double, and braces copy their options off it.
            stack_memory.resize(3 * size_of_val(&machine.stack[..]) as u64)?;
        }
        match machine.execute(operation) {
            Ok(()) => {}
            Err(Fault::Input(error)) if error.place.is_none() => {
                return Err(error.at(text, span.clone()).into());
            }
            Err(fault) => return Err(fault),
        }
    }
    if machine.stack.is_empty() { Ok(None) } else { Ok(Some(machine.pop()?)) }
}

impl Machine<'_, '_> {
    fn pop_operand(&mut self) -> Operand {
        self.stack.pop().expect("the parser emits operands before their operation")
    }

    fn finished(&mut self, operand: Operand) -> Result<Object, Stop> {
        match operand {
            Operand::Object(object) => Ok(object),
            Operand::Sum(sum) => Ok(Object::Game(self.calculator.total(sum)?)),
        }
    }

    fn pop(&mut self) -> Result<Object, Stop> {
        let operand = self.pop_operand();
        self.finished(operand)
    }

    /// The top `count` objects, the deepest first.
    fn pop_many(&mut self, count: usize) -> Result<Vec<Object>, Stop> {
        let operands = self.stack.split_off(self.stack.len() - count);
        operands.into_iter().map(|operand| self.finished(operand)).collect()
    }

    fn pop_games(&mut self, count: usize) -> Result<Vec<Value>, Fault> {
        let mut games = Vec::with_capacity(count);
        for object in self.pop_many(count)? {
            games.extend(object.games()?);
        }
        Ok(games)
    }

    fn execute(&mut self, operation: &Operation) -> Result<(), Fault> {
        let store = self.calculator.store();
        let result = match operation {
            Operation::Literal(index) => self.literal(&self.literals[*index])?,
            Operation::Load(name) => self.load(name)?,
            Operation::Assign(name) => {
                let object = self.pop()?;
                self.variables.insert(name.clone(), object.clone());
                object
            }
            Operation::Discard => {
                self.pop()?;
                return Ok(());
            }
            Operation::Position(named) => {
                Object::Game(self.rulesets.value(named.ruleset, &named.position)?)
            }
            Operation::Term { named, is_negated } => {
                self.rulesets.push_term(named.ruleset, &named.position, *is_negated)?;
                Object::Game(Value::ZERO)
            }
            Operation::Outcome(terms) => {
                let value = self.pop()?.game()?;
                Object::Outcome(self.rulesets.outcome(*terms, value)?)
            }
            Operation::Nimber => {
                let heap = self.pop()?.count(store, "a nimber")?;
                Object::Game(store.simple(Simple::new(Dyadic::ZERO, 0, heap.into())?)?)
            }
            Operation::Negate => match self.pop()? {
                Object::Fraction(ratio) => Object::Fraction(-ratio),
                Object::Form(value, [left, right]) => Object::Form(
                    self.calculator.negate(value)?,
                    [self.negatives(&right)?, self.negatives(&left)?],
                ),
                other => Object::Game(self.calculator.negate(other.game()?)?),
            },
            Operation::Switch => {
                let left = self.pop()?.games()?;
                let right = self.negatives(&left)?;
                Object::Game(self.calculator.game([left, right].map(Options::from_vec))?)
            }
            Operation::Binary(operator) => {
                let result = self.binary(*operator)?;
                self.stack.push(result);
                return Ok(());
            }
            Operation::Call(function) => {
                let arguments = self.pop_many(function.arity())?;
                (function.apply)(self.calculator, &arguments)?
            }
            Operation::Set(count) => {
                let members = self.pop_games(*count)?;
                functions::set(self.calculator, members)?
            }
            Operation::Braces(braces) => self.braces(braces)?,
        };
        self.stack.push(Operand::Object(result));
        Ok(())
    }

    fn binary(&mut self, operator: Operator) -> Result<Operand, Fault> {
        let second = self.pop()?;
        let first = self.pop_operand();
        if let Operator::Add | Operator::Subtract = operator
            && let Object::Game(term) | Object::Form(term, _) = second
            && let Some(sum) = self.as_running_sum(&first)?
        {
            let term =
                if operator == Operator::Add { term } else { self.calculator.negate(term)? };
            return Ok(Operand::Sum(self.calculator.accumulate(sum, term)?));
        }
        let first = self.finished(first)?;
        Ok(Operand::Object(operators::apply(operator, &first, &second, self.calculator)?))
    }

    /// `None` for an operand that is no game.
    fn as_running_sum(&mut self, operand: &Operand) -> Result<Option<RunningSum>, Stop> {
        match *operand {
            Operand::Sum(sum) => Ok(Some(sum)),
            Operand::Object(Object::Game(game) | Object::Form(game, _)) => {
                self.calculator.accumulate(RunningSum::ZERO, game).map(Some)
            }
            Operand::Object(_) => Ok(None),
        }
    }

    fn braces(&mut self, braces: &Braces) -> Result<Object, Fault> {
        let mut lists = Vec::with_capacity(braces.lists.len());
        for &count in braces.lists.iter().rev() {
            lists.push(self.pop_games(count)?);
        }
        lists.reverse();
        let options = self.sides(&lists, &braces.runs)?;
        let value = self.calculator.game(options.clone().map(Options::from_vec))?;
        Ok(if braces.is_quoted { Object::Form(value, options) } else { Object::Game(value) })
    }

    fn load(&self, name: &str) -> Result<Object, InputError> {
        let known = self.variables.get(name).cloned().or_else(|| Object::constant(name));
        known.ok_or_else(|| match functions::find(name) {
            Some(function) => {
                InputError::new(format!("`{name}` is a function: write `{}`", function.usage))
            }
            None if self.variables.is_empty() => {
                InputError::new(format!("unknown variable `{name}`; set one with `{name} := ...`"))
            }
            None => {
                let mut known: Vec<&str> = self.variables.keys().map(String::as_str).collect();
                known.sort_unstable();
                InputError::unknown("variable", name, known)
            }
        })
    }

    fn negatives(&mut self, values: &[Value]) -> Result<Vec<Value>, Fault> {
        values.iter().map(|&value| Ok(self.calculator.negate(value)?)).collect()
    }

    fn literal(&mut self, literal: &Literal) -> Result<Object, Fault> {
        let store = self.calculator.store();
        let number = Object::from_ratio(literal.number, store)?;
        let (ups, power) = match literal.arrows {
            None if literal.star == 0 => return Ok(number),
            None => (0, Value::ZERO),
            Some(Arrows::Count(ups)) => (ups, Value::ZERO),
            Some(Arrows::Power { power, summed, down }) => {
                let up = store.simple(Simple::UP)?;
                let value = if summed {
                    self.calculator.power_sum(up, power)?
                } else {
                    power_of(self.calculator, up, power)?
                };
                (0, if down { self.calculator.negate(value)? } else { value })
            }
        };
        let simple = self
            .calculator
            .add(number.game()?, store.simple(Simple::new(Dyadic::ZERO, ups, literal.star)?)?)?;
        Ok(Object::Game(self.calculator.add(simple, power)?))
    }

    /// Splits at the longest run of slashes; a side that still has slashes is a single game.
    fn sides(&mut self, lists: &[Vec<Value>], runs: &[usize]) -> Result<[Vec<Value>; 2], Fault> {
        let longest = (0..runs.len())
            .max_by_key(|&index| runs[index])
            .expect("braces without a slash are a set");
        let mut side = |lists: &[Vec<Value>], runs: &[usize]| -> Result<Vec<Value>, Fault> {
            if runs.is_empty() {
                return Ok(lists[0].clone());
            }
            let options = with_stack(|| self.sides(lists, runs))?;
            Ok(vec![self.calculator.game(options.map(Options::from_vec))?])
        };
        Ok([
            side(&lists[..=longest], &runs[..longest])?,
            side(&lists[longest + 1..], &runs[longest + 1..])?,
        ])
    }
}
