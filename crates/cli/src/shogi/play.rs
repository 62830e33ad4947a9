//! `shogi play`: a person against a table.

use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, ValueEnum};
use hissho::ErrorKind;
use hissho::shogi::{Outcome, Position, Probe, Side, Table};
use serde_json::json;

use super::probe::write_moves;
use crate::console::{BOLD, Console, Ended, bad_input};
use crate::lines::Lines;
use crate::source::joined;

const HELP: &str =
    "type a move, such as `3d3c`, `3b3a+` or `G*2c`; or `moves`, `hint`, `undo`, `help` or `quit`";

#[derive(Args)]
pub(crate) struct Arguments {
    /// A file that `shogi solve` wrote
    table: PathBuf,
    /// Where to start [default: startpos]
    #[arg(value_name = "SFEN")]
    typed: Vec<String>,
    /// Your side [default: the one to move]
    #[arg(long, value_enum, ignore_case = true)]
    side: Option<Seat>,
    /// Print the pieces in kanji
    #[arg(long)]
    kanji: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Seat {
    /// Capital letters, moving up the board
    Sente,
    /// Small letters, moving down it
    Gote,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let table = console.workspace.table(Some(&arguments.table.into()), &console.job)?;
    let start = table.probe(joined(&arguments.typed).as_deref().unwrap_or("startpos"))?;
    let person = match arguments.side {
        Some(Seat::Sente) => Side::Sente,
        Some(Seat::Gote) => Side::Gote,
        None => start.position().turn(),
    };
    console.note(&format!("you are {person}; {HELP}"));
    let mut game =
        Match { table, person, kanji: arguments.kanji, positions: Vec::new(), turns: Vec::new() };
    let mut lines = Lines::new()?;
    game.go_on(start, console)?;
    while let Some(line) = lines.next("move> ", console)? {
        match game.answer(&line, console) {
            Err(Ended::Failed(error)) if error.kind() == ErrorKind::Input => {
                console.status(error.into());
            }
            other => other?,
        }
    }
    Ok(())
}

struct Match {
    table: Arc<Table>,
    person: Side,
    kanji: bool,
    /// Every position of the game so far.
    positions: Vec<Position>,
    turns: Vec<Turn>,
}

/// A position in which it was the person's turn, or the game had ended.
struct Turn {
    probe: Probe,
    /// How many positions the game had then.
    positions: usize,
}

impl Match {
    fn now(&self) -> &Probe {
        &self.turns[self.turns.len() - 1].probe
    }

    fn perpetual_checker(&self) -> Option<Side> {
        self.table.variant().perpetual_checker(&self.positions)
    }

    /// Lets the table move, if it is its turn, and shows the position.
    fn go_on(&mut self, mut probe: Probe, console: &Console) -> Result<(), Ended> {
        let mut reply = None;
        self.positions.push(probe.position().clone());
        if probe.position().turn() != self.person
            && self.perpetual_checker().is_none()
            && let Some(best) = probe.moves.first()
        {
            let played = probe.position().parse_move(&best.usi)?;
            probe = self.table.look_up(played.after())?;
            self.positions.push(played.after().clone());
            reply = Some(played.to_string());
        }
        self.turns.push(Turn { probe, positions: self.positions.len() });
        self.show(reply, console)
    }

    fn show(&self, reply: Option<String>, console: &Console) -> Result<(), Ended> {
        let probe = self.now();
        let checker = self.perpetual_checker();
        let is_over = probe.moves.is_empty() || checker.is_some();
        let mover_wins = matches!(probe.outcome, Outcome::Win(_));
        let person_wins = match checker {
            Some(side) => side != self.person,
            None => mover_wins == (probe.position().turn() == self.person),
        };
        let winner = is_over.then_some(if person_wins { "you" } else { "table" });
        console.show(&json!({ "reply": reply, "sfen": probe.sfen, "winner": winner }), |out| {
            if let Some(reply) = &reply {
                writeln!(out, "The table plays {BOLD}{reply}{BOLD:#}.")?;
            }
            writeln!(out, "\n{}\n", probe.position().diagram(self.kanji))?;
            if let Some(side) = checker {
                writeln!(
                    out,
                    "This position has occurred four times, by {side}'s perpetual check."
                )?;
            }
            if is_over {
                let result = if person_wins { "win" } else { "lose" };
                writeln!(out, "{BOLD}You {result}.{BOLD:#} Type `undo` or `quit`.")?;
            }
            Ok(())
        })
    }

    fn answer(&mut self, line: &str, console: &Console) -> Result<(), Ended> {
        let probe = self.now();
        match line {
            "help" | "?" => console.note(HELP),
            "hint" => console.show(probe, |out| write_moves(out, probe))?,
            "moves" => {
                let mut legal: Vec<&str> = probe.moves.iter().map(|ranked| &*ranked.usi).collect();
                legal.sort_unstable();
                console
                    .show(&json!({ "moves": legal }), |out| writeln!(out, "{}", legal.join(" ")))?;
            }
            "undo" | "back" if self.turns.len() == 1 => {
                console.note("there is no move to take back")
            }
            "undo" | "back" => {
                self.turns.pop();
                self.positions.truncate(self.turns[self.turns.len() - 1].positions);
                self.show(None, console)?;
            }
            _ if self.perpetual_checker().is_some() => {
                return Err(bad_input("the game is over; type `undo` or `quit`").into());
            }
            _ => {
                let why = match probe.moves[..] {
                    [] => "the game is over",
                    _ => "`moves` lists the legal ones",
                };
                let played = probe.position().parse_move(line);
                let played = played.map_err(|error| bad_input(format!("{error}: {why}")))?;
                self.go_on(self.table.look_up(played.after())?, console)?;
            }
        }
        Ok(())
    }
}
