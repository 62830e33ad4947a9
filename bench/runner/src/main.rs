//! Times Hissho's workloads, and each peer that it is given in the same run. Started by `bench/run`.

mod measure;
mod workloads;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use clap::Parser;

use crate::measure::{Measurement, measure, median};
use crate::workloads::{PEER_FOLDER, Workload};

/// Prints a Markdown table of CPU time, wall time, peak memory and the ratio to each peer.
#[derive(Parser)]
#[command(name = "bench/run")]
struct Arguments {
    /// Run only the workloads whose names contain one of these
    names: Vec<String>,
    /// The program to time
    #[arg(long, hide = true)]
    hissho: PathBuf,
    /// fancidev's mmstrat, the peer for Mastermind
    #[arg(long, value_name = "PATH")]
    mmstrat: Option<PathBuf>,
    /// The program in bench/cgt-peer, the peer for game values
    #[arg(long, value_name = "PATH")]
    cgt: Option<PathBuf>,
    /// Clausecker's gentb, the peer for Dobutsu shogi
    #[arg(long, value_name = "PATH")]
    gentb: Option<PathBuf>,
    /// Selby's solver, the peer for Wordle, in the folder that has its word lists
    #[arg(long, value_name = "PATH")]
    selby: Option<PathBuf>,
    /// Bullock's Obsequi, the peer for who wins Domineering
    #[arg(long, value_name = "PATH")]
    obsequi: Option<PathBuf>,
    /// MCGS 1.5, the peer for who wins Clobber
    #[arg(long, value_name = "PATH")]
    mcgs: Option<PathBuf>,
    /// SEGClobber, the peer for rows of Clobber, in the folder that has its database
    #[arg(long, value_name = "PATH")]
    segclobber: Option<PathBuf>,
    /// SBHSolver, built for 4x4, the peer for NoGo
    #[arg(long, value_name = "PATH")]
    sbhsolver: Option<PathBuf>,
    /// Beling's ogsolve, the peer for octal games
    #[arg(long, value_name = "PATH")]
    ogsolve: Option<PathBuf>,
    /// A driver for Pon!通, the peer for Puyo puzzles
    #[arg(long, value_name = "PATH")]
    pon2: Option<PathBuf>,
    /// A plain solver of Connect Four, which takes the width and the height
    #[arg(long, value_name = "PATH")]
    connect_four: Option<PathBuf>,
    /// `morris6` of Liou's solved-games, the peer for six men's morris
    #[arg(long, value_name = "PATH")]
    morris6: Option<PathBuf>,
    /// The `hissho` command of the installed Python package, for games of your own
    #[arg(long, value_name = "PATH")]
    python_hissho: Option<PathBuf>,
    /// Hissho as of commit b064595, a second peer for Dobutsu shogi
    #[arg(long, value_name = "PATH")]
    b064595: Option<PathBuf>,
    /// Hissho's thread counts; the peers always have one
    #[arg(long, value_delimiter = ',', default_value = "1")]
    threads: Vec<u32>,
    /// Report the median of this many runs of each program, taken in turns. A program is not run
    /// again once it has had 10 CPU seconds
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Include the searches that take Hissho minutes
    #[arg(long)]
    long: bool,
}

impl Arguments {
    fn peer(&self, flag: &str) -> Option<&PathBuf> {
        let peers = [
            ("mmstrat", &self.mmstrat),
            ("cgt", &self.cgt),
            ("gentb", &self.gentb),
            ("selby", &self.selby),
            ("obsequi", &self.obsequi),
            ("mcgs", &self.mcgs),
            ("segclobber", &self.segclobber),
            ("sbhsolver", &self.sbhsolver),
            ("ogsolve", &self.ogsolve),
            ("pon2", &self.pon2),
            ("connect-four", &self.connect_four),
            ("morris6", &self.morris6),
            ("b064595", &self.b064595),
        ];
        peers.into_iter().find(|&(name, _)| name == flag)?.1.as_ref()
    }
}

fn main() -> ExitCode {
    run(&Arguments::parse()).map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    let is_named =
        |workload: &Workload| arguments.names.iter().any(|name| workload.name.contains(name));
    let mut workloads = workloads::all();
    workloads.retain_mut(|workload| locate_files(workload, arguments));
    workloads.retain(|workload| {
        (arguments.long || !workload.long) && (arguments.names.is_empty() || is_named(workload))
    });
    workloads.retain(|workload| !workload.needs_python || arguments.python_hissho.is_some());
    if workloads.is_empty() {
        return Err("no workload has such a name; some need --long or a peer".into());
    }
    println!(
        "| workload | threads | CPU s | wall s | peak MB | peer CPU s | peer MB | CPU ratio |"
    );
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |");
    workloads.iter().try_for_each(|workload| {
        report(workload, arguments).map_err(|error| format!("{}: {error}", workload.name).into())
    })
}

