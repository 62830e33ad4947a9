//! `shogi usi`: a table as an engine, on standard input and output.

use std::io::{self, BufRead, Read};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::time::Duration;

use clap::Args;
use hissho::shogi::UsiEngine;
use hissho::{ErrorKind, Job};
use serde_json::json;

use crate::console::{Console, Ended};

/// More than the engine takes, so that it sees when a line is too long.
const LONGEST_LINE: u64 = 2 << 20;
/// How many commands may wait, unanswered, ahead of a `stop`.
const READ_AHEAD: usize = 8;
/// How often to look for a signal while there is no command.
const POLL: Duration = Duration::from_millis(100);

#[derive(Args)]
pub(crate) struct Arguments {
    /// A file that `shogi solve` wrote
    table: PathBuf,
}

/// A line of input, and the job that answers it.
struct Command {
    line: String,
    job: Job,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let table = console.workspace.table(Some(&arguments.table.into()), &console.job)?;
    let mut engine = UsiEngine::new(table);
    let (sender, commands) = mpsc::sync_channel(READ_AHEAD);
    let limits = console.job.clone();
    std::thread::spawn(move || {
        if let Err(error) = read_commands(&sender, &limits) {
            let _may_have_quit = sender.send(Err(error));
        }
    });
    loop {
        // The time limit is for each answer, so only a signal ends the session.
        if let Err(stop) = console.job.check()
            && stop.kind() == ErrorKind::Interrupted
        {
            return Err(stop.into());
        }
        let Command { line, job } = match commands.recv_timeout(POLL) {
            Ok(command) => command?,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        };
        for reply in engine.respond(&line, &job)? {
            console.show(&json!({ "reply": reply }), |out| writeln!(out, "{reply}"))?;
        }
    }
}

/// Passes on each line until `quit`. It has a thread of its own, so that `stop` can end a search.
fn read_commands(sender: &SyncSender<io::Result<Command>>, limits: &Job) -> io::Result<()> {
    let mut input = io::stdin().lock();
    let mut last_go: Option<Job> = None;
    loop {
        let mut bytes = Vec::new();
        let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)?;
        if length == 0 {
            return Ok(());
        }
        if length as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        let line = String::from_utf8_lossy(&bytes).into_owned();
        let job = limits.renewed();
        let name = line.split_whitespace().next().unwrap_or_default();
        match name {
            "go" => last_go = Some(job.clone()),
            "stop" | "gameover" | "quit" => last_go.iter().for_each(Job::cancel),
            _ => {}
        }
        if name == "quit" || sender.send(Ok(Command { line, job })).is_err() {
            return Ok(());
        }
    }
}
