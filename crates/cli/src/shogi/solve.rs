use std::io::{self, Write};
use std::path::PathBuf;

use bytesize::ByteSize;
use clap::Args;
use hissho::Cluster;
use hissho::operations::{ShogiSolve, SolveAnswer};
use hissho::shogi::{Outcome, Summary};
use hissho_text::{counted, grouped};

use crate::checkpoints::Checkpoints;
use crate::console::{BOLD, Console, Ended};

#[derive(Args)]
pub(crate) struct Arguments {
    /// 4x4, 5x5-kgs, anpanman, dobutsu, or a variant file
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

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let cluster = if arguments.alone { None } else { Cluster::join()? };
    let mut request = ShogiSolve::default();
    request.game.variant = Some(arguments.variant.into());
    request.output = arguments.output.map(Into::into);
    request.resuming = arguments.checkpoints.resuming(console);
    if let Some(cluster) = &cluster {
        // Each rank would take most of the machine's free memory for its own.
        if arguments.memory.is_none() {
            cluster.share_memory(&console.job);
        }
        if !cluster.is_first() {
            let _first_rank_speaks_for_all =
                request.answer_among(cluster, &mut console.workspace, &console.job);
            return Ok(());
        }
    }
    // A variant that cannot be read is reported by the solve, where the other ranks learn of it too.
    if request.output.is_none() && !console.json && console.prepare(&request).is_ok() {
        console.note("no table will be kept; `-o FILE` keeps it, for `probe` and `verify`");
    }
    let answer = match &cluster {
        Some(cluster) => {
            console.work(|workspace, job| request.answer_among(cluster, workspace, job))?
        }
        None => console.answer(&request)?,
    };
    console.show(&answer, |out| describe(&answer, out))
}

fn describe(answer: &SolveAnswer, out: &mut dyn Write) -> io::Result<()> {
    let Summary { positions, wins, losses, draws, longest, start, .. } = answer.summary;
    let whose = if start == Outcome::Draw { "" } else { " for the player to move" };
    writeln!(out, "{BOLD}The start is a {start}{BOLD:#}{whose}.")?;
    let width = grouped(positions).len();
    for (name, count) in
        [("positions", positions), ("wins", wins), ("losses", losses), ("draws", draws)]
    {
        writeln!(out, "{name:<9} {:>width$}", grouped(count))?;
    }
    writeln!(out, "The longest decided game takes {}.", counted(longest, "ply", "plies"))?;
    if let Some((ranks, bytes)) = answer.ranks.zip(answer.bytes_sent) {
        writeln!(out, "The {ranks} ranks sent each other {}.", ByteSize(bytes))?;
    }
    Ok(())
}
