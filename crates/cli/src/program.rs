//! The options that every command has, and the choice of a command.

use std::ffi::OsString;
use std::io::Write;
use std::num::NonZeroUsize;
use std::time::Duration;

use clap::builder::PossibleValuesParser;
use clap::{Arg, Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use hissho::{Encoding, Job, Limits};
use hissho_text::options::{duration, size, threads};
use serde_json::json;

use crate::console::{Console, Ended, bad_input};
use crate::{cgt, mastermind, overwrites, puyo, reproduce, serve, shogi, verify};

/// Solves games exactly and proves its answers.
#[derive(Parser)]
#[command(
    name = "hissho",
    bin_name = "hissho",
    version,
    after_help = "Example:\n  hissho shogi solve 4x4 -o 4x4.table"
)]
struct Cli {
    #[command(flatten)]
    common: Common,
    #[command(subcommand)]
    command: Command,
}

#[derive(Args)]
#[command(next_help_heading = "Options for every command")]
struct Common {
    /// Print each result as one line of JSON
    #[arg(long, global = true)]
    json: bool,
    /// Show no progress
    #[arg(long, global = true)]
    quiet: bool,
    /// Worker threads [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = threads)]
    threads: Option<NonZeroUsize>,
    /// The memory to stay within, as in 8G [default: most of what is free]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    memory: Option<u64>,
    /// Give up after this long, as in 90s or 2h
    #[arg(long, global = true, value_name = "TIME", value_parser = duration)]
    time_limit: Option<Duration>,
    /// The encoding of text files, as in shift_jis or windows-1252 [default: UTF-8]
    #[arg(long, global = true, value_name = "LABEL")]
    encoding: Option<Encoding>,
}

#[derive(Subcommand)]
enum Command {
    /// Values of combinatorial games
    #[command(subcommand, after_help = "Example:\n  hissho cgt analyze domineering '...|...'")]
    Cgt(cgt::Command),
    /// Small shogi variants, solved completely
    #[command(subcommand, after_help = "Example:\n  hissho shogi solve 4x4 -o 4x4.table")]
    Shogi(shogi::Command),
    /// Single-player Puyo Puyo
    #[command(subcommand, after_help = "Example:\n  hissho puyo solve --width 2 --colors 4")]
    Puyo(puyo::Command),
    /// Optimal Mastermind strategies
    #[command(subcommand, after_help = "Example:\n  hissho mastermind solve --pegs 4 --colors 6")]
    Mastermind(mastermind::Command),
    /// Check a table, proof or strategy with rules that no solver shares
    #[command(after_help = "Example:\n  hissho verify 4x4.table")]
    Verify(verify::Arguments),
    /// Recompute the claims of the five papers
    #[command(after_help = "Example:\n  hissho reproduce tachihara -o report")]
    Reproduce(reproduce::Arguments),
    /// Explore the games in a browser
    #[command(after_help = "Examples:\n  hissho serve\n  hissho serve dobutsu.table --port 8000")]
    Serve(serve::Arguments),
    /// Print the script that lets a shell complete these commands
    #[command(after_help = "Example:\n  source <(hissho completions bash)")]
    Completions {
        /// The shell
        #[arg(value_enum, ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

/// Runs the program, and gives its exit status. The first argument is its name.
pub fn run(arguments: &[OsString]) -> u8 {
    let parsed = Cli::command()
        .try_get_matches_from(arguments)
        .and_then(|matches| Ok((Cli::from_arg_matches(&matches)?, matches)));
    let (Cli { common, command }, matches) = match parsed {
        Ok(parsed) => parsed,
        Err(usage) => return refuse_usage(&usage, arguments),
    };
    let mut limits = Limits::default();
    limits.threads = common.threads;
    limits.memory = common.memory;
    limits.time = common.time_limit;
    let job = Job::new(limits).with_encoding(common.encoding.unwrap_or_default());
    let mut console = Console::new(job, common.json, common.quiet);
    let files = overwrites::Files::of(&matches);
    if let Err(refusal) = files.refuse_overwrites() {
        return console.status(refusal.into());
    }
    console.reports_on_stderr = files.take_standard_output();
    let ended = match command {
        Command::Cgt(command) => cgt::run(command, &mut console),
        Command::Shogi(command) => shogi::run(command, &mut console),
        Command::Puyo(command) => puyo::run(command, &mut console),
        Command::Mastermind(command) => mastermind::run(command, &mut console),
        Command::Reproduce(arguments) => reproduce::run(arguments, &mut console),
        Command::Verify(arguments) => verify::run(arguments, &mut console),
        Command::Serve(arguments) => serve::run(arguments, &mut console),
        Command::Completions { shell } => completions(shell, &console),
    };
    ended.err().map_or(0, |ended| console.status(ended))
}

fn completions(shell: clap_complete::Shell, console: &Console) -> Result<(), Ended> {
    // Only here, as the parser itself also takes these names in other spellings.
    let with_names = |argument: Arg| match argument.get_id().as_str() {
        "ruleset" => argument.value_parser(PossibleValuesParser::new(hissho::cgt::rulesets())),
        _ => argument,
    };
    let mut command = Cli::command().mut_subcommand("cgt", |cgt| {
        cgt.mut_subcommand("analyze", |analyze| analyze.mut_args(with_names))
            .mut_subcommand("outcome", |outcome| outcome.mut_args(with_names))
    });
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "hissho", &mut script);
    console
        .show(&json!({ "script": String::from_utf8_lossy(&script) }), |out| out.write_all(&script))
}

fn refuse_usage(usage: &clap::Error, arguments: &[OsString]) -> u8 {
    let _closed_pipe = usage.print();
    if !usage.use_stderr() {
        return 0;
    }
    if arguments.iter().any(|argument| argument == "--json") {
        let text = usage.to_string();
        let reason =
            text.trim_start_matches("error: ").split("\n\nUsage:").next().unwrap_or_default();
        let error = bad_input(reason.split_whitespace().collect::<Vec<_>>().join(" "));
        let _closed_pipe = writeln!(std::io::stdout(), "{}", json!(error));
    }
    2
}
