use clap::Args;
use hissho::operations::MastermindScore;

use crate::console::{Console, Ended};

#[derive(Args)]
pub(crate) struct Arguments {
    /// Any symbols may stand for the colours
    secret: String,
    /// As long as the secret
    guess: String,
    /// Answer as Wordle does: G for the right place, Y for another place, B for neither
    #[arg(long)]
    wordle: bool,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let mut request = MastermindScore::default();
    request.secret = arguments.secret;
    request.guess = arguments.guess;
    request.wordle = arguments.wordle;
    let answer = console.answer(&request)?;
    console.show(&answer, |out| match answer.pegs {
        Some(pegs) => writeln!(out, "{} black, {} white", pegs.black, pegs.white),
        None => writeln!(out, "{}", answer.pattern.as_deref().unwrap_or_default()),
    })
}
