//! Recursive descent, one method for each level of precedence, loosest first.

use hashbrown::HashMap;
use hissho_job::{Job, Reservation, Stop};
use hissho_text::{Fault, InputError, counted};

use super::code::{Braces, Instruction, NamedPosition, Operation, Operator, Program, Relation};
use super::functions::{self, Function};
use super::literal::{self, Literal, starts_literal};
use super::scanner::{DOT, Scanner, Source};
use super::{loopy, position};
use crate::stack::with_stack;

const DEEPEST_NESTING: usize = 100_000;

/// Longer signs come first.
const COMPARISONS: [(&str, Relation); 9] = [
    ("==", Relation::Equal),
    ("!=", Relation::NotEqual),
    ("<=", Relation::AtMost),
    (">=", Relation::AtLeast),
    ("<>", Relation::Confused),
    ("<|", Relation::LessOrConfused),
    ("|>", Relation::GreaterOrConfused),
    ("<", Relation::Less),
    (">", Relation::Greater),
];

const PRODUCTS: [(&str, Operator); 5] = [
    ("*", Operator::Multiply),
    ("×", Operator::Multiply),
    (DOT, Operator::Multiply),
    ("/", Operator::Divide),
    ("%", Operator::Remainder),
];

/// The names that an expression may use besides those of the functions.
pub(super) struct Names<'a> {
    pub(super) rulesets: &'a [&'static str],
    pub(super) is_variable: &'a dyn Fn(&str) -> bool,
}

struct Parser<'t> {
    scanner: Scanner<'t>,
    /// See [`Source::up_arrows`].
    up_arrows: &'t [usize],
    names: Names<'t>,
    /// The names of loopy games that earlier statements have taken for variables.
    shadowed: Vec<&'t str>,
    program: Program,
    /// The index of each literal in the program, by its text.
    literal_indices: HashMap<&'t str, usize>,
    depth: usize,
    /// The next operand is a divisor or an exponent, so a `/` after its digits is an operator.
    whole_only: bool,
    job: &'t Job,
    memory: &'t Reservation,
    operands: usize,
    /// What the program's operations hold on the heap.
    heap_bytes: usize,
}

type Parsed = Result<(), Fault>;

/// Compiles statements separated by `;`. The program's memory is claimed from `memory`.
pub(super) fn parse(
    source: &Source,
    names: Names<'_>,
    job: &Job,
    memory: &Reservation,
) -> Result<Program, Fault> {
    let mut parser = Parser {
        scanner: Scanner { text: &source.text, at: 0 },
        up_arrows: &source.up_arrows,
        names,
        shadowed: Vec::new(),
        program: Program::default(),
        literal_indices: HashMap::new(),
        depth: 0,
        whole_only: false,
        job,
        memory,
        operands: 0,
        heap_bytes: 0,
    };
    loop {
        while parser.eat(";") {}
        if parser.scanner.peek().is_none() {
            return Ok(parser.program);
        }
        if !parser.program.code.is_empty() {
            parser.emit(Operation::Discard, parser.scanner.at);
        }
        parser.statement()?;
        parser.end_of_statement()?;
    }
}

