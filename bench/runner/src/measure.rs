use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

/// The cost of one whole process, its start included.
#[derive(Clone, Copy)]
pub struct Measurement {
    /// User and system seconds.
    pub cpu: f64,
    pub wall: f64,
    /// The peak resident size.
    pub megabytes: f64,
}

impl Measurement {
    /// The cost of this process and then another.
    pub fn and_then(self, next: Self) -> Self {
        Self {
            cpu: self.cpu + next.cpu,
            wall: self.wall + next.wall,
            megabytes: self.megabytes.max(next.megabytes),
        }
    }
}

/// Runs `command` on a short `input`. It must succeed, and its standard output is returned too.
pub fn measure(command: &mut Command, input: &str) -> io::Result<(Measurement, String)> {
    let program = command.get_program().display().to_string();
    let started = Instant::now();
    let mut output = String::new();
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .map_err(|error| io::Error::other(format!("cannot run {program}: {error}")))?;
    child.stdin.take().expect("it is piped").write_all(input.as_bytes())?;
    child.stdout.take().expect("it is piped").read_to_string(&mut output)?;
    let usage = child.wait4()?;
    if !usage.status.success() {
        return Err(io::Error::other(format!("{program} ended with {}", usage.status)));
    }
    let cpu = (usage.rusage.utime + usage.rusage.stime).as_secs_f64();
    Ok((
        Measurement {
            cpu,
            wall: started.elapsed().as_secs_f64(),
            megabytes: usage.rusage.maxrss as f64 / 1e6,
        },
        output,
    ))
}

/// The run with the median CPU time.
pub fn median(mut runs: Vec<Measurement>) -> Option<Measurement> {
    runs.sort_by(|one, other| one.cpu.total_cmp(&other.cpu));
    runs.get(runs.len() / 2).copied()
}
