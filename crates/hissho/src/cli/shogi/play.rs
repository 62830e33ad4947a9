//! `shogi play`: a person against a table.

use clap::ValueEnum;
use hissho_shogi::Side;
use hissho_text::InputError;
use serde_json::json;

use super::write_moves;
use crate::cli::console::{BOLD, Console, Ended};
use crate::cli::lines::Lines;
use crate::results;
use crate::shogi::{Outcome, Probe, Table};

const HELP: &str =
    "type a move, such as `3d3c`, `3b3a+` or `G*2c`; or `moves`, `hint`, `undo`, `help` or `quit`";

#[derive(Clone, Copy, ValueEnum)]
pub(in crate::cli) enum Seat {
    /// Capital letters, moving up the board
    Sente,
    /// Small letters, moving down it
    Gote,
}

struct Game<'a> {
    table: &'a Table,
    person: Side,
    kanji: bool,
    /// Each position in which it was the person's turn, or the game had ended.
    turns: Vec<Probe>,
}

impl Game<'_> {
    fn after(&self, probe: &Probe, played: &str) -> crate::Result<Probe> {
        self.table.probe(&format!("{} moves {played}", probe.sfen))
    }

    fn now(&self) -> &Probe {
        &self.turns[self.turns.len() - 1]
    }

    /// Lets the table move, if it is its turn, and shows the position.
    fn go_on(&mut self, mut probe: Probe, console: &Console) -> Result<(), Ended> {
        let reply = probe
            .moves
            .first()
            .filter(|_| probe.position.turn() != self.person)
            .map(|best| best.usi.clone());
        if let Some(reply) = &reply {
            probe = self.after(&probe, reply)?;
        }
        self.turns.push(probe);
        self.show(reply, console)
    }

    fn show(&self, reply: Option<String>, console: &Console) -> Result<(), Ended> {
        let probe = self.now();
        let is_over = probe.moves.is_empty();
        let person_won =
            matches!(probe.outcome, Outcome::Win(_)) == (probe.position.turn() == self.person);
        let winner = is_over.then_some(if person_won { "you" } else { "table" });
        console.show(&json!({ "reply": reply, "sfen": probe.sfen, "winner": winner }), |out| {
            reply
                .iter()
                .try_for_each(|reply| writeln!(out, "The table plays {BOLD}{reply}{BOLD:#}."))?;
            writeln!(out, "\n{}\n", self.table.diagram(probe, self.kanji))?;
            match winner {
                Some(_) => writeln!(
                    out,
                    "{BOLD}You {}.{BOLD:#} Type `undo` or `quit`.",
                    if person_won { "win" } else { "lose" }
                ),
                None => Ok(()),
            }
        })
    }

    fn answer(&mut self, line: &str, console: &Console) -> Result<(), Ended> {
        let probe = self.now();
        let legal: Vec<&str> = probe.moves.iter().map(|ranked| ranked.usi.as_str()).collect();
        match line {
            "help" | "?" => console.note(HELP),
            "hint" => {
                return console
                    .show(&results::shogi::probe(probe, None), |out| write_moves(out, probe));
            }
            "moves" => {
                let mut legal = legal;
                legal.sort_unstable();
                return console
                    .show(&json!({ "moves": legal }), |out| writeln!(out, "{}", legal.join(" ")));
            }
            "undo" | "back" if self.turns.len() == 1 => {
                console.note("there is no move to take back")
            }
            "undo" | "back" => {
                self.turns.pop();
                return self.show(None, console);
            }
            _ => {
                let typed = line.replace([' ', '-'], "");
                let Some(played) = legal.iter().find(|usi| usi.eq_ignore_ascii_case(&typed)) else {
                    let why = if legal.is_empty() {
                        "the game is over"
                    } else {
                        "`moves` lists the legal ones"
                    };
                    let (piece, square) = line.split_at(line.find('*').unwrap_or(0));
                    let line = piece.to_uppercase() + square;
                    return Err(
                        InputError::new(format!("`{line}` is not a legal move: {why}")).into()
                    );
                };
                return self.go_on(self.after(probe, played)?, console);
            }
        }
        Ok(())
    }
}

pub(super) fn run(
    table: &Table,
    sfen: &str,
    seat: Option<Seat>,
    kanji: bool,
    console: &mut Console,
) -> Result<(), Ended> {
    let start = table.probe(sfen)?;
    let person = seat.map_or(start.position.turn(), |seat| Side::BOTH[seat as usize]);
    console.note(&format!("you are {person:?}; {HELP}"));
    let (mut game, mut lines) = (Game { table, person, kanji, turns: Vec::new() }, Lines::new()?);
    game.go_on(start, console)?;
    while let Some(line) = lines.next("move> ", console)? {
        match game.answer(&line, console) {
            Err(Ended::Failed(error)) if error.kind() == crate::ErrorKind::Input => {
                _ = console.status(error.into())
            }
            other => other?,
        }
    }
    Ok(())
}
