use std::io::{self, Write};
use std::path::PathBuf;

use bytesize::ByteSize;
use clap::Args;
use hissho::operations::ShogiSize;
use hissho::shogi::{Positions, Size};
use hissho_text::counted;

use crate::console::{BOLD, Console, Ended};

#[derive(Args)]
pub(crate) struct Arguments {
    /// 4x4, 5x5-kgs, anpanman, dobutsu, gorogoro, judkins, kyoto, micro, minishogi, or a variant file
    variant: PathBuf,
    /// Count the positions even where that takes long
    #[arg(long)]
    exact: bool,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let mut request = ShogiSize::default();
    request.game.variant = Some(arguments.variant.into());
    request.exact = arguments.exact;
    let answer = console.answer(&request)?;
    console.show(&answer, |out| write_size(out, &answer.size, console.job.free_memory()))
}

fn bytes(count: f64) -> String {
    if count < u64::MAX as f64 {
        ByteSize(count as u64).display().si().to_string()
    } else {
        format!("{count:.1e} bytes")
    }
}

/// A rough time, in the largest unit of which it has two.
fn duration(seconds: f64) -> String {
    const DAY: f64 = 86_400.0;
    let units = [
        ("years", 365.25 * DAY),
        ("days", DAY),
        ("hours", 3600.0),
        ("minutes", 60.0),
        ("seconds", 1.0),
    ];
    match units.into_iter().find(|&(_, length)| seconds >= 2.0 * length) {
        Some((unit, length)) if seconds / length >= 1e3 => {
            format!("{:.1e} {unit}", seconds / length)
        }
        Some((unit, length)) => format!("{:.0} {unit}", seconds / length),
        None => "a second".to_owned(),
    }
}

fn write_size(out: &mut dyn Write, size: &Size, free: u64) -> io::Result<()> {
    let &Size { positions, least_memory, memory, disk, seconds, limit, .. } = size;
    match positions {
        Positions::Counted(count) => {
            writeln!(out, "{BOLD}{}{BOLD:#}", counted(count, "position", "positions"))?;
        }
        Positions::Estimated { about, give_or_take } => {
            writeln!(
                out,
                "{BOLD}About {about:.2e} positions, give or take {give_or_take:.1e}{BOLD:#}"
            )?;
        }
        _ => {}
    }
    writeln!(out, "memory  about {}, and at least {}", bytes(memory), bytes(least_memory as f64))?;
    writeln!(out, "disk    about {}", bytes(disk))?;
    writeln!(out, "time    about {} on one core", duration(seconds))?;
    match limit {
        Some(limit) => writeln!(out, "It cannot be solved: {limit}."),
        None if least_memory > free => {
            writeln!(out, "It does not fit in the memory limit of {}.", bytes(free as f64))
        }
        None if memory > free as f64 => {
            writeln!(out, "It may not fit in the memory limit of {}.", bytes(free as f64))
        }
        None => Ok(()),
    }
}
