use bytesize::ByteSize;
use hissho_text::counted;
use serde_json::json;

use crate::cli::console::{BOLD, Console, Ended};
use crate::shogi::{Positions, Size, Variant};

fn bytes(count: f64) -> String {
    if count < u64::MAX as f64 {
        ByteSize(count as u64).display().si().to_string()
    } else {
        format!("{count:.1e} bytes")
    }
}

pub(super) fn run(variant: &Variant, must_count: bool, console: &Console) -> Result<(), Ended> {
    let Size { positions, least_memory, memory, disk, limit } =
        console.work(|job| variant.size(must_count, job))?;
    let (mut json, headline) = match positions {
        Positions::Counted(count) => {
            (json!({ "positions": count.to_string() }), counted(count, "position", "positions"))
        }
        Positions::Estimated { about, give_or_take } => (
            json!({ "estimated_positions": about, "give_or_take": give_or_take }),
            format!("About {about:.2e} positions, give or take {give_or_take:.1e}"),
        ),
    };
    (json["memory_at_least"], json["limit"]) = (least_memory.to_string().into(), limit.into());
    (json["estimated_memory"], json["estimated_disk"]) =
        (memory.round().into(), disk.round().into());
    console.show(&json, |out| {
        writeln!(out, "{BOLD}{headline}{BOLD:#}")?;
        writeln!(
            out,
            "memory  about {}, and at least {}",
            bytes(memory),
            bytes(least_memory as f64)
        )?;
        writeln!(out, "disk    about {}", bytes(disk))?;
        let free = console.job.0.free_memory();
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
    })
}
