use std::path::PathBuf;

use clap::Subcommand;
use hissho_job::text::{counted, grouped};
use serde_json::json;

use super::console::{BOLD, Console, Ended};
use super::source::Source;
use crate::files;
use crate::shogi::{self, Outcome, Probe, Table, Variant};

#[derive(Subcommand)]
pub(super) enum Command {
    /// Solve every position of a variant
    #[command(after_help = "Example:\n  hissho shogi solve 4x4 -o 4x4.table")]
    Solve {
        /// 4x4, 5x5-kgs, dobutsu, or a variant file
        variant: PathBuf,
        /// Write the table here
        #[arg(short, long, value_name = "TABLE")]
        output: Option<PathBuf>,
    },
    /// Look up a position's result, distance and ranked moves
    #[command(after_help = "Example:\n  hissho shogi probe 4x4.table 'Ks2/3k/1S1g/g3 b - 1'")]
    Probe {
        /// A file that `shogi solve` wrote
        table: PathBuf,
        /// An SFEN or `startpos`, which may go on with `moves ...`
        #[arg(value_name = "SFEN")]
        typed: Vec<String>,
        #[command(flatten)]
        source: Source,
    },
    /// Count the move sequences of a given length
    #[command(after_help = "Example:\n  hissho shogi perft minishogi 4")]
    Perft {
        /// 4x4, 5x5-kgs, dobutsu, minishogi, or a variant file
        variant: PathBuf,
        /// The length in plies
        #[arg(value_parser = super::number)]
        depth: u32,
        /// Where to start [default: startpos]
        #[arg(value_name = "SFEN")]
        typed: Vec<String>,
        #[command(flatten)]
        source: Source,
    },
}

pub(super) fn run(command: Command, console: &mut Console) -> Result<(), Ended> {
    let joined = |words: Vec<String>| (!words.is_empty()).then(|| words.join(" "));
    match command {
        Command::Solve { variant, output } => solve(&Variant::load(variant)?, output, console),
        Command::Probe { table, typed, source } => {
            let table = Table::open(table, &console.job)?;
            source.each(joined(typed).as_deref(), "an SFEN", console, |sfen, console| {
                show_probe(&table.probe(sfen)?, console)
            })
        }
        Command::Perft { variant, depth, typed, source } => {
            let (variant, typed) = (Variant::load(variant)?, joined(typed));
            source.each(
                typed.as_deref().or(source.is_absent().then_some("startpos")),
                "an SFEN",
                console,
                |sfen, console| {
                    let nodes = console.work(|job| variant.perft(sfen, depth, job))?;
                    console.show(&json!({ "nodes": nodes }), |out| {
                        writeln!(out, "{}", counted(nodes, "node", "nodes"))
                    })
                },
            )
        }
    }
}

fn outcome_json(outcome: Outcome) -> serde_json::Value {
    let result = match outcome {
        Outcome::Win(_) => "win",
        Outcome::Loss(_) => "loss",
        Outcome::Draw => "draw",
    };
    json!({ "result": result, "plies": outcome.plies() })
}

fn solve(variant: &Variant, output: Option<PathBuf>, console: &Console) -> Result<(), Ended> {
    output.as_deref().map(files::prepare).transpose()?;
    let shogi::Summary { positions, wins, losses, draws, longest, start } =
        console.work(|job| {
            let solution = shogi::solve(variant, job)?;
            output.map_or(Ok(()), |path| solution.save(path, job)).map(|()| solution.summary())
        })?;
    let json = json!({
        "positions": positions, "wins": wins, "losses": losses, "draws": draws, "longest": longest, "start": outcome_json(start),
    });
    console.show(&json, |out| {
        writeln!(
            out,
            "{BOLD}The start is a {start}{BOLD:#}{}.",
            if start == Outcome::Draw { "" } else { " for the player to move" }
        )?;
        for (name, count) in
            [("positions", positions), ("wins", wins), ("losses", losses), ("draws", draws)]
        {
            writeln!(
                out,
                "{name:<9} {:>width$}",
                grouped(count),
                width = grouped(positions).len()
            )?;
        }
        writeln!(out, "The longest decided game takes {}.", counted(longest, "ply", "plies"))
    })
}

fn show_probe(probe: &Probe, console: &Console) -> Result<(), Ended> {
    let move_json = |ranked: &shogi::RankedMove| {
        let outcome = outcome_json(ranked.outcome);
        json!({ "move": ranked.usi, "result": outcome["result"], "plies": outcome["plies"] })
    };
    let mut json = outcome_json(probe.outcome);
    json["sfen"] = probe.sfen.as_str().into();
    json["moves"] = probe.moves.iter().map(move_json).collect();
    console.show(&json, |out| {
        if console.line.is_some() {
            return writeln!(out, "{}: {}", probe.sfen, probe.outcome);
        }
        let whose = if probe.outcome == Outcome::Draw { "" } else { " for the player to move" };
        writeln!(out, "{BOLD}A {}{BOLD:#}{whose}.\n\n{}\n", probe.outcome, probe.diagram)?;
        probe
            .moves
            .iter()
            .try_for_each(|ranked| writeln!(out, "{:<6} {}", ranked.usi, ranked.outcome))
    })
}
