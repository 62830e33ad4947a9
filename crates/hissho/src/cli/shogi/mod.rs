mod codes;
mod play;
mod size;
mod solve;
mod stats;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Subcommand;
use hissho_text::{InputError, counted};
use serde_json::json;

use super::console::{BOLD, Console, Ended};
use super::picture_files::PictureFiles;
use super::source::Source;
use crate::shogi::{Outcome, Probe, Table, Variant};
use crate::{pictures, results};

#[derive(Subcommand)]
pub(super) enum Command {
    /// Solve every position of a variant
    #[command(
        after_help = "Examples:\n  hissho shogi solve 4x4 -o 4x4.table\n  hissho shogi solve 5x5-kgs -o kgs.table --checkpoint kgs.checkpoint"
    )]
    Solve(solve::Arguments),
    /// Look up a position's result, distance and ranked moves
    #[command(after_help = "Example:\n  hissho shogi probe 4x4.table 'Ks2/3k/1S1g/g3 b - 1'")]
    #[command(mut_group("picture", |group| group.conflicts_with("batch")))]
    Probe {
        /// A file that `shogi solve` wrote
        table: PathBuf,
        /// An SFEN or `startpos`, which may go on with `moves ...`
        #[arg(value_name = "SFEN")]
        typed: Vec<String>,
        #[command(flatten)]
        source: Source,
        /// Print the pieces in kanji
        #[arg(long)]
        kanji: bool,
        /// Give the best line in JSON and in batches too; it reads more of the table
        #[arg(long)]
        line: bool,
        #[command(flatten)]
        pictures: PictureFiles,
    },
    /// Tell the positions, memory and disk that solving a variant takes
    #[command(after_help = "Example:\n  hissho shogi size dobutsu")]
    Size {
        /// 4x4, 5x5-kgs, dobutsu, minishogi, or a variant file
        variant: PathBuf,
        /// Count the positions even where that takes long
        #[arg(long)]
        exact: bool,
    },
    /// Show a table's distances, longest wins and mutual zugzwangs
    #[command(
        after_help = "Example:\n  hissho shogi stats 4x4.table --reachable --svg distances.svg"
    )]
    Stats {
        /// A file that `shogi solve` wrote
        table: PathBuf,
        /// Also count the positions that play reaches from the start
        #[arg(long)]
        reachable: bool,
        #[command(flatten)]
        pictures: PictureFiles,
    },
    /// Count a table's results over Tachihara's codes, which tell identical pieces apart
    #[command(after_help = "Example:\n  hissho shogi codes 4x4.table")]
    Codes {
        /// A file that `shogi solve` wrote
        table: PathBuf,
    },
    /// Play against a table
    #[command(after_help = "Example:\n  hissho shogi play 4x4.table --side gote")]
    Play {
        /// A file that `shogi solve` wrote
        table: PathBuf,
        /// Where to start [default: startpos]
        #[arg(value_name = "SFEN")]
        typed: Vec<String>,
        /// Your side [default: the one to move]
        #[arg(long, value_enum, ignore_case = true)]
        side: Option<play::Seat>,
        /// Print the pieces in kanji
        #[arg(long)]
        kanji: bool,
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
        Command::Solve(arguments) => solve::run(&arguments, console),
        Command::Probe { table, typed, source, kanji, line, pictures } => {
            pictures.prepare()?;
            let table = open(&table, console)?;
            source.each(joined(typed).as_deref(), "an SFEN", console, |sfen, console| {
                let (probe, is_whole) =
                    (table.probe(sfen)?, !console.json && console.line.is_none());
                let line = (line || is_whole).then(|| table.best_line(sfen)).transpose()?;
                pictures.save(|| Ok(pictures::shogi::position(&table.look(&probe))))?;
                show_probe(&probe, &table.diagram(&probe, kanji), line, console)
            })
        }
        Command::Size { variant, exact } => {
            size::run(&Variant::open(variant, &console.job)?, exact, console)
        }
        Command::Stats { table, reachable, pictures } => {
            stats::run(&open(&table, console)?, reachable, &pictures, console)
        }
        Command::Codes { table } => codes::run(&open(&table, console)?, console),
        Command::Play { table, typed, side, kanji } => {
            let (table, sfen) = (open(&table, console)?, joined(typed));
            play::run(&table, sfen.as_deref().unwrap_or("startpos"), side, kanji, console)
        }
        Command::Perft { variant, depth, typed, source } => {
            let (variant, typed) = (Variant::open(variant, &console.job)?, joined(typed));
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

/// A variant is easily given for its table.
fn open(path: &Path, console: &Console) -> crate::Result<Table> {
    Table::open(path, &console.job).map_err(|error| {
        if path == Path::new("-") || Variant::load(path).is_err() {
            return error;
        }
        let name = path.display();
        let advice = format!("`hissho shogi solve {name} -o FILE` makes one");
        InputError::new(format!("{name} is a variant and not a Hissho table; {advice}")).into()
    })
}

fn write_moves(out: &mut dyn Write, probe: &Probe) -> io::Result<()> {
    probe.moves.iter().try_for_each(|ranked| writeln!(out, "{:<6} {}", ranked.usi, ranked.outcome))
}

fn show_probe(
    probe: &Probe,
    diagram: &str,
    line: Option<Vec<String>>,
    console: &Console,
) -> Result<(), Ended> {
    const MOVES_IN_ROW: usize = 12;
    let json = results::shogi::probe(probe, line.as_deref());
    let line = line.unwrap_or_default();
    console.show(&json, |out| {
        if console.line.is_some() {
            let line =
                if line.is_empty() { String::new() } else { format!(": {}", line.join(" ")) };
            return writeln!(out, "{}: {}{line}", probe.sfen, probe.outcome);
        }
        let whose = if probe.outcome == Outcome::Draw { "" } else { " for the player to move" };
        writeln!(out, "{BOLD}A {}{BOLD:#}{whose}.\n\n{diagram}\n", probe.outcome)?;
        write_moves(out, probe)?;
        if !line.is_empty() {
            writeln!(out, "\nThe best line:")?;
        }
        line.chunks(MOVES_IN_ROW).try_for_each(|row| writeln!(out, "{}", row.join(" ")))
    })
}
