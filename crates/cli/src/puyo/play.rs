use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use hissho::ErrorKind;
use hissho::operations::{MatchState, PuyoPlay};
use hissho::puyo::{Chain, Match, Panel, Side};
use hissho_text::counted;

use super::fields::{painted, write_field, write_panels};
use super::thesis::{AdversaryName, GameArguments};
use crate::console::{BOLD, Console, DIM, Ended};
use crate::lines::Lines;

#[derive(Args)]
pub(crate) struct Arguments {
    /// A proof from `puyo solve`; you take the side that loses. Without it, the game is solved first
    #[arg(conflicts_with_all = ["adversary", "width", "colors", "lookahead"])]
    proof: Option<PathBuf>,
    /// Face one of the thesis's adversaries instead
    #[arg(long, value_enum, ignore_case = true)]
    adversary: Option<AdversaryName>,
    #[command(flatten)]
    game: GameArguments,
}

fn help(game: &Match) -> String {
    let moves = match game.side() {
        Side::Player => "you place. `1` stands the pair in column 1, its first colour below;\n`1 2` or `2 1` lays it flat; `BA 1` sets the order of its colours.".to_owned(),
        Side::Adversary => format!("you deal, from {}. Type a pair, such as `AA` or `AB`.", counted(game.colors(), "colour", "colours")),
    };
    format!("{moves}\nAlso: undo, help, quit.")
}

fn write_match(out: &mut dyn Write, game: &Match, chain: Option<&Chain>) -> io::Result<()> {
    if let Some(chain) = chain.filter(|chain| chain.chain > 0) {
        writeln!(
            out,
            "{BOLD}A chain of {}{BOLD:#}, worth {}:",
            chain.chain,
            counted(chain.score, "point", "points")
        )?;
        write_panels(out, &Panel::of_rounds(&chain.steps))?;
    }
    let field = game.field();
    writeln!(out)?;
    write_field(out, &field)?;
    let columns: String =
        (1..=field.find('|').unwrap_or(field.len())).map(|x| (x % 10).to_string()).collect();
    writeln!(out, "  {DIM}{columns}{DIM:#}")?;
    match (game.is_over(), &game.queue()[..]) {
        (true, _) => writeln!(out, "{BOLD}You win:{BOLD:#} the adversary has run out of colours."),
        (_, []) => Ok(()),
        (_, [falling]) => writeln!(out, "To fall: {}", painted(falling)),
        (_, [falling, later @ ..]) => {
            writeln!(out, "To fall: {}, then {}", painted(falling), painted(&later.join(" ")))
        }
    }
}

fn show(game: &Match, chain: Option<&Chain>, console: &Console) -> Result<(), Ended> {
    console.show(&MatchState::new(game, chain.cloned()), |out| write_match(out, game, chain))
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let mut request = PuyoPlay::default();
    request.proof = arguments.proof.map(Into::into);
    request.adversary = arguments.adversary.map(Into::into);
    request.game = arguments.game.into();
    let mut game = console.work(|workspace, job| request.start(workspace, job))?;
    let mut earlier = Vec::new();
    let mut lines = Lines::new()?;
    console.note(&help(&game));
    show(&game, None, console)?;
    while !game.is_over() {
        let prompt = if game.side() == Side::Player { "place> " } else { "deal> " };
        let Some(line) = lines.next(prompt, console)? else { break };
        let before = game.clone();
        match line.as_str() {
            "help" | "?" => console.note(&help(&game)),
            "undo" => {
                game = earlier.pop().unwrap_or(before);
                show(&game, None, console)?;
            }
            _ => match game.play(&line, &console.job) {
                Ok(chain) => {
                    earlier.push(before);
                    show(&game, chain.as_ref(), console)?;
                }
                Err(error) if error.kind() == ErrorKind::Input => _ = console.status(error.into()),
                Err(error) => return Err(error.into()),
            },
        }
    }
    Ok(())
}