impl Parser<'_> {
    fn eat(&mut self, expected: &str) -> bool {
        self.scanner.skip().eat(expected)
    }

    fn close(&mut self, closer: &str, what: &str) -> Parsed {
        if self.eat(closer) {
            Ok(())
        } else {
            Err(self.scanner.expected(&format!("the closing {what} `{closer}`")).into())
        }
    }

    fn emit(&mut self, operation: Operation, start: usize) {
        let end = self.scanner.text[..self.scanner.at].trim_end().len().max(start);
        self.heap_bytes += operation.heap_bytes();
        self.program.code.push(Instruction { operation, span: start..end });
    }

    /// Counts an operand, and every so often checks the time and claims the memory in use.
    fn keep_to_limits(&mut self) -> Result<(), Stop> {
        const CHECK_EVERY: usize = 64;
        const BYTES_IN_LEVEL: usize = 2 << 10;
        const BYTES_IN_NOTE: usize = 256;
        // A vector or a map may be half empty.
        const SLACK: usize = 2;
        if self.depth > DEEPEST_NESTING {
            return Err(Stop::Limit("an expression is limited to 100,000 levels of nesting"));
        }
        self.operands += 1;
        if !self.operands.is_multiple_of(CHECK_EVERY) {
            return Ok(());
        }
        let Program { code, literals, notes } = &self.program;
        let bytes = SLACK * code.len() * size_of::<Instruction>()
            + SLACK * literals.len() * (size_of::<Literal>() + size_of::<(&str, usize)>())
            + notes.len() * BYTES_IN_NOTE
            + self.heap_bytes
            + self.depth * BYTES_IN_LEVEL;
        self.memory.resize(bytes as u64)?;
        self.job.check()
    }

    fn end_of_statement(&mut self) -> Result<(), InputError> {
        let statement = &self.scanner.text[..self.scanner.at];
        let message = match self.scanner.skip().peek() {
            None | Some(';') => return Ok(()),
            Some(close @ ('}' | ')')) => format!("this `{close}` closes nothing"),
            Some('|') => "`|` belongs between braces, as in `{1|0}`".to_owned(),
            _ if statement.trim_end_matches(' ').ends_with('\n') => {
                "statements are separated by `;`, not by line ends".to_owned()
            }
            _ => return Err(self.scanner.expected("an operator")),
        };
        Err(self.scanner.fault(self.scanner.at..self.scanner.at + 1, message))
    }

    fn statement(&mut self) -> Parsed {
        let start = self.scanner.at;
        let mut ahead = self.scanner;
        let name = ahead.word();
        let assigns = !name.is_empty()
            && !ahead.skip().rest().starts_with("==")
            && (ahead.eat(":=") || ahead.eat("="));
        if !assigns {
            return self.comparison();
        }
        if starts_literal(self.scanner) {
            let message = format!("`{name}` means down, so it cannot be a variable");
            return Err(self.scanner.fault(start..start + name.len(), message).into());
        }
        self.scanner = ahead;
        self.comparison()?;
        self.emit(Operation::Assign(name.to_owned()), start);
        if loopy::is_loopy(name) && !self.shadowed.contains(&name) {
            self.shadowed.push(name);
        }
        Ok(())
    }

    /// Operands joined from left to right by whatever `operator` reads.
    fn chain(
        &mut self,
        operand: fn(&mut Self) -> Parsed,
        operator: fn(&mut Self) -> Option<Vec<Operation>>,
    ) -> Parsed {
        let start = self.scanner.skip().at;
        operand(self)?;
        while let Some(operations) = operator(self) {
            operand(self)?;
            for operation in operations {
                self.emit(operation, start);
            }
        }
        Ok(())
    }

    fn comparison(&mut self) -> Parsed {
        self.chain(Self::infix_call, |this| {
            let (_, relation) = COMPARISONS.into_iter().find(|(sign, _)| this.eat(sign))?;
            Some(vec![Operation::Binary(Operator::Compare(relation))])
        })
    }

    /// CGSuite's `G Heat 2`.
    fn infix_call(&mut self) -> Parsed {
        self.chain(Self::sum, |this| {
            let mut ahead = *this.scanner.skip();
            let function =
                functions::find(ahead.word()).filter(|function| function.arity() == 2)?;
            this.scanner = ahead;
            Some(vec![Operation::Call(function)])
        })
    }

    fn sum(&mut self) -> Parsed {
        self.chain(Self::ordinal_sum, |this| {
            match ["+-", "+", "-"].into_iter().find(|sign| this.eat(sign))? {
                "+-" => Some(vec![Operation::Switch, Operation::Binary(Operator::Add)]),
                "+" => Some(vec![Operation::Binary(Operator::Add)]),
                _ => Some(vec![Operation::Binary(Operator::Subtract)]),
            }
        })
    }

    fn ordinal_sum(&mut self) -> Parsed {
        self.chain(Self::product, |this| {
            this.eat(":").then(|| vec![Operation::Binary(Operator::OrdinalSum)])
        })
    }

    fn product(&mut self) -> Parsed {
        self.chain(Self::signed, |this| {
            this.note_decimal_dot();
            let (_, operator) = PRODUCTS.into_iter().find(|(sign, _)| this.eat(sign))?;
            this.whole_only = operator != Operator::Multiply;
            Some(vec![Operation::Binary(operator)])
        })
    }

    /// Some print has `1·5` for 1.5.
    fn note_decimal_dot(&mut self) {
        let before = &self.scanner.text[..self.scanner.at];
        if self.scanner.digit_after(DOT) && before.ends_with(|last: char| last.is_ascii_digit()) {
            let note = format!("`{DOT}` between digits is read as times; a decimal point is `.`");
            self.program.notes.push(note);
        }
    }

    fn signed(&mut self) -> Parsed {
        let start = self.scanner.skip().at;
        let is_sign = !starts_literal(self.scanner);
        let sign = ["+-", "+", "-"].into_iter().find(|sign| is_sign && self.eat(sign));
        if sign.is_some() && self.scanner.rest().starts_with('-') {
            return Err(self.scanner.expected("a value after one sign").into());
        }
        self.power()?;
        match sign {
            Some("+-") => self.emit(Operation::Switch, start),
            Some("-") => self.emit(Operation::Negate, start),
            _ => {}
        }
        Ok(())
    }

    fn power(&mut self) -> Parsed {
        let start = self.scanner.skip().at;
        self.depth += 1;
        self.keep_to_limits()?;
        let whole_only = std::mem::take(&mut self.whole_only);
        with_stack(|| self.primary(whole_only))?;
        let literal = &self.scanner.text[start..self.scanner.at];
        let is_compound = literal.starts_with(|first: char| first == '-' || first.is_ascii_digit())
            && literal.contains(['-', '/']);
        if is_compound && self.scanner.skip().rest().starts_with(['.', '^']) {
            self.program
                .notes
                .push(format!("`{literal}` is read as `({literal})`: a literal is one value"));
        }
        while self.eat(".") {
            let function = self.function()?;
            self.note_form_of_position(function);
            let arguments = if self.eat("(") { self.arguments()? } else { 0 };
            self.call(function, arguments + 1, start)?;
        }
        if self.eat("^") {
            let sign = self.scanner.at - 1..self.scanner.at;
            if self.up_arrows.binary_search(&sign.start).is_ok() {
                let message =
                    "`↑` is up, and no operator: put `+` before it, or write a power with `^`";
                return Err(self.scanner.fault(sign, message).into());
            }
            self.whole_only = true;
            with_stack(|| self.signed())?;
            self.emit(Operation::Binary(Operator::Power), start);
        }
        self.depth -= 1;
        Ok(())
    }

    /// CGSuite keeps a position's own moves, where the calculator has only its value.
    fn note_form_of_position(&mut self, function: &Function) {
        const ABOUT_MOVES: [&str; 4] = ["options", "followers", "follower_count", "conway_product"];
        let last = self.program.code.last().map(|instruction| &instruction.operation);
        let name = function.name();
        if matches!(last, Some(Operation::Position(_))) && ABOUT_MOVES.contains(&name) {
            let note = format!("`{name}` speaks of the canonical form, and not of the position");
            self.program.notes.push(note);
        }
    }

    fn primary(&mut self, whole_only: bool) -> Parsed {
        let start = self.scanner.at;
        if starts_literal(self.scanner) {
            self.literal(whole_only)
        } else if self.eat("(") {
            self.comparison()?;
            self.close(")", "bracket")
        } else if self.eat("{") {
            self.braces(start, false)
        } else if self.eat("'{") {
            self.braces(start, true)?;
            self.close("'", "quote")
        } else {
            self.name()
        }
    }

    fn literal(&mut self, whole_only: bool) -> Parsed {
        let start = self.scanner.at;
        let literal = literal::read(&mut self.scanner, whole_only, &mut self.program.notes)?;
        let written = &self.scanner.text[start..self.scanner.at];
        let index = *self.literal_indices.entry(written).or_insert_with(|| {
            self.program.literals.push(literal);
            self.program.literals.len() - 1
        });
        self.emit(Operation::Literal(index), start);
        let is_number = literal.arrows.is_none() && literal.star == 0 && self.scanner.at > start;
        let has_star = written.contains('*');
        if !is_number && !has_star && self.scanner.eat("*(") {
            self.comparison()?;
            self.close(")", "bracket")?;
            self.emit(Operation::Nimber, start);
        } else if is_number
            && ["tiny", "miny"].contains(&{ self.scanner }.word().to_lowercase().as_str())
        {
            self.name()?;
        } else {
            return Ok(());
        }
        self.emit(Operation::Binary(Operator::Add), start);
        Ok(())
    }

    fn name(&mut self) -> Parsed {
        const LONGEST_RULESET: usize = 64;
        let is_in_package = position::skip_package(&mut self.scanner);
        let start = self.scanner.at;
        let mut ahead = self.scanner;
        // A ruleset's name may have hyphens, which anywhere else subtract.
        let near = &ahead.text[..ahead.text.floor_char_boundary(start + LONGEST_RULESET)];
        let spelled = Scanner { text: near, at: start }
            .take_while(|symbol| symbol.is_alphanumeric() || "_-".contains(symbol));
        ahead.at += spelled.len();
        let ruleset = self.names.rulesets.iter().find(|name| functions::same_name(name, spelled));
        if let Some(&ruleset) = ruleset.filter(|_| ahead.skip().eat("(")) {
            self.scanner = ahead;
            let position = position::read(&mut self.scanner)?;
            self.emit(Operation::Position(Box::new(NamedPosition { ruleset, position })), start);
            return Ok(());
        }
        ahead = self.scanner;
        let name = ahead.word();
        if name.is_empty() {
            return Err(self.scanner.expected("a value").into());
        }
        if is_in_package && !loopy::is_loopy(name) {
            let error = match ruleset {
                Some(_) => ahead.expected("a position in brackets"),
                None => InputError::unknown("ruleset", name, self.names.rulesets.iter().copied())
                    .at(ahead.text, start..ahead.at),
            };
            return Err(error.into());
        }
        if !{ ahead }.skip().eat("(") {
            let is_variable = || self.shadowed.contains(&name) || (self.names.is_variable)(name);
            if loopy::is_loopy(name) && !is_variable() {
                return Err(self.scanner.fault(start..ahead.at, loopy::refusal(name)).into());
            }
            self.scanner = ahead;
            self.emit(Operation::Load(name.to_owned()), start);
            return Ok(());
        }
        let function = self.function()?;
        self.eat("(");
        let arguments = self.arguments()?;
        self.call(function, arguments, start)
    }

    fn function(&mut self) -> Result<&'static Function, InputError> {
        let start = self.scanner.skip().at;
        match self.scanner.word() {
            "" => Err(self.scanner.expected("the name of a function")),
            name if loopy::is_loopy(name) => {
                Err(self.scanner.fault(start..self.scanner.at, loopy::refusal(name)))
            }
            name => functions::find(name).ok_or_else(|| {
                let known = functions::names().chain(self.names.rulesets.iter().copied());
                InputError::unknown("function", name, known)
                    .at(self.scanner.text, start..self.scanner.at)
            }),
        }
    }

    fn arguments(&mut self) -> Result<usize, Fault> {
        let count = self.list(Self::comparison, &[')'])?;
        self.close(")", "bracket")?;
        Ok(count)
    }

    fn call(&mut self, function: &'static Function, arguments: usize, start: usize) -> Parsed {
        if arguments != function.arity() {
            let wanted = counted(function.arity(), "argument", "arguments");
            let message = format!("`{}` takes {wanted}, not {arguments}", function.usage);
            return Err(self.scanner.fault(start..self.scanner.at, message).into());
        }
        self.emit(Operation::Call(function), start);
        Ok(())
    }

    /// Items separated by commas; none if one of `enders` comes first.
    fn list(&mut self, item: fn(&mut Self) -> Parsed, enders: &[char]) -> Result<usize, Fault> {
        let mut count = 0;
        if self.scanner.skip().peek().is_some_and(|next| !enders.contains(&next)) {
            while count == 0 || self.eat(",") {
                item(self)?;
                count += 1;
            }
        }
        Ok(count)
    }

    /// One list of options in braces. `·` or `∅` alone says that there are none.
    fn options(&mut self) -> Result<usize, Fault> {
        const ENDERS: [char; 2] = ['|', '}'];
        let mut ahead = *self.scanner.skip();
        if (ahead.eat(DOT) || ahead.eat("∅")) && ahead.skip().rest().starts_with(ENDERS) {
            self.scanner = ahead;
        }
        self.list(Self::infix_call, &ENDERS)
    }

    fn braces(&mut self, start: usize, is_quoted: bool) -> Parsed {
        let mut lists = vec![self.options()?];
        let mut runs = Vec::new();
        // The runs that no longer one has yet closed off, longest first.
        let mut open: Vec<usize> = Vec::new();
        while let run @ 1.. = self.scanner.skip().take_while(|symbol| symbol == '|').len() {
            while open.pop_if(|earlier| *earlier < run).is_some() {}
            if open.last() == Some(&run) {
                let message = "this is ambiguous: two runs of slashes are equally long; lengthen one, as in `{3||2|1}`, or add braces";
                let slashes = self.scanner.at - run..self.scanner.at;
                return Err(self.scanner.fault(slashes, message).into());
            }
            open.push(run);
            runs.push(run);
            lists.push(self.options()?);
        }
        self.close("}", "brace")?;
        if runs.is_empty() {
            self.emit(Operation::Set(lists[0]), start);
        } else {
            self.emit(Operation::Braces(Box::new(Braces { lists, runs, is_quoted })), start);
        }
        Ok(())
    }
}
