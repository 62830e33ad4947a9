use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum};
use hissho_job::text::{counted, grouped};
use serde_json::json;

use super::console::{BOLD, Console, Ended};
use super::number;
use crate::files;
use crate::mastermind::{self, Game, Objective, Options};

#[derive(Args)]
pub(super) struct GameArguments {
    /// The length of a code
    #[arg(long, value_parser = number)]
    pegs: u32,
    /// The number of colours: 1 to 9, then letters; with exactly ten, 0 to 9
    #[arg(long, alias = "colours", value_parser = number)]
    colors: u32,
    /// No code uses a colour twice
    #[arg(long)]
    no_repeats: bool,
}

impl GameArguments {
    fn game(&self) -> crate::Result<Game> {
        let game = Game::new(self.pegs, self.colors)?;
        if self.no_repeats { game.without_repeats() } else { Ok(game) }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Goal {
    /// The sum of the guesses over all secrets
    Total,
    /// The most guesses for any secret
    Worst,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Find a strategy and prove that none is better
    #[command(
        after_help = "Example:\n  hissho mastermind solve --pegs 4 --colors 6 -o classic.strategy"
    )]
    Solve {
        #[command(flatten)]
        game: GameArguments,
        /// What to make least
        #[arg(long, value_enum, ignore_case = true, default_value_t = Goal::Total)]
        objective: Goal,
        /// Allow only guesses that may be the secret
        #[arg(long)]
        consistent: bool,
        /// Allow no more guesses than this for any secret
        #[arg(long, value_name = "N", value_parser = number)]
        max_guesses: Option<u32>,
        /// Fix the first guess
        #[arg(long, value_name = "GUESS")]
        first: Option<String>,
        /// Write the strategy here
        #[arg(short, long, value_name = "STRATEGY")]
        output: Option<PathBuf>,
    },
    /// List the classes of equivalent guesses after some guesses
    #[command(
        after_help = "Example:\n  hissho mastermind classes --pegs 4 --colors 6 --no-repeats 1234"
    )]
    Classes {
        #[command(flatten)]
        game: GameArguments,
        /// The guesses so far
        #[arg(value_name = "GUESS")]
        guesses: Vec<String>,
    },
    /// Score one guess
    #[command(after_help = "Example:\n  hissho mastermind score 1234 1122")]
    Score {
        /// Any symbols may stand for the colours
        secret: String,
        /// As long as the secret
        guess: String,
    },
}

pub(super) fn run(command: Command, console: &mut Console) -> Result<(), Ended> {
    match command {
        Command::Solve { game, objective, consistent, max_guesses, first, output } => {
            let mut options = Options::default();
            options.objective =
                if objective == Goal::Total { Objective::Total } else { Objective::Worst };
            (options.consistent, options.max_guesses, options.first_guess) =
                (consistent, max_guesses, first);
            solve(&game.game()?, &options, output, console)
        }
        Command::Classes { game, guesses } => {
            let (game, guesses) =
                (game.game()?, Vec::from_iter(guesses.iter().map(String::as_str)));
            let classes = console.work(|job| mastermind::classes(&game, &guesses, job))?;
            console.show(&json!({ "classes": classes.len(), "representatives": classes }), |out| {
                writeln!(
                    out,
                    "{BOLD}{}{BOLD:#} of equivalent guesses. The lowest of each:",
                    counted(classes.len(), "class", "classes")
                )?;
                classes.chunks(10).try_for_each(|row| writeln!(out, "{}", row.join(" ")))
            })
        }
        Command::Score { secret, guess } => {
            let score = mastermind::score(&secret, &guess)?;
            console
                .show(&score, |out| writeln!(out, "{} black, {} white", score.black, score.white))
        }
    }
}

fn solve(
    game: &Game,
    options: &Options,
    output: Option<PathBuf>,
    console: &Console,
) -> Result<(), Ended> {
    output.as_deref().map(files::prepare).transpose()?;
    let strategy = console.work(|job| mastermind::solve(game, options, job))?;
    output.map(|path| strategy.save(path)).transpose()?;
    let (total, worst, secrets, first_guess) =
        (strategy.total(), strategy.worst(), strategy.secrets(), strategy.first_guess());
    let is_total = options.objective == Objective::Total;
    let objective = if is_total { "total" } else { "worst" };
    let json = json!({ "total": total, "worst": worst, "secrets": secrets, "first_guess": first_guess, "optimal": true, "objective": objective });
    console.show(&json, |out| {
        let (least, guesses) =
            if is_total { ("total", total) } else { ("worst case", worst.into()) };
        writeln!(
            out,
            "{BOLD}The least {least} is {}{BOLD:#}, proved.",
            counted(guesses, "guess", "guesses")
        )?;
        writeln!(
            out,
            "This strategy opens with {first_guess} and finds {}",
            counted(secrets, "secret", "secrets")
        )?;
        writeln!(
            out,
            "with {} guesses in all: {:.4} on average, {worst} at most.",
            grouped(total),
            total as f64 / secrets as f64
        )
    })
}
