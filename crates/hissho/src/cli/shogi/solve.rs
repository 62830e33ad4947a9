use std::io::{self, Write};
use std::path::PathBuf;

use bytesize::ByteSize;
use clap::Args;
use hissho_retrograde::Peers;
use hissho_text::{counted, grouped};

use crate::cli::checkpoints::{self, Checkpoints};
use crate::cli::console::{BOLD, Console, Ended};
use crate::cli::ranks;
use crate::shogi::{self, Outcome, Summary, Variant};
use crate::{Result, files, results};

#[derive(Args)]
pub(in crate::cli) struct Arguments {
    /// 4x4, 5x5-kgs, dobutsu, or a variant file
    variant: PathBuf,
    /// Write the table here
    #[arg(short, long, value_name = "TABLE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    checkpoints: Checkpoints,
    /// Solve the whole game in this process, even under `mpirun` or `srun`
    #[arg(long)]
    alone: bool,
    #[arg(from_global)]
    memory: Option<u64>,
}

pub(super) fn run(arguments: &Arguments, console: &Console) -> std::result::Result<(), Ended> {
    ranks::among(arguments.alone, |peers, neighbours| {
        // Each rank would take most of the machine's free memory for its own.
        let job = &console.job.0;
        if arguments.memory.is_none() {
            job.limit_memory(job.free_memory() / neighbours);
        }
        let ended = peers.agree(solve(arguments, peers, console));
        // The first rank speaks for all, with its exit status too.
        if !peers.is_first() {
            return Ok(());
        }
        let (summary, bytes_sent) = ended?;
        let mut json = results::shogi::summary(&summary);
        if peers.count() > 1 {
            (json["ranks"], json["bytes_sent"]) = (peers.count().into(), bytes_sent.into());
        }
        console.show(&json, |out| {
            describe(&summary, out)?;
            match peers.count() {
                1 => Ok(()),
                ranks => {
                    writeln!(out, "The {ranks} ranks sent each other {}.", ByteSize(bytes_sent))
                }
            }
        })
    })?
}

/// Also gives the bytes that the ranks sent.
fn solve(arguments: &Arguments, peers: &Peers<'_>, console: &Console) -> Result<(Summary, u64)> {
    let (variant, output) = (Variant::open(&arguments.variant, &console.job)?, &arguments.output);
    output.as_deref().filter(|_| peers.is_first()).map(files::prepare).transpose()?;
    if output.is_none() && peers.is_first() && !console.json {
        console.note("no table will be kept; `-o FILE` keeps it, for `probe` and `verify`");
    }
    let checkpoint = arguments.checkpoints.wanted(console).filter(|_| peers.is_first());
    let open = |checkpoint| checkpoints::open(checkpoint, &variant.work(), console);
    let open = checkpoint.as_ref().map(open).transpose()?;
    let work = |job: &_| {
        let solution = shogi::solve_among(&variant, peers, open.as_ref(), job)?;
        output.iter().try_for_each(|path| solution.save_among(path, peers, job))?;
        Ok((solution.summary(), peers.bytes_sent()?))
    };
    let ended: Result<_> = if peers.is_first() { console.work(work) } else { work(&console.job) };
    checkpoints::close(open, ended.is_ok(), console);
    ended
}

fn describe(summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    let &Summary { positions, wins, losses, draws, longest, start } = summary;
    let whose = if start == Outcome::Draw { "" } else { " for the player to move" };
    writeln!(out, "{BOLD}The start is a {start}{BOLD:#}{whose}.")?;
    let width = grouped(positions).len();
    for (name, count) in
        [("positions", positions), ("wins", wins), ("losses", losses), ("draws", draws)]
    {
        writeln!(out, "{name:<9} {:>width$}", grouped(count))?;
    }
    writeln!(out, "The longest decided game takes {}.", counted(longest, "ply", "plies"))
}
