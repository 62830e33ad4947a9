use std::io::{self, IsTerminal};

use clap::Args;
use hissho::operations::CgtEval;

use super::drawing::Drawing;
use super::notation::show_evaluation;
use super::prompt;
use crate::console::{Console, Ended, bad_input};
use crate::source::Source;

#[derive(Args)]
pub(crate) struct Arguments {
    /// Statements separated by `;`
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    typed: Option<String>,
    #[command(flatten)]
    source: Source,
    /// Print a long value whole, even on a terminal
    #[arg(long)]
    full: bool,
    #[command(flatten)]
    drawing: Drawing,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let Arguments { typed, mut source, full, drawing } = arguments;
    if typed.is_none() && source.is_absent() {
        if drawing.files.are_wanted() {
            return Err(bad_input("a picture needs an expression or --file").into());
        }
        if io::stdin().is_terminal() {
            return prompt::run(full, console);
        }
        source.batch = Some("-".into());
    }
    drawing.files.prepare()?;
    let mut request = CgtEval::default();
    request.draw = drawing.diagram();
    request.depth = drawing.depth;
    source.each(typed.as_deref(), "an expression", console, |expression, console| {
        request.expression = expression.to_owned();
        // A line of a batch may be only a comment.
        let evaluation = match console.line {
            Some(_) => console.work(|workspace, job| request.answer_if_any(workspace, job))?,
            None => Some(console.answer(&request)?),
        };
        let Some(evaluation) = evaluation else { return Ok(()) };
        drawing.files.draw(&request, &evaluation, console)?;
        show_evaluation(&evaluation, full, console)
    })
}
