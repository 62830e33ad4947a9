use clap::Args;
use hissho::operations::MastermindClasses;
use hissho_text::counted;

use super::game::GameArguments;
use crate::console::{BOLD, Console, Ended};

#[derive(Args)]
pub(crate) struct Arguments {
    /// The guesses so far
    #[arg(value_name = "GUESS")]
    earlier: Vec<String>,
    #[command(flatten)]
    game: GameArguments,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let mut request = MastermindClasses::default();
    request.earlier = arguments.earlier;
    request.game = arguments.game.setup()?;
    let answer = console.answer(&request)?;
    console.show(&answer, |out| {
        let classes = counted(answer.classes, "class", "classes");
        writeln!(out, "{BOLD}{classes}{BOLD:#} of equivalent guesses. The lowest of each:")?;
        answer.representatives.chunks(10).try_for_each(|row| writeln!(out, "{}", row.join(" ")))
    })
}
