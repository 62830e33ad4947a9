use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use hissho_job::InputError;
use hissho_job::text::{counted, to_narrow};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;
use serde_json::json;

use super::fields::{painted, rounds, write_field, write_panels};
use super::thesis::{AdversaryName, GameArguments};
use crate::cli::console::{BOLD, Console, DIM, Ended};
use crate::puyo::{self, Chain, Decision, Match, Options, Side};
use crate::{Error, ErrorKind, Job, Result};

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
    let mut options = Options::default();
    options.any_height = true;
    match puyo::decide(&game.whole().ok_or_else(fault)??, &options, job)? {
        Decision::Proved(proof) => Match::against_proof(&proof, job),
        Decision::Open { reason, .. } => {
            Err(reason.within("this game is open, so there is no strategy to face"))
        }
    }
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
    let fields = json!({
        "side": game.side(),
        "field": game.field(),
        "queue": game.queue(),
        "chain": chain.map_or(0, |chain| chain.chain),
        "over": game.is_over(),
    });
    console.show(&fields, |out| write_match(out, game, chain))
}

pub(super) fn run(arguments: &Arguments, console: &mut Console) -> std::result::Result<(), Ended> {
    let terminal_fault = |error: ReadlineError| {
        Error::new(ErrorKind::Io, format!("cannot use the terminal: {error}"))
    };
    let (mut game, mut earlier) = (console.work(|job| begin(arguments, job))?, Vec::new());
    let mut editor = DefaultEditor::new().map_err(terminal_fault)?;
    console.note(&help(&game));
    show(&game, None, console)?;
    while !game.is_over() {
        let prompt = if console.json {
            ""
        } else if game.side() == Side::Player {
            "place> "
        } else {
            "deal> "
        };
        let line = match editor.readline(prompt) {
            Ok(line) => to_narrow(&line).trim().to_lowercase(),
            Err(ReadlineError::Eof) => break,
            Err(ReadlineError::Interrupted) => return Err(hissho_job::Stop::Interrupted.into()),
            Err(error) => return Err(terminal_fault(error).into()),
        };
        let _history_is_optional = editor.add_history_entry(&line);
        // The time limit is for finding the strategy, not for the person.
        console.job = Job(console.job.0.renewed());
        let before = game.clone();
        match line.as_str() {
            "" => {}
            "quit" | "exit" => break,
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
