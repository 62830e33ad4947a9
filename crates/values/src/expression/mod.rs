//! The calculator's language. Text is compiled to postfix code first, so that a slip anywhere in it
//! is reported before any work is done, and then run on a stack.

mod code;
mod functions;
mod literal;
mod machine;
mod object;
mod operators;
mod parser;
mod scanner;

use hashbrown::HashMap;
use hissho_text::Fault;

pub use self::functions::function_help;
pub use self::object::Object;
use crate::{Calculator, Value};

/// The games that an expression may name, as in `tiles("LoRL")`.
pub trait Rulesets {
    /// Their names.
    fn names(&self) -> Vec<&'static str>;
    /// The value of a position of the game with one of those names.
    fn value(&mut self, name: &str, position: &str) -> Result<Value, Fault>;
}

/// The result of an expression.
pub struct Answer {
    /// What its last statement gave.
    pub object: Object,
    /// How text was read that CGSuite would read as another value.
    pub notes: Vec<String>,
}

/// Runs expressions and keeps their variables. Its values belong to one store.
#[derive(Default)]
pub struct Interpreter {
    variables: HashMap<String, Object>,
}

impl Interpreter {
    /// Runs statements separated by `;`. `None` if there is nothing but spaces and comments.
    pub fn run(
        &mut self,
        typed: &str,
        calculator: &mut Calculator<'_>,
        rulesets: &mut dyn Rulesets,
    ) -> Result<Option<Answer>, Fault> {
        const BYTES_IN_SYMBOL: u64 = 128;
        let _program_memory = calculator.job.reserve(BYTES_IN_SYMBOL * typed.len() as u64)?;
        let text = scanner::to_ascii(typed);
        let program = parser::parse(&text, &rulesets.names())?;
        let object = machine::run(&program.code, &text, &mut self.variables, calculator, rulesets)?;
        Ok(object.map(|object| Answer { object, notes: program.notes }))
    }

    /// Sets a variable.
    pub fn assign(&mut self, name: &str, object: Object) {
        self.variables.insert(name.to_owned(), object);
    }

    /// The names of the variables.
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.variables.keys().map(String::as_str)
    }
}
