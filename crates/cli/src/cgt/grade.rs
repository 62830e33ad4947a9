use std::io::{self, Write};
use std::path::PathBuf;

use clap::{ArgGroup, Args, ValueEnum};
use hissho::cgt::problems::{Group, Report, Score};
use hissho::operations::{BaselineName, CgtGrade};
use hissho_text::counted;
use hissho_text::options::{number, seed};

use crate::console::{BOLD, Console, Ended};

#[derive(Args)]
#[command(group(ArgGroup::new("player").required(true)))]
pub(crate) struct Arguments {
    /// A file that `problems` wrote
    problems: PathBuf,
    /// An Inspect log, JSON lines or a table with `id` and `answer`, or an answer a line
    #[arg(group = "player")]
    answers: Option<PathBuf>,
    /// Grade a built-in player instead
    #[arg(long, value_enum, ignore_case = true, group = "player")]
    baseline: Option<Player>,
    /// The plies of `search` [default: 6], the playouts of `mcts` [default: 1000], or the moves
    /// that `split` looks at [default: 1000000]
    #[arg(long, value_name = "N", value_parser = number, conflicts_with = "answers")]
    effort: Option<u32>,
    /// Decides the baseline's random choices
    #[arg(long, value_name = "N", value_parser = seed, conflicts_with = "answers")]
    #[arg(default_value_t = CgtGrade::default().seed)]
    seed: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Player {
    /// Any legal move
    Random,
    /// The move that leaves it the most moves more than its opponent
    Greedy,
    /// Alpha-beta search to a fixed depth
    Search,
    /// Monte Carlo tree search
    Mcts,
    /// An exact search that splits the board into independent parts
    Split,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let mut request = CgtGrade::default();
    request.problems = arguments.problems.into();
    request.answers = arguments.answers.map(Into::into);
    request.baseline = arguments.baseline.map(|player| match player {
        Player::Random => BaselineName::Random,
        Player::Greedy => BaselineName::Greedy,
        Player::Search => BaselineName::Search,
        Player::Mcts => BaselineName::Mcts,
        Player::Split => BaselineName::Split,
    });
    request.effort = arguments.effort;
    request.seed = arguments.seed;
    let report = console.answer(&request)?;
    console.show(&report, |out| write_report(out, &report))
}

fn write_report(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let Report { all, groups, epochs, .. } = report;
    let mut asked = counted(all.problems, "problem", "problems");
    if *epochs > 1 {
        asked = format!("{} tries, at {asked} in {epochs} epochs", all.problems * epochs);
    }
    writeln!(out, "{BOLD}{} right of {asked}{BOLD:#}\n", all.right)?;
    writeln!(
        out,
        "kind            difficulty  share (95% interval)  right  losing  illegal  unreadable  missing  right of those read"
    )?;
    // A row for all kinds, or all difficulties, says nothing new if there is only one.
    let has_one_kind = groups.iter().filter(|group| group.difficulty.is_none()).count() == 1;
    let has_one_difficulty = groups.iter().filter(|group| group.kind.is_none()).count() == 1;
    if !has_one_kind && !has_one_difficulty {
        write_row(out, "all", "all", all)?;
    }
    for Group { kind, difficulty, score, .. } in groups {
        if (has_one_kind && kind.is_none()) || (has_one_difficulty && difficulty.is_none()) {
            continue;
        }
        let kind = kind.map_or("all".to_owned(), |kind| kind.to_string());
        let difficulty = difficulty.map_or("all".to_owned(), |level| level.to_string());
        write_row(out, &kind, &difficulty, score)?;
    }
    Ok(())
}

fn write_row(out: &mut dyn Write, kind: &str, difficulty: &str, score: &Score) -> io::Result<()> {
    let Score { right, losing, illegal, unreadable, missing, .. } = score;
    let share = percentage(score.share, score.share_interval);
    let of_those_read = match score.accuracy.zip(score.interval) {
        Some((accuracy, interval)) => percentage(accuracy, interval),
        None => "-".to_owned(),
    };
    writeln!(
        out,
        "{kind:14}  {difficulty:10}  {share:20}  {right:5}  {losing:6}  {illegal:7}  {unreadable:10}  {missing:7}  {of_those_read}"
    )
}

fn percentage(share: f64, [low, high]: [f64; 2]) -> String {
    format!("{:3.0}% ({:.0} to {:.0})", 100.0 * share, 100.0 * low, 100.0 * high)
}
