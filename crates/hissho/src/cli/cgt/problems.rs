//! `cgt problems` and `cgt grade`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{ArgGroup, Args, ValueEnum};
use hissho_text::{InputError, counted};
use serde_json::json;

use crate::cgt::problems::{self, Baseline, Difficulty, Group, Kind, Options, Report, Score, word};
use crate::cli::console::{BOLD, Console, Ended};
use crate::files;
use crate::typed::{DIFFICULTIES, number, one_of, seed};

#[derive(Args)]
pub(in crate::cli) struct Problems {
    /// How many problems
    #[arg(long, value_name = "N", value_parser = number, default_value = "10")]
    count: u32,
    /// The same seed gives the same set
    #[arg(long, value_name = "N", value_parser = seed, default_value = "0")]
    seed: u64,
    /// numbers, switches, infinitesimals, nimbers or mixed; several are taken in turn [default: all]
    #[arg(long, value_delimiter = ',', value_parser = |typed: &str| one_of("kind", typed, &Options::default().kinds))]
    kind: Vec<Kind>,
    /// easy, medium or hard; several are taken in turn
    #[arg(long, value_delimiter = ',', default_value = "medium")]
    #[arg(value_parser = |typed: &str| one_of("difficulty", typed, &DIFFICULTIES))]
    difficulty: Vec<Difficulty>,
    /// Components on a board, from 2 to 10 [default: 3, 4 or 6, by difficulty]
    #[arg(long, value_name = "N", value_parser = number)]
    size: Option<u32>,
    /// Winning moves in each problem
    #[arg(long, value_name = "N", value_parser = number, default_value = "1")]
    winning: u32,
    /// Write the problems here instead of printing them
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Args)]
#[command(group(ArgGroup::new("player").required(true)))]
pub(in crate::cli) struct Grade {
    /// A file that `problems` wrote
    problems: PathBuf,
    /// An Inspect log, JSON lines or a table with `id` and `answer`, or an answer a line
    #[arg(group = "player")]
    answers: Option<PathBuf>,
    /// Grade a built-in player instead
    #[arg(long, value_enum, ignore_case = true, group = "player")]
    baseline: Option<Player>,
    /// The plies of `search` [default: 6], or the playouts of `mcts` [default: 1000]
    #[arg(long, value_name = "N", value_parser = number, conflicts_with = "answers")]
    effort: Option<u32>,
    /// Decides the baseline's random choices
    #[arg(long, value_name = "N", value_parser = seed, default_value = "0", conflicts_with = "answers")]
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
}

impl Problems {
    pub(super) fn run(self, console: &Console) -> Result<(), Ended> {
        self.output.as_deref().map(files::prepare).transpose()?;
        let options = Options {
            seed: self.seed,
            kinds: if self.kind.is_empty() { Options::default().kinds } else { self.kind },
            difficulties: self.difficulty,
            components: self.size.map(|size| size as usize),
            winning_moves: self.winning as usize,
        };
        let set = console.work(|job| problems::generate(self.count as usize, &options, job))?;
        let Some(path) = self.output else {
            // The lines are the product, so a person gets them too.
            return set.iter().try_for_each(|problem| {
                console.show(problem, |out| writeln!(out, "{}", json!(problem)))
            });
        };
        problems::save(&set, &path)?;
        console.show(&json!({ "problems": set.len() }), |out| {
            writeln!(
                out,
                "Wrote {} to {}.",
                counted(set.len(), "problem", "problems"),
                path.display()
            )
        })
    }
}

impl Grade {
    pub(super) fn run(self, console: &Console) -> Result<(), Ended> {
        let set = problems::load(&self.problems, &console.job)?;
        let baseline = match (self.baseline, self.effort) {
            (Some(Player::Search), plies) => Baseline::Search(plies.unwrap_or(6)),
            (Some(Player::Mcts), playouts) => Baseline::MonteCarlo(playouts.unwrap_or(1000)),
            (_, Some(_)) => {
                return Err(InputError::new("only `search` and `mcts` take --effort").into());
            }
            (Some(Player::Greedy), _) => Baseline::Greedy,
            _ => Baseline::Random,
        };
        let epochs = console.work(|job| match &self.answers {
            Some(path) => problems::load_epochs(path, &set, job),
            None => problems::play(&set, baseline, self.seed, job).map(|replies| vec![replies]),
        })?;
        let report = problems::grade_epochs(&set, &epochs)?;
        console.show(&report, |out| write_report(out, &report))
    }
}

fn percentage(share: f64, [low, high]: [f64; 2]) -> String {
    format!("{:3.0}% ({:.0} to {:.0})", 100.0 * share, 100.0 * low, 100.0 * high)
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
    // A group over all of one kind or difficulty says nothing new if there is only one.
    let is_only = |part: fn(&Group) -> bool| groups.iter().filter(|group| part(group)).count() == 1;
    let (one_kind, one_difficulty) =
        (is_only(|group| group.difficulty.is_none()), is_only(|group| group.kind.is_none()));
    for Group { kind, difficulty, score } in
        [Group { kind: None, difficulty: None, score: *all }].iter().chain(groups)
    {
        if (one_kind && kind.is_none()) || (one_difficulty && difficulty.is_none()) {
            continue;
        }
        let [kind, difficulty] =
            [kind.map(word), difficulty.map(word)].map(|word| word.unwrap_or("all".to_owned()));
        let Score { right, losing, illegal, unreadable, missing, .. } = score;
        let share = percentage(score.share, score.share_interval);
        let of_those_read = match score.accuracy.zip(score.interval) {
            Some((accuracy, interval)) => percentage(accuracy, interval),
            None => "-".to_owned(),
        };
        writeln!(
            out,
            "{kind:14}  {difficulty:10}  {share:20}  {right:5}  {losing:6}  {illegal:7}  {unreadable:10}  {missing:7}  {of_those_read}"
        )?;
    }
    Ok(())
}
