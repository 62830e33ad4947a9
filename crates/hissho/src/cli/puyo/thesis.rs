use clap::{Args, Subcommand, ValueEnum};
use hissho_text::{InputError, counted};
use serde_json::json;

use super::fields::write_field;
use crate::cli::console::{BOLD, Console, Ended};
use crate::cli::number;
use crate::puyo::Game;
use crate::puyo::thesis::{self, Adversary, ChainGoal, ChainOptions};

#[derive(Subcommand)]
pub(in crate::cli) enum Command {
    /// Play every placement against every pair that one of its adversaries may deal
    #[command(
        after_help = "Example:\n  hissho puyo thesis adversary borders --width 7 --colors 12 --pairs 7"
    )]
    Adversary {
        /// Which of them
        #[arg(value_enum, ignore_case = true)]
        name: AdversaryName,
        #[command(flatten)]
        game: GameArguments,
        /// The pairs to place
        #[arg(long, default_value_t = 4, value_name = "N", value_parser = number)]
        pairs: u32,
    },
    /// Property 3.1: the most colours that can threaten a row of four at once
    #[command(after_help = "Example:\n  hissho puyo thesis threats --width 5 --lookahead 1")]
    Threats {
        /// The number of columns
        #[arg(long, value_parser = number)]
        width: u32,
        /// The pairs that the player sees beyond the falling one
        #[arg(long, default_value_t = 0, value_parser = number)]
        lookahead: u32,
    },
    /// Conjecture 5.1: the most vertical pairs that a chain at width 2 can leave
    #[command(after_help = "Example:\n  hissho puyo thesis chains 4")]
    Chains {
        /// The length of the chain
        #[arg(value_parser = number)]
        length: u32,
        /// Find the fewest that it can use up instead
        #[arg(long)]
        fewest_used: bool,
        /// The most puyos in a group, from 4 to 6 [default: 4]
        #[arg(long, value_name = "N", value_parser = number)]
        largest_group: Option<u32>,
        /// The most shapes kept for each length [default: 30000]
        #[arg(long, value_name = "N", value_parser = number)]
        beam: Option<u32>,
    },
    /// Property 5.2: the single puyos that a stack and its reverse in one column cost
    #[command(after_help = "Example:\n  hissho puyo thesis symmetric --colors 10 --pairs 13")]
    Symmetric(Plays),
    /// Property 5.3: the spare puyos that a stack and its reverse in the other column cost
    #[command(after_help = "Example:\n  hissho puyo thesis mirrored --colors 6 --pairs 9")]
    Mirrored(Plays),
    /// Figure 5.7: a board of width 2 that a periodic input can leave
    #[command(after_help = "Example:\n  hissho puyo thesis leaving AB,CD --pairs 9 --puyos AB")]
    Leaving {
        /// The pairs of one period, as in AB,CD
        input: String,
        /// The pairs to place
        #[arg(long, value_name = "N", value_parser = number)]
        pairs: u32,
        /// A letter for each puyo that is to be left [default: none]
        #[arg(long, default_value = "", hide_default_value = true)]
        puyos: String,
    },
}

#[derive(Args)]
pub(in crate::cli) struct Plays {
    /// An even number of colours, dealt as AB, CD, ... round and round
    #[arg(long, alias = "colours", value_parser = number)]
    colors: u32,
    /// The most pairs in a play
    #[arg(long, value_name = "N", value_parser = number)]
    pairs: u32,
}

#[derive(Clone, Copy, ValueEnum)]
pub(in crate::cli) enum AdversaryName {
    /// Property 3.1
    #[value(alias = "3.1")]
    Threats,
    /// Property 3.2
    #[value(alias = "3.2")]
    Borders,
    /// Chapter 4: width 2, 5 colours, lookahead 1
    #[value(alias = "4.3")]
    ThreeRules,
}

impl AdversaryName {
    pub(super) fn adversary(self) -> Adversary {
        [Adversary::Threats, Adversary::Borders, Adversary::ThreeRules][self as usize]
    }
}

#[derive(Args)]
pub(in crate::cli) struct GameArguments {
    /// The number of columns
    #[arg(long, value_parser = number)]
    width: Option<u32>,
    /// The number of colours [default for an adversary: as many as the thesis gives it]
    #[arg(long, alias = "colours", value_parser = number)]
    colors: Option<u32>,
    /// The pairs that the player sees beyond the falling one [default: 0]
    #[arg(long, value_parser = number)]
    lookahead: Option<u32>,
}

impl GameArguments {
    /// `None` unless it is stated in full.
    pub(super) fn whole(&self) -> Option<crate::Result<Game>> {
        Some(
            Game::new(self.width?, self.colors?)
                .and_then(|game| game.with_lookahead(self.lookahead.unwrap_or(0))),
        )
    }

    pub(super) fn against(&self, adversary: Adversary) -> crate::Result<Game> {
        let is_fixed = adversary == Adversary::ThreeRules;
        let width =
            self.width.or(is_fixed.then_some(2)).ok_or_else(|| InputError::new("give --width"))?;
        let lookahead = self.lookahead.unwrap_or(is_fixed.into());
        Game::new(width, self.colors.unwrap_or(adversary.colors_needed(width, lookahead)))?
            .with_lookahead(lookahead)
    }
}

