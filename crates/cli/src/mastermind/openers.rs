//! The best first guesses.

use clap::Args;
use hissho::operations::MastermindOpeners;
use hissho_text::options::number;
use hissho_text::{counted, grouped};

use super::game::{GameArguments, Rules};
use crate::checkpoints::Checkpoints;
use crate::console::{BOLD, Console, Ended};

#[derive(Args)]
pub(crate) struct Arguments {
    /// How many first guesses to list [default: 10]
    #[arg(long, value_name = "N", value_parser = number)]
    top: Option<u32>,
    #[command(flatten)]
    checkpoints: Checkpoints,
    #[command(flatten)]
    game: GameArguments,
    #[command(flatten)]
    rules: Rules,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let mut request = MastermindOpeners::default();
    request.game = arguments.game.setup()?;
    request.rules = arguments.rules.into();
    request.top = arguments.top.unwrap_or(request.top);
    request.resuming = arguments.checkpoints.resuming(console);
    let ranking = console.answer(&request)?;
    console.show(&ranking, |out| {
        let all = match request.game.words {
            Some(_) => counted(ranking.candidates, "first guess", "first guesses"),
            None => counted(ranking.candidates, "class", "classes") + " of first guesses",
        };
        writeln!(out, "{BOLD}The best of {all}{BOLD:#}, each with its least total, proved:")?;
        let widest = ranking.openers.last().map_or(0, |last| grouped(last.total).len());
        let places = ranking.openers.len().to_string().len();
        for (place, opener) in (1..).zip(&ranking.openers) {
            let total = grouped(opener.total);
            let average = opener.total as f64 / ranking.weight as f64;
            writeln!(
                out,
                "{place:>places$}. {}  {total:>widest$}  {average:.4} on average",
                opener.guess
            )?;
        }
        Ok(())
    })
}