/// Fills in the peer's folder. False if the workload needs that and the peer was not given.
fn locate_files(workload: &mut Workload, arguments: &Arguments) -> bool {
    let Some(peer) = &mut workload.peer else { return true };
    let program = arguments.peer(peer.flag).and_then(|program| std::path::absolute(program).ok());
    let preparation = workload.preparation.iter_mut().flatten();
    let all = workload.arguments.iter_mut().chain(preparation).chain(&mut peer.arguments);
    for argument in all.filter(|argument| argument.contains(PEER_FOLDER)) {
        let Some(folder) = program.as_deref().and_then(Path::parent) else { return false };
        *argument = argument.replace(PEER_FOLDER, &folder.to_string_lossy());
    }
    true
}

fn report(workload: &Workload, arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    if let Some(preparation) = &workload.preparation {
        let mut command = Command::new(std::path::absolute(&arguments.hissho)?);
        measure(command.args(preparation).current_dir(&folder), "")?;
    }
    let python_hissho = arguments.python_hissho.as_ref().filter(|_| workload.needs_python);
    let hissho = python_hissho.unwrap_or(&arguments.hissho);
    let mut ours = vec![Vec::new(); arguments.threads.len()];
    let mut theirs = Vec::new();
    for _ in 0..arguments.runs {
        for (threads, runs) in arguments.threads.iter().zip(&mut ours) {
            if is_worth_repeating(runs) {
                runs.push(time_hissho(workload, hissho, *threads, folder.path())?);
            }
        }
        if is_worth_repeating(&theirs) {
            theirs.extend(time_peer(workload, arguments, folder.path())?);
        }
    }
    let peer = median(theirs);
    for (threads, Measurement { cpu, wall, megabytes }) in
        arguments.threads.iter().zip(ours.into_iter().filter_map(median))
    {
        let beside = peer.map_or("| |".to_owned(), |peer| {
            format!("{:.2} | {:.0} | {:.1}x", peer.cpu, peer.megabytes, peer.cpu / cpu)
        });
        println!(
            "| {} | {threads} | {cpu:.3} | {wall:.3} | {megabytes:.0} | {beside} |",
            workload.name
        );
    }
    Ok(())
}

/// A long run evens out the machine's drift by itself. An even number of runs has no median.
fn is_worth_repeating(runs: &[Measurement]) -> bool {
    const ENOUGH_SECONDS: f64 = 10.0;
    runs.len().is_multiple_of(2) || runs.iter().map(|run| run.cpu).sum::<f64>() < ENOUGH_SECONDS
}

/// A wrong answer is an error, however fast it came.
fn time_hissho(
    workload: &Workload,
    hissho: &Path,
    threads: u32,
    folder: &Path,
) -> Result<Measurement, Box<dyn Error>> {
    let mut command = Command::new(std::path::absolute(hissho)?);
    command
        .args(["--json", "--threads", &threads.to_string()])
        .args(&workload.arguments)
        .current_dir(folder);
    let (measurement, output) = measure(&mut command, "")?;
    let (field, expected) = workload.answer;
    let result: serde_json::Value =
        serde_json::from_str(output.lines().last().unwrap_or_default())?;
    let found = result.pointer(&format!("/{field}")).unwrap_or_default().to_string();
    if !workload.accepts(found.trim_matches('"')) {
        return Err(format!("`{field}` is {found:.80}, not {expected}").into());
    }
    Ok(measurement)
}

fn time_peer(
    workload: &Workload,
    arguments: &Arguments,
    folder: &Path,
) -> Result<Option<Measurement>, Box<dyn Error>> {
    let Some(peer) = &workload.peer else { return Ok(None) };
    let Some(program) = arguments.peer(peer.flag) else { return Ok(None) };
    let program = std::path::absolute(program)?;
    let home = program.parent().filter(|_| peer.runs_at_home);
    let mut command = Command::new(&program);
    command.args(&peer.arguments).envs(peer.environment.iter().copied());
    command.current_dir(home.unwrap_or(folder));
    let first_input = peer.inputs.first().map_or("", String::as_str);
    let (mut total, mut output) = measure(&mut command, first_input)?;
    for input in peer.inputs.iter().skip(1) {
        let (measurement, printed) = measure(&mut command, input)?;
        total = total.and_then(measurement);
        output += &printed;
    }
    if !output.contains(peer.prints) {
        return Err(format!("the peer found another answer: {output:.80}").into());
    }
    Ok(Some(total))
}
