use hashbrown::HashMap;
use hissho_text::{Fault, InputError};

use super::code::{Instruction, Operation};
use super::functions::{self, power_of};
use super::literal::{Arrows, Literal};
use super::object::Object;
use super::{Rulesets, operators};
use crate::simple::Simple;
use crate::{Calculator, Dyadic, Options, Value, with_stack};

struct Machine<'m, 's> {
    stack: Vec<Object>,
    variables: &'m mut HashMap<String, Object>,
    calculator: &'m mut Calculator<'s>,
    rulesets: &'m mut dyn Rulesets,
}

pub(super) fn run(
    code: &[Instruction],
    text: &str,
    variables: &mut HashMap<String, Object>,
    calculator: &mut Calculator<'_>,
    rulesets: &mut dyn Rulesets,
) -> Result<Option<Object>, Fault> {
    let mut machine = Machine { stack: Vec::new(), variables, calculator, rulesets };
    for Instruction { operation, span } in code {
        machine.calculator.job.check()?;
        match machine.execute(operation) {
            Ok(result) => machine.stack.extend(result),
            Err(Fault::Input(error)) if error.place.is_none() => {
                return Err(error.at(text, span.clone()).into());
            }
            Err(fault) => return Err(fault),
        }
    }
    Ok(machine.stack.pop())
}

impl Machine<'_, '_> {
    fn pop(&mut self) -> Object {
        self.stack.pop().expect("the parser emits operands before their operation")
    }

    fn pop_many(&mut self, count: usize) -> Vec<Object> {
        self.stack.split_off(self.stack.len() - count)
    }

    fn pop_games(&mut self, count: usize) -> Result<Vec<Value>, Fault> {
        Ok(self.pop_many(count).iter().map(Object::games).collect::<Result<Vec<_>, _>>()?.concat())
    }

    fn execute(&mut self, operation: &Operation) -> Result<Option<Object>, Fault> {
        let store = self.calculator.store();
        Ok(Some(match operation {
            Operation::Literal(literal) => self.literal(literal)?,
            Operation::Load(name) => self.load(name)?,
            Operation::Assign(name) => {
                let object = self.pop();
                self.variables.insert(name.clone(), object.clone());
                object
            }
            Operation::Discard => {
                self.pop();
                return Ok(None);
            }
            Operation::Position { ruleset, position } => {
                Object::Game(self.rulesets.value(ruleset, position)?)
            }
            Operation::Nimber => Object::Game(store.simple(Simple::new(
                Dyadic::ZERO,
                0,
                self.pop().count(store, "a nimber")?.into(),
            )?)?),
            Operation::Negate => match self.pop() {
                Object::Fraction(ratio) => Object::Fraction(-ratio),
                Object::Form(value, [left, right]) => Object::Form(
                    self.calculator.negate(value)?,
                    [self.negatives(&right)?, self.negatives(&left)?],
                ),
                other => Object::Game(self.calculator.negate(other.game()?)?),
            },
            Operation::Switch => {
                let left = self.pop().games()?;
                let right = self.negatives(&left)?;
                Object::Game(self.calculator.game([left, right].map(Options::from_vec))?)
            }
            Operation::Binary(operator) => {
                let (other, one) = (self.pop(), self.pop());
                operators::apply(*operator, &one, &other, self.calculator)?
            }
            Operation::Call(function) => {
                let arguments = self.pop_many(function.arity());
                (function.apply)(self.calculator, &arguments)?
            }
            Operation::Set(count) => {
                let members = self.pop_games(*count)?;
                functions::set(self.calculator, members)?
            }
            Operation::Braces { lists, runs, reduce } => {
                let mut lists: Vec<Vec<Value>> = lists
                    .iter()
                    .rev()
                    .map(|&count| self.pop_games(count))
                    .collect::<Result<_, _>>()?;
                lists.reverse();
                let options = self.sides(&lists, runs)?;
                let value = self.calculator.game(options.clone().map(Options::from_vec))?;
                if *reduce { Object::Game(value) } else { Object::Form(value, options) }
            }
        }))
    }

    fn load(&self, name: &str) -> Result<Object, InputError> {
        self.variables.get(name).cloned().ok_or_else(|| match functions::find(name) {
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