pub(super) fn run(command: Command, console: &Console) -> Result<(), Ended> {
    match command {
        Command::Adversary { name, game, pairs } => trial(name.adversary(), &game, pairs, console),
        Command::Chains { length, fewest_used, largest_group, beam } => {
            let mut options = ChainOptions::default();
            options.goal = if fewest_used { ChainGoal::FewestUsed } else { ChainGoal::MostLeft };
            (options.largest_group, options.beam) = (largest_group, beam);
            chains(length, &options, console)
        }
        Command::Threats { width, lookahead } => threats(width, lookahead, console),
        Command::Leaving { input, pairs, puyos } => leaving(&input, pairs, &puyos, console),
        Command::Symmetric(plays) => symmetric(&plays, console),
        Command::Mirrored(plays) => mirrored(&plays, console),
    }
}

fn trial(
    adversary: Adversary,
    game: &GameArguments,
    pairs: u32,
    console: &Console,
) -> Result<(), Ended> {
    let game = game.against(adversary)?;
    let trial = console.work(|job| thesis::trial(adversary, &game, pairs, job))?;
    console.show(&trial, |out| {
        let Some(failure) = &trial.failure else {
            let (pairs, positions) = (
                counted(pairs, "pair", "pairs"),
                counted(trial.positions, "position", "positions"),
            );
            writeln!(
                out,
                "{BOLD}The adversary holds{BOLD:#} in every play of {pairs} ({positions})."
            )?;
            writeln!(
                out,
                "The longest vertical run is {}, and the most threats {}.",
                trial.longest_run, trial.most_threats
            )?;
            let walls =
                Vec::from_iter(trial.third_rule_walls.iter().map(String::as_str)).join(", ");
            return if walls.is_empty() {
                Ok(())
            } else {
                writeln!(out, "The third rule was needed at the walls {walls}.")
            };
        };
        let how = if failure.out_of_colors { "it runs out of colours" } else { "a group vanishes" };
        let queue = if failure.queue == "-" {
            String::new()
        } else {
            format!(", with {} to fall", failure.queue)
        };
        writeln!(out, "{BOLD}The adversary can fail:{BOLD:#} {how} here{queue}.")?;
        write_field(out, &failure.field)
    })
}

fn chains(length: u32, options: &ChainOptions, console: &Console) -> Result<(), Ended> {
    let chain = console.work(|job| thesis::best_chain(length, options, job))?;
    console.show(&chain, |out| {
        let (verb, better) = if options.goal == ChainGoal::MostLeft {
            ("leaves", "more")
        } else {
            ("uses", "fewer")
        };
        let pairs = counted(chain.pairs, "vertical pair", "vertical pairs");
        write!(out, "{BOLD}This chain of {length} {verb} {pairs}{BOLD:#}")?;
        match chain.optimal {
            true => writeln!(out, ", and none with groups of this size {verb} {better}.")?,
            false => writeln!(out, ". That is only a bound: a wider beam may find {better}.")?,
        }
        write_field(out, &chain.field)
    })
}

fn threats(width: u32, lookahead: u32, console: &Console) -> Result<(), Ended> {
    let most = console.work(|job| thesis::most_threats(width, lookahead, job))?;
    console.show(&most, |out| {
        let threats = counted(most.threats, "threat", "threats");
        writeln!(
            out,
            "{BOLD}This board has {threats},{BOLD:#} and none has more than {}.",
            most.at_most
        )?;
        write_field(out, &most.field)
    })
}

fn leaving(input: &str, pairs: u32, puyos: &str, console: &Console) -> Result<(), Ended> {
    let field = console.work(|job| thesis::field_left(input, pairs, puyos, job))?;
    console.show(&json!({ "field": field }), |out| {
        let Some(field) = &field else { return writeln!(out, "No play leaves just those puyos.") };
        writeln!(out, "{BOLD}Some play leaves{BOLD:#} this board:")?;
        write_field(out, field)
    })
}

fn symmetric(&Plays { colors, pairs }: &Plays, console: &Console) -> Result<(), Ended> {
    let stacks = console.work(|job| thesis::symmetric_stacks(colors, pairs, job))?;
    console.show(&stacks, |out| {
        let Some(tightest) = &stacks.tightest else { return writeln!(out, "No play so short builds such a stack.") };
        let verdict = if tightest.singles >= tightest.bound { "holds" } else { "fails" };
        let (plays, singles) = (counted(stacks.plays, "play", "plays"), counted(tightest.singles, "single", "singles"));
        writeln!(out, "{BOLD}The property {verdict}{BOLD:#} on {plays}. The tightest has {singles}, against a bound of {}:", tightest.bound)?;
        write_field(out, &tightest.field)
    })
}

fn mirrored(&Plays { colors, pairs }: &Plays, console: &Console) -> Result<(), Ended> {
    let stacks = console.work(|job| thesis::mirrored_stacks(colors, pairs, job))?;
    let (field, spare) = stacks.as_ref().map(|stacks| (&stacks.field, stacks.spare)).unzip();
    console.show(&json!({ "field": field, "spare": spare }), |out| {
        let Some(stacks) = &stacks else {
            return writeln!(out, "No play so short builds such stacks.");
        };
        writeln!(
            out,
            "{BOLD}The fewest spare puyos{BOLD:#} in {} or fewer are {}:",
            counted(pairs, "pair", "pairs"),
            stacks.spare
        )?;
        write_field(out, &stacks.field)
    })
}
