use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use hissho::operations::PuyoPuzzle;
use hissho::puyo::{Panel, Solutions};
use hissho_text::counted;
use hissho_text::options::number;

use super::fields::write_panels;
use crate::console::{BOLD, Console, Ended};
use crate::picture_files::PictureFiles;
use crate::source::Source;

#[derive(Args)]
#[command(mut_group("picture", |group| group.conflicts_with("batch")))]
pub(crate) struct Arguments {
    /// Rows of 6 from the top, with RGBYP or ABCDE for colours, `#` for nuisance and `.` for empty; or a
    /// puzzle's URL
    #[arg(value_name = "FIELD")]
    typed: Option<String>,
    /// The pairs in order, as in RG,BY; '#000110' drops nuisance between two [default: the URL's]
    #[arg(long)]
    pairs: Option<String>,
    /// longest, clear, clear:R, chain:3, chain:3+, chain:3,clear; or colors, puyos, groups, connected,
    /// total-colors or total-puyos, as in puyos:12 [default: the URL's]
    #[arg(long)]
    goal: Option<String>,
    /// Show this many solutions; all are counted
    #[arg(long, value_name = "N", default_value_t = PuyoPuzzle::default().list, value_parser = number)]
    list: u32,
    /// Write those solutions here, for `verify`
    #[arg(short, long, value_name = "FILE", conflicts_with = "batch")]
    output: Option<PathBuf>,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    picture: PictureFiles,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let Arguments { typed, pairs, goal, list, output, source, picture } = arguments;
    let mut request = PuyoPuzzle::default();
    request.pairs = pairs;
    request.goal = goal;
    request.list = list;
    request.output = output.map(Into::into);
    picture.prepare()?;
    source.each(typed.as_deref(), "a field", console, |field, console| {
        request.field = field.to_owned();
        let found = console.answer(&request)?;
        // The result first, so that it is not lost if the picture fails.
        let shown = console.show(&found, |out| write_solutions(out, &found));
        picture.draw(&request, &found, console)?;
        shown?;
        let answer_is_no = !found.solved && found.chain.is_none();
        if answer_is_no { Err(Ended::Reported(1)) } else { Ok(()) }
    })
}

fn write_solutions(out: &mut dyn Write, found: &Solutions) -> io::Result<()> {
    let count = match found.count.parse::<u64>() {
        Ok(count) => counted(count, "solution", "solutions"),
        Err(_) => format!("{} solutions", found.count),
    };
    match (found.solved, found.chain) {
        (false, None) => writeln!(out, "{BOLD}There is no solution{BOLD:#} for {}.", found.goal)?,
        (false, Some(_)) => writeln!(out, "{BOLD}No pair can set off a chain.{BOLD:#}")?,
        (true, None) => writeln!(out, "{BOLD}It has {count}{BOLD:#} for {}.", found.goal)?,
        (true, Some(chain)) => {
            writeln!(out, "{BOLD}The longest chain is {chain}{BOLD:#}, with {count}.")?;
        }
    }
    for solution in &found.solutions {
        writeln!(out, "\n{BOLD}{}{BOLD:#}  {}", solution.moves, solution.url)?;
        write_panels(out, &Panel::of_solution(solution))?;
    }
    if found.count != found.solutions.len().to_string() {
        writeln!(out, "\nThe others are not shown; see --list.")?;
    }
    Ok(())
}
