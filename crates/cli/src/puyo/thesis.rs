use std::io::{self, Write};

use clap::{Args, Subcommand, ValueEnum};
use hissho::operations::{
    PuyoSetup, ThesisAdversary, ThesisChains, ThesisLeaving, ThesisMirrored, ThesisSymmetric,
    ThesisThreats,
};
use hissho::puyo::thesis::{Adversary, Failure, Trial};
use hissho_text::counted;
use hissho_text::options::number;

use super::fields::write_field;
use crate::console::{BOLD, Console, Ended};

#[derive(Subcommand)]
pub(crate) enum Command {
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
        #[arg(long, default_value_t = ThesisAdversary::default().pairs, value_name = "N", value_parser = number)]
        pairs: u32,
    },
    /// Property 3.1: the most colours that can threaten a row of four at once
    #[command(after_help = "Example:\n  hissho puyo thesis threats --width 5 --lookahead 1")]
    Threats {
        /// The number of columns
        #[arg(long, value_parser = number)]
        width: u32,
        /// The pairs that the player sees beyond the falling one
        #[arg(long, default_value_t = ThesisThreats::default().lookahead, value_parser = number)]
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
pub(crate) struct Plays {
    /// An even number of colours, dealt as AB, CD, ... round and round
    #[arg(long, alias = "colours", value_parser = number)]
    colors: u32,
    /// The most pairs in a play
    #[arg(long, value_name = "N", value_parser = number)]
    pairs: u32,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum AdversaryName {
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

impl From<AdversaryName> for Adversary {
    fn from(name: AdversaryName) -> Self {
        match name {
            AdversaryName::Threats => Self::Threats,
            AdversaryName::Borders => Self::Borders,
            AdversaryName::ThreeRules => Self::ThreeRules,
        }
    }
}

#[derive(Args)]
pub(crate) struct GameArguments {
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

impl From<GameArguments> for PuyoSetup {
    fn from(arguments: GameArguments) -> Self {
        let mut setup = Self::default();
        setup.width = arguments.width;
        setup.colors = arguments.colors;
        setup.lookahead = arguments.lookahead;
        setup
    }
}

pub(super) fn run(command: Command, console: &mut Console) -> Result<(), Ended> {
    match command {
        Command::Adversary { name, game, pairs } => {
            let mut request = ThesisAdversary::default();
            request.name = name.into();
            request.game = game.into();
            request.pairs = pairs;
            let trial = console.answer(&request)?;
            console.show(&trial, |out| match &trial.failure {
                None => write_holding(out, &trial, pairs),
                Some(failure) => write_failure(out, failure),
            })
        }
        Command::Chains { length, fewest_used, largest_group, beam } => {
            let mut request = ThesisChains::default();
            request.length = length;
            request.fewest_used = fewest_used;
            request.largest_group = largest_group;
            request.beam = beam;
            chains(&request, console)
        }
        Command::Threats { width, lookahead } => threats(width, lookahead, console),
        Command::Leaving { input, pairs, puyos } => leaving(input, pairs, puyos, console),
        Command::Symmetric(plays) => symmetric(&plays, console),
        Command::Mirrored(plays) => mirrored(&plays, console),
    }
}

fn write_holding(out: &mut dyn Write, trial: &Trial, pairs: u32) -> io::Result<()> {
    let Trial { longest_run, most_threats, third_rule_walls, .. } = trial;
    let pairs = counted(pairs, "pair", "pairs");
    let positions = counted(trial.positions, "position", "positions");
    writeln!(out, "{BOLD}The adversary holds{BOLD:#} in every play of {pairs} ({positions}).")?;
    writeln!(
        out,
        "The longest vertical run is {longest_run}, and the most threats {most_threats}."
    )?;
    if !third_rule_walls.is_empty() {
        let walls: Vec<&str> = third_rule_walls.iter().map(String::as_str).collect();
        writeln!(out, "The third rule was needed at the walls {}.", walls.join(", "))?;
    }
    Ok(())
}

fn write_failure(out: &mut dyn Write, failure: &Failure) -> io::Result<()> {
    let how = if failure.out_of_colors { "it runs out of colours" } else { "a group vanishes" };
    write!(out, "{BOLD}The adversary can fail:{BOLD:#} {how} here")?;
    if failure.queue != "-" {
        write!(out, ", with {} to fall", failure.queue)?;
    }
    writeln!(out, ".")?;
    write_field(out, &failure.field)
}

fn chains(request: &ThesisChains, console: &mut Console) -> Result<(), Ended> {
    let chain = console.answer(request)?;
    console.show(&chain, |out| {
        let (verb, better) =
            if request.fewest_used { ("uses", "fewer") } else { ("leaves", "more") };
        let pairs = counted(chain.pairs, "vertical pair", "vertical pairs");
        write!(out, "{BOLD}This chain of {} {verb} {pairs}{BOLD:#}", request.length)?;
        if chain.optimal {
            writeln!(out, ", and none with groups of this size {verb} {better}.")?;
        } else {
            writeln!(out, ". That is only a bound: a wider beam may find {better}.")?;
        }
        write_field(out, &chain.field)
    })
}

fn threats(width: u32, lookahead: u32, console: &mut Console) -> Result<(), Ended> {
    let mut request = ThesisThreats::default();
    request.width = width;
    request.lookahead = lookahead;
    let most = console.answer(&request)?;
    console.show(&most, |out| {
        let threats = counted(most.threats, "threat", "threats");
        let at_most = most.at_most;
        writeln!(out, "{BOLD}This board has {threats},{BOLD:#} and none has more than {at_most}.")?;
        write_field(out, &most.field)
    })
}

fn leaving(input: String, pairs: u32, puyos: String, console: &mut Console) -> Result<(), Ended> {
    let mut request = ThesisLeaving::default();
    request.input = input;
    request.pairs = pairs;
    request.puyos = puyos;
    let left = console.answer(&request)?;
    console.show(&left, |out| {
        let Some(field) = &left.field else {
            return writeln!(out, "No play leaves just those puyos.");
        };
        writeln!(out, "{BOLD}Some play leaves{BOLD:#} this board:")?;
        write_field(out, field)
    })
}

fn symmetric(plays: &Plays, console: &mut Console) -> Result<(), Ended> {
    let mut request = ThesisSymmetric::default();
    request.colors = plays.colors;
    request.pairs = plays.pairs;
    let stacks = console.answer(&request)?;
    console.show(&stacks, |out| {
        let Some(tightest) = &stacks.tightest else {
            return writeln!(out, "No play so short builds such a stack.");
        };
        let bound = tightest.bound;
        let verdict = if tightest.singles >= bound { "holds" } else { "fails" };
        let plays = counted(stacks.plays, "play", "plays");
        let singles = counted(tightest.singles, "single", "singles");
        write!(out, "{BOLD}The property {verdict}{BOLD:#} on {plays}. ")?;
        writeln!(out, "The tightest has {singles}, against a bound of {bound}:")?;
        write_field(out, &tightest.field)
    })
}

fn mirrored(plays: &Plays, console: &mut Console) -> Result<(), Ended> {
    let mut request = ThesisMirrored::default();
    request.colors = plays.colors;
    request.pairs = plays.pairs;
    let stacks = console.answer(&request)?;
    console.show(&stacks, |out| {
        let (Some(field), Some(spare)) = (&stacks.field, stacks.spare) else {
            return writeln!(out, "No play so short builds such stacks.");
        };
        let pairs = counted(plays.pairs, "pair", "pairs");
        writeln!(out, "{BOLD}The fewest spare puyos{BOLD:#} in {pairs} or fewer are {spare}:")?;
        write_field(out, field)
    })
}
