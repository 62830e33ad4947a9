use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use hissho_text::{InputError, counted};

use super::fields::{painted, write_field, write_panels};
use super::thesis::{AdversaryName, GameArguments};
use crate::cli::console::{BOLD, Console, DIM, Ended};
use crate::cli::lines::Lines;
use crate::puyo::{Chain, Match, Side};
use crate::results::puyo::{rounds, turn};
use crate::{ErrorKind, Job, Result};

#[derive(Args)]
pub(in crate::cli) struct Arguments {
    /// A proof from `puyo solve`; you take the side that loses. Without it, the game is solved first
    #[arg(conflicts_with_all = ["adversary", "width", "colors", "lookahead"])]
    proof: Option<PathBuf>,
    /// Face one of the thesis's adversaries instead
    #[arg(long, value_enum, ignore_case = true)]
    adversary: Option<AdversaryName>,
    #[command(flatten)]
    game: GameArguments,
}

fn begin(Arguments { proof, adversary, game }: &Arguments, job: &Job) -> Result<Match> {
    if let Some(path) = proof {
        return Match::against_file(path, job);
    } else if let Some(name) = adversary {
        return Match::against(name.adversary(), &game.against(name.adversary())?);
    }
    let fault = || InputError::new("give a proof, or --adversary, or --width and --colors");
    Match::against_winner(&game.whole().ok_or_else(fault)??, job)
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
        write_panels(out, &rounds(chain))?;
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

fn show(game: &Match, chain: Option<&Chain>, console: &Console) -> std::result::Result<(), Ended> {
    console.show(&turn(game, chain), |out| write_match(out, game, chain))
}

pub(super) fn run(arguments: &Arguments, console: &mut Console) -> std::result::Result<(), Ended> {
    let (mut game, mut earlier) = (console.work(|job| begin(arguments, job))?, Vec::new());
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
