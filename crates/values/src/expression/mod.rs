//! The calculator's language. Text is compiled to postfix code first, so that a slip anywhere in it
//! is reported before any work is done, and then run on a stack.

mod code;
mod functions;
mod literal;
mod loopy;
mod machine;
mod object;
mod operators;
mod outcome_terms;
mod parser;
mod position;
mod scanner;
mod vocabulary;

use hashbrown::HashMap;
use hissho_text::Fault;

use self::code::Operation;
pub use self::functions::function_help;
pub use self::machine::Rulesets;
pub use self::object::Object;
use self::parser::Names;
use self::scanner::Source;
use crate::calculator::Calculator;

/// The result of an expression.
pub struct Answer {
    /// What its last statement gave.
    pub object: Object,
    /// How text was read that CGSuite would read as another value.
    pub notes: Vec<String>,
    /// Whether `object` is what [`Rulesets::outcome`] last gave.
    pub is_outcome_of_terms: bool,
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
        // The text is copied while it is put in plain form, and once more into an error.
        const COPIES: u64 = 3;
        let job = calculator.job;
        let _text_memory = job.reserve(COPIES * typed.len() as u64)?;
        let source = Source::new(typed);
        let is_variable = |name: &str| self.variables.contains_key(name);
        let names = Names { rulesets: &rulesets.names(), is_variable: &is_variable };
        let program_memory = job.empty_reservation();
        let mut program = parser::parse(&source, names, job, &program_memory)?;
        outcome_terms::set_aside(&mut program.code);
        let object =
            machine::run(&program, &source.text, &mut self.variables, calculator, rulesets)?;
        let last = program.code.last().map(|instruction| &instruction.operation);
        let is_outcome_of_terms = matches!(last, Some(Operation::Outcome(_)));
        Ok(object.map(|object| Answer { object, notes: program.notes, is_outcome_of_terms }))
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
